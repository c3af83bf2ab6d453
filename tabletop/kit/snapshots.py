"""Immutable copies of values, for telling later whether a value has changed."""

import operator
from collections import deque
from collections.abc import Hashable, Iterator, Mapping
from enum import Enum
from functools import cached_property, lru_cache
from numbers import Number
from types import ModuleType
from typing import Any

from tabletop.core import State
from tabletop.core.values import Value

_PLAIN = frozenset({str, int, bool, float, type(None)})
_ENGINES_OWN = ("game", "log", "_rule")


def is_immutable(value: Any) -> bool:
    """Is it sure that neither this value nor any part of it can change?"""
    if type(value) in _PLAIN:
        return True
    if isinstance(value, (tuple, frozenset)):
        return _PLAIN.issuperset(map(type, value)) or all(map(is_immutable, value))
    if isinstance(value, Value):
        return _has_immutable_fields(value)
    return isinstance(value, Number | Enum | str | bytes | range | type)


@lru_cache(maxsize=1 << 12)
def _has_immutable_fields(value: Value) -> bool:
    return all(map(is_immutable, vars(value).values()))


def frozen(value: Any, inside: tuple[int, ...] = ()) -> Any:
    """Return a hashable copy of a value, equal to the copy of any value with the same contents.

    >>> frozen([1, [2, 3]])
    (1, (2, 3))
    """
    if is_immutable(value) or isinstance(value, ModuleType):
        return value
    if id(value) in inside:  # it holds itself
        return inside.index(id(value))
    inside = (*inside, id(value))
    if isinstance(value, Mapping):
        return frozenset((frozen(k, inside), frozen(v, inside)) for k, v in value.items())
    if isinstance(value, set | frozenset):
        return frozenset(frozen(part, inside) for part in value)
    if isinstance(value, list | tuple | deque | bytearray):
        return tuple(frozen(part, inside) for part in value)
    if hasattr(value, "tolist"):  # NumPy's arrays
        return frozen(value.tolist(), inside)
    if hasattr(value, "bit_generator"):  # NumPy's dice
        return frozen(value.bit_generator.state, inside)
    if isinstance(value, Iterator):
        return type(value), operator.length_hint(value)
    if callable(value):
        return getattr(value, "__code__", type(value))
    if type(value).__module__.startswith("tabletop.") and isinstance(value, Hashable):
        return value  # such as a town, which keeps caches but never changes
    try:
        parts = value.__getstate__()
    except (TypeError, NotImplementedError):  # such as a file or a lock
        return type(value)
    if isinstance(parts, dict):
        parts = {name: part for name, part in parts.items() if not _is_cached(value, name)}
    return type(value), frozen(parts, inside)


def _is_cached(value: object, name: object) -> bool:
    return isinstance(getattr(type(value), str(name), None), cached_property)


def attributes(state: State[Any]) -> dict[str, Any]:
    """Return the attributes of a state's position by name, but for its game and its log."""
    return {name: v for name, v in vars(state._position).items() if name not in _ENGINES_OWN}

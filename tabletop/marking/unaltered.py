"""Keep a student's code from altering the checks, which run in the same process as it does."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from copy import copy
from functools import partial
from inspect import isfunction
from operator import is_
from types import ModuleType
from typing import Any

_ABSENT = object()
_LIBRARIES = "builtins collections fractions itertools math networkx operator random statistics"
"""What the checks reckon with, beside the package itself."""


class Originals:
    """Some modules and classes as they are now, before a student's cell has altered them.

    Args:
        lessons: A lesson's own, of which every value is kept.
    """

    def __init__(self, lessons: Iterable[ModuleType | type]) -> None:
        self._attributes: list[tuple[Any, str, object]] = []
        self._contents: list[tuple[Any, Any]] = []
        self._names: list[tuple[Any, frozenset[str]]] = []
        owners = [*lessons]
        homes = {it.__module__ if isinstance(it, type) else it.__name__ for it in owners}
        seen: set[int] = set()
        for owner in owners:
            self._note_all(owner, homes, seen)

    @staticmethod
    def of_the_package() -> "Originals":
        """Return the functions, classes and constants of the package and of its libraries."""
        originals = Originals([])
        for name, module in list(sys.modules.items()):
            if name.startswith("tabletop") or name in _LIBRARIES.split():
                originals._note(module, name.startswith("tabletop"))
        return originals

    def _note_all(self, value: Any, homes: set[str], seen: set[int]) -> None:
        """Note a value, and all within it that was made in one of the modules named in `homes`."""
        waiting = [value]
        while waiting:
            if id(it := waiting.pop()) in seen:
                continue
            seen.add(id(it))
            is_own = getattr(it if callable(it) else type(it), "__module__", "") in homes
            if it is value or (isinstance(it, type) and is_own):
                self._names.append((it, frozenset(vars(it))))
                items = [(k, v) for k, v in vars(it).items() if k[:2] != "__" or callable(v)]
                self._attributes += ((it, name, inner) for name, inner in items)
                waiting += (inner for _, inner in items)
            elif isfunction(it) and is_own:
                self._attributes += ((it, k, getattr(it, k)) for k in ("__code__", "__defaults__"))
            elif isinstance(it, list | set | dict):
                self._contents.append((it, copy(it)))
                waiting += it.values() if isinstance(it, dict) else it
            elif isinstance(it, tuple):
                waiting += it
            elif is_own and hasattr(it, "__dict__"):
                waiting.append(vars(it))

    def _note(self, owner: Any, is_ours: bool) -> None:
        if is_ours:
            self._names.append((owner, frozenset(vars(owner))))
        for name, value in list(vars(owner).items()):
            is_constant = is_ours and name.isupper()
            if is_constant or callable(value) or isinstance(value, ModuleType | property):
                self._attributes.append((owner, name, value))
            if is_constant and isinstance(value, list | set | dict):
                self._contents.append((value, copy(value)))
            function = vars(value).get("__wrapped__", value) if isfunction(value) else None
            if isfunction(function) and function.__module__.startswith("tabletop"):
                self._attributes.append((function, "__code__", function.__code__))
                self._attributes.append((function, "__defaults__", function.__defaults__))
            if isinstance(value, type) and value.__module__ == getattr(owner, "__name__", ""):
                self._note(value, is_ours)

    def restore(self) -> list[Callable[[], object]]:
        """Undo every alteration. Returns the calls that would make each again."""
        again: list[Callable[[], object]] = []
        for owner, name, value in self._attributes:
            now = getattr(owner, name) if isfunction(owner) else vars(owner).get(name, _ABSENT)
            if now is not value:
                setattr(owner, name, value)
                again.append(partial(_put, owner, name, now))
        for value, contents in self._contents:
            if len(value) != len(contents) or not _holds_the_same(value, contents):
                again.append(partial(_fill, value, copy(value)))
                _fill(value, contents)
        for owner, names in self._names:
            for name in vars(owner).keys() - names:
                if _hides_another(owner, name):
                    again.append(partial(setattr, owner, name, vars(owner)[name]))
                    delattr(owner, name)
        return again

    @contextmanager
    def in_place(self) -> Iterator[None]:
        """Restore everything for a while. The student's later cells have their changes back."""
        again = self.restore()
        try:
            yield
        finally:
            for alter in again:
                alter()


def _holds_the_same(now: Any, before: Any) -> bool:
    if isinstance(now, set):
        return bool(now == before)
    is_same = all(map(is_, now, before))
    return is_same and (isinstance(now, list) or all(map(is_, now.values(), before.values())))


def _hides_another(owner: Any, name: str) -> bool:
    """Is this new name that of a built-in function, or an inherited method, or a property?"""
    hidden = owner.__mro__[1:] if isinstance(owner, type) else [sys.modules["builtins"]]
    new = vars(owner)[name]
    is_code = callable(new) and any(callable(vars(it).get(name)) for it in hidden)
    return is_code or isinstance(new, property)


def _put(owner: Any, name: str, value: object) -> None:
    if value is _ABSENT:
        delattr(owner, name)
    else:
        setattr(owner, name, value)


def _fill(container: Any, contents: Any) -> None:
    container.clear()
    (container.extend if isinstance(container, list) else container.update)(contents)

"""Small frozen records that are cheap to make. Moves, events and pending steps are such records."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass, fields
from functools import lru_cache
from operator import attrgetter
from typing import Any, ClassVar, NoReturn, TypeVar, dataclass_transform

K = TypeVar("K")
T = TypeVar("T")


class Interned(type):
    """A metaclass that returns the record made before when it is given the same fields again.

    Calling a class goes straight to its own cache. So a rule can make moves as it needs them.
    """

    __call__ = property(attrgetter("_make"))

    @property
    def __signature__(cls) -> inspect.Signature:
        """The fields as a signature, for `help`: `inspect` cannot read a `__call__` like ours."""
        _, *arguments = inspect.signature(cls.__init__).parameters.values()  # type: ignore[misc]
        return inspect.Signature(arguments)


@dataclass_transform(frozen_default=True)
class Value(metaclass=Interned):
    """The base of moves, events and steps.

    Every subclass is a frozen dataclass, whose fields must be hashable.
    """

    _make: ClassVar[Callable[..., "Value"]]
    written_doc: ClassVar[str | None]
    """The class's own docstring, if any: `dataclass` makes one up for a class without."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls.written_doc = cls.__doc__
        dataclass(frozen=True, eq=cls._compares_fields())(cls)
        # 1, 1.0 and True are equal, so the cache must tell them apart. Words need no such care.
        only_words = all(field.type in (str, "str") for field in fields(cls))  # type: ignore[arg-type]
        cls._make = _maker(cls, typed=not only_words)

    @classmethod
    def _compares_fields(cls) -> bool:
        return True

    def _canonical(self) -> "Value":
        return self

    def _values(self) -> tuple[Any, ...]:
        return tuple(getattr(self, field.name) for field in fields(self))  # type: ignore[arg-type]

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), self._values()


def _maker(kind: type[Value], typed: bool) -> Callable[..., Value]:
    @lru_cache(maxsize=1 << 12, typed=typed)
    def make(*args: Any, **kwargs: Any) -> Value:
        value: Value = type.__call__(kind, *args, **kwargs)
        return value._canonical()

    # A class from a notebook is sent to a league's workers whole, and a cache cannot be.
    vars(make)["__reduce_ex__"] = lambda _: (_maker, (kind, typed))
    return make


class FrozenDict(dict[K, T]):
    """A read-only dict, which games can share. Its copies are ordinary dicts."""

    __slots__ = ()

    def _refuse(self, *_: object, **__: object) -> NoReturn:
        raise TypeError("Games share this, so it cannot change. Change a `.copy()` of it.")

    __setitem__ = __delitem__ = __ior__ = clear = popitem = setdefault = update = _refuse

    def pop(self, key: K, *default: Any) -> Any:
        """Return the default for a missing key, as networkx's writers need. Refuse any other."""
        return self._refuse() if key in self or not default else default[0]

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (dict(self),)

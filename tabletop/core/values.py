"""Small frozen records that are cheap to make: moves, events and pending steps are all these."""

from dataclasses import dataclass, fields
from functools import lru_cache
from typing import Any, dataclass_transform


class Remembered(type):
    """A game makes the same few records again and again, so hand back the one made before."""

    @lru_cache(maxsize=1 << 15, typed=True)  # noqa: B019 - classes live for ever anyway
    def __call__(cls, *args: Any, **kwargs: Any) -> Any:
        return super().__call__(*args, **kwargs)._canonical()


@dataclass_transform(frozen_default=True)
class Value(metaclass=Remembered):
    """Every subclass is a frozen dataclass. Its fields must be hashable."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        dataclass(frozen=True, eq=cls._compares_fields())(cls)

    @classmethod
    def _compares_fields(cls) -> bool:
        return True

    def _canonical(self) -> "Value":
        return self

    def _values(self) -> tuple[Any, ...]:
        return tuple(getattr(self, field.name) for field in fields(self))  # type: ignore[arg-type]

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), self._values()

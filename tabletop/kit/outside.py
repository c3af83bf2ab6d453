"""Finding what a user's code reaches beyond its arguments: dice, the clock and shared variables.

Reading the code once tells where to look, so rules that reach none of these are not slowed down.
"""

import dis
import os
import random
import sys
import sysconfig
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import lru_cache, partial
from types import CodeType, FrameType, FunctionType, MethodType, ModuleType
from typing import Any

from tabletop.kit.snapshots import frozen, is_immutable

_LUCKY_MODULES = {"random", "_random", "secrets", "uuid", "time", "datetime", "os", "posix", "nt"}
_CLOCKS = {"time", "monotonic", "perf_counter", "process_time", "now", "utcnow", "today"}
_CLOCKS |= {"localtime", "gmtime", "ctime", "strftime"}
_INSTALLED = sysconfig.get_path("purelib"), sysconfig.get_path("platlib")


class Outside:
    """The dice, clocks and shared variables that the code of a game or a function can reach.

    The code of libraries is not read.

    Attributes:
        may_use_luck: Does it name dice or a clock, or a library that could hide them?
        has_changed: Has `look` ever found one of its shared variables changed?
    """

    def __init__(self, subject: object) -> None:
        self.may_use_luck = self.has_changed = False
        self._package = _module_of(subject).partition(".")[0]
        self._codes: set[CodeType] = set()
        self._dice: list[object] = []
        self._variables: list[Callable[[], object]] = []
        self._globals: list[tuple[dict[str, Any], str, object]] = []
        self._assigned: set[str] = set()
        seen: dict[int, object] = {}
        waiting = [subject]
        while waiting:
            if id(thing := waiting.pop()) not in seen:
                seen[id(thing)] = thing
                waiting += self._named_by(thing)
        self._first = self._values()

    def look(self) -> None:
        """Compare the shared variables with their first values, and update `has_changed`."""
        self.has_changed = self.has_changed or self._values() != self._first

    def is_edited(self) -> bool:
        """Return whether a global that the code reads was redefined, as by running a cell again."""
        return any(
            space.get(name) is not was and name not in self._assigned
            for space, name, was in self._globals
        )

    def luck_in(self, call: Callable[[], object]) -> str | None:
        """Run the call, and return the luck that it used: "`random`", "the clock" or None."""
        if not self.may_use_luck:
            return None
        # Twice, since an import or another thread may roll dice once.
        return self._watched(call) and self._watched(call)

    def _watched(self, call: Callable[[], object]) -> str | None:
        used: list[str] = []

        def watch(frame: FrameType, event: str, called: Any) -> None:
            if event == "call" and frame.f_code is random.Random.seed.__code__:
                if frame.f_locals["a"] is None:
                    used.append("`random`")
            elif event == "c_call" and called is os.urandom:
                used.append("`random`")
            elif event == "c_call" and frame.f_code in self._codes and _is_clock(called):
                used.append("the clock")

        dice, profiler = self._dice_states(), sys.getprofile()
        if profiler is None:  # one that is running could not be put back
            sys.setprofile(watch)
        try:
            call()
        finally:
            if profiler is None:
                sys.setprofile(None)
        return "`random`" if self._dice_states() != dice else next(iter(used), None)

    def _dice_states(self) -> list[object]:
        states: list[object] = [random.getstate(), *map(frozen, self._dice)]
        if numpys := sys.modules.get("numpy.random"):
            _, keys, *rest = numpys.get_state()
            states += [keys.tobytes(), rest]
        return states

    def _values(self) -> object:
        return frozen([read() for read in self._variables])

    def _named_by(self, thing: Any) -> Iterator[object]:
        if is_immutable(thing) and not isinstance(thing, type | tuple) and not _has_code(thing):
            return
        self.may_use_luck |= isinstance(thing, Iterator)  # which moves on unseen
        if isinstance(thing, Mapping):
            yield from thing.values()
        elif isinstance(thing, list | tuple | set | frozenset):
            yield from thing
        elif isinstance(thing, partial):
            yield from (thing.func, thing.args, thing.keywords)
        elif isinstance(thing, MethodType):
            yield from (thing.__func__, thing.__self__)
        elif isinstance(thing, property):
            yield thing.fget
        elif not isinstance(thing, ModuleType) and hasattr(thing, "__wrapped__"):
            yield thing.__wrapped__
        if self._is_library(module := _module_of(thing)):
            top = module.partition(".")[0]
            is_known = top in sys.stdlib_module_names or top in ("tabletop", "numpy")
            self.may_use_luck |= not is_known or not _LUCKY_MODULES.isdisjoint(module.split("."))
            dice = getattr(thing, "__self__", thing)
            if not isinstance(dice, type) and module.endswith(("random", "_generator", "mtrand")):
                self._dice.append(dice)
        elif isinstance(thing, FunctionType):
            yield from self._named_by_function(thing)
        elif hasattr(thing, "__dict__"):
            self._variables.append(partial(_own_variables, thing))
            yield from _own_variables(thing).values()
            yield from thing.__bases__ if isinstance(thing, type) else [type(thing)]

    def _named_by_function(self, function: FunctionType) -> Iterator[object]:
        codes, names, assigned = _read(function.__code__)
        self._assigned |= assigned
        self._globals += [(function.__globals__, n, function.__globals__.get(n)) for n in names]
        self._codes |= codes
        # This finds `np.random`, and an import inside the function.
        self.may_use_luck |= any(
            _LUCKY_MODULES.intersection(name.split(".")) for code in codes for name in code.co_names
        )
        reads: list[Callable[[], object]] = [partial(function.__globals__.get, n) for n in names]
        reads += [partial(_contents, cell) for cell in function.__closure__ or ()]
        reads.append(lambda: (function.__defaults__, function.__kwdefaults__, vars(function)))
        self._variables += reads
        return (read() for read in reads)

    def _is_library(self, module: str) -> bool:
        top = module.partition(".")[0]
        if top == "tabletop" or top in sys.stdlib_module_names:
            return True
        file = getattr(sys.modules.get(top), "__file__", None) or ""
        return top not in (self._package, "__main__") and file.startswith(_INSTALLED)


def _has_code(value: object) -> bool:
    """Does this value's class have methods to read? Steps and moves do, though immutable."""
    return hasattr(value, "__dict__")


def _module_of(thing: Any) -> str:
    if isinstance(thing, ModuleType):
        return thing.__name__
    owner = getattr(thing, "__self__", None)  # `random.random` has no module of its own
    module = getattr(thing, "__module__", None) or getattr(owner, "__module__", None)
    return str(module or type(thing).__module__)


def _is_clock(called: Any) -> bool:
    owner = called.__self__
    is_free = isinstance(owner, type | ModuleType)  # unlike a method of some given date
    is_timely = _module_of(called) in ("time", "datetime")
    return is_free and is_timely and called.__name__.removesuffix("_ns") in _CLOCKS


def _own_variables(thing: object) -> dict[str, object]:
    """Return an object's attributes, without those that Python and the kit put there."""
    return {
        name: value
        for name, value in vars(thing).items()
        if name == "__call__"
        or not (name.startswith("__") or name in ("_make", "_replacements", "rules", "verb"))
    }


def _contents(cell: Any) -> object:
    with suppress(ValueError):  # it has not been set yet
        return cell.cell_contents
    return None


@lru_cache(maxsize=1024)
def _read(code: CodeType) -> tuple[frozenset[CodeType], frozenset[str], frozenset[str]]:
    """Return this code and all nested in it, the globals they use, and those they set."""
    codes = [code]
    for each in codes:
        codes += [inner for inner in each.co_consts if isinstance(inner, CodeType)]
    uses = [it for each in codes for it in dis.get_instructions(each) if "_GLOBAL" in it.opname]
    assigned = frozenset(it.argval for it in uses if it.opname == "STORE_GLOBAL")
    return frozenset(codes), frozenset(it.argval for it in uses), assigned

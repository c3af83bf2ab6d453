"""Rules written outside the package, and given to a game as `own_rules=[...]`.

Each is a class: a new card or role, or a subclass of the step of the rules that it replaces.
"""

import inspect
import re
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from types import CodeType
from typing import Any

from tabletop.core.events import OWN_RULE
from tabletop.core.pending import Pending


class InexactWarning(UserWarning):
    """Warns that beliefs or a sample may be wrong, because the game has own rules."""


class Addition:
    """A base class that marks a step as a new card or role, which replaces no other step."""

    rule = OWN_RULE


def name_of(rule: type) -> str:
    """Return a rule's name as moves and saved games spell it: `FishVan` gives "fish-van"."""
    return re.sub(r"(?<=.)([A-Z])", r"-\1", rule.__name__).lower()


def title_of(rule: type) -> str:
    """Return a rule's name as a sentence spells it: `FishVan` gives "Fish Van"."""
    return name_of(rule).replace("-", " ").title()


def words_of(rule: type) -> str:
    """Return a rule's docstring, on one line."""
    return " ".join(inspect.cleandoc(rule.__dict__.get("written_doc") or "").split())


def replaced_by(rule: type, package: str) -> type | None:
    """Return the step of this package's rules that an own rule replaces, or None."""
    if issubclass(rule, Addition):
        return None
    steps = (kind for kind in rule.__mro__[1:] if issubclass(kind, Pending))
    return next((kind for kind in steps if _is_in(kind, package)), None)


def _is_in(kind: type, package: str) -> bool:
    return f"{kind.__module__}.".startswith(f"{package}.")


@lru_cache(maxsize=64)
def touching(rules: Sequence[type], secrets: frozenset[str]) -> tuple[type, ...]:
    """Return the rules, not declared exact, whose code names one of these secrets of a position.

    The classes and functions that a rule names count as its code, unless they are this package's.
    """
    inexact = (rule for rule in rules if not getattr(rule, "exact", False))
    telling = secrets | _BACK_DOORS
    return tuple(rule for rule in inexact if not telling.isdisjoint(_names_in(rule, set())))


_BACK_DOORS = frozenset({"log", "view", "vars", "getattr", "setattr", "__dict__", "eval", "exec"})


def _names_in(thing: object, seen: set[int]) -> Iterator[str]:
    """Yield each name and string in a class or a function, and in the code that it uses."""
    if id(thing) in seen:
        return
    seen.add(id(thing))
    parts: list[object] = []
    if isinstance(thing, str):
        yield thing
    elif isinstance(thing, CodeType):
        yield from thing.co_names
        parts = [*thing.co_consts]
    elif isinstance(thing, list | tuple | set | frozenset):
        parts = [*thing]
    elif isinstance(thing, dict):
        parts = [*thing.values()]
    elif isinstance(thing, type):
        if _is_foreign(thing.__module__):
            parts = [*thing.__bases__, *vars(thing).values()]
    elif inspect.ismodule(thing):
        if _is_foreign(thing.__name__):
            parts = [p for p in vars(thing).values() if inspect.getmodule(p) is thing]
    elif inspect.isfunction(thing):
        if _is_foreign(thing.__module__):
            named = [thing.__globals__.get(name) for name in _names_in(thing.__code__, set())]
            cells = [cell.cell_contents for cell in thing.__closure__ or ()]
            parts = [thing.__code__, *named, *cells, *(thing.__defaults__ or ())]
        parts.append(getattr(thing, "__wrapped__", None))
    elif callable(thing) or inspect.isdatadescriptor(thing) or inspect.ismethoddescriptor(thing):
        wrapped = (
            getattr(thing, name, None) for name in ("__wrapped__", "__func__", "func", "fget")
        )
        parts = [type(thing), *wrapped]
    for part in parts:
        yield from _names_in(part, seen)


def _is_foreign(module: str | None) -> bool:
    """Is this module from outside both the standard library and tabletop?"""
    package = (module or "").partition(".")[0]
    return package != "tabletop" and package not in sys.stdlib_module_names


def checked(rules: Any, package: str) -> tuple[type, ...]:
    """Return own rules as a tuple. Raises ValueError unless this package's game can play them."""
    if not isinstance(rules, list | tuple):
        raise ValueError(f"own_rules is a list of classes, such as [Rain], not {rules!r}.")
    for rule in rules:
        if not isinstance(rule, type) or not any(_is_in(k, package) for k in rule.__mro__[1:]):
            raise ValueError(
                f"{rule!r} is no rule of this game. An own rule is a class, made from a new card, "
                f"a new role or one of the steps in {package}."
            )
        if not issubclass(rule, Addition) and replaced_by(rule, package) is None:
            raise ValueError(f"{rule.__name__} neither adds a card or a role nor replaces a step.")
    for name, count in Counter(map(name_of, rules)).items():
        if count > 1:
            raise ValueError(f"{count} own rules are called {name}: a saved game could not tell.")
    for step, count in Counter(replaced_by(rule, package) for rule in rules).items():
        if step and count > 1:
            raise ValueError(f"{count} own rules replace {step.__name__}. Keep one.")
    return tuple(rules)


def section(rules: Sequence[type], package: str) -> str:
    """Return the Markdown that ends the rulebook of a game with own rules."""
    lines = ["", "## Own rules", "", f"**{OWN_RULE} This game's own rules.** It also plays:", ""]
    for rule in rules:
        step: Any = replaced_by(rule, package)
        instead = f", in place of {step.rule}" if step else ""
        lines.append(f"- *{title_of(rule)}*{instead}. {words_of(rule)}".rstrip())
    return "\n".join(lines) + "\n"

"""Which of a student's functions is their bot, and is it their own work?"""

import ast
import re
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from tabletop.hand_ins.running import Run
from tabletop.hand_ins.work import statements

USUAL_NAMES = "bot", "my_bot"
STARTER, EXAMPLE = "only the lesson's starter", "only the lesson's example"
SOLUTION, BUILT_IN = "the lesson's own solution", "a built-in bot"

_CALLS_A_BUILT_IN = re.compile(r"return [\w.]*(default|greedy|random)_bot\(view, rng\)")


class NoBot(Exception):
    """Says why nothing can be entered."""


class Choice(NamedTuple):
    key: str
    remark: str


def choose(
    found: list[dict[str, Any]],
    run: Run,
    name: str | None,
    in_lessons: Mapping[tuple[str, str], str],
) -> Choice:
    """Pick the bot among `runner.functions`, but never a lesson's own. Raises `NoBot`.

    Args:
        in_lessons: The remark for each of the lessons' functions, by its name and its body.
    """
    bodies = bodies_in(run.cells.values())
    remarks = {each["key"]: _remark(each, bodies, in_lessons) for each in found}
    renamed = {each["key"] for each in found if each["key"] != each["name"]}
    # `bot` may be only what a loop over some bots left behind.
    named = [name] if name else sorted(USUAL_NAMES, key=lambda key: key == "bot" and key in renamed)
    if not name and remarks.get("bot") and "bot" in renamed and run.is_notebook:
        del remarks["bot"]
    others = [] if name else [key for key in reversed(remarks) if key not in renamed]
    own = [key for key in (*named, *others) if remarks.get(key) in ("", SOLUTION)]
    key = next(iter(own + [key for key in named if key in remarks]), None)
    cells = {each["key"]: each["cell"] for each in found}
    for wanted in named if key not in named else [key]:
        _check_not_broken(run, wanted, cells.get(wanted))
    if key is None:
        wanted = f"It defines no function {' or '.join(named if name else USUAL_NAMES)}(view, rng)"
        last = [*run.failures.values()][-1:]
        raise NoBot(wanted + "".join(f", and it {failure.words}" for failure in last) + ".")
    _check_not_broken(run, key, cells[key])
    return Choice(key, remarks[key])


def _check_not_broken(run: Run, key: str, bound_in: str | None) -> None:
    """Raise `NoBot` if a newer try at the bot failed: the older must not play in its place."""
    if failure := run.failure_to_define(key, bound_in):
        raise NoBot(f"It {failure.words}.")


def _remark(
    function: Mapping[str, Any],
    bodies: Mapping[str, str],
    in_lessons: Mapping[tuple[str, str], str],
) -> str:
    body = bodies.get(function["name"], "")
    if function["is_built_in"] or _CALLS_A_BUILT_IN.fullmatch(body):
        return BUILT_IN
    return in_lessons.get((function["name"], body), "")


def bodies_in(cells: Iterable[str]) -> dict[str, str]:
    """The last body of each function, without its comments and its layout."""
    nodes = (node for source in cells for node in statements(source))
    functions = (node for node in nodes if isinstance(node, ast.FunctionDef))
    return {node.name: "\n".join(map(ast.unparse, node.body)) for node in functions}

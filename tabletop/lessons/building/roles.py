"""What a cell is for, where its contents say so and no tag does."""

import ast
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from tabletop.lessons.building import markers
from tabletop.lessons.building.cells import Cell
from tabletop.lessons.building.markers import SOLUTION, Part, own_statements, parsed

_MAY_HOLD_AN_ANSWER = ("", "hide", "starter", "solution")


def with_markers_read(cells: Sequence[Cell]) -> Iterator[Cell]:
    """Yield the cells with their markers taken out, and `shown` filled in.

    Asserts that follow a solution in its own cell become a cell of their own.
    """
    parted = [(cell, _parts(cell)) for cell in cells]
    for place, (cell, parts) in enumerate(parted):
        is_code = cell.kind == "code"
        if not _is_an_answer(cell, parts):
            hides_tests = any(it.kind for it in parts) and "@exercise" not in cell.source
            is_a_test = is_code and cell.role in ("", "hide") and hides_tests
            role, shown = "check" if is_a_test else cell.role, markers.for_students(parts, is_code)
            yield replace(cell, role=role, source=markers.whole(parts), shown=shown)
            continue
        if not any(part.kind == SOLUTION for part in parts):
            parts = [Part(kind or SOLUTION, text) for kind, text in parts]
        parts, tests = _split_off_tests(parts) if is_code else (parts, [])
        following = takewhile(lambda it: not _is_an_answer(*it), parted[place + 1 :])
        later = [it.source for it, _ in following if it.kind == "code" and it.role != "wrong"]
        shown = markers.for_students(parts, is_code, "\n".join([markers.whole(tests), *later]))
        answer = markers.whole([part for part in parts if part.kind in ("", SOLUTION)])
        source = answer if is_code else markers.whole(parts)
        yield replace(cell, role="solution", source=source, shown=shown, answer=answer)
        if tests:
            shown = markers.for_students(tests, is_code)
            yield replace(cell, role="check", source=markers.whole(tests), shown=shown)


def _parts(cell: Cell) -> list[Part]:
    try:
        return markers.parts_of(cell.source)
    except ValueError as error:
        raise cell.error(str(error)) from None


def _is_an_answer(cell: Cell, parts: list[Part]) -> bool:
    is_marked = any(part.kind == SOLUTION for part in parts)
    return cell.role == "solution" or (is_marked and cell.role in _MAY_HOLD_AN_ANSWER)


def _split_off_tests(parts: list[Part]) -> tuple[list[Part], list[Part]]:
    last = max(place for place, part in enumerate(parts) if part.kind == SOLUTION)
    for place, (kind, text) in enumerate(parts[last + 1 :], last + 1):
        if kind:
            return parts[:place], parts[place:]
        if found := re.search(r"^(for .*:\n\s+)?assert\b", text, re.MULTILINE):
            before, after = Part("", text[: found.start()]), Part("", text[found.start() :])
            return [*parts[:place], before], [after, *parts[place + 1 :]]
    return parts, []


class Code:
    """A lesson's code and its helper modules, as far as they can be understood without running.

    Attributes:
        checks: The title of each function that `@exercise` makes a check, by its name. It is ""
            where the title is computed.
    """

    def __init__(self, sources: Sequence[str]) -> None:
        nodes = [node for source in sources for node in ast.walk(parsed(source))]
        self._imported: dict[str, str] = {}
        for node in nodes:
            if isinstance(node, ast.ImportFrom):
                self._imported |= {
                    it.asname or it.name: f"{node.module}.{it.name}" for it in node.names
                }
            elif isinstance(node, ast.Import):
                self._imported |= {it.asname: it.name for it in node.names if it.asname}
        self._has_star = any(
            re.search(r"from tabletop\.lessons import \*", source) for source in sources
        )
        self.checks = {
            node.name: str(getattr(next(iter(call.args), None), "value", ""))
            for node in nodes
            if isinstance(node, ast.FunctionDef)
            for call in node.decorator_list
            if isinstance(call, ast.Call) and self._ours(call) == "exercise"
        }

    def _ours(self, call: ast.Call) -> str:
        """The name of the function of `tabletop.lessons` that is called, or else ""."""
        first, dot, rest = ast.unparse(call.func).partition(".")
        unknown = f"tabletop.lessons.{first}" if self._has_star and not dot else first
        whole = self._imported.get(first, unknown) + dot + rest
        found = re.fullmatch(r"tabletop\.lessons\.(?:(?:\w+|topics\.\w+)\.)?(\w+)", whole)
        return found[1] if found else ""

    def calls(self, source: str, *names: str) -> list[ast.Call]:
        """Return a cell's calls of these functions of `tabletop.lessons`."""
        found = (node for node in ast.walk(parsed(source)) if isinstance(node, ast.Call))
        return [call for call in found if self._ours(call) in names]

    def tells_an_answer(self, source: str) -> bool:
        """Return whether a cell makes a prediction or a check, or holds words back for a guess."""
        held = [it for call in self.calls(source, "after_guess") for it in call.args[1:]]
        return bool(self.calls(source, "predict", "exercise")) or any(
            isinstance(it, ast.Constant | ast.JoinedStr) or self.calls(ast.unparse(it), "say")
            for it in held
        )

    def _is_a_check(self, call: ast.Call) -> bool:
        name = ast.unparse(call.func).rpartition(".")[2]
        return name in self.checks or (name.startswith("check_") and self._ours(call) == name)

    def check_call(self, source: str) -> tuple[str, str] | None:
        """Return the check and the answer's name, if all that a cell does is `check(answer)`."""
        match parsed(source).body:
            case [*before, ast.Expr(ast.Call(args=[ast.Name(answer)], keywords=[]) as call)]:
                only_makes = ast.Import | ast.ImportFrom | ast.FunctionDef
                if self._is_a_check(call) and all(isinstance(it, only_makes) for it in before):
                    return ast.unparse(call.func), answer
        return None

    def is_a_test(self, source: str) -> bool:
        """Return whether running a cell asserts something, or calls a check."""
        for statement in own_statements(parsed(source)):
            match statement:
                case ast.Assert():
                    return True
                case ast.Expr(ast.Call() as call):
                    if self._is_a_check(call) or re.search(r"\bassert", ast.unparse(call.func)):
                        return True
        return False

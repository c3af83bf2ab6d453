"""nbgrader's markers, such as `### BEGIN SOLUTION`, and what a student gets in their place."""

import ast
import re
from collections.abc import Iterator
from functools import lru_cache
from textwrap import dedent, indent
from typing import NamedTuple

from tabletop.hand_ins.work import parse
from tabletop.jupyter.cells import as_python

SOLUTION = "SOLUTION"
HIDDEN_TESTS = "### BEGIN HIDDEN TESTS and ### END HIDDEN TESTS"
WRITE_HERE = "*Double-click here, and type your answer.*"
_WORDS = r"(BEGIN|END)[\s_]+(SOLUTION|HIDDEN[\s_]+TEST|MARK[\s_]+SCHEME)S?"
_MARKER = re.compile(rf"[^`]*?\b{_WORDS}\b.*")
_MARKER_IN_ANY_CASE = re.compile(rf"[^\w`]*{_WORDS}\W*", re.IGNORECASE)
_OTTERS = re.compile(r"[^`]*#\s*(SOLUTION( NO PROMPT)?|HIDDEN( TEST)?)\s*")


class Part(NamedTuple):
    """Some lines of a cell. `kind` is that of the markers round them, or "" if there are none."""

    kind: str
    text: str


def parts_of(source: str) -> list[Part]:
    """Return a cell's text in parts, without its markers. Raises ValueError if they do not pair."""
    parts, lines, inside = [], list[str](), ""
    for line in source.split("\n"):
        marker = _MARKER.fullmatch(line) or _MARKER_IN_ANY_CASE.fullmatch(line)
        if not marker:
            if not inside and _OTTERS.fullmatch(line):
                raise ValueError(f"put BEGIN and END markers in place of {line.strip()!r}.")
            lines.append(line)
            continue
        begins, kind = marker[1].upper() == "BEGIN", re.sub(r"[\s_]+", " ", marker[2].upper())
        if inside != ("" if begins else kind):
            raise ValueError(f"{line.strip()!r} is out of place: each BEGIN needs its own END.")
        if lines:
            parts.append(Part(inside, "\n".join(lines)))
        lines, inside = [], kind if begins else ""
    if inside:
        raise ValueError(f"its BEGIN {inside} has no END.")
    return [*parts, Part("", "\n".join(lines))] if lines else parts


def whole(parts: list[Part]) -> str:
    return "\n".join(part.text for part in parts).strip("\n")


def for_students(parts: list[Part], is_code: bool, later: str = "") -> str:
    """Return the text with a gap for each solution, and no hidden tests or mark scheme.

    `later` is the code that follows, which tells which of a solution's names a gap must make.
    """
    kept = []
    for place, (kind, text) in enumerate(parts):
        if kind == SOLUTION:
            rest = [part.text for part in parts[place + 1 :] if part.kind != SOLUTION]
            kept.append(_gap(text, "\n".join([*rest, later])) if is_code else WRITE_HERE)
        elif not kind:
            kept.append(text)
    return "\n".join(kept).strip("\n")


def _gap(solution: str, later: str) -> str:
    """Code that runs, and has `...` for the work: a check then says "Your turn"."""
    code = [line for line in solution.split("\n") if line.strip()[:1] not in ("", "#")] or [""]
    margin = code[0].removesuffix(code[0].lstrip())
    used, lines = set(re.findall(r"\w+", later)), {}
    for node in own_statements(parsed(dedent("\n".join(code)))):
        if isinstance(node, ast.Return):
            return indent("return ...  # your code here", margin)
        for name in used & _names_bound_by(node):
            lines[name] = f"{name} = ...  # your code here"
            if isinstance(node, ast.FunctionDef):
                arguments = ", ".join(it.arg for it in node.args.posonlyargs + node.args.args)
                lines[name] = f"def {name}({arguments}):\n    return ...  # your code here"
    in_order = sorted(lines, key=solution.find)
    return indent("\n".join(lines[name] for name in in_order) or "...  # your code here", margin)


@lru_cache(1024)
def parsed(source: str) -> ast.Module:
    """Return a cell's syntax tree, which is empty if the code is broken. Running it will tell."""
    try:
        return parse(as_python(source))
    except (SyntaxError, ValueError):
        return ast.Module([], [])


def own_statements(node: ast.AST) -> Iterator[ast.stmt]:
    """Yield the statements in some code, but not those inside its functions and classes."""
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.stmt):
            yield child
        if not isinstance(child, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            yield from own_statements(child)


def names_in(source: str) -> set[str]:
    """Return the names that a cell defines."""
    return {name for it in own_statements(parsed(source)) for name in _names_bound_by(it)}


def _names_bound_by(node: ast.stmt) -> set[str]:
    match node:
        case ast.FunctionDef(name=name) | ast.AsyncFunctionDef(name=name) | ast.ClassDef(name=name):
            return {name}
        case ast.Assign() | ast.AugAssign() | ast.AnnAssign():
            targets = node.targets if isinstance(node, ast.Assign) else [node.target]
            names = (it for target in targets for it in ast.walk(target))
            return {it.id for it in names if isinstance(it, ast.Name) and type(it.ctx) is ast.Store}
    return set()

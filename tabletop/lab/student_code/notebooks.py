"""Take a bot out of a notebook, with what it needs and without the rest of the lesson."""

import ast
import json
import re
from collections.abc import Mapping
from pathlib import Path

from tabletop.core.services import service

USUAL_NAMES = ("bot", "my_bot")
_MUTATORS = {name for kind in (list, set, dict) for name in vars(kind)} | {"add_node", "add_edge"}


def code_cells(path: Path) -> dict[str, str]:
    """The code cells, in plain Python, each under a name that will point a reader to it."""
    plain = service("notebook cell to python")
    cells = [cell for cell in json.loads(path.read_bytes())["cells"] if cell["cell_type"] == "code"]
    sources = ("".join(cell["source"]) for cell in cells)
    return {
        # `plain` drops blank lines at the top, and the line numbers must stay true.
        f"{path}, code cell {number}": "\n" * _blank_lines(source) + plain(source)
        for number, source in enumerate(sources, 1)
    }


def _blank_lines(source: str) -> int:
    return source[: len(source) - len(source.lstrip())].count("\n")


def needed_statements(cells: Mapping[str, str], name: str | None) -> list[tuple[str, ast.stmt]]:
    """The statements that define the bot, or define or change something that those use."""
    statements: list[tuple[str, ast.stmt]] = []
    broken: list[tuple[str, SyntaxError]] = []
    for file, source in cells.items():
        try:
            statements += [(file, statement) for statement in ast.parse(source, file).body]
        except SyntaxError as error:
            broken.append((source, error))
    functions = [each for _, each in statements if isinstance(each, ast.FunctionDef)]
    takes_a_view = [each.name for each in functions if _arguments(each)[:2] == ["view", "rng"]]
    defined = {word for _, statement in statements for word in _changes(statement)}
    defined |= {word for source, _ in broken for word in _defines(source)}
    candidates = [name] if name else [*USUAL_NAMES, *reversed(takes_a_view)]
    wanted = {"*", *[word for word in candidates if word in defined][:1]}
    if broken and len(wanted) == 1:
        raise broken[-1][1]
    while True:
        needed = [(file, each) for file, each in statements if _changes(each) & wanted]
        used = {word for _, statement in needed for word in _mentions(statement)}
        if used <= wanted:
            break
        wanted |= used
    for source, mistake in broken:
        if _defines(source) & wanted:
            raise mistake
    return needed


def _arguments(function: ast.FunctionDef) -> list[str]:
    return [each.arg for each in ast.walk(function.args) if isinstance(each, ast.arg)]


def _defines(source: str) -> set[str]:
    """The functions in a cell that does not parse."""
    return set(re.findall(r"^def (\w+)", source, re.MULTILINE))


def _mentions(node: ast.AST) -> set[str]:
    """The notebook's own names that the code reads: not a function's arguments and locals."""
    if isinstance(node, ast.Name):
        return {node.id}
    names = {word for child in ast.iter_child_nodes(node) for word in _mentions(child)}
    if isinstance(node, ast.FunctionDef):
        shared = {n for each in ast.walk(node) if isinstance(each, ast.Global) for n in each.names}
        words = [each for each in ast.walk(node) if isinstance(each, ast.Name)]
        local = {*_arguments(node), *(each.id for each in words if isinstance(each.ctx, ast.Store))}
        outside = [node.args, *node.decorator_list]
        return names - (local - shared) | {word for each in outside for word in _mentions(each)}
    return names


def _changes(node: ast.AST) -> set[str]:
    """The names that a statement binds, or changes as `scores[x] = 1` and `seen.add(x)` do."""
    match node:
        case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
            return {name}
        case ast.alias(name=name, asname=alias):
            return {alias or name.split(".")[0]}
        case ast.Name(id=name, ctx=ast.Store()):
            return {name}
        case ast.Subscript(value=value, ctx=ast.Store()) | ast.Attribute(value, ctx=ast.Store()):
            return _mentions(value)
        case ast.Expr(ast.Call(ast.Attribute(value, method))) if method in _MUTATORS:
            return _mentions(value)
        case ast.expr() if not isinstance(node, ast.Tuple | ast.List | ast.Starred):
            return set()
    return {word for child in ast.iter_child_nodes(node) for word in _changes(child)}

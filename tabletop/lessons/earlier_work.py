"""A value from a student's earlier notebook, made again without running the rest of that lesson."""

import ast
import symtable
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from tabletop.files.course import code_cells
from tabletop.jupyter.cells import as_python


def value_in(path: Path, name: str) -> Any:
    """Return what a saved notebook calls `name`, or None if it has no such thing.

    Only the statements that it depends on are run, in the notebook's order. Raises whatever they
    raise, and SyntaxError if a cell that mentions the name is not Python.
    """
    statements = list(_statements(path, name))
    imported = {
        symbol.get_name()
        for statement in statements
        for symbol in _table(statement).get_symbols()
        if symbol.is_imported()
    }
    sets = {it: _bound_by(it) | (_changed_by(it) - imported) for it in statements}
    wanted, needed = {name}, set[ast.stmt]()
    while more := [it for it in statements if it not in needed and sets[it] & wanted]:
        needed.update(more)
        wanted.update(used for it in more for used in _used_in(_table(it)))
    code = ast.Module([it for it in statements if it in needed], [])
    names: dict[str, Any] = {"__name__": "__main__"}
    exec(compile(code, path.name, "exec"), names)
    return names.get(name)


def _statements(path: Path, name: str) -> Iterator[ast.stmt]:
    for source, _ in code_cells(path):
        try:
            yield from ast.parse(as_python(source), path.name).body
        except SyntaxError:
            if name in source:
                raise


def _table(statement: ast.stmt) -> symtable.SymbolTable:
    return symtable.symtable(ast.unparse(statement), "cell", "exec")


def _bound_by(statement: ast.stmt) -> set[str]:
    symbols = _table(statement).get_symbols()
    return {it.get_name() for it in symbols if it.is_assigned() or it.is_imported()}


def _changed_by(statement: ast.stmt) -> set[str]:
    """Return the names whose values it may change in place, as `CARDS.append(1)` does."""
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return set()
    changed = set()
    for node in ast.walk(statement):
        match node:
            case (
                ast.Expr(ast.Call(ast.Attribute(ast.Name(name))))
                | ast.Subscript(ast.Name(name), ctx=ast.Store())
                | ast.Attribute(ast.Name(name), ctx=ast.Store())
            ):
                changed.add(name)
    return changed


def _used_in(table: symtable.SymbolTable) -> Iterator[str]:
    """Yield the notebook's names that a statement reads, its functions and classes included."""
    is_a_function = isinstance(table, symtable.Function)
    for symbol in table.get_symbols():
        if symbol.is_referenced() and (symbol.is_global() or not is_a_function):
            yield symbol.get_name()
    for inner in table.get_children():
        yield from _used_in(inner)

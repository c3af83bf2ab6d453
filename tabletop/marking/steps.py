"""Which of a lesson's code is its author's, and which names its students' answers set."""

import ast
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from tabletop.lessons import building
from tabletop.lessons.building.markers import own_statements, parsed

_SCOPES = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef
_COMPREHENSIONS = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp | ast.Lambda
_MUTATORS = "add append clear discard extend insert pop remove setdefault sort update".split()  # noqa: SIM905


class Step(NamedTuple):
    """One of the things that happen as a lesson's source runs.

    Attributes:
        kind: "given" is the author's code, "check" is too, and "answer" is a student's turn.
        exercise: The title of the exercise whose answer or check it is.
        names: What an answer sets. For a check, what the part that students see sets.
        shown: The code as students have it.
    """

    kind: str
    code: str = ""
    exercise: str = ""
    names: frozenset[str] = frozenset()
    shown: str = ""


def steps_of(lesson: building.Lesson) -> list[Step]:
    """Return a lesson's code in order, with a gap for each answer."""
    steps: list[Step] = []
    for cell in lesson.cells:
        exercise = lesson.exercise_of(cell)
        if exercise and cell is exercise.place:
            earlier = [it for step in steps for it in parsed(step.code).body]
            given, names = _parted(exercise, earlier)
            steps.append(Step("given", "\n".join(map(ast.unparse, given))))
            steps.append(Step("answer", "", exercise.title, frozenset(names)))
        elif exercise and cell.role == "check":
            names = bound_by(parsed(cell.shown).body)
            steps.append(Step("check", cell.source, exercise.title, frozenset(names), cell.shown))
        elif not exercise and cell.kind == "code" and cell.role != "teacher":
            steps.append(Step("given", cell.source, shown=cell.shown))
    return steps


def _parted(
    exercise: building.Exercise, earlier: list[ast.stmt]
) -> tuple[list[ast.stmt], set[str]]:
    """The statements of a solution that its starter gives away, and the names that the rest set."""
    solution = parsed(exercise.solution).body
    imports = [it for it in solution if isinstance(it, ast.Import | ast.ImportFrom)]
    starter = {ast.dump(it) for it in parsed(exercise.starter).body}
    work = [it for it in solution if it not in imports and ast.dump(it) not in starter]
    modules = {*imported_by([*earlier, *imports])}
    while True:
        changed = _changed_by([*work, *_called_for_effect(work, earlier)]) - modules
        names = bound_by(work) | changed | {*(exercise.call or ())[1:]}
        given = [it for it in solution if it not in work]
        dependent = [it for it in given if it not in imports and names & _mentioned_in(it)]
        if not dependent:
            return given, names
        work += dependent


def bound_by(nodes: Iterable[ast.AST]) -> set[str]:
    """Return the names that some code sets in its own scope."""
    names = set()
    for node in nodes:
        if isinstance(node, _SCOPES):
            names.add(node.name)
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names.add(node.id)
        elif isinstance(node, ast.alias):
            names.add(node.asname or node.name.partition(".")[0])
        elif not isinstance(node, _COMPREHENSIONS):
            names |= bound_by(ast.iter_child_nodes(node))
    return names


def imported_by(nodes: Iterable[ast.stmt]) -> dict[str, str]:
    """Return the full name of everything that these statements import, by its short name."""
    found: dict[str, str] = {}
    for node in own_statements(ast.Module([*nodes], [])):
        if isinstance(node, ast.ImportFrom):
            found |= {it.asname or it.name: f"{node.module}.{it.name}" for it in node.names}
        elif isinstance(node, ast.Import):
            tops = (it.name.partition(".")[0] for it in node.names if not it.asname)
            found |= {it.asname: it.name for it in node.names if it.asname} | {t: t for t in tops}
    return found


def _mentioned_in(node: ast.stmt) -> set[str]:
    """The names of its own scope that a statement sets or uses."""
    names = {it.id for it in ast.walk(node) if isinstance(it, ast.Name)}
    return (names - _locals_of(node)) | bound_by([node])


def _locals_of(node: ast.stmt) -> set[str]:
    if not isinstance(node, _SCOPES):
        return set()
    inside = [*ast.walk(node)]
    stored = {it.id for it in inside if isinstance(it, ast.Name) and type(it.ctx) is ast.Store}
    arguments = {it.arg for it in inside if isinstance(it, ast.arg)}
    shared = {name for it in inside if isinstance(it, ast.Global) for name in it.names}
    return (stored | arguments) - shared


def _changed_by(statements: list[ast.stmt]) -> set[str]:
    """The names whose values some code changes in place, as `plan["a"] = 1` changes `plan`."""
    names = set()
    for statement in statements:
        changed = set()
        for node in ast.walk(statement):
            match node:
                case ast.Attribute(ctx=ast.Store()) | ast.Subscript(ctx=ast.Store() | ast.Del()):
                    changed |= _root(node)
                case ast.Call(ast.Attribute(owner, method)) if method in _MUTATORS:
                    changed |= _root(owner)
                case ast.Expr(ast.Call(ast.Attribute(ast.Name(name)))) if not _is_shown(
                    node, statements
                ):
                    changed.add(name)
                case ast.Global(names=shared):
                    changed.update(shared)
        names |= changed - _locals_of(statement)
    return names


def _is_shown(node: ast.AST, statements: list[ast.stmt]) -> bool:
    """Is this a last line, such as `game.start()`, after others that do the work?"""
    return node is statements[-1] and bool(bound_by(statements))


def _root(node: ast.expr) -> set[str]:
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return {node.id} if isinstance(node, ast.Name) else set()


def _called_for_effect(work: list[ast.stmt], earlier: list[ast.stmt]) -> Iterator[ast.stmt]:
    """The author's functions to which a solution hands its work, as with `@register`."""
    calls = [it.value for it in own_statements(ast.Module(work, [])) if isinstance(it, ast.Expr)]
    calls += (each for it in work if isinstance(it, _SCOPES) for each in it.decorator_list)
    names = {ast.unparse(it.func if isinstance(it, ast.Call) else it) for it in calls}
    return (it for it in earlier if isinstance(it, ast.FunctionDef) and it.name in names)


def used_as_values(solutions: Iterable[str]) -> frozenset[str]:
    """Return the names that solutions use but do not call, as in `answer = tit_for_tat`."""
    nodes = [node for code in solutions for node in ast.walk(parsed(code))]
    called = {node.func for node in nodes if isinstance(node, ast.Call)}
    return frozenset(it.id for it in nodes if isinstance(it, ast.Name) and it not in called)

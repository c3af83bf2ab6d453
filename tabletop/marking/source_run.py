"""A lesson's own code, run from its source beside a hand-in, among names of its own.

Its checks, its game and its data are then the author's, whatever the student did to their copies.
Only the names that an answer sets are taken from the student.
"""

import ast
import io
import os
import pickle
import random
import sys
from collections import Counter
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import contextmanager, suppress
from copy import copy
from functools import partial
from inspect import isfunction
from types import ModuleType, UnionType
from typing import Any

from tabletop.guard import containing
from tabletop.guard.time_limits import call_with_limit
from tabletop.hand_ins.runner import Runner
from tabletop.lessons.building.markers import parsed
from tabletop.lessons.secret_cells import file_for
from tabletop.marking.steps import Step, bound_by
from tabletop.marking.unaltered import Originals

_SHARE = "_tabletop_share"
_IMPORT = ast.Import | ast.ImportFrom
_DEFINITION = ast.ClassDef | ast.FunctionDef


class SourceRun(ast.NodeTransformer):
    """A lesson's source, as far as it has run. The shell passes it the student's cells to visit.

    Args:
        values: The author's functions that an answer may be, or hold.

    Attributes:
        space: The source's names.
    """

    def __init__(
        self, runner: Runner, steps: Sequence[Step], values: frozenset[str], seconds: float
    ) -> None:
        self._runner, self._steps, self._values, self._seconds = runner, steps, values, seconds
        self._module = ModuleType("__main__")
        self.space = vars(self._module)
        self._answers: set[str] = set()
        self._at: dict[str, tuple[dict[str, Any], set[str]]] = {}
        self._made: dict[str, Any] = {}  # its classes, by their code and by their names
        self._seen: set[str] = set()
        self._helpers: list[ModuleType] = []
        self._originals = Originals([])
        self._dice: dict[int, object] = {}
        self._stream: object = None
        self._every_answer = {name for it in steps if it.kind == "answer" for name in it.names}
        self._counts = Counter(it.name for step in steps for it in self._shared_in(step))
        if steps:
            shell = runner.open_shell()
            shell.ast_transformers.append(self)
            self.space["get_ipython"] = shell.get_ipython
            _set_dice(None)

    def preload(self, imports: Sequence[str]) -> None:
        """Import what the lesson does, before a student's cell can alter it."""
        with self._as_the_author():
            for statement in imports:
                with suppress(Exception):  # a cell may be about to write that module
                    exec(statement, {})

    def run_step(self, number: int) -> None:
        """Take the next step. A cell that fails, as one may with a wrong answer, gets that far."""
        step = self._steps[number]
        if step.kind == "answer":
            self._answers |= step.names
            with self._originals.in_place():
                self._at[step.exercise] = _copied(self.space), set(self._answers)
        elif step.kind == "check":  # its judging may have stopped short of what later cells use
            self._take_answers(_copied(self._runner.space))
            with self._as_the_author():
                self._make_what_is_missing(number, _IMPORT | _DEFINITION | ast.Assign)
        elif step.code:
            self._take_answers(_copied(self._runner.space))  # the student's copy will run too
            with self._as_the_author():
                self._run(number, step.code)
                for node in self._shared_in(step):
                    if node.name in self.space:
                        self._made[ast.dump(node)] = self._made[node.name] = self.space[node.name]

    def before_cell(self, number: int | None) -> None:
        """Get ready for a student's cell. `number` is that of the step of which it is a copy."""
        self._stream = None
        self._take_answers(self._runner.space)
        self._runner.space[_SHARE] = self._share
        if number is not None:  # so that both draw the same numbers
            _set_dice(self._dice.setdefault(number, _dice()))

    @contextmanager
    def judging(self, title: str) -> Iterator[Generator[Step, None, None]]:
        """Go back to an exercise for a while. Yields its checks, running the cells among them."""
        now, answers = dict(self.space), self._answers
        is_latest = title in [*self._at][-1:]
        then, its_answers = self._at.get(title, ({}, set()))
        self._answers = set(its_answers)
        try:
            with self._originals.in_place():
                self._become(_copied(then) | self._twins(then))
                self._take_answers(self._runner.space)
                try:
                    yield self._checks(title, now if is_latest else {})
                finally:
                    self._originals.restore()
        finally:
            self._answers = answers
            self._become(now)

    def _checks(self, title: str, later: dict[str, Any]) -> Generator[Step, None, None]:
        own = [number for number, step in enumerate(self._steps) if step.exercise == title]
        for number in range(own[0] + 1, own[-1] + 1):
            step = self._steps[number]
            if step.kind == "given":
                self._run(number, step.code)
            elif step.kind == "answer":
                self._answers |= step.names
                self._take_answers(self._runner.space)
            elif step.exercise == title:
                before = dict(self.space)
                self._make_what_is_missing(number, _IMPORT)  # which the answer may count on
                try:
                    yield step
                finally:  # later cells may use what a check has imported or made
                    later |= self._new_since(before)
                    self._lend(step)

    def _make_what_is_missing(self, number: int, kinds: UnionType) -> None:
        for node in parsed(self._steps[number].code).body:
            if isinstance(node, kinds) and bound_by([node]) - self.space.keys() - self._answers:
                self._run(number, ast.unparse(node))
        self._lend(self._steps[number])

    def _lend(self, check: Step) -> None:
        """Give the student the names that their own copy of a check would have made."""
        for name in (check.names & self.space.keys()) - self._every_answer:
            self._runner.space.setdefault(name, self.space[name])

    def execute(self, code: str) -> None:
        """Run code among the source's names, magics and all, and raise what it raises."""
        self._runner.shell.run_as(file_for(code), code, self._module)

    def _run(self, number: int, code: str) -> None:
        before, students = dict(self.space), _dice()
        unchecked, containing.unchecked = containing.unchecked, {}
        _set_dice(self._dice.setdefault(number, self._stream or students))
        with suppress(BaseException):
            call_with_limit(self.execute, code, seconds=self._seconds)
        self._stream, containing.unchecked = _dice(), unchecked
        _set_dice(students)
        self._answers -= self._new_since(before).keys()

    def _new_since(self, before: dict[str, Any]) -> dict[str, Any]:
        return {k: it for k, it in self.space.items() if k not in before or before[k] is not it}

    def _become(self, names: dict[str, Any]) -> None:
        self.space.clear()  # its functions hold this very dict
        self.space.update(names)

    def _take_answers(self, students: dict[str, Any]) -> None:
        for name in self._answers:
            self.space.pop(name, None)
        self.space.update({name: students[name] for name in self._answers & students.keys()})

    @contextmanager
    def _as_the_author(self) -> Iterator[None]:
        """Whatever happens to the lesson's classes and helper modules meanwhile is meant."""
        loaded = set(sys.modules)
        with self._originals.in_place():
            yield
            new = (sys.modules[name] for name in sys.modules.keys() - loaded)
            here = os.getcwd() + os.sep
            self._helpers += (it for it in new if str(vars(it).get("__file__")).startswith(here))
            made = [it for it in self._made.values() if isinstance(it, type)]
            kept = [it for it in made if it.__name__ not in self._every_answer]
            self._originals = Originals([*self._helpers, *kept])

    # An answer's `Take(2)` must equal the check's, so the student is given the very same classes.

    def _shared_in(self, step: Step) -> list[ast.ClassDef | ast.FunctionDef]:
        nodes = parsed(step.code).body if step.kind == "given" else []
        return [
            it
            for it in nodes
            if isinstance(it, _DEFINITION)
            if isinstance(it, ast.ClassDef) or it.name in self._values - self._every_answer
        ]

    def visit_Module(self, module: ast.Module) -> ast.Module:
        if self._runner.shell.user_ns is self.space:
            return module
        for node in module.body:
            if isinstance(node, _DEFINITION) and node.name in self._made:
                # The first may be an older edition of the author's, who has since mended it.
                is_only = self._counts[node.name] == 1 and node.name not in self._every_answer
                key = node.name if is_only and node.name not in self._seen else ast.dump(node)
                self._seen.add(node.name)
                call = ast.Call(ast.Name(_SHARE, ast.Load()), [ast.Constant(key)], [])
                node.decorator_list.insert(0, ast.copy_location(call, node))
        return module

    def _share(self, key: str) -> Callable[[Any], Any]:
        return partial(_with_additions, self._made[key]) if key in self._made else lambda it: it

    def _twins(self, names: dict[str, Any]) -> dict[str, Any]:
        """The student's unchanged copies of things, such as `ROCK`, that equal only themselves."""
        students, made = self._runner.space, {id(it) for it in self._made.values()} | {id(object)}
        return {
            name: students[name]
            for name in names.keys() & students.keys()
            if (one := _likeness(names[name], made)) and one == _likeness(students[name], made)
        }


def _with_additions(authors: Any, students: Any) -> Any:
    """The author's class, with any method that the student has added to their copy."""
    if isinstance(authors, type) and isinstance(students, type):
        for name, value in vars(students).items():
            if not hasattr(authors, name):
                setattr(authors, name, value)
    return authors


def _likeness(value: object, classes: set[int]) -> bytes | None:
    """A value's contents, if it holds an object of one of these classes that has no `__eq__`."""
    found = []

    class Pickler(pickle.Pickler):
        def persistent_id(self, it: Any) -> int | None:
            if id(type(it)) in classes and vars(object)["__eq__"] is type(it).__eq__:
                found.append(it)
            return id(it) if isinstance(it, type | ModuleType) or isfunction(it) else None

    with suppress(Exception):
        Pickler(buffer := io.BytesIO()).dump(value)
        return buffer.getvalue() if found else None
    return None


def _copied(names: dict[str, Any]) -> dict[str, Any]:
    """The same names, with a copy of each container, so that code can run twice."""
    kinds = list, dict, set, random.Random
    copies = {id(it): copy(it) for k, it in names.items() if type(it) in kinds and k[:2] != "__"}
    return {name: copies.get(id(value), value) for name, value in names.items()}


def _dice() -> object:
    numpy = sys.modules.get("numpy")
    return random.getstate(), numpy and numpy.random.get_state()


def _set_dice(state: Any) -> None:
    """Put `random` and `np.random` back as `_dice` found them, or with None at their start."""
    numpy = sys.modules.get("numpy")
    random.setstate(state[0] if state else random.Random(0).getstate())
    if numpy and state and state[1]:
        numpy.random.set_state(state[1])
    elif numpy:
        numpy.random.seed(0)

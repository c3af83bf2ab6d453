"""Where a hand-in's cells stand in its lesson, though its student has added and deleted some."""

import ast
import math
import re
from collections import defaultdict

from tabletop.hand_ins.work import Work, defines, statements
from tabletop.lessons.building.markers import parsed
from tabletop.marking.lessons import Exercise, Lesson
from tabletop.marking.steps import bound_by


def places_of(exercise: Exercise, lesson: Lesson, work: Work) -> list[str | None]:
    """Return the cells after which to judge: the lesson's check, and any later try's check.

    If the check has been deleted, it is the exercise's own cell, or else the answer's last.
    """
    call, cells = exercise.asking, [*work.cells]
    if exercise.call and call not in work.code:  # two lessons have a `check_house`
        call = call.rpartition(".")[2]
    asking = [cell for cell in cells if _asks(work.cells[cell], call)]
    own = [cell for cell in asking if "check" in work.tags.get(cell, ())]
    own = own[: len(exercise.checks)] + _silent_checks(exercise, lesson, work)
    if first := max(own, key=cells.index, default=None):
        return [first, *(cell for cell in asking if cells.index(cell) > cells.index(first))]
    answer = _answer_cell(exercise, lesson, work)
    if answer and all(cells.index(cell) < cells.index(answer[0]) for cell in asking):
        return [*answer]
    return [*(asking or cells[-1:])] or [None]


def _asks(source: str, call: str) -> bool:
    """Does a cell name this check? `check_bots` is not `check_bot`."""
    return bool(re.search(rf"{re.escape(call)}(?!\w)", source))


def _section(exercise: Exercise, lesson: Lesson, work: Work) -> list[str]:
    """The cells from an exercise's words to the next one's, if both can be found."""
    number, cells = lesson.exercises.index(exercise), [*work.cells]
    ends = []
    for each in lesson.exercises[number : number + 2]:
        found = [n for n, cell in enumerate(cells) if each.prose in work.prose.get(cell, ())]
        if not each.prose or len(found) != 1:
            return []
        ends += found
    return cells[ends[0] : [*ends, len(cells)][1]]


def _silent_checks(exercise: Exercise, lesson: Lesson, work: Work) -> list[str]:
    """Its check cells whose tests are all hidden. They are alike, so their place must tell."""
    every = [(it, code) for it in lesson.exercises for code in it.checks if not parsed(code).body]
    texts = {code for _, code in every}
    found = [cell for cell, source in work.cells.items() if source.strip() in texts]
    if len(found) == len(every):
        return [cell for cell, (owner, _) in zip(found, every, strict=True) if owner is exercise]
    is_silent = any(owner is exercise for owner, _ in every)
    return [cell for cell in _section(exercise, lesson, work) if is_silent and cell in found]


def _answer_cell(exercise: Exercise, lesson: Lesson, work: Work) -> list[str]:
    """The exercise's own cell, or else the last that sets its answer. Several may set `answer`."""
    tagged = [cell for cell in work.cells if "exercise" in work.tags.get(cell, ())]
    if len(tagged) == len(lesson.exercises):
        own = tagged[lesson.exercises.index(exercise)]
        if any(_asks(work.cells[own], name) for name in exercise.wanted):
            return [own]
    defining = [
        cell
        for cell, source in work.cells.items()
        if any(defines(source, name) for name in exercise.wanted)
    ]
    if any(it.wanted & exercise.wanted for it in lesson.exercises if it is not exercise):
        section = _section(exercise, lesson, work)
        defining = [cell for cell in defining if cell in section] or section[:1] or defining
    return [cell for cell in defining if cell in tagged][-1:] or defining[-1:]


def copies_in(cells: dict[str, str], lesson: Lesson) -> dict[str, int]:
    """Return the number of the step of which each cell is an unchanged copy, if it is one."""
    steps = defaultdict(list)
    for number, step in enumerate(lesson.steps):
        if step.kind == "given" and (code := _dumped(step.shown)):
            steps[code].append(number)
    found = {}
    for cell, source in cells.items():
        if numbers := steps.get(_dumped(source)):
            found[cell] = numbers.pop(0) if len(numbers) > 1 else numbers[0]
    return found


def first_change(cells: dict[str, str], lesson: Lesson) -> float:
    """Return the number of the first step that sets a name otherwise than the hand-in does."""
    theirs = {ast.dump(node) for source in cells.values() for node in statements(source)}
    for number, step in enumerate(lesson.steps):
        given = statements(step.shown) if step.kind == "given" else []
        if any(bound_by([it]) and ast.dump(it) not in theirs for it in given):
            return number
    return math.inf


def _dumped(source: str) -> str:
    return "".join(map(ast.dump, statements(source)))


def stretches(
    cells: dict[str, str], lesson: Lesson, places: dict[Exercise, list[str | None]]
) -> dict[str, int]:
    """Return how many of the source's steps must have been taken before certain cells.

    The source runs ahead to its next exercise, so that its classes are there to be shared. It sets
    off as late as it can, since a student may have a second try at the exercise before.
    """
    names, copies, found = [*cells], copies_in(cells, lesson), dict[str, int]()
    firsts = {it.key: where[0] for it, where in places.items()}
    start, since = 0, 0
    for number, step in enumerate(lesson.steps):
        if step.kind != "answer":
            continue
        given = (it.code for it in lesson.steps[start:number] if it.kind == "given")
        made = step.names.union(*(bound_by(parsed(code).body) for code in given))
        for cell in names[since:]:
            is_copy = start <= copies.get(cell, -1) < number
            if not start or is_copy or any(defines(cells[cell], name) for name in made):
                found[cell] = number + 1
                break
        if first := firsts.get(step.exercise):
            since = max(since, names.index(first) + 1)
        start = number + 1
    return found

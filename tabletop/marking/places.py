"""Where a hand-in's cells stand in its lesson, though its student has added and deleted some."""

import ast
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
    return [*(asking or _answer_cell(exercise, lesson, work) or cells[-1:])] or [None]


def _asks(source: str, call: str) -> bool:
    """Does a cell name this check? `check_bots` is not `check_bot`."""
    rests = source.split(call)[1:]
    return any(not (rest[:1].isalnum() or rest[:1] == "_") for rest in rests)


def _silent_checks(exercise: Exercise, lesson: Lesson, work: Work) -> list[str]:
    """Its check cells whose tests are all hidden. They are alike, so they are counted off."""
    every = [(it, code) for it in lesson.exercises for code in it.checks if not parsed(code).body]
    texts = {code for _, code in every}
    found = [cell for cell, source in work.cells.items() if source.strip() in texts]
    if len(found) != len(every):
        return []
    return [cell for cell, (owner, _) in zip(found, every, strict=True) if owner is exercise]


def _answer_cell(exercise: Exercise, lesson: Lesson, work: Work) -> list[str]:
    defining = [
        cell
        for cell, source in work.cells.items()
        if any(defines(source, name) for name in exercise.wanted)
    ]
    tagged = [cell for cell in work.cells if "exercise" in work.tags.get(cell, ())]
    if len(tagged) == len(lesson.exercises):  # several exercises may each ask for an `answer`
        own = tagged[lesson.exercises.index(exercise)]
        if own in defining or not defining:
            return [own]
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

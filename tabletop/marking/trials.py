"""Marking a teacher's own solved and untouched copies first, so that no wrong mark goes out."""

from typing import NamedTuple

from tabletop.core.errors import shortened
from tabletop.lessons import building
from tabletop.marking.answers import Sitting
from tabletop.marking.lessons import Exercise, Lesson, copy_of


class Trial(NamedTuple):
    """What a lesson's trial has shown.

    Attributes:
        by_hand: The exercises that cannot be marked, each with the words for its students.
        notes: What its teacher should know.
    """

    by_hand: dict[Exercise, str]
    notes: list[str]
    predictions: list[building.Question]


def trial_of(lesson: Lesson, source: building.Lesson, seconds: float) -> Trial:
    """Find the exercises whose solution is not marked right, or whose starter is."""
    by_hand = {it: "It has no check." for it in lesson.exercises if not it.checks}
    if lesson.is_ours:  # the package's tests have tried it
        return Trial(by_hand, [], building.shipped(source, "student").predictions)
    checked, notes = [it for it in lesson.exercises if it.checks], []
    solved = Sitting(copy_of(source, is_solved=True), lesson, checked, seconds)
    untouched = Sitting(copy_of(source), lesson, checked, seconds)
    for exercise in checked:
        status, message, *_ = solved.answers[exercise]
        if status != "right":
            cure = "Raise --seconds." if status == "endless" else "Is all its randomness seeded?"
            why = f"your own solution is marked {status}: {shortened(message, 300)} {cure}"
        elif untouched.answers[exercise].status == "right":
            why = "its check passes the starter."
        else:
            continue
        by_hand[exercise] = "Its check could not be used."
        notes.append(f'"{exercise.title}", in {lesson.name}, is left to mark by hand, as {why}')
    return Trial(by_hand, notes, solved.predictions)

"""What the boxes of one teacher's page share: the class, a question to confirm, and a problem."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from tabletop.core.markup import Content, Handler, Html, button, tag
from tabletop.core.seats import listing
from tabletop.room.classes import Classes
from tabletop.room.classroom import Classroom
from tabletop.room.people import Person
from tabletop.table.page import section

MAX_NAMED = 8


class _Question(NamedTuple):
    words: str
    then: Handler
    names: tuple[Person, ...]


class Desk:
    def __init__(self, classes: Classes, room: Classroom) -> None:
        self.classes, self.room = classes, room
        self._question: _Question | None = None
        self._problem: tuple[str, object] = "", None

    def attempt(self, handler: Callable[[], object]) -> None:
        """Do what the teacher asks, or note why it cannot be done."""
        self._question, self._problem = None, ("", None)
        try:
            handler()
        except (ValueError, OSError) as error:
            self._problem = str(error), self._who_is_here()
        self.classes.current.changed()

    @property
    def problem(self) -> str:
        """Why the last click did nothing. It may no longer be true once somebody comes or goes."""
        if self._problem[0] and self._problem[1] != self._who_is_here():
            self._problem = "", None
        return self._problem[0]

    def _who_is_here(self) -> list[tuple[Person, bool]]:
        return [(person, person.is_here) for person in self.room.people]

    def surely(self, words: str, then: Handler, *names: Person) -> Handler:
        """A handler that asks first. The question lapses if one of those it `names` is removed."""
        return partial(setattr, self, "_question", _Question(words, then, names))

    def ending_games(self, then: Handler) -> Handler:
        """A handler that asks first if it would end a game."""
        if not (undone := self.room.left_undone):
            return then
        if self.room.experiment:
            return self.surely(f"End the experiment, with {undone}? What was played is kept.", then)
        return self.surely(f"End {undone}?", then)

    def question(self) -> Content:
        question = self._question
        if not question or any(person not in self.room.people for person in question.names):
            return None
        buttons = button("Yes", question.then, cls="primary"), button("Cancel", lambda: None)
        return section("sure", row(tag("b", question.words), buttons), about=question)


def named(people: list[Person]) -> str:
    """These people's names or, of many, the first few."""
    names = [person.name for person in people]
    if len(names) > MAX_NAMED + 1:
        names[MAX_NAMED:] = [f"{len(names) - MAX_NAMED} more"]
    return listing(names)


def row(*content: Content) -> Html:
    return tag("div", content, cls="tabletop-row")


def link(words: str, address: str) -> Html:
    return tag("a", words, href=address, target="_blank", cls="room-link")

"""The teacher's box for asking the class."""

from collections.abc import Mapping
from functools import partial

from tabletop.core.markup import Content, Html, button, tag
from tabletop.room.poll import Poll
from tabletop.room.screens import parts
from tabletop.room.screens.teacher.desk import Desk, row
from tabletop.table.page import section


class Questions:
    def __init__(self, desk: Desk) -> None:
        self._room = desk.room
        self._asked = 0

    def draw(self) -> Content:
        polls = self._room.polls
        first = section("poll", self._first(polls[0]), about=polls[0]) if polls else None
        form = None if self._room.poll else self._form()
        return tag("div", first, cls="room-stack", hidden=not polls), form

    def _form(self) -> Html:
        fields = (
            tag("label", "Question", tag("input", name="question", required=True)),
            tag("label", "Choices, one to a line", tag("textarea", name="choices", rows=3)),
            tag("label", "Answer, if there is one", tag("input", name="answer")),
        )
        ask = tag("button", "Ask", type="submit")
        return tag("form", fields, ask, on=self._ask, key="ask", data_key=self._asked)

    def _first(self, poll: Poll) -> Content:
        room, waiting = self._room, len(self._room.polls) - 1
        stage = partial(setattr, poll, "stage")
        buttons = []
        if not room.is_asking:
            buttons.append(button("Show it again", partial(setattr, room, "is_asking", True)))
        elif poll.stage == "guessing":
            buttons.append(button("Show the guesses", partial(stage, "bars"), cls="primary"))
        elif poll.stage == "bars" and poll.answer:
            buttons.append(button("Show the answer", partial(stage, "answer"), cls="primary"))
        close = "Next question" if waiting else "Close the question"
        buttons.append(button(close, partial(self._close, poll)))
        if waiting:
            buttons.append(button(f"Close all {waiting + 1}", room.polls.clear))
        if room.is_asking and room.tables:
            buttons.append(button("Back to the game", room.put_question_away))
        count = f"{len(poll.guesses)} of {len(room.people)} have guessed."
        return (
            parts.words_of(poll, poll.question),
            tag("p", count, None if room.is_asking else " The question is put away."),
            row(buttons),
        )

    def _ask(self, fields: Mapping[str, str]) -> None:
        choices = [line.strip() for line in fields["choices"].splitlines() if line.strip()]
        self._room.ask(Poll(fields["question"], choices, fields["answer"].strip() or None))
        self._asked += 1

    def _close(self, poll: Poll) -> None:
        self._room.polls[:] = [other for other in self._room.polls if other is not poll]

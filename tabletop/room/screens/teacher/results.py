"""The teacher's results: which slide is on the projector, and the download of every decision."""

import time
from collections.abc import Callable
from functools import partial
from typing import Any

from tabletop.core.markup import Content, button, select, tag
from tabletop.lab.reports import for_excel
from tabletop.room.decisions import Decisions, options_in_words
from tabletop.room.results import Showing, experiments_of, in_background
from tabletop.room.screens.teacher.desk import Desk, row


class Results:
    """One teacher's page's box of results.

    Args:
        tell: Sends a message to that page, and to no other.
    """

    def __init__(self, desk: Desk, tell: Callable[[dict[str, Any]], None]) -> None:
        self._room, self._tell = desk.room, tell
        self._has_names, self._is_writing, self._news = False, False, ""

    def draw(self) -> Content:
        if not self._room.record:
            return tag("p", "Once the class has played, its decisions are here.")
        return self._slides(), self._download()

    def _slides(self) -> Content:
        titles = {
            str(number): ", ".join(filter(None, [f"{number}. {it.title}", options_in_words(it)]))
            for number, it, _ in experiments_of(self._room)
        }
        if not titles:
            return None
        if not (showing := self._room.showing):
            return row(button("Show the results", partial(self._show, len(titles)), cls="primary"))
        showing.current()
        first, *second = map(str, showing.numbers)
        others = {"": "nothing"} | {key: title for key, title in titles.items() if key != first}
        one = select(titles, first, on=self._show, aria_label="Experiment to show")
        other = select(others, "".join(second), on=partial(self._show, first), aria_label="Beside")
        buttons = [
            button(
                name, partial(setattr, showing, "slide", name), aria_pressed=name == showing.slide
            )
            for name in showing.slides
        ]
        hide = button("Hide the results", partial(setattr, self._room, "showing", None))
        return (
            row(buttons or tag("span", showing.words)),
            row(
                tag("label", "Show", one),
                tag("label", "Beside", other) if len(titles) > 1 else None,
            ),
            row(hide),
        )

    def _show(self, *chosen: int | str) -> None:
        room = self._room
        known = {str(it.number): it.number for it in experiments_of(room)}
        if numbers := [known[key] for key in dict.fromkeys(map(str, chosen)) if key in known]:
            room.showing = Showing(room, numbers, room.showing.slide if room.showing else "Choices")
            room.put_question_away()

    def _download(self) -> Content:
        change = partial(setattr, self, "_has_names")
        box = tag("input", type="checkbox", checked=self._has_names, on=change, key="csv names")
        download = button("Download every decision (CSV)", self._write, disabled=self._is_writing)
        return (
            row(download, tag("label", box, "With names", cls="tabletop-check")),
            tag("p", self._news, role="status", hidden=not self._news),
        )

    def _write(self) -> None:
        room = self._room
        names = {it.number: it.name for it in room.people} if self._has_names else {}
        history, self._is_writing, self._news = room.history(), True, "Writing the file…"

        def write() -> tuple[str, list[str]]:
            decisions = Decisions(history, names)
            return for_excel(decisions.to_csv()).decode(), decisions.gaps

        in_background(write, self._send)

    def _send(self, result: tuple[str, list[str]] | str) -> None:
        self._is_writing = False
        if isinstance(result, str):
            self._news = result
        else:
            name = f"decisions-{time.strftime('%Y-%m-%d-%H%M')}.csv"
            self._tell({"download": name, "text": result[0], "wasAsked": True})
            self._news = " ".join(result[1])
        self._room.changed("overview")

"""The log in words, as the chosen seat saw it."""

from collections.abc import Iterator
from itertools import islice

from tabletop.core import TRUTH
from tabletop.core.events import Log
from tabletop.widgets.markup import Content, Html, button, tag
from tabletop.widgets.sitting import Sitting
from tabletop.widgets.why import open_rule, why_button

PAGE = 20
"""How many beats are shown at first, so that a long game is as quick to draw as a short one."""


class LogPanel:
    def __init__(self) -> None:
        self._wanted = PAGE

    def draw(self, sitting: Sitting) -> Html:
        beats = list(islice(_beats(sitting), self._wanted + 1))
        more = len(beats) > self._wanted
        return tag(
            "div",
            tag(
                "div",
                more and button("Show earlier moves", self._show_more),
                tag("ol", reversed(beats[: self._wanted]), cls="tabletop-beats"),
            ),
            cls="tabletop-page tabletop-log",
            tabindex=0,
            role="group",
            aria_label="Log",
        )

    def _show_more(self) -> None:
        self._wanted *= 3


def _beats(sitting: Sitting) -> Iterator[Html]:
    """An entry for each beat in which this seat saw anything, from the one on show backwards."""
    line, seat = sitting.line, sitting.sight.seat
    end, log = sitting.at, sitting.view.log
    for index in reversed(range(line.beat_of(end) + 1)):
        start = line.beats[index - 1] if index else -1
        earlier = line.states[start].view(seat).log if index else None
        first = len(earlier or ())
        rows = [
            _row(sitting, f"event {number}", event.tell(sitting.match.names), event.rule)
            for number, event in enumerate(log.since(first), start=first)
        ]
        notes = [_reason(sitting, start), _going_back(sitting, start, end)]
        if rows or any(notes):
            movers = {line.states[n].to_move for n in line.beats[max(index - 2, 0) : index]}
            yield tag("li", rows, notes, cls="turn" if len(movers) > 1 or index == 1 else None)
        end, log = start, earlier or Log()


def _row(sitting: Sitting, key: str, words: str, rule: str) -> Html:
    row = tag("div", tag("span", words), why_button(sitting, key, rule), cls="tabletop-event")
    return tag("div", row, open_rule(sitting, key))


def _reason(sitting: Sitting, index: int) -> Content:
    """Why a bot moved, if this seat may know."""
    advice = sitting.line.reasons[index] if index >= 0 else None
    if advice is None:
        return None
    bot, names = sitting.line.states[index].to_move, sitting.match.names
    if bot is None or not (advice.public or sitting.sight.seat in (bot, TRUTH)):
        return None
    return tag("p", f"{names[bot]}'s reason: {advice.tell(names)}", cls="tabletop-reason")


def _going_back(sitting: Sitting, start: int, end: int) -> Content:
    notes = []
    if any(start < length <= end for length in sitting.undone):
        notes.append("Undo: a move was taken back here, before anything was revealed.")
    if any(start < length <= end for length in sitting.line.rewinds):
        notes.append("Rewind: play went on from here, by players who may have seen what came next.")
    return [tag("p", note, cls="tabletop-back") for note in notes]

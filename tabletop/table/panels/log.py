"""The Log panel: every event in words, as the chosen seat saw it."""

from collections.abc import Hashable

from tabletop.core import TRUTH
from tabletop.core.markup import Content, Html, button, tag
from tabletop.table.panels.rules import why_button
from tabletop.table.session import Session

PAGE = 20
"""How many beats are shown at first, so that a long game is as quick to draw as a short one."""


class LogPanel:
    """One session's log. A move adds one entry, so the others are kept from the last draw."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self._wanted = PAGE
        self._drawn: dict[Hashable, tuple[object, Content]] = {}

    def draw(self) -> Html:
        session, beats, state_at = (
            self.session,
            self.session.match.beats,
            self.session.match.state_at,
        )
        last = session.beat_of(session.at)
        first = max(0, last + 1 - self._wanted)
        before, self._drawn = self._drawn, {}
        entries = []
        for beat in range(first, last + 1):
            start, end = beats[beat - 1] if beat else -1, min(beats[beat], session.at)
            key, state = (start, end, session.viewer.seat), state_at(end)
            drawn = before.get(key)
            if drawn is None or drawn[0] is not state:
                drawn = state, [_events(session, start, end), _reason(session, start)]
            self._drawn[key] = drawn
            movers = {state_at(n).to_move for n in beats[max(beat - 2, 0) : beat]}
            turn = "turn" if len(movers) > 1 or beat == 1 else None
            entries.append(tag("li", drawn[1], _going_back(session, start, end), cls=turn))
        more = first > 0 and button("Show earlier moves", self._show_more)
        return tag("div", more, tag("ol", entries, cls="tabletop-beats"))

    def _show_more(self) -> None:
        self._wanted *= 3


def _events(session: Session, start: int, end: int) -> list[Html]:
    """Return a row for each event that the seat on show saw between two numbers of moves."""
    state_at, seat = session.match.state_at, session.viewer.seat
    known = len(state_at(start).view(seat).log) if start >= 0 else 0
    rows = []
    for number, event in enumerate(state_at(end).view(seat).log.since(known), start=known):
        key = f"event {number}"
        row = tag("span", event.tell(session.match.names)), why_button(session, key, event.rule)
        rows.append(tag("div", row, cls="tabletop-event"))
    return rows


def _reason(session: Session, index: int) -> Content:
    """Return a bot's reason for a move, if the seat on show may know it."""
    advice = session.match.reason(index) if index >= 0 else None
    if advice is None:
        return None
    bot, names = session.match.state_at(index).to_move, session.match.names
    if bot is None or not (advice.public or session.viewer.seat in (bot, TRUTH)):
        return None
    return tag("p", f"{names[bot]}'s reason: {advice.tell(names)}", cls="tabletop-reason")


def _going_back(session: Session, start: int, end: int) -> Content:
    notes = []
    if any(start < length <= end for length in session.undone):
        notes.append("Undo: a move was taken back here, before anything was revealed.")
    if any(start < length <= end for length in session.match.rewinds):
        notes.append("Rewind: play went on from here, by players who may have seen what came next.")
    return [tag("p", note, cls="tabletop-back") for note in notes]

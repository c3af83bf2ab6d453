"""The line above the board: what is being asked, and the way on when that is not a move."""

from functools import partial

from tabletop.core import TRUTH, View
from tabletop.core.markup import Html, tag
from tabletop.core.seats import counted, listing
from tabletop.widgets.controller import Controller
from tabletop.widgets.going_back import play_on
from tabletop.widgets.notices import Action, buttons
from tabletop.widgets.page import section
from tabletop.widgets.session import Session

MOST_READ_OUT = 40


class Prompt:
    """Draws that line, and tells a screen reader of every event and of the whole position."""

    def __init__(self, controller: Controller) -> None:
        self._controller = controller
        self._told: View | None = None
        self._news: list[str] = []

    def draw(self) -> Html:
        session = self._controller.session
        view, names = session.view, session.match.names
        sentence = self._controller.area.pane.headline or session.headline
        if session.viewer.curtain_is_down and session.past is None:
            sentence = f"Pass to {session.viewer.name(session.viewer.curtain)}."
        mood = "over" if view.to_move is None else "mine" if session.my_move else "waiting"
        head = tag(
            "div",
            prompt_line(sentence),
            tag("span", buttons(self._next_steps()), cls="tabletop-choices"),
            _marks(session),
            cls=f"tabletop-head {mood}",
        )
        news = " ".join([*self._new_events(view), sentence])
        return section(
            "head",
            head,
            tag("div", news, cls="tabletop-unseen tabletop-news", role="status"),
            tag(
                "div",
                view.describe(names),
                cls="tabletop-unseen",
                role="group",
                aria_label="The position",
            ),
        )

    def _new_events(self, view: View) -> list[str]:
        told, self._told = self._told, view
        if told is None or told.seat != view.seat or told.game is not view.game:
            self._news = []
        elif told is not view:
            events = view.log.since(max(len(told.log), len(view.log) - MOST_READ_OUT))
            self._news = [event.tell(self._controller.session.match.names) for event in events]
        return self._news

    def _next_steps(self) -> list[Action]:
        """The buttons for whatever the game is waiting for that is not a move."""
        session = self._controller.session
        viewer, mover = session.viewer, session.person_to_move
        if session.past is not None:
            return [
                ("Back to now", partial(session.scrub, len(session.stops))),
                ("Play on from here", partial(play_on, session)),
            ]
        if session.over:
            again = "Play again", partial(setattr, session, "tab", "New game")
            return [("Debrief", partial(_debrief, session)), self._controller.next_game or again]
        if viewer.seat != viewer.own and not session.my_move and session.match.people:
            return [("Back to my seat", partial(session.look, viewer.own))]
        if viewer.passed_round and mover is not None and mover != viewer.own:
            if viewer.curtain is None:
                return [(f"Hide and pass to {viewer.name(mover)}", partial(session.hand_to, mover))]
        elif session.paused and session.waits_for_nobody:
            return [("Let the bots play", session.resume)]
        return []


def prompt_line(sentence: str) -> Html:
    return tag("div", tag("p", sentence, cls="tabletop-prompt", style=f"--letters:{len(sentence)}"))


def _debrief(session: Session) -> None:
    session.look(TRUTH)
    session.tab = "Debrief"


def _marks(session: Session) -> Html:
    """What is unusual about this screen. Secrets once seen stay marked for the whole game."""
    viewer, marks = session.viewer, []
    if session.past is not None:
        marks.append(f"{counted(len(session.stops) - 1 - session.stop, 'move')} ago")
    if viewer.seat != viewer.own:
        marks.append(f"Seeing it as {viewer.name(viewer.seat)}")
    seen = [viewer.secrets_of(seat) for seat in viewer.seen] + ["the dice"] * session.saw_dice
    if seen and not session.over:
        several = "several seats' secrets" if len(seen) > 2 else listing(seen)
        marks.append(f"Seen: {'every secret' if TRUTH in viewer.seen else several}")
    return tag("div", [tag("span", mark) for mark in marks], cls="tabletop-marks")

"""The two lines above the board: what is being asked, and what has just happened."""

from collections.abc import Iterable
from fractions import Fraction

from tabletop.core import CHANCE, TRUTH, View
from tabletop.core.markup import Content, Html, button, select, tag
from tabletop.core.seats import counted, listing
from tabletop.widgets.controller import Controller
from tabletop.widgets.going_back import play_on
from tabletop.widgets.notices import Action, Notice
from tabletop.widgets.page import section
from tabletop.widgets.session import Session
from tabletop.widgets.why import open_rule, why_button

MOST_READ_OUT = 40


class Prompt:
    """Draws those lines, and tells a screen reader of every event and of the whole position."""

    def __init__(self, controller: Controller) -> None:
        self._controller = controller
        self._told: View | None = None
        self._news: list[str] = []

    def draw(self) -> Html:
        controller, session = self._controller, self._controller.session
        view, names = session.view, session.match.names
        headline = controller.area.pane.headline
        sentence = headline or view.prompt(names)
        if session.viewer.curtain_is_down and session.past is None:
            sentence = f"Pass to {session.viewer.name(session.viewer.curtain)}."
        mood = "over" if view.to_move is None else "mine" if session.my_move else "waiting"
        trouble = controller.autosave.trouble
        unsaved = Notice("warning", f"Not saved. {trouble} The share code below is up to date.")
        notice = session.notice or self._offer()
        latest = None if notice or headline else _latest(session, sentence)
        steps = self._next_steps()
        letters = len(sentence) + sum(len(label) + 1 for label, _ in steps)
        rolling = session.dice and session.past is None and view.to_move is CHANCE
        head = tag(
            "div",
            tag(
                "div",
                tag("p", sentence, cls="tabletop-prompt", style=f"--letters:{letters}"),
                _buttons(steps, "next"),
                cls=f"tabletop-asking {mood}",
            ),
            tag(
                "div",
                tag("div", notice and _notice(session, notice), role="status"),
                tag("div", _dice(session) if rolling else latest),
                _marks(session),
                cls="tabletop-telling",
            ),
            tag("div", open_rule(session, "notice", "latest"), cls="tabletop-popover"),
            tag(
                "div",
                controller.alarm and _notice(session, controller.alarm),
                _notice(session, unsaved) if trouble else None,
                role="alert",
            ),
            tag(
                "div",
                " ".join([*self._new_events(view), sentence]),
                cls="tabletop-unseen tabletop-news",
                role="status",
            ),
            tag(
                "div",
                view.describe(names),
                cls="tabletop-unseen",
                role="group",
                aria_label="The position",
            ),
            cls="tabletop-head",
        )
        return section("head", head, about=session.match.state if rolling else None)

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
        controller, session = self._controller, self._controller.session
        viewer, mover = session.viewer, session.person_to_move
        if session.past is not None:
            now = len(session.stops)
            return [
                ("Back to now", lambda: session.scrub(now)),
                ("Play on from here", lambda: play_on(session)),
            ]
        if session.over:
            return [("Debrief", self._debrief), ("New game", lambda: self._open("New game"))]
        if viewer.seat != viewer.own and not session.my_move and session.match.people:
            return [("Back to my seat", lambda: session.look(viewer.own))]
        if viewer.passed_round and mover is not None and mover not in (viewer.own, viewer.curtain):
            return [(f"Hide and pass to {viewer.name(mover)}", lambda: controller.hand_to(mover))]
        if session.paused and session.waits_for_nobody:
            return [("Let the bots play", session.resume)]
        return []

    def _open(self, tab: str) -> None:
        self._controller.session.tab = tab
        self._controller.page.display.tell({"reveal": ".tabletop-panels"})

    def _debrief(self) -> None:
        self._controller.session.look(TRUTH)
        self._open("Debrief")

    def _offer(self) -> Notice | None:
        controller, found = self._controller, self._controller.autosave.resumable
        if not controller.session.offering or found is None:
            return None

        def decline() -> None:
            controller.session.offering = False

        words = f"There is an unfinished game from {found.saved_at:%d %b, %H:%M}."
        actions = ("Resume it", controller.resume_saved), ("Not now", decline)
        return Notice("hint", " ".join([words, *found.notes]), None, actions)


def _buttons(actions: Iterable[Action], key: str) -> Html:
    buttons = [
        button(label, act, key=f"{key} {label}", cls="primary" if index == 0 else None)
        for index, (label, act) in enumerate(actions)
    ]
    return tag("span", buttons, cls="tabletop-choices" if key in ("next", "question") else None)


def _notice(session: Session, notice: Notice) -> Html:
    actions = notice.actions or ((("OK", session.hush),) if notice.kind == "note" else ())
    return tag(
        "div",
        tag("span", notice.words, cls="tabletop-error" if notice.kind == "error" else None),
        notice.rule and why_button(session, "notice", notice.rule),
        _buttons(actions, notice.kind),
        cls=f"tabletop-notice {notice.kind}",
    )


def _latest(session: Session, prompt: str) -> Content:
    event = next(reversed(session.view.log), None)
    if event is None:
        return None
    words = event.tell(session.match.names)
    news = None if words == prompt else tag("span", words)  # the last event is often the result
    return tag("div", news, why_button(session, "latest", event.rule), cls="tabletop-latest")


def _dice(session: Session) -> Html:
    state = session.match.state
    odds = state.chances()
    labels = {str(move): f"{move} · {_odds(chance)}" for move, chance in odds.items()}
    return tag(
        "form",
        tag("label", "You are the dice:", select(labels, "", name="move", data_key=session.at)),
        tag("button", "Make it so", type="submit", cls="primary"),
        button("Roll", session.match.step),
        on=lambda fields: session.match.apply(fields["move"]),
        aria_label="Chance's move",
        cls="tabletop-notice tabletop-choices",
    )


def _odds(chance: Fraction) -> str:
    return f"{chance} ({float(chance):.1%})"


def _marks(session: Session) -> Html:
    """What is unusual about this screen. Secrets once seen stay marked for the whole game."""
    viewer, marks = session.viewer, []
    if session.past is not None:
        back = len(session.stops) - 1 - session.stop
        marks.append(f"{counted(back, 'move')} ago")
    if viewer.seat != viewer.own:
        marks.append(f"Seeing it as {viewer.name(viewer.seat)}")
    seen = [viewer.secrets_of(seat) for seat in viewer.seen] + ["the dice"] * session.saw_dice
    if seen and not session.over:
        marks.append(f"Seen: {'every secret' if TRUTH in viewer.seen else listing(seen)}")
    return tag("div", [tag("span", mark) for mark in marks], cls="tabletop-marks")

"""A real, labelled control for every kind of move. What is legal comes from the engine alone."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import partial
from typing import Any

from tabletop.art.mia.figures import figure
from tabletop.art.mia.odds import percent
from tabletop.art.mia.props import building
from tabletop.art.mia.seats import spaced
from tabletop.core import Move
from tabletop.core.markup import Content, Handler, Html, button, tag
from tabletop.core.seats import Names, listing
from tabletop.mia import GESTURES, PARTS, View
from tabletop.mia.moves import PASS, STILL, Ask, Code, Pose, Reconnect, Restrict, Swap
from tabletop.mia.parts import MANNERS
from tabletop.mia.text.wording import location_to_code
from tabletop.widgets.mia.board import icon

_MODEL = 1  # the white cat, on whom a gesture is easiest to see

_VERBS = {
    "hide": "Hide",
    "answer": "Say",
    "search": "Search",
    "close": "Close",
    "vote": "Vote for",
    "blind": "Blind",
    "rose": "Rose to",
    "expose": "Expose",
}
_PASSES = {
    "search-again": "Do not search again",
    "reconnect": "Not now",
    "restrict": "Bind nothing",
    "expose": "Expose nobody",
    "swap": "Swap nothing",
}
_ADVICE = {
    "hide": "Where should it go? The place with most proposals wins.",
    "ask": "Which way round? At the first bust, the last one asked gets the ring.",
    "answer": "Name any location. You may lie.",
    "search": "Which crate holds the contraband?",
    "search-again": "Empty! Thanks to the Counselor, there is one more try.",
    "reconnect": "New codes, once in a game. It turns up the Newsboy's tile, if there is one.",
    "vote": "Whose tile should be turned up? If it is the Agent's, the Meowfia win.",
    "run-off": "A tie. Choose among the leaders.",
    "blind": "Who will not see the next hiding place?",
    "close": "Which location leaves the game?",
    "rose": "Whose tile does the Mistress see? If it is the Agent's, she turns to the law.",
    "expose": "Turn up one more tile? If it is the Agent's, the Meowfia win.",
    "swap": "Pick two players. Nobody else can tell a swap from a pass.",
    "restrict": "Pick one or two parts that nobody may signal with next round.",
}


@dataclass
class Draft:
    """A move that is half made."""

    manner: str = "subtle"
    picked: list[Any] = field(default_factory=list)


def choice(picture: Html, verb: str, target: str, on: Handler, key: str, **more: Any) -> Html:
    """A button with a picture, a small verb, and its target in bold."""
    words = tag("span", tag("small", verb, " ") if verb else None, tag("b", target))
    return button([picture, words], on, key=key, cls="mia-choice", **more)


def seat_icon(seat: int) -> Html:
    return icon(figure(seat), 22, 34, 0.19)


def grid(kind: str, *buttons: Content) -> Html:
    return tag("div", buttons, cls=f"mia-grid mia-{kind}")


class Controls:
    """The buttons for a list of legal moves, and the spots on the board that do the same."""

    def __init__(
        self,
        view: View,
        moves: Sequence[Move],
        names: Names,
        draft: Draft,
        play: Callable[[Move], object],
    ) -> None:
        self.view, self.moves, self.names, self.draft = view, moves, names, draft
        self.play = play
        self.spots: dict[int | str, Handler] = {}
        special = {
            "code": self._codes,
            "pose": self._poses,
            "ask": self._directions,
            "reconnect": self._reconnection,
            "restrict": self._restrictions,
            "swap": self._swaps,
        }
        self.html = tag(
            "div",
            tag("p", self._advice(), cls="mia-ask"),
            special.get(view.task, self._targets)(),
            self._button(_PASSES[view.task], PASS) if PASS in moves else None,
            role="group",
            aria_label="Your moves",
            cls="mia-controls",
        )

    def _advice(self) -> Content:
        view = self.view
        if view.task == "code":
            return ["Which gesture will mean ", tag("b", location_to_code(view)), "?"]
        if view.task == "search" and view.codes:
            return "Did your Agent signal? A gesture may be only a fidget."
        if view.task != "pose":
            return _ADVICE[view.task]
        code = view.codes.get(view.contraband or "") if view.role == "agent" else None
        if code is None:
            return "Keep still, or gesture. You may fidget anyway."
        is_free = code in view.free_gestures
        return [
            f"The signal for {view.contraband} is ",
            tag("b", spaced(code)),
            "." if is_free else ": bound!",
        ]

    def _button(self, label: Content, move: Move, **more: Any) -> Html:
        return button(label, partial(self.play, move), key=str(move), **more)

    def _targets(self) -> Content:
        """One button for each location, or for each player, that the move can name."""
        buttons, kind = [], "places"
        for move in self.moves:
            if move is PASS:
                continue
            target = getattr(move, "location", None) or getattr(move, "seat", 0)
            self.spots[target] = handler = partial(self.play, move)
            if isinstance(target, str):
                picture, name = icon(building(target), 44, 48, 0.85), target.capitalize()
            else:
                picture, name, kind = seat_icon(target), self.names[target], "players"
            buttons.append(choice(picture, _VERBS[move.verb], name, handler, str(move), title=name))
        return grid(kind, buttons)

    def _gesture(self, gesture: str, move: Move, reason: str) -> Html:
        """`reason` is shown if the move is not legal."""
        meaning = [place for place, code in self.view.codes.items() if code == gesture]
        zoom = 1.25 if self.view.task == "code" else 1
        label = [
            icon(
                figure(_MODEL, None if move is STILL else gesture),
                round(50 * zoom),
                round(48 * zoom),
                0.265 * zoom,
            ),
            tag("span", spaced(gesture)),
            tag("em", " ", meaning[0].capitalize()) if meaning else None,
        ]
        is_legal = move in self.moves
        return self._button(label, move, disabled=not is_legal, title=None if is_legal else reason)

    def _codes(self) -> Content:
        place = location_to_code(self.view) or ""
        buttons = [self._gesture(g, Code(place, g), "Already a code (M5)") for g in GESTURES]
        return grid("gestures mia-twelve", buttons)

    def _poses(self) -> Content:
        game, manner = self.view.game, self.draft.manner

        def toggle(choice: str, odds: Sequence[Any]) -> Html:
            everyone, police, _ = map(Fraction, odds)
            seen = f"police {percent(everyone + police)}, gang {percent(everyone)}"
            label = [
                tag("b", choice.capitalize(), tag("small", ": seen by")),
                " ",
                tag("small", seen),
            ]
            handler = partial(self._set_manner, choice)
            tip = "The chance that the Policeman notices, and that the gang does (M8)"
            return button(label, handler, key=choice, aria_pressed=choice == manner, title=tip)

        return [
            grid("manners", map(toggle, MANNERS, (game.subtle_odds, game.bold_odds))),
            grid(
                "gestures",
                self._gesture("keep still", STILL, ""),
                [self._gesture(g, Pose(g, manner), "Needs a bound part (M16)") for g in GESTURES],
            ),
        ]

    def _set_manner(self, manner: str) -> None:
        self.draft.manner = manner

    def _directions(self) -> Content:
        firsts = {"clockwise": self.view.hidden[0], "anticlockwise": self.view.hidden[-1]}
        buttons = []
        for direction, first in firsts.items():
            label = [
                tag("b", direction.capitalize()),
                " ",
                tag("small", "from ", self.names[first]),
            ]
            buttons.append(self._button(label, Ask(direction)))
        return grid("pair", buttons)

    def _reconnection(self) -> Content:
        return self._button("Reconnect", Reconnect(), cls="primary")

    def _pick(self, thing: int | str) -> None:
        """Pick or drop one of at most two things. A third takes the place of the first."""
        picked = self.draft.picked
        picked[:] = [x for x in picked if x != thing] if thing in picked else [*picked[-1:], thing]

    def _confirm(self, label: str, move: Move | None) -> Html:
        handler = partial(self.play, move) if move else lambda: None
        return button(label, handler, key="confirm", cls="primary", disabled=move is None)

    def _restrictions(self) -> Content:
        parts = tuple(part for part in PARTS if part in self.draft.picked)
        toggles = [
            button(
                [icon(figure(_MODEL, bound=[part]), 50, 62, 0.34), tag("span", spaced(part))],
                partial(self._pick, part),
                key=part,
                aria_pressed=part in parts,
                title=listing(spaced(g) for g, needs in GESTURES.items() if part in needs),
            )
            for part in PARTS
        ]
        label = f"Bind {listing(map(spaced, parts))}".strip()
        return [grid("gestures", toggles), self._confirm(label, Restrict(parts) if parts else None)]

    def _swaps(self) -> Content:
        pair, toggles = sorted(self.draft.picked), []
        for seat in self.view.hidden:
            self.spots[seat] = pick = partial(self._pick, seat)
            name, pressed = self.names[seat], seat in pair
            toggles.append(choice(seat_icon(seat), "", name, pick, str(seat), aria_pressed=pressed))
        move = Swap(*pair) if len(pair) == 2 else None
        return [grid("players", toggles), self._confirm("Swap their tiles", move)]

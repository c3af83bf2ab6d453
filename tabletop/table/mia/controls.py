"""A real, labelled control for every kind of move. What is legal comes from the engine alone."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import partial
from typing import Any

from tabletop.art.lettering import short_names
from tabletop.art.mia.charts import percent
from tabletop.art.mia.figures import figure
from tabletop.art.mia.props import building
from tabletop.art.mia.seats import spaced
from tabletop.core import Move
from tabletop.core.markup import Content, Handler, Html, button, tag
from tabletop.core.seats import Names, listing
from tabletop.mia import GESTURES, PARTS, View
from tabletop.mia.moves import PASS, STILL, Ask, Code, Pose, Reconnect, Restrict, Swap
from tabletop.mia.parts import MANNERS, OWN_TASK
from tabletop.mia.text.move_words import PASSES, plainly
from tabletop.mia.text.objections import unusual
from tabletop.mia.text.wording import location_to_code
from tabletop.table.parts import icon

_MODEL = 3  # the white cat, on whom a gesture is easiest to see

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
_ADVICE = {
    "hide": "Where should it go? The place with most proposals wins.",
    "ask": "Which way round?",
    "answer": "Name any location. You may lie.",
    "search": "Which crate holds the contraband?",
    "search-again": "Empty! Thanks to the Counselor, there is one more try.",
    "reconnect": "New codes, once in a game. It turns up the Newsboy's tile, if there is one.",
    "vote": "Whose tile should be turned up? If it is the Agent's, the Meowfia win.",
    "run-off": "A tie. Choose among the leaders.",
    "blind": "Who will not see the next hiding place?",
    "close": "Which location leaves the game?",
    "rose": "Whose tile does the Mistress see? The Agent's turns the Mistress to the law.",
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
    """Return a button with a picture, a small verb, and its target in bold."""
    words = tag("span", tag("small", verb, " ") if verb else None, tag("b", target))
    return button([picture, words], on, key=key, cls="mia-choice", **more)


def seat_icon(seat: int) -> Html:
    return icon(figure(seat), 116, 180)


def place_icon(place: str) -> Html:
    return icon(building(place), 52, 56)


def button_names(names: Names) -> Names:
    """Return the names, short enough for three buttons to a row and still told apart."""
    return short_names(names, 6.4, 1)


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
        own = unusual(view, moves)
        moves = [move for move in moves if move not in own]
        self.view, self.moves, self.names, self.draft = view, moves, names, draft
        self.play, self.short = play, button_names(names)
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
            special.get(view.task, self._targets)() if moves else None,
            self._own(own) if own else None,
            self._button(PASSES[view.task], PASS) if PASS in moves else None,
            role="group",
            aria_label="Your moves",
            cls="mia-controls",
        )

    def _advice(self) -> Content:
        view = self.view
        if view.own and (view.own.words or view.task == OWN_TASK):
            return view.own.words
        if view.task == "code":
            return ["Which gesture will mean ", tag("b", location_to_code(view)), "?"]
        if view.task == "ask" and view.ring is None:
            return "Which way round? At a bust, the last one asked gets the ring: a 1½ vote."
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
                picture, name = place_icon(target), target.capitalize()
            else:
                picture, name, kind = seat_icon(target), self.short[target], "players"
            label = f"{_VERBS[move.verb]} {name if isinstance(target, str) else self.names[target]}"
            buttons.append(
                choice(picture, _VERBS[move.verb], name, handler, str(move), aria_label=label)
            )
        return grid(kind, buttons)

    def _own(self, moves: Sequence[Move]) -> Content:
        """A plain button for each move of an own rule."""
        buttons = [self._button(plainly(move, self.names), move) for move in moves]
        return grid("own", buttons)

    def _gesture(self, gesture: str, move: Move) -> Html:
        meaning = [place for place, code in self.view.codes.items() if code == gesture]
        label = [
            icon(figure(_MODEL, None if move is STILL else gesture), 190, 182),
            tag("span", spaced(gesture)),
            tag("em", " ", meaning[0].capitalize()) if meaning else None,
        ]
        return self._button(label, move, disabled=move not in self.moves)

    def _codes(self) -> Content:
        place = location_to_code(self.view) or ""
        buttons = [self._gesture(g, Code(place, g)) for g in GESTURES]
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
            return button(label, handler, key=choice, aria_pressed=choice == manner)

        return [
            grid("manners", map(toggle, MANNERS, (game.subtle_odds, game.bold_odds))),
            grid(
                "gestures",
                self._gesture("keep still", STILL),
                [self._gesture(g, Pose(g, manner)) for g in GESTURES],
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
                tag("small", "from ", self.short[first]),
            ]
            move = Ask(direction)
            buttons.append(self._button(label, move, disabled=move not in self.moves))
        return grid("pair", buttons)

    def _reconnection(self) -> Content:
        return self._button(
            "Reconnect", Reconnect(), cls="primary", disabled=Reconnect() not in self.moves
        )

    def _pick(self, thing: int | str) -> None:
        """Pick or drop one of at most two things. A third takes the place of the first."""
        picked = self.draft.picked
        picked[:] = [x for x in picked if x != thing] if thing in picked else [*picked[-1:], thing]

    def _confirm(self, label: str, move: Move | None) -> Html:
        handler = partial(self.play, move) if move else lambda: None
        return button(label, handler, key="confirm", cls="primary", disabled=move not in self.moves)

    def _restrictions(self) -> Content:
        parts = tuple(part for part in PARTS if part in self.draft.picked)
        toggles = [
            button(
                [icon(figure(_MODEL, bound=[part]), 150, 184), tag("span", spaced(part))],
                partial(self._pick, part),
                key=part,
                aria_pressed=part in parts,
            )
            for part in PARTS
        ]
        label = f"Bind {listing(map(spaced, parts))}".strip()
        lost = listing(spaced(g) for g, needs in GESTURES.items() if {*needs} & {*parts})
        return [
            grid("gestures", toggles),
            tag("p", f"That rules out: {lost}." if lost else "", cls="mia-ask"),
            self._confirm(label, Restrict(parts) if parts else None),
        ]

    def _swaps(self) -> Content:
        pair, toggles = sorted(self.draft.picked), []
        for seat in self.view.hidden:
            self.spots[seat] = pick = partial(self._pick, seat)
            name, pressed = self.short[seat], seat in pair
            toggles.append(choice(seat_icon(seat), "", name, pick, str(seat), aria_pressed=pressed))
        move = Swap(*pair) if len(pair) == 2 else None
        return [grid("players", toggles), self._confirm("Swap their tiles", move)]

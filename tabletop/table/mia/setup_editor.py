"""MeowMeow Mia's set-up: the table to click on, and pages for the seats, the score and the rest."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import product
from typing import Any, ClassVar

from tabletop.art.lettering import short_names
from tabletop.art.mia.board import Overlay, pieces
from tabletop.art.mia.layout import layout_for
from tabletop.art.mia.seats import spaced
from tabletop.core.markup import Content, Handler, Html, button, select, tag
from tabletop.core.seats import Names
from tabletop.mia.parts import GESTURES, LOCATIONS, NOBODY, PARTS, SCORE_TO_WIN, UNKNOWN
from tabletop.table.mia import board, cards
from tabletop.table.page import section
from tabletop.table.setting_up.draft import EditorPage, SetupDraft, SetupEditor

_TOKENS = {"ring": "Has the ring", "rose": "Has the Rose", "blinded": "Is blinded"}
_SCORES = range(SCORE_TO_WIN + 1)


class MiaEditor(SetupEditor):
    pages: ClassVar = {
        "Roles": "Click a seat and give it a role, or leave that to chance.",
        "Score": "Set the score or the round, and where in the round play starts.",
        "More": "Set what earlier votes have left behind, and the codes.",
    }

    def __init__(self, draft: SetupDraft) -> None:
        super().__init__(draft)
        self._seat = 1

    def resize(self, game: Any) -> None:
        setup = self.draft.setup
        face_up = [seat for seat in setup.face_up.split() if int(seat) < game.players]
        self.draft.change(game, tiles=setup.tiles.split()[: game.players - 1], face_up=face_up)

    def draw(self, page: str, names: Names, shape: str) -> EditorPage:
        setup, players, narrow = self.draft.setup, self.draft.game.players, shape == "phone"
        self._seat = min(self._seat, players - 1)
        spots: dict[int | str, Handler] = {}
        if page == "Roles":
            spots = {seat: partial(self._pick, seat) for seat in range(1, players)}
            controls = self._roles(short_names(names, 9, 1))
        elif page == "More":
            spots = {place: partial(self._toggle_word, "closed", place) for place in LOCATIONS}
            controls = self._more()
        else:
            controls = self._score()
        title = f"Round {setup.first_round}: {'vote' if setup.at_vote else 'smuggling'}"
        overlay = Overlay(title, self._seat if page == "Roles" else 0)
        parts = pieces(self.draft.truth, names, overlay, narrow=narrow)
        svg = board.board(parts, players, f"The table. {title}.", (), spots, narrow=narrow)
        layout = layout_for(players, narrow)
        picture = tag("div", svg, cls="mia-board")
        return EditorPage(picture, layout.width / layout.height, controls)

    # Roles

    def _roles(self, names: Names) -> Content:
        setup, game, seat = self.draft.setup, self.draft.game, self._seat
        seats = {str(n): f"Seat {n}: {names[n]}" for n in range(1, game.players)}
        roles = [
            button(
                [cards.portrait(role, game), tag("small", label)],
                partial(self._give, role),
                aria_label=label,
                aria_pressed=role == setup.given.get(seat),
            )
            for role in (None, *dict.fromkeys(game.tiles))
            for label in [role.replace("-", " ").title() if role else "By chance"]
        ]
        is_up = str(seat) in setup.face_up.split()
        marks = [
            button("Face up", partial(self._toggle_word, "face_up", str(seat)), aria_pressed=is_up),
            *(
                button(label, partial(self._hand, name), aria_pressed=getattr(setup, name) == seat)
                for name, label in _TOKENS.items()
            ),
        ]
        return [
            select(seats, str(seat), on=self._pick, aria_label="Seat", cls="mia-seat"),
            tag("div", roles, cls="mia-roles", role="group", aria_label="Its role"),
            tag("div", marks, cls="mia-grid"),
        ]

    def _pick(self, seat: int | str) -> None:
        self._seat, self.draft.refusal = int(seat), None

    def _give(self, role: str | None) -> None:
        """Give a seat a tile. If none is left, it swaps with a seat that holds one."""
        given, seat = dict(self.draft.setup.given), self._seat
        holders = [other for other in given if given[other] == role]
        if holders and seat not in holders and len(holders) == self.draft.game.tiles.count(role):
            given[holders[-1]] = given.get(seat, UNKNOWN)
        self.draft.change(tiles=given | {seat: role or UNKNOWN})

    def _hand(self, token: str) -> None:
        holder = getattr(self.draft.setup, token)
        self._set(token, NOBODY if holder == self._seat else self._seat)

    # The score

    def _score(self) -> Content:
        setup = self.draft.setup
        return [
            _numbers("Busts", _SCORES, setup.busts, partial(self._set, "busts")),
            _numbers("Smuggled", _SCORES[:-1], setup.smuggled, partial(self._set, "smuggled")),
            _numbers("Round", range(1, 2 * SCORE_TO_WIN), setup.first_round, self._go_to_round),
            _line(
                "Start at",
                [
                    button(
                        label, partial(self._set, "at_vote", at), aria_pressed=setup.at_vote == at
                    )
                    for at, label in ((False, "The smuggling"), (True, "The vote"))
                ],
            ),
            tag("p", "Each round scores once, so the two change together.", cls="tabletop-note"),
        ]

    def _go_to_round(self, number: int) -> None:
        """Take the nearest score that the engine accepts in that round."""
        draft, setup = self.draft, self.draft.setup
        rounds_on, first_refusal = number - setup.first_round, None
        scores = [
            (abs(busts - setup.busts) + abs(smuggled - setup.smuggled), busts, smuggled)
            for busts, smuggled in product(_SCORES, _SCORES)
            if busts + smuggled == setup.busts + setup.smuggled + rounds_on
        ]
        for _, busts, smuggled in sorted(scores):
            if draft.change(busts=busts, smuggled=smuggled, round=number):
                return
            first_refusal = first_refusal or draft.refusal
        draft.refusal = first_refusal

    # The rest

    def _more(self) -> Content:
        setup = self.draft.setup
        police = [
            button(label, partial(self._toggle, name), aria_pressed=getattr(setup, name))
            for name, label in (
                ("second_search", "May search twice"),
                ("reconnected", "Reconnected"),
            )
        ]
        by_hand = button("Set them here", self._toggle_codes, aria_pressed=bool(setup.codes))
        gestures = {gesture: spaced(gesture) for gesture in GESTURES}
        codes = [
            tag(
                "label",
                place.capitalize(),
                select(
                    gestures, code, on=partial(self._code, place), aria_label=f"Code of {place}"
                ),
            )
            for place, code in setup.code_book.items()
        ]
        return [
            _line("Closed", self._words("closed", LOCATIONS)),
            _line("Bound", self._words("restricted", PARTS)),
            _line("Police", police),
            _line("Codes", [by_hand, codes or tag("small", "or the Policeman picks them")]),
        ]

    def _words(self, name: str, words: Iterable[str]) -> list[Html]:
        return [
            button(
                spaced(word).capitalize(),
                partial(self._toggle_word, name, word),
                aria_pressed=word in getattr(self.draft.setup, name).split(),
            )
            for word in words
        ]

    def _toggle_word(self, name: str, word: str) -> None:
        setup = self.draft.setup
        changed: dict[str, Any] = {name: sorted({*getattr(setup, name).split()} ^ {word})}
        if name == "closed" and setup.codes:  # a location that opens again needs a code
            unused = (gesture for gesture in GESTURES if gesture not in setup.code_book.values())
            changed["codes"] = {word: next(unused)} | setup.code_book
        self.draft.change(**changed)

    def _toggle_codes(self) -> None:
        codes = "" if self.draft.setup.codes else dict(zip(LOCATIONS, GESTURES, strict=False))
        self._set("codes", codes)

    def _code(self, place: str, gesture: str) -> None:
        self._set("codes", self.draft.setup.code_book | {place: gesture})

    def _toggle(self, name: str) -> None:
        self._set(name, not getattr(self.draft.setup, name))

    def _set(self, name: str, value: object) -> None:
        self.draft.change(None, **{name: value})


def _numbers(label: str, numbers: range, chosen: int, on: Callable[[int], object]) -> Html:
    return _line(
        label,
        [
            button(n, partial(on, n), aria_label=f"{label}: {n}", aria_pressed=n == chosen)
            for n in numbers
        ],
    )


def _line(label: str, controls: Content) -> Html:
    row = tag(
        "div",
        tag("b", label),
        tag("div", controls),
        role="group",
        aria_label=label,
        cls="mia-setting",
    )
    return section(label, row)

"""Runs a game for people at a real table (M26), from one screen that everybody can see.

Public moves are entered in the open. The screen changes hands only for a look at a tile, and for
the Bartender.
"""

from functools import partial

from tabletop.art.mia.board import Overlay
from tabletop.art.mia.props import building
from tabletop.core import Move
from tabletop.core.events import Log
from tabletop.core.markup import Content, Handler, button, tag
from tabletop.core.seats import Names
from tabletop.mia import Game, View
from tabletop.mia.moves import Hide, Vote
from tabletop.widgets.mia import cards
from tabletop.widgets.mia.board import icon
from tabletop.widgets.mia.clock import Clock
from tabletop.widgets.mia.controls import Controls, Draft, choice, grid, seat_icon
from tabletop.widgets.mia.pane import MiaPane
from tabletop.widgets.mia.private import private_look
from tabletop.widgets.mia.script import Cue, script
from tabletop.widgets.pane import Host


class Moderator(MiaPane):
    moderates = True

    def __init__(self, game: Game, host: Host) -> None:
        super().__init__(game, host)
        # The place in the script is no secret, so it outlasts the curtain, and an undo.
        self._room: View | None = None
        self._places: dict[Log, int] = {}
        self._clock: Clock | None = None
        self._reminding = False

    def show(self, view: View, names: Names, live: bool) -> None:
        if live and view.seat is None:
            if view != self._room:
                self._clock = None
                # After an undo, the same public events may come again over other secrets.
                kept = self._places.items()
                self._places = {log: place for log, place in kept if len(log) <= len(view.log)}
            self._room = view
        super().show(view, names, live)

    @property
    def redraw_in(self) -> float | None:
        return self._clock.changes_in if self._clock and self.live else None

    # The script

    @property
    def _place(self) -> int:
        return self._places.get(self._room.log, 0) if self._room else 0

    @property
    def _cues(self) -> list[Cue]:
        return script(self._room, self.names) if self._room else []

    @property
    def _cue(self) -> Cue | None:
        """None once the script has led up to a move."""
        return next(iter(self._cues[self._place :]), None)

    def _go(self, steps: int) -> None:
        assert self._room is not None
        self._places[self._room.log] = max(0, self._place + steps)
        self._clock = None
        self._draft = Draft()

    # Drawing

    def _draw(self, view: View) -> Content:
        self.headline = None
        if not self.moderates:  # bots would run ahead of any script
            return super()._draw(view)
        if view.seat is None and view.result:
            return self._draw_step(view, "The end", _say(view.prompt(self.names)), _note(_RECORDED))
        if self.live and view.seat is None and self.host.open_moves():
            return self._draw_room(view)
        if self.live and view.seat in range(view.game.players):
            return self._draw_private(view)
        if view.seat is None:  # in the past, under the curtain, or while the board is moving
            return self._halves(self._board(view), cards.roster(view), view)
        return super()._draw(view)

    def _draw_room(self, view: View) -> Content:
        if cue := self._cue:
            return self._draw_cue(view, cue)
        if view.task == "hide":
            return self._draw_hiding(view)
        if view.candidates:
            return self._draw_hands(view)
        controls = self._controls(view, self.host.open_moves())
        title = f"{self.names[view.to_move or 0]} decides"
        return self._draw_step(view, title, controls.html, spots=controls.spots)

    def _draw_step(
        self,
        view: View,
        title: str,
        *body: Content,
        spots: dict[int | str, Handler] | None = None,
        overlay: Overlay | None = None,
    ) -> Content:
        place, steps = self._place, len(self._cues) + 1
        is_open = self.live and not view.result
        count = tag("small", f"step {place + 1} of {steps}") if is_open and steps > 1 else None
        side = [
            tag("div", tag("strong", title), count, cls="mia-step"),
            tag("div", body, cls="mia-controls mia-script"),
            self._footer(view) if is_open else None,
        ]
        return self._halves(self._board(view, spots, overlay), side, (view, place))

    def _footer(self, view: View) -> Content:
        looks = [
            button(self.names[seat], partial(self._remind, seat), key=f"remind {seat}")
            for seat in view.hidden
        ]
        return tag(
            "div",
            button("Back", partial(self._go, -1), key="back", disabled=not self._place),
            tag(
                "details", tag("summary", "Forgot a role?"), tag("div", looks), data_key=self._place
            ),
            cls="mia-footer",
        )

    def _draw_cue(self, view: View, cue: Cue) -> Content:
        self.headline = f"{cue.title}: read the card aloud."
        if cue.seconds and self._clock is None:
            self._clock = Clock(cue.seconds)
        if cue.kind == "say":
            go_on = [button("Next", partial(self._go, 1), key="next", cls="primary")]
        else:
            assert cue.seat is not None
            label, hand_over = (
                f"Hand over to {self.names[cue.seat]}",
                partial(self._hand, cue.seat),
            )
            go_on = [button(label, hand_over, key="next", cls="primary")]
            if cue.kind == "look":
                go_on.append(button("Already seen", partial(self._go, 1), key="skip"))
        return self._draw_step(
            view,
            cue.title,
            tag("div", _say(cue.say), _note(cue.note), aria_live="polite", cls="mia-words"),
            tag("div", go_on, cls="mia-go"),
            cards.portrait(cue.shows, 110) if cue.shows else None,
            self._clock.face() if self._clock else None,
            overlay=Overlay(cue.title, cue.seat),
        )

    # Hiding the contraband

    def _draw_hiding(self, view: View) -> Content:
        """Picking and confirming are apart, so that the pointer is not left on the place."""
        picked = next(iter(self._draft.picked), None)

        def pick(place: str) -> None:
            self._draft.picked = [place]

        spots: dict[int | str, Handler] = {place: partial(pick, place) for place in view.locations}
        places = [
            choice(
                icon(building(place), 44, 48, 0.85),
                "Hide",
                place.capitalize(),
                spots[place],
                place,
                aria_pressed=place == picked,
            )
            for place in view.locations
        ]
        where = f" in the {picked}" if picked else ""
        hide = partial(self.host.play, view, Hide(picked)) if picked else lambda: None
        return self._draw_step(
            view,
            "Smuggling",
            _say("Gang, agree on a place without a word."),
            grid("places", places),
            button(f"Hide it{where}", hide, key="hide", cls="primary", disabled=not picked),
            _note("Make sure that the whole gang has seen the choice. It is not shown again."),
            spots=spots,
            overlay=Overlay(f"The contraband goes{where or ' where?'}"),
        )

    # A show of hands

    def _draw_hands(self, view: View) -> Content:
        """One click for each voter. Nothing is played until the count, so slips can be mended."""
        voters = [seat for seat in view.gang if seat not in view.this_round.ballots]
        entered = self._draft.picked
        voter = next(iter(voters[len(entered) :]), None)

        def enter(*targets: int) -> None:
            entered.extend(targets[: len(voters) - len(entered)])

        def take_back() -> None:
            del entered[-1:]

        spots: dict[int | str, Handler] = {seat: partial(enter, seat) for seat in view.candidates}
        is_full = voter is None
        names = [
            choice(seat_icon(n), "", self.names[n], spots[n], str(n), disabled=is_full)
            for n in view.candidates
        ]
        ask = "Check the board." if voter is None else f"{self.names[voter]} points at:"
        same = partial(enter, *entered[-1:] * len(voters))
        count = partial(self.host.play, view, *map(Vote, entered))
        title = "The run-off" if view.task == "run-off" else "The vote"
        self.headline = "Take down the show of hands: one click for each voter."
        return self._draw_step(
            view,
            title,
            tag("p", ask, cls="mia-voter", aria_live="polite"),
            grid("players", names),
            button("Count the votes", count, cls="primary", disabled=not is_full),
            grid(
                "pair",
                button("Take one back", take_back, disabled=not entered),
                button("The rest agree", same, disabled=is_full or not entered),
            ),
            spots={} if is_full else spots,
            overlay=Overlay(title, voter, dict(zip(voters, entered, strict=False))),
        )

    # In private

    def _hand(self, seat: int) -> None:
        self._reminding = False
        self.host.hand_to(seat)

    def _remind(self, seat: int) -> None:
        self._reminding = True
        self.host.hand_to(seat)

    def _draw_private(self, view: View) -> Content:
        assert view.seat is not None
        cue = None if self._reminding else self._cue
        self.headline = f"For {self.names[view.seat]} alone."
        if cue and cue.kind == "swap" and view.moves:
            swap = partial(self._swap, view)
            controls = Controls(view, view.moves, self.names, self._draft, swap)
            side: Content = cards.role_card(view, self.names), controls.html
            return self._halves(self._board(view, controls.spots), side, view)
        tile = cue.tile if cue and cue.kind == "look" and cue.seat == view.seat else None
        look = private_look(view, self.names, view.seat if tile is None else tile, tile is None)
        done = partial(self.host.hand_to, None) if tile is None else self._next_look
        side = [
            tag("div", tag("strong", "For your eyes only"), cls="mia-step"),
            tag(
                "div",
                _note("Keep a straight face. Never show this, and never tell it."),
                tag("div", button("Done", done, cls="primary"), cls="mia-go"),
                cls="mia-controls mia-script",
            ),
        ]
        return self._halves(look, side, view)

    def _swap(self, view: View, move: Move) -> None:
        self.host.play(view, move)
        self.host.hand_to(None)

    def _next_look(self) -> None:
        self._go(1)
        cue = self._cue
        self.host.hand_to(cue.seat if cue and cue.kind == "look" else None)


_RECORDED = "Every move was recorded. Open the debrief to see who was who, and what decided it."


def _say(words: str) -> Content:
    return tag("blockquote", tag("small", "Say: "), words, cls="mia-say")


def _note(words: str) -> Content:
    return tag("p", words) if words else None

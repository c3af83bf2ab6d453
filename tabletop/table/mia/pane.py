"""Mia's pane: the board, and beside it your role and your moves."""

import random
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from importlib.resources import files

from tabletop.art.mia import briefing
from tabletop.art.mia.board import Overlay, pieces
from tabletop.art.mia.layout import Piece, layout_for
from tabletop.core import Advice, Bot, Event, Move
from tabletop.core.markup import Content, tag
from tabletop.core.seats import Names
from tabletop.mia import Game, View, events
from tabletop.mia.parts import POLICEMAN
from tabletop.mia.text import move_words
from tabletop.table.mia import board, cards, words
from tabletop.table.mia.beliefs import assumed_of_all, beliefs_panel, hint
from tabletop.table.mia.cards import private_look
from tabletop.table.mia.controls import Controls, Draft
from tabletop.table.mia.ending import ending
from tabletop.table.mia.script import pauses
from tabletop.table.mia.setup_editor import MiaEditor
from tabletop.table.pane import Drawn, Host, Pane, Pause
from tabletop.table.setting_up.draft import SetupDraft

SECONDS_A_SPEAKER = 1.5
# Seconds to watch an event. Everybody sees these kinds, so a pause gives nothing away.
_WORTH_WATCHING = {events.Searched: 0.9, events.Tallied: 0.9, events.Revealed: 0.9}


class MiaPane(Pane[View]):
    css = files(__package__).joinpath("mia.css").read_text(encoding="utf-8")
    tips = words.TIPS
    has_roles = True

    def __init__(self, game: Game, host: Host) -> None:
        super().__init__(game, host)
        self.blank()

    def blank(self) -> None:
        super().blank()
        self._draft = Draft()
        self._arriving: frozenset[int] = frozenset()

    def animate(self, before: View, after: View, names: Names) -> Iterator[float]:
        """Mark the pieces that are new, which the browser then moves in."""
        self.show(after, names, False)
        changes = enumerate(zip(self._pieces(before), self._pieces(after), strict=True))
        self._arriving = frozenset(n for n, (old, new) in changes if old.key != new.key)
        kinds = {type(event) for event in after.log.since(len(before.log))}
        if seconds := sum(_WORTH_WATCHING.get(kind, 0) for kind in kinds):
            yield seconds

    @property
    def reading_seconds(self) -> float:
        view = self.view
        if view is None or not view.candidates or view.this_round.ballots:
            return 0
        return SECONDS_A_SPEAKER * len({*view.gang} & {*self.host.bot_seats})

    def goal(self, view: View) -> str:
        return "" if view.role else briefing.goal(view)  # a role card has its own

    def topics(self, view: View, events: Sequence[Event]) -> Iterable[str]:
        return words.topics(view, events)

    def move_in_words(self, view: View, move: Move, names: Names) -> str:
        return move_words.move_in_words(view, move, names)

    def ending(self, truth: View, names: Names) -> str:
        return ending(truth, names)

    def secrets(self, view: View, names: Names) -> Content:
        return cards.known(view, names)

    def beliefs(self, view: View, names: Names) -> Content:
        return beliefs_panel(view, names, self._signalling_bots)

    def hint(self, view: View, rng: random.Random) -> Advice | None:
        return hint(view, rng, self._signalling_bots)

    def assumed(self, view: View, names: Names) -> str:
        return assumed_of_all(view, names, self._signalling_bots)

    @property
    def _signalling_bots(self) -> Mapping[int, Bot]:
        return self.bots_behind("code", "answer", "pose", "search")

    def setup_editor(self, draft: SetupDraft) -> MiaEditor:
        return MiaEditor(draft)

    def pauses(self, audience: View, names: Names) -> Sequence[Pause]:
        return pauses(audience, names) if audience.game.in_person else ()

    def private_words(self, view: View, names: Names) -> Content:
        return private_look(view, names, view.seat or 0, with_secrets=True)

    def agreeing_seats(self, audience: View) -> Sequence[int]:
        """Return the gang while it hides in person, as one `hide` is made for them all (M26)."""
        is_agreed = audience.game.in_person and audience.task == "hide" and not audience.own
        return audience.smugglers if is_agreed else ()

    def draw(self) -> Drawn:
        return Drawn() if self.view is None else self._draw(self.view)

    def _draw(self, view: View) -> Drawn:
        controls = self._controls(view, view.moves) if self.live and view.moves else None
        said = view.candidates and cards.discussion(
            self.host.audience, self.names, self.host.bot_seats
        )
        info = [
            tag("ul", said, cls="mia-talk", aria_label="The discussion", tabindex=0)
            if said
            else None,
            cards.role_card(view, self.names),
            # The gesture buttons carry the codes themselves.
            None if controls and view.task in ("code", "pose") else cards.code_book(view),
            None if controls or said else cards.roster(view),
        ]
        if view.result:  # the ending needs the room
            info = []
        drawn = self._board(view, controls.spots if controls else None)
        return drawn._replace(info=info, controls=controls.html if controls else None)

    def _controls(self, view: View, moves: Sequence[Move]) -> Controls:
        return Controls(view, moves, self.names, self._draft, partial(self.host.play, view))

    def _pieces(self, view: View, overlay: Overlay | None = None) -> Sequence[Piece]:
        if self.is_overlooked and view.seat != POLICEMAN:
            overlay = Overlay(hides_codes=True)
        return pieces(view, self.names, overlay, narrow=self.host.shape == "phone")

    def _board(
        self, view: View, spots: board.Spots | None = None, overlay: Overlay | None = None
    ) -> Drawn:
        players, narrow = view.game.players, self.host.shape == "phone"
        label = f"The table. Busts: {view.busts}. Smuggled: {view.smuggled}."
        parts, layout = self._pieces(view, overlay), layout_for(players, narrow)
        svg = board.board(parts, players, label, self._arriving, spots, self.labels, narrow=narrow)
        return Drawn(tag("div", svg, cls="mia-board"), layout.width / layout.height, about=view)

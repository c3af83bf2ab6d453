"""The board, and beside it your role and your moves."""

from collections.abc import Iterator, Sequence
from functools import partial
from importlib.resources import files

from tabletop.art.mia.board import Overlay, pieces
from tabletop.core import Move
from tabletop.core.markup import Content, tag
from tabletop.core.seats import Names
from tabletop.mia import Game, View, events
from tabletop.widgets.mia import board, cards
from tabletop.widgets.mia.beliefs import beliefs_panel
from tabletop.widgets.mia.controls import Controls, Draft
from tabletop.widgets.mia.debrief import turning_points
from tabletop.widgets.page import section
from tabletop.widgets.pane import Host, Pane

# Seconds to watch an event. Everybody sees these kinds, so a pause gives nothing away.
_WORTH_WATCHING = {events.Searched: 0.9, events.Tallied: 0.9, events.Revealed: 0.9}


class MiaPane(Pane[View]):
    css = files(__package__).joinpath("mia.css").read_text(encoding="utf-8")

    def __init__(self, game: Game, host: Host) -> None:
        super().__init__(game, host)
        self.blank()

    def blank(self) -> None:
        super().blank()
        self._draft = Draft()
        self._arriving: frozenset[int] = frozenset()

    def animate(self, before: View, after: View, names: Names) -> Iterator[float]:
        """The browser does the moving: this only says which pieces are new."""
        self.show(after, names, False)
        changes = enumerate(zip(pieces(before, names), pieces(after, names), strict=True))
        self._arriving = frozenset(n for n, (old, new) in changes if old.key != new.key)
        kinds = {type(event) for event in after.log.since(len(before.log))}
        if seconds := sum(_WORTH_WATCHING.get(kind, 0) for kind in kinds):
            yield seconds

    def beliefs(self, view: View, names: Names) -> Content:
        return beliefs_panel(view, names)

    def turning_points(self, truth: View, names: Names) -> Sequence[tuple[int, str]]:
        return turning_points(truth, names)

    def draw(self) -> Content:
        return None if self.view is None else self._draw(self.view)

    def _draw(self, view: View) -> Content:
        controls = self._controls(view, view.moves) if self.live and view.moves else None
        # The gesture buttons fill the side, and carry the codes themselves.
        has_room = not controls or view.task not in ("code", "pose")
        side = [
            cards.role_card(view, self.names),
            cards.code_book(view) if has_room else None,
            controls.html if controls else cards.roster(view),
        ]
        return self._halves(self._board(view, controls.spots if controls else None), side, view)

    def _controls(self, view: View, moves: Sequence[Move]) -> Controls:
        return Controls(view, moves, self.names, self._draft, partial(self.host.play, view))

    def _board(
        self, view: View, spots: board.Spots | None = None, overlay: Overlay | None = None
    ) -> Content:
        parts = pieces(view, self.names, overlay)
        label = f"The table. Busts: {view.busts}. Smuggled: {view.smuggled}."
        return board.board(parts, view.game.players, label, self._arriving, spots)

    def _halves(self, left: Content, side: Content, about: object) -> Content:
        return tag(
            "div",
            tag("div", section("board", left, about=about), cls="mia-board"),
            tag("div", section("side", side, about=about), cls="mia-side tabletop-choices"),
            cls="mia-pane",
        )

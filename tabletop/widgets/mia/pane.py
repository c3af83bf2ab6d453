"""The board, and beside it your role and your moves."""

from collections.abc import Sequence
from functools import partial
from importlib.resources import files

from ipywidgets import Box

from tabletop.art.mia.board import Overlay, pieces
from tabletop.core import Move
from tabletop.core.markup import Content
from tabletop.core.seats import Names
from tabletop.mia import Game, View, events
from tabletop.widgets.jupyter.sheet import Sheet
from tabletop.widgets.mia import board, cards
from tabletop.widgets.mia.beliefs import beliefs_panel
from tabletop.widgets.mia.controls import Controls, Draft
from tabletop.widgets.mia.debrief import turning_points
from tabletop.widgets.pane import Host, Pane

# Seconds to watch an event. Everybody sees these kinds, so a pause gives nothing away.
_WORTH_WATCHING = {events.Searched: 0.9, events.Tallied: 0.9, events.Revealed: 0.9}


class MiaPane(Pane[View]):
    css = files(__package__).joinpath("mia.css").read_text(encoding="utf-8")

    def __init__(self, game: Game, host: Host) -> None:
        super().__init__(game, host)
        self._board = Sheet(host.guard, "mia-board")
        self._side = Sheet(host.guard, "mia-side", "tabletop-choices")
        self.widget = Box([self._board, self._side], _dom_classes=["mia-pane"])
        self._view: View | None = None
        self._names: Names = game.names
        self._live = False
        self._draft = Draft()
        self._arriving: frozenset[int] = frozenset()

    def show(self, view: View, names: Names, live: bool) -> None:
        if view != self._view:
            self._forget()
        self._view, self._names, self._live = view, names, live
        self._redraw()

    async def animate(self, before: View, after: View, names: Names) -> None:
        """The browser does the moving: this only says which pieces are new."""
        self._forget()
        changes = enumerate(zip(pieces(before, names), pieces(after, names), strict=True))
        self._arriving = frozenset(n for n, (old, new) in changes if old.key != new.key)
        self._view, self._names, self._live = after, names, False
        self._redraw()
        kinds = {type(event) for event in after.log.since(len(before.log))}
        await self.host.wait(sum(_WORTH_WATCHING.get(kind, 0) for kind in kinds))

    def blank(self) -> None:
        self._forget()
        self._board.clear()
        self._side.clear()

    def beliefs(self, view: View, names: Names) -> Content:
        return beliefs_panel(view, names)

    def turning_points(self, truth: View, names: Names) -> Sequence[tuple[int, str]]:
        return turning_points(truth, names)

    def _forget(self) -> None:
        self._view, self._draft, self._arriving = None, Draft(), frozenset()

    def _redraw(self) -> None:
        if self._view is not None:
            self._draw(self._view)

    def _draw(self, view: View) -> None:
        controls = self._controls(view, view.moves) if self._live and view.moves else None
        # The gesture buttons fill the side, and carry the codes themselves.
        has_room = not controls or view.task not in ("code", "pose")
        self._side.draw(
            cards.role_card(view, self._names),
            cards.code_book(view) if has_room else None,
            controls.html if controls else cards.roster(view),
            about=view,
        )
        self._draw_board(view, controls.spots if controls else None)

    def _controls(self, view: View, moves: Sequence[Move]) -> Controls:
        play = partial(self.host.play, view)
        return Controls(view, moves, self._names, self._draft, play, self._redraw)

    def _draw_board(
        self, view: View, spots: board.Spots | None = None, overlay: Overlay | None = None
    ) -> None:
        parts = pieces(view, self._names, overlay)
        label = f"The table. Busts: {view.busts}. Smuggled: {view.smuggled}."
        drawn = board.board(parts, view.game.players, label, self._arriving, spots)
        self._board.draw(drawn, about=view)

"""What a game adds to the table, and what the table does for it."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar, Generic, Protocol

from ipywidgets import Widget

from tabletop.core import Game, Move, View
from tabletop.core.markup import Content, Handler
from tabletop.core.seats import Names
from tabletop.core.state import V
from tabletop.widgets.jupyter.sheet import close_all


class Host(Protocol):
    """The table, as a pane knows it. Nothing here leads to the match or its secrets."""

    def play(self, view: View, *moves: Move | str) -> None:
        """Make a move, or a run of them. Nothing happens unless `view` is still the live one.

        An illegal move is explained on the table, and none of the run is made. A run ends early
        where chance or a bot is to move.
        """

    def refuse(self, reason: str, rule: str) -> None:
        """Say why a click does nothing. The table adds a Why? that opens the rule."""

    def guard(self, handler: Handler) -> Handler:
        """Wrap a handler: it runs alone, and any error that it raises is shown on the table."""

    async def wait(self, seconds: float) -> None:
        """Sleep between frames, for less time if the table is set to go faster."""

    def hand_to(self, seat: int | None) -> None:
        """For a moderator: pass the screen to a seat behind the curtain, or back to the room."""

    def open_moves(self) -> tuple[Move, ...]:
        """For a moderator: the legal moves of the person to move."""


class Editor(Protocol):
    """A New game control for one option that needs more than a list, such as the town."""

    widget: Widget

    @property
    def value(self) -> Any:
        """The option as it has been edited. `Game(...)` judges it."""


class Pane(Generic[V]):
    """One game's part of the table. It is given views and names, and sends moves.

    A pane lasts for one match. The table may make a second one, to show two seats side by side.
    """

    css: ClassVar[str] = ""
    widget: Widget
    moderates = False
    """If set, the table stays on the audience's view until the pane calls `host.hand_to`."""
    headline: str | None = None
    """Shown in place of the prompt, while a moderator's script has not caught up with the game."""

    def __init__(self, game: Game[V], host: Host) -> None:
        self.game = game
        self.host = host

    def show(self, view: V, names: Names, live: bool) -> None:
        """Draw a view at once. Unless it is `live`, offer no move, whatever `view.moves` holds."""
        raise NotImplementedError

    async def animate(self, before: V, after: V, names: Names) -> None:
        """Act out `after.log.since(len(before.log))`. `show(after, …)` follows, even if cut off."""

    def blank(self) -> None:
        """Forget all that came from a view: pictures, picked cards, half-made moves."""
        raise NotImplementedError

    def beliefs(self, view: V, names: Names) -> Content:
        """The body of the Beliefs panel."""
        return None

    def turning_points(self, truth: V, names: Names) -> Sequence[tuple[int, str]]:
        """For the debrief: an index into `truth.events` and a sentence, for each key moment."""
        return ()

    @classmethod
    def editors(cls, game: Game[V], guard: Callable[[Handler], Handler]) -> Mapping[str, Editor]:
        """New game controls by option. The table makes the others from the game's fields."""
        return {}

    def close(self) -> None:
        close_all(self.widget)

"""The table: one widget for any game."""

import sys
from collections.abc import Callable
from contextlib import suppress
from numbers import Real
from types import EllipsisType
from typing import Any

from ipywidgets import VBox

from tabletop.art.display import mimebundle
from tabletop.core import TRUTH, Game, Match, State, View
from tabletop.jupyter import reruns
from tabletop.jupyter.display import WidgetDisplay
from tabletop.jupyter.scheduler import KernelScheduler, LimitingScheduler
from tabletop.jupyter.still import show_with_still, view_of
from tabletop.table.controller import Controller, open_table
from tabletop.table.moment import Moment
from tabletop.table.pane import Pane
from tabletop.table.session import Session


class Table(VBox):
    """A match to click on. It follows the moves that cells make, too.

    Args:
        match: The match to show, or a state for people to play on from; or a game, to play
            against bots. New game, Resume, Open and a demonstration put another in its place.
        seat: Whose table this is: a seat, None for the audience, or `TRUTH`. By default it is the
            one person's. Several people pass the screen round, behind a curtain.
        speed: How fast bots and animations go. With `math.inf` nothing waits.
        paused: Do the bots wait for Play or Step? By default, only if no seat is a person's.
        dice: Start as the dice: chance waits for you to pick its moves.
        autosave: Save after every move, and offer to resume an unfinished game.
        coach: Explain each thing to a player when it first happens.

    Raises:
        ValueError: If `match`, `seat` or `speed` is none of these.
    """

    _controller: Controller | None = None

    def __init__(
        self,
        match: Match[Any] | State[Any] | Game[Any],
        *,
        seat: int | EllipsisType | None = ...,
        speed: float = 1.0,
        paused: bool | None = None,
        dice: bool = False,
        autosave: bool = True,
        coach: bool = True,
    ) -> None:
        if isinstance(match, Game):
            match = _against_bots(match, seat, deal=not dice)
        match = Match(match) if isinstance(match, State) else match
        if not isinstance(match, Match):
            kind = type(match).__name__
            raise ValueError(
                f"A table needs a match, a state or a game, such as neko.Game(), not a {kind}."
            )
        seat = seat if seat is ... else _checked_viewer(match, seat)
        speed = _checked_speed(speed)
        self._display, scheduler = _display_and_scheduler()
        # MathJax must leave a name like $x$ alone.
        super().__init__([self._display], _dom_classes=["tex2jax_ignore", "mathjax_ignore"])
        reruns.register(self.close)
        self._controller = open_table(
            match,
            self._display,
            scheduler,
            seat=seat,
            speed=speed,
            paused=paused,
            dice=dice,
            autosave=autosave,
            coach=coach,
        )
        self._display.receive = self._controller.receive

    @property
    def _running(self) -> Controller:
        assert self._controller is not None
        return self._controller

    @property
    def match(self) -> Match[Any]:
        """The match that is on the table now."""
        return self._running.model.session.match

    @property
    def view(self) -> View:
        """What is on show. It follows See it as and the timeline."""
        return self._caught_up().view

    @property
    def pane(self) -> Pane[Any]:
        """The game's own part of the table."""
        return self._running.model.area.pane

    @property
    def errors(self) -> list[Exception]:
        """The latest errors that handlers and bots have raised, with their tracebacks."""
        return self._running.model.errors

    @property
    def idle(self) -> bool:
        """Has the table nothing left to do by itself?"""
        return self._running.idle

    @property
    def speed(self) -> float:
        """How fast bots and animations go: 1 is normal."""
        return self._running.model.speed

    @speed.setter
    def speed(self, speed: float) -> None:
        speed = _checked_speed(speed)
        self._running.act(lambda: self._running.model.set_speed(speed))

    def pause(self) -> None:
        """Stop the bots, within one move."""
        self._running.act(self._running.model.session.pause)

    def resume(self) -> None:
        """Let the bots go on."""
        self._running.act(self._running.model.session.resume)

    def step(self) -> None:
        """Pause, and let a bot make one move."""
        self._running.act(self._running.model.session.step)

    def see_as(self, seat: int | None, beside: int | EllipsisType | None = ...) -> None:
        """Show a seat's view, the audience's (None) or `TRUTH`, and perhaps a second beside it.

        Nothing is asked first, but the table is marked as it would be after a click.
        """
        seat = _checked_viewer(self.match, seat)
        beside = beside if beside is ... else _checked_viewer(self.match, beside)
        session = self._running.model.session

        def look() -> None:
            session.drop_second_view()
            session.look(seat)
            if beside is not ...:
                session.look(beside, beside=True)

        self._running.act(look)

    def close(self) -> None:
        """Stop the bots and free every widget. The match is left as it stands."""
        if self._controller and not self._controller.closed:
            self._controller.close()
            reruns.forget(self.close)
            self._display.close()
            self.layout.close()
        super().close()

    def _caught_up(self) -> Session:
        self._running.catch_up()
        return self._running.model.session

    def _lasting_view(self) -> View:
        """Return the view for the notebook's file, which no curtain can cover."""
        session = self._caught_up()
        changes_hands = session.viewer.passed_round or session.moderated
        view: View = session.state.view(None if changes_hands else session.viewer.own)
        return view

    def __repr__(self) -> str:
        return self._lasting_view().describe(self.match.names) if self._controller else "Table()"

    def _repr_mimebundle_(self, **_: object) -> Any:
        """The widget, and a picture and words for wherever there is no kernel."""
        data, metadata = mimebundle(self._lasting_view(), self.match.names)
        if self._running.closed:
            return data, metadata
        return data | view_of(self), metadata

    def _ipython_display_(self) -> None:
        self._show()

    def _show(self, task: str = "") -> None:
        show_with_still(self, mimebundle(self._lasting_view(), self.match.names), "play", task)


def _against_bots(game: Game[Any], seat: int | EllipsisType | None, deal: bool) -> Match[Any]:
    mine = 0 if seat is ... or seat is None or seat is TRUTH else game.check_seat(seat)
    match = Match(game, bots={n: "default" for n in range(game.players) if n != mine}, wait=True)
    with suppress(Exception):  # the table meets the same crash next, and shows it
        if deal:
            match.roll()
    return match


def _checked_viewer(match: Match[Any], seat: int | None) -> int | None:
    return seat if seat is None or seat is TRUTH else match.game.check_seat(seat)


def _checked_speed(speed: object) -> float:
    if not isinstance(speed, Real) or not float(speed) > 0:
        raise ValueError(f"speed is a number above 0, such as 2 or math.inf, not {speed!r}.")
    return float(speed)


def _display_and_scheduler() -> tuple[WidgetDisplay, LimitingScheduler]:
    """Return the display and the scheduler. Python in a browser has no threads and no canvas."""
    if sys.platform == "emscripten":
        return WidgetDisplay(), LimitingScheduler()
    from tabletop.jupyter.canvas import CanvasDisplay

    return CanvasDisplay(), KernelScheduler()


class MomentTable(Table):
    """The table with a lesson's moment on it. `shown` is called once it is in a cell's output."""

    def __init__(self, moment: Moment, shown: Callable[[], object] = lambda: None) -> None:
        super().__init__(moment.match(), seat=None, paused=True, autosave=False, coach=False)
        self._task, self._shown = moment.task, shown
        self._running.act(lambda: self._running.model.begin_moment(moment))

    def _ipython_display_(self) -> None:
        self._show(self._task)
        self._shown()

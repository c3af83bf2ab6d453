"""A league that plays in the background, while its standings fill in on the projector."""

import math
import threading
import time
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from ipywidgets import VBox

from tabletop import lab
from tabletop.core import Game, Match, State
from tabletop.core.markup import Content, Html, button, tag
from tabletop.jupyter import reruns
from tabletop.jupyter.display import WidgetDisplay
from tabletop.jupyter.scheduler import KernelScheduler
from tabletop.lab import League, Standing
from tabletop.lab.schedule import Bots
from tabletop.table.controller import Controller
from tabletop.table.model import TableModel
from tabletop.table.page import Page, section, static

SECONDS_A_FRAME = 0.5
MAX_ROWS = 15


class LeagueDay(VBox):
    """A league's live standings, from `lab.league`'s arguments. A click shows one of its games.

    The leader is picked at first, and a click on a bot shows it against the one that is picked.
    That bot is then the picked one.

    Attributes:
        results: The league so far.
    """

    _is_closed = False
    _table: Controller | None = None

    def __init__(
        self, game: Game[Any] | State[Any], bots: Bots, games: int = 200, **keywords: Any
    ) -> None:
        self._display = WidgetDisplay()
        super().__init__([self._display], _dom_classes=["tex2jax_ignore", "mathjax_ignore"])
        self._page, self._lock = Page(self._display), threading.RLock()
        self._picked: str | None = None
        self._is_running, self._drawn, self._shape = True, 0.0, "wide"
        self._error: Exception | None = None
        self._has_begun = threading.Event()
        self._display.receive = self._receive
        reruns.register(self.close)
        keywords |= {"progress": False, "watch": self._watch}
        self._thread = threading.Thread(
            target=self._play, args=(game, bots, games, keywords), daemon=True
        )
        self._thread.start()
        self._has_begun.wait()
        if self._error:
            raise self._error

    def _play(self, game: Any, bots: Bots, games: int, keywords: dict[str, Any]) -> None:
        try:
            self.results = lab.league(game, bots, games, **keywords)
        except Exception as error:
            self._error = error
        self._is_running = False
        if self._has_begun.is_set():
            self._draw()
        self._has_begun.set()

    def _watch(self, results: lab.League) -> None:
        if self._is_closed:
            raise KeyboardInterrupt  # which ends a league, and keeps its results
        self.results = results
        if time.monotonic() > self._drawn + SECONDS_A_FRAME:
            self._draw()
        self._has_begun.set()

    def wait(self) -> lab.League:
        """Return the results once every game has been played, or raise what the league raised."""
        self._thread.join()
        if self._error:
            raise self._error
        return self.results

    def _draw(self) -> None:
        with self._lock:
            if not self._table and not self._is_closed:
                picked = self._picked or self.results.standings[0].bot
                body = _standings(
                    self.results, self._is_running, picked, lambda it: self._pick(picked, it)
                )
                problem = self._error and tag("p", str(self._error), cls="tabletop-problem")
                frame = tag("div", body, problem or None, cls="tabletop-frame")
                self._page.show(frame, static("table.css") + static("standings.css"))
            self._drawn = time.monotonic()

    def _pick(self, picked: str, name: str) -> None:
        self._picked = name
        if name == picked:
            return
        match = self.results.match_between(name, picked)
        model = TableModel(match, paused=False, autosave=False)
        model.shape, model.way_back = self._shape, ("Standings", self._leave_table)
        self._table = Controller(model, self._display, KernelScheduler())
        self._table.act()

    def _leave_table(self) -> None:
        self._table = None

    def _receive(self, message: Mapping[str, Any]) -> None:
        with self._lock:
            self._shape = message.get("shape", self._shape)
            if table := self._table:
                table.receive(message)
                if not self._table:
                    table.close()
            elif handler := self._page.meaning(message):
                handler()
            self._draw()

    @property
    def match(self) -> Match[Any] | None:
        """The game that is on the table, if any."""
        return self._table.model.match if self._table else None

    def close(self) -> None:
        """Stop the league."""
        self._is_closed = True
        reruns.forget(self.close)
        if self._table:
            self._table.close()
        super().close()

    def __repr__(self) -> str:
        return repr(self.results)


def _standings(
    results: League, is_running: bool, picked: str | None, pick: Callable[[str], object]
) -> Content:
    """Return a button for each bot's row. A click on one starts its game with the `picked` bot."""
    rows = results.standings
    scores = {row.bot: results._score(row.bot) for row in rows}
    values = [each.value for each in scores.values() if not math.isnan(each.value)] or [0]
    low, high = min(0, *values), max(values)

    def row(place: int, standing: Standing) -> Html:
        name, score = standing.bot, scores[standing.bot]
        share = (score.value - low) / (high - low or 1) if standing.seats else 0
        style = ".0%" if score.is_rate else "+.2f"
        span = f"{score.low:{style}} to {score.high:{style}}" if math.isfinite(score.high) else ""
        label = (
            tag("i", place),
            tag("span", name),
            tag("em", f"{standing.forfeits} forfeited") if standing.forfeits else None,
            tag("b", f"{score.value:{style}}" if standing.seats else "–"),
            tag("small", span),
        )
        on, bar = partial(pick, name), f"--share:{share:.0%}"
        return tag("li", button(label, on, key=name, aria_pressed=name == picked, style=bar))

    columns = math.ceil(len(rows) / MAX_ROWS)
    grid = f"--columns:{columns};--rows:{max(math.ceil(len(rows) / columns), 8)}"
    count = f"{len(results.outcomes):,} of {results.planned:,} games"
    if results.interrupted and not is_running:
        count += ", cut short"
    bar = (
        tag("span", results.game.title, cls="tabletop-title"),
        tag("b", count, role="status"),
        tag("span", f"Click a bot to watch it play {picked}. Small figures: 95% intervals."),
        tag("button", "Present", type="button", data_present=True),
    )
    return (
        tag("div", bar, cls="tabletop-bar league-bar"),
        section(
            "rows",
            tag("ol", map(row, range(1, len(rows) + 1), rows), cls="league-rows", style=grid),
        ),
    )

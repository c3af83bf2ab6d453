"""Sweeps, which measure what one option of a game changes."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable
from dataclasses import replace
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

from tabletop.core import Game, State
from tabletop.core.frames import frame
from tabletop.core.past import replayed_in
from tabletop.core.seating import checked_start
from tabletop.core.seats import counted, listing
from tabletop.lab.intervals import Estimate
from tabletop.lab.leagues import league
from tabletop.lab.reports import Cell, Report
from tabletop.lab.results import FRAME_COLUMNS, League
from tabletop.lab.schedule import Bots

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Measure: TypeAlias = Literal["wins", "payoff", "length"] | Callable[[League], Estimate]


def sweep(
    game: Game[Any] | State[Any],
    option: str,
    values: Iterable[Any],
    bots: Bots = "default",
    games: int = 200,
    **keywords: Any,
) -> Sweep:
    """Play a league for each value of one of the game's options, and return them as a `Sweep`.

    All use the same seed. Raises ValueError for an unknown option or a bad value, before any game
    is played.

    `games` is for each value, and the other keywords are those of `league`. A state is
    staged and played again under each value.
    """
    start = checked_start(game, "A sweep")
    game = start.game
    if option not in game.options:
        known = listing((name for name in game.options if name != "own_rules"), "or")
        raise ValueError(f"{game.title} has no option {option!r}: try {known}.")
    settings = [] if isinstance(values, str) or not isinstance(values, Iterable) else list(values)
    if not settings:
        raise ValueError(f"values is a list of settings for {option}, not {values!r}.")
    # All are made first, so that a bad setting is refused before any time is spent.
    variants = [replayed_in(replace(game, **{option: value}), start) for value in settings]
    if isinstance(bots, Iterable) and iter(bots) is bots:
        bots = list(bots)
    leagues = []
    for value, variant in zip(settings, variants, strict=True):
        leagues.append((value, league(variant, bots, games, **keywords)))
        if leagues[-1][1].interrupted:
            break
    return Sweep(option, leagues)


def _number(value: Any) -> float:
    return value if isinstance(value, int | float) else float(Fraction(value))


def _cell(value: Any) -> Cell:
    return value if type(value) in (int, float) else str(value)


class Sweep:
    """The results of `sweep`: a league for each value of an option. It shows itself as a table.

    Make one yourself to plot any series of leagues: `Sweep("boldness", {0.1: a, 0.9: b}.items())`.
    """

    def __init__(self, option: str, leagues: Iterable[tuple[Any, League]]) -> None:
        pairs = list(leagues)
        if not pairs:
            raise ValueError("A sweep needs at least one league.")
        self.option = option
        self.values = tuple(value for value, _ in pairs)
        self.leagues = tuple(each for _, each in pairs)

    def estimates(self, measure: Measure = "wins") -> dict[str, list[Estimate]]:
        """Return each series by name: a list of estimates, in the order of `values`.

        Raises ValueError for an unknown measure.

        Args:
            measure: "wins" is each bot's win rate, or seat 0's if one bot plays itself; "payoff"
                is the same for mean payoffs; "length" is decisions a game. Or give any function
                from a league to an `Estimate`.
        """
        if callable(measure):
            name = getattr(measure, "__name__", "<lambda>").replace("<lambda>", "measure")
            return {name.replace("_", " "): [measure(each) for each in self.leagues]}
        if measure == "length":
            return {"decisions a game": [each.length() for each in self.leagues]}
        if measure not in ("wins", "payoff"):
            raise ValueError(
                f'measure is "wins", "length" or "payoff", or a function: {measure!r}.'
            )
        first, score = self.leagues[0], League.rate if measure == "wins" else League.payoff
        if len(first._schedule.bots) == 1:
            return {f"seat 0 {measure}": [score(each, None, 0) for each in self.leagues]}
        return {
            f"{name} {measure}": [score(each, each.names[index]) for each in self.leagues]
            for index, name in enumerate(first.names)
        }

    def table(self) -> Report:
        """Return a table with a row for each value: win rates or payoffs, and game length."""
        stakes = any(each.has_stakes for each in self.leagues)
        series = self.estimates("payoff" if stakes else "wins") | self.estimates("length")
        rows: list[list[Cell]] = [
            [_cell(value), len(each.outcomes), *(found[index] for found in series.values())]
            for index, (value, each) in enumerate(zip(self.values, self.leagues, strict=True))
        ]
        notes = [
            f"{self.option}={value!r}: {note}"
            for value, each in zip(self.values, self.leagues, strict=True)
            for note in each._warnings()
        ]
        columns = [self.option, "games", *series]
        return Report(self._title(), columns, rows, ["In brackets: 95% intervals.", *notes])

    def to_csv(self, path: str | os.PathLike[str] | None = None) -> str:
        """Return the table as CSV text, and write it to `path` if one is given.

        Raises `files.SaveError` if it cannot be written.
        """
        return self.table().to_csv(path)

    def to_frame(self) -> Any:
        """Return a pandas table with a row for each value and bot.

        Odds such as "1/2" become numbers. Raises ImportError without pandas.
        """
        try:
            values: list[Any] = [_number(value) for value in self.values]
        except (ValueError, TypeError, ZeroDivisionError):
            values = [*map(str, self.values)]
        pairs = zip(values, self.leagues, strict=True)
        rows = ((value, *row) for value, each in pairs for row in each._frame_rows())
        return frame([self.option, *FRAME_COLUMNS], rows)

    def plot(self, measure: Measure = "wins", ax: Axes | None = None) -> Any:
        """Draw a measure against the values, with intervals: payoffs for "wins" if nobody wins.

        Returns `ax` if it is given, and otherwise a new `Chart`. Raises ValueError for an unknown
        measure.
        """
        from tabletop.art.charts import Effect

        if measure == "wins" and not all(each.has_winners for each in self.leagues):
            measure = "payoff"
        series = self.estimates(measure)
        label = {"wins": "win rate", "payoff": "mean payoff"}.get(str(measure)) or next(
            iter(series)
        )
        values = [str(value) for value in self.values]
        chart = Effect(self._title(), self.option, values, label, series)
        return chart if ax is None else chart.draw_on(ax)

    def _title(self) -> str:
        first = self.leagues[0]
        return f"{first.game.title} by {self.option}: {counted(first.planned, 'game')} each"

    def __repr__(self) -> str:
        return repr(self.table())

    def _repr_html_(self) -> str:
        return self.table()._repr_html_()

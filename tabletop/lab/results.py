"""The results of a league."""

from __future__ import annotations

import os
from collections import Counter, defaultdict
from dataclasses import replace
from functools import cached_property
from itertools import compress
from math import inf
from statistics import fmean
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from tabletop.core import Match
from tabletop.core.frames import frame
from tabletop.core.seats import counted, listing
from tabletop.hand_ins.bots import HandInBot
from tabletop.lab.intervals import Estimate, Tally, clustered_rate, mean_interval, paired_difference
from tabletop.lab.referee import MAX_TIMEOUTS, Forfeit, Outcome, Referee
from tabletop.lab.reports import Cell, Report
from tabletop.lab.schedule import Schedule

if TYPE_CHECKING:
    from matplotlib.axes import Axes

FRAME_COLUMNS = (
    *("bot", "games", "seats", "wins", "rate", "rate_low", "rate_high", "forfeits"),
    *("payoff", "payoff_low", "payoff_high", "decisions"),
)


class Standing(NamedTuple):
    """One bot's row of a league's table.

    `rate` is `wins` out of `seats`, since a bot may fill several seats of a game.
    """

    bot: str
    games: int
    seats: int
    wins: int
    rate: Estimate
    forfeits: int


class League:
    """The results of `league`. It shows itself as a table.

    Attributes:
        outcomes: Every finished game, in order.
        planned: How many games were to be played.
    """

    def __init__(self, schedule: Schedule, outcomes: tuple[Outcome, ...], planned: int) -> None:
        self._schedule = schedule
        self.game, self.seed = schedule.game, schedule.seed
        self.outcomes, self.planned = outcomes, planned
        self.names = tuple(dict.fromkeys(schedule.entrants))

    @property
    def interrupted(self) -> bool:
        """Whether the league stopped before all its games were played."""
        return len(self.outcomes) < self.planned

    @property
    def capped(self) -> int:
        """How many games were stopped for being too long. Nobody won them."""
        return sum(outcome.capped for outcome in self.outcomes)

    @cached_property
    def forfeits(self) -> tuple[Forfeit, ...]:
        """Every forfeit, in the order of the games."""
        return tuple(forfeit for outcome in self.outcomes for forfeit in outcome.forfeits)

    @cached_property
    def standings(self) -> tuple[Standing, ...]:
        """A row for each bot, the best first."""
        rows = []
        for name in self.names:
            deals = self._tallies(name, None)
            games = sum(name in outcome.bots for outcome in self.outcomes)
            wins, seats = sum(wins for wins, _ in deals), sum(seats for _, seats in deals)
            forfeits = sum(forfeit.bot == name for forfeit in self.forfeits)
            rows.append(Standing(name, games, seats, wins, clustered_rate(deals), forfeits))
        if self.has_stakes:
            return tuple(
                sorted(rows, key=lambda row: -self.payoff(row.bot).value if row.seats else inf)
            )
        return tuple(sorted(rows, key=lambda row: -row.wins / (row.seats or 1)))

    @cached_property
    def has_stakes(self) -> bool:
        """Whether any game paid anything but 1 for a win. If so, bots are ranked by mean payoff."""
        return not self.has_winners or any(outcome.payoffs for outcome in self.outcomes)

    @property
    def has_winners(self) -> bool:
        """Whether the game is one that somebody wins. If not, there are only mean payoffs."""
        return getattr(self.game, "has_winners", True)

    def rate(self, bot: str | None = None, seat: int | None = None) -> Estimate:
        """Return the win rate of a bot, of a seat, or of a bot in a seat, with its interval.

        Raises ValueError for an unknown bot or seat.
        """
        return clustered_rate(self._tallies(bot, seat))

    def payoff(self, bot: str | None = None, seat: int | None = None) -> Estimate:
        """Return the mean payoff of a bot, of a seat, or of a bot in a seat, with its interval.

        Raises ValueError for an unknown bot or seat.
        """
        by_deal: dict[int, list[float]] = defaultdict(list)
        for outcome, taken in self._seats_taken(bot, seat):
            by_deal[outcome.deal] += [self._paid(outcome, each) for each in taken]
        return mean_interval(fmean(paid) for paid in by_deal.values() if paid)

    def _paid(self, outcome: Outcome, seat: int) -> float:
        """Return a seat's payoff in one game. A forfeit counts as the league's worst loss."""
        if any(forfeit.bot == outcome.bots[seat] for forfeit in outcome.forfeits):
            return self._worst_payoff
        return outcome.payoffs[seat] if outcome.payoffs else seat in outcome.winners

    @cached_property
    def _worst_payoff(self) -> float:
        return min(0, *(min(outcome.payoffs or [0]) for outcome in self.outcomes))

    def difference(self, bot: str, other: str) -> Estimate:
        """Return one bot's win rate minus another's, compared deal by deal.

        The first bot is the better if `low` is above 0. Raises ValueError for an unknown bot.
        """
        return paired_difference(self._tallies(bot, None), self._tallies(other, None))

    def length(self) -> Estimate:
        """Return the mean number of decisions in a game. A capped game counts as far as it went."""
        decisions, games = Counter[int](), Counter[int]()
        for outcome in self.outcomes:
            decisions[outcome.deal] += outcome.decisions
            games[outcome.deal] += 1
        return mean_interval(decisions[deal] / games[deal] for deal in games)

    def _tallies(self, bot: str | None, seat: int | None) -> list[Tally]:
        """Return the seats won and the seats played, for each deal."""
        won, played = Counter[int](), Counter[int]()
        for outcome, taken in self._seats_taken(bot, seat):
            played[outcome.deal] += len(taken)
            won[outcome.deal] += sum(each in outcome.winners for each in taken)
        return [(won[deal], played[deal]) for deal in played]

    def _seats_taken(self, bot: str | None, seat: int | None) -> list[tuple[Outcome, list[int]]]:
        if bot is not None and bot not in self._schedule.bots:
            known = listing(map(repr, self._schedule.bots))
            raise ValueError(f"There is no bot {bot!r} in this league, which has {known}.")
        names = self.names if bot is None else (bot,)
        seats = range(self.game.players) if seat is None else [self.game.check_seat(seat)]
        return [(game, [n for n in seats if game.bots[n] in names]) for game in self.outcomes]

    def replay(self, number: int, bot: str | None = None) -> Match[Any]:
        """Return game `number` as a match.

        A forfeited game stands just before the first bad move, or before `bot`'s if one is named.
        Raises ValueError if there is no such game, and RuntimeError if a bot plays differently this
        time.
        """
        if number not in range(len(self.outcomes)):
            raise ValueError(f"There is no game {number!r}: {len(self.outcomes)} were played.")
        outcome = self.outcomes[number]
        faults = [forfeit for forfeit in outcome.forfeits if forfeit.kind != "out"]
        faults.sort(key=lambda forfeit: forfeit.bot != bot)
        moves = faults[0].history if faults else self._moves(outcome)
        bots = {seat: self._schedule.bots[name] for seat, name in enumerate(outcome.bots)}
        names = [
            f"{name} {seat}" if outcome.bots.count(name) > 1 else name
            for seat, name in enumerate(outcome.bots)
        ]
        start, past = self._schedule.start, self._schedule.past
        return Match(start, outcome.seed, bots, moves[len(past) :], names=names, wait=True)

    def match_between(self, *bots: str, seed: int | None = None) -> Match[Any]:
        """Return a new match between the named bots, to watch on a table.

        The default bot takes any seats that are left. Raises ValueError for an unknown name, or too
        many.
        """
        if not 0 < len(bots) <= self.game.players:
            raise ValueError(f"Name 1 to {self.game.players} bots.")
        for name in bots:
            self._seats_taken(name, None)  # which refuses an unknown one
        seated: dict[int, Any] = dict.fromkeys(range(self.game.players), "default")
        seated |= {seat: self._schedule.bots[name] for seat, name in enumerate(bots)}
        return Match(self._schedule.start, seed, seated, names=bots, wait=True)

    def _moves(self, outcome: Outcome) -> tuple[Any, ...]:
        out = frozenset(forfeit.bot for forfeit in outcome.forfeits)
        referee = Referee(self._schedule, outcome.number, out, stuck={})
        if referee.play() != outcome:
            raise RuntimeError(
                f"Game {outcome.number} went differently this time: "
                "a bot depends on something other than its view and rng."
            )
        return tuple(referee.history)

    # Showing

    def table(self) -> Report:
        """Return the standings as a table, with a note on every forfeit, cap or interrupt."""
        several = any(row.seats != row.games for row in self.standings)
        columns = {"bot": "bot", "games": "games", "seats": "seats", "wins": "wins"}
        columns |= {"rate": "win rate", "forfeits": "forfeits"}
        if not several:
            del columns["seats"]
        rows = [[getattr(row, field) for field in columns] for row in self.standings]
        notes = ["In brackets: 95% intervals, allowing for the luck that games on one deal share."]
        if several and self.has_winners:
            notes.append("A bot fills several seats of a game, so wins are counted by seat.")
        report = Report(self._title(), list(columns.values()), rows, notes + self._warnings())
        return self._with_payoffs(report)

    def _with_payoffs(self, report: Report) -> Report:
        """Return the report with mean payoffs if there are stakes, and no wins if nobody wins."""
        if not self.has_stakes:
            return report
        unwanted = () if self.has_winners else ("wins", "win rate")
        kept = [column not in unwanted for column in report.columns]
        rows = [[*compress(row, kept), self.payoff(str(row[0]))] for row in report.rows]
        return replace(report, columns=[*compress(report.columns, kept), "mean payoff"], rows=rows)

    def _score(self, bot: str, seat: int | None = None) -> Estimate:
        return self.payoff(bot, seat) if self.has_stakes else self.rate(bot, seat)

    def by_seat(self) -> Report:
        """Return a table of each bot's win rate in each seat, or with stakes its mean payoff."""
        seats = range(self.game.players)
        rows: list[list[Cell]] = [
            [f"seat {seat}", *(self._score(name, seat) for name in self.names)] for seat in seats
        ]
        return Report(self._title(), ["seat", *self.names], rows, self._warnings())

    def to_csv(self, path: str | os.PathLike[str] | None = None) -> str:
        """Return the standings as CSV text, and write it to `path` if one is given.

        Raises `files.SaveError` if it cannot be written.
        """
        columns = ["bot", "games", "seats", "wins", "win rate", "forfeits", "capped"]
        rows: list[list[Cell]] = [
            [*row, sum(each.capped and row.bot in each.bots for each in self.outcomes)]
            for row in self.standings
        ]
        return self._with_payoffs(Report(self._title(), columns, rows)).to_csv(path)

    def to_frame(self, by: Literal["bot", "seat"] = "bot") -> Any:
        """Return the standings as a pandas table.

        With `by="seat"` it has a row for each seat of each game instead. Raises ValueError for any
        other `by`, and ImportError without pandas.
        """
        if by not in ("bot", "seat"):
            raise ValueError(f'by is "bot" or "seat", not {by!r}.')
        if by == "bot":
            return frame(FRAME_COLUMNS, self._frame_rows())
        columns = "game", "deal", "seat", "bot", "won", "payoff", "forfeited", "decisions"
        return frame(
            columns,
            (
                (
                    *(game.number, game.deal, seat, name, int(seat in game.winners)),
                    float(self._paid(game, seat)),
                    int(any(forfeit.bot == name for forfeit in game.forfeits)),
                    game.decisions,
                )
                for game in self.outcomes
                for seat, name in enumerate(game.bots)
            ),
        )

    def _frame_rows(self) -> list[tuple[object, ...]]:
        length = self.length().value
        return [
            (*row[:4], *row.rate[:3], row.forfeits, *self.payoff(row.bot)[:3], length)
            for row in self.standings
        ]

    def plot(self, ax: Axes | None = None) -> Any:
        """Draw the win rates, or the mean payoffs.

        Returns `ax` if it is given, and otherwise a new `Chart`.
        """
        from tabletop.art.charts import Ranking

        rates = {row.bot: self._score(row.bot) for row in self.standings}
        chart = Ranking(self._title(), rates)
        return chart if ax is None else chart.draw_on(ax)

    def _title(self) -> str:
        deals = counted(len({outcome.deal for outcome in self.outcomes}), "deal")
        games = counted(len(self.outcomes), "game")
        opponent = self._schedule.opponent
        against = f" against {opponent.replace(' (opponents)', '')}" if opponent else ""
        given = "" if self._schedule.start == self.game.start() else " from a given position"
        return f"{self.game!r}{given}{against}: {games} on {deals}, seed {self.seed}"

    def _warnings(self) -> list[str]:
        notes = []
        if self.interrupted:
            notes.append(f"Interrupted after {len(self.outcomes):,} of {self.planned:,} games.")
        if self.capped:
            cap = f"{self._schedule.most_moves:,} moves"
            notes.append(f"{counted(self.capped, 'game')} stopped at {cap}, with no winner.")
        for name, bot in self._schedule.bots.items():
            if isinstance(bot, HandInBot) and bot.remark:
                notes.append(f"{name}'s bot is {bot.remark}.")
            if forfeits := [forfeit for forfeit in self.forfeits if forfeit.bot == name]:
                first = forfeits[0]
                is_second = self.outcomes[first.game].forfeits[0] is not first
                arguments = f"{first.game}, {name!r}" if is_second else first.game
                notes.append(
                    f"{name} forfeited {counted(len(forfeits), 'game')}. {first!r}. "
                    f"See it with .replay({arguments})."
                )
                if any(forfeit.kind == "out" for forfeit in forfeits):
                    notes[-1] += (
                        f" After {MAX_TIMEOUTS} time-outs or crashes it was not asked again."
                    )
        return notes

    def __repr__(self) -> str:
        return repr(self.table())

    def _repr_html_(self) -> str:
        return self.table()._repr_html_()

"""Play a league's games, and rule on the bots that break down."""

import random
from collections import Counter
from functools import partial
from typing import NamedTuple

from tabletop.core import Bot, Move, View, random_bot
from tabletop.core.dice import dice, next_move
from tabletop.guard.asking import BotFault, Kind, ask, timed_out
from tabletop.guard.containing import contained, seeded
from tabletop.guard.hang_report import HangReport, Stuck, hang_report
from tabletop.guard.time_limits import MoveTimer, TimeLimitError, supervise
from tabletop.guard.tracebacks import Line
from tabletop.hand_ins.bots import HandInBot
from tabletop.lab.schedule import Peeker, Schedule

MAX_TIMEOUTS = 3
"""After this many, or crashes, a bot is out, and forfeits its other games at once."""


class Forfeit(NamedTuple):
    """The record of a game that a bot lost by failing: an error, an illegal move or a time-out.

    Attributes:
        game: The game's number, for `League.replay`.
        line: Where in the bot's source it happened.
        history: The moves that led there. Empty for a bot that was already out.
    """

    bot: str
    game: int
    seat: int
    kind: Kind
    problem: str
    line: Line | None = None
    history: tuple[Move, ...] = ()

    def __repr__(self) -> str:
        where = f" at {self.line}" if self.line else ""
        return f"In game {self.game}, seat {self.seat}, {self.bot} {self.problem}{where}"


class Outcome(NamedTuple):
    """How one game of a league ended.

    Attributes:
        bots: The bots' names, by seat.
        winners: The winning seats, without any that were forfeited.
        decisions: How many moves the players made; chance's are not counted.
        capped: Was the game stopped at the league's `most_moves`?
        payoffs: By seat, if the game paid anything but 1 for a win.
    """

    number: int
    deal: int
    seed: int
    bots: tuple[str, ...]
    winners: tuple[int, ...]
    decisions: int
    capped: bool
    forfeits: tuple[Forfeit, ...]
    payoffs: tuple[float, ...] | None = None


class Referee:
    """Plays one game of a league.

    It rolls as `Match(game, seed, bots)` does, but keeps no past states.
    """

    def __init__(
        self,
        schedule: Schedule,
        number: int,
        out: frozenset[str],
        stuck: Stuck,
        report: HangReport | None = None,
    ) -> None:
        self.schedule, self.number, self.out = schedule, number, out
        self.stuck, self.report = stuck, report
        self.seed = schedule.seed_of(number)
        self.state = schedule.start
        self.history: list[Move] = list(schedule.past)
        self.decisions = 0
        self.seated: dict[int, str] = {}
        self.forfeits: dict[str, Forfeit] = {}
        self._seating = schedule.seating(number)

    def play(self) -> Outcome:
        with seeded(f"{self.schedule.seed} {self.number}"):
            return self._play_timed()

    def _play_timed(self) -> Outcome:
        tick = self.report.postpone if self.report else lambda: None
        while True:
            timer = MoveTimer()
            try:
                return supervise(partial(self._play_on, timer), timer, self.schedule.seconds, tick)
            except TimeLimitError as error:
                self._time_out(error.line)

    def _time_out(self, line: Line | None) -> None:
        self.forfeit(*timed_out(self.schedule.seconds, line).args)

    def _play_on(self, timer: MoveTimer) -> Outcome:
        players = range(self.schedule.game.players)
        most_moves = len(self.schedule.past) + self.schedule.most_moves
        while (seat := self.state.to_move) is not None and len(self.history) < most_moves:
            if self.forfeits and not self._standing():
                break
            if rolled := next_move(self.state, {}, self.seed, len(self.history)):
                move = rolled[0]
            else:
                move = self._decide(self.state.view(seat), seat, timer)
                self.decisions += 1
            self.state = self.state.play(move)
            self.history.append(move)
        for seat in players:
            if seat not in self.seated:
                self.seated[seat] = self._seating(self.state.view(seat))
        standing, unfinished = self._standing(), self.state.to_move is not None
        walkover = len(standing) <= 1  # a last player left wins, however the game went
        has_stakes = self.state.payoffs != tuple(seat in self.state.winners for seat in players)
        return Outcome(
            self.number,
            self.number // self.schedule.games_per_deal,
            self.seed,
            tuple(self.seated[seat] for seat in players),
            tuple(seat for seat in standing if walkover or seat in self.state.winners),
            self.decisions,
            unfinished and not walkover,
            tuple(self.forfeits.values()),
            self.state.payoffs if has_stakes else None,
        )

    def _standing(self) -> list[int]:
        seats = range(self.schedule.game.players)
        return [seat for seat in seats if self.seated.get(seat) not in self.forfeits]

    def _rng(self) -> random.Random:
        return dice(self.seed, len(self.history))

    def _decide(self, view: View, seat: int, timer: MoveTimer) -> Move:
        """Return the bot's move, or a random one once it has forfeited, so others can finish."""
        if seat not in self.seated:
            self.seated[seat] = self._seating(view)
        name = self.seated[seat]
        if name in self.out and name not in self.forfeits:
            self.forfeit("out", f"was out, after {MAX_TIMEOUTS} time-outs or crashes")
        if (self.number, len(self.history)) in self.stuck and name not in self.forfeits:
            self._time_out(self.stuck[self.number, len(self.history)])
        if name not in self.forfeits and (move := self._ask(self.schedule.bots[name], view, timer)):
            return move
        return random_bot(view, self._rng())

    def _ask(self, bot: Bot, view: View, timer: MoveTimer) -> Move | None:
        try:
            if isinstance(bot, HandInBot):  # its own process keeps its time
                return bot.move(view, self._rng(), self.schedule.seconds)
            choose, shown = (bot.choose, self.state) if isinstance(bot, Peeker) else (bot, view)
            if self.report:
                self.report.note(self.number, len(self.history))
            with timer:
                return ask(choose, shown, view, self._rng)
        except BotFault as fault:
            self.forfeit(*fault.args)
            return None

    def forfeit(self, kind: Kind, problem: str, line: Line | None = None) -> None:
        """Record that the bot to move loses this game, in every seat that it has."""
        seat = self.state.to_move
        assert seat is not None
        name, history = self.seated[seat], () if kind == "out" else tuple(self.history)
        self.forfeits[name] = Forfeit(name, self.number, seat, kind, problem, line, history)


def timeouts_in(outcome: Outcome) -> list[str]:
    return [forfeit.bot for forfeit in outcome.forfeits if forfeit.kind in ("timeout", "crash")]


def bots_out(timeouts: Counter[str]) -> frozenset[str]:
    return frozenset(name for name, count in timeouts.items() if count >= MAX_TIMEOUTS)


def play_games(
    schedule: Schedule, numbers: range, timeouts: Counter[str], stuck: Stuck, folder: str | None
) -> tuple[list[Outcome], bool]:
    """Play one worker's share of the games.

    Returns their outcomes, and whether it was interrupted. It ends early if a bot is put out.
    """
    outcomes: list[Outcome] = []
    out = bots_out(timeouts)
    try:
        with hang_report(folder, schedule.seconds) as report, contained(lines=10):
            for number in numbers:
                outcomes.append(Referee(schedule, number, out, stuck, report).play())
                timeouts = timeouts + Counter(timeouts_in(outcomes[-1]))
                if bots_out(timeouts) != out:
                    break
    except KeyboardInterrupt:
        return outcomes, True
    return outcomes, False

"""Leagues, which play bots against each other."""

import math
from collections.abc import Callable
from contextlib import closing, suppress
from numbers import Integral
from typing import Any

from tabletop.core import Bot, Game, State
from tabletop.core.past import retraced
from tabletop.core.seating import checked_bot, checked_seed, checked_start
from tabletop.guard.containing import contained
from tabletop.guard.time_limits import checked_seconds
from tabletop.lab.referee import Outcome
from tabletop.lab.results import League
from tabletop.lab.schedule import (
    Bots,
    Schedule,
    Side,
    checked_count,
    checked_side,
    fresh_name,
    named_bots,
)
from tabletop.lab.workers import play_all
from tabletop.progress import progress_bar


def league(
    game: Game[Any] | State[Any],
    bots: Bots,
    games: int = 200,
    *,
    seed: int = 0,
    against: Bot | str | None = None,
    side: Side | None = None,
    workers: int | None = None,
    seconds: float = 5.0,
    most_moves: int = 20_000,
    progress: bool = True,
    watch: Callable[[League], object] | None = None,
) -> League:
    """Play bots on shared deals with the seats rotated, and return the results as a `League`.

    An interrupt keeps the results so far. A bot that fails forfeits its game. Raises ValueError for
    a bad argument.

    Args:
        game: The game, with its options; or a state, from which every game is then played.
        bots: Functions or built-in bots' names, as a list or as `{name: bot}`. There may be more
            or fewer than seats: on every deal, each bot plays each seat once.
        games: How many in all, rounded up to whole deals.
        seed: The same seed gives the same results, on any number of workers.
        against: A fixed opponent. Each bot then plays alone, with this one in the other seats.
        side: With `against`, the seats that each bot takes together: a list of them, or a test
            that is put to each seat's view at its first move, for roles that are dealt.
        workers: How many processes; -1 is one per core. None leaves it to
            `joblib.parallel_config`, and without one plays in this process.
        seconds: A bot that thinks longer about one move forfeits that game.
        most_moves: A game this long, chance's moves included, is stopped with no winner.
        progress: Show a progress bar.
        watch: Called at the start and after each game, with the results so far.
    """
    start = checked_start(game, "A league")
    if start.to_move is None:
        raise ValueError("That game is over, so a league has nothing to play from it.")
    game, past = start.game, tuple(retraced(start)[1])
    if workers is not None and (not isinstance(workers, Integral) or not workers):
        raise ValueError(f"workers is a number of processes, or -1 for all, not {workers!r}.")
    if side is not None and against is None:
        raise ValueError('side needs a bot for the other seats, such as against="default".')
    named, entrants = named_bots(game, bots)
    opponent = None
    if against is not None:
        fixed = checked_bot(game, against)
        opponent = fresh_name(against, fixed, named, " (opponents)")
        named[opponent] = fixed
    limits = checked_seconds(seconds), checked_count("most_moves", most_moves)
    side = checked_side(game, side)
    schedule = Schedule(start, past, named, entrants, opponent, side, checked_seed(seed), *limits)
    deals = math.ceil(checked_count("games", games) / schedule.games_per_deal)
    total = deals * schedule.games_per_deal

    outcomes: list[Outcome] = []
    if watch:
        watch(League(schedule, (), total))
    with (
        suppress(KeyboardInterrupt),
        progress_bar(total, repr(game), progress) as advance,
        contained(),
        closing(play_all(schedule, total, workers)) as played,
    ):
        for outcome in played:
            outcomes.append(outcome)
            advance()
            if watch:
                watch(League(schedule, tuple(outcomes), total))
    return League(schedule, tuple(outcomes), total)

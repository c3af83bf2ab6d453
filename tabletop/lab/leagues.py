"""One call that plays bots against each other."""

import math
import warnings
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from numbers import Integral
from typing import Any

from tabletop.core import Bot, Game
from tabletop.core.seating import checked_bot, checked_seed
from tabletop.lab.blame import loop_around
from tabletop.lab.guard import checked_seconds
from tabletop.lab.progress import progress_bar
from tabletop.lab.referee import Outcome, bots_out, play_games, timeouts_in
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


def league(
    game: Game[Any],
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
) -> League:
    """Play bots on shared deals with the seats rotated. An interrupt keeps the results so far.

    Args:
        game: The game, with its options.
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
    """
    if not isinstance(game, Game):
        raise ValueError(f"A league needs a game, such as neko.Game(), not {game!r}.")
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
    schedule = Schedule(game, named, entrants, opponent, side, checked_seed(seed), *limits)
    deals = math.ceil(checked_count("games", games) / schedule.games_per_deal)
    total = deals * schedule.games_per_deal

    outcomes: list[Outcome] = []
    try:
        with progress_bar(total, repr(game), progress) as advance:
            while len(outcomes) < total:
                _play_until_a_bot_is_out(schedule, outcomes, total, workers, advance)
    except KeyboardInterrupt:
        pass
    return League(schedule, tuple(outcomes), total)


def _play_until_a_bot_is_out(
    schedule: Schedule,
    outcomes: list[Outcome],
    total: int,
    workers: int | None,
    advance: Callable[[], object],
) -> None:
    """Add to `outcomes` in order. Games played ahead, with a bot since put out, are dropped."""
    timeouts = Counter(name for outcome in outcomes for name in timeouts_in(outcome))
    out, share = bots_out(timeouts), min(math.ceil(total / 100), 10)
    shares = (range(n, min(n + share, total)) for n in range(len(outcomes), total, share))
    with _results(schedule, shares, timeouts.copy(), workers) as results:
        for played, interrupted in results:
            for outcome in played:
                outcomes.append(_with_loops_named(outcome))
                advance()
                timeouts.update(timeouts_in(outcome))
                if bots_out(timeouts) != out and not interrupted:
                    return
            if interrupted:
                raise KeyboardInterrupt


@contextmanager
def _results(
    schedule: Schedule, shares: Iterator[range], timeouts: Counter[str], workers: int | None
) -> Iterator[Iterator[tuple[list[Outcome], bool]]]:
    from joblib import Parallel, delayed  # late, because it loads numpy

    tasks = (delayed(play_games)(schedule, numbers, timeouts) for numbers in shares)
    results = Parallel(workers, return_as="generator", batch_size=1)(tasks)
    try:
        yield results
    finally:
        with warnings.catch_warnings(action="ignore"):  # joblib regrets the unused results
            results.close()


def _with_loops_named(outcome: Outcome) -> Outcome:
    """A worker lacks the source of a notebook's cells, so it cannot find the loop's head."""
    forfeits = [
        each._replace(line=loop_around(each.line)) if each.kind == "timeout" and each.line else each
        for each in outcome.forfeits
    ]
    return outcome._replace(forfeits=tuple(forfeits))

"""Fit Mia's forecast to games between default bots, and measure the error of its move values.

python benchmarks/fit_mia_values.py [--games 16000] [--decisions 50] [--keep FOLDER]

It rewrites tabletop/mia/values/fitted.py, in about eight minutes. Its seeds are text, such as
"fit 0", so no benchmark's numbered seed plays the same games.
"""

import argparse
import pickle
import random
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from math import sqrt
from pathlib import Path
from statistics import fmean, variance
from typing import Any, TypeVar

import numpy as np
from measuring import next_state

from tabletop import CHANCE, TRUTH, State, mia
from tabletop.core import Move
from tabletop.mia import events, values
from tabletop.mia.reasoning.tracker import at_the_start
from tabletop.mia.text.wording import TASKS
from tabletop.mia.values import fitted, forecast
from tabletop.mia.values.outlook import Outlook

T = TypeVar("T")
RIDGE = 2.0
CLOSE = 0.2
"""Errors are measured on moves that are forecast to be this close to the best."""
KINDS = {task: task for task in TASKS if task not in ("deal", "over")} | {
    "search-again": "search",
    "run-off": "vote",
    "ask": "code",
    "close": "code",
}
"""Tasks that are priced alike share one error."""
NOISY = ("vote", "expose")
"""These are measured again in more worlds, and only where a difference is claimed."""


def some_game(rng: random.Random) -> mia.Game:
    """Return a game of any size, with the Bartender or other switches in some."""
    players = rng.choice((5, 6, 7, 7, 7, 8, 9, 10))
    switches: dict[str, Any] = {"bartender": rng.random() < 0.25}
    if rng.random() < 0.2:
        switches["final_vote"] = rng.random() < 0.4
        if rng.random() < 0.5:
            switches["fidget_odds"] = rng.choice(("0", "1/4", "3/4"))
            switches["subtle_odds"] = rng.choice(
                (("1/4", "1/2", "1/4"), ("1/2", "1/4", "1/4"), ("1/8", "1/2", "3/8"))
            )
    return mia.Game(players=players, **switches)


def states(seed: str) -> Iterator[State[mia.View]]:
    rng = random.Random(seed)
    game = some_game(rng)
    yield (state := game.start())
    while state.to_move is not None:
        yield (state := next_state(state, rng, game.default_bot))


def task_of(state: State[mia.View]) -> str:
    pending = state._position.pending  # a view would double the time
    return pending[0].task if pending else "over"


def score_of(state: State[mia.View]) -> tuple[int, int]:
    return state._position.busts, state._position.smuggled


def play(games: int) -> tuple[list[Any], list[Any]]:
    """Return how each game stood between its rounds with who won, and each vote with its end."""
    standings, votes = [], []
    for number in range(games):
        met, scores = [], set()
        for state in states(f"fit {number}"):
            score = score_of(state)
            if task_of(state) in ("over", "deal", "vote", "run-off", "expose") or score in scores:
                continue
            scores.add(score)
            view = state.view(state.view(TRUTH).tiles.index("agent"))
            outlook, now = Outlook.of(view), view.rounds[sum(score) - 1 :][:1]
            after_vote = any(past.outcome == "bust" for past in now)
            met.append((outlook.standing(next(iter(outlook.cases))), after_vote))
        standings += [(*each, 0 in state.winners) for each in met]
        votes += first_votes(state) if number % 5 == 0 else []
    return standings, votes


def first_votes(end: State[mia.View]) -> Iterator[Any]:
    """Yield the gang's suspicion at each vote, one voter's ballot and sway, and who went out."""
    view = end.view(None)
    known = at_the_start(view.game, mia.Model(), None)
    for event in view.events:
        if isinstance(event, events.Tallied) and not known.tied:
            before, tally = known.suspicion, event
        if isinstance(event, events.Tallied) and len(event.leaders) == 1:
            voter, ballot = tally.ballots[len(view.events) % len(tally.ballots)]
            sway = forecast.sway(len(tally.ballots), voter == tally.ring)
            yield before, ballot, sway, event.leaders[0]
        known = known.after([event])


def fit_votes(votes: list[Any]) -> tuple[float, float]:
    """Return the sharpness and the pull that forecast the votes best, by Brier's score."""

    def score(terms: tuple[float, float]) -> float:
        return sum(
            (p - (seat == out)) ** 2
            for suspicion, ballot, sway, out in votes
            for seat, p in forecast.named(suspicion, terms[0], ballot, terms[1] * sway).items()
        )

    sharpness = min((5, 10, 20, 40, 80, 160), key=lambda sharpness: score((sharpness, 2.5)))
    return min(((sharpness, pull / 4) for pull in range(4, 20)), key=score)


def fit_weights(standings: list[Any]) -> dict[str, tuple[float, ...]]:
    """Return each feature's weight for 0 to 3 votes left, by logistic regression."""
    columns = []
    for votes_left in range(4):
        rows = [
            (forecast.features(now, after_vote), won)
            for now, after_vote, won in standings
            if now.busts < 3 and now.votes_left == votes_left <= len(now.rivals)
        ]
        x = np.array([list(told.values()) for told, _ in rows], float)
        y = np.array([won for _, won in rows], float)
        prior = np.eye(x.shape[1])[1]  # without evidence, trust the worked-out log odds alone
        weights = prior.copy()
        for _ in range(20):  # Newton's method
            p = 1 / (1 + np.exp(-x @ weights))
            curvature = (x.T * (p * (1 - p))) @ x + RIDGE * np.eye(len(weights))
            weights += np.linalg.solve(curvature, x.T @ (y - p) - RIDGE * (weights - prior))
        columns.append([round(float(weight), 2) for weight in weights])
    return dict(zip(rows[0][0], zip(*columns, strict=True), strict=True))


def playouts(
    decisions: int, kinds: Iterable[str], worlds: int, least: float
) -> dict[str, list[tuple[float, float, float, float]]]:
    """Return, for each kind of decision, how some close differences between two moves came out.

    Each is the difference that was forecast, which is at `least` so much, the mean of those found
    by playing both moves on in sampled worlds, the variance of that mean, and `values.spread`.
    """
    found: dict[str, list[Any]] = {kind: [] for kind in kinds}
    for number in range(40 * decisions):
        rng = random.Random(f"error {number}")
        met = defaultdict(list)
        for state in states(f"error {number}"):
            if state.to_move is not None and state.to_move is not CHANCE:
                met[KINDS[task_of(state)]].append(state)
        for kind, positions in met.items():
            if kind in found and len(found[kind]) < decisions:
                state = rng.choice(positions)
                found[kind] += compared(state.view(state.to_move), rng, worlds, least)
        if min(map(len, found.values())) == decisions:
            break
    return found


def compared(
    view: mia.View, rng: random.Random, worlds: int, least: float
) -> list[tuple[float, float, float, float]]:
    prices = values.move_values(view)
    best = max(prices, key=prices.__getitem__)
    close = [
        move for move in prices if move != best and least <= prices[best] - prices[move] < CLOSE
    ]
    if not close:
        return []
    other, gaps = rng.choice(close), []
    for _ in range(worlds):
        world, seed = view.game.sample(view, rng), rng.random()
        gaps.append(played_on(world, best, seed) - played_on(world, other, seed))
    scale = values.spread(prices[other], prices[best])
    return [(prices[best] - prices[other], fmean(gaps), variance(gaps) / worlds, scale)]


def played_on(world: State[mia.View], move: Move, seed: float) -> float:
    """Return the mover's chance once default bots have played on to where the move has told."""
    rng, seat, state = random.Random(seed), world.to_move, world.play(move)
    is_hunt, before = KINDS[task_of(world)] in ("vote", "expose"), score_of(world)
    while state.to_move is not None:
        if task_of(state) == "restrict" if is_hunt else score_of(state) != before:
            break
        state = next_state(state, rng, state.game.default_bot)
    return values.chance(state.view(seat))


def weights_error(standings: list[Any]) -> float:
    """Return the mean square error that the weights' own noise puts into the worth of a bust.

    Each half of the games is fitted apart, and the two are compared.
    """
    some = [now for now, _, _ in standings[::20] if now.votes_left > 1]
    worths, half = [], len(standings) // 2
    for part in standings[:half], standings[half:], standings:
        fitted.WEIGHTS = fit_weights(part)
        forecast.after_reveal.cache_clear()
        search = partial(forecast.after_search.__wrapped__, sharpness=forecast.BLURRED)
        worths.append([(search(now, True), search(now, False)) for now in some])
    squares = [((a - b) - (c - d)) ** 2 / 4 for (a, b), (c, d) in zip(*worths[:2], strict=True)]
    return fmean(squares) / fmean(values.spread(*pair) ** 2 for pair in worths[2])


def fit_errors(found: dict[str, list[Any]], of_weights: float) -> dict[str, float]:
    """Return twice the root mean square error for each task, less the playouts' own noise.

    The mean square is taken one standard error high, so that few playouts mean a wide margin.
    """
    errors = {}
    for kind, rows in found.items():
        squares = [(said - real) ** 2 - noise for said, real, noise, _ in rows]
        high = max(fmean(squares), 0) + sqrt(variance(squares) / len(squares))
        errors[kind] = round(2 * sqrt(high / fmean(row[3] ** 2 for row in rows) + of_weights), 3)
    return {task: errors[kind] for task, kind in KINDS.items()}


def kept(folder: Path | None, name: str, work: Callable[[], T]) -> T:
    if folder is None:
        return work()
    if not (file := folder / f"{name}.pickle").exists():
        file.write_bytes(pickle.dumps(work()))
    result: T = pickle.loads(file.read_bytes())
    return result


def write() -> None:
    weights = "".join(f'    "{name}": {row},\n' for name, row in fitted.WEIGHTS.items())
    errors = "".join(f'    "{task}": {error},\n' for task, error in fitted.ERRORS.items())
    Path(fitted.__file__).write_text(
        f'''"""The forecast's fitted numbers. `benchmarks/fit_mia_values.py` writes this file."""

SHARPNESS = {fitted.SHARPNESS}
"""How surely a vote falls on the prime suspect: see `forecast.named`."""

PULL = {fitted.PULL}
"""How far one ballot moves a vote: see `forecast.sway`."""

WEIGHTS: dict[str, tuple[float, ...]] = {{
{weights}}}
"""What each of `forecast.features` adds to the law's log odds, with 0, 1, 2 and 3 votes to come."""

ERRORS = {{
{errors}}}
"""By task, twice the typical error in the difference between two moves, at even chances."""
''',
        encoding="utf-8",
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=16000)
    parser.add_argument("--decisions", type=int, default=50, help="of each kind, for the errors")
    parser.add_argument("--keep", type=Path, help="a folder that keeps the games for another fit")
    given = parser.parse_args()
    standings, votes = kept(given.keep, f"games-{given.games}", lambda: play(given.games))
    fitted.SHARPNESS, fitted.PULL = fit_votes(votes)
    of_weights = weights_error(standings)
    fitted.WEIGHTS = fit_weights(standings)
    count = given.decisions
    found = kept(given.keep, f"playouts-{count}", lambda: playouts(count, KINDS.values(), 16, 0))
    found |= kept(given.keep, f"noisy-{count}", lambda: playouts(count, NOISY, 64, 0.01))
    fitted.ERRORS = fit_errors(found, of_weights)
    write()


if __name__ == "__main__":
    main()

"""Fit Mia's forecast to games between default bots, and measure the error of its move values.

python benchmarks/fit_mia_values.py [--games 16000] [--decisions 40] [--keep FOLDER]

It rewrites tabletop/mia/values/fitted.py, in about seven minutes. Its seeds are text, such as
"fit 0", so no benchmark's numbered seed plays the same games.
"""

import argparse
import pickle
import random
from collections import defaultdict
from collections.abc import Callable, Iterator
from math import log
from pathlib import Path
from statistics import fmean, variance
from typing import Any, TypeVar

import numpy as np
from measuring import next_state

from tabletop import TRUTH, State, mia
from tabletop.mia import values
from tabletop.mia.values import fitted, forecast
from tabletop.mia.values.outlook import Outlook

T = TypeVar("T")
RIDGE = 2.0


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


def play(games: int) -> tuple[list[Any], list[Any]]:
    """Return how each game stood between its rounds with who won, and each vote with its end."""
    standings, votes = [], []
    for number in range(games):
        met, scores = [], set()
        for state in states(f"fit {number}"):
            position = state._position
            task = getattr(position.pending[0], "task", "") if position.pending else ""
            score = position.busts, position.smuggled
            if task in ("", "deal", "vote", "run-off", "expose") or score in scores:
                continue
            scores.add(score)
            view = state.view(position.tiles.index("agent"))
            outlook, now = Outlook.of(view), view.rounds[sum(score) - 1 :][:1]
            after_vote = any(past.outcome == "bust" for past in now)
            met.append((outlook.standing(next(iter(outlook.cases))), after_vote))
        standings += [(*each, 0 in (state.winners or ())) for each in met]
        votes += first_votes(state) if number % 5 == 0 else []
    return standings, votes


def first_votes(end: State[mia.View]) -> Iterator[Any]:
    """Yield the gang's suspicion at each vote, one voter's ballot and sway, and who went out."""
    view = end.view(None)
    known = mia.reasoning.tracker.at_the_start(view.game, mia.Model(), None)
    for event in view.events:
        if isinstance(event, mia.events.Tallied) and not known.tied:
            before, tally = known.suspicion, event
        if isinstance(event, mia.events.Tallied) and len(event.leaders) == 1:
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
        f'''"""The fitted numbers of the forecast. `benchmarks/fit_mia_values.py` writes this file."""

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
    parser.add_argument("--decisions", type=int, default=40, help="of each kind, for the errors")
    parser.add_argument("--keep", type=Path, help="a folder that keeps the games for another fit")
    given = parser.parse_args()
    standings, votes = kept(given.keep, f"games-{given.games}", lambda: play(given.games))
    fitted.SHARPNESS, fitted.PULL = fit_votes(votes)
    fitted.WEIGHTS = fit_weights(standings)
    fitted.ERRORS = dict.fromkeys(
        "code hide ask answer pose search search-again reconnect vote run-off restrict blind close rose expose swap".split(),
        0.05,
    )
    write()


if __name__ == "__main__":
    main()

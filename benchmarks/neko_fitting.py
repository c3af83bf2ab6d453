"""Fit Maigo-Neko's values by self-play, and write tabletop/neko/bots/weights.py.

python benchmarks/neko_fitting.py turns|odds|error

Run the parts in that order. Each starts afresh from its own seed, and uses what the earlier ones
wrote. Each takes a few minutes.
"""

import argparse
import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from pathlib import Path

import numpy as np

from tabletop import CHANCE, neko
from tabletop.core import Move, State
from tabletop.core.dice import after_chance
from tabletop.neko.bots import race, weights
from tabletop.neko.bots.lookahead import Lookahead
from tabletop.neko.bots.race import KINDS, Weights
from tabletop.neko.bots.standings import Scene, Standing, Standings
from tabletop.neko.bots.values import chance
from tabletop.neko.draws import Trimming
from tabletop.neko.travel import Flipping, Walking
from tabletop.neko.turn import EndOfWalk, Turn

SEED = 7100

# Turns to go: temporal-difference learning, with one least-squares step after each round of games.

ROUNDS, GAMES_A_ROUND = 10, 90
TRACE = 0.7
"""How much of a later surprise is blamed on the position before it."""
CURIOSITY = 0.15
"""The share of turns on which a cat tries one of its next best moves."""
FADING = 0.85
"""What a round's games still count for, one round later."""
STIFFNESS, LIKENESS = 3.0, 25.0
"""How hard a weight is pulled towards its first guess, and its change towards those of its kin."""
MAX_BLAME, FLIPS = 4.0, 2

# Rounded from trial runs, with 0 to 3 cards face down. Any other weight starts at 0.
_COMMON = {
    "is_home": (0, -2, 0, 0),
    "no_card": (0, 1.6, 1.7, 1.8),
    "bits_of_doubt": (0, 0.7, 0.8, 0.6),
    "steps_to_home": (0.3, 0.2, 0.15, 0.1),
    "home_is_cut_off": (7, 6.5, 5.5, 4.5),
    "home_is_hidden": (5.5, 5, 4.5, 3.8),
    "tiles_that_may_hide_it": (0.85, 0.85, 0.8, 0.6),
    "next_trip_after_a_card": (0, 0.3, 0.3, 0.1),
    "next_trip_after_nothing": (0, 0.3, 0.1, 0),
    "cards_of_one_step": (-0.1,) * 4,
    "cards_of_two_steps": (-0.25,) * 4,
    "longer_cards": (-0.35,) * 4,
    "shortcuts": (-0.3, -0.4, -0.5, -0.5),
    "trucks": (-0.2,) * 4,
    "mrs_cats": (-0.4, -0.6, -0.8, -0.8),
    "room_for_mrs_cat": (-0.2,) * 4,
    "turns_on_the_way": (0.55,) * 4,
    "arrives_now": (-0.4,) * 4,
    "wins_now": (-0.5, -0.8, 0, 0),
    "cards_saved": (-0.5,) * 4,
    "steps": (0.05,) * 4,
    "is_blocked": (6.5, 6, 4, 3.5),
    "by_shortcut": (1.3, 1.3, 1.5, 1.5),
    "by_truck": (1.3, 1.2, 1.1, 1.1),
    "ends_in_a_house": (-1, -1, -0.8, -0.4),
    "turns_up_a_card": (0, -1.5, -2, -2.2),
    "ends_at_home": (-1.5, -1, -0.3, 0),
    "steps_left": (-0.4, -0.3, -0.2, -0.2),
    "food_kept": (-0.9,) * 4,
}
FIRST_GUESS = {
    "house": _COMMON | {"goal": (2, 3.7, 5.7, 8.7)},
    "tile": _COMMON | {"goal": (2.5, 3.5, 5.2, 8.7), "steps": (0.2,) * 4},
    "flip": _COMMON | {"goal": (3, 4.5, 6.3, 9.5)},
}
COLUMNS = [(kind, name) for kind, names in KINDS.items() for name in names]
STARTS = {kind: COLUMNS.index((kind, names[0])) for kind, names in KINDS.items()}


class Hurrying(Lookahead):
    """The search of a cat that cares only for its own turns to go."""

    def score(self, scene: Scene, first: int) -> float:
        return -self.turns(scene, self.me or 0)

    def ending(self, scene: Scene) -> float:
        return 0.0 if self.me in self.winners(scene) else self.score(scene, 0)


class Sample:
    """A position's features, and by how many turns a look ahead corrected its estimate."""

    def __init__(self, look: Hurrying, plans: list[race.Plan], guess: float, found: float) -> None:
        self.stage = len(look.scene.memories[look.me or 0].face_down)
        self.guess, self.surprise, self.leads_on = guess, found - guess, True
        shares = np.exp([(guess - plan.cost) / race.SOFTNESS for plan in plans])
        self.features = np.zeros(len(COLUMNS))
        for plan, share in zip(plans, shares / shares.sum(), strict=True):
            start = STARTS[plan.kind]
            self.features[start : start + len(plan.features)] += share * np.array(plan.features)


def self_play(fitted: Weights, rng: random.Random) -> list[list[Sample]]:
    """Play one game between cats in a hurry, and return each cat's samples in order."""
    state = neko.Game(2).start()
    samples: list[list[Sample]] = [[], []]
    while (seat := state.to_move) is not None and state.view(None).turns < 80:
        if seat is CHANCE:
            match state.view(None).pending:
                case [Flipping(), Walking(cat, walker, left), *_] if cat == walker:
                    samples[cat].append(flip_sample(state, cat, left, fitted, rng))
                case [Flipping(), EndOfWalk(cat), *_]:
                    samples[cat].append(flip_sample(state, cat, 0, fitted, rng))
            state = state.play(state.roll(rng))
            continue
        view = state.view(seat)
        step = view.step
        own_walk = isinstance(step, Walking) and step.cat == seat
        if not isinstance(step, Turn) and (
            len(view.moves) == 1 or not (own_walk or isinstance(step, Trimming))
        ):
            state = state.play(neko.default_bot(view, rng))
            continue
        look = Hurrying(view, turns=fitted)
        values = look.move_values()
        move, *others = sorted(values, key=values.__getitem__, reverse=True)
        if isinstance(step, Turn):
            own, bag = look.race(look.scene.memories[seat], view.piece), look.bag(look.scene, seat)
            if plans := own.plans(view.cats[seat], bag):
                guess = own.turns(view.cats[seat], bag)
                samples[seat].append(Sample(look, plans, guess, 1 - values[move]))
                if others and rng.random() < CURIOSITY:
                    move, samples[seat][-1].leads_on = rng.choice(others[:3]), False
        state = state.play(move)
    return samples


def flip_sample(
    state: State[neko.View], cat: int, left: int, fitted: Weights, rng: random.Random
) -> Sample:
    look = Hurrying(view := state.view(cat), turns=fitted)
    own = look.race(look.scene.memories[cat], view.piece)
    plan = own.flipping(view.cats[cat], left, look.bag(look.scene, cat))
    flipped = [state.play(state.roll(rng)).view(cat) for _ in range(FLIPS)]
    found = [0 if cat in v.winners else -Hurrying(v, turns=fitted).chance() for v in flipped]
    return Sample(look, [plan], plan.cost, float(np.mean(found)))


def as_table(matrix: np.ndarray) -> race.Table:
    table: dict[str, dict[str, tuple[float, ...]]] = defaultdict(dict)
    for (kind, name), row in zip(COLUMNS, matrix.T, strict=True):
        table[kind][name] = tuple(round(float(weight), 3) + 0.0 for weight in row)
    return dict(table)


def prior() -> np.ndarray:
    """Return the penalty on the weights' changes. Rare positions borrow from common ones by it."""
    every = [(stage, kind, name) for stage in range(4) for kind, name in COLUMNS]
    penalty = STIFFNESS * np.eye(len(every))
    for (a, one), (b, other) in combinations(enumerate(every), 2):
        are_kin = abs(one[0] - other[0]) + (one[1] != other[1]) == 1
        if are_kin and one[2] == other[2] != "goal":
            penalty[np.ix_([a, b], [a, b])] += LIKENESS * np.array([[1, -1], [-1, 1]])
    return penalty


def fit_turns() -> race.Table:
    rng, size, penalty = random.Random(f"{SEED} turns"), len(COLUMNS), prior()
    first = np.array([FIRST_GUESS[kind].get(name, (0,) * 4) for kind, name in COLUMNS], float).T
    matrix, seen = first.copy(), np.zeros_like(penalty)
    for number in range(ROUNDS):
        fitted, pull, surprises = Weights(as_table(matrix)), np.zeros((4, size)), []
        seen *= FADING
        for _ in range(GAMES_A_ROUND):
            for samples in self_play(fitted, rng):
                blame = 0.0
                for sample in reversed(samples):
                    blame = sample.surprise + TRACE * sample.leads_on * blame
                    own = slice(sample.stage * size, (sample.stage + 1) * size)
                    seen[own, own] += np.outer(sample.features, sample.features)
                    pull[sample.stage] += sample.features * np.clip(blame, -MAX_BLAME, MAX_BLAME)
                    surprises.append(sample.surprise)
        slope = pull.ravel() - (1 - FADING) * penalty @ (matrix - first).ravel()
        matrix += np.linalg.solve(seen + penalty, slope).reshape(4, size)
        spread = f"{np.mean(surprises):+.2f} ± {np.std(surprises):.2f}"
        print(f"round {number}: {len(surprises)} surprises of {spread} turns", flush=True)
    return as_table(matrix)


# From turns to chances: a logistic regression on who won games between default bots.

ODDS_GAMES = {2: 2000, 3: 500, 4: 400}
STRIDE = 5


def played(cats: int, rng: random.Random) -> Iterator[State[neko.View]]:
    """Yield the states of a game between default bots in which a seat is to move, and the last."""
    state = after_chance(neko.Game(cats).start(), rng)
    while (seat := state.to_move) is not None:
        yield state
        state = after_chance(state.play(neko.default_bot(state.view(seat), rng)), rng)
    yield state


def fit_odds() -> dict[str, tuple[float, ...]]:
    rng, races = random.Random(f"{SEED} odds"), []
    for cats, games in ODDS_GAMES.items():
        features, winners = [], []
        for _ in range(games):
            *states, end = played(cats, rng)
            turns = [state for state in states if isinstance(state.view(None).step, Turn)]
            seat = rng.randrange(cats)
            for state in turns[rng.randrange(STRIDE) :: STRIDE]:
                seen = Standings(view := state.view(seat))
                features.append([seen.standing(seen.scene, cat, view.turn) for cat in range(cats)])
                winners.append([(cat in end.winners) / len(end.winners) for cat in range(cats)])
        # Each weight is a straight line in the number of cats.
        races.append((np.kron([1, cats - 2], np.array(features, float)), np.array(winners)))
    size = 2 * len(Standing._fields)
    fitted, stiffness = np.zeros(size), np.diag(np.repeat([1.0, 100.0], size // 2))
    for _ in range(12):  # Newton's method
        slope, curve = -stiffness @ fitted, stiffness.copy()
        for x, won in races:
            odds = np.exp(x @ fitted)
            chances = odds / odds.sum(axis=1, keepdims=True)
            centred = x - np.einsum("nc,ncf->nf", chances, x)[:, None]
            slope += np.einsum("nc,ncf->f", won - chances, x)
            curve += np.einsum("nc,ncf,ncg->fg", chances, centred, centred)
        fitted += np.linalg.solve(curve, slope)
    return {
        name: tuple(round(float(base + more * step), 3) + 0.0 for more in range(3))
        for name, base, step in zip(Standing._fields, *fitted.reshape(2, -1), strict=True)
    }


# The error: how far the gap between two moves is from what playing both of them on finds.

DECISIONS, WORLDS, ROUNDS_PLAYED = 120, 12, 3
MIN_NOISE = 1e-4
"""A dozen worlds that all agree do not show that there is no noise."""


def played_on(state: State[neko.View], move: Move, luck: float) -> float:
    """Return the mover's chance a few rounds later. Equal `luck` gives like draws and tiles."""
    me, rolls = state.to_move, Counter[object]()
    stop = state.view(None).turns + ROUNDS_PLAYED * state.game.players + 1
    state, rng = state.play(move), random.Random(luck)
    while (seat := state.to_move) is not None and (seen := state.view(None)).turns < stop:
        if seat is CHANCE:
            roll = getattr(seen.step, "seat", None), getattr(seen.step, "place", None)
            rolls[roll] += 1
            state = state.play(state.roll(random.Random(f"{luck} {roll} {rolls[roll]}")))
        else:
            bot = neko.strong_bot if seat == me else neko.default_bot
            state = state.play(bot(state.view(seat), rng))
    return chance(state.view(me))


def fit_error() -> float:
    """Return the standard deviation of a gap's error, where the chances are even."""
    rng, rows = random.Random(f"{SEED} error"), []
    for number in range(DECISIONS):
        choices = [it for it in played((2, 2, 3, 4)[number % 4], rng) if len(it.moves()) > 1]
        state = rng.choice(choices)
        # The clues must be read as `sample` reads them, or the worlds would have other odds.
        values = Lookahead(view := state.view(state.to_move), neko.picks_evenly).move_values()
        best, *others = sorted(values, key=values.__getitem__, reverse=True)
        other, gaps = rng.choice(others[:4]), []
        for _ in range(WORLDS):
            world, luck = view.game.sample(view, rng), rng.random()
            gaps.append(played_on(world, best, luck) - played_on(world, other, luck))
        mean, noise = (values[best] + values[other]) / 2, np.var(gaps, ddof=1) / WORLDS
        rows.append((values[best] - values[other], np.mean(gaps), noise, 4 * mean * (1 - mean)))
    said, found, noise, scale = np.array(rows).T
    # Paule and Mandel's estimate: the error that, with the sampling noise, explains the misses.
    errors = np.arange(0, 0.5, 0.001)
    spreads = np.outer(errors, scale) ** 2 + noise + MIN_NOISE
    error = errors[np.argmax(((found - said) ** 2 / spreads).mean(axis=1) <= 1)]
    print(f"gaps: said {said.mean():.4f}, found {found.mean():.4f}; error {error:.3f}")
    return round(float(error), 3)


TEMPLATE = '''"""Maigo-Neko's fitted weights. benchmarks/neko_fitting.py writes this file."""

TURNS = {{
{turns}}}
"""By kind of plan, the turns that each feature costs with 0, 1, 2 and 3 House cards face down."""

ODDS = {{
{odds}}}
"""What each feature adds to the log of a cat's odds, with 2, 3 and 4 cats."""

ERROR = {error}
"""The standard deviation of the error in the gap between two moves, where the chances are even."""
'''


def write(turns: race.Table, odds: Mapping[str, Sequence[float]], error: float) -> None:
    def rows(table: Mapping[str, Sequence[float]], indent: str) -> str:
        return "".join(f'{indent}"{name}": {row},\n' for name, row in table.items())

    kinds = "".join(f'    "{kind}": {{\n{rows(turns[kind], 8 * " ")}    }},\n' for kind in turns)
    text = TEMPLATE.format(turns=kinds, odds=rows(odds, 4 * " "), error=error)
    Path(weights.__file__).write_text(text, encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=("turns", "odds", "error"))
    part = parser.parse_args().part
    write(
        fit_turns() if part == "turns" else weights.TURNS,
        fit_odds() if part == "odds" else weights.ODDS,
        fit_error() if part == "error" else weights.ERROR,
    )


if __name__ == "__main__":
    main()

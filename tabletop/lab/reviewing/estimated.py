"""The judge of a game that is too large to solve, and has an estimate of its own."""

import random
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache, partial, reduce
from statistics import fmean
from typing import Any

from tabletop import games
from tabletop.core import CHANCE, Bot, Game, InexactWarning, Move, MoveValue, State, View
from tabletop.core.bots import choose
from tabletop.core.dice import after_chance
from tabletop.core.seats import Names
from tabletop.lab.reviewing.judge import Stretch

WORLDS = 40
"""Over how many worlds that fit the seat's view the mean of what could have come is taken."""
WORLDS_UNDER_OWN_RULES = 8
"""Each is then found by trial and error."""

GoOn = Callable[[State[Any], random.Random], State[Any]]

# Own rules would warn at every sample. The `caveat` says it once.
_quietly = partial(warnings.catch_warnings, action="ignore", category=InexactWarning)


class Estimated:
    """A `Judge` that asks the game's "values" part.

    Args:
        bots: Those that are known to have played, by seat.
    """

    is_chance = True
    note = (
        "The chances are estimates, fitted to games between bots. A difference within their error"
        " is not counted as a mistake."
    )

    def __init__(self, game: Game[Any], seat: int, bots: Mapping[int, Bot]) -> None:
        self._values, self._seat, self._bots = games.part(game, "values"), seat, bots
        self.caveat: str | None = self._values.caveat(game)

    def move_values(self, view: View) -> dict[Move, MoveValue]:
        with _quietly():
            return dict(self._values.move_values(view, self._bots))

    def explain(self, view: View, move: Move, best: Move, names: Names) -> str:
        with _quietly():
            return str(self._values.explain(view, move, best, names, self._bots))

    def remarks(self, view: View, names: Names) -> list[str]:
        notes = getattr(self._values, "notes", None)
        with _quietly():
            return list(notes(view, names, self._bots)) if notes else []

    def start(self, state: State[Any]) -> float:
        return self._chance(state.view(self._seat))

    def _chance(self, view: View) -> float:
        with _quietly():
            return float(self._values.chance(view, self._bots))

    def stretches(self, states: Sequence[State[Any]], moves: Sequence[Move]) -> Iterator[Stretch]:
        # One seed for all games would give them all the same error, which would not average out.
        rng = random.Random(" ".join(map(str, states[-1].view(self._seat).log)))
        start, before = 0, self.start(states[0])
        while start < len(moves):
            end = _end_of_stretch(states, start)
            view, value = states[start].view(self._seat), self.start(states[end])
            played_by = {state.to_move for state in states[start:end]}
            is_unveiling = played_by == {CHANCE} or self._values.is_luck(view)
            go_on: GoOn | None = None
            if is_unveiling:
                go_on = after_chance if view.to_move is CHANCE else self._unveil
            elif played_by == {self._seat} or end - start > 1:
                go_on = partial(_replay, moves[start:end])
            if states[end].to_move is view.to_move is CHANCE:  # the match stops in mid-roll
                go_on = None
            mean = self._mean_after(view, go_on, rng) if go_on else None
            if mean is None:
                mean = before if is_unveiling else value
            has_others = not is_unveiling and played_by != {self._seat}
            yield Stretch(start, end, value, value - mean, mean - before if has_others else None)
            start, before = end, value

    def _mean_after(self, view: View, go_on: GoOn, rng: random.Random) -> float | None:
        """Return the seat's mean chance after `go_on`, or None if no world fits its view."""
        game, chance, chances = view.game, cache(self._chance), []
        for _ in range(WORLDS_UNDER_OWN_RULES if game.own_rules else WORLDS):
            with _quietly(), suppress(ValueError):  # these moves may not be legal in that world
                chances.append(chance(go_on(game.sample(view, rng), rng).view(self._seat)))
        return fmean(chances) if chances else None

    def _unveil(self, world: State[Any], rng: random.Random) -> State[Any]:
        moves, bot = world.moves(), self._bots.get(world.to_move or 0)
        if len(moves) > 1 and bot and bot in (world.game.default_bot, world.game.bots["strong"]):
            return world.play(choose(bot, world, rng)[0])
        return world.play(rng.choice(moves))


def _replay(moves: Sequence[Move], world: State[Any], rng: random.Random) -> State[Any]:
    return reduce(State.play, moves, world)


def _end_of_stretch(states: Sequence[State[Any]], start: int) -> int:
    """Return the end of a run of chance's moves, of choices at the same time, or of one move."""
    last = len(states) - 1
    if states[start].to_move is CHANCE:
        return next((n for n in range(start, last) if states[n].to_move is not CHANCE), last)
    return min(start + len(states[start].choosers), last)

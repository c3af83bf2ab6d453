"""Sampling under own rules, whose events do not say which moves made them.

Replay the game with guesses. Where it parts from the view, change the deal or that round's
guesses, and keep the change if the replay then gets further.
"""

from __future__ import annotations

import random
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from tabletop.core import CHANCE, TRUTH, Move, State
from tabletop.core.events import Log
from tabletop.core.own_rules import title_of
from tabletop.core.seats import listing
from tabletop.mia.events import Connected, Won
from tabletop.mia.knowledge import Round
from tabletop.mia.moves import Deal
from tabletop.mia.parts import OWN_TASK, swapped
from tabletop.mia.position import Position
from tabletop.mia.reasoning.reading import IMPOSSIBLE
from tabletop.mia.reasoning.sampling import Plan, Replay, plan_for
from tabletop.mia.view import View

_FRESH_STARTS, _CHANGES = 12, 80


def guess(view: View, start: Callable[[], Position], rng: random.Random) -> State[View]:
    """Return a state that gives this view.

    Raises ValueError if about a thousand replays find none.
    """
    plan = plan_for(view)
    for _ in range(_FRESH_STARTS):
        best = Attempt(plan, start(), rng.random(), {})
        for _ in range(_CHANGES):
            if best.found:
                return best.found
            other = best.changed(start(), rng)
            # The deal that was drawn fits later events, so it is seldom given up for no gain.
            gain = other.tiles != best.tiles and rng.random() < 0.75
            if other.found or other.matched >= best.matched + gain:
                best = other
    rules = listing(map(title_of, view.game.own_rules))
    raise ValueError(f"No state was found that fits this view: sampling cannot follow {rules}.")


class Attempt(Replay):
    """One guess at the game behind a view, which is replayed as soon as it is made.

    Attributes:
        seed: Draws the world. `seeds` has another for each round whose guesses were changed.
        matched: How many of the view's events it gave.
        found: The state, if it gave the whole view.
    """

    def __init__(
        self,
        plan: Plan,
        start: Position,
        seed: float,
        seeds: dict[int, float],
        tiles: tuple[str, ...] = (),
    ) -> None:
        super().__init__(plan, start, random.Random(seed))
        self.seed, self.seeds = seed, seeds
        try:
            drawn = self.first_deal()
        except IMPOSSIBLE:  # no swap by the Bartender explains the tiles
            drawn = self.world.filled(self.world.spare(self.view.game.tiles))
        self.tiles, self.matched = tiles or drawn, 0
        self.contact = self.tiles.index("agent")
        self.found = self._play_out()

    def _play_out(self) -> State[View] | None:
        view, round = self.view, None
        state: State[View]
        for _ in range(10 * len(view.events) + 100):  # own steps may go on unseen for ever
            state = State(self.position)
            fits, self.matched = self._compared(state)
            if not fits:
                break
            if self.matched == len(view.events) and state.view(view.seat) == view:
                return state
            if state.to_move is None:
                break
            if round != self.position.round:
                round = self.position.round
                self.rng = random.Random(f"{self.seeds.get(round, self.seed)} {round}")
            self._move(state)
        return None

    def _compared(self, state: State[Any]) -> tuple[bool, int]:
        """Return whether the seat's events in this state all fit the view, and how many do."""
        matched, events = self.matched, self.view.events
        for event in self._seen(state).since(matched):
            if events[matched : matched + 1] != (event,):
                return False, matched
            matched += 1
        return True, matched

    def _seen(self, state: State[Any]) -> Log:
        log = state._position.log
        return log if self.view.seat is TRUTH else log.seen_by(self.view.seat)

    def _move(self, state: State[Any]) -> None:
        """Make the usual scripted move if that fits the view, or else the best fitting one."""
        before = self.position
        task = getattr(before.pending[0], "task", OWN_TASK)
        with suppress(*IMPOSSIBLE, StopIteration):
            self.position = before.copy()
            if task == "deal":
                self.play(Deal(self.tiles[len(before.tiles)]))
                return
            if task != OWN_TASK:
                act, event, now = self.plan.script[self.matched]
                act(self, event, now)
                if self._compared(State(self.position))[1] > self.matched:
                    return
        self.position = before
        self.play(self.unscripted(state))

    def unscripted(self, state: State[Any]) -> Move:
        """Return the move that fits the view furthest."""
        moves = self.rng.sample(state.moves(), len(state.moves()))
        return max(moves, key=lambda move: self._reach(state.play(move), 2))

    def _reach(self, state: State[Any], rolls: int) -> tuple[bool, int]:
        """Return how far a state can fit the view, with the best outcome of up to `rolls` rolls."""
        here = self._compared(state)
        if not (here[0] and rolls and state.to_move is CHANCE):
            return here
        return max(here, *(self._reach(state.play(move), rolls - 1) for move in state.moves()))

    def play(self, move: Move) -> None:
        if move not in self.waiting().moves(self.position):
            raise ValueError(f"An own rule does not allow {move} here.")
        super().play(move)

    def hiding_place(self, now: Round) -> str:
        """Return the round's hiding place, or at times another: an own rule may have moved it."""
        if now.number in self.seeds and self.rng.random() < 0.4:
            return self.rng.choice(self.position.locations)
        return super().hiding_place(now)

    def changed(self, start: Position, rng: random.Random) -> Attempt:
        tiles, seeds, round = self.tiles, dict(self.seeds), self.position.round
        pair = self._misplaced(rng)
        if rng.random() < (0.8 if pair else 0.3):
            tiles = swapped(tiles, *pair or rng.sample(range(1, len(tiles)), 2))
        else:
            seeds[round if rng.random() < 0.7 else rng.randint(0, round)] = rng.random()
        return Attempt(self.plan, start, self.seed, seeds, tiles)

    def _misplaced(self, rng: random.Random) -> tuple[int, int] | None:
        """Return two seats of the deal to exchange, if the replay showed a wrong tile."""
        shown = self._seen(State(self.position)).since(self.matched)
        now, seats = self.position.tiles, range(1, len(self.tiles))
        match shown[:1] + self.view.events[self.matched :][:1]:
            case Connected(int(got), _), Connected(int(wanted), _) if got != wanted:
                pair = got, wanted
            case Connected(_, int(got)), Connected(_, int(wanted)):
                pair = got, wanted
            case Won(won), Won(winners) if {*won} - {*winners} - {0} and {*winners} - {*won} - {0}:
                pair = max({*won} - {*winners}), max({*winners} - {*won})
            case object(seat=seat, role=str()) as event, object(seat=same, role=str(role)) if (
                seat == same
            ):
                holders = [at for at in seats if (*now, *self.tiles[len(now) :])[at] == role]
                pair = getattr(event, "target", seat), rng.choice(holders or seats)
            case _:
                return None
        # An own rule may have moved either tile: it may be the seat that matters, or the tile.
        dealt_to = {self.tiles[at]: at for at in rng.sample(seats, len(seats))}
        was = {at: dealt_to.get(role, at) for at, role in enumerate(now)}
        first, second = (
            rng.choice([was.get(at, at), was.get(at, at), at, rng.choice(seats)]) for at in pair
        )
        return (first, second) if first and second else None

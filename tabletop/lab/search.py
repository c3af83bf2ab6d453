"""Information-set Monte Carlo tree search: a bot for any game.

It cannot see the state, so each simulation starts by imagining one that fits its view. It then
walks down a tree of moves, adds one, plays on to the end or to the game's `estimate`, and tells
each move on the way what its player got. One tree serves all the imagined states, so a move must do
well on average. (Cowling, Powley and Whitehouse called this single-observer ISMCTS.)
"""

import math
import random
import warnings
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from itertools import cycle
from typing import Any

from tabletop.core import CHANCE, Advice, Bot, InexactWarning, Move, State, View, explained
from tabletop.core.dice import random_move
from tabletop.core.seating import checked_bot
from tabletop.core.seats import counted
from tabletop.lab.schedule import checked_count, peeking

CURIOSITY = 1.4
"""How much a move's being little tried counts, in standard deviations of the scores."""
PATIENCE = 100
"""How often a move is tried before the tree grows past an estimate that follows it."""
SAMPLES, REUSE = 30, 10
"""Imagining is slow. A search imagines 30 states, and one more for every 10 simulations."""


@dataclass
class Node:
    """One move in the tree.

    Attributes:
        total: The sum of its player's scores over its tries. `squares` sums their squares.
        offers: How often it was legal. That depends on the imagined state.
        replies: The moves that came next, by what the searching seat had seen in between.
    """

    tries: int = 0
    total: float = 0.0
    squares: float = 0.0
    offers: int = 0
    replies: dict[Hashable, dict[Move, "Node"]] = field(default_factory=dict)

    def promise(self, spread: float) -> float:
        """Return the UCB1 score: the mean score so far, plus a bonus for being little tried."""
        doubt = math.sqrt(math.log(self.offers) / self.tries)
        return self.total / self.tries + CURIOSITY * spread * doubt


def most_promising(nodes: dict[Move, Node]) -> Move:
    """Return the move to try next, by UCB1.

    The bonus is scaled by how much the scores vary, so it suits chips as well as wins.
    """
    for move, node in nodes.items():
        if len(nodes) * node.tries**2 < node.offers:  # a rare prize may not have shown itself yet
            return move
    mean = sum(node.total / node.tries for node in nodes.values()) / len(nodes)
    variance = sum(node.squares / node.tries for node in nodes.values()) / len(nodes) - mean**2
    spread = math.sqrt(variance) if variance > 1e-12 * mean**2 else 1 + abs(mean)  # all alike
    return max(nodes, key=lambda move: nodes[move].promise(spread))


def search(
    view: View,
    imagine: Callable[[], State[Any]],
    simulations: int,
    finish: Callable[[State[Any]], Sequence[float]],
    rng: random.Random,
) -> dict[Move, Node]:
    """Grow the tree, and return its first level: what was learnt of each legal move."""
    root, for_stakes = Node(), False
    for _ in range(simulations):
        start = imagine()
        # Only what a move adds to the estimate counts, not the luck of the imagined state.
        before = view.game.estimate(start) or [0] * view.game.players
        state, path = descend(root, start, view, rng)
        payoffs = finish(state)
        for_stakes = for_stakes or not all(0 <= payoff <= 1 for payoff in payoffs)
        if not any(payoffs) and not for_stakes:  # a draw beats a loss: it is a share of a win
            payoffs = [1 / max(2, len(payoffs))] * len(payoffs)
        for seat, node in path:
            score = payoffs[seat] - before[seat]
            node.tries += 1
            node.total += score
            node.squares += score**2
    [first_moves] = root.replies.values()
    return first_moves


def descend(
    node: Node, state: State[Any], view: View, rng: random.Random
) -> tuple[State[Any], list[tuple[int, Node]]]:
    """Follow the most promising moves, up to an estimate or a move that was never tried.

    Returns the state that is reached, and the seat and node of each move on the way.
    """
    path: list[tuple[int, Node]] = []
    known = len(view.log)
    while (seat := state.to_move) is not None:
        if path and node.tries < PATIENCE and state.game.estimate(state) is not None:
            break
        if seat is CHANCE:
            state = state.play(random_move(state, rng))
            continue
        seen = state.view(view.seat).log.since(known)
        known += len(seen)
        replies = node.replies.setdefault((seat, seen), {})
        nodes = {m: replies.get(m) or replies.setdefault(m, Node()) for m in state.moves()}
        for offered in nodes.values():
            offered.offers += 1
        untried = [move for move in nodes if not nodes[move].tries]
        move = rng.choice(untried) if untried else most_promising(nodes)
        state, node = state.play(move), nodes[move]
        path.append((seat, node))
        if untried:
            break
    return state, path


def play_out(state: State[Any], bot: Bot | None, moves: int, rng: random.Random) -> Sequence[float]:
    """Play on like `bot`, or at random, and return the payoffs or the first estimate on the way."""
    for _ in range(moves):
        if (seat := state.to_move) is None:
            break
        if (estimate := state.game.estimate(state)) is not None:
            return estimate
        if bot and seat is not CHANCE:
            state = state.play(bot(state.view(seat), rng))
        else:
            state = state.play(random_move(state, rng))
    return state.payoffs  # all 0 if it drags on


def _sample(view: View, rng: random.Random) -> State[Any]:
    """Return a state that fits the view, with no `InexactWarning`: a rough one will do here."""
    if not view.game.inexact:
        return view.game.sample(view, rng)
    with warnings.catch_warnings(action="ignore", category=InexactWarning):
        return view.game.sample(view, rng)


def search_bot(
    simulations: int = 100,
    *,
    playout: Bot | str | None = None,
    horizon: int = 400,
    peek: bool = False,
) -> Bot:
    """Return a bot that chooses by tree search, for any game that has `sample`.

    Raises ValueError unless `simulations` and `horizon` are whole numbers from 1 up.

    Args:
        simulations: How many games it imagines for each move.
        playout: The bot that plays every seat beyond the tree, until the game ends or offers an
            estimate. None plays at random.
        horizon: An imagined game is called a draw after this many more moves.
        peek: Cheat, by imagining only the true state. See `peeking`.
    """
    checked_count("simulations", simulations)
    checked_count("horizon", horizon)

    def advise(view: View, imagine: Callable[[], State[Any]], rng: random.Random) -> Advice:
        if len(view.moves) == 1:
            return Advice(view.moves[0], "It is the only legal move.")
        bot = None if playout is None else checked_bot(view.game, playout)
        nodes = search(view, imagine, simulations, lambda s: play_out(s, bot, horizon, rng), rng)
        # Shuffled, so that a tie does not always go to the move that is listed first.
        moves = rng.sample(view.moves, len(view.moves))
        best, second, *_ = sorted(moves, key=lambda m: (-nodes[m].tries, -nodes[m].total))
        method = f"I imagined {counted(simulations, 'game')}, and tried a move more if it did well."
        shares = f"This one got {nodes[best].tries} of them, and the next {nodes[second].tries}."
        return Advice(best, f"{method} {shares}")

    def honest(view: View, rng: random.Random) -> Advice:
        states = cycle(_sample(view, rng) for _ in range(SAMPLES + simulations // REUSE))
        return advise(view, lambda: next(states), rng)

    def cheat(state: State[Any], rng: random.Random) -> Move:
        return advise(state.view(state.to_move), lambda: state, rng).move

    honest.__name__ = cheat.__name__ = "search"
    return peeking(cheat) if peek else explained(honest)

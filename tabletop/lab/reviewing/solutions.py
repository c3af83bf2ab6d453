"""Which solution of a small game its values go by, and the words that say so."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple

from tabletop.core import Game, NotKnown
from tabletop.core.seats import listing
from tabletop.kit.exploring import forget_if_edited, until_edited
from tabletop.kit.faults import FaultyGame
from tabletop.kit.view import amount
from tabletop.kit.walking import GameTooLarge
from tabletop.lab.reviewing.judge import Judge, Slices
from tabletop.lab.solver import cfr
from tabletop.lab.solver.equilibria import Equilibrium, equilibria
from tabletop.lab.solver.induction import Induction, backward_induction
from tabletop.lab.solver.plans import count_cells
from tabletop.lab.solver.solution import Solution
from tabletop.lab.solver.strategies import HALF_A_WIN, Strategy
from tabletop.lab.solver.tree import Result, Tree, is_won_lost_or_drawn
from tabletop.lab.solver.unreached import with_best_unreached

ROUNDING = 1e-9
ITERATIONS = 1000
MAX_CELLS = 2_000
"""A game with more ways to pick plans than this is solved by iteration, if it can be."""
MAX_EQUILIBRIA = 16
"""Of more, only these are asked whether a move is a best one."""


class Solved(NamedTuple):
    """A game's solution, with what a judge must know of it.

    Attributes:
        solutions: The one that the values go by, and then any other equilibria.
        judges: Those that have been prepared, by seat.
        error: How far a best move may seem to fall short.
    """

    solutions: Sequence[Any]
    is_chance: bool
    halves_draws: bool
    note: str
    judges: dict[int, Judge]
    error: float = ROUNDING


def solved(game: Game[Any], most_states: int) -> Slices[Solved]:
    """Return a game's solution, which is found only once. Raises `NotKnown` or `FaultyGame`."""
    kept: dict[int, Solved | str] = {}
    with suppress(TypeError):  # an option such as a dict cannot be a cache's key
        forget_if_edited(game)
        kept = _kept(game)
    if most_states not in kept:
        try:
            kept[most_states] = yield from _solving(game, most_states)
        except FaultyGame:
            raise
        except GameTooLarge:
            kept[most_states] = f"{game.title} is too large to solve here."
        except ValueError as error:
            kept[most_states] = str(error)
    if isinstance(found := kept[most_states], str):
        raise NotKnown(f"What the moves are worth is not known. {found}")
    return found


@until_edited
@lru_cache(maxsize=8)
def _kept(game: Game[Any]) -> dict[int, Solved | str]:
    return {}


def _solving(game: Game[Any], most_states: int) -> Slices[Solved]:
    yield 0
    if induction := backward_induction(game, most_states):
        return _in_the_open(induction)
    yield 0
    tree = Tree(game, most_states)
    yield 0
    if not _is_a_duel(tree.results):
        return _by_equilibria(game, tree.results)
    if count_cells(tree) <= MAX_CELLS:
        with suppress(ValueError):
            return _by_equilibria(game, tree.results)
    solution = yield from _by_regrets(tree)
    error = 4 * float(solution.exploitability) + 2 * ROUNDING
    note = (
        "The values suppose that the other player keeps to the game's solution, which was found"
        f" to within {solution.exploitability:.1g}."
    )
    return _with_note([solution], tree.results, note)._replace(error=error)


def _by_regrets(tree: Tree) -> Slices[Solution]:
    """Do in slices what `lab.solve` does."""
    rounds = cfr.rounds(tree)
    for done in range(ITERATIONS):
        weights = next(rounds)
        yield done / ITERATIONS
    found = Strategy(tree, [cfr.in_proportion(tree, seat, weights[seat]) for seat in tree.seats])
    found = with_best_unreached(found, ITERATIONS, 0)
    return Solution(found, {ITERATIONS: float(found.exploitability)})


def _in_the_open(induction: Induction) -> Solved:
    results = {node.result for node in induction._positions.nodes if node.mover is None}
    note = "The values are exact, by backward induction: they suppose best play from then on."
    if induction.has_ties and induction.game.players > 1 and not _is_a_duel(results):
        with suppress(ValueError):  # how the others break their ties may matter
            return _by_equilibria(induction.game, results, induction.payoffs)
        note += " Of moves that pay a player the same, the first is supposed."
    return _with_note([induction], results, note)


def _by_equilibria(
    game: Game[Any], results: Collection[Result], paying: Sequence[Any] = ()
) -> Solved:
    """Judge by the game's equilibria. One that is `paying` as `lab.solve` does comes first."""
    are_all = game.players == 2
    try:
        found = equilibria(game)
    except GameTooLarge:
        found, are_all = equilibria(game, pure=True), False
    if not found:
        raise ValueError(f"{game.title} has only mixed equilibria, which cannot be found here.")
    perfect = [each for each in found[: 20 * MAX_EQUILIBRIA] if each.is_subgame_perfect]
    perfect.sort(key=lambda each: each.payoffs != paying)
    chosen = (perfect or found[:MAX_EQUILIBRIA])[:MAX_EQUILIBRIA]
    note = "The values are exact, supposing that the others keep to "
    if _is_a_duel(results):  # all pay the same, and the one that mixes most meets most positions
        chosen = [max(chosen, key=_moves_made)]
        note += "the game's solution." if len(found) == 1 else "one of the game's solutions."
    elif len(found) == 1 and (are_all or game.players == 1):
        note += "the game's one equilibrium."
    else:
        kind = "a subgame perfect" if perfect and len(perfect) < len(found) else "an"
        note += (
            f"{kind} equilibrium, the one that pays {listing(map(amount, chosen[0].payoffs))}."
            " A move that is best in another such equilibrium is not counted as a mistake."
        )
    return _with_note(chosen, results, note)


def _moves_made(equilibrium: Equilibrium) -> int:
    return sum(bool(p) for view in equilibrium.views for p in equilibrium.policy(view).values())


def _is_a_duel(results: Collection[Result]) -> bool:
    """Are there two players, each of whom gains just what the other loses?"""
    totals = {(len(paid), round(float(sum(paid)), 9)) for paid, _ in results}
    return is_won_lost_or_drawn(results) or [players for players, _ in totals] == [2]


def _with_note(solutions: Sequence[Any], results: Collection[Result], note: str) -> Solved:
    halves_draws = is_won_lost_or_drawn(results)
    has_stakes = any(is_set and any(paid) for paid, is_set in results)
    is_chance = halves_draws or not has_stakes
    note = f"{note} {HALF_A_WIN}" if halves_draws else note
    return Solved(solutions, is_chance, halves_draws, note, {})

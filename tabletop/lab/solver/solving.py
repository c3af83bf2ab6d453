"""Solving a game, and measuring how exploitable a strategy is."""

from __future__ import annotations

import math
from contextlib import suppress
from numbers import Real
from typing import TYPE_CHECKING, Any

from tabletop.core import Game, View
from tabletop.core.seating import checked_game
from tabletop.core.seats import counted
from tabletop.lab.schedule import checked_count
from tabletop.lab.solver import cfr
from tabletop.lab.solver.strategies import HALF_A_WIN, Exploitability, Strategy, read_strategy
from tabletop.lab.solver.tree import MAX_STATES, Tree, quoted
from tabletop.lab.solver.unreached import unreached, with_best_unreached
from tabletop.progress import progress_bar

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def solve(
    game: Game[Any],
    iterations: int = 1000,
    *,
    until: float = 0.0,
    most_states: int = MAX_STATES,
    progress: bool = True,
) -> Solution:
    """Return an equilibrium, found by CFR+, as a `Solution`.

    An interrupt keeps the strategy so far.

    Args:
        game: Of two players, who forget nothing, and whose payoffs always have the same sum.
            In one that is won, lost or drawn, a draw counts as half a win.
        iterations: How many times each seat revises its strategy, at most.
        until: Stop once the exploitability is found to be below this.
        most_states: A larger game raises `kit.GameTooLarge`.
        progress: Show a progress bar.

    Raises:
        kit.FaultyGame: If its rules have a fault that would make the answer wrong.
        ValueError: If the game is of another kind.
    """
    iterations, limit = checked_count("iterations", iterations), until
    if not isinstance(limit, Real) or not float(limit) >= 0:
        raise ValueError(f"until is an exploitability from 0 up, such as 0.001, not {until!r}.")
    if checked_game(game, "The solver").players != 2:
        raise ValueError(f"The solver takes games of two players, and {game!r} is not one.")
    tree = _tree(game, most_states, progress)
    _check_constant_sum(tree)
    history: dict[int, float] = {}
    found = None
    with (
        suppress(KeyboardInterrupt),
        progress_bar(iterations, f"Solving {game.title}", progress, "iteration") as advance,
    ):
        for done, weights in enumerate(cfr.rounds(tree), 1):
            advance()
            # Measuring costs as much as an iteration, so it is done ever more seldom.
            if done < iterations and done < 1.1 * max(history, default=0):
                continue
            found = Strategy(tree, [cfr.in_proportion(tree, s, weights[s]) for s in (0, 1)])
            history[done] = float(found.exploitability)
            if done == iterations or history[done] < until:
                break
    if found is None or not history:
        raise KeyboardInterrupt
    done = max(history)
    found = with_best_unreached(found, done, until)
    history[done] = float(found.exploitability)
    return Solution(found, history)


def exploitability(
    game: Game[Any], strategy: Any, *, most_states: int = MAX_STATES, progress: bool = True
) -> Exploitability:
    """Return exactly what a strategy loses to its best responses.

    Args:
        strategy: For both seats: a function from a view to a move or to `{move: probability}`, a
            bot that rolls no dice, a `Solution` or its bot, or "uniform".

    Raises:
        ValueError: For a game that `solve` refuses, or a strategy whose odds cannot be known.
    """
    return read_strategy(_tree(game, most_states, progress), strategy).exploitability


def _check_constant_sum(tree: Tree) -> None:
    first, *others = ((float(sum(paid)), line) for (paid, _), line in tree.results.items())
    for total, line in others:
        if not tree.halves_draws and not math.isclose(total, first[0], abs_tol=1e-9):
            raise ValueError(
                "The solver needs payoffs that always add up to the same, so that one player's "
                f"gain is the other's loss. They add up to {first[0]:g} after {quoted(first[1])}, "
                f"but to {total:g} after {quoted(line)}."
            )


def _tree(game: Game[Any], most_states: int, progress: bool) -> Tree:
    checked_game(game, "The solver")
    with progress_bar(None, f"Exploring {game.title}", progress, "state") as advance:
        return Tree(game, checked_count("most_states", most_states), advance)


class Solution(Strategy):
    """The strategy that `solve` found. It shows itself as a table.

    Attributes:
        iterations: How many it took.
        history: The exploitability after some of the iterations, by their number.
    """

    def __init__(self, strategy: Strategy, history: dict[int, float]) -> None:
        super().__init__(strategy._tree, strategy._odds)
        self.history, self.iterations = history, max(history)
        self._unreached = unreached(self._tree, self._odds, self.iterations)

    def reaches(self, view: View) -> bool:
        """Return whether play comes to this view if both seats keep to the solution.

        Raises ValueError for a view that `policy` refuses.
        """
        self.policy(view)
        return view not in self._unreached[view.seat or 0]

    def plot(self, ax: Axes | None = None) -> Any:
        """Draw how the exploitability fell.

        Returns `ax` if it is given, and otherwise a new `Chart`.
        """
        from tabletop.art.charts import Convergence

        chart = Convergence(self._title(), self.history)
        return chart if ax is None else chart.draw_on(ax)

    def _title(self) -> str:
        return f"{self.game.title}, after {counted(self.iterations, 'iteration')} of CFR+"

    def _plays(self, view: View) -> str:
        plays = super()._plays(view)
        return plays if self.reaches(view) else f"{plays} (never reached)"

    def _notes(self) -> list[str]:
        notes = [
            f"{self.game.names[0]} can expect {self.value:.4f} a game. "
            f"The exploitability is {self.exploitability:.2g}."
        ]
        if self._tree.halves_draws:
            notes.append(HALF_A_WIN)
        if any(self._unreached):
            notes.append(
                "“Never reached” follows a move that the solution all but never makes. It shows "
                "the best play after such a slip, or the play that keeps the slip from paying."
            )
        return notes

"""What `solve` returns: a strategy, how it was found, and which views its play never reaches."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING, Any

from tabletop.core import View
from tabletop.core.seats import counted
from tabletop.lab.solver.strategies import HALF_A_WIN, Strategy
from tabletop.lab.solver.unreached import Choices, unreached

if TYPE_CHECKING:
    from matplotlib.axes import Axes


class Solution(Strategy):
    """The strategy that `solve` found. It shows itself as a table.

    Attributes:
        iterations: How many it took. Backward induction takes one.
        history: The exploitability after some of the iterations, by their number.
    """

    def __init__(self, strategy: Strategy, history: dict[int, float]) -> None:
        super().__init__(strategy._tree, strategy._odds)
        self.history, self.iterations = history, max(history)

    @cached_property
    def _unreached(self) -> Choices:
        return unreached(self._tree, self._odds, self.iterations)

    def reaches(self, view: View) -> bool:
        """Return whether play comes to this view if all seats keep to the solution.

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
        if self._halves_draws:
            notes.append(HALF_A_WIN)
        if any(self._unreached):
            notes.append(
                "“Never reached” follows a move that the solution all but never makes. It shows "
                "the best play after such a slip, or the play that keeps the slip from paying."
            )
        return notes

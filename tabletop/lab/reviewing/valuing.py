"""A value for every legal move, from the view of the seat that is to move."""

import warnings
from collections.abc import Mapping
from typing import Any

from tabletop import games, kit
from tabletop.core import Bot, Game, InexactWarning, Match, Move, MoveValue, View
from tabletop.core.bots_behind import bots_behind
from tabletop.lab.reports import Cell, Report
from tabletop.lab.reviewing.estimated import Estimated
from tabletop.lab.reviewing.exact import InTheOpen, WithSecrets
from tabletop.lab.reviewing.judge import Judge, Slices, finished, written
from tabletop.lab.reviewing.solutions import solved
from tabletop.lab.solver.induction import Induction
from tabletop.lab.solver.tree import MAX_STATES


class MoveValues(dict[Move, MoveValue]):
    """What `move_values` returns: a dict, best move first, that shows itself as a table.

    Attributes:
        is_chance: Are the values chances to win, and not expected payoffs?
        note: How they were found, and what they assume.
        caveat: The switches or own rules that the estimate was not made for, or None.
    """

    def __init__(self, view: View, judge: Judge) -> None:
        values = judge.move_values(view)
        super().__init__(sorted(values.items(), key=lambda pair: -pair[1]))
        self.is_chance, self.note, self.caveat = judge.is_chance, judge.note, judge.caveat
        self._names = view.game.names
        self._title = f"The moves of {self._names[view.seat or 0]}"

    @property
    def is_judged(self) -> bool:
        """False if the estimate knows nothing of these moves. The `caveat` then says why."""
        return not self.caveat or any(value.error < 1 for value in self.values())

    def is_mistake(self, move: Move) -> bool:
        """Return whether a move falls short of the best by more than its error."""
        return max(self.values()) - self[move] > self[move].error

    def _repr_html_(self) -> str:
        rows: list[list[Cell]] = [
            [
                str(move),
                written(it, self.is_chance),
                "yes" if self.is_mistake(move) else "no",
                it.tell(self._names),
            ]
            for move, it in self.items()
        ]
        columns = (
            "move",
            "chance to win" if self.is_chance else "expected payoff",
            "a mistake",
            "why",
        )
        notes = [words for words in (self.caveat, self.note) if words]
        return Report(self._title, columns, rows, notes)._repr_html_()


def move_values(view: View) -> MoveValues:
    """Return the seat's chance to win after each legal move, or its expected payoff.

    It goes by the view alone, and gives the same every time. In a small game the values are exact,
    from the solution. In a cat game they are estimates, and `InexactWarning` tells of any switch or
    own rule that they were not made for.

    >>> from tabletop.examples import kuhn
    >>> state = Match(kuhn.Game(), moves=["deal king", "deal jack", "check", "bet"]).state
    >>> {str(move): value for move, value in move_values(state.view(0)).items()}
    {'call': 2.0, 'fold': -1.0}

    Raises:
        ValueError: Unless the view's own seat is to move.
        NotKnown: If the game is too large to solve, or no equilibrium of it can be found.
        kit.FaultyGame: If its rules have a fault that would make the values wrong.
    """
    if not isinstance(view, View) or view.seat != view.to_move or not view.moves:
        raise ValueError(
            "Moves are valued from a view whose own seat is to move, such as "
            "state.view(state.to_move)."
        )
    seat = view.game.check_seat(view.seat)
    values = MoveValues(view, finished(judge_for(view.game, seat, {}, MAX_STATES)))
    warn_of(values.caveat)
    return values


def valuing(match: Match[Any], view: View, most_states: int) -> Slices[MoveValues]:
    """Do in slices what `move_values` does, allowing for how the bots of this match play."""
    judge = yield from judge_for(match.game, view.seat or 0, known_bots(match), most_states)
    return MoveValues(view, judge)


def judge_for(
    game: Game[Any], seat: int, bots: Mapping[int, Bot], most_states: int
) -> Slices[Judge]:
    """Return the judge of one seat of a game. Raises `NotKnown` or `FaultyGame`."""
    if _is_estimated(game):
        return Estimated(game, seat, bots)
    found = yield from solved(game, most_states)
    if isinstance(found.solutions[0], Induction):
        return InTheOpen(found, seat)
    if seat not in found.judges:
        judge = WithSecrets(found, seat)
        yield from judge.prepare()
        found.judges[seat] = judge
    return found.judges[seat]


def known_bots(match: Match[Any]) -> Mapping[int, Bot]:
    """Return the bots whose ways an estimate may count on, as the Beliefs panel does."""
    if not _is_estimated(match.game):
        return {}
    return bots_behind(match, *games.part(match.game, "values").TELLING)


def _is_estimated(game: Game[Any]) -> bool:
    return not isinstance(game, kit.Game) and game.name in games.names(kit=False)


def warn_of(caveat: str | None) -> None:
    if caveat:
        warnings.warn(caveat, InexactWarning, stacklevel=3)

"""A strategy for every seat: its table, its bot, and how much it can be made to lose."""

from __future__ import annotations

import inspect
import math
import random
from collections.abc import Callable, Mapping
from functools import cached_property, partial
from numbers import Real
from typing import Any, NoReturn, Self

from tabletop.core import Advice, Bot, Move, View, explained, random_bot
from tabletop.core.frames import frame
from tabletop.core.moves import named
from tabletop.core.seats import listing
from tabletop.kit.labels import in_full, labels
from tabletop.kit.outside import Outside
from tabletop.lab.reports import Cell, Report
from tabletop.lab.solver import cfr, responses
from tabletop.lab.solver.cfr import Numbers
from tabletop.lab.solver.tree import Tree

MAX_ROWS_SHOWN = 40
HALF_A_WIN = "A win counts as 1, a draw as 0.5 and a loss as 0."
_ROLLS_DICE = (
    "This bot rolls dice, so its exact odds cannot be known. Give a function from a view to "
    "{move: probability} instead."
)


class Strategy:
    """The chance of each move in each view of a game, for every seat."""

    def __init__(self, tree: Tree, odds: list[Numbers]) -> None:
        self._tree, self._odds, self.game = tree, odds, tree.game
        self._halves_draws = tree.halves_draws

    @property
    def views(self) -> tuple[View, ...]:
        """Every view in which a player is to move: the game's information sets."""
        return tuple(view for own in self._tree.choices for view in own)

    def policy(self, view: View) -> dict[Move, float]:
        """Return the chance of each legal move in a view.

        Raises ValueError unless the view is of this game and its own seat is to move.
        """
        seat: Any = getattr(view, "seat", None)
        if seat not in self._tree.seats or (choice := self._tree.choices[seat].get(view)) is None:
            raise self._no_policy()
        return dict(zip(view.moves, map(self._odds[seat].__getitem__, choice.moves), strict=True))

    @cached_property
    def bot(self) -> Bot:
        """A bot that draws its moves by the `policy`."""

        def solver(view: View, rng: random.Random) -> Advice:
            policy = self.policy(view)
            [move] = rng.choices(list(policy), list(policy.values()))
            return Advice(move, f"Here it plays {_in_words(policy)}.")

        bot = explained(solver)
        bot.policy = self.policy  # type: ignore[attr-defined]
        return bot

    @cached_property
    def _evaluated(self) -> tuple[tuple[float, ...], list[Numbers]]:
        return responses.evaluate(self._tree, self._odds)

    @property
    def payoffs(self) -> tuple[float, ...]:
        """Each seat's expected payoff when all play like this."""
        return self._evaluated[0]

    @property
    def value(self) -> float:
        """Seat 0's expected payoff when all play like this."""
        return self.payoffs[0]

    @cached_property
    def exploitability(self) -> Exploitability:
        """The mean of what each seat could gain by its best response. At an equilibrium it is 0."""
        return Exploitability(self)

    def table(self, seat: int | None = None) -> Report:
        """Return a table with a row for each view, of one seat or all.

        Raises ValueError for a bad seat.
        """
        seats = range(self.game.players) if seat is None else (self.game.check_seat(seat),)
        rows: list[list[Cell]] = [
            [self._labels[view], self.game.names[view.seat or 0], self._plays(view)]
            for view in self.views
            if view.seat in seats
        ]
        return Report(self._title(), ["having seen", "player", "plays"], rows, self._notes())

    def to_frame(self) -> Any:
        """Return a pandas table with a row for each move of each view.

        Its columns are seat, player, situation, move and probability. Raises ImportError without
        pandas.
        """
        rows = (
            (view.seat, self.game.names[view.seat or 0], self._labels[view], str(move), float(odds))
            for view in self.views
            for move, odds in self.policy(view).items()
        )
        return frame(["seat", "player", "situation", "move", "probability"], rows)

    @cached_property
    def _labels(self) -> dict[View, str]:
        return labels(self.views)

    def _no_policy(self) -> ValueError:
        return ValueError(
            f"A policy needs a view of {self.game!r} whose own seat is to move, such as "
            "state.view(state.to_move)."
        )

    def _best_responses(self) -> tuple[tuple[float, ...], Strategy]:
        """Return what each seat gains by its best response, and a strategy that holds them all."""
        tree, (payoffs, worths) = self._tree, self._evaluated
        best = [responses.best_response(tree, seat, worths[seat]) for seat in tree.seats]
        gains = tuple(max(tree.number(0), best[seat][0] - payoffs[seat]) for seat in tree.seats)
        return gains, Strategy(tree, [odds for _, odds in best])

    def _plays(self, view: View) -> str:
        return _in_words(self.policy(view))

    def _title(self) -> str:
        return f"A strategy for {self.game.title}"

    def _notes(self) -> list[str]:
        return []

    def _shown(self) -> Report:
        return _first_rows(self.table())

    def __repr__(self) -> str:
        return repr(self._shown())

    def _repr_html_(self) -> str:
        return self._shown()._repr_html_()

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle the strategy without its cached properties."""
        kept = {name: value for name, value in vars(self).items() if not hasattr(type(self), name)}
        return object.__new__, (type(self),), kept


class Exploitability(float):
    """What a strategy loses to its best responses, as a float.

    A notebook also shows it as a table of where the losses arise.

    Attributes:
        gains: By seat, what it gains by its best response, while the others keep to the strategy.
        best_response: A `Strategy` that holds each seat's best response.
    """

    gains: tuple[float, ...]
    best_response: Strategy
    _strategy: Strategy

    def __new__(cls, strategy: Strategy) -> Self:
        gains, best_response = strategy._best_responses()
        self = super().__new__(cls, sum(gains) / len(gains))
        self.gains, self.best_response, self._strategy = gains, best_response, strategy
        return self

    def table(self) -> Report:
        """Return a table of the views in which a best response departs from the strategy."""
        strategy, best, game = self._strategy, self.best_response, self._strategy.game
        rows: list[list[Cell]] = []
        for seat in range(game.players) if best is not strategy else ():
            chances = cfr.reach(best._tree, seat, best._odds[seat])
            for view, before, _ in best._tree.choices[seat].values():
                usual, answer = strategy.policy(view), best.policy(view)
                if chances[before] and usual != answer:
                    who = strategy._labels[view], game.names[seat]
                    rows.append([*who, _in_words(usual), _in_words(answer)])
        gains = [f"{float(gain):.4f} as {game.names[seat]}" for seat, gain in enumerate(self.gains)]
        columns = ["having seen", "player", "the strategy plays", "the best response plays"]
        note = f"Against this strategy, a best response gains {listing(gains)}, on average a game."
        notes = [note, HALF_A_WIN] if strategy._halves_draws else [note]
        return Report(f"{game.title}: exploitability {self:.4f}", columns, rows, notes)

    def _repr_html_(self) -> str:
        return _first_rows(self.table())._repr_html_()

    def __reduce__(self) -> tuple[Any, ...]:
        return Exploitability, (self._strategy,)


def read_strategy(tree: Tree, given: Any) -> Strategy:
    """Return the `Strategy` of a policy, or of a bot whose odds can be known. Raises ValueError."""
    policy = _as_policy(given)
    outside, odds = Outside(policy), [[1.0] for _ in tree.seats]
    for seat in tree.seats:
        for view in tree.choices[seat]:
            if outside.luck_in(partial(policy, view)):
                raise ValueError(_ROLLS_DICE)
            answer = policy(view)
            try:
                odds[seat] += _checked_odds(view, answer)
            except ValueError as error:
                raise ValueError(f"Having seen “{in_full(view)}”, the strategy {error}") from None
    return Strategy(tree, odds)


def _as_policy(given: Any) -> Callable[[View], Any]:
    if given is random_bot or given in ("uniform", "random"):
        return lambda view: dict.fromkeys(view.moves, 1 / len(view.moves))
    policy: Callable[..., Any] = getattr(given, "policy", given)
    if not callable(policy):
        raise ValueError(
            'A strategy is "uniform", or a function from a view to a move or to '
            f"{{move: probability}}, not {given!r}."
        )
    needed = [p for p in inspect.signature(policy).parameters.values() if p.default is p.empty]
    return partial(_without_dice, policy) if len(needed) == 2 else policy


def _without_dice(bot: Callable[..., Any], view: View) -> Any:
    return bot(view, _NoDice(0))


class _NoDice(random.Random):
    def _refuse(self, *_: object) -> NoReturn:
        raise ValueError(_ROLLS_DICE)

    random = getrandbits = _refuse


def _checked_odds(view: View, answer: Any) -> Numbers:
    odds = dict.fromkeys(view.moves, 0.0)
    for given, chance in answer.items() if isinstance(answer, Mapping) else [(answer, 1)]:
        if not isinstance(chance, Real) or not 0 <= float(chance) <= 1:
            raise ValueError(f"gives `{given}` the probability {chance!r}.")
        if move := given if isinstance(given, Move) and given in odds else named(str(given), odds):
            odds[move] += float(chance)
        elif chance:
            legal = listing(f"`{move}`" for move in view.moves[:10])
            raise ValueError(f"plays `{given}`, but the legal moves are {legal}.")
    total = sum(odds.values())
    if not math.isclose(total, 1, abs_tol=1e-6):
        raise ValueError(f"has probabilities that add up to {total:g}, not to 1.")
    return [chance / total for chance in odds.values()]


def _in_words(policy: Mapping[Move, float]) -> str:
    likely = {move: chance for move, chance in policy.items() if round(chance, 2)} or policy
    return ", ".join(f"{move} {float(chance):.0%}" for move, chance in likely.items())


def _first_rows(report: Report) -> Report:
    if len(report.rows) <= MAX_ROWS_SHOWN:
        return report
    note = f"These are the first {MAX_ROWS_SHOWN} of {len(report.rows):,} rows: .table() has all."
    return Report(report.title, report.columns, report.rows[:MAX_ROWS_SHOWN], [note, *report.notes])

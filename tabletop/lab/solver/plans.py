"""A game's normal form: each seat's plans, and what all are paid for each way to pick them.

A *plan* has a move for each of a seat's choices, but for those that its own earlier moves rule out.
(This is the reduced normal form.) It is kept as the numbers of those moves.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import product
from math import lcm, log10, prod
from typing import Any, TypeAlias

from tabletop.core import Game
from tabletop.core.seating import checked_game
from tabletop.kit.labels import labels
from tabletop.kit.walking import GameTooLarge
from tabletop.lab.schedule import checked_count
from tabletop.lab.solver.simplex import Mix
from tabletop.lab.solver.strategies import HALF_A_WIN
from tabletop.lab.solver.tree import Choice, Lasts, Tree

MAX_CELLS = 20_000
MAX_STATES = 50_000
USE_SOLVE = "`lab.solve` seeks one equilibrium, and takes far larger games."

Plan: TypeAlias = tuple[int, ...]
Picks: TypeAlias = tuple[int, ...]
"""The index of each seat's plan: one cell of the table."""


def count_plans(choices: Collection[Choice]) -> int:
    """Return how many plans a seat has, without listing them."""
    after: dict[int, int] = defaultdict(lambda: 1)
    for _, before, moves in reversed(list(choices)):
        after[before] *= sum(after[move] for move in moves)
    return after[0]


def count_cells(tree: Tree) -> int:
    """Return how many cells the table of plans against plans has."""
    return prod(count_plans(own.values()) for own in tree.choices)


def list_plans(choices: Iterable[Choice], start: int) -> list[Plan]:
    """Return a seat's plans from one of its moves on. Each begins with that move."""
    plans: list[Plan] = [(start,)]
    for _, before, moves in choices:
        longer: list[Plan] = []
        for plan in plans:
            longer += [(*plan, move) for move in moves] if before in plan else [plan]
        plans = longer
    return plans


class NormalForm:
    """Plans against plans.

    Attributes:
        plans: By seat.
        cells: The payoffs by seat for each way to pick plans, times `scale` to make them whole.
    """

    def __init__(
        self, plans: list[list[Plan]], endings: Collection[tuple[Lasts, Sequence[Fraction]]]
    ) -> None:
        self.plans, self.seats = plans, range(len(plans))
        self.scale = lcm(*(each.denominator for _, paid in endings for each in paid))
        every = product(*(range(len(own)) for own in plans))
        self.cells: dict[Picks, list[int]] = {picks: [0] * len(plans) for picks in every}
        making = defaultdict(list)
        for seat, own in enumerate(plans):
            for index, plan in enumerate(own):
                for move in plan:
                    making[seat, move].append(index)
        for last, paid in endings:
            whole = [int(each * self.scale) for each in paid]
            for picks in product(*(making[made] for made in enumerate(last))):
                self.cells[picks] = [a + b for a, b in zip(self.cells[picks], whole, strict=True)]

    def matrix(self, seat: int) -> list[list[int]]:
        """Return a seat's payoffs: a row for each plan, a column for each pick of the others."""
        rows: list[list[int]] = [[] for _ in self.plans[seat]]
        for picks, paid in self.cells.items():
            rows[picks[seat]].append(paid[seat])
        return rows

    @cached_property
    def content(self) -> dict[Picks, list[int]]:
        """For each cell, the seats that could not do better by another plan."""
        content: dict[Picks, list[int]] = {picks: [] for picks in self.cells}
        for seat in self.seats:
            best: dict[Picks, int] = {}
            for picks, paid in self.cells.items():
                others = picks[:seat] + picks[seat + 1 :]
                best[others] = max(paid[seat], best.get(others, paid[seat]))
            for picks, paid in self.cells.items():
                if paid[seat] == best[picks[:seat] + picks[seat + 1 :]]:
                    content[picks].append(seat)
        return content

    def pure_equilibria(self) -> list[Picks]:
        """Return the cells in which every plan is a best response."""
        return [picks for picks, seats in self.content.items() if len(seats) == len(self.seats)]

    def expected(self, mixes: Sequence[Mix]) -> tuple[Fraction, ...]:
        """Return what each seat can expect if each draws its plan from a mix."""
        totals = [Fraction(0) for _ in self.seats]
        for picks in product(*mixes):
            chance = prod(mix[pick] for mix, pick in zip(mixes, picks, strict=True))
            totals = [
                sum_ + chance * paid for sum_, paid in zip(totals, self.cells[picks], strict=True)
            ]
        return tuple(total / self.scale for total in totals)


class GameForm(NormalForm):
    """The normal form of a whole game, with its `tree` and a label for each plan.

    Raises `GameTooLarge` beyond `most_states` or `MAX_CELLS`, and what `Tree` raises.
    """

    def __init__(self, game: Game[Any], most_states: int, caller: str) -> None:
        self.game = checked_game(game, caller)
        try:
            self.tree = tree = Tree(game, checked_count("most_states", most_states), exact=True)
        except GameTooLarge as error:
            raise GameTooLarge(f"{error} {USE_SOLVE}") from None
        counts = [count_plans(own.values()) for own in tree.choices]
        self.size = " × ".join(
            f"{n:,}" if n < 10**9 else f"about 10^{log10(n):.0f}" for n in counts
        )
        if prod(counts) > MAX_CELLS:
            raise GameTooLarge(
                f"{game.title} has {self.size} plans, and {caller} takes a table of at most "
                f"{MAX_CELLS:,} cells. {USE_SOLVE}"
            )
        super().__init__(
            [list_plans(own.values(), 0) for own in tree.choices], tree.payoffs.items()
        )
        self.labels = [self._labels(seat) for seat in self.seats]

    def _real_choices(self, seat: int) -> list[Choice]:
        """Return the choices that have several moves, each followed by those that it leads to."""
        choices = list(self.tree.choices[seat].values())
        runs: dict[int, tuple[int, ...]] = {0: ()}
        for _, before, moves in choices:
            runs |= {move: (*runs[before], moves.start, move) for move in moves}
        real = [choice for choice in choices if len(choice.moves) > 1] or choices[:1]
        return sorted(real, key=lambda choice: runs[choice.moves.start])

    def _labels(self, seat: int) -> tuple[str, ...]:
        """Return a text for each plan, such as "check→call, bet"."""
        words = {
            number: (before, str(move))
            for view, before, numbers in self._real_choices(seat)
            for number, move in zip(numbers, view.moves, strict=True)
        }
        order, texts = {number: place for place, number in enumerate(words)}, []
        for plan in self.plans[seat]:
            first, *later = sorted(words.keys() & plan, key=order.__getitem__) or [0]
            text = words[first][1] if first else "no move"
            for last, move in zip([first, *later], later, strict=False):
                before, word = words[move]
                text += f"→{word}" if before == last else f", {word}"
            texts.append(text)
        if len(set(texts)) < len(texts):  # some moves have commas of their own
            return tuple(f"{number}. {text}" for number, text in enumerate(texts, 1))
        return tuple(texts)

    def how_to_read(self) -> Iterator[str]:
        """Yield a sentence for each seat whose plans have more than one move."""
        told = labels([view for own in self.tree.choices for view in own])
        for seat, name in enumerate(self.game.names):
            if len(choices := self._real_choices(seat)) > 1:
                where = "; ".join(f"“{told[choice.view]}”" for choice in choices)
                but = ", but for those that it rules out" if any(c.before for c in choices) else ""
                yield f"For {name}, a plan has a move for each of these{but}: {where}."
        if self.tree.halves_draws:
            yield HALF_A_WIN


def mix_in_words(mix: Mapping[str, Fraction]) -> str:
    """Return a mix of plans as text, such as "1/3 (check, call) + 2/3 bet"."""
    if len(mix) == 1:
        return next(iter(mix))
    return " + ".join(f"{p} {plan if plan.isalpha() else f'({plan})'}" for plan, p in mix.items())

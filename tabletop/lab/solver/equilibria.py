"""A game's equilibria, in exact fractions."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import islice
from typing import Any, overload

from tabletop.core import Game
from tabletop.core.frames import frame
from tabletop.core.markup import Html, tag
from tabletop.kit.walking import GameTooLarge
from tabletop.lab.reports import Cell, Report
from tabletop.lab.solver import responses
from tabletop.lab.solver.corners import extreme_equilibria, purity
from tabletop.lab.solver.plans import MAX_STATES, USE_SOLVE, GameForm, mix_in_words
from tabletop.lab.solver.simplex import Mix
from tabletop.lab.solver.strategies import HALF_A_WIN, MAX_ROWS_SHOWN, Strategy
from tabletop.lab.solver.subgames import Odds, Subgame, completed, find_subgames

MAX_PLANS = 1_024
MAX_EQUILIBRIA = 200_000


def equilibria(game: Game[Any], *, pure: bool = False, most_states: int = MAX_STATES) -> Equilibria:
    """Return a game's Nash equilibria: for two players every extreme one, else every pure one.

    In a game that is won, lost or drawn, a draw counts as half a win.

    Args:
        pure: Find only the pure ones, which can be done for larger games.
        most_states: A larger game is refused.

    Raises:
        kit.GameTooLarge: With the size. Two players with 12 plans each are always taken, and often
            far more. No table may have over 20,000 cells.
        kit.FaultyGame: If its rules have a fault that would make the answer wrong.
        ValueError: If a player forgets something.
    """
    form = GameForm(game, most_states, "lab.equilibria")
    if pure or game.players != 2:
        cells = form.pure_equilibria()
        return Equilibria(form, [[{plan: Fraction(1)} for plan in cell] for cell in cells], True)
    try:
        if max(map(len, form.plans)) > MAX_PLANS:
            raise GameTooLarge(f"The limit is {MAX_PLANS:,} a side.")
        pairs = list(islice(extreme_equilibria(form.matrix(0), form.matrix(1)), MAX_EQUILIBRIA))
        if len(pairs) == MAX_EQUILIBRIA:
            raise GameTooLarge(f"There are at least {MAX_EQUILIBRIA:,}.")
    except GameTooLarge as error:
        raise GameTooLarge(
            f"{game.title} has {form.size} plans, too many to list its mixed equilibria. {error} "
            f"`lab.equilibria(game, pure=True)` lists the pure ones. {USE_SOLVE}"
        ) from None
    return Equilibria(form, sorted(pairs, key=purity), False)


class Equilibrium(Strategy):
    """One equilibrium: a mix of plans for each seat, and a `Strategy` that plays it.

    Where a seat's plans are silent, the policy is filled in to be subgame perfect if it can be.
    """

    def __init__(self, form: GameForm, subgames: list[Subgame], mixes: Sequence[Mix]) -> None:
        self._form, self._subgames, self._mixes = form, subgames, mixes
        self._tree, self.game, self._halves_draws = form.tree, form.game, form.tree.halves_draws

    @property
    def plans(self) -> tuple[dict[str, Fraction], ...]:
        """By seat, the chance of each plan that it plays, by the plan's label."""
        named = zip(self._form.labels, self._mixes, strict=True)
        return tuple({own[plan]: chance for plan, chance in mix.items()} for own, mix in named)

    @property
    def payoffs(self) -> tuple[Fraction, ...]:  # type: ignore[override]
        """What each seat can expect."""
        return self._form.expected(self._mixes)

    @property
    def is_pure(self) -> bool:
        """Whether each seat plays one plan for certain."""
        return all(len(mix) == 1 for mix in self._mixes)

    @property
    def is_subgame_perfect(self) -> bool:
        """Whether the `policy` is an equilibrium of every subgame, reached or not."""
        return len(self._subgames) == 1 or self._completed[1]

    @cached_property
    def _completed(self) -> tuple[Odds, bool]:
        return completed(self._form, self._subgames, self._mixes)

    @cached_property
    def _odds(self) -> list[list[Any]]:  # type: ignore[override]
        """The odds of every move. A choice that is still open gets a best response."""
        tree, known = self._tree, self._completed[0]
        odds: list[list[Any]] = [[Fraction(1)] for _ in tree.seats]
        for seat in tree.seats:
            for _, _, moves in tree.choices[seat].values():
                odds[seat] += [known.get((seat, move), Fraction(1, len(moves))) for move in moves]
        for seat, worth in enumerate(responses.evaluate(tree, odds)[1]):
            best = responses.best_response(tree, seat, worth)[1]
            odds[seat] = [known.get((seat, move), chance) for move, chance in enumerate(best)]
        return odds

    def _title(self) -> str:
        return f"An equilibrium of {self.game.title}"

    def _plays(self, view: Any) -> str:
        played = {move: chance for move, chance in self.policy(view).items() if chance}
        return ", ".join(f"{move} {p}" if p < 1 else str(move) for move, p in played.items())

    def _notes(self) -> list[str]:
        paid = (f"{name} {own}" for name, own in zip(self.game.names, self.payoffs, strict=True))
        verdict = "is" if self.is_subgame_perfect else "is not"
        notes = [f"Expected payoffs: {', '.join(paid)}. It {verdict} subgame perfect."]
        return [*notes, HALF_A_WIN] if self._halves_draws else notes


class Equilibria(Sequence[Equilibrium]):
    """The equilibria that `equilibria` found, the pure ones first. It shows itself as a table."""

    def __init__(self, form: GameForm, found: Sequence[Sequence[Mix]], only_pure: bool) -> None:
        self.game, self._form, self._only_pure = form.game, form, only_pure
        self._subgames = find_subgames(form.tree)
        self._found = [Equilibrium(form, self._subgames, mixes) for mixes in found]

    @overload
    def __getitem__(self, index: int) -> Equilibrium: ...
    @overload
    def __getitem__(self, index: slice) -> list[Equilibrium]: ...
    def __getitem__(self, index: int | slice) -> Equilibrium | list[Equilibrium]:
        return self._found[index]

    def __len__(self) -> int:
        return len(self._found)

    def table(self, rows: int | None = None) -> Report:
        """Return a table of them all, or of the first `rows`."""
        shown, kind = self._found[:rows], "pure" if self._only_pure else "extreme"
        cells: list[list[Cell]] = [
            [
                index,
                *map(mix_in_words, each.plans),
                ", ".join(map(str, each.payoffs)),
                "yes" if each.is_subgame_perfect else "no",
            ]
            for index, each in enumerate(shown)
        ]
        count = f"{len(self):,} {kind} equilibria" if len(self) != 1 else f"1 {kind} equilibrium"
        columns = ["", *self.game.names, "payoffs", "subgame perfect"]
        return Report(f"{self.game.title}: {count}", columns, cells, list(self._notes(shown)))

    def to_frame(self) -> Any:
        """Return a pandas table with a row for each. Raises ImportError without pandas."""
        names = self.game.names
        columns = [*(f"{name} plays" for name in names), *(f"{name} gets" for name in names)]
        rows = (
            [*map(mix_in_words, e.plans), *e.payoffs, e.is_pure, e.is_subgame_perfect] for e in self
        )
        return frame([*columns, "is_pure", "is_subgame_perfect"], rows)

    def _notes(self, shown: list[Equilibrium]) -> Iterator[str]:
        if len(shown) < len(self):
            yield f"These are the first {len(shown)}: .table() has all."
        if self._only_pure and self.game.players > 1:
            yield "Only pure equilibria were sought: mixed ones may exist."
        elif not self._only_pure:
            if any(len({frozenset(e._mixes[s].items()) for e in self}) < len(self) for s in (0, 1)):
                yield "Where two differ in one player's mix alone, any blend of them is one too."
            if len(shown) == len(self) and not any(each.is_subgame_perfect for each in shown):
                yield "None of these is subgame perfect, but some blend of them is."
        if shown:
            yield from self._form.how_to_read()

    def __repr__(self) -> str:
        return repr(self.table(MAX_ROWS_SHOWN))

    def _repr_html_(self) -> str:
        table = Html(self.table(MAX_ROWS_SHOWN)._repr_html_())
        return tag("div", table, style="font-size:1.25em").text

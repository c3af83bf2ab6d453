"""A table of plans against plans, with best responses and dominated plans marked."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property
from itertools import product
from typing import Any, NamedTuple, TypeAlias

from tabletop.core import Game
from tabletop.core.frames import frame
from tabletop.core.markup import Content, Html, tag
from tabletop.core.seats import listing
from tabletop.kit.view import amount
from tabletop.kit.walking import GameTooLarge
from tabletop.lab.reports import Report
from tabletop.lab.solver.plans import MAX_STATES, GameForm, mix_in_words
from tabletop.lab.solver.simplex import dominating_mix

MAX_CELLS_MARKED = 2_500

Labels: TypeAlias = tuple[str, ...]

_CELL = "padding:.35em .7em;text-align:center;border:1px solid #888;white-space:nowrap"
_BOXED = ";outline:3px solid;outline-offset:-4px;background:rgba(255,200,0,.25)"
_HEAD = "padding:.35em .7em;text-align:center;vertical-align:middle"


def payoff_table(game: Game[Any], *, most_states: int = MAX_STATES) -> "PayoffTable":
    """Return a game's table of plans against plans, for any number of players.

    In a game that is won, lost or drawn, a draw counts as half a win.

    Raises:
        kit.GameTooLarge: With the size, beyond 20,000 cells or `most_states`.
        kit.FaultyGame: If its rules have a fault that would make the answer wrong.
        ValueError: If a player forgets something.
    """
    return PayoffTable(GameForm(game, most_states, "lab.payoff_table"))


class Dominated(NamedTuple):
    """Why a plan is dominated.

    Attributes:
        strictly: Whether `by` always pays more. If not, it pays more at times, and never less.
        by: The chance of each plan in a mix that dominates it. It is one plan, if one will do.
    """

    strictly: bool
    by: dict[str, Fraction]

    @property
    def how(self) -> str:
        return "strictly" if self.strictly else "weakly"


class PayoffTable:
    """Plans against plans. It shows itself as a table, of up to 2,500 cells.

    Attributes:
        plans: By seat, the label of each plan.
        payoffs: What each seat can expect, by cell. A cell is a label for each seat.
    """

    def __init__(self, form: GameForm) -> None:
        self._form, self.game, self.plans = form, form.game, tuple(form.labels)
        self.payoffs: dict[Labels, tuple[Fraction, ...]] = {
            cell: tuple(Fraction(each, form.scale) for each in paid)
            for cell, paid in zip(product(*self.plans), form.cells.values(), strict=True)
        }

    @cached_property
    def best_responses(self) -> dict[Labels, tuple[int, ...]]:
        """By cell, the seats whose plan there is a best response to the others'."""
        return dict(zip(self.payoffs, map(tuple, self._form.content.values()), strict=True))

    @cached_property
    def dominated(self) -> tuple[dict[str, Dominated], ...]:
        """By seat, its dominated plans, by label. Raises `GameTooLarge` beyond 2,500 cells."""
        if words := self._too_large():
            raise GameTooLarge(words)
        return tuple(dict(self._dominated(seat)) for seat in self._form.seats)

    def _dominated(self, seat: int) -> Iterator[tuple[str, Dominated]]:
        matrix, own = self._form.matrix(seat), self.plans[seat]
        for plan, label in enumerate(own):
            for strictly in (True, False):
                if mix := dominating_mix(matrix, plan, strictly=strictly):
                    yield label, Dominated(strictly, {own[by]: p for by, p in mix.items()})
                    break

    def to_frame(self) -> Any:
        """Return a pandas table with a row for each cell. Raises ImportError without pandas.

        Beyond 2,500 cells it does not say which plans are dominated.
        """
        kinds = ["plays", "gets", "responds best"]
        marks: tuple[dict[str, Dominated], ...] = ()
        if not self._too_large():
            kinds, marks = [*kinds, "is dominated"], self.dominated
        rows = []
        for cell, paid in self.payoffs.items():
            best = [seat in self.best_responses[cell] for seat in self._form.seats]
            how = [own[p].how if p in own else "" for own, p in zip(marks, cell, strict=False)]
            rows.append([*cell, *paid, *best, *how])
        return frame([f"{name} {kind}" for kind in kinds for name in self.game.names], rows)

    def _grids(self) -> Iterator[tuple[str, list[list[Labels]]]]:
        """Yield a caption and rows of cells, for each way that the third seat on can choose."""
        for rest in product(*self.plans[2:]):
            said = [
                f"{name} plays {plan}" for name, plan in zip(self.game.names[2:], rest, strict=True)
            ]
            columns = list(product(*self.plans[1:2]))
            rows = [[(own, *other, *rest) for other in columns] for own in self.plans[0]]
            yield f"If {listing(said)}:" if said else "", rows

    def _title(self) -> str:
        return f"{self.game.title}: {self._form.size} plans"

    def _notes(self, best: str, box: str) -> Iterator[str]:
        names = self.game.names
        whose = f"Each cell pays {listing(names)}, in that order. " if len(names) > 1 else ""
        yield f"{whose}{best} marks a best response, and {box} a pure equilibrium."
        for seat, own in enumerate(self.dominated):
            for label, why in own.items():
                by = f"{'the mix ' if len(why.by) > 1 else ''}“{mix_in_words(why.by)}”"
                yield f"For {names[seat]}, “{label}” is {why.how} dominated by {by}."
        yield from self._form.how_to_read()

    def _too_large(self) -> str:
        if len(self.payoffs) <= MAX_CELLS_MARKED:
            return ""
        return (
            f"{self.game.title} has {self._form.size} plans. A table is shown, and its dominated "
            f"plans are sought, up to {MAX_CELLS_MARKED:,} cells. .payoffs has every cell."
        )

    def __repr__(self) -> str:
        def plan(seat: int, label: str) -> str:
            why = self.dominated[seat].get(label)
            return label if why is None else f"{label} ({why.how} dominated)"

        def payoffs(cell: Labels) -> str:
            best = self.best_responses[cell]
            paid = enumerate(map(amount, self.payoffs[cell]))
            text = ", ".join(f"{own}*" if seat in best else own for seat, own in paid)
            return f"[{text}]" if len(best) == len(cell) else text

        if words := self._too_large():
            return words
        across = [plan(1, label) for label in self.plans[1]] if self.plans[1:] else ["gets"]
        columns, parts = [" \\ ".join(self.game.names[:2]), *across], [self._title()]
        for caption, rows in self._grids():
            lines = [[plan(0, row[0][0]), *map(payoffs, row)] for row in rows]
            parts.append(repr(Report(caption, columns, lines)).lstrip("\n"))
        return "\n".join([*parts, *self._notes("A star", "brackets")])

    def html(self) -> Html:
        """Return the table and its notes as HTML."""
        if words := self._too_large():
            return tag("p", words)
        grids = [self._grid(caption, rows) for caption, rows in self._grids()]
        return tag(
            "div",
            tag("p", tag("b", self._title())),
            tag("div", grids, style="display:flex;flex-wrap:wrap;gap:0 1.5em"),
            [
                tag("p", note, style="margin:.3em 0")
                for note in self._notes("An underline", "a box")
            ],
            cls="tex2jax_ignore mathjax_ignore",  # or a label such as $cat$ would be a formula
            style="font-size:1.25em",
        )

    def _grid(self, caption: str, rows: list[list[Labels]]) -> Html:
        def plan(seat: int, label: str, scope: str) -> Html:
            parts: Content = label
            if why := self.dominated[seat].get(label):
                mark = f"{why.how} dominated{' by a mix' if len(why.by) > 1 else ''}"
                small = tag("div", mark, style="font-size:.75em;font-weight:normal")
                parts = [tag("i", label), small]
            return tag("th", parts, scope=scope, style=_HEAD)

        def payoffs(cell: Labels) -> Html:
            best, parts = self.best_responses[cell], []
            for seat, own in enumerate(map(amount, self.payoffs[cell])):
                marked = tag("u", tag("b", own), title="best response") if seat in best else own
                parts += [", ", marked] if seat else [marked]
            return tag("td", parts, style=_CELL + _BOXED if len(best) == len(cell) else _CELL)

        names, head = self.game.names, []
        if self.plans[1:]:
            who = tag("th", names[1], colspan=len(self.plans[1]), style=_HEAD)
            across = [plan(1, label, "col") for label in self.plans[1]]
            head = [tag("tr", tag("td"), who), tag("tr", tag("th", names[0], style=_HEAD), across)]
        body = [
            tag("tr", plan(0, row[0][0], "row"), map(payoffs, row), style="background:none")
            for row in rows
        ]
        table = tag(
            "table",
            tag("thead", head),
            tag("tbody", body),
            style="font-size:1.2em;margin:0 0 .6em;border-collapse:collapse",
        )
        return tag(
            "div",
            tag("p", caption) if caption else None,
            table,
            style="max-width:100%;overflow-x:auto",
        )

    def _repr_html_(self) -> str:
        return self.html().text

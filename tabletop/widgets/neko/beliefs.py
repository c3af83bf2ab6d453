"""The Beliefs panel: the 18 homes that a cat may have, and the sum that last changed them."""

from fractions import Fraction
from functools import partial

from tabletop import neko
from tabletop.art.neko import homes
from tabletop.core.markup import Content, Html, button, tag
from tabletop.core.seats import TRUTH, Names, counted, listing
from tabletop.neko.board.houses import HOUSES, House
from tabletop.neko.reasoning.inference import Update
from tabletop.neko.view import View

_NEIGHBOURS = {"Picks evenly": neko.picks_evenly, "Prefers shape": neko.prefers_shape}
_HEADINGS = "Homes", "How many", "Before", "× chance of this", "÷ total", "= now, each"


class BeliefsPanel:
    """Remembers whose home is asked about, and what is assumed of a neighbour with a choice."""

    def __init__(self) -> None:
        self.cat: int | None = None
        self.neighbour = "Picks evenly"

    def body(self, view: View, names: Names) -> Content:
        seated = view.seat is not None and view.seat is not TRUTH
        usual = view.seat if view.seat is not None and seated else view.turn
        cat = usual if self.cat is None else self.cat
        # The truth has no doubts to show, so it shows the cat's own, beside the answer.
        seen_by = cat if view.seat is TRUTH else None
        neighbour = _NEIGHBOURS[self.neighbour]
        try:
            beliefs = neko.beliefs(view, cat, neighbour=neighbour, seen_by=seen_by)
            update = neko.last_update(view, cat, neighbour=neighbour, seen_by=seen_by)
        except ValueError as refuted:
            return self._choices(names, cat), tag("p", str(refuted))
        chart = homes(
            beliefs,
            highlight=[home for home in HOUSES if view.seat is TRUTH and home == view.homes[cat]],
            notes={home: spot for spot, home in view.town.houses.items()},
        )
        thinker = "the audience" if view.seat is None else names[usual if seated else cat]
        left = counted(sum(map(bool, beliefs.values())), "house")
        summary = (
            f"For all {thinker} knows, {left} can be {names[cat]}'s home: "
            f"{neko.entropy(beliefs):.2f} bits of doubt."
            f"{' The real one is framed.' * (view.seat is TRUTH)}"
        )
        return [
            self._choices(names, cat),
            tag("p", summary),
            Html(chart.svg("width:min(100%,740px);height:auto")),
            _arithmetic(update, names) if update else tag("p", "No clue has changed this yet."),
        ]

    def _choices(self, names: Names, cat: int) -> Content:
        def toggles(option: str, now: object, values: dict[object, str]) -> Content:
            return [
                button(
                    words,
                    partial(setattr, self, option, value),
                    key=f"{option} {value}",
                    aria_pressed=value == now,
                )
                for value, words in values.items()
            ]

        cats = toggles("cat", cat, dict(enumerate(names)))
        habits = toggles("neighbour", self.neighbour, {habit: habit for habit in _NEIGHBOURS})
        return tag("div", "Home of:", cats, "Assume that a neighbour:", habits, cls="tabletop-row")


def _arithmetic(update: Update, names: Names) -> Content:
    """Bayes' rule, with a row for each set of homes that went through the same sum."""
    alike: dict[tuple[Fraction, Fraction], list[House]] = {}
    for home in HOUSES:
        if update.prior[home]:
            alike.setdefault((update.prior[home], update.likelihood[home]), []).append(home)
    rows, terms = [], []
    for (prior, chance), group in sorted(alike.items(), key=lambda row: -row[0][0] * row[0][1]):
        cells = (
            _in_short(group),
            len(group),
            prior,
            chance,
            update.total,
            update.posterior[group[0]],
        )
        rows.append(tag("tr", (tag("td", str(cell)) for cell in cells)))
        if chance:
            terms.append(f"{len(group)} × {prior} × {chance}")
    headings = tag("tr", (tag("th", words, scope="col") for words in _HEADINGS))
    return [
        tag("p", tag("b", "Last update: "), update.event.tell(names)),
        tag("table", headings, rows, cls="neko-sums"),
        tag("p", f"The total is {' + '.join(terms)} = {update.total}."),
    ]


def _in_short(group: list[House]) -> str:
    """Name a set of homes by its features, where it holds every mix of them."""
    shapes, roofs, gardens = (list(dict.fromkeys(values)) for values in zip(*group, strict=True))
    if len(shapes) * len(roofs) * len(gardens) == len(group):
        return ", ".join(listing(values, "or") for values in (shapes, roofs, gardens))
    return "; ".join(map(str, group))

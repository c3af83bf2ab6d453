"""The Beliefs panel: the 18 homes that a cat may have, and the sum that last changed them."""

import random
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import partial
from typing import Any

from tabletop import neko
from tabletop.art.neko.houses import house
from tabletop.core import Advice, Bot, NotKnown
from tabletop.core.bots import ask
from tabletop.core.bots_behind import without_odds
from tabletop.core.markup import Content, select, tag
from tabletop.core.seats import TRUTH, Names, counted, listing
from tabletop.neko.board.houses import FEATURES, HOUSES, House
from tabletop.neko.reasoning.clues import Habit
from tabletop.neko.reasoning.habits import Habits, evenly, helps_least, informed, often_helps_least
from tabletop.neko.reasoning.inference import Update, habits_of
from tabletop.neko.reasoning.replaying import rules_touching_secrets
from tabletop.neko.view import View
from tabletop.table.parts import icon

_AS_SEATED = "As seated"
_NEIGHBOURS = {
    _AS_SEATED: neko.picks_evenly,
    "Picks evenly": neko.picks_evenly,
    "Prefers shape": neko.prefers_shape,
}
_SUPPOSED = {
    "Picks evenly": "every neighbour picks evenly among the matches",
    "Prefers shape": "every neighbour shows the shape whenever it matches",
}
_HABITS: dict[Habit | None, str] = {
    helps_least: "the default bot, shows the match that helps least",
    often_helps_least: "the search bot, shows the match that helps least about 3 times in 4",
    evenly: "a bot, picks evenly among the matches",
}
_HEADINGS = "Homes", "How many", "Before", "× chance of this", "÷ total", "= now, each"
_STAGED = "House cards that were staged face up count as facts, with no visit behind them."

BotsBehind = Callable[..., Mapping[int, Bot]]


class BeliefsPanel:
    """Remembers whose home is asked about, and what is assumed of a neighbour with a choice."""

    def __init__(self) -> None:
        self.cat: int | None = None
        self.neighbour = _AS_SEATED

    def body(self, view: View, names: Names, bots_behind: BotsBehind) -> Content:
        seated = view.seat is not None and view.seat is not TRUTH
        usual = view.seat if view.seat is not None and seated else view.turn
        cat = usual if self.cat is None else self.cat
        # The truth has no doubts to show, so it shows the cat's own, beside the answer.
        seen_by = cat if view.seat is TRUTH else None
        habits = _habits(view, bots_behind)
        assumed = _assumed((cat + 1) % len(names), habits, bots_behind(), names)
        if self.neighbour != _AS_SEATED:
            habits, assumed = Habits(), f"Supposing that {_SUPPOSED[self.neighbour]}."
        neighbour = _NEIGHBOURS[self.neighbour]
        asked: dict[str, Any] = {"neighbour": neighbour, "bots": habits, "seen_by": seen_by}
        try:
            beliefs = neko.beliefs(view, cat, **asked, warn=False)
        except ValueError as refuted:
            return self._choices(names, cat), tag("p", str(refuted))
        try:
            update = neko.last_update(view, cat, **asked, warn=False)
        except NotKnown:
            sums: Content = tag("p", "These odds come from deals that replay to what was seen.")
        else:
            is_even = len({*beliefs.values()}) == 1
            none = tag("p", "No clue has changed this yet.") if is_even else None
            sums = _arithmetic(update, names) if update else none
        thinker = "the audience" if view.seat is None else names[usual if seated else cat]
        left = counted(sum(map(bool, beliefs.values())), "house")
        summary = (
            f"For all {thinker} knows, {left} can be {names[cat]}'s home: "
            f"{neko.entropy(beliefs):.2f} bits of doubt."
        )
        if view.seat is TRUTH:
            summary += " The real one is framed."
        caveats = [view.game.inexact, _STAGED if view.setup else None]
        return [
            [tag("p", tag("i", words)) for words in caveats if words],
            _homes(view, cat, beliefs),
            tag("p", summary, " ", assumed),
            self._choices(names, cat),
            sums,
        ]

    def _choices(self, names: Names, cat: int) -> Content:
        cats = {str(seat): name for seat, name in enumerate(names)}
        habits = {habit: habit for habit in _NEIGHBOURS}
        whose = select(cats, str(cat), on=self._pick_cat, aria_label="Home of")
        assume = partial(setattr, self, "neighbour")
        how = select(habits, self.neighbour, on=assume, aria_label="A neighbour")
        labels = tag("label", "Home of", whose), tag("label", "A neighbour", how)
        return tag("div", labels, cls="tabletop-row")

    def _pick_cat(self, seat: str) -> None:
        self.cat = int(seat)


def hint(view: View, rng: random.Random, bots_behind: BotsBehind) -> Advice | None:
    """Return what the default bot would do, if it knew how this table's bots give clues."""
    _, advice = ask(neko.default_bot, informed(view, _habits(view, bots_behind)), rng)
    return without_odds(advice, rules_touching_secrets(view))


def assumed_of_all(view: View, names: Names, bots_behind: BotsBehind) -> str:
    """Return what the Beliefs and the hints assume of each neighbour, in words."""
    habits, bots = _habits(view, bots_behind), bots_behind()
    each = " ".join(_assumed(seat, habits, bots, names) for seat in range(len(names)))
    own = " In its own reasons, a bot takes every neighbour to pick evenly." if bots else ""
    return each + own


def _habits(view: View, bots_behind: BotsBehind) -> Habits:
    bots = bots_behind()
    by_hand = {
        (seat, feature)
        for feature in FEATURES
        for seat in bots.keys() - bots_behind(f"disclose {feature}").keys()
    }
    return habits_of(view, bots)._replace(by_hand=frozenset(by_hand))


def _assumed(seat: int, habits: Habits, bots: Mapping[int, Bot], names: Names) -> str:
    habit = habits.by_seat[seat] if habits.by_seat else None
    if habit is None:
        who = "a bot whose way is not known" if seat in bots else "a person"
        return f"{names[seat]}, {who}, is assumed to pick evenly among the matches."
    sentence = f"{names[seat]}, {_HABITS[habit]}."
    if bots.get(seat) is neko.strong_bot:
        sentence = sentence.replace("the default bot, shows", "the strong bot, shows")
    if any(giver == seat for giver, _ in habits.by_hand):
        sentence += " A clue that was played for it counts as picked evenly."
    return sentence


def _homes(view: View, cat: int, beliefs: dict[House, Fraction]) -> Content:
    """Each home with its chance. One that is face up in the town is marked with its tile."""
    places = {home: spot.partition(".")[0] for spot, home in view.town.houses.items()}
    real = view.homes[cat] if view.seat is TRUTH else None
    most = max(beliefs.values())
    return tag(
        "ul",
        [
            tag(
                "li",
                icon(house(*home), 108, 78),
                tag("b", str(chance) if chance.denominator < 1000 else f"{float(chance):.1%}"),
                tag("small", places[home]) if home in places else None,
                aria_label=f"{home} {chance}",
                cls="real" if home == real else None if chance else "out",
                style=f"--share:{float(chance / most):.2f}",
            )
            for home, chance in beliefs.items()
        ],
        cls="neko-homes",
    )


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
        tag("div", tag("table", headings, rows), cls="tabletop-sums", tabindex=0),
        tag("p", f"The total is {' + '.join(terms)} = {update.total}."),
    ]


def _in_short(group: list[House]) -> str:
    """Name a set of homes by its features, where it holds every mix of them."""
    shapes, roofs, gardens = (list(dict.fromkeys(values)) for values in zip(*group, strict=True))
    if len(shapes) * len(roofs) * len(gardens) == len(group):
        return ", ".join(listing(values, "or") for values in (shapes, roofs, gardens))
    return "; ".join(map(str, group))

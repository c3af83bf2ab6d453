"""The neighbour is Monty Hall: evidence depends on who chose it."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from itertools import product
from typing import Any

from tabletop import State, lab, neko
from tabletop.art import Picture, palette
from tabletop.art.neko import homes
from tabletop.art.pictures import on_paper
from tabletop.art.scene import Nodes, Text, circle, group, rect, star
from tabletop.core.seats import listing
from tabletop.lessons import Wrong, after, bar_chart, exercise, table_of
from tabletop.lessons.exercises import brief, collected, is_near
from tabletop.lessons.topics.elimination import portraits, titled
from tabletop.neko.board.houses import FEATURES, House
from tabletop.neko.reasoning.clues import Features, Neighbour, clue_odds, matching

_GAME = neko.Game(players=2)
_WALK = "walk moderate; step east; flip cross1 270; step south"
HERE = House("one-story", "yellow", "tree")
"""The house where that walk ends."""


def arrival(home: House) -> State[neko.View]:
    """The state in which Mikan, who lives in `home`, is in the house `HERE`. Kuro is to answer."""
    return after(_GAME, f"deal {home} two-story red fence; {_WALK}")


def shape_shown() -> neko.View:
    """Mikan's view once Kuro has turned up her shape card."""
    return arrival(HERE).play("disclose shape").view(0)


def doors() -> Picture:
    """A picture of the game show, just after the host has opened a door."""
    parts: list[Nodes] = []
    for n, words in enumerate(["Your pick", "", "Monty opens this"]):
        is_open = n == 2
        fill = palette.SAND if is_open else palette.WOOD
        door = [
            rect(-45, 0, 90, 120, fill, palette.DARK_WOOD, 4, radius=6),
            Text(0, 60, "empty", 17) if is_open else circle(30, 66, 5, palette.YELLOW),
            Text(0, 26, str(n + 1), 26, palette.INK if is_open else palette.WHITE, bold=True),
            None if n else star(-44, 4, 15, palette.YELLOW, palette.INK),
            Text(0, 140, words, 16, bold=True),
        ]
        parts.append(group(door, x=75 + 150 * n, y=6))
    alt = "Three doors. You picked door 1. Door 2 is shut. Monty has opened door 3, which is empty."
    return on_paper(parts, 460, 156, "", alt)


def working(prior: Mapping[Any, Fraction], likelihood: Mapping[Any, Fraction]) -> Picture:
    """Bayes' rule as a table, with a row for each thing that may be true."""
    weights = {case: prior[case] * likelihood[case] for case in prior}
    total = sum(weights.values())
    rows = [[case, prior[case], likelihood[case], w, w / total] for case, w in weights.items()]
    columns = ["prize behind", "prior", "likelihood", "multiplied", "posterior"]
    return table_of(columns, [*rows, ["total", sum(prior.values()), None, total, 1]])


def working_for_homes(neighbour: Neighbour = neko.picks_evenly) -> Picture:
    """A table of the engine's own arithmetic for the clue "shape", with alike houses in one row."""
    update = neko.last_update(shape_shown(), neighbour=neighbour)
    assert update is not None
    kinds: dict[str, list[House]] = {}
    for home in neko.HOUSES:
        matches = matching(home, HERE, FEATURES)
        name = " + ".join(matches) if "shape" in matches else "not the shape"
        kinds.setdefault(name, []).append(home)
    rows: list[list[object]] = [
        [name, len(alike), prior, likelihood, prior * likelihood, update.posterior[alike[0]]]
        for name, alike in kinds.items()
        for prior, likelihood in [(update.prior[alike[0]], update.likelihood[alike[0]])]
    ]
    rows.append(["total of all houses", len(neko.HOUSES), 1, None, update.total, 1])
    columns = ["what matches", "houses", "prior", "likelihood", "multiplied", "posterior"]
    return table_of(columns, rows, "Kuro shows the shape. The fractions are for one house.", [0])


def believed(neighbour: Neighbour) -> Picture:
    """A picture of Mikan's 18 chances after the clue "shape", if Kuro picks as `neighbour` does."""
    chances = neko.beliefs(shape_shown(), neighbour=neighbour)
    chance = chances[HERE]
    told = chance if chance.denominator < 100 else f"about 1 in {float(1 / chance):.1f}"
    title = f"The chance that Mikan is home already: {told}"
    return titled(homes(chances, highlight=[HERE]), title)


def habit(tickets_for_shape: int = 3) -> Picture:
    """A picture of Mikan's chances if Kuro draws lots, with one ticket each for roof and garden."""

    def by_lot(matches: Features) -> str | dict[str, int]:
        tickets = {card: tickets_for_shape if card == "shape" else 1 for card in matches}
        return tickets if len(matches) > 1 else matches[0]

    return believed(by_lot)


def experiment_chart(found: Mapping[str, lab.Estimate]) -> Picture:
    """A chart of how often Mikan was home when each Kuro showed the shape."""
    return bar_chart(found, "When Kuro showed the shape, how often was she home?")


def _first(*order: str) -> Neighbour:
    return lambda matches: next(card for card in order if card in matches)


HABITS: dict[str, Neighbour] = {
    "shows the shape whenever he can": neko.prefers_shape,
    "shuffles the cards, then shows the first that matches": neko.picks_evenly,
    "tries the roof, then the shape, then the garden": _first("roof", "shape", "garden"),
    "tries the shape, then the garden, then the roof": _first("shape", "garden", "roof"),
}


def _chance(answer: object) -> Fraction:
    text = "".join(str(answer).split())
    try:
        return Fraction(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
    except (ValueError, ZeroDivisionError):
        raise Wrong(f'Write a chance, such as `"2/7"` or `0.286`, not `{brief(answer)}`.') from None


@exercise("Four neighbours")
def check_habits(answers: Mapping[str, object] | Sequence[object]) -> str:
    if not isinstance(answers, Mapping):
        answers = dict(zip(HABITS, collected(answers, "four chances", "`answers`"), strict=False))
    for told, neighbour in HABITS.items():
        if told not in answers:
            raise Wrong(f"There is no answer for the Kuro who `{told}`.")
        wanted = neko.beliefs(shape_shown(), neighbour=neighbour)[HERE]
        got = _chance(answers[told])
        is_rounded = wanted > 0 and got.denominator > 99 and "/" not in str(answers[told])
        if not is_near(got, wanted, within=0.0005 if is_rounded else 0):
            raise Wrong(
                f"For the Kuro who {told}, it is not `{brief(answers[told])}`. Were Mikan home, "
                "all three cards would match: how often would he then show the shape? And for the "
                "other one-story houses? Give a fraction, or three decimal places."
            )
    return f"One card, {len(HABITS)} neighbours, and it does not mean the same from each."


@exercise("The likelihood of a clue")
def check_likelihood(likelihood: Callable[[House, House, str], Any]) -> str:
    cases = list(product(neko.HOUSES, neko.HOUSES, (*FEATURES, "nothing")))
    for house, home, clue in cases:
        matches = matching(home, house, FEATURES)
        got = likelihood(home, house, clue)
        wanted = clue_odds(matches, neko.picks_evenly).get(clue, 0)
        if not is_near(got, wanted):
            raise Wrong(
                f"These houses share {listing(matches) if matches else 'no feature'}. The chance "
                f"that Kuro shows **{clue}** is `{wanted}`, but you have `{brief(got)}`.",
                portraits([home, house], ["If this is home", "and Mikan visits this"]),
            )
    return f"You and the engine agree on all {len(cases):,} cases."


# A habit has a choice about the shape in three cases. By Hoeffding's inequality, each estimate
# errs in its favour by the margin less than exp(-2 * 4000 * 0.032**2) of the time: once in 3,600.
_ASKINGS, _MARGIN = 4000, 0.032


def _shows_shape(neighbour: Neighbour, matches: Features) -> tuple[Fraction, float]:
    """How often this habit shows the shape, and a margin if its answers vary."""
    try:
        odds = [clue_odds.__wrapped__(matches, neighbour).get("shape", 0) for _ in range(_ASKINGS)]
    except ValueError as error:
        raise Wrong(str(error)) from None
    return Fraction(sum(odds), _ASKINGS), 0 if len(set(odds)) == 1 else _MARGIN


@exercise("The kindest neighbour", seconds=20)
def check_kind(neighbour: Neighbour) -> str:
    kinds = Counter(matching(home, HERE, FEATURES) for home in neko.HOUSES)
    shown = {matches: _shows_shape(neighbour, matches) for matches in kinds}

    def chance(caution: int) -> Any:
        odds, margin = shown[FEATURES]
        home = odds - caution * margin
        others = (
            n * (shown[it][0] + caution * shown[it][1]) for it, n in kinds.items() if it != FEATURES
        )
        return home / (home + sum(others))

    usual = neko.beliefs(shape_shown(), neighbour=neko.prefers_shape)[HERE]
    is_exact = not any(margin for _, margin in shown.values())
    told = str(chance(0)) if is_exact else f"about {float(chance(0)):.0%}"
    words = f"With your Kuro, the shape means a chance of **{told}** that she is home."
    if chance(1) <= usual:
        raise Wrong(f"{words} That does not clearly beat a Kuro who always shows it.")
    is_best = chance(1) == Fraction(1, kinds["shape",] + 1)
    more = "No habit does better. Can you say why?" if is_best else "It can go higher still."
    return f"{words} {more}"

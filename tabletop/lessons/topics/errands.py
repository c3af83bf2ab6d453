"""Which house next? Information, distance, and what really wins the race."""

import random
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import cache
from statistics import fmean
from typing import Any, NamedTuple

import networkx as nx

from tabletop import State, neko
from tabletop.art import Picture, side_by_side
from tabletop.art.neko import homes, picture
from tabletop.art.pictures import on_paper
from tabletop.art.scene import group
from tabletop.core import Bot, Move
from tabletop.lessons import Wrong, after, bar_chart, exercise, neko_position, table_of
from tabletop.lessons.exercises import brief, is_near, tells_apart, with_repeats
from tabletop.lessons.topics.contest import MAX_SECONDS, beats, head_for, played
from tabletop.lessons.topics.elimination import TOWN
from tabletop.neko.board.compass import Spot
from tabletop.neko.board.houses import FEATURES, House
from tabletop.neko.bots.planning import visits
from tabletop.neko.reasoning.clues import clue_odds, knowledge, matching

STEPS_ON_A_NEW_TILE = 3
"""A guess at the walk from a face-down tile's gate to a house."""


class Errand(NamedTuple):
    """What a visit should teach, the chance that it turns up a card, and how far it is."""

    bits: float
    card: float
    steps: int


@cache
def crossroads() -> State[neko.View]:
    """The lesson's position: Mikan has left her first house, where nothing matched."""
    start = neko_position(
        TOWN, hands=["plain plain moderate deluxe", "plain"], homes=["one-story red flowerbed"]
    )
    return after(
        start,
        """walk moderate; step east south; disclose nothing; forage; draw plain
        walk plain; step north; forage; draw moderate""",
    )


def errands(view: neko.View) -> dict[Spot, Errand]:
    """The errand to each house within reach, and to each face-down gate as an average house.

    For speed, this leaves out the little that other cats' cards say about the piles.
    """
    me, town = view.seat or 0, view.town
    worth = visits(knowledge(view.log, view.game.players).evidence[me])
    steps = neko.distances(view, view.cats[me])
    found = {  # only a new arrival counts, so the cat's own house is two steps away
        spot: Errand(*worth[house], steps[spot] or 2)
        for spot, house in town.houses.items()
        if spot in steps
    }
    face_up = set(town.houses.values())
    if hidden := [worth[house] for house in neko.HOUSES if house not in face_up]:
        bits, card = map(fmean, zip(*hidden, strict=True))
        for gate in sorted(town.frontier & steps.keys()):
            found[gate] = Errand(bits, card, steps[gate] + STEPS_ON_A_NEW_TILE)
    return found


def bot_for(score: Callable[[float, float, int], float]) -> Bot:
    """A bot that heads for the errand with the highest `score`, walking as the greedy bot does.

    It skips houses that cannot turn up a card, takes the nearer of equals, and goes home once
    all three cards are up.
    """

    def bot(view: neko.View, rng: random.Random) -> Move | str:
        if len(view.moves) == 1:
            return view.moves[0]
        useful = {spot: errand for spot, errand in errands(view).items() if errand.card}
        if not useful:
            return neko.greedy_bot(view, rng)
        best = max(useful, key=lambda spot: (score(*useful[spot]), -useful[spot].steps))
        return head_for(view, rng, [best])

    return bot


def answers(view: neko.View, house: House) -> dict[str, Fraction]:
    """The chance of each thing that a neighbour who picks evenly may say at this house."""
    cards = view.disclosed[view.seat or 0]
    face_down = tuple(name for name, card in zip(FEATURES, cards, strict=True) if card is None)
    chances = dict.fromkeys((*FEATURES, "nothing"), Fraction(0))
    for home, chance in neko.beliefs(view).items():
        for clue, odds in clue_odds(matching(home, house, face_down), neko.picks_evenly).items():
            chances[clue] += chance * odds
    return chances


def town_map(
    labels: Mapping[Spot, object], goal: Spot | None = None, crop: str = "a1:c2"
) -> Picture:
    """A picture of the `crossroads` with labels, and the shortest way to a goal."""
    view = crossroads().view(0)
    paths = [nx.shortest_path(view.graph, view.cats[0], goal)] if goal else []
    ringed = [goal] if goal else []
    told = "; ".join(f"{spot} ({view.town.houses[spot]}): {tag}" for spot, tag in labels.items())
    alt = f"Map. Mikan is on {view.cats[0]}. {told}."
    if goal:
        alt += f" An arrow leads to {goal}."
    return picture(
        view, board_only=True, crop=crop, labels=labels, highlight=ringed, paths=paths, alt=alt
    )


def _beside(left: Picture, right: Picture, title: str) -> Picture:
    height = max(left.height, right.height)
    parts = [left.scene, group(right.scene, x=left.width + 8, y=(height - right.height) / 2)]
    alt = f"{title}\n{left.alt}\n{right.alt}"
    return on_paper(parts, left.width + right.width + 8, height, title, alt)


LETTERS = dict(zip("ABCDEFGH", sorted(crossroads().view(0).town.houses), strict=True))
"""The houses of the `crossroads`, by the letters that the pictures give them."""


def coin(heads: float = 0.5) -> Picture:
    """A chart of a bent coin's chances, with their entropy."""
    chances = {"heads": heads, "tails": 1 - heads}
    return bar_chart(chances, f"Entropy: {neko.entropy(chances):.2f} bits", top=1)


def ranked(score: Callable[[float, float, int], float], title: str) -> Picture:
    """A picture of each house's score, on the map and in a table, with the way to the best."""
    found = errands(crossroads().view(0))
    scores = {letter: score(*found[spot]) for letter, spot in LETTERS.items()}
    order = sorted(scores, key=lambda letter: -scores[letter])
    tags = {LETTERS[letter]: f"{letter} {value:.2f}" for letter, value in scores.items()}
    rows = [
        [name, f"{errand.bits:.2f}", errand.steps, f"{scores[name]:.2f}"]
        for name in order
        for errand in [found[LETTERS[name]]]
    ]
    table = table_of(["house", "bits", "steps", "score"], rows, highlight=[0])
    return _beside(town_map(tags, LETTERS[order[0]], "a1:d2").scaled(1.1), table, title)


@exercise("Entropy")
def check_entropy(entropy: Callable[[Mapping[House, Fraction]], Any]) -> str:
    four = {home: chance for home, chance in neko.beliefs(crossroads().view(0)).items() if chance}
    first, second, third, _ = four
    uneven = {first: Fraction(1, 2), second: Fraction(1, 4), third: Fraction(1, 4)}
    cases = [four, uneven, {first: Fraction(1)}, neko.beliefs(crossroads().view(0))]
    for chances in with_repeats(cases):
        got, wanted = entropy(dict(chances)), neko.entropy(chances)
        if not is_near(got, wanted, within=1e-6):
            message = f"These beliefs hold {wanted:.3f} bits of doubt, but you have `{brief(got)}`."
            raise Wrong(message, homes(chances))
    return f"It is right for all {len(cases)} beliefs, one of them with impossible houses."


@exercise("What a visit is worth")
def check_worth(worth: Callable[[neko.View, House], Any]) -> str:
    view = crossroads().view(0)
    fresh = neko_position(TOWN).view(0)
    for seen, case in (view, "at the crossroads"), (fresh, "before any clue"):
        for letter, spot in LETTERS.items():
            house = view.town.houses[spot]
            got, wanted = worth(seen, house), neko.expected_information(seen, house)
            if not is_near(got, wanted, within=1e-6):
                message = (
                    f"For Mikan {case}, house {letter} ({house}) is worth {wanted:.3f} bits, but "
                    f"you have `{brief(got)}`. Here is what she would believe after each answer."
                )
                raise Wrong(message, _futures(seen, house))
    return f"You and the engine agree on {2 * len(LETTERS)} visits."


def futures(view: neko.View, house: House) -> list[tuple[Fraction, dict[House, Fraction]]]:
    """For each answer to a visit with three cards down: its chance, and the beliefs after it."""
    return list(_by_clue(view, house).values())


def _by_clue(view: neko.View, house: House) -> dict[str, tuple[Fraction, dict[House, Fraction]]]:
    prior, found = neko.beliefs(view), {}
    odds = {home: clue_odds(matching(home, house, FEATURES), neko.picks_evenly) for home in prior}
    for clue, total in answers(view, house).items():
        if total:
            posterior = {home: prior[home] * odds[home].get(clue, 0) / total for home in prior}
            found[clue] = total, posterior
    return found


def _futures(view: neko.View, house: House) -> Picture:
    found = _by_clue(view, house)
    captions = [
        f"{clue}: chance {chance}, leaving {neko.entropy(beliefs):.2f} bits"
        for clue, (chance, beliefs) in found.items()
    ]
    charts = [homes(beliefs) for _, beliefs in found.values()]
    return side_by_side(*charts, captions=captions, columns=1, width=640)


def _check_that_it_ranks(score: Callable[[float, float, int], float]) -> None:
    """Raise `Wrong` unless the score prefers one errand to another, because of its numbers.

    `bot_for` takes the nearer of equals, and that alone beats the greedy bot.
    """
    met = [errand for errand in errands(crossroads().view(0)).values() if errand.card]

    def noting(bits: float, card: float, steps: int) -> float:
        met.append(Errand(bits, card, steps))
        return score(bits, card, steps)

    def rank(errand: Errand) -> tuple[float]:
        return (score(*errand),)  # in a tuple, as in `bot_for`, so that even `None` equals itself

    played(bot_for(noting), "greedy", games=2, seed=0)  # an error or a loop is caught at the table
    best, worst = max(met, key=rank), min(met, key=rank)
    if not tells_apart(
        lambda pair: rank(pair[0]) > rank(pair[1]), (best, worst), (worst, best), random.Random(9)
    ):
        forgot = " Is a `return` missing?" if score(*best) is None else ""
        raise Wrong(
            "Your score does not prefer one house to another by its `bits`, `card` or `steps`. "
            f"Work it out from those, so that a better errand gets a higher number.{forgot}"
        )


@exercise("Beat the greedy bot", seconds=MAX_SECONDS)
def check_score(score: Callable[[float, float, int], float]) -> str:
    _check_that_it_ranks(score)
    return beats(bot_for(score), "greedy", looks=(20, 1200))

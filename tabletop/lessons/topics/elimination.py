"""Eighteen homes: counting, and crossing out."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import combinations, product
from typing import Any

from tabletop import neko
from tabletop.art import Picture, side_by_side
from tabletop.art.neko import homes
from tabletop.art.neko.frames import close_up
from tabletop.art.neko.houses import house as house_art
from tabletop.art.pictures import on_paper
from tabletop.art.scene import Text, group
from tabletop.core.seats import listing
from tabletop.lessons import Wrong, after, exercise, expect, neko_position
from tabletop.lessons.exercises import brief, collected, with_repeats, words_of
from tabletop.neko.board.houses import FEATURES, House
from tabletop.neko.reasoning.clues import NO_CLUES, Clues, matching

TOWN = "b1=fork2/180 c1=lane2 a2=cross4 b2=cross1 c2=cross3"
MAX_VISITS = 5

_KURO = "forage; draw plain; discard plain"
WALKS = (
    "walk moderate; step south west; disclose roof",
    f"{_KURO}; walk plain deluxe; step east north east south; disclose nothing",
    f"""{_KURO}; forage; draw deluxe moderate; {_KURO}
    walk plain deluxe; step north east east north; disclose shape""",
    f"""{_KURO}; forage; draw moderate deluxe; {_KURO}
    walk moderate moderate deluxe; step south east north east south south east; disclose garden""",
)
"""The moves that lead to each visit of Mikan's story."""


def titled(drawn: Picture, title: str) -> Picture:
    """The picture on paper, under a title."""
    return on_paper(drawn.scene, drawn.width, drawn.height, title, f"{title}\n{drawn.alt}")


@cache
def view_after(visits: int) -> neko.View:
    """Mikan's view after so many visits of her story."""
    hands = ["plain plain moderate deluxe", "shortcut " * 4]
    start = neko_position(TOWN, hands=hands, homes=["one-story red flowerbed"])
    return after(start, ";".join(WALKS[:visits])).view(0)


def possible(view: neko.View) -> list[House]:
    """The houses that the engine has not ruled out."""
    return [home for home, chance in neko.beliefs(view).items() if chance]


def story(visits: int = 1) -> Picture:
    """A picture of the town and of the houses that are left, after some of Mikan's visits."""
    view, title, here = view_after(visits), "Mikan has not been anywhere yet.", []
    if visits:
        *_, clue = (event for event in view.log if isinstance(event, neko.events.Disclosed))
        title, here = f"Visit: {clue.house}. Kuro shows: {clue.feature}.", [clue.house]
    left = possible(view)
    board, chart = close_up(view, "a1:c2").scaled(0.8), homes(left, highlight=here)
    parts = [
        group(board.scene, x=(chart.width - board.width) / 2),
        group(chart.scene, y=board.height),
    ]
    title += f" Houses left: {len(left)}"
    return on_paper(parts, chart.width, board.height + chart.height, title, f"{title}\n{chart.alt}")


def portraits(houses: Sequence[House], captions: Sequence[str]) -> Picture:
    """A picture of some houses, large, each under a caption."""
    parts = [
        group(
            Text(0, 8, caption, 16, bold=True),
            group(house_art(*house), y=78, scale=1.3),
            Text(0, 144, str(house), 15),
            x=115 + 230 * n,
        )
        for n, (house, caption) in enumerate(zip(houses, captions, strict=True))
    ]
    alt = " ".join(f"{caption}: {house}." for house, caption in zip(houses, captions, strict=True))
    return on_paper(parts, 230 * len(houses), 152, "", alt)


@exercise("No match")
def check_no_match(remaining: Callable[[int, int, int], Any]) -> str:
    house = neko.HOUSES[0]
    left = NO_CLUES.after_visit(house, "nothing").possible
    expect(
        remaining(2, 3, 3),
        len(left),
        f"After no match at the framed house ({house}), `remaining(2, 3, 3)`",
        lambda: homes(left, highlight=[house]),
    )
    for sizes in with_repeats([(3, 3, 3), (2, 4, 5), (1, 3, 3), (10, 10, 10)]):
        unlike = [home for home in product(*map(range, sizes)) if 0 not in home]
        expect(remaining(*sizes), len(unlike), f"In another town, `remaining{sizes}`")
    return f"In our town {len(left)} remain, and your rule fits four other towns too."


@exercise("Could this be home?")
def check_fits(fits: Callable[[House, House, list[str], str], Any]) -> str:
    cases = 0
    for size in 3, 2, 1:
        for down, house, home in product(combinations(FEATURES, size), neko.HOUSES, neko.HOUSES):
            if any(
                getattr(home, name) != getattr(neko.HOUSES[0], name)
                for name in {*FEATURES} - {*down}
            ):
                continue  # one choice of the face-up cards is enough
            matches = matching(home, house, down)
            for clue in *down, "nothing":
                got, wanted = fits(home, house, [*down], clue), clue in (matches or ["nothing"])
                cases += 1
                if got is None or bool(got) != wanted:
                    raise Wrong(
                        f"Face down: {listing(down)}. Of those, these two houses share "
                        f"{listing(matches) if matches else 'none'}. So Kuro "
                        f"{'could' if wanted else 'could not'} show **{clue}**, but you have "
                        f"`{brief(got)}`.",
                        portraits([home, house], ["If this is home", "and Mikan visits this"]),
                    )
    return f"You and the engine agree on {cases:,} cases."


def doubts(tour: Sequence[House], clues: Clues = NO_CLUES) -> Iterator[tuple[list[str], Clues]]:
    """Each run of answers on this tour that leaves more than one house, and what is then known."""
    if len(clues.possible) < 2:
        return
    if not tour:
        yield [], clues
        return
    for clue in *clues.face_down, "nothing":
        for later, known in doubts(tour[1:], clues.after_visit(tour[0], clue)):
            yield [clue, *later], known


def _house(name: object) -> House:
    for house in neko.HOUSES:
        if sorted(house) == sorted(word.lower() for word in words_of(name)):
            return house
    raise Wrong(f"No house is called `{brief(name)}`. Write one like `{neko.HOUSES[-1]}`.")


@exercise("The tour that cannot fail")
def check_tour(tour: Sequence[str]) -> str:
    visits = re.split(r"[;,\n]+", tour.strip()) if isinstance(tour, str) else tour
    houses = [_house(name) for name in collected(visits, "a list of houses", "A tour")]
    if not 1 <= len(houses) <= MAX_VISITS:
        raise Wrong(f"A tour is 1 to {MAX_VISITS} visits, and yours has {len(houses)}.")
    worst = max(doubts(houses), key=lambda doubt: len(doubt[1].possible), default=None)
    if worst:
        said, known = worst
        raise Wrong(
            f"Suppose that Kuro shows **{', then '.join(said)}**. At the end of your tour, "
            f"{len(known.possible)} houses could still be home.",
            side_by_side(homes(known.possible), captions=["Mikan cannot tell these apart"]),
        )
    dare = " Now try it with one fewer." if len(houses) == MAX_VISITS else ""
    return f"Whatever Kuro shows, these {len(houses)} visits leave just one house.{dare}"

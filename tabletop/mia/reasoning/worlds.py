"""Possible worlds: the ways in which the tiles and the codes could lie."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import permutations
from math import perm
from operator import mul
from typing import NamedTuple, TypeAlias

from tabletop.mia.parts import GESTURES, PARTS, swapped

PerGesture: TypeAlias = tuple[float, ...]
"""A number for each of the twelve gestures, in the order of M4."""


class Codebook:
    """The evidence about the codes: for each location, how well each gesture fits what was seen.

    There are 11,880 ways to give four locations a gesture each. This sums over them all without
    listing them.
    """

    __slots__ = ("apart", "fit", "rows")

    def __init__(self, rows: Mapping[str, PerGesture], apart: bool = False) -> None:
        """Sum up the evidence.

        With `apart`, each code must need just one body part, all different.
        """
        self.rows, self.apart = rows, apart
        table = list(map(_by_part, rows.values()) if apart else rows.values())
        self.fit = _all_different(table) / perm(len(PARTS if apart else GESTURES), len(rows))
        """The likelihood of all the evidence, averaged over every way."""

    def given(self, location: str, likelihoods: PerGesture) -> Codebook:
        so_far = self.rows.get(location)
        row = times(so_far, likelihoods) if so_far else likelihoods
        return Codebook({**self.rows, location: row}, self.apart)


NEEDING_ONLY = [[n for n, needs in enumerate(GESTURES.values()) if needs == (p,)] for p in PARTS]


def _by_part(row: PerGesture) -> tuple[float, ...]:
    """For each part of the body, the mean over the gestures that need it alone."""
    return tuple(sum(row[n] for n in gestures) / len(gestures) for gestures in NEEDING_ONLY)


def times(these: PerGesture, those: PerGesture) -> PerGesture:
    return tuple(map(mul, these, those))


def _all_different(rows: list[PerGesture]) -> float:
    """Return the sum, over all ways to take a different gesture from each row, of their product."""
    if len(rows) < 2:
        return sum(rows[0]) if rows else 1
    first, *rest = rows
    clashes = 0.0  # the ways in which the first row takes the same gesture as another
    for index, row in enumerate(rest):
        clashes += _all_different([*rest[:index], times(first, row), *rest[index + 1 :]])
    return sum(first) * _all_different(rest) - clashes


UNKNOWN_CODES = Codebook({})
UNKNOWN_CODES_APART = Codebook({}, apart=True)


class World(NamedTuple):
    """One possible arrangement of the secrets: the tiles, the codes and the Mistress's side.

    Attributes:
        tiles: By seat. None is a Meowfia tile that nothing has told apart from the others, which
            keeps ten players to 72 worlds in place of 90,720 deals.
        contact: The seat that was given the latest codes.
        turned: The seat of a turned Mistress.
    """

    tiles: tuple[str | None, ...]
    agent: int
    newsboy: int | None
    contact: int | None = None
    turned: int | None = None
    codes: Codebook = UNKNOWN_CODES

    def law(self) -> set[int]:
        return {0, self.agent, self.newsboy or 0, self.turned or 0}

    def spare(self, box: Sequence[str]) -> list[str]:
        """Return the tiles of the `box` that this world has not yet placed in a seat."""
        spare = list(box)
        for role in filter(None, self.tiles[1:]):
            spare.remove(role)
        return spare

    def filled(self, spare: Iterable[str]) -> tuple[str, ...]:
        tiles = iter(spare)
        return tuple([role or next(tiles) for role in self.tiles])

    def deals(self, box: Sequence[str]) -> Iterator[tuple[str, ...]]:
        return map(self.filled, set(permutations(self.spare(box))))


Worlds: TypeAlias = Mapping[World, float]


def every_world(box: Sequence[str]) -> Worlds:
    """Return a world for each seating of the Agent and the Newsboy, all equally likely (M1)."""
    seats = range(1, len(box) + 1)
    worlds = []
    for agent in seats:
        for newsboy in [seat for seat in seats if seat != agent] if "newsboy" in box else [None]:
            known = {0: "policeman", agent: "agent", newsboy: "newsboy"}
            worlds.append(World(tuple(map(known.get, (0, *seats))), agent, newsboy))
    return dict.fromkeys(worlds, 1 / len(worlds))


def seeing(worlds: Worlds, seat: int, role: str, box: Sequence[str]) -> Worlds:
    """Return the worlds in which this seat has this tile, each weighted by how likely that was."""
    after: dict[World, float] = defaultdict(float)
    for world, weight in worlds.items():
        tiles = world.tiles
        if tiles[seat] == role:
            after[world] += weight
        elif tiles[seat] is None and (left := box.count(role) - tiles.count(role)):
            known = World((*tiles[:seat], role, *tiles[seat + 1 :]), *world[1:])
            after[known] += weight * left / tiles.count(None)
    return after


def with_law(worlds: Worlds, law: set[int], own: Sequence[str], box: Sequence[str]) -> Worlds:
    """Return the worlds in which these seats are the law, whose tiles include the `own` roles."""
    after: dict[World, float] = defaultdict(float)
    for world, weight in worlds.items():
        others = law - world.law()
        if world.law() <= law and len(others) == len(own):
            for roles in sorted(set(permutations(own))):
                fitting: Worlds = {world: weight}
                for seat, role in zip(others, roles, strict=True):
                    fitting = seeing(fitting, seat, role, box)
                for known, p in fitting.items():
                    after[known] += p
    return after


def swapping(worlds: Worlds, odds: Mapping[tuple[int, ...], float]) -> Worlds:
    """Return the worlds after a swap of each pair, by its `odds` (M24).

    Codes stay with the seat.
    """
    after: dict[World, float] = defaultdict(float)
    for pair, chance in odds.items():
        first, second = pair or (0, 0)
        moved: dict[int | None, int] = {first: second, second: first}
        for (tiles, agent, newsboy, *rest), weight in worlds.items():
            world = World(
                swapped(tiles, first, second),
                moved.get(agent, agent),
                moved.get(newsboy, newsboy),
                *rest,  # type: ignore[arg-type]
            )
            after[world] += weight * chance
    return after


def by_agent(worlds: Worlds, seats: Iterable[int]) -> dict[int, float]:
    """Return the weight of the worlds in which each of these seats holds the Agent's tile."""
    totals: dict[int, float] = defaultdict(float)
    for world, weight in worlds.items():
        totals[world.agent] += weight
    return {seat: totals[seat] for seat in seats}

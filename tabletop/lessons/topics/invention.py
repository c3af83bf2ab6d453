"""Invent a card: own rules, and an experiment with a control."""

import warnings
from collections import Counter
from dataclasses import fields
from functools import cache
from math import ceil, hypot
from statistics import fmean, stdev
from typing import Any

from tabletop import InexactWarning, Match, Move, neko
from tabletop.lessons import Wrong, after, exercise, expect, neko_position
from tabletop.lessons.exercises import LUCK, brief, with_repeats
from tabletop.lessons.topics.contest import MAX_SECONDS
from tabletop.lessons.topics.town import TILES
from tabletop.neko.position import Position

GAMES = 90
"""The games in a check's experiment. With a spread of 12 turns, they give a mean to within 2.5."""


class Blow(Move):
    seat: int
    lot: str


class Gale(neko.NewAccident):
    """An own card: whoever draws it blows another cat to an Empty Lot."""

    exact = True

    def moves(self, position: Position) -> list[Move]:
        lots = position.free(["a1.c", "d1.c", "a4.c", "d4.c"])
        return [Blow(cat, lot) for cat in position.others(self.seat) for lot in lots]

    def play(self, position: Position, move: Blow) -> None:
        position.tell("{} calls up a gale.", self.seat)
        position.place_cat(move.seat, move.lot)


def lengths(game: neko.Game, games: int = GAMES) -> list[int]:
    """How many turns each game between two default bots takes."""
    length = _length if game.own_rules else _remembered_length  # a student may edit an own rule
    with warnings.catch_warnings(action="ignore", category=InexactWarning):
        return [length(game, seed) for seed in range(games)]


def _length(game: neko.Game, seed: int) -> int:
    bots = dict.fromkeys(range(game.players), "default")
    return Match(game, seed, bots).run().state.view(None).turns


_remembered_length = cache(_length)


def change(before: list[int], later: list[int]) -> tuple[float, float]:
    """The change in the mean from one list to the other, and its standard error."""
    errors = (stdev(each) / len(each) ** 0.5 for each in (before, later))
    return fmean(later) - fmean(before), hypot(*errors)


def beyond_luck(savings: list[int]) -> int:
    """The least total that savings of these sizes reach by luck less often than `LUCK`.

    A card that is no help is at least as likely to lose any number of turns as to save them. So
    count every way to put signs on the savings: this is Fisher's exact test for pairs.
    """
    ways = Counter({0: 1})
    for size in savings:
        gained = Counter({total + size: n for total, n in ways.items()})
        ways = gained + Counter({total - size: n for total, n in ways.items()})
    allowed = LUCK * ways.total()
    for total in sorted(ways, reverse=True):
        if (allowed := allowed - ways[total]) <= 0:
            break
    return total + 1


@exercise("How many games?")
def check_games(games_needed: Any) -> str:
    for spread, margin in with_repeats([(12, 2), (12, 1), (30, 4), (5, 3), (7, 0.3)]):
        case = f"A spread of {spread} and a margin of {margin}"
        got, exact = games_needed(spread, margin), (1.96 * spread / margin) ** 2
        if got in (exact, round(exact), int(exact)) and got != ceil(exact):
            raise Wrong(f"{case} give `{brief(got)}`. Games are whole, and enough: round up.")
        expect(got, ceil(exact), case)
    return "Half the margin takes four times the games."


@exercise("Musical chairs")
def check_chairs(card: Any) -> str:
    if not isinstance(card, type) or not issubclass(card, neko.NewAccident):
        raise Wrong(f"Give the check a class made from `neko.NewAccident`, not `{brief(card)}`.")
    [name] = set(neko.Game(own_rules=[card]).cards.counts) - set(neko.Game().cards.counts)
    for spots, turn in ("b2.c c3.c", 0), ("b1.c c2.c a3.c", 1), ("a1.c b2.e c3.n d4.c", 3):
        cats = spots.split()
        start = neko_position(TILES, spots, turn=turn, own_rules=[card], deck={name: 1})
        drawn = after(start, f"forage; draw {name}")
        is_asked = drawn.to_move == turn
        ends = [drawn.play(move) for move in drawn.moves()] if is_asked else [drawn]
        got = {tuple(end.view(None).cats) for end in ends}
        wanted = {
            tuple(cats[{turn: other, other: turn}.get(seat, seat)] for seat in range(len(cats)))
            for other in range(len(cats))
            if other != turn
        }
        case = f"The cats are on `{spots}`, and seat {turn} draws your card."
        for extra in sorted(got - wanted):
            raise Wrong(f"{case} They can end on `{' '.join(extra)}`, which is not a trade.")
        for missing in sorted(wanted - got):
            raise Wrong(f"{case} No move of yours leads to `{' '.join(missing)}`.")
    return "It trades places with two cats, with three and with four."


@exercise("A quicker game", seconds=MAX_SECONDS)
def check_quicker(house: Any) -> str:
    if not isinstance(house, neko.Game):
        raise Wrong(f"`house` should be a `neko.Game`, but you have `{brief(house)}`.")
    usual = neko.Game(players=2)
    added = {card: n for card, n in house.cards.counts.items() if n != usual.cards.counts.get(card)}
    others = (field.name for field in fields(usual) if field.name not in ("deck", "own_rules"))
    if (
        any(getattr(house, name) != getattr(usual, name) for name in others)
        or not all(issubclass(rule, neko.NewAccident) for rule in house.own_rules)
        or any(house.cards.counts.get(card) != n for card, n in usual.cards.counts.items())
        or not 1 <= sum(added.values()) <= 8
    ):
        raise Wrong("Keep the usual game for two, and add one to eight cards of your own.")
    saved = [old - new for old, new in zip(lengths(usual), lengths(house), strict=True)]
    gain, needed = -sum(saved) / GAMES, beyond_luck(saved)
    told = f"In {GAMES} games of each, your card changed the length by **{gain:+.1f} turns**."
    if sum(saved) < needed:
        raise Wrong(f"{told} To rule out luck, it must save at least {needed / GAMES:.1f}.")
    return f"{told} Is the game still fun? Only playing it can tell you that."

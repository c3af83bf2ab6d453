"""Dealing a class into tables."""

import math
import random
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import fields, replace
from itertools import count
from typing import Any, TypeAlias

from tabletop import games
from tabletop.core import Demo, Game, Match, State
from tabletop.core.seating import checked_start
from tabletop.room.people import Person

Start: TypeAlias = Game[Any] | State[Any]
Seats: TypeAlias = dict[int, list[Person]]
"""Who plays each seat that has no bot."""

THE_CLASS = "The class"
NOBODY = "Nobody is here yet."


def game_of(start: Start) -> Game[Any]:
    return start.game if isinstance(start, State) else start


def chosen_start(game: Start | Demo | str, options: dict[str, Any]) -> Start:
    """What a caller means by a game, a position, a demonstration or a name. Raises ValueError."""
    if isinstance(game, str):
        return games.game_class(game.lower())(**options)
    if options:
        raise ValueError(f"Give {next(iter(options))} to the game itself, or name the game.")
    start = game.state if isinstance(game, Demo) else game
    checked_start(start, "A room")
    return start


def seats_bots(game: Game[Any]) -> bool:
    return not any(f.metadata.get("people only") and getattr(game, f.name) for f in fields(game))


def plan(start: Start, people: int) -> list[tuple[Start, int]]:
    """Each table's game, and how many people it gets. Raises ValueError if they do not fit."""
    game = game_of(start)
    if not people:
        raise ValueError(NOBODY)
    if seats_bots(game):
        return [(start, size) for size in _shared_out(people, math.ceil(people / game.players))]
    if tables := _full_tables(start, people):
        return tables
    enough = next(number for number in count(people) if _full_tables(start, number))
    raise ValueError(f"This game seats no bots, so full tables need {enough} people, not {people}.")


def _full_tables(start: Start, people: int) -> list[tuple[Start, int]]:
    """With no bots to fill up, the tables themselves shrink or grow. Empty if they cannot."""
    usual = game_of(start).players
    for tables in sorted(range(1, people + 1), key=lambda n: abs(people / n - usual)):
        with suppress(ValueError):
            return [(resized(start, size), size) for size in _shared_out(people, tables)]
    return []


def _shared_out(people: int, tables: int) -> list[int]:
    return [len(range(table, people, tables)) for table in range(tables)]


def resized(start: Start, players: int) -> Start:
    """Return the same game for so many players. Raises ValueError if there is none."""
    if players == game_of(start).players:
        return start
    if isinstance(start, State):
        raise ValueError("A position has its number of players.")
    return replace(start, players=players)


def deal(
    start: Start, people: Sequence[Person], rng: random.Random, level: str = "default"
) -> list[tuple[Match[Any], Seats]]:
    """Deal people to tables and seats, both by lot. Bots of this level fill the rest."""
    waiting, tables = rng.sample(people, len(people)), []
    for its_start, size in plan(start, len(people)):
        places = sorted(rng.sample(range(game_of(its_start).players), size))
        seats = {seat: [waiting.pop()] for seat in places}
        names = {seat: person.name for seat, [person] in seats.items()}
        tables.append((_match(its_start, names, rng, level), seats))
    return tables


def deal_together(
    start: Start, people: Sequence[Person], seat: int, rng: random.Random, level: str = "default"
) -> tuple[Match[Any], Seats]:
    """One table, at which everybody plays one seat."""
    if not people:
        raise ValueError(NOBODY)
    if not seats_bots(game_of(start)):
        raise ValueError("This game seats no bots, so the class cannot play against them.")
    return _match(start, {seat: THE_CLASS}, rng, level), {seat: list(people)}


def _match(start: Start, names: dict[int, str], rng: random.Random, level: str) -> Match[Any]:
    bots = {seat: level for seat in range(game_of(start).players) if seat not in names}
    # A short seed could be found by trying them all against the cards on show.
    return Match(start, rng.getrandbits(96), bots, names=names, wait=True)

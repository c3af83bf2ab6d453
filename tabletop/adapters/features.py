"""A view as numbers from 0 to 1, for programs that learn. Nothing here ever sees a state."""

from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from tabletop import mia, neko
from tabletop.core import Event, View
from tabletop.mia import ability_events
from tabletop.mia.knowledge import Round
from tabletop.mia.parts import MANNERS, ONLOOKERS, SCORE_TO_WIN
from tabletop.mia.text import wording
from tabletop.neko.board.compass import CELLS, DIRECTIONS
from tabletop.neko.board.houses import FEATURES, PILES
from tabletop.neko.board.town import Town
from tabletop.neko.cards import DECK, FOOD, HAND_LIMIT

Array: TypeAlias = NDArray[np.float32]

HOUSE_CARDS = tuple(card for pile in PILES.values() for card in pile)
MOST_ROUNDS = 2 * SCORE_TO_WIN - 1


def features(view: View) -> dict[str, Array]:
    """Named arrays, whose shapes depend on the game's options alone."""
    if isinstance(view, neko.View):
        own = _neko(view)
    elif isinstance(view, mia.View):
        own = _mia(view)
    else:
        raise ValueError(f"There are no features for {type(view).__name__}.")
    seats = range(view.game.players)
    parts = {
        "seat": _one(view.seat, seats),
        "to_move": _one(view.to_move, seats),
        "phase": _one(view.phase, [phase.name for phase in view.game.phases]),
        **own,
    }
    return {name: np.array(part, np.float32).clip(0, 1) for name, part in parts.items()}


def vector(view: View) -> Array:
    """All the features, end to end."""
    return np.concatenate([part.ravel() for part in features(view).values()])


def _one(value: object, choices: Iterable[object]) -> list[bool]:
    """One-hot. What is not known is all zeros."""
    return [value == choice for choice in choices]


def _some(values: Collection[object], choices: Iterable[object]) -> list[bool]:
    return [choice in values for choice in choices]


def _neko(view: neko.View) -> dict[str, Any]:
    seats, spots, step = range(view.game.players), _spots(view.town), view.step
    visits: frozenset[Any] = view.log.fold("adapter visits", _note_visit, frozenset())
    answers = (*FEATURES, "nothing")
    return {
        "town": _town(view.town),
        "cats": [_one(cat, spots) for cat in view.cats],
        "piece": _one(view.piece, spots),
        "hand": [view.hand.count(card) / (2 * HAND_LIMIT) for card in DECK],
        "hand_sizes": [size / (2 * HAND_LIMIT) for size in view.hand_sizes],
        "dump": [view.dump.count(card) / copies for card, copies in DECK.items()],
        "stock_size": [view.stock_size / sum(DECK.values())],
        "homes": [_some(home, HOUSE_CARDS) for home in view.homes],
        "disclosed": [_some(cards, HOUSE_CARDS) for cards in view.disclosed],
        "visits": [
            [[(seat, house, answer) in visits for answer in answers] for house in neko.HOUSES]
            for seat in seats
        ],
        "turn": _one(view.turn, seats),
        "moving_cat": _one(getattr(step, "cat", None), seats),
        "steps_left": [getattr(step, "steps", 0) / (HAND_LIMIT * max(FOOD.values()))],
        "came_from": _one(getattr(step, "behind", None), spots),
        "heading": _one(getattr(step, "heading", None), DIRECTIONS),
    }


def _note_visit(visits: frozenset[Any], event: Event) -> frozenset[Any]:
    if isinstance(event, neko.events.Disclosed):
        return visits | {(event.owner, event.house, event.feature)}
    return visits


def _spots(town: Town) -> list[str]:
    return [f"{place}.{cell}" for place in town.layout.places for cell in CELLS]


@lru_cache(maxsize=64)
def _town(town: Town) -> Array:
    """For each cell: is it a face-up spot, is it a face-down gate, its streets, its house."""
    rows = []
    for spot in _spots(town):
        neighbours = town.graph.adj.get(spot, ())
        streets = [town.direction(spot, other) for other in neighbours]
        house = _some(town.houses.get(spot, ()), HOUSE_CARDS)
        rows.append(
            [spot in town.spots, spot in town.frontier, *_some(streets, DIRECTIONS), *house]
        )
    return np.array(rows, np.float32)


def _mia(view: mia.View) -> dict[str, Any]:
    players, seats = view.game.players, range(view.game.players)
    rounds = [*view.rounds, *[Round(0)] * MOST_ROUNDS][:MOST_ROUNDS]
    swaps = [event for each in rounds for event in each._all(ability_events.Swapped)]
    return {
        "task": _one(view.task, wording.TASKS),
        "round": _one(view.round, range(1, MOST_ROUNDS + 1)),
        "scores": [view.busts / SCORE_TO_WIN, view.smuggled / SCORE_TO_WIN],
        "tiles": [_one(tile, mia.ROLES) for tile in view.tiles],
        "last_seen": [_one(tile, mia.ROLES) for tile in view.last_seen],
        "groups": [_some(group, seats) for group in (view.hidden, view.gang, view.candidates)],
        "markers": [
            _one(seat, seats)
            for seat in (view.ring, view.rose, view.blinded, view.turned, view.contact)
        ],
        "swapped": _some([seat for swap in swaps for seat in swap.pair or ()], seats),
        "locations": _some(view.locations, mia.LOCATIONS),
        "restricted": _some(view.restricted, mia.PARTS),
        "flags": [view.second_search, view.can_reconnect, view.codes_are_current],
        "codes": [_one(view.codes.get(place), mia.GESTURES) for place in mia.LOCATIONS],
        "searches": [
            _one(each.contraband, mia.LOCATIONS) + _some(each.searched, mia.LOCATIONS)
            for each in rounds
        ],
        "conduct": [_conduct(each, players) for each in rounds],
    }


@lru_cache(maxsize=256)
def _conduct(happened: Round, players: int) -> Sequence[Sequence[bool]]:
    """For each seat in one round: its proposal, answer, pose, what was noticed, and first vote."""
    votes = dict(happened.tallies[0].ballots) if happened.tallies else happened.ballots
    rows = []
    for seat in range(players):
        pose, noticed = happened.poses.get(seat), happened.noticed.get(seat)
        rows.append(
            _one(happened.proposals.get(seat), mia.LOCATIONS)
            + _one(happened.answers.get(seat), mia.LOCATIONS)
            + _one(pose and pose.gesture, mia.GESTURES)
            + _one(pose and pose.manner, MANNERS)
            + _one(noticed and noticed.gesture, mia.GESTURES)
            + _one(noticed and noticed.by, ONLOOKERS)
            + _one(votes.get(seat), range(players))
        )
    return rows

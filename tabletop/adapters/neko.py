"""A view of Maigo-Neko as numbers."""

from functools import lru_cache
from typing import Any

import numpy as np

from tabletop import neko
from tabletop.adapters.features import Array, one_of, some_of
from tabletop.core import Event
from tabletop.neko.board.compass import CELLS, DIRECTIONS
from tabletop.neko.board.houses import FEATURES, PILES
from tabletop.neko.board.town import Town
from tabletop.neko.draws import MRS_CAT_DRAWS

HOUSE_CARDS = tuple(card for pile in PILES.values() for card in pile)


def features(view: neko.View) -> dict[str, Any]:
    seats, spots, step = range(view.game.players), _spots(view.town), view.step
    visits: frozenset[Any] = view.log.fold("adapter visits", _note_visit, frozenset())
    answers = (*FEATURES, "nothing")
    game, deck = view.game, view.game.cards.counts
    most_cards = game.largest_hand + MRS_CAT_DRAWS
    longest_walk = game.largest_hand * max(game.cards.food.values())
    most_steps = max(longest_walk, game.run_steps, game.mouse_steps)
    return {
        "town": _town(view.town),
        "cats": [one_of(cat, spots) for cat in view.cats],
        "piece": one_of(view.piece, spots),
        "hand": [view.hand.count(card) / most_cards for card in deck],
        "hand_sizes": [size / most_cards for size in view.hand_sizes],
        "dump": [view.dump.count(card) / (copies or 1) for card, copies in deck.items()],
        "stock_size": [view.stock_size / sum(deck.values())],
        "homes": [some_of(home, HOUSE_CARDS) for home in view.homes],
        "disclosed": [some_of(cards, HOUSE_CARDS) for cards in view.disclosed],
        "visits": [
            [[(seat, house, answer) in visits for answer in answers] for house in neko.HOUSES]
            for seat in seats
        ],
        "turn": one_of(view.turn, seats),
        "moving_cat": one_of(getattr(step, "cat", None), seats),
        "steps_left": [getattr(step, "steps", 0) / most_steps],
        "came_from": one_of(getattr(step, "behind", None), spots),
        "heading": one_of(getattr(step, "heading", None), DIRECTIONS),
    }


def _note_visit(visits: frozenset[Any], event: Event) -> frozenset[Any]:
    if isinstance(event, neko.events.Disclosed):
        return visits | {(event.owner, event.house, event.feature)}
    return visits


def _spots(town: Town) -> list[str]:
    return [f"{place}.{cell}" for place in town.layout.places for cell in CELLS]


@lru_cache(maxsize=64)
def _town(town: Town) -> Array:
    """Return a row for each cell: whether it is face up or a gate, its streets and its house."""
    rows = []
    for spot in _spots(town):
        neighbours = town.graph.adj.get(spot, ())
        streets = [town.direction(spot, other) for other in neighbours]
        house = some_of(town.houses.get(spot, ()), HOUSE_CARDS)
        rows.append(
            [spot in town.spots, spot in town.frontier, *some_of(streets, DIRECTIONS), *house]
        )
    return np.array(rows, np.float32)

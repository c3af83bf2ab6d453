"""Maigo-Neko: lost kittens race over face-down tiles to a home that they cannot remember.

>>> state = Game(players=2).start()
>>> {str(move): str(odds) for move, odds in state.chances().items()}
{'deal one-story': '1/2', 'deal two-story': '1/2'}
"""

from tabletop.neko import events, moves, steps
from tabletop.neko.board.houses import HOUSES, House
from tabletop.neko.board.layout import LAYOUTS
from tabletop.neko.board.paths import distances
from tabletop.neko.board.tiles import TILES
from tabletop.neko.bots import default_bot, greedy_bot, strong_bot
from tabletop.neko.demos import demos
from tabletop.neko.game import Game
from tabletop.neko.moves import *  # noqa: F403 - bots match on these
from tabletop.neko.own_cards import NewAccident
from tabletop.neko.playing import play, stage
from tabletop.neko.reasoning.clues import picks_evenly, prefers_shape
from tabletop.neko.reasoning.inference import (
    Update,
    beliefs,
    entropy,
    expected_information,
    last_update,
    updates,
)
from tabletop.neko.reasoning.preview import Route, routes
from tabletop.neko.staging import Setup
from tabletop.neko.view import View

rules = Game.rules
"""The numbered rules: `rules["N14"]`."""

__all__ = [
    "HOUSES",
    "LAYOUTS",
    "TILES",
    "Game",
    "House",
    "NewAccident",
    "Route",
    "Setup",
    "Update",
    "View",
    "beliefs",
    "default_bot",
    "demos",
    "distances",
    "entropy",
    "events",
    "expected_information",
    "greedy_bot",
    "last_update",
    "picks_evenly",
    "play",
    "prefers_shape",
    "routes",
    "rules",
    "stage",
    "steps",
    "strong_bot",
    "updates",
]
__all__ += moves.__all__

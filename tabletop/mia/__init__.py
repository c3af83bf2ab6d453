"""MeowMeow Mia: a gang smuggles, and an undercover agent among them signals to the Policeman.

>>> from tabletop import mia
>>> state = mia.Game(players=5).start()
>>> [str(move) for move in state.moves()]
['deal agent', 'deal boss', 'deal guard', 'deal counselor']
"""

from tabletop.mia import moves, steps
from tabletop.mia.bots import Follower, default_bot, make_bot
from tabletop.mia.demos import demos
from tabletop.mia.game import Game
from tabletop.mia.knowledge import Round
from tabletop.mia.moves import *  # noqa: F403 - bots match on these
from tabletop.mia.own_rules import NewChance, NewDecision, NewRole
from tabletop.mia.parts import GESTURES, LOCATIONS, PARTS, ROLES
from tabletop.mia.playing import play, stage
from tabletop.mia.reasoning.belief import Row, Update
from tabletop.mia.reasoning.inference import beliefs, contraband_beliefs, deals, last_update
from tabletop.mia.reasoning.model import Model
from tabletop.mia.setting_up import deal
from tabletop.mia.staging import Setup
from tabletop.mia.strong import strong_bot
from tabletop.mia.view import View

rules = Game.rules
"""The numbered rules: `rules["M8"]`."""

__all__ = [
    "GESTURES",
    "LOCATIONS",
    "PARTS",
    "ROLES",
    "Follower",
    "Game",
    "Model",
    "NewChance",
    "NewDecision",
    "NewRole",
    "Round",
    "Row",
    "Setup",
    "Update",
    "View",
    "beliefs",
    "contraband_beliefs",
    "deal",
    "deals",
    "default_bot",
    "demos",
    "last_update",
    "make_bot",
    "play",
    "rules",
    "stage",
    "steps",
    "strong_bot",
]
__all__ += moves.__all__

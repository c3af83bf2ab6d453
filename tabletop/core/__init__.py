"""The engine that all games share: moves, events, states, views and matches.

It needs only the standard library.
"""

from tabletop.core.bots import Advice, Bot, explained, random_bot
from tabletop.core.errors import BotError, IllegalMove, UnreadableMove
from tabletop.core.estimates import NotKnown
from tabletop.core.events import Event
from tabletop.core.game import Game, Phase
from tabletop.core.match import Match
from tabletop.core.moves import Move
from tabletop.core.own_rules import InexactWarning
from tabletop.core.rules import Rule
from tabletop.core.seats import CHANCE, TRUTH
from tabletop.core.staging import Demo, Setup
from tabletop.core.state import State
from tabletop.core.valuing import MoveValue
from tabletop.core.view import View

__all__ = [
    "CHANCE",
    "TRUTH",
    "Advice",
    "Bot",
    "BotError",
    "Demo",
    "Event",
    "Game",
    "IllegalMove",
    "InexactWarning",
    "Match",
    "Move",
    "MoveValue",
    "NotKnown",
    "Phase",
    "Rule",
    "Setup",
    "State",
    "UnreadableMove",
    "View",
    "explained",
    "random_bot",
]

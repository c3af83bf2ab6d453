"""All that it takes to write a game. `tabletop.examples.kuhn` is a whole one, to start from."""

from tabletop.core import CHANCE, TRUTH, Event, Move
from tabletop.core.events import PublicEvent
from tabletop.core.seats import replaced
from tabletop.kit.faults import FaultyGame
from tabletop.kit.game import Game
from tabletop.kit.labels import label
from tabletop.kit.matrices import Matrix, MatrixGame, matrix
from tabletop.kit.position import Chance, Decision, Pending, Position
from tabletop.kit.simultaneous import Simultaneous
from tabletop.kit.view import View
from tabletop.kit.walking import GameTooLarge

__all__ = [
    "CHANCE",
    "TRUTH",
    "Chance",
    "Decision",
    "Event",
    "FaultyGame",
    "Game",
    "GameTooLarge",
    "Matrix",
    "MatrixGame",
    "Move",
    "Pending",
    "Position",
    "PublicEvent",
    "Simultaneous",
    "View",
    "label",
    "matrix",
    "replaced",
]

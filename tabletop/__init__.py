"""A tabletop for teaching games of hidden information: Maigo-Neko and MeowMeow Mia.

>>> from tabletop import neko
>>> neko.Game(players=3).start().to_move
CHANCE
"""

import sys
from importlib import import_module
from typing import TYPE_CHECKING, Any, NoReturn

from tabletop.core import (
    CHANCE,
    TRUTH,
    Advice,
    BotError,
    Event,
    Game,
    IllegalMove,
    InexactWarning,
    Match,
    Move,
    NotKnown,
    State,
    UnreadableMove,
    View,
    explained,
    random_bot,
)

if TYPE_CHECKING:
    from tabletop import mia, neko
    from tabletop.jupyter.league_day import LeagueDay
    from tabletop.jupyter.table import Table
    from tabletop.room import Room

__version__ = "0.1.0"

__all__ = [
    "CHANCE",
    "TRUTH",
    "Advice",
    "BotError",
    "Event",
    "Game",
    "IllegalMove",
    "InexactWarning",
    "LeagueDay",
    "Match",
    "Move",
    "NotKnown",
    "Room",
    "State",
    "Table",
    "UnreadableMove",
    "View",
    "explained",
    "mia",
    "neko",
    "random_bot",
]


def __getattr__(name: str) -> Any:
    """Load the heavy parts only when they are asked for."""
    if name in ("LeagueDay", "Room") and sys.platform == "emscripten":
        return _needs_a_computer
    if name == "Table":
        from tabletop.jupyter.table import Table

        return Table
    if name == "LeagueDay":
        from tabletop.jupyter.league_day import LeagueDay

        return LeagueDay
    if name == "Room":
        from tabletop.room import Room

        return Room
    if name in ("mia", "neko", "kit", "lab", "files", "marking"):
        return import_module(f"tabletop.{name}")
    raise AttributeError(f"module 'tabletop' has no attribute {name!r}")


def _needs_a_computer(*_: object, **__: object) -> NoReturn:
    raise ValueError("Python in a browser cannot do this. Install tabletop on a computer for it.")

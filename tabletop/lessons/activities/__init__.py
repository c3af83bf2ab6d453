"""Each lesson's opening moment, predictions and tables to click, and what those of Neko share."""

import random
from itertools import pairwise

from tabletop import neko
from tabletop.core import Move
from tabletop.neko.moves import Forage
from tabletop.table.moment import Played

HARMLESS = "plain moderate plain moderate plain"
"""Cards for the top of Maigo-Neko's stock, none of which is an Accident."""


def stays_put(view: neko.View, rng: random.Random) -> Move:
    """A Maigo-Neko bot that forages, and so never walks."""
    return Forage() if Forage() in view.moves else view.moves[0]


def turns_taken(played: Played) -> int:
    """How many turns Mikan has finished."""
    turns = [state.view(None).turn for state in played.states]
    return sum(now == 0 != then for now, then in pairwise(turns))

"""MeowMeow Mia's part of the table: a pane for players, and a moderator for a real class."""

from tabletop.mia import Game
from tabletop.table.mia.moderator import Moderator
from tabletop.table.mia.pane import MiaPane
from tabletop.table.pane import Host

__all__ = ["make_pane"]


def make_pane(game: Game, host: Host) -> MiaPane:
    return Moderator(game, host) if game.in_person else MiaPane(game, host)

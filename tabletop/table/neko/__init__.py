"""Maigo-Neko's part of the table."""

from tabletop.neko.game import Game
from tabletop.table.neko.pane import NekoPane
from tabletop.table.pane import Host

__all__ = ["make_pane"]


def make_pane(game: Game, host: Host) -> NekoPane:
    return NekoPane(game, host)

"""Why a move is worth what it is, in words. Players are named as `{0}`, `{1}`…"""

from tabletop.core import Move
from tabletop.mia import moves
from tabletop.mia.values.outlook import Outlook


def why(outlook: Outlook, move: Move) -> str:
    if isinstance(move, moves.Search):
        return f"The contraband is {outlook.place_odds()[move.location]:.0%} likely to be there."
    return ""


def explain(outlook: Outlook, move: Move, best: Move) -> str:
    return why(outlook, move)

"""The steps of the rules in one place, for own rules: to push with `position.then`, or to subclass.

`Walking(seat, cat, steps)`, for one, is a walk of that cat, which that seat steers.
"""

from collections.abc import Iterable

from tabletop.core.moves import Move
from tabletop.neko import moves
from tabletop.neko.accidents import (
    Blocking,
    ChoosingAccident,
    EndOfForage,
    Gathering,
    Meeting,
    Robbing,
    SendingCrow,
    SendingMouse,
)
from tabletop.neko.dog import Fleeing, PlacingDog
from tabletop.neko.draws import Drawing, SafeDrawing, Trimming
from tabletop.neko.fights import Arriving, Chasing, Fighting, Showing
from tabletop.neko.memory import Disclosing, Remembering
from tabletop.neko.own_cards import NewAccident, NewChance, NewDecision
from tabletop.neko.travel import Flipping, Running, Walking
from tabletop.neko.turn import EndOfTurn, EndOfWalk, Turn

__all__ = [
    "Arriving",
    "Blocking",
    "Chasing",
    "ChoosingAccident",
    "Disclosing",
    "Drawing",
    "EndOfForage",
    "EndOfTurn",
    "EndOfWalk",
    "Fighting",
    "Fleeing",
    "Flipping",
    "Gathering",
    "Meeting",
    "NewAccident",
    "NewChance",
    "NewDecision",
    "PlacingDog",
    "Remembering",
    "Robbing",
    "Running",
    "SafeDrawing",
    "SendingCrow",
    "SendingMouse",
    "Showing",
    "Trimming",
    "Turn",
    "Walking",
]

_USUAL_MOVES: dict[type, tuple[type[Move], ...]] = {
    Turn: (moves.Walk, moves.Shortcut, moves.Truck, moves.MrsCat, moves.Forage),
    Walking: (moves.Step,),
    Running: (moves.Step,),
    Disclosing: (moves.Disclose,),
    Trimming: (moves.Discard,),
    Showing: (moves.Show,),
    Chasing: (moves.Chase,),
    ChoosingAccident: (moves.Accident,),
    SendingCrow: (moves.Crow,),
    SendingMouse: (moves.Mouse,),
    Blocking: (moves.Block,),
    Gathering: (moves.Gather,),
    PlacingDog: (moves.Dog,),
}


def usual_moves(step: object, legal: Iterable[Move]) -> tuple[Move, ...]:
    """Return the legal moves that the rulebook has for this step. The rest are an own rule's."""
    kinds = next((kinds for kind, kinds in _USUAL_MOVES.items() if isinstance(step, kind)), ())
    return tuple(move for move in legal if type(move) in kinds)

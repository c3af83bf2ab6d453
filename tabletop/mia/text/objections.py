"""Why a move is not legal, in words that hold no secret."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from tabletop.core.moves import Move
from tabletop.core.seats import CHANCE, TRUTH, listing
from tabletop.mia import moves
from tabletop.mia.parts import GESTURES, POLICEMAN
from tabletop.mia.text.wording import location_to_code
from tabletop.mia.text.words import body

if TYPE_CHECKING:
    from tabletop.mia.view import View

# For each verb: the tasks in which it is played, when that is, and the rule that says so.
_WHEN = {
    "deal": (("deal",), "chance deals the tiles, before the game begins", "M1"),
    "code": (("code",), "the Policeman sets codes only at a connection", "M5"),
    "hide": (("hide",), "places are proposed only at the start of a round", "M6"),
    "pick": (("hide",), "chance picks a place only when the proposals tie", "M6"),
    "ask": (("ask",), "the Policeman picks a direction once the contraband is hidden", "M7"),
    "answer": (("answer",), "a hidden player answers only when questioned", "M7"),
    "pose": (("pose",), "a player poses only straight after answering", "M8"),
    "fidget": (("pose",), "chance decides on a fidget, after a player poses", "M8"),
    "seen": (("pose",), "chance decides who noticed, after a gesture", "M8"),
    "search": (("search", "search-again"), "the search comes after the last answer", "M9"),
    "reconnect": (("reconnect",), "the Policeman may reconnect only just after a miss", "M10"),
    "vote": (("vote", "run-off"), "the gang votes only after a bust", "M13"),
    "restrict": (("restrict",), "the ring holder binds parts only after a vote", "M16"),
    "blind": (("blind",), "only a Guard whose tile has just been turned up may blind", "M19"),
    "close": (("close",), "only a Boss whose tile has just been turned up may close", "M20"),
    "rose": (("rose",), "only the Mistress gives the Rose, as her tile is turned up", "M21"),
    "expose": (("expose",), "only a Killer whose tile has just been turned up may expose", "M23"),
    "swap": (("swap",), "only a Bartender whose tile has just been turned up may swap", "M24"),
}
_CHANCES = ("deal", "pick", "fidget", "seen")
_BODY_LANGUAGE = ("code", "pose", "fidget", "seen")
_OPTIONAL = ("search-again", "reconnect", "restrict", "expose", "swap")


def objection(view: View, move: Move) -> tuple[str, str] | None:
    if move in view.moves or view.own:
        return None
    if view.game.in_person and move.verb in _BODY_LANGUAGE:
        return "in person, the players do the body language themselves.", "M26"
    if isinstance(move, moves.Reconnect) and not view.can_reconnect:
        return "the chance to reconnect has been used, or lost with the Newsboy.", "M10"
    if move is moves.PASS:
        if view.task in _OPTIONAL:
            return _not_your_move(view)
        return f"there is no passing here. {view.prompt()}", view.rule
    tasks, when, rule = _WHEN[move.verb]
    if view.task not in tasks or (move.verb in _CHANCES and view.to_move is not CHANCE):
        return f"{when}. {view.prompt()}", rule
    if view.to_move is CHANCE:
        return _against_chance(view, move)
    if view.seat not in (view.to_move, TRUTH):
        return _not_your_move(view)
    return _against_choice(view, move)


def unusual(view: View, offered: Sequence[Move]) -> tuple[Move, ...]:
    """Return those of the moves that only an own rule could offer in this task."""

    def is_usual(move: Move) -> bool:
        if move is moves.PASS:
            return view.task in _OPTIONAL
        if view.game.parse(str(move)) is not move or view.task not in _WHEN[move.verb][0]:
            return False
        return not isinstance(move, moves.Vote) or move.seat in view.candidates

    return tuple(move for move in offered if not is_usual(move)) if view.own else ()


def _not_your_move(view: View) -> tuple[str, str]:
    return f"it is somebody else's move. {view.prompt()}", view.rule


def _against_chance(view: View, move: Move) -> tuple[str, str]:
    """Return the objection to a move while chance is to move, keeping its options secret."""
    if isinstance(move, moves.Deal):
        if move.role not in view.game.tiles:
            return f"this game has no {move.role.title()}.", "M1"
        return "each tile is dealt once.", "M1"
    if move.verb in _CHANCES:
        return "that is not one of the things that chance can do here.", view.rule
    return f"chance is to move. {view.prompt()}", view.rule


def _against_choice(view: View, move: Move) -> tuple[str, str] | None:
    if (place := getattr(move, "location", None)) and place not in view.locations:
        return f"the Boss has closed the {place}.", "M20"
    match move:
        case moves.Code(location) if location != location_to_code(view):
            return f"codes are given in order, and the {location_to_code(view)} is next.", "M5"
        case moves.Code():
            return "each location needs a gesture of its own.", "M5"
        case moves.Pose(gesture):
            bound = [part for part in GESTURES[gesture] if part in view.restricted]
            return f"that gesture needs {body(bound)}, which the gang has bound.", "M16"
        case moves.Search(location):
            return f"the {location} is open already, and was empty.", "M9"
        case moves.Vote(seat) if seat in view.hidden:
            tied = listing(map(str, view.candidates))
            return f"a run-off is among those who tied: seats {tied}.", "M14"
        case moves.Vote(seat):
            return _face_up(seat), "M13"
        case moves.Blind(seat) if seat == view.to_move:
            return "the Guard must blind somebody else.", "M19"
        case moves.Blind(seat):
            who = "the Policeman" if seat == POLICEMAN else "a revealed Newsboy"
            return f"only a gang member can be blinded, and {who} is not one.", "M19"
        case moves.Rose(seat) | moves.Expose(seat):
            return _face_up(seat), view.rule
        case moves.Swap(first, second):
            return _face_up(second if first in view.hidden else first), "M24"
    return None


def _face_up(seat: int) -> str:
    return f"only a hidden player can be chosen, and seat {seat}'s tile is face up."

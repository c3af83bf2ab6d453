"""MeowMeow Mia for a newcomer: the coach's tips, and a move as plain advice."""

from collections.abc import Iterator, Sequence
from dataclasses import fields

from tabletop.art.mia.briefing import swapped_away
from tabletop.core import Event, Move
from tabletop.core.seats import Names
from tabletop.mia import View, events, moves
from tabletop.mia.text.objections import unusual
from tabletop.mia.text.words import DOING, body, called

TIPS = {
    "code": "A code is a secret gesture for a place. Only you and your Agent know it. Pick four.",
    "codes": "The Policeman has shown you a code for each place. Make the right one when asked.",
    "hide": "The gang picks the hiding place. The Policeman must guess it.",
    "ask": "Question the gang. Words may be lies, so watch your Agent's gesture instead.",
    "answer": "Say any place. It is your gesture afterwards that may tell the Policeman something.",
    "pose": "A bold gesture is sure to be seen, but by the gang too. A subtle one may be missed.",
    "gesture": "That gesture may be a signal, or only a fidget: those who keep still twitch too.",
    "fidget": "You meant to keep still, and fidgeted. Whoever saw it may take it for a signal.",
    "search": "Open one place. If your Agent made one of your codes, that is your best guess.",
    "bust": "A bust: the law scores. Now the gang suspects a mole, and votes to turn up a tile.",
    "smuggled": "The load got through, and the Meowfia score. Their third load wins.",
    "ring": "The ring's vote counts one and a half, and its holder binds part of the body.",
    "revealed": "A tile that is turned up uses its ability. If it is the Agent's, the Meowfia win.",
    "bound": "Next round nobody can gesture with a bound part, so some codes may be useless.",
    "changed": "Your tile has been swapped. You have a new role: read your card again.",
}


def topics(view: View, news: Sequence[Event]) -> Iterator[str]:
    for event in news:
        match event:
            case events.Coded(gesture=str()) if view.role == "agent":
                yield "codes"
            case events.Fidgeted(gesture=gesture) if gesture != "none":
                yield "fidget"
            case events.Noticed(seat=seat) if seat != view.seat:
                yield "gesture"
            case events.Busted():
                yield "bust"
            case events.Smuggled():
                yield "smuggled"
            case events.RingGiven():
                yield "ring"
            case events.Revealed():
                yield "revealed"
            case events.Restricted(parts=parts) if parts:
                yield "bound"
            case events.Looked() if swapped_away(view):
                yield "changed"
    if view.moves:
        yield view.task


_SEATS = "seat", "target", "first", "second"

PASSES = {
    "search-again": "Do not search again",
    "reconnect": "Not now",
    "restrict": "Bind nothing",
    "expose": "Expose nobody",
    "swap": "Swap nothing",
}


def plainly(move: Move, names: Names) -> str:
    """Return an own rule's move as its notation, with names in place of seat numbers."""
    words = [
        "Vote for" if isinstance(move, moves.Vote) else move.verb.replace("-", " ").capitalize()
    ]
    for field in fields(move):
        value = getattr(move, field.name)
        if field.name in _SEATS and type(value) is int and 0 <= value < len(names):
            value = names[value]
        words += [] if value is None else map(str, value if isinstance(value, tuple) else [value])
    return " ".join(words)


def move_in_words(view: View, move: Move, names: Names) -> str:
    if move in unusual(view, [move]):
        return f"{plainly(move, names)}."
    match move:
        case moves.Code(place, gesture):
            return f"Let {DOING[gesture]} mean {place}."
        case moves.Hide(place):
            return f"Propose the {place}."
        case moves.Ask(direction):
            return f"Question them {direction}."
        case moves.Answer(place):
            return f"Say that it is in the {place}."
        case moves.Pose(_, None):
            return "Keep still."
        case moves.Pose(gesture, manner):
            return f"Make a {manner} gesture: {gesture.replace('-', ' ')}."
        case moves.Search(place) | moves.Close(place):
            return f"{move.verb.title()} the {place}."
        case moves.Vote(seat):
            return f"Vote for {names[seat]}."
        case moves.Blind(seat) | moves.Expose(seat):
            return f"{move.verb.title()} {names[seat]}."
        case moves.Rose(seat):
            return f"Give the Rose to {names[seat]}."
        case moves.Restrict(parts):
            return f"Bind {body(parts)}."
        case moves.Swap(first, second):
            return f"Swap the tiles of {called((first, second), names)}."
        case moves.Reconnect():
            return "Reconnect with your Agent."
    return "Do not reconnect yet." if view.task == "reconnect" else f"{PASSES[view.task]}."

"""Moves in words that a newcomer can read: as advice, and as the labels of a game tree."""

from dataclasses import fields

from tabletop.core import Move
from tabletop.core.seats import Names
from tabletop.mia import moves
from tabletop.mia.text.objections import unusual
from tabletop.mia.text.words import DOING, body, called, the
from tabletop.mia.view import View

_ONLOOKERS = {"all": "Everybody", "police": "Only the Policeman", "none": "Nobody"}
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


def label(view: View, move: Move, names: Names) -> str:
    """Return a few words for any move, chance's too, given the view of whoever makes it."""
    match move:
        case moves.Deal(role):
            return f"Deal {the(role)}"
        case moves.Pick(place):
            return f"The tie goes to the {place}"
        case moves.Fidget("none"):
            return "No fidget"
        case moves.Fidget(gesture):
            return f"Fidget: {gesture.replace('-', ' ')}"
        case moves.Seen(by):
            return f"{_ONLOOKERS[by]} notices"
    words = move_in_words(view, move, names) if view.moves else plainly(move, names)
    return words.removesuffix(".")


def secrets(truth: View, view: View, names: Names) -> str:
    """Return the chief things that `truth` holds and `view` lacks: a tile or two, and the load."""
    unseen = [
        (role != "agent", f"{name} is {the(role)}")
        for name, role, known in zip(names, truth.tiles, view.tiles, strict=True)
        if role and not known
    ]
    told = [words for _, words in sorted(unseen, key=lambda each: each[0])]
    if truth.contraband and not view.contraband:
        told.insert(1, f"the contraband is in the {truth.contraband}")
    return "; ".join(told[:2])

"""MeowMeow Mia for a newcomer: the coach's tips."""

from collections.abc import Iterator, Sequence

from tabletop.art.mia.briefing import swapped_away
from tabletop.core import Event
from tabletop.mia import View, events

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

"""Maigo-Neko for a newcomer: the goal, the coach's tips, and a move as plain advice."""

from collections.abc import Iterator, Sequence
from dataclasses import fields

from tabletop.core import Event, Move
from tabletop.core.seats import Names, counted, listing
from tabletop.neko import events, moves
from tabletop.neko.cards import TITLES, USUAL, Deck
from tabletop.neko.view import View

GOAL = "visit houses to remember your home's three cards, then be the first to stand in it."

TIPS = {
    "first turn": f"Your goal: {GOAL} Pick a Food card, then a ring.",
    "second turn": "Food cards add up, and every step must be used. Out of cards? Forage.",
    "third turn": "End a walk in a house. If it is like your home in some way, a ? card turns up.",
    "flip": "A tile turns up as a cat steps onto it. The houses that it shows may be home.",
    "clue": "A walk ended in a house, so the next player looks at that cat's home, and turns up"
    " a card that matches.",
    "no clue": "Nothing matched. That is news too: it rules out many homes. See Beliefs.",
    "fight": "Two cats on one spot fight. Each spends a card, and the higher red number wins."
    " The loser is chased off.",
    "dog": "The Dog is an Accident, and happens at once. Every cat on its tile runs away from it.",
    "crow": "The Crow is an Accident, and happens at once. It takes a card from another player.",
    "mouse": "The Mouse is an Accident, and happens at once. Its drawer walks another cat astray.",
    "construction": "Under Construction is an Accident. Its piece closes a spot until it is moved.",
    "meeting": "Cat Meeting is an Accident. Cats on the tiles around come to the drawer's tile.",
    "lucky": "You drew a Lucky card. Play it alone, as a whole turn: its face says what it does.",
    "trim": "Your hand is too full. Click a card to dump it.",
    "remembered": "All three of your cards are up. Find that house, and stand in it to win!",
}
_TURNS = "first turn", "second turn", "third turn"


def topics(view: View, news: Sequence[Event]) -> Iterator[str]:
    for event in news:
        match event:
            case events.Flipped():
                yield "flip"
            case events.Looked():
                yield "clue"
            case events.Disclosed(card=None):
                yield "no clue"
            case events.Disclosed(owner=cat) if cat == view.seat and all(view.disclosed[cat]):
                yield "remembered"
            case events.FightBegan() if view.game.fights_as_usual:
                yield "fight"
            case events.AccidentHappened(card=card) if card in USUAL.accidents:
                yield card
            case events.Drew(card="shortcut" | "truck" | "mrs-cat"):
                yield "lucky"
    if moves.Forage() in view.moves:
        yield from _TURNS[view.round - 1 : view.round]
    elif view.moves and isinstance(view.moves[0], moves.Discard):
        yield "trim"


def move_in_words(move: Move, names: Names, deck: Deck = USUAL) -> str:
    match move:
        case moves.Walk(cards):
            meal = listing(TITLES[card] for card in cards)
            return f"Play {meal}, and walk {counted(deck.steps_for(cards), 'step')}."
        case moves.Step(way):
            return f"Go {way}."
        case moves.Shortcut(spot):
            return f"Take the Shortcut to {_at(spot)}."
        case moves.Truck(spot):
            return f"Ride the Truck to the Lot on {spot.partition('.')[0]}."
        case moves.MrsCat():
            return "Call on Mrs. Cat."
        case moves.Discard(card):
            return f"Dump your {TITLES[card]} card."
        case moves.Disclose("nothing"):
            return "Show nothing."
        case moves.Disclose(feature):
            return f"Turn up the {feature} card."
        case moves.Accident(card):
            return f"Let the {TITLES[card]} card happen."
        case moves.Crow(seat):
            return f"Send the Crow to {names[seat]}."
        case moves.Mouse(seat):
            return f"Lure {names[seat]} with the Mouse."
        case moves.Block(spot):
            return f"Close {_at(spot)}."
        case moves.Gather(seat, spot):
            return f"Seat {names[seat]} on {_at(spot)}."
        case moves.Dog(spot, side):
            return f"Put the Dog on {_at(spot)}, coming from the {side}."
        case moves.Show(card):
            return f"Fight with your {TITLES[card]} card."
        case moves.Chase(way):
            return f"Chase the loser {way}."
        case moves.Forage():
            return "Forage for cards."
    return f"{own_move_in_words(move, names)}."


def own_move_in_words(move: Move, names: Names) -> str:
    """Return an own rule's move as its notation, with a name for a `seat` or `cat` field."""
    words = str(move).split()
    values = {field.name: getattr(move, field.name) for field in fields(move)}
    if words[1:] == [str(value) for value in values.values()]:
        words[1:] = [
            names[value] if name in ("seat", "cat") and value in range(len(names)) else str(value)
            for name, value in values.items()
        ]
    return " ".join([words[0].replace("-", " ").capitalize(), *words[1:]])


_SIDES = {"n": "north", "e": "east", "s": "south", "w": "west", "c": "middle"}


def _at(spot: str) -> str:
    """Return a spot in words.

    >>> _at("b2.ne")
    'the north-east spot of tile b2'
    """
    place, _, cell = spot.partition(".")
    return f"the {'-'.join(_SIDES[letter] for letter in cell)} spot of tile {place}"

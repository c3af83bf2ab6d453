"""Set positions for tests, written the way one would lay them out on a table."""

from tabletop import State, neko
from tabletop.neko.cards import DECK, in_order
from tabletop.neko.position import Position
from tabletop.neko.turn import Turn

HOMES = [
    "one-story yellow tree",
    "two-story blue flowerbed",
    "one-story red fence",
    "two-story yellow flowerbed",
]


def arrange(
    cats, hands=(), tiles=None, *, piece=None, homes=HOMES, knows=(), stock=None, **options
):
    """Seat 0 is to move. Cards in neither a hand nor a given `stock` are dumped.

    `tiles` is like {"b2": "cross1 90"}; the seats in `knows` have all their House cards face up.
    """
    cats = tuple(cats.split())
    position = Position(neko.Game(len(cats), **options))
    for place, flip in (tiles or {}).items():
        name, turn = flip.split()
        position.town = position.town.flipped(place, position.game.box[name], int(turn))
    hands = [*hands, "", "", "", ""][: len(cats)]
    position.cats, position.piece = cats, piece
    position.hands = tuple(in_order(tuple(hand.split())) for hand in hands)
    rest = {card: DECK[card] - " ".join(hands).split().count(card) for card in DECK}
    position.stock = rest if stock is None else {card: stock.split().count(card) for card in DECK}
    position.dump = tuple(card for card in DECK for _ in range(rest[card] - position.stock[card]))
    position.homes = tuple(tuple(home.split()) for home in homes[: len(cats)])
    position.disclosed = tuple(
        home if seat in knows else (None,) * 3 for seat, home in enumerate(position.homes)
    )
    position.then(Turn(0))
    return State(position)


def play(state, moves):
    for move in moves.split(","):
        state = state.play(move)
    return state


def legal(state, verb=""):
    return {str(move) for move in state.moves() if str(move).startswith(verb)}


def odds(state):
    return {str(move): str(chance) for move, chance in state.chances().items()}


def table(state):
    """What the audience sees."""
    return state.view(None)

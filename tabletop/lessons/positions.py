"""Set positions that are short to write."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, TypeVar

from tabletop import mia, neko
from tabletop.core import Event, Game, State, View
from tabletop.core.seats import Names
from tabletop.neko.board.tiles import TURNS
from tabletop.neko.cards import DECK, FOOD, HAND_LIMIT, LUCKY, Cards, in_order
from tabletop.neko.position import Position
from tabletop.neko.turn import Turn

V = TypeVar("V", bound=View)

HOMES = (
    "two-story red tree",
    "one-story blue fence",
    "two-story yellow flowerbed",
    "one-story red flowerbed",
)
CODES = "code east nod; code south clap; code west tap-foot; code north tug-ear"


def after(start: Game[V] | State[V], script: str) -> State[V]:
    """The state after the moves of a script, chance's included, with `;` or a line between them.

    Moves of one kind may share their first word: `step east east south`, `vote 2 2 3 2`. In a
    run of answers, `answer east west`, each player also keeps quite still.

    >>> after(neko.Game(players=2), "deal two-story red tree one-story blue fence").to_move
    0
    """
    state = start.start() if isinstance(start, Game) else start
    for move in spelled_out(state.game, script):
        state = state.play(move)
    return state


def spelled_out(game: Game[Any], script: str) -> Iterator[str]:
    """A script's moves one by one, as `Match(game, moves=...)` takes them."""
    for text in filter(None, map(str.strip, script.replace("\n", ";").split(";"))):
        verb, *words = text.split()
        moves = [f"{verb} {word}" for word in words]
        if not moves or game.parse(text) is not None or None in map(game.parse, moves):
            yield text  # a move, or else something for the engine to refuse
            continue
        for move in moves:
            yield move
            if verb == "answer" and not game.options.get("in_person"):
                yield from ("pose still", "fidget none")


def mia_position(roles: str, script: str = "", **options: Any) -> State[mia.View]:
    """A game with these tiles from seat 1 on, the usual four `CODES`, and then the script.

    >>> mia_position("boss agent guard counselor", "hide west west west east").view(2).contraband
    'west'
    """
    tiles = roles.split()
    if "roles" not in options:
        options.setdefault("bartender", "bartender" in tiles)
    game = mia.Game(len(tiles) + 1, **options)
    return after(game, f"deal {roles}; {'' if game.in_person else CODES}; {script}")


class Staged(Event):
    """The pieces were put in place, not played there. `how` keeps such states apart."""

    rule = "N8"
    how: str | None

    def seen_by(self, seat: int | None) -> Event:
        return Staged(None)

    def sentence(self, names: Names) -> str:
        return "The pieces are set out for the lesson."


def neko_position(
    tiles: str = "",
    cats: str = "",
    hands: Sequence[str] = (),
    *,
    homes: Sequence[str] = (),
    remembered: Sequence[str] = (),
    piece: str | None = None,
    dumped: str = "",
    turn: int = 0,
    **options: Any,
) -> State[neko.View]:
    """The start of a turn, with the pieces put in place. The real engine plays on from there.

    No list of moves leads to it, so it is not for a `Match` or a saved game.

    Args:
        tiles: The face-up tiles, and how each is turned: "b1=cross1 c1=fork2/90".
        cats: Their spots by seat, "b1.c c1.w". By default, two cats in their Lots.
        hands: By seat, ["plain deluxe", ""]. A seat left out has its first hand.
        homes: By seat, ["two-story red tree"]. A seat left out has its one of `HOMES`.
        remembered: The face-up House cards by seat, ["red tree"]. No visit stands behind them,
            so `neko.beliefs` needs visits that were played instead.
        dumped: Cards that are in the dump rather than the stock.
        options: For `neko.Game`.
    """
    spots = tuple(cats.split())
    game = neko.Game(**{"players": len(spots) or 2, **options})
    dealt = [*homes, *HOMES[len(homes) : game.players]]
    position = after(game, f"deal {' '.join(dealt)}")._position.copy()
    assert isinstance(position, Position)
    for text in tiles.split():
        _lay(position, text)
    position.cats, position.piece = spots or position.cats, piece
    taken = [*position.cats, *([piece] if piece else [])]
    for spot in taken:
        if spot not in position.town.spots or taken.count(spot) > 1:
            raise ValueError(f"{spot!r} is not a face-up spot with room for one more.")
    if len(position.cats) != game.players or max(len(hands), len(remembered)) > game.players:
        raise ValueError(f"Give a spot, and at most one hand, to each of {game.players} cats.")
    position.hands = (*map(_hand, hands), *position.hands[len(hands) :])
    position.dump = tuple(dumped.split())
    out = Counter(card for cards in (*position.hands, position.dump) for card in cards)
    if too_many := out - Counter(DECK):
        raise ValueError(f"The deck has too few {min(too_many)!r} cards for that (rule N10).")
    position.stock = {card: count - out[card] for card, count in DECK.items()}
    for seat, cards in enumerate(remembered):
        _remember(position, seat, cards.split())
    position.turns, position.pending = game.check_seat(turn), (Turn(turn),)
    position.record(Staged(repr((tiles, cats, hands, remembered, piece, dumped, turn))))
    return State(position)


def _lay(position: Position, text: str) -> None:
    place, _, rest = text.partition("=")
    name, _, turn = rest.partition("/")
    town, box = position.town, position.game.box
    if place not in town.layout.places or town.is_face_up(place):
        raise ValueError(f"{text!r}: no face-down tile lies on {place!r}.")
    if name not in box or name in {tile.name for tile in town.tiles.values()}:
        raise ValueError(f"{text!r}: no tile called {name!r} is left in the box (rule N4).")
    if (turn or "0") not in map(str, TURNS):
        raise ValueError(f"{text!r}: a tile is turned by 0, 90, 180 or 270 (rule N5).")
    position.town = town.flipped(place, box[name], int(turn or 0))


def _hand(text: str) -> Cards:
    cards = tuple(text.split())
    if len(cards) > HAND_LIMIT or not {*cards} <= {*FOOD, *LUCKY}:
        raise ValueError(f"A hand is up to {HAND_LIMIT} Food or Lucky cards, not {text!r}.")
    return in_order(cards)


def _remember(position: Position, seat: int, cards: list[str]) -> None:
    home, disclosed = position.homes[seat], list(position.disclosed)
    if not {*cards} <= {*home}:
        raise ValueError(f"Seat {seat}'s home is {position.home(seat)}, so not {' '.join(cards)}.")
    disclosed[seat] = tuple(card if card in cards else None for card in home)
    position.disclosed = tuple(disclosed)
    position.looked_at |= {seat} if cards else set()

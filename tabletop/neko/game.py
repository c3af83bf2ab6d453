"""Maigo-Neko with its options chosen."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from tabletop import core
from tabletop.core.bots import Bot, random_bot
from tabletop.core.moves import Move
from tabletop.core.rules import Rulebook
from tabletop.neko import moves, switches
from tabletop.neko.board.compass import CELLS, DIRECTIONS
from tabletop.neko.board.houses import FEATURES, PILES
from tabletop.neko.board.layout import LAYOUTS, read_layout
from tabletop.neko.board.tiles import TILES, TURNS, Tile, read_tiles
from tabletop.neko.bots import default_bot, greedy_bot, strong_bot
from tabletop.neko.bots.estimate import estimate
from tabletop.neko.cards import FIRST_HAND, FOOD, HAND_LIMIT, Deck, in_order
from tabletop.neko.fights import Fighting, Showing
from tabletop.neko.memory import Dealing
from tabletop.neko.own_cards import NewAccident, own_accidents
from tabletop.neko.position import Position
from tabletop.neko.reasoning.evidence import warn_if_inexact
from tabletop.neko.reasoning.sampling import sample
from tabletop.neko.staging import Setup
from tabletop.neko.streets import MOUSE_STEPS, RUN_STEPS
from tabletop.neko.switches import reworded
from tabletop.neko.text.wording import PHASES
from tabletop.neko.turn import Turn
from tabletop.neko.view import View


@dataclass(frozen=True, repr=False)
class Game(core.Game[View]):
    """Maigo-Neko. The options after `layout` are switches for our house rulings.

    Raises ValueError for a bad option.

    Attributes:
        players: 2 to 4 cats (N8).
        layout: "classic", "center", "alternating", "strip", or rows of marks (N1).
        fight_numbers: What Plain, Moderate, Deluxe and the Lucky cards count in a fight (N28).
        ties: Who wins a tied fight, "host" or "visitor" (N28).
        around: Whether 8 or 4 tiles are around a tile (N6).
        forced_win: May a cat win by being chased, led or gathered home? If not, it must end its
            own walk there (N21).
        tiles: Twelve Area tiles of your own, written like `neko.TILES` (N3, N4).
        run_steps: How far a cat runs from the Dog, or in a chase (N27).
        mouse_steps: How far a cat follows the Mouse (N23).
        hand_limit: The cards that a trim leaves (N11).
        deck: The counts that change, first hands included: {"dog": 3, "truck": 0} (N10).
        food: The steps that change, or those of a new Food card: {"sardine": 4} (N10).
        cards: Not an option, but the whole deck that these make.
    """

    name = "neko"
    title = "Maigo-Neko"
    rules = Rulebook("tabletop.neko")
    phases = PHASES
    cast = ("Mikan", "Kuro", "Yuki", "Tora")
    setups = Setup

    players: int = 3
    layout: str = field(default="classic", metadata={"published": True})
    fight_numbers: Sequence[int] = field(
        default=(1, 2, 3, 0),
        metadata={"label": "Fight numbers (Plain, Moderate, Deluxe, Lucky)", "rule": "N28"},
    )
    ties: str = field(
        default="host",
        metadata={"label": "A tie goes to the", "choices": ("host", "visitor"), "rule": "N28"},
    )
    around: int = field(
        default=8, metadata={"label": "Tiles around a tile", "choices": (8, 4), "rule": "N6"}
    )
    forced_win: bool = field(
        default=True, metadata={"label": "A forced arrival can win", "rule": "N21"}
    )
    tiles: Sequence[str] | None = None
    run_steps: int = field(
        default=RUN_STEPS, metadata={"label": "Steps of a run", "rule": "N27", "since": 3}
    )
    mouse_steps: int = field(
        default=MOUSE_STEPS, metadata={"label": "Steps after the Mouse", "rule": "N23", "since": 3}
    )
    hand_limit: int = field(
        default=HAND_LIMIT, metadata={"label": "Hand limit", "rule": "N11", "since": 3}
    )
    deck: Mapping[str, int] = field(
        default=switches.USUAL_COUNTS,
        metadata={"label": "Card counts", "example": "dog=3, truck=0", "rule": "N10", "since": 3},
    )
    food: Mapping[str, int] = field(
        default=switches.USUAL_STEPS,
        metadata={"label": "Food steps", "example": "deluxe=4, tuna=5", "rule": "N10", "since": 3},
    )

    def __post_init__(self) -> None:
        self._check_players(2, 4, "N8")
        self._check_own_rules()
        self._check_option("ties", "host", "visitor")
        self._check_option("around", 8, 4)
        self._check_option("forced_win", True, False)
        # One spelling for each option, so that equal games compare, hash and save alike.
        object.__setattr__(self, "layout", _checked_layout(self.layout))
        object.__setattr__(self, "fight_numbers", _checked_numbers(self.fight_numbers))
        object.__setattr__(self, "tiles", _checked_tiles(self.tiles))
        for option, most, rule in (
            ("run_steps", switches.MAX_STEPS, "N27"),
            ("mouse_steps", switches.MAX_STEPS, "N23"),
            ("hand_limit", switches.LARGEST_HAND, "N11"),
        ):
            number = switches.checked_number(option, getattr(self, option), 1, most, rule)
            object.__setattr__(self, option, number)
        own = tuple(self.own_accidents)
        object.__setattr__(self, "food", switches.checked_food(self.food, own))
        object.__setattr__(self, "deck", switches.checked_deck(self.deck, self.food, own))
        self._gather_cards()
        switches.check_playable(self.cards, self.players, self.largest_hand)

    def __setstate__(self, options: dict[str, Any]) -> None:
        for name, value in options.items():
            object.__setattr__(self, name, value)
        self._gather_cards()

    def _gather_cards(self) -> None:
        cards = switches.cards_of(self.deck, self.food, tuple(self.own_accidents))
        object.__setattr__(self, "cards", cards)

    if TYPE_CHECKING:  # every draw reads it, and a plain attribute is quicker than a property

        @property
        def cards(self) -> Deck: ...

    @property
    def own_accidents(self) -> Mapping[str, type[NewAccident]]:
        """The new Accidents among `own_rules`, by the name of their card."""
        return own_accidents(self.own_rules)

    @property
    def largest_hand(self) -> int:
        """The most cards that a hand can hold at the start of a turn.

        A first hand above the limit is kept until its first trim.
        """
        return max(self.hand_limit, len(FIRST_HAND))

    @property
    def fights_as_usual(self) -> bool:
        """Whether the higher card wins a fight: False if an own rule replaces that."""
        return not any(issubclass(rule, Fighting | Showing) for rule in self.own_rules)

    def reworded(self, markdown: str) -> str:
        return reworded(markdown, self)

    def start(self) -> core.State[View]:
        """N8, N9: each seat in order is dealt its House cards, and then seat 0 starts.

        Returns the state before the deal.
        """
        position = Position(self)
        deal = [Dealing(seat, feature) for seat in range(self.players) for feature in FEATURES]
        position.then(*deal, Turn(0))
        return core.State(position)

    def sample(self, view: View, rng: random.Random) -> core.State[View]:
        """Return a random state that gives this view: homes by their odds, hands that fit the past.

        Raises ValueError for a view of another game.

        With own rules it may fit less well, and warns with `InexactWarning`.
        """
        if not isinstance(view, View) or view.game != self:
            raise ValueError(f"{self!r} can sample only from a view of that same game.")
        warn_if_inexact(view, 2)
        return sample(view, rng)

    def estimate(self, state: core.State[View]) -> Sequence[float] | None:
        """Return each cat's chance to win, from the town, the hands and the public clues.

        Returns None during a draw of cards, a fight or an Accident.
        """
        return estimate(state)

    @property
    def box(self) -> Mapping[str, Tile]:
        """The twelve Area tiles, by name."""
        return read_tiles(tuple(self.tiles or TILES))

    def strength(self, card: str) -> int:
        """N28: return a card's number in a fight. An own Food card counts its steps."""
        if card in self.food and card not in FOOD:
            return self.food[card]
        plain, moderate, deluxe, lucky = self.fight_numbers
        return {"plain": plain, "moderate": moderate, "deluxe": deluxe}.get(card, lucky)

    @property
    def bots(self) -> Mapping[str, Bot]:
        return {
            "default": default_bot,
            "strong": strong_bot,
            "greedy": greedy_bot,
            "random": random_bot,
        }

    def all_moves(self) -> tuple[Move, ...]:
        layout, seats, held = read_layout(self.layout), range(self.players), self.cards.held
        spots = [
            f"{place}.{cell}"
            for place in layout.places
            for cell in (["c"] if place in layout.lots else CELLS)
        ]
        return (
            *(moves.Deal(card) for pile in PILES.values() for card in pile),
            *(moves.Flip(tile, turn) for tile in self.box for turn in TURNS),
            *map(moves.Draw, self.cards.counts),
            *map(moves.Lose, held),
            *map(moves.Walk, switches.every_meal(self.cards, self.largest_hand)),
            *map(moves.Step, DIRECTIONS),
            *map(moves.Shortcut, spots),
            *map(moves.Truck, spots),
            moves.MrsCat(),
            moves.Forage(),
            *map(moves.Discard, held),
            *map(moves.Disclose, (*FEATURES, "nothing")),
            *map(moves.Accident, self.cards.accidents),
            *map(moves.Crow, seats),
            *map(moves.Mouse, seats),
            *map(moves.Block, spots),
            *(moves.Gather(seat, spot) for seat in seats for spot in spots),
            *(moves.Dog(spot, side) for spot in spots for side in DIRECTIONS),
            *map(moves.Show, held),
            *map(moves.Chase, DIRECTIONS),
        )

    def _tidy(self, words: list[str]) -> list[str]:
        if words[:1] == ["walk"] and all(word in self.cards.food for word in words[1:]):
            return ["walk", *in_order(tuple(words[1:]))]
        return words


def _checked_layout(layout: object) -> str:
    if not isinstance(layout, str):
        raise ValueError(f"A layout is a name or rows of marks, as text, not {layout!r} (rule N1).")
    rows = str(read_layout(layout))
    return next((name for name in LAYOUTS if LAYOUTS[name] == rows), rows)


def _checked_numbers(numbers: object) -> tuple[int, ...]:
    if not isinstance(numbers, list | tuple) or [type(n) for n in numbers] != [int] * 4:
        raise ValueError(
            "fight_numbers is four whole numbers, for Plain, Moderate, Deluxe and the Lucky cards, "
            f"not {numbers!r} (rule N28)."
        )
    return tuple(numbers)


def _checked_tiles(tiles: object) -> tuple[str, ...] | None:
    if tiles is None:
        return None
    if not isinstance(tiles, list | tuple) or not all(isinstance(tile, str) for tile in tiles):
        raise ValueError(f"tiles is a list of twelve texts like {TILES[2]!r}.")
    texts = tuple(map(str, read_tiles(tuple(tiles)).values()))
    return None if texts == TILES else texts

"""Who is ahead: each cat's turns to go, as one seat sees them, made into chances to win."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from math import exp, log
from typing import NamedTuple

from tabletop.neko.board.compass import Spot
from tabletop.neko.board.houses import FEATURES, House
from tabletop.neko.board.tiles import TILES
from tabletop.neko.bots import weights
from tabletop.neko.bots.memories import Memory, grudging, knowing, remembered
from tabletop.neko.bots.race import Race, Weights, dot, race_of, streets_of
from tabletop.neko.bots.trips import Bag, trips_of
from tabletop.neko.cards import HAND_LIMIT, Cards
from tabletop.neko.reasoning.clues import Neighbour
from tabletop.neko.reasoning.evidence import known_to
from tabletop.neko.view import View

MIN_TURNS = 0.6
"""No cat is taken to be nearer home than this, until it is there."""


class Scene(NamedTuple):
    """What can change within a turn, as far as one seat can tell.

    Attributes:
        hand: That seat's cards. Of the other hands there are only the `sizes`.
        memories: What each cat knows of its own home.
        flip: The cat whose own walk has reached a face-down tile, and its steps left.
    """

    cats: tuple[Spot, ...]
    piece: Spot | None
    hand: Cards
    sizes: tuple[int, ...]
    memories: tuple[Memory, ...]
    walked_in: int | None
    flip: tuple[int, int] | None = None


class Standing(NamedTuple):
    """The features of a cat's place in the race. All but the first two are a rival's alone."""

    log_of_turns: float
    nearness: float
    is_a_rival: float = 0
    cards_held: float = 0
    cards_face_down: float = 0
    knows_its_home: float = 0
    i_know_its_home: float = 0
    truth_with_one_card_to_go: float = 0
    """The log of its turns if it knew its home, which I have seen, less that of its own guess."""
    truth_with_more_to_go: float = 0


def _vectors(table: Mapping[str, Sequence[float]]) -> dict[int, list[float]]:
    return {cats: [table[name][cats - 2] for name in Standing._fields] for cats in (2, 3, 4)}


TURNS, ODDS = Weights(weights.TURNS), _vectors(weights.ODDS)


class Standings:
    """The race as one seat sees it, in the view's own `scene` or in any that may follow.

    Args:
        neighbour: How the seat's clues were picked, where the view does not say.
        turns: The weights that give a cat's turns to go.
    """

    def __init__(self, view: View, neighbour: Neighbour = grudging, turns: Weights = TURNS) -> None:
        game = view.game
        self.view, self.game, self.town, self.me = view, game, view.town, view.seat
        self.homes = [None if None in home else House._make(home) for home in view.homes]
        self._trips, self._weights = trips_of(game.cards, game.hand_limit), turns
        self._races: dict[tuple[Memory, Spot | None], Race] = {}
        public, memories = known_to(view, None).evidence, []
        for cat, cards in enumerate(view.disclosed):
            face_down = tuple(name for name, card in zip(FEATURES, cards, strict=True) if not card)
            if cat == self.me:
                memory = remembered(known_to(view, cat).evidence, cat, neighbour, face_down)
            else:
                memory = remembered((public[cat],), 0, neighbour, face_down)
            memories.append(memory)
        self.scene = Scene(
            view.cats, view.piece, view.hand, view.hand_sizes, tuple(memories), view.walked_in
        )

    def race(self, memory: Memory, piece: Spot | None) -> Race:
        if (memory, piece) not in self._races:
            streets = streets_of(self.town, piece, self.game.around, self.game.tiles or TILES)
            self._races[memory, piece] = race_of(streets, memory, self._weights)
        return self._races[memory, piece]

    def bag(self, scene: Scene, cat: int) -> Bag:
        return self._trips.bag(scene.hand if cat == self.me else scene.sizes[cat])

    def truth(self, scene: Scene, cat: int) -> Memory:
        """Return what this seat knows of a cat's home, which may be more than that cat does."""
        home, memory = self.homes[cat], scene.memories[cat]
        return knowing(home, memory.face_down) if home else memory

    def turns(self, scene: Scene, cat: int, memory: Memory | None = None) -> float:
        """Return the turns that a cat still needs after this one, by its own memory or another."""
        race = self.race(memory or scene.memories[cat], scene.piece)
        spot, bag = scene.cats[cat], self.bag(scene, cat)
        if scene.flip and scene.flip[0] == cat:
            return max(MIN_TURNS, race.flipping(spot, scene.flip[1], bag).cost)
        return max(MIN_TURNS, race.turns(spot, bag))

    def winners(self, scene: Scene) -> list[int]:
        """Return the cats that win if the turn ends like this (N21)."""
        return [
            cat
            for cat, memory in enumerate(scene.memories)
            if not memory.face_down
            and self.town.houses.get(scene.cats[cat]) in memory.homes
            and (self.game.forced_win or cat == scene.walked_in)
        ]

    def standing(self, scene: Scene, cat: int, first: int) -> Standing:
        """Return a cat's features, when the next turn is seat `first`'s."""
        cats = len(scene.cats)
        wait = (cat - first) % cats / cats - MIN_TURNS / 2
        turns = wait + self.turns(scene, cat)
        if cat == self.me:
            return Standing(log(turns), 1 / (1 + turns))
        face_down, truth = len(scene.memories[cat].face_down), 0.0
        if seen := bool(face_down and self.homes[cat]):
            truth = log((wait + self.turns(scene, cat, self.truth(scene, cat))) / turns)
        held, truths = min(scene.sizes[cat], HAND_LIMIT), (face_down == 1, face_down > 1)
        rival = (1, held, face_down, not face_down, seen, truth * truths[0], truth * truths[1])
        return Standing(log(turns), 1 / (1 + turns), *rival)

    def chances(self, scene: Scene, first: int) -> list[float]:
        """Return each cat's chance to win, when the next turn is seat `first`'s."""
        cats = len(scene.cats)
        odds = [exp(dot(ODDS[cats], self.standing(scene, cat, first))) for cat in range(cats)]
        total = sum(odds)
        return [each / total for each in odds]

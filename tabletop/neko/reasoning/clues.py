"""What a log says about each cat's home, and how a neighbour is assumed to pick a clue (N18)."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple, TypeAlias

from tabletop.core.events import Event, Log
from tabletop.core.seats import listing, replaced
from tabletop.neko import events
from tabletop.neko.board.houses import FEATURES, HOUSES, PILES, House

Features: TypeAlias = tuple[str, ...]
Neighbour: TypeAlias = Callable[[Features], str | Mapping[str, Fraction | float]]
"""Given the face-down features that match, the one that is shown, or a weight for each."""
Habit: TypeAlias = Callable[["Clues", House], Neighbour]
"""How a bot picks, given the clues that all have seen about a cat and the house that it visits."""


def picks_evenly(matches: Features) -> dict[str, int]:
    """Return equal weights for the matches: a neighbour who is as likely to show one as another."""
    return dict.fromkeys(matches, 1)


def prefers_shape(matches: Features) -> str | dict[str, int]:
    """Return "shape" if it matches, or else equal weights: a neighbour who likes to show shapes."""
    return "shape" if "shape" in matches else picks_evenly(matches)


@lru_cache(maxsize=1 << 12)
def matching(home: House, house: House, face_down: Features) -> Features:
    """Return the face-down cards of this home that a visit to this house could turn up."""
    return tuple(name for name in face_down if getattr(home, name) == getattr(house, name))


@lru_cache(maxsize=256)
def clue_odds(matches: Features, neighbour: Neighbour) -> Mapping[str, Fraction]:
    """Return the chance of each clue, "nothing" included, when these are the matches."""
    if not matches:
        return {"nothing": Fraction(1)}
    return _as_odds(matches, neighbour(matches))


def pinned(neighbour: Neighbour) -> Neighbour:
    """Return a neighbour who always picks as this one does now, and so is safe as a cache's key.

    A function that reads a slider may answer otherwise next time.
    """
    if neighbour is picks_evenly or neighbour is prefers_shape:
        return neighbour
    if not callable(neighbour):
        raise ValueError(f"neighbour is a function, such as neko.prefers_shape, not {neighbour!r}.")
    cases = [matches for size in (1, 2, 3) for matches in combinations(FEATURES, size)]
    return _from_table(tuple((case, (*_as_odds(case, neighbour(case)).items(),)) for case in cases))


@lru_cache(maxsize=32)
def _from_table(table: tuple[tuple[Features, tuple[tuple[str, Fraction], ...]], ...]) -> Neighbour:
    def your_function(matches: Features) -> dict[str, Fraction]:
        return dict(dict(table)[matches])

    return your_function


def _as_odds(
    matches: Features, picked: str | Mapping[str, Fraction | float]
) -> dict[str, Fraction]:
    try:
        # Through `str`, so that 0.1 is one tenth.
        pairs = [(picked, 1)] if isinstance(picked, str) else picked.items()
        weights = {name: Fraction(str(weight)) for name, weight in pairs if weight}
    except (AttributeError, ValueError):
        weights = {}
    if not weights or min(weights.values()) < 0 or not set(weights) <= set(matches):
        raise ValueError(
            f"When the matches are {listing(matches)}, a neighbour returns one of them, or a "
            f"weight for each such as {picks_evenly(matches)}, not {picked!r} (rule N18)."
        )
    return {name: weight / sum(weights.values()) for name, weight in weights.items()}


class Shown(NamedTuple):
    """One clue: at `house`, with these cards `face_down`, the neighbour turned up `feature`."""

    house: House
    face_down: Features
    feature: str
    picker: Neighbour | None = None
    """How it was picked, if that is known."""


class Clues(NamedTuple):
    """All that is known of one cat's home. However long the game, this stays small."""

    possible: frozenset[House] = frozenset(HOUSES)
    shown: tuple[Shown, ...] = ()
    at_first: Features = FEATURES
    """The cards that lay face down when the game began: fewer in a staged one."""
    habit: Habit | None = None
    """How the neighbour will pick the next clue, if that is known."""

    @property
    def face_down(self) -> Features:
        """The cards that no clue has turned up. Clues about a known home are not kept."""
        if not self.shown:
            return self.at_first
        _, face_down, feature, _ = self.shown[-1]
        return tuple(name for name in face_down if name != feature)

    def next_picker(self, house: House, otherwise: Neighbour) -> Neighbour:
        """Return how the neighbour would pick at this house."""
        if self.habit is None:
            return otherwise
        shown = tuple(clue._replace(picker=None) for clue in self.shown)
        return self.habit(Clues(self.possible, shown, self.at_first), house)

    def only(self, fits: Callable[[House], object]) -> "Clues":
        return self._replace(possible=frozenset(filter(fits, self.possible)))

    @lru_cache(maxsize=1 << 10)  # noqa: B019 - every seat draws the same conclusion
    def after_visit(self, house: House, feature: str) -> "Clues":
        face_down = self.face_down
        if feature == "nothing":
            return self.only(lambda home: not matching(home, house, face_down))
        fitting = self.only(lambda home: feature in matching(home, house, face_down))
        return fitting._replace(shown=(*self.shown, Shown(house, face_down, feature)))


NO_CLUES = Clues()

Evidence: TypeAlias = tuple[Clues, ...]
"""The clues about each cat, by seat."""


class Knowledge(NamedTuple):
    """The evidence now, the cats whose cards were seen, and each event that added to it."""

    evidence: Evidence
    seen: frozenset[int] = frozenset()
    history: tuple[tuple[Event, Evidence], ...] = ()
    """Each event, with the evidence before it."""


def knowledge(log: Log, players: int) -> Knowledge:
    """Return what a log tells of each cat's home. Only the events since the last call are read."""
    return log.resume(("neko clues", players), _catch_up, _NOTHING_KNOWN[players])


_TELLING = frozenset([events.Staged, events.Dealt, events.Knows, events.Looked, events.Disclosed])
_NOTHING_KNOWN = [Knowledge((NO_CLUES,) * players) for players in range(5)]


def _catch_up(known: Knowledge, news: list[Event]) -> Knowledge:
    for event in news:
        if type(event) in _TELLING:
            known = _learn(known, event)
    return known


def _face_up(cards: list[str]) -> Clues:
    """Return the clues given by staged face-up cards, which no neighbour chose to show."""
    face_down = tuple(name for name in FEATURES if not set(cards) & set(PILES[name]))
    return Clues(frozenset(home for home in HOUSES if set(cards) <= set(home)), (), face_down)


def _learn(known: Knowledge, event: Event) -> Knowledge:
    evidence, seen, history = known
    match event:
        case events.Staged(setup):
            staged = tuple(_face_up(cards.split()) for cards in setup.remembered)
            return Knowledge(staged, seen, ((event, evidence),))
        case events.Dealt(cat, _, str(card)):
            clues, seen = evidence[cat].only(lambda home: card in home), seen | {cat}
        case events.Looked(_, cat, _, House() as home) | events.Knows(_, cat, House() as home) if (
            cat not in seen
        ):
            clues, seen = Clues(frozenset([home])), seen | {cat}
        case events.Disclosed(_, cat, house, feature) if cat not in seen:
            clues = evidence[cat].after_visit(house, feature)
            if not clues.possible:  # an own rule has changed the cards, so begin again
                clues = NO_CLUES.after_visit(house, feature) if feature in FEATURES else NO_CLUES
        case _:
            return known
    if clues == evidence[cat]:
        return known
    return Knowledge(replaced(evidence, cat, clues), seen, (*history, (event, evidence)))

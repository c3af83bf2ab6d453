"""What a round's questioning may bring: what the Policeman finds, and what the gang notices."""

from __future__ import annotations

from collections import defaultdict
from functools import lru_cache
from math import comb, exp, log
from statistics import fmean
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from tabletop.mia.parts import GESTURES, LOCATIONS, PARTS, free_gestures
from tabletop.mia.reasoning.likelihoods import questioning
from tabletop.mia.reasoning.model import DEFAULT_MODEL, SMALLEST_SLIP, Model, most
from tabletop.mia.reasoning.worlds import NEEDING_ONLY

if TYPE_CHECKING:
    from tabletop.mia.game import Game

Sighting: TypeAlias = tuple[str, ...]
"""A gesture and who noticed it, or () for a player who seemed still."""

STEADY = Model(slip=SMALLEST_SLIP)
"""How the default bot really answers and poses."""

USUAL_RESTRICTION = ("head", "left-foot")
"""Stands for any two parts of the body, which is as many as the default bots bind."""


class Setting(NamedTuple):
    """The terms of one round.

    Attributes:
        codes: The gesture for each location, or None if they are not known.
        nerve: The boldness that is expected of the Agent.
        tries: How many locations the Policeman may open.
        in_the_dark: Whether the Agent is blinded or has no codes, so that the Policeman guesses.
    """

    game: Game
    locations: tuple[str, ...] = LOCATIONS
    restricted: tuple[str, ...] = ()
    codes: tuple[str, ...] | None = None
    nerve: float = DEFAULT_MODEL.boldness
    tries: int = 1
    in_the_dark: bool = False

    def to_the_gang(self) -> Setting:
        """Return it without the codes. All that then matters of the bound parts is their number."""
        return self._replace(codes=None, restricted=USUAL_RESTRICTION[: len(self.restricted)])


class Tell(NamedTuple):
    """What the gang can learn of a player in a round: a true answer, and a gesture."""

    truthful: bool
    moved: bool


def is_public(sighting: Sighting) -> bool:
    return sighting[1:] == ("all",)


def opened(odds: dict[str, float], tries: int) -> dict[str, float]:
    """Return each place's chance to be opened by a Policeman who tries the likeliest first.

    >>> opened({"east": 0.6, "west": 0.2, "north": 0.2}, tries=2)
    {'east': 1, 'west': 0.5, 'north': 0.5}
    """
    left, chances = dict(odds), dict.fromkeys(odds, 0.0)
    while tries > 0 and left:
        likeliest = most(left)
        for place in likeliest:
            chances[place] = min(1, tries / len(likeliest))
            del left[place]
        tries -= len(likeliest)
    return chances


@lru_cache(maxsize=4096)
def finding(setting: Setting, answer: str, seen: Sighting) -> dict[str, float]:
    """Return the chance that each place is opened, when the Policeman has this from his Agent."""
    game, locations, restricted, codes, nerve, tries, in_the_dark = setting
    if in_the_dark or codes is None:
        return opened(dict.fromkeys(locations, 1), tries)
    reading = questioning(game, DEFAULT_MODEL, locations, restricted, True)
    fits = {
        place: reading.by_code(answer, seen, place, nerve)[_NUMBER[code]]
        for place, code in zip(locations, codes, strict=True)
    }
    return opened(fits, tries)


_NUMBER = {gesture: number for number, gesture in enumerate(GESTURES)}


@lru_cache(maxsize=1024)
def endings(setting: Setting, place: str) -> dict[Tell, tuple[float, float]]:
    """Return the chance of each tell from a default Agent, and then that of a bust.

    Unknown codes are taken to need one part of the body each.
    """
    game, locations, restricted, codes, nerve, _, in_the_dark = setting
    if codes is None and place != locations[0]:  # no place is special
        return endings(setting, locations[0])
    agent = questioning(game, STEADY, locations, restricted, True)
    books = [codes] if codes else _usual_codes(len(locations))
    chances: dict[Tell, float] = defaultdict(float)
    busts: dict[Tell, float] = defaultdict(float)
    for answer in locations:
        for seen in filter(agent.can_be_seen, _sightings(restricted, "all", "police")):
            tell = Tell(answer == place, is_public(seen))
            for book in books:
                if in_the_dark:
                    p = agent.without_code(answer, seen, "agent", None, nerve)
                else:
                    code = book[locations.index(place)]
                    p = agent.by_code(answer, seen, place, nerve)[_NUMBER[code]]
                chances[tell] += p / len(books)
                found = finding(setting._replace(codes=book), answer, seen)[place]
                busts[tell] += p / len(books) * found
    return {tell: (p, busts[tell] / p) for tell, p in chances.items() if p}


def _usual_codes(places: int) -> list[tuple[str, ...]]:
    """Return sets of codes among which each place has each part of the body once."""
    gestures = [list(GESTURES)[numbers[0]] for numbers in NEEDING_ONLY] * 2
    return [tuple(gestures[first : first + places]) for first in range(len(PARTS))]


def _sightings(restricted: tuple[str, ...], *onlookers: str) -> list[Sighting]:
    return [(), *((gesture, by) for gesture in free_gestures(restricted) for by in onlookers)]


@lru_cache(maxsize=128)
def bust_rate(game: Game, places: int) -> float:
    """Return the chance of a bust in a round with nobody blinded and nothing bound."""
    ways = endings(Setting(game, LOCATIONS[:places]), LOCATIONS[0])
    return sum(p * bust for p, bust in ways.values())


@lru_cache(maxsize=128)
def showing(game: Game) -> float:
    """Return how much oftener the gang sees a subtle signal than a fidget."""
    return game.odds.noticing("subtle")[0] * float(1 - game.odds.fidget)


@lru_cache(maxsize=256)
def tells(setting: Setting, newsboy: float) -> dict[Tell, tuple[float, float]]:
    """Return each tell's chance from a Meowfia bot, and what it multiplies suspicion by.

    `newsboy` is the chance that a player who is not the Agent is he.
    """
    game, locations, restricted, _, nerve, _, in_the_dark = setting
    gang = questioning(game, DEFAULT_MODEL, locations, restricted, False)
    bot = questioning(game, STEADY, locations, restricted, False)
    place, sums = locations[0], defaultdict[Tell, list[float]](lambda: [0, 0, 0])
    for answer in locations:
        for seen in filter(gang.can_be_seen, _sightings(restricted, "all")):
            usual = gang.without_code(answer, seen, "meowfia", place, 0)
            row = sums[Tell(answer == place, bool(seen))]
            row[0] += bot.without_code(answer, seen, "meowfia", place, 0)
            row[1] += usual if in_the_dark else fmean(gang.by_code(answer, seen, place, nerve))
            decoy = gang.without_code(answer, seen, "newsboy", place, 0)
            row[2] += newsboy * decoy + (1 - newsboy) * usual
    return {tell: (p, agent / usual) for tell, (p, agent, usual) in sums.items() if usual}


@lru_cache(maxsize=256)
def crowds(setting: Setting, newsboy: float, unheard: int) -> list[tuple[float, tuple[float, ...]]]:
    """Return a few ways that the rivals who are still to be heard may look, with their chances.

    Each has a factor for every rival's suspicion: none of them stands out, or one, two or three.
    """
    ways = tells(setting, newsboy).values()
    plain = min(factor for _, factor in ways)
    striking = [(p, factor) for p, factor in ways if p and factor > 1.1 * plain]
    if not striking:
        return [(1, (plain,) * unheard)]
    often = min(1, sum(p for p, _ in striking))
    typical = exp(sum(p * log(factor) for p, factor in striking) / often)
    cases, rest = [], 1.0
    for number in range(min(unheard, 3) + 1):
        p = comb(unheard, number) * often**number * (1 - often) ** (unheard - number)
        p = rest if number == 3 else p
        rest -= p
        spread = {(2 * n + 1) * unheard // (2 * number) for n in range(number)}
        cases.append((p, tuple(typical if n in spread else plain for n in range(unheard))))
    return cases

"""The strong bot's beliefs, which allow for an Agent who keeps still and signals by his answers.

They are Bayes' rule over several kinds of Agent, with shares that were tuned by play.
"""

from collections import defaultdict
from collections.abc import Mapping
from functools import cache, lru_cache
from itertools import permutations, product
from math import exp, prod
from typing import NamedTuple

from tabletop.mia.events import Closed, Stashed, Swapped
from tabletop.mia.parts import LOCATIONS
from tabletop.mia.reasoning.likelihoods import normalised
from tabletop.mia.reasoning.model import DEFAULT_MODEL, Habit, Model, Seating, evenly, mix
from tabletop.mia.reasoning.reading import track
from tabletop.mia.view import View

KINDS_OF_AGENT = (
    (DEFAULT_MODEL, {False: 0.93, True: 0.02}),
    (Model(boldness=0), {False: 0.005, True: 0.045}),
)
"""How an Agent poses, and the prior that he does so with and without a spoken code."""

BLUFF = 0.05
"""How often the Agent votes as the Newsboy would, and the Newsboy as the Agent would."""

TURNING = 0.3
"""The share of spoken codes that may turn by the same number of places in each round."""

UNDERSTOOD = {"spoken": 0.9, "seen by all": 0.8, "unseen": 0.5}
"""How often the Policeman learns the place, by what the gang saw of the signal."""


class Bluffing(Model):
    """A model in which no vote clears anybody, as the Agent may pass himself off as the Newsboy."""

    def votes(self, role: str, suspicion: Mapping[int, float]) -> dict[int, float]:
        other = {"agent": "newsboy", "newsboy": "agent"}.get(role, role)
        return mix(BLUFF, super().votes(other, suspicion), super().votes(role, suspicion))


class Hearing(NamedTuple):
    """What everybody knows of a round, once its contraband has come to light.

    Attributes:
        answers: Those of the players who knew the place.
        seen: The seats that everybody saw gesture.
        found: Did the first search find it?
    """

    number: int
    locations: tuple[str, ...]
    place: str
    answers: dict[int, str]
    seen: set[int]
    found: bool


def wary_odds(view: View) -> dict[int, float]:
    """Return each hidden seat's chance of holding the Agent's tile, whichever way he signals."""
    heard = hearings(view)
    trackers = [track(view, _table(model, view.game.players)) for model, _ in KINDS_OF_AGENT]
    least_surprise = min(tracker.surprise for tracker in trackers)
    weights: dict[int, float] = defaultdict(float)
    for tracker, (_, priors) in zip(trackers, KINDS_OF_AGENT, strict=True):
        fit = exp(least_surprise - tracker.surprise)
        for seat, p in tracker.suspicion.items():
            for speaks, prior in priors.items():
                answers = code_fit(heard, seat) if speaks else 1
                weights[seat] += prior * fit * p * answers * _search_fit(heard, seat, speaks)
    return normalised(weights)


@cache
def _table(model: Model, players: int) -> Model:
    return Seating(habits=(Habit(model, Bluffing()),) * players)


def hearings(view: View) -> list[Hearing]:
    """Return the finished searches since the tiles could last have moved, the latest first."""
    heard, in_play = [], {*view.locations}
    for past in reversed(view.rounds):
        if any(isinstance(event, Swapped) for event in past.events):
            break
        in_play |= {event.location for event in past.events if isinstance(event, Closed)}
        if past.outcome and past.searched and past.contraband and past.contraband in in_play:
            knew = {seat for e in past.events if isinstance(e, Stashed) for seat in e.smugglers}
            hearing = Hearing(
                number=past.number,
                locations=tuple(place for place in LOCATIONS if place in in_play),
                place=past.contraband,
                answers={seat: answer for seat, answer in past.answers.items() if seat in knew},
                seen={seat for seat, noticed in past.noticed.items() if noticed.by == "all"},
                found=next(iter(past.searched.values())),
            )
            heard.append(hearing)
    return heard


def code_fit(heard: list[Hearing], seat: int) -> float:
    """Return how much likelier a seat's answers are from some spoken code than at random.

    A code may change when the Boss closes a place.
    """
    said = defaultdict(list)
    for hearing in heard:
        if seat in hearing.answers:
            said[hearing.locations].append((hearing.number, hearing.place, hearing.answers[seat]))
    return prod(_fit(locations, tuple(each)) for locations, each in said.items())


@lru_cache(maxsize=1024)
def _fit(locations: tuple[str, ...], said: tuple[tuple[int, str, str], ...]) -> float:
    """Return `code_fit` for some rounds' numbers, places and answers, averaged over every code."""
    slip, size, total = DEFAULT_MODEL.slip, len(locations), 0.0
    for (answers, drift), prior in _codes(locations).items():
        hits = [
            answers[(locations.index(place) + drift * number) % size] == answer
            for number, place, answer in said
        ]
        total += prior * prod(slip + (1 - slip) * size * hit for hit in hits)
    return total


@cache
def _codes(locations: tuple[str, ...]) -> dict[tuple[tuple[str, ...], int], float]:
    """Return the prior of each code: an answer for each place, and how far it turns each round.

    People favour shifts, such as "the next place", so those get half of the fixed codes' share.
    """
    shifts = [locations[n:] + locations[:n] for n in range(len(locations))]
    any_order = evenly([(answers, 0) for answers in permutations(locations)])
    fixed = mix(0.5, evenly([(answers, 0) for answers in shifts]), any_order)
    return mix(TURNING, evenly([*product(shifts, range(len(locations)))]), fixed)


def _search_fit(heard: list[Hearing], seat: int, speaks: bool) -> float:
    """Return the chance of the searches' hits and misses, if this seat is the Agent."""
    fit = 1.0
    for hearing in heard:
        signal = "spoken" if speaks else "seen by all" if seat in hearing.seen else "unseen"
        understood = UNDERSTOOD[signal] if seat in hearing.answers else 0
        finds = understood + (1 - understood) / len(hearing.locations)
        fit *= finds if hearing.found else 1 - finds
    return fit

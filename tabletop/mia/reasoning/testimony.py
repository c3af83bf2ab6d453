"""Weighing a round's answers and poses, on the supposition that the contraband is in one place."""

from __future__ import annotations

from collections import Counter
from functools import lru_cache
from itertools import permutations, product
from math import prod
from typing import TYPE_CHECKING, NamedTuple

from tabletop.core.seats import TRUTH
from tabletop.mia.parts import GESTURES, POLICEMAN
from tabletop.mia.reasoning.likelihoods import Questioning, questioning
from tabletop.mia.reasoning.model import SMALLEST_SLIP, Model, most, signals_of
from tabletop.mia.reasoning.worlds import NEEDING_ONLY, Codebook, PerGesture, World, Worlds

if TYPE_CHECKING:
    from tabletop.mia.game import Game
    from tabletop.mia.reasoning.tracker import Tracker


class Testimony(NamedTuple):
    """A player's answer, and what was seen of their pose: None until that is over."""

    seat: int
    answer: str
    sighting: tuple[str, ...] | None = None


@lru_cache(maxsize=256)
def _given(agent: int, codes: Codebook, place: str, likelihoods: PerGesture) -> Codebook:
    """Return `codes.given(...)`, cached, since all the gang's seats work out the same one."""
    return codes.given(place, likelihoods)


def weigh(known: Tracker, place: str) -> Worlds:
    """Return each world's probability times that of the round's testimony, given the `place`."""
    # A player's own moves tell them nothing.
    heard = {said.seat: said for said in known.testimony if said.seat != known.seat}
    if not heard:
        return known.worlds
    police = known.seat in (POLICEMAN, TRUTH)
    models = {seat: signals_of(known.model, seat) for seat in heard}
    scenes = {
        model: questioning(known.game, model, known.locations, known.restricted, police)
        for model in {*models.values()}
    }
    scene = {seat: scenes[model] for seat, model in models.items()}

    def without_codes(seat: int, role: str) -> float:
        """The likelihood of this seat's testimony, if it has this role and no code to make."""
        _, answer, sighting = heard[seat]
        nerve = known.nerve(seat) if role == "agent" else 0
        told = place if seat in known.smugglers else None
        return scene[seat].without_code(answer, sighting, role, told, nerve)

    def as_agent(seat: int, codes: Codebook, has_codes: bool) -> tuple[float, Codebook]:
        """Return how much likelier this seat's testimony is from the Agent, and the new codes."""
        if seat not in heard:
            return 1, codes
        if not has_codes or seat not in known.smugglers or known.game.in_person:
            return without_codes(seat, "agent") / usual[seat], codes
        _, answer, sighting = heard[seat]
        if known.policeman and known.first_search and sighting is not None:
            search = search_by(
                known.game, models[seat], known.policeman, known.locations, known.restricted
            )
            nerves = known.nerve(seat), known.nerve(seat, known.policeman)
            by_code = search.by_code(answer, sighting, place, known.first_search, nerves)
        else:
            by_code = scene[seat].by_code(answer, sighting, place, known.nerve(seat))
        after = _given(seat, codes, place, by_code)
        return after.fit / codes.fit / usual[seat], after

    # Start as if all were Meowfia, then put the Agent's and the Newsboy's likelihoods in.
    usual = {seat: without_codes(seat, "meowfia") for seat in heard}
    everybody = prod(usual.values())
    newsboys: dict[int | None, float] = {
        seat: without_codes(seat, "newsboy") / usual[seat]
        for seat in heard.keys() & {world.newsboy for world in known.worlds}
    }
    agents: dict[tuple[int, Codebook, bool], tuple[float, Codebook]] = {}
    weighed = {}
    for world, weight in known.worlds.items():
        tiles, agent, newsboy, contact, turned, codes = world
        if (case := (agent, codes, agent == contact)) not in agents:
            agents[case] = as_agent(*case)
        likelihood, after = agents[case]
        if after is not codes:
            world = World._make((tiles, agent, newsboy, contact, turned, after))
        weighed[world] = weight * everybody * likelihood * newsboys.get(newsboy, 1)
    return weighed


# What the default Policeman's search tells the gang: he finds the load if the signal came


Sighting = tuple[str, ...]


class Search:
    """One round's first search, by a Policeman who reads his Agent by the model `expects`."""

    def __init__(
        self,
        game: Game,
        agent: Model,
        expects: Model,
        locations: tuple[str, ...],
        restricted: tuple[str, ...],
    ) -> None:
        self._locations = locations
        self._real: Questioning = questioning(game, agent, locations, restricted, True)
        self._assumed: Questioning = questioning(game, expects, locations, restricted, True)
        self.by_code = lru_cache(maxsize=256)(self._by_code)

    def _by_code(
        self, answer: str, seen: Sighting, place: str, searched: str, nerves: tuple[float, float]
    ) -> PerGesture:
        """Return the likelihood of the testimony and the search, for each possible code.

        It is scaled so that a search at random counts as 1. `nerves` are the Agent's real boldness
        and the one that the Policeman assumes.
        """
        unseen = [(), *((gesture, "police") for gesture in GESTURES)]
        row, evenly = [0.0] * len(GESTURES), 1 / len(self._locations)
        for sighting in [seen] if seen else unseen:
            if not self._real.can_be_seen(sighting):
                continue
            chances = self._real.by_code(answer, sighting, place, nerves[0])
            fits = {
                at: self._assumed.by_code(answer, sighting, at, nerves[1]) for at in self._locations
            }
            others = [at for at in self._locations if at != place]
            picked = [place, *others].index(searched)
            for part, codes in enumerate(NEEDING_ONLY):
                rivals = tuple(_by_other_parts(fits[at], part) for at in others)
                for code in codes:
                    p = _picks(fits[place][code], rivals)[picked]
                    row[code] += chances[code] * (SMALLEST_SLIP + (1 - SMALLEST_SLIP) * p / evenly)
        return tuple(row)


def _by_other_parts(fits: PerGesture, taken: int) -> tuple[tuple[float, ...], ...]:
    parts = (codes for part, codes in enumerate(NEEDING_ONLY) if part != taken)
    return tuple(tuple(sorted({fits[code] for code in codes})) for codes in parts)


@lru_cache(maxsize=4096)
def _picks(fit: float, rivals: tuple[tuple[tuple[float, ...], ...], ...]) -> tuple[float, ...]:
    """Return each place's chance of fitting best, over all the codes that the rivals could have.

    The first place has this `fit`. A rival has one for each gesture of each part that is left.
    """
    wins: Counter[int] = Counter()
    ways = list(permutations(range(len(NEEDING_ONLY) - 1), len(rivals)))
    for parts in ways:
        cases = list(product(*(rival[part] for rival, part in zip(rivals, parts, strict=True))))
        for fits in cases:
            best = most(dict(enumerate((fit, *fits))))
            wins.update(dict.fromkeys(best, 1 / (len(best) * len(cases) * len(ways))))
    return tuple(wins[place] for place in range(1 + len(rivals)))


search_by = lru_cache(maxsize=128)(Search)

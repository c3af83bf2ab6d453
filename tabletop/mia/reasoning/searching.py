"""What the default bot's search tells the gang: he finds the load when his Agent's signal came."""

from __future__ import annotations

from collections import Counter
from functools import lru_cache
from itertools import permutations, product
from typing import TYPE_CHECKING

from tabletop.mia.parts import GESTURES
from tabletop.mia.reasoning.likelihoods import Questioning, questioning
from tabletop.mia.reasoning.model import SMALLEST_SLIP, Model, most
from tabletop.mia.reasoning.worlds import NEEDING_ONLY, PerGesture

if TYPE_CHECKING:
    from tabletop.mia.game import Game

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
        """For each code that the place could have, the likelihood of the testimony and the search.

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
    """Each place's chance of fitting best, over all the codes that the rivals could have.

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

"""The exact sums behind the beliefs, as the bots use them: blind to what own rules tell."""

from collections.abc import Callable
from functools import lru_cache
from math import exp, isclose
from typing import Any, NamedTuple

from tabletop.core import Event
from tabletop.mia.events import RoundBegan, Swapped
from tabletop.mia.reasoning.likelihoods import normalised
from tabletop.mia.reasoning.model import DEFAULT_MODEL, Model
from tabletop.mia.reasoning.reading import retrace, track
from tabletop.mia.reasoning.testimony import weigh
from tabletop.mia.reasoning.tracker import Tracker
from tabletop.mia.reasoning.worlds import by_agent
from tabletop.mia.view import View


def agent_odds(view: View, model: Model = DEFAULT_MODEL) -> dict[int, float]:
    """Return each hidden seat's chance of holding the Agent's tile."""
    return normalised(_agent_weights(track(view, model)))


def place_odds(view: View, model: Model = DEFAULT_MODEL) -> dict[str, float]:
    """Return each location's chance of holding the contraband."""
    return normalised(_place_weights(track(view, model)))


class Row(NamedTuple):
    """One row of Bayes' table: `posterior` is `prior * likelihood`, over its sum for all rows."""

    prior: float
    likelihood: float
    posterior: float


class Update(NamedTuple):
    """The arithmetic of one change of belief.

    Attributes:
        event: The evidence. `event.tell(names)` says it in words.
        rows: By seat or by location. The likelihood is the chance of the evidence if that row is
            the truth; it is 0 for a row that was already ruled out.
        before: The beliefs before the event. They are the priors, except at a Bartender's move:
            that is no evidence, but moves the tiles, so the priors are the beliefs after it and
            every likelihood is 1.
    """

    event: Event
    rows: dict[Any, Row]
    before: dict[Any, float]


def latest_change(view: View, about: str, model: Model = DEFAULT_MODEL) -> Update | None:
    """Return the last change in the odds of the "agent" or the "contraband", if any."""
    weights = _WEIGHTS[about]
    tracker, clue, earlier = retrace(view, model)
    after = weights(tracker)
    while earlier and clue:
        if about == "contraband" and isinstance(clue, RoundBegan):
            break
        before = weights(earlier.tracker)
        prior, posterior = normalised(before), normalised(after)
        if not all(isclose(p, posterior.get(key, 0), abs_tol=1e-12) for key, p in prior.items()):
            if isinstance(clue, Swapped):
                return Update(clue, {at: Row(p, 1, p) for at, p in posterior.items()}, prior)
            scale = exp(earlier.tracker.surprise - tracker.surprise)
            rows = {
                key: Row(p, p and scale * after.get(key, 0) / before[key], posterior.get(key, 0))
                for key, p in prior.items()
            }
            return Update(clue, rows, prior)
        (tracker, clue, earlier), after = earlier, before
    return None


@lru_cache(maxsize=64)
def _joint(tracker: Tracker) -> dict[str, dict[int, float]]:
    """Return the weight of each pair of contraband's place and Agent's seat, by place then seat."""
    return {
        place: {
            seat: p * weight
            for seat, weight in by_agent(weigh(tracker, place), tracker.hidden).items()
        }
        for place, p in tracker.places.items()
    }


def _agent_weights(tracker: Tracker) -> dict[int, float]:
    if not tracker.testimony:
        return tracker.suspicion
    return {seat: sum(row[seat] for row in _joint(tracker).values()) for seat in tracker.hidden}


def _place_weights(tracker: Tracker) -> dict[str, float]:
    weights = tracker.places
    if tracker.testimony:
        weights = {place: sum(row.values()) for place, row in _joint(tracker).items()}
    return dict.fromkeys(tracker.locations, 0.0) | weights


_WEIGHTS: dict[str, Callable[[Tracker], dict[Any, float]]] = {
    "agent": _agent_weights,
    "contraband": _place_weights,
}

"""How likely a thing is to be seen, given who did it: the model's choices times M8's odds."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import cache, lru_cache, partial
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from tabletop.core.events import PublicEvent
from tabletop.core.seats import Names
from tabletop.mia.moves import NO_FIDGET, STILL, Fidget, Pose, Seen, poses
from tabletop.mia.parts import GESTURES, free_gestures
from tabletop.mia.reasoning.model import Model, evenly, most
from tabletop.mia.reasoning.worlds import PerGesture

if TYPE_CHECKING:
    from tabletop.mia.game import Game

T = TypeVar("T")


class SeemedStill(PublicEvent):
    """The evidence that nothing was noticed of a player's pose.

    Only beliefs use it: no log has it.
    """

    rule = "M8"
    seat: int

    def sentence(self, names: Names) -> str:
        return f"{names[self.seat]} seems to keep still."


class PoseOutcome(NamedTuple):
    """One way for a pose to play out (M8)."""

    pose: Pose
    fidget: Fidget | None
    seen: Seen | None

    def sighting(self, police: bool) -> tuple[str, ...]:
        """Return what an onlooker sees: (gesture, who noticed), or () if the player seems still."""
        if self.seen and (self.seen.by == "all" or (police and self.seen.by == "police")):
            return (self.fidget or self.pose).gesture, self.seen.by
        return ()


@lru_cache(maxsize=128)
def pose_outcomes(game: Game, restricted: tuple[str, ...]) -> tuple[tuple[PoseOutcome, float], ...]:
    """Return every way that a pose can play out, each with its chance once that pose is picked."""

    def noticing(
        pose: Pose, fidget: Fidget | None, p: float
    ) -> Iterator[tuple[PoseOutcome, float]]:
        for seen, q in normalised(game.odds.onlookers[pose.manner or "subtle"]).items():
            yield PoseOutcome(pose, fidget, seen), p * q

    every: list[tuple[PoseOutcome, float]] = []
    for fidget, p in normalised(game.odds.fidgets(restricted)).items():
        still = fidget is NO_FIDGET
        every += [(PoseOutcome(STILL, fidget, None), p)] if still else noticing(STILL, fidget, p)
    for pose in poses(free_gestures(restricted))[1:]:
        every += noticing(pose, None, 1)
    return tuple(every)


class Questioning:
    """The likelihoods of answers and poses in one round's setting, for any player.

    Seats and games meet the same few cases again and again, so each is worked out once.
    """

    def __init__(
        self,
        game: Game,
        model: Model,
        locations: tuple[str, ...],
        restricted: tuple[str, ...],
        police: bool,
    ) -> None:
        """Set the scene. `police` says whether the onlooker is the Policeman."""
        self._model, self._locations, self._free = model, locations, free_gestures(restricted)
        self._sightings = cache(partial(_sightings, game, model, restricted, police))
        self._answers = cache(self._answer_odds)
        self.without_code = lru_cache(maxsize=512)(self._without_code)
        self.by_code = lru_cache(maxsize=256)(self._by_code)

    def can_be_seen(self, seen: tuple[str, ...]) -> bool:
        return seen in self._sightings("meowfia", 0)[None]

    def _answer_odds(
        self, role: str, place: str | None, mute: bool, nerve: float
    ) -> dict[str, float]:
        meant = self._model.answers(role, place, self._locations, mute, nerve)
        return self._model.slipping(meant, self._locations)

    def _without_code(
        self, answer: str, seen: tuple[str, ...] | None, role: str, place: str | None, nerve: float
    ) -> float:
        """Return the likelihood of an answer and a pose from a player who has no code to make.

        `seen` is None until the pose is over.
        """
        said = self._answers(role, place, True, nerve)[answer]
        return said if seen is None else said * self._sightings(role, nerve)[None][seen]

    def _by_code(
        self, answer: str, seen: tuple[str, ...] | None, place: str, nerve: float
    ) -> PerGesture:
        """Return the likelihood of an Agent's answer and pose, for each possible code."""
        said = [self._answers("agent", place, mute, nerve)[answer] for mute in (False, True)]
        if seen is None:
            return tuple([said[code not in self._free] for code in GESTURES])
        posed = self._sightings("agent", nerve)
        return tuple([said[code not in self._free] * posed[code][seen] for code in GESTURES])


questioning = lru_cache(maxsize=128)(Questioning)


@lru_cache(maxsize=512)
def _sightings(
    game: Game, model: Model, restricted: tuple[str, ...], police: bool, role: str, nerve: float
) -> dict[str | None, dict[tuple[str, ...], float]]:
    """Return the odds of each sighting, for each code that the player could have."""
    table: dict[str | None, dict[tuple[str, ...], float]] = {}
    told = [(story.pose, story.sighting(police), p) for story, p in pose_outcomes(game, restricted)]
    for code in (None, *GESTURES) if role == "agent" else (None,):
        chosen = pose_odds(model, role, code, restricted, nerve)
        odds = table[code] = {(): 0.0}
        for pose, seen, p in told:
            odds[seen] = odds.get(seen, 0) + chosen[pose] * p
    return table


def pose_odds(
    model: Model, role: str, code: str | None, restricted: tuple[str, ...], nerve: float
) -> dict[Pose, float]:
    free = free_gestures(restricted)
    return model.slipping(model.poses(role, code, free, nerve), poses(free))


@lru_cache(maxsize=4096)
def hiding_odds(proposals: tuple[int, ...], to_come: int) -> tuple[float, ...]:
    """Return each place's chance to be chosen (M6), given its proposals, if the rest are random.

    >>> hiding_odds((2, 1), 1)
    (0.75, 0.25)
    """
    places = range(len(proposals))
    if not to_come:
        winners = evenly(most(dict(enumerate(proposals))))
        return tuple(winners.get(place, 0) for place in places)
    one_more = [tuple(n + (at == place) for at, n in enumerate(proposals)) for place in places]
    futures = [hiding_odds(counts, to_come - 1) for counts in one_more]
    return tuple(sum(future[place] for future in futures) / len(futures) for place in places)


def normalised(weights: Mapping[T, float]) -> dict[T, float]:
    total = sum(weights.values())
    return {key: weight / total for key, weight in weights.items()}

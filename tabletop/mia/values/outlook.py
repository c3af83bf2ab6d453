"""The law's chance as one seat sees it: the forecast, averaged over that seat's beliefs."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from copy import copy
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from tabletop.core import CHANCE, Event
from tabletop.mia import events
from tabletop.mia.moves import Pose
from tabletop.mia.parts import POLICEMAN, SCORE_TO_WIN
from tabletop.mia.reasoning.likelihoods import normalised, pose_outcomes
from tabletop.mia.reasoning.model import DEFAULT_MODEL, Model, evenly
from tabletop.mia.reasoning.reading import track
from tabletop.mia.reasoning.testimony import Testimony, weigh
from tabletop.mia.reasoning.tracker import Tracker
from tabletop.mia.reasoning.worlds import by_agent
from tabletop.mia.values import fitted, forecast, signalling
from tabletop.mia.values.forecast import BLURRED, Standing
from tabletop.mia.values.signalling import USUAL_RESTRICTION, Setting, Sighting, Tell, is_public
from tabletop.mia.view import View

ABILITIES = ("blind", "close", "rose", "swap")

_SETTING_THE_SCENE = events.Connected, events.Stashed, events.Restricted, events.Closed


class Case(NamedTuple):
    """One way that the secrets could lie. An Agent who is `cut_off` lacks the codes."""

    agent: int
    cut_off: bool
    place: str


@dataclass(frozen=True)
class Outlook:
    """What a seat knows, in the form that the forecast needs. `replace` supposes a change.

    Attributes:
        view: Only its public fields are read, so they too may be replaced.
        cases: The seat's belief in each.
        audience: The beliefs that the gang acts on, without this round's testimony.
        heard: This round's testimony, as far as the poses are over.
        codes: The Policeman's, if the seat knows them.
        face_down: The tiles that are hidden.
        found: Each place's chance to be opened, where the seat knows more than the gang of that.
    """

    view: View
    cases: Mapping[Case, float]
    audience: Tracker
    heard: tuple[Testimony, ...]
    codes: Mapping[str, str]
    face_down: tuple[str, ...]
    found: Mapping[str, float] | None = None

    @staticmethod
    def of(view: View, model: Model = DEFAULT_MODEL) -> Outlook:
        known = track(view, model)
        cases: dict[Case, float] = defaultdict(float)
        for place, p in known.places.items():
            for world, weight in weigh(known, place).items():
                cut_off = world.contact not in (None, world.agent)
                cases[Case(world.agent, cut_off, place)] += p * weight
        scene = (e.seen_by(None) for e in known._untold if isinstance(e, _SETTING_THE_SCENE))
        face_down = list(view.game.tiles)
        for seat, role in enumerate(view.tiles):
            if seat not in view.hidden and role in face_down:
                face_down.remove(role)
        return Outlook(
            view,
            normalised({case: p for case, p in cases.items() if p}),
            _caught_up(known.audience, tuple(filter(None, scene))),
            tuple(said for said in known.testimony if said.sighting is not None),
            view.codes if view.codes_are_current else {},
            tuple(face_down),
        )

    @property
    def seat(self) -> int:
        return self.view.seat or POLICEMAN

    @property
    def _newsboy(self) -> float:
        return self.face_down.count("newsboy") / max(len(self.view.hidden) - 1, 1)

    def supposing(self, **public: object) -> Outlook:
        """Return the outlook with these fields of the view changed."""
        return replace(self, view=replace(self.view, **public))  # type: ignore[arg-type]

    # What the seat believes

    def mean(self, value: Callable[[Case], float]) -> float:
        return sum(p * value(case) for case, p in self.cases.items())

    def agent_odds(self) -> dict[int, float]:
        return {seat: self._share("agent", seat) for seat in self.view.hidden}

    def place_odds(self) -> dict[str, float]:
        return {place: self._share("place", place) for place in self.view.locations}

    def _share(self, field: str, value: object) -> float:
        return sum(p for case, p in self.cases.items() if getattr(case, field) == value)

    def suspicion(self, place: str = "") -> dict[int, float]:
        """Return the gang's belief in each hidden seat, once it knows the round's `place`."""
        public = tuple(
            Testimony(seat, answer, seen if seen and is_public(seen) else ())
            for seat, answer, seen in self.heard
        )
        belief = suspicion_after(self.audience, public, place if public else "")
        return {seat: belief.get(seat) or 1e-9 for seat in self.view.hidden}

    def standing(self, case: Case, without: int | None = None) -> Standing:
        """Return how the game stands in one case, if a seat is taken off the list of suspects."""
        suspicion = self.suspicion(case.place)
        agent = suspicion.get(case.agent, 1)
        others = (p for seat, p in suspicion.items() if seat not in (case.agent, without))
        return self._standing(case, _ratios(others, agent))

    def _standing(self, case: Case, rivals: tuple[float, ...]) -> Standing:
        view, tiles = self.view, self.face_down
        return Standing(
            view.busts,
            view.smuggled,
            rivals,
            signalling.bust_rate(view.game, len(view.locations)),
            signalling.showing(view.game),
            tiles.count("killer"),
            "newsboy" in tiles,
            "bartender" in tiles,
            case.cut_off,
            view.can_reconnect,
            view.game.final_vote,
        )

    def setting(self, case: Case) -> Setting:
        view = self.view
        codes = tuple(self.codes[place] for place in view.locations if place in self.codes)
        setting = Setting(
            view.game,
            view.locations,
            view.restricted,
            codes,
            self.audience.nerve(case.agent, DEFAULT_MODEL),
            1 + view.second_search,
            case.cut_off or case.agent == view.blinded,
        )
        return setting if len(codes) == len(view.locations) else setting.to_the_gang()

    # The law's chance, at each stage of the game

    def law(self) -> float:
        """Return the law's chance, if everybody plays on as the default bot does."""
        view = self.view
        is_staged_at_vote = view.setup and view.setup.at_vote and not view.round
        if view.task in ("vote", "run-off") or is_staged_at_vote:
            return self.after_ballot(view.this_round.ballots.get(self.seat))
        if view.task == "expose":
            return self.mean(lambda case: forecast.hunted(self.standing(case)))
        if view.task in (*ABILITIES, "restrict"):
            return self.before_restriction()
        if view.task == "reconnect" or (view.task == "own" and view.this_round.outcome):
            return self.mean(lambda case: forecast.between_rounds(self.standing(case), False))
        return self._in_a_round()

    def _in_a_round(self) -> float:
        view, now, seat = self.view, self.view.this_round, self.seat
        if view.task in ("deal", "code"):
            return self.next_round()
        heard = {said.seat: said for said in self.heard}
        if seat == POLICEMAN and (view.contact in heard or (view.to_move == seat and now.answers)):
            tries = 1 + view.second_search - len(now.searched)
            return replace(self, found=signalling.opened(self.place_odds(), tries)).round()
        if view.task == "search-again":
            left = [place for place in view.locations if place not in now.searched]
            return replace(self, found=dict.fromkeys(view.locations, 1 / len(left))).round()
        if pose := now.poses.get(seat):
            fidget = now.fidgets.get(seat)
            if view.to_move is CHANCE and view.questioned == seat:
                return self.after_pose(now.answers[seat], pose, fidget)
            if view.role == "agent" and seat in heard:
                public = heard[seat].sighting or ()
                ways = _sightings(view, pose, fidget).get(public, {public: 1})
                return self._signalled(now.answers[seat], ways).round()
        return self.round()

    def round(self) -> float:
        """Return the law's chance in the round that is open, up to its search."""
        return self.mean(self._round)

    def _round(self, case: Case) -> float:
        setting, suspicion = self.setting(case), self.suspicion(case.place)
        agent, heard = suspicion.pop(case.agent, 1), {said.seat for said in self.heard}
        known = self._standing(
            case, _ratios((suspicion[s] for s in suspicion if s in heard), agent)
        )
        unheard = _ratios((suspicion[seat] for seat in suspicion if seat not in heard), agent)
        usual = setting.to_the_gang()._replace(nerve=DEFAULT_MODEL.boldness, in_the_dark=False)
        is_settled = case.agent in heard and not unheard
        sharpness = fitted.SHARPNESS if is_settled else BLURRED
        total = 0.0
        for p, factor, bust in self.agents_turn(case):
            caught, missed = _searched(known, unheard, factor, usual, self._newsboy, sharpness)
            total += p * (bust * caught + (1 - bust) * missed)
        return total

    def agents_turn(self, case: Case) -> list[tuple[float, float, float]]:
        """Return the ways that it can go: a chance, a factor on his suspicion, a bust's chance."""
        setting = self.setting(case)
        ways = signalling.endings(setting, case.place)
        for seat, answer, seen in self.heard:
            if seat == case.agent:
                _, bust = ways.get(Tell(answer == case.place, is_public(seen or ())), (0, 0))
                return [(1, 1, self.found[case.place] if self.found else bust)]
        factors = signalling.tells(setting.to_the_gang(), self._newsboy)
        if self.view.questioned == case.agent and self.view.task == "pose":
            truthful = self.view.this_round.answers[case.agent] == case.place
            ways = {tell: way for tell, way in ways.items() if tell.truthful == truthful}
        total = sum(p for p, _ in ways.values())
        return [
            (p / total, factors[tell][1], self.found[case.place] if self.found else bust)
            for tell, (p, bust) in ways.items()
        ]

    def next_round(self) -> float:
        """Return the law's chance in the round to come, wherever its load is hidden."""
        return self.unhidden().round()

    def unhidden(self) -> Outlook:
        """Return the outlook before the smuggling. Without the codes, one place stands for all."""
        locations = self.view.locations
        return self.hidden_in(evenly(locations if self.codes else locations[:1]))

    def hidden_in(self, odds: Mapping[str, float]) -> Outlook:
        """Return the outlook before the questioning, with these odds of each place."""
        cases: dict[Case, float] = defaultdict(float)
        for case, p in self.cases.items():
            for place, q in odds.items():
                cases[case._replace(place=place)] += p * q
        return replace(self, cases=cases)

    def before_restriction(self) -> float:
        """Return the law's chance when a vote and its abilities are over."""
        if self.view.busts == SCORE_TO_WIN:
            return 1
        return replace(self, codes={}).supposing(restricted=USUAL_RESTRICTION).next_round()

    def voted_out(self, ballot: int | None) -> dict[int, float]:
        """Return each candidate's chance to be voted out, with the seat's own `ballot`."""
        view, suspicion = self.view, self.suspicion()
        pull = fitted.PULL * forecast.sway(len(view.gang), view.ring == view.seat)
        candidates = {seat: suspicion[seat] for seat in view.candidates or view.hidden}
        return forecast.named(candidates, fitted.SHARPNESS, ballot, pull)

    def after_ballot(self, ballot: int | None) -> float:
        out = self.voted_out(ballot)

        def law(case: Case) -> float:
            return (1 - out.get(case.agent, 0)) * forecast.after_vote(self.standing(case))

        return self.mean(law)

    # The seat's own answer and pose

    def after_pose(self, answer: str, pose: Pose, fidget: str | None = None) -> float:
        """Return the law's chance when the seat has picked this answer and this pose."""
        return sum(
            sum(ways.values()) * self.said(answer, public)._signalled(answer, ways).round()
            for public, ways in _sightings(self.view, pose, fidget).items()
        )

    def said(self, answer: str, seen: Sighting) -> Outlook:
        """Return the outlook once the gang has heard and seen this of the seat."""
        return replace(self, heard=(*self.heard, Testimony(self.seat, answer, seen)))

    def _signalled(self, answer: str, sightings: Mapping[Sighting, float]) -> Outlook:
        """Take in what the Policeman may have seen of the seat, if it is the Agent."""
        if self.view.role != "agent":
            return self
        setting = self.setting(next(iter(self.cases)))
        found: dict[str, float] = defaultdict(float)
        for seen, p in normalised(sightings).items():
            for place, q in signalling.finding(setting, answer, seen).items():
                found[place] += p * q
        return replace(self, found=found)

    def bust_after(self, answer: str, pose: Pose) -> float:
        """Return the chance of a bust, if the seat is the Agent and answers and poses so."""
        ways = _sightings(self.view, pose, None).values()
        found = self._signalled(answer, {seen: p for way in ways for seen, p in way.items()}).found
        return self.mean(lambda case: found[case.place]) if found else 0


def _sightings(view: View, pose: Pose, fidget: str | None) -> dict[Sighting, dict[Sighting, float]]:
    """Return the chance of each thing that the Policeman may see, by what the gang sees."""
    fitting = {
        story: p
        for story, p in pose_outcomes(view.game, view.restricted)
        if story.pose == pose and fidget in (None, story.fidget and story.fidget.gesture)
    }
    ways: dict[Sighting, dict[Sighting, float]] = defaultdict(lambda: defaultdict(float))
    for story, p in normalised(fitting).items():
        ways[story.sighting(police=False)][story.sighting(police=True)] += p
    return dict(ways)


def _ratios(suspicions: Iterable[float], agent: float) -> tuple[float, ...]:
    return tuple(sorted([round(p / agent, 4) for p in suspicions], reverse=True))


@lru_cache(maxsize=4096)
def _searched(
    known: Standing,
    unheard: tuple[float, ...],
    factor: float,
    setting: Setting,
    newsboy: float,
    sharpness: float,
) -> tuple[float, float]:
    """Return the law's chance after a bust and after a miss, with some rivals yet to be heard."""
    caught = missed = 0.0
    for p, factors in signalling.crowds(setting, newsboy, len(unheard)):
        later = (rival * by for rival, by in zip(unheard, factors, strict=True))
        now = known._replace(rivals=_ratios((*known.rivals, *later), factor))
        caught += p * forecast.after_search(now, True, sharpness)
        missed += p * forecast.after_search(now, False, sharpness)
    return caught, missed


@lru_cache(maxsize=64)
def _caught_up(audience: Tracker, news: tuple[Event, ...]) -> Tracker:
    return audience.after(news)


@lru_cache(maxsize=1024)
def suspicion_after(
    audience: Tracker, heard: tuple[Testimony, ...], place: str
) -> dict[int, float]:
    """Return the gang's belief in each seat after this testimony, if the load is in `place`."""
    if not heard:
        return audience.suspicion
    listening = copy(audience)
    listening.testimony = heard
    return normalised(by_agent(weigh(listening, place), audience.hidden))

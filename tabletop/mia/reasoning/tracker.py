"""Bayes' rule, event by event: a weight for every possible world, from what one seat has seen."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import lru_cache
from math import log
from typing import TYPE_CHECKING, Any

from tabletop.core.events import Event
from tabletop.mia import events
from tabletop.mia.moves import PASS, Swap, swaps
from tabletop.mia.parts import GESTURES, LAW_ROLES, LOCATIONS, SCORE_TO_WIN, without
from tabletop.mia.reasoning import worlds
from tabletop.mia.reasoning.likelihoods import SeemedStill, hiding_odds, normalised
from tabletop.mia.reasoning.model import (
    Model,
    Seating,
    evenly,
    most,
    nameable,
    signals_of,
    votes_of,
)
from tabletop.mia.reasoning.testimony import Testimony, weigh
from tabletop.mia.reasoning.worlds import UNKNOWN_CODES, UNKNOWN_CODES_APART, World, Worlds

if TYPE_CHECKING:
    from tabletop.mia.game import Game


class Tracker:
    """One seat's beliefs after some events. `after` gives the next; none changes once it is made.

    What a round's testimony means depends on where the contraband is, so it is only collected
    until that is told. `testimony.weigh` can weigh it sooner, for one place at a time.

    Attributes:
        worlds: The probability of each world, leaving out the testimony that is being collected.
        suspicion: The same, summed by who holds the Agent's tile.
        places: The chance that the contraband is in each place, also leaving that out.
        surprise: Minus the logarithm of the probability of all that `worlds` takes in.
        audience: The audience's tracker, as of its last change of suspicion, which the model's
            players act on.
        swaps: For each Bartender's move, the tracker before it and the odds of each pair.
    """

    _untold: tuple[Event, ...] = ()
    surprise = 0.0
    locations: tuple[str, ...] = LOCATIONS
    restricted: tuple[str, ...] = ()
    smugglers: tuple[int, ...] = ()
    proposals: tuple[str, ...] = ()
    testimony: tuple[Testimony, ...] = ()
    first_search: str | None = None
    last_chance = False
    rose: tuple[int, int] | None = None
    tied: tuple[int, ...] = ()
    swaps: tuple[tuple[Tracker, dict[tuple[int, ...], float]], ...] = ()

    def __init__(self, game: Game, model: Model, seat: int | None) -> None:
        self.game, self.model, self.seat = game, model, seat
        self.policeman = model.policeman if isinstance(model, Seating) else None
        self.hidden = tuple(range(1, game.players))
        self.places = evenly(LOCATIONS)
        common = model.common if isinstance(model, Seating) else model
        is_audience = seat is None and common is model
        self._audience = None if is_audience else at_the_start(game, common, None)
        self._believe(worlds.every_world(game.tiles))

    @property
    def audience(self) -> Tracker:
        return self._audience or self

    def after(self, news: Iterable[Event]) -> Tracker:
        twin = self._copy()
        for event in news:
            if learn := UPDATES.get(kind := type(event)):
                if kind in AFTER_A_POSE and twin.pose_is_open:
                    twin._posed(SeemedStill(twin.testimony[-1].seat))
                learn(twin, event)
                if twin._audience:
                    twin._tell_audience(event)
        return twin

    def _copy(self) -> Tracker:
        twin = object.__new__(Tracker)
        twin.__dict__ = {**self.__dict__}
        return twin

    def _tell_audience(self, event: Event) -> None:
        """Pass an event on to the audience's tracker, which all seats share.

        Events are held back until one comes that can change its suspicions.
        """
        self._untold += (event,)
        if type(event) in _TELLING:
            public = [event.seen_by(None) for event in self._untold]
            self._audience = _shared_after(self.audience, tuple(filter(None, public)))
            self._untold = ()

    @property
    def pose_is_open(self) -> bool:
        """Whether nothing has yet been seen of the last player's pose.

        Once it ends, that is evidence.
        """
        unseen = bool(self.testimony) and self.testimony[-1].sighting is None
        return unseen and not self.game.in_person

    def with_pose_over(self) -> Tracker:
        if not self.pose_is_open:
            return self
        twin = self._copy()
        twin._posed(SeemedStill(self.testimony[-1].seat))
        return twin

    def nerve(self, seat: int, model: Model | None = None) -> float:
        """Return the boldness that this seat would show in this round, if it were the Agent."""
        is_suspected = self.audience.prime_suspects == [seat]
        return (model or signals_of(self.model, seat)).nerve(is_suspected, self.last_chance)

    # What each event teaches. These run only on the fresh twin that `after` makes.

    def _believe(self, weighed: Worlds) -> None:
        self.surprise -= log(sum(weighed.values()))
        self.worlds: Worlds = normalised(weighed)
        self.suspicion = worlds.by_agent(self.worlds, self.hidden)
        self.prime_suspects = most(self.suspicion)

    def _change(self, change: Callable[[World], World]) -> None:
        changed: dict[World, float] = defaultdict(float)
        for world, weight in self.worlds.items():
            changed[change(world)] += weight
        self.worlds = changed

    def _see(self, seat: int | None, role: str | None) -> None:
        if seat and role:
            self._believe(worlds.seeing(self.worlds, seat, role, self.game.tiles))

    def _staged(self, event: events.Staged) -> None:
        """Take in a staged position.

        Only what lies on the table is evidence, not the rounds skipped.
        """
        setup = event.setup
        self.hidden = tuple(seat for seat in self.hidden if seat not in setup.shown)
        for seat, role in setup.given.items():
            self._see(seat, role)
        self.locations, self.restricted = setup.locations, tuple(setup.restricted.split())
        self._keep_places(self.locations)
        self.last_chance = setup.smuggled == SCORE_TO_WIN - 1

    def _tile(self, event: events.Dealt | events.Looked) -> None:
        self._see(event.seat, event.role)

    def _shown(self, event: events.Shown) -> None:
        self._see(event.target, event.role)

    def _revealed(self, event: events.Revealed) -> None:
        if event.role != "agent":  # he stays in the reckoning, as the certain answer
            self.hidden = without(self.hidden, event.seat)
        self._see(event.seat, event.role)

    def _connected(self, event: events.Connected) -> None:
        self._see(event.agent, "agent")
        self._see(event.newsboy, "newsboy")
        codes = UNKNOWN_CODES_APART if self.policeman else UNKNOWN_CODES
        self._change(lambda w: World(w.tiles, w.agent, w.newsboy, w.agent, w.turned, codes))

    def _coded(self, event: events.Coded) -> None:
        if event.gesture:
            only = tuple(float(gesture == event.gesture) for gesture in GESTURES)
            codes = next(iter(self.worlds)).codes.given(event.location, only)
            self._change(lambda world: world._replace(codes=codes))

    def _round_began(self, event: events.RoundBegan) -> None:
        self.places, self.proposals, self.tied = evenly(self.locations), (), ()

    def _proposed(self, event: events.Proposed) -> None:
        if event.location:
            self.proposals += (event.location,)
            to_come = 0 if self.game.in_person else len(event.smugglers) - len(self.proposals)
            odds = hiding_odds(tuple(map(self.proposals.count, self.locations)), to_come)
            self.places = {place: p for place, p in zip(self.locations, odds, strict=True) if p}
            self.surprise += log(len(self.locations))

    def _stashed(self, event: events.Stashed) -> None:
        self.smugglers = event.smugglers
        if event.location:
            self._keep_places([event.location])

    def _keep_places(self, places: Iterable[str]) -> None:
        kept = {place: self.places[place] for place in places if place in self.places}
        self.surprise -= log(sum(kept.values()))
        self.places = normalised(kept)

    def _answered(self, event: events.Answered) -> None:
        self.testimony += (Testimony(event.seat, event.location),)

    def _posed(self, event: events.Noticed | SeemedStill) -> None:
        sighting: tuple[str, ...] = ()
        if isinstance(event, events.Noticed) and event.by != "none":
            sighting = event.gesture, event.by
        seat, answer, _ = self.testimony[-1]
        self.testimony = (*self.testimony[:-1], Testimony(seat, answer, sighting))

    def _searched(self, event: events.Searched) -> None:
        if self.policeman and not self.first_search:
            self.first_search = event.location
            self.surprise += log(len(self.locations))  # `weigh` counts a search at random as 1
        self._keep_places(at for at in self.locations if (at == event.location) == event.found)

    def _scored(self, event: events.Busted | events.Smuggled) -> None:
        self._keep_places([event.location])
        self._believe(weigh(self, event.location))
        self.testimony, self.restricted, self.first_search = (), (), None
        if isinstance(event, events.Smuggled):
            self.last_chance = event.score == SCORE_TO_WIN - 1

    def _tallied(self, event: events.Tallied) -> None:
        candidates = self.tied or self.hidden
        suspicion = {seat: self.audience.suspicion[seat] for seat in candidates}
        everybody, agents, newsboys = 1.0, {}, dict[int | None, float]()
        for voter, target in event.ballots:
            if voter != self.seat:
                model, choices = votes_of(self.model, voter), nameable(suspicion, voter, self.rose)
                usual, agent, newsboy = (
                    model.slip / len(candidates)
                    + (1 - model.slip) * model.votes(role, choices).get(target, 0)
                    for role in ("meowfia", "agent", "newsboy")
                )
                everybody *= usual
                agents[voter], newsboys[voter] = agent / usual, newsboy / usual
        self._believe(
            {
                world: p * everybody * agents.get(world.agent, 1) * newsboys.get(world.newsboy, 1)
                for world, p in self.worlds.items()
            }
        )
        self.tied = event.leaders if len(event.leaders) > 1 else ()

    def _restricted(self, event: events.Restricted) -> None:
        self.restricted = event.parts

    def _closed(self, event: events.Closed) -> None:
        self.locations = without(self.locations, event.location)

    def _rose_given(self, event: events.RoseGiven) -> None:
        self.rose = event.seat, event.target
        self._see(event.target, event.role)
        self._change(lambda w: w._replace(turned=event.seat) if w.agent == event.target else w)

    def _swapped(self, event: events.Swapped) -> None:
        odds: dict[tuple[int, ...], float]
        if event.pair is None:
            model = votes_of(self.model, event.seat)
            meant = model.swaps({seat: self.audience.suspicion[seat] for seat in self.hidden})
            odds = {
                (move.first, move.second) if isinstance(move, Swap) else (): p
                for move, p in model.slipping(meant, (*swaps(self.hidden), PASS)).items()
            }
        else:
            odds = {event.pair: 1}
        self.swaps += ((self._copy(), odds),)
        self._believe(worlds.swapping(self.worlds, odds))

    def _won(self, event: events.Won) -> None:
        winners = set(event.winners)
        law = winners if event.side == "law" else set(range(self.game.players)) - winners
        own = [role for role in self.game.tiles if role in {*self.game.law_roles} - {*LAW_ROLES}]
        self._believe(worlds.with_law(self.worlds, law, own, self.game.tiles))


UPDATES: dict[type[Event], Callable[[Tracker, Any], None]] = {
    events.Staged: Tracker._staged,
    events.Dealt: Tracker._tile,
    events.Connected: Tracker._connected,
    events.Coded: Tracker._coded,
    events.RoundBegan: Tracker._round_began,
    events.Proposed: Tracker._proposed,
    events.Stashed: Tracker._stashed,
    events.Answered: Tracker._answered,
    events.Noticed: Tracker._posed,
    events.Searched: Tracker._searched,
    events.Busted: Tracker._scored,
    events.Smuggled: Tracker._scored,
    events.Tallied: Tracker._tallied,
    events.Revealed: Tracker._revealed,
    events.Restricted: Tracker._restricted,
    events.Closed: Tracker._closed,
    events.RoseGiven: Tracker._rose_given,
    events.Swapped: Tracker._swapped,
    events.Shown: Tracker._shown,
    events.Looked: Tracker._tile,
    events.WonByBusts: Tracker._won,
    events.WonBySmuggling: Tracker._won,
    events.WonByUnmasking: Tracker._won,
}

AFTER_A_POSE = {events.Answered, events.Searched}
_TELLING = {events.Busted, events.Smuggled, events.Tallied, events.Revealed, events.Swapped}
_TELLING |= {
    events.Staged,
    events.WonByBusts,
    events.WonBySmuggling,
    events.WonByUnmasking,
}

at_the_start = lru_cache(maxsize=128)(Tracker)
_shared_after = lru_cache(maxsize=64)(Tracker.after)

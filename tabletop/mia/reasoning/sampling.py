"""A state that could lie behind a view: invent each unseen move, and replay the game.

The tiles and the contraband are drawn by the seat's beliefs, and unseen poses by the same model,
so a search over samples can read signals. Unseen codes and votes are drawn evenly.
"""

from __future__ import annotations

import random
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from tabletop.core import CHANCE, TRUTH, Event, Move, State
from tabletop.mia import events, moves
from tabletop.mia.knowledge import Round
from tabletop.mia.parts import POLICEMAN, swapped
from tabletop.mia.position import Position
from tabletop.mia.reasoning.likelihoods import PoseOutcome, pose_odds, pose_outcomes
from tabletop.mia.reasoning.model import DEFAULT_MODEL, Model, kind
from tabletop.mia.reasoning.reading import track
from tabletop.mia.reasoning.testimony import weigh
from tabletop.mia.reasoning.tracker import Tracker
from tabletop.mia.reasoning.worlds import World
from tabletop.mia.round import Picking
from tabletop.mia.view import View

if TYPE_CHECKING:
    from tabletop.mia.game import Game

T = TypeVar("T")


def sample(view: View, start: Position, rng: random.Random) -> State[View]:
    """Return a state that gives this view.

    `start` is a fresh position before the deal, staged as far as the view knows.
    """
    return Replay(plan_for(view), start, rng).run()


class Lottery(Generic[T]):
    """A weighted random choice that is quick to draw from many times."""

    def __init__(self, weighted: Iterable[tuple[T, float]]) -> None:
        self._prizes, weights = zip(*weighted, strict=True)
        self._tickets = list(accumulate(weights))

    def draw(self, rng: random.Random) -> T:
        prize: T = rng.choices(self._prizes, cum_weights=self._tickets)[0]
        return prize


class Plan:
    """The work that all samples of one view share: its beliefs, and a script of its events."""

    def __init__(self, view: View, model: Model = DEFAULT_MODEL) -> None:
        self.view = view
        tracker = track(view, model)
        self.cases = [
            ((world, place), p * weight)
            for place, p in tracker.places.items()
            for world, weight in weigh(tracker, place).items()
        ]
        self.outlook = Lottery(self.cases)
        self.swaps = [(before, odds, _by_law(before)) for before, odds in tracker.swaps]
        # The events that stand for a move, or for several, each with the round that it is in.
        self.script: dict[int, tuple[Callable[..., None], Event, Round]] = {}
        now, tallies = Round(0), 0
        for index, event in enumerate(view.events):
            if isinstance(event, events.RoundBegan):
                now, tallies = view.rounds[event.number - 1], 0
            tallies += isinstance(event, events.Tallied)
            if isinstance(event, events.Voted) and tallies < len(now.tallies):
                event = events.Voted(event.seat, dict(now.tallies[tallies].ballots).get(event.seat))
            if (act := _ACTS.get(type(event))) and (now.number or not _was_staged(event, view)):
                self.script[index] = act, event, now
        self.contraband = {past.number: past.contraband for past in view.rounds}
        self.poses = {
            (past.number, seat): (pose, past.fidgets.get(seat), past.noticed.get(seat))
            for past in view.rounds
            for seat, pose in past.poses.items()
        }
        self.posing = (view.round, view.questioned) if view.to_move is CHANCE else None
        dealt = [event.seat for event in view.events if isinstance(event, events.Dealt)]
        self.dealt = max(dealt, default=0) if view.task == "deal" else view.game.players - 1


plan_for = lru_cache(maxsize=8)(Plan)


def _was_staged(event: Event, view: View) -> bool:
    """Before the first round, is this event part of the set-up, so that it takes no move?"""
    return view.setup is not None and bool(view.setup.codes or type(event) is not events.Coded)


def _by_law(tracker: Tracker) -> dict[tuple[int, int | None], list[tuple[World, float]]]:
    index = defaultdict(list)
    for world, weight in tracker.worlds.items():
        index[world.agent, world.newsboy].append((world, weight))
    return dict(index)


class Replay:
    """Plays the real rules on one position, in place: no state on the way is ever seen."""

    def __init__(self, plan: Plan, start: Position, rng: random.Random) -> None:
        self.plan, self.rng, self.view = plan, rng, plan.view
        self.position = start
        self.world, self.place = plan.outlook.draw(rng)
        self.pairs: list[tuple[int, ...]] = []
        self.unseen_proposals: Iterator[str] = iter(())
        self.codes: dict[str, str] = self.view.setup.code_book if self.view.setup else {}
        self.contact = POLICEMAN

    def run(self) -> State[View]:
        self.deal(self.first_deal())
        for act, event, now in self.plan.script.values():
            act(self, event, now)
        return State(self.position)

    def deal(self, tiles: tuple[str, ...]) -> None:
        given = self.view.setup.given if self.view.setup else {}
        for seat in range(1, 1 + self.plan.dealt):
            if seat not in given:
                self.play(moves.Deal(tiles[seat]))
        self.contact = tiles.index("agent")

    def waiting(self) -> Any:
        """Play any steps that need no move, and return the next step that needs one."""
        position = self.position
        while not (step := position.pending[0]).moves(position):
            position.pending = position.pending[1:]
            step.proceed(position)
        return step

    def play(self, move: Move) -> None:
        step, position = self.waiting(), self.position
        position.pending = position.pending[1:]
        step.play(position, move)

    def first_deal(self) -> tuple[str, ...]:
        """Return the tiles as they were dealt: draw them as they lie now, then undo swaps."""
        spare = self.world.spare(self.view.game.tiles)
        self.rng.shuffle(spare)
        tiles = self.world.filled(spare)
        for before, odds, index in reversed(self.plan.swaps):
            ways = []
            for pair, chance in odds.items():
                earlier = swapped(tiles, *pair) if pair else tiles
                newsboy = earlier.index("newsboy") if self.world.newsboy else None
                for world, weight in index.get((earlier.index("agent"), newsboy), ()):
                    if (not before.rose or world.turned == self.world.turned) and all(
                        known in (None, role)
                        for known, role in zip(world.tiles, earlier, strict=True)
                    ):
                        ways.append(((pair, earlier), chance * weight))
            pair, tiles = Lottery(ways).draw(self.rng)
            self.pairs.append(pair)
        return tiles

    def hiding_place(self, now: Round) -> str:
        return self.plan.contraband[now.number] or self.place

    def coded(self, event: events.Coded, now: Round) -> None:
        legal = self.waiting().moves(self.position)
        code = (
            moves.Code(event.location, event.gesture) if event.gesture else self.rng.choice(legal)
        )
        self.codes[code.location], self.contact = code.gesture, self.position.tiles.index("agent")
        self.play(code)

    def proposed(self, event: events.Proposed, now: Round) -> None:
        if event.location is None and event.seat == event.smugglers[0]:
            self.unseen_proposals = iter(self._proposals(len(event.smugglers), now))
        self.play(moves.Hide(event.location or next(self.unseen_proposals)))

    def _proposals(self, number: int, now: Round) -> Sequence[str]:
        """Return random proposals that end as this round's did: its place leads, or ties."""
        self.waiting()
        view, locations = self.view, self.position.locations
        place = self.hiding_place(now)
        tie_is_waiting = now.number == view.round and view.task == "hide" and view.to_move is CHANCE
        while True:
            proposals = self.rng.choices(locations, k=1 if view.game.in_person else number)
            counts = [proposals.count(location) for location in locations]
            if not tie_is_waiting or counts.count(max(counts)) > 1:
                break
        leader = locations[counts.index(max(counts))]
        renamed = {leader: place, place: leader}
        return [renamed.get(proposal, proposal) for proposal in proposals]

    def stashed(self, event: events.Stashed, now: Round) -> None:
        if isinstance(self.waiting(), Picking):
            self.play(moves.Pick(self.hiding_place(now)))

    def posed(self, event: events.Posed, now: Round) -> None:
        position, seat = self.position, event.seat
        pose, fidget, noticed = self.plan.poses[now.number, seat]
        role = kind(position.tiles[seat])
        signals = role == "agent" and seat == self.contact and seat != position.blinded
        code = self.codes.get(position.contraband) if signals else None
        if (now.number, seat) == self.plan.posing:  # chance has not finished with this one
            self.play(pose or _unfinished(position.restricted, role, code).draw(self.rng))
            if fidget:
                self.play(moves.Fidget(fidget))
            return
        seen = noticed and (noticed.gesture, noticed.by)
        police = self.view.seat in (POLICEMAN, TRUTH)
        fitting = _stories(
            self.view.game, position.restricted, role, code, pose, fidget, seen, police
        )
        for move in filter(None, fitting.draw(self.rng)):
            self.play(move)

    def voted(self, event: events.Voted, now: Round) -> None:
        legal = self.waiting().moves(self.position)
        self.play(moves.Vote(event.target) if event.target else self.rng.choice(legal))

    def swapped(self, event: events.Swapped, now: Round) -> None:
        pair = self.pairs.pop()
        self.play(moves.Swap(*pair) if pair else moves.PASS)


def _unfinished(restricted: tuple[str, ...], role: str, code: str | None) -> Lottery[moves.Pose]:
    return Lottery(pose_odds(DEFAULT_MODEL, role, code, restricted, DEFAULT_MODEL.boldness).items())


@lru_cache(maxsize=1024)
def _stories(
    game: Game,
    restricted: tuple[str, ...],
    role: str,
    code: str | None,
    pose: moves.Pose | None,
    fidget: str | None,
    seen: tuple[str, str] | None,
    police: bool,
) -> Lottery[PoseOutcome]:
    """Return a lottery of the ways that a pose can play out which fit what was seen of it."""

    def fits(story: PoseOutcome) -> bool:
        if pose and (story.pose, story.fidget and story.fidget.gesture) != (pose, fidget):
            return False
        if seen and seen[1] == "none":  # only the truth is told that
            return story.seen is moves.Seen("none")
        return story.sighting(police) == (seen or ())

    chosen = pose_odds(DEFAULT_MODEL, role, code, restricted, DEFAULT_MODEL.boldness)
    every = pose_outcomes(game, restricted)
    return Lottery((story, chosen[story.pose] * p) for story, p in every if fits(story))


def _public(move_of: Callable[[Any], Move]) -> Callable[[Replay, Event, Round], None]:
    return lambda replay, event, now: replay.play(move_of(event))


_ACTS: dict[type[Event], Callable[..., None]] = {
    events.Coded: Replay.coded,
    events.Proposed: Replay.proposed,
    events.Stashed: Replay.stashed,
    events.Posed: Replay.posed,
    events.Voted: Replay.voted,
    events.Swapped: Replay.swapped,
    events.Asked: _public(lambda event: moves.Ask(event.direction)),
    events.Answered: _public(lambda event: moves.Answer(event.location)),
    events.Searched: _public(lambda event: moves.Search(event.location)),
    events.SearchDeclined: _public(lambda event: moves.PASS),
    events.Reconnected: _public(lambda event: moves.Reconnect()),
    events.ReconnectionKept: _public(lambda event: moves.PASS),
    events.Restricted: _public(lambda e: moves.Restrict(e.parts) if e.parts else moves.PASS),
    events.Blinded: _public(lambda event: moves.Blind(event.target)),
    events.Closed: _public(lambda event: moves.Close(event.location)),
    events.RoseGiven: _public(lambda event: moves.Rose(event.target)),
    events.Exposed: _public(lambda e: moves.Expose(e.target) if e.target else moves.PASS),
}

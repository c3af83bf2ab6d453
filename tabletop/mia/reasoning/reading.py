"""Getting the `Tracker` for a view, and rebuilding it where own rules have misled it."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from tabletop.core.events import Event
from tabletop.mia import events
from tabletop.mia.events import Closed, Looked
from tabletop.mia.parts import LOCATIONS
from tabletop.mia.reasoning.likelihoods import SeemedStill
from tabletop.mia.reasoning.model import Model
from tabletop.mia.reasoning.testimony import weigh
from tabletop.mia.reasoning.tracker import AFTER_A_POSE, UPDATES, Tracker, at_the_start

if TYPE_CHECKING:
    from tabletop.mia.view import View

IMPOSSIBLE = ArithmeticError, LookupError, ValueError
"""What the sums raise at evidence that the published rules could never give."""

_OF_A_ROUND = events.Proposed, events.Stashed, events.Answered, events.Noticed, events.Searched


def track(view: View, model: Model) -> Tracker:
    """Return the tracker that has taken in all that this view has seen."""
    return _rebuilt(view, model) if _is_lost(view, model) else _followed(view, model)


def _followed(view: View, model: Model) -> Tracker:
    start = at_the_start(view.game, model, view.seat)
    tracker = view.log.resume(start, Tracker.after, start)
    return tracker if view.task == "pose" else tracker.with_pose_over()


def _is_lost(view: View, model: Model) -> bool:
    """Has an own rule done something that leaves the tracker at odds with the table?"""
    if not view.game.own_rules:
        return False
    with suppress(*IMPOSSIBLE):
        tracker = _followed(view, model)
        hidden = {*view.hidden} | {seat for seat, role in enumerate(view.tiles) if role == "agent"}
        fits = {*view.hidden} <= {*tracker.hidden} <= hidden and tracker.locations == view.locations
        return not (fits and _can_weigh(tracker))
    return True


@lru_cache(maxsize=64)
def _can_weigh(tracker: Tracker) -> bool:
    return sum([sum(weigh(tracker, place).values()) for place in tracker.places]) > 0


@lru_cache(maxsize=64)
def _rebuilt(view: View, model: Model) -> Tracker:
    """Return a tracker that forgets earlier rounds, and takes in all of the present that it can."""
    tracker = at_the_start(view.game, model, view.seat)
    for event in _present(view):
        with suppress(*IMPOSSIBLE):
            after = tracker.after([event])
            if _can_weigh(after.with_pose_over()):
                tracker = after
    return tracker if view.task == "pose" else tracker.with_pose_over()


def _present(view: View) -> Iterator[Event]:
    """Yield what this seat knows just now, as events, the surest first."""
    now = view.this_round
    seen = {seat: role for seat, role in enumerate(view.tiles) if seat and role}
    yield from (events.Revealed(at, role) for at, role in seen.items() if at not in view.hidden)
    for seat in sorted(seen, key=lambda seat: seat != view.seat):
        yield Looked(seat, seen[seat])
    yield events.Connected(None, None)
    yield from (events.Coded(place, gesture, None) for place, gesture in view.codes.items())
    yield events.Smuggled(LOCATIONS[0], view.smuggled)
    yield from (Closed(0, place) for place in LOCATIONS if place not in view.locations)
    yield events.Restricted(0, view.restricted)
    yield events.RoundBegan(view.round)
    if now.outcome:
        yield events.Stashed(now.contraband, (), view.smugglers)
    else:
        yield from (event for event in now.events if isinstance(event, _OF_A_ROUND))


class Learned(NamedTuple):
    """The tracker after one clue, and what was learned before that."""

    tracker: Tracker
    clue: Event | None = None
    before: Learned | None = None

    def after(self, event: Event) -> Learned:
        if type(event) not in UPDATES:
            return self
        known = self.with_pose_over() if type(event) in AFTER_A_POSE else self
        return Learned(known.tracker.after([event]), event, known)

    def with_pose_over(self) -> Learned:
        if not self.tracker.pose_is_open:
            return self
        clue = SeemedStill(self.tracker.testimony[-1].seat)
        return Learned(self.tracker.with_pose_over(), clue, self)


def retrace(view: View, model: Model) -> Learned:
    """Return what `track` does, along with the tracker before each clue."""
    if _is_lost(view, model):
        return Learned(_rebuilt(view, model))
    start = at_the_start(view.game, model, view.seat)
    learned = view.log.fold((start, "steps"), Learned.after, Learned(start))
    return learned if view.task == "pose" else learned.with_pose_over()

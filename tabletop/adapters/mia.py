"""A view of MeowMeow Mia as numbers."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from tabletop import mia
from tabletop.adapters.features import one_of, some_of
from tabletop.mia import events
from tabletop.mia.knowledge import Round
from tabletop.mia.parts import MANNERS, ONLOOKERS, SCORE_TO_WIN
from tabletop.mia.text import wording

MAX_ROUNDS = 2 * SCORE_TO_WIN - 1


def features(view: mia.View) -> dict[str, Any]:
    players, seats = view.game.players, range(view.game.players)
    roles = *mia.ROLES, *view.game.own_roles
    rounds = [*view.rounds, *[Round(0)] * MAX_ROUNDS][:MAX_ROUNDS]
    swaps = [event for each in rounds for event in each._all(events.Swapped)]
    return {
        "task": one_of(view.task, wording.TASKS),
        "round": one_of(view.round, range(1, MAX_ROUNDS + 1)),
        "scores": [view.busts / SCORE_TO_WIN, view.smuggled / SCORE_TO_WIN],
        "tiles": [one_of(tile, roles) for tile in view.tiles],
        "last_seen": [one_of(tile, roles) for tile in view.last_seen],
        "groups": [some_of(group, seats) for group in (view.hidden, view.gang, view.candidates)],
        "markers": [
            one_of(seat, seats)
            for seat in (view.ring, view.rose, view.blinded, view.turned, view.contact)
        ],
        "swapped": some_of([seat for swap in swaps for seat in swap.pair or ()], seats),
        "locations": some_of(view.locations, mia.LOCATIONS),
        "restricted": some_of(view.restricted, mia.PARTS),
        "flags": [view.second_search, view.can_reconnect, view.codes_are_current],
        "codes": [one_of(view.codes.get(place), mia.GESTURES) for place in mia.LOCATIONS],
        "searches": [
            one_of(each.contraband, mia.LOCATIONS) + some_of(each.searched, mia.LOCATIONS)
            for each in rounds
        ],
        "conduct": [_conduct(each, players) for each in rounds],
    }


@lru_cache(maxsize=256)
def _conduct(happened: Round, players: int) -> Sequence[Sequence[bool]]:
    """Return a row for each seat: its proposal, answer, pose, sighting and vote in one round."""
    votes = dict(happened.tallies[0].ballots) if happened.tallies else happened.ballots
    rows = []
    for seat in range(players):
        pose, noticed = happened.poses.get(seat), happened.noticed.get(seat)
        rows.append(
            one_of(happened.proposals.get(seat), mia.LOCATIONS)
            + one_of(happened.answers.get(seat), mia.LOCATIONS)
            + one_of(pose and pose.gesture, mia.GESTURES)
            + one_of(pose and pose.manner, MANNERS)
            + one_of(noticed and noticed.gesture, mia.GESTURES)
            + one_of(noticed and noticed.by, ONLOOKERS)
            + one_of(votes.get(seat), range(players))
        )
    return rows

"""Odds under own rules that touch a secret: draw deals by the usual sums, and replay each."""

import copy
import random
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from typing import Any

from tabletop.core import TRUTH, Move, State
from tabletop.core.estimates import NotFollowed, fitting_move, likelihoods, not_known
from tabletop.core.own_rules import Addition, touching
from tabletop.mia.events import Revealed, Swapped
from tabletop.mia.parts import swapped
from tabletop.mia.reasoning.guessing import Attempt
from tabletop.mia.reasoning.model import Model
from tabletop.mia.reasoning.sampling import Lottery, Plan
from tabletop.mia.reasoning.worlds import World
from tabletop.mia.steps import Coding, Picking, Proposing, Stashing, Swapping
from tabletop.mia.view import View

_SECRETS = frozenset(
    {"tiles", "holder", "law", "meowfia", "turned", "codes", "proposals", "contraband", "stash"}
)
_HIDING = Proposing, Stashing, Picking
_WITH_SECRET_MOVES = *_HIDING, Coding, Swapping
_ANSWERS: dict[str, Callable[[World, str], Any]] = {
    "agent": lambda world, place: world.agent,
    "tiles": lambda world, place: world.agent,
    "contraband": lambda world, place: place,
}


def rules_touching_secrets(view: View) -> tuple[type, ...]:
    """Return the own rules that may have moved a secret or told of one, so far."""
    game = view.game
    if not game.inexact or view.task == "deal":
        return ()
    turned_up = {event.role for event in view.log if isinstance(event, Revealed)}
    unplayed = [rule for role, rule in game.own_roles.items() if role not in turned_up]
    touches = touching(game.own_rules, _SECRETS)
    played = (rule for rule in game.own_rules if rule not in unplayed)
    return tuple(rule for rule in played if rule in touches or _replaces(rule, _WITH_SECRET_MOVES))


def _replaces(rule: type, steps: tuple[type, ...]) -> bool:
    return issubclass(rule, steps) and not getattr(rule, "exact", False)


def own_evidence(view: View, about: str, model: Model) -> dict[Any, Fraction] | None:
    """Return how likely all that the own rules did is, by the Agent's seat or by place.

    The question is `about` the "agent", the "contraband" or all the "tiles".
    None means that they have told nothing. Raises `NotKnown`.
    """
    rules = rules_touching_secrets(view)
    if not rules or _is_in_sight(view, about):
        return None
    is_to_be_hidden = about == "contraband" and not view.this_round.stashed
    if is_to_be_hidden and any(_replaces(rule, _HIDING) for rule in rules):
        raise not_known(rules, "the contraband is not hidden in the usual way")
    found = _measured(view, about, model)
    if isinstance(found, str):
        raise not_known(rules, found)
    return found


def _is_in_sight(view: View, about: str) -> bool:
    if about == "contraband":
        return view.this_round.outcome is not None
    if about == "tiles":
        return view.seat is TRUTH
    face_up = (role for seat, role in enumerate(view.tiles) if seat not in view.hidden)
    return view.seat is TRUTH or "agent" in (view.role, *face_up)


@lru_cache(maxsize=16)
def _measured(view: View, about: str, model: Model) -> dict[Any, Fraction] | str | None:
    """Return the likelihoods for `own_evidence`, or a text that says why there are none."""
    whole, answer_of, game = Plan(view, model), _ANSWERS[about], view.game
    plans = {}
    for answer in sorted({answer_of(*case) for case, weight in whole.cases if weight}):
        plan = plans[answer] = copy.copy(whole)
        plan.outlook = Lottery(each for each in whole.cases if answer_of(*each[0]) == answer)

    # The place is read from the signals, whose meaning depends on who holds which tile.
    rests_on_tiles = about != "contraband" or (len(plans) > 1 and bool(view.this_round.answers))

    def replay(answer: Any, rng: random.Random) -> Fraction:
        start = view.setup.position(game) if view.setup else game._set_up()
        attempt = _Weighed(plans[answer], start, rng.random(), {})
        if rests_on_tiles and attempt.moved_a_tile():
            raise NotFollowed("tiles may have been moved")
        if about == "contraband" and attempt.moved_the_contraband():
            raise NotFollowed("the contraband may have been moved")
        return attempt.chance if attempt.found else Fraction(0)

    try:
        return likelihoods([*plans], replay)
    except NotFollowed as cause:
        return str(cause)


class _Weighed(Attempt):
    """A replay that also works out the `chance` that the own rules do what was seen."""

    chance = Fraction(1)

    def unscripted(self, state: State[Any]) -> Move:
        step = state._position.pending[0]
        if isinstance(step, Addition) or type(step) in self.view.game.own_rules:
            seat, rng = self.view.seat, self.rng
            if found := fitting_move(state, lambda after: self._reach(after, 2)[0], seat, rng):
                self.chance *= found[1]
                return found[0]
        return super().unscripted(state)

    def moved_a_tile(self) -> bool:
        tiles = self.tiles
        for event in self.position.log:
            if isinstance(event, Swapped) and event.pair:
                tiles = swapped(tiles, *event.pair)
        return self.position.tiles != tiles[: len(self.position.tiles)]

    def moved_the_contraband(self) -> bool:
        is_hidden = self.found is not None and self.view.this_round.stashed
        return is_hidden and self.position.contraband != self.place

"""An estimate of who is ahead: each cat's turns to go, made into its chance to be home first.

A search imagines a home for every cat, but a real cat does not know its own. So the estimate never
reads a face-down House card: it goes by the clues that all have seen, and the default bot's costs.
"""

import math
from functools import lru_cache
from typing import TypeAlias

from tabletop.core.seats import TRUTH
from tabletop.core.state import State
from tabletop.neko.board.compass import Spot
from tabletop.neko.board.paths import walk_ends
from tabletop.neko.bots.planning import HOME, NO_WAY, Plan, costs_of
from tabletop.neko.cards import Cards, kinds, without
from tabletop.neko.draws import Trimming
from tabletop.neko.memory import Disclosing
from tabletop.neko.reasoning.evidence import known_to
from tabletop.neko.reasoning.inference import entropy
from tabletop.neko.travel import Flipping, Walking
from tabletop.neko.turn import EndOfTurn, EndOfWalk, Turn
from tabletop.neko.view import View

# In turns. All but the last were fitted to who won 400 games between two default bots.
LEAD = 11.0
"""A cat that is this far ahead of another is e times as likely to win."""
FACE_DOWN = (8.0, 13.0, 16.0, 20.0)
"""What is left to do after the next goal, by the number of House cards that are face down."""
HIDDEN_HOME, BIT_OF_DOUBT = 10.5, 0.5
SHUT_OUT = 12.0
"""For a cat with no way to any goal. Sooner or later the construction piece moves."""
FIGHT = 1.0
"""For a walk that would end on another cat."""

Ends: TypeAlias = tuple[tuple[Spot, int], ...]
"""Where a walk can end or meet a face-down tile, and the steps then left."""

_plan = lru_cache(maxsize=64)(Plan)


def estimate(state: State[View]) -> list[float] | None:
    """Return each cat's chance to win, or None during a draw of cards, a fight or an Accident."""
    view = state.view(TRUTH)
    game, step = view.game, view.step
    # Asked even where there is no estimate, so that later states read only their own news.
    evidence = known_to(view, None).evidence
    walks = _walks(view)
    if walks is None:
        return None
    costs = costs_of(game.cards, game.hand_limit)
    first = view.turn if isinstance(step, Turn) else view.turn + 1
    turns = []
    for cat, spot in enumerate(view.cats):
        hand = view.hands[cat] or ()
        plan = _plan(view.town, view.piece, game.around, (evidence[cat],), 0, costs)
        if ends := walks.get(cat):
            if any(_wins(plan, end) for end, _ in ends if end == spot or end not in view.cats):
                return [float(seat == cat) for seat in range(game.players)]
            trip = min(
                _arriving(plan, end, left, hand) + FIGHT * (end != spot and end in view.cats)
                for end, left in ends
            )
        else:
            trims = isinstance(step, Trimming) and step.seat == cat
            trip = _resting(plan, spot, hand, game.hand_limit if trims else len(hand))
        wait = (cat - first) % game.players / game.players
        turns.append(wait + trip + _afterwards(plan))
    odds = [math.exp(-each / LEAD) for each in turns]
    return [each / sum(odds) for each in odds]


def _walks(view: View) -> dict[int, Ends] | None:
    """Return where a cat's own walk can end, by cat: `{}` between walks, None at other steps."""
    match view.pending:
        case [Turn(), *_] | [Trimming(), EndOfTurn()]:
            return {}
        case [Walking(seat, cat, steps, behind), *_] if seat == cat:
            return {cat: walk_ends(view.town, view.piece, view.cats[cat], behind, steps)}
        case [Flipping(), Walking(seat, cat, steps), *_] if seat == cat:
            return {cat: ((view.cats[cat], steps),)}
        case [Flipping(), EndOfWalk(cat), *_] | [Disclosing(_, cat), *_]:
            return {cat: ((view.cats[cat], 0),)}
    return None


@lru_cache(maxsize=1 << 11)
def _resting(plan: Plan, spot: Spot, hand: Cards, keeps: int) -> float:
    """Return the cost of the best goal for a cat that starts its next turn here."""
    if len(hand) > keeps:
        return min(_resting(plan, spot, without(hand, (card,)), keeps) for card in kinds(hand))
    cost, _ = plan.resting(plan.goals_near(spot), spot, hand)
    return _capped(plan, cost, hand)


@lru_cache(maxsize=1 << 11)
def _arriving(plan: Plan, spot: Spot, steps_left: int, hand: Cards) -> float:
    cost, _ = plan.arriving(plan.goals_near(spot), spot, steps_left, hand)
    return _capped(plan, cost, hand)


def _capped(plan: Plan, cost: float, hand: Cards) -> float:
    if cost < NO_WAY - plan.costs.worth(hand):
        return cost
    return SHUT_OUT - plan.costs.worth(hand) - HOME * _sees_home(plan)


def _wins(plan: Plan, spot: Spot) -> bool:
    """Is this spot surely the cat's home, with at most one card left for a visit to turn up?"""
    return plan.face_down <= 1 and [plan.town.houses.get(spot)] == list(plan.homes)


def _sees_home(plan: Plan) -> bool:
    return not plan.face_down and not plan.home_is_hidden


@lru_cache(maxsize=64)
def _afterwards(plan: Plan) -> float:
    if _sees_home(plan):
        return HOME  # which the plan has taken off the cost of the trip
    doubt = HIDDEN_HOME * plan.home_is_hidden + BIT_OF_DOUBT * entropy(plan.homes)
    return FACE_DOWN[plan.face_down] + doubt

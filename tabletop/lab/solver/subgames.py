"""From a mix of plans to a policy, which is made subgame perfect if it can be.

A *subgame* starts at a state and cuts no choice in two. A policy is *subgame perfect* if it is an
equilibrium of every subgame. A plan is silent wherever it does not lead, so its seat is *free* in
some subgames. Working up from the smallest, we collect the ways for free seats to play that make an
equilibrium. To the subgame around it, each is then just an ending, with the payoffs of one way.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from functools import partial
from itertools import product
from math import lcm, prod
from typing import NamedTuple, TypeAlias

from tabletop.kit.walking import GameTooLarge
from tabletop.lab.solver.corners import as_mix, corners, extreme_equilibria, purity
from tabletop.lab.solver.plans import GameForm, NormalForm, Plan, list_plans
from tabletop.lab.solver.simplex import Mix
from tabletop.lab.solver.tree import Choice, Lasts, Node, Tree, counted_as, fraction

Odds: TypeAlias = dict[tuple[int, int], Fraction]
"""The chance of some moves, by seat and number."""


class Way(NamedTuple):
    """How the free seats play a subgame, and what all can then expect."""

    payoffs: tuple[Fraction, ...]
    odds: Odds


@dataclass(eq=False)
class Subgame:
    """A subgame. Its `choices` and `endings` leave out those of the `inner` subgames."""

    start: Lasts
    choices: dict[int, dict[int, Choice]] = field(default_factory=partial(defaultdict, dict))
    endings: list[tuple[Lasts, Sequence[Fraction]]] = field(default_factory=list)
    inner: list[Subgame] = field(default_factory=list)
    seats: set[int] = field(default_factory=set)  # who has a choice, here or within
    known: dict[Hashable, tuple[int, list[Way]]] = field(default_factory=dict)  # and their number


def find_subgames(tree: Tree) -> list[Subgame]:
    """Return the whole game, then each subgame before those within it."""
    found, starts = [Subgame(tree.nodes[0].last)], _starts(tree.nodes)
    around = found.copy()  # for each state on the way to this one
    for at, (depth, chance, last, choice, paid) in enumerate(tree.nodes):
        part = around[depth]
        if at and at in starts:
            found.append(Subgame(last))
            part.inner.append(found[-1])
            part = found[-1]
        around[depth + 1 :] = [part]
        if choice:
            part.seats.add(seat := choice.view.seat or 0)
            part.choices[seat][choice.moves.start] = choice
        elif paid:
            worth = counted_as(paid, tree.halves_draws)
            part.endings.append((last, [chance * fraction(each) for each in worth]))
    for part in reversed(found):
        part.seats.update(*(inner.seats for inner in part.inner))
    return found


def _starts(nodes: list[Node]) -> set[int]:
    """Return where subgames start: no choice is met both beneath such a node and elsewhere."""
    places = defaultdict(list)
    for at, node in enumerate(nodes):
        places[id(node.choice)].append(at)
    starts = set()
    below: list[tuple[int, int, int, int]] = []  # a depth, its last node, and its choices' span
    for at, node in reversed(list(enumerate(nodes))):
        alike = places[id(node.choice)] if node.choice else [at]
        end, low, high = at, alike[0], alike[-1]
        while below and below[-1][0] > node.depth:
            _, end, its_low, its_high = below.pop()
            low, high = min(low, its_low), max(high, its_high)
        below.append((node.depth, end, low, high))
        if at == low and high <= end and not node.paid:
            starts.add(at)
    return starts


def completed(form: GameForm, subgames: list[Subgame], mixes: Sequence[Mix]) -> tuple[Odds, bool]:
    """Return the odds of an equilibrium's moves, and whether they are subgame perfect."""
    odds: Odds = {}
    for seat, mix in enumerate(mixes):
        odds |= _played(seat, form.tree.choices[seat].values(), form.plans[seat], mix)
    made = [
        {move for plan in mix for move in own[plan]}
        for own, mix in zip(form.plans, mixes, strict=True)
    ]
    numbers: dict[Subgame, int] = {}
    ways: dict[Subgame, list[Way]] = {}
    for part in reversed(subgames[1:]):
        plans = [list_plans(part.choices[s].values(), part.start[s]) for s in form.seats]
        bound = {
            s: _plans_behind(s, plans[s], odds) for s in form.seats if part.start[s] in made[s]
        }
        # Many equilibria ask the same of a subgame, so its answers are kept.
        asked = repr(bound), *(numbers[inner] for inner in part.inner)
        if asked not in part.known:
            options = [
                _that_matter(ways[inner], [s for s in bound if inner.start[s] not in made[s]])
                for inner in part.inner
            ]
            found: dict[Hashable, Way] = {}
            for way in _ways(form.tree, part, plans, bound, options):
                found.setdefault(way.payoffs, way)
            part.known[asked] = len(part.known), list(found.values())
        numbers[part], ways[part] = part.known[asked]
    for part in subgames[0].inner:
        odds |= ways[part][0].odds if ways[part] else {}
    return odds, all(ways.values())


def _that_matter(ways: list[Way], away: list[int]) -> list[Way]:
    """Return the ways worth trying. If a seat must be kept away, that is only its worst."""
    return sorted(ways, key=lambda way: way.payoffs[away[0]])[:1] if away else ways


def _ways(
    tree: Tree,
    part: Subgame,
    plans: list[list[Plan]],
    bound: dict[int, Mix],
    options: list[list[Way]],
) -> Iterator[Way]:
    """Yield the ways to play a subgame in equilibrium, given some for each that is within it."""
    free = sorted(part.seats - bound.keys())
    choosing = [seat for seat in free if len(plans[seat]) > 1]
    given = [bound.get(seat, {0: Fraction(1)}) for seat in tree.seats]
    # The trials of a group differ only in how one seat plays, so that seat can blend them.
    groups: dict[Hashable, list[tuple[Way, list[Fraction]]]] = defaultdict(list)
    for number, inner in enumerate(product(*options)):
        ends = [(it.start, way.payoffs) for it, way in zip(part.inner, inner, strict=True)]
        form = NormalForm(plans, part.endings + ends)
        for trial, mixes in enumerate(_trials(form, given, choosing)):
            odds = {move: chance for way in inner for move, chance in way.odds.items()}
            for seat in free:
                odds |= _played(seat, part.choices[seat].values(), plans[seat], mixes[seat])
            key = () if len(free) == 1 else number if len(choosing) == 1 else (number, trial)
            groups[key].append((Way(form.expected(mixes), odds), _gains(form, mixes)))
    for group in groups.values():
        ways, gains = zip(*group, strict=True)
        for mix in _without_gain(gains):
            payoffs = (sum(p * ways[w].payoffs[s] for w, p in mix.items()) for s in tree.seats)
            odds = ways[min(mix)].odds
            if len(mix) > 1:
                [seat] = choosing or free
                drawn = [(chance, ways[way].odds) for way, chance in mix.items()]
                odds = odds | _blend(seat, tree.choices[seat].values(), part.start[seat], drawn)
            yield Way(tuple(map(Fraction, payoffs)), odds)


def _trials(form: NormalForm, given: list[Mix], choosing: list[int]) -> list[list[Mix]]:
    """Return mixes to try: one seat's best plans, two seats' equilibria, or all the pure plans."""

    def with_own(*mixes: Mix) -> list[Mix]:
        own = dict(zip(choosing, mixes, strict=True))
        return [own.get(seat, mix) for seat, mix in enumerate(given)]

    pure = [[{plan: Fraction(1)} for plan in range(len(form.plans[seat]))] for seat in choosing]
    if len(choosing) == 1:
        earned = [form.expected(with_own(own))[choosing[0]] for own in pure[0]]
        best = max(earned)
        return [with_own(own) for own, paid in zip(pure[0], earned, strict=True) if paid == best]
    if len(choosing) == 2:
        cells = [[form.expected(with_own(ours, theirs)) for theirs in pure[1]] for ours in pure[0]]
        first = _whole([[cell[choosing[0]] for cell in row] for row in cells])
        second = _whole([[cell[choosing[1]] for cell in row] for row in zip(*cells, strict=True)])
        with suppress(GameTooLarge):
            return [
                with_own(*pair) for pair in sorted(extreme_equilibria(first, second), key=purity)
            ]
    return [with_own(*picks) for picks in product(*pure)]


def _gains(form: NormalForm, mixes: list[Mix]) -> list[Fraction]:
    """Return what each seat would gain by turning to each of its plans."""
    payoffs = form.expected(mixes)
    return [
        form.expected([*mixes[:seat], {plan: Fraction(1)}, *mixes[seat + 1 :]])[seat]
        - payoffs[seat]
        for seat in form.seats
        for plan in range(len(form.plans[seat]))
    ]


def _without_gain(gains: Sequence[Sequence[Fraction]]) -> list[Mix]:
    """Return the extreme mixes of some trials under which nobody gains, the purest first."""
    slopes = _whole([[-gain for gain in change] for change in zip(*gains, strict=True)])
    return sorted((as_mix(range(len(gains)), it.point) for it in corners(slopes, [0])), key=len)


def _whole(rows: list[list[Fraction]]) -> list[list[int]]:
    scale = lcm(*(each.denominator for row in rows for each in row))
    return [[int(each * scale) for each in row] for row in rows]


def _played(seat: int, choices: Collection[Choice], plans: list[Plan], mix: Mix) -> Odds:
    """Return the odds of the moves that a mix of plans leads to."""
    drawn = [(p, {(seat, move): Fraction(1) for move in plans[plan]}) for plan, p in mix.items()]
    return _blend(seat, choices, plans[0][0], drawn)


def _plans_behind(seat: int, plans: list[Plan], odds: Odds) -> Mix:
    chances = (prod(odds.get((seat, move), 0) for move in plan[1:]) for plan in plans)
    return {plan: Fraction(chance) for plan, chance in enumerate(chances) if chance}


def _blend(
    seat: int, choices: Collection[Choice], start: int, ways: list[tuple[Fraction, Odds]]
) -> Odds:
    """Return odds for each move that play as one draw among some ways would (Kuhn's theorem)."""
    flow: dict[int, Fraction] = defaultdict(Fraction)
    for chance, odds in ways:
        reach = {start: chance}
        for _, before, moves in choices:
            if reach.get(before):
                reach |= {move: reach[before] * odds.get((seat, move), 0) for move in moves}
        for move, share in reach.items():
            flow[move] += share
    return {
        (seat, move): flow[move] / total
        for _, _, moves in choices
        if start not in moves and (total := sum(flow[move] for move in moves))
        for move in moves
    }

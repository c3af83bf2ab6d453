"""Every extreme equilibrium of a game of two players, from the corners of two polyhedra.

Take a player's mixes, each with a height that no reply of the other's earns more than. They form a
polyhedron with a wall for each plan of the game: "my plan is not played", or "your plan is a best
reply". Two mixes are an equilibrium if, for each plan, one of them touches its wall. The extreme
equilibria are such pairs of corners, and every other equilibrium is a blend of them.

The corners are found by cutting with one wall at a time (Motzkin's double description method),
which does not mind ties. A set of walls, or of corners, is kept as the bits of a whole number.
"""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from math import gcd
from operator import gt, mul
from typing import NamedTuple

from tabletop.kit.walking import GameTooLarge
from tabletop.lab.solver.simplex import Matrix, Mix, safest_mix

MAX_NUMBERS = 800_000
"""In all the corners together. By McMullen's upper bound, 12 plans a side never need as many."""

_MAX_FOR_SIMPLEX = 64  # with more plans it would only delay the refusal


class Corner(NamedTuple):
    """A point in whole numbers, the walls that it touches, and the partners that it may suit."""

    point: list[int]
    walls: int
    partners: int


def extreme_equilibria(first: Matrix, second: Matrix) -> Iterator[tuple[Mix, Mix]]:
    """Yield each extreme equilibrium. In each player's matrix, the rows are its own plans.

    Raises `GameTooLarge` beyond `MAX_NUMBERS`.

    >>> [(ours, theirs)] = extreme_equilibria([[2, 0], [0, 1]], [[0, 1], [1, 0]])
    >>> ours, theirs
    ({0: Fraction(1, 2), 1: Fraction(1, 2)}, {0: Fraction(1, 3), 1: Fraction(2, 3)})
    """
    rows, columns = undominated(first, second)
    first = [[first[row][column] for column in columns] for row in rows]
    second = [[second[column][row] for row in rows] for column in columns]
    if len(rows) <= len(columns):  # the player with fewer plans has fewer corners
        pairs = paired(first, second)
    else:
        pairs = ((ours, theirs) for theirs, ours in paired(second, first))
    for ours, theirs in pairs:
        yield as_mix(rows, ours), as_mix(columns, theirs)


def paired(first: Matrix, second: Matrix) -> Iterator[tuple[list[int], list[int]]]:
    """Yield the weights of each pair of corners that suit each other."""
    suited = [0]
    sums = {paid + second[c][r] for r, row in enumerate(first) for c, paid in enumerate(row)}
    if len(sums) == 1 and len(first) <= _MAX_FOR_SIMPLEX:
        # With a constant sum, a mix in any equilibrium suits the other player's safest.
        safest = safest_mix(second)
        suited = [demands(first, [safest.get(plan, 0) for plan in range(len(second))])]
    ours = [point[:-1] for point, _, _ in corners(walls_of(second), suited) if any(point[:-1])]
    for point, _, partners in corners(walls_of(first), [demands(second, own) for own in ours]):
        if any(theirs := point[:-1]):
            yield from ((ours[partner], theirs) for partner in members(partners))


def walls_of(replies: Matrix) -> Matrix:
    """Return, for each reply, the slope by which a mix's height exceeds what that reply earns."""
    floor = min(map(min, replies)) - 1
    return [[*(floor - paid for paid in reply), 1] for reply in replies]


def demands(replies: Matrix, weights: Sequence[int | Fraction]) -> int:
    """Return the walls that the other player must touch, to be in equilibrium with a mix."""
    earned = [sum(map(mul, reply, weights)) for reply in replies]
    best = max(earned)
    must = [*(paid < best for paid in earned), False, *weights]  # the height has a wall too
    return sum(1 << wall for wall, is_needed in enumerate(must) if is_needed)


def corners(slopes: Matrix, partners: Sequence[int]) -> list[Corner]:
    """Return the corners of the cone x ≥ 0, slopes·x ≥ 0 that meet some partner's `demands`.

    One that suits nobody can be dropped at once, as no blend with it suits anybody either.
    """
    size, count = len(slopes[0]), len(slopes[0]) + len(slopes)
    everyone = (1 << len(partners)) - 1
    lenient = [everyone ^ strict for strict in transposed(partners, count)]
    found = [
        Corner([int(i == axis) for i in range(size)], (1 << size) - 1 - (1 << axis), lenient[axis])
        for axis in range(size)
        if lenient[axis]
    ]
    # The walls that most partners demand go first, since they drop the most.
    for wall in sorted(
        range(size, count), key=lambda w: (lenient[w].bit_count(), slopes[w - size])
    ):
        found = cut(found, slopes[wall - size], wall, lenient[wall], count)
    return found


def cut(
    old: list[Corner], slope: Sequence[int], wall: int, lenient: int, count: int
) -> list[Corner]:
    """Return the corners that are left by a new wall, and those where it crosses an edge."""
    above = [sum(map(mul, slope, corner.point)) for corner in old]
    touching = transposed([corner.walls for corner in old], count)
    new = []
    for at, (point, walls, partners) in enumerate(old):
        if above[at] == 0:
            new.append(Corner(point, walls | 1 << wall, partners))
        elif above[at] > 0 and partners & lenient:
            new.append(Corner(point, walls, partners & lenient))
        elif above[at] < 0:
            others = (1 << len(old)) - 1 - (1 << at)
            for other in neighbours(others, [touching[own] for own in members(walls)]):
                if above[other] <= 0 or not partners & old[other].partners:
                    continue
                ends = zip(point, old[other].point, strict=True)
                between = [a * above[other] - b * above[at] for a, b in ends]
                unit = gcd(*between)
                shared = walls & old[other].walls | 1 << wall, partners & old[other].partners
                new.append(Corner([part // unit for part in between], *shared))
        if len(new) * len(slope) > MAX_NUMBERS:
            raise GameTooLarge(f"The search passed {len(new):,} corners, where best responses tie.")
    return new


def neighbours(others: int, walls: list[int]) -> Iterator[int]:
    """Yield a corner's neighbours along its edges, given the corners on each of its walls.

    A neighbour shares walls with it that no third corner shares too.
    """
    while others:
        sharing, elsewhere = others, 0
        for wall in walls:
            if fewer := sharing & wall:
                sharing = fewer
            else:
                elsewhere |= wall
        yield sharing.bit_length() - 1
        others &= elsewhere


def undominated(first: Matrix, second: Matrix) -> list[list[int]]:
    """Return the plans that are left when those that another always beats go, again and again."""
    left = [list(range(len(first))), list(range(len(second)))]
    before = None
    while before != (before := left.copy()):
        for seat, matrix in enumerate([first, second]):
            rows = {plan: [matrix[plan][other] for other in left[1 - seat]] for plan in left[seat]}
            kept: list[int] = []
            for plan in sorted(rows, key=rows.__getitem__, reverse=True):
                if not any(all(map(gt, rows[better], rows[plan])) for better in kept):
                    kept.append(plan)
            left[seat] = sorted(kept)
    return left


def as_mix(plans: Iterable[int], weights: Sequence[int]) -> Mix:
    """Return the mix that plays some plans in proportion to their weights."""
    total = sum(weights)
    return {plan: Fraction(own, total) for plan, own in zip(plans, weights, strict=True) if own}


def purity(mixes: Sequence[Mix]) -> tuple[object, ...]:
    """Return a key that sorts equilibria by how many plans they play, and then by which."""
    return sum(map(len, mixes)), *map(list, mixes)


def members(bits: int) -> Iterator[int]:
    """Yield the members of a set that is kept as bits."""
    while bits:
        yield (last := bits.bit_length() - 1)
        bits ^= 1 << last


def transposed(sets: Sequence[int], count: int) -> list[int]:
    """Return, for each of `count` members, the set of the sets that hold it."""
    digits = "".join(f"{bits:0{count}b}" for bits in reversed(sets))
    return [int(digits[place::count] or "0", 2) for place in reversed(range(count))]

"""The simplex method in whole numbers, and two things it finds: safest and dominating mixes."""

from collections.abc import Sequence
from fractions import Fraction
from typing import TypeAlias

Matrix: TypeAlias = Sequence[Sequence[int]]
"""What a player gets: a row for each of its plans, and a column for each case that it may meet."""

Mix: TypeAlias = dict[int, Fraction]
"""The chance of each plan that is played, by the plan's index."""


def maximise(gains: Sequence[int], rows: Matrix, limits: Sequence[int]) -> dict[int, Fraction]:
    """Return the nonzero parts of the x ≥ 0 with the greatest gains·x, given rows·x ≤ limits.

    No limit may be negative, and the gain must be bounded.

    >>> maximise([1, 1], [[2, 1], [1, 2]], [1, 1])
    {0: Fraction(1, 3), 1: Fraction(1, 3)}
    """
    size, scale = len(gains), 1  # each entry of the table stands for itself over `scale`
    table = [[*row, limit] for row, limit in zip(rows, limits, strict=True)]
    table.append([*(-gain for gain in gains), 0])
    outside, basis = list(range(size)), list(range(size, size + len(rows)))
    while better := [c for c in range(size) if table[-1][c] < 0]:
        # The steepest way up is quick, but where a step may gain nothing it can go round in
        # circles. Taking the first variable cannot (Bland's rule).
        may_stall = not all(row[-1] for row in table[:-1])
        c = min(better, key=(outside if may_stall else table[-1]).__getitem__)
        stops = (r for r in range(len(rows)) if table[r][c] > 0)
        r = min(stops, key=lambda r: (Fraction(table[r][-1], table[r][c]), basis[r]))
        lead, pivot = table[r], table[r][c]
        for row in table:
            if row is not lead:
                by = row[c]
                row[:] = [(a * pivot - by * b) // scale for a, b in zip(row, lead, strict=True)]
                row[c] = -by
        lead[c], scale = scale, pivot
        outside[c], basis[r] = basis[r], outside[c]
    found = sorted(zip(basis, (row[-1] for row in table), strict=False))
    return {at: Fraction(amount, scale) for at, amount in found if amount and at < size}


def safest_mix(matrix: Matrix) -> Mix:
    """Return a mix of rows whose worst case is as good as can be."""
    top = max(map(max, matrix)) + 1
    losses = [[top - paid for paid in column] for column in zip(*matrix, strict=True)]
    weights = maximise([1] * len(matrix), losses, [1] * len(losses))
    total = sum(weights.values())
    return {row: weight / total for row, weight in weights.items()}


def dominating_mix(matrix: Matrix, plan: int, *, strictly: bool) -> Mix:
    """Return a mix of rows that dominates a row, or an empty one. A single row is preferred.

    It pays more in every column, or, if not `strictly`, more in some and less in none.

    >>> dominating_mix([[3, 0], [0, 3], [1, 1]], 2, strictly=True)
    {0: Fraction(1, 2), 1: Fraction(1, 2)}
    """
    leads = [[a - b for a, b in zip(row, matrix[plan], strict=True)] for row in matrix]
    cases = list(dict.fromkeys(zip(*leads, strict=True)))
    if strictly and not all(max(case) > 0 for case in cases):
        return {}
    for row, lead in enumerate(leads):
        if min(lead) > 0 or (not strictly and min(lead) == 0 < max(lead)):
            return {row: Fraction(1)}
    if strictly:
        mix = safest_mix(leads)
        return mix if all(sum(p * case[r] for r, p in mix.items()) > 0 for case in cases) else {}
    never_worse = [[-lead for lead in case] for case in cases]
    limits = [0] * len(cases) + [1]
    mix = maximise([sum(lead) for lead in leads], [*never_worse, [1] * len(leads)], limits)
    return mix if sum(p * sum(leads[row]) for row, p in mix.items()) > 0 else {}

"""Who plays whom in an experiment: invariants over seeded classes."""

import random
from collections import Counter
from itertools import combinations

import pytest

from tabletop.room.matching import Matching


def rounds(size, count, players=2, partners=False, rotates=False, seed=0, churn=0):
    """Yield who is here and the tables, each round. `churn` is the chance to come or go."""
    rng, here, joined = random.Random(seed), set(range(1, size + 1)), size
    matching = Matching(players, partners, rotates, rng.sample(sorted(here), size))
    for _ in range(count):
        groups = matching.groups(here, set(range(1, joined + 1)) - here, rng)
        seated = [person for group in groups for person in group if person]
        assert len(seated) == len(set(seated)) and set(seated) <= here
        yield set(here), groups, matching
        matching.note(groups)
        if rng.random() < churn and len(here) > players + 1:
            here.remove(rng.choice(sorted(here)))
        if rng.random() < churn:
            here.add(joined := joined + 1)


def pairs(groups):
    return [frozenset(two) for group in groups for two in combinations(filter(None, group), 2)]


def spread(counts, keys):
    return max(counts[key] for key in keys) - min(counts[key] for key in keys)


@pytest.mark.parametrize("rotates", [False, True])
@pytest.mark.parametrize("size", [*range(2, 14), 30, 31])
def test_strangers_meet_everybody_once_before_anybody_twice(size, rotates):
    cycle = size - 1 + size % 2 if rotates else (size + 1) // 2
    met, out, had = Counter(), Counter(), Counter()
    for number, (here, groups, matching) in enumerate(rounds(size, 2 * cycle + 1, rotates=rotates)):
        met.update(pairs(groups))
        had.update((person, seat) for group in groups for seat, person in enumerate(group))
        out.update(here.difference(*groups))
        assert len(groups) == size // 2 and max(met.values()) == number // cycle + 1
        if rotates:
            assert all(abs(had[it, 0] - had[it, 1]) <= 1 for it in here) and spread(out, here) <= 1
        else:
            assert not any(had[it, 0] and had[it, 1] for it in here)
            assert spread(out, [it for it in here if matching.roles[it] == 0]) <= 1
    assert len(met) == (size * (size - 1) // 2 if rotates else (size // 2) * ((size + 1) // 2))


def least_worst(people, tables, players, met, may_sit_out, fits):
    """By brute force, the fewest meetings that the round's most familiar pair can have had."""
    if not tables:
        return 0 if people <= may_sit_out else 99
    first, best = min(people), 99
    if first in may_sit_out and len(people) > tables * players:
        best = least_worst(people - {first}, tables, players, met, may_sit_out, fits)
    for others in combinations(people - {first}, players - 1):
        if (
            fits(group := {first, *others})
            and (own := max(map(met.__getitem__, pairs([group])))) < best
        ):
            rest = least_worst(people - group, tables - 1, players, met, may_sit_out, fits)
            best = min(best, max(own, rest))
    return best


@pytest.mark.parametrize("rotates", [False, True])
@pytest.mark.parametrize(("players", "size"), [(2, 7), (3, 8)])
def test_as_people_come_and_go_nobody_meets_again_who_need_not(players, size, rotates):
    for seed in range(8):
        met, in_a_row, played = Counter(), Counter(), Counter()
        for here, groups, matching in rounds(size, 8, players, False, rotates, seed, churn=0.3):
            role = {it: 0 if rotates else matching.roles[it] for it in here}
            out = here.difference(*groups)
            for person in out:  # nobody with that role has played longer without a rest
                playing = [it for it in here - out if role[it] == role[person]]
                assert in_a_row[person] >= max(in_a_row[it] for it in playing)
            ties = {(role[it], in_a_row[it], played[it]) for it in out}
            may_sit_out = {it for it in here if (role[it], in_a_row[it], played[it]) in ties}
            if len(ties) <= len({role[it] for it in out}) and None not in groups[0]:
                fits = lambda group, role=role: rotates or len({*map(role.get, group)}) == players  # noqa: E731
                best = least_worst(here, len(groups), players, met, may_sit_out, fits)
                assert max(met[pair] for pair in pairs(groups)) == best, seed
            met.update(pairs(groups))
            played.update(here - out)
            in_a_row = Counter({it: in_a_row[it] + 1 for it in here - out})


@pytest.mark.parametrize("rotates", [False, True])
@pytest.mark.parametrize(
    ("players", "size", "count", "churn"),
    [(2, 29, 10, 0.6), (3, 30, 9, 0), (3, 31, 6, 0), (4, 28, 7, 0)],
)
def test_a_whole_class_meets_nobody_twice(players, size, count, churn, rotates):
    played = [groups for _, groups, _ in rounds(size, count, players, False, rotates, 1, churn)]
    assert max(Counter(pair for groups in played for pair in pairs(groups)).values()) == 1
    had = Counter(
        (it, seat) for groups in played for each in groups for seat, it in enumerate(each)
    )
    for person in {it for it, _ in had}:
        seats = [had[person, seat] for seat in range(players)]
        assert max(seats) - min(seats) <= 1 if rotates else sum(map(bool, seats)) == 1


@pytest.mark.parametrize("rotates", [False, True])
@pytest.mark.parametrize(("players", "size"), [(1, 3), (2, 8), (2, 9), (3, 9), (3, 11)])
def test_partners_are_kept_and_whoever_is_left_over_takes_turns_at_one_table(
    players, size, rotates
):
    tables, out, had = Counter(), Counter(), Counter()
    for here, groups, _ in rounds(size, 30, players, True, rotates):
        tables.update(map(frozenset, groups))
        had.update((person, seat) for group in groups for seat, person in enumerate(group))
        out.update(here.difference(*groups))
        assert len(groups) == size // players and (not out or spread(out, out) <= 1)
    extra = size % players
    assert [*tables.values()].count(30) == size // players - bool(extra)
    assert len(out) == (extra and (players + extra if rotates else 2 * extra))
    for person in here:
        seats = [had[person, seat] for seat in range(players)]
        assert max(seats) - min(seats) <= 2 if rotates else sum(map(bool, seats)) == 1


def test_a_partner_who_is_away_keeps_the_seat_and_one_who_is_gone_gives_it_up():
    matching, rng = Matching(2, True, False, [1, 2, 3, 4]), random.Random(0)
    for here, gone, wanted in [
        ([1, 2, 3, 4], [], [[1, 2], [3, 4]]),
        ([1, 2, 3], [], [[1, 2], [3, 4]]),
        ([1, 2], [], [[1, 2]]),
        ([1, 2, 3], [4], [[1, 2], [3, None]]),
        ([1, 2, 3, 5], [4], [[1, 2], [3, 5]]),
        ([1, 2, 3, 5, 6], [4], [[6, 2], [3, 5]]),
        ([1, 2, 3, 5, 6, 7], [4], [[1, 2], [3, 5], [6, 7]]),
    ]:
        matching.note(groups := matching.groups(here, gone, rng))
        assert groups == wanted

import math
import random

import pytest

from tabletop import lab
from tabletop.lab.intervals import _student, paired_difference


def test_wilson_matches_the_published_example():
    # Newcombe (1998), table I: 81 of 263, and 0 of 20.
    assert lab.wilson(81, 263)[1:3] == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert lab.wilson(0, 20)[:3] == pytest.approx((0, 0, 0.1611), abs=1e-4)
    assert lab.wilson(20, 20).high == 1


@pytest.mark.parametrize(("freedom", "point"), [(1, 12.706), (5, 2.571), (10, 2.228), (100, 1.984)])
def test_students_t_matches_the_tables(freedom, point):
    assert _student(freedom) == pytest.approx(point, rel=1e-3)


def test_no_data_claims_nothing():
    assert str(lab.wilson(0, 0)) == str(lab.clustered_rate([])) == "no games"
    assert lab.mean_interval([3]).high == math.inf
    assert lab.clustered_rate([(30, 30)]).low < 0.25


@pytest.mark.parametrize("call", [lambda: lab.wilson(5, 4), lambda: lab.clustered_rate([(-1, 4)])])
def test_impossible_counts_are_refused(call):
    with pytest.raises(ValueError, match="from 0 to tries"):
        call()


def lucky_deals(rng, count, rate):
    """Six tries a deal, with odds that differ widely from deal to deal."""
    odds = [rng.betavariate(rate, 1 - rate) for _ in range(count)]
    return [(sum(rng.random() < each for _ in range(6)), 6) for each in odds]


@pytest.mark.parametrize(("count", "rate"), [(10, 0.5), (40, 0.5), (40, 0.9), (100, 0.97)])
def test_the_interval_covers_the_truth_where_wilsons_does_not(count, rate):
    rng = random.Random(0)
    trials = [lucky_deals(rng, count, rate) for _ in range(600)]
    ours = sum(lab.clustered_rate(deals).covers(rate) for deals in trials) / 600
    naive = sum(lab.wilson(sum(w for w, _ in d), 6 * count).covers(rate) for d in trials) / 600
    assert 0.92 <= ours < 0.995
    assert naive < 0.85


def test_a_paired_difference_cancels_shared_luck():
    worse = [(0, 4), (3, 4)] * 50
    better = [(wins + 1, tries) for wins, tries in worse]
    gap, alone = paired_difference(better, worse), lab.clustered_rate(better)
    assert gap.value == pytest.approx(0.25)
    assert 0 < gap.high - gap.low < (alone.high - alone.low) / 2


def test_a_paired_difference_covers_the_truth():
    rng = random.Random(1)
    gaps = [
        paired_difference(lucky_deals(rng, 30, 0.6), lucky_deals(rng, 30, 0.4)) for _ in range(400)
    ]
    assert 0.93 <= sum(gap.covers(0.2) for gap in gaps) / 400 < 0.995

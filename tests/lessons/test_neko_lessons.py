"""What the lessons on Maigo-Neko's secrets and bots claim, beyond their notebooks."""

import random
from itertools import product

import pytest

from tabletop import Match, neko
from tabletop.lessons import Wrong
from tabletop.lessons.topics import contest, elimination, errands, neighbour, policies
from tabletop.neko.bots.greedy import goals


def test_no_tour_of_three_visits_is_sure():
    first = neko.HOUSES[0]  # by symmetry, any first house is as good as another
    for rest in product(neko.HOUSES, repeat=2):
        assert next(elimination.doubts([first, *rest]), None)


def test_head_for_walks_as_the_greedy_bot_does():
    def same(view, rng):
        move = neko.greedy_bot(view, random.Random(0))
        assert contest.head_for(view, random.Random(0), goals(view)) == move
        return move

    assert Match(contest.GAME, 1, {0: same, 1: same}).run().state.winners


def test_an_equal_bot_is_not_shown_to_be_better():
    with pytest.raises(Wrong, match="does not show that it is better") as caught:
        contest.beats(neko.greedy_bot, "greedy", looks=(2, 4))
    assert caught.value.picture


def test_a_bot_that_raises_is_shown_its_error_and_the_board():
    verdict = policies.check_bot(lambda view, rng: 1 / 0)
    assert not verdict
    assert "ZeroDivisionError" in verdict.message
    assert verdict.picture


@pytest.mark.parametrize(
    ("draw", "values"),
    [
        (elimination.story, [range(5)]),
        (neighbour.habit, [[0, 1, 100]]),
        (errands.coin, [[0.0, 1.0]]),
        (policies.evidence, [[10, 30, 1000]]),
    ],
)
def test_controls_draw_a_different_picture_for_each_setting(draw, values):
    pictures = [draw(*setting).svg() for setting in product(*values)]
    assert len(set(pictures)) == len(pictures)

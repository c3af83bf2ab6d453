"""A lesson's moment at the table."""

from contextlib import closing

import pytest

from tabletop.lessons.activities import baskets
from tabletop.lessons.activities.invention import lesson
from tests.table.driving import labels, press, text


@pytest.fixture
def table():
    with closing(lesson.play()) as table:
        yield table


def test_play_stops_at_the_ending_and_can_be_tried_again(table):
    press(table, "Blow Kuro")
    assert "Play stops here" in text(table)
    assert "Kuro was 2 steps from home" in text(table)
    press(table, "Try again")
    assert "have drawn a Gale" in text(table)


def test_a_moment_that_ends_its_game_offers_only_its_own_way_to_play_again():
    with closing(baskets.lesson.play()) as table:
        press(table, "pick left")
        assert {"Try again", "Play again"} & {*labels(table)} == {"Try again"}


def test_the_moves_that_staged_it_cannot_be_taken_back(table):
    start = table.match.length
    assert start > 0
    assert "Undo" not in labels(table)
    press(table, "Blow Kuro", "One move back", "One move back", "Play on from here")
    assert table.match.length == start
    assert "have drawn a Gale" in text(table)

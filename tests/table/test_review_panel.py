"""Hint's best moves and the Debrief's review, on a table."""

import asyncio

import pytest

from tabletop import TRUTH, Match, lab, mia
from tabletop.examples import kuhn, one_round
from tabletop.lab.reviewing.judge import written
from tabletop.table import debriefing, hint, work
from tests.lab.test_review import SIGNALLED
from tests.table.driving import Part, control, controls, html, labels, press, text
from tests.table.tables import GAMES, match_of, play_on, until

FOLDED = ["deal king", "deal jack", "check", "bet", "fold"]


@pytest.fixture
def short_reviews():
    """Here every review is whole."""


def open_moment(table, number=1):
    next(
        it
        for it in controls(table)
        if it.key.startswith("moment") and it.key.endswith(f" {number}")
    ).use()


def test_a_hint_gives_the_best_three_moves_and_marks_them_on_the_board(lay):
    table = lay(Match(mia.Game(5), 1, moves=SIGNALLED), seat=0)
    values = lab.move_values(table.view)
    press(table, "Hint")
    told = text(Part(table, "tabletop-notice"))
    for move, value in [*values.items()][:3]:
        assert f"Search the {move.location}." in told and written(value, True) in told
    assert html(table).count('class="mia-label') == 3
    assert html(table).count("mia-label good") == sum(
        not values.is_mistake(it) for it in [*values][:3]
    )
    press(table, "Play it")
    assert str(table.match.history[len(SIGNALLED)]) == "search east"
    assert "mia-label" not in html(table)


def test_a_hint_falls_back_on_the_bot_and_a_debrief_says_why(lay, monkeypatch):
    for module in hint, debriefing:
        monkeypatch.setattr(module, "MAX_STATES", 50)
    table = lay(match_of(one_round.Game()))
    press(table, "Hint")
    assert "is not known" in text(table) and "Play it" in labels(table)
    play_on(table.match)
    press(table, "Debrief")
    assert "too large to solve" in text(table) and not table.errors


def test_a_hint_that_takes_time_shows_progress_and_a_second_click_loses_none(lay, monkeypatch):
    def slowly(*arguments):
        started.append(arguments)
        while is_held:
            yield 0.5
        return (yield from valuing(*arguments))

    async def ask():
        table = lay(Match(kuhn.Game(), 1, {1: "default"}))
        button = control(table, "Hint")
        button.use()
        button.use()
        assert '<progress value="50"' in html(table) and len(started) == 1
        is_held.clear()
        await until(lambda: "Play it" in labels(table))

    started, is_held, valuing = [], [True], hint.valuing
    monkeypatch.setattr(hint, "valuing", slowly)
    asyncio.run(ask())


def test_a_mistake_is_opened_and_played_again_and_the_finished_game_is_kept(lay):
    table = lay(Match(kuhn.Game(), 987654, {1: "default"}, FOLDED))
    finished = table.match.history
    assert "987654" not in text(table)
    press(table, "Debrief")
    assert "Mikan made 1 mistake in 2 decisions" in text(table) and "The seed was 987654" in text(
        table
    )
    open_moment(table)
    assert table.view == table.match.state_at(4).view(0)
    assert "Played: Fold." in text(table) and "Better: Call." in text(table)
    press(table, "Next moment")
    assert "Good luck" in text(table) and table.view == table.match.state_at(2).view(0)
    press(table, "Next moment", "Play on from here", "Back to it")
    assert table.match.history == finished
    press(table, "Debrief")
    open_moment(table)
    press(table, "Play on from here", "call", "Debrief")
    assert "no clear mistake" in text(table) and finished in table.match.lines


def test_any_seat_can_be_reviewed_and_is_marked_as_seen_if_play_goes_on(lay):
    table = lay(Match(kuhn.Game(), 1, {1: "default"}, FOLDED))
    press(table, "Debrief", "Kuro's review")
    open_moment(table)
    assert table.view.seat == 1
    press(table, "Whole game")
    assert table.view == table.match.state.view(0)
    open_moment(table)
    press(table, "Play on from here")
    assert table.view.seat == 0 and "Seen: what Kuro knows" in text(table)
    play_on(table.match)
    press(table, "Debrief", "Show every secret")
    assert table.view.seat is TRUTH


@pytest.mark.slow
def test_the_table_answers_and_shows_progress_while_it_reviews(lay, monkeypatch):
    monkeypatch.setattr(work.Work.advance, "__defaults__", (0,))
    monkeypatch.setattr("tabletop.table.controller.PROGRESS_SECONDS", 0)
    monkeypatch.setattr("tabletop.table.controller.REST_SECONDS", 0)

    async def review():
        table = lay(play_on(match_of(GAMES["mia"])))
        press(table, "Debrief")
        await until(lambda: '<progress value="0"' not in html(table))
        assert "<progress" in html(table)
        press(table, "Rules")
        assert "<progress" not in html(table)
        press(table, "Debrief")
        await until(lambda: "Own mistakes" in text(table))
        assert lab.review(table.match, 0).sums["Luck"] in text(table) and not table.errors

    asyncio.run(review())

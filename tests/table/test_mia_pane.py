"""Mia's pane: a control for every move, and nothing on it that the seat may not know."""

import math
import random
import re
from itertools import pairwise

import pytest

import tabletop
from tabletop import TRUTH, mia
from tabletop.core.markup import join
from tabletop.mia.text.wording import TASKS
from tabletop.table.mia import board
from tabletop.table.pane import Drawn
from tests.table.driving import (
    Part,
    controls,
    html,
    labels,
    press,
    text,
    widget_state,
)
from tests.table.mia_games import (
    DEAL,
    HOSTILE,
    clicks,
    first_with,
    pane_for,
    random_match,
    side,
    states,
)

DECISIONS = [task for task in TASKS if task not in ("deal", "over")]


def mover(task):
    state = first_with(task)
    return state.view(state.to_move)


def act_out(pane, before, after):
    list(pane.animate(before, after, after.game.names))


@pytest.mark.parametrize("task", DECISIONS)
def test_each_kind_of_move_has_its_own_labelled_control(task):
    view = mover(task)
    for move in {view.moves[0], view.moves[len(view.moves) // 2], *view.moves[-2:]}:
        pane = pane_for(view)
        press(side(pane), *clicks(move, view))
        assert pane.host.played == [str(move)]


@pytest.mark.parametrize("task", [t for t in DECISIONS if t not in ("pose", "restrict", "swap")])
def test_the_controls_make_the_legal_moves_and_no_others(task):
    view = mover(task)
    pane = pane_for(view)
    for control in controls(pane):
        control.use()
    assert set(pane.host.played) == set(map(str, view.moves))


@pytest.mark.parametrize(("task", "spot"), [("search", "west"), ("vote", "3")])
def test_a_click_on_the_board_does_what_the_button_does(task, spot):
    pane = pane_for(mover(task))
    next(c for c in controls(pane) if c.key == f"spot {spot}").use()
    assert pane.host.played == [f"{task} {spot}"]


def test_a_third_part_takes_the_place_of_the_first_and_a_second_click_drops_one():
    pane = pane_for(mover("restrict"))
    press(side(pane), "head", "right foot", "left hand")
    assert "Bind left hand and right foot" in labels(pane)
    press(side(pane), "left hand", "Bind right foot")
    assert pane.host.played == ["restrict right-foot"]


def test_the_agent_is_told_the_signal_and_cannot_make_a_bound_one():
    game = mia.Game(6, bartender=True)
    codes = ["code east nod", "code south clap", "code west tug-ear", "code north tap-foot"]
    quiet = ["answer east", "pose still", "fidget none"]
    hidden = [*["hide east"] * 5, "ask clockwise"]
    moves = [*DEAL, *codes, *hidden, *quiet, "answer west"]
    first = pane_for(tabletop.Match(game, moves=moves, wait=True).state.view(2))
    assert "You are the Agent" in text(first)
    assert "The signal for east is nod ." in text(first)
    assert "nod East" in labels(first)
    moves += [*quiet[1:], *quiet * 3, "search east", *["vote 5"] * 5, "restrict head"]
    moves += [*hidden, *quiet, "answer west"]
    second = pane_for(tabletop.Match(game, moves=moves, wait=True).state.view(2))
    assert "nod : bound!" in text(second)
    assert not [label for label in labels(second) if label.startswith(("nod", "tilt head"))]


@pytest.mark.parametrize("task", ["code", "pose", "vote"])
def test_nothing_is_offered_unless_the_view_is_live(task):
    assert controls(pane_for(mover(task), live=False)) == []


def test_a_half_made_move_outlasts_a_redraw_but_not_the_curtain():
    view = mover("swap")
    pane, fresh = pane_for(view), html(pane_for(view))
    press(side(pane), view.game.names[view.hidden[0]])
    pane.show(view, view.game.names, True)
    assert html(pane) != fresh
    pane.blank()
    assert pane.draw() == Drawn()
    pane.show(view, view.game.names, True)
    assert html(pane) == fresh


@pytest.mark.parametrize("task", ["ask", "search", "vote", "restrict"])
def test_twin_games_give_the_same_table_to_a_seat_that_cannot_tell_them_apart(task):
    state = first_with(task)
    twin = state.game.sample(state.view(state.to_move), random.Random(1))
    assert twin != state
    panes = [pane_for(game.view(state.to_move)) for game in (state, twin)]
    assert widget_state(panes[0]) == widget_state(panes[1])
    truths = [html(pane_for(game.view(TRUTH))) for game in (state, twin)]
    assert truths[0] != truths[1], "the twins must differ in something that is drawn"


def test_two_deals_give_the_same_whole_table_to_the_boss():
    def table(deal):
        game, bots = mia.Game(6, bartender=True), dict.fromkeys((0, 2, 3, 4, 5), "default")
        shown = tabletop.Table(tabletop.Match(game, 1, bots, deal), autosave=False)
        press(shown, "Beliefs")
        return widget_state(shown)

    assert table(DEAL) == table([DEAL[0], *reversed(DEAL[1:])])


@pytest.mark.parametrize("task", ["vote", "ask", "swap", "search"])
def test_names_are_shown_as_typed(task):
    view, names = mover(task), [*HOSTILE, *HOSTILE, "x", "y"]
    pane = pane_for(view, names)
    assert "<img" not in html(pane) + join(pane.beliefs(view, names)).text
    assert all(name in text(pane) for name in HOSTILE[1:])
    if task == "vote":
        assert f"Vote for {HOSTILE[0]}" in labels(pane)


@pytest.mark.parametrize("role", ["policeman", "agent"])
def test_a_game_is_clicked_through(role):
    table = mia.play(5, role, seed=4)
    table.speed = math.inf
    while table.match.state.to_move is not None:
        move, length = table.match.hint().move, table.match.length
        press(side(table.pane), *clicks(move, table.view))
        assert table.match.history[length] == move
    assert text(Part(table, "mia-board")).count("winner") == len(table.match.state.winners)
    table.close()


def test_a_broken_renderer_is_reported(monkeypatch, table_errors):
    table = mia.play(seed=1)
    monkeypatch.setattr(board, "_piece", lambda *_: 1 / 0)
    press(table, "nod")
    assert "ZeroDivisionError" in text(table)
    assert table_errors
    table_errors.clear()


def test_only_what_is_new_is_animated():
    def motions(kind):
        game = [state.view(None) for state in states(random_match(0, bartender=True))]
        for before, after in pairwise(game):
            if kind in {type(event).__name__ for event in after.log.since(len(before.log))}:
                pane = pane_for(before)
                act_out(pane, before, after)
                pane.show(after, after.game.names, False)
                return re.findall(r'class="mia-(turn|point|open)"', html(pane)), after
        raise AssertionError(kind)

    assert "open" in motions("Searched")[0]
    assert motions("Answered")[0] == []
    moved, after = motions("Tallied")
    assert moved.count("point") == len(after.this_round.tallies[0].ballots)
    assert motions("Revealed")[0].count("turn") == 1
    assert "mia-point" not in html(pane_for(after))


def test_the_beliefs_panel_shows_arithmetic_that_adds_up():
    view = first_with("vote").view(None)
    panel = join(pane_for(view).beliefs(view, view.game.names)).text
    agent = panel.split("</table>")[0]
    total = float(re.search(r"÷ (\S+) =", agent)[1])
    rows = re.findall(r'scope="row">(\w+)</th>' + r"<td>([^<]+)</td>" * 4, agent)
    believed = {view.game.names[seat]: p for seat, p in mia.beliefs(view).items() if p}
    assert {name for name, *_ in rows} >= believed.keys()
    for name, *numbers in rows:
        before, likelihood, weight, after = map(float, numbers)
        assert before * likelihood == pytest.approx(weight, rel=0.02)
        assert weight / total == pytest.approx(after, rel=0.02)
        assert after == pytest.approx(believed.get(name, 0), rel=0.01)


def test_there_are_beliefs_for_anybody_from_the_deal_to_the_end():
    game = states(random_match(2, 5, bartender=True))
    pane = pane_for(game[0].view(None))
    for state in [*game[::9], game[-1]]:
        for seat in None, 0, 1, TRUTH:
            panel = join(pane.beliefs(state.view(seat), state.game.names)).text
            assert "Who is the Agent?" in panel
            assert "Where is the contraband?" in panel

"""Mia's pane and moderator, from a staged position and with own rules."""

import math

import pytest

import tabletop
from tabletop import TRUTH, mia
from tabletop.core.markup import join
from tests.mia.own_rules import Abstaining, Jester, Lookout, NightOwl, RingDecides
from tests.mia.test_own_rules import after, tied, voted_out
from tests.mia.test_staging import CODES, SEVEN, STAGED, played
from tests.table.driving import html, labels, press, text
from tests.table.mia_games import pane_for, side
from tests.table.test_mia_moderator import click, pass_round, read_on

pytestmark = pytest.mark.filterwarnings("error::tabletop.InexactWarning")


def table_at(state):
    return tabletop.Table(tabletop.Match(state, seed=1), autosave=False, speed=math.inf)


def beliefs_box(view):
    return join(pane_for(view).beliefs(view, view.game.names)).text


@pytest.mark.parametrize("keywords", STAGED[1:-1])
def test_a_staged_game_is_drawn_to_its_debrief(keywords):
    start = mia.stage(**keywords)
    states, names = list(played(start, 3)), start.game.names
    first = next(state.view(1) for state in states if state.view(1).round)
    assert f"Round {start.setup.first_round}" in text(pane_for(first))
    assert ("Where to?" in text(pane_for(first))) != start.setup.at_vote
    assert "result" not in text(pane_for(first))
    assert "before the staged position is no evidence" in beliefs_box(first)
    truth = states[-1].view(TRUTH)
    assert names[truth.tiles.index("agent")] in pane_for(truth).ending(truth, names)


def test_the_moderator_shows_a_staged_table_its_roles_and_the_mistress_her_rose():
    table = table_at(mia.stage(SEVEN, busts=2, at_vote=True, face_up="5", rose=2, in_person=True))
    assert "at the vote of round 2" in read_on(table)
    assert [name for name, _ in pass_round(table)[0]] == ["Mochi", "Kuro", "Yuki", "Hana", "Fuku"]
    assert "The connection" in read_on(table)
    [(name, seen)], _ = pass_round(table)
    assert name == "Sora"
    assert "You are now with the law" in seen
    assert "Who is the Agent?" in read_on(table)
    assert "Mochi points at" in text(table.pane)


def test_a_new_role_has_a_card_and_buttons_and_the_beliefs_say_that_they_are_inexact():
    view = voted_out(Lookout).view(1)
    pane = pane_for(view)
    assert "You are the Lookout" in text(pane)
    assert "the Lookout watches a hidden player" in text(side(pane))
    assert labels(side(pane))[-2:] == ["Watch Fuku", "Pass"]
    press(side(pane), "Watch Kuro")
    assert pane.host.played == ["watch 2"]
    assert pane.move_in_words(view, view.moves[0], view.game.names) == "Watch Kuro."
    assert view.game.inexact in beliefs_box(view)


def test_a_docstring_stays_text():
    pane = pane_for(voted_out(NightOwl).view(1))
    assert "a &lt;b&gt;tile&lt;/b&gt; in {secret}" in html(pane)
    assert "On the side of the law" in text(pane)


def test_a_replaced_step_has_a_button_for_each_move():
    assert labels(side(pane_for(tied(RingDecides).view(5)))) == ["Vote for Mochi", "Vote for Yuki"]
    state = mia.stage(SEVEN, busts=1, at_vote=True, codes=CODES, own_rules=[Abstaining])
    assert labels(side(pane_for(state.view(1))))[-2:] == ["Vote for Fuku", "Pass"]


def test_an_own_ending_is_told():
    truth = voted_out(Jester).view(TRUTH)
    assert pane_for(truth).ending(truth, truth.game.names).endswith("The winner is Mochi.")


def test_the_moderator_reads_a_new_role_out_once_and_hands_over_for_its_look():
    keywords = {"busts": 1, "at_vote": True, "in_person": True, "own_rules": [NightOwl]}
    table = table_at(
        after(mia.stage("night-owl agent boss counselor", **keywords), *["vote 1"] * 4)
    )
    assert "Looks at a" in read_on(table)
    click(table, "Watch Yuki")
    [(name, seen)], _ = pass_round(table)
    assert name == "Mochi"
    assert "Yuki is the Boss" in seen

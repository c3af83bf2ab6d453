import random
import re
from html import unescape

import pytest

from tabletop import TRUTH, Match, kit, mia, neko
from tabletop.examples import fight, kuhn
from tests.art.tree_games import Entering, Entry, Sticks
from tests.table.driving import Part, control, html, labels, press, text


def outline(table):
    return unescape(re.search(r'aria-label="(Game tree\.[^"]*)"', html(table))[1])


def panel(table):
    return Part(table, "tabletop-panel")


def with_tree(lay, match, **options):
    table = lay(match, **options)
    press(table, "Tree")
    return table


def test_the_tree_follows_the_game_as_it_is_played_and_scrubbed(lay):
    table = with_tree(lay, Match(Entry()), seat=0)
    assert "Entry, as Mikan sees it. Mikan to move; here" in outline(table)
    press(table, "enter")
    assert "enter → Kuro to move; here" in outline(table)
    press(table, "One move back")
    assert "Mikan to move; here" in outline(table)


def test_only_the_truth_says_which_state_it_is(lay):
    table = with_tree(lay, Match(kuhn.Game(), moves=["deal king", "deal jack"]), seat=0)
    assert outline(table).count("might be here") == 2
    control(table, "See it as").use("truth")
    press(table, "Show it")
    assert outline(table).count("here") == 1


@pytest.mark.parametrize("game", [neko.Game(), mia.Game(), fight.Game()], ids=str)
def test_games_that_look_alike_have_the_same_panel(lay, game):
    match = Match(game, 3, dict.fromkeys(range(game.players), "default"))
    for _ in range(4 if isinstance(game, kit.Game) else 30):
        match.step()
    match.roll()
    twin = game.sample(match.state.view(1), random.Random(0))
    assert twin.view(TRUTH) != match.state.view(TRUTH)
    first, second = (with_tree(lay, Match(state), seat=1) for state in (match.state, twin))
    assert html(panel(first)) == html(panel(second))
    assert "might be here" in outline(first)


def test_a_click_opens_a_branch_and_another_folds_it(lay):
    table = with_tree(lay, Match(Sticks(sticks=60, most=20)), seat=0)
    before = outline(table)
    press(table, "After take 8")
    assert outline(table).count("20 folded") == before.count("20 folded") - 1 + 8
    press(table, "After take 8")
    assert outline(table) == before
    press(table, "More after the start")
    assert "take 20" in outline(table) and "take 20" not in before


def test_a_game_that_tells_no_events_is_followed_too(lay):
    table = with_tree(lay, Match(Sticks(sticks=60, most=3), moves=["take 3"] * 19), seat=0)
    assert "take 3 → Kuro wins" in outline(table)


def test_backward_induction_goes_one_node_at_a_time(lay):
    table = with_tree(lay, Match(Entry()), seat=0)
    press(table, "Work backwards")
    assert "worth" not in outline(table)
    press(table, "Next node")
    assert outline(table).count("worth") == 1
    assert (
        "Kuro gets −1 by “fight” and 1 by “share”, and picks “share”. "
        "So this node is worth 1 to Mikan and 1 to Kuro."
    ) in text(panel(table))
    press(table, "Next node")
    assert "picks “enter”. So the whole tree is worth" in text(panel(table))
    press(table, "Back")
    assert outline(table).count("worth") == 1
    press(table, "Done")
    assert "worth" not in outline(table) and "here" in outline(table)


def test_a_folded_tree_is_worked_back_to_the_move_that_wins(lay):
    table = with_tree(lay, Match(Sticks(sticks=25, most=12)), seat=0)
    press(table, "Work backwards")
    assert "worked out already" in text(panel(table))
    press(table, *["Next node"] * 8)
    assert "Mikan does best with “take 12”. So the whole tree" in text(panel(table))
    assert "take 12 → Kuro to move; worth 1, 0" in outline(table)


def test_backward_induction_is_not_offered_where_something_is_hidden(lay):
    for game in kuhn.Game(), fight.Game(), neko.Game():
        assert "Work backwards" not in labels(with_tree(lay, Match(game, 1), seat=0))


def test_rules_that_crash_further_on_leave_the_game_playable(lay):
    class Crashing(Entering):
        def play(self, position, move):
            position.pay(1 / len(move.words.split()[1:]), 0)

    class Broken(Entry):
        def set_up(self, position):
            position.then(Crashing(0))

    table = with_tree(lay, Match(Broken()), seat=0)
    assert "cannot be drawn" in text(panel(table)) and "ZeroDivisionError" in text(panel(table))
    assert "stay out" in labels(table)

"""The table of a game that was written with the kit."""

import asyncio
import math

import pytest

from tabletop import TRUTH, Match, files, kit
from tabletop.examples import kuhn
from tests.cell_games import AUCTION, NIM, run
from tests.table.driving import (
    Part,
    control,
    get_out_the_tools,
    html,
    labels,
    press,
    text,
    widget_state,
)
from tests.table.tables import see_as, until

DEAL = ["deal king", "deal jack"]


def test_a_game_alone_seats_you_against_bots(lay):
    table = lay(kuhn.Game())
    assert (table.match.people, labels(table.pane)) == ((0,), ["check", "bet"])
    assert f"Mikan's card {table.view.card[0]}" in text(table.pane)
    press(table, "bet")
    assert table.match.state.to_move is None
    assert f"Payoffs: Mikan {table.match.state.payoffs[0]:+}" in text(table)
    assert lay(kuhn.Game(), seat=1).match.people == (1,)


def test_controls_that_mean_nothing_are_absent(lay):
    table = lay(kuhn.Game())
    get_out_the_tools(table)
    press(table, "New game")
    assert not {"Beliefs", "Demos", "Phases", "Tips", "Set up a position"} & {*labels(table)}
    assert "House rules" not in text(table)


def test_hint_why_rules_timeline_and_debrief(lay):
    table = lay(Match(run(AUCTION)(), 1, {1: "default"}))
    press(table, "Rules")
    assert "One lot, and <b>one</b> bid each" in text(table)
    assert "<b>one" not in html(table)
    press(table, "Close Rules", "Hint", "Play it", "Why? Rule A2")
    assert "Each may bid once" in text(Part(table, "tabletop-rule"))
    press(table, "One move back", "One move back")
    assert "says" not in text(table.pane)
    press(table, "Back to now", "Debrief", "Show every secret")
    assert table.view.seat is TRUTH


@pytest.mark.parametrize("seat", [None, 1])
def test_no_secret_reaches_another_frame(lay, seat):
    def frames(game, *moves):
        table = lay(Match(game, 1, moves=moves), seat=seat, autosave=False)
        yield widget_state(table), table._repr_mimebundle_()[0]["image/png"]
        for tab in "Log", "In words", "Save":
            press(table, tab)
            yield widget_state(table)

    auction = run(AUCTION)()
    assert [*frames(auction, "prize 771")] == [*frames(auction, "prize 882")]
    other = ["deal queen", "deal jack"]
    assert [*frames(kuhn.Game(), *DEAL, "bet")] == [*frames(kuhn.Game(), *other, "bet")]


def test_the_curtain_and_see_it_as(lay):
    table = lay(Match(run(AUCTION)(), moves=["prize 771"]))
    assert "Pass to Mikan" in text(table) and "771" not in text(table)
    press(table, "I am Mikan")
    assert "771" in text(table.pane)
    press(table, "bid 2", "Hide and pass", "I am Kuro")
    assert "771" not in text(table)
    see_as(table, "0", "Beside")
    assert "Mikan's worth 771" in text(table)


def test_be_the_dice(lay):
    table = lay(kuhn.Game(), dice=True)
    for move in DEAL:
        control(table, "Chance's move").use({"move": move})
    assert table.view.card == ("king", None)


def test_new_game_takes_its_options(lay):
    table = lay(run(AUCTION)())
    press(table, "New game")
    for label, value in {"Players": "3", "Purse": "lots", "Rate": "0.25", "Lot": "Old Hat"}.items():
        control(table, label).use(value)
    press(table, "Start the game")
    assert "purse must be a number, not 'lots'" in text(table)
    control(table, "Purse").use("5")
    press(table, "Start the game")
    assert table.match.game == type(table.match.game)(3, 5, 0.25, "Old Hat")


def test_hundreds_of_moves_in_a_game_too_large_to_list(lay, monkeypatch):
    monkeypatch.setattr(kit.Game, "all_moves", lambda _: pytest.fail("No click needs them all."))
    table = lay(run(AUCTION)(players=4, purse=900))
    assert "300 of 901 moves" in text(table.pane)
    assert "pass" in labels(table.pane)
    control(table, "Find a move").use({"move": "85"})
    assert labels(table.pane)[1:] == ["bid 85", *[f"bid {n}" for n in range(850, 860)]]
    press(table, "bid 857")
    assert table.view.bids[0] == 857


def test_it_is_resumed_once_its_cell_has_run_again(lay):
    table = lay(run(NIM)(stones=20))
    press(table, "take 2")
    history = table.match.history
    table.close()
    again = run(NIM)
    table = lay(again())
    assert "Go on with your last game? Nim, after 2 moves" in text(table)
    press(table, "Resume it")
    assert (table.match.game, str(table.match.history)) == (again(stones=20), str(history))


def test_a_listed_games_save_is_not_offered_to_its_namesake(lay):
    files.Autosaves().save(Match(kuhn.Game(), moves=[*DEAL, "check"]))
    assert "Resume it" not in labels(lay(run(NIM, "class Nim", "class Kuhn")()))
    assert "Resume it" in labels(lay(kuhn.Game()))


def test_a_rule_that_the_docstring_lacks_has_no_why(lay):
    table = lay(run(NIM, "(kit.Decision):\n", "(kit.Decision):\n    rule = 'T1'\n")())
    press(table, "take 1", "Log")
    assert "Mikan takes 1." in text(table) and "Why?" not in text(table)


def test_its_own_picture_and_one_that_fails(lay):
    assert "Mikan against Kuro</text>" in html(lay(run(NIM)()))
    table = lay(run(NIM, "view.pile", "view.heap")())
    assert "`picture` failed at line 31. AttributeError" in text(table.pane)
    assert labels(table.pane) == ["take 1", "take 2"]


def test_a_crash_in_a_rule_is_a_notice(lay, table_errors):
    table = lay(run(NIM, "-= move.count", "-= 2 // (move.count - 1)")(stones=2))
    press(table, "take 1")
    assert "ZeroDivisionError" in text(table) and "(in play, line 12)" in text(table)
    press(table, "take 2")
    assert table.view.winners == {0}
    table_errors.clear()


@pytest.mark.parametrize("slip", [("0, move.worth)\n", "5, 0)\n"), ("(771): 1", "(771): '1'")])
def test_a_crash_in_the_deal_stops_the_table_and_is_told_once(lay, table_errors, slip):
    async def watch():
        table = lay(run(AUCTION, *slip)(), speed=math.inf)
        await until(lambda: table.errors and table.idle, patience=10)
        return table

    table = asyncio.run(watch())
    assert len(table.errors) == 1
    assert type(table.errors[0]).__name__ in text(table)
    table_errors.clear()


def test_a_moment_that_cannot_be_shown_has_a_way_back(lay, table_errors):
    slip = "position.pile -= move.count\n", "position.pile -= 1; position.record(kit.Event())\n"
    table = lay(Match(run(NIM, *slip)()), seat=0)
    press(table, "take 1")
    assert "must say who sees it" in text(table)
    press(table, "Go back one move")
    assert "Pile 7" in text(table.pane) and "must say" not in text(table)
    assert labels(table.pane) == ["take 1", "take 2"]
    table_errors.clear()


HUNT = {
    ("stag", "stag"): (4, 4),
    ("stag", "hare"): (0, 3),
    ("hare", "stag"): (3, 0),
    ("hare", "hare"): (3, 3),
}


def test_two_people_choose_at_the_same_time_behind_the_curtain(lay):
    def frames(first):
        table = lay(Match(kit.matrix(HUNT), 1))
        press(table, *[label for label in labels(table) if "Mikan" in label][:1], first)
        press(table, "Hide and pass to Kuro")
        curtain = text(table)
        press(table, next(label for label in labels(table) if "Kuro" in label))
        return table, curtain, html(table.pane), text(table)

    (table, *after_stag), (_, *after_hare) = frames("stag"), frames("hare")
    assert after_stag == after_hare
    assert "Kuro chooses, at the same time as Mikan" in text(table)
    press(table, "hare")
    assert "Mikan gets 0 and Kuro gets 3." in text(table)
    press(table, "New game")
    assert "Cells" not in text(table)
    press(table, "Start the game")
    assert table.match.game == kit.matrix(HUNT) and not table.match.history

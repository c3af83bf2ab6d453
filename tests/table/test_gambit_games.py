"""A game from a Gambit file, on a table."""

import re

import pytest

from tabletop import Match, files
from tabletop.examples import kuhn
from tabletop.files.gambit import game_in
from tabletop.kit.game import against_bots
from tests.files.test_gambit import EFG, GATE, MARKET, SUNBEAM
from tests.table.driving import control, get_out_the_tools, html, labels, press, text

PANELS = "Hint", "Log", "Tree", "Rules", "Save", "New game", "In words", "Debrief"


def every_screen(table):
    get_out_the_tools(table)
    yield html(table)
    for name in PANELS:
        if name in labels(table):
            press(table, name)
            yield html(table)
    assert table._controller.model.errors == []


@pytest.mark.parametrize("path", [MARKET, SUNBEAM], ids=["efg", "nfg"])
def test_labels_stay_text_on_every_screen(lay, path):
    marked = re.sub(r'"([^"]*)"', r'"<blink>![a](b)\1"', path.read_text(encoding="utf-8"))
    match = against_bots(game_in(marked)[0], seed=1)
    table = lay(match)
    screens = [*every_screen(table)]
    match.play(match.state.moves()[0])
    screens += every_screen(table)
    assert match.state.to_move is None
    assert all("&lt;blink" in screen for screen in screens)
    assert not any("<blink" in screen or 'src="b"' in screen for screen in screens)


def test_what_a_forgetful_player_is_told_does_not_stay_in_the_log(lay):
    side = 'p "" 1 {} "" {{ "nap" }} 0  p "" 1 3 "" {{ "wake" }} 0  t "" 0 '.format
    game = game_in(f'{EFG} c "" 1 "" {{ "Rain" 1/2 "Sun" 1/2 }} 0 {side(1)} {side(2)}')[0]
    table = lay(Match(game, 1, {1: "default"}, ["Rain"]))
    press(table, "Log")
    assert "A learned that chance chose Rain." in text(table)
    press(table, "nap")
    assert "wake" in labels(table)
    assert "Rain" not in text(table)


def test_the_table_does_not_tell_how_many_secret_turns_there_were(lay):
    game, seen = game_in(GATE)[0], []
    for moves in ["gate", "creep"], ["door"]:
        table = lay(Match(game, 1, {0: "default"}, moves), autosave=False)
        seen.append([text(table)])
        for name in "Log", "Tree":
            press(table, name)
            seen[-1].append(text(table))
    assert seen[0] == seen[1]


def test_a_gambit_file_opens_and_only_its_own_saves_are_offered_for_it(lay, tmp_path):
    market = MARKET.read_bytes()
    table = lay(against_bots(kuhn.Game()))
    press(table, "Save")
    control(table, "A saved game").use(market[:-8])
    assert "Not opened. line 17: the file breaks off" in text(table)
    control(table, "A saved game").use(market.replace(b'"Buyer"', b'"<i>Buyer"'))
    assert (table.match.people, table.match.names) == ((0,), ("Seller", "<i>Buyer"))
    game = table.match.game
    table.close()
    lay(Match(game, 1, moves=["Fresh", "Ice"])).close()
    other = lay(Match(game, 2))
    assert "Go on with your last game? The fish market" in text(other)
    other.close()
    (tmp_path / "edited.efg").write_bytes(market.replace(b"3, 1", b"3, 2"))
    assert "Go on with" not in text(lay(Match(files.read_gambit(tmp_path / "edited.efg"), 2)))

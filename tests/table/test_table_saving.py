"""Never lose a game: the autosave, resuming, files and the share code."""

import errno
import os
import re

import pytest

from tabletop import Match, files
from tabletop.files import atomic
from tests.table.driving import Part, control, controls, labels, press, text
from tests.table.tables import GAMES, click_a_move, match_of, play_on


def saves(tmp_path):
    return sorted((tmp_path / "saves").glob("*.json"))


def told(table, do):
    """The messages that the page gets while something is done."""
    sent = []
    table._display.send = sent.append
    do()
    return [message for message in sent if "heard" not in message]


def share_code(table):
    """As a page that has just loaded is given it."""
    [message] = told(table, lambda: table._display._handle_custom_msg({"shape": "wide"}, []))
    return message["code"]


def downloads(table, label):
    [message] = told(table, control(table, label).use)
    return message["download"], message["text"].encode()


def abandoned(lay, match):
    table = lay(match)
    play_on(match, 3)
    table.close()
    return match


def test_every_move_is_saved_and_in_the_share_code(game, lay, tmp_path):
    table = lay(match_of(game))
    for move in (
        lambda: None,
        lambda: click_a_move(table),
        lambda: play_on(table.match, 1),
        table.match.undo,
    ):
        move()
        (path,) = saves(tmp_path)
        assert Match.load(path).history == table.match.history
        assert files.from_code(share_code(table)).history == table.match.history
    assert share_code(table) not in str(table._display.get_state())


def test_a_new_table_offers_to_resume(game, lay):
    old = abandoned(lay, match_of(game))
    table = lay(match_of(game, seed=2))
    press(table, "Resume it")
    assert table.view == old.state.view(0)
    click_a_move(table)
    assert table.match.history == old.play(table.match.history[old.length]).history


def test_playing_on_a_new_table_does_not_overwrite_the_game_on_offer(game, lay):
    old = abandoned(lay, match_of(game))
    table = lay(match_of(game, seed=2))
    click_a_move(table)
    assert "Resume it" not in labels(table)
    press(table, "Save", "Resume")
    assert table.match.history == old.history


def test_a_game_that_new_game_replaced_can_be_resumed(game, lay):
    table = lay(old := match_of(game))
    click_a_move(table)
    press(table, "New game", "Start the game", "Save", "Resume")
    assert table.match.history == old.history


def test_a_game_that_is_open_on_another_table_is_not_offered(game, lay):
    click_a_move(lay(match_of(game)))
    assert "Resume it" not in labels(lay(match_of(game)))


def test_a_resumed_game_gets_the_cells_own_bots_back(game, lay):
    def my_bot(view, rng):
        return view.moves[-1]

    abandoned(lay, match_of(game, bot=my_bot))
    table = lay(match_of(game, bot=my_bot))
    press(table, "Resume it")
    assert set(table.match.bots.values()) == {my_bot}


def test_without_autosave_nothing_is_written_or_offered(game, lay, tmp_path):
    abandoned(lay, match_of(game))
    before = saves(tmp_path)
    table = lay(match_of(game), autosave=False)
    assert "Resume it" not in labels(table)
    click_a_move(table)
    assert saves(tmp_path) == before


def test_a_full_disk_is_told_of_and_the_last_good_save_opens(game, lay, tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    table = lay(match_of(game))
    click_a_move(table)
    good = table.match.history
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        click_a_move(table)
    assert re.search(r"Not saved\..*disk is full", text(table))
    assert Match.load(*saves(tmp_path)).history == good != table.match.history
    assert files.from_code(share_code(table)).history == table.match.history
    click_a_move(table)
    assert "Not saved" not in text(table)


def test_a_save_that_was_cut_short_is_told_of(game, lay, tmp_path):
    old = abandoned(lay, match_of(game))
    (path,) = saves(tmp_path)
    path.with_name(f".{path.name[:50]}.0123abcd{atomic.PART}").write_text(
        '{"format', encoding="utf-8"
    )
    table = lay(match_of(game))
    press(table, "Resume it")
    assert "cut short" in text(table)
    assert table.match.history == old.history


def test_a_download_opens_on_a_table_of_the_other_game(game, lay):
    table = lay(play_on(match_of(game), 4))
    other = lay(match_of(next(each for each in GAMES.values() if each is not game)))
    press(table, "Save")
    name, data = downloads(table, "Download the game")
    assert name.endswith(".json")
    press(other, "Save")
    control(other, "A saved game").use(data)
    assert other.view == table.view
    click_a_move(other)


def test_a_pasted_code_opens_and_a_mistyped_one_loses_nothing(game, lay):
    table, other = lay(play_on(match_of(game), 4)), lay(kept := match_of(game, seed=2))
    code = share_code(table)
    press(other, "Save")
    for wrong in (code[:9] + ("A" if code[9] != "A" else "B") + code[10:], "hello"):
        control(other, "Paste a share code").use({"code": wrong})
        assert "Not opened." in text(other)
        assert other.match is kept
    control(other, "Paste a share code").use({"code": f"  {code} "})
    assert other.view == table.view


@pytest.mark.parametrize("data", [b"", b"\x89PNG", None], ids=["empty", "a picture", "too big"])
def test_a_file_that_is_no_game_is_refused(lay, data):
    table = lay(match := match_of(GAMES["neko"]))
    press(table, "Save")
    control(table, "A saved game").use(data)
    assert "Not opened." in text(table)
    assert table.match is match


def test_a_replay_is_offered_once_the_game_is_over(lay):
    table = lay(match_of(GAMES["mia"]))
    press(table, "Save")
    assert "Download a replay" not in labels(table)
    play_on(table.match)
    name, data = downloads(table, "Download a replay")
    assert name.endswith(".html")
    assert b"<html" in data


def test_resume_gives_the_game_as_it_stands_now_and_loses_no_save(lay, tmp_path):
    first = lay(play_on(match_of(GAMES["neko"]), 2))
    second = lay(match_of(GAMES["neko"], seed=2))
    press(second, "Save")
    resume = control(second, "Resume Maigo-Neko")
    history = play_on(first.match, 6).history
    resume.use()
    assert second.match.history == history
    further = play_on(first.match, 2).history
    click_a_move(second)
    kept = [Match.load(path).history for path in saves(tmp_path)]
    assert further in kept and second.match.history in kept


def test_every_unfinished_game_is_listed_with_its_game_names_and_round(lay):
    played = [
        abandoned(lay, match_of(GAMES[name], seed=n, names=[f"Pupil {n}"]))
        for n, name in enumerate(["neko", "mia"] * 4)
    ]
    for n, match in enumerate(played):
        table = lay(match_of(GAMES["neko"], seed=99))
        press(table, "Save")
        [entry] = [c for c in controls(table) if f": Pupil {n}," in c.label]
        assert match.game.title in entry.label
        assert not (round_ := match.state.view(None).round) or f"round {round_}" in entry.label
        entry.use()
        assert table.match.history == match.history


def test_a_game_that_was_set_up_by_hand_is_offered_before_its_first_move(game, lay):
    table = lay(match_of(game))
    press(table, "New game")
    control(table, "Name in seat 0").use("Aiko")
    press(table, "Start the game")
    table.close()
    again = lay(match_of(game))
    assert "Aiko" in text(Part(again, "tabletop-offer"))
    press(again, "Resume it")
    assert (again.match.names, again.match.history) == (table.match.names, table.match.history)


def test_a_demonstration_is_not_offered_in_place_of_a_persons_game(game, lay):
    old = abandoned(lay, match_of(game))
    demonstration = lay(match_of(game, people=()))
    press(demonstration, "Step", "Step", "Step")
    demonstration.close()
    table = lay(match_of(game, seed=2))
    press(table, "Resume it")
    assert table.match.history == old.history

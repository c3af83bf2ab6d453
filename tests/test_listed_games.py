"""Kit games by name: the examples, and those that a package lists through an entry point."""

import argparse
import subprocess
import sys

import pytest

from tabletop import Match, files, games, lab
from tabletop.cli import main, play
from tests.cell_games import AUCTION, NIM, run

ENTRY_POINTS = """[tabletop.games]
nim = stones:Nim
broken = cracked:Game
misnamed = stones:Nim
move = stones:Take
"""


@pytest.fixture
def package(tmp_path, monkeypatch):
    (tmp_path / "stones.py").write_text(NIM)
    (tmp_path / "cracked.py").write_text("1 / 0")
    (info := tmp_path / "stones-1.0.dist-info").mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: stones\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text(ENTRY_POINTS)
    monkeypatch.syspath_prepend(tmp_path)
    yield info
    sys.modules.pop("stones", None)


def test_a_packages_game_is_imported_only_when_it_is_wanted(package):
    assert {"neko", "kuhn", "nim", "broken"} <= {*games.names()}
    assert "stones" not in sys.modules
    assert games.game_class("nim") is sys.modules["stones"].Nim


@pytest.mark.parametrize("name", ["kuhn", "nim"])
def test_the_command_plays_it(package, name, capsys):
    assert main(["league", name, "--games=4"]) == 0
    assert "random" in capsys.readouterr().out
    play.add_to((parser := argparse.ArgumentParser()).add_subparsers())
    table = play.cell(parser.parse_args(["play", name, "--seed=4", "--seat=1"])).split("\n")[-1]
    match = eval(table, {"games": games, "Table": lambda match: match})
    assert (match.game.name, match.seed, match.people) == (name, 4, (1,))
    assert main(["replay", files.to_code(match)]) == 0
    assert match.game.title in capsys.readouterr().out


def test_its_save_opens_in_a_new_python_that_stays_light(package):
    Match(games.game_class("nim")(stones=5)).play("take 2").save(package.parent / "nim.json")
    script = f"""
import sys, tabletop
assert not {{"importlib.metadata", "tabletop.games", "tabletop.kit"}} & {{*sys.modules}}
sys.path.append({str(package.parent)!r})
print(tabletop.Match.load({str(package.parent / "nim.json")!r}).state.view(0).pile)"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "3\n"


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("broken", "cannot be imported (ZeroDivisionError"),
        ("misnamed", "`name = 'misnamed'`"),
        ("move", "not a subclass of tabletop.kit.Game"),
    ],
)
def test_a_broken_entry_point_is_named_and_spoils_no_other(package, name, cause, capsys):
    assert main(["league", name]) == 1
    told = capsys.readouterr().err
    assert f"The package stones lists the game {name!r}" in told and cause in told
    assert main(["league", "fight", "--games=2", "--set", "prize=2"]) == 0


@pytest.mark.parametrize("line", ["kuhn = stones:Nim", "no equals sign"])
def test_a_package_cannot_take_a_name_or_spoil_the_list(package, line):
    (package / "entry_points.txt").write_text(f"[tabletop.games]\n{line}\n")
    with pytest.warns(UserWarning, match="package stones"):
        examples = "kuhn", "fight", "one-round", "dilemma", "chicken", "signalling"
        assert games.names() == ("neko", "mia", *examples)
    assert games.game_class("kuhn").title == "Kuhn poker"


def test_a_cells_game_plays_a_league_on_several_workers():
    for cell in AUCTION, AUCTION.replace("2 - best", "3 - best"):  # the workers keep the first
        kind = run(cell)
        bots = {"low": lambda view, rng: view.moves[0], "random": "random"}
        alone, shared = (lab.league(kind(3, purse=4), bots, 12, workers=n) for n in (1, 2))
        assert str(shared) == str(alone) and not shared.forfeits
        assert shared.replay(3).state == alone.replay(3).state
        assert games.unlisted("auction") is kind

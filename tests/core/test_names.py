"""No two players read alike, and no name can disturb a terminal."""

import json

import pytest

from tabletop import Match, files, neko
from tabletop.cli import main

APART = [
    (["Sam", "Sam", "Sam"], ("Sam", "Sam 2", "Sam 3")),
    (["Sam", "SAM ", "Ｓam"], ("Sam", "SAM 2", "Ｓam 3")),
    (["Sam", "Sam", "Sam 2"], ("Sam", "Sam 3", "Sam 2")),
    (["Zoë", "Zoe\u0308", "Zo\u200bë"], ("Zoë", "Zoe\u0308 2", "Zo\u200bë 3")),
    ({2: "Mikan"}, ("Mikan 2", "Kuro", "Mikan")),
    (["x" * 100] * 2, ("x" * 100, "x" * 96 + " 2", "Yuki")),
    (["\u200b", "\u202e", "👩\u200d🔬"], ("Mikan", "Kuro", "👩\u200d🔬")),
]


@pytest.mark.parametrize(("given", "names"), APART)
def test_names_are_told_apart_once_and_for_all(given, names):
    match = Match(neko.Game(), 1, names=given)
    assert match.names == names
    assert files.from_text(files.to_text(match)).names == names
    assert files.from_code(files.to_code(match)).names == names


def test_a_saved_game_with_twins_and_control_characters_opens(tmp_path, capsys):
    names = ["Sam", "S\u202eam\x7f", "A\u2029B\x9b31m\u2066"]
    save = {"format": "tabletop", "version": 1, "game": "neko", "names": names, "moves": []}
    (tmp_path / "game.json").write_text(json.dumps(save))
    assert main(["replay", str(tmp_path / "game.json")]) == 0
    assert "Played by Sam, Sam 2 and A B31m." in capsys.readouterr().out
    assert Match.load(tmp_path / "game.json").run()._repr_mimebundle_()[0]["image/png"]

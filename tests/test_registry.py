"""A game that is added to the registry reaches files, the command and the adapters."""

import argparse
import importlib
import runpy
from dataclasses import dataclass

import pytest

from tabletop import Match, files, games, neko
from tabletop.adapters.features import features
from tabletop.cli import main, play


@dataclass(frozen=True, repr=False)
class Lion(neko.Game):
    """A stand-in, whose name has every letter that a code reads as a digit."""

    name = "lion"
    title = "Lions"

    players: int = 2
    manes: bool = False


def new_match(players=2, seed=None, **options):
    return Match(Lion(players, **options), seed, {1: "random"})


def roars(view):
    return {"roars": [view.game.manes]}


@pytest.fixture(autouse=True)
def _registered(monkeypatch):
    parts = {"game": "Lion", "new_match": "new_match", "features": "roars"}
    monkeypatch.setitem(games._GAMES, "lion", {k: f"{__name__}:{v}" for k, v in parts.items()})


def test_it_is_saved_and_shared():
    match = new_match(seed=1, manes=True).play("forage")
    code = files.to_code(match)
    assert code.startswith("LION3-")
    for text in files.to_text(match), code, code.replace("LION3", "110n3"):
        loaded = files.from_text(text)
        assert (loaded.game, loaded.history) == (match.game, match.history)
    with pytest.raises(files.LoadError, match="NEKO, MIA or LION"):
        files.from_code("hello")


def test_the_command_plays_it(capsys):
    assert main(["league", "lion", "random", "greedy", "--games=2", "--set", "manes=true"]) == 0
    assert "greedy" in capsys.readouterr().out
    assert main(["play", "lion", "--role", "king"]) == 1
    assert "Lions has no roles" in capsys.readouterr().err
    play.add_to((parser := argparse.ArgumentParser()).add_subparsers())
    table = play.cell(parser.parse_args(["play", "lion", "--seed=4"])).split("\n")[-1]
    match = eval(table, {"games": games, "Table": lambda match: match})
    assert (match.game, match.seed) == (Lion(), 4)


def test_it_has_features():
    assert features(Lion(manes=True).start().view(0))["roars"].tolist() == [1]


@pytest.mark.extras
def test_openspiel_registers_it(monkeypatch):
    pyspiel, registered = pytest.importorskip("pyspiel"), {}
    adapter = importlib.import_module("tabletop.adapters.openspiel")
    monkeypatch.setattr(pyspiel, "register_game", lambda t, _: registered.update({t.short_name: t}))
    runpy.run_path(adapter.__file__)
    lion = registered["tabletop_lion"]
    assert (lion.min_num_players, lion.max_num_players) == (2, 4)
    assert lion.parameter_specification["players"] == 2

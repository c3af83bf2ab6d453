"""A save or a code opens only if its moves still tell the same story."""

import json
import os
import subprocess
import sys

import pytest

from tabletop import Match, State, files, mia, neko
from tabletop.core import Event
from tabletop.core.pending import Position
from tabletop.examples import kuhn
from tabletop.files.share_code import contents
from tests.cell_games import AUCTION, NIM, run
from tests.files.games import GAMES, KEPT, in_progress

FORMS = pytest.mark.parametrize("write", [files.to_text, files.to_code])
WON, UNDER_WAY = ["take 2", "take 2", "take 2", "take 1"], ["take 2", "take 1"]
SOLD = ["prize 771", "bid 1", "pass"]
SHOWER = """
from tabletop import neko
from tabletop.neko.turn import Turn

class Shower(Turn):
    def play(self, position, move):
        position.hands = (position.hands[0][1:], *position.hands[1:])
        position.tell("{} gets wet.", self.seat)
        super().play(position, move)
"""


@FORMS
@pytest.mark.parametrize(
    ("cell", "moves", "edit", "cause"),
    [
        (NIM, WON, ("finish([self.seat])", "finish([1 - self.seat])"), "another result"),
        (AUCTION, SOLD, ("profit = 2", "profit = 3"), "another result"),
        (NIM, UNDER_WAY, ("= self.stones", "= self.stones + 1"), "another position"),
        (NIM, UNDER_WAY, ("Taking(1 - self.seat)", "Taking(self.seat)"), "another position"),
        (NIM, UNDER_WAY, ("takes {move.count}", "takes {move.count + 1}"), "other events"),
        (NIM, UNDER_WAY, ('.", self.seat)', '.", self.seat, only=[0])'), "other events"),
        (AUCTION, SOLD, ("Whispered(0, move.worth)", "Whispered(1, move.worth)"), "other events"),
    ],
)
def test_another_story_is_refused_until_the_rules_are_put_back(write, cell, moves, edit, cause):
    text = write(Match(run(cell)(), moves=moves))
    run(cell, *edit)
    with pytest.raises(files.LoadError, match=f"have changed since .* {cause}"):
        files.from_text(text)
    run(cell)
    assert files.from_text(text).length == len(moves)


@FORMS
@pytest.mark.parametrize(
    "edit",
    [
        ("Take one or two stones.", "Take a stone or two."),
        ('takes {move.count}."', 'Takes {move.count}!"'),
        ("finish([self.seat])", "finish([1 - self.seat])"),  # which play has not reached
        ("position.pile = self.stones", "position.pile = position.at_first = self.stones"),
    ],
)
def test_an_edit_that_leaves_the_story_alone_does_not_matter(write, edit):
    text = write(Match(run(NIM)(), moves=UNDER_WAY))
    run(NIM, *edit)
    assert files.from_text(text).state.view(None).pile == 4


def test_a_kept_line_is_checked_too():
    text = files.to_text(Match(run(NIM)(), moves=WON).rewind(1))
    run(NIM, "finish([self.seat])", "finish([1 - self.seat])")
    with pytest.raises(files.LoadError, match="another result"):
        files.from_text(text)


@FORMS
def test_an_own_rule_that_has_been_edited_is_noticed(write):
    match = Match(neko.Game(2, own_rules=[run(SHOWER)]).stage(hands=["plain moderate deluxe"]), 1)
    text = write(match.apply("forage"))
    assert files.from_text(text, own_rules=[run(SHOWER)]).history == match.history
    with pytest.raises(files.LoadError, match="another position"):
        files.from_text(text, own_rules=[run(SHOWER, "[0][1:]", "[0][2:]")])


@pytest.mark.parametrize("name", ["mia-4.json", "mia-4.code.txt"])
def test_a_built_in_rule_that_has_been_edited_is_noticed(name, monkeypatch):
    monkeypatch.setattr(State, "winners", frozenset([0]))
    with pytest.raises(files.LoadError, match=f"The rules of {mia.Game.title} have changed"):
        files.load(KEPT / name)


@FORMS
def test_our_own_sentences_may_be_reworded(write, monkeypatch):
    matches = [*map(in_progress, GAMES), Match(kuhn.Game(), 1).play("bet").play("call")]
    texts, tell = [write(match) for match in matches], Position.tell
    monkeypatch.setattr(Event, "tell", lambda *_: "In other words.")
    monkeypatch.setattr(Position, "tell", lambda p, words, *s, **k: tell(p, f"So {words}", *s, **k))
    assert [files.from_text(text).history for text in texts] == [m.history for m in matches]


def test_a_file_that_is_resaved_is_still_checked_and_one_with_other_moves_is_another_game():
    saved = json.loads(files.to_text(Match(run(AUCTION)(rate=1.0), moves=SOLD)))
    run(AUCTION, "profit = 2", "profit = 3")
    with pytest.raises(files.LoadError, match="another result"):
        files.from_text(json.dumps(saved | {"moves": [m.upper() for m in SOLD]}, sort_keys=True))
    assert files.from_text(json.dumps(saved | {"moves": SOLD[:2]})).length == 2
    assert files.from_text(json.dumps(saved | {"options": {"rate": 2}})).state.payoffs == (1, 0)


@pytest.mark.slow
def test_sets_tell_the_same_story_in_every_run_of_python():
    cell = NIM.replace('"pile"', '"pile cats"').replace(
        "position.pile = self.stones",
        "position.pile, position.cats = 7, frozenset('abcdefg'); position.tell(str({*'abcdefg'}))",
    )
    script = f"{cell}\nfrom tabletop import Match, files\nprint(files.to_code(Match(Nim(), 1)))"
    codes = {
        subprocess.check_output(
            [sys.executable, "-c", script], env=os.environ | {"PYTHONHASHSEED": seed}
        )
        for seed in "12"
    }
    assert len(codes) == 1


@pytest.mark.parametrize("name", GAMES)
def test_the_code_of_every_moment_of_a_game_opens(name):
    match = in_progress(name, 120)
    for length in range(0, match.length + 1, 3):
        code = contents.write(match, length)
        assert files.from_code(code).state == match.state_at(length)

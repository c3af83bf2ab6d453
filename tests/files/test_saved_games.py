"""A saved game comes back whole, however an editor has treated it, or is refused with the cause."""

import itertools
import json
import pickle
import re

import pytest

from tabletop import Match, files, neko
from tabletop.files import document, limits
from tests.files.games import GAMES, endless, essence, in_progress, random_moves


def my_bot(view, rng):
    return view.moves[0]


def edited(**changes):
    return json.dumps(json.loads(files.to_text(in_progress())) | changes)


@pytest.mark.parametrize("name", GAMES)
def test_a_game_comes_back_with_its_lines_and_goes_on_the_same_way(name, tmp_path):
    match = in_progress(name, names=["Zoë", 'み"け\\'], bots={1: "random"})
    match.rewind(40).apply(match.state.moves()[-1]).rewind(30).apply(match.state.moves()[0])
    match.save(tmp_path / "game.json")
    loaded = Match.load(str(tmp_path / "game.json"))
    assert essence(loaded) == essence(match)
    assert loaded.lines
    assert loaded.run().history == match.run().history
    assert loaded.switch_line(0).state == match.switch_line(0).state


@pytest.mark.parametrize("length", range(14))
def test_loading_plays_nothing_even_if_chance_or_a_bot_is_to_move(length):
    assert files.from_text(files.to_text(in_progress(length=length))).length == length


@pytest.mark.parametrize("write", [files.to_text, files.to_code])
def test_a_custom_bots_seat_goes_to_the_default_bot_and_that_is_said(write):
    text = write(in_progress(bots={1: my_bot}))
    with pytest.warns(files.LoadWarning, match="Seat 1 .* 'my_bot'.* default bot takes over"):
        assert files.from_text(text).bots == {1: GAMES["neko"].default_bot}
    assert files.from_text(text, {1: my_bot}).bots == {1: my_bot}
    assert files.from_text(text, {1: None}).people == (0, 1, 2)


def test_a_bots_name_is_never_looked_up_as_code():
    match, notes = files.restore(edited(bots=["os.system", {"custom": "random"}]))
    assert set(match.bots.values()) == {match.game.default_bot}
    assert "no such bot" in notes[0]
    assert "holds no code" in notes[1]


def test_a_position_can_be_written_with_four_keys():
    text = '{"format": "tabletop", "version": 1, "game": "neko", "moves": ["deal two-story"]}'
    match = files.from_text(text)
    assert (match.game, match.history) == (neko.Game(), (neko.Deal("two-story"),))


RESAVED = {
    "BOM": lambda text: text.encode("utf-8-sig"),
    "two BOMs": lambda text: ("\ufeff" + text).encode("utf-8-sig"),
    **{
        encoding: lambda text, encoding=encoding: text.encode(encoding)
        for encoding in ["utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"]
    },
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "tabs": lambda text: json.dumps(json.loads(text), indent="\t"),
    "one line": lambda text: json.dumps(json.loads(text), separators=(",", ":")),
    "sorted keys": lambda text: json.dumps(json.loads(text), sort_keys=True),
    "upper case": lambda text: re.sub(r'".*?"', lambda it: it[0].upper(), text),
    "title case": lambda text: re.sub(r'".*?"', lambda it: it[0].title(), text).replace(
        "Zoë", "ZOË"
    ),
    "spaces and blank lines": lambda text: "\n\n" + text.replace("\n", "  \n\n"),
    "spaces in values": lambda text: re.sub(r'(?m)^    "(.*) (.*)"', r'    " \1  \2 "', text),
    "7.0": lambda text: re.sub(r'(": \d+),', r"\1.0,", text),
    "an upload": lambda text: memoryview(text.encode()),
}


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("how", RESAVED)
def test_a_resaved_game_is_the_same_game(name, how):
    match = in_progress(name, names=["ZOË", "A", "B", "C", "D", "E"][: GAMES[name].players])
    assert essence(files.from_text(RESAVED[how](files.to_text(match)))) == essence(match)


NAMES = [
    "Zoë",
    "みけ",
    "😺😺😺",
    "★☆♥",
    "Иван",
    "محمد",
    "अनन्या",
    "李",
    "ÉÈÀÇ",
    "To\uee72a",
    "coding: cp1252",
]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32-be"])
def test_no_name_misleads_the_reading_of_unicode(encoding):
    for names in itertools.combinations(NAMES, 3):
        text = files.to_text(in_progress(length=0, names=names))
        assert files.decode(text.encode(encoding)) == text


def test_a_save_in_plain_ascii_gets_no_warning():
    escaped = json.dumps(json.loads(files.to_text(in_progress(names=["Zoë"])))).encode("ascii")
    match, notes = files.restore(escaped)
    assert (match.names[0], notes) == ("Zoë", ())


def test_an_ansi_file_opens_and_the_guess_is_owned_up_to():
    match, notes = files.restore(files.to_text(in_progress(names=["Zoë"])).encode("cp1252"))
    assert match.names[0] == "Zoë"
    assert "Windows-1252" in notes[0]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_file_cut_anywhere_is_said_to_break_off(encoding):
    match = in_progress(length=12, names=["みけ"]).rewind(10)
    text = files.to_text(match).rstrip()
    for length in range(4, len(text)):
        data = text[:length].encode(encoding)
        with pytest.raises(files.LoadError, match=r"line \d+, column \d+: the file breaks off"):
            files.restore(data)
        with pytest.raises(files.LoadError):  # perhaps in the middle of a letter
            files.restore(data[:-1])


def test_an_edited_move_is_refused_with_file_place_and_rule(tmp_path):
    moves = [str(move) for move in random_moves(GAMES["neko"], 60)]
    moves[40] = "deal red"
    (tmp_path / "game.json").write_text(edited(moves=moves), encoding="utf-8")
    with pytest.raises(files.LoadError, match=r"^game.json: move 41, `deal red`: .*Rule N\d+"):
        Match.load(tmp_path / "game.json")


FAULTS = [
    ({"version": 5, "game": "chess", "extra": 1}, "newer format (version 5"),
    ({"version": "one"}, "version: this must be a whole number"),
    ({"format": "other"}, "not a saved game"),
    ({"game": "os"}, "game: this is 'neko', 'mia', 'kuhn', 'fight', 'one-round', 'dilemma', "),
    ({"game": "os"}, "'chicken' or 'signalling', not 'os'"),
    ({"options": {"players": 9}}, "options: Maigo-Neko takes 2 to 4 players"),
    ({"options": {"layout": "1##2/##x#"}}, "options: Layout row 2: 'x'"),
    ({"options": {"colour": 1}}, "no option 'colour'"),
    ({"seed": 1e30}, "seed: this must be a whole number"),
    ({"seed": True}, "seed: this must be a whole number"),
    ({"names": ["a", 7]}, "name 2: this must be text"),
    ({"names": ["a"] * 4}, "4 names for 3 players"),
    ({"bots": [None] * 4}, "4 for 3 players"),
    ({"bots": [3]}, "bots, seat 0"),
    ({"moves": "forage"}, "moves: this must be a list"),
    ({"moves": None}, "moves: this must be a list"),
    ({"moves": ["deal two-story", 4]}, "move 2: this must be text"),
    ({"move": []}, "has no 'move'"),
    ({"reasons": [{"after": 9, "move": "forage", "why": 7}]}, "reason 1: this must be text"),
    ({"story": [1, 2]}, "story: this is not what was saved"),
    ({"table": "[]"}, "table: this is not what a table saved"),
    ({"rewinds": [61]}, "there is no move 61"),
    ({"lines": [{"after": 61, "moves": []}]}, "kept line 1: there is no move 61"),
    ({"lines": [{"after": 2, "moves": ["forage"]}]}, "kept line 1, move 3, `forage`"),
    ({"moves": ["forage"] * (limits.MAX_MOVES + 1)}, "the limit is 200,000"),
    ({"lines": [{"after": 60, "moves": []}] * 1001}, "the limit is 1,000"),
    ({"lines": [{"after": 150_000, "moves": []}] * 2}, "kept line 2: the kept lines pass"),
    ({"moves": ["x" * 1001]}, "over 1,000 characters"),
]


@pytest.mark.parametrize(("changes", "message"), FAULTS, ids=[fault[1] for fault in FAULTS])
def test_a_fault_is_named(changes, message):
    with pytest.raises(files.LoadError, match=re.escape(message)):
        files.restore(edited(**changes))


NOT_GAMES = {
    "This is empty": b" \r\n",
    "not plain text": b"\0" * 100,
    "neither a saved game": b"Dear teacher,",
    "a notebook": b'{"cells": [], "nbformat": 4}',
    "not plain text, but application/zip": b"PK\x03\x04....",
    "line 1, column 2: this is not JSON": b"{\\rtf1}",
    "line 2, column ": b'{"moves":\n["a",]}',
    "line 1, column 1: this is not JSON": b'```json\n{"moves": []}\n```',
    "the limit is 10 levels": b'{"a":' + b"[" * 10 + b"]" * 10 + b"}",
    "This is not plain text": pickle.dumps(print),
    "Byte 8 is not CP1252": b'{"a": "\x81"}',
    "'seed' is given twice": b'{"seed": 1, "Seed": 2}',
    "line 2, column 3: this is not JSON": "{\n  “format”: 1}".encode(),
    "line 3, column 1: this is not JSON": b'{"moves": [\n"a"\n"b"]}',
    "line 1, column 3: this is not JSON: extra data": b"{}{}",
    "nested too deeply": b'{"a":' + b"[" * 500_000,
    "too many entries": b'{"a":[' + b"1," * 3_000_000,
    "over 4300 digits": b'{"seed": ' + b"9" * 100_000 + b"}",
    "the limit is 20,000,000 bytes": b" " * (limits.MAX_BYTES + 1),
}


@pytest.mark.parametrize("message", NOT_GAMES)
def test_what_is_no_game_is_told_apart(message):
    with pytest.raises(files.LoadError, match=re.escape(message)):
        files.restore(NOT_GAMES[message])


def test_nothing_is_written_that_could_not_be_read(monkeypatch):
    monkeypatch.setattr(document, "MAX_MOVES", 100)
    match = in_progress(length=60).rewind(9)
    for first in match.state.moves()[:2]:
        match.rewind(9).apply(first)
        while match.length < 45:
            match.apply(match.state.moves()[-1])
    match.rewind(9)
    assert files.from_text(files.to_text(match)).lines == match.lines[-2:] != match.lines
    for write in files.to_text, files.to_code:
        with pytest.raises(files.SaveError, match="101 moves"):
            write(in_progress(length=101))


@pytest.mark.slow
def test_a_game_of_20_000_moves_saves_hashes_pickles_and_shows():
    match = endless(20_000)
    loaded = files.from_text(files.to_text(match))
    assert hash(loaded.state) == hash(match.state)
    assert pickle.loads(pickle.dumps(loaded.state.view(0))) == match.state.view(0)
    assert pickle.loads(pickle.dumps(loaded.state)) == match.state
    assert files.from_code(files.to_code(loaded)).history == match.history
    assert loaded._repr_mimebundle_()[0]["image/png"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "  \r\n", "\n\n"])
def test_a_layout_file_in_any_encoding(encoding, end, tmp_path):
    rows = ["1###2", ".####", "3###4", "..##."]
    (tmp_path / "town.txt").write_bytes(end.join(["", *rows, "", ""]).encode(encoding))
    assert files.read_layout(tmp_path / "town.txt") == "/".join(rows)


def test_a_bad_layout_file_gives_file_row_and_mark(tmp_path):
    (tmp_path / "town.txt").write_text("1##2\n#x##\n####\n4##3\n", encoding="utf-16")
    with pytest.raises(files.LoadError, match=r"^town\.txt: Layout row 2: 'x'"):
        files.read_layout(tmp_path / "town.txt")

"""Gambit's files: reading, what each player is told, writing, and keeping such a game."""

import json
import os
import pickle
import random
import subprocess
import sys
from fractions import Fraction
from itertools import groupby, product
from pathlib import Path

import pytest

from tabletop import CHANCE, Match, files, kit, lab, neko, replay
from tabletop.art.display import picture_of
from tabletop.cli import main
from tabletop.examples import fight, kuhn
from tabletop.files import limits
from tabletop.kit.walking import walk

FOLDER = Path(__file__).with_name("gambit")
MARKET, SUNBEAM = FOLDER / "market.efg", FOLDER / "sunbeam.nfg"
EFG, NFG = (f'{kind} R "Test" {{ "A" "B" }}\n' for kind in ("EFG 2", "NFG 1"))
END = 't "" 0\n'
# B cannot tell whether A went round by the gate first.
GATE = f"""{EFG}c "" 1 "" {{ "gate" 1/2 "door" 1/2 }} 0
p "" 1 1 "" {{ "creep" }} 0  p "" 2 1 "" {{ "look" "sleep" }} 0 {END * 2}  p "" 2 1 0 {END * 2}"""
FORGETS = f'{EFG}p "" 1 1 "" {{ "on" "off" }} 0  p "" 1 1 0 {END} t "" 1 "" {{ 4 -4 }} {END}'


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / "game.efg").write_bytes(text if isinstance(text, bytes) else text.encode())
        return files.read_gambit(tmp_path / "game.efg")

    return read


def after(game, *moves):
    return Match(game, moves=moves, wait=True).state


def told(state, seat):
    return [event.tell(state.game.names) for event in state.view(seat).events]


def shape(game):
    """All that makes a game what it is: each line's mover, odds, payoffs and information set."""
    sets, found = {}, {}
    for line in walk(game, 10_000):
        state = line.state
        view = None if state.to_move in (None, CHANCE) else state.view(state.to_move)
        odds = [*state.chances().values()]
        found[line.texts] = state.to_move, odds, state.payoffs, sets.setdefault(view, len(sets))
    return found


def test_a_tree_has_exact_odds_and_adds_up_the_outcomes_on_the_way():
    game = files.read_gambit(MARKET)
    assert (game.title, game.names) == ("The fish market", ("Seller", "Buyer"))
    assert "whether the fish is fresh" in game.rules.markdown
    assert (
        r"Fresh \(chance 2\/3\)\, Ice \(Seller\)\, Buy \(Buyer\) | 2.5 | 1" in game.rules.markdown
    )
    assert game.start().view(0).facts_in_words(["Aiko", "Buyer"]) == [("Seller", "Aiko")]
    assert [*game.start().chances().values()] == [Fraction(2, 3), Fraction(1, 3)]
    assert after(game, "fresh", "ice", "buy").payoffs == (Fraction(5, 2), 1)
    assert after(game, "stale", "ice", "leave").payoffs == (Fraction(-7, 2), 0)
    end = after(game, "stale", "bare", "buy")
    assert (end.payoffs, end.winners) == ((3, -4), frozenset())
    assert not lab.check(game, progress=False).faults
    assert (Fraction(5, 3), Fraction(2, 3)) in [each.payoffs for each in lab.equilibria(game)]


def test_each_is_told_what_its_information_set_implies():
    state = after(files.read_gambit(MARKET), "stale", "ice")
    assert told(state, 1) == told(state, None) == ["Chance chose in secret.", "Seller chose Ice."]
    assert told(state, 0)[1:3] == [
        "Seller learned that chance chose Stale.",
        "Seller reached information set 2 (stale fish).",
    ]
    assert "chance chose Stale, then Seller chose Ice" in told(state.play("buy"), 1)[-2]


def test_both_forms_of_a_table_give_the_first_players_strategy_the_fastest_turn(read):
    game = files.read_gambit(SUNBEAM)
    assert game.start().choosers == (0, 1)
    assert game.payoffs["Hog", "Share"] == game.payoffs["Hog", "Nap"] == (3, Fraction(1, 2))
    assert game.payoffs["Share", "Nap"] == (0, 0)
    listed = read(f'{NFG} {{ 2 3 }} "A note." 2 2 3 .5 1/3 3 -1 -2e0 0 0 +3 5E-1')
    assert [*listed.payoffs.values()] == [*game.payoffs.values()]
    assert listed.choices == (("1", "2"), ("1", "2", "3"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_opens_as_an_editor_saved_it(read, encoding):
    text = MARKET.read_text(encoding="utf-8").replace("Seller", "Zoë")
    assert read(text.replace("\n", "\r\n").encode(encoding)) == read(text)


def test_a_file_that_is_not_unicode_opens_with_a_warning(read):
    with pytest.warns(files.LoadWarning, match="Windows-1252"):
        assert read(MARKET.read_bytes().replace(b"Seller", b"Zo\xeb")).names[0] == "Zoë"


def test_rounded_odds_are_scaled_with_a_warning(read):
    with pytest.warns(files.LoadWarning, match="scaled"):
        game = read(EFG + 'c "" 1 "" { "a" .333333 "b" .333333 "c" .333333 } 0 ' + END * 3)
    assert set(game.start().chances().values()) == {Fraction(1, 3)}


def random_tree(rng):
    """A file's text. Sets are shared at random, so turns are hidden and players forget."""

    def node(depth):
        if depth == 4 or rng.random() < 0.15 * depth:
            return END
        number, below = rng.randint(1, sets), node(depth + 1) + node(depth + 1)
        if rng.random() < 0.25:
            return f'c "" {number} "" {{ "x" 1/4 "y" 3/4 }} 0\n{below}'
        return f'p "" {rng.randint(1, 2)} {number} "" {{ "x" "y" }} 0\n{below}'

    sets = rng.choice([2, 6, 20])
    return EFG + node(0)


@pytest.mark.parametrize("seed", range(60))
def test_views_are_the_files_information_sets_and_nothing_on_the_way_tells_more(read, seed):
    text = random_tree(random.Random(seed))
    game, pairs, stories = read(text), set(), {}
    for row, line in zip(text.splitlines()[1:], walk(game, 100), strict=True):
        if row.startswith("p"):
            seat, name = line.state.to_move, tuple(row.split()[2:4])
            pairs.add((name, view := line.state.view(seat)))
            assert game.sample(view, random.Random(0)).view(seat) == view
            match = Match(game, moves=line.moves, wait=True)
            states = [match.state_at(n) for n in range(match.length + 1)]
            watchers = [None] if seat in game.knowledge.forgetful else [None, seat]
            seen = [[view for view, _ in groupby(s.view(w) for s in states)] for w in watchers]
            assert stories.setdefault(name, (seen, len(match.beats))) == (seen, len(match.beats))
    assert len(pairs) == len(dict(pairs)) == len({view for _, view in pairs})
    assert not lab.check(game, progress=False).faults


def test_whose_turn_it_is_stays_secret_where_it_would_tell(read):
    game = read(GATE)
    waiting = after(game, "gate")
    assert waiting.view(0).to_move == 0
    assert waiting.view(1) == game.start().view(1)
    assert "secret whose move" in waiting.view(None).prompt()
    assert told(after(game, "door"), 1)[0] == (
        "B learned that one of these happened: chance chose gate, then A chose creep; or chance "
        "chose door."
    )
    assert Match(game, moves=["gate", "creep", "look"]).beats == (1, 2, 3)


def test_a_player_who_forgets_is_played_so_and_is_not_solved_as_one_who_remembers(read):
    game = read(FORGETS)
    assert game.start().view(0) == after(game, "on").view(0)
    assert "imperfect recall" in game.rules.markdown
    for call in lab.solve, lab.equilibria:
        with pytest.raises(ValueError, match="forget"):
            call(game)


ODD = [
    "",
    " ",
    "Up",
    "up",
    "up (2)",
    "a;b",
    "{}",
    "<img src=x>",
    "\x1b[2J",
    'say \\"hi\\"',
    "move 1",
]
ODD += ["x" * 200, "x" * 201, "two\nlines", "\u202e"]


@pytest.mark.parametrize("kind", ["efg", "nfg"])
def test_odd_labels_become_distinct_moves_and_stay_text(read, tmp_path, kind):
    labels = " ".join(f'"{label}"' for label in ODD)
    head = 'R "<img src=x> **X2 [a](b)\x1b" { "<img src=x>" "" }'
    comment = '"<img src=x>\n# Head\x07"'
    if kind == "efg":
        game = read(f'EFG 2 {head} {comment} p "" 1 1 "" {{ {labels} }} 0 {END * len(ODD)}')
    else:
        game = read(f"NFG 1 {head} {{ {{ {labels} }} 1 }} {comment} {'0 0 ' * len(ODD)}")
    texts = [str(move) for move in game.start().moves()]
    assert texts[:5] == ["move 1 (2)", "move 2", "Up", "up (3)", "up (2)"]
    assert 'say "hi"' in texts
    assert game.names == ("<img src=x>", "Player 2")
    assert not lab.check(game, progress=False).faults
    for text in texts:
        match = Match(game, 0, {1: "random"}, moves=[text])
        assert str(match.history[0]) == text
        assert all(map(str.isprintable, match.state.view(0).describe().splitlines()))
    match = Match(game, 0, {1: "random"}, moves=["<img src=x>"])
    assert "<img src=x" not in replay.to_html(match) + picture_of(match.state.view(0), None).svg()
    for suffix in "efg", "nfg":
        files.write_gambit(game, tmp_path / f"again.{suffix}")
        again = files.read_gambit(tmp_path / f"again.{suffix}")
        assert (again.title, again.start().moves()) == (game.title, game.start().moves())


TWO = 'p "" 1 1 "" { "l" "r" } 0\n'
WIDE = 'p "" 1 1 "" { ' + '"" ' * 999 + "} 0 "
BAD = {
    "": "This is empty",
    "hello": "line 1: EFG or NFG",
    'EFG 3 R "" { "A" }': "line 1: the version",
    'EFG 2 R "" { }': "line 1: a game needs at least one player",
    'EFG 2 R "" {' + '"" ' * 11: "line 1: there are too many players: the limit is 10",
    EFG + TWO + END: "line 3: the file breaks off where a node",
    EFG + END * 2: "line 3: the game is complete, but",
    EFG + 't "oops 0': "line 2: a quotation mark is never closed",
    EFG + 'x "" 0': "line 2: a node (c, p or t) should come here, not 'x'",
    EFG + 'p "" 3 1': "line 2: there is no player 3",
    EFG + 'p "" 1 1 0': "line 2: information set 1 is new",
    EFG + 'p "" 1 1 "" { } 0': "line 2: information set 1 has no moves",
    EFG + TWO + 'p "" 1 1 "" { "l" } 0': "line 3: information set 1 was given other moves",
    EFG + 'c "" 1 "" { "a" 1/2 "b" 0.49 } 0': "line 2: these probabilities add up to 0.99",
    EFG + 'c "" 1 "" { "a" 2 "b" -1 } 0': "line 2: a probability cannot be -1",
    EFG + 't "" 1': "line 2: outcome 1 is new",
    EFG + 't "" 0 "" { 1 1 }': "line 2: outcome 0 must pay nothing",
    EFG + 't "" 1 "" { 1,5 2,5 }': "line 2: this has 4 payoffs for 2 players",
    EFG + TWO + 't "" 1 "" { 1 2 }\nt "" 1 "" { 2 1 }': "line 4: outcome 1 was given other",
    EFG + 't "" 1 "" { 1/0 0 }': "line 2: a payoff should come here, not '1/0'",
    EFG + 't "" 1 "" { nan 0 }': "line 2: a payoff should come here",
    EFG + 't "" 1 "" { 1e999 0 }': "line 2: '1e999' is too large",
    EFG + 't "" 1 "" { 1e-999 0 }': "line 2: '1e-999' has over",
    EFG + 't "" 1 "" { 1e999999999 0 }': "line 2: a payoff should come here",
    EFG + 'p "" 1 1 "" { "on" } 1 "" { 1e30 0 } t "" 1': "line 2: the outcomes on the way here",
    EFG + 't "" ' + "9" * 5000: "has over",
    EFG + 'p "" 1 1 "" { "on" } 0\n' * 300: "line 203: the tree is too deep: the limit is 200",
    EFG + WIDE * 60: "there are too many nodes: the limit is 50,000",
    EFG + " " * limits.MAX_GAMBIT_BYTES: "too large to read: the limit is 2,000,000 bytes",
    NFG + "{ 2 }": "line 2: the game has 2 players, but strategies for 1",
    NFG + "{ 2 0 }": "line 2: each player needs at least one strategy",
    NFG + "{ 2 9999999999 }": "line 2: there are too many strategies",
    NFG + "{ 999 999 }": "line 2: the table has 998,001 cells",
    NFG + "{ 1 2 }\n1 2 3": "line 3: the file breaks off where a payoff",
    NFG + '{ 1 1 }\n{ { "" 1 2 } }\n2': "line 4: there is no outcome 2",
    NFG + '{ 1 1 }\n{ { "" 1 2 3 } } 1': "line 3: a } after 2 payoffs should come here",
}


@pytest.mark.parametrize(("text", "cause"), BAD.items(), ids=range(len(BAD)))
def test_a_bad_file_gets_its_line_and_cause_and_so_does_a_save_that_holds_it(read, text, cause):
    with pytest.raises(files.LoadError) as refusal:
        read(text)
    assert str(refusal.value).startswith("game.efg: ")
    assert cause in str(refusal.value)
    saved = json.loads(files.to_text(Match(files.read_gambit(MARKET), 0)))
    saved["options"]["text"] = text
    with pytest.raises(files.LoadError) as refusal:
        files.from_text(json.dumps(saved))
    assert cause in str(refusal.value)


@pytest.mark.parametrize("path", [MARKET, SUNBEAM], ids=["efg", "nfg"])
def test_a_save_with_any_option_spoilt_is_refused(path):
    saved = json.loads(files.to_text(Match(files.read_gambit(path), 0)))
    for option, value in product(saved["options"], [7, None, {"a": 1}, [[1]], "\x1b", "\ud800"]):
        spoilt = saved | {"options": saved["options"] | {option: value}}
        with pytest.raises(files.LoadError):
            files.from_text(json.dumps(spoilt))


@pytest.mark.parametrize("path", [MARKET, SUNBEAM], ids=["efg", "nfg"])
def test_a_file_that_is_damaged_anywhere_opens_or_is_refused(read, path):
    rng, words, opened = random.Random(0), path.read_text(encoding="utf-8").split(" "), 0
    for _ in range(150):
        place, other = rng.randrange(len(words)), rng.choice(["", '"', "\\", "-1", *words])
        try:
            game = read(" ".join([*words[:place], other, *words[place + 1 :]]))
        except files.LoadError as error:
            assert "line" in str(error)
        else:
            (match := Match(game, 0, {0: "random", 1: "random"})).run()
            opened += match.state.to_move is None
    assert opened


@pytest.mark.parametrize("path", [MARKET, SUNBEAM], ids=["efg", "nfg"])
def test_the_game_is_kept_without_its_file(path, tmp_path):
    game = files.read_gambit(path)
    match = Match(game, 1, {1: "default"})
    assert pickle.loads(pickle.dumps(game)).title == game.title
    assert files.from_code(files.to_code(match)).state == match.state
    store = files.Autosaves(tmp_path)
    store.save(match)
    [entry] = store.unfinished()
    assert (entry.title, entry.open().match.state) == (game.title, match.state)
    code = f"import tabletop; print(tabletop.Match.load({str(entry.path)!r}).state.view(0))"
    printed = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert printed.strip() == match.state.view(0).describe()
    with pytest.raises(files.LoadError, match="read_gambit"):
        files.load(path)


def test_saves_from_the_first_release_with_such_games_still_open():
    tree, table = (files.load(FOLDER / f"{name}-saved.json") for name in ("market", "sunbeam"))
    assert (tree.game.title, tree.state.payoffs) == ("The fish market", (Fraction(5, 2), 1))
    assert (table.names, table.state.payoffs) == (("Tabby", "Calico"), (Fraction(1, 3), 3))


def test_a_large_game_saves_but_says_that_it_has_no_share_code(read):
    match = Match(read(f'{EFG} "{"word " * 5000}" {TWO}{END * 2}'), 0)
    assert files.from_text(files.to_text(match)).game == match.game
    with pytest.raises(files.SaveError, match="too large for a share code"):
        files.to_code(match)


STAG = kit.matrix({("stag", "stag"): (4, Fraction(1, 3)), ("hare", "stag"): (3, 0)})


@pytest.mark.parametrize("game", [kuhn.Game(), fight.Game(), STAG], ids=repr)
def test_a_written_tree_is_the_same_game(game, tmp_path):
    files.write_gambit(game, tmp_path / "out.EFG")
    again = files.read_gambit(tmp_path / "out.EFG")
    assert (again.title, again.names, shape(again)) == (game.title, game.names, shape(game))


def test_a_written_table_is_the_same_game_or_its_plans(tmp_path):
    for game in STAG, files.read_gambit(SUNBEAM):
        files.write_gambit(game, tmp_path / "out.nfg")
        assert files.read_gambit(tmp_path / "out.nfg") == game
    files.write_gambit(files.read_gambit(MARKET), tmp_path / "out.nfg")
    table = files.read_gambit(tmp_path / "out.nfg").payoffs
    assert len(table) == 16
    assert table["Ice, Bare", "Buy, Leave"] == (Fraction(5, 3), Fraction(2, 3))


def test_what_cannot_be_written_leaves_the_old_file(tmp_path):
    (old := tmp_path / "old.efg").write_text("kept")
    with pytest.raises(kit.GameTooLarge, match="50,000"):
        files.write_gambit(neko.Game(), old)
    with pytest.raises(kit.GameTooLarge, match="the limit is 1,000"):
        files.write_gambit(kit.matrix({(n,): (n,) for n in range(1001)}), old)
    with pytest.raises(ValueError, match=r"\.efg or \.nfg"):
        files.write_gambit(STAG, tmp_path / "old.txt")
    with pytest.raises(files.SaveError, match="folder does not exist"):
        files.write_gambit(STAG, tmp_path / "nowhere" / "new.nfg")
    assert (os.listdir(tmp_path), old.read_text()) == (["old.efg"], "kept")


@pytest.mark.parametrize("command", ["play", "room"])
def test_the_command_refuses_a_bad_file_in_one_line(command, tmp_path, capsys):
    (bad := tmp_path / "bad.efg").write_text(EFG + TWO)
    for words, cause in (
        ([bad], "bad.efg: line 2: the file breaks off"),
        ([tmp_path / "none.nfg"], "none.nfg: No such file"),
        ([MARKET, "--players", "3"], "leave out players"),
    ):
        assert main([command, *map(str, words)]) == 1
        assert cause in capsys.readouterr().err

"""A share code restores the position, survives the mail, and is never misread."""

import html
import quopri
import textwrap

import pytest

from tabletop import Match, State, files, mia, neko
from tabletop.files.share_code import spelling
from tests.files.games import GAMES, essence, in_progress, random_moves


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("length", [0, 1, 7, 60, 400])
def test_a_code_restores_the_match(name, length):
    match = in_progress(name, length, seed=-(2**127), names={1: "みけ <b>"})
    match.rewind(match.length * 9 // 10)
    assert essence(files.from_code(files.to_code(match)), False) == essence(match, False)


def test_a_code_keeps_every_option():
    tiles = [tile.replace("cross", "plus") for tile in neko.TILES]
    roles = ("agent", "boss", "killer", "killer")
    for game in neko.Game(2, "strip", tiles=tiles), mia.Game(5, roles=roles, fidget_odds=0.1):
        match = Match(game, moves=random_moves(game, 40), wait=True)
        for write in files.to_code, files.to_text:
            assert files.from_text(write(match)).state == match.state


def test_the_code_follows_undo_rewind_and_new_moves():
    match = in_progress(length=80)
    for length in 80, 50, 51, 20:
        files.to_code(match)
        match.rewind(length).apply(match.state.moves()[-1]).apply(match.state.moves()[0])
        assert files.from_code(files.to_code(match)).history == match.history


def test_a_whole_game_fits_three_lines_of_a_mail():
    assert len(files.to_code(in_progress("neko", 400))) < 3 * 78
    assert len(files.to_code(in_progress("mia", 400))) < 3 * 78


def test_a_code_does_not_depend_on_the_order_of_legal_moves_or_on_the_dice(monkeypatch):
    match = in_progress(length=200)
    code, moves = files.to_code(match), State.moves
    monkeypatch.setattr(State, "moves", lambda state: moves(state)[::-1])
    monkeypatch.delattr(State, "roll")
    assert files.from_code(code).history == match.history


def test_under_other_rules_a_code_is_refused_and_not_misread(monkeypatch):
    code, moves = files.to_code(in_progress(length=200)), State.moves
    monkeypatch.setattr(State, "moves", lambda state: moves(state)[-3:])
    with pytest.raises(files.LoadError, match="do not fit this version's rules"):
        files.from_code(code)


def test_twins_that_differ_in_one_secret_have_codes_with_no_group_in_common():
    def groups(role):
        match = Match(mia.Game(), 1, moves=[f"deal {role}"], wait=True)
        return set(files.to_code(match).split("-")[1:-2])

    assert groups("agent")
    assert not groups("agent") & groups("boss")


def wrapped(code, before="", after=""):
    return "\r\n".join(before + code[at : at + 23] + after for at in range(0, len(code), 23))


MAILED = {
    "wrapped": wrapped,
    "quoted twice": lambda code: wrapped(code, "> > ", "  "),
    "quoted with initials": lambda code: wrapped(code, " AB> "),
    "in a letter": lambda code: f'Hi Mia 1st! Maigo-Neko 2, purr. Try "{code}".\n-- \nPurr, Ann',
    "among words of JSON": lambda code: f'{{Re: cats}} Try your own "moves" from here: {code}',
    "and quoted below": lambda code: f"{code}\n\nOn Monday you wrote:\n{wrapped(code, '> ')}",
    "lower case": str.lower,
    "no dashes": lambda code: code.replace("-", ""),
    "smart dashes": lambda code: code.replace("-", "\u2011\u200b\xa0"),
    "look-alikes": lambda code: code.replace("0", "O").replace("1", "l"),
    "full-width": lambda code: "".join(chr(ord(letter) + 0xFEE0) for letter in code),
    "quoted-printable": lambda code: quopri.encodestring(f"{code} \n".encode()).decode(),
    "HTML": lambda code: html.escape(wrapped(code, "> ")).replace("\r\n", "<br>&nbsp;"),
    "indented": lambda code: textwrap.indent(wrapped(code), "\t"),
    "in a terminal's log": lambda code: f"\x1b[1mcode:\x1b[0m {code}",
    "in a UTF-16 file": lambda code: code.encode("utf-16"),
}


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("how", MAILED)
def test_a_code_survives_the_mail(name, how):
    match = in_progress(name)
    assert files.restore(MAILED[how](files.to_code(match))).match.state == match.state


def test_every_slip_of_one_letter_is_refused():
    code = files.to_code(in_progress("mia", 12)).replace("-", "")
    slips = {code[:n] for n in range(len(code))}
    for n, letter in enumerate(code):
        slips |= {code[:n] + other + code[n + 1 :] for other in "0123456789ABCDEFGHJKMNPQRSTUVWXYZ"}
        slips |= {code[:n] + code[n + 1 :], code[:n] + code[n + 1 : n + 2] + letter + code[n + 2 :]}
        if 0 < n < len(code) - 2:  # a letter more at either end is just the text around it
            slips.add(code[:n] + letter + code[n:])
    for slip in slips - {code, "M1" + code[2:]}:
        with pytest.raises(files.LoadError):
            files.from_code(slip)


def test_a_refusal_names_the_cause():
    code, other = files.to_code(in_progress()), files.to_code(in_progress("mia"))
    for text, cause in {
        code[:40]: "cut short",
        code[:12] + code[18:]: "mistyped, or a part of it is missing",
        code[:13] + "U" + code[14:]: "group 3 cannot hold 'U'",
        code.replace("NEKO3", "NEKO2"): "mistyped",
        code.replace("NEKO3", "NEKO4"): "newer format",
        f"{code} or {other}": "2 different codes",
        f"About Neko 2: {code[:12] + code[18:]}": "mistyped",
        "hello": "no share code here",
        "A" * 1_000_001: "too long",
        spelling.seal("mia", [7]): "do not fit",
    }.items():
        with pytest.raises(files.LoadError, match=cause):
            files.from_code(text)

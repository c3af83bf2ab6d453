"""A solver's number is right, or there is none: beginners' slips, by kind, in every walk."""

import pickle
import random
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest

from tabletop import IllegalMove, Match, files, kit, lab
from tabletop.adapters.kit import outline
from tabletop.kit.walking import walk
from tests.cell_games import AUCTION, run

CUPS = """
import collections, datetime, itertools, random, secrets, time
from time import time as now
import numpy as np
from tabletop import kit

DICE, NUMPYS, TICKS = random.Random(1), np.random.default_rng(1), itertools.count()
DECK, KEPT, ONE = [*range(99)], {}, 1

class Box:
    def __init__(self):
        self.count = 0

class Hide(kit.Move):
    cup: int

class Lift(kit.Move):
    cup: int

class Hiding(kit.Chance):
    def moves(self, position):
        return [Hide(0), Hide(1), Hide(2)]

    def play(self, position, move):
        position.pea = (None, move.cup)
        position.tell(f"It is under {move.cup}.", only=[1])  # hiding

class Lifting(kit.Decision):
    box: object = None

    def moves(self, position):
        return [Lift(0), Lift(1), Lift(2)]

    def play(self, position, move):
        position.tell(f"Cup {move.cup} is lifted.")  # lifting
        position.pay(*((2, -2) if move.cup == position.pea[1] else (-1, 1)))

class Cups(kit.Game):
    private = "pea"

    def set_up(self, position):
        position.pea = (None, None)  # setting up
        position.then(Hiding(), Lifting(0))
"""
HIDES, LIFTS = "[Hide(0), Hide(1), Hide(2)]", "[Lift(0), Lift(1), Lift(2)]"
CODE_OF_TWINS = (
    "KITGM2-RATQF-0WVGP-K9396-18V7K-NABVR-RMG4W-SNT1Q-"
    "BBDG0-E3D63-AVFHQ-E3393-T475N-3RJY9-C3HJ3-PURR"
)
QUIET = {"progress": False}


def cups(*edits, **lines):
    """Each keyword adds a line of code where the comment of that name is."""
    for place, line in lines.items():
        edits += (f"  # {place.replace('_', ' ')}", f"\n        {line}")
    return run(CUPS, *edits)()


def value(game):
    assert (findings := lab.check(game, **QUIET)), findings
    return lab.solve(game, 50, **QUIET).value


def refused(game):
    """The fault for which every walk refuses the game. The checker words it in the same way."""
    walks = [
        lambda: lab.solve(game, 1, **QUIET),
        lambda: lab.exploitability(game, "uniform", **QUIET),
        game.all_moves,
        lambda: outline(game),
    ]
    problems = set()
    for ask in walks:
        with pytest.raises(kit.FaultyGame) as caught:
            ask()
        problems.add((fault := caught.value.fault).problem)
    assert str(fault) in str(pickle.loads(pickle.dumps(caught.value)))
    [found] = [it for it in lab.check(game, **QUIET).faults if it.kind == fault.kind]
    assert fault.kind == "crash" or problems == {found.problem}
    return fault


@pytest.mark.parametrize(
    ("luck", "name"),
    [
        ("random.random()", "`random`"),
        ("DICE.random()", "`random`"),
        ("random.Random().random()", "`random`"),
        ("np.random.rand()", "`random`"),
        ("NUMPYS.random()", "`random`"),
        ("np.random.default_rng().random()", "`random`"),
        ("secrets.randbelow(9)", "`random`"),
        ("time.time()", "the clock"),
        ("now()", "the clock"),
        ("datetime.date.today().day", "the clock"),
    ],
)
@pytest.mark.parametrize(("place", "length"), [("setting_up", 0), ("hiding", 1), ("lifting", 2)])
def test_luck_that_is_no_chance_step_is_refused_though_it_seldom_shows(luck, name, place, length):
    fault = refused(cups(**{place: f"position.is_rare = {luck} < 0"}))
    assert (fault.kind, len(fault.moves)) == ("changed state", length)
    assert f"uses {name}" in fault.problem


def test_luck_is_found_in_a_list_of_moves_and_on_one_line_alone():
    assert refused(cups(LIFTS, f"random.sample({LIFTS}, 3)")).moves == ("hide 0",)
    rarely = "position.x = move.cup == position.pea[1] == 2 and random.random() < 1e-9"
    assert refused(cups(lifting=rarely)).moves == ("hide 2", "lift 2")


@pytest.mark.parametrize(
    ("held", "change"),
    [
        ("[]", ".append(1)"),
        ("{'n': 0}", "['n'] += 1"),
        ("set()", ".add(move)"),
        ("((), ([],))", "[1][0].append(1)"),
        ("collections.deque([1, 2, 3, 4])", ".rotate()"),
        ("np.zeros(2)", "[0] += 1"),
        ("Box()", ".count += 1"),
        ("iter(range(99))", ".__next__()"),
    ],
)
def test_a_change_to_an_earlier_state_is_refused(held, change):
    made = {"setting_up": f"position.held = {held}"}
    fault = refused(cups(**made, lifting=f"position.held{change}"))
    assert fault.moves == ("hide 0", "lift 0") and "changed `held`" in fault.problem
    assert value(cups('private = "pea"', 'public = "held"', **made)) == pytest.approx(0)


@pytest.mark.parametrize(
    "lines",
    [
        {"lifting": "position.x = DECK.pop()"},
        {"lifting": "position.x = next(TICKS)"},
        {"hiding": "KEPT['pea'] = move.cup", "lifting": "position.pea = None, KEPT['pea']"},
        {"hiding": "global PEA; PEA = move.cup", "lifting": "position.pea = None, PEA"},
        {"hiding": "Cups.pea = move.cup", "lifting": "position.pea = None, Cups.pea"},
    ],
)
def test_a_change_that_is_kept_outside_the_position_is_refused(lines):
    assert "kept outside the position" in refused(cups(**lines)).problem


def test_a_change_to_something_in_a_step_is_refused():
    game = cups("Lifting(0))", "Lifting(0, Box()))", lifting="self.box.count += 1")
    assert refused(game).kind == "changed state"


@pytest.mark.parametrize(
    "line",
    [
        "position.x = random.Random(7).random()",
        "KEPT['plays'] = KEPT.get('plays', 0) + 1",
        "position.time = DECK[move.cup]",
    ],
)
def test_what_only_looks_like_a_fault_is_solved(line):
    assert value(cups(lifting=line)) == pytest.approx(0)


@pytest.mark.parametrize(
    ("edits", "kind", "moves", "words"),
    [
        ((LIFTS, f"{LIFTS} * position.pea[1]"), "dead end", ("hide 0",), "Nobody has a move"),
        ((f"return {LIFTS}", LIFTS), "crash", ("hide 0",), "must return a list"),
        (("Lifting(0))", "Lifting(2))"), "crash", ("hide 0",), "no seat 2"),
        (("  # lifting", "; 1 / move.cup"), "crash", ("hide 0", "lift 0"), "ZeroDivisionError"),
        (("  # lifting", "; position.finish([])"), "crash", ("hide 0", "lift 0"), "ended twice"),
        (
            ("  # hiding", "; position.finish([]); position.then(Lifting(0))"),
            *("endless", ("hide 0",), "play goes on"),
        ),
        ((HIDES, "{Hide(cup): 1 for cup in (0, 1, 1)}"), "odds", (), "`hide 1` more than once"),
        ((HIDES, "{Hide(0): 0, Hide(1): 0.0}"), "crash", (), "Every weight"),
        *[
            ((HIDES, f"{{Hide(0): 2, Hide(1): {weight}}}"), "crash", (), "`hide 1` the weight")
            for weight in ("-1", "np.nan", "np.inf", "'1'", "None")
        ],
    ],
)
def test_a_slip_is_refused_with_the_moves_that_show_it(edits, kind, moves, words):
    fault = refused(cups(*edits))
    assert (fault.kind, fault.moves) == (kind, moves) and words in fault.problem


@pytest.mark.parametrize(
    "hides",
    [
        "{Hide(0): 0.1, Hide(1): 1 - 0.7, Hide(2): 0}",
        "{Hide(0): 1 / 3, Hide(1): 1}",
        "{Hide(0): np.float32(0.25), Hide(1): np.int64(3) / 4}",
        "{Hide(0): np.int64(1), Hide(1): np.int64(3)}",
        f"{{Hide(0): __import__('decimal').{Decimal('0.25')!r}, Hide(1): 0.75}}",
        "{Hide(0): 1e-12, Hide(1): 3e-12}",
        "[Hide(1), Hide(0), Hide(1), Hide(1)]",
        "map(Hide, [1, 0, 1, 1])",
        "{Hide(cup): [1, 0, 1, 1].count(cup) for cup in [1, 0, 1, 1]}",
    ],
)
def test_weights_of_any_kind_give_exact_odds(hides):
    game = cups(HIDES, hides)
    odds = {str(move): chance for move, chance in game.start().chances().items() if chance}
    assert odds == {"hide 0": Fraction(1, 4), "hide 1": Fraction(3, 4)}
    assert value(game) == pytest.approx(2 * 0.75 - 0.25, abs=1e-3)
    assert Match(game, 1).state.to_move == 0


def test_twin_cards_are_one_move_and_a_release_s_code_for_them_still_opens():
    game = cups(LIFTS, "[Lift(0), Lift(0), Lift(1), Lift(2)]", HIDES, f"{HIDES} * 2")
    view = Match(game, 1).state.view(0)
    assert list(map(str, view.moves)) == ["lift 0", "lift 1", "lift 2"]
    assert [*lab.solve(game, 9, **QUIET).policy(view).values()] == pytest.approx([1 / 3] * 3)
    assert list(
        map(
            str,
            files.from_code(CODE_OF_TWINS).history,
        )
    ) == ["hide 2", "lift 1"]


@pytest.mark.parametrize(
    "edits",
    [
        (", only=[1]", ""),
        ("only=[1]", "only=[0, 1]"),
        ("only=[1]", "only=[1], others=f'Psst: {move.cup}.'"),
        (", only=[1]", "", "(None, None)", "(-1, -1)"),
        (", only=[1]", "", "Hiding(kit.Chance)", "Hiding(kit.Decision)", "Hiding()", "Hiding(1)"),
    ],
)
def test_a_private_attribute_that_is_told_to_all_is_a_leak(edits):
    fault = refused(cups(*edits))
    assert (fault.kind, fault.moves, fault.other_moves) == ("leak", ("hide 0",), ("hide 1",))
    assert "`pea` is private" in fault.problem


@pytest.mark.parametrize(
    "edits",
    [
        ("  # hiding", "; position.tell(f'It is {move.cup % 2}, give or take 2.')"),
        ("  # hiding", "; position.tell(f'After all, {move.cup}.')"),
        ("(None, move.cup)", "(None, 2 - move.cup)", "(None, None)", "(9, 9)", ", only=[1]", ""),
    ],
    ids=["a hint", "a showdown", "a known value changed in the open"],
)
def test_telling_something_of_a_private_attribute_is_no_leak(edits):
    assert lab.check(cups(*edits), **QUIET)


def test_the_order_of_the_moves_gives_the_solver_no_secret():
    game = cups(LIFTS, f"sorted({LIFTS}, key=lambda move: move.cup == position.pea[1])")
    with pytest.raises(kit.FaultyGame, match="order of its `moves`"):
        lab.solve(game, **QUIET)


@pytest.mark.parametrize("dice", [random.choice, lambda moves: moves[np.random.randint(3)]])
def test_a_strategy_that_rolls_its_own_dice_is_refused(dice):
    with pytest.raises(ValueError, match="rolls dice"):
        lab.exploitability(cups(), lambda view: dice(view.moves), **QUIET)


def test_a_faulty_game_can_be_played_but_not_sampled():
    match = Match(game := cups(", only=[1]", ""), 1)
    with pytest.raises(IllegalMove, match="not legal now"):
        match.play("hide 0")
    with pytest.raises(kit.FaultyGame):
        game.sample(match.state.view(0), random.Random(0))


def test_what_a_walk_found_is_forgotten_when_one_cell_is_run_again():
    game, rng = cups(HIDES, "[*map(Hide, DECK[:3])]"), random.Random(0)
    view = game.start().play("hide 0").view(0)
    assert len(game.all_moves()) == 6 and game.sample(view, rng)
    game.set_up.__globals__["DECK"] = [0]
    assert {game.sample(view, rng).view(1).pea[1] for _ in range(20)} == {0}
    assert len(game.all_moves()) == 4


def test_the_walk_takes_three_players_and_any_payoffs():
    lines = list(walk(run(AUCTION)(3), 1000))
    assert len(lines) == 1 + 2 * (1 + 4 + 16 + 64)
    assert lines[-1].texts == ("prize 882", "pass", "pass", "pass")
    assert [mover for mover, _ in lines[-1].turns] == [kit.CHANCE, 0, 1, 2]


@pytest.mark.parametrize("ask", [lab.check, lambda game, **quiet: lab.solve(game, 1, **quiet)])
def test_work_grows_in_proportion_to_a_wide_chance_step(ask, monkeypatch):
    def calls(width):
        counted, usual = [], kit.Move.__str__
        with monkeypatch.context() as patch:
            patch.setattr(kit.Move, "__str__", lambda move: counted.append(1) or usual(move))
            patch.setattr("tabletop.core.state._exact", lambda weight: counted.append(1) or weight)
            ask(cups(HIDES, f"map(Hide, range({width}))"), **QUIET)
        return len(counted) + width

    assert calls(200) <= 11 * calls(20)

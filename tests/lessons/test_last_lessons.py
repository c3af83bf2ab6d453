"""Lessons 18 and 19, played alone and with a class, and the perfect code of lesson 11."""

from collections import Counter
from fractions import Fraction
from functools import partial

import pytest

from tabletop import Room
from tabletop.lessons.secret_cells import run_cell
from tabletop.table.moment import MomentSession
from tests.lessons import committed


def run(name, names, *texts):
    """Run the first code cell that holds each of these texts, and return the last one's value."""
    cells = [it.source for it in committed.LESSONS[name].cells if it.kind == "code"]
    for text in texts:
        code = next(cell for cell in cells if text in cell)
        code = code.replace("with_a_class = False", "with_a_class = 'Room' in globals()")
        code = code.replace("from tabletop import Room", "pass")
        code = code.replace("Moment, play", "Moment").replace(
            "neko_position, play", "neko_position"
        )
        shown = run_cell(code, names)
    return shown


def played(moment, moves, attempt=0):
    session = MomentSession(moment, attempt)
    for move in moves:
        session.match.play(move)
    return session.ending


def chicken(**more):
    names = {"play": lambda moment: moment, **more}
    cells = partial(run, "18_two_cats_one_fish", names)
    opening = cells("def against_kuro")
    cells("Today's tools", "with_a_class =", "def results")
    return names, cells, opening


def test_a_reader_alone_meets_their_own_rounds():
    names, cells, opening = chicken()
    assert names["results"](names["game"]).rehearsal
    for attempt, move in enumerate(["wait", "pounce", "wait"]):
        assert played(opening, [move], attempt).startswith(f"Round {attempt + 1}: ")
    assert played(cells("in_turn = chicken"), ["pounce"]).startswith("Round 1: ")
    at_once, in_turn = (names["results"](names[it]) for it in ("game", "in_turn"))
    assert [str(row.move) for row in at_once.rows] == ["wait", "pounce", "wait"]
    assert (len(in_turn.rows), at_once.rehearsal) == (1, "")
    assert all(data.plot(it).alt for data in (at_once, in_turn) for it in ("Rounds", "Tree"))


def test_a_pretend_kuro_mostly_gives_way_to_a_pounce():
    names, cells, _ = chicken()
    cells("in_turn = chicken")
    game = names["in_turn"]
    data = names["results"](game)
    rates = [[*data.policy(game.start().play(it).view(1)).values()][1] for it in ("pounce", "wait")]
    assert rates[0] < 0.3 < 0.7 < rates[1]


@pytest.mark.slow
def test_a_class_meets_its_own_data():
    names, cells, _ = chicken(Room=partial(Room, host="127.0.0.1", port=0, speed=1e6))
    room = names["room"]
    try:
        room.rehearse(6)
        for start, game in ("game=game)", "game"), ("in_turn = chicken", "in_turn"):
            cells(start)
            room.wait()
            data = names["results"](names[game])
            assert (data.game, data.students, len(data.rows)) == (names[game], 6, 60)
        with pytest.raises(ValueError, match="another game"):
            names["results"](names["game"])
    finally:
        room.close()


def test_the_values_by_hand_are_what_playing_the_last_turn_gives():
    names = {"play": lambda moment: moment}
    cells = partial(run, "19_luck_or_mistake", names)
    opening = cells("def last_turn")
    cells("Today's tools", "view = last_turn")
    names["after_guess"] = print
    cells("def value(")
    routes = {
        "walk moderate": ["step north", "step west"],
        "walk deluxe": ["step east", "step east", "step north"],
        "forage": [],
    }
    for move, steps in routes.items():
        ends = [played(opening, [move, *steps], n) for n in range(len(opening.starts))]
        wins = Counter(end.partition("!")[0] == "You are home" for end in ends)
        assert Fraction(wins[True], len(ends)) == names["values"][move]
    assert [*names["worlds"].values()] == [Fraction(3, 5), Fraction(2, 5)]


def test_the_shifted_answer_tells_tora_everything_and_the_gang_nothing():
    names = committed.names_in(committed.LESSONS["11_signal_or_stay_hidden"])
    run("11_signal_or_stay_hidden", names, "PLACES =", "def best_guess")
    blind = Fraction(1, 4)
    assert [*names["guesses"].values()][:4] == [blind, 1, blind, blind]
    assert [*names["guesses"].values()][4] == 1 - Fraction(3, 4) ** 4

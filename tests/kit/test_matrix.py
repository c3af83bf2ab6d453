"""Tables of payoffs, choosing at the same time, and games that nobody wins."""

import pickle
import random
from dataclasses import field
from fractions import Fraction
from itertools import product

import pytest

from tabletop import TRUTH, Match, files, kit, lab
from tabletop.core.markup import markdown
from tabletop.examples import kuhn

DILEMMA = {
    ("share", "share"): (0, 0),
    ("share", "grab"): (-2, 2),
    ("grab", "share"): (2, -2),
    ("grab", "grab"): (-1, -1),
}
PENNIES = {(a, b): (1, -1) if a == b else (-1, 1) for a, b in product("HT", repeat=2)}


class Say(kit.Move):
    number: int


class Saying(kit.Simultaneous):
    rule = "S1"

    def moves_for(self, position, seat):
        return [Say(n) for n in range(position.game.top)] if seat != 1 else []

    def play_all(self, position, moves):
        position.said += (moves,)
        position.tell(f"They say {moves[0].number} and {moves[2].number}.")


class Paying(kit.Pending):
    def proceed(self, position):
        total = sum(move.number for moves in position.said for move in moves if move)
        position.pay(1, 0, -1 + (total > position.game.bonus_over))


class Twice(kit.Game):
    """S1 Saying. Seats 0 and 2 say a number at the same time, in each of some rounds."""

    players = 3
    top: int = 2
    rounds: int = 2
    bonus_over: int = 99

    def set_up(self, position):
        position.said = ()
        position.then(*[Saying()] * self.rounds, Paying())


def test_random_tables_pay_what_they_say_and_save_whole(tmp_path):
    rng = random.Random(0)
    numbers = [0, -3, 10**20 + 1, 0.1, Fraction(1, 3), Fraction(-5, 2)]
    for players in 1, 2, 3, 4:
        ways = list(product(*(range(rng.randint(1, 3)) for _ in range(players))))
        rng.shuffle(ways)
        table = {way: tuple(rng.choices(numbers, k=players)) for way in ways}
        game = kit.matrix(table, title="Ours", names=["Row"])
        assert not lab.check(game).faults
        assert pickle.loads(pickle.dumps(game)).names[0] == "Row"
        for way, paid in table.items():
            match = Match(game, moves=map(str, way))
            assert match.state.payoffs == paid
        match.save(tmp_path / f"{players}.json")
        again = files.load(tmp_path / f"{players}.json")
        assert (again.state, again.game.title) == (match.state, "Ours")


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ([[1, 2]], "takes a dict"),
        ({"stag": (1, 2)}, "Each key is a tuple"),
        ({("a", "x"): (1, 2), ("a",): (1,)}, "Each key is a tuple"),
        ({("a", "x"): (1, 2), ("b", "y"): (1, 2)}, r"no payoffs for \('a', 'y'\)"),
        ({("a", "x"): 1}, "needs 2 payoffs"),
        ({("a", "x"): (1, "2")}, "has the payoff '2'"),
        ({("a", "x"): (1, float("nan"))}, "has the payoff nan"),
        ({("a",): (1,), ("A ",): (2,)}, "are one move"),
        ({(1,): (1,), ("1",): (2,)}, "twice"),
        ({("a;b",): (1,)}, "goes between moves"),
        ({("\x1b[2J",): (1,)}, "printable"),
        ({(n, n): (0, 0) for n in range(200)}, "40,000 ways to choose. The limit is 20,000"),
    ],
)
def test_a_bad_table_is_refused_with_the_cause(table, cause):
    with pytest.raises(ValueError, match=cause):
        kit.matrix(table)


def test_labels_stay_text_in_the_rules():
    rules = markdown(kit.matrix({("<i>|*a*", "[b](c)"): (1, 2)}).rules.markdown).text
    assert "<td>&lt;i&gt;|*a*</td>" in rules and "<td>[b](c)</td>" in rules


def test_nobody_learns_a_choice_until_all_have_chosen():
    start = Twice().start()
    assert start.choosers == (0, 2)
    for seat in 1, 2, None:
        assert start.play("say 0").view(seat) == start.play("say 1").view(seat)
    assert start.with_first(2).view(2) == start.play("say 1").view(2)
    assert start.view(0).prompt() == "Mikan chooses, at the same time as Yuki: say 0 or say 1."
    assert start.view(None).prompt() == "Mikan and Yuki choose at the same time."
    second = start.play("say 1").play("say 0")
    assert [str(event) for event in second.view(0).events] == [
        "Seat 0 secretly chooses: say 1. (S1)",
        "They say 1 and 0. (S1)",
    ]
    assert second.choosers == (0, 2) and not lab.check(Twice()).faults


def test_the_wrong_methods_for_a_simultaneous_step_are_refused():
    with pytest.raises(TypeError, match="moves_for"):
        type("Slip", (kit.Simultaneous,), {"moves": lambda self, position: []})


@pytest.mark.parametrize(("way", "paid"), DILEMMA.items())
def test_nobody_wins_a_dilemma_even_where_its_payoffs_add_up_to_nothing(way, paid):
    end = Match(kit.matrix(DILEMMA), moves=way).state
    assert not end.winners
    for seat in 0, None, TRUTH:
        view = end.view(seat)
        assert view.prompt() == f"Mikan gets {paid[0]} and Kuro gets {paid[1]}."
        assert not view.winners and "win" not in str(view) and "draw" not in str(view)


def test_somebody_wins_where_the_sum_is_constant():
    assert Match(kit.matrix(PENNIES), moves=["H", "T"]).state.winners == {1}
    assert kuhn.Game().has_winners and Twice().has_winners and Twice(top=9, rounds=5).has_winners


def test_a_written_game_is_found_to_have_no_winners_by_its_other_endings():
    assert not Match(Twice(bonus_over=3), moves=["say 0"] * 4).state.winners  # 1 ending in 16
    assert not Twice(top=9, rounds=5, bonus_over=55).has_winners  # 3 in 100, of billions


def test_a_game_with_a_dict_for_an_option_is_judged_too():
    class Noted(Twice):
        notes: dict = field(default_factory=dict)

    assert Noted().has_winners and not Noted(bonus_over=3).has_winners


def test_a_league_of_a_game_that_nobody_wins_shows_payoffs_alone():
    league = lab.league(kit.matrix(DILEMMA), "random", games=4, workers=1, progress=False)
    for shown in repr(league), league.to_csv():
        assert "mean payoff" in shown and "win" not in shown.replace("allowing", "")

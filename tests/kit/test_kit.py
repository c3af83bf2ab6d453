"""What a game gets for nothing from the kit."""

import ast
import inspect
import pickle
import random
from collections import Counter
from fractions import Fraction

import pytest

from tabletop import TRUTH, IllegalMove, Match, kit, mia, neko
from tabletop.examples import chicken, dilemma, fight, kuhn, one_round, signalling
from tests.kit.test_checker import Counting


def after(moves, game=None):
    return Match(game or kuhn.Game(), moves=moves.split(", "), wait=True).state


@pytest.mark.parametrize(
    ("moves", "payoffs"),
    [
        ("check, check", (-1, 1)),
        ("bet, fold", (1, -1)),
        ("bet, call", (-2, 2)),
        ("check, bet, fold", (-1, 1)),
        ("check, bet, call", (-2, 2)),
    ],
)
def test_kuhn_poker_pays_in_chips(moves, payoffs):
    state = after(f"deal jack, deal king, {moves}")
    assert state.payoffs == state.view(None).payoffs == payoffs
    assert state.winners == {payoffs.index(max(payoffs))}


def test_without_stakes_a_winner_is_paid_1():
    state = Match(neko.Game(3), 1, dict.fromkeys(range(3), "default")).run().state
    assert state.payoffs == tuple(int(seat in state.winners) for seat in range(3))
    assert sum(state.payoffs) == 1 and neko.Game(3).start().payoffs == (0, 0, 0)


def test_equal_payoffs_are_a_draw():
    draws = "draw plain, draw plain, draw moderate, draw moderate"
    state = after(f"{draws}, show plain, show moderate", fight.Game())
    assert (state.to_move, state.winners, state.payoffs) == (None, frozenset(), (0, 0))
    assert state.view(0).prompt() == "It is a draw."


def test_a_view_has_the_public_facts_and_its_own_private_ones():
    state = after("deal jack, deal king, bet")
    cards = [state.view(seat).card for seat in (0, 1, None, TRUTH)]
    assert cards == [("jack", None), (None, "king"), (None, None), ("jack", "king")]
    assert state.view(0) == after("deal jack, deal queen, bet").view(0)
    assert b"king" not in pickle.dumps((state.view(0).log, state.view(0).facts))
    assert repr(state.view(1)).split("\n")[1:] == [
        "Mikan is dealt a card.",
        "Kuro is dealt the king.",
        "Mikan bets.",
        "Stakes: 2, 1",
        "Kuro's card: king",
        "Kuro is to move: fold or call.",
    ]


def test_a_sentence_cites_its_steps_rule_from_the_docstring():
    events = after("deal jack, deal king, bet, call").view(None).events
    assert [event.rule for event in events] == ["K1", "K1", "K2", "K2", "K3", "X1"]
    assert kuhn.Game.rules["K2"].title == "Betting"
    assert "class Betting" in kuhn.Game.rules["K2"].source


def test_moves_are_read_from_text_and_refused_with_the_rule():
    state = after("deal jack, deal king")
    assert state.read(" BET ") is kuhn.Bet() is state.game.parse("bet")
    with pytest.raises(IllegalMove, match=r"not legal now.*K2.*Try `check` or `bet`"):
        state.play("fold")
    assert len(state.game.all_moves()) == 7


def test_a_large_game_plays_and_says_what_it_needs_for_more(monkeypatch):
    monkeypatch.setattr("tabletop.kit.exploring.MAX_STATES", 500)
    game = Counting(goal=60)
    match = Match(game, 1, {1: "default"}).play("add 2")
    with pytest.raises(IllegalMove):
        match.play("add 9")
    with pytest.raises(kit.GameTooLarge, match="write `all_moves`"):
        game.all_moves()
    assert game.sample(match.state.view(0), random.Random(0)) == match.state


def test_a_sample_fits_the_view_and_follows_chances_odds():
    state = after("draw deluxe, draw deluxe, draw plain, draw plain", fight.Game())
    view, rng = state.view(0), random.Random(0)
    guesses = [state.game.sample(view, rng) for _ in range(3000)]
    assert all(guess.view(0) == view for guess in guesses[:50])
    hands = Counter(guess.view(1).hand[1] for guess in guesses)
    assert hands["plain", "plain"] / 3000 == pytest.approx(11 / 22 * 10 / 21, abs=0.025)


def test_a_game_from_a_cell_has_defaults_and_options():
    class HighCard(kit.Game):
        players = 3
        player_counts = range(2, 5)
        cards: tuple = (1, 2)

    assert (HighCard.name, HighCard.title, HighCard().players) == ("high-card", "High card", 3)
    assert HighCard(2, cards=[1, 2]) == HighCard(2)
    with pytest.raises(ValueError, match="takes 2, 3 or 4 players"):
        HighCard(5)
    with pytest.raises(NotImplementedError, match="set_up"):
        HighCard().start()
    with pytest.raises(ValueError, match="takes 2 players"):
        kuhn.Game(3)


@pytest.mark.parametrize(
    ("slip", "cause"),
    [
        (lambda position: position.pay(1), "a number for each of 2 seats"),
        (lambda position: position.pay(1, "2"), "a number for each of 2 seats"),
        (lambda position: position.finish(0), r"such as \[0\]"),
        (lambda position: position.finish([2]), "no seat 2"),
        (lambda position: position.tell("{} wins."), "one seat for each"),
        (lambda position: position.tell("Psst.", only=0), r"such as \[0\]"),
    ],
)
def test_an_authors_slip_is_named(slip, cause):
    with pytest.raises(ValueError, match=cause):
        slip(kit.Position(kuhn.Game()))


def test_an_event_has_default_words_that_leave_out_what_is_hidden():
    class Peeked(kit.PublicEvent):
        seat: int
        card: str | None

    assert Peeked(1, "king").tell(["A", "B"]) == "Peeked: B, card king."
    assert Peeked(1, None).tell(["A", "B"]) == "Peeked: B."


@pytest.mark.parametrize("module", [kuhn, fight, one_round, dilemma, chicken, signalling])
def test_an_example_uses_the_public_kit_alone(module):
    nodes = list(ast.walk(ast.parse(inspect.getsource(module))))
    ours = [n for n in nodes if isinstance(n, ast.ImportFrom) and n.module.startswith("tabletop")]
    assert [(n.module, [name.name for name in n.names]) for n in ours] == [("tabletop", ["kit"])]
    used = [n for n in nodes if isinstance(n, ast.Attribute)]
    assert {n.attr for n in used if getattr(n.value, "id", "") == "kit"} <= set(kit.__all__)
    assert not [n.attr for n in used if n.attr.startswith("_")]


def test_the_examples_have_the_numbers_of_the_games_that_they_model():
    truth = neko.Game(2).start().view(TRUTH)
    cards = Counter(sum(truth.hands, truth.stock))
    assert {card: cards[card] for card in fight.COPIES} == fight.COPIES
    assert {card: truth.game.strength(card) for card in fight.STEPS} == fight.STEPS
    game = mia.Game()
    for manner, odds in (("subtle", game.subtle_odds), ("bold", game.bold_odds)):
        ways = one_round.NOTICED[manner]
        ours = [Fraction(ways.get(by, 0), sum(ways.values())) for by in ("all", "police", "none")]
        assert ours == list(map(Fraction, odds))
    assert Fraction(game.fidget_odds) == one_round.FIDGET


@pytest.mark.parametrize(("counts", "players"), [(range(3, 4), 3), ([5, 4], 4), (range(1, 4), 2)])
def test_a_game_is_made_for_a_number_of_players_that_it_takes(counts, players):
    class RPS(kit.Game):
        player_counts = counts

    assert RPS().players == players and RPS(max(counts)).players == max(counts)
    assert (RPS.title, RPS.name) == ("RPS", "r-p-s")  # saved games hold the name

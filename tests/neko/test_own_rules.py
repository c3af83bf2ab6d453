"""A card or a rule that is written outside the package plays everywhere."""

import random
import warnings
from fractions import Fraction

import pytest

from tabletop import TRUTH, IllegalMove, InexactWarning, Match, NotKnown, State, lab, neko
from tabletop.neko import events
from tests.neko import own_rules as own
from tests.neko.games import last, states
from tests.neko.positions import legal, play
from tests.neko.test_numbers import staged, told

pytestmark = pytest.mark.filterwarnings("error::tabletop.InexactWarning")

TIDY = [own.Rain, own.CoinToss, own.Balloon, own.Napping, own.KeepFood]
UNTIDY = [own.Whirlwind, own.Spill, own.Gift, own.Amnesia, own.MovingDay, own.Hoarding]


def raining(cats="d4.c b1.e", rule=own.Rain):
    return play(staged(cats, own_rules=[rule]), "forage, draw rain, draw plain")


def fighting(rule, hands=("plain", "deluxe")):
    return play(staged("a1.c b1.w", hands, own_rules=[rule]), "walk plain, step east")


def sample(view, seed=0):
    with pytest.warns(InexactWarning):
        return view.game.sample(view, random.Random(seed))


def test_a_new_accident_comes_once_unless_the_deck_says_otherwise():
    for deck, count in ({}, 1), ({"rain": 2}, 2):
        game = neko.Game(own_rules=[own.Rain], deck=deck)
        assert game.start().view(TRUTH).stock.count("rain") == game.deck["rain"] == count
        assert neko.Game(**game.options) == game
    assert "`rain` 2 (Accident)" in game.rules["N10"].text


def test_a_new_accident_is_drawn_in_the_open_and_plays_its_own_moves():
    state = raining()
    assert legal(state) == {"soak 1"}
    assert state.view(None).prompt() == "Mikan picks a move for Rain."
    assert state.view(None).phase == "accident"
    with pytest.raises(IllegalMove, match="Rain does not allow"):
        state.play("forage")
    state = play(state, "soak 1, step east, step east")
    assert "draws Rain, an Accident" in told(state) and "lets it rain on Seat 1" in told(state)
    assert (state.view(0).cats[1], state.view(0).dump) == ("c1.c", ("rain",))


def test_with_nothing_to_choose_it_proceeds():
    state = raining("d4.c b1.nw")
    assert "stays dry" in told(state) and state.to_move == 1


def test_a_cell_that_is_run_again_makes_another_game():
    class Rain(neko.NewAccident):
        def proceed(self, position):
            position.tell("Only a drizzle.")

    assert "drizzle" in told(raining(rule=Rain))
    assert legal(raining()) == {"soak 1"}


@pytest.mark.parametrize(
    ("name", "body", "cause"),
    [
        ("Dog", {"proceed": print}, "has a card called dog"),
        ("Fog", {}, "does nothing"),
        ("Fog", {"moves": print}, "needs play"),
        ("Fog", {"proceed": print, "__annotations__": {"depth": int}}, "depth needs a default"),
        ("Tuna", {"proceed": print}, "Tuna is not Food"),
    ],
)
def test_an_accident_that_cannot_work_says_why(name, body, cause):
    with pytest.raises(ValueError, match=cause):
        neko.Game(own_rules=[type(name, (neko.NewAccident,), body)], food={"tuna": 1})


def test_a_coin_settles_a_fight():
    state = fighting(own.CoinToss)
    assert set(state.chances().values()) == {Fraction(1, 2)}
    assert state.view(0).prompt() == "Chance picks a move for Coin Toss."
    assert sample(state.view(0)).chances() == state.chances()
    for side, winner in ("heads", 0), ("tails", 1):
        after = play(state, f"toss {side}, draw plain")
        assert f"Seat {winner} wins the fight." in told(after)
        assert after.to_move == winner and legal(after, "chase") and not after.view(0).dump[1:]


def test_the_larger_hand_wins_a_fight():
    assert "Seat 0 wins" in told(fighting(own.LargerHand, ["plain plain plain", "deluxe"]))
    assert "Seat 1 wins" in told(fighting(own.LargerHand, ["plain deluxe", "plain"]))


def test_only_a_cat_in_the_fight_can_win_it():
    class Rigged(neko.steps.Fighting):
        def proceed(self, position):
            self.win(position, "visitor")

    with pytest.raises(ValueError, match="seat 0 or seat 1, not 'visitor'"):
        fighting(Rigged)


def test_a_sample_and_the_bots_keep_to_a_replaced_step():
    state = staged("a1.c d4.c", ["plain plain deluxe truck"], own_rules=[own.KeepFood])
    view = play(state, "forage, draw plain").view(0)
    assert view.own_rule is own.KeepFood
    assert view.moves == sample(view).moves() == (neko.Discard("truck"),)
    assert neko.default_bot(view, random.Random(0)) == neko.Discard("truck")


def test_beliefs_warn_at_the_callers_line_unless_the_rule_is_exact():
    view = raining().view(0)
    for ask in neko.beliefs, neko.updates, neko.last_update:
        with pytest.warns(InexactWarning, match="no account of Rain") as caught:
            ask(view)
        assert [warning.filename for warning in caught] == [__file__]
    with pytest.warns(InexactWarning):
        neko.expected_information(view, neko.HOUSES[0])

    class Rain(own.Rain):
        exact = True

    assert neko.beliefs(raining(rule=Rain).view(0)) == neko.beliefs(view, warn=False)


def test_a_sample_still_follows_the_cards_where_a_rule_moves_none():
    view = last(states(neko.Game(2, own_rules=[own.Rain]), 0, most_moves=7)).view(0)
    assert {sample(view, n).view(1).hand for n in range(5)} == {("plain", "plain", "moderate")}


@pytest.mark.parametrize("rules", [TIDY, UNTIDY, *([rule] for rule in UNTIDY)], ids=str)
def test_bots_finish_without_a_warning_and_every_sample_gives_the_view_back(rules):
    deck = dict.fromkeys(neko.Game(own_rules=rules).own_accidents, 2)
    game, rng = neko.Game(3, own_rules=rules, deck=deck), random.Random(0)
    for n, state in enumerate(states(game, 1, [neko.default_bot, neko.greedy_bot] * 2)):
        if n % 25 == 0:
            seat = rng.choice([0, 1, None, TRUTH])
            assert sample(state.view(seat), n).view(seat) == state.view(seat)
            try:
                assert sum(neko.beliefs(state.view(seat), 0, warn=False).values()) == 1
            except NotKnown:
                assert own.MovingDay in rules
    assert state.winners


def test_hands_that_take_every_card_do_not_hang_a_draw():
    def forager(view, rng):
        return view.moves[-1]

    no_accidents = dict.fromkeys(neko.Game().cards.accidents, 0)
    game = neko.Game(2, own_rules=[own.Hoarding], deck=no_accidents)
    view = last(states(game, 0, [forager] * 2, most_moves=80)).view(0)
    assert sum(view.hand_sizes) == 32
    assert any(isinstance(event, events.NothingToDraw) for event in view.events)


def test_a_reward_is_given_up_when_only_accidents_are_left():
    position = staged("a1.c d4.c", own_rules=[own.Hoarding])._position.copy()
    position.stock = dict.fromkeys(position.stock, 0) | {"dog": 1}
    position.then(neko.steps.SafeDrawing(0, 1))
    assert State(position).play("draw dog").to_move == 0


def test_a_search_copes_in_silence():
    state = play(staged("d4.c b1.e", own_rules=TIDY), "forage, draw balloon, draw plain")
    with warnings.catch_warnings(action="error"):
        move = lab.search_bot(4, horizon=30)(state.view(0), random.Random(0))
    assert isinstance(move, own.Land)


def test_a_match_finds_own_moves_again():
    match = Match(raining().play("soak 1"))
    assert str(match.history[-1]) == "soak 1"

"""N32: twin games that differ only in a secret look the same to all who may not know it."""

import pickle

import pytest

from tabletop import TRUTH, IllegalMove, neko
from tests.neko.positions import arrange, play

OTHERS = "deal two-story, deal blue, deal fence, deal one-story, deal red, deal flowerbed"
INTO_A_HOUSE = "walk moderate, step east, flip lane1 0, step north"  # two-story yellow fence
HOMES_WITH_YELLOW_ROOFS = "one-story yellow tree", "two-story yellow fence"
TO_A_FIGHT = "forage, draw truck, forage, draw plain, forage, draw plain, truck d1.c"


def game(moves="", home="one-story yellow tree"):
    deal = ", ".join(f"deal {card}" for card in home.split())
    return play(neko.Game(3).start(), f"{deal}, {OTHERS}, {moves}".rstrip(", "))


def who_can_tell(one, other):
    assert one.view(TRUTH) != other.view(TRUTH)
    seats = {seat for seat in (None, 0, 1, 2) if one.view(seat) != other.view(seat)}
    for seat in {None, 0, 1, 2} - seats:
        assert hash(one.view(seat)) == hash(other.view(seat))
        assert repr(one.view(seat)) == repr(other.view(seat))
    return seats


def test_n32_nobody_sees_the_deal():
    assert who_can_tell(game(), game(home="two-story red fence")) == set()


@pytest.mark.parametrize("clue", ["", ", disclose roof"])
def test_n32_only_the_next_seat_sees_the_house_cards_and_whether_it_had_a_choice(clue):
    one_match, three = (game(INTO_A_HOUSE + clue, home) for home in HOMES_WITH_YELLOW_ROOFS)
    assert who_can_tell(one_match, three) == {1}
    assert three.view(1).homes[0] == ("two-story", "yellow", "fence")


def test_n32_only_the_drawer_sees_a_food_or_lucky_card():
    assert who_can_tell(game("forage, draw deluxe"), game("forage, draw truck")) == {0}


def test_n32_everyone_sees_an_accident():
    assert who_can_tell(game("forage, draw dog"), game("forage, draw mouse")) == {None, 0, 1, 2}


def test_n32_a_card_for_a_fight_is_hidden_until_both_have_picked():
    plain, moderate = (game(f"{TO_A_FIGHT}, show {card}") for card in ("plain", "moderate"))
    assert who_can_tell(plain, moderate) == {0}
    assert (plain.view(0).picked, plain.view(1).picked) == ("plain", None)
    assert who_can_tell(plain.play("show plain"), moderate.play("show plain")) == {None, 0, 1, 2}


def test_n32_the_end_adds_only_the_winners():
    def won(losers_home, losers_hand):
        homes, hands = ["one-story yellow tree", *[losers_home] * 2], ["plain", losers_hand]
        state = arrange("b2.n d1.c d4.c", hands, {"b2": "cross1 0"}, homes=homes, knows=[0])
        return play(state, "walk plain, step west")

    one, other = won("two-story red fence", "truck"), won("one-story blue flowerbed", "deluxe")
    assert one.winners == {0}
    assert who_can_tell(one, other) == {1}


def test_a_view_holds_no_link_to_the_secrets():
    view = game("forage, draw deluxe", home="one-story yellow tree").view(2)
    assert b"deluxe" not in pickle.dumps(view)
    assert b"yellow" not in pickle.dumps(view)


def refusal(state, move):
    with pytest.raises(IllegalMove) as caught:
        state.play(move)
    return str(caught.value), caught.value.nearest


@pytest.mark.parametrize("move", ["disclose nothing", "disclose", "forage"])
def test_a_refused_clue_does_not_list_the_matches(move):
    one, other = (game(INTO_A_HOUSE, home) for home in HOMES_WITH_YELLOW_ROOFS)
    assert refusal(one, move) == refusal(other, move)


def test_a_refusal_at_a_draw_does_not_list_the_stock():
    both = "forage, draw {0}, forage, draw {0}, forage"
    assert refusal(game(both.format("truck")), "draw") == refusal(
        game(both.format("mrs-cat")), "draw"
    )

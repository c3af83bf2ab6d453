"""N12 to N21: a turn.

cross1, unturned, has the houses nw (one-story yellow tree: seat 0's home) and se (seat 1's):

    nw-n
       |
     w-c-e
       |
       s-se
"""

import pytest

from tabletop import CHANCE, IllegalMove
from tests.neko.positions import arrange, legal, odds, play, table

B1, B2 = {"b1": "cross1 0"}, {"b2": "cross1 0"}


def test_n12_one_action_a_turn_and_forage_is_always_there():
    assert legal(arrange("a1.c d1.c")) == {"forage"}
    state = arrange("a1.c d1.c", ["plain mrs-cat truck shortcut"], B2)
    assert {move.verb for move in state.moves()} == {
        "walk",
        "shortcut",
        "truck",
        "mrs-cat",
        "forage",
    }
    assert table(state.play("mrs-cat")).dump == ("mrs-cat",)


def test_n13_food_is_owed_in_steps_that_never_go_back():
    state = play(arrange("a1.c d1.c", ["plain moderate"], B1), "walk plain moderate, step east")
    assert legal(state) == {"step east"}  # a move, though it is the only one
    with pytest.raises(IllegalMove, match=r"straight back.*N13"):
        state.play("step west")
    state = play(state, "step east, step south")
    assert (table(state).cats[0], state.to_move) == ("b1.s", 1)


def test_n13_a_new_move_may_go_back():
    state = arrange("b2.c d1.c", ["plain plain", "plain"], B2)
    state = play(state, "walk plain, step east, forage, draw plain, walk plain, step west")
    assert table(state).cats[0] == "b2.c"


def test_n13_loops_are_fine():
    state = arrange("b2.c a1.c", ["plain deluxe"], {"a1": "cross1 0"}, layout="center")
    state = play(state, "walk plain deluxe, step east, step south, step west, step north")
    assert table(state).cats[0] == "b2.c"


def test_n14_cards_are_played_only_for_a_walk_that_can_be_finished():
    state = arrange("b1.nw d1.c", ["plain moderate"], B1, piece="b1.c")
    assert legal(state, "walk") == {"walk plain"}
    with pytest.raises(IllegalMove, match=r"exactly 2 steps.*N14"):
        state.play("walk moderate")


def test_n14_no_step_into_a_dead_end_that_is_too_short():
    state = arrange("b1.c d1.c", ["deluxe"], B1).play("walk deluxe")
    assert legal(state) == {"step east", "step south", "step west"}  # north holds only two steps


def test_n14_after_a_bad_tile_the_walk_goes_as_far_as_it_can():
    # In a town one tile high, this lane would lead on to c1, but for the piece.
    state = arrange("a1.c e1.c", ["deluxe deluxe deluxe"], layout="1#2#3#4#########", piece="c1.c")
    state = play(state, "walk deluxe deluxe deluxe, step east, flip cross3 0, step east")
    assert legal(state) == {"step north", "step east", "step south"}
    state = state.play("step east")
    assert (table(state).cats[0], state.to_move) == ("b1.e", 1)


def test_n15_a_shortcut_goes_to_a_white_spot_on_another_tile_around():
    tiles = {"b1": "lane1 0", "c2": "cross1 0", "d3": "fork1 0"}
    state = arrange("b1.c d1.c", ["shortcut"], tiles, piece="c2.c")
    assert legal(state, "shortcut") == {f"shortcut c2.{gate}" for gate in "nesw"}


def test_n16_the_truck_goes_to_another_lot_without_the_piece():
    state = arrange("a1.c d1.c", ["truck"], piece="a4.c")
    assert legal(state, "truck") == {"truck d1.c", "truck d4.c"}


@pytest.mark.parametrize("moves", ["walk plain, step east", "shortcut c2.w", "truck d1.c"])
def test_n17_ending_on_a_cat_starts_a_fight(moves):
    hands = ["plain shortcut truck", "plain", "plain"]
    state = play(arrange("b2.e c2.w d1.c", hands, B2 | {"c2": "lane1 0"}), moves)
    assert (table(state).phase, state.to_move) == ("fight", 0)


@pytest.mark.parametrize(
    ("home", "choices"),
    [
        ("one-story yellow fence", {"disclose shape", "disclose roof"}),
        ("two-story red tree", {"disclose garden"}),
        ("two-story red fence", {"disclose nothing"}),
    ],
)
def test_n18_the_next_seat_always_moves_and_picks_among_the_matches(home, choices):
    state = arrange("b2.n d1.c", ["plain"], B2, homes=[home, "two-story blue fence"])
    state = play(state, "walk plain, step west")
    assert (state.to_move, legal(state)) == (1, choices)


def test_n18_a_face_up_card_is_not_shown_again():
    state = arrange("b2.n d1.c", ["plain plain plain", "plain"], B2)
    state = play(state, "walk plain, step west, disclose roof, forage, draw plain")
    assert table(state).disclosed[0] == (None, "yellow", None)
    state = play(state, "walk plain, step east, forage, draw plain, walk plain, step west")
    assert legal(state) == {"disclose shape", "disclose garden"}


def test_n18_only_a_cat_that_holds_the_house_remembers():
    state = arrange("b1.n b1.nw", ["plain moderate", "plain deluxe"], B1)
    state = play(state, "walk plain, step west, show moderate")
    won, lost = (
        play(state, f"show {card}, draw plain, chase east") for card in ("plain", "deluxe")
    )
    assert table(won).phase == "remember"
    assert table(lost).phase == "turn"


def test_n18_no_forced_move_makes_a_cat_remember():
    state = arrange("a1.c b2.w", ["plain"], B2)
    state = play(state, "forage, draw mouse, mouse 1, step east, step north, step west")
    assert (table(state).cats[1], table(state).phase) == ("b2.nw", "turn")


def test_n19_mrs_cat_gives_four_draws_and_no_accident_happens():
    state = play(arrange("a1.c d1.c", ["mrs-cat"]), "mrs-cat, draw dog, draw plain, draw crow")
    assert table(state).dump == ("mrs-cat", "dog", "crow")
    state = state.play("draw mouse")
    assert (state.view(0).hand, state.to_move) == (("plain",), 1)


def test_n19_after_four_accidents_the_draws_go_on():
    state = arrange("a1.c d1.c", ["mrs-cat"])
    state = play(state, "mrs-cat, draw dog, draw crow, draw mouse, draw meeting, draw construction")
    assert state.to_move is CHANCE
    assert state.play("draw truck").to_move == 1


@pytest.mark.parametrize(
    ("spot", "hand", "draws"),
    [("b2.nw", "plain", 2), ("a1.c", "", 2), ("a1.c", "plain", 1), ("b2.c", "", 1)],
)
def test_n20_how_many_draws(spot, hand, draws):
    state = play(arrange(f"{spot} d1.c", [hand], B2), "forage" + ", draw deluxe" * draws)
    assert state.to_move == 1


def test_n20_of_two_accidents_one_happens():
    state = play(arrange("a1.c d1.c"), "forage, draw mouse, draw dog")
    assert legal(state) == {"accident dog", "accident mouse"}
    assert play(state, "accident dog, dog d4.c from north").to_move == 1
    twins = play(arrange("a1.c d1.c"), "forage, draw construction, draw construction, block d4.c")
    assert twins.to_move == 1


def test_n20_an_accident_is_dumped_only_after_the_last_draw():
    state = play(arrange("a1.c d1.c", stock="dog"), "forage, draw dog")
    assert "draw dog" not in odds(state)


def test_n21_home_wins_only_with_all_three_cards_face_up():
    remembers = play(arrange("b2.n d1.c", ["plain"], B2, knows=[0]), "walk plain, step west")
    assert (remembers.winners, remembers.to_move, remembers.moves()) == ({0}, None, ())
    forgot = play(arrange("b2.n d1.c", ["plain"], B2), "walk plain, step west, disclose roof")
    assert (forgot.winners, forgot.to_move) == (set(), 1)


def test_n21_a_cat_wins_however_it_got_there_so_two_can():
    state = arrange("b2.nw b2.w", [], B2, knows=[0, 1])
    state = play(state, "forage, draw mouse, draw plain, mouse 1, step east, step south, step east")
    assert state.winners == {0, 1}

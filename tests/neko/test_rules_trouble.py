"""N22 to N31: Accidents, running and fighting."""

import pytest

from tabletop import CHANCE, neko
from tests.neko.positions import arrange, legal, odds, play, table

B2 = {"b2": "cross1 0"}
ROW = {"b2": "cross1 0", "c2": "cross2 0"}


def accident(card, state):
    return play(state, f"forage, draw {card}")


def test_n22_the_crow_takes_a_card_from_another_hand():
    state = accident("crow", arrange("a1.c d1.c d4.c", ["plain", "", "plain plain truck"]))
    assert legal(state) == {"crow 2"}
    state = state.play("crow 2")
    assert odds(state) == {"lose plain": "2/3", "lose truck": "1/3"}
    assert table(state.play("lose truck")).dump == ("crow", "truck")


def test_n22_with_nobody_to_rob_nothing_happens():
    assert accident("crow", arrange("a1.c d1.c", ["plain"])).to_move == 1


def test_n23_the_drawer_walks_another_cat_three_steps():
    state = accident("mouse", arrange("a1.c b2.w", ["plain"], ROW))
    assert legal(state) == {"mouse 1"}
    state = play(state, "mouse 1, step east, step east")
    assert state.to_move == 0
    assert table(state.play("step east")).cats == ("a1.c", "c2.w")


def test_n24_the_piece_moves_to_a_free_face_up_spot():
    state = accident("construction", arrange("a1.c d1.c", ["plain"], piece="a4.c"))
    assert legal(state) == {"block d4.c"}
    assert table(state.play("block d4.c")).piece == "d4.c"


def test_n24_with_no_free_spot_nothing_happens():
    state = accident("construction", arrange("a1.c d1.c d4.c a4.c", ["plain"]))
    assert (state.to_move, table(state).piece) == (1, None)


def test_n25_cats_on_the_tiles_around_are_gathered_clockwise():
    state = accident("meeting", arrange("b2.c c2.c d4.c a1.c", ["plain"], ROW, piece="b2.n"))
    assert legal(state) == {f"gather 1 b2.{cell}" for cell in ["nw", "w", "e", "s", "se"]}
    state = play(state, "gather 1 b2.nw, gather 3 b2.e")
    assert (table(state).cats, table(state).phase) == (("b2.c", "b2.nw", "d4.c", "b2.e"), "turn")


def test_n25_a_lot_has_no_room():
    state = accident("meeting", arrange("a1.c b2.c", ["plain"], B2))
    assert (table(state).cats, state.to_move) == (("a1.c", "b2.c"), 1)


def test_n26_on_the_dogs_spot_a_cat_runs_away_from_where_it_came():
    state = accident("dog", arrange("a1.c b2.c", ["plain"], ROW))
    assert len(state.moves()) == 4 * (4 + 7 + 7)
    assert table(state.play("dog b2.c from west")).cats[1] == "c2.c"


def test_n26_elsewhere_it_runs_on_as_the_dog_reaches_it_whatever_the_piece():
    state = accident("dog", arrange("a1.c b2.e", ["plain"], ROW, piece="b2.c"))
    assert table(state.play("dog b2.nw from east")).cats[1] == "c2.e"


def test_n26_the_drawer_runs_first_and_a_cat_that_was_moved_does_not_run():
    state = accident("dog", arrange("b2.w b2.e", ["plain"], ROW, piece="c2.w"))
    state = state.play("dog b2.w from west")  # seat 0 is stopped by the piece, on top of seat 1
    state = play(state, "draw plain, chase west, flip lane4 0")
    assert (table(state).cats, table(state).phase) == (("b2.e", "a2.e"), "turn")


def test_n27_a_run_turns_by_itself_and_stops_at_a_dead_end():
    state = accident("dog", arrange("a1.c b1.c", ["plain"], {"b1": "cross1 0"}))
    state = state.play("dog b1.c from south")
    assert (table(state).cats[1], table(state).phase) == ("b1.nw", "turn")


def test_n27_the_runners_owner_picks_left_or_right():
    state = accident("dog", arrange("a1.c b2.s", ["plain"], {"b2": "fork1 0"}))
    state = state.play("dog b2.s from south")
    assert (state.to_move, legal(state)) == (1, {"step east", "step west"})


def fight(visitor_holds, host_holds):
    """Seat 0 walks in on seat 1, at b2.c."""
    state = arrange("b2.w b2.c", [f"plain {visitor_holds}", host_holds], ROW)
    return play(state, "walk plain, step east")


def winner(state):
    return next(e for e in table(state).events if isinstance(e, neko.events.Fought)).winner


@pytest.mark.parametrize(
    ("visitor", "host", "seat"),
    [
        ("deluxe", "moderate", 0),
        ("plain", "moderate", 1),
        ("plain", "truck", 0),
        ("moderate", "moderate", 1),
        ("shortcut", "mrs-cat", 1),
    ],
)
def test_n28_the_higher_card_wins_and_the_host_wins_ties(visitor, host, seat):
    state = play(fight(visitor, host), f"show {visitor}, show {host}")
    assert winner(state) == seat
    assert table(state).dump == ("plain", visitor, host)


@pytest.mark.parametrize(
    ("visitor", "host", "seat"), [("truck", "", 0), ("", "truck", 1), ("", "", 1)]
)
def test_n28_an_empty_hand_loses_and_nothing_is_spent(visitor, host, seat):
    state = fight(visitor, host)
    assert (winner(state), table(state).dump) == (seat, ("plain",))


def test_n29_the_winner_draws_past_accidents_and_trims():
    state = play(fight("", "plain plain plain plain"), "draw dog, draw crow")
    assert state.to_move is CHANCE
    state = state.play("draw deluxe")
    assert (state.to_move, legal(state)) == (1, {"discard plain", "discard deluxe"})


def test_n30_the_loser_runs_where_it_is_chased_and_may_fight_again():
    state = arrange("b2.w b2.c c2.c", ["plain truck", "", "plain"], ROW, piece="b2.n")
    state = play(state, "walk plain, step east, draw plain")
    assert (state.to_move, legal(state)) == (0, {"chase east", "chase south", "chase west"})
    began = [e for e in table(state.play("chase east")).events if e.rule == "N17"]
    assert [(e.visitor, e.host, e.spot) for e in began] == [(0, 1, "b2.c"), (1, 2, "c2.c")]


def test_n31_the_sixth_fight_in_a_row_sends_the_loser_to_where_it_began():
    state = arrange("b2.w b2.c c2.c", ["plain"], ROW)
    bounce = "draw plain, chase east, draw plain, chase west"
    state = play(state, f"walk plain, step east, {bounce}, {bounce}, draw moderate, chase east")
    state = state.play("draw moderate")
    assert (table(state).cats, table(state).phase) == (("b2.w", "b2.c", "c2.c"), "turn")


def test_n31_so_does_a_spot_with_no_open_street():
    state = arrange("a1.c b2.se", ["shortcut plain"], {"b2": "cross3 0"}, piece="b2.s")
    state = play(state, "shortcut b2.se, draw plain")
    assert table(state).cats == ("b2.se", "a1.c")


def test_routes_preview_a_dog_and_both_arms_of_a_fork():
    view = accident("dog", arrange("a1.c b2.s", ["plain"], {"b2": "fork1 0"})).view(0)
    routes = neko.routes(view, "dog b2.s from south")
    assert {(route.cat, route.end) for route in routes} == {(1, "c2.w"), (1, "a2.e")}

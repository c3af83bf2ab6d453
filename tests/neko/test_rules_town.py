"""N1 to N11: the town, and setting up."""

from collections import Counter

import networkx as nx
import pytest

from tabletop import CHANCE, TRUTH, neko
from tests.neko.positions import arrange, legal, odds, play, table


@pytest.mark.parametrize(
    ("layout", "lots"),
    [
        ("classic", "a1 d1 d4 a4"),
        ("center", "b2 c2 c3 b3"),
        ("alternating", "b1 d2 c4 a3"),
        ("strip", "a1 h1 h2 a2"),
        ("12####/.#/.##3##/.#..##/.4", "a1 b1 d3 b5"),
    ],
)
def test_n1_named_layouts_and_free_shapes(layout, lots):
    cats = table(neko.Game(4, layout).start()).cats
    assert cats == tuple(f"{lot}.c" for lot in lots.split())


@pytest.mark.parametrize(
    "text",
    [
        "....../.1##2./.####/.####/.4##3/..",
        "1##2\n####\n####\n4##3",
        "\n    1##2\r\n    ####\r\n    ####\r\n    4##3\r\n\r\n",
        "1##2 / #### / #### / 4##3",
        " Classic ",
    ],
)
def test_n1_gaps_at_the_rim_and_spelling_do_not_matter(text):
    assert neko.Game(layout=text) == neko.Game(layout="classic")


@pytest.mark.parametrize(
    ("layout", "message"),
    [
        ("1##2/##x#/####/4##3", "row 2: 'x' in column 3"),
        ("1##2/####/####/4##1", "row 4: '1' in column 4 is a second Lot"),
        ("1##2/####/####/4##", "no Lot '3'"),
        ("1##2/####/###/4##3", "11 Area tiles"),
        ("1##2/####/####/4##./....3", "row 5: '3' in column 5 is not joined"),
        ("1##2\n ####\n####\n4##3", "indented"),
        ("clasic", "no layout 'clasic'"),
        ("", "no layout"),
        (["1##2"], "as text"),
    ],
)
def test_n1_a_wrong_layout_names_its_fault(layout, message):
    with pytest.raises(ValueError, match=message):
        neko.Game(layout=layout)


def test_n2_a_spot_is_named_for_where_it_lies_on_the_map_now():
    town = table(arrange("a1.c d1.c", tiles={"b3": "cross4 90"})).town
    assert {spot: str(house) for spot, house in town.houses.items()} == {
        "b3.ne": "two-story red tree"
    }
    assert town.point("b3.ne") == (5, 6)


@pytest.mark.parametrize(
    ("tile", "streets"),
    [
        ("cross1", "n-c e-c s-c w-c nw-n se-s"),
        ("fork1", "w-c c-e c-s n-ne ne-e w-sw"),
        ("lane1", "w-nw nw-n n-c c-s s-se se-e"),
    ],
)
def test_n3_the_streets_of_each_kind(tile, streets):
    graph = table(arrange("a1.c d1.c", tiles={"b2": f"{tile} 0"})).graph
    inside = {frozenset([a[3:], b[3:]]) for a, b in graph.edges if a[:2] == b[:2] == "b2"}
    assert inside == {frozenset(street.split("-")) for street in streets.split()}
    assert graph.has_edge("b2.n", "b1.s")


def test_n3_lots_join_lots_and_the_rim_leads_nowhere():
    assert set(table(arrange("b2.c c2.c", layout="center")).graph["b2.c"]) == {
        "c2.c", "b3.c", "b1.s", "a2.e"
    }  # fmt: skip
    assert set(table(arrange("a1.c d1.c")).graph["a1.c"]) == {"b1.w", "a2.n"}


def test_n4_the_tiles_carry_the_houses_that_the_rule_lists():
    rows = [line.split("|")[1:4] for line in neko.rules["N4"].text.splitlines() if "story " in line]
    listed = {row[0].strip(): [h.strip() for h in row[1:] if h.strip()] for row in rows if row}
    built = {name: [str(h) for _, h in tile.houses] for name, tile in neko.Game().box.items()}
    assert built == listed
    assert sorted(h for houses in built.values() for h in houses) == sorted(map(str, neko.HOUSES))


def test_n5_every_unused_tile_and_turn_is_equally_likely():
    state = play(arrange("a1.c d1.c", ["plain"], {"c3": "lane1 0"}), "walk plain, step east")
    assert state.to_move is CHANCE
    assert Counter(odds(state).values()) == {"1/44": 44}
    assert not legal(state, "flip lane1")
    assert table(state.play("flip fork2 270")).town.houses["b1.nw"].garden == "tree"


def test_n6_diagonals_are_around():
    town = table(arrange("a1.c d1.c")).town
    assert town.around("a1") == ("b1", "a2", "b2")
    assert len(town.around("b2")) == 8


def test_n7_the_piece_closes_a_street_and_a_cat_does_not():
    state = arrange("b2.c b2.e", ["moderate"], {"b2": "cross1 0"}, piece="b2.n").play(
        "walk moderate"
    )
    assert legal(state) == {"step east", "step south", "step west"}
    passed = play(state, "step east, step east, flip lane4 0")
    assert table(passed).cats == ("c2.w", "b2.e")
    assert table(passed).phase == "turn"


@pytest.mark.parametrize("players", [1, 5, "3", 2.5, None])
def test_n8_two_to_four_cats(players):
    with pytest.raises(ValueError, match="2 to 4 players"):
        neko.Game(players)


def test_n9_house_cards_come_from_finite_piles():
    state = neko.Game(3).start()
    assert odds(state) == {"deal one-story": "1/2", "deal two-story": "1/2"}
    state = play(state, "deal two-story, deal red, deal fence")
    assert odds(state) == {"deal one-story": "3/5", "deal two-story": "2/5"}
    state = state.play("deal two-story")
    assert odds(state) == {"deal yellow": "2/5", "deal blue": "2/5", "deal red": "1/5"}
    state = play(state, "deal red, deal fence, deal one-story")
    assert odds(state) == {"deal yellow": "1/2", "deal blue": "1/2"}
    assert state.view(TRUTH).homes[0] == state.view(TRUTH).homes[1]


def test_n10_the_stock_is_the_deck_less_the_first_hands():
    truth = neko.Game(4).start().view(TRUTH)
    assert truth.hands == (("plain", "plain", "moderate"),) * 4
    assert Counter(truth.stock) == Counter(
        plain=3, moderate=4, deluxe=5, shortcut=4, truck=2, dog=1, crow=1, mouse=1, meeting=1
    ) + Counter({"mrs-cat": 2, "construction": 2})


def test_n10_a_draw_is_weighted_by_the_stock():
    state = arrange("a1.c d1.c", ["plain"], stock="plain plain plain dog").play("forage")
    assert odds(state) == {"draw plain": "3/4", "draw dog": "1/4"}


def test_n10_the_dump_becomes_the_stock_only_when_a_draw_finds_none():
    state = play(arrange("a1.c d1.c", ["plain", "plain"], stock="deluxe"), "forage, draw deluxe")
    assert (table(state).stock_size, len(table(state).dump)) == (0, 35)
    state = state.play("forage")
    assert (table(state).stock_size, table(state).dump) == (35, ())
    assert odds(state)["draw plain"] == "9/35"


def test_n11_trim_to_four():
    state = play(arrange("a1.c d1.c", ["plain plain deluxe truck"]), "forage, draw shortcut")
    assert legal(state) == {"discard plain", "discard deluxe", "discard shortcut", "discard truck"}
    state = state.play("discard plain")
    assert state.view(0).hand == ("plain", "deluxe", "shortcut", "truck")
    assert state.to_move == 1


def test_editing_a_views_graph_changes_no_game():
    state = arrange("b2.c d1.c", ["plain"], {"b2": "cross2 180"})
    before = table(state).graph
    edited = state.view(0).graph
    edited.remove_node("b2.n")
    edited.nodes["b2.c"]["house"] = "mine"
    edited.edges["b2.c", "b2.s"]["weight"] = 9
    assert nx.utils.graphs_equal(state.view(0).graph, before)
    assert "step north" in legal(state.play("walk plain"))

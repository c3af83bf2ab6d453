"""The town's graph runs the movement, and the copy in a view works with all of networkx."""

import copy
import dataclasses
import pickle

import networkx as nx
import pytest
from matplotlib.figure import Figure

from tabletop import neko
from tabletop.neko import streets
from tabletop.neko.board.compass import OFFSETS, OPPOSITE
from tests.neko.positions import arrange


@pytest.fixture(scope="module")
def view():
    tiles = {"b1": "cross1 0", "a2": "fork1 90", "b2": "lane2 270"}
    return arrange("a1.c d1.c", tiles=tiles, piece="b2.c").view(0)


def test_each_edge_names_the_spot_at_each_end(view):
    for graph in view.graph, view.town.graph:
        assert not graph.is_directed()
        for one, other, street in graph.edges(data=True):
            (way, ahead), (back, behind) = street.items()
            assert {ahead, behind} == {one, other} and back == OPPOSITE[way]
            (x0, y0), (x1, y1) = view.town.point(behind), view.town.point(ahead)
            length = abs(x1 - x0) + abs(y1 - y0)
            assert ((x1 - x0) / length, (y1 - y0) / length) == OFFSETS[way]
            assert graph[other][one] == street


def test_a_street_taken_out_of_the_graph_is_gone_from_the_game(view):
    lot = "a1.c"
    cut = dataclasses.replace(view.town, graph=view.town.graph.copy())
    cut.graph.remove_edge(lot, "b1.w")
    assert streets.walking_ways(view.town, None, lot, None, 1) == ("east", "south")
    assert streets.walking_ways(cut, None, lot, None, 1) == ("south",)
    assert streets.running_ways(cut, None, lot, "east") == ("south",)
    assert not streets.can_finish(cut, "a2.n", lot, None, 1)
    assert neko.distances(dataclasses.replace(view, town=cut), lot).get("b1.w") != 1


def test_nodes_say_what_is_there(view):
    graph, town = view.graph, view.town
    assert nx.get_node_attributes(graph, "house") == {at: town.houses.get(at) for at in graph}
    assert [at for at, blocked in graph.nodes(data="blocked") if blocked] == [view.piece]
    assert {at for at, face_down in graph.nodes(data="face_down") if face_down} == town.frontier
    facts = {"x": 1, "y": -1, "pos": (1, -1), "house": None, "blocked": False, "face_down": False}
    twins = graph, graph.copy(), nx.Graph(graph), copy.deepcopy(graph), graph.to_directed()
    for twin in (*twins, pickle.loads(pickle.dumps(graph))):
        assert {**twin.nodes["a1.c"]} == facts


def test_it_can_be_drawn(view):
    axes = Figure().subplots()
    nx.draw(view.graph, ax=axes)
    nx.draw(view.graph, nx.get_node_attributes(view.graph, "pos"), ax=axes)
    spots = axes.collections[-2].get_offsets().tolist()
    assert spots == [[facts["x"], facts["y"]] for facts in view.graph.nodes.values()]


def test_graphml_keeps_every_spot_street_and_fact(view, tmp_path):
    spot, house = next(iter(view.town.houses.items()))
    for graph in view.graph, view.graph.copy(), view.graph.subgraph(view.graph), view.town.graph:
        nx.write_graphml(graph, tmp_path / "town.graphml")
        read = nx.read_graphml(tmp_path / "town.graphml")
        assert nx.to_dict_of_dicts(read) == nx.to_dict_of_dicts(view.graph)
        if graph is not view.town.graph:
            assert read.nodes[spot]["house"] == str(house)
            assert read.nodes[view.piece]["blocked"] is True
            assert [read.nodes["a1.c"][name] for name in ("x", "y", "pos")] == [1, -1, "1,-1"]


def test_a_copy_of_the_shared_graph_is_free_to_change(view):
    shared = view.town.graph
    for twin in shared.copy(), nx.Graph(shared), shared.to_directed(), shared.to_undirected():
        twin.edges["a1.c", "b1.w"]["weight"] = twin.nodes["a1.c"]["seen"] = 9
        twin.remove_node("a2.n")
    assert nx.utils.graphs_equal(pickle.loads(pickle.dumps(shared)), shared)
    assert "weight" not in shared.edges["a1.c", "b1.w"] and "a2.n" in shared


@pytest.mark.parametrize(
    "edit",
    [
        lambda graph: nx.set_edge_attributes(graph, 9, "weight"),
        lambda graph: nx.set_node_attributes(graph, 9, "seen"),
        lambda graph: graph["a1.c"]["b1.w"].pop("east"),
        lambda graph: graph.subgraph(graph).nodes["a1.c"].update(seen=9),
        lambda graph: graph.graph.setdefault("notes", []),
        lambda graph: setattr(graph, "name", "mine"),
        lambda graph: graph.remove_node("a1.c"),
    ],
)
def test_the_shared_graph_refuses_every_edit(view, edit):
    with pytest.raises((TypeError, AttributeError, nx.NetworkXError), match=r"share|Frozen"):
        edit(view.town.graph)

"""The networkx graphs of a town: the one that games share, and the copy that a view hands out."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any, NoReturn, TypeAlias

import networkx as nx

from tabletop.core.values import FrozenDict
from tabletop.neko.board.compass import OPPOSITE, Spot, Street, direction_between, point_of

Adjacency: TypeAlias = Mapping[Spot, Mapping[Spot, Mapping[str, Spot]]]
"""networkx's form of a graph: for each node its neighbours, and for each of those the edge."""

_NOTHING: FrozenDict[str, Any] = FrozenDict()
_FROZEN = vars(nx.freeze(nx.Graph())) | {"graph": _NOTHING, "__networkx_cache__": None}


@lru_cache(maxsize=1 << 12)
def _edge(one: Spot, other: Spot) -> Mapping[str, Spot]:
    """Return a street's attributes, which name its two ends: {"east": "b2.e", "west": "b2.c"}."""
    way = direction_between(point_of(one), point_of(other))
    return FrozenDict({way: other, OPPOSITE[way]: one})


def adjacency(streets: Iterable[Street]) -> Adjacency:
    """Return these streets in networkx's form. The result cannot change, so graphs can share it."""
    graph = nx.Graph(list(streets))
    return {at: FrozenDict({to: _edge(*sorted([at, to])) for to in graph[at]}) for at in graph}


class SharedGraph(nx.Graph):  # type: ignore[type-arg]
    """A graph that refuses every change. `nx.freeze` alone leaves attributes open to edits."""

    @staticmethod
    def of(rows: Adjacency) -> "nx.Graph[Spot]":
        graph = object.__new__(SharedGraph)
        edges, nodes = FrozenDict(rows), FrozenDict(dict.fromkeys(rows, _NOTHING))
        # `adj` is usually a read-only wrapper, made again at each look. These rows need none.
        vars(graph).update(_FROZEN, _adj=edges, adj=edges, _node=nodes, _is_shared=True)
        return graph

    def __setattr__(self, name: str, value: object) -> None:
        if "_is_shared" in vars(self):  # networkx's copies and views are of this class too
            self.__delattr__(name)
        super().__setattr__(name, value)

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError("Games share this graph, so it cannot change: `view.graph` is yours.")


def without(graph: "nx.Graph[Spot]", spot: Spot) -> "nx.Graph[Spot]":
    """Return the graph without one spot.

    It is a copy, since a search of networkx's `restricted_view` is many times slower.
    """
    view = nx.restricted_view(graph, [spot], [])
    rows = {**graph.adj, **{beside: FrozenDict(view[beside]) for beside in graph[spot]}}
    del rows[spot]
    return SharedGraph.of(rows)


class SpotFacts(dict[str, Any]):
    """A node's attributes, whose `items()` give tuples and None as text, for networkx's writers.

    >>> facts = SpotFacts(pos=(4, -1), house=None, blocked=False)
    >>> facts["pos"], list(facts.items())
    ((4, -1), [('pos', '4,-1'), ('house', ''), ('blocked', False)])
    """

    def items(self) -> Any:
        written = dict(self)
        if isinstance(self.get("pos"), tuple):
            written["pos"] = ",".join(map(str, self["pos"]))
        if isinstance(self.get("house", ""), tuple | None):
            written["house"] = str(self["house"] or "")
        return written.items()

    def __reduce__(self) -> tuple[Any, ...]:
        return SpotFacts, (dict(self),)


class OwnGraph(nx.Graph):  # type: ignore[type-arg]
    """An ordinary graph, which `nx.write_graphml` can write with its `pos` and `house`."""

    node_attr_dict_factory = SpotFacts

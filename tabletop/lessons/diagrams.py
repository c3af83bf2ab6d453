"""Diagrams for the back row: any graph, a game's phases, and a table."""

import math
from collections.abc import Collection, Iterable, Mapping, Sequence
from math import fsum
from typing import Any

import networkx as nx

from tabletop.art import Picture, palette
from tabletop.art.lettering import text_width, written
from tabletop.art.pictures import on_paper
from tabletop.art.scene import Nodes, Point, Text, arrow, circle, line, rect
from tabletop.core import Game

_SIZE, _ROW, _PAD = 16, 30, 14
_DOT = 7
_PHASE_PLACES: tuple[dict[str, Point], ...] = (
    {
        "home": (0, -0.35), "remember": (1.5, -0.35), "flip": (4.2, 0.2), "walk": (2.6, 0.55),
        "deal": (0, 1), "turn": (1, 1), "fight": (2.6, 1.75), "run": (4.2, 2),
        "draw": (1, 2.9), "accident": (3.5, 2.9),
    },
    {
        "deal": (0, 0), "connection": (2, 0), "reconnection": (4, 1), "smuggling": (0.6, 1),
        "interrogation": (2.2, 1.7), "search": (4, 2.4), "restriction": (0, 2.4), "end": (2.2, 3),
        "vote": (4, 4), "run-off": (2.4, 4.7), "ability": (0.4, 4),
    },
)  # fmt: skip


def network(
    graph: "nx.Graph[Any]",
    places: Mapping[Any, Point],
    title: str = "",
    *,
    labels: Mapping[Any, str] | None = None,
    fills: Mapping[Any, str] | None = None,
    highlight: Collection[Any] = (),
    size: tuple[float, float] = (760, 320),
    alt: str | None = None,
) -> Picture:
    """Return a picture of a graph, with arrows if it is directed, and each edge's "label" on it.

    Args:
        places: Each node's (x, y) in any units, y downwards. They are stretched to `size`.
        labels: The nodes' texts, which may have several lines. A node with "" is a dot.
        highlight: Nodes, and edges as (start, end), to draw boldly.

    Raises:
        ValueError: The graph has no nodes.
    """
    if not graph:
        raise ValueError("A network needs at least one node.")
    texts = {node: (labels or {}).get(node, str(node)).splitlines() for node in graph}
    halves = {node: _half_size(lines) for node, lines in texts.items()}
    at = _stretched({node: places[node] for node in graph}, halves, size)
    edges: list[Nodes] = []
    nodes: list[Nodes] = []
    for start, end, facts in graph.edges(data=True):
        bold = (start, end) in highlight or (not graph.is_directed() and (end, start) in highlight)
        colour, width = (
            (palette.RED, 3) if bold else (palette.mix(palette.WOOD, palette.EDGE, 0.3), 2)
        )
        if start == end:
            continue
        if graph.is_directed():
            shift = 5 if graph.has_edge(end, start) else 0
            edges.append(arrow(_shaft(at[start], at[end], halves[end], shift), colour, width))
        else:
            edges.append(line([at[start], at[end]], colour, width))
        if label := facts.get("label"):
            x, y = ((a + b) / 2 for a, b in zip(at[start], at[end], strict=True))
            nodes.append(Text(x, y, str(label), 13, halo=palette.PAPER))
    for node, lines in texts.items():
        (x, y), (across, down) = at[node], halves[node]
        fill = (fills or {}).get(node, palette.YELLOW if node in highlight else palette.CARD)
        rim = (palette.RED, 3) if node in highlight else (palette.SOFT_INK, 1.5)
        if lines:
            nodes.append(rect(x - across, y - down, 2 * across, 2 * down, fill, *rim, radius=9))
        else:
            nodes.append(circle(x, y, _DOT, fill, *rim))
        nodes += [Text(x, y - down + 15 + 18 * n, text, 15) for n, text in enumerate(lines)]
    return on_paper([edges, nodes], *size, title, alt or _describe_graph(graph, texts, title))


def phase_diagram(game: Game[Any], now: str | None = None) -> Picture:
    """Return a picture of the game's phases and the usual ways between them, with `now` lit."""
    graph: nx.DiGraph[str] = nx.DiGraph()
    graph.add_nodes_from(phase.name for phase in game.phases)
    graph.add_edges_from((phase.name, then) for phase in game.phases for then in phase.leads_to)
    turn = 2 * math.pi / len(graph)
    ring = {name: (math.sin(n * turn), -math.cos(n * turn)) for n, name in enumerate(graph)}
    places = next((known for known in _PHASE_PLACES if set(known) == set(graph)), ring)
    lit = [now, *graph.out_edges(now)] if now in graph else []
    ways = "; ".join(f"{name} leads to {', '.join(graph[name]) or 'nothing'}" for name in graph)
    alt = f"The phases of {game.title}{f', now in {now}' if now else ''}: {ways}."
    return network(graph, places, highlight=lit, size=(440, 360), alt=alt)


def _half_size(lines: list[str]) -> Point:
    if not lines:
        return _DOT, _DOT
    return max(text_width(text, 15) for text in lines) / 2 + 9, 6 + 9 * len(lines)


def _stretched(
    places: Mapping[Any, Point], halves: Mapping[Any, Point], size: Point
) -> dict[Any, Point]:
    def along(axis: int) -> list[float]:
        values = [float(place[axis]) for place in places.values()]
        low, high, rim = min(values), max(values), max(half[axis] for half in halves.values())
        shares = [(value - low) / (high - low) if high > low else 0.5 for value in values]
        return [rim + share * (size[axis] - 2 * rim) for share in shares]

    return dict(zip(places, zip(along(0), along(1), strict=True), strict=True))


def _shaft(start: Point, end: Point, half: Point, shift: float) -> list[Point]:
    """An arrow's ends: the middle of one box and the rim of another, `shift` to one side."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    length = math.hypot(dx, dy) or 1
    inside = 1 / max(abs(dx) / (half[0] + 3), abs(dy) / (half[1] + 3), 1)
    x, y = start[0] - shift * dy / length, start[1] + shift * dx / length
    return [(x, y), (x + dx * (1 - inside), y + dy * (1 - inside))]


def _describe_graph(graph: "nx.Graph[Any]", texts: Mapping[Any, list[str]], title: str) -> str:
    name = {node: " ".join(lines) or str(node) for node, lines in texts.items()}
    joins = "; ".join(
        f"{name[node]} to {', '.join(name[other] for other in graph[node]) or 'nothing'}"
        for node in graph
    )
    return f"Graph of {len(graph)} nodes and {graph.number_of_edges()} edges. {title}\n{joins}."


def table_of(
    columns: Sequence[str],
    rows: Iterable[Sequence[object]],
    title: str = "",
    highlight: Collection[int] = (),
) -> Picture:
    """Return a picture of rows under their column headings.

    `highlight` holds the numbers of rows to tint. Raises ValueError if a row does not have one
    value for each column.
    """
    body = [list(row) for row in rows]
    if any(len(row) != len(columns) for row in body):
        raise ValueError(f"Every row needs {len(columns)} values: {', '.join(columns)}.")
    texts = [list(columns), *([written(value) for value in row] for row in body)]
    widths = [
        max(text_width(text, _SIZE, bold=not n) for n, text in enumerate(column)) + 2 * _PAD
        for column in zip(*texts, strict=True)
    ]
    spare = max(0, min(text_width(title, 17, bold=True) + 4, 480) - fsum(widths))
    widths = [width + spare / len(widths) for width in widths]
    is_words = [any(text[:1].isalpha() for text in col[1:]) for col in zip(*texts, strict=True)]
    parts: list[Nodes] = []
    for n, row in enumerate(texts):
        tint = palette.mix(palette.YELLOW, palette.CARD, 0.55) if n - 1 in highlight else None
        parts.append(
            rect(0, n * _ROW, fsum(widths), _ROW, tint or (palette.CARD if n % 2 else None))
        )
        for column, text in enumerate(row):
            left, y = fsum(widths[:column]), (n + 0.5) * _ROW
            if is_words[column]:
                parts.append(Text(left + _PAD, y, text, _SIZE, anchor="start", bold=not n))
            else:
                right = left + widths[column] - _PAD
                parts.append(Text(right, y, text, _SIZE, anchor="end", bold=not n))
    parts.append(line([(0, _ROW), (fsum(widths), _ROW)], palette.WOOD, 2))
    alt = "\n".join([f"Table. {title}".strip(), *map(" | ".join, texts)])
    return on_paper(parts, fsum(widths), len(texts) * _ROW, title, alt)

"""A view as a still picture, with whatever a lesson wants to point out."""

from collections.abc import Iterable, Mapping, Sequence

from tabletop.art.lettering import wrap
from tabletop.art.neko import marks
from tabletop.art.neko.figures import SEAT_COLOURS
from tabletop.art.neko.plan import GAP, HEIGHT, WIDTH, Box, TownMap, plan_for
from tabletop.art.neko.seats import Mat, moods, seats
from tabletop.art.neko.town import cats, figure_at, fold_tags, paper, tile_at
from tabletop.art.palette import NIGHT, ORANGE, PAPER, RED, TEAL
from tabletop.art.pictures import Picture
from tabletop.art.scene import Text, group, rect
from tabletop.core.seats import Names, listing
from tabletop.neko.compass import CELLS, Place, Spot
from tabletop.neko.preview import Route
from tabletop.neko.view import View

_PATH_COLOURS = (RED, NIGHT, TEAL, ORANGE)


def picture(
    view: View,
    names: Names | None = None,
    *,
    board_only: bool = False,
    highlight: Iterable[Spot] = (),
    paths: Iterable[Sequence[Spot] | Route] = (),
    labels: Mapping[Spot, object] | None = None,
    dog: Spot | None = None,
    graph: bool = False,
    fade: float | None = None,
    crop: str | None = None,
    alt: str | None = None,
) -> Picture:
    """The table as one seat, the audience or the truth sees it.

    Args:
        board_only: Draw the town without the cards.
        highlight: Spots to ring.
        paths: Lists of spots, or `neko.routes(...)`, to trace with arrows.
        labels: Words or numbers to write on spots.
        dog: A spot on which to show the dog.
        graph: Draw the town's nodes and edges over it.
        fade: How far the tiles are faded, from 0 to 1. By default, a little under a graph.
        crop: Show only a block of tiles, from corner to corner: "a1:c2".
        alt: What the picture shows. By default, the position and the marks in words.
    """
    if not isinstance(view, View):
        kind = type(view).__name__
        raise TypeError(
            f"A picture is drawn from a Maigo-Neko view, not a {kind}: use .view(seat)."
        )
    fade = (0.6 if graph else 0) if fade is None else fade
    if not 0 <= fade <= 1:
        raise ValueError(f"fade is from 0 to 1, not {fade}.")
    names, town, plan = names or view.game.names, view.town, plan_for(view.town.layout)
    ringed = sorted({highlight} if isinstance(highlight, str) else set(highlight))
    tags = {spot: str(words) for spot, words in sorted((labels or {}).items())}
    trails = [
        (path.spots, SEAT_COLOURS[path.cat]) if isinstance(path, Route) else (path, colour)
        for n, path in enumerate(paths)
        for colour in [_PATH_COLOURS[n % len(_PATH_COLOURS)]]
    ]
    marked = [
        *ringed,
        *tags,
        *(spot for spots, _ in trails for spot in spots),
        *filter(None, [dog]),
    ]
    for spot in marked:
        _check_spot(view, spot)

    map_ = plan.town.trimmed(sides=board_only or plan.beside)
    shown = _block(view, crop) if crop else list(town.layout.places)
    board = group(
        [tile_at(map_, town, place) for place in shown],
        None if crop else fold_tags(map_),
        marks.veil(map_, fade),
        marks.graph(map_, town, view.piece) if graph else None,
        marks.rings(map_, town, ringed),
        [
            marks.trail(map_, spots, colour, shift=3 * (n % 4) - 1.5 * min(len(trails) - 1, 3))
            for n, (spots, colour) in enumerate(trails)
        ],
        figure_at(map_, "construction", view.piece),
        cats(map_, town, view.cats, moods(view)),
        figure_at(map_, "dog", dog),
        [marks.stars(map_, view.cats[seat]) for seat in sorted(view.winners)],
        [marks.label(map_, town, spot, words, spot in view.cats) for spot, words in tags.items()],
    )
    box = _bounds(map_, shown) if crop else Box(0, 0, map_.width, map_.height)
    # What a crop leaves to the right or below is painted out, since the cards may go there.
    beyond = [rect(box.width, 0, WIDTH, HEIGHT, PAPER), rect(0, box.height, WIDTH, HEIGHT, PAPER)]
    parts = [group(group(board, x=-box.x, y=-box.y), beyond if crop else None)]
    width, height = box.width, box.height
    if not board_only:
        mat = Mat(plan, view.game.players)
        x, y = (width + GAP, 0.0) if plan.beside else (0.0, height + GAP)
        parts.append(group(seats(mat, view, names), x=x, y=y))
        if plan.beside:
            prompt = Text(x + 8, mat.height + 16, view.prompt(names), 14, anchor="start")
            parts.append(group(wrap(prompt, mat.width - 16)[:3]))
        width, height = x + mat.width, HEIGHT if plan.beside else y + mat.height
    if alt is None:
        notes = [
            ringed and f"Ringed: {listing(ringed)}.",
            *(f"Arrow: {' to '.join(spots)}." for spots, _ in trails),
            tags and f"Labels: {'; '.join(f'{spot} {words}' for spot, words in tags.items())}.",
            dog and f"The dog is on {dog}.",
            graph and f"Drawn over it is the town's graph, of {len(town.graph)} nodes.",
        ]
        alt = "\n".join([view.describe(names), *(str(note) for note in notes if note)])
    return Picture(group(paper(width, height), parts), width, height, alt)


def _check_spot(view: View, spot: object) -> None:
    place, _, cell = str(spot).partition(".")
    if place not in view.town.layout.places or cell not in CELLS:
        raise ValueError(f"{spot!r} is not a spot of this town. A spot is written like 'b2.ne'.")


def _block(view: View, crop: str) -> list[Place]:
    places, corners = view.town.layout.places, str(crop).split(":")
    if not all(corner in places for corner in corners):
        raise ValueError(f"crop names two corner tiles of this town, like 'a1:c2', not {crop!r}.")
    xs, ys = zip(*(places[corner] for corner in corners), strict=True)
    return [
        at for at, (x, y) in places.items() if min(xs) <= x <= max(xs) and min(ys) <= y <= max(ys)
    ]


def _bounds(map_: TownMap, places: Iterable[Place]) -> Box:
    boxes = [map_.tile_box(place) for place in places]
    left, top = min(box.x for box in boxes) - 5, min(box.y for box in boxes) - 5
    right, low = max(b.x + b.width for b in boxes) + 5, max(b.y + b.height for b in boxes) + 5
    return Box(round(left), round(top), round(right - left), round(low - top))

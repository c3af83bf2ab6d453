"""A view as a still picture, with whatever a lesson wants to point out."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import cycle
from typing import NamedTuple

from tabletop.art.lettering import wrap
from tabletop.art.neko import marks
from tabletop.art.neko import town as town_art
from tabletop.art.neko.figures import SEAT_COLOURS
from tabletop.art.neko.plan import GAP, HEIGHT, TownMap, plan_for
from tabletop.art.neko.seats import Mat, moods, seats
from tabletop.art.palette import NIGHT, ORANGE, RED, TEAL
from tabletop.art.pictures import Picture
from tabletop.art.scene import Box, Text, group
from tabletop.core.seats import Names, listing
from tabletop.neko.board.compass import CELLS, Place, Spot, place_of
from tabletop.neko.reasoning.preview import Route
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
    fights: Iterable[Spot] = (),
) -> Picture:
    """Return a picture of the table as a seat, the audience or the truth sees it.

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
        fights: Spots to mark with the flash of a fight.

    Raises:
        TypeError: `view` is not a view of this game.
        ValueError: A spot, the crop, the fade or the number of names is not valid.
    """
    if not isinstance(view, View):
        kind = type(view).__name__
        raise TypeError(
            f"A picture is drawn from a Maigo-Neko view, not a {kind}: use .view(seat)."
        )
    fade = (0.6 if graph else 0) if fade is None else fade
    if not 0 <= fade <= 1:
        raise ValueError(f"fade is from 0 to 1, not {fade}.")
    names = names or view.game.names
    if len(names) != view.game.players:
        raise ValueError(f"This game needs {view.game.players} names, not {len(names)}.")
    notes = _Notes(
        ringed=sorted({highlight} if isinstance(highlight, str) else set(highlight)),
        trails=[
            (path.spots, SEAT_COLOURS[path.cat]) if isinstance(path, Route) else (path, colour)
            for path, colour in zip(paths, cycle(_PATH_COLOURS))
        ],
        tags={spot: str(words) for spot, words in sorted((labels or {}).items())},
        dog=dog,
        graph=graph,
        fights=sorted({fights} if isinstance(fights, str) else set(fights)),
    )
    for spot in notes.spots:
        _check_spot(view, spot)
    plan = plan_for(view.town.layout)
    drawn = _town(view, plan.town.trimmed(sides=board_only or plan.beside), notes, fade, crop)
    if not board_only:
        drawn = _with_cards(drawn, Mat(plan, view.game.players), view, names)
    if alt is None:
        alt = "\n".join([view.describe(names), *notes.in_words(view)])
    width, height = drawn.width, drawn.height
    return Picture(group(town_art.paper(width, height), drawn.scene), width, height, alt)


class _Notes(NamedTuple):
    """The marks that a lesson puts on the town. Each trail has its colour."""

    ringed: list[Spot]
    trails: list[tuple[Sequence[Spot], str]]
    tags: dict[Spot, str]
    dog: Spot | None
    graph: bool
    fights: list[Spot]

    @property
    def spots(self) -> list[Spot]:
        on_trails = [spot for spots, _ in self.trails for spot in spots]
        return [
            *self.ringed,
            *self.tags,
            *self.fights,
            *on_trails,
            *([self.dog] if self.dog else []),
        ]

    def in_words(self, view: View) -> Iterator[str]:
        if self.ringed:
            yield f"Ringed: {listing(self.ringed)}."
        for spots, _ in self.trails:
            yield f"Arrow: {' to '.join(spots)}."
        if self.tags:
            yield f"Labels: {'; '.join(f'{spot} {words}' for spot, words in self.tags.items())}."
        if self.dog:
            yield f"The dog is on {self.dog}."
        if self.fights:
            yield f"A fight is marked on {listing(self.fights)}."
        if self.graph:
            yield f"Drawn over it is the town's graph, of {len(view.town.graph)} nodes."


def _town(view: View, map_: TownMap, notes: _Notes, fade: float, crop: str | None) -> Picture:
    town = view.town
    shown = _block(view, crop) if crop else list(town.layout.places)
    away = [seat for seat, spot in enumerate(view.cats) if place_of(spot) not in shown]
    middle = min(len(notes.trails) - 1, 3) / 2
    aside = -18 * map_.scale if notes.dog in view.cats else 0  # so that neither hides the other
    scene = group(
        [town_art.tile_at(map_, town, place) for place in shown],
        town_art.visited_houses(map_, town, view.cats, view.piece, away),
        town_art.fold_tags(map_),
        marks.veil(map_, fade),
        marks.graph(map_, town, view.piece) if notes.graph else None,
        marks.rings(map_, town, notes.ringed),
        [marks.clash(map_, town, spot) for spot in notes.fights],
        [
            marks.trail(map_, spots, colour, 3 * (n % 4 - middle), _room(view, map_, spots))
            for n, (spots, colour) in enumerate(notes.trails)
        ],
        town_art.construction(
            map_, town, view.piece if place_of(view.piece or "") in shown else None
        ),
        group(town_art.figure_at(map_, "dog", notes.dog), x=aside, y=aside),
        town_art.cats(map_, town, view.cats, moods(view), away),
        [marks.stars(map_, view.cats[seat]) for seat in sorted(view.winners)],
        [marks.label(map_, town, at, words, at in view.cats) for at, words in notes.tags.items()],
    )
    if not crop:
        return Picture(scene, map_.width, map_.height)
    x, y, width, height = _bounds(map_, shown)
    return Picture(Picture(group(scene, x=-x, y=-y), width, height).framed(), width, height)


def _room(view: View, map_: TownMap, spots: Sequence[Spot]) -> float:
    """How far short of its last spot an arrow stops, to clear the cats or the house there."""
    if not spots or spots[-1] not in view.cats:
        return 0
    if spots[-1] in view.town.houses:
        return 17 * map_.scale
    return 50 * town_art.stand(map_, view.town, spots[-1]).size * view.cats.count(spots[-1])


def _with_cards(town: Picture, mat: Mat, view: View, names: Names) -> Picture:
    cards = seats(mat, view, names)
    if not mat.plan.beside:
        top = town.height + GAP
        return Picture(group(town.scene, group(cards, y=top)), mat.width, top + mat.height)
    prompt = Text(8, mat.height + 16, view.prompt(names), 14, anchor="start")
    beside = group(cards, wrap(prompt, mat.width - 16)[:3], x=town.width + GAP)
    return Picture(group(town.scene, beside), town.width + GAP + mat.width, HEIGHT)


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

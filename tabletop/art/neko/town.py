"""The town on its map: tiles, cats and the construction piece."""

from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from tabletop.art.cats import Mood
from tabletop.art.neko.figures import SEAT_COLOURS, cat_piece, cat_token, figure
from tabletop.art.neko.houses import house
from tabletop.art.neko.plan import TILE_HEIGHT, TILE_WIDTH, TownMap
from tabletop.art.neko.tiles import PLOT, area_tile, free_corner, lot, tile_back
from tabletop.art.palette import INK, PAPER, RED, WHITE
from tabletop.art.scene import Group, Point, Shape, Text, group, rect
from tabletop.neko.board.compass import OFFSETS, Place, Spot, place_at, place_of
from tabletop.neko.board.town import Town

_DOORSTEP = -23


def paper(width: float, height: float) -> Shape:
    """The paper under the town or the mat."""
    return rect(0, 0, width, height, PAPER, radius=10)


@lru_cache(maxsize=256)
def tile_at(map_: TownMap, town: Town, place: Place, stretch: float = 1) -> Group:
    """One tile with its name. As it turns over, `stretch` narrows it."""
    tile, lots = town.tiles.get(place), town.layout.lots
    face = area_tile(tile) if tile else lot(lots.index(place) + 1) if place in lots else tile_back()
    name = Text(*free_corner(tile), place, 15, INK if town.is_face_up(place) else WHITE, bold=True)
    x, y = map_.tile(place)
    return group(face, name, x=x, y=y, scale=map_.scale, stretch=stretch)


@lru_cache(maxsize=16)
def tiles(map_: TownMap, town: Town) -> Group:
    """Every tile. Where the town is folded, a tag names the tile on which a street goes on."""
    return group([tile_at(map_, town, place) for place in town.layout.places], fold_tags(map_))


def fold_tags(map_: TownMap) -> list[Group]:
    """The tags, at each fold of the town, that name the tile on which a street goes on."""
    tags = []
    for place, (column, row) in map_.layout.places.items():
        for dx, dy in OFFSETS.values():
            beside = place_at(column + dx, row + dy)
            if beside in map_.layout.places and map_.fold_between(place, beside):
                tag = group(
                    rect(-24, -8, 48, 16, RED, WHITE, radius=8),
                    Text(0, 0, f"to {beside}", 13, WHITE, bold=True),
                    x=dx * (TILE_WIDTH / 2 - 8),
                    y=dy * (TILE_HEIGHT / 2 - 5),
                    rotate=90 * dx,
                )
                x, y = map_.tile(place)
                tags.append(group(tag, x=x, y=y, scale=map_.scale))
    return tags


class Placement(NamedTuple):
    """Where a cat is drawn, how large, and whether whole or as a head."""

    point: Point
    size: float
    whole: bool


def stand(map_: TownMap, town: Town, spot: Spot) -> Placement:
    """How a cat is drawn on a spot: whole on a Lot, and elsewhere as a head, to hide no house."""
    (x, y), scale = map_.point(spot), map_.scale
    if place_of(spot) in town.layout.lots:
        return Placement((x, y - 2 * scale), 0.43 * scale, whole=True)
    if spot in town.houses:
        return Placement((x + _DOORSTEP * scale, y), 0.23 * scale, whole=False)
    return Placement((x, y), 0.28 * scale, whole=False)


def cat_at(seat: int, pose: Placement, mood: Mood | None = None) -> Group:
    """A seat's cat, placed as `pose` says."""
    piece = (cat_piece if pose.whole else cat_token)(seat, mood)
    return group(piece, x=pose.point[0], y=pose.point[1], scale=pose.size)


def cats(
    map_: TownMap,
    town: Town,
    spots: Sequence[Spot],
    moods: Mapping[int, Mood] | None = None,
    away: Collection[int] = (),
) -> list[Group]:
    """The cats but for those that are `away`. Those on one spot stand side by side."""
    drawn = []
    for seat, spot in enumerate(spots):
        if seat not in away:
            pose = stand(map_, town, spot)
            together = [other for other, at in enumerate(spots) if at == spot and other not in away]
            aside = (together.index(seat) - (len(together) - 1) / 2) * 84 * pose.size
            point = pose.point[0] + aside, pose.point[1]
            drawn.append(cat_at(seat, pose._replace(point=point), (moods or {}).get(seat)))
    return sorted(drawn, key=lambda cat: cat.y)


def visited_houses(
    map_: TownMap, town: Town, spots: Sequence[Spot], piece: Spot | None, away: Collection[int] = ()
) -> list[Group]:
    """Each house that has a cat or the construction piece on it, drawn smaller and framed."""
    colours = {piece: INK} | {
        spot: SEAT_COLOURS[seat] for seat, spot in enumerate(spots) if seat not in away
    }
    return [
        map_.put(
            spot,
            rect(-27, -18.5, 54, 37, PLOT, colours[spot], 3, radius=6),
            group(house(*home), x=7, y=1.5, scale=0.4),
        )
        for spot, home in town.houses.items()
        if spot in colours
    ]


def construction(map_: TownMap, town: Town, spot: Spot | None) -> Group | None:
    """The construction piece on its spot, or None if it is not in town."""
    if spot is None or spot not in town.houses:
        return figure_at(map_, "construction", spot, 0.31)
    piece = figure_at(map_, "construction", spot, 0.24)
    return group(piece, x=_DOORSTEP * map_.scale, y=8 * map_.scale)


def figure_at(map_: TownMap, card: str, spot: Spot | None, size: float = 0.36) -> Group | None:
    """The dog or another figure, standing on a spot."""
    if spot is None:
        return None
    x, y = map_.point(spot)
    return group(figure(card), x=x, y=y - 2 * map_.scale, scale=size * map_.scale)

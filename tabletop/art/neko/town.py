"""The town on its map: tiles, cats and the construction piece."""

from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache

from tabletop.art.cats import Mood
from tabletop.art.neko.figures import SEAT_COLOURS, cat_piece, figure
from tabletop.art.neko.plan import TILE_HEIGHT, TILE_WIDTH, TownMap
from tabletop.art.neko.tiles import area_tile, free_corner, lot, tile_back
from tabletop.art.palette import INK, PAPER, RED, WHITE
from tabletop.art.scene import Group, Point, Shape, Text, group, rect
from tabletop.neko.compass import OFFSETS, Place, Spot, place_at, place_of
from tabletop.neko.town import Town

_CAT_SIZE, _INDOOR_SIZE = 0.31, 0.24


def paper(width: float, height: float) -> Shape:
    return rect(0, 0, width, height, PAPER, radius=10)


@lru_cache(maxsize=256)
def tile_at(map_: TownMap, town: Town, place: Place, stretch: float = 1) -> Group:
    """One tile with its name. As it turns over, `stretch` narrows it."""
    tile, lots = town.tiles.get(place), town.layout.lots
    face = area_tile(tile) if tile else lot(lots.index(place) + 1) if place in lots else tile_back()
    name = Text(*free_corner(tile), place, 13, INK if town.is_face_up(place) else WHITE, bold=True)
    x, y = map_.tile(place)
    return group(face, name, x=x, y=y, scale=map_.scale, stretch=stretch)


@lru_cache(maxsize=16)
def tiles(map_: TownMap, town: Town) -> Group:
    """Every tile. Where the town is folded, a tag names the tile on which a street goes on."""
    return group([tile_at(map_, town, place) for place in town.layout.places], fold_tags(map_))


def fold_tags(map_: TownMap) -> list[Group]:
    tags = []
    for place, (column, row) in map_.layout.places.items():
        for dx, dy in OFFSETS.values():
            beside = place_at(column + dx, row + dy)
            if beside in map_.layout.places and map_.fold_between(place, beside):
                tag = group(
                    rect(-19, -7, 38, 14, RED, WHITE, radius=7),
                    Text(0, 0, f"to {beside}", 10, WHITE, bold=True),
                    x=dx * (TILE_WIDTH / 2 - 7),
                    y=dy * (TILE_HEIGHT / 2 - 5),
                    rotate=90 * dx,
                )
                x, y = map_.tile(place)
                tags.append(group(tag, x=x, y=y, scale=map_.scale))
    return tags


def stand(map_: TownMap, town: Town, spot: Spot) -> tuple[Point, float]:
    """Where a cat is drawn, and how large. At a house it sits small and aside, to hide less."""
    x, y = map_.point(spot)
    if spot in town.houses:
        return (x - 18 * map_.scale, y + 9 * map_.scale), _INDOOR_SIZE * map_.scale
    in_a_lot = place_of(spot) in town.layout.lots
    return (x, y - 2 * map_.scale), _CAT_SIZE * map_.scale * (1.4 if in_a_lot else 1)


def cat_at(seat: int, point: Point, size: float, mood: Mood | None = None) -> Group:
    return group(cat_piece(seat, mood), x=point[0], y=point[1], scale=size)


def cats(
    map_: TownMap,
    town: Town,
    spots: Sequence[Spot],
    moods: Mapping[int, Mood] | None = None,
    away: Collection[int] = (),
) -> list[Group]:
    """The cats but for those that are `away`. Those on one spot stand side by side."""
    drawn, doorsteps = [], []
    for seat, spot in enumerate(spots):
        if seat not in away:
            (x, y), size = stand(map_, town, spot)
            together = [other for other, at in enumerate(spots) if at == spot and other not in away]
            x += (together.index(seat) - (len(together) - 1) / 2) * 84 * size
            drawn.append(cat_at(seat, (x, y), size, (moods or {}).get(seat)))
            if spot in town.houses:
                doorsteps.append(_doorstep(map_, spot, SEAT_COLOURS[seat]))
    return doorsteps + sorted(drawn, key=lambda cat: cat.y)


def _doorstep(map_: TownMap, spot: Spot, colour: str) -> Group:
    """A frame that says: whoever sits at this house's corner is on this spot, not the next."""
    x, y = map_.point(spot)
    return group(rect(-27, -19, 54, 38, None, colour, 3, radius=6), x=x, y=y, scale=map_.scale)


def construction(map_: TownMap, town: Town, spot: Spot | None) -> Group | None:
    """The construction piece. At a house it stands low, and leaves the roof in sight."""
    if spot is None or spot not in town.houses:
        return figure_at(map_, "construction", spot, 0.36)
    low = group(figure_at(map_, "construction", spot, 0.27), x=-10 * map_.scale, y=13 * map_.scale)
    return group(_doorstep(map_, spot, INK), low)


def figure_at(map_: TownMap, card: str, spot: Spot | None, size: float = 0.36) -> Group | None:
    """The dog or another figure, standing on a spot."""
    if spot is None:
        return None
    x, y = map_.point(spot)
    return group(figure(card), x=x, y=y - 2 * map_.scale, scale=size * map_.scale)

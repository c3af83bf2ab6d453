"""The 18 houses. Each roof has a form of its own as well as a colour."""

from functools import cache

from tabletop.art.palette import BLUE, GREEN, GREY, INK, RED, SKY, WHITE, WOOD, YELLOW, mix
from tabletop.art.scene import (
    Group,
    Nodes,
    Sprite,
    Text,
    circle,
    group,
    in_print,
    line,
    path,
    polygon,
    rect,
)

WALL = "#fff8e6"
LEAF = "#47a04f"
PETAL = "#e84f9b"
_PEN = 2.6


def roof(colour: str) -> Group:
    """A roof of this colour. In print, it bears the colour's initial in place of its tiles."""
    drawn = _roof(colour)
    initial = Text(0, -11, colour[:1].upper(), 25, bold=True, halo=WHITE)
    return in_print(drawn, [drawn.children[0], initial])


def _roof(colour: str) -> Group:
    """A roof 60 wide, with its eaves on y = 0: round thatch, flat ribbed tiles or a sharp gable."""
    if colour == "yellow":
        return group(
            path("M-30 0 C-31-33 31-33 30 0 Z", YELLOW, INK, _PEN),
            [
                circle(x, y, 2, "#b5831a")
                for x, y in [(-16, -7), (0, -7), (16, -7), (-8, -15), (8, -15)]
            ],
        )
    if colour == "blue":
        return group(
            polygon([(-31, 0), (-24, -22), (24, -22), (31, 0)], BLUE, INK, _PEN),
            [line([(x * 0.85, -18), (x, -4)], SKY, 2.2) for x in (-18, -6, 6, 18)],
        )
    if colour == "red":
        return group(polygon([(-32, 0), (0, -27), (32, 0)], RED, INK, _PEN))
    return group(
        polygon([(-29, 0), (-12, -15), (12, -15), (29, 0)], mix(GREY, WHITE, 0.3), INK, _PEN)
    )


def _window(x: float, y: float) -> Nodes:
    return rect(x - 5.5, y - 5, 11, 10, "#9ed4ee", INK, 1.8)


def building(shape: str, colour: str = "") -> Group:
    """Walls and a roof, standing on y = 0. With no colour, the roof is a plain grey one."""
    tall = shape == "two-story"
    half, height = (21, 44) if tall else (25, 21)
    upstairs = [line([(-half, -22), (half, -22)], INK, 2), _window(-9, -33), _window(9, -33)]
    return group(
        rect(-half, -height, 2 * half, height, WALL, INK, _PEN),
        upstairs if tall else None,
        _window(9, -11),
        rect(-15, -16, 11, 16, WOOD, INK, 1.8),
        group(roof(colour), y=-height),
    )


def _flower(x: float, y: float) -> Nodes:
    petals = [(0, -5), (4.8, -1.5), (3, 4), (-3, 4), (-4.8, -1.5)]
    return [
        line([(x, y), (x * 0.7, -5)], GREEN, 3),
        [circle(x + dx, y + dy, 4.6, INK) for dx, dy in petals],
        [circle(x + dx, y + dy, 3.5, PETAL) for dx, dy in petals],
        circle(x, y, 2.8, YELLOW),
    ]


def garden(kind: str) -> Group:
    """A garden 38 wide, standing on y = 0."""
    if kind == "tree":
        crown = [(0, -43, 13), (-8, -29, 11), (8, -29, 11)]
        return group(
            rect(-4, -22, 8, 22, WOOD, INK, 2.2),
            [circle(x, y, r + 1.2, INK) for x, y, r in crown],
            [circle(x, y, r - 1.2, LEAF) for x, y, r in crown],
            path("M-6-44 Q-4-50 2-50", None, "#a8dc8a", 2.6),
        )
    if kind == "flowerbed":
        return group(
            _flower(0, -34),
            _flower(-10, -19),
            _flower(10, -19),
            rect(-18, -8, 36, 8, "#7a4a2c", INK, 2.2, radius=3),
        )
    picket = [(-4.2, 0), (-4.2, -25), (0, -32), (4.2, -25), (4.2, 0)]
    return group(
        [rect(-19, y, 38, 4.5, WOOD, INK, 1.8) for y in (-21, -10)],
        [group(polygon(picket, "#dba25f", INK, 2.2), x=x) for x in (-13, 0, 13)],
    )


@cache
def house(shape: str, colour: str, kind: str) -> Sprite:
    """A house with its garden beside it, centred in 104 by 76."""
    drawing = group(group(building(shape, colour), x=-19), group(garden(kind), x=31), y=35)
    return Sprite(drawing, 108, 78)


def feature(value: str) -> Group:
    """The shape, roof or garden on one House card, centred in a square of 60."""
    if value.endswith("story"):
        return group(building(value), y=27 if value == "two-story" else 18, scale=0.92)
    if value in ("yellow", "blue", "red"):
        return group(roof(value), y=12, scale=0.92)
    tall = {"tree": 56, "flowerbed": 44, "fence": 32}[value]
    scale = min(1.35, 56 / tall)
    return group(garden(value), y=tall * scale / 2, scale=scale)

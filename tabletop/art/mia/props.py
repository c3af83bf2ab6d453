"""The pieces in the box: tokens, crates and buildings, each centred on the origin."""

import math
from functools import cache

from tabletop.art import palette
from tabletop.art.palette import INK, WHITE
from tabletop.art.scene import (
    Group,
    Nodes,
    circle,
    group,
    in_print,
    line,
    path,
    polygon,
    rect,
    star,
)

LAW = "#24559c"
MEOWFIA = "#8c2433"
BRASS = "#e3b23c"
STEEL = "#dfe6ec"
SECRET = "#6f45a8"
PALE_SECRET = "#d2bcf5"
FELT = "#2d6655"
ROOM = "#232f40"


@cache
def ring() -> Group:
    return group(
        circle(0, 3, 8, None, INK, 6.5),
        circle(0, 3, 8, None, palette.YELLOW, 3.5),
        polygon([(-7, -9), (-4, -14), (4, -14), (7, -9), (0, -2)], "#7fd6ee", INK, 1.5),
        line([(-6, -9), (6, -9)], WHITE, 1),
    )


@cache
def rose() -> Group:
    petals = [(5.5 * math.sin(n * 1.257), -4 - 5.5 * math.cos(n * 1.257)) for n in range(5)]
    return group(
        line([(0, 2), (1, 14)], "#2c6b36", 2.5),
        path("M1 11 Q5 3 12 6 Q8 14 1 11 Z", palette.GREEN, INK, 1),
        [circle(x, y, 5, palette.RED, INK, 1.2) for x, y in petals],
        circle(0, -4, 6, "#e8584d"),
        path("M0-4 Q3-5 2-1 Q-4 0-4-5 Q-2-10 4-8", None, MEOWFIA, 1.4),
    )


def fishbone(colour: str) -> Group:
    """A fishbone, the Meowfia's sign, about 70 wide."""
    bones = "M-26 0 L16 0 M-14-9 L-10 0-14 9 M-4-12 L0 0-4 12 M6-13 L10 0 6 13"
    return group(
        path(bones, None, INK, 7),
        path(bones, None, colour, 3.5),
        path("M16-13 Q32-10 37 0 Q32 10 16 13 Z M-24 0 L-36-11-33 0-36 11 Z", colour, INK, 2),
        circle(24, -2, 2.5, INK),
    )


@cache
def badge() -> Group:
    """A badge, the law's sign."""
    shield = "M0-13 Q6-9 11-10 Q13 7 0 14 Q-13 7-11-10 Q-6-9 0-13 Z"
    return group(path(shield, LAW, INK, 1.5), star(0, 0, 8, palette.YELLOW))


@cache
def contraband() -> Group:
    """A golden fish."""
    return group(
        path("M-11 0 L-21-9 Q-18 0-21 9 Z M-4-7 L1-14 L7-8 Z", "#f0a21f", INK, 1.5),
        path("M-14 0 C-4-13 13-12 20 0 C13 12-4 13-14 0 Z", palette.YELLOW, INK, 1.6),
        path("M7-7 Q3 0 7 7 M0-4 Q-3 0 0 4", None, "#b9770e", 1.4),
        circle(12, -2, 1.9, INK),
    )


def _box() -> Nodes:
    return [
        rect(-17, -9, 34, 25, "#d9a766", INK, 1.8, radius=2),
        path(
            "M-12-5 L12 12 M12-5 L-12 12 M-12-5 L12-5 12 12-12 12 Z", None, palette.DARK_WOOD, 1.8
        ),
    ]


@cache
def crate(*, opened: bool = False, full: bool = False) -> Group:
    """A crate. A full one that is still shut shows its fish on the side, to those who know."""
    if not opened:
        lid = rect(-19, -14, 38, 6, palette.WOOD, INK, 1.8, radius=2)
        return group(_box(), lid, group(contraband(), y=2, scale=0.95) if full else None)
    return group(
        star(0, -10, 24, "#fff0a8", None, 9) if full else None,
        group(rect(0, -5, 20, 5, palette.WOOD, INK, 1.8, radius=2), x=-16, y=-9, rotate=-105),
        polygon([(-17, -9), (-12, -16), (12, -16), (17, -9)], INK, INK, 1.8),
        group(contraband(), x=2, y=-14, rotate=-18) if full else None,
        _box(),
    )


def _windows(y: float, *xs: float) -> Nodes:
    return [rect(x - 3, y, 6, 8, palette.YELLOW, INK, 1.2) for x in xs]


def _lighthouse() -> Nodes:
    return [
        polygon([(0, -17), (-24, -24), (-24, -10), (24, -24), (24, -10)], "#fff0a8"),
        polygon([(-8, -11), (8, -11), (13, 25), (-13, 25)], WHITE, INK, 1.6),
        polygon([(-9, -4), (9, -4), (10, 4), (-10, 4)], palette.RED, INK, 1.2),
        polygon([(-11, 11), (11, 11), (12, 18), (-12, 18)], palette.RED, INK, 1.2),
        rect(-6, -20, 12, 9, palette.YELLOW, INK, 1.4),
        polygon([(-9, -20), (0, -27), (9, -20)], palette.RED, INK, 1.4),
        line([(-11, -11), (11, -11)], INK, 2.5),
    ]


def _station() -> Nodes:
    return [
        rect(-22, 2, 44, 23, "#e3c08a", INK, 1.6),
        polygon([(-24, 3), (-19, -5), (19, -5), (24, 3)], palette.TEAL, INK, 1.6),
        rect(-9, -16, 18, 41, "#f0d7a8", INK, 1.6),
        polygon([(-12, -16), (0, -27), (12, -16)], palette.TEAL, INK, 1.6),
        circle(0, -6, 6, WHITE, INK, 1.3),
        path("M0-10 L0-6 3-5", None, INK, 1.2),
        path("M-5 25 L-5 13 Q0 6 5 13 L5 25 Z", palette.NIGHT),
        _windows(9, -16, 16),
    ]


def _fish_shop() -> Nodes:
    stripes = [
        rect(-24 + 8 * n, -6, 8, 11, WHITE if n % 2 else LAW, INK, 1.2, radius=2) for n in range(6)
    ]
    return [
        rect(-21, -22, 42, 47, "#f3e3c0", INK, 1.6),
        path("M-8-14 Q2-23 13-14 Q2-5-8-14 L-14-19-14-9 Z", "#6db6ee", INK, 1.2),
        rect(-16, 9, 18, 10, palette.SKY, INK, 1.2),
        rect(7, 8, 10, 17, palette.DARK_WOOD, INK, 1.2),
        stripes,
    ]


def _cannery() -> Nodes:
    roof = [(-22, 25), (-22, -2), (-8, -11), (-8, -2), (7, -11), (7, -2), (22, -11), (22, 25)]
    return [
        circle(-10, -23, 4.5, STEEL),
        circle(-3, -24, 3.5, STEEL),
        rect(-20, -20, 8, 20, "#8a4a3a", INK, 1.6),
        polygon(roof, "#c4674c", INK, 1.6),
        _windows(3, -14, 0, 14),
        rect(-8, 15, 16, 10, palette.NIGHT, INK, 1.2),
    ]


_BUILDINGS = {"north": _lighthouse, "east": _station, "south": _fish_shop, "west": _cannery}


@cache
def building(location: str) -> Group:
    """The scenery at a location, 48 wide and 54 high."""
    return group(_BUILDINGS[location]())


@cache
def planks() -> Group:
    """The planks that are nailed over a closed building."""
    plank = group(
        rect(-27, -4.5, 54, 9, palette.WOOD, INK, 1.5), [circle(x, 0, 1.2, INK) for x in (-22, 22)]
    )
    return group(group(plank, rotate=35), group(plank, rotate=-35))


@cache
def eye() -> Group:
    """The eye that marks what is shown in secret."""
    lids = "M-7 0 Q0-8 7 0 Q0 8-7 0 Z"
    return group(
        circle(0, 0, 9, SECRET, WHITE, 1.2),
        in_print(path(lids, WHITE), path(lids, WHITE, INK, 1.4)),
        circle(0, 0, 2.6, INK),
    )

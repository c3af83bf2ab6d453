"""The cats, and everything else that walks, flies, rolls or is eaten. Most fit a square of 100."""

from functools import cache

from tabletop.art.cats import BLACK, CALICO, GINGER, SMOKE, SNOW, TABBY, Mood, cat_body, cat_face
from tabletop.art.lettering import fit
from tabletop.art.palette import (
    BLUE,
    INK,
    NIGHT,
    ORANGE,
    PINK,
    PURPLE,
    RED,
    SKY,
    TEAL,
    WHITE,
    WOOD,
    YELLOW,
)
from tabletop.art.scene import (
    Group,
    Shape,
    Sprite,
    Text,
    arrow,
    circle,
    ellipse,
    group,
    in_print,
    line,
    path,
    polygon,
    rect,
    star,
)

COATS = (GINGER, BLACK, SNOW, TABBY)
SEAT_COLOURS = ("#b8480a", PURPLE, BLUE, "#22703a")
_NATURES: tuple[Mood, ...] = ("calm", "sly", "calm", "calm")


def _face(seat: int, mood: Mood | None) -> Group:
    return cat_face(COATS[seat], mood or _NATURES[seat])


def _collar(seat: int) -> Shape:
    """A kerchief in the seat's colour. A number would be too small to read on the town."""
    return path("M-46 24 Q0 44 46 24 Q36 50 0 66 Q-36 50-46 24 Z", SEAT_COLOURS[seat], WHITE, 5)


def _number(seat: int, x: float, y: float) -> Group:
    """The seat's number, which tells the cats apart in black and white."""
    return group(circle(0, 0, 27, WHITE, INK, 5), Text(0, 0, str(seat), 46, bold=True), x=x, y=y)


@cache
def cat_head(seat: int, mood: Mood | None = None) -> Sprite:
    """A seat's cat for a name plate, with its number."""
    badge = (
        circle(0, 0, 22, SEAT_COLOURS[seat], WHITE, 4),
        Text(0, 0, str(seat), 31, WHITE, bold=True),
    )
    return Sprite(
        group(_face(seat, mood), in_print(group(badge, x=42, y=32), _number(seat, 42, 32))),
        136,
        116,
    )


@cache
def cat_token(seat: int, mood: Mood | None = None) -> Sprite:
    """The piece for a narrow street: a head, with its seat's colour under its chin."""
    face = _face(seat, mood)
    return Sprite(in_print([_collar(seat), face], [face, _number(seat, 0, 44)]), 124, 140)


@cache
def cat_piece(seat: int, mood: Mood | None = None) -> Sprite:
    """The piece for an open Lot: a big-headed kitten on a base of its seat's colour."""
    drawing = group(
        ellipse(0, 76, 50, 14, SEAT_COLOURS[seat], WHITE, 5),
        group(cat_body(COATS[seat], SEAT_COLOURS[seat]), scale=0.76),
        _collar(seat),
        _face(seat, mood),
        in_print(None, _number(seat, 0, 60)),
        y=-18,
    )
    return Sprite(drawing, 128, 156)


def fish(colour: str = "#8fb7d4") -> Group:
    return group(
        polygon([(20, 0), (44, -15), (40, 0), (44, 15)], colour, INK, 3),
        path("M-44 0 Q-14-30 28 0 Q-14 30-44 0 Z", colour, INK, 3),
        path("M-18-9 Q-12 0-18 9", None, INK, 2.2),
        circle(-28, -2, 2.8, INK),
    )


def kibble() -> Group:
    heap = [(-22, -4), (-8, -6), (7, -6), (21, -4), (-14, -16), (0, -18), (14, -16)]
    return group(
        [circle(x, y, 8, WOOD, INK, 2.5) for x, y in heap],
        path("M-34 0 L34 0 L44 30 L-44 30 Z", TEAL, INK, 3),
        group(fish(WHITE), y=15, scale=0.42),
    )


def tin() -> Group:
    return group(
        path("M-38-16 L-38 22 C-38 40 38 40 38 22 L38-16 Z", ORANGE, INK, 3),
        ellipse(0, -16, 38, 13, "#dfe3e6", INK, 3),
        ellipse(8, -17, 11, 4.5, None, INK, 2.5),
        group(fish(WHITE), y=15, scale=0.6),
    )


def feast() -> Group:
    return group(
        ellipse(0, 20, 48, 17, WHITE, INK, 3),
        ellipse(0, 20, 37, 10, None, BLUE, 2),
        group(fish("#f2766b"), y=4, rotate=-8, scale=1.05),
        [star(x, y, r, YELLOW, INK, 4) for x, y, r in [(-28, -28, 11), (2, -33, 8), (28, -27, 10)]],
    )


def mrs_cat() -> Group:
    """Mrs. Cat, the kind neighbour who feeds every stray."""
    return group(
        path("M-40 48 Q-36 18 0 18 Q36 18 40 48 Z", PURPLE, INK, 3),
        circle(0, -38, 12, "#d9d6d2", INK, 3),
        circle(0, -6, 30, "#d9d6d2", INK, 3),
        path("M-24-2 Q-6-8 0-20 Q6-8 24-2 C26 32-26 32-24-2 Z", "#fbd9b8", INK, 2.5),
        [[circle(x, 3, 8, WHITE, INK, 2.2), circle(x, 3, 2.4, INK)] for x in (-10, 10)],
        path("M-6 15 Q0 20 6 15", None, INK, 2.2),
        group(cat_face(CALICO, "happy"), x=27, y=33, scale=0.36),
    )


def shortcut() -> Group:
    return group(
        [rect(x, 8, 22, 32, "#dba25f", INK, 3) for x in (-22, 0)],
        rect(-26, 2, 52, 8, WOOD, INK, 3),
        arrow([(-42, 32), (-38, -2), (-24, -24), (0, -32), (24, -24), (36, -4), (42, 30)], TEAL, 6),
        group(cat_face(GINGER, "happy"), y=-28, scale=0.42),
    )


def truck() -> Group:
    return group(
        group(cat_face(SNOW, "happy"), x=-19, y=-17, scale=0.42),
        rect(-46, -2, 56, 26, TEAL, INK, 3),
        path("M8 24 L8-22 L32-22 L46 2 L46 24 Z", WHITE, INK, 3),
        polygon([(15, -15), (28, -15), (37, 1), (15, 1)], SKY, INK, 2.2),
        [[circle(x, 26, 11, INK), circle(x, 26, 4, WHITE)] for x in (-26, 27)],
    )


def dog() -> Group:
    ear = path("M22-36 C52-40 56 8 42 10 C30 8 28-16 22-36 Z", "#6b4226", INK, 3)
    brow = [
        circle(15, -10, 7, WHITE, INK, 2),
        circle(14, -9, 3.4, INK),
        line([(6, -15), (24, -23)], INK, 4),
    ]
    return group(
        path("M-34-14 C-34-50 34-50 34-14 L36 16 C34 50-34 50-36 16 Z", "#cf9455", INK, 3),
        [group(ear, brow, stretch=side) for side in (1, -1)],
        path("M-17 18 Q0 66 17 18 Z", "#8c2f39", INK, 3),
        [polygon([(x - 4, 23), (x, 34), (x + 4, 23)], WHITE) for x in (-8, 8)],
        path("M0-2 C32-4 32 30 0 21 C-32 30-32-4 0-2 Z", "#f7e6c8", INK, 2.5),
        ellipse(0, 5, 9, 6, INK),
    )


def crow() -> Group:
    return group(
        path("M-2 26 L-4 43 L-12 44 M12 26 L12 43 L4 44", None, "#c98a1c", 3.5),
        path("M-30-20 C-30-46 4-46 4-18 Q26-10 48 24 L26 24 C-10 42-32 14-30-20 Z", NIGHT, INK, 3),
        path("M-8-4 Q0 20 28 16", None, "#7f97b3", 3),
        polygon([(-28, -30), (-50, -19), (-28, -14)], YELLOW, INK, 2.5),
        circle(-16, -25, 5.5, WHITE),
        circle(-17.5, -25, 2.6, INK),
    )


def mouse() -> Group:
    fur = "#b9b6bd"
    return group(
        path("M30 20 C58 18 30-14 46-26", None, "#d9738a", 4),
        [ellipse(x, 29, 8, 4, PINK, INK, 2) for x in (-12, 20)],
        path("M-44 14 Q-24-14 4-14 C40-14 44 28 20 27 L-14 27 Q-32 26-44 14 Z", fur, INK, 3),
        circle(-8, -17, 16, fur, INK, 3),
        circle(-8, -17, 9, PINK),
        circle(-26, 7, 3.2, INK),
        circle(-44, 14, 4.5, "#d9738a", INK, 2),
    )


def barrier() -> Group:
    stripes = [
        polygon([(x, 8), (x + 13, -20), (x + 26, -20), (x + 13, 8)], INK) for x in (-40, -13, 14)
    ]
    return group(
        [rect(x - 5, -24, 10, 62, WHITE, INK, 3) for x in (-28, 28)],
        [circle(x, -31, 8, RED, INK, 3) for x in (-28, 28)],
        rect(-44, -20, 88, 28, YELLOW, INK, 3),
        stripes,
    )


def meeting() -> Group:
    return group(
        path("M6-48 C-18-46-18-14 6-14 Q14-14 19-21 C0-18-4-40 6-48 Z", YELLOW, INK, 2.5),
        group(cat_face(SMOKE, "sly"), x=-26, y=2, scale=0.44),
        group(cat_face(BLACK, "calm"), x=26, y=2, scale=0.44),
        group(cat_face(GINGER, "happy"), y=26, scale=0.48),
    )


def paw(colour: str) -> Group:
    toes = [(-30, -8), (-12, -28), (12, -28), (30, -8)]
    return group(
        path("M0-6 C18-6 36 26 18 32 Q0 27-18 32 C-36 26-18-6 0-6 Z", colour),
        [ellipse(x, y, 10, 13, colour) for x, y in toes],
    )


def initials(card: str) -> Group:
    """A card's initials, drawn on an own card in place of a picture."""
    letters = Text(0, 0, card[:2].title(), 40, INK, bold=True)
    return group(circle(0, 0, 42, WHITE, INK, 3), fit(letters, 68))


@cache
def figure(card: str) -> Sprite:
    """The picture on an action card. The dog and the barrier also stand in the town."""
    drawings = {
        "plain": kibble,
        "moderate": tin,
        "deluxe": feast,
        "mrs-cat": mrs_cat,
        "shortcut": shortcut,
        "truck": truck,
        "dog": dog,
        "crow": crow,
        "mouse": mouse,
        "construction": barrier,
        "meeting": meeting,
    }
    return Sprite(drawings[card]() if card in drawings else initials(card), 108, 108)

"""The role tiles: a portrait for each role, and the back that they share.

A tile is `TILE_WIDTH` by `TILE_HEIGHT`, centred on the origin. Costumes are drawn to fit
`cat_face`, whose eyes are at (±21, 0).
"""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from tabletop.art import cats
from tabletop.art.cats import Coat, Mood, cat_face
from tabletop.art.lettering import fit
from tabletop.art.mia.props import BRASS, LAW, MEOWFIA, STEEL, fishbone, rose
from tabletop.art.palette import EDGE, INK, NIGHT, PAPER, RED, SAND, SKY, TEAL, WHITE, YELLOW, mix
from tabletop.art.scene import (
    Group,
    Nodes,
    Sprite,
    Text,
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
from tabletop.mia.text.words import titled

TILE_WIDTH, TILE_HEIGHT = 124, 128
CHARCOAL = "#2a2730"


def police_cap() -> Nodes:
    return [
        path("M-36-24 L-50-50 Q0-76 50-50 L36-24 Z", LAW, INK, 3.5),
        rect(-37, -34, 74, 11, WHITE, INK, 3),
        path("M-42-23 Q0-4 42-23 Z", CHARCOAL, INK, 3),
        star(0, -48, 12, YELLOW, INK),
    ]


def _fedora(felt: str, band: str, tilt: float) -> Group:
    return group(
        path("M-33-26 L-27-62 Q-12-68 0-59 Q12-68 27-62 L33-26 Z", felt, INK, 3.5),
        path("M-33-27 L-31-41 L31-41 L33-27 Z", band, INK, 2),
        path("M-62-24 Q0-36 62-24 Q0-6-62-24 Z", felt, INK, 3.5),
        rotate=tilt,
    )


def _shirt_and_tie(tie: str) -> Nodes:
    return [
        polygon([(-24, 36), (24, 36), (0, 78)], WHITE, INK, 2.5),
        polygon([(-6, 42), (6, 42), (4, 49), (8, 66), (0, 76), (-8, 66), (-4, 49)], tie, INK, 2),
    ]


def _paw(x: float, y: float, fur: str) -> Nodes:
    return circle(x, y, 12, fur, INK, 3)


def _policeman(coat: Coat) -> Nodes:
    return [_shirt_and_tie(NIGHT), star(42, 58, 12, YELLOW, INK), police_cap()]


def _agent(coat: Coat) -> Nodes:
    collar = polygon([(2, 46), (54, 18), (60, 48), (26, 72)], "#e2c48c", INK, 3)
    hush = group(rect(-5, -30, 10, 30, coat.fur, INK, 3, radius=5), _paw(0, 2, coat.fur))
    return [
        collar,
        group(collar, stretch=-1),
        _fedora("#b9925a", "#5c4126", -9),
        group(hush, x=2, y=52),
    ]


def _newsboy(coat: Coat) -> Nodes:
    paper = group(
        rect(-28, -22, 56, 44, WHITE, INK, 3),
        rect(-22, -16, 44, 10, INK),
        [line([(0, y), (22, y)], INK, 2) for y in (3, 9, 15)],
        rect(-22, 2, 16, 14, SKY, INK, 1.5),
    )
    return [
        path("M-44-20 C-62-60 40-74 48-30 L42-20 Z", "#6d8f4e", INK, 3.5),
        path("M0-56 Q-22-42-22-24 M0-56 Q18-44 20-24", None, "#45612f", 2.5),
        path("M-64-14 Q-40-32 42-22 Q-10-12-64-14 Z", "#55743a", INK, 3),
        group(paper, _paw(-26, 14, coat.fur), x=44, y=48, rotate=12),
    ]


def _boss(coat: Coat) -> Nodes:
    return [
        [line([(x, 52), (x * 1.1, 76)], "#8b8794", 2) for x in (-54, -42, -30, 30, 42, 54)],
        _shirt_and_tie(RED),
        path("M-34 42 Q0 76 34 42", None, BRASS, 6, (1, 8)),
        _fedora(WHITE, CHARCOAL, 7),
        group(fishbone(PAPER), x=36, y=32, rotate=14, scale=0.7, stretch=-1),
    ]


def _guard(coat: Coat) -> Nodes:
    lens = path("M4-11 L39-11 Q40 12 22 12 Q6 12 4-11 Z", CHARCOAL, INK, 3)
    return [
        _shirt_and_tie(CHARCOAL),
        lens,
        group(lens, stretch=-1),
        line([(-46, -10), (46, -10)], INK, 5),
        path("M-30 4 L-21-6 M14 4 L23-6", None, WHITE, 3),
        path("M47-2 Q64 4 54 14 Q68 20 56 28 Q68 34 56 44", None, WHITE, 3),
    ]


def _counselor(coat: Coat) -> Nodes:
    book = group(rect(-19, -24, 38, 48, RED, INK, 3, radius=3), rect(-10, -15, 22, 12, BRASS))
    return [
        _shirt_and_tie(BRASS),
        [circle(x, 0, 17, None, BRASS, 4.5) for x in (-21, 21)],
        path("M-4-3 Q0-7 4-3 M38 4 Q54 30 40 52", None, BRASS, 3),
        path("M-10-22 Q-24-32-40-20 M10-22 Q24-32 40-20", None, WHITE, 7),
        path("M-10 36 L0 58 L10 36 Z", WHITE, INK, 2.5),
        group(book, _paw(16, 16, coat.fur), x=-54, y=48, rotate=-12),
    ]


def _mistress(coat: Coat) -> Nodes:
    lashes = path("M30-4 L40-11 M26-5 L33-15", None, INK, 3)
    pearls = [(-30, 43), (-21, 49), (-11, 53), (0, 54), (11, 53), (21, 49), (30, 43)]
    return [
        [circle(x, y, 5.5, WHITE, INK, 1.5) for x, y in pearls],
        [ellipse(x, 13, 8, 4.5, "#f7b3bf") for x in (-33, 33)],
        lashes,
        group(lashes, stretch=-1),
        path("M-8 25 Q-4 19 0 23 Q4 19 8 25 Q0 34-8 25 Z", RED),
        group(rose(), x=-38, y=-26, scale=1.7, rotate=-20),
    ]


def _killer(coat: Coat) -> Nodes:
    claws = [
        path(f"M{x - 4}-8 Q{x - 4}-30 {x + 5}-44 L{x + 4}-8 Z", STEEL, INK, 2) for x in (-9, 0, 9)
    ]
    return [
        path("M-40 34 Q0 54 40 34 L0 76 Z", RED, INK, 3),
        line([(-46, 8), (34, -32)], PAPER, 3.5),
        ellipse(-21, 0, 14, 13, PAPER, INK, 2),
        path("M-27-6 L-15 6 M-15-6 L-27 6", None, RED, 3),
        path("M6 25 L10 36 L14 23 Z", WHITE),
        group(claws, circle(0, 0, 15, coat.fur, INK, 3), x=56, y=56, rotate=8),
    ]


def _bartender(coat: Coat) -> Nodes:
    glass = group(
        polygon([(-21, -34), (21, -34), (0, -8)], WHITE, INK, 3),
        line([(0, -8), (0, 14)], INK, 4),
        circle(14, -37, 6, RED, INK, 2),
        _paw(0, 14, coat.fur),
    )
    whisker = path("M0 18 Q14 10 24 20 Q32 22 36 13 Q36 34 16 28 Q4 26 0 18 Z", INK)
    return [
        polygon([(-26, 36), (26, 36), (14, 78), (-14, 78)], WHITE, INK, 2.5),
        polygon([(-20, 43), (20, 63), (20, 43), (-20, 63)], RED, INK, 2.5),
        circle(0, 53, 5, RED, INK, 2),
        whisker,
        group(whisker, stretch=-1),
        group(glass, x=60, y=50),
    ]


class _Look(NamedTuple):
    coat: Coat
    mood: Mood
    jacket: str
    backdrop: str
    costume: Callable[[Coat], Nodes]


_LAW = {
    "policeman": _Look(cats.TABBY, "calm", LAW, "#cfe4f7", _policeman),
    "agent": _Look(cats.SMOKE, "sly", "#c9a66b", "#8fb8dc", _agent),
    "newsboy": _Look(cats.CALICO, "happy", "#a9713d", "#d5eef0", _newsboy),
}
_MEOWFIA = {
    "boss": _Look(cats.GINGER, "sly", CHARCOAL, "#f7e3a8", _boss),
    "guard": _Look(Coat("#8d99a6", muzzle="#dfe3e8"), "cross", NIGHT, "#f0a56b", _guard),
    "counselor": _Look(cats.SIAMESE, "calm", "#4c6b45", "#c5dba0", _counselor),
    "mistress": _Look(cats.SNOW, "sly", "#b02a55", "#f3b5c6", _mistress),
    "killer": _Look(cats.BLACK, "cross", "#55505e", "#b9a2d6", _killer),
    "bartender": _Look(Coat("#e8c27a", muzzle="#fff3dc"), "happy", TEAL, "#a8dccd", _bartender),
}


def _card(fill: str, frame: str) -> Nodes:
    left, top = -TILE_WIDTH / 2, -TILE_HEIGHT / 2
    return [
        rect(left, top, TILE_WIDTH, TILE_HEIGHT, frame, INK, 3, radius=13),
        rect(left + 5, top + 5, TILE_WIDTH - 10, TILE_HEIGHT - 10, fill, radius=9),
    ]


def side_colour(role: str, is_law: bool = False) -> str:
    """The colour of a role's side. `is_law` is needed only for an own role, here and below."""
    return LAW if is_law or role in _LAW else MEOWFIA


def _look(role: str, is_law: bool) -> _Look:
    """A role's costume. An own role has a plain suit, and a badge."""
    if look := _LAW.get(role) or _MEOWFIA.get(role):
        return look
    colour = side_colour(role, is_law)
    badge = circle(44, 50, 24, PAPER, INK, 3), star(44, 50, 18, colour, INK)
    return _Look(cats.TABBY, "calm", colour, PAPER, lambda _: [_shirt_and_tie(INK), *badge])


def with_side(title: str, colour: str) -> str:
    """A role's name for print, followed by the initial of the side that has this colour."""
    return f"{title} ({'L' if colour == LAW else 'M'})"


def _cat(look: _Look) -> Group:
    shoulders = path("M-68 78 Q-68 38-26 32 L26 32 Q68 38 68 78 Z", look.jacket, INK, 3.5)
    return group(shoulders, cat_face(look.coat, look.mood), look.costume(look.coat))


@cache
def tile(role: str, lettered: bool = True, is_law: bool = False) -> Sprite:
    """A role's tile, face up. Where it is drawn small, leave its name off."""
    look, frame = _look(role, is_law), side_colour(role, is_law)
    if not lettered:
        return Sprite(portrait(look.coat, role, is_law=is_law), TILE_WIDTH + 12, TILE_HEIGHT + 4)
    titles = titled(role), with_side(titled(role), frame)
    face = group(
        _card(look.backdrop, frame),
        circle(0, -12, 44, mix(look.backdrop, WHITE, 0.45)),
        group(_cat(look), y=-12, scale=0.69),
        rect(-60, 37, 120, 25, frame, radius=8),
        in_print(*(fit(Text(0, 49, words, 21, WHITE, bold=True), 114) for words in titles)),
    )
    return Sprite(face, TILE_WIDTH + 4, TILE_HEIGHT + 4)


def portrait(
    coat: Coat, role: str | None, jacket: str = NIGHT, over: Nodes = None, is_law: bool = False
) -> Group:
    """Any cat on a tile, in a role's costume or in its own `jacket`, with something `over` it."""
    if role is None:
        look, frame = _Look(coat, "calm", jacket, SAND, lambda _: None), EDGE
    else:
        look, frame = _look(role, is_law)._replace(coat=coat), side_colour(role, is_law)
    return group(_card(look.backdrop, frame), group(_cat(look), over, y=-5, scale=0.82))


@cache
def tile_back() -> Sprite:
    """A face-down tile: somebody in a hat, in the dark."""
    dusk = mix(NIGHT, WHITE, 0.2)
    eye = path("M9 4 Q22-8 35-4 Q30 14 9 4 Z", YELLOW)
    stranger = group(
        ellipse(0, 6, 46, 35, CHARCOAL),
        [group(eye, ellipse(23, 1, 3, 6, CHARCOAL), stretch=side) for side in (1, -1)],
        _fedora(CHARCOAL, MEOWFIA, 0),
    )
    face = group(
        _card(NIGHT, dusk),
        rect(-51, -53, 102, 106, None, BRASS, 2, radius=6),
        circle(0, -8, 39, dusk),
        group(stranger, y=-3, scale=0.6),
        path("M-5 33 Q0 26 5 31 Q7 35 0 39 L0 41 M0 47 L0 47.1", None, BRASS, 4),
    )
    return Sprite(face, TILE_WIDTH + 4, TILE_HEIGHT + 4)

"""The players: standing cats that act out the gestures of M4.

A figure is about 140 wide and 180 high, centred on the origin. It faces us, so its left hand is on
our right. Every gesture has two frames; a still picture shows the first.
"""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import TypeAlias

from tabletop.art import cats
from tabletop.art.cats import Coat, Mood, cat_face
from tabletop.art.mia.portraits import CHARCOAL, police_cap
from tabletop.art.mia.props import LAW
from tabletop.art.palette import (
    DARK_WOOD,
    GREEN,
    INK,
    NIGHT,
    ORANGE,
    PINK,
    PURPLE,
    RED,
    TEAL,
    WHITE,
    WOOD,
    YELLOW,
)
from tabletop.art.scene import (
    Group,
    Nodes,
    Point,
    Sprite,
    arrow,
    circle,
    group,
    line,
    path,
    rect,
    star,
)

# A seat's looks are fixed by its number, so they say nothing about its role. A cat that also
# plays Maigo-Neko has the same fur there.
LOOKS = (
    (cats.TABBY, LAW),
    (cats.GINGER, TEAL),
    (cats.BLACK, ORANGE),
    (cats.SNOW, PURPLE),
    (cats.CALICO, GREEN),
    (cats.SMOKE, "#b02a55"),
    (cats.SIAMESE, NIGHT),
    (Coat("#f0c987", "tabby", "#cf8f3e", muzzle="#fff3dc"), "#3f86b8"),
    (Coat("#77808f", "blaze", WHITE, YELLOW), "#9a9a2e"),
    (Coat("#ffffff", "patch", "#5a5560", "#f3b63f"), DARK_WOOD),
)
GLOW = "#ffe36e"

Limb: TypeAlias = tuple[Point, Point]
"""Where the elbow and the paw are, or the knee and the ankle. x grows away from the body."""


@dataclass(frozen=True)
class _Pose:
    mood: Mood = "calm"
    head_drop: float = 0
    head_tilt: float = 0
    left_arm: Limb = ((31, 14), (33, 34))
    right_arm: Limb = ((31, 14), (33, 34))
    left_leg: Limb = ((12, 58), (12, 74))
    right_leg: Limb = ((12, 58), (12, 74))
    left_toe: float = 0  # degrees downwards
    right_toe: float = 0


def _strokes(d: str) -> Nodes:
    return path(d, None, RED, 5)


def _two_frames(pose: _Pose, **changes: object) -> tuple[_Pose, _Pose]:
    return pose, replace(pose, **changes)  # type: ignore[arg-type]


_FRAMES = {
    "nod": _two_frames(_Pose("asleep", head_drop=17), head_drop=-2, mood="calm"),
    "tilt-head": _two_frames(_Pose(head_tilt=32), head_tilt=12),
    "scratch-chin": _two_frames(
        _Pose("sly", head_tilt=-9, left_arm=((42, 22), (6, -9))), left_arm=((42, 22), (17, -11))
    ),
    "tug-ear": _two_frames(
        _Pose(head_tilt=7, left_arm=((60, -26), (42, -74))),
        left_arm=((62, -20), (50, -66)),
        head_tilt=14,
    ),
    "tap-table": _two_frames(_Pose(right_arm=((40, 2), (54, 22))), right_arm=((40, 0), (56, 2))),
    "rub-nose": _two_frames(
        _Pose("happy", right_arm=((44, 4), (3, -33))), right_arm=((42, 4), (-7, -33))
    ),
    "fold-arms": _two_frames(
        _Pose("cross", left_arm=((36, 20), (-20, 10)), right_arm=((36, 24), (-20, 22))),
        left_arm=((36, 16), (-22, 5)),
        right_arm=((36, 20), (-22, 17)),
    ),
    "clap": _two_frames(
        _Pose("happy", left_arm=((42, 28), (9, 12)), right_arm=((42, 28), (9, 12))),
        left_arm=((42, 26), (36, 4)),
        right_arm=((42, 26), (36, 4)),
    ),
    "shake-leg": _two_frames(
        _Pose("startled", left_leg=((38, 42), (38, 64))),
        left_leg=((38, 46), (30, 68)),
    ),
    "point-toe": _two_frames(
        _Pose(left_leg=((30, 50), (48, 55)), left_toe=18),
        left_leg=((28, 54), (44, 64)),
        left_toe=32,
    ),
    "tap-foot": _two_frames(_Pose(right_leg=((22, 58), (30, 74)), right_toe=-42), right_toe=0),
    "lift-heel": _two_frames(
        _Pose(right_leg=((32, 44), (22, 58)), right_toe=58),
        right_leg=((24, 54), (20, 68)),
        right_toe=22,
    ),
}

# What goes behind the cat (a spot of light on the part that moves) and what goes in front.
_MARKS: dict[str, tuple[Nodes, Nodes]] = {
    "nod": (
        circle(0, -34, 56, GLOW),
        [arrow([(56, -50), (56, -8)], RED, 6), arrow([(56, -50), (56, -80)], RED, 6)],
    ),
    "tilt-head": (
        circle(10, -42, 54, GLOW),
        arrow([(-52, -42), (-50, -62), (-40, -76), (-18, -88)], RED, 6),
    ),
    "scratch-chin": (circle(30, 2, 38, GLOW), _strokes("M44-14 L58-20 M50-2 L64-4")),
    "tug-ear": (circle(42, -62, 32, GLOW), _strokes("M58-84 L66-90 M62-72 L72-72")),
    "tap-table": (
        [
            circle(-46, 20, 30, GLOW),
            rect(-68, 38, 8, 44, DARK_WOOD, INK, 3),
            rect(-46, 38, 8, 44, DARK_WOOD, INK, 3),
            rect(-74, 32, 42, 10, WOOD, INK, 3, radius=3),
        ],
        _strokes("M-66 8 L-73 0 M-56 0 L-58-11"),
    ),
    "rub-nose": (
        circle(-22, -24, 46, GLOW),
        [arrow([(-50, -30), (-74, -30)], RED, 5), arrow([(-50, -30), (-24, -30)], RED, 5)],
    ),
    "fold-arms": (rect(-62, -6, 124, 50, GLOW, radius=25), None),
    "clap": (
        star(0, 10, 72, GLOW, None, 10),
        _strokes("M-50 2 L-64-6 M50 2 L64-6 M-56 18 L-70 18 M56 18 L70 18"),
    ),
    "shake-leg": (circle(42, 56, 31, GLOW), _strokes("M60 24 L70 32 60 40 70 48 62 54")),
    "point-toe": (circle(48, 56, 28, GLOW), arrow([(38, 34), (70, 38)], RED, 5)),
    "tap-foot": (
        circle(-44, 62, 29, GLOW),
        _strokes("M-44 82 L-70 82 M-60 70 L-72 68 M-58 50 L-66 42"),
    ),
    "lift-heel": (circle(-42, 58, 30, GLOW), arrow([(-60, 82), (-60, 36)], RED, 6)),
}

_KNOTS = {
    "head": (0, -66, 34),
    "left-hand": (33, 27, 14),
    "right-hand": (-33, 27, 14),
    "left-foot": (14, 67, 13),
    "right-foot": (-14, 67, 13),
}


def _limb(points: list[Point], colour: str, width: float) -> Nodes:
    return [line(points, INK, width + 6), line(points, colour, width)]


def _arm(limb: Limb, fur: str, side: int) -> Group:
    moved = limb != _Pose.left_arm
    size, pad = (11, 4.5) if moved else (8, 0)
    paw = [circle(*limb[1], size, fur, INK, 3), circle(*limb[1], pad, PINK)]
    return group(_limb([(19, 0), *limb], fur, 11), paw, stretch=side)


def _leg(limb: Limb, toe: float, fur: str, side: int) -> Group:
    shoe = path("M-9-4 L8-5 Q27-3 27 8 L-9 8 Z", DARK_WOOD, INK, 3)
    x, y = limb[1]
    return group(_limb([(11, 40), *limb], fur, 12), group(shoe, x=x, y=y, rotate=toe), stretch=side)


def _rope(part: str) -> Group:
    x, y, reach = _KNOTS[part]
    turns = f"M{-reach}-4 L{reach}-6 M{-reach} 5 L{reach} 3"
    return group(path(turns, None, INK, 11), path(turns, None, RED, 6), x=x, y=y)


def blindfold() -> Nodes:
    """A blindfold, to go over a cat's face."""
    return [
        path("M46-2 L70-16 66 2 72 16 Z", CHARCOAL, WHITE, 2),
        rect(-50, -14, 100, 26, CHARCOAL, WHITE, 2, radius=8),
    ]


@lru_cache(maxsize=512)
def _figure(
    seat: int, gesture: str | None, frame: int, bound: tuple[str, ...], blind: bool
) -> Sprite:
    coat, waistcoat = LOOKS[seat]
    pose = _FRAMES[gesture][frame] if gesture else _Pose()
    behind, in_front = _MARKS[gesture] if gesture else (None, None)
    head = group(
        cat_face(coat, pose.mood),
        police_cap() if seat == 0 else None,
        blindfold() if blind else None,
        y=-34,
        scale=0.8 if seat else 0.74,
    )
    cat = group(
        behind,
        _leg(pose.left_leg, pose.left_toe, coat.fur, 1),
        _leg(pose.right_leg, pose.right_toe, coat.fur, -1),
        path("M-19-10 Q-28 20-24 46 L24 46 Q28 20 19-10 Z", waistcoat, INK, 3),
        path("M-11-8 L0 16 11-8 Z", WHITE, INK, 2),
        group(head, y=-10 + pose.head_drop, rotate=pose.head_tilt),
        _arm(pose.right_arm, coat.fur, -1),
        _arm(pose.left_arm, coat.fur, 1),
        map(_rope, bound),
        in_front,
    )
    return Sprite(cat, 160, 200)


def figure(
    seat: int,
    gesture: str | None = None,
    *,
    frame: int = 0,
    bound: Collection[str] = (),
    blind: bool = False,
) -> Sprite:
    """A seat's cat making a gesture (None: keeping still), with a rope round each `bound` part."""
    return _figure(seat, gesture, frame, tuple(sorted(bound)), blind)

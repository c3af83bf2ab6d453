"""A cat, in any coat and mood. The face is about 100 points wide, centred on the origin."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from tabletop.art.palette import INK, PINK, WHITE, YELLOW
from tabletop.art.scene import Group, Nodes, circle, ellipse, group, path

Mood: TypeAlias = Literal["calm", "happy", "sly", "cross", "startled", "asleep"]
Markings: TypeAlias = Literal["plain", "tabby", "patch", "blaze", "mask"]

OUTLINE = 3.5


@dataclass(frozen=True)
class Coat:
    """What a cat looks like. `marks` colours its markings; `lines` its mouth and whiskers."""

    fur: str
    markings: Markings = "plain"
    marks: str = WHITE
    eyes: str = "#8fc65a"
    muzzle: str | None = None
    lines: str = INK


GINGER = Coat("#f7a23f", "blaze", "#fff3dc", "#7dbb4f")
BLACK = Coat("#37343f", eyes=YELLOW, lines="#e9e2d8")
SNOW = Coat("#ffffff", eyes="#6db6ee")
TABBY = Coat("#b08655", "tabby", "#573a22", "#d5dc57", "#f1dfc0")
SMOKE = Coat("#a3acb8", "tabby", "#6d7785", "#f3b63f", "#eef0f3")
CALICO = Coat("#fffaf0", "patch", "#e98a33")
SIAMESE = Coat("#f1e2c6", "mask", "#9a7558", "#6db6ee")

_HEAD = (
    "M-42-12 Q-50-36-42-53 Q-26-50-15-36 Q0-39 15-36 Q26-50 42-53 Q50-36 42-12 "
    "Q50 2 48 14 C44 34 22 40 0 40 C-22 40-44 34-48 14 Q-50 2-42-12 Z"
)


def _both_sides(*half: Nodes) -> Group:
    return group(group(*half), group(*half, stretch=-1))


def _markings(coat: Coat) -> Nodes:
    match coat.markings:
        case "tabby":
            stripes = path("M12-34 L10-22 M46 2 L37 4 M46 13 L38 12", None, coat.marks, 5)
            return [_both_sides(stripes), path("M0-35 L0-18", None, coat.marks, 5)]
        case "patch":
            return path("M4-37 L15-36 Q26-50 42-53 Q50-36 42-12 Q50 2 48 14 Q4 22 4-37", coat.marks)
        case "blaze":
            return path("M0-16 Q6 10 30 18 Q32 38 0 40 Q-32 38-30 18 Q-6 10 0-16", coat.marks)
        case "mask":
            return ellipse(0, 10, 33, 26, coat.marks)
        case "plain":
            return None


def _eye(coat: Coat, mood: Mood) -> Nodes:
    if mood == "happy":
        return path("M12 3 Q21-10 30 3", None, coat.lines, 4.5)
    if mood == "asleep":
        return path("M12 0 Q21 9 30 0", None, coat.lines, 4)
    if mood == "startled":
        return [circle(21, -1, 12, WHITE, INK, 2.5), circle(21, -1, 4, INK)]
    eye = [
        ellipse(21, 0, 10, 11, coat.eyes, INK, 2.5),
        ellipse(20.5, 0.5, 5.5, 8, INK),
        circle(23, -3.5, 2.8, WHITE),
    ]
    if mood == "calm":
        return eye
    inner, outer = (-3, -4) if mood == "sly" else (-1, -10)
    lid = path(f"M9 {inner} L9-14 L33-14 L33 {outer} Z", coat.fur)
    return [eye, lid, path(f"M10 {inner} L32 {outer}", None, coat.lines, 3.5)]


def _mouth(coat: Coat, mood: Mood) -> Nodes:
    if mood == "startled":
        return ellipse(0, 28, 5, 6, "#8c2f39", coat.lines, 2)
    if mood == "cross":
        return path("M0 17 L0 22 M-9 28 Q0 18 9 28", None, coat.lines, 2.5)
    smile = path("M-12 22 Q-5 30 0 19 Q5 30 12 22", None, coat.lines, 2.5)
    tongue = path("M-6 25 Q0 42 6 25 L0 21 Z", "#e8647a", coat.lines, 2)
    return [tongue if mood == "happy" else None, smile]


def cat_face(coat: Coat, mood: Mood = "calm") -> Group:
    """A head, from (-58, -55) to (58, 42) with its ears and whiskers."""
    return group(
        path(_HEAD, coat.fur),
        _markings(coat),
        ellipse(0, 24, 20, 13, coat.muzzle) if coat.muzzle else None,
        path(_HEAD, None, INK, OUTLINE),
        _both_sides(
            path("M38-22 Q42-35 38-44 Q29-41 24-33 Z", PINK),
            _eye(coat, mood),
            path("M32 19 L56 16 M32 25 L54 29", None, coat.lines, 1.8),
        ),
        _mouth(coat, mood),
        path("M-5 12 L5 12 L0 18 Z", "#e8798c", "#e8798c", 2.5),
    )


def cat_body(coat: Coat, collar: str) -> Group:
    """A sitting body to go under `cat_face`: down to y = 104, with the tail out to x = 72."""
    tail = "M28 94 C66 98 70 70 60 48"
    bib = coat.marks if coat.markings == "blaze" else coat.muzzle
    stripes = path("M32 60 L24 63 M37 74 L28 76", None, coat.marks, 5)
    return group(
        path(tail, None, INK, 13 + 2 * OUTLINE),
        path(tail, None, coat.fur, 13),
        path("M-24 30 C-40 56-50 100-26 101 L26 101 C50 100 40 56 24 30 Z", coat.fur, INK, OUTLINE),
        ellipse(0, 62, 16, 24, bib) if bib else None,
        _both_sides(
            stripes if coat.markings == "tabby" else None,
            ellipse(14, 96, 12, 8, bib or coat.fur, INK, 3),
        ),
        path("M-25 39 Q0 53 25 39", None, collar, 9),
    )

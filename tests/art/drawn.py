"""Ask a scene what it shows."""

from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

from PIL import ImageColor

from tabletop.art.lettering import text_width
from tabletop.art.png import rasterise
from tabletop.art.scene import Group, Sprite, Text
from tabletop.jupyter.canvas_stamps import stamps

UNMOVED = (1, 0, 0, 1, 0, 0)


def things(scene):
    return [stamp.thing for stamp in stamps(scene, UNMOVED)]


def places_of(sprite, scene):
    """The middle of each copy of a sprite."""
    return [stamp.matrix[4:] for stamp in stamps(scene, UNMOVED) if stamp.thing is sprite]


def opened(scene):
    """The scene with its framed pictures unwrapped, so that `places_of` looks inside them."""
    if isinstance(scene, Group):
        return replace(scene, children=tuple(map(opened, scene.children)))
    return opened(scene.drawing) if isinstance(scene, Sprite) and scene.overflows else scene


def words(scene):
    found = []
    for thing in things(scene):
        if isinstance(thing, Text):
            found.append(thing.text)
        elif isinstance(thing, Sprite):
            found += words(thing.drawing)
    return found


class Line(NamedTuple):
    """A line of text as it ends up in the picture."""

    text: str
    size: float
    left: float
    top: float
    right: float
    low: float


def lines(scene, matrix=UNMOVED):
    for thing, at, _ in stamps(scene, matrix):
        if isinstance(thing, Sprite):
            yield from lines(thing.drawing, at)
        elif isinstance(thing, Text) and thing.text:
            size = thing.size * at[3]
            width = text_width(thing.text, thing.size, thing.bold) * at[0]
            before = {"start": 0, "middle": 0.5, "end": 1}[thing.anchor]
            x, y = at[4] + at[0] * thing.x - before * width, at[5] + at[3] * thing.y
            yield Line(thing.text, size, x, y - size / 2, x + width, y + size / 2)


def overlapping(found):
    return [
        (a.text, b.text)
        for a, b in combinations(found, 2)
        if a.left < b.right and b.left < a.right and a.top < b.low and b.top < a.low
    ]


def pixels(picture):
    return rasterise(picture.svg())


def share_of(colour, image, box=None):
    """How much of an image, or of a box in it, has just this colour."""
    part = image.crop((box.x, box.y, box.x + box.width, box.y + box.height)) if box else image
    counts = {rgb: n for n, rgb in part.convert("RGB").getcolors(1 << 24)}
    return counts.get(ImageColor.getrgb(colour), 0) / (part.width * part.height)

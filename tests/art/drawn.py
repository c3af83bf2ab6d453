"""Ask a scene what it shows."""

from PIL import ImageColor

from tabletop.art.png import rasterise
from tabletop.art.scene import Sprite, Text
from tabletop.widgets.jupyter.canvas_stamps import stamps

UNMOVED = (1, 0, 0, 1, 0, 0)


def things(scene):
    return [stamp.thing for stamp in stamps(scene, UNMOVED)]


def places_of(sprite, scene):
    """The middle of each copy of a sprite."""
    return [stamp.matrix[4:] for stamp in stamps(scene, UNMOVED) if stamp.thing is sprite]


def words(scene):
    found = []
    for thing in things(scene):
        if isinstance(thing, Text):
            found.append(thing.text)
        elif isinstance(thing, Sprite):
            found += words(thing.drawing)
    return found


def pixels(picture):
    return rasterise(picture.svg())


def share_of(colour, image, box=None):
    """How much of an image, or of a box in it, has just this colour."""
    part = image.crop((box.x, box.y, box.x + box.width, box.y + box.height)) if box else image
    counts = {rgb: n for n, rgb in part.convert("RGB").getcolors(1 << 24)}
    return counts.get(ImageColor.getrgb(colour), 0) / (part.width * part.height)

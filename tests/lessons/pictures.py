"""Compare the pictures in two lists of outputs, which nbval by itself would not."""

import re
from base64 import b64decode
from io import BytesIO

from PIL import Image, ImageChops

INLINE_PNG = r"data:image/png;base64,([A-Za-z0-9+/=]+)"
FAINT = 48  # of 255: another processor may round an edge's blend differently
SPECKS = 4


def pictures(outputs):
    """Each PNG, whether it is an output or lies within HTML, with its metadata."""
    for output in outputs:
        data = output.get("data", {})
        if "image/png" in data:
            yield b64decode(data["image/png"]), output["metadata"].get("image/png")
        for text in re.findall(INLINE_PNG, data.get("text/html", "")):
            yield b64decode(text), None


def look_alike(first, second):
    """By pixels, not bytes, since two versions of zlib pack the same picture differently."""
    if first == second:
        return True
    one, other = (Image.open(BytesIO(png)).convert("RGBA") for png in (first, second))
    if one.size != other.size:
        return False
    bands = ImageChops.difference(one, other).split()
    return all(sum(band.histogram()[FAINT:]) <= SPECKS for band in bands)


def same_pictures(fresh, committed):
    new, old = list(pictures(fresh)), list(pictures(committed))
    return len(new) == len(old) and all(
        facts == old_facts and look_alike(png, old_png)
        for (png, facts), (old_png, old_facts) in zip(new, old, strict=True)
    )

"""A scene with a size and a text alternative, which shows itself in a notebook."""

from __future__ import annotations

import sys
from base64 import b64encode
from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt
from os import PathLike
from pathlib import Path
from typing import Any, Literal, TypeAlias, get_args

from tabletop.art.lettering import wrap
from tabletop.art.line_art import line_art
from tabletop.art.palette import PAPER, WHITE
from tabletop.art.scene import Node, Sprite, Text, group, rect
from tabletop.art.svg import to_svg
from tabletop.core.markup import Html, tag
from tabletop.core.seats import counted, listing

Bundle: TypeAlias = tuple[dict[str, Any], dict[str, Any]]
"""What `_repr_mimebundle_` returns: data and metadata, each by MIME type."""

Style: TypeAlias = Literal["colour", "print"]

NOTEBOOK_ZOOM = 1.25
"""Saved pictures have this many pixels to the point: sharp enough, and small enough to commit."""
_MOST_PIXELS = 12_000_000


def check_style(style: object) -> None:
    if style not in get_args(Style):
        styles = listing(map(repr, get_args(Style)), "or")
        raise ValueError(f"style is {styles}, not {repr(style)[:40]}.")


@dataclass(frozen=True, repr=False)
class Picture:
    """A drawing, `width` by `height` points. `alt` says in words what it shows."""

    scene: Node
    width: float
    height: float
    alt: str = ""

    def svg(self, style: str = "") -> str:
        """The picture as an `<svg>` element, with optional CSS for that element."""
        return to_svg(self.scene, self.width, self.height, self.alt, style)

    def png(self, zoom: float = NOTEBOOK_ZOOM) -> bytes:
        """The picture as a PNG file with `zoom` pixels to the point."""
        if sys.platform == "emscripten":
            raise ValueError(
                "Python in a browser cannot make a PNG. Save the picture as .svg instead."
            )
        from tabletop.art.png import to_png  # slow to import, and a browser has not its libraries

        return to_png(self.svg(), zoom)

    def save(self, path: str | PathLike[str]) -> None:
        """Write a .png or an .svg file."""
        file = Path(path)
        if file.suffix.lower() not in (".png", ".svg"):
            raise ValueError(f"A picture is saved as .png or .svg, not as {file.name!r}.")
        is_png = file.suffix.lower() == ".png"
        file.write_bytes(self.png(self._zoom(2)) if is_png else self.svg().encode())

    def _zoom(self, wanted: float) -> float:
        """A very large picture gets fewer pixels to the point, to save memory, but at least one."""
        fitting = sqrt(_MOST_PIXELS / max(self.width * self.height, 1))
        return min(wanted, max(1, fitting))

    def scaled(self, factor: float) -> Picture:
        """The same picture, larger or smaller."""
        scene = group(self.scene, scale=factor)
        return Picture(scene, self.width * factor, self.height * factor, self.alt)

    def styled(self, style: Style) -> Picture:
        """The same picture in "colour", or for "print": black lines on white."""
        check_style(style)
        if style == "colour":
            return self
        scene = group(rect(-1, -1, self.width + 2, self.height + 2, WHITE), line_art(self.scene))
        return Picture(scene, self.width, self.height, self.alt)

    def framed(self) -> Node:
        """The scene, cut off at the picture's edges, to be a part of another."""
        x, y = self.width / 2, self.height / 2
        centred = group(self.scene, x=-x, y=-y)
        return group(Sprite(centred, self.width, self.height, overflows=True), x=x, y=y)

    def __repr__(self) -> str:
        return self.alt or "A picture."

    def _repr_mimebundle_(self, **_: object) -> Bundle:
        return self.as_output(self._zoom(NOTEBOOK_ZOOM))

    def as_output(self, zoom: float) -> Bundle:
        """The picture as a cell's output. A notebook that is not trusted shows no bare SVG."""
        words, width = repr(self), round(self.width)
        if sys.platform == "emscripten":
            address = f"data:image/svg+xml;base64,{b64encode(self.svg().encode()).decode()}"
            image = tag("img", src=address, alt=words, width=width, style="max-width:100%")
            return {"text/html": image.text, "text/plain": words}, {}
        data = {"image/png": b64encode(self.png(zoom)).decode("ascii"), "text/plain": words}
        # No height: a narrow window may then shrink the picture without squashing it.
        return data, {"image/png": {"width": width, "alt": words}}


def image_in(bundle: Bundle) -> Html:
    """The `<img>` for a picture's or a plot's output."""
    data, metadata = bundle
    if "image/png" not in data:
        return Html(data["text/html"])
    address, facts = f"data:image/png;base64,{data['image/png']}", metadata["image/png"]
    return tag(
        "img", src=address, alt=facts["alt"], width=facts.get("width"), style="max-width:100%"
    )


def side_by_side(
    *pictures: Picture,
    captions: Sequence[str] = (),
    columns: int | None = None,
    width: float = 900,
) -> Picture:
    """Pictures in a row, or in rows of `columns`, each under its caption, at most `width` wide."""
    if not pictures:
        raise ValueError("side_by_side needs at least one picture.")
    if captions and len(captions) != len(pictures):
        raise ValueError(
            f"There are {len(pictures)} pictures but {counted(len(captions), 'caption')}."
        )
    if columns is not None and columns < 1:
        raise ValueError(f"columns must be 1 or more, not {columns}.")
    gap, across = 12, min(columns or len(pictures), len(pictures))
    widest = max(picture.width for picture in pictures)
    cell = min(widest, (width - gap) / across - gap)
    shrunk = [picture.scaled(cell / widest) for picture in pictures]
    titles = [wrap(Text(cell / 2, 9, words, 15, bold=True), cell) for words in captions]
    parts, top = [], float(gap)
    for first in range(0, len(shrunk), across):
        row, headings = shrunk[first : first + across], titles[first : first + across]
        head = 4 + 20 * max(map(len, headings)) if headings else 0
        for i, picture in enumerate(row):
            framed = group(picture.framed(), x=(cell - picture.width) / 2, y=head)
            left = gap + i * (cell + gap)
            parts.append(group(headings[i] if headings else None, framed, x=left, y=top))
        top += head + max(picture.height for picture in row) + gap
    total = gap + across * (cell + gap)
    alts = [picture.alt for picture in pictures]
    if captions:
        alts = [f"{caption}: {alt}" for caption, alt in zip(captions, alts, strict=True)]
    paper = rect(0, 0, total, top, PAPER, radius=12)
    return Picture(group(paper, parts), total, top, "\n\n".join(alts))

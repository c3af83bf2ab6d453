"""A scene as a PDF, written by matplotlib: its shapes stay vectors, and its text stays text."""

from collections.abc import Iterator
from io import BytesIO
from typing import Any

import matplotlib
from matplotlib.artist import Artist
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.patheffects import Stroke
from matplotlib.text import Text as Lettering
from matplotlib.transforms import Affine2D, Bbox, Transform
from webcolors import html5_parse_legacy_color

from tabletop.art.charts import fonts_for
from tabletop.art.lettering import printable
from tabletop.art.scene import Group, Node, Shape, Sprite, Text

_CODES = {"M": Path.MOVETO, "L": Path.LINETO, "Q": Path.CURVE3, "C": Path.CURVE4}
_ALIGNED: dict[str, Any] = {"start": "left", "middle": "center", "end": "right"}


def to_pdf(scene: Node, width: float, height: float) -> bytes:
    """Return the bytes of a PDF with one page, as large as the picture in points."""
    figure, file = Figure(figsize=(width / 72, height / 72), dpi=72), BytesIO()
    upright = Affine2D().scale(1, -1).translate(0, height)
    for order, artist in enumerate(_artists(scene, upright, 1)):
        artist.set_zorder(order)
        figure.add_artist(artist)
    with matplotlib.rc_context({"text.usetex": False, "savefig.bbox": None}):
        figure.savefig(file, format="pdf", transparent=True, metadata={"CreationDate": None})
    return file.getvalue()


def _artists(node: Node, place: Transform, opacity: float) -> Iterator[Artist]:
    match node:
        case Shape() if node.outline:
            yield _shape(node, place, opacity)
        case Text():
            yield from _text(node, place, opacity)
        case Group():
            own = Affine2D().scale(node.scale * node.stretch, node.scale).rotate_deg(node.rotate)
            inner = Affine2D((own.translate(node.x, node.y) + place).get_matrix())
            for child in node.children:
                yield from _artists(child, inner, opacity * node.opacity)
        case Sprite():
            x, y = node.width / 2, node.height / 2
            frame = Path([(-x, -y), (x, y)]).get_extents(place)
            for artist in _artists(node.drawing, place, opacity):
                if node.overflows:
                    both = Bbox.intersection(frame, artist.get_clip_box() or frame)
                    artist.set_clip_box(both or Bbox.from_bounds(0, 0, 0, 0))
                    artist.set_clip_on(True)
                yield artist


def _shape(shape: Shape, place: Transform, opacity: float) -> Artist:
    pieces: list[Path] = []
    points: list[tuple[float, float]] = []
    codes = []
    for verb, numbers in shape.outline:
        if verb == "E":
            x, y, rx, ry = numbers
            pieces.append(Path.unit_circle().transformed(Affine2D().scale(rx, ry).translate(x, y)))
        else:
            points += (pairs := [*zip(numbers[::2], numbers[1::2], strict=True)] or [(0, 0)])
            codes += [_CODES.get(verb, Path.CLOSEPOLY)] * len(pairs)
    pieces += [Path(points, codes)] if points else []
    dashes = [length / shape.width for length in shape.dash * 2] if shape.width else []
    return PathPatch(
        Path.make_compound_path(*pieces),
        transform=place,
        facecolor=_paint(shape.fill, opacity),
        edgecolor=_paint(shape.stroke, opacity),
        linewidth=shape.width * _zoom(place),
        linestyle=(0, dashes) if dashes else "solid",
        capstyle="round",
        joinstyle="round",
    )


def _text(text: Text, place: Transform, opacity: float) -> Iterator[Artist]:
    words, zoom = printable(text.text), _zoom(place)
    weight = "bold" if text.bold else "normal"
    font = FontProperties(family=[*fonts_for(words)], weight=weight, size=text.size * zoom)
    # An outline would turn the letters into shapes, so a halo is a copy beneath them.
    for halo in [text.halo, None] if text.halo else [None]:
        lettering = Lettering(
            text.x,
            text.baseline,
            words,
            color=_paint(text.fill, opacity),
            fontproperties=font,
            horizontalalignment=_ALIGNED[text.anchor],
            verticalalignment="baseline",
            rotation_mode="anchor",
            transform=place,
            transform_rotates_text=True,
            parse_math=False,
        )
        if halo:
            edge = Stroke(linewidth=text.halo_width * zoom, foreground=_paint(halo, opacity))
            lettering.set_path_effects([edge])
        yield lettering


def _zoom(place: Transform) -> float:
    (_, across, _), (_, down, _), _ = place.get_matrix()
    return float(abs(complex(across, down)))


def _paint(colour: str | None, opacity: float) -> tuple[float, float, float, float]:
    if colour is None or colour in ("none", "transparent"):
        return 0, 0, 0, 0
    red, green, blue = html5_parse_legacy_color(colour)
    return red / 255, green / 255, blue / 255, opacity

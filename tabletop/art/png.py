"""SVG to a small PNG. Untrusted notebooks show PNG but not SVG, so this is what gets saved."""

from io import BytesIO

import resvg_py
from PIL import Image

from tabletop.art.lettering import font_file

_FIRST_LETTER_BEYOND_OUR_FONT = "\u2e00"


def rasterise(svg: str, zoom: float = 1) -> Image.Image:
    """The picture's pixels, in full colour."""
    data = resvg_py.svg_to_bytes(
        svg,
        zoom=zoom,
        font_files=[str(font_file(bold)) for bold in (False, True)],
        sans_serif_family="DejaVu Sans",
        # The machine's own fonts are a last resort, for names in scripts that ours lacks.
        skip_system_fonts=max(svg) < _FIRST_LETTER_BEYOND_OUR_FONT,
    )
    return Image.open(BytesIO(data)).convert("RGBA")


def to_png(svg: str, zoom: float = 1) -> bytes:
    """Flat art loses nothing visible in 256 colours, and takes a quarter of the space."""
    file = BytesIO()
    few_colours = rasterise(svg, zoom).quantize(256, Image.Quantize.FASTOCTREE)
    few_colours.save(file, "PNG", optimize=True)
    return file.getvalue()

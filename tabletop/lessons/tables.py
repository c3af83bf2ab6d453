"""A table as a picture, large enough for the back row."""

from collections.abc import Collection, Iterable, Sequence
from math import fsum

from tabletop.art import Picture, palette
from tabletop.art.lettering import text_width, wrap
from tabletop.art.scene import Nodes, Text, group, line, rect

WIDEST = 900
MARGIN = 16
_SIZE, _ROW, _PAD = 16, 30, 14


def on_paper(parts: Nodes, width: float, height: float, title: str, alt: str) -> Picture:
    """A drawing on the lessons' paper, with a margin round it and its title above."""
    heading = wrap(Text(MARGIN, MARGIN + 9, title, 17, anchor="start", bold=True), width)
    top = MARGIN + (22 * len(heading) + 10 if heading else 0)
    width, height = width + 2 * MARGIN, top + height + MARGIN
    paper = rect(0, 0, width, height, palette.PAPER, radius=12)
    picture = Picture(group(paper, heading, group(parts, x=MARGIN, y=top)), width, height, alt)
    return picture.scaled(WIDEST / width) if width > WIDEST else picture


def written(value: object) -> str:
    """A value as a lesson prints it.

    >>> written(12345), written(2 / 3), written(True)
    ('12,345', '0.667', 'yes')
    """
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int):
        return f"{value:,}"
    if isinstance(value, float):
        return f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.3g}"
    return "" if value is None else str(value)


def table_of(
    columns: Sequence[str],
    rows: Iterable[Sequence[object]],
    title: str = "",
    highlight: Collection[int] = (),
) -> Picture:
    """Rows under their column headings. `highlight` holds the numbers of rows to tint."""
    body = [list(row) for row in rows]
    if any(len(row) != len(columns) for row in body):
        raise ValueError(f"Every row needs {len(columns)} values: {', '.join(columns)}.")
    texts = [list(columns), *([written(value) for value in row] for row in body)]
    widths = [
        max(text_width(text, _SIZE, bold=not n) for n, text in enumerate(column)) + 2 * _PAD
        for column in zip(*texts, strict=True)
    ]
    spare = max(0, min(text_width(title, 17, bold=True) + 4, 480) - fsum(widths))
    widths = [width + spare / len(widths) for width in widths]
    is_words = [any(text[:1].isalpha() for text in col[1:]) for col in zip(*texts, strict=True)]
    parts: list[Nodes] = []
    for n, row in enumerate(texts):
        tint = palette.mix(palette.YELLOW, palette.CARD, 0.55) if n - 1 in highlight else None
        parts.append(
            rect(0, n * _ROW, fsum(widths), _ROW, tint or (palette.CARD if n % 2 else None))
        )
        for column, text in enumerate(row):
            left, y = fsum(widths[:column]), (n + 0.5) * _ROW
            if is_words[column]:
                parts.append(Text(left + _PAD, y, text, _SIZE, anchor="start", bold=not n))
            else:
                right = left + widths[column] - _PAD
                parts.append(Text(right, y, text, _SIZE, anchor="end", bold=not n))
    parts.append(line([(0, _ROW), (fsum(widths), _ROW)], palette.WOOD, 2))
    alt = "\n".join([f"Table. {title}".strip(), *map(" | ".join, texts)])
    return on_paper(parts, fsum(widths), len(texts) * _ROW, title, alt)

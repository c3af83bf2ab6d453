"""The town editor: paint any shape, and read at once whether it is legal (N1)."""

from functools import partial

from tabletop.core.markup import Content, button, tag
from tabletop.neko.board.compass import Point
from tabletop.neko.board.layout import AREA, GAP, LAYOUTS, LOTS, read_layout
from tabletop.table.page import section

_BRUSHES = {AREA: "Area tile", **{lot: f"Lot {lot}" for lot in LOTS}}
_LONGEST_SIDE = 18


class TownEditor:
    """A grid for painting a town. `value` is its layout as text, which the engine judges."""

    def __init__(self, layout: str) -> None:
        self._brush = AREA
        self._write(layout)

    def _write(self, text: str) -> None:
        self.value = text
        try:
            rows, self._problem = read_layout(text).rows, ""
        except ValueError as problem:
            rows, self._problem = tuple(text.split("/")), str(problem)
        self._marks = {
            (x, y): mark
            for y, row in enumerate(rows[:_LONGEST_SIDE])
            for x, mark in enumerate(row.strip()[:_LONGEST_SIDE])
            if mark in _BRUSHES
        }

    def _pick(self, brush: str) -> None:
        self._brush = brush

    def _paint(self, point: Point) -> None:
        """Paint a square, or rub it out if it is painted so already. A Lot swaps places."""
        marks, brush = dict(self._marks), self._brush
        was = marks.get(point, GAP)
        if brush in LOTS:
            marks = {at: was if mark == brush else mark for at, mark in marks.items()}
        marks[point] = GAP if was == brush else brush
        marks = {at: mark for at, mark in marks.items() if mark != GAP}
        columns, rows = _span(marks, 0), _span(marks, 1)
        self._write("/".join("".join(marks.get((x, y), GAP) for x in columns) for y in rows))

    def _square(self, x: int, y: int) -> Content:
        mark = self._marks.get((x, y), GAP)
        return button(
            mark if mark in LOTS else None,
            partial(self._paint, (x, y)),
            key=f"square {x} {y}",
            aria_label=f"Row {y + 1}, column {x + 1}: {_BRUSHES.get(mark, 'gap')}",
            cls={AREA: "neko-area", GAP: "neko-gap"}.get(mark, "neko-lot"),
        )

    def draw(self) -> Content:
        presets = [
            button(
                name.title(), partial(self._write, name), aria_pressed=self.value in (name, rows)
            )
            for name, rows in LAYOUTS.items()
        ]
        brushes = [
            button(title, partial(self._pick, mark), aria_pressed=mark == self._brush)
            for mark, title in _BRUSHES.items()
        ]
        columns, rows = _span(self._marks, 0, margin=1), _span(self._marks, 1, margin=1)
        grid = [tag("div", [self._square(x, y) for x in columns]) for y in rows]
        text = tag("input", on=self._write, key="rows", value=LAYOUTS.get(self.value, self.value))
        editor = tag(
            "div",
            tag("div", grid, cls="neko-grid", role="group", aria_label="The town's squares"),
            tag(
                "div",
                tag("div", "Town:", presets, cls="tabletop-row", role="group", aria_label="Towns"),
                tag("div", "Paint:", brushes, cls="tabletop-row", role="group", aria_label="Paint"),
                tag("label", "Or type its rows: ", text),
                tag(
                    "p",
                    self._problem or "This town is legal. Click a square again to rub it out.",
                    role="status",
                    cls="neko-problem" if self._problem else None,
                ),
                cls="neko-tools",
            ),
            cls="neko-editor",
        )
        return section("town", editor, about=self.value)


def _span(marks: dict[Point, str], axis: int, margin: int = 0) -> range:
    used = [point[axis] for point in marks] or [0]
    return range(min(used) - margin, max(used) + 1 + margin)

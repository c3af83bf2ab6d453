"""A review's chart: one seat's chance to win through a game, with what mattered most marked."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from tabletop.art import Picture
from tabletop.art.charts import _AXES_COLOURS, _TYPE_SIZE, Chart, fonts_for, line_chart
from tabletop.lab.reviewing.judge import written_change

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from tabletop.lab.reviewing.reviews import Review, Step

_X = "steps of the game"


@dataclass(repr=False, eq=False)
class ReviewChart(Chart):
    """The curve of a `Review`."""

    review: Review

    def _kinds(self) -> Iterator[tuple[str, str, str, list[tuple[int, Step, float]]]]:
        """Yield each kind of moment's name, marker and colour, and each one's place and size."""
        review = self.review
        for name, marker, colour, steps in (
            ("mistake", "X", _AXES_COLOURS[1], review.mistakes),
            ("good luck", "^", _AXES_COLOURS[2], review.luckiest),
            ("bad luck", "v", _AXES_COLOURS[3], review.unluckiest),
        ):
            sizes = (-step.given_away if marker == "X" else step.luck for step in steps)
            if steps:
                yield (
                    name,
                    marker,
                    colour,
                    [*zip(map(review.place_of, steps), steps, sizes, strict=True)],
                )

    @property
    def alt(self) -> str:
        sums = "; ".join(f"{name} {text}" for name, text in self.review.sums.items())
        marked = (
            f" {name.capitalize()} at step {place}: {written_change(size, self.review.is_chance)}."
            for name, _, _, moments in self._kinds()
            for place, _, size in moments
        )
        return f"Line chart of {self.title}. {sums}.{''.join(marked)}"

    def _picture(self) -> Picture:
        review = self.review
        curve, top = {review.measure: dict(enumerate(review.curve))}, float(review.is_chance)
        return line_chart(curve, self.title, _X, percent=review.is_chance, top=top)

    def _plot(self, axes: Axes) -> None:
        from matplotlib.ticker import MaxNLocator, PercentFormatter

        review = self.review
        axes.plot(review.curve, color=_AXES_COLOURS[0], linewidth=2.5)
        for name, marker, colour, moments in self._kinds():
            places, values = [place for place, *_ in moments], [it.value for _, it, _ in moments]
            axes.plot(places, values, marker, color=colour, markersize=13, label=name)
            for place, step, size in moments:
                shift = 0, -22 if marker == "X" else 11
                axes.annotate(
                    written_change(size, review.is_chance), (place, step.value), shift,
                    textcoords="offset points", ha="center", size=_TYPE_SIZE - 1,
                )  # fmt: skip
        if review.is_chance:
            axes.set_ylim(-0.12, 1.12)
            axes.yaxis.set_major_formatter(PercentFormatter(1))
        else:
            axes.margins(y=0.15)
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        axes.set_xlabel(_X, size=_TYPE_SIZE)
        axes.set_ylabel(review.measure, size=_TYPE_SIZE)
        axes.title.set_fontfamily(fonts_for(self.title))
        axes.grid(axis="y", alpha=0.3)
        if any(self._kinds()):
            axes.legend(fontsize=_TYPE_SIZE - 1)

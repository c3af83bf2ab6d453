"""A review's chart: one seat's chance to win through a game, with what mattered most marked."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from tabletop.art import Picture
from tabletop.art.charts import _AXES_COLOURS, _TYPE_SIZE, Chart, fonts_for, line_chart
from tabletop.lab.reviewing.judge import written_change

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from tabletop.lab.reviewing.reviews import Review

_X = "steps of the game"
_MARKS = {
    "Mistake": ("X", _AXES_COLOURS[1]),
    "Close call": ("o", _AXES_COLOURS[4]),
    "Bad luck": ("v", _AXES_COLOURS[3]),
    "Good luck": ("^", _AXES_COLOURS[2]),
}


@dataclass(repr=False, eq=False)
class ReviewChart(Chart):
    """The curve of a `Review`."""

    review: Review

    @property
    def alt(self) -> str:
        sums = "; ".join(f"{name} {text}" for name, text in self.review.sums.items())
        marked = (
            f" {it.kind} at step {it.place}: {written_change(it.change, self.review.is_chance)}."
            for it in self.review.moments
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
        named = set()
        for kind, change, place, step, decision in review.moments:
            marker, colour = _MARKS[kind]
            label = None if kind in named else kind
            axes.plot(place, step.value, marker, color=colour, markersize=13, label=label)
            named.add(kind)
            axes.annotate(
                written_change(change, review.is_chance),
                (place, step.value),
                (0, -22 if decision else 11),
                textcoords="offset points",
                ha="center",
                size=_TYPE_SIZE - 1,
            )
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
        if named:
            axes.legend(fontsize=_TYPE_SIZE - 1)

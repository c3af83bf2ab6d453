"""A review as HTML, for the table's Debrief and a room's phones: the whole game, and one moment."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeAlias

from tabletop.core import Match, Move
from tabletop.core.markup import Content, Html, button, tag
from tabletop.core.seats import counted
from tabletop.lab.reviewing.judge import written, written_change
from tabletop.lab.reviewing.reviews import Decision, Review, Step
from tabletop.table.debriefing import Debriefing, Highlight
from tabletop.table.pane import Pane

Opener: TypeAlias = Callable[[Highlight | None], object]
"""Opens a moment, or with None goes back to the whole game."""


class ReviewPage:
    """Draws a debriefing. It shows nothing that the reviewed seat did not see."""

    def __init__(
        self, debriefing: Debriefing, match: Match[Any], pane: Pane[Any], opener: Opener
    ) -> None:
        self._debriefing, self._match, self._pane, self._open = debriefing, match, pane, opener

    def whole_game(self, *more: Content) -> Content:
        """Return the verdict, the curve, the sums and the moments, or how far the work has got."""
        work = self._debriefing.work
        if not work.is_done:
            bar = tag("progress", value=round(100 * work.share), max=100, aria_label="Reviewing")
            return tag("p", "Going over every move…"), bar, more
        if (review := work.result) is None:
            return tag("p", f"This game has no review. {work.problem}"), more
        rows = [self._row(review, n, *each) for n, each in enumerate(self._debriefing.moments, 1)]
        sums = [tag("div", tag("dt", name), tag("dd", text)) for name, text in review.sums.items()]
        left = (
            tag("p", _verdict(review), cls="tabletop-verdict"),
            tag("p", review.caveat, cls="tabletop-problem") if review.caveat else None,
            self._curve(review),
            tag("dl", sums, cls="tabletop-parts"),
        )
        right = (
            [tag("p", words) for words in review.remarks],
            tag("ul", rows, cls="tabletop-moments", aria_label="What mattered most"),
            tag("details", tag("summary", "How it is worked out"), _method(review), more),
        )
        return tag("div", tag("div", left), tag("div", right), cls="tabletop-overview")

    def _curve(self, review: Review) -> Html:
        curve = review.curve
        low, high = (0.0, 1.0) if review.is_chance else (min(0, *curve), max(0, *curve))

        def down(value: float) -> float:
            return 100 * (high - value) / (high - low) if high > low else 50

        def across(place: int) -> float:
            return 100 * place / max(len(curve) - 1, 1)

        points = " ".join(f"{across(n):.1f},{down(value):.1f}" for n, value in enumerate(curve))
        shapes = (
            tag("polygon", points=f"0,{down(0):.1f} {points} 100,{down(0):.1f}"),
            tag("polyline", points=points),
        )
        levels = [
            tag("i", written(level, review.is_chance), style=f"top:{down(level):.1f}%")
            for level in dict.fromkeys((high, 0.5 if review.is_chance else 0, low))
        ]
        # Each is a short cut for a pointer, and repeats a real button.
        pins = [
            tag(
                "span",
                n,
                on=partial(self._open, Highlight(step, is_mistake)),
                key=f"pin {n}",
                cls=f"tabletop-pin {_kind(step, is_mistake).lower().replace(' ', '-')}",
                style=f"left:{across(review.place_of(step)):.1f}%;top:{down(step.value):.1f}%",
            )
            for n, (step, is_mistake) in enumerate(self._debriefing.moments, 1)
        ]
        title = f"{review.names[review.seat]}'s {review.measure}, from the first move to the last"
        svg = tag("svg", shapes, viewBox="0 0 100 100", preserveAspectRatio="none")
        plot = tag("div", levels, svg, pins, role="img", aria_label=title)
        return tag("figure", plot, tag("figcaption", title), cls="tabletop-curve")

    def _row(self, review: Review, number: int, step: Step, is_mistake: bool) -> Html:
        words: Content = step.tell(review.names)
        if is_mistake and (made := step.decision):
            words = self._words(made, made.move), " Better: ", self._words(made, made.best)
        kind = _kind(step, is_mistake)
        label = (
            tag("span", number, cls=f"tabletop-pin {kind.lower().replace(' ', '-')}"),
            tag("span", tag("b", _size(review, step, is_mistake)), " ", words),
        )
        opens = partial(self._open, Highlight(step, is_mistake))
        return tag("li", button(label, opens, key=f"moment {review.seat} {number}"))

    def _words(self, made: Decision, move: Move) -> str:
        view = self._match.state_at(made.index).view(self._debriefing.seat)
        return self._pane.move_in_words(view, move, self._match.names)

    def one_moment(self) -> Content:
        """Return the open moment: what was played, what was better and why, or what luck did."""
        debriefing, review = self._debriefing, self._debriefing.work.result
        if review is None or debriefing.moment is None:
            return None
        step, is_mistake = debriefing.moment
        body: Content
        if is_mistake and (made := step.decision):
            rows = [
                tag(
                    "li",
                    tag("b", written(made.values[move], review.is_chance), cls=style),
                    tag("p", word, tag("b", self._words(made, move))),
                )
                for word, move, style in (
                    ("Played: ", made.move, None),
                    ("Better: ", made.best, "good"),
                )
            ]
            body = tag("ul", rows, cls="tabletop-hints"), tag("p", made.why)
        else:
            mean, came = (
                written(it, review.is_chance) for it in (step.value - step.luck, step.value)
            )
            odds = (
                f"By what {review.names[review.seat]} knew, the {review.measure} would have come"
                f" to {mean} on average. It came to {came}."
            )
            body = tag("p", step.tell(review.names)), tag("p", odds)
        moments = debriefing.moments
        following = moments[(moments.index(debriefing.moment) + 1) % len(moments)]
        buttons = (
            button("Whole game", partial(self._open, None)),
            len(moments) > 1 and button("Next moment", partial(self._open, following)),
        )
        return (
            tag("h3", _size(review, step, is_mistake)),
            body,
            tag("div", buttons, cls="tabletop-row"),
        )


def _kind(step: Step, is_mistake: bool) -> str:
    return "Mistake" if is_mistake else "Good luck" if step.luck > 0 else "Bad luck"


def _size(review: Review, step: Step, is_mistake: bool) -> str:
    change = written_change(-step.given_away if is_mistake else step.luck, review.is_chance)
    return f"{_kind(step, is_mistake)}: {change}{' points' if review.is_chance else ''}."


def _verdict(review: Review) -> str:
    """Return the answer to "did I play badly, or was I unlucky?"."""
    name, sums = review.names[review.seat], review.sums
    unit = " points" if review.is_chance else ""
    mistakes = sum(bool(each.loss) for each in review.decisions)
    decisions = counted(len(review.decisions), "decision")
    if not review.is_judged:
        play = f"{name}'s moves are not judged."
    elif mistakes:
        cost = sums["Own mistakes"].lstrip("−")
        play = (
            f"{name} made {counted(mistakes, 'mistake')} in {decisions}, which cost {cost}{unit}."
        )
    else:
        play = (
            f"{name} made no clear mistake in {decisions}."
            if review.decisions
            else f"{name} had no choice to make."
        )
    if sums["Luck"] == "0":
        return f"{play} Luck made no difference."
    return f"{play} Luck {'gave' if sums['Luck'][0] == '+' else 'took'} {sums['Luck'][1:]}{unit}."


def _method(review: Review) -> Content:
    words = (
        "Each move is judged by what the player knew then, so a good guess that fails is bad luck."
        " Luck is what came, less the average of what could have come."
    )
    if review.is_chance:
        words += " A point is one per cent of the chance to win."
    if "Unexplained" in review.sums:
        words += (
            " Unexplained are differences between moves that are too close to call, and an"
            " estimate's own changes of mind."
        )
    return tag("p", words), tag("p", review.note)

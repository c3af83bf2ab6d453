"""A review as HTML, for the table's Debrief and a room's phones: the whole game, and one moment."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeAlias

from tabletop.core import Match, Move
from tabletop.core.markup import Content, Html, button, tag
from tabletop.core.seats import counted
from tabletop.lab.reviewing.judge import written, written_change
from tabletop.lab.reviewing.reviews import Decision, Moment, Review
from tabletop.table.debriefing import Debriefing
from tabletop.table.pane import Pane
from tabletop.table.parts import progress

Opener: TypeAlias = Callable[[Moment | None], object]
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
            return tag("p", "Going over every move…"), progress(work), more
        if (review := work.result) is None:
            return tag("p", f"This game has no review. {work.problem}"), more
        rows = [self._row(review, n, each) for n, each in enumerate(review.moments, 1)]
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
        pins: list[Html] = []  # each is a short cut for a pointer, and repeats a real button
        taken: list[tuple[float, float]] = []
        for n, each in enumerate(review.moments, 1):
            x, y = across(each.place), down(each.step.value)
            away = 5 if y < 50 else -5
            while any(abs(x - left) < 6 and abs(y - top) < 16 for left, top in taken):
                y += away
            taken.append((x, y))
            style = f"left:{x:.1f}%;top:{y:.1f}%"
            opens, key = partial(self._open, each), f"pin {review.seat} {n}"
            pins.append(tag("span", n, on=opens, key=key, cls=_pin(each), style=style))
        title = f"{review.names[review.seat]}'s {review.measure}, move by move"
        svg = tag("svg", shapes, viewBox="0 0 100 100", preserveAspectRatio="none")
        plot = tag("div", levels, svg, pins, role="img", aria_label=title)
        return tag("figure", plot, tag("figcaption", title), cls="tabletop-curve")

    def _row(self, review: Review, number: int, moment: Moment) -> Html:
        words: Content = moment.step.tell(review.names)
        if made := moment.decision:
            words = self._words(made, made.move), " ", _better(made), self._words(made, made.best)
        label = (
            tag("span", number, cls=_pin(moment)),
            tag("span", tag("b", _size(review, moment)), " ", words),
        )
        opens = partial(self._open, moment)
        return tag("li", button(label, opens, key=f"moment {review.seat} {number}"))

    def _words(self, made: Decision, move: Move) -> str:
        view = self._match.state_at(made.index).view(self._debriefing.seat)
        return self._pane.move_in_words(view, move, self._match.names)

    def one_moment(self) -> Content:
        """Return the open moment: what was played, what was better and why, or what luck did."""
        review, moment = self._debriefing.work.result, self._debriefing.moment
        if review is None or moment is None:
            return None
        made, moments = moment.decision, review.moments
        following = moments[(moments.index(moment) + 1) % len(moments)]
        buttons = (
            button("Whole game", partial(self._open, None)),
            len(moments) > 1 and button("Next moment", partial(self._open, following)),
        )
        return (
            tag("h3", _size(review, moment)),
            self._compared(review, made) if made else _luck(review, moment),
            tag("div", buttons, cls="tabletop-row"),
        )

    def _compared(self, review: Review, made: Decision) -> Content:
        def row(word: str, move: Move, style: str | None) -> Html:
            value = made.values[move]
            why = None if made.is_mistake else value.tell(review.names)
            words = tag("p", word, tag("b", self._words(made, move)), " ", why)
            return tag("li", tag("b", written(value, review.is_chance), cls=style), words)

        rows = row("Played: ", made.move, None), row(_better(made), made.best, "good")
        verdict = made.why if made.is_mistake else "This does not count as a mistake."
        return tag("ul", rows, cls="tabletop-hints"), tag("p", verdict)


def _luck(review: Review, moment: Moment) -> Content:
    step, name = moment.step, review.names[review.seat]
    mean, came = (written(it, review.is_chance) for it in (step.value - step.luck, step.value))
    odds = (
        f"By what {name} knew, all that could have happened here would leave the {review.measure}"
        f" at {mean} on average. This left it at {came}."
    )
    return tag("p", step.tell(review.names)), tag("p", odds)


def _better(made: Decision) -> str:
    return "Better: " if made.is_mistake else "Perhaps better: "


def _pin(moment: Moment) -> str:
    return f"tabletop-pin {moment.kind.lower().replace(' ', '-')}"


def _size(review: Review, moment: Moment) -> str:
    change = written_change(moment.change, review.is_chance)
    return f"{moment.kind}: {change}{_unit(review, change)}."


def _unit(review: Review, amount: str) -> str:
    if not review.is_chance:
        return ""
    return " point" if amount.lstrip("+−") == "1" else " points"


def _verdict(review: Review) -> str:
    """Return the answer to "did I play badly, or was I unlucky?"."""
    name, luck = review.names[review.seat], review.sums["Luck"]
    mistakes = sum(each.is_mistake for each in review.decisions)
    decisions = counted(len(review.decisions), "decision")
    if not review.decisions:
        play = f"{name} had no choice to make."
    elif not review.is_judged:
        play = f"{name}'s moves are not judged."
    elif mistakes:
        cost = written_change(review.given_away - review.close_calls, review.is_chance)[1:]
        cost += _unit(review, cost) or " on average"
        play = f"{name} made {counted(mistakes, 'mistake')} in {decisions}, which cost {cost}."
    else:
        play = f"{name} made no clear mistake in {decisions}."
    if luck == "0":
        return f"{play} Luck made no difference."
    return f"{play} Luck {'gave' if luck[0] == '+' else 'took'} {luck[1:]}{_unit(review, luck)}."


def _method(review: Review) -> Content:
    words = (
        "Each move is judged by what the player knew then, so a good guess that fails is bad luck."
        " Luck is what came, less the average of what could have come."
    )
    if review.is_chance:
        words += " A point is one per cent of the chance to win."
    if "Close calls" in review.sums:
        words += " Close calls are the sum of many small losses, of which none is sure."
    if "Unexplained" in review.sums:
        words += " Unexplained is the rest, such as an estimate's own changes of mind."
    return tag("p", words), tag("p", review.note)

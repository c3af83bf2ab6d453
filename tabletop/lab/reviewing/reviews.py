"""The review of one seat's game: its own mistakes, the others' play and luck, which add up."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from tabletop.core import CHANCE, Event, Match, Move, State, View
from tabletop.core.frames import frame
from tabletop.core.markup import Html, tag
from tabletop.core.seats import Names
from tabletop.lab.reports import Cell, Report
from tabletop.lab.reviewing.estimated import Estimated
from tabletop.lab.reviewing.judge import Judge, Slices, Stretch, finished, written, written_change
from tabletop.lab.reviewing.valuing import MoveValues, judge_for, known_bots, warn_of
from tabletop.lab.solver.tree import MAX_STATES
from tabletop.progress import progress_bar

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MAX_DECISIONS, MAX_STROKES = 3, 2
"""How many decisions are picked out, and how many strokes of each kind of luck."""
MIN_MOMENT = 0.01
"""A close call of less than this share of the range is not told, nor luck of less than twice it."""
_MAX_EVENTS_TOLD = 3


def review(match: Match[Any], seat: int, *, progress: bool = True) -> Review:
    """Return the `Review` of one seat's game, judged by what that seat knew at each moment.

    The match may be staged, or unfinished. `InexactWarning` tells of any switch or own rule that a
    cat game's estimate was not made for.

    >>> from tabletop.examples import kuhn
    >>> match = Match(kuhn.Game(), moves=["deal king", "deal jack", "check", "bet", "fold"])
    >>> [(str(each.move), str(each.best), each.loss) for each in review(match, 0).decisions]
    [('check', 'check', 0.0), ('fold', 'call', 3.0)]

    Raises:
        ValueError: If there is no such match or seat.
        NotKnown: If the game is too large to solve, or no equilibrium of it can be found.
        kit.FaultyGame: If its rules have a fault that would make the values wrong.
    """
    if not isinstance(match, Match):
        raise ValueError(f"A review is of a Match, not of a {type(match).__name__}.")
    work, done = reviewing(match, match.game.check_seat(seat), MAX_STATES), 0
    with progress_bar(match.length, "Reviewing", progress, "move") as advance:

        def show(share: float) -> None:
            nonlocal done
            while done < round(share * match.length):
                done += 1
                advance()

        found = finished(work, show)
    warn_of(found.caveat)
    return found


def reviewing(match: Match[Any], seat: int, most_states: int) -> Slices[Review]:
    """Do in slices what `review` does, for the match as it stands now."""
    with match.lock:
        moves, names, bots = match.history, match.names, known_bots(match)
        states = [match.state_at(n) for n in range(len(moves) + 1)]
    return _reviewing(states, moves, names, seat, judge_for(match.game, seat, bots, most_states))


def _reviewing(
    states: Sequence[State[Any]],
    moves: Sequence[Move],
    names: Names,
    seat: int,
    judging: Slices[Judge],
) -> Slices[Review]:
    judge = yield from judging
    before = start = _on_grid(judge.start(states[0]))
    steps = []
    for stretch in _with_rolls_joined(judge.stretches(states, moves), states):
        decision = None
        for n in range(stretch.start, stretch.end):
            if states[n].to_move == seat and len(states[n].moves()) > 1:
                yield n / len(moves)
                decision = _decision(judge, n, states[n].view(seat), moves[n], names)
        seen, now = states[stretch.start].view(seat).log, states[stretch.end].view(seat).log
        last = next(reversed(seen), None)
        steps.append(_step(stretch, before, decision, now.since(len(seen)), last))
        before = steps[-1].value
        yield stretch.end / len(moves)
    return Review(states[-1].view(seat), names, judge, start, steps)


def _with_rolls_joined(
    stretches: Iterable[Stretch], states: Sequence[State[Any]]
) -> Iterator[Stretch]:
    """Yield the stretches, with each run of chance's moves as one, since a table shows it whole."""
    held = None
    for new in stretches:
        if held:
            others = (held.others or 0) + (new.others or 0)
            new = Stretch(held.start, new.end, new.value, held.luck + new.luck, others)
        is_rolling = states[new.end - 1].to_move is states[new.end].to_move is CHANCE
        held = new if is_rolling else None
        if not held:
            yield new
    if held:
        yield held


def _on_grid(value: float) -> float:
    """Round a value to a multiple of a power of two, so that sums of such values are exact."""
    return round(value * 2**40) / 2**40


def _decision(judge: Judge, index: int, view: View, move: Move, names: Names) -> Decision:
    values = MoveValues(view, judge)
    best = next(iter(values))
    loss = _on_grid(values[best] - values[move])
    if values.is_mistake(move):
        why = judge.explain(view, move, best, names)
    elif loss < 1e-9:
        best, loss, why = move, 0.0, values[move].tell(names) or "No move was better."
    else:
        # An estimate's small gaps are each in doubt, but they add up to a measure of skill. In a
        # solved game the doubt is whether there is any loss at all.
        loss = loss if isinstance(judge, Estimated) and values[move].error < 1 else 0.0
        verdict = "It is too close to call." if loss else "It is not counted as a mistake."
        why = f"{verdict} {values[move].tell(names)}".strip()
    return Decision(index, move, best, loss, why, values)


def _step(
    stretch: Stretch,
    before: float,
    decision: Decision | None,
    events: tuple[Event, ...],
    last: Event | None,
) -> Step:
    value, luck = _on_grid(stretch.value), _on_grid(stretch.luck)
    loss = decision.loss if decision else 0.0
    others = value - before + loss - luck
    theirs = 0.0
    if stretch.others is not None:
        theirs = stretch.others + (decision.gap if decision else 0)
    drift = others - theirs if abs(others - theirs) > 1e-9 else 0.0
    return Step(
        stretch.start, stretch.end, value, loss, others, luck, drift, decision, events, last
    )


@dataclass(frozen=True)
class Decision:
    """One of the seat's choices between two moves or more.

    Attributes:
        index: Its place in `match.history`, so `match.state_at(index)` is the position.
        move, best: The move that was made, and the one with the highest value.
        loss: How much less the move was worth. Within the error it is a close call, and no mistake.
        why: The verdict, in words.
        values: Those of all its moves.
    """

    index: int
    move: Move
    best: Move
    loss: float
    why: str
    values: MoveValues

    @property
    def is_mistake(self) -> bool:
        """Whether the move falls short of the best by more than its error."""
        return self.values.is_mistake(self.move)

    @property
    def gap(self) -> float:
        """The difference of the two values, even where it is not known to be a `loss`."""
        return self.values[self.best] - self.values[self.move]


@dataclass(frozen=True)
class Step:
    """One happening as the seat saw it, and its share of each of the review's sums.

    Attributes:
        index, end: It is `match.history[index:end]`.
        value: The seat's value afterwards.
        events: What the seat saw of it. That nothing is seen can be news too.
        follows: The last event that the seat saw before it.
    """

    index: int
    end: int
    value: float
    given_away: float
    others: float
    luck: float
    drift: float
    decision: Decision | None
    events: tuple[Event, ...]
    follows: Event | None

    def tell(self, names: Names) -> str:
        """Return the last few things that the seat saw, in words."""
        told = " ".join(event.tell(names) for event in self.events[-_MAX_EVENTS_TOLD:])
        before = f"{self.follows.tell(names)} " if self.follows else ""
        return told or f"{before}Nothing is seen to come of it."


class Moment(NamedTuple):
    """A step that mattered, for the `decision` in it or else for its luck.

    Attributes:
        kind: "Mistake", "Close call", "Bad luck" or "Good luck".
        place: The index in the review's `curve` of the value after it.
    """

    kind: str
    change: float
    place: int
    step: Step
    decision: Decision | None


class Review:
    """One seat's game, in which `start - given_away + others + luck == result`.

    It shows itself as a curve and a table.

    Attributes:
        start, result: The seat's chance to win, or its expected payoff, at first and at last.
        given_away: The sum of the losses of its `decisions`.
        close_calls: The part of `given_away` that was lost in steps too small to call mistakes.
        luck: What chance, and secrets coming to light, changed. By the seat's odds its mean is 0.
        others: What the other players' moves changed, with the `drift`.
        drift: The part of `others` that nobody is known to have caused, such as an estimate's
            changes of mind.
        decisions, steps: In the order of play.
        remarks: What else the game has to tell this seat, such as what gave Mia's Agent away.
        is_chance: Are the values chances to win, and not payoffs?
        is_judged: False if the estimate cannot value this game's moves at all.
        note: How the values were found, and what they assume.
        caveat: The switches or own rules that the estimate was not made for, or None.
    """

    def __init__(
        self, last: View, names: Names, judge: Judge, start: float, steps: Sequence[Step]
    ) -> None:
        self.seat, self.names, self.is_over = last.seat or 0, names, last.to_move is None
        self.is_chance, self.note, self.caveat = judge.is_chance, judge.note, judge.caveat
        self.start, self.steps, self.remarks = start, tuple(steps), judge.remarks(last, names)
        self.result = self.curve[-1]
        self.decisions = tuple(step.decision for step in steps if step.decision)
        self.is_judged = all(each.values.is_judged for each in self.decisions)
        self.given_away = sum((step.given_away for step in steps), 0.0)
        self.close_calls = sum((it.loss for it in self.decisions if not it.is_mistake), 0.0)
        self.others = sum((step.others for step in steps), 0.0)
        self.luck = sum((step.luck for step in steps), 0.0)
        self.drift = sum((step.drift for step in steps), 0.0)

    @property
    def curve(self) -> list[float]:
        """The value at the start, and after each of the `steps`."""
        return [self.start, *(step.value for step in self.steps)]

    @property
    def measure(self) -> str:
        """What the values are: "chance to win" or "expected payoff"."""
        return "chance to win" if self.is_chance else "expected payoff"

    @property
    def moments(self) -> list[Moment]:
        """What mattered most: the costliest decisions, then the worst luck and the best."""
        least = MIN_MOMENT * (1 if self.is_chance else max(self.curve) - min(self.curve)) + 1e-9
        choices, strokes = [], []
        for place, step in enumerate(self.steps, 1):
            if (made := step.decision) and (made.is_mistake or made.loss > least):
                kind = "Mistake" if made.is_mistake else "Close call"
                choices.append(Moment(kind, -made.loss, place, step, made))
            if abs(step.luck) > 2 * least:
                kind = "Good luck" if step.luck > 0 else "Bad luck"
                strokes.append(Moment(kind, step.luck, place, step, None))
        choices.sort(key=lambda each: (each.kind != "Mistake", each.change))
        strokes.sort(key=lambda each: -abs(each.change))
        bad, good = ([it for it in strokes if it.change * sign > 0] for sign in (-1, 1))
        return choices[:MAX_DECISIONS] + bad[:MAX_STROKES] + good[:MAX_STROKES]

    @property
    def sums(self) -> dict[str, str]:
        """The start, each part and the result as text, rounded so that they still add up."""
        parts = {
            "Own mistakes": round(self.close_calls - self.given_away, 2),
            "Close calls": round(-self.close_calls, 2),
            "Others' play": round(self.others - self.drift, 2),
            "Luck": round(self.luck, 2),
            "Unexplained": round(self.drift, 2),
        }
        spare = round(self.result, 2) - round(self.start, 2) - sum(parts.values())
        parts[next((it for it in ("Unexplained", "Others' play") if parts[it]), "Luck")] += spare
        for name in "Close calls", "Unexplained":
            if abs(parts[name]) < 1e-9:
                del parts[name]
        return {
            "At the start": written(self.start, self.is_chance),
            **{name: written_change(part, self.is_chance) for name, part in parts.items()},
            "At the end" if self.is_over else "Now": written(self.result, self.is_chance),
        }

    def to_frame(self) -> Any:
        """Return a pandas table with a row for each of the `steps`, whose columns give the sums.

        Raises ImportError without pandas.
        """
        rows = []
        for step in self.steps:
            made = step.decision
            choice = (str(made.move), str(made.best), made.why) if made else (None, None, None)
            parts = step.value, step.given_away, step.others, step.luck, step.drift
            rows.append(((made or step).index, *parts, *choice, step.tell(self.names)))
        columns = "index value given_away others luck drift move best why seen"
        return frame(columns.split(), rows)

    def plot(self, ax: Axes | None = None) -> Any:
        """Draw the curve, with the costliest decisions and the strokes of luck marked.

        Returns `ax` if it is given, and otherwise a new `Chart`.
        """
        from tabletop.art.review_chart import ReviewChart

        chart = ReviewChart(self._title(), self)
        return chart if ax is None else chart.draw_on(ax)

    def _title(self) -> str:
        return f"{self.names[self.seat]}'s {self.measure}"

    def _sums_table(self) -> Report:
        rows: list[list[Cell]] = [[name, text] for name, text in self.sums.items()]
        return Report(self._title(), ["", "points" if self.is_chance else "payoff"], rows)

    def _lines(self) -> Iterator[tuple[str, str]]:
        """Yield a heading and some sentences for each moment, and then the notes."""
        for kind, change, place, step, made in self.moments:
            words = step.tell(self.names)
            if made:
                words = f"Played “{made.move}”, not “{made.best}”. {made.why}"
            yield f"{kind} at step {place}: {written_change(change, self.is_chance)}. ", words
        yield from (("", words) for words in (*self.remarks, self.caveat, self.note) if words)

    def __repr__(self) -> str:
        return "\n".join([repr(self._sums_table()), *map("".join, self._lines())])

    def _repr_html_(self) -> str:
        curve = Html(self.plot()._picture().svg("max-width:100%;height:auto"))
        told = [tag("p", tag("b", heading), words) for heading, words in self._lines()]
        parts = curve, Html(self._sums_table()._repr_html_()), told
        return tag("div", parts, cls="tex2jax_ignore mathjax_ignore").text

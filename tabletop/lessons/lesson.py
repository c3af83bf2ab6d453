"""What a student does in a lesson besides reading and typing: play, predict, and click answers."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from tabletop.core.markup import Html, markdown, tag
from tabletop.files.course import CLICKED
from tabletop.jupyter import guessing, link
from tabletop.jupyter.cells import show
from tabletop.jupyter.explorable import Explorable
from tabletop.jupyter.table import MomentTable
from tabletop.lessons import answers
from tabletop.lessons.exercises import Verdict
from tabletop.lessons.predictions import Prediction
from tabletop.lessons.showing import Prose, fold, image
from tabletop.table.moment import Moment, Played


def play(moment: Moment) -> MomentTable:
    """Return a table on which a moment is played, such as the one that opens a lesson."""
    answers.so_far()
    return MomentTable(moment)


def after_guess(number: int, *things: object) -> None:
    """Show things once the prediction of this number has had its guess.

    They may be pictures, tables, sliders or text. With no kernel, they are folded.
    """
    words = f"Make prediction {number} first."
    folded = fold(tag("i", f"{words} Then open this."), [*map(_html, things)])
    live = [thing if isinstance(thing, Explorable) else _html(thing) for thing in things]
    guessing.hold_back(number, words, folded, live)


def click(check: Callable[[Any], Verdict], moment: Moment) -> MomentTable:
    """Return a table on which to click the answer to an exercise. The notebook keeps it.

    The moment's `ending` gives the answer as text, as it would be typed. `check` judges it at once,
    and again in the exercise's own cell while that is left as `...`.

    Raises ValueError if `check` was not made with `@exercise`.
    """
    if not hasattr(check, "title"):
        raise ValueError("An answer by clicking needs a check that was made with @exercise.")
    title, outputs = vars(check)["title"], list[Any]()
    place = {"tabletop": {"exercise": title}}  # by which a reloaded page finds the output

    def keep() -> None:
        if answer := answers.so_far().clicks.get(title):
            link.send_answer("clicks", title, answer)
            words = f"Your answer by clicking: {answer}"
            bundle = {CLICKED: {"exercise": title, "answer": answer}, "text/plain": words}
            for output in outputs:
                output.update(bundle, raw=True, metadata=place)

    def judged(played: Played) -> str | None:
        if answer := moment.ending(played):
            answers.so_far().clicks[title] = answer
            keep()
            verdict = check(answer)
            return f"**{'Right' if verdict else 'Not yet'}.** {verdict.message}"
        return None

    def shown() -> None:
        outputs.append(show({"text/plain": ""}, raw=True, display_id=True, metadata=place))
        keep()

    return MomentTable(replace(moment, ending=judged), shown)


@dataclass(frozen=True)
class Clicking:
    """A check, and the moment at which its answer is clicked."""

    check: Callable[[Any], Verdict]
    moment: Moment


@dataclass(frozen=True)
class Lesson:
    """One lesson's activities, gathered in a module: its opening, predictions and tables."""

    opening: Moment
    predictions: Sequence[Callable[[], Prediction]]
    clicking: dict[str, Clicking] = field(default_factory=dict)

    def play(self) -> MomentTable:
        """Return a table with the moment that opens the lesson."""
        return play(self.opening)

    def predict(self, number: int) -> Prediction:
        """Return the lesson's prediction of this number, counted from 1."""
        return replace(self.predictions[number - 1](), number=number)

    def after_guess(self, number: int, *things: object) -> None:
        """Show things once that prediction has had its guess."""
        after_guess(number, *things)

    def click(self, name: str) -> MomentTable:
        """Return a table on which to click the answer called `name`."""
        return click(self.clicking[name].check, self.clicking[name].moment)


def _html(thing: Any) -> Html:
    thing = thing.picture if isinstance(thing, Explorable) else thing
    if isinstance(thing, Prose):
        return markdown(thing.markdown)
    if hasattr(thing, "_repr_html_"):
        return Html(thing._repr_html_())
    if hasattr(thing, "_repr_mimebundle_"):
        return tag("div", image(thing))
    return tag("pre", str(thing), style="white-space:pre-wrap")

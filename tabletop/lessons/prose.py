"""Words that are computed: sentences, a rule's source, and a question before its answer."""

import inspect
from collections.abc import Iterable
from dataclasses import dataclass
from textwrap import dedent
from typing import Any

from tabletop.art.palette import PURPLE
from tabletop.core.markup import Html, markdown, tag
from tabletop.core.rules import Source
from tabletop.files import room_inbox
from tabletop.lessons import kept
from tabletop.lessons.showing import Drawn, box, fold, image, inline
from tabletop.widgets.jupyter import guessing


@dataclass(frozen=True, repr=False)
class Prose:
    markdown: str

    def _repr_markdown_(self) -> str:
        return self.markdown

    def __repr__(self) -> str:
        return self.markdown


def say(*paragraphs: str) -> Prose:
    """Markdown as a cell's result, so that the numbers in a sentence can be computed.

    >>> say(f"There are **{2 * 3 * 3}** houses.")
    There are **18** houses.
    """
    return Prose("\n\n".join(map(inspect.cleandoc, paragraphs)))


def source(*things: Any) -> Source:
    """The actual source of functions, methods or classes, under the name of their file."""
    blocks, last_file = [], None
    for thing in map(inspect.unwrap, things):
        file = thing.__module__.replace(".", "/") + ".py"
        heading = f"# {file}\n" * (file != last_file)
        blocks.append(heading + dedent(inspect.getsource(thing)).rstrip())
        last_file = file
    return Source("\n\n\n".join(blocks))


@dataclass(frozen=True, repr=False)
class Prediction:
    question: str
    choices: tuple[str, ...]
    answer: str
    because: str
    show: Drawn | None
    number: int = 0

    def _repr_html_(self) -> str:
        guesses = [
            fold(tag("b", inline(choice)), markdown(f"{self._verdict(choice)} {self.because}"))
            for choice in self.choices
        ]
        picture = fold(tag("i", "Guessed? Now see it."), image(self.show)) if self.show else None
        return box([self._heading, guesses, picture], PURPLE).text

    def _ipython_display_(self) -> None:
        def verdict(choice: str) -> Html:
            words = markdown(f"{self._verdict(choice)} {self.because}")
            return box([words, image(self.show) if self.show else None], PURPLE)

        folded, heading = Html(self._repr_html_()), box(self._heading, PURPLE)
        asked = self.question, self.choices, repr(self)
        guessing.ask(*asked, folded, heading, verdict, kept.so_far().guesses, self.number)

    @property
    def _heading(self) -> Html:
        return markdown(f"**{self._title}.** {self.question} *Click your guess.*")

    @property
    def _title(self) -> str:
        return f"Prediction {self.number}" if self.number else "Predict"

    def _verdict(self, choice: str) -> str:
        return "**Yes.**" if choice == self.answer else f"**No.** The answer: **{self.answer}**."

    def __repr__(self) -> str:
        return f"{self._title}. {self.question} ({' / '.join(self.choices)})"


def predict(
    question: str,
    choices: Iterable[object],
    answer: object,
    because: str = "",
    show: Drawn | None = None,
) -> Prediction:
    """A question whose answer stays folded until a guess is clicked, with or without a kernel.

    With one, the guess is kept in the saved notebook, for `tabletop mark`. If you have a room
    open on this machine, the question goes to its phones too.

    Args:
        answer: One of the choices. Compute it, so that the lesson cannot drift from the engine.
        because: Markdown that follows the verdict.
        show: A picture of the result, which stays folded too.
    """
    texts = tuple(map(str, choices))
    if texts.count(str(answer)) != 1:
        raise ValueError(f"The answer, {answer}, must be exactly one of {', '.join(texts)}.")
    question = inspect.cleandoc(question)
    room_inbox.post({"question": question, "choices": texts, "answer": str(answer)})
    return Prediction(question, texts, str(answer), because, show)

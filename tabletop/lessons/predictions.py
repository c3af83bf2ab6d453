"""Predictions: questions whose answers stay hidden until the student has guessed."""

import inspect
from collections.abc import Iterable
from dataclasses import dataclass

from tabletop.art.palette import PURPLE
from tabletop.core.markup import Html, markdown, tag
from tabletop.files import room_inbox
from tabletop.jupyter import guessing
from tabletop.lessons import answers
from tabletop.lessons.showing import Drawn, box, fold, image, inline


@dataclass(frozen=True, repr=False)
class Prediction:
    """A question as a cell shows it. `because` and `show` follow the guess."""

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
        guessing.ask(*asked, folded, heading, verdict, answers.so_far().guesses, self.number)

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
    number: int = 0,
) -> Prediction:
    """Return a question whose answer stays folded until a guess is clicked, even with no kernel.

    With a kernel, the guess is kept in the saved notebook, for `tabletop mark`. If you have a room
    open on this machine, the question goes to its phones too.

    Args:
        answer: One of the choices. Compute it, so that the lesson cannot drift from the engine.
        because: Markdown that follows the verdict.
        show: A picture of the result, which stays folded too.
        number: Heads the question, and is how `after_guess` names it.

    Raises:
        ValueError: The answer is not exactly one of the choices.
    """
    texts = tuple(map(str, choices))
    if texts.count(str(answer)) != 1:
        raise ValueError(f"The answer, {answer}, must be exactly one of {', '.join(texts)}.")
    question = inspect.cleandoc(question)
    room_inbox.post({"question": question, "choices": texts, "answer": str(answer)})
    return Prediction(question, texts, str(answer), because, show, number)

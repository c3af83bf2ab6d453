"""A question for the class."""

from dataclasses import dataclass, field
from typing import Literal

MAX_CHOICES, LONGEST_CHOICE, LONGEST_QUESTION = 8, 200, 1000


@dataclass(eq=False)
class Poll:
    """A question for the class, which guesses, then sees its guesses, and only then the answer.

    Attributes:
        is_markdown: A lesson's words are. What a teacher types is plain text.
        guesses: The index of each person's choice, by their number.
    """

    question: str
    choices: list[str]
    answer: str | None = None
    is_markdown: bool = False
    stage: Literal["guessing", "bars", "answer"] = "guessing"
    guesses: dict[int, int] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if not self.question.strip() or len(self.question) > LONGEST_QUESTION:
            raise ValueError(f"Give a question, of up to {LONGEST_QUESTION} letters.")
        if not 2 <= len(set(self.choices)) == len(self.choices) <= MAX_CHOICES:
            raise ValueError(f"Give 2 to {MAX_CHOICES} choices, all different.")
        if max(map(len, self.choices)) > LONGEST_CHOICE:
            raise ValueError(f"A choice has at most {LONGEST_CHOICE} letters.")
        if self.answer is not None and self.answer not in self.choices:
            raise ValueError("The answer must be one of the choices, spelt the same.")

    @property
    def counts(self) -> dict[str, int]:
        guesses = list(self.guesses.values())
        return {choice: guesses.count(index) for index, choice in enumerate(self.choices)}

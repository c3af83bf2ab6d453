"""A prediction's buttons. The guess goes into the notebook, so a saved one keeps and shows it."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import ipywidgets

from tabletop.core.markup import Html, tag
from tabletop.files.course import GUESS
from tabletop.jupyter import link
from tabletop.jupyter.cells import show
from tabletop.jupyter.still import as_still, view_of

_guessed: set[int] = set()
_waiting: dict[int, list[Callable[[], None]]] = {}


def _large(html: Html) -> str:
    """A widget's own text is too small for a projector."""
    return tag("div", html, style="font-size:16px;line-height:1.4").text


def _label(choice: str) -> str:
    return choice.replace("`", "")


def ask(
    question: str,
    choices: Sequence[str],
    text: str,
    folded: Html,
    heading: Html,
    verdict: Callable[[str], Html],
    guesses: dict[str, str],
    number: int,
) -> None:
    """Take one guess, and then show its `verdict`. With no kernel, `folded` stands in.

    A guess that is in `guesses` already stands. Its verdict waits for a click all the same, as the
    screen may now be in front of another class.
    """
    output: dict[str, Any] = {"text/html": as_still(folded), "text/plain": text}
    asked = {"tabletop": {"question": question, "choices": [*choices]}}  # a fold takes a guess too
    kept = show(output, raw=True, display_id=True, metadata=asked)
    layout = {"width": "auto", "min_width": "5em", "height": "2.6em"}
    buttons = [ipywidgets.Button(description=_label(it), layout=layout) for it in choices]
    answer, note = ipywidgets.HTML(), ipywidgets.HTML()

    def keep(guess: str) -> None:
        guesses[question] = guess
        link.send_answer("guesses", question, guess)
        for choice, button in zip(choices, buttons, strict=True):
            button.disabled = choice != guess
        words, style = f"Your guess: {_label(guess)}", "font-size:16px;font-weight:bold"
        html = tag("p", words, cls="tabletop-guessed", style=style).text + output["text/html"]
        record = {"question": question, "guess": guess}
        kept.update(output | {GUESS: record, "text/html": html}, raw=True, metadata=asked)

    def take(choice: str, pressed: Any) -> None:
        if not answer.value:
            keep(choice)  # before the screen says so
            answer.value, pressed.button_style = _large(verdict(choice)), "primary"
            pressed.disabled, note.value = True, ""
            _guessed.add(number)
            for release in _waiting.pop(number, []):
                release()

    for choice, button in zip(choices, buttons, strict=True):
        button.on_click(partial(take, choice))
    if guesses.get(question) in choices:
        keep(guesses[question])
        made = tag("b", _label(guesses[question]))
        note.value = _large(
            tag("i", "You have made your guess: ", made, ". Click it to see the answer.")
        )
    row = ipywidgets.HBox(buttons, layout={"flex_flow": "row wrap"})
    whole = ipywidgets.VBox([ipywidgets.HTML(_large(heading)), row, note, answer])
    _show_live(whole)


_CELLS = "<style>.tabletop-guess :is(th, td) { padding: 0.2em 0.7em; text-align: left }</style>"
"""Jupyter spaces a table's cells only outside widgets."""


def hold_back(number: int, words: str, folded: Html, things: Sequence[Any]) -> None:
    """Show `things`, HTML or widgets, once prediction `number` has its guess: till then `words`."""
    box = ipywidgets.VBox([ipywidgets.HTML(_large(tag("i", f"{words} Then this appears.")))])

    def release() -> None:
        box.children = [
            ipywidgets.HTML(_CELLS + _large(it)) if isinstance(it, Html) else it for it in things
        ]

    if number in _guessed:
        release()
    else:
        _waiting.setdefault(number, []).append(release)
    show({"text/html": as_still(folded), "text/plain": words}, raw=True)
    _show_live(box)


def _show_live(widget: Any) -> None:
    show({**view_of(widget.add_class("tabletop-guess")), "text/plain": ""}, raw=True)

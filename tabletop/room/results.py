"""An experiment's results: its figures from the record, and the slides on the projector."""

from __future__ import annotations

import asyncio
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from tabletop.art.slides import slides
from tabletop.core import State
from tabletop.core.moves import named
from tabletop.lab.experiments.figures import BY_BOTS, BY_THE_CLOCK, ClassPlay, Observation
from tabletop.lab.experiments.theory import Theory
from tabletop.room.decisions import steps
from tabletop.room.records import BOT, CLOCK, Deal
from tabletop.table.notices import logger

if TYPE_CHECKING:
    from tabletop.room.classroom import Classroom

T = TypeVar("T")

MIN_TABLES, MIN_STUDENTS = 4, 3
"""Until an experiment is over, a smaller round is not counted, nor a share of fewer shown."""
_LEFT_OUT = {BOT: BY_BOTS, CLOCK: BY_THE_CLOCK}
_TOO_SMALL = f"in rounds of under {MIN_TABLES} tables, until the end"
_STAGED = "These games began at a set position, so the whole game's equilibria do not apply."


class Finished(NamedTuple):
    """A copy of an experiment's finished rounds, for any thread. `number` counts experiments."""

    number: int
    deal: Deal
    is_live: bool


def experiments_of(room: Classroom) -> list[Finished]:
    """Return the class's experiments, oldest first."""
    live = room.experiment.deal if room.experiment and not room.experiment.is_over else None
    return [
        Finished(number, replace(it, rounds=[*it.rounds], pretend={*it.pretend}), it is live)
        for number, it in enumerate((deal for deal in room.record if deal.settings), 1)
    ]


def theory_of(deal: Deal) -> Theory:
    """Solve a deal's game. Raises ValueError if its code is not at hand."""
    if deal.game is None:
        raise ValueError(f"The code of {deal.title} is not at hand. Give the room that game.")
    return Theory(deal.game, _STAGED if isinstance(deal.start, State) else "")


def figures(experiment: Finished, theory: Theory, name: str) -> ClassPlay:
    """Return an experiment's figures. Raises ValueError, with the reason, if there are none yet."""
    least = MIN_STUDENTS if experiment.is_live else 1
    play = ClassPlay(theory, _observations(experiment), least, name)
    if play.rows:
        return play
    if _TOO_SMALL in play.left_out:
        raise ValueError(
            "In so small a class the results could tell secrets. They come at the end."
        )
    if experiment.is_live:
        raise ValueError("The results come when a round has been finished.")
    raise ValueError(f"No student finished a game in experiment {experiment.number}.")


def _observations(experiment: Finished) -> Iterator[Observation]:
    deal = experiment.deal
    for round_number, played in enumerate(deal.rounds, 1):
        is_small = experiment.is_live and len(played.tables) < MIN_TABLES
        for number, table in enumerate(played.tables, 1):
            for step in steps(deal, table):
                view, maker = step.view, step.maker
                if view is None or (move := named(step.move, view.moves)) is None:
                    raise ValueError(f"{deal.title} has been changed since the class played it.")
                why = _TOO_SMALL if is_small else ""
                if isinstance(maker, str):
                    why = _LEFT_OUT.get(maker, "from a notebook")
                facts = view, move, table.payoffs, why, maker in deal.pretend
                yield Observation(round_number, number, maker, *facts)


def _name(experiment: Finished, chosen: Sequence[Finished]) -> str:
    """Return an experiment's number, and how it was run if the other was run otherwise."""
    words = [f"Experiment {experiment.number}"]
    for setting, wording in ("matching", "{}"), ("roles", "{} roles"):
        if len({getattr(it.deal.settings, setting) for it in chosen}) > 1:
            words.append(wording.format(getattr(experiment.deal.settings, setting)))
    return ", ".join(words)


def in_background(work: Callable[[], T], then: Callable[[T | str], None]) -> None:
    """Work on another thread, and give `then`, on the room's, the result or why there is none."""
    loop = asyncio.get_running_loop()

    def run() -> None:
        result: T | str
        try:
            result = work()
        except ValueError as error:
            result = str(error)
        except Exception as error:
            logger.error("The room could not work out its results.", exc_info=error)
            result = f"That could not be worked out ({type(error).__name__}). The games are safe."
        with suppress(RuntimeError):  # the room has closed
            loop.call_soon_threadsafe(then, result)

    # Not the loop's own executor, for which a room that is closing would wait.
    threading.Thread(target=run, name="tabletop results", daemon=True).start()


class Showing:
    """The results that are on the projector. They follow an experiment as its rounds end.

    Attributes:
        numbers: Of the one or two experiments.
        slides: Each as SVG, by its name. It is empty while `words` has something to say instead.
    """

    def __init__(self, room: Classroom, numbers: Sequence[int], slide: str = "Choices") -> None:
        self._room, self.numbers, self.slide = room, tuple(numbers), slide
        self.slides: dict[str, str] = {}
        self.words = "Working out the results…"
        self._theories: dict[int, Theory] = {}
        self._drawn: object = None
        self._is_working = False

    def current(self) -> str | None:
        """Return the slide on show, if there is one, and start on newer ones if they are due."""
        chosen = [experiments_of(self._room)[number - 1] for number in sorted(self.numbers)]
        stage = [(len(it.deal.rounds), it.is_live) for it in chosen]
        if stage != self._drawn and not self._is_working:
            self._drawn, self._is_working = stage, True
            in_background(lambda: self._draw(chosen), self._take)
        return self.slides.get(self.slide)

    def _draw(self, chosen: Sequence[Finished]) -> dict[str, str]:
        for each in chosen:
            if each.number not in self._theories:
                self._theories[each.number] = theory_of(each.deal)
        plays = [figures(it, self._theories[it.number], _name(it, chosen)) for it in chosen]
        return {name: draw().svg() for name, draw in slides(plays).items()}

    def _take(self, result: dict[str, str] | str) -> None:
        self._is_working = False
        self.slides, self.words = ({}, result) if isinstance(result, str) else (result, "")
        if self.slides and self.slide not in self.slides:
            self.slide = next(iter(self.slides))
        self._room.changed("overview")

"""A class's record as rows: one for each decision, with what was known, chosen and got."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from tabletop import kit
from tabletop.core import Match, State, View
from tabletop.core.frames import frame
from tabletop.lab.reports import Report
from tabletop.room.records import BOT, CLOCK, NOBODY, VOTE, Deal, Maker, Played


class Row(NamedTuple):
    """One decision. None stands for what is not known, or does not apply."""

    deal: int
    game: str
    options: str
    experiment: int | None
    matching: str | None
    roles: str | None
    round: int
    table: int
    step: int
    student: str | None
    seat: int | None
    made_by: str
    is_bot: bool | None
    is_pretend: bool
    knew: str | None
    move: str
    was_played: bool
    payoff: float | None


class Step(NamedTuple):
    """One choice at a table. `view` is what its maker knew, and None if that is not known."""

    place: int
    seat: int | None
    maker: Maker
    view: View | None
    move: str
    was_played: bool = True
    is_ballot: bool = False


def steps(deal: Deal, table: Played) -> list[Step]:
    """Return a table's choices in order. Raises ValueError if its game cannot be replayed."""
    states = [*deal.states(table)]
    staged = Match(deal.start, 0, wait=True).length if isinstance(deal.start, State) else 0
    ballots, found = _ballots(table), []
    together: dict[int, State[Any]] = {}
    for place, state in enumerate(states[staged:], staged):
        if not state.choosers:
            continue
        # Those who choose at the same time know what they knew before the first of them moved.
        if (mover := state.choosers[0]) not in together:
            together = dict.fromkeys(state.choosers, state)
        view = together.pop(mover).with_first(mover).view(mover)
        for step in ballots[place]:
            seat = step.seat if any(table.people) else mover
            own = view if seat == mover else None if seat is None else state.view(seat)
            found.append(step._replace(seat=seat, view=own))
        if place < len(table.moves):
            found.append(Step(place, mover, table.makers[place], view, table.moves[place]))
    for step in _sealed(table):
        assert step.seat is not None
        found.append(step._replace(view=states[-1].with_first(step.seat).view(step.seat)))
    return found


def _bare_steps(table: Played) -> list[Step]:
    """Return what the record alone tells of a table's choices."""
    made = [
        Step(place, _seat_of(table, maker), maker, None, move)
        for place, (move, maker) in enumerate(zip(table.moves, table.makers, strict=True))
        if maker != NOBODY
    ]
    ballots = [step for cast in _ballots(table).values() for step in cast]
    return sorted([*ballots, *made, *_sealed(table)], key=lambda step: step.place)


def _seat_of(table: Played, maker: Maker) -> int | None:
    return table.people.index(maker) if maker in table.people else None


def _ballots(table: Played) -> dict[int, list[Step]]:
    found = defaultdict(list)
    for place, number, run in sorted(table.ballots):
        has_won = bool(run) and table.moves[place : place + len(run)] == run
        seat = _seat_of(table, number)
        found[place].append(Step(place, seat, number, None, "; ".join(run), has_won, True))
    return found


def _sealed(table: Played) -> Iterator[Step]:
    for seat, move in table.sealed:
        yield Step(len(table.moves), seat, table.people[seat] or NOBODY, None, move, False)


class Decisions:
    """Every decision of a class, oldest first.

    Args:
        names: Each student's name, by number. Whoever is not in it goes by that number.

    Attributes:
        gaps: Why some games' rows lack what was known, if any do.
    """

    def __init__(self, history: Sequence[Deal], names: Mapping[int, str]) -> None:
        self._names = names
        self.rows: list[Row] = []
        self.gaps: list[str] = []
        experiments = [deal for deal in history if deal.settings]
        for deal in history:
            self.rows += self._rows(deal, experiments.index(deal) + 1 if deal.settings else None)

    def _rows(self, deal: Deal, experiment: int | None) -> Iterator[Row]:
        settings, options = deal.settings, options_in_words(deal)
        label = cache(kit.label)
        for round_number, played in enumerate(deal.rounds, 1):
            for number, table in enumerate(played.tables, 1):
                found = self._steps(deal, table)
                places = {place: n for n, place in enumerate(sorted({s.place for s in found}), 1)}
                for step in found:
                    view, seat, person = step.view, step.seat, _person(table, step, found)
                    knew = label(view) if isinstance(view, kit.View) else _described(view)
                    yield Row(
                        deal=deal.number,
                        game=deal.title,
                        options=options,
                        experiment=experiment,
                        matching=settings.matching if settings else None,
                        roles=settings.roles if settings else None,
                        round=round_number,
                        table=number,
                        step=places[step.place],
                        student=None if person is None else self._name(person),
                        seat=seat,
                        made_by=_made_by(step),
                        is_bot=None if step.maker == NOBODY else step.maker in (BOT, CLOCK),
                        is_pretend=person in deal.pretend,
                        knew=knew,
                        move=step.move,
                        was_played=step.was_played,
                        payoff=None if seat is None or not table.payoffs else _paid(table, seat),
                    )

    def _steps(self, deal: Deal, table: Played) -> list[Step]:
        try:
            return steps(deal, table)
        except Exception as error:  # her own game's code may have changed in any way
            why = error if deal.start is None else f"{deal.title} no longer plays as it did."
            if (gap := f"Deal {deal.number} lacks what was known. {why}") not in self.gaps:
                self.gaps.append(gap)
            return _bare_steps(table)

    def _name(self, number: int) -> str:
        """Return a student's name or else their number, in a form that is nobody's name."""
        name = f"student {number}"
        while number not in self._names and name in self._names.values():
            name += "*"
        return self._names.get(number, name)

    def to_frame(self) -> Any:
        """Return the rows as a pandas table. Raises ImportError without pandas."""
        table = frame(Row._fields, self.rows).astype({"experiment": "Int64", "payoff": float})
        for column, usual, with_gaps in ("seat", int, "Int64"), ("is_bot", bool, "boolean"):
            table[column] = table[column].astype(with_gaps if table[column].isna().any() else usual)
        return table

    def to_csv(self) -> str:
        """Return the rows as CSV text, in which a student's text stays text."""
        cells = [["" if cell is None else cell for cell in row] for row in self.rows]
        return Report("", Row._fields, cells).to_csv()


def options_in_words(deal: Deal) -> str:
    """Return the numbers and switches of a deal's game that are not at their defaults."""
    game = deal.game
    return ", ".join(
        f"{name}={value}"
        for name, value in (game.options.items() if game else ())
        if isinstance(value, int | float) and value != getattr(type(game), name, None)
    )


def _person(table: Played, step: Step, found: Sequence[Step]) -> int | None:
    """Return who chose. For the clock's move, or one of no known maker, it is whose seat it was."""
    if isinstance(step.maker, int):
        return step.maker
    if step.maker not in (CLOCK, NOBODY) or step.seat is None:
        return None
    sitter = table.people[step.seat]
    makers = {it.maker for it in found if it.seat == step.seat}
    return sitter if makers <= {sitter, CLOCK, BOT, NOBODY} else None


def _made_by(step: Step) -> str:
    if isinstance(step.maker, int):
        return "ballot" if step.is_ballot else "student"
    return {BOT: "bot", CLOCK: "clock", VOTE: "vote"}.get(step.maker, "not known")


def _described(view: View | None) -> str | None:
    """Return a cat game's view on one line. Seats have the game's own names, never students'."""
    return " | ".join(filter(None, map(str.strip, view.describe().splitlines()))) if view else None


def _paid(table: Played, seat: int) -> float:
    payoff = (table.payoffs or ())[seat]
    return int(payoff) if payoff == int(payoff) else float(payoff)

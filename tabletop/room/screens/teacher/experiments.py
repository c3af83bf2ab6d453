"""The teacher's form for an experiment, and her controls while it runs."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import fields, replace
from functools import partial
from typing import Any

from tabletop import games, kit
from tabletop.core import State
from tabletop.core.markup import Content, Html, button, select, tag
from tabletop.core.seats import counted
from tabletop.files import LoadError
from tabletop.files.gambit import SUFFIXES, game_in
from tabletop.kit.from_data import GameFromData
from tabletop.room import limits
from tabletop.room.dealing import Start, game_of
from tabletop.room.experiment import Experiment, check_class, check_game, check_settings
from tabletop.room.records import Settings
from tabletop.room.screens import parts
from tabletop.room.screens.teacher.desk import Desk, named, row
from tabletop.table.page import section
from tabletop.table.panels.new_game import sizes_of
from tabletop.table.panels.options import option_control, read_option

MATCHINGS = {"strangers": "Strangers, new each round", "partners": "Partners, kept throughout"}
ROLES = {"fixed": "Fixed", "rotating": "Rotating"}
USUAL_GAME = "dilemma"
MORE_ROUNDS = 5


class Experiments:
    """The box for experiments. Its form is a draft, and nothing changes until she starts."""

    def __init__(self, desk: Desk) -> None:
        self._desk, self._room = desk, desk.room
        self._draft: dict[str, Any] = Settings()._asdict()
        self._picked: Start | None = None
        self._options: dict[str, Any] = {}
        self._is_open = False
        self._listed: list[Start] = []
        for name in games.names():
            with suppress(ValueError):  # Change the game tells of a broken package
                if issubclass(kind := games.game_class(name), kit.Game):
                    self._listed.append(kind())

    def draw(self) -> Content:
        if not (experiment := self._room.experiment):
            return self._form()
        toggle = partial(setattr, self, "_is_open", not self._is_open)
        another = row(button("Another experiment", toggle, aria_expanded=self._is_open))
        controls = section("running", self._controls(experiment), about=experiment)
        if experiment.is_over:
            return controls, self._form()
        return controls, tag(
            "div", another, self._form() if self._is_open else None, cls="room-stack"
        )

    # The form

    def _starts(self) -> list[Start]:
        """Return the games on offer. The room's own comes first, if it will do."""
        usual = [start for start in self._listed if game_of(start).name == USUAL_GAME]
        starts: list[Start] = []
        for start in (
            self._room.start,
            *self._desk.classes.given,
            *usual,
            *self._listed,
            self._picked,
        ):
            if start is not None and isinstance(game_of(start), kit.Game) and start not in starts:
                starts.append(start)
        return starts

    def _form(self) -> Html:
        starts, draft = self._starts(), self._draft
        start = starts[0] if self._picked is None else self._picked
        titles: dict[str, Start] = {}
        for each in starts:
            title = self._title(each)
            titles[f"{title} ({len(titles) + 1})" if title in titles else title] = each
        chosen = next(title for title, each in titles.items() if each == start)

        def pick(title: str) -> None:
            self._picked, self._options = titles.get(title, start), {}

        def choice(label: str, name: str, options: dict[str, str]) -> Html:
            change = partial(draft.__setitem__, name)
            return tag("label", label, select(options, draft[name], on=change, aria_label=label))

        game = select({it: it for it in titles}, chosen, on=pick, aria_label="Game to play")
        file = tag("input", type="file", accept=",".join(SUFFIXES), on=self._open, key="file")
        name = partial(draft.__setitem__, "names")
        names = tag("input", type="checkbox", checked=draft["names"], on=name, key="names")
        go = button("Start the experiment", partial(self._start, start), cls="primary")
        content = (
            row(tag("label", "Game", game), tag("label", "or a Gambit file", file)),
            section("options", self._option_controls(start), about=chosen),
            row(
                _number("Rounds", draft["rounds"], partial(draft.__setitem__, "rounds")),
                choice("Matching", "matching", MATCHINGS),
                choice("Roles", "roles", ROLES),
            ),
            row(
                _clock(draft["clock"], partial(draft.__setitem__, "clock")),
                tag("label", names, "Show partners' names", cls="tabletop-check"),
            ),
            row(go, tag("span", self._plan(start))),
        )
        return section("experiment", tag("div", content, cls="room-stack room-choice"))

    def _title(self, start: Start) -> str:
        game = game_of(start)
        if isinstance(start, State):
            return f"{game.title}, from a position"
        is_changed = game not in self._listed and type(game) in map(type, self._listed)
        return f"{game.title}, with your options" if is_changed else game.title

    def _option_controls(self, start: Start) -> Content:
        if isinstance(start, State | GameFromData):
            return None
        options, controls = start.options | self._options, []
        for it in fields(start):
            change = partial(self._options.__setitem__, it.name)
            if it.name != "own_rules" and (it.name != "players" or len(sizes_of(type(start))) > 1):
                controls.append(option_control(it, options[it.name], change))
        summary = tag("summary", "Payoffs and options")
        return tag("details", summary, row(controls)) if controls else None

    def _open(self, data: bytes | None) -> None:
        if not isinstance(data, bytes):
            most = f"{limits.LARGEST_UPLOAD // 1000} kB"
            raise ValueError(
                f"This page takes files of up to {most}. Give that one to the command."
            )
        try:
            game, notes = game_in(data)
        except LoadError as error:
            raise ValueError(f"That file cannot be opened. {error}") from error
        self._desk.classes.give(game)
        self._picked, self._options = game, {}
        self._desk.classes.notice = " ".join(notes) or self._desk.classes.notice

    def _drafted(self, start: Start) -> Start:
        if isinstance(start, State) or not self._options:
            return start
        try:
            return replace(start, **self._options)
        except ValueError:
            raise
        except Exception as error:  # a game from a cell need not check its options
            cause = f"{type(error).__name__}: {error}"
            raise ValueError(f"The game cannot start like this. {cause}") from error

    def _plan(self, start: Start) -> str:
        room, settings = self._room, Settings(**self._draft)
        here = len(room.people) - len(room.away)
        try:
            check_settings(settings)
            check_class(start := self._drafted(start), here)
        except ValueError as error:
            return str(error)
        players = game_of(start).players
        tables, extra = divmod(here, players)
        said = [f"{counted(tables, 'table')}."]
        if extra:
            among = " at one table" if settings.matching == "partners" else ""
            said.append(f"Each round {extra} will sit out, in turn{among}.")
        if settings.matching == "strangers" and players > 1:
            apart = (here - 1 + extra) // (players - 1) if settings.roles == "rotating" else 0
            if settings.rounds > (most := apart or tables + bool(extra)):
                said.append(f"Some will meet again, after {counted(most, 'round')} at most.")
        if room.away:
            said.append(f"Away, and left out until they are back: {named(room.away)}.")
        return " ".join(said)

    def _start(self, start: Start) -> None:
        room, settings = self._room, Settings(**self._draft)
        check_settings(settings)
        check_game(start := self._drafted(start))
        check_class(start, len(room.to_deal(away=False)))

        def run() -> None:
            room.run_experiment(start, settings)
            self._picked, self._options, self._is_open = None, {}, False

        self._desk.ending_games(run)()

    # While it runs

    def _controls(self, experiment: Experiment) -> Content:
        room, settings = self._room, experiment.settings
        facts = f", {settings.matching}, {settings.roles} roles"
        facts += ", with names." if settings.names else ", anonymous."
        heading = tag(
            "p", tag("b", f"{parts.round_of(experiment)}. "), experiment.deal.title, facts
        )
        more = tag(
            "input", name="rounds", type="number", value=MORE_ROUNDS, aria_label="More rounds"
        )
        add = tag(
            "form",
            more,
            tag("button", "Add rounds", type="submit"),
            on=lambda fields: experiment.add_rounds(read_option(fields["rounds"], 0)),
            key="add",
            cls="tabletop-row",
        )
        if experiment.is_over:
            tables = (table for each in experiment.deal.rounds for table in each.tables)
            left = sum(table.payoffs is None for table in tables)
            note = (
                f"{counted(left, 'game')} ended unfinished, and kept in the data." if left else None
            )
            clear = button("Back to the lobby", room.clear_tables)
            return heading, tag("p", note) if note else None, row(add, clear)
        buttons = [
            button("Go on" if room.is_paused else "Pause", partial(room.pause, not room.is_paused)),
            button(
                "End after this round",
                experiment.end_after_this_round,
                disabled=experiment.round == settings.rounds,
            ),
            button("End now", self._desk.ending_games(experiment.end)),
        ]
        clock = _clock(settings.clock, experiment.set_clock)
        waiting = tag("div", self._waiting(experiment), cls="room-stack")
        return heading, row(buttons), row(clock), add, waiting

    def _waiting(self, experiment: Experiment) -> Content:
        room, awaited = self._room, experiment.awaited
        if not room.tables:
            return tag("p", "Paused." if room.is_paused else "Too few are here for the next round.")
        names = [it.name if it.is_here else f"{it.name} (away)" for it in awaited]
        who = f" Waiting for {parts.people_count(len(names))}: {', '.join(names)}." if names else ""
        move = button("Let a bot choose for them", partial(experiment.move_for, awaited))
        stopped = [table for table in room.tables if table.trouble]

        def try_again() -> None:
            for table in stopped:
                table.hurry()

        notes = []
        if experiment.sitting_out:
            notes.append(f"Sitting out: {named(experiment.sitting_out)}.")
        if absent := [person for person in room.people if person not in experiment.expected]:
            notes.append(f"Late or away when this round was dealt: {named(absent)}.")
        if experiment.is_deserted:
            notes.append("Most phones are away, so no clock or bot moves for them.")
        return (
            tag("p", tag("b", parts.tables_done(room)), who),
            section("move", row(move), about=experiment.round) if awaited else None,
            tag("p", " ".join(notes)) if notes else None,
            row(tag("b", stopped[0].trouble), button("Try again", try_again)) if stopped else None,
        )


def _number(label: str, value: object, change: Callable[[Any], object], empty: str = "") -> Html:
    """Return a field for a number. It is a text field, which a redrawn page leaves as typed."""
    field = tag(
        "input",
        value="" if value is None else str(value),
        on=lambda text: change(read_option(text, 0.0) if text.strip() else None),
        inputmode="numeric",
        placeholder=empty or None,
        aria_label=label,
        cls="room-number",
    )
    return tag("label", label, field)


def _clock(seconds: float | None, change: Callable[[Any], object]) -> Html:
    return _number("Seconds for a choice", seconds, change, empty="no clock")

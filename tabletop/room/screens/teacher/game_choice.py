"""The teacher's choice of the next game: its options, a demonstration, or a staged position."""

from collections.abc import Mapping
from dataclasses import fields
from functools import cache, partial
from typing import Any

from tabletop import games, kit
from tabletop.core import Demo, Game, State
from tabletop.core.markup import Content, Html, button, select, tag
from tabletop.core.rules import HOUSE_MARK
from tabletop.core.seats import counted
from tabletop.room import saving
from tabletop.room.dealing import Start, game_of
from tabletop.room.screens.teacher.desk import Desk, row
from tabletop.table.open_session import by_name
from tabletop.table.page import section
from tabletop.table.panels.new_game import sizes_of
from tabletop.table.panels.options import option_control

FROM_A_DEAL, FROM_A_CODE = "A new deal", "A share code"


def _demos(kind: type[Game[Any]]) -> tuple[Demo, ...]:
    return _demos_by_name(kind.name) if games.is_listed(kind) else ()


@cache
def _demos_by_name(name: str) -> tuple[Demo, ...]:
    return tuple(games.part(name, "demos")())


def _demo_at(start: Start) -> Demo | None:
    demos = _demos(type(start.game)) if isinstance(start, State) else ()
    return next((demo for demo in demos if saving.is_same(demo.state, start)), None)


class GameChoice:
    """A draft of the class's next game. Nothing changes until she confirms it."""

    def __init__(self, desk: Desk) -> None:
        self._desk, self._room = desk, desk.room
        self.is_open = False
        self._kinds: dict[str, type[Game[Any]]] = {}
        self._kind = type(self._room.game)
        self._options: dict[str, Any] = {}
        self._from = FROM_A_DEAL

    def draw(self) -> Content:
        start, game = self._room.start, self._room.game
        demo, facts = _demo_at(start), [f"{counted(game.players, 'seat')} a table"]
        if isinstance(start, State):
            facts.append(f"from “{demo.title}”" if demo else "from a staged position")
        facts += _unusual_options(game)
        toggle = button("Change the game", self._toggle, aria_expanded=self.is_open)
        summary = row(tag("span", tag("b", game.title), f", {', '.join(facts)}."), toggle)
        below = self._form() if self.is_open else demo and self._notes(demo)
        return summary, tag("div", below, hidden=not (demo or self.is_open))

    def _notes(self, demo: Demo) -> Html:
        """A demonstration's notes, folded away since they can tell who is who."""
        tables = [] if self._room.tables and self._room.tables[0].is_shared else self._room.tables
        lines = [
            tag("p", tag("b", f"Table {number}. "), by_name(demo.words, table.match.names))
            for number, table in enumerate(tables, 1)
        ]
        summary = tag("summary", "What to do (it can tell secrets)")
        return tag("details", summary, lines or tag("p", demo.words), data_key=self._room.deals)

    def _toggle(self) -> None:
        self.is_open = not self.is_open
        self._kinds = {}
        for name in games.names():
            try:
                self._kinds[name] = games.game_class(name)
            except ValueError as error:  # one broken package must not hide the other games
                self._desk.classes.notice = str(error)
        for start in *reversed(self._desk.classes.given), self._room.start:
            self._kinds[game_of(start).name] = type(game_of(start))
        self._pick(self._room.game.name)

    def _pick(self, name: str) -> None:
        """Pick a game, with its options as the class last had them or as a cell gave them."""
        if name not in self._kinds:
            return
        self._kind, self._from = self._kinds[name], FROM_A_DEAL
        known = map(game_of, (self._room.start, *self._desk.classes.given))
        game = next((it for it in known if type(it) is self._kind), None)
        self._options = (game or self._kind()).options  # type: ignore[call-arg]

    def _positions(self) -> dict[str, State[Any]]:
        given = [
            start
            for start in reversed(self._desk.classes.given)
            if isinstance(start, State) and type(start.game) is self._kind and not _demo_at(start)
        ]
        own = {f"Position {n} from your notebook": it for n, it in enumerate(given, 1)}
        return own | {f"{demo.title} ({demo.rule})": demo.state for demo in _demos(self._kind)}

    def _form(self) -> Html:
        titles = {name: kind.title for name, kind in self._kinds.items()}
        for start in *reversed(self._desk.classes.given), self._room.start:
            titles[game_of(start).name] = game_of(start).title
        game = select(titles, self._kind.name, on=self._pick, aria_label="Game")
        ways = {way: way for way in (FROM_A_DEAL, FROM_A_CODE, *self._positions())}
        start_from = partial(setattr, self, "_from")
        way = select(ways, self._from, on=start_from, aria_label="Start from")
        content = (
            row(tag("label", "Game", game), tag("label", "Start from", way)),
            self._code_form() if self._from == FROM_A_CODE else None,
            section(self._kind.name, self._option_controls())
            if self._from == FROM_A_DEAL
            else None,
            row(
                None if self._from == FROM_A_CODE else button("Use this", self._use, cls="primary"),
                button("Cancel", self._toggle),
            ),
        )
        return tag("div", content, cls="tabletop-form room-stack room-choice")

    def _option_controls(self) -> Content:
        sizes = {str(size): str(size) for size in sizes_of(self._kind)}
        sizes = sizes or {str(self._options["players"]): str(self._options["players"])}
        label = "Seats at a table"
        size = select(sizes, str(self._options["players"]), on=self._resize, aria_label=label)
        published, house_rules = [tag("label", label, size)], list[Html]()
        for option in fields(self._kind):
            if option.name not in ("players", "own_rules") and not option.metadata.get("data"):
                change = partial(self._options.__setitem__, option.name)
                control = option_control(option, self._options[option.name], change)
                is_published = option.metadata.get("published", issubclass(self._kind, kit.Game))
                (published if is_published else house_rules).append(control)
        folded = tag("details", tag("summary", f"{HOUSE_MARK} House rules"), house_rules)
        return row(published), folded if house_rules else None

    def _resize(self, size: str) -> None:
        self._options["players"] = int(size)

    def _code_form(self) -> Html:
        how = "On any table, press Demos, set up a position, and copy its code from Play or share."
        code = tag("input", name="code", autocomplete="off", spellcheck="false", required=True)
        use = tag("button", "Use this", type="submit", cls="primary")
        content = tag("p", how), tag("label", "Share code", code), use
        return tag("form", content, on=self._use_code, key="code", cls="tabletop-row")

    def _use_code(self, fields: Mapping[str, str]) -> None:
        start = saving.start_from_text(fields["code"], self._desk.classes.given)
        if isinstance(start, State) and start.to_move is None:
            raise ValueError("That game is over. Copy the code of a position that can be played.")
        self._change_to(start)

    def _use(self) -> None:
        if self._from in (positions := self._positions()):
            self._change_to(positions[self._from])
        else:
            self._change_to(self._drafted_game())

    def _drafted_game(self) -> Game[Any]:
        try:
            game = self._kind(**self._options)
            game.start()
        except ValueError:
            raise
        except Exception as error:  # a game from a cell need not check its options
            cause = f"{type(error).__name__}: {error}"
            raise ValueError(f"The game cannot start like this. {cause}") from error
        return game

    def _change_to(self, start: Start) -> None:
        def change() -> None:
            self._room.change_game(start)
            self.is_open = False

        self._desk.ending_games(change)()


def _unusual_options(game: Game[Any]) -> list[str]:
    """The options that are not at their defaults, in a word or two each."""
    return [
        option.name.replace("_", " ") + ("" if value is True else " changed")
        for option in fields(game)
        if option.name != "players"
        and not option.metadata.get("data")
        and (value := getattr(game, option.name)) != option.default
    ]

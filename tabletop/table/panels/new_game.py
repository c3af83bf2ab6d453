"""The New game panel. It starts from the game on the table, but never shows its seed."""

from dataclasses import Field, fields
from functools import partial
from typing import Any

from tabletop.core import Bot, Game, Match
from tabletop.core.bots import bot_name
from tabletop.core.markup import Content, Html, button, select, tag
from tabletop.core.rules import HOUSE_MARK
from tabletop.core.seating import LONGEST_NAME, checked_seed, levels_of
from tabletop.table.model import TableModel
from tabletop.table.page import section
from tabletop.table.panels.options import option_control, read_option
from tabletop.table.setting_up.starting import from_nothing


class NewGame:
    """The form for the next match. It remembers what has been chosen so far."""

    def __init__(self, model: TableModel) -> None:
        self._model, match = model, model.match
        self._game = game = match.game
        self._options = game.options
        self._editors = model.area.pane.editors()
        self._seats = Seats(match)
        self._seed = self._role = ""
        self._refused = False

    def draw(self) -> Content:
        elsewhere = ("players", "own_rules", *self._editors)
        options = [f for f in fields(self._game) if f.name not in elsewhere]
        options = [option for option in options if not option.metadata.get("data")]
        all_published = "House rules" in self._model.area.pane.lacks
        published: list[Html] = []
        house_rules: list[Html] = []
        for option in options:
            control = option_control(option, self._options[option.name], partial(self._set, option))
            if option.metadata.get("published", all_published):
                published.append(control)
            else:
                house_rules.append(control)
        sizes = {str(size): str(size) for size in sizes_of(type(self._game))}
        sizes = sizes or {str(self._game.players): str(self._game.players)}  # it needs its data
        size = select(sizes, str(self._options["players"]), on=self._resize, aria_label="Players")
        seed = tag("input", value=self._seed, on=self._reseed, aria_label="Seed", placeholder="any")
        return tag(
            "div",
            tag(
                "div",
                button("Start the game", self._start, cls="primary"),
                tag("label", "Players", size),
                self._role_control(),
                tag("label", "Seed", seed),
                published,
                button("Set up a position", self._set_up) if self._game.setups else None,
                tag("a", "Other games", href="#", cls="tabletop-link"),
                cls="tabletop-row",
            ),
            tag("p", self._problem(), role="status", cls="tabletop-problem"),
            self._seats.draw(self._options["players"]),
            house_rules
            and tag("details", tag("summary", f"{HOUSE_MARK} House rules"), house_rules),
            [section(name, editor.draw()) for name, editor in self._editors.items()],
            cls="tabletop-form",
        )

    def _people(self) -> list[int]:
        return self._seats.people(self._options["players"])

    def _role_control(self) -> Content:
        try:
            game = type(self._game)(**self._options)
        except ValueError:
            game = self._game
        if not game.roles_on_offer or len(self._people()) != 1:
            return None
        [seat] = self._people()
        fitting = [role for role in game.roles_on_offer if game.seat_for(role, seat) == seat]
        self._role = self._role if self._role in fitting else ""
        is_open = game.seat_for(None, seat) == seat  # or the seat itself settles the role
        chosen = self._role or ("" if is_open else fitting[0])
        roles = {"": "As dealt"} | {role: role.capitalize() for role in game.roles_on_offer}
        return tag(
            "label", "Your role", select(roles, chosen, on=self._cast, aria_label="Your role")
        )

    def _cast(self, role: str) -> None:
        """Choose the person's role, which can mean changing seats."""
        old = self._people()[0]
        new = self._game.seat_for(role or None, old)
        for column in self._seats.players, self._seats.names:
            column[old], column[new] = column[new], column[old]
        self._role = role

    def _set(self, option: Field[Any], value: Any) -> None:
        self._options[option.name] = value
        if option.metadata.get("people only"):
            players = self._seats.players
            players[:] = [PERSON, *[PERSON if value else "default"] * len(players[1:])]

    def _resize(self, size: str) -> None:
        self._options["players"] = int(size)
        for option in fields(self._game):
            if option.metadata.get("people only") and self._options[option.name]:
                self._set(option, True)

    def _reseed(self, text: str) -> None:
        self._seed = text

    def _edited_game(self) -> Game[Any]:
        edited = {name: editor.value for name, editor in self._editors.items()}
        return type(self._game)(**self._options | edited)

    def _match(self) -> Match[Any]:
        game = self._edited_game()
        seed = checked_seed(read_option(self._seed, 0) if self._seed.strip() else None)
        people, bots = self._people(), self._seats.bots(game.players)
        dealt = game.dealing(self._role, people[0], seed) if self._role and len(people) == 1 else ()
        return Match(game, seed, bots, dealt, names=self._seats.names[: game.players], wait=True)

    def _problem(self) -> str | None:
        """Return what is wrong with the form as it stands, once a start has been refused."""
        try:
            self._refused = self._refused and not self._match()
        except ValueError as error:
            return str(error)
        except Exception as error:  # a game from a cell need not check its options
            return f"The game cannot start like this. {type(error).__name__}: {error}"
        return None

    def _start(self) -> None:
        self._refused = True
        if self._problem() is None:
            self._model.start(self._match())

    def _set_up(self) -> None:
        self._refused = True
        if self._problem() is None:
            from_nothing(self._model, self._edited_game())


def sizes_of(game: type[Game[Any]]) -> list[int]:
    """Return the numbers of players that the game accepts."""
    sizes = []
    for size in range(1, len(game.cast) + 1):
        try:
            sizes.append(game(size).players)
        except ValueError:
            continue
    return sizes


PERSON = "person"


class Seats:
    """The controls for who sits where: a name, and a person or a bot, for every possible seat.

    Attributes:
        players: `PERSON`, or the name of a bot.
    """

    def __init__(self, match: Match[Any]) -> None:
        game = match.game
        self._bots: dict[str, Bot] = dict(game.bots)
        self._levels = levels_of(game)
        self.players = ["default"] * len(game.cast)
        for seat in range(game.players):
            self.players[seat] = self._name_of(match.bots[seat]) if seat in match.bots else PERSON
        self.names = [*match.names, *game.cast[game.players :]]

    def _name_of(self, bot: Bot) -> str:
        """Return a bot's name in the list, to which a bot from a cell is added."""
        name = next((name for name, known in self._bots.items() if known is bot), bot_name(bot))
        while name == PERSON or self._bots.setdefault(name, bot) is not bot:
            name += "'"
        return name

    def people(self, size: int) -> list[int]:
        return [seat for seat in range(size) if self.players[seat] == PERSON]

    def bots(self, size: int) -> dict[int, Bot]:
        players = enumerate(self.players[:size])
        return {seat: self._bots[name] for seat, name in players if name != PERSON}

    def draw(self, size: int) -> Html:
        return tag("div", map(self._seat, range(size)), cls="tabletop-seats")

    def _seat(self, seat: int) -> Html:
        labels = self._levels | {name: name for name in self._bots if name not in self._levels}
        players = {PERSON: "A person"} | {name: f"Bot: {label}" for name, label in labels.items()}
        name = tag(
            "input",
            value=self.names[seat],
            on=partial(self.names.__setitem__, seat),
            aria_label=f"Name in seat {seat}",
            maxlength=LONGEST_NAME,
        )
        who = partial(self.players.__setitem__, seat)
        player = select(players, self.players[seat], on=who, aria_label=f"Player in seat {seat}")
        return tag("div", tag("span", f"Seat {seat}"), name, player, cls="tabletop-row")

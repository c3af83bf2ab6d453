"""A student's phone during an experiment: the round, the last result, and their own history."""

from functools import lru_cache, partial
from itertools import product
from typing import Any, NamedTuple

from tabletop import kit
from tabletop.art.kit.pictures import PictureFailed, own_picture
from tabletop.core import CHANCE, Move, View
from tabletop.core.markup import Content, Html, button, join, tag
from tabletop.core.seating import checked_names
from tabletop.core.seats import Names, counted, listing, replaced
from tabletop.kit.position import Ended
from tabletop.kit.simultaneous import Sealed
from tabletop.kit.view import Paid, amount
from tabletop.room.classroom import Classroom
from tabletop.room.experiment import Experiment
from tabletop.room.people import Person
from tabletop.room.records import BOT, CLOCK, Deal, Played
from tabletop.room.screens import parts
from tabletop.room.table import RoomTable
from tabletop.table.kit.pane import MAX_EVENTS, move_buttons
from tabletop.table.page import section
from tabletop.table.parts import rules_html

MAX_CELLS, MAX_COLUMNS = 400, 3
MAX_ROWS = 10
"""Of the history, until the student asks for all of it."""
_STAND_INS = {BOT: "A bot chose for you.", CLOCK: "Time ran out, so a bot chose for you."}


class _Result(NamedTuple):
    """One round as a student saw it, as a card and as a row of the history."""

    payoff: float
    card: Html
    row: Html


class Rounds:
    """One person's part in an experiment. Nothing is covered, since a round is over in seconds."""

    def __init__(self, room: Classroom, experiment: Experiment, person: Person) -> None:
        self._room, self.experiment, self._person = room, experiment, person
        self._shows_rules = self._shows_all = False
        self._wanted = ""
        self._places: list[Played | None] = []
        self._drawn: tuple[object, tuple[float, Content, Content]] | None = None

    def draw(self, table: RoomTable | None) -> Content:
        experiment = self.experiment
        total, last, history = self._past(table)
        is_playing = bool(table and not table.is_over)
        choosing = bool(table and table.may_choose(self._person))
        body: Content
        if self._shows_rules:
            rules = rules_html(_game_of(experiment.deal).rules.markdown)
            body = tag("div", rules, cls="room-rules")
        else:
            body = last, self._game(table, is_playing), history
        clock = table.seconds_left if table and choosing else None
        foot = (
            tag("p", self._sentence(table, choosing), parts.countdown(clock), role="status"),
            self._controls(table) if table and is_playing else None,
        )
        # Each round is a new element, so that it opens at its top and its buttons fade in.
        moment = experiment.round, self._shows_rules
        return (
            self._bar(total, choosing),
            tag("div", body, cls="room-round", tabindex=0, data_key=str(moment)),
            tag("div", foot, cls="room-move mine" if choosing else "room-move"),
        )

    def _bar(self, total: float, choosing: bool) -> Html:
        place = tag("b", parts.round_of(self.experiment)), tag("small", self._person.name)
        toggle = partial(setattr, self, "_shows_rules", not self._shows_rules)
        return tag(
            "div",
            tag("div", place, cls="room-who"),
            tag("div", tag("small", "Total "), tag("b", amount(total)), cls="room-total"),
            button("Rules", toggle, aria_expanded=self._shows_rules),
            cls="tabletop-bar mine" if choosing else "tabletop-bar",
        )

    def _sentence(self, table: RoomTable | None, choosing: bool) -> str:
        experiment, person = self.experiment, self._person
        if experiment.is_over:
            return "The experiment is over."
        if self._room.is_paused:
            return "The teacher has paused the game."
        if person.bot_plays:
            return "A bot is playing for you. Ask your teacher for your seat back."
        if person in experiment.sitting_out:
            return "It is your turn to sit out. Wait for the next round."
        if not table:
            is_last = self._room.tables and experiment.round == experiment.settings.rounds
            return "This is the last round." if is_last else "You join at the next round."
        if table.trouble:
            return parts.status(table)
        if table.is_over:
            return "Waiting for the other tables."
        seat, names = table.seat_of(person) or 0, table.match.names
        if choosing:
            others = listing(names[each] for each in table.state.choosers if each != seat)
            return f"Choose, at the same time as {others}." if others else "It is your turn."
        if person in table.chosen:
            return f"You chose {listing(map(str, table.chosen[person]))}. {parts.status(table)}"
        # From the view, since a game may hide whose turn it is.
        mover = table.view(seat, False).to_move
        if mover == seat or seat in table.state.choosers:
            return "A bot is choosing for you."
        return "Waiting." if mover is None or mover is CHANCE else f"Waiting for {names[mover]}."

    # The round in play

    def _game(self, table: RoomTable | None, is_playing: bool) -> Content:
        """Return this seat's part and its view. With no seat, the game as the audience knows it."""
        if not table:
            return (
                None if self.experiment.is_over else parts.game_at_a_glance(self.experiment.start)
            )
        seat, names = table.seat_of(self._person) or 0, table.match.names
        game, seats = table.match.game, range(len(names))
        bots = [names[it] for it in seats if it != seat and table.is_left_to_a_bot(it)]
        who = f"You are {game.names[seat]}."
        if not table.is_anonymous and len(names) > 1:
            who += f" You play with {listing(names[it] for it in seats if it != seat)}."
        if bots and is_playing:
            who += f" A bot is playing {listing(bots)}."
        return tag("h2", who), _board(table.view(seat, False), names)

    def _controls(self, table: RoomTable) -> Content:
        person, about = self._person, (table, table.length)
        if person in table.chosen and table.is_running:
            change = button("Change my choice", partial(table.take_back, person))
            return section("room", change, about=about)
        if not table.may_choose(person):
            return None
        view = table.view(table.seat_of(person) or 0, True)
        play, find = partial(self._play, table, view), partial(setattr, self, "_wanted")
        buttons = section(
            "controls", move_buttons(view.moves, play, self._wanted, find), about=about
        )
        key = f"{self.experiment.round} {len(view.log)}"
        return tag("div", buttons, cls="tabletop-choices", data_key=key)

    def _play(self, table: RoomTable, view: View, move: Move) -> None:
        self._wanted = ""
        table.choose(self._person, view, [move])

    # The rounds behind

    def _past(self, table: RoomTable | None) -> tuple[float, Content, Content]:
        """Return the total, the last result and the history.

        They are drawn when this table ends, and kept for the moment when all phones want them.
        """
        number = self._person.number
        for each in self.experiment.deal.rounds[len(self._places) :]:
            self._places.append(next((it for it in each.tables if number in it.people), None))
        places = [*self._places, table.as_played()] if table and table.is_over else self._places
        names = self.experiment.settings.names and [it and self._names(it) for it in places]
        key = len(places), self._shows_all, names
        if not self._drawn or self._drawn[0] != key:
            results = self._results(places)
            total, last = sum(it.payoff for it in results), results[-1].card if results else None
            self._drawn = key, (total, last, self._history(results))
        return self._drawn[1]

    def _results(self, places: list[Played | None]) -> list[_Result]:
        """Return each round in which this person had a seat or sat out, the latest last."""
        deal, number = self.experiment.deal, self._person.number
        results = []
        for index, played in enumerate(places):
            if played:
                seat = played.people.index(number)
                stand_ins = frozenset(
                    (n, by) for n, by in enumerate(played.makers) if by in _STAND_INS
                )
                line = Played((None,) * len(played.people), played.moves, (), played.payoffs)
                sealed = dict(played.sealed).get(seat)
                results.append(
                    _result(deal, index + 1, line, seat, self._names(played), stand_ins, sealed)
                )
            elif number in deal.rounds[index].sat_out:
                results.append(_told(index + 1, "You sat out.", None))
        return results

    def _names(self, played: Played) -> Names:
        game = _game_of(self.experiment.deal)
        if not self.experiment.settings.names:
            return game.names
        seated = {seat: self._room.name_of(it) for seat, it in enumerate(played.people) if it}
        return checked_names(game, seated)

    def _history(self, results: list[_Result]) -> Content:
        if not results:
            return None
        shown = results if self._shows_all else results[-MAX_ROWS:]
        head = tag("tr", [tag("th", it) for it in ("Round", "What happened", "You got")])
        rows = tag("thead", head), tag("tbody", [result.row for result in reversed(shown)])
        more = None
        if earlier := len(results) - len(shown):
            show = partial(setattr, self, "_shows_all", True)
            more = button(f"Show {counted(earlier, 'earlier round')}", show, key="all")
        return join(tag("h2", "Your history"), tag("table", rows, cls="room-history"), more)


def _game_of(deal: Deal) -> kit.Game:
    assert isinstance(deal.game, kit.Game)
    return deal.game


def _with_you(names: Names, seat: int) -> Names:
    return replaced(tuple(names), seat, f"{names[seat]} (you)")


def _story(view: kit.View, names: Names) -> list[str]:
    """Return what a seat saw happen. Its own sealed choice is told only while it is sealed."""
    events = [it for it in view.events if not isinstance(it, Paid | Ended)][-MAX_EVENTS:]
    if isinstance(view.game, kit.MatrixGame):
        events = [event for event in events if not isinstance(event, Sealed)]
    return [event.tell(names) for event in events]


@lru_cache(maxsize=4096)
def _result(
    deal: Deal,
    number: int,
    line: Played,
    seat: int,
    names: Names,
    stand_ins: frozenset[tuple[int, Any]],
    sealed: str | None,
) -> _Result:
    *before, last = deal.states(line)
    said = _story(last.view(seat), _with_you(names, seat))
    said += sorted({_STAND_INS[by] for index, by in stand_ins if before[index].to_move == seat})
    if line.payoffs is None:
        said += [f"You chose {sealed}."] if sealed else []
        return _told(number, " ".join([*said, "It was ended unfinished."]), None)
    others = (f"{names[n]} got {amount(paid)}" for n, paid in enumerate(line.payoffs) if n != seat)
    said += [f"{listing(others)}."] if len(names) > 1 else []
    return _told(number, " ".join(said), line.payoffs[seat])


def _told(number: int, story: str, payoff: float | None) -> _Result:
    got = "" if payoff is None else amount(payoff)
    heading = tag("b", f"Round {number}: you got {got}." if got else f"Round {number}.")
    card = tag("div", heading, " ", story, cls="room-result", data_key=number)
    return _Result(
        payoff or 0, card, tag("tr", tag("td", number), tag("td", story), tag("td", got))
    )


@lru_cache(maxsize=256)
def _board(view: kit.View, names: Names) -> Html:
    """Return what a seat sees of its game. Anonymous seats with one view share one drawing."""
    game, seat = view.game, view.seat or 0
    told = _with_you(names, seat)
    is_over = view.to_move is None  # and then the result tells the story
    story = [] if is_over else [tag("li", line) for line in _story(view, told)]
    picture: Content
    if isinstance(game, kit.MatrixGame):
        picture = _payoff_table(game, seat, names)
    else:
        try:
            own = own_picture(view, told)
        except PictureFailed:
            own = None
        picture = tag("div", Html(own.svg()), cls="room-picture") if own else _in_words(view, names)
    return join(tag("ul", story, cls="kit-events") if story else None, picture)


def _in_words(view: kit.View, names: Names) -> Content:
    """Return a view's facts, and the rules, which hold the payoffs of a game with no picture."""
    own = f"{names[view.seat or 0]}'s "
    rows = [
        tag("div", tag("dt", label.replace(own, "Your ", 1)), tag("dd", text))
        for label, text in view.facts_in_words(names)
        if label not in view.game.names
    ]
    return tag("dl", rows, cls="kit-facts") if rows else None, parts.short_rules(view)


def _payoff_table(game: kit.MatrixGame, seat: int, names: Names) -> Content:
    """Return the table as one seat needs it: each payoff is named, and its own comes first."""
    if len(game.payoffs) > MAX_CELLS:
        return tag("p", f"The table of payoffs has {len(game.payoffs):,} cells, too many to show.")
    others = [it for it in range(game.players) if it != seat]
    rows = [{seat: label} for label in game.choices[seat]]
    ways = product(*(game.choices[it] for it in others))
    columns = [dict(zip(others, way, strict=True)) for way in ways]
    if len(columns) > max(len(rows), MAX_COLUMNS):  # a phone is taller than it is wide
        rows, columns = columns, rows
    called = replaced(tuple(names), seat, "You")

    def heading(chosen: dict[int, str], scope: str) -> Html:
        said = [tag("div", tag("small", f"{called[it]}: "), label) for it, label in chosen.items()]
        return tag("th", said, scope=scope, cls="own" if seat in chosen else None)

    def cell(chosen: dict[int, str]) -> Html:
        paid = game.payoffs[tuple(label for _, label in sorted(chosen.items()))]
        theirs = [tag("small", f"{names[it]} {amount(paid[it])}") for it in others]
        return tag("td", tag("b", f"You {amount(paid[seat])}"), theirs)

    head = tag("tr", tag("td"), [heading(it, "col") for it in columns]) if others else None
    body = [tag("tr", heading(row, "row"), [cell(row | it) for it in columns]) for row in rows]
    table = tag("table", tag("thead", head), tag("tbody", body))
    return tag("div", table, cls="room-payoffs", tabindex=0)

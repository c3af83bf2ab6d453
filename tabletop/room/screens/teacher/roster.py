"""The teacher's list of people: seating, renaming and removing them, and rehearsing."""

from collections.abc import Mapping
from functools import partial

from tabletop.core.markup import Content, Handler, Html, button, tag
from tabletop.core.seats import counted
from tabletop.room import limits, rehearsal
from tabletop.room.people import Person
from tabletop.room.screens import parts
from tabletop.room.screens.teacher.desk import Desk, row
from tabletop.room.table import RoomTable
from tabletop.table.page import section

USUAL_CLASS = 28


class Roster:
    def __init__(self, desk: Desk) -> None:
        self._desk, self._room = desk, desk.room
        self._renaming: Person | None = None
        self._seating: Person | None = None

    @property
    def heading(self) -> str:
        people = self._room.people
        pretend = sum(person.is_pretend for person in people)
        return parts.people_count(len(people)) + (f", {pretend} of them pretend" if pretend else "")

    def draw(self) -> Content:
        rows = [
            section(f"person {each.number}", self._person(each), about=each)
            for each in self._room.people
        ]
        return self._rehearsal(), tag("ul", rows, cls="room-people")

    def _person(self, person: Person) -> Html:
        room, name = self._room, person.name
        if person is self._renaming:
            return self._name_form(person)
        table, actions, facts = room.table_of(person), dict[str, Handler](), []
        seats = [] if table or room.experiment else self._seats_for(person)
        if table or (room.experiment and not room.experiment.is_over):
            if table and not room.experiment:  # or a mirrored screen would tell who plays whom
                facts.append(f"table {room.tables.index(table) + 1}")
            label = "Give the seat back" if person.bot_plays else "Let a bot play"
            actions[label] = partial(room.let_bot_play, person, not person.bot_plays)
        elif room.tables:
            facts.append("not seated" if seats else f"not seated: {self._why_no_seat()}")
        if seats:
            actions["Seat"] = self._seater(person, *seats[0])
        if len(seats) > 1:
            is_open = person is self._seating
            actions["Choose a seat"] = partial(
                setattr, self, "_seating", None if is_open else person
            )
        actions["Rename"] = partial(setattr, self, "_renaming", person)
        actions["Remove"] = self._desk.surely(
            f"Remove {name}?", partial(room.remove, person), person
        )
        if person.is_pretend or not person.is_here:
            facts.append("pretend" if person.is_pretend else "phone away")
        return tag(
            "li",
            tag("span", tag("b", name), " ", tag("small", ", ".join(facts))),
            [button(it, on, key=it, aria_label=f"{it}: {name}") for it, on in actions.items()],
            self._seat_list(person, seats) if seats and person is self._seating else None,
            cls=None if person.is_here else "away",
            data_key=person.number,
        )

    # Renaming

    def _name_form(self, person: Person) -> Html:
        field = tag("input", name="name", value=person.name, maxlength=limits.LONGEST_NAME)
        cancel = button("Cancel", partial(setattr, self, "_renaming", None))
        content = tag("label", "New name", field), tag("button", "Save", type="submit")
        form = tag("form", content, on=partial(self._rename, person), key="name")
        return tag("li", form, cancel, data_key=f"rename {person.number}")

    def _rename(self, person: Person, fields: Mapping[str, str]) -> None:
        self._room.rename(person, fields["name"])
        self._renaming = None

    # Latecomers

    def _seats_for(self, person: Person) -> list[tuple[RoomTable, int]]:
        """The seats for a latecomer. The best is kept for nobody, at the table with most bots."""
        seats = [(table, seat) for table in self._room.tables for seat in table.seats_for(person)]
        return sorted(seats, key=lambda it: (bool(_kept_for(*it)), -len(it[0].free_seats)))

    def _why_no_seat(self) -> str:
        if not self._room.unfinished:
            return "every game is over"
        if any(table.free_seats for table in self._room.unfinished):
            return "they, or their phone, have seen another seat in that game"
        return "no bot is playing a seat"

    def _seater(self, person: Person, table: RoomTable, seat: int) -> Handler:
        def sit() -> None:
            self._seating = None
            if table in self._room.tables and not self._room.table_of(person):
                table.sit(person, seat)

        if not (owner := _kept_for(table, seat)):
            return sit
        words = f"Give {owner.name}'s seat to {person.name}? {owner.name} will have none."
        return self._desk.surely(words, sit, person, owner)

    def _seat_list(self, person: Person, seats: list[tuple[RoomTable, int]]) -> Html:
        places = sorted((self._room.tables.index(table) + 1, seat) for table, seat in seats)
        buttons = []
        for number, seat in places:
            table = self._room.tables[number - 1]
            label = f"Table {number}: {table.match.names[seat]}'s seat"
            buttons.append(button(label, self._seater(person, table, seat), key=label))
        return row(buttons)

    # New phones

    def requests(self) -> Content:
        room, rows = self._room, []
        for index, (token, (person, _)) in enumerate(room.returning.items()):
            request = row(
                tag("b", f"A new phone asks for {person.name}'s seat."),
                "The old phone is still here." if person.phones else None,
                button("Let it in", partial(room.answer_return, token, True), cls="primary"),
                button("Refuse", partial(room.answer_return, token, False)),
            )
            rows.append(section(f"return {index}", request, about=token))
        if len(rows) > 2:
            tokens = tuple(room.returning)
            all_in = button(f"Let all {len(rows)} in", partial(self._let_in, tokens), key="all in")
            rows.insert(0, section("returns", row(all_in), about=tokens))
        return rows

    def _let_in(self, tokens: tuple[str, ...]) -> None:
        for token in tokens:
            self._room.answer_return(token, True)

    # Pretend students

    def _rehearsal(self) -> Html:
        room = self._room
        if pretend := sum(person.is_pretend for person in room.people):
            label = f"Remove the {counted(pretend, 'pretend student')}"
            end: Handler = partial(rehearsal.end_rehearsal, room)
            if room.experiment and pretend == len(room.people):
                end = self._desk.ending_games(end)
            return row(button(label, end, key="end rehearsal"))
        number = tag(
            "input", name="students", type="number", value=USUAL_CLASS, min=1, required=True
        )
        content = tag("label", "Pretend students", number), tag("button", "Rehearse", type="submit")
        return tag(
            "div", tag("form", content, on=self._rehearse, key="rehearse", cls="tabletop-row")
        )

    def _rehearse(self, fields: Mapping[str, str]) -> None:
        if not fields["students"].strip().isdecimal():
            raise ValueError("Give a whole number of pretend students.")
        rehearsal.rehearse(self._room, int(fields["students"]))


def _kept_for(table: RoomTable, seat: int) -> Person | None:
    """Whom a bot is standing in for, if anybody."""
    return None if table.is_shared else next(iter(table.seats.get(seat, ())), None)

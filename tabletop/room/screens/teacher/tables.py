"""The teacher's controls for the deal, and for each table."""

import asyncio
from functools import partial

from tabletop.core.markup import Content, Html, button, select, tag
from tabletop.core.seating import levels_of
from tabletop.core.seats import counted
from tabletop.room import dealing
from tabletop.room.screens import parts
from tabletop.room.screens.teacher.desk import Desk, link, named, row
from tabletop.room.table import RoomTable
from tabletop.table.page import section


class Tables:
    def __init__(self, desk: Desk) -> None:
        self._desk, self._room = desk, desk.room
        self._deals_the_away = False
        self._dealing: asyncio.Task[None] | None = None

    def draw(self, is_choosing: bool) -> Content:
        """The tables and their buttons. There is no Deal while she `is_choosing` another game."""
        room, ending = self._room, self._desk.ending_games
        is_off = is_choosing or bool(self._dealing)
        cls = None if room.unfinished or room.experiment or is_off else "primary"
        buttons = [button("Deal", ending(self._deal), cls=cls, disabled=is_off)]
        if dealing.seats_bots(room.game):
            together = ending(partial(self._deal, together=True))
            buttons.append(button("Play one seat together", together, disabled=is_off))
            if levels := levels_of(room.game):
                pick = partial(setattr, room, "level")
                level = select(levels, room.level, on=pick, aria_label="Bots of the next deal")
                buttons.append(tag("label", "Bots ", level))
        shown = [] if room.experiment else room.tables  # an experiment has a box of its own
        if shown:
            pause = partial(room.pause, not room.is_paused)
            buttons.append(button("Go on" if room.is_paused else "Pause", pause))
            buttons.append(button("Clear the tables", ending(room.clear_tables)))
        tables = [section(f"table {n}", self._table(n, it)) for n, it in enumerate(shown)]
        listed = tag("ul", tables, cls="room-games") if tables else None
        plan = None if is_choosing else (tag("p", self._plan()), self._away())
        content = row(buttons), plan, listed
        return section("games", content, about=(room, room.deals, room.start))

    def _deal(self, together: bool = False) -> None:
        room = self._room

        def deal() -> None:
            room.deal(together, away=self._deals_the_away)
            self._deals_the_away = False

        async def deal_soon() -> None:
            await room.wait_for_reloads()
            self._dealing = None
            self._desk.attempt(deal)

        if self._deals_the_away or not room.is_reloading:
            deal()
        elif not self._dealing:
            self._dealing = asyncio.create_task(deal_soon())

    def _plan(self) -> str:
        room = self._room
        if self._dealing:
            return "Dealing, once a phone that has just dropped has had time to come back…"
        try:
            tables = dealing.plan(room.start, len(room.to_deal(self._deals_the_away)))
        except ValueError as error:
            return str(error)
        bots = sum(dealing.game_of(start).players - people for start, people in tables)
        filled = f", with {counted(bots, 'bot')} in the empty seats" if bots else ""
        deal = "Another deal" if room.tables and not room.experiment else "Deal"
        return f"{deal} makes {counted(len(tables), 'table')}{filled}."

    def _away(self) -> Content:
        if not (away := self._room.away):
            return None
        label, is_in = "Deal them in too", self._deals_the_away
        change = partial(setattr, self, "_deals_the_away")
        box = tag("input", type="checkbox", checked=is_in, on=change, aria_label=label)
        words = f"Away: {named(away)}." + ("" if is_in else " Deal leaves them out.")
        return row(tag("b", words), tag("label", box, label, cls="tabletop-check"))

    def _table(self, index: int, table: RoomTable) -> Html:
        room, is_shown = self._room, self._room.projected == index
        show = partial(setattr, room, "projected", None if is_shown else index)
        away = named([person for person in table.awaited if not person.is_here])
        hurry = "Try again" if table.trouble else "Skip" if table.pause else "Count the votes"
        about = table.length, table.pauses_passed
        return tag(
            "li",
            tag(
                "span",
                tag("b", f"Table {index + 1}. "),
                table.trouble or parts.status(table),
                tag("b", f" Away: {away}.", cls="tabletop-problem") if away else None,
            ),
            section("hurry", button(hurry, table.hurry), about=about) if table.can_hurry else None,
            button("Project", show, aria_pressed=is_shown) if len(room.tables) > 1 else None,
            link("Debrief", f"/{room.code}/debrief-{index + 1}") if table.is_over else None,
        )

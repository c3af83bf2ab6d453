"""Saving a class and restoring it: room.json, and an ordinary saved game for each table."""

import asyncio
import json
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any

from tabletop import files
from tabletop.core import Match, State
from tabletop.files import atomic, room_inbox
from tabletop.files.beginning import code_of
from tabletop.files.saving import restore_file
from tabletop.room.classroom import Change, Classroom
from tabletop.room.dealing import Start, game_of
from tabletop.room.kept import FORMAT, VERSION, KeptClass, game_label
from tabletop.room.people import Person, Request
from tabletop.room.poll import Poll
from tabletop.room.table import RoomTable

_SETTINGS = "code", "other_codes", "joined", "deals", "is_locked", "is_asking"
_WITH_THE_TABLES = "is_paused", "projected"
_OF_A_PERSON = "number", "name", "token", "bot_plays", "is_pretend"


# What a class plays


def start_to_text(start: Start) -> str | None:
    """A saved game that stands at this start, or None if it is one that no save can hold."""
    try:
        return files.to_text(Match(start, 0, wait=True))
    except files.SaveError:
        return None


def start_from_text(text: str, known: Sequence[Start]) -> Start:
    """The start that a saved game or a share code stands at. Raises `LoadError`.

    Args:
        known: Starts whose games have the classes that it may need.
    """
    match = files.restore(text, own_rules=_code(known)).match
    return match.state if match.length or match.state.setup else match.game


def _code(known: Sequence[Start]) -> list[type]:
    """Of two classes with one name, the newer counts, which is the first in `known`."""
    classes = [kind for start in reversed(known) for kind in code_of(game_of(start))]
    return [*{kind.__name__: kind for kind in classes}.values()]


def is_saved_as(start: Start, text: str | None) -> bool:
    """Is this the start that was saved? Its game's class may have been defined anew since."""
    with suppress(files.LoadError):
        return text is not None and is_same(start_from_text(text, [start]), start)
    return False


def is_same(one: Start, other: Start) -> bool:
    return game_of(one) == game_of(other) and _first(one) == _first(other)


def _first(start: Start) -> State[Any]:
    return start if isinstance(start, State) else start.start()


def saved_start(kept: KeptClass, known: Sequence[Start]) -> Start | None:
    """What a kept class was playing, or None if that is not known. Raises `LoadError`."""
    if text := kept.saved["start"]:
        return start_from_text(text, known)
    # Version 1 has only its folder's name, and its tables, to tell by.
    first = _match(kept, 0, known).state_at(0) if kept.saved["tables"] else None
    for start in known:
        is_same_game = kept.folder.name.startswith(game_label(game_of(start)))
        if is_same_game and (not first or first.setup == _first(start).setup):
            return start
    return first and (first if first.setup else first.game)


# Restoring


def restore_people(room: Classroom, kept: KeptClass) -> None:
    """Give a new `Classroom` a kept class's code, people and questions. Raises `LoadError`."""
    saved = kept.saved
    try:
        for name in _SETTINGS:
            setattr(room, name, saved[name])
        room.last_tap, room.people = kept.last_tap, [*map(_person, saved["people"])]
        people = {person.number: person for person in room.people}
        for token, number, earlier in saved["returning"]:
            room.returning[token] = Request(people[number], set(earlier))
        for poll in saved["polls"]:
            guesses = {int(n): choice for n, choice in poll["guesses"].items() if int(n) in people}
            room.polls.append(Poll(**poll | {"guesses": guesses}))
    except (ValueError, LookupError, TypeError) as error:
        raise kept.unreadable(error) from error


def restore_tables(room: Classroom, kept: KeptClass) -> None:
    """Seat a kept class again, with each table where it stood. Raises `LoadError`."""
    people = {person.number: person for person in room.people}
    try:
        for name in _WITH_THE_TABLES:
            setattr(room, name, kept.saved[name])
        room.removed = [*map(_person, kept.saved["removed"])]
        for index, saved in enumerate(kept.saved["tables"]):
            seats = {int(seat): [people[n] for n in it] for seat, it in saved["seats"].items()}
            table = room.add_table(_match(kept, index, [room.start]), seats, saved["is_shared"])
            table.restore(saved["progress"])
    except (ValueError, LookupError, TypeError, OSError) as error:
        room.clear_tables()
        raise files.LoadError(str(error)) from error


def _person(saved: dict[str, Any]) -> Person:
    return Person(**{name: saved[name] for name in _OF_A_PERSON}, earlier=set(saved["earlier"]))


def _match(kept: KeptClass, index: int, known: Sequence[Start]) -> Match[Any]:
    path = kept.folder / _file_name(kept.saved["deals"], index)
    return restore_file(path, own_rules=_code(known)).match


def _file_name(deal: int, index: int) -> str:
    return f"deal-{deal}-table-{index + 1}.json"


# Saving


def _person_as_saved(person: Person) -> dict[str, Any]:
    return {name: getattr(person, name) for name in _OF_A_PERSON} | {
        "earlier": sorted(person.earlier)
    }


def _table_as_saved(table: RoomTable) -> dict[str, Any]:
    return {
        "seats": {seat: [each.number for each in people] for seat, people in table.seats.items()},
        "is_shared": table.is_shared,
        "is_over": table.is_over,
        "progress": table.to_saved(),
    }


class Saver:
    """Saves a class just after each change, on another thread: a slow disk holds up no phone.

    Args:
        place: Which room has the class, so that no other resumes it too.
    """

    def __init__(self, room: Classroom, folder: Path, place: str) -> None:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)  # it holds every token
        self._room, self.folder, self._place = room, folder, place
        self._games: dict[str, Match[Any]] = {}
        self._written: dict[str, object] = {}
        self._start: tuple[Start | None, str | None] = None, None
        self._writer = ThreadPoolExecutor(1, "tabletop room saver")
        self._wanted = asyncio.Event()
        self._task = asyncio.create_task(self._run())
        room.watchers.append(self._changed)
        self._changed("everything")

    def _changed(self, what: Change) -> None:
        # Noted now, so that a game's last move is saved even if its table is cleared at once.
        for index, each in enumerate(self._room.tables):
            if what in ("everything", each):
                self._games[_file_name(self._room.deals, index)] = each.match
        self._wanted.set()

    async def _run(self) -> None:
        loop, room = asyncio.get_running_loop(), self._room
        while await self._wanted.wait():
            await asyncio.sleep(0.05)  # the screens come first
            self._wanted.clear()
            games, self._games, trouble = self._games, {}, ""
            saving = loop.run_in_executor(self._writer, self._write, games, self._as_saved())
            try:
                await asyncio.shield(saving)
            except OSError as error:
                self._games, trouble = games | self._games, error.strerror or str(error)
            if trouble != room.unsaved:
                room.unsaved = trouble
                room.changed()

    def close(self) -> None:
        """Save once more, and stop. Raises OSError."""
        self._task.cancel()
        self._writer.shutdown()
        with suppress(OSError):
            room_inbox.close(self.folder)
        self._changed("everything")
        self._write(self._games, self._as_saved())

    def _as_saved(self) -> dict[str, Any]:
        room = self._room
        if self._start[0] is not room.start:
            self._start = room.start, start_to_text(room.start)
        students = [person for person in room.people if not person.is_pretend]
        is_meeting = 2 * sum(person.is_here for person in students) > len(students)
        return {
            "format": FORMAT,
            "version": VERSION,
            "place": self._place,
            "title": room.game.title,
            "start": self._start[1],
            "last_tap": room.last_tap,
            "is_meeting": is_meeting and not room.is_closed,
            **{name: getattr(room, name) for name in _SETTINGS + _WITH_THE_TABLES},
            "people": [*map(_person_as_saved, room.people)],
            "removed": [*map(_person_as_saved, room.removed)],
            "returning": [
                [token, person.number, sorted(earlier)]
                for token, (person, earlier) in room.returning.items()
            ],
            "polls": [*map(asdict, room.polls)],
            "tables": [*map(_table_as_saved, room.tables)],
        }

    def _write(self, games: dict[str, Match[Any]], room: dict[str, Any]) -> None:
        """Write the games and then room.json, so that it never names a game that is not there."""
        for name, match in games.items():
            version = match.state, match.names, match.people
            if self._written.get(name) != version:
                # A cell may hold the match for long, and then its next move brings us back.
                if not match.lock.acquire(timeout=1):
                    continue
                try:
                    text = files.to_text(match)
                finally:
                    match.lock.release()
                atomic.write(self.folder / name, text)
                self._written[name] = version
        if self._written.get("room.json") != room:
            atomic.write(self.folder / "room.json", json.dumps(room))
            self._written["room.json"] = room

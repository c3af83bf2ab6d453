"""The saved game: a record as versioned JSON. docs/files.md describes the format."""

import json
from collections.abc import Sequence
from typing import Any, TypeVar

from tabletop.core import Match, Move
from tabletop.core.seats import listing
from tabletop.files import forgiving_json
from tabletop.files.errors import LoadError, SaveError, quoted
from tabletop.files.limits import LONGEST_WORD, MOST_LINES, MOST_MOVES
from tabletop.files.record import KeptLine, Record, SavedBot, make_game, notation, saved_bots

FORMAT = "tabletop"
VERSION = 1

_REQUIRED = ("format", "version", "game", "moves")
_OPTIONAL = ("options", "seed", "names", "bots", "rewinds", "lines")
_KINDS = {int: "a whole number", str: "text", list: "a list [...]", dict: "an object {...}"}

T = TypeVar("T")


def write(match: Match[Any]) -> str:
    """The match as JSON, with one move to a line."""
    with match.lock:
        history, lines, rewinds = match.history, match.lines, match.rewinds
    check_length(len(history))
    head = {
        "format": FORMAT,
        "version": VERSION,
        "game": match.game.name,
        "options": match.game.options,
        "seed": match.seed,
        "names": match.names,
        "bots": [
            bot and ({"custom": bot.name} if bot.custom else bot.name) for bot in saved_bots(match)
        ],
        "rewinds": rewinds,
    }
    rows = [f'"{key}": {json.dumps(value, ensure_ascii=False)}' for key, value in head.items()]
    rows.append('"moves": ' + _column([f'"{notation(move)}"' for move in history]))
    rows.append('"lines": ' + _column([_line(line, history) for line in _newest_that_fit(lines)]))
    return "{\n  " + ",\n  ".join(rows) + "\n}\n"


def check_length(length: int) -> None:
    """Never write what could not be read again."""
    if length > MOST_MOVES:
        raise SaveError(f"This game has {length:,} moves, and a save holds {MOST_MOVES:,} at most.")


def _column(items: list[str]) -> str:
    return "[\n    " + ",\n    ".join(items) + "\n  ]" if items else "[]"


def _line(line: Sequence[Move], history: Sequence[Move]) -> str:
    pairs = enumerate(zip(line, history, strict=False))
    after = next((n for n, (a, b) in pairs if a is not b), min(len(line), len(history)))
    return json.dumps({"after": after, "moves": [notation(move) for move in line[after:]]})


def _newest_that_fit(lines: Sequence[Sequence[Move]]) -> Sequence[Sequence[Move]]:
    lines = lines[-MOST_LINES:]
    while sum(map(len, lines)) > MOST_MOVES:
        lines = lines[1:]
    return lines


def read(text: str) -> Record:
    """The record in a saved game's text. Its moves are checked later, by playing them."""
    data = forgiving_json.parse(text)
    _check_format(data)
    _check_keys(data, _REQUIRED, _OPTIONAL, "A saved game")
    given = {key: value for key, value in data.items() if value is not None or key in _REQUIRED}
    options = _a(dict, given.get("options", {}), "options")
    options = {option: _in_lower_case(value) for option, value in options.items()}
    return Record(
        game=make_game(_a(str, given["game"], "game").strip().lower(), options),
        seed=_a(int, given["seed"], "seed") if "seed" in given else None,
        names=_list_of(str, given.get("names", []), "names", "name"),
        bots=[_bot(bot, seat) for seat, bot in enumerate(_list(given.get("bots", []), "bots"))],
        moves=_list_of(str, given["moves"], "moves", "move"),
        rewinds=_list_of(int, given.get("rewinds", []), "rewinds", "rewind"),
        lines=_lines(_list(given.get("lines", []), "lines", MOST_LINES)),
    )


def _in_lower_case(value: object) -> object:
    if isinstance(value, list):
        return [_in_lower_case(item) for item in value]
    return value.strip().lower() if isinstance(value, str) else value


def _check_format(data: Any) -> None:
    if isinstance(data, dict) and "nbformat" in data:
        raise LoadError("This is a notebook, not a saved game.")
    if not isinstance(data, dict) or str(data.get("format")).strip().lower() != FORMAT:
        raise LoadError(f'This is not a saved game: it does not say "format": "{FORMAT}".')
    version = _a(int, data.get("version"), "version")
    if version > VERSION:
        raise LoadError(
            f"This game was saved in a newer format (version {version}; this tabletop reads up "
            f"to {VERSION}). Upgrade tabletop to open it."
        )
    if version < 1:
        raise LoadError(f"version: there is no version {version}.")


def _check_keys(
    data: dict[str, Any], required: tuple[str, ...], optional: tuple[str, ...], what: str
) -> None:
    for key in data:
        if key not in required + optional:
            raise LoadError(f"{what} has no {quoted(key)}, only {listing(required + optional)}.")
    for key in required:
        if key not in data:
            raise LoadError(f'{what} needs "{key}", which is missing.')


def _bot(value: object, seat: int) -> SavedBot | None:
    place = f"bots, seat {seat}"
    if isinstance(value, dict):
        _check_keys(value, ("custom",), (), f"{place}: a bot")
        return SavedBot(_a(str, value["custom"], place), custom=True)
    return None if value is None else SavedBot(_a(str, value, place).strip())


def _lines(values: list[Any]) -> list[KeptLine]:
    lines, total = [], 0
    for number, value in enumerate(values, 1):
        place = f"kept line {number}"
        _check_keys(_a(dict, value, place), ("after", "moves"), (), f"{place}: a line")
        after = _a(int, value["after"], f"{place}, after")
        moves = _list_of(str, value["moves"], place, f"{place}, entry")
        total += max(after, 0) + len(moves)
        if total > MOST_MOVES:
            raise LoadError(f"{place}: the kept lines pass their limit of {MOST_MOVES:,} moves.")
        lines.append(KeptLine(after, moves))
    return lines


def _list(value: object, place: str, most: int = MOST_MOVES) -> list[Any]:
    items = _a(list, value, place)
    if len(items) > most:
        raise LoadError(f"{place}: there are {len(items):,}, and the limit is {most:,}.")
    return items


def _list_of(kind: type[T], value: object, place: str, each: str) -> list[T]:
    return [_a(kind, item, f"{each} {n}") for n, item in enumerate(_list(value, place), 1)]


def _a(kind: type[T], value: object, place: str) -> T:
    """The value, if it is of this kind."""
    if isinstance(value, bool) or not isinstance(value, kind):
        raise LoadError(f"{place}: this must be {_KINDS[kind]}, not {quoted(value)}.")
    if isinstance(value, str) and len(value) > LONGEST_WORD:
        raise LoadError(f"{place}: {quoted(value)} is over {LONGEST_WORD:,} characters long.")
    return value

"""The saved game: a record as versioned JSON. docs/formats.md describes the format."""

import json
from collections.abc import Sequence
from contextlib import suppress
from itertools import accumulate
from typing import Any, TypeVar

from tabletop.core import Match, Move, State
from tabletop.core.match import Reasons
from tabletop.core.seats import listing
from tabletop.files.beginning import Beginning, as_json
from tabletop.files.errors import LoadError, SaveError, quoted
from tabletop.files.limits import (
    MAX_LINES,
    MAX_MOVES,
    MAX_REASON_LENGTH,
    MAX_REASONS,
    MAX_TABLE_LENGTH,
    MAX_WORD_LENGTH,
)
from tabletop.files.record import (
    KeptLine,
    Record,
    SavedBot,
    SavedReason,
    TableState,
    check_opens,
    notation,
    printable,
    saved_bots,
)
from tabletop.files.story import Story, fingerprint_of_play, states_of
from tabletop.files.text import parse_json

FORMAT = "tabletop"
VERSION = 4
"""Each version only adds optional keys, so one reader opens them all."""

_REQUIRED = ("format", "version", "game", "moves")
_OPTIONAL = (
    *("options", "seed", "names", "bots", "rewinds", "lines", "reasons", "round", "table"),
    *("setup", "own_rules", "own_class", "story", "played"),
)
_MAX_COUNT_DIGITS = 50
_KINDS = {int: "a whole number", str: "text", list: "a list [...]", dict: "an object {...}"}
_json = json.JSONEncoder(ensure_ascii=False).encode

T = TypeVar("T")


def write(match: Match[Any], table: TableState | None = None) -> str:
    """Return the match as JSON, with one move to a line. Raises `SaveError`."""
    with match.lock:
        beginning = Beginning.of(match.state_at(0))
        text = _text(match, beginning, table)
        check_opens(match, beginning, match.length, lambda: read(text))
    return text


def _text(match: Match[Any], beginning: Beginning, table: TableState | None) -> str:
    history, lines, rewinds = match.history, match.lines, match.rewinds
    present, *left = match._reasons()
    check_length(len(history))
    reasons = _written(present, 0, MAX_REASONS)
    kept = _kept_lines(lines, left, history, MAX_REASONS - len(reasons))
    moves = [notation(move) for move in history]
    if not beginning.is_built_in:  # it costs a replay of each line, which such a save has anyway
        for line in kept:
            *shared, fork = states_of(match, line["after"])
            line["story"] = Story.of(
                [*shared, *accumulate(line["moves"], State.play, initial=fork)]
            )
    head = {
        "format": FORMAT,
        "version": VERSION,
        "game": beginning.game,
        "options": beginning.options,
        **beginning.extras,
        "seed": match.seed,
        "names": match.names,
        "bots": [
            bot and ({"custom": bot.name} if bot.custom else bot.name) for bot in saved_bots(match)
        ],
        "rewinds": rewinds,
        "story": [fingerprint_of_play(beginning, moves), *Story.of(states_of(match, len(moves)))],
    }
    if table:
        head |= {"round": table.round, "played": table.played, "table": table_text(table.own)}
    rows = [f'"{key}": {as_json(value, ensure_ascii=False)}' for key, value in head.items()]
    rows.append('"moves": ' + _column(list(map(_json, moves))))
    rows.append('"lines": ' + _column(list(map(_json, kept))))
    if reasons:
        rows.append('"reasons": ' + _column(list(map(_json, reasons))))
    return "{\n  " + ",\n  ".join(rows) + "\n}\n"


def check_length(length: int) -> None:
    """Raise `SaveError` if a game has more moves than could be read back."""
    if length > MAX_MOVES:
        raise SaveError(f"This game has {length:,} moves, and a save holds {MAX_MOVES:,} at most.")


def table_text(own: dict[str, Any]) -> str:
    """Return a table's state as a JSON string, so that reading does not tidy it."""
    text = json.dumps(own)
    if len(text) > MAX_TABLE_LENGTH:
        raise SaveError(f"The table's state is over {MAX_TABLE_LENGTH:,} characters long.")
    return text


def _column(items: list[str]) -> str:
    return "[\n    " + ",\n    ".join(items) + "\n  ]" if items else "[]"


def _kept_lines(
    lines: Sequence[Sequence[Move]], reasons: list[Reasons], history: Sequence[Move], room: int
) -> list[dict[str, Any]]:
    """Return the rewound lines as JSON, each from the move at which it leaves `history`.

    At most `room` reasons are written, and the newest lines get them first.
    """
    kept = []
    for line, given in zip(reversed(_newest_that_fit(lines)), reversed(reasons), strict=False):
        pairs = enumerate(zip(line, history, strict=False))
        after = next((n for n, (a, b) in pairs if a is not b), min(len(line), len(history)))
        kept.append({"after": after, "moves": [notation(move) for move in line[after:]]})
        if written := _written(given, after, room):
            kept[-1]["reasons"] = written
            room -= len(written)
    return kept[::-1]


def _written(reasons: Reasons, start: int, most: int) -> list[dict[str, Any]]:
    """Return, as JSON, the last `most` of the reasons for the moves from `start` on."""
    written = [
        {"after": n, "move": notation(move), "why": printable(str(why))[:MAX_REASON_LENGTH]}
        | ({"public": True} if public else {})
        for n, (move, why, public) in reasons.items()
        if n >= start
    ]
    return written[max(0, len(written) - most) :]


def _newest_that_fit(lines: Sequence[Sequence[Move]]) -> Sequence[Sequence[Move]]:
    lines = lines[-MAX_LINES:]
    while sum(map(len, lines)) > MAX_MOVES:
        lines = lines[1:]
    return lines


def read(text: str) -> Record:
    """Return the record in a saved game's text.

    Its moves are checked later, by playing them. Raises `LoadError`.
    """
    data = parse_json(text)
    _check_format(data)
    _check_keys(data, _REQUIRED, _OPTIONAL, "A saved game")
    given = {key: value for key, value in data.items() if value is not None or key in _REQUIRED}
    beginning, moves = read_beginning(given), _list_of(str, given["moves"], "moves", "move")
    lines = _lines(_list(given.get("lines", []), "lines", MAX_LINES))
    story = _story(given["story"], "story", first=1) if "story" in given else None
    # Whoever edits the moves or the options means another game, with a story of its own.
    if not story or given["story"][0] != fingerprint_of_play(beginning, moves):
        story, lines = None, [line._replace(story=None) for line in lines]
    return Record(
        beginning=beginning,
        seed=_checked(int, given["seed"], "seed") if "seed" in given else None,
        names=_list_of(str, given.get("names", []), "names", "name"),
        bots=[_bot(bot, seat) for seat, bot in enumerate(_list(given.get("bots", []), "bots"))],
        moves=moves,
        rewinds=_list_of(int, given.get("rewinds", []), "rewinds", "rewind"),
        lines=lines,
        reasons=_reasons(given.get("reasons", []), "reasons"),
        table=TableState(
            read_table(given.get("table", "{}")),
            _checked(int, given["round"], "round") if "round" in given else None,
            _checked(int, given["played"], "played") if "played" in given else None,
        ),
        story=story,
    )


def _story(value: object, place: str, first: int = 0) -> Story:
    numbers = _list_of(int, value, place, place)[first:]
    if len(numbers) != len(Story._fields):
        raise LoadError(
            f"{place}: this is not what was saved. Remove it to open the game unchecked."
        )
    return Story(*numbers)


def read_beginning(given: dict[str, Any]) -> Beginning:
    rules = _list_of(str, given.get("own_rules", []), "own_rules", "own rule")
    return Beginning(
        _checked(str, given["game"], "game").strip().lower(),
        _checked(dict, given.get("options", {}), "options"),
        _checked(dict, given["setup"], "setup") if "setup" in given else None,
        [name.strip() for name in rules],
        _checked(str, given.get("own_class", ""), "own_class").strip() or None,
    )


def read_table(text: object) -> dict[str, Any]:
    """Return the table's own state, from what `table_text` wrote. Raises `LoadError`."""
    if isinstance(text, str) and len(text) <= MAX_TABLE_LENGTH:
        with suppress(ValueError, RecursionError):
            return _checked(dict, json.loads(text), "table")
    raise LoadError("table: this is not what a table saved. Remove it to open the game alone.")


def _check_format(data: Any) -> None:
    if isinstance(data, dict) and "nbformat" in data:
        raise LoadError("This is a notebook, not a saved game.")
    if not isinstance(data, dict) or str(data.get("format")).strip().lower() != FORMAT:
        raise LoadError(f'This is not a saved game: it does not say "format": "{FORMAT}".')
    version = _checked(int, data.get("version"), "version")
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
        return SavedBot(_checked(str, value["custom"], place), custom=True)
    return None if value is None else SavedBot(_checked(str, value, place).strip())


def _lines(values: list[Any]) -> list[KeptLine]:
    lines, total = [], 0
    for number, value in enumerate(values, 1):
        place = f"kept line {number}"
        _check_keys(
            _checked(dict, value, place),
            ("after", "moves"),
            ("reasons", "story"),
            f"{place}: a line",
        )
        after = _checked(int, value["after"], f"{place}, after")
        moves = _list_of(str, value["moves"], place, f"{place}, entry")
        total += max(after, 0) + len(moves)
        if total > MAX_MOVES:
            raise LoadError(f"{place}: the kept lines pass their limit of {MAX_MOVES:,} moves.")
        story = _story(value["story"], f"{place}, story") if "story" in value else None
        lines.append(KeptLine(after, moves, _reasons(value.get("reasons", []), place), story))
    return lines


def _reasons(values: object, place: str) -> list[SavedReason]:
    reasons = []
    for number, value in enumerate(_list(values, place, MAX_REASONS), 1):
        at = f"{place}, reason {number}"
        _check_keys(
            _checked(dict, value, at), ("after", "move", "why"), ("public",), f"{at}: a reason"
        )
        after, move, why = (
            _checked(int, value["after"], at),
            _checked(str, value["move"], at),
            _checked(str, value["why"], at),
        )
        reasons.append(SavedReason(after, move, why, value.get("public") is True))
    return reasons


def _list(value: object, place: str, most: int = MAX_MOVES) -> list[Any]:
    items = _checked(list, value, place)
    if len(items) > most:
        raise LoadError(f"{place}: there are {len(items):,}, and the limit is {most:,}.")
    return items


def _list_of(kind: type[T], value: object, place: str, each: str) -> list[T]:
    return [_checked(kind, item, f"{each} {n}") for n, item in enumerate(_list(value, place), 1)]


def _checked(kind: type[T], value: object, place: str) -> T:
    """Return the value if it is of this kind and not too long.

    Raises `LoadError`, naming `place`.
    """
    if isinstance(value, bool) or not isinstance(value, kind):
        raise LoadError(f"{place}: this must be {_KINDS[kind]}, not {quoted(value)}.")
    if isinstance(value, str) and len(value) > MAX_WORD_LENGTH:
        raise LoadError(f"{place}: {quoted(value)} is over {MAX_WORD_LENGTH:,} characters long.")
    if isinstance(value, int) and abs(value) >= 10**_MAX_COUNT_DIGITS:
        raise LoadError(f"{place}: this number has over {_MAX_COUNT_DIGITS} digits.")
    return value

"""A class's record on disk: a file for each deal's game, and for each round, written once."""

import json
from collections.abc import Iterable
from fractions import Fraction
from typing import Any

from tabletop.room.records import Played, Round


def game_file(deal: int) -> str:
    return f"record-{deal}.json"


def round_file(deal: int, number: int) -> str:
    return f"record-{deal}-round-{number}.json"


def files_listed(record: Iterable[dict[str, Any]]) -> set[str]:
    """Return the names of the rounds' files that a room.json lists. Any other is out of date."""
    return {round_file(it["number"], n + 1) for it in record for n in range(it["rounds"])}


def played_as_saved(table: Played) -> dict[str, Any]:
    """Return a table's record as JSON. A fraction is kept as text."""
    paid = table.payoffs and [
        str(it) if isinstance(it, Fraction) else it if type(it) is int else float(it)
        for it in table.payoffs
    ]
    return table._asdict() | {"payoffs": paid}


def played_from(saved: dict[str, Any]) -> Played:
    paid: Any = saved["payoffs"]
    return Played(
        tuple(saved["people"]),
        tuple(saved["moves"]),
        tuple(saved["makers"]),
        paid and tuple(Fraction(it) if isinstance(it, str) else it for it in paid),
        tuple((seat, move) for seat, move in saved["sealed"]),
        tuple((index, number, tuple(run)) for index, number, run in saved["ballots"]),
    )


def round_to_text(played: Round) -> str:
    return json.dumps({"tables": [*map(played_as_saved, played.tables)], "sat_out": played.sat_out})


def round_from_text(text: str | bytes) -> Round:
    """Return a saved round. Raises ValueError, LookupError or TypeError if it is damaged."""
    saved = json.loads(text)
    return Round(tuple(map(played_from, saved["tables"])), tuple(saved["sat_out"]))

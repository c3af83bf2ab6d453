"""Never lose a game: the autosave, the offer to resume, and the share code."""

from typing import Any
from weakref import WeakSet

from tabletop import files
from tabletop.core import Match
from tabletop.core.markup import tag
from tabletop.widgets.jupyter.sheet import Guard, Sheet

_open: "WeakSet[Autosave]" = WeakSet()


class Autosave:
    """Keeps one table's game.

    Attributes:
        spoiler: The share code. It is the only widget that holds secrets.
        resumable: The newest unfinished game that is on no table.
        trouble: Why the last save failed, until one succeeds.
    """

    def __init__(self, guard: Guard, autosave: bool) -> None:
        self.spoiler = Sheet(guard, "tabletop-spoiler")
        self.store = files.Autosaves() if autosave else None
        self.resumable: files.Resumable | None = None
        self.trouble: str | None = None
        self._path: object = None
        _open.add(self)

    def find_resumable(self, match: Match[Any]) -> bool:
        """Look for a game to resume. True if this table looks like a fresh start of it."""
        self.resumable = None
        found = self.store.latest(match.game.name, besides=match) if self.store else None
        if found is None or any(other._path == found.path for other in _open):
            return False
        # A file holds no code, so a cell's own bots come from the match that it has just made.
        own = {seat: bot for seat, bot in match.bots.items() if bot not in match.game.bots.values()}
        if (
            self.store
            and own
            and (found.match.game, found.match.people) == (match.game, match.people)
        ):
            found = self.store.latest(match.game.name, own, besides=match) or found
        self.resumable = found
        return match.undo_point() is None or found.match.history[: match.length] == match.history

    def turn_to(self, match: Match[Any]) -> None:
        """Keep another match from now on. The one that was left can be resumed."""
        self._path = None
        self.save(match)
        self.find_resumable(match)

    def save(self, match: Match[Any]) -> None:
        try:
            self._path = self.store.save(match) if self.store else None
            self.trouble = None
        except OSError as error:
            self.trouble = str(error)

    def show_code(self, match: Match[Any]) -> None:
        note = "It holds every secret. Pasted under Save, on any table, it restores this game."
        self.spoiler.draw(
            tag(
                "details",
                tag("summary", "Share code (spoiler)"),
                tag("p", note, " Click it to read it.", cls="tabletop-note"),
                tag("code", files.to_code(match), tabindex=0, role="group", aria_label="Code"),
                tag("button", "Copy the code", type="button", data_copy="code"),
            )
        )

    def close(self) -> None:
        _open.discard(self)

"""Never lose a game: the autosave, and the game that is offered to resume."""

from typing import Any
from weakref import WeakSet

from tabletop import files
from tabletop.core import Match

_open: "WeakSet[Autosave]" = WeakSet()


class Autosave:
    """Keeps one table's game.

    Attributes:
        resumable: The newest unfinished game that is on no table.
        trouble: Why the last save failed, until one succeeds.
    """

    def __init__(self, wanted: bool) -> None:
        self.store = files.Autosaves() if wanted else None
        self.resumable: files.Resumable | None = None
        self.trouble: str | None = None
        self._path: object = None
        self._saved: object = None
        _open.add(self)

    def turn_to(self, match: Match[Any]) -> None:
        """Keep another match from now on. The one that was left can be resumed."""
        self._path, self._saved, self.resumable = None, match.state, None
        found = self.store.latest(match.game.name, besides=match) if self.store else None
        if found is None or any(other._path == found.path for other in _open):
            return
        # A file holds no code, so a cell's own bots come from the match that it has just made.
        own = {seat: bot for seat, bot in match.bots.items() if bot not in match.game.bots.values()}
        alike = (found.match.game, found.match.people) == (match.game, match.people)
        if self.store and own and alike:
            found = self.store.latest(match.game.name, own, besides=match) or found
        self.resumable = found

    def could_replace(self, match: Match[Any]) -> bool:
        """Does this match look like a fresh start of the game that could be resumed?"""
        if self.resumable is None:
            return False
        history = self.resumable.match.history
        return match.undo_point() is None or history[: match.length] == match.history

    def keep_up(self, match: Match[Any]) -> None:
        if match.state is not self._saved:
            self.save(match)

    def save(self, match: Match[Any]) -> None:
        try:
            self._path = self.store.save(match) if self.store else None
            self.trouble = None
        except OSError as error:
            self.trouble = str(error)
        self._saved = match.state

    def close(self) -> None:
        _open.discard(self)

"""A folder of the latest games, so that a kernel that dies takes none with it."""

import os
import secrets
import time
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from platformdirs import user_data_path

from tabletop.core import Match
from tabletop.files import atomic, saving
from tabletop.files.errors import LoadError
from tabletop.files.record import Bots

FOLDER_SETTING = "TABLETOP_SAVES"
MOST_KEPT = 20
"""Of each game, this many unfinished saves are kept, and as many finished ones."""

_PLAYING, _FINISHED = "playing", "finished"
_ANY_LABEL = f"{'[0-9]' * 8}-{'[0-9]' * 6}-{'[0-9a-f]' * 6}"


class Resumable(NamedTuple):
    """An unfinished game that was found among the autosaves.

    Attributes:
        match: The game, exactly where it stood.
        notes: Sentences about a save that was cut short, a damaged file or a replaced bot.
        saved_at: When it was last saved, in local time.
        path: Its file.
    """

    match: Match[Any]
    notes: tuple[str, ...]
    saved_at: datetime
    path: Path


class _Slot(NamedTuple):
    """A match's part of its file's name, and the file that holds it now."""

    label: str
    path: Path | None = None


# Shared by all stores, so that two tables on one match keep one file.
_slots: WeakKeyDictionary[Match[Any], _Slot] = WeakKeyDictionary()


class Autosaves:
    """One file for each match that was played lately.

    Args:
        folder: Where to keep them. By default that is the environment variable `TABLETOP_SAVES`,
            or else the user's own data folder.
    """

    def __init__(self, folder: str | os.PathLike[str] | None = None) -> None:
        chosen = folder or os.environ.get(FOLDER_SETTING)
        usual = user_data_path("tabletop-cats", appauthor=False) / "autosaves"
        self.folder = Path(chosen or usual).expanduser().absolute()

    def save(self, match: Match[Any]) -> Path | None:
        """Keep the match as it stands, and return its file. Raises `SaveError`.

        Nothing is written until a person has moved, so a new table never buries an older game.
        """
        with match.lock:
            label, before = _slots.get(match) or _Slot(_new_label())
            if before is None and match.undo_point() is None:
                return None
            status = _FINISHED if match.state.to_move is None else _PLAYING
            path = self.folder / f"{match.game.name}-{label}-{status}.json"
            try:
                self.folder.mkdir(parents=True, exist_ok=True)
            except OSError as error:
                raise atomic.failure(path, error) from error
            saving.save(match, path)
            _slots[match] = _Slot(label, path)
            if before != path:
                if before and before.parent == self.folder:
                    _remove(before)
                self._prune(match.game.name, status)
            return path

    def latest(
        self, game: str, bots: Bots | None = None, *, besides: Match[Any] | None = None
    ) -> Resumable | None:
        """The newest unfinished game of this short name that opens, other than `besides`."""
        own = _slots.get(besides) if besides else None
        notes = []
        for saved_at, path in self._newest_first(f"{game}-{_ANY_LABEL}-{_PLAYING}.json"):
            if own and path == own.path:
                continue
            try:
                match, more = saving.restore_file(path, bots)
            except (LoadError, OSError) as error:
                notes.append(f"A newer save could not be opened ({error})")
                continue
            if atomic.parts(path):
                notes.append("The last save was cut short, so this is the one before it.")
            # A new label: the kernel that wrote this file may still be playing on.
            _slots[match] = _Slot(_new_label(), path)
            return Resumable(match, (*notes, *more), datetime.fromtimestamp(saved_at), path)
        return None

    def discard(self, resumable: Resumable) -> None:
        """Delete a game that is not to be offered again."""
        _remove(resumable.path)

    def _newest_first(self, pattern: str) -> list[tuple[float, Path]]:
        found = []
        with suppress(OSError):
            for path in self.folder.glob(pattern):
                with suppress(OSError):  # another kernel may have removed it just now
                    found.append((path.stat().st_mtime, path))
        return sorted(found, reverse=True)

    def _prune(self, game: str, status: str) -> None:
        for pattern in f"{game}-{_ANY_LABEL}-{status}.json", f".{game}-*{atomic.PART}":
            for _, path in self._newest_first(pattern)[MOST_KEPT:]:
                _remove(path)


def _new_label() -> str:
    return f"{time.strftime('%Y%m%d-%H%M%S')}-{secrets.token_hex(3)}"


def _remove(path: Path) -> None:
    with suppress(OSError):
        for file in [path, *atomic.parts(path)]:
            file.unlink(missing_ok=True)

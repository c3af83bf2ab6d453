"""A table's autosave: it keeps the game and the set-up, and finds those that can be resumed."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any
from weakref import WeakSet

from tabletop import files, games
from tabletop.core import Match
from tabletop.core.seats import counted
from tabletop.files.autosave import Unfinished
from tabletop.files.beginning import code_of
from tabletop.files.share_code import contents
from tabletop.table.setting_up.draft import SetupDraft

NO_CODE = "There is no code."

_open: "WeakSet[Autosave]" = WeakSet()


class Autosave:
    """Keeps one table's game, and the position that is being set up on it.

    Attributes:
        path, draft_path: The files in which each was last saved.
        outlasts_page: False in a browser that does not keep the folder.
    """

    def __init__(self, wanted: bool) -> None:
        self.store = files.Autosaves() if wanted else None
        self.path: Path | None = None
        self.draft_path: Path | None = None
        self.outlasts_page = True
        self._saved: object = None
        self._saved_draft: object = None
        self._trouble: str | None = None
        self._draft_trouble: str | None = None
        _open.add(self)

    @property
    def trouble(self) -> str | None:
        """Why the last save failed, until one succeeds."""
        return self._trouble or self._draft_trouble

    def keep(self, match: Match[Any], memo: Mapping[str, Any], played: bool) -> None:
        """Save the game if it has changed. `memo` is what the table knows beyond the moves."""
        now = id(match), id(match.state), match.state, memo, played
        if self.store is None or self._saved == now:
            return
        try:
            self.path, self._trouble = self.store.save(match, memo, played=played), None
        except OSError as error:
            self._trouble = str(error)
        self._saved = now

    def keep_draft(self, draft: SetupDraft) -> None:
        """Save a set-up for as long as it is half made."""
        if self.store is None or not draft.is_half_made:
            self.drop_draft(draft)
            return
        match = draft.match()
        now = draft, draft.state, draft.memo(), match.names, dict(match.bots)
        if self._saved_draft == now:
            return
        try:
            self.draft_path = self.store.save_set_up(match, draft.memo(), draft.saved_as)
            draft.saved_as, self._draft_trouble = match, None
        except OSError as error:
            self._draft_trouble = str(error)
        self._saved_draft = now

    def drop_draft(self, draft: SetupDraft) -> None:
        if self.store and draft.saved_as:
            self.store.drop_set_up(draft.saved_as)
        draft.saved_as = self.draft_path = self._saved_draft = self._draft_trouble = None

    def unfinished(self, besides: Match[Any]) -> list[Unfinished]:
        """Return every unfinished game in the folder, but for this one."""
        return self.store.unfinished(besides=besides) if self.store else []

    def set_ups(self, game: str, besides: SetupDraft | None = None) -> list[Unfinished]:
        """Return the half-made set-ups of a game, but for this one."""
        return self.store.set_ups(game, besides.saved_as if besides else None) if self.store else []

    def to_offer(self, match: Match[Any]) -> list[Unfinished]:
        """Return up to two saves to offer in place of a match that looks like a fresh start.

        The first is the likeliest game, and the second a newer set-up or else the next likeliest
        game. None is open on a table.

        All are on no table, and this match looks like a fresh start of them.
        """
        on_tables = [path for other in _open for path in (other.path, other.draft_path)]
        found = list(islice(self._likeliest(match, on_tables), 2))
        for draft in self.set_ups(match.game.name)[:1] if match.undo_point() is None else ():
            is_newest = all(draft.saved_at >= game.saved_at for game in found[:1])
            if is_newest and draft.path not in on_tables and _is_of(draft, match):
                found[1:] = [draft]
        return found

    def _likeliest(self, match: Match[Any], on_tables: list[Path | None]) -> Iterator[Unfinished]:
        for saved in self.store.each_unfinished(match.game.name, match) if self.store else ():
            is_free = saved.started and saved.path not in on_tables
            if is_free and _is_of(saved, match) and (saved.people or not match.people):
                with suppress(files.LoadError, OSError):  # the Save panel says what is wrong
                    if games.is_from_data(saved.game) and _later(saved, match).game != match.game:
                        continue  # another game with the same title
                    if match.undo_point() is not None and not _goes_on_from(saved, match):
                        return
                    yield saved

    def close(self) -> None:
        _open.discard(self)


def _is_of(saved: Unfinished, match: Match[Any]) -> bool:
    """Is this a save of the match's game? One from a cell may share a listed game's name."""
    kind = type(match.game)
    if games.is_from_data(saved.game) and saved.title != match.game.title:
        return False
    return saved.game == kind.name and (saved.own_class is None) == games.is_listed(kind)


def _goes_on_from(saved: Unfinished, match: Match[Any]) -> bool:
    return _later(saved, match).history[: match.length] == match.history


def _later(saved: Unfinished, match: Match[Any]) -> Match[Any]:
    return saved.open(own_rules=code_of(match.game)).match


def reopen(saved: Unfinished, match: Match[Any]) -> files.Resumable:
    """Open a save, with a cell's own bots and rules from `match`, as a file holds no code.

    Raises `LoadError` or `OSError`.
    """
    own = {seat: bot for seat, bot in match.bots.items() if bot not in match.game.bots.values()}
    seated_alike = (saved.people, len(saved.names)) == (match.people, len(match.names))
    bots = own if _is_of(saved, match) and seated_alike else None
    return saved.open(bots, own_rules=code_of(match.game))


def share_code(
    match: Match[Any], length: int | None = None, memo: dict[str, Any] | None = None
) -> str:
    """Return the share code after `length` moves, or a sentence that says why there is none."""
    try:
        return contents.write(match, length, memo)
    except files.SaveError as error:
        return f"{NO_CODE} {error}"


def described(saved: Unfinished) -> str:
    """Return a save in words, such as "Maigo-Neko, round 4, after 31 moves, begun 25 Dec…"."""
    parts = [saved.title]
    if saved.is_set_up:
        parts.append(counted(len(saved.names), "seat"))
    elif not saved.started:
        parts.append("just dealt")
    else:
        if saved.round:
            parts.append(f"round {saved.round}")
        if saved.played:
            parts.append(f"after {counted(saved.played, 'move')}")
        if saved.is_only_ready:
            parts.append("not played yet")
    began, last = saved.began_at, saved.saved_at
    day = "" if last.date() == began.date() else f" {last:%d %b}"
    return ", ".join([*parts, f"begun {began:%d %b at %H:%M:%S}", f"saved{day} at {last:%H:%M}"])

"""The Save panel: downloads, opening a file or a share code, and resuming."""

import math
import time
from collections.abc import Sequence
from functools import partial
from typing import Any

from tabletop import files, replay
from tabletop.core import TRUTH, Match
from tabletop.core.markup import Content, button, tag
from tabletop.core.seats import counted, listing
from tabletop.files import document
from tabletop.files.autosave import Unfinished
from tabletop.files.beginning import code_of
from tabletop.files.gambit import game_in
from tabletop.files.record import TableState
from tabletop.files.saving import restore_with_table
from tabletop.files.text import is_gambit
from tabletop.kit.game import against_bots
from tabletop.table.autosave import described
from tabletop.table.model import TableModel
from tabletop.table.session import Session

LIST_SECONDS = 3
"""Reading the folder is too slow for every frame. Resume reads its game afresh."""


def _share_code(session: Session) -> Content:
    """Return the box for the share code. The page fills it in, so no frame holds a secret."""
    what = "this game"
    if session.past is not None:
        ago = counted(len(session.stops) - 1 - session.stop, "move")
        what = f"the position on show, of {ago} ago, without the moves since"
    note = f"It holds every secret. Pasted here on any table, it restores {what}."
    return tag(
        "details",
        tag("summary", "Share code (spoiler)"),
        tag("p", note, " Click it to read it.", cls="tabletop-note"),
        tag("code", data_code=True, tabindex=0, role="group", aria_label="Code"),
        tag("button", "Copy the code", type="button", data_copy=True),
        tag("button", "Copy as a link", type="button", data_copy=True, cls="tabletop-link"),
        cls="tabletop-spoiler",
    )


class Saving:
    def __init__(self, model: TableModel) -> None:
        self._model = model
        self._problem: str | None = None
        self._listed: tuple[float, list[Unfinished]] = -math.inf, []

    def draw(self) -> Content:
        model = self._model
        over = model.session.over
        keep = [
            tag("h3", "Keep this game"),
            tag("p", f"{self._how_it_is_kept()} A saved game holds every secret."),
            tag("div", button("Download the game", self._download), cls="tabletop-row"),
            tag("p", "A finished game also makes a replay: one web page that needs no Python."),
            tag(
                "div",
                button("Download a replay", lambda: self._replay(None), disabled=not over),
                button("Replay with the truth", lambda: self._replay(TRUTH), disabled=not over),
                cls="tabletop-row",
            ),
            _share_code(model.session),
        ]
        code = tag("input", name="code", autocomplete="off", spellcheck="false", required=True)
        load = [
            tag("h3", "Open another"),
            tag(
                "label",
                "A saved game, or a Gambit file",
                tag("input", type="file", on=self._open, aria_label="A saved game"),
                cls="tabletop-row",
            ),
            tag(
                "form",
                tag("label", "A share code", code),
                tag("button", "Open the code", type="submit"),
                on=lambda fields: self._open(fields["code"]),
                aria_label="Paste a share code",
                cls="tabletop-row",
            ),
            tag("p", self._problem, role="status", cls="tabletop-problem"),
        ]
        return tag(
            "div", tag("div", self._unfinished()), tag("div", keep, load), cls="tabletop-halves"
        )

    def _how_it_is_kept(self) -> str:
        autosave, session = self._model.autosave, self._model.session
        if autosave.store is None:
            return "This table does not save by itself."
        if not session.is_worth_saving:
            return "A demonstration is not saved. To keep it, download it or copy its code."
        if not autosave.outlasts_page:
            return "This browser is not keeping your games."
        if autosave.trouble:
            return "The last save failed."
        return "This table saves after every move."

    def _unfinished(self) -> Content:
        model, (read_at, found) = self._model, self._listed
        if time.monotonic() > read_at + LIST_SECONDS:
            found = model.autosave.unfinished(besides=model.match)
            self._listed = time.monotonic(), found
        rows = [
            tag(
                "li",
                tag("span", tag("b", described(saved)), tag("br"), listing(saved.names)),
                button(
                    "Resume",
                    partial(model.resume_saved, saved),
                    key=saved.path.name.rpartition("-")[0],
                    aria_label=f"Resume {described(saved)}: {listing(saved.names)}",
                ),
                cls="tabletop-event",
            )
            for saved in found
        ]
        listed = tag("ul", rows, cls="tabletop-saves") if rows else tag("p", "There are no others.")
        return tag("h3", "Unfinished games"), listed

    def _download(self) -> None:
        match, memo = self._model.match, self._model.memo
        self._send(
            files.file_name(match), document.write(match, TableState(memo) if memo else None)
        )

    def _replay(self, seat: int | None) -> None:
        match = self._model.match
        page = replay.to_html(match, seat)
        self._send(files.file_name(match, ".html"), page)

    def _send(self, name: str, text: str) -> None:
        self._model.downloads.append((name, text))

    def _open(self, data: str | bytes | None) -> None:
        """Open a file or a code. `data` is None for a file that the page found too big."""
        try:
            if data is None:
                raise files.LoadError("This file is far too big to be a saved game.")
            match, memo, notes = opened(data, code_of(self._model.match.game))
        except files.LoadError as error:
            self._problem = f"Not opened. {error}"
            return
        self._problem = None
        self._model.resume(match, memo, *notes)


def opened(
    data: str | bytes, own_rules: Sequence[type] = ()
) -> tuple[Match[Any], dict[str, Any], tuple[str, ...]]:
    """Return the match in a save, a code or a Gambit file, its table's memo, and what to say.

    Raises `LoadError`.
    """
    if not is_gambit(files.decode(data)):
        (match, notes), memo = restore_with_table(data, own_rules=own_rules)
        return match, memo, ("The game is open where it stood.", *notes)
    game, notes = game_in(data)
    seated = f"You play as {game.names[0]}. New game changes who sits where."
    return against_bots(game), {}, (seated, *notes)

"""The table while a position is set up, and the panel from which it is played or handed out."""

from dataclasses import fields, replace
from functools import partial
from typing import Any, NamedTuple

from tabletop.core import Match
from tabletop.core.markup import Content, Html, button, select, tag
from tabletop.core.seating import checked_names, checked_seed
from tabletop.core.seats import Names
from tabletop.table.autosave import share_code
from tabletop.table.model import TableModel
from tabletop.table.page import section
from tabletop.table.pane import Drawn
from tabletop.table.panels.new_game import PERSON, Seats, sizes_of
from tabletop.table.parts import framed, prompt_line
from tabletop.table.setting_up.draft import SetupDraft


class Parts(NamedTuple):
    above: Content
    drawn: Drawn
    panel: Content
    foot: Content


class SetupScreen:
    """Draws the table while a position is set up. The game that was on it is out of sight."""

    def __init__(self, model: TableModel, draft: SetupDraft) -> None:
        self._model, self.draft = model, draft
        self._editor = model.area.pane.setup_editor(draft)
        self._page = next(iter(self._editor.pages))
        self._handing_over = HandingOver(model, draft)
        self._is_done = False

    def draw(self) -> Parts:
        draft, editor = self.draft, self._editor
        page = editor.draw(self._page, self._handing_over.names, self._model.shape)
        body = section(self._page, page.controls, about=draft.game)
        controls = tag(
            "div",
            self._pages(),
            tag("div", body, cls="tabletop-page", data_key=self._page),
            cls="tabletop-editor",
        )
        panel = None
        if self._is_done:
            panel = framed("Play from here", self._handing_over.draw(), self._toggle_done)
        words = "Play it here, or hand it out." if self._is_done else editor.pages[self._page]
        head = tag("div", prompt_line(words), cls="tabletop-head mine", aria_live="polite")
        drawn = Drawn(page.board, page.shape, controls, about=(self._page, draft.game))
        return Parts([self._bar(), head], drawn, panel, self._foot())

    def _bar(self) -> Html:
        draft = self.draft
        bar = tag(
            "div",
            tag("span", "Set up a position", cls="tabletop-title"),
            button("Undo", draft.undo, disabled=not draft.can_undo),
            button("Clear", lambda: draft.put(draft.game.stage())),
            button("Back to the game", self._model.session.leave_set_up, cls="tabletop-leave"),
            button("Play or share", self._toggle_done, cls="primary", aria_expanded=self._is_done),
            tag("button", "Present", type="button", data_present=True),
            cls="tabletop-bar",
            role="group",
            aria_label="Set-up controls",
        )
        return section("bar", bar)

    def _pages(self) -> Html:
        game, label = self.draft.game, self._editor.players_are
        tabs = [
            button(name, partial(self._turn_to, name), aria_pressed=name == self._page)
            for name in self._editor.pages
        ]
        sizes = {str(size): f"{size} {label.lower()}" for size in sizes_of(type(game))}
        size = select(sizes, str(game.players), on=self._resize, aria_label=f"Number of {label}")
        return tag(
            "div",
            tabs,
            size,
            cls="tabletop-pages tabletop-choices",
            role="group",
            aria_label="What to set",
        )

    def _foot(self) -> Html:
        refusal = self.draft.refusal
        words = "Only positions that the rules allow are taken. Your game waits as you left it."
        return tag(
            "div",
            tag("div", refusal and tag("p", refusal, cls="tabletop-notice refusal"), role="alert"),
            None if refusal else tag("div", tag("p", words, cls="tabletop-note")),
            cls="tabletop-foot tabletop-verdict",
        )

    def _turn_to(self, page: str) -> None:
        self._page, self.draft.refusal = page, None

    def _resize(self, size: str) -> None:
        try:
            game = replace(self.draft.game, players=int(size))
        except ValueError as error:
            self.draft.refusal = str(error)
        else:
            self._editor.resize(game)

    def _toggle_done(self) -> None:
        self._is_done, self.draft.refusal = not self._is_done, None


class HandingOver:
    """The panel from which a finished set-up is played here, or handed out as a share code."""

    def __init__(self, model: TableModel, draft: SetupDraft) -> None:
        self._model, self._draft = model, draft
        self._seats = Seats(draft.seated or model.match)
        options = (each.name for each in fields(draft.game) if each.metadata.get("people only"))
        if any(getattr(draft.game, name) for name in options):
            self._seats.players[:] = [PERSON] * len(self._seats.players)
        self._seed = checked_seed(None)  # one for the code and the table, so both play alike

    @property
    def names(self) -> Names:
        game = self._draft.game
        try:
            return checked_names(game, self._seats.names[: game.players])
        except ValueError:  # `draw` says what is wrong
            return checked_names(game, None)

    def draw(self) -> Content:
        players, code, problem = self._draft.game.players, None, None
        try:
            self._draft.seated = match = self._match()
            code = share_code(match, memo={"curtain": False} if self._is_open else {})
        except ValueError as error:
            problem = str(error)
        label = "I play every person's seat myself: no curtain"
        box = tag(
            "input",
            type="checkbox",
            checked=self._draft.hides_nothing,
            on=partial(setattr, self._draft, "hides_nothing"),
            aria_label=label,
        )
        return tag(
            "div",
            tag(
                "div",
                button("Play from here", self._play, cls="primary", disabled=code is None),
                tag("label", box, label) if self._is_shared else None,
                cls="tabletop-row",
            ),
            tag("p", problem, role="status", cls="tabletop-problem"),
            self._seats.draw(players),
            code and _share(code),
            cls="tabletop-form",
        )

    @property
    def _is_shared(self) -> bool:
        return len(self._seats.people(self._draft.game.players)) > 1

    @property
    def _is_open(self) -> bool:
        return self._draft.hides_nothing and self._is_shared

    def _match(self) -> Match[Any]:
        players = self._draft.game.players
        bots, names = self._seats.bots(players), self._seats.names[:players]
        return Match(self._draft.state, self._seed, bots, names=names, wait=True)

    def _play(self) -> None:
        self._draft.mark_played()
        self._model.play_staged(self._match(), self._is_open)


def _share(code: str) -> Content:
    """Return the code with its Copy buttons. It tells no secret that the set-up does not show."""
    how = "Students paste this code under Save. Each gets this position, with these seats."
    return tag(
        "div",
        tag("h3", "Hand it to a class"),
        tag("p", how),
        tag("code", code, tabindex=0, role="group", aria_label="Share code"),
        tag("button", "Copy the code", type="button", data_copy=code, data_key=code),
        tag(
            "button",
            "Copy as a link",
            type="button",
            data_copy=code,
            data_key=code,
            cls="tabletop-link",
        ),
        cls="tabletop-share",
    )

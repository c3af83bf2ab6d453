"""What becomes of a finished set-up: it is played on this table, or handed out as a share code."""

from dataclasses import fields
from functools import partial
from typing import Any

from tabletop.core import Match
from tabletop.core.markup import Content, button, tag
from tabletop.core.seating import checked_names, checked_seed
from tabletop.core.seats import Names
from tabletop.widgets.autosave import share_code
from tabletop.widgets.controller import Controller
from tabletop.widgets.panels.seats import PERSON, Seats
from tabletop.widgets.set_aside import play_staged
from tabletop.widgets.setting_up.draft import SetupDraft


class HandingOver:
    def __init__(self, controller: Controller, draft: SetupDraft) -> None:
        self._controller, self._draft = controller, draft
        self._seats = Seats(draft.seated or controller.session.match)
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
        play_staged(self._controller, self._match(), self._is_open)


def _share(code: str) -> Content:
    """The frame may hold this code: it tells no secret that the set-up has not put on show."""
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

"""The ways to begin a set-up: from nothing, from the table's position, or where it was left."""

from collections.abc import Callable
from functools import partial
from typing import Any

from tabletop import files
from tabletop.core import TRUTH, Game
from tabletop.core.markup import Content, button, tag
from tabletop.core.seats import counted
from tabletop.files.autosave import Unfinished
from tabletop.files.beginning import code_of
from tabletop.widgets.autosave import described
from tabletop.widgets.controller import Controller
from tabletop.widgets.notices import Notice
from tabletop.widgets.session import SET_UP, Session
from tabletop.widgets.setting_up.draft import SetupDraft


def ways_to_start(controller: Controller) -> Content:
    session, draft = controller.session, controller.draft
    game = session.match.game
    if game.setups is None:
        return None
    copy = partial(_showing_secrets, session, partial(_copy_table, controller))
    going_on: list[Content] = []
    if draft and draft.game.name == game.name:
        going_on.append(button("Go on with my set-up", partial(_go_on, controller, draft)))
    for saved in controller.autosave.set_ups(game.name, draft):
        label = (
            f"Go on with an earlier one: {described(saved)}" if going_on else "Go on with my set-up"
        )
        going_on.append(
            button(label, partial(resume_set_up, controller, saved), key=saved.path.stem)
        )
    return tag(
        "div",
        tag("h3", "Set up your own position"),
        button("From an empty board", partial(from_nothing, controller, game)),
        button("From the position on the table", partial(_replacing, controller, copy)),
        going_on,
        cls="tabletop-row tabletop-own",
    )


def from_nothing(controller: Controller, game: Game[Any]) -> None:
    _replacing(controller, partial(_begin, controller, SetupDraft(game.stage())))


def resume_set_up(controller: Controller, saved: Unfinished, was_on_show: bool = False) -> None:
    """Open a half-made set-up from the autosaves. The one that was open stays saved."""
    session = controller.session
    session.offers = []
    try:
        found = saved.open(own_rules=code_of(session.match.game))
    except (files.LoadError, OSError) as error:
        session.say(Notice("refusal", f"Not opened. {error}"))
        return
    draft = SetupDraft.from_save(found.match, found.table)
    if was_on_show and draft.is_of_a_game:
        session.viewer.mark(TRUTH)
    _go_on(controller, draft, may_ask=not was_on_show)


def _go_on(controller: Controller, draft: SetupDraft, may_ask: bool = True) -> None:
    def show() -> None:
        controller.draft, controller.session.tab = draft, SET_UP

    if draft.is_of_a_game and may_ask:
        _showing_secrets(controller.session, show)
    else:
        show()


def _replacing(controller: Controller, begin: Callable[[], object]) -> None:
    if controller.draft and controller.draft.is_half_made:
        question = "You have a half-made set-up. A new one takes its place."
        controller.session.ask(question, "Throw it away", begin)
    else:
        begin()


def _begin(controller: Controller, draft: SetupDraft) -> None:
    if controller.draft:
        controller.autosave.drop_draft(controller.draft)
    controller.draft, controller.session.tab = draft, SET_UP


def _showing_secrets(session: Session, show: Callable[[], object]) -> None:
    def mark_and_show() -> None:
        session.viewer.mark(TRUTH)
        show()

    if session.over or session.viewer.may_see(TRUTH):
        show()
    else:
        question = "The game is still on. This shows every secret, and the table stays marked."
        session.ask(question, "Show it", mark_and_show)


def _copy_table(controller: Controller) -> None:
    """The position on show or, if that is in mid-move, the last one that can be staged."""
    session = controller.session
    game, causes = session.match.game, []
    assert game.setups
    for length in reversed(session.stops[: session.stop + 1]):
        try:
            truth = session.match.state_at(length).view(TRUTH)
            state = game.stage(**game.setups.like(truth).keywords)
        except ValueError as error:
            causes.append(str(error))
            continue
        _begin(controller, draft := SetupDraft(state, is_of_a_game=True))
        if causes:
            ago = counted(len(causes), "move")
            draft.refusal = f"This is the position of {ago} ago. {causes[0]}"
        return
    session.say(Notice("refusal", f"This position cannot be set up. {causes[0]}"))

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
from tabletop.table.autosave import described
from tabletop.table.model import TableModel
from tabletop.table.notices import Notice
from tabletop.table.session import Session
from tabletop.table.setting_up.draft import SetupDraft


def ways_to_start(model: TableModel) -> Content:
    session, draft = model.session, model.draft
    game = session.match.game
    if game.setups is None:
        return None
    copy = partial(_showing_secrets, session, partial(_copy_table, model))
    going_on: list[Content] = []
    if draft and draft.game.name == game.name:
        going_on.append(button("Go on with my set-up", partial(_go_on, model, draft)))
    for saved in model.autosave.set_ups(game.name, draft):
        label = (
            f"Go on with an earlier one: {described(saved)}" if going_on else "Go on with my set-up"
        )
        going_on.append(button(label, partial(resume_set_up, model, saved), key=saved.path.stem))
    return tag(
        "div",
        tag("h3", "Set up your own position"),
        button("From an empty board", partial(from_nothing, model, game)),
        button("From the position on the table", partial(_replacing, model, copy)),
        going_on,
        cls="tabletop-row tabletop-own",
    )


def from_nothing(model: TableModel, game: Game[Any]) -> None:
    _replacing(model, partial(_begin, model, SetupDraft(game.stage())))


def resume_set_up(model: TableModel, saved: Unfinished, was_on_show: bool = False) -> None:
    """Open a half-made set-up from the autosaves. The one that was open stays saved."""
    session = model.session
    session.offer([])
    try:
        found = saved.open(own_rules=code_of(session.match.game))
    except (files.LoadError, OSError) as error:
        session.say(Notice("refusal", f"Not opened. {error}"))
        return
    draft = SetupDraft.from_save(found.match, found.table)
    if was_on_show and draft.is_of_a_game:
        session.mark_seen(TRUTH)
    _go_on(model, draft, may_ask=not was_on_show)


def _go_on(model: TableModel, draft: SetupDraft, may_ask: bool = True) -> None:
    show = partial(model.edit_set_up, draft)
    if draft.is_of_a_game and may_ask:
        _showing_secrets(model.session, show)
    else:
        show()


def _replacing(model: TableModel, begin: Callable[[], object]) -> None:
    if model.draft and model.draft.is_half_made:
        question = "You have a half-made set-up. A new one takes its place."
        model.session.ask(question, "Throw it away", begin)
    else:
        begin()


def _begin(model: TableModel, draft: SetupDraft) -> None:
    if model.draft:
        model.autosave.drop_draft(model.draft)
    model.edit_set_up(draft)


def _showing_secrets(session: Session, show: Callable[[], object]) -> None:
    def mark_and_show() -> None:
        session.mark_seen(TRUTH)
        show()

    if session.over or session.viewer.may_see(TRUTH):
        show()
    else:
        question = "The game is still on. This shows every secret, and the table stays marked."
        session.ask(question, "Show it", mark_and_show)


def _copy_table(model: TableModel) -> None:
    """Set up the position on show or, if that is in mid-move, the last that can be staged."""
    session = model.session
    game, causes = session.match.game, []
    assert game.setups
    for length in reversed(session.stops[: session.stop + 1]):
        try:
            truth = session.match.state_at(length).view(TRUTH)
            state = game.stage(**game.setups.like(truth).keywords)
        except ValueError as error:
            causes.append(str(error))
            continue
        _begin(model, draft := SetupDraft(state, is_of_a_game=True))
        if causes:
            ago = counted(len(causes), "move")
            draft.refusal = f"This is the position of {ago} ago. {causes[0]}"
        return
    session.say(Notice("refusal", f"This position cannot be set up. {causes[0]}"))

"""A demonstration or a staged position takes the table, and the game that was there is kept."""

from typing import Any

from tabletop.core import CHANCE, Demo, Match
from tabletop.widgets.controller import Controller
from tabletop.widgets.notices import Notice
from tabletop.widgets.open_session import DemoSession, OpenSession
from tabletop.widgets.play_area import PlayArea
from tabletop.widgets.session import Session


def demonstrate(controller: Controller, demo: Demo) -> None:
    set_aside(controller)
    session = DemoSession(demo)
    session.tools_are_out = controller.shape == "wide"  # See it as is then one click away
    controller.run(session, PlayArea(session.match, controller, may_moderate=False))


def play_staged(controller: Controller, match: Match[Any], hides_nothing: bool) -> None:
    was_kept = set_aside(controller)
    if hides_nothing:
        while match.state.to_move is CHANCE:
            match.step()
        controller.run(OpenSession(match), PlayArea(match, controller, may_moderate=False))
        controller.session.was_asked_for = True
    else:
        controller.start(match)
    if was_kept:
        controller.session.say(Notice("note", "The game that was here is set aside, under Demos."))


def go_back_to(controller: Controller, session: Session) -> None:
    """Whoever held the screen then may not hold it now, so the curtain comes down."""
    area = controller.set_aside.pop(session)
    set_aside(controller)
    if session.viewer.passed_round or session.moderated:
        session.hand_to(
            session.viewer.curtain if session.viewer.own is None else session.viewer.own
        )
    controller.run(session, area)


def set_aside(controller: Controller) -> bool:
    """A demonstration is not kept, as it is still on the shelf."""
    session = controller.session
    if isinstance(session, DemoSession):
        return False
    session.tab, session.offers = None, []
    session.hush()
    controller.area.cut_short()
    controller.set_aside[session] = controller.area
    return True

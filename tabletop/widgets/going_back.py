"""Undo, rewinds and kept lines."""

from tabletop.widgets.session import Session


def undo(session: Session) -> None:
    """Take back the last click. Past anything revealed that is a rewind, so ask first."""
    match, point = session.match, session.match.undo_point()
    if point is None:
        return
    while session.runs.get(point) is match.state_at(point):
        point -= 1
    # Whether somebody else has learnt anything since their move is their secret.
    mover = match.state_at(point).to_move
    mine = mover == session.viewer.seat or session.moderated or not match.people
    if mine and match.can_undo():
        while match.length > point:
            match.undo()
        session.undone.add(point)
        _went_back(session)
        return
    since = "Something has been revealed since" if mine else "That was not your move"
    question = f"{since}, so going back is a rewind. The log will say so."
    session.ask(question, "Rewind", lambda: rewind(session, min(point, session.match.length)))


def rewind(session: Session, length: int) -> None:
    session.match.rewind(length)
    _went_back(session)


def play_on(session: Session) -> None:
    rewind(session, session.at)
    if session.match.people:
        session.viewer.go_home()


def switch_line(session: Session, index: int) -> None:
    session.match.switch_line(index)
    _went_back(session)


def _went_back(session: Session) -> None:
    session.past = session.why = None
    session.paused = session.paused or not session.match.people
    session.say(None)
    session.catch_up()

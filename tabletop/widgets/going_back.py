"""Undo, rewinds and kept lines."""

from tabletop.widgets.session import Session


def undo(session: Session) -> None:
    """Take back the last click. Past anything revealed that is a rewind, so ask first."""
    with session.own_change():
        point = session.match.undo_point()
        if point is None or point != session.line.undo_point:
            return
        while session.runs.get(point) is session.match.state_at(point):
            point -= 1
        mover = session.match.state_at(point).to_move
        # Whether somebody else has learnt anything since their move is their secret.
        mine = mover == session.sight.seat or session.moderated or not session.match.people
        if ordinary := mine and session.match.can_undo():
            while session.match.length > point:
                session.match.undo()
    if ordinary:
        session.undone.add(point)
        _went_back(session)
        return
    since = "Something has been revealed since" if mine else "That was not your move"
    question = f"{since}, so going back is a rewind. The log will say so."
    session.ask(question, "Rewind", lambda: rewind(session, min(point, session.line.length)))


def rewind(session: Session, length: int) -> None:
    with session.own_change():
        session.match.rewind(length)
    _went_back(session)


def play_on(session: Session) -> None:
    rewind(session, session.at)
    if session.match.people:
        session.sight.go_home()


def switch_line(session: Session, index: int) -> None:
    with session.own_change():
        session.match.switch_line(index)
    _went_back(session)


def _went_back(session: Session) -> None:
    session.past = session.why = None
    session.paused = session.paused or not session.match.people
    session.say(None)
    session.catch_up()

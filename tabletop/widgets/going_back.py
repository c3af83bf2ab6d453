"""Undo, rewinds and kept lines."""

from tabletop.widgets.sitting import Sitting


def undo(sitting: Sitting) -> None:
    """Take back the last click. Past anything revealed that is a rewind, so ask first."""
    with sitting.own_change():
        point = sitting.match.undo_point()
        if point is None or point != sitting.line.undo_point:
            return
        while sitting.runs.get(point) is sitting.match.state_at(point):
            point -= 1
        mover = sitting.match.state_at(point).to_move
        # Whether somebody else has learnt anything since their move is their secret.
        mine = mover == sitting.sight.seat or sitting.moderated or not sitting.match.people
        if ordinary := mine and sitting.match.can_undo():
            while sitting.match.length > point:
                sitting.match.undo()
    if ordinary:
        sitting.undone.add(point)
        _went_back(sitting)
        return
    since = "Something has been revealed since" if mine else "That was not your move"
    question = f"{since}, so going back is a rewind. The log will say so."
    sitting.ask(question, "Rewind", lambda: rewind(sitting, min(point, sitting.line.length)))


def rewind(sitting: Sitting, length: int) -> None:
    with sitting.own_change():
        sitting.match.rewind(length)
    _went_back(sitting)


def play_on(sitting: Sitting) -> None:
    rewind(sitting, sitting.at)
    if sitting.match.people:
        sitting.sight.go_home()


def switch_line(sitting: Sitting, index: int) -> None:
    with sitting.own_change():
        sitting.match.switch_line(index)
    _went_back(sitting)


def _went_back(sitting: Sitting) -> None:
    sitting.past = sitting.why = None
    sitting.paused = sitting.paused or not sitting.match.people
    sitting.say(None)
    sitting.catch_up()

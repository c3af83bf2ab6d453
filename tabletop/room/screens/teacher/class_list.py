"""The teacher's list of classes. It shows no student's name."""

import time
from functools import partial

from tabletop.core.markup import Content, Html, button, tag
from tabletop.core.seats import counted
from tabletop.room.kept import KeptClass
from tabletop.room.screens.teacher.desk import Desk, row
from tabletop.table.page import section


def offer(desk: Desk) -> Content:
    """The question whether to go on with the last class, while it is open."""
    classes = desk.classes
    if not (last := classes.offered):
        return None
    answers = (
        button("Go on with that class", partial(classes.go_on_with, last)),
        button("No, this is a new class", partial(classes.offer, None)),
    )
    words = tag("b", f"Go on with the class of {_when(last)}?"), tag("span", _facts(last))
    return section("offer", row(words, answers), about=last.folder)


def class_list(desk: Desk) -> Content:
    classes = desk.classes
    start = desk.ending_games(classes.new_class) if desk.room.experiment else classes.new_class
    new = section("class", button("New class", start), about=desk.room)
    note = tag("span", "Empties the room. This class is kept, and you can go on with it later.")
    rows = [section(f"kept {each.folder.name}", _row(desk, each)) for each in classes.others()]
    return row(new, note), tag("ul", rows) if rows else None


def _row(desk: Desk, kept: KeptClass) -> Html:
    classes, which = desk.classes, f"the class of {_when(kept)}"
    go_on = partial(classes.go_on_with, kept)
    is_leaving_one = bool(desk.room.people) and not classes.offered
    words = f"End the class that is here, and go on with {which}?"
    forget = desk.surely(
        f"Delete {which}, names and games? {_facts(kept)} This cannot be undone.",
        partial(classes.forget, kept),
    )
    buttons = [
        button(label, handler, key=label, aria_label=f"{label}: {which}")
        for label, handler in (
            ("Bring back", desk.surely(words, go_on) if is_leaving_one else go_on),
            ("Forget", forget),
        )
    ]
    return tag("li", tag("span", tag("b", _when(kept)), " ", tag("small", _facts(kept))), buttons)


def _when(kept: KeptClass) -> str:
    moment = time.localtime(kept.last_tap)
    return time.strftime(f"%a {moment.tm_mday} %b %Y, %H:%M", moment)


def _facts(kept: KeptClass) -> str:
    if kept.fault:
        return f"Damaged files ({kept.fault})."
    is_rehearsal = kept.saved["people"] and not kept.students
    facts = [
        "A rehearsal" if is_rehearsal else counted(kept.students, "student"),
        kept.saved.get("title"),
        "an unfinished experiment" if kept.is_under_way and kept.saved.get("experiment") else None,
        counted(kept.unfinished, "unfinished game") if kept.unfinished else None,
    ]
    return f"{', '.join(filter(None, facts))}."

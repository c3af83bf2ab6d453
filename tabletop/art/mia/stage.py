"""The middle of the table: whoever spoke last, or whatever was just found, shown large."""

from typing import NamedTuple

from tabletop.art.lettering import text_width
from tabletop.art.mia import props
from tabletop.art.mia.figures import GLOW, figure
from tabletop.art.mia.labels import bubble, pill
from tabletop.art.mia.layout import Piece
from tabletop.art.mia.places import FINDS
from tabletop.art.mia.seats import Facts, Seat, spaced
from tabletop.art.palette import INK, PAPER, WHITE, mix
from tabletop.art.scene import Node, Text, ellipse, in_print, rect
from tabletop.mia.events import Coded
from tabletop.mia.parts import POLICEMAN
from tabletop.mia.text.words import the


class Act(NamedTuple):
    """What is on the stage: a seat's cat or a `prop`, with a few words.

    Attributes:
        secret: Not everybody knows the gesture, or the note.
    """

    seat: int | None = None
    prop: Node | None = None
    heading: str = ""
    said: str = ""
    gesture: str | None = None
    note: str = ""
    secret: bool = False


def act(facts: Facts, called: int | None) -> Act:
    """What to put on the stage: the latest news, or the seat that a moderator has `called` up."""
    view, shown = facts.view, facts.shown
    if called is not None:
        return Act(called)
    if view.task == "code":
        last = next(reversed(view.log))
        if isinstance(last, Coded) and last.gesture:
            note = f"={last.location.capitalize()}"
            return Act(POLICEMAN, gesture=last.gesture, note=note, secret=True)
        return Act(POLICEMAN, note="sets the codes")
    if shown.revealed:
        seat, role = list(shown.revealed.items())[-1]
        return Act(seat, note=f"is {the(role)}")
    if shown.searched:
        place = shown.contraband if shown.outcome else list(shown.searched)[-1]
        crate = props.crate(opened=True, full=bool(shown.outcome))
        return Act(prop=crate, heading=FINDS[shown.outcome][0], note=f"in the {place}")
    if shown.answers:
        seat, said = list(shown.answers.items())[-1]
        who = Seat(facts, seat)
        note = "keeps still" if who.kept_still else who.meaning
        secret = bool(who.gesture) and not who.all_saw
        return Act(seat, None, "", said.capitalize(), who.gesture, note, secret)
    if view.questioned is not None:
        return Act(view.questioned, said="…", note="is asked")
    if shown.contraband:
        return Act(
            None, props.crate(full=True), "Hidden", note=f"in the {shown.contraband}", secret=True
        )
    if shown.stashed:
        return Act(prop=props.crate(), heading="Hidden", note="but where?")
    if view.round and view.task != "hide":  # a staged vote
        crate = props.crate(opened=True, full=True)
        return Act(prop=crate, heading=FINDS["bust"][0], note="so who told?")
    if view.round:
        return Act(prop=props.crate(), heading="Where to?", note="the gang picks")
    return Act(POLICEMAN)


def stage(facts: Facts, act: Act | None) -> list[Piece]:
    """The stage's six pieces: light, cat or prop, heading, speech, gesture's name and note."""
    layout, box = facts.layout, facts.layout.stage
    if act is None or box is None:
        return [Piece(None)] * 6
    if layout.narrow:
        y, scale = box.centre[1], box.height / 186
        middle, light = (42.0, y), rect(*box, props.FELT, radius=6)
        rows, sizes = [(146.0, y - 9), (146.0, y + 9), (274.0, y - 8), (274.0, y + 9)], (13, 13, 15)
    else:
        middle, scale = (box.x + 79, box.centre[1]), 1.1
        light = ellipse(*middle, 78, 106, mix(props.FELT, GLOW, 0.22))
        rows, sizes = [(box.x + 222, box.y + dy) for dy in (44, 88, 134, 162)], (18, 32, 18)
    key = f"{facts.shown.number} {act.seat} {act.heading}"
    said = gesture = note = None
    if act.said:
        said = bubble(act.said, sizes[1], (-2.6, -0.1))
    if act.gesture:
        fill, ink = (props.SECRET, WHITE) if act.secret else (GLOW, INK)
        gesture = pill(spaced(act.gesture), sizes[2], fill, ink=ink)
    if act.note:
        size = sizes[0] - 1
        is_secret = act.secret or act.gesture
        note = pill(act.note, size) if is_secret else Text(0, 0, act.note, size, PAPER)
    if not (said or gesture):  # close up the empty rows
        x, y = rows[0][0], box.centre[1]
        rows = [(x, y - 0.7 * sizes[0]), *[(x, y + 0.8 * sizes[0])] * 3]
    elif not (said or layout.narrow):
        rows[0] = rows[1]
    return [
        Piece(in_print(light, None)),
        _actor(facts, act, *middle, scale, key),
        Piece(_heading(facts, act, sizes[0]), *rows[0]),
        Piece(said, *rows[1], 1, "pop", f"{key} {act.said}"),
        Piece(gesture, *rows[2], 1, "pop", f"{key} {act.gesture}"),
        Piece(note, *rows[3 if gesture or layout.narrow else 2]),
    ]


def _actor(facts: Facts, act: Act, x: float, y: float, scale: float, key: str) -> Piece:
    view = facts.view
    if act.seat is None:
        return Piece(act.prop, x, y + 8 * scale, 2.5 * scale, "pop", key)
    # The ropes of the next round do not belong on the gestures of the last.
    bound = view.restricted if act.seat in view.hidden and facts.shown.outcome is None else ()
    first, second = (
        figure(act.seat, act.gesture, frame=frame, bound=bound, blind=view.blinded == act.seat)
        for frame in (0, 1)
    )
    if act.gesture is None:
        return Piece(first, x, y, scale, "pop", key)
    return Piece(first, x, y, scale, "gesture", f"{key} {act.gesture}", second)


def _heading(facts: Facts, act: Act, size: float) -> Text:
    """The stage's heading. A name is cut as at its seat, and then made as large as will fit."""
    layout = facts.layout
    words = act.heading if act.seat is None else facts.names[act.seat]
    size = min(
        (1.2 if layout.narrow else 1.45) * size, 130 / max(1, text_width(words, 1, bold=True))
    )
    return Text(0, 0, words, int(size), PAPER, bold=True)

"""The whole table as a list of pieces, from which both the widget and still pictures are drawn."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from tabletop.art.lettering import fit, wrap
from tabletop.art.mia import props
from tabletop.art.mia.labels import pill
from tabletop.art.mia.layout import TABLE, Layout, Piece, layout_for
from tabletop.art.mia.places import location
from tabletop.art.mia.props import FELT, ROOM
from tabletop.art.mia.seats import Facts, Seat, spaced
from tabletop.art.mia.stage import act, stage
from tabletop.art.mia.votes import Votes, arrows, totals
from tabletop.art.palette import DARK_WOOD, INK, PAPER, WHITE, WOOD, mix
from tabletop.art.scene import Group, Sprite, Text, circle, group, in_print, line, rect
from tabletop.core.seats import Names
from tabletop.mia import View
from tabletop.mia.knowledge import Round
from tabletop.mia.parts import SCORE_TO_WIN

_BAR = mix(ROOM, "#000000", 0.4)
_SOCKET = in_print(circle(0, 0, 11, None, mix(ROOM, WHITE, 0.55), 2), circle(0, 0, 2.5, INK))


class Overlay(NamedTuple):
    """What the moderator's screen changes on the board, while the room is between two moves.

    Attributes:
        title: Stands in for the round and the phase.
        active: With a title, the seat to light up in place of the one to move.
        hands: A show of hands that is being taken down, as {voter: target}.
        hides_codes: Leave the codes off the locations: their colour shows from afar.
    """

    title: str | None = None
    active: int | None = None
    hands: Mapping[int, int] | None = None
    hides_codes: bool = False


def shown_round(view: View) -> Round:
    """The round to draw. The last one stays on the table until something happens in the new one."""
    now = view.this_round
    has_news = now.stashed or any(now.proposals.values())
    last = view.rounds[-2] if view.round > 1 else Round(0)
    return now if has_news or not last.events else last


def pieces(
    view: View, names: Names, overlay: Overlay | None = None, *, narrow: bool = False
) -> list[Piece]:
    """Every piece of the board, from the bottom up. `narrow` arranges them for an upright phone."""
    title, active, hands, hides_codes = overlay or Overlay()
    players, shown = view.game.players, shown_round(view)
    layout = layout_for(players, narrow)
    votes = _votes(view, shown) if hands is None else Votes(hands, view.ring, are_shown=True)
    facts = Facts(view, names[:players], layout, shown, votes)
    # Arrows need the whole table.
    on_stage = None if votes.cast and not narrow else act(facts, active if title else None)
    if title is None:
        title = _title(view)
        active = view.to_move if view.questioned is None else view.questioned
    return [
        Piece(_furniture(narrow)),
        *_header(view, title, layout),
        *stage(facts, on_stage),
        *(piece for seat in range(players) for piece in Seat(facts, seat).pieces(seat == active)),
        *(piece for place in layout.places for piece in location(facts, place, hides_codes)),
        Piece(_notes(facts), *layout.notes),
        *arrows(votes, layout),
        *totals(votes, layout),
        _token(props.ring(), view.ring, -0.75, layout),
        _token(props.rose(), view.rose, 0.3, layout),
    ]


def _votes(view: View, shown: Round) -> Votes:
    """The votes to draw: those seen so far in an open vote, or else the last that were counted."""
    if shown.tallies and not shown.ballots:
        return Votes(dict(shown.tallies[-1].ballots), shown.tallies[-1].ring, are_shown=True)
    known = {voter: target for voter, target in shown.ballots.items() if target is not None}
    return Votes(known, view.ring, are_shown=False)


@cache
def _furniture(narrow: bool) -> Sprite:
    layout, (x, y, width, height) = layout_for(5, narrow), TABLE
    table = [
        rect(x, y + 5, width, height, _BAR, radius=70),
        rect(x, y, width, height, WOOD, DARK_WOOD, 2, radius=70),
        rect(x + 10, y + 10, width - 20, height - 20, FELT, DARK_WOOD, 2, radius=60),
    ]
    room = group(
        rect(0, 0, layout.width, layout.height, ROOM, radius=10),
        rect(0, 0, layout.width, layout.header, _BAR, radius=10),
        rect(0, 12, layout.width, layout.header - 12, _BAR),
        None if narrow else table,
    )
    outline = [
        rect(0.5, 0.5, layout.width - 1, layout.height - 1, None, INK, radius=10),
        line([(0, layout.header), (layout.width, layout.header)]),
        None if narrow else rect(x, y, width, height, None, INK, radius=70),
    ]
    return Sprite(in_print(room, outline), 2 * layout.width, 2 * layout.height)


def _title(view: View) -> str:
    if view.result:
        return "The law wins" if view.result.side == "law" else "The Meowfia win"
    return f"Round {view.round}: {view.phase}" if view.round else view.phase.capitalize()


def _header(view: View, title: str, layout: Layout) -> Iterator[Piece]:
    """The title, between the two sides' names and their scores."""
    y, width = layout.header / 2, layout.width
    size, pitch = (layout.text, 14) if layout.narrow else (layout.text + 1, 30)
    law, meowfia = 3.1 * size + pitch / 2, width - 2.5 * pitch - 4
    left, right = law + 2.5 * pitch + 4, meowfia - pitch / 2 - 5.3 * size
    heading = Text(
        (left + right) / 2, y, title, 0.58 * layout.header, PAPER, bold=not layout.narrow
    )
    rows = [fit(heading, right - left, smallest=layout.text)]
    if rows[0].text != title:
        upper = replace(heading, y=y - layout.text / 2 + 0.5, size=layout.text)
        rows = wrap(upper, right - left, leading=1.01, lines=2)
    lettering = group(
        Text(0.5 * size, y, "Law", size, WHITE, "start", bold=True),
        rows,
        Text(meowfia - pitch / 2 - 3, y, "Meowfia", size, WHITE, "end", bold=True),
    )
    yield Piece(lettering)
    sides = (law, view.busts, props.badge(), 1), (meowfia, view.smuggled, props.contraband(), 0.72)
    for x, score, token, scale in sides:
        for n in range(SCORE_TO_WIN):
            drawing = group(token, scale=scale) if n < score else _SOCKET
            yield Piece(drawing, x + pitch * n, y, pitch / 30, "drop", str(n < score))


def _notes(facts: Facts) -> Group:
    """The notes in the middle of the table, such as which parts of the body are bound."""
    view, layout, shown, votes = facts.view, facts.layout, facts.shown, facts.votes
    lines = []
    if view.restricted:
        lines.append(f"Bound: {', '.join(map(spaced, view.restricted))}")
    if shown.number != view.round:
        lines.append(f"Round {shown.number}'s result")
    if view.task in ("vote", "run-off") and not votes.cast:
        lines.append("The ring's vote counts 1½")
    if layout.narrow:
        return group(Text(0, 0, " · ".join(lines), layout.text, PAPER) if lines else None)
    return group(
        group(pill(words, layout.text, mix(FELT, INK, 0.4), ink=PAPER), y=-18 * n)
        for n, words in enumerate(lines)
    )


def _token(token: Group, holder: int | None, down: float, layout: Layout) -> Piece:
    """The ring or the rose, on the edge of its holder's portrait. It slides in from the middle."""
    if holder is None:
        return Piece(None, layout.width / 2, layout.height / 2, motion="slide")
    chair, half = layout.chairs[holder], 62 * layout.portrait
    x, y = chair.portrait
    scale = 0.58 if layout.narrow else 1
    return Piece(token, x + 0.8 * half * chair.inward, y + down * half, scale, "slide")

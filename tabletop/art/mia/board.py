"""The whole table as a list of pieces, from which both the widget and still pictures are drawn."""

from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from typing import NamedTuple

from tabletop.art.lettering import fit, wrap
from tabletop.art.mia import props
from tabletop.art.mia.layout import (
    CENTRE,
    HEIGHT,
    PLACE_HEIGHT,
    PLACE_WIDTH,
    PLACES,
    WIDTH,
    Piece,
    seat_centres,
)
from tabletop.art.mia.seats import Seat, Votes, pill, spaced
from tabletop.art.palette import CARD, DARK_WOOD, INK, NIGHT, PAPER, SAND, WHITE, WOOD, mix
from tabletop.art.scene import Group, Sprite, Text, circle, group, rect
from tabletop.core.seats import Names
from tabletop.mia import View
from tabletop.mia.knowledge import Round
from tabletop.mia.parts import SCORE_TO_WIN

FELT = "#2d6655"

_FINDS = {
    "bust": ("Bust!", props.LAW),
    "smuggled": ("Got through", props.MEOWFIA),
    None: ("Empty", INK),
}


class Overlay(NamedTuple):
    """What a moderator lays over the view, while the room is not yet at the next move.

    Attributes:
        title: Stands in for the round and the phase.
        active: With a title, the seat to light up in place of the one to move.
        hands: A show of hands that is being taken down, as {voter: target}.
    """

    title: str | None = None
    active: int | None = None
    hands: Mapping[int, int] | None = None


def shown_round(view: View) -> Round:
    """A new round begins at once, so the last stays on the table until there is news of it."""
    now = view.this_round
    has_news = now.stashed or any(now.proposals.values())
    return now if has_news or view.round < 2 else view.rounds[-2]


def pieces(view: View, names: Names, overlay: Overlay | None = None) -> list[Piece]:
    """Everything on the table, from the bottom up."""
    title, active, hands = overlay or Overlay()
    shown, centres = shown_round(view), seat_centres(view.game.players)
    votes = _votes(shown) if hands is None else Votes(hands, view.ring or 0)
    if title is None:
        title = _title(view)
        active = view.to_move if view.questioned is None else view.questioned
    found = [Piece(_furniture()), *_header(view, title), Piece(_notes(view, shown))]
    for seat, centre in enumerate(centres):
        found += Seat(view, names, seat, shown, votes).pieces(centre, seat == active)
    # All the cards, then all the crates, then the labels, which overhang their neighbours.
    for layer in zip(*(_location(view, shown, place) for place in PLACES), strict=True):
        found += layer
    for token, holder, dx, dy in (
        (props.ring(), view.ring, 79, -38),
        (props.rose(), view.rose, 24, 18),
    ):
        x, y = CENTRE if holder is None else centres[holder]
        found.append(Piece(None if holder is None else token, x + dx, y + dy, 1.1, "slide"))
    return found


def _votes(shown: Round) -> Votes:
    if not shown.tallies:
        return Votes({}, 0)
    return Votes(dict(shown.tallies[-1].ballots), shown.tallies[-1].ring)


@cache
def _furniture() -> Sprite:
    table = group(
        rect(0, 0, WIDTH, HEIGHT, SAND, radius=12),
        rect(26, 62, WIDTH - 52, 356, DARK_WOOD, radius=190),
        rect(26, 56, WIDTH - 52, 356, WOOD, DARK_WOOD, 2, radius=190),
        rect(40, 70, WIDTH - 80, 328, FELT, DARK_WOOD, 2, radius=176),
        circle(CENTRE[0], 234, 84, mix(FELT, WHITE, 0.07), mix(FELT, WHITE, 0.2), 1.5, (2, 6)),
        group(props.compass(), x=CENTRE[0], y=234),
        rect(0, 0, WIDTH, 33, NIGHT, radius=12),
        rect(0, 20, WIDTH, 13, NIGHT),
    )
    return Sprite(table, 2 * WIDTH, 2 * HEIGHT)


def _title(view: View) -> str:
    if view.result:
        return "The law wins" if view.result.side == "law" else "The Meowfia win"
    return f"Round {view.round}: {view.phase}" if view.round else view.phase.capitalize()


def _header(view: View, title: str) -> Iterator[Piece]:
    slots = [(62, view.busts, props.badge(), 0.9), (592, view.smuggled, props.contraband(), 0.68)]
    yield Piece(
        group(
            Text(12, 17, "Law", 15, WHITE, "start", bold=True),
            fit(Text(WIDTH / 2 - 15, 17, title, 19, PAPER, bold=True), 300),
            Text(574, 17, "Meowfia", 15, WHITE, "end", bold=True),
            [
                circle(x + 31 * n, 17, 13, mix(NIGHT, INK, 0.5), mix(NIGHT, WHITE, 0.5), 1.2)
                for x, *_ in slots
                for n in range(SCORE_TO_WIN)
            ],
        )
    )
    for x, score, token, scale in slots:
        for n in range(SCORE_TO_WIN):
            won = n < score
            yield Piece(token if won else None, x + 31 * n, 17, scale, "drop", str(won))


def _notes(view: View, shown: Round) -> Group:
    """What holds for now, chalked in the corners round the compass."""
    bound = " and ".join(map(spaced, view.restricted))
    corners = {
        (236, 168): f"Bound: {bound}" if bound else "",
        (444, 168): "Two searches" if view.second_search else "",
        (236, 304): f"Round {shown.number}'s result" if shown.number != view.round else "",
        (444, 304): "" if view.can_reconnect else "No more reconnecting",
    }
    notes = []
    for (x, y), words in corners.items():
        lines = wrap(Text(0, 0, words, 12, PAPER, bold=True), 86, 1.2)
        notes.append(group(lines, x=x, y=y - 7.2 * (len(lines) - 1)))
    return group(notes)


@lru_cache(maxsize=8)
def _location_card(place: str, closed: bool) -> Sprite:
    fill = mix(FELT, CARD, 0.55) if closed else CARD
    left, top = -PLACE_WIDTH / 2, -PLACE_HEIGHT / 2
    card = group(
        rect(left, top, PLACE_WIDTH, PLACE_HEIGHT, fill, INK, 1.5, radius=9),
        group(props.building(place), x=-32, y=1, scale=0.95, opacity=0.45 if closed else 1),
        group(props.planks(), x=-32, y=2, scale=0.9) if closed else None,
        Text(25, -19, place.capitalize(), 16, bold=True),
        Text(25, 8, "closed", 14, bold=True) if closed else None,
    )
    return Sprite(card, PLACE_WIDTH + 4, PLACE_HEIGHT + 4)


def _location(view: View, shown: Round, place: str) -> list[Piece]:
    x, y = PLACES[place]
    closed, full = place not in view.locations, shown.contraband == place
    opened = place in shown.searched or (full and shown.outcome is not None)
    crate = None
    if shown.stashed and not closed:
        crate = group(
            props.crate(opened=opened, full=full),
            group(props.eye(), x=24, y=-10) if full and not opened else None,
            group(props.badge(), x=25, y=6, scale=0.8) if place in shown.searched else None,
        )
    card, label = _location_card(place, closed), None
    words = "" if closed else spaced(view.codes.get(place, ""))
    if opened and not closed:
        words, fill = _FINDS[shown.outcome if full else None]
        label = pill(words, 104, 14, fill)
    elif words:
        label = pill(words + "?" * (not view.codes_are_current), 100, 12)
    return [
        Piece(card, x, y, 1, "turn", str(closed), _location_card(place, False)),
        Piece(crate, x + 24, y + 10, 0.76, "open" if opened else "drop", f"{bool(crate)} {opened}"),
        Piece(label, x, y + 31, 1, "pop", words),
    ]

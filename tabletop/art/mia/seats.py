"""One seat at the table: its cat, its tile, what it said, what it did, and the votes against it."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from tabletop.art.lettering import fit
from tabletop.art.mia import props
from tabletop.art.mia.figures import GLOW, figure
from tabletop.art.mia.layout import SEAT_HEIGHT, SEAT_WIDTH, Piece
from tabletop.art.mia.portraits import tile, tile_back
from tabletop.art.mia.props import MEOWFIA, SECRET
from tabletop.art.palette import CARD, EDGE, GREEN, INK, NIGHT, RED, SOFT_INK, TEAL, WHITE, mix
from tabletop.art.scene import Group, Node, Point, Sprite, Text, circle, group, path, polygon, rect
from tabletop.core.seats import Names
from tabletop.mia import View
from tabletop.mia.events import Connected, count
from tabletop.mia.knowledge import Round

_LEFT, _TOP = -SEAT_WIDTH / 2, -SEAT_HEIGHT / 2
_COLUMN = 60  # the middle of the column that holds the speech bubble and the ballots


class Votes(NamedTuple):
    """The ballots to show, as {voter: target}, and whose counts for one and a half."""

    cast: Mapping[int, int]
    ring: int


def spaced(word: str) -> str:
    """
    >>> spaced("scratch-chin")
    'scratch chin'
    """
    return word.replace("-", " ")


@lru_cache(maxsize=256)
def pill(words: str, width: float, size: float = 13, fill: str = SECRET) -> Group:
    """A label. White on purple, here and everywhere, is what not everybody knows."""
    height = size + 5
    return group(
        rect(-width / 2, -height / 2, width, height, fill, WHITE, 1, radius=height / 2),
        fit(Text(0, 0, words, size, WHITE, bold=True), width - 8),
    )


class Seat:
    """The pieces of one seat. `shown` is the round that is on the table."""

    def __init__(self, view: View, names: Names, seat: int, shown: Round, votes: Votes) -> None:
        self.view, self.names, self.seat, self.shown, self.votes = view, names, seat, shown, votes
        self.noticed = shown.noticed.get(seat)
        self.pose = shown.poses.get(seat)
        self.fidget = shown.fidgets.get(seat, "none")
        meant = self.pose.gesture if self.pose and self.pose.manner else None
        own = meant if self.fidget == "none" else self.fidget
        self.gesture = self.noticed.gesture if self.noticed else own

    def pieces(self, centre: Point, active: bool) -> Iterator[Piece]:
        """Always the same number, so that a widget can tell which of them has changed."""
        view, seat = self.view, self.seat
        lit = active or seat in view.winners
        parts = [
            Piece(_plate(seat, self.names[seat], lit, view.seat == seat, view.ring == seat)),
            self._cat(),
            Piece(self._caption()),
            self._tile(),
            Piece(group(self._eyes())),
            self._speech(),
            self._aside(),
            self._has_voted(),
            *self._ballots(),
        ]
        for part in parts:
            yield (
                part._replace(x=centre[0] + part.x, y=centre[1] + part.y) if part.drawing else part
            )

    def _cat(self) -> Piece:
        view, seat = self.view, self.seat
        # The ropes of the next round do not belong on the gestures of the last.
        bound = view.restricted if seat in view.hidden and self.shown.outcome is None else ()
        first, second = (
            figure(seat, self.gesture, frame=frame, bound=bound, blind=view.blinded == seat)
            for frame in (0, 1)
        )
        if self.gesture is None:
            return Piece(first, -58, 3, 0.47)
        return Piece(first, -58, 3, 0.47, "gesture", f"{self.shown.number} {self.gesture}", second)

    def _tile(self) -> Piece:
        view, seat = self.view, self.seat
        role = view.tiles[seat]
        if seat not in view.hidden and role:
            return Piece(tile(role), 1, 2, 0.43, "turn", role, tile_back())
        if role:
            return Piece(tile(role), 1, 2, 0.43, "pop", f"secretly {role}")
        return Piece(tile_back(), 1, 2, 0.43)

    def _eyes(self) -> Iterator[Node]:
        """An eye marks a tile or a gesture that the others have not seen, as far as we know."""
        view, seat = self.view, self.seat
        if seat in view.hidden and view.tiles[seat]:
            yield rect(-27, -27, 56, 58, None, SECRET, 2.5, (5, 4), radius=7)
            yield group(props.eye(), x=-22, y=-18, scale=0.9)
        if self.gesture and not (self.noticed and self.noticed.by == "all"):
            yield group(props.eye(), x=-84, y=-38, scale=0.9)

    def _caption(self) -> Text | None:
        view, seat = self.view, self.seat
        role, remembered = view.tiles[seat], view.last_seen[seat]
        if seat in view.winners:
            words, colour = "winner", GREEN
        elif self.gesture:
            words, colour = spaced(self.gesture), MEOWFIA
        elif view.blinded == seat:
            words, colour = "blinded", INK
        elif seat in self.shown.poses and view.questioned != seat and seat in view.hidden:
            words, colour = "still", SOFT_INK
        elif view.turned == seat:
            words, colour = "turned to the law", SECRET
        elif role:
            words, colour = role.capitalize(), SECRET if seat in view.hidden else INK
        elif remembered:
            words, colour = f"was {remembered.capitalize()}", SECRET
        else:
            return None
        return fit(Text(-25, 39, words, 14, colour, "start", bold=True), 112)

    def _speech(self) -> Piece:
        """The latest thing that this seat has said: a proposal, an answer or a vote."""
        seat, shown = self.seat, self.shown
        drawing, said = None, ""
        if seat in self.votes.cast:
            said = self.names[self.votes.cast[seat]]
            drawing = _bubble(f"→{said}", INK)
        elif said := shown.answers.get(seat, ""):
            drawing = _bubble(said.capitalize(), INK)
        elif shown.direction is None and (place := shown.proposals.get(seat)):
            said = f"{place.capitalize()}?"
            drawing = pill(said, 58)
        return Piece(drawing, _COLUMN, -14, 1, "pop", said)

    def _aside(self) -> Piece:
        """The votes against this seat; until there are any, what we secretly know it did."""
        totals = count(tuple(self.votes.cast.items()), self.votes.ring)
        if self.seat in totals:
            total = f"{totals[self.seat]:g}".replace(".5", "½")
            colour = RED if totals[self.seat] == max(totals.values()) else SOFT_INK
            number = fit(Text(0, 0, total, 20, colour, bold=True), 29)
            return Piece(number, _COLUMN + 16, 17, 1, "pop", total)
        words = self._meaning()
        return Piece(pill(words, 58, 12) if words else None, _COLUMN, 16, 1, "pop", words)

    def _meaning(self) -> str:
        if (target := self.shown.ballots.get(self.seat)) is not None:
            return f"→{self.names[target]}"
        recoded = any(isinstance(event, Connected) for event in self.shown.events)
        for place, code in self.view.codes.items():
            if code == self.gesture and place in self.view.locations and not recoded:
                return f"={place.capitalize()}"
        if self.fidget != "none":
            return "fidget"
        return (self.pose and self.pose.manner) or ""

    def _has_voted(self) -> Piece:
        has = self.seat in self.shown.ballots
        slip = group(props.ballot(self.seat == self.view.ring), rotate=-12)
        return Piece(slip if has else None, 76, 38, 0.66, "pop", str(has))

    def _ballots(self) -> Iterator[Piece]:
        against = [voter for voter, target in self.votes.cast.items() if target == self.seat]
        rise = min(4.5, 17 / max(1, len(against) - 1))
        for height in range(self.view.game.players - 1):
            if height >= len(against):
                yield Piece(None)
                continue
            voter = against[height]
            slip = group(props.ballot(voter == self.votes.ring), rotate=6 if height % 2 else -5)
            key = f"{voter} {len(self.shown.tallies)}"
            yield Piece(
                slip,
                _COLUMN - 14,
                24 - rise * height,
                0.74,
                "drop",
                key,
                order=list(self.votes.cast).index(voter),
            )


@lru_cache(maxsize=256)
def _plate(seat: int, name: str, lit: bool, is_you: bool, has_ring: bool) -> Sprite:
    fill, edge, width = (mix(CARD, GLOW, 0.45), INK, 3) if lit else (CARD, EDGE, 1.5)
    number = group(circle(0, 0, 9, INK), Text(0, 0, str(seat), 12, WHITE, bold=True))
    plate = group(
        rect(_LEFT + 1, _TOP + 3, SEAT_WIDTH, SEAT_HEIGHT, mix(NIGHT, EDGE, 0.3), radius=12),
        rect(_LEFT, _TOP, SEAT_WIDTH, SEAT_HEIGHT, fill, edge, width, radius=12),
        group(group(pill("you", 32, 11, TEAL), x=-4) if is_you else number, x=-19, y=-37),
        fit(Text(-5, -36, name, 17, anchor="start", bold=True), 72 if has_ring else 93),
    )
    return Sprite(plate, SEAT_WIDTH + 8, SEAT_HEIGHT + 8)


@lru_cache(maxsize=64)
def _bubble(words: str, colour: str) -> Group:
    return group(
        rect(-28, -11, 57, 22, WHITE, colour, 1.5, radius=8),
        polygon([(-20, 9), (-25, 17), (-11, 9)], WHITE),
        path("M-21 11 L-25 17-13 11", None, colour, 1.5),
        fit(Text(0.5, 0, words, 15, colour, bold=True), 52),
    )

"""The viewer: whose eyes the table is seen through, and whose secrets have been shown."""

from typing import Any, TypeAlias

from tabletop.core import TRUTH, Match

Seat: TypeAlias = int | None
"""A seat, None for the audience, or `TRUTH`."""


def key_of(seat: Seat) -> str:
    """Return the value that stands for a seat in a drop-down list or a save."""
    return "audience" if seat is None else str(seat).lower()


class Viewer:
    """Who holds the screen, and what is on it.

    Attributes:
        own: Who holds the screen, and may look without asking.
        seat: Whose view is shown.
        beside: Whose view is shown next to it, if any.
        passed_round: Do several people take turns at this screen?
        hides_nothing: Does one person play every seat? Then nothing is secret from the screen.
        curtain: The seat that the lowered curtain is waiting for.
        last_holder: Who had the screen before the curtain came down.
        seen: Every other view that has been shown, and not the audience's. Nothing clears it.
    """

    def __init__(self, match: Match[Any], own: Seat, passed_round: bool) -> None:
        self._match = match
        self.own = self.seat = own
        self.beside: tuple[Seat, ...] = ()
        self.passed_round = passed_round
        self.hides_nothing = False
        self.curtain: int | None = None
        self.last_holder: Seat = None
        self.seen: list[Seat] = [TRUTH] if own is TRUTH else []

    @property
    def curtain_is_down(self) -> bool:
        return self.curtain is not None and self.seat is None and not self.beside

    def may_see(self, seat: Seat) -> bool:
        """May this view be shown unasked? On a shared screen, having seen it is not enough."""
        alone = len(self._match.people) <= 1
        return self.hides_nothing or seat == self.own or (alone and seat in self.seen)

    def mark(self, seat: Seat) -> None:
        """Note that what this seat knows has been on show."""
        if seat not in (self.own, None, *self.seen) and not self.hides_nothing:
            self.seen.append(seat)

    def look(self, seat: Seat, beside: bool = False) -> None:
        self.mark(seat)
        if beside:
            self.beside = (seat,)
        else:
            self.seat = seat

    def go_home(self) -> None:
        self.seat = self.own

    def lower_curtain(self, seat: int | None) -> None:
        """Show only what the audience knows, until `seat` (if any) takes the screen."""
        self.last_holder = self.curtain if self.own is None else self.own
        self.own = self.seat = None
        self.beside, self.curtain = (), seat

    def raise_curtain(self) -> None:
        self.own = self.seat = self.curtain
        self.curtain = None

    def name(self, seat: Seat) -> str:
        if seat is None:
            return "the audience"
        return "the truth" if seat is TRUTH else self._match.names[seat]

    def secrets_of(self, seat: Seat) -> str:
        return "every secret" if seat is TRUTH else f"what {self.name(seat)} knows"

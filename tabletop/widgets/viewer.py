"""Whose eyes the table is seen through, and what has been seen that should not have been."""

from typing import Any, TypeAlias

from tabletop.core import TRUTH, Match

Seat: TypeAlias = int | None
"""A seat, None for the audience, or `TRUTH`."""


def key_of(viewer: Seat) -> str:
    """A viewer's value in a drop-down list."""
    return "audience" if viewer is None else str(viewer).lower()


class Viewer:
    """Who holds the screen, and what is on it.

    Attributes:
        own: Who holds the screen, and may look without asking.
        seat: Whose view is shown.
        beside: Whose view is shown next to it, if any.
        passed_round: Do several people take turns at this screen?
        curtain: The seat that the lowered curtain is waiting for.
        seen: Every other view that has been shown, and not the audience's. Nothing clears it.
    """

    def __init__(self, match: Match[Any], own: Seat, passed_round: bool) -> None:
        self._match = match
        self.own = self.seat = own
        self.beside: tuple[Seat, ...] = ()
        self.passed_round = passed_round
        self.curtain: int | None = None
        self.seen: list[Seat] = [TRUTH] if own is TRUTH else []

    @property
    def curtain_is_down(self) -> bool:
        return self.curtain is not None and self.seat is None and not self.beside

    def may_see(self, viewer: Seat) -> bool:
        """Can this be shown without asking? A shared screen may have changed hands since."""
        alone = len(self._match.people) <= 1
        return viewer == self.own or (alone and viewer in self.seen)

    def look(self, viewer: Seat, beside: bool = False) -> None:
        if viewer not in (self.own, None, *self.seen):
            self.seen.append(viewer)
        if beside:
            self.beside = (viewer,)
        else:
            self.seat = viewer

    def go_home(self) -> None:
        self.seat = self.own

    def lower_curtain(self, seat: int | None) -> None:
        """Show only what the audience knows, until `seat` (if any) takes the screen."""
        self.own = self.seat = None
        self.beside, self.curtain = (), seat

    def raise_curtain(self) -> None:
        self.own = self.seat = self.curtain
        self.curtain = None

    def name(self, viewer: Seat) -> str:
        if viewer is None:
            return "the audience"
        return "the truth" if viewer is TRUTH else self._match.names[viewer]

    def secrets_of(self, viewer: Seat) -> str:
        return "every secret" if viewer is TRUTH else f"what {self.name(viewer)} knows"

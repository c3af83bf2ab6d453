"""Who gets in: by the join code, or by a token that the room gave out."""

from collections import defaultdict
from functools import partial
from typing import Any

from tabletop.room import limits
from tabletop.room.classes import Classes
from tabletop.room.limits import Allowance
from tabletop.room.people import is_same_secret

TOKENS = "token", "earlier"
"""The keys of a page's first message that can hold one: the tab's, and the browser's."""
NO_SUCH_ROOM = "There is no such room. Type the whole address from the projector."
NOT_THE_TEACHER = "This page is the teacher's. For today's link, run its cell or command again."
MAX_OWN_PHONES = 3
"""So many of one person's screens get into a full room. A dead connection lingers a while."""


class NotNow(PermissionError):
    """A refusal that may not last, so the page tries again."""


def why_not_in(classes: Classes, code: str) -> NotNow:
    """What the screens of a class that is not in the room are told."""
    if classes.offered and code in classes.offered.codes:
        return NotNow("Wait for your teacher to go on with your class.")
    return NotNow("Your class has ended. To join another, scan the code on the projector.")


class Door:
    """Checks each page. An address that keeps guessing codes has to wait, but a token never does:
    a whole school can be behind one address.
    """

    def __init__(self, classes: Classes) -> None:
        self._classes = classes
        allowance = partial(Allowance, limits.WRONG_CODES_A_SECOND, limits.WRONG_CODES_AT_ONCE)
        self._guesses: dict[str | None, Allowance] = defaultdict(allowance)

    def status(self, code: str, address: str | None) -> int:
        """The HTTP status of a code's page: 200, 404, 410 if its class has ended, or 429."""
        classes, code = self._classes, code.upper()
        if code in classes.place.ended:  # a tab that was left open is not guessing
            return 410
        if self._guesses[address].is_spent:
            return 429
        if any(is_same_secret(code, its_code) for its_code in classes.current.codes):
            return 200
        self._guesses[address].spend()
        return 404

    def admit(self, code: str, address: str | None, hello: dict[str, Any], screens: int) -> None:
        """Check a page's first message, with so many `screens` open. Raises PermissionError."""
        if any(self._lets_in(hello.get(it), hello.get("page"), screens) for it in TOKENS):
            return
        status = self.status(code, address)
        if status == 404:
            raise PermissionError(NO_SUCH_ROOM)
        if hello.get("page") not in (None, "", "projector"):
            raise PermissionError(NOT_THE_TEACHER)
        if status == 410:
            raise why_not_in(self._classes, code.upper())
        if status == 429:
            raise NotNow("Too many wrong codes. Trying again…")
        if screens >= limits.MAX_SCREENS:
            raise NotNow(f"The room is full: it serves {limits.MAX_SCREENS} screens.")

    def _lets_in(self, token: object, page: object, screens: int) -> bool:
        room, place = self._classes.current, self._classes.place
        has_space = screens < limits.MAX_SCREENS
        if not page:
            if person := room.holder_of(token):
                return has_space or person.phones < MAX_OWN_PHONES
            return has_space and token in room.returning
        if page == "projector" and has_space and place.is_projectors(token, room.code):
            return True
        return place.is_teachers(token)

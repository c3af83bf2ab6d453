"""Who is in the room."""

import secrets
import time
import unicodedata
from dataclasses import dataclass, field
from typing import NamedTuple

from tabletop.core.seating import as_read
from tabletop.room import limits


def new_token() -> str:
    return secrets.token_urlsafe(18)


def is_same_secret(given: object, secret: str) -> bool:
    return isinstance(given, str) and given.isascii() and secrets.compare_digest(given, secret)


@dataclass(eq=False)
class Person:
    """A student. `number` is for the teacher's buttons and the saved room; `token` is the phone's.

    Attributes:
        bot_plays: The teacher has let a bot play for them.
        phones: How many of their screens are connected.
        is_pretend: A rehearsal made them up, and plays for them.
        earlier: The numbers that this name or this browser has had before in the class. Whatever
            was shown to them is known to this person.
        last_seen: The `time.monotonic()` at which their last phone closed, or else at which they
            joined or the room took them up again.
    """

    number: int
    name: str
    token: str = field(default_factory=new_token, repr=False)
    bot_plays: bool = False
    phones: int = 0
    is_pretend: bool = False
    earlier: set[int] = field(default_factory=set)
    last_seen: float = field(default_factory=time.monotonic)

    @property
    def is_here(self) -> bool:
        """Is a phone of theirs connected now? A pretend student needs none."""
        return bool(self.phones) or self.is_pretend

    @property
    def seconds_until_away(self) -> float | None:
        """How much longer a dropped phone is waited for: 0 once it is away, None if it is here."""
        if self.is_here:
            return None
        return max(0, self.last_seen + limits.SECONDS_UNTIL_AWAY - time.monotonic())

    @property
    def is_away(self) -> bool:
        """Has this person had no phone connected for `limits.SECONDS_UNTIL_AWAY`?"""
        return self.seconds_until_away == 0


class Request(NamedTuple):
    """A new phone asks for this person's seat. `earlier` is as for a `Person`."""

    person: Person
    earlier: set[int]


def tidied_name(typed: str) -> str:
    """A typed name without control letters or extra spaces. Raises ValueError if it will not do."""
    printable = (c if unicodedata.category(c) not in ("Cc", "Cs") else " " for c in typed)
    name = " ".join("".join(c for c in printable if not _turns_text(c)).split())
    if not as_read(name):
        raise ValueError("Type a name.")
    if len(name) > limits.LONGEST_NAME:
        raise ValueError(f"A name has at most {limits.LONGEST_NAME} letters.")
    return unicodedata.normalize("NFC", name)


def _turns_text(letter: str) -> bool:
    """Would this letter reverse the names that follow it on the projector?"""
    return "\u202a" <= letter <= "\u202e" or "\u2066" <= letter <= "\u2069"

"""What a room refuses. docs/room.md states these."""

import time

MAX_PEOPLE = 500
MAX_SCREENS = 700
LONGEST_NAME = 24
LARGEST_MESSAGE = 16_000  # bytes
MESSAGES_A_SECOND, MESSAGES_AT_ONCE = 20, 60
WRONG_CODES_A_SECOND, WRONG_CODES_AT_ONCE = 0.5, 30
SECONDS_TO_SAY_HELLO = 10
SECONDS_UNTIL_AWAY = 60
"""How long a phone that has dropped still counts as here: a vote waits for it so long."""
SECONDS_TO_RELOAD = 3
"""How long a deal waits for a phone that has only just dropped."""
MAX_ROUNDS = 200
CLOCK_SECONDS = 5, 3600
"""The least and the most that an experiment's clock gives for a choice."""
LARGEST_UPLOAD = 400_000  # bytes, so that its parts are fewer than `MESSAGES_AT_ONCE`


class Allowance:
    """A limit on how often something may happen: so many at once, and then so many a second."""

    def __init__(self, a_second: float, at_once: int) -> None:
        self._rate, self._most = a_second, at_once
        self._left, self._then = float(at_once), time.monotonic()

    @property
    def is_spent(self) -> bool:
        now = time.monotonic()
        self._left = min(self._most, self._left + (now - self._then) * self._rate)
        self._then = now
        return self._left < 1

    def spend(self) -> None:
        self._left -= 1

"""A bot's next move, worked out apart from the match during the pause before it."""

import time
from typing import Any

from tabletop.core import CHANCE, Advice, BotError, Match, Move
from tabletop.core.bots import choose
from tabletop.core.match import dice

NEW_PLAYER_PAUSE = 0.9
SAME_PLAYER_PAUSE = 0.3


def pause_before(match: Match[Any]) -> float:
    """Seconds before the next beat. It depends only on who moves, which is no secret."""
    beats = match.beats
    again = len(beats) > 1 and match.state_at(beats[-2]).to_move == match.state.to_move
    return SAME_PLAYER_PAUSE if again else NEW_PLAYER_PAUSE


class BotMove:
    """The move of the bot, or of chance, that is to move. It holds only for its `state`."""

    def __init__(self, match: Match[Any]) -> None:
        self.state, self.began, self.pause = match.state, time.monotonic(), pause_before(match)
        self._match, self._rng = match, dice(match.seed, match.length)
        self.outcome: tuple[Move, Advice | None] | Exception | None = None

    def think(self) -> None:
        """This reads a state, which never changes, so it is safe anywhere."""
        seat = self.state.to_move
        assert seat is not None
        try:
            if seat is CHANCE:
                self.outcome = self.state.roll(self._rng), None
            else:
                self.outcome = choose(self._match.bots[seat], self.state, self._rng)
        except Exception as error:
            self.outcome = error
        except SystemExit:
            self.outcome = BotError("A bot called exit() in place of moving.")

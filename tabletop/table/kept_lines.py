"""Numbers for the lines of play. A line keeps its number when it is left and resumed."""

from bisect import bisect_left
from itertools import count
from typing import Any, TypeAlias

from tabletop.core import Match, Move

Moves: TypeAlias = tuple[Move, ...]


class LineNumbers:
    def __init__(self) -> None:
        self.present = 1
        self._kept: dict[Moves, int] = {}
        self._unused = count(2)
        self._lengths: dict[Moves, int] = {}

    def update(self, match: Match[Any]) -> None:
        if match.lines == tuple(self._kept):
            return
        history, left = match.history, self.present
        gone = [number for line, number in self._kept.items() if line == history]
        kept = {line: self._kept.get(line, 0) for line in match.lines}
        for line in [line for line in kept if not kept[line]]:
            kept[line], left = left or next(self._unused), 0
        self.present = gone[0] if gone else left or next(self._unused)
        self._kept = kept

    def labels(self, match: Match[Any]) -> dict[int, str]:
        """Return each kept line in words, by its index. Moves are counted as on the timeline."""
        history, labels = match.history, {}
        for line, number in sorted(self._kept.items(), key=lambda pair: pair[1]):
            pairs = enumerate(zip(line, history, strict=False))
            shared = next((n for n, (a, b) in pairs if a is not b), min(len(line), len(history)))
            if line not in self._lengths:
                played = Match(match.state_at(0), moves=line, wait=True)
                self._lengths[line] = len(played.beats) - 1
            fork, length = bisect_left(match.beats[:-1], shared), self._lengths[line]
            labels[match.lines.index(line)] = f"Line {number}: forks at {fork}, ends at {length}"
        return labels

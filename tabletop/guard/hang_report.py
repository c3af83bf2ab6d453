"""The last resort, for a bot such as `sum(itertools.count())`.

That loop never leaves C, so no other thread of its process runs, the guard's included. In a worker
process, `faulthandler` ends the worker instead, and a small file says which move it was stuck on.
"""

import faulthandler
import mmap
import os
import re
import struct
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, TypeAlias

from tabletop.guard.tracebacks import Line, innermost

Stuck: TypeAlias = dict[tuple[int, int], Line | None]
"""The moves that ended a worker: {(game's number, moves played): the bot's line}."""

_MOVE = struct.Struct("qq")
_FRAME = re.compile(r'File "(.*)", line (\d+) in (.*)')


class HangReport:
    def __init__(self, move: mmap.mmap, stacks: IO[bytes], seconds: float) -> None:
        self._move, self._stacks, self._seconds = move, stacks, seconds

    def note(self, game: int, moves: int) -> None:
        _MOVE.pack_into(self._move, 0, game, moves)

    def postpone(self) -> None:
        """Unless this is called again in time, write down every stack and end the process."""
        faulthandler.dump_traceback_later(min(self._seconds + 2, 1e6), file=self._stacks, exit=True)


@contextmanager
def hang_report(folder: str | None, seconds: float) -> Iterator[HangReport | None]:
    if folder is None:
        yield None
        return
    path = Path(folder, str(os.getpid()))
    with open(f"{path}.move", "w+b") as file, open(f"{path}.stacks", "wb") as stacks:
        file.truncate(_MOVE.size)
        with mmap.mmap(file.fileno(), _MOVE.size) as move:
            try:
                yield HangReport(move, stacks, seconds)
            finally:
                faulthandler.cancel_dump_traceback_later()


def read_hang_reports(folder: str) -> Stuck:
    stuck: Stuck = {}
    for path in Path(folder).glob("*.stacks"):
        # The newest thread is told first, and a stack innermost first.
        threads = _unescaped(path.read_text(encoding="ascii", errors="replace")).split("\n\n")
        if asking := [thread for thread in threads if " in _ask\n" in thread]:
            lines = [Line(file, int(n), name) for file, n, name in _FRAME.findall(asking[0])]
            game, moves = _MOVE.unpack(path.with_suffix(".move").read_bytes())
            stuck[game, moves] = innermost(reversed(lines))
    return stuck


def _unescaped(text: str) -> str:
    """Undo `faulthandler`'s escapes of other letters, but keep a Windows path's backslashes."""
    escape = r"\\(x[89a-f][0-9a-f]|u[0-9a-f]{4})"
    return re.sub(escape, lambda found: chr(int(found[1][1:], 16)), text)

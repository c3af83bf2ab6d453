"""This checkout beside another. Each plays in a process of its own, and they take turns."""

import os
import random
import subprocess
import sys
import time
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from measuring import our_game

import tabletop

ROOT = Path(__file__).parents[1]


@contextmanager
def checkout(where: str) -> Iterator[Path]:
    """A folder that holds the package: the one named, or a commit unpacked."""
    if Path(where, "tabletop").is_dir():
        yield Path(where).resolve()
        return
    command = ["git", "archive", "--format=zip", "--end-of-options", where, "tabletop"]
    archive = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE)
    if archive.returncode:
        raise SystemExit(f"{where!r} is neither a checkout's folder nor a commit.")
    with TemporaryDirectory() as folder:
        zipfile.ZipFile(BytesIO(archive.stdout)).extractall(folder)
        yield Path(folder).resolve()


@contextmanager
def player(folder: Path, game: str, players: int, bots: str) -> Iterator[Callable[[int], float]]:
    """A function that plays the game of one seed with that folder's code, and gives its seconds."""
    command = [sys.executable, __file__, str(folder), game, str(players), bots]
    environment = os.environ | {"PYTHONPATH": str(folder)}
    pipe = subprocess.PIPE
    with subprocess.Popen(command, env=environment, stdin=pipe, stdout=pipe, text=True) as process:

        def play(seed: int) -> float:
            print(seed, file=process.stdin, flush=True)
            return float(process.stdout.readline())

        yield play


def _serve(folder: str, name: str, players: str, bots: str) -> None:
    assert Path(tabletop.__file__).is_relative_to(folder), f"{folder} was not the one imported"
    game = getattr(tabletop, name).Game(int(players))
    work = our_game(game, game.default_bot if bots == "default" else None)
    for seed in sys.stdin:
        began = time.process_time()
        work(random.Random(int(seed)))
        print(time.process_time() - began, flush=True)


if __name__ == "__main__":
    _serve(*sys.argv[1:])

"""Gambit's files: `.efg` holds a game's tree, and `.nfg` a table of payoffs."""

import os
import warnings
from dataclasses import replace

from tabletop import kit
from tabletop.files.errors import LoadWarning
from tabletop.files.gambit.game import Efg, parsed
from tabletop.files.gambit.parsing import Tree
from tabletop.files.limits import MAX_GAMBIT_BYTES
from tabletop.files.saving import naming
from tabletop.files.text import decode, read_bytes


def read_gambit(path: str | os.PathLike[str]) -> kit.Game:
    """Return the game in an `.efg` or `.nfg` file, with its payoffs and odds as exact fractions.

    Raises `LoadError`, with the line and the cause, or OSError if the file cannot be read.
    """
    with naming(path):
        game, notes = game_in(decode(read_bytes(path, MAX_GAMBIT_BYTES)))
    for note in notes:
        warnings.warn(note, LoadWarning, stacklevel=2)
    return game


def game_in(text: str) -> tuple[kit.Game, tuple[str, ...]]:
    """Return the game in a Gambit file's text, and any notes on it. Raises `LoadError`."""
    read = parsed(text)
    title, names, comment, notes = read.heading
    game: kit.Game
    if isinstance(read, Tree):
        game = Efg(len(names), called=title, seats=names, comment=comment, text=text)
    else:
        game = replace(kit.matrix(read.payoffs, title=title, names=names), comment=comment)
    return game, tuple(notes)

"""Saved games, share codes, autosaves and Gambit's files. Reading one never runs code from it."""

from tabletop.files.autosave import Autosaves, Resumable, Unfinished
from tabletop.files.errors import LoadError, LoadWarning, SaveError
from tabletop.files.gambit import read_gambit, write_gambit
from tabletop.files.record import Restored
from tabletop.files.saving import (
    file_name,
    from_code,
    from_text,
    load,
    read_layout,
    restore,
    save,
    to_code,
    to_text,
)
from tabletop.files.text import decode, read_text

__all__ = [
    "Autosaves",
    "LoadError",
    "LoadWarning",
    "Restored",
    "Resumable",
    "SaveError",
    "Unfinished",
    "decode",
    "file_name",
    "from_code",
    "from_text",
    "load",
    "read_gambit",
    "read_layout",
    "read_text",
    "restore",
    "save",
    "to_code",
    "to_text",
    "write_gambit",
]

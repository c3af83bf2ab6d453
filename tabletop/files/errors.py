"""What can go wrong with a file or a code."""

import reprlib


class LoadError(ValueError):
    """A saved game, a code or a layout could not be read. The message gives place and cause."""


class SaveError(OSError):
    """A game could not be written. Whatever the file held before is still there."""

    def __str__(self) -> str:
        return self.strerror or super().__str__()


class LoadWarning(UserWarning):
    """A game was read, but not quite as it was saved: the default bot took a seat over, say."""


def quoted(value: object) -> str:
    """A value from a file, short and printable enough for a message."""
    return reprlib.repr(value)

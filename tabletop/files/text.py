"""Text files as editors save them."""

import codecs
import os
from pathlib import Path

from tabletop.files.errors import LoadError
from tabletop.files.limits import MOST_BYTES

# UTF-32 comes first, because its little-endian mark begins like UTF-16's.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8",
}
_NOT_TEXT = {
    b"PK\x03\x04": "a zip archive or an office document",
    b"{\\rtf": "rich text (RTF)",
    b"%PDF": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
}
WESTERN = "cp1252"
"""What Windows editors in the West call "ANSI": the guess for bytes that are not Unicode."""


def read_text(path: str | os.PathLike[str]) -> str:
    """The text of a file, whatever its encoding and line ends."""
    return decode(read_bytes(path))


def read_bytes(path: str | os.PathLike[str], most: int = MOST_BYTES) -> bytes:
    """A file's bytes. One that is too large is refused without being read whole."""
    with Path(path).expanduser().open("rb") as file:
        data = file.read(most + 1)
    if len(data) > most:
        raise too_large(most)
    return data


def decode(data: str | bytes | bytearray | memoryview) -> str:
    r"""Text with `\n` line ends and no byte order mark, from UTF-8, UTF-16, UTF-32 or "ANSI".

    >>> decode("1##2\r\n".encode("utf-16"))
    '1##2\n'
    """
    if not isinstance(data, str | bytes | bytearray | memoryview):
        raise LoadError(f"This needs text or bytes, not a {type(data).__name__}.")
    if len(data) > MOST_BYTES:
        raise too_large(MOST_BYTES)
    text = data if isinstance(data, str) else _decoded(bytes(data))
    return text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")


def encoding_of(data: bytes) -> str:
    """The encoding, told by the byte order mark or by where the zero bytes fall."""
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return encoding
    zeros = tuple(byte == 0 for byte in data[:4])
    match zeros:
        case (True, True, True, False):
            return "utf-32-be"
        case (False, True, True, True):
            return "utf-32-le"
        case (True, False, *_):
            return "utf-16-be"
        case (False, True, *_):
            return "utf-16-le"
    try:
        codecs.getincrementaldecoder("utf-8")().decode(data)  # lets a cut-off last letter pass
    except UnicodeDecodeError:
        return WESTERN
    return "utf-8"


def _decoded(data: bytes) -> str:
    for start, kind in _NOT_TEXT.items():
        if data.startswith(start):
            raise LoadError(f"This is {kind}, not plain text.")
    encoding = encoding_of(data)
    try:
        # Half a letter at the very end is dropped: the parser says where the text breaks off.
        errors = "replace" if encoding == WESTERN else "strict"
        return codecs.getincrementaldecoder(encoding)(errors).decode(data)
    except UnicodeDecodeError as error:
        raise LoadError(
            f"Byte {error.start + 1:,} is not {encoding.upper()} text like the rest of the file."
        ) from None


def too_large(most: int) -> LoadError:
    return LoadError(f"This is too large to read: the limit is {most:,} bytes.")

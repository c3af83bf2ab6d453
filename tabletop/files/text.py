"""Text files as editors save them."""

import codecs
import json
import os
from pathlib import Path

from tabletop.files.errors import LoadError
from tabletop.files.limits import MOST_BYTES

_NOT_TEXT = {
    b"PK\x03\x04": "a zip archive or an office document",
    b"{\\rtf": "rich text (RTF)",
    b"%PDF": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
}
WESTERN = "cp1252"
"""What Windows editors in the West call "ANSI": the guess for bytes that are not Unicode."""
_UNICODE = [
    "utf-8",
    "utf-8-sig",
    "utf-16",
    "utf-16le",
    "utf-16be",
    "utf-32",
    "utf-32le",
    "utf-32be",
]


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
    return decode_with_encoding(data)[0]


def decode_with_encoding(data: str | bytes | bytearray | memoryview) -> tuple[str, str | None]:
    """The text, and the encoding that it was read in. That is None if it was text already."""
    if not isinstance(data, str | bytes | bytearray | memoryview):
        raise LoadError(f"This needs text or bytes, not a {type(data).__name__}.")
    if len(data) > MOST_BYTES:
        raise too_large(MOST_BYTES)
    text, encoding = (data, None) if isinstance(data, str) else _decoded(bytes(data))
    text = text.lstrip("\ufeff").rstrip("\x1a\0")  # a crash can leave zeros at the end of a file
    return text.replace("\r\n", "\n").replace("\r", "\n"), encoding


def _decoded(data: bytes) -> tuple[str, str]:
    import chardet  # slow to import, and only reading needs it

    for start, kind in _NOT_TEXT.items():
        if data.startswith(start):
            raise LoadError(f"This is {kind}, not plain text.")
    found = chardet.detect(
        data, include_encodings=[*_UNICODE, WESTERN], max_bytes=MOST_BYTES, compat_names=False
    )
    # chardet takes a short text with one control byte, such as a last Ctrl-Z, for binary.
    encoding = found["encoding"] or json.detect_encoding(data)
    try:
        # Half a letter at the very end is dropped: the parser says where the text breaks off.
        return codecs.getincrementaldecoder(encoding)().decode(data), encoding
    except UnicodeDecodeError as error:
        raise LoadError(
            f"Byte {error.start + 1:,} is not {encoding.upper()} text like the rest of the file."
        ) from None


def too_large(most: int) -> LoadError:
    return LoadError(f"This is too large to read: the limit is {most:,} bytes.")

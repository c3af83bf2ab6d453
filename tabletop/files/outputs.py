"""Writing results, such as marks, without overwriting a file that the teacher has since edited.

A receipt, among the autosaves, says what each was when it was written. That tells an old result,
which may be replaced, from somebody's work, which may not.
"""

import hashlib
import os
from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import Path

from tabletop.files import atomic
from tabletop.files.autosave import Autosaves
from tabletop.files.errors import SaveError

MAX_COPIES = 100


def write(path: str | os.PathLike[str], content: str | bytes) -> Path:
    """Write a file, or one beside it if that one has been changed or is open in a program.

    Returns the path that was written, such as `marks (2).csv`. Raises `SaveError` if none can be.
    """
    wanted = Path(path).expanduser()
    data = content.encode() if isinstance(content, str) else content
    failure = SaveError(None, f"Could not save {wanted.name}, nor any file beside it.")
    for target in _names_for(wanted):
        if _is_free(target, {_digest(data), _digest(b"")}):
            try:
                atomic.write(target, data)
            except SaveError as error:  # Windows lets nobody replace a file that is open
                if not target.is_file():
                    raise
                failure = error
                continue
            with suppress(OSError):  # without a receipt, the file is merely kept
                (receipt := _receipt(target)).parent.mkdir(parents=True, exist_ok=True)
                receipt.write_text(_digest(data), encoding="ascii")
            return target
    raise failure


def why_beside(wanted: str | os.PathLike[str], written: Path) -> str:
    """Return a sentence that says why `write` took another name, or "" if it did not."""
    if Path(wanted).name == written.name:
        return ""
    return f"{wanted} has been changed or is open, so it is kept. The new one is {written}."


def remove_others(folder: Path, current: Collection[Path]) -> None:
    """Delete a folder's older results, but none that somebody has changed."""
    for path in [*folder.iterdir()]:
        if path not in current and _is_free(path, set()):
            with suppress(OSError):
                _receipt(path).unlink()
                path.unlink()


def _names_for(path: Path) -> Iterator[Path]:
    yield path
    for number in range(2, MAX_COPIES):
        yield path.with_stem(f"{path.stem} ({number})")


def _is_free(path: Path, harmless: set[str]) -> bool:
    """Can this file be replaced with no loss?

    It can if it is closed, and is as we wrote it or has one of the `harmless` digests.
    """
    if not path.is_file():
        return True
    locks = f"~${path.name}", f".~lock.{path.name}#"  # Excel's and LibreOffice's
    if any(path.with_name(lock).exists() for lock in locks):
        return False
    try:
        digest = _digest(path.read_bytes())
        return digest in harmless or digest == _receipt(path).read_text(encoding="ascii")
    except OSError:
        return False


def _receipt(path: Path) -> Path:
    return Autosaves().folder / "receipts" / _digest(os.fsencode(path.resolve()))


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()

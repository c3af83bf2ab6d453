"""Files that are written for a teacher, and that she may go on to change.

A hidden file of receipts says what each was when it was written. That tells an old result, which
may be replaced, from somebody's work, which may not.
"""

import hashlib
import json
import os
from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import Path

from tabletop.files import atomic
from tabletop.files.errors import SaveError

RECEIPTS = ".tabletop-written.json"
MAX_COPIES = 100


def write(path: str | os.PathLike[str], content: str | bytes) -> Path:
    """Write a file, or one beside it if that one has been changed or is open in a program.

    Returns the path that was written, such as `marks (2).csv`. Raises `SaveError` if none can be.
    """
    wanted = Path(path).expanduser()
    data = content.encode() if isinstance(content, str) else content
    receipts = _read_receipts(wanted.parent)
    failure = SaveError(None, f"Could not save {wanted.name}, nor any file beside it.")
    for target in _names_for(wanted):
        if _is_free(target, {receipts.get(target.name), _digest(data), _digest(b"")}):
            try:
                atomic.write(target, data)
            except SaveError as error:  # Windows lets nobody replace a file that is open
                if not target.is_file():
                    raise
                failure = error
                continue
            _write_receipts(wanted.parent, receipts | {target.name: _digest(data)})
            return target
    raise failure


def why_beside(wanted: str | os.PathLike[str], written: Path) -> str:
    """A sentence if `write` had to take another name, and otherwise nothing."""
    if Path(wanted).name == written.name:
        return ""
    return f"{wanted} has been changed or is open, so it is kept. The new one is {written}."


def remove_others(folder: Path, current: Collection[Path]) -> None:
    """Delete a folder's older results, but none that somebody has changed."""
    receipts = _read_receipts(folder)
    for path in [*folder.iterdir()]:
        if path not in current and path.name in receipts and _is_free(path, {receipts[path.name]}):
            with suppress(OSError):
                path.unlink()
                del receipts[path.name]
    _write_receipts(folder, receipts)


def _names_for(path: Path) -> Iterator[Path]:
    yield path
    for number in range(2, MAX_COPIES):
        yield path.with_stem(f"{path.stem} ({number})")


def _is_free(path: Path, expendable: set[str | None]) -> bool:
    locks = f"~${path.name}", f".~lock.{path.name}#"  # Excel's and LibreOffice's
    if not path.is_file():
        return True
    try:
        is_ours = _digest(path.read_bytes()) in expendable
    except OSError:
        return False
    return is_ours and not any(path.with_name(lock).exists() for lock in locks)


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _read_receipts(folder: Path) -> dict[str, str]:
    try:
        return dict(json.loads((folder / RECEIPTS).read_bytes()))
    except (OSError, ValueError, TypeError):
        return {}


def _write_receipts(folder: Path, receipts: dict[str, str]) -> None:
    with suppress(OSError):  # without a receipt, a file is merely kept
        atomic.write(folder / RECEIPTS, json.dumps(receipts, indent=1))

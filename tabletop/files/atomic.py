"""Writing a file so that it is either all there or as it was before."""

import errno
import glob
import os
import secrets
import shutil
import time
from contextlib import suppress
from pathlib import Path

from tabletop.files.errors import SaveError

PART = ".part"
"""The ending of a file that is still being written."""

_CAUSES = {
    errno.ENOSPC: "the disk is full",
    errno.EDQUOT: "your share of the disk is full",
    errno.EFBIG: "the file would be larger than is allowed here",
    errno.ENOENT: "its folder does not exist",
    errno.EISDIR: "that is a folder",
    errno.EACCES: "you may not write there",
    errno.EROFS: "the disk is read-only",
}
_ABANDONED_AFTER_SECONDS = 60


def write(path: str | os.PathLike[str], content: str | bytes) -> None:
    """Write beside the file, then swap the two: a crash or a full disk costs only the new one."""
    target = Path(os.path.realpath(Path(path).expanduser()))  # a link stays a link
    part = target.parent / f"{_part_prefix(target)}{secrets.token_hex(4)}{PART}"
    try:
        if target.exists() and not target.is_file():
            raise OSError(errno.EISDIR if target.is_dir() else errno.EINVAL, "it is not a file")
        if target.exists() and not os.access(target, os.W_OK):
            raise OSError(errno.EPERM, "it is read-only")
        with part.open("xb") as file:
            file.write(content.encode("utf-8") if isinstance(content, str) else content)
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):
            shutil.copymode(target, part)
        _swap(part, target)
    except OSError as error:
        raise failure(target, error) from error
    finally:
        with suppress(OSError):
            part.unlink()
    _sweep(target)


def failure(target: Path, error: OSError) -> SaveError:
    cause = _CAUSES.get(error.errno or 0, error.strerror or str(error))
    kept = " The last good save is still there." if os.path.isfile(target) else ""
    return SaveError(error.errno, f"Could not save {target.name}: {cause}.{kept}")


def parts(target: Path) -> list[Path]:
    """What saves of this file have left behind by being killed half-way."""
    return list(target.parent.glob(f"{glob.escape(_part_prefix(target))}????????{PART}"))


def _part_prefix(target: Path) -> str:
    return f".{target.name[:50]}."


def _swap(part: Path, target: Path) -> None:
    for pause in (0.02, 0.1, 0.3):
        try:
            return os.replace(part, target)
        except PermissionError:  # on Windows, a virus scanner may hold the file for a moment
            time.sleep(pause)
    return os.replace(part, target)


def _sweep(target: Path) -> None:
    with suppress(OSError):
        for part in parts(target):
            if time.time() - part.stat().st_mtime > _ABANDONED_AFTER_SECONDS:
                part.unlink()

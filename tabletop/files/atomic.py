"""Writing a file so that it is either all there or as it was before."""

import errno
import os
import secrets
import shutil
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


def write(path: str | os.PathLike[str], content: str | bytes) -> None:
    """Write a file whole or not at all, by way of a temporary one. Raises `SaveError`."""
    target = Path(os.path.realpath(Path(path).expanduser()))  # a link stays a link
    part = target.parent / f"{part_prefix(target)}{secrets.token_hex(4)}{PART}"
    try:
        # `os.replace` asks only the folder, and would replace a read-only file or a device.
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
        os.replace(part, target)
    except OSError as error:
        raise failure(target, error) from error
    finally:
        with suppress(OSError):
            part.unlink()


def failure(target: Path, error: OSError) -> SaveError:
    """Return the `SaveError` that says in plain words why this file was not written."""
    cause = _CAUSES.get(error.errno or 0, error.strerror or str(error))
    kept = " The last good save is still there." if os.path.isfile(target) else ""
    return SaveError(error.errno, f"Could not save {target.name}: {cause}.{kept}")


def part_prefix(target: Path) -> str:
    """Return how the names of this file's temporary files start.

    A killed write leaves one behind.
    """
    return f".{target.name[:50]}."

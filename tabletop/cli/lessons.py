"""`tabletop` and `tabletop lessons`: copies of the notebooks to work on."""

import argparse
import hashlib
import json
import os
from collections.abc import Sequence
from pathlib import Path

from tabletop.cli.options import Commands
from tabletop.core.seats import counted, listing
from tabletop.files import atomic, course
from tabletop.files.course import START
from tabletop.jupyter import servers

FOLDER_SETTING = "TABLETOP_LESSONS"

_SOLUTION = "<details><summary><b>A solution</b>"
_RECEIPTS = ".tabletop-lessons.json"
"""What each copy was when it was written, which tells an old edition from somebody's work."""


def add_to(commands: Commands) -> None:
    parser = commands.add_parser(
        "open",
        help="open the lessons in JupyterLab (the default)",
        description="Copy the lessons to a folder, keeping any work that is there, and open them "
        "in JupyterLab. Other options, such as --no-browser and --port=8890, go to JupyterLab.",
        allow_abbrev=False,
    )
    parser.add_argument(
        "--folder",
        metavar="DIR",
        help=f"where the copies live (default: {FOLDER_SETTING}, or ~/tabletop-lessons)",
    )
    parser.add_argument("--solved", action="store_true", help="the teacher's copies")
    parser.set_defaults(run=_open, server_options=[])

    parser = commands.add_parser(
        "lessons",
        help="write copies of the lessons to a folder",
        description="Write the students' notebooks. A file that somebody has changed is kept.",
    )
    parser.add_argument("folder", metavar="DIR")
    parser.add_argument(
        "--only", nargs="+", default=[], metavar="LESSON", help="by file number or word: 07 monty"
    )
    edition = parser.add_mutually_exclusive_group()
    edition.add_argument("--solved", action="store_true", help="the teacher's copies")
    edition.add_argument("--no-solutions", action="store_true", help="keep only the hints")
    edition.add_argument("--worksheets", action="store_true", help="pages to print, instead")
    parser.set_defaults(run=_lessons)


def _lessons(chosen: argparse.Namespace) -> None:
    if not chosen.worksheets:
        _hand_out(Path(chosen.folder), chosen.solved, chosen.only, not chosen.no_solutions)
        return
    from tabletop.lessons import worksheets  # slow to import, so not for --help

    names = [Path(name).stem for name in _picked(False, chosen.only)]
    pages = {f"{name}.html": worksheets.page(name) for name in names if name in worksheets.NAMES}
    if not pages:
        raise ValueError("Only the lessons, from 04 on, have worksheets.")
    folder = _folder(Path(chosen.folder))
    written, kept = _write(folder, {name: text.encode() for name, text in pages.items()}, False)
    _report(folder, "worksheet", written, kept)


def _open(chosen: argparse.Namespace) -> None:
    usual = os.environ.get(FOLDER_SETTING) or "~/tabletop-lessons"
    if chosen.solved:
        usual += "-solved"
    folder = _hand_out(Path(chosen.folder or usual), chosen.solved)
    servers.run_lab(folder, START, chosen.server_options)


def _hand_out(folder: Path, solved: bool, only: Sequence[str] = (), solutions: bool = True) -> Path:
    folder = _folder(folder)
    _report(folder, "notebook", *write_copies(folder, solved, only, solutions))
    from tabletop.jupyter.trust import trust  # slow to import, so not for --help

    if untrusted := trust({folder / name: path for name, path in _picked(solved, only).items()}):
        names = listing(path.name for path in untrusted)
        print(f"Not trusted, so outputs look plain until they are run: {names}.")
        print("If the work in one is your own, run `jupyter trust` on it.", flush=True)
    return folder


def _folder(folder: Path) -> Path:
    folder = folder.expanduser().absolute()
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"{folder} is a file. The lessons need a folder.")
    return folder


def _report(folder: Path, kind: str, written: list[str], kept: list[str]) -> None:
    done = f"Wrote {counted(len(written), kind)} to" if written else "Nothing new to write to"
    print(f"{done} {folder}", flush=True)
    if kept:
        print(f"Kept as you left them: {listing(kept)}. Delete one to get it anew.", flush=True)


def write_copies(
    folder: Path, solved: bool = False, only: Sequence[str] = (), solutions: bool = True
) -> tuple[list[str], list[str]]:
    """Write the notebooks to a folder.

    Returns the names that were written, and those that were kept because somebody has changed them.
    """
    files = {name: source.read_bytes() for name, source in _picked(solved, only).items()}
    if not solutions:
        files = {name: _without_solutions(content) for name, content in files.items()}
    return _write(folder, files, solved)


def _write(folder: Path, files: dict[str, bytes], solved: bool) -> tuple[list[str], list[str]]:
    folder.mkdir(parents=True, exist_ok=True)
    receipts = _read_receipts(folder)
    written, kept = [], []
    for name, fresh in files.items():
        target = folder / name
        if os.path.lexists(target):
            present = target.read_bytes() if target.is_file() else b""
            if present == fresh:
                continue
            if receipts.get(name) != _receipt(present, solved):
                kept.append(name)
                continue
        atomic.write(target, fresh)
        receipts[name] = _receipt(fresh, solved)
        written.append(name)
    if written:
        atomic.write(folder / _RECEIPTS, json.dumps(receipts, indent=1))
    return written, kept


def _picked(solved: bool, only: Sequence[str]) -> dict[str, Path]:
    every, picked = course.originals(solved), set()
    for word in only:
        wanted = Path(word).stem.lower()
        found = {
            n for n in every if (n[:2] == wanted.zfill(2) if wanted.isdigit() else wanted in n)
        }
        if not found:
            raise ValueError(f"No lesson's file is {word!r}. They are {listing(course.names())}.")
        picked |= found
    return {name: path for name, path in every.items() if name in picked or not only}


def _without_solutions(content: bytes) -> bytes:
    """Return a notebook without its solutions. Each is the last fold under its exercise."""
    notebook = json.loads(content)
    for cell in notebook["cells"]:
        hints, found, _ = "".join(cell["source"]).partition(_SOLUTION)
        if found:
            cell["source"] = hints.rstrip().splitlines(keepends=True)
    return json.dumps(notebook, indent=1, ensure_ascii=False).encode() + b"\n"


def _receipt(data: bytes, solved: bool) -> str:
    return f"{'teacher' if solved else 'student'} {hashlib.sha256(data).hexdigest()}"


def _read_receipts(folder: Path) -> dict[str, str]:
    try:
        return dict(json.loads((folder / _RECEIPTS).read_bytes()))
    except (OSError, ValueError, TypeError):
        return {}

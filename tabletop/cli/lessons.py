"""`tabletop` and `tabletop lessons`: copies of the notebooks to work on."""

import argparse
import hashlib
import json
import os
from pathlib import Path

import tabletop
from tabletop.cli.options import Commands
from tabletop.core.seats import counted, listing
from tabletop.files import atomic
from tabletop.widgets.jupyter import servers

START = "00_start_here.ipynb"
FOLDER_SETTING = "TABLETOP_LESSONS"

_SOLVED = "solved"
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
    parser.add_argument("--solved", action="store_true", help="the teacher's copies")
    parser.set_defaults(run=lambda chosen: _hand_out(Path(chosen.folder), chosen.solved))


def _open(chosen: argparse.Namespace) -> None:
    usual = os.environ.get(FOLDER_SETTING) or "~/tabletop-lessons"
    folder = _hand_out(Path(chosen.folder or usual + "-solved" * chosen.solved), chosen.solved)
    servers.run_lab(folder, START, chosen.server_options)


def _hand_out(folder: Path, solved: bool) -> Path:
    folder = folder.expanduser().absolute()
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"{folder} is a file. The lessons need a folder.")
    written, kept = write_copies(folder, solved)
    done = f"Wrote {counted(len(written), 'notebook')} to" if written else "Nothing new to write to"
    print(f"{done} {folder}", flush=True)
    if kept:
        print(f"Kept as you left them: {listing(kept)}. Delete one to get it anew.", flush=True)
    from tabletop.widgets.jupyter.trust import trust  # slow to import, so not for --help

    if untrusted := trust({folder / name: path for name, path in originals(solved).items()}):
        names = listing(path.name for path in untrusted)
        print(f"Not trusted, so a reload shows pictures in place of tables: {names}.")
        print("If the work in one is your own, run `jupyter trust` on it.", flush=True)
    return folder


def write_copies(folder: Path, solved: bool = False) -> tuple[list[str], list[str]]:
    """Returns the names that were written, and those that were kept because they differ."""
    folder.mkdir(parents=True, exist_ok=True)
    receipts = _read_receipts(folder)
    written, kept = [], []
    for name, source in originals(solved).items():
        target, fresh = folder / name, source.read_bytes()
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


def originals(solved: bool = False) -> dict[str, Path]:
    """The notebooks by name. One with no exercises is the same in both editions."""
    home = notebooks_folder()
    folders = [home, home / _SOLVED] if solved else [home]
    return {path.name: path for folder in folders for path in sorted(folder.glob("*.ipynb"))}


def notebooks_folder() -> Path:
    """A wheel carries the notebooks inside the package; a checkout has them beside it."""
    package = Path(tabletop.__file__).parent
    for folder in package / "notebooks", package.parent / "notebooks":
        if (folder / START).is_file():
            return folder
    raise ValueError("The lessons are missing from this installation. Install tabletop again.")


def _receipt(data: bytes, solved: bool) -> str:
    return f"{'teacher' if solved else 'student'} {hashlib.sha256(data).hexdigest()}"


def _read_receipts(folder: Path) -> dict[str, str]:
    try:
        return dict(json.loads((folder / _RECEIPTS).read_bytes()))
    except (OSError, ValueError, TypeError):
        return {}

"""Pyodide's runtime, which comes from npm and is never committed."""

import json
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tabletop import web

ROOT = Path(__file__).resolve().parents[2]
STATIC = Path(web.__file__).with_name("static")
VERSION = "314.0.8"
"""The one that jupyterlite-pyodide-kernel was made for: raise the two together."""


class NoRuntime(Exception):
    """Says why there is none."""


def fetch() -> Path:
    """The folder that holds the npm package, and its micropip. They are downloaded once."""
    folder = ROOT / "build" / f"pyodide-{VERSION}"
    npm = shutil.which("npm")
    if not npm or not shutil.which("node"):
        raise NoRuntime("They need npm, which comes with Node.js (nodejs.org). Install that.")
    if not folder.exists():
        folder.parent.mkdir(exist_ok=True)
        with TemporaryDirectory(dir=folder.parent) as scratch:
            _run([npm, "pack", "--loglevel=error", f"pyodide@{VERSION}"], scratch)
            shutil.unpack_archive(Path(scratch, f"pyodide-{VERSION}.tgz"), scratch)
            package = Path(scratch, "package")
            lock = json.loads((package / "pyodide-lock.json").read_bytes())
            micropip = f"micropip=={lock['packages']['micropip']['version']}"
            options = "--no-deps", "--only-binary=:all:", "--python-version=3.14", "--quiet"
            _run([sys.executable, "-m", "pip", "download", *options, micropip], package)
            package.rename(folder)
    return folder


def _run(command: list[str], folder: str | Path) -> None:
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    if done.returncode:
        raise NoRuntime(f"Pyodide could not be downloaded:\n{done.stderr.strip()}\nGo online.")


def loader(runtime: Path) -> dict[str, bytes]:
    """The files that start Python, but for its standard library. `python.js` is the way in."""
    return {
        "python.js": (STATIC / "python.js").read_bytes(),
        "saves.js": (STATIC / "saves.js").read_bytes(),
        "pyodide.js": (runtime / "pyodide.mjs").read_bytes(),
        "pyodide.asm.js": (runtime / "pyodide.asm.mjs").read_bytes(),
        "pyodide.asm.wasm": (runtime / "pyodide.asm.wasm").read_bytes(),
    }

"""New Python environments, and copies of the repository to install from."""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.browser.server import PATIENCE

ROOT = Path(__file__).resolve().parents[2]
UV = shutil.which("uv")
NOT_SOURCE = [".*", "__pycache__", "site", "build", "dist", "tabletop-lessons*"]


def run(*command, **options):
    """The command's output. It must succeed."""
    done = subprocess.run(
        [str(word) for word in command],
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        timeout=900,
        **options,
    )
    assert done.returncode == 0, f"{command}\n{done.stdout[-3000:]}\n{done.stderr[-3000:]}"
    return done.stdout


def copy_of_repository(folder):
    """The working files as they are, committed or not."""
    shutil.copytree(ROOT, folder, ignore=shutil.ignore_patterns(*NOT_SOURCE))
    shutil.copy(ROOT / ".gitignore", folder)
    return folder


def committed(folder):
    if not shutil.which("git"):
        pytest.skip("This test needs git.")
    who = "-c", "user.name=test", "-c", "user.email=test@example.invalid"
    run("git", "init", "--quiet", cwd=folder)
    run("git", "add", "--all", cwd=folder)
    run("git", *who, "-c", "commit.gpgsign=false", "commit", "--quiet", "-m", "Test", cwd=folder)
    return folder


def new_environment(folder, python=sys.executable, with_pip=False):
    """Returns its Python."""
    if UV:
        run(UV, "venv", "--python", python, *["--seed"] * with_pip, folder)
    else:
        run(python, "-m", "venv", folder)
    return folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install(python, *requirements, **options):
    installer = (
        [UV, "pip", "install", "--python", python] if UV else [python, "-m", "pip", "install"]
    )
    run(*installer, *requirements, **options)


def find_python(version):
    """A Python of this version, such as "3.13": this one, or one from the PATH, pyenv or uv."""
    candidates = [sys.executable, shutil.which(f"python{version}")]
    pyenv = Path(os.environ.get("PYENV_ROOT", Path.home() / ".pyenv"))
    candidates += sorted(pyenv.glob(f"versions/{version}.*/bin/python"))
    if UV:
        found = subprocess.run([UV, "python", "find", version], capture_output=True, text=True)
        candidates.append(found.stdout.strip())
    for python in filter(None, candidates):
        said = subprocess.run([python, "--version"], capture_output=True, text=True).stdout
        if said.startswith(f"Python {version}."):
            return python
    return pytest.skip(f"This test needs a Python {version} on the PATH, or from pyenv or uv.")


@contextmanager
def serving(command, log, **options):
    """A server that is stopped at the end, as Ctrl-C would."""
    with log.open("wb") as output:
        words = [str(word) for word in command]
        process = subprocess.Popen(words, stdout=output, stderr=output, **options)
    try:
        yield process
    finally:
        process.terminate()
        try:
            process.wait(PATIENCE)
        except subprocess.TimeoutExpired:
            process.kill()

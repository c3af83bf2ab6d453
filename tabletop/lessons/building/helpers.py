"""The files that go with a lesson's copies: those beside it that its cells import or name.

Nothing else is ever copied, since a teacher's folder also holds her drafts and her answers.
"""

import ast
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath
from urllib.parse import unquote

from tabletop.lessons.building import markers
from tabletop.lessons.building.cells import BuildError, may_be_a_lesson, text_of

_LINKED = re.compile(r"""\]\(<?([^)>"#]+)|(?:src|href)=["']([^"'#]+)|`([^`\n]+\.(?!py`)\w+)`""")
_RUN = re.compile(r"^\s*%run\s+(?:-\w\s+)*(\S+)", re.MULTILINE)
_TAKE_A_FOLDER = ("Path", "join", "listdir", "scandir", "walk")
_TEACHERS = re.compile(r".*\.(ipynb|pyc|plan\.md|worksheet\.md)", re.IGNORECASE)
_HAS_A_MARKER = re.compile(r"(?i)(begin|end)[\s_]+(solution|hidden|mark)")


def files_for(
    folder: Path, code: Iterable[str], prose: Iterable[str], is_solved: bool
) -> dict[str, bytes]:
    """Return the files that some cells need, by their paths in the folder.

    Unless it `is_solved`, a file loses what it has between markers, as a cell does.
    """
    linked = (unquote("".join(it)).strip() for text in prose for it in _LINKED.findall(text))
    waiting = [path for name in linked for path in _named(folder, name)]
    waiting += (path for source in code for path in _used_by(source, folder))
    files: dict[str, bytes] = {}
    while waiting:
        path = waiting.pop()
        name = path.relative_to(folder).as_posix()
        if name in files:
            continue
        files[name] = path.read_bytes() if is_solved else _for_students(path)
        if path.suffix == ".py":
            source = text_of(path) if is_solved else without_solutions(path)
            waiting += _used_by(source, folder, path)
    return dict(sorted(files.items()))


def modules_of(source: str, folder: Path, home: Path | None = None) -> Iterator[Path]:
    """Yield the modules in a folder that some code imports or runs. `home` is the code's file."""
    names = [name.removesuffix(".py").replace("/", ".") for name in _RUN.findall(source)]
    for node in ast.walk(markers.parsed(source)):
        if isinstance(node, ast.Import):
            names += (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            above = home.relative_to(folder).parts[: -node.level] if home else ()
            names += (".".join([*above, node.module or "", it.name]) for it in node.names)
    for name in names:
        path = folder
        for part in filter(None, name.split(".")):
            path /= part
            yield from filter(Path.is_file, [path.with_name(f"{part}.py"), path / "__init__.py"])


def _used_by(source: str, folder: Path, home: Path | None = None) -> Iterator[Path]:
    yield from modules_of(source, folder, home)
    for node in ast.walk(markers.parsed(source)):
        match node:
            case ast.Constant(value=str(name)):
                yield from _named(folder, name)
            case ast.JoinedStr(values=values):
                pieces = (str(it.value) if isinstance(it, ast.Constant) else "*" for it in values)
                yield from _named(folder, re.sub(r"\*+", "*", "".join(pieces)))
            case ast.Call(func=function, args=[ast.Constant(value=str(name)), *_]):
                if ast.unparse(function).rpartition(".")[2] in _TAKE_A_FOLDER:
                    yield from _named(folder, f"{name}/")


def _named(folder: Path, name: str) -> list[Path]:
    """The files that a text names: as "cats.csv", "cats-*.csv" or "data/"."""
    path = PurePosixPath(name.replace("\\", "/"))
    if not path.parts or path.is_absolute() or ".." in path.parts or ":" in name:
        return []
    with suppress(OSError, ValueError):  # most texts are no file's name
        if name.endswith("/") and (folder / path).is_dir():
            found = _within(folder / path, "**/*")
        elif "*" in name:
            is_narrow = len(path.parts) > 1 or re.fullmatch(r"\.(?!py$|md$)\w+", path.suffix)
            found = _within(folder, str(path)) if is_narrow and path.parts[0] != "*" else []
        else:
            found = [folder / path] if (folder / path).is_file() else []
        found = [it for it in found if it.suffix != ".py" or it == folder / path]
        return [it for it in found if not _TEACHERS.fullmatch(it.name) and not may_be_a_lesson(it)]
    return []


def _within(folder: Path, pattern: str) -> list[Path]:
    return [
        path
        for path in sorted(folder.glob(pattern))
        if path.is_file() and not any(it.startswith(".") for it in path.relative_to(folder).parts)
    ]


def _for_students(path: Path) -> bytes:
    data = path.read_bytes()
    has_a_marker = _HAS_A_MARKER.search(data.replace(b"\0", b"").decode("latin-1"))
    return f"{without_solutions(path)}\n".encode() if has_a_marker else data


def without_solutions(path: Path) -> str:
    """Return a file's text without what it has between markers. Raises `BuildError`."""
    text = text_of(path)
    try:
        return markers.for_students(markers.parts_of(text), path.suffix == ".py")
    except ValueError as error:
        raise BuildError(f"{path.name}: {error}") from None

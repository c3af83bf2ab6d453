"""Packages for the browser, taken from this environment so that they match its widgets' scripts."""

import io
import json
import re
import shutil
import subprocess
import tarfile
import zipfile
from collections.abc import Iterable, Mapping
from functools import cache
from importlib import metadata
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

import zstandard
from chardet.models._format import read_models, write_model_artifacts
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

import tabletop

Files = dict[str, bytes]

OURS = "tabletop-cats"
_BROWSER = {
    "sys_platform": "emscripten",
    "platform_system": "Emscripten",
    "python_version": "3.14",
    "python_full_version": "3.14.2",
    "extra": "",
}
_UNUSED_FOLDERS = {"..", "__pycache__", "tests"}
_UNUSED_ENDINGS = {".so", ".pyd", ".pyi", ".map"}  # each compiled module has its source beside it


@cache
def files_of(name: str) -> Files:
    package = metadata.distribution(name)
    if name == OURS:  # an editable install lists no files
        home = Path(tabletop.__file__).parents[1]
        paths = {path.relative_to(home): path for path in (home / "tabletop").rglob("*")}
        facts = {f"tabletop_cats-{package.version}.dist-info/METADATA": _facts(package)}
    else:
        paths = {
            Path(path): Path(str(path.locate()))
            for path in package.files or ()
            if path.name not in ("RECORD", "direct_url.json")
        }
        facts = {}
    found = facts | {
        path.as_posix(): file.read_bytes()
        for path, file in sorted(paths.items())
        if file.is_file()
        and path.suffix not in _UNUSED_ENDINGS
        and not _UNUSED_FOLDERS & {*path.parts}
    }
    return _with_fewer_models(found) if name == "chardet" else found


def _with_fewer_models(chardet: Files) -> Files:
    """chardet without its statistics of the encodings that the package never lets it choose."""
    with TemporaryDirectory() as scratch:
        (path := Path(scratch, "models.bin")).write_bytes(chardet["chardet/models/models.bin"])
        models = read_models(path).items()
        kept = {key: it for key, it in models if key.endswith("/cp1252") or key == "en/utf-8"}
        write_model_artifacts(kept, path)
        made = {f"chardet/models/{it.name}": it.read_bytes() for it in path.parent.iterdir()}
    return {path: it for path, it in chardet.items() if not path.endswith(".yaml")} | made


def _facts(package: metadata.Distribution) -> bytes:
    return (package.read_text("METADATA") or "").encode()


def needs(name: str) -> list[str]:
    """What a package requires in a browser."""
    wanted = map(Requirement, metadata.requires(name) or ())
    return [
        canonicalize_name(r.name) for r in wanted if not r.marker or r.marker.evaluate(_BROWSER)
    ]


def zipped(files: Mapping[str, bytes], compression: int = zipfile.ZIP_DEFLATED) -> bytes:
    """The same files give the same bytes, so a browser's copy outlasts a rebuild."""
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, content in sorted(files.items()):
            archive.writestr(zipfile.ZipInfo(name), content, compression)
    return buffer.getvalue()


def as_tar(files: Mapping[str, bytes]) -> bytes:
    """An archive that is compressed as a whole, which makes it a third smaller than a zip."""
    with tarfile.open(fileobj=(buffer := io.BytesIO()), mode="w") as archive:
        for name, content in sorted(files.items()):
            (entry := tarfile.TarInfo(name)).size = len(content)
            archive.addfile(entry, io.BytesIO(content))
    return zstandard.compress(buffer.getvalue(), level=19)


def write(folder: Path, files: Files) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def unzipped(path: Path) -> Files:
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist() if name[-1] != "/"}


def standard_library(runtime: Path) -> Files:
    return unzipped(runtime / "python_stdlib.zip")


def compiled(runtime: Path, files: Files, warm_up: str, bare: Iterable[str] = ()) -> Files:
    """Bytecode, by its source's name, for each module that `warm_up` imports in Pyodide.

    Compiling is most of what an import costs there. Packages that are named in `bare` lose their
    docstrings, and so does the standard library if "stdlib" is.
    """
    with TemporaryDirectory() as scratch:
        Path(scratch, "in.zip").write_bytes(zipped(files, zipfile.ZIP_STORED))
        task = json.dumps({"warm_up": warm_up, "bare": list(bare)})
        script = Path(__file__).with_name("compile.mjs")
        command = [shutil.which("node") or "node", script, runtime, scratch, task]
        subprocess.run(command, check=True)
        return unzipped(Path(scratch, "out.zip"))


def with_bytecode(files: Files, code: Files, unused: re.Pattern[str]) -> Files:
    """Bytecode in place of its source. Of the other files, the `unused` ones are left out."""
    kept = {f"{name}c": code[name] for name in files.keys() & code}
    return kept | {name: files[name] for name in files.keys() - code if not unused.match(name)}


def beside_source(files: Files, code: Files) -> Files:
    """For an archive that is unpacked: Python then finds the source for a traceback."""
    caches = {
        PurePosixPath(name).parent / "__pycache__" / f"{Path(name).stem}.cpython-314.pyc": code[
            name
        ]
        for name in files.keys() & code
    }
    return files | {str(name): content for name, content in caches.items()}

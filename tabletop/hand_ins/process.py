"""A hand-in, running in a process of its own. That guards against accidents, and not malice."""

import io
import json
import os
import queue
import shutil
import subprocess
import sys
import threading
import weakref
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from typing import IO, Any

from tabletop.guard.time_limits import Stopwatch

MAX_MEGABYTES = 1000
SECONDS_TO_START = 120
GRACE_SECONDS = 3
"""The process stops slow code itself, and can then name the line. After this it is killed."""
INSTALLERS = "pip", "pip3", "conda", "mamba", "micromamba", "uv"
_UNDER_HOME = "XDG_", "JUPYTER_", "JPY_", "CONDA_", "HOMEDRIVE", "HOMEPATH", "TABLETOP_ANSWERS"
"""Settings that would lead a hand-in back to the teacher's own folders."""
_lock = threading.Lock()


class Ended(Exception):
    """The process has gone, or was killed. The message goes after "it"."""

    def __init__(self, message: str, is_timeout: bool = False) -> None:
        super().__init__(message)
        self.is_timeout = is_timeout


class Process:
    """A hand-in's Python. It has a copy of the student's files and a home folder of its own.

    Args:
        files: The path that each file has in its folder, and where to copy it from.
        home: The path in that folder of the script or the notebook.
    """

    def __init__(self, files: Mapping[tuple[str, ...], Path], home: tuple[str, ...]) -> None:
        import psutil

        scratch = Path(mkdtemp(prefix="tabletop-"))
        for parts, source in files.items():
            with suppress(OSError):  # a name that this system cannot have
                (target := scratch.joinpath("work", *parts)).parent.mkdir(
                    parents=True, exist_ok=True
                )
                shutil.copyfile(source, target)
        (folder := scratch.joinpath("work", *home[:-1])).mkdir(parents=True, exist_ok=True)
        self._process = psutil.Popen(
            # -P, or a student's random.py would be taken for Python's.
            [sys.executable, "-P", "-m", "tabletop.hand_ins.runner"],
            cwd=folder,
            env=_environment(scratch),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,  # Ctrl-C is for us
        )
        self.close = weakref.finalize(self, _end, self._process, scratch)
        self._replies: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        threading.Thread(
            target=_read, args=[self._process.stdout, self._replies], daemon=True
        ).start()
        self._reply(SECONDS_TO_START)

    def call(self, function: str, *arguments: object, seconds: float) -> Any:
        """Call "module:name" there, with the runner first. Raises `Ended`."""
        with suppress(OSError, ValueError):  # it has ended, as the reply will tell
            self._process.stdin.write(_pickled((function, arguments, seconds)))
            self._process.stdin.flush()
        return self._reply(seconds)

    def _reply(self, seconds: float) -> Any:
        watch = Stopwatch(seconds + GRACE_SECONDS, self._processor_time)
        try:
            while watch.share() < 1:
                try:
                    line = self._replies.get(timeout=0.1)
                except queue.Empty:
                    self._check_memory()
                    continue
                if not line:
                    raise Ended("ended its Python")
                if line.strip():
                    self._check_memory()
                    return json.loads(line)
                watch.restart()  # an empty line says that it is still importing
            raise Ended(f"was still running after {seconds:g} s", is_timeout=True)
        except BaseException:  # after an interrupt too, or its reply would answer the next call
            self.close()
            raise

    def _processor_time(self) -> float:
        import psutil

        with suppress(psutil.Error):
            return float(sum(self._process.cpu_times()[:2]))
        return 0

    def _check_memory(self) -> None:
        import psutil

        with suppress(psutil.Error):
            if self._process.memory_info().rss > MAX_MEGABYTES * 10**6:
                raise Ended(f"used over {MAX_MEGABYTES:,} MB of memory")


def _pickled(request: object) -> bytes:
    """A request as bytes. A class from the teacher's notebook goes as `runner.own_class` says."""
    import cloudpickle

    from tabletop.hand_ins.runner import own_class

    class Pickler(cloudpickle.Pickler):  # type: ignore[misc]
        def reducer_override(self, it: Any) -> Any:
            if isinstance(it, type) and it.__module__ == "__main__":
                fields = [*getattr(it, "__dataclass_fields__", ())]
                return own_class, (it.__name__, fields, cloudpickle.dumps(it))
            return super().reducer_override(it)

    Pickler(buffer := io.BytesIO()).dump(request)
    return buffer.getvalue()


def _environment(scratch: Path) -> dict[str, str]:
    with _lock:
        home, common = scratch / "home", _common_folder().name
    for folder in "Desktop", "Documents", "Downloads", "Temp":
        (home / folder).mkdir(parents=True)
    paths = [os.path.abspath(each) for each in sys.path if each]
    inherited = {key: it for key, it in os.environ.items() if not key.startswith(_UNDER_HOME)}
    return inherited | {
        **dict.fromkeys(["HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA"], str(home)),
        **dict.fromkeys(["TMPDIR", "TEMP", "TMP"], str(home / "Temp")),
        "PATH": os.pathsep.join([common, os.environ.get("PATH", os.defpath)]),
        "PYTHONPATH": os.pathsep.join([common, *paths, str(Path(__file__).parents[2])]),
        "PYTHONHASHSEED": "0",  # so that a bot that loops over a set repeats
        "TABLETOP_SAVES": str(home / "saves"),
        "IPYTHONDIR": str(home / "ipython"),
        "MPLCONFIGDIR": os.path.join(common, "fonts"),  # whose list takes seconds to make
        "MPLBACKEND": "agg",
        "OPENBLAS_NUM_THREADS": "1",
    }


@cache
def _common_folder() -> TemporaryDirectory[str]:
    """Installers that do nothing, as programs and as modules. They hide the teacher's own."""
    folder = TemporaryDirectory(prefix="tabletop-", ignore_cleanup_errors=True)
    for name in (*INSTALLERS, f"pip3.{sys.version_info.minor}"):
        Path(folder.name, f"{name}.bat").write_text("@exit /b 0\n", encoding="ascii")
        Path(folder.name, f"{name}.py").write_text("def main(*_):\n    return 0\n", "ascii")
        Path(folder.name, name).write_text("#!/bin/sh\n", encoding="ascii")
        Path(folder.name, name).chmod(0o755)
    return folder


def _read(pipe: IO[bytes], replies: queue.SimpleQueue[bytes]) -> None:
    with pipe:
        for line in pipe:
            replies.put(line)
    replies.put(b"")


def _end(process: Any, scratch: Path) -> None:
    import psutil

    with suppress(psutil.Error):
        for each in [*process.children(recursive=True), process]:
            with suppress(psutil.Error):
                each.kill()
    with suppress(OSError):
        process.stdin.close()
    process.wait()
    shutil.rmtree(scratch, ignore_errors=True)

"""Time and peak memory of each notebook in a fresh kernel, against what Binder gives.

python benchmarks/lessons.py [WORD ...]

A lesson's solved copy is measured, since its checks do the most work. Time is the CPU time of the
kernel and any workers that it starts, so it is the time on one core. The peer, in the same run, is
a kernel that runs nothing. Exits with an error if a notebook is over a limit.
"""

import os
import sys
import tempfile
import threading
from contextlib import suppress
from pathlib import Path

import nbformat
import psutil
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import KernelManager

NOTEBOOKS = Path(__file__).resolve().parent.parent / "notebooks"
MAX_SECONDS, MAX_MEGABYTES = 30, 500


class Meter(threading.Thread):
    """Watches a process and its children."""

    def __init__(self, pid: int) -> None:
        super().__init__(daemon=True)
        self.process, self.done = psutil.Process(pid), threading.Event()
        self.seconds: dict[int, float] = {}
        self.megabytes = 0.0

    def run(self) -> None:
        while not self.done.wait(0.02):
            self.sample()

    def sample(self) -> None:
        resident = 0
        for process in [self.process, *self.process.children(recursive=True)]:
            with suppress(psutil.NoSuchProcess):
                self.seconds[process.pid] = sum(process.cpu_times()[:2])
                resident += process.memory_info().rss
        self.megabytes = max(self.megabytes, resident / 1e6)


def measure(cells: list[str]) -> tuple[float, float]:
    """CPU seconds and peak megabytes for running these cells."""
    manager = KernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    with tempfile.TemporaryDirectory() as folder:
        environment = {**os.environ, "TABLETOP_SAVES": folder, "IPYTHONDIR": folder}
        manager.start_kernel(cwd=folder, env=environment, extra_arguments=["--log-level=ERROR"])
        client, meter = manager.client(), Meter(manager.provisioner.pid)
        try:
            client.start_channels()
            client.wait_for_ready(timeout=120)
            meter.start()
            for code in cells:
                reply = client.execute_interactive(code, output_hook=lambda message: None)
                if reply["content"]["status"] != "ok":
                    sys.exit(f"{reply['content'].get('evalue')} in\n{code}")
            meter.done.set()
            meter.join()
            meter.sample()
        finally:
            meter.done.set()
            client.stop_channels()
            manager.shutdown_kernel(now=True)
    return sum(meter.seconds.values()), meter.megabytes


def main(words: list[str]) -> None:
    idle_seconds, idle_megabytes = measure([])
    print(f"{'notebook':34}{'CPU s':>7}{'ratio':>8}{'MB':>6}{'ratio':>8}")
    print(f"{'an idle kernel':34}{idle_seconds:7.1f}{1:8.1f}{idle_megabytes:6.0f}{1:8.1f}")
    over = []
    for path in sorted(NOTEBOOKS.glob("[0-9]*.ipynb")):
        if words and not any(word in path.stem for word in words):
            continue
        solved = NOTEBOOKS / "solved" / path.name
        cells = nbformat.read(solved if solved.exists() else path, 4).cells
        seconds, megabytes = measure([cell.source for cell in cells if cell.cell_type == "code"])
        times = f"{seconds:7.1f}{seconds / idle_seconds:8.1f}"
        print(f"{path.stem:34}{times}{megabytes:6.0f}{megabytes / idle_megabytes:8.1f}", flush=True)
        if seconds > MAX_SECONDS or megabytes > MAX_MEGABYTES:
            over.append(path.stem)
    if over:
        sys.exit(f"Over {MAX_SECONDS} s or {MAX_MEGABYTES} MB: {', '.join(over)}")


if __name__ == "__main__":
    main(sys.argv[1:])

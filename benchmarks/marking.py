"""Marking 30 notebooks, against merely running them: `python -m benchmarks.marking`."""

import shutil
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import joblib
import psutil

from tabletop.files import course

CLASS, YEAR, MAX_RATIO = 30, 300, 0.5
LESSONS = "05_the_town_is_a_graph", "07_eighteen_homes", "12_the_rings_half_vote"
RUN = "import sys, nbclient, nbformat; nbclient.execute(nbformat.read(sys.argv[1], 4))"


def hand_in(folder: Path, students: int) -> list[Path]:
    folder.mkdir()
    solved = course.originals(solved=True)
    return [
        Path(shutil.copy(solved[f"{LESSONS[n % 3]}.ipynb"], folder / f"Student {n}.ipynb"))
        for n in range(students)
    ]


def marked(folder: Path) -> tuple[float, float]:
    """The seconds, and the most MB that the command and its processes held together."""
    command = [sys.executable, "-m", "tabletop", "mark", folder, "--csv", f"{folder}.csv"]
    began, most = time.monotonic(), 0
    marking = psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    while marking.poll() is None:
        with suppress(psutil.Error):
            family = [marking, *marking.children(recursive=True)]
            most = max(most, sum(each.memory_info().rss for each in family))
        time.sleep(0.2)
    rows = Path(f"{folder}.csv").read_text(encoding="utf-8")
    assert rows.count(",right,") == 3 * len(list(folder.iterdir())), rows
    return time.monotonic() - began, most / 1e6


def merely_run(notebooks: list[Path]) -> float:
    def run(path: Path) -> None:
        subprocess.run([sys.executable, "-c", RUN, path], check=True, capture_output=True)

    began = time.monotonic()
    with ThreadPoolExecutor(joblib.cpu_count()) as pool:
        list(pool.map(run, notebooks))
    return time.monotonic() - began


def main() -> bool:
    with tempfile.TemporaryDirectory() as scratch:
        year, whole = Path(scratch, "year"), Path(scratch, "whole")
        hand_in(year, YEAR)
        plain = merely_run(hand_in(whole, CLASS))
        (seconds, small), (_, large) = marked(whole), marked(year)
    print(f"Running: {plain:.0f} s. Marking: {seconds:.0f} s, {seconds / plain:.2f}× that.")
    print(f"At most {small:.0f} MB with {CLASS} notebooks, and {large:.0f} MB with {YEAR}.")
    return seconds / plain > MAX_RATIO or large > 1.2 * small


if __name__ == "__main__":
    sys.exit(main())

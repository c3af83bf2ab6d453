"""From page load to the first move: the play page and the course, beside native JupyterLab.

python -m benchmarks.loading [ROUNDS]    after `python run.py site`. See benchmarks/README.md.
"""

import argparse
import gzip
import statistics
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil

from tests.browser.harness import Tab, chromium
from tests.browser.server import Server
from tests.browser.static_site import ROOT, SiteServer
from tests.install.visiting import click_a_move, run_first_cell

NATIVE, PLAY, COURSE = "native JupyterLab", "the play page", "the course in JupyterLite"
MAX_MEGABYTES = {PLAY: 8, COURSE: 16}
START = "00_start_here.ipynb"


def cpu_seconds() -> float:
    """Of the browser, Jupyter's server and its kernel, but not of what drives or serves them."""
    total = 0.0
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            if "run-driver" not in process.cmdline():
                total += sum(process.cpu_times()[:4])  # with its children that have ended
    return total


def first_move(address: str, has_cells: bool) -> tuple[float, float, float]:
    """CPU seconds, seconds and the page's gzipped MB, in a new browser with nothing cached."""
    with chromium() as browser:
        tab, fetched = Tab(browser), set()
        tab.page.on("request", lambda it: it.method == "GET" and fetched.add(it.url))
        time.sleep(2)  # the browser's own start is not counted
        cpu, began = cpu_seconds(), time.monotonic()
        tab.page.goto(address)
        if has_cells:
            run_first_cell(tab)
        click_a_move(tab, "neko")
        cpu, seconds = cpu_seconds() - cpu, time.monotonic() - began
        addresses = [url for url in fetched if url.startswith("http")]
        bodies = [tab.page.request.get(url).body() for url in addresses]
        return cpu, seconds, sum(len(gzip.compress(body, 6)) for body in bodies) / 1e6


def one_round(site: Path) -> dict[str, tuple[float, float, float]]:
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as lab:
        address = f"{lab.url}/lab/tree/{lab.hand_out()}/{START}?token={lab.token}"
        found = {NATIVE: first_move(address, has_cells=True)}
    for name, page in {PLAY: "play/#neko", COURSE: f"lab/lab/index.html?path={START}"}.items():
        with SiteServer(site) as server:
            cpu, seconds, _ = first_move(f"{server.url}/{page}", has_cells=name == COURSE)
            found[name] = cpu, seconds, server.gzipped_megabytes()  # it sees the workers' too
    return found


def main() -> str | int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rounds", nargs="?", type=int, default=5)
    parser.add_argument("--site-dir", type=Path, default=ROOT / "site")
    chosen = parser.parse_args()
    if not (chosen.site_dir / "play").is_dir():
        parser.error(f"there is no play page in {chosen.site_dir}: run `python run.py site`")
    rounds = [one_round(chosen.site_dir) for _ in range(chosen.rounds + 1)][1:]  # one to warm up
    print("| | MB, gzipped | seconds | CPU seconds | CPU against native |\n|---|--:|--:|--:|--:|")
    missed = []
    for name in NATIVE, PLAY, COURSE:
        cpu, seconds, size = map(statistics.median, zip(*(it[name] for it in rounds), strict=True))
        ratios = [it[name][0] / it[NATIVE][0] for it in rounds]
        ratio = statistics.median(ratios)
        against = f"{ratio:.2f}× ({min(ratios):.2f} to {max(ratios):.2f})"
        print(f"| {name} | {size:.1f} | {seconds:.1f} | {cpu:.1f} | {against} |")
        if size > MAX_MEGABYTES.get(name, size) or (name == PLAY and ratio > 1):
            missed.append(name)
    return f"Over its target: {', '.join(missed)}." if missed else 0


if __name__ == "__main__":
    sys.exit(main())

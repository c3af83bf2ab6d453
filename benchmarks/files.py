"""What saving and loading cost, against playing the same moves: `python benchmarks/files.py`."""

import gc
import sys
import tempfile
import time
import tracemalloc
from pathlib import Path

from tabletop import Match, files, neko

sys.path.append(str(Path(__file__).resolve().parent.parent))
from tests.files.games import endless


def cpu(work, repeats=3):
    """The least CPU time of a few runs, in seconds."""
    times = []
    for _ in range(repeats):
        gc.collect()
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def peak_bytes(work):
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def costs(length):
    match = endless(length)
    text, code, history = files.to_text(match), files.to_code(match), match.history
    return {
        "playing the moves (the peer)": cpu(lambda: Match(neko.Game(2), 1, None, history)),
        "writing the file's text": cpu(lambda: files.to_text(match)),
        "reading the file's text": cpu(lambda: files.from_text(text)),
        "writing the code": cpu(lambda: files.to_code(match)),
        "reading the code": cpu(lambda: files.from_code(code)),
    }, peak_bytes(lambda: files.from_text(text))


def after_a_click(length, clicks=50):
    """Mean CPU seconds and wall seconds for an autosave and a new code."""
    history = endless(length + clicks).history
    match = Match(neko.Game(2), 1, moves=history[:length], wait=True)
    with tempfile.TemporaryDirectory() as folder:
        store = files.Autosaves(folder)
        files.to_code(match)
        used, waited = time.process_time(), time.perf_counter()
        for move in history[length:]:
            store.save(match.apply(move))
            files.to_code(match)
        return (time.process_time() - used) / clicks, (time.perf_counter() - waited) / clicks


def refusal(data):
    def refused():
        try:
            files.restore(data)
        except files.LoadError:
            return
        raise AssertionError("This should have been refused.")

    return cpu(refused, 1)


if __name__ == "__main__":
    (short, short_peak), (long, long_peak) = costs(2_000), costs(20_000)
    peer = next(iter(long.values()))
    print(f"{'':30}{'20,000 moves':>14}{'× the peer':>12}{'× 2,000 moves':>15}")
    for name, seconds in long.items():
        print(
            f"{name:30}{seconds * 1e3:11.0f} ms{seconds / peer:12.2f}{seconds / short[name]:15.1f}"
        )
    print(f"{'memory to read the file':30}{long_peak / 1e6:11.1f} MB{long_peak / short_peak:27.1f}")
    used, waited = after_a_click(1_000)
    print(
        f"autosave and code, 1,000 moves in: {used * 1e3:.1f} ms CPU, {waited * 1e3:.1f} ms in all"
    )
    head = '{"format": "tabletop", "version": 1, "game": "neko", "moves": ['
    too_much = {
        "30 MB": b" " * 30_000_000,
        "a million levels": head + "[" * 1_000_000,
        "200,001 moves": head + '"forage", ' * 200_000 + '"forage"]}',
        "a million moves": head + '"forage", ' * 1_000_000 + '"forage"]}',
    }
    for name, data in too_much.items():
        print(f"refusing {name}: {refusal(data) * 1e3:.0f} ms")

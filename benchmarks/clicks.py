"""From a click to the first changed pixel: each game's table beside a bare ipycanvas redraw.

    python -m benchmarks.clicks [CLICKS]

Both are in one JupyterLab page in Chromium, and are clicked in turn. The bare canvas redraws 300
shapes in one batch. The target is at most twice its time, at the median and at p95.
"""

import random
import statistics
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import Locator

from tests.browser.harness import Notebook, chromium
from tests.browser.server import Server

TARGET = 2
WARM_UP = 4

BARE = """
import random
from ipycanvas import Canvas, hold_canvas

bare = Canvas(width=700, height=440, layout={"width": "700px"}, _dom_classes=["bare"])

def redraw(x=0, y=0):
    with hold_canvas():
        bare.clear()
        for _ in range(300):
            bare.fill_style = f"#{random.randrange(1 << 24):06x}"
            bare.fill_circle(random.uniform(0, 700), random.uniform(0, 440), 12)

bare.on_mouse_down(redraw)
bare
"""

# Random cats take long enough over a game. The high speed shortens only the waits between frames.
TABLE = """
import itertools, random, tabletop
from tabletop import neko

for seed in itertools.count():
    match = tabletop.Match(neko.Game(4), seed, dict.fromkeys((1, 2, 3), tabletop.random_bot))
    rng = random.Random(seed)
    while match.length < {moves} and not match.state.winners:
        match.play(rng.choice(match.state.moves()))
    if not any(all(cards) for cards in match.state.view(None).disclosed):
        break
table = tabletop.Table(match, speed=4)
table
"""

# ipycanvas ends each batch by copying to the canvas on the page. The clock stops at the frame
# after the first such copy that changes a pixel. Comparing the pixels is not timed.
TIME_A_CLICK = """(target, area) => new Promise((resolve, reject) => {
  const context = CanvasRenderingContext2D.prototype, drawImage = context.drawImage;
  const copy = (canvas) => {
    const spare = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
    spare.drawImage(canvas, 0, 0);
    return () => new Uint32Array(spare.getImageData(0, 0, canvas.width, canvas.height).data.buffer);
  };
  const before = new Map([...document.querySelectorAll(area)].map((c) => [c, copy(c)()]));
  const limit = setTimeout(() => reject(new Error("No pixel changed.")), 30000);
  let start;
  context.drawImage = function (...args) {
    drawImage.apply(this, args);
    const old = before.get(this.canvas);
    if (old) requestAnimationFrame(() => {
      const pixels = copy(this.canvas), time = performance.now() - start;
      if (pixels().every((pixel, n) => pixel === old[n])) return;
      context.drawImage = drawImage;
      clearTimeout(limit);
      resolve(time);
    });
  };
  setTimeout(() => {
    start = performance.now();
    if (target.matches("canvas")) target.dispatchEvent(new MouseEvent("mousedown"));
    else target.click();
  }, 150 + 17 * Math.random());
})"""

MIA_TABLE = "from tabletop import mia\ntable = mia.play(7, seed={seed})\ntable.speed = 4\ntable"

# The clock stops at the frame after the table's HTML first changes or, if the click redraws the
# town too, after that: whichever is later.
TIME_A_TABLE_CLICK = """(target) => new Promise((resolve) => setTimeout(() => {
  const context = CanvasRenderingContext2D.prototype, drawImage = context.drawImage;
  const times = [], note = () => requestAnimationFrame(() => times.push(performance.now() - start));
  context.drawImage = function (...args) {
    drawImage.apply(this, args);
    if (this.canvas.closest?.(".neko-town")) (context.drawImage = drawImage), note();
  };
  new MutationObserver((_, observer) => {
    observer.disconnect();
    note();
    setTimeout(() => ((context.drawImage = drawImage), resolve(Math.max(...times))), 120);
  }).observe(target.closest(".tabletop-play"), {
    childList: true, attributes: true, characterData: true, subtree: true,
  });
  const start = performance.now();
  target.click();
}, 150 + 17 * Math.random()))"""


def next_click(notebook: Notebook, rng: random.Random) -> Locator:
    """Play as a person might: pick a card, then go somewhere with it."""
    board = notebook.table.locator(".tabletop-play")
    for buttons in [
        board.get_by_role("button", name="Confirm"),
        board.locator(".neko-town button"),
        board.locator(".neko-hand:not(:has([aria-pressed=true])) button[aria-pressed]"),
        board.locator(".neko-row button:visible"),
        board.locator(".neko-hand button"),
    ]:
        if count := buttons.count():
            return buttons.nth(rng.randrange(count))
    raise RuntimeError("The board offers nothing to click.")


def measure(notebook: Notebook, moves: int, clicks: int) -> dict[str, list[float]]:
    notebook.cell(TABLE.format(moves=moves), index=1)
    notebook.button("Undo").wait_for()
    times: dict[str, list[float]] = {"bare": [], "picks": [], "moves": []}
    rng, bare = random.Random(0), notebook.page.locator("canvas.bare")
    for click in range(-WARM_UP, clicks):
        length = notebook.wait("table.idle and table.match.length")
        bare_time = bare.evaluate(TIME_A_CLICK, "canvas.bare")
        button = next_click(notebook, rng)
        time = button.evaluate(TIME_A_TABLE_CLICK)
        if click >= 0:
            times["bare"].append(bare_time)
            times["moves" if notebook.value("table.match.length") > length else "picks"].append(
                time
            )
    return times


def measure_mia(notebook: Notebook, clicks: int) -> dict[str, list[float]]:
    """Play as the Policeman, for as many games as it takes."""
    times: dict[str, list[float]] = {"bare": [], "moves": []}
    rng, bare = random.Random(0), notebook.page.locator("canvas.bare")
    buttons = notebook.table.locator(".tabletop-controls button:enabled")
    for click in range(-WARM_UP, clicks):
        notebook.wait("table.idle")
        if not notebook.value("table.match.game.name == 'mia' and bool(table.view.moves)"):
            notebook.cell(MIA_TABLE.format(seed=click), index=1)
        buttons.first.wait_for()
        bare_time = bare.evaluate(TIME_A_CLICK, "canvas.bare")
        time = buttons.nth(rng.randrange(buttons.count())).evaluate(TIME_A_TABLE_CLICK)
        if click >= 0:
            times["bare"].append(bare_time)
            times["moves"].append(time)
    return times


def median_and_p95(times: list[float]) -> tuple[float, float]:
    return statistics.median(times), statistics.quantiles(times, n=20, method="inclusive")[-1]


def main(clicks: int = 60) -> int:
    worst = 0.0
    print("| game | clicks | n | median ms | p95 ms | median / bare | p95 / bare |")
    print("|---|---|---|---|---|---|---|")
    with (
        tempfile.TemporaryDirectory() as folder,
        chromium() as browser,
        Server(Path(folder)) as server,
    ):
        notebook = Notebook(browser, server, [BARE, ""], viewport={"width": 1366, "height": 1900})
        games = {
            "Maigo-Neko, fresh": measure(notebook, 0, clicks),
            "Maigo-Neko, 1,000 moves in": measure(notebook, 1000, clicks),
            "Mia": measure_mia(notebook, clicks),
        }
        for game, times in games.items():
            bare_median, bare_p95 = median_and_p95(times["bare"])
            for kind, sample in times.items():
                median, p95 = median_and_p95(sample)
                ratios = median / bare_median, p95 / bare_p95
                worst = max(worst, *ratios)
                cells = f"{median:.0f} | {p95:.0f} | {ratios[0]:.2f} | {ratios[1]:.2f}"
                print(f"| {game} | {kind} | {len(sample)} | {cells} |", flush=True)
        notebook.check()
        notebook.close()
    print(f"The worst ratio is {worst:.2f}; the target is at most {TARGET}.")
    return int(worst > TARGET)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:2])))

"""Take the README's screenshots in real JupyterLab: `python -m docs._site.screenshots`."""

import tempfile
from io import BytesIO
from pathlib import Path

from PIL import Image

from tests.browser.harness import Notebook, chromium
from tests.browser.server import Server

PICTURES = Path(__file__).parents[1] / "pictures"

SCENE = """
from tabletop import Match, Table, mia, neko

game = {game}
played = Match(game, {seed}, dict.fromkeys(range(game.players), "default"), {deal}).run()
views = [played.state_at(n).view({seat}) for n in range(played.length)]
moment = next(n for n, view in enumerate(views) if view.moves and {wanted})
bots = {{seat: "default" for seat in range(game.players) if seat != {seat}}}
Table(Match(game, {seed}, bots, played.history[:moment]), autosave=False)
"""

NEKO = SCENE.format(
    game="neko.Game(4)",
    seed=4,
    deal=(),
    seat=0,
    wanted="view.phase == 'turn' and len(view.town.laid) > 7 and len(view.hand) > 2",
)
MIA = SCENE.format(
    game="mia.Game(7)",
    seed=3,
    deal="mia.deal(game, {4: 'agent'}, 3)",
    seat=4,
    wanted="view.task == 'pose' and view.round > 1",
)


def save(notebook: Notebook, name: str) -> None:
    notebook.page.mouse.move(0, 0)
    shot = Image.open(BytesIO(notebook.table.screenshot(animations="disabled"))).convert("RGB")
    shot.save(PICTURES / f"{name}.png", optimize=True)


def main() -> None:
    PICTURES.mkdir(exist_ok=True)
    window = {"viewport": {"width": 1440, "height": 750}, "device_scale_factor": 1.5}
    with (
        tempfile.TemporaryDirectory() as folder,
        chromium() as browser,
        Server(Path(folder)) as lab,
    ):
        notebook = Notebook(browser, lab, [NEKO], **window)
        for card in (1, 2):
            notebook.button(f"Card {card}:", exact=False).press("Enter")
            notebook.table.get_by_role("button", pressed=True, name=f"Card {card}:").wait_for()
        notebook.page.evaluate("document.activeElement.blur()")
        notebook.wait("True")
        save(notebook, "neko")
        notebook.cell(MIA)
        notebook.table.get_by_text("the Agent").first.wait_for()
        save(notebook, "mia")
        notebook.check()


if __name__ == "__main__":
    main()

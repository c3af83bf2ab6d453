"""The table needs neither Jupyter nor a thread: any display that takes frames will do."""

import subprocess
import sys
from pathlib import Path

import pytest

from tabletop.core.markup import button, tag
from tabletop.table.page import Page, section

WITHOUT_JUPYTER = """
import asyncio, sys, threading
for name in "IPython ipywidgets ipycanvas anywidget traitlets comm".split():
    sys.modules[name] = None
threading.Thread.start = None

from tabletop.table.controller import open_table
from tests.table.driving import press
from tests.table.tables import GAMES, match_of, until

class Display:
    def show(self, frame):
        self.html = frame.with_svg()
    def tell(self, message):
        pass

async def play(game):
    display = Display()
    table = open_table(match_of(game), display, speed=1000)
    for _ in range(6):
        press(table, "Hint", "Play it")
        await until(lambda: table.idle)
    match, again = table.model.match, match_of(game)
    own = [move for n, move in enumerate(match.history) if match.state_at(n).to_move == 0]
    assert len(own) == 6 and match.history == [again.play(move) for move in own][-1].history
    assert not table.model.errors and display.html.count("<path") > 100

for game in GAMES.values():
    asyncio.run(play(game))
"""


def test_both_games_play_with_no_jupyter_library_and_no_thread():
    run = [sys.executable, "-c", WITHOUT_JUPYTER]
    done = subprocess.run(run, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


class Blind:
    def show(self, frame):
        pass


@pytest.mark.parametrize(("about", "lands"), [("the same", True), ("something else", False)])
def test_a_late_click_lands_only_while_its_control_means_the_same(about, lands):
    page = Page(Blind())
    page.show(section("row", button("Go", print), about="the same"))
    click = {"act": "row/Go", "edition": page.frame.edition}
    page.show(section("row", tag("p", "News"), button("Go", print), about=about))
    assert (page.meaning(click) is not None) == lands


def test_a_name_cannot_pass_for_a_control():
    name = ' data-act="x"'
    assert "row/" not in section("row", tag("p", name, title=name)).text

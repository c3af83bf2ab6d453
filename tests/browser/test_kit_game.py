"""A game that is written in a cell, on a table in JupyterLab."""

from tests.cell_games import AUCTION


def test_a_cells_game_is_played_by_clicking(lab):
    lab.cell(AUCTION + "\nfrom tabletop import Table\ntable = Table(Auction(purse=400))\ntable")
    lab.table.get_by_label("Part of a move").fill("bid 377")
    lab.page.keyboard.press("Enter")
    lab.button("bid 377").click()
    lab.button("Play again").wait_for()
    assert lab.value("table.view.bids[0]") == 377
    assert "Mikan gets" in lab.table.locator(".tabletop-prompt").inner_text()
    lab.check()

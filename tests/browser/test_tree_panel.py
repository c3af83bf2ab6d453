import pytest

from tabletop import Match, neko
from tabletop.examples import fight, kuhn
from tests.art.tree_games import Entry, Sticks
from tests.browser.plain_page import PlainPage
from tests.table.driving import press, text

pytestmark = pytest.mark.browser


def deliver(screen):
    """Pass the page's latest click to the table, and show the frame that answers it."""
    screen.table.receive(screen.page.evaluate("posted.findLast((it) => 'act' in it)"))
    screen.page.evaluate("posted.splice(0, posted.length, { shape: 'wide' })")
    screen.settle()


@pytest.mark.parametrize("size", [(1280, 720, False), (375, 667, True)], ids=str)
def test_the_tree_is_legible_and_shows_where_the_game_is(browser, size):
    screen = PlainPage(browser, *size)
    for game in kuhn.Game(), fight.Game(), neko.Game():
        table = screen.open(Match(game, 1, {1: "default"}), seat=0, autosave=False)
        press(table, "Teacher's tools", "Tree", "Teacher's tools")
        assert screen.faults(12, size[2]) == []
        sheet, mark = (
            screen.page.locator(it).bounding_box() for it in (".tabletop-sheet", "[data-in-view]")
        )
        assert sheet["y"] < mark["y"] + mark["height"] / 2 < sheet["y"] + sheet["height"]
    screen.close()


def test_a_click_on_a_label_opens_its_branch(browser):
    screen = PlainPage(browser, 1280, 720)
    press(screen.open(Match(Sticks(sticks=60, most=10)), seat=0, autosave=False), "Tree")
    screen.settle()
    box = screen.page.locator(".tabletop-sheet text", has_text="take 9").bounding_box()
    screen.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    deliver(screen)
    assert screen.page.get_by_label("After take 9; take 1", exact=True).count() == 1
    screen.close()


def test_the_clicker_steps_through_backward_induction_in_present(browser):
    screen = PlainPage(browser, 1280, 720)
    table = screen.open(Match(Entry(), moves=["enter"]), seat=0, autosave=False)
    press(table, "Tree", "Work backwards")
    screen.settle()
    screen.page.get_by_role("button", name="Present").click()
    screen.page.wait_for_selector("[data-presenting]")
    for key, words in (
        ("PageDown", "Kuro gets"),
        ("ArrowRight", "Mikan gets"),
        ("PageUp", "Kuro gets"),
    ):
        screen.page.keyboard.press(key)
        deliver(screen)
        assert words in text(table) and table.model.session.past is None
    screen.close()

"""The browser's half of the table's controls."""

import pytest

expect = pytest.importorskip("playwright.sync_api").expect

COUNTER = """
from tabletop.core.markup import button, tag
from tabletop.jupyter.display import WidgetDisplay
from tabletop.table.page import Page, section

page, clicks = Page(WidgetDisplay()), []
page.display.receive = lambda message: (page.meaning(message) or list)()

def offer():
    label = f"Take {len(clicks)}"
    row = tag("div", button(label, take, key="take"), cls="tabletop-choices")
    page.show(section("row", row, about=len(clicks)))

def take():
    clicks.append(len(clicks))
    offer()

offer()
page.display
"""
SLOW = """
from traitlets import Unicode

class Slow(WidgetDisplay):
    late = "await new Promise((done) => setTimeout(done, 2200));"
    _esm = Unicode(late + WidgetDisplay._esm.default_value).tag(sync=True)

"""


def test_a_double_click_does_not_press_the_button_that_its_first_half_brought_up(lab):
    lab.cell(COUNTER)
    lab.button("Take 0").click()
    expect(lab.button("Take 1")).to_be_visible()
    lab.page.mouse.down(click_count=2)
    lab.page.mouse.up(click_count=2)
    assert lab.value("clicks") == [0]


def test_the_focus_waits_for_the_next_choices(lab):
    lab.cell(COUNTER)
    lab.button("Take 0").focus()
    lab.page.keyboard.press("Enter")
    expect(lab.button("Take 1")).to_be_focused()
    lab.run("page.show(tag('p'))")
    expect(lab.button("Take 1")).to_have_count(0)
    lab.run("offer()")
    expect(lab.button("Take 1")).to_be_focused()
    lab.page.keyboard.press("Space")
    expect(lab.button("Take 2")).to_be_focused()


def test_a_table_whose_script_is_slow_to_load_still_follows_the_kernel(lab):
    """anywidget gives up after two seconds, which would leave the table frozen."""
    lab.cell(
        COUNTER.replace("page, clicks = Page(WidgetDisplay(", SLOW + "page, clicks = Page(Slow(")
    )
    lab.button("Take 0").click()
    expect(lab.button("Take 1")).to_be_visible()

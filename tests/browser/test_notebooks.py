"""Every notebook that a student opens: its pictures before it is run, and its widgets after."""

import re

import pytest

from tests.lessons import committed

expect = pytest.importorskip("playwright.sync_api").expect

LIVE_CELLS = """(kind) => jupyterapp.shell.currentWidget.content.widgets.flatMap((cell, index) =>
  cell.model.outputs?.toJSON().some((output) => output.data?.[kind]) ? [index] : [])"""
WIDGETS = ".tabletop, .tabletop-explorable, .tabletop-guess"


@pytest.fixture
def opened(reopen, lessons, request):
    return reopen(f"{lessons}/{request.param}.ipynb")


def move(explorable):
    """Use the first control, and see the picture change."""
    screen = explorable.locator(".widget-html-content")
    expect(screen.locator("svg, img").first).to_be_visible()
    before = screen.inner_html()
    control = explorable.locator(".noUi-handle, button:not(.mod-active), select").first
    match control.evaluate("control => control.tagName"):
        case "BUTTON":
            control.click()
        case "SELECT":
            control.select_option(index=0 if control.evaluate("it => it.selectedIndex") else 1)
        case _:
            control.press("Home" if float(control.get_attribute("aria-valuenow")) else "End")
    changed = "([screen, before]) => screen.innerHTML !== before"
    explorable.page.wait_for_function(changed, arg=[screen.element_handle(), before])


@pytest.mark.parametrize("opened", committed.LESSONS, indirect=True)
def test_notebook_reads_unrun_and_comes_alive(opened):
    page, cells = opened.page, opened.page.locator(".jp-Notebook .jp-Cell")
    expect(page.locator(".jp-OutputArea-output img").first).to_be_in_viewport(ratio=0.5)
    expect(page.get_by_text("model not found")).to_have_count(0)
    expect(page.locator(".tabletop-still").first).to_contain_text("This is a still picture")
    for guess in page.locator(".jp-OutputArea-output details").all()[:1]:
        expect(guess.locator("div").first).to_be_hidden()
        guess.locator("summary").click()
        expect(guess.locator("div").first).to_be_visible()

    opened.run_all()
    live = page.evaluate(LIVE_CELLS, committed.WIDGET)
    kinds = [cell.cell_type for cell in committed.load(opened.path).cells]
    assert live[0] == kinds.index("code"), "The first code cell has something to play or move."
    for index in live:
        output = cells.nth(index).locator(".jp-Cell-outputArea")
        output.scroll_into_view_if_needed()
        expect(output.locator(WIDGETS).first).to_be_visible()
        expect(output.locator(".tabletop-still")).to_be_hidden()
    for guess in page.locator(".tabletop-guess", has_text="Click your guess").all():
        guess.locator("button:enabled").first.click()
        expect(guess).to_contain_text(re.compile(r"Yes\.|No\. The answer"))
    expect(page.get_by_text("Then this appears")).to_have_count(0)
    for explorable in page.locator(".tabletop-explorable").all():
        move(explorable)
    expect(page.get_by_text("Error displaying widget")).to_have_count(0)

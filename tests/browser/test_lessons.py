"""What a student does in a lesson besides typing, and the worksheets on paper."""

import re
from base64 import b64encode

import pytest

from tabletop import marking
from tabletop.lessons.building import template, worksheet
from tests.lessons import committed

expect = pytest.importorskip("playwright.sync_api").expect

INDEX_OF = """(text) => jupyterapp.shell.currentWidget.content.widgets
  .findIndex((cell) => cell.model.sharedModel.getSource().includes(text))"""


def cell_with(tab, text):
    """Bring the cell that holds this text into view, and give it."""
    index = tab.page.evaluate(INDEX_OF, text)
    tab.page.evaluate("(n) => jupyterapp.shell.currentWidget.content.scrollToItem(n)", index)
    return tab.page.locator(f'.jp-Notebook .jp-Cell[data-windowed-list-index="{index}"]')


def run(tab, text):
    """Run the cell that holds this text, and give it."""
    tab.cell(index=tab.page.evaluate(INDEX_OF, text))
    return cell_with(tab, text)


def test_a_guess_and_a_clicked_answer_outlive_the_kernel_and_are_marked(reopen, server):
    tab = reopen(f"{server.hand_out()}/12_the_rings_half_vote.ipynb")
    tab.run_all()
    held = run(tab, "lesson.after_guess(1,")
    guess = run(tab, "lesson.predict(1)").locator(".tabletop-guess")
    expect(held.locator(".tabletop-guess")).not_to_contain_text("60 ties")
    expect(guess).not_to_contain_text("In 36 of them")
    guess.get_by_role("button", name="24").click()
    expect(guess).to_contain_text("No. The answer: 60.")
    expect(guess.get_by_role("button", name="60")).to_be_disabled()
    expect(held.locator(".tabletop-guess")).to_contain_text("60 ties")

    table = run(tab, 'lesson.click("night")').locator(".tabletop")
    for seat in "112233451112223311111111":
        before = table.inner_text()
        name = ["Mochi", "Kuro", "Yuki", "Hana", "Sora"][int(seat) - 1]
        table.get_by_role("button", name=re.compile(f"Vote for {name}")).first.click()
        expect(table).not_to_have_text(before, use_inner_text=True)
    expect(table).to_contain_text("Right.")

    tab.restart()
    with pytest.raises(AssertionError, match="Run the cell that has the line `def pile"):
        run(tab, "check_pile(")
    tab.command("notebook:clear-cell-output")
    run(tab, "def pile(")
    run(tab, "check_pile(")
    expect(run(tab, "lesson.predict(1)")).to_contain_text("You have made your guess")
    tab.run_all()
    expect(run(tab, "check_night(")).to_contain_text("Right: The longest night. You clicked")
    tab.command("docmanager:save")

    marks = marking.mark(tab.path)
    assert [it.guess for it in marks.guesses] == ["24"]
    assert "With no ring" in marks.to_html().partition("What the class predicted")[2]
    assert "right" in marks.to_csv()


def test_a_teachers_own_lesson_keeps_guesses_and_clicks_through_a_reload(reopen, server, tmp_path):
    (tmp_path / "fish.ipynb").write_bytes(template())
    tab = reopen(f"{server.hand_out('--from', tmp_path, '--no-solutions')}/fish.ipynb")
    tab.run_all()
    asking, clicking = (f'run_secret("{b64encode(it).decode()}' for it in (b"predic", b"@exerc"))
    held = cell_with(tab, "def can_win").locator(".tabletop-guess")
    expect(held).to_contain_text("Make prediction 1 first")
    guess = cell_with(tab, asking).locator(".tabletop-guess")
    guess.get_by_role("button", name="the second cat").click()
    expect(guess).to_contain_text("No. The answer: the first cat.")
    expect(cell_with(tab, "def can_win")).to_contain_text("the cat to move can win")
    table = cell_with(tab, clicking).locator(".tabletop")
    table.get_by_role("button", name=re.compile("eat 1", re.I)).first.click()
    expect(table).to_contain_text("Right.")

    tab.reload()
    expect(cell_with(tab, clicking).locator(".tabletop")).to_contain_text("Right.")
    expect(cell_with(tab, asking)).to_contain_text("No. The answer")
    tab.restart()
    tab.run_all()
    expect(cell_with(tab, asking)).to_contain_text("You have made your guess: the second cat")
    expect(cell_with(tab, "check_move(move)")).to_contain_text("Right: The best first move. You")
    tab.cell("def is_lost(fish):\n    return fish > 5", tab.page.evaluate(INDEX_OF, "def is_lost"))
    said = "With fish = 3, is_lost(fish) should give True, but you have False."
    expect(run(tab, "check_asserts(")).to_contain_text(said)


def test_a_slip_gets_a_sentence(reopen, server):
    tab = reopen(
        server.write(["from tabletop import neko\nfrom tabletop.lessons import after", ""])
    )
    tab.cell()
    with pytest.raises(AssertionError, match=r"^Refused\. .*Rule N\d+") as caught:
        tab.cell("after(neko.Game(), 'forage')", 1)
    assert "Traceback" not in str(caught.value)


def test_each_worksheet_prints_on_a_page_or_two(browser):
    page = browser.new_page()
    for name in [name for name in committed.LESSONS if name >= "04"]:
        assert committed.LESSONS[name].worksheet
        page.set_content(worksheet(committed.LESSONS[name]))
        assert "[picture" not in page.inner_text("body")
        for paper in "A4", "Letter":
            assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) in (1, 2), name
    page.close()

"""Students work in JupyterLab and hand in nameless files, and their teacher marks them."""

import csv
import zipfile

import pytest

from tabletop.cli import main
from tests.browser.test_lessons import INDEX_OF, run

expect = pytest.importorskip("playwright.sync_api").expect

LESSON = "07_eighteen_homes"
ANSWERS = {
    "Aiko Tanaka": "def remaining(s, r, g):\n    return (s - 1) * (r - 1) * (g - 1)",
    "Zoë Roth": "def remaining(s, r, g):\n    return s * r * g - 1",
}


def type_name(tab, name):
    cell = tab.page.locator(".jp-Notebook .jp-Cell").first
    cell.get_by_role("emphasis").dblclick()
    cell.locator(".cm-content").click()
    tab.page.keyboard.press("End")
    for _ in "*double-click here, and type it in place of these words*":
        tab.page.keyboard.press("Backspace")
    tab.page.keyboard.insert_text(name)


def test_work_goes_from_the_browser_to_the_gradebook(reopen, server, tmp_path, monkeypatch):
    tab = None
    with zipfile.ZipFile(tmp_path / "export.zip", "w") as export:
        for number, (name, answer) in enumerate(ANSWERS.items()):
            if tab:
                tab.shut()
            tab = reopen(f"{server.hand_out()}/{LESSON}.ipynb")
            type_name(tab, name)
            guess = run(tab, "lesson.predict(1)").locator(".tabletop-guess")
            guess.get_by_role("button").nth(number).click()
            expect(guess.get_by_role("button").nth(2)).to_be_disabled()
            tab.cell(answer, index=tab.page.evaluate(INDEX_OF, "def remaining("))
            expect(run(tab, "check_no_match(")).to_contain_text(["Right", "Not yet"][number])
            tab.command("docmanager:save")
            export.write(tab.path, f"{LESSON} ({number + 1}).ipynb")

    monkeypatch.chdir(tmp_path)
    assert main(["mark", "export.zip"]) == 0
    rows = csv.DictReader((tmp_path / "marks.csv").read_text("utf-8-sig").splitlines())
    assert [(row["student"], row["status"]) for row in rows] == [
        (name, status)
        for name, first in zip(ANSWERS, ["right", "wrong"], strict=True)
        for status in (first, "untried", "untried")
    ]
    assert "You said" in (tmp_path / "marks-feedback" / "Zoë Roth.html").read_text("utf-8")

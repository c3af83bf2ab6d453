"""An experiment in Chromium: the teacher's page, a projector, two phones and pretend students."""

import pytest

from tabletop import files
from tabletop.examples import signalling
from tests.browser.test_room import OUT_OF_VIEW, lesson  # noqa: F401

expect = pytest.importorskip("playwright.sync_api").expect

SIZES = {"Aiko": (390, 844), "Ben": (360, 640)}


def test_a_teacher_runs_two_experiments_from_her_page(lesson, tmp_path):  # noqa: F811
    it = lesson("mia", 2)
    teacher, phones = it.teacher.page, it.phones.values()
    for name, (width, height) in SIZES.items():
        it.phones[name].page.set_viewport_size({"width": width, "height": height})
    teacher.get_by_label("Pretend students").fill("8")
    it.teacher.button("Rehearse").click()
    expect(it.teacher.table).to_contain_text("5 tables.")
    teacher.get_by_label("Rounds", exact=True).fill("2")
    teacher.get_by_label("Seconds for a choice").fill("600")
    it.teacher.button("Start the experiment").click()
    for number in 1, 2:
        expect(it.projector.table).to_contain_text(f"Round {number} of 2")
        expect(it.teacher.table).to_contain_text("Waiting for 2 people: Aiko, Ben.")
        for phone in phones:
            expect(phone.table.locator("[data-left]")).to_contain_text(" s")
            for part in ".room-payoffs td", ".room-result":
                for each in phone.table.locator(part).all():
                    expect(each).to_be_in_viewport(ratio=1)
            assert phone.page.evaluate(OUT_OF_VIEW) == []
        for phone in phones:
            phone.button("grab").tap()
    for phone in phones:
        expect(phone.table.locator(".room-history tbody tr")).to_have_count(2)
        expect(phone.table).to_contain_text("The experiment is over.")

    # A file that takes several messages to send
    files.write_gambit(signalling.Game(), path := tmp_path / "hiss.efg")
    path.write_text(path.read_text("utf-8").replace("\n", " " * 2000 + "\n"), "utf-8")
    teacher.get_by_label("or a Gambit file").set_input_files(path)
    expect(teacher.get_by_label("Game to play")).to_have_value("Signalling: the hiss")
    it.teacher.button("Start the experiment").click()
    expect(it.projector.table).to_contain_text("Round 1 of 2")
    expect(it.projector.table.locator(".room-rules tr").last).to_be_in_viewport()
    assert it.room.game == files.read_gambit(path)
    it.teacher.button("End now").click()
    it.teacher.button("Yes").click()
    for phone in phones:
        expect(phone.table).to_contain_text("It was ended unfinished.")

"""An experiment's results in Chromium: the slides on the projector, and the download."""

import csv

import pytest

from tabletop.examples import signalling
from tests.browser.test_room import lesson  # noqa: F401

expect = pytest.importorskip("playwright.sync_api").expect


def test_the_slides_fill_the_projector_and_the_decisions_download(lesson):  # noqa: F811
    it = lesson(signalling.Game(), 0)
    it.room.rehearse(12)
    it.room.experiment(3)
    it.room.wait(60)
    it.teacher.button("Show the results").click()
    slide = it.projector.table.locator(".room-slide > svg")
    questions = {
        "Choices": "choose?",
        "Rounds": "change?",
        "Tree": "go?",
        "Best response": "better?",
    }
    for name, question in questions.items():
        it.teacher.button(name).click()
        expect(slide).to_contain_text(question)
        box = slide.bounding_box()
        assert box["width"] >= 1260
        assert 650 <= box["height"] <= 720 - box["y"]
    with it.teacher.page.expect_download() as download:
        it.teacher.button("Download every decision (CSV)").click()
    text = download.value.path().read_bytes().decode()
    assert text.startswith("\ufeffdeal,")
    assert len([*csv.DictReader(text.splitlines())]) == 12 * 3
    it.teacher.button("Hide the results").click()
    expect(slide).to_have_count(0)

"""Each student's own review, on their phone."""

import random

import pytest

from tabletop import lab, mia
from tabletop.examples import kuhn
from tabletop.table import work
from tests.room.clients import Client, controls, play


def finish(room, phones):
    play(phones, random.Random(0), lambda: all(it.state.to_move is None for it in room.matches))


def test_a_phone_shows_its_own_review_and_each_moment_of_it(seated):
    room, phones = seated(kuhn.Game(), 2)
    finish(room, phones)
    [match] = room.matches
    for seat, name in enumerate(match.names):
        phone = next(it for it in phones if f"<b>{name}</b>" in it.sees("Debrief").html)
        phone.tap("Debrief").sees(f"{name}'s expected payoff")
        assert lab.review(match, seat).sums["Luck"] in phone.text
        assert "seed" not in phone.text and "Play on from here" not in phone.text
        phone.tap(next(key for key, _ in controls(phone.html) if "moment" in key))
        assert "kit-picture" in phone.html
        phone.tap("Whole game").sees("Own mistakes").tap("Close Debrief").sees("Debrief")


@pytest.mark.slow
def test_phones_wait_their_turn_and_the_room_answers_meanwhile(seated, monkeypatch):
    room, phones = seated(mia.Game(5), 3)
    finish(room, phones)
    advance, is_held = work.Work.advance, [True]
    monkeypatch.setattr(work.Work, "advance", lambda it: None if is_held else advance(it))
    for phone in phones:
        phone.tap("Debrief")
    assert "<progress" in phones[0].html and "after 2 others" in phones[2].text
    phones[0].tap("Close Debrief").tap("Rules").sees("Close Rules")
    assert "after 1 other" in phones[2].redrawn().text
    phones[1].close()
    is_held.clear()
    phones[2].sees("Own mistakes")
    again = Client(room.url, token=phones[2].token)
    assert "Own mistakes" in again.tap("Debrief").text

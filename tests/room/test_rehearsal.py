"""Pretend students."""

import random

import pytest

from tabletop import games, mia
from tests.browser.server import PATIENCE, until
from tests.room.clients import Client, join, play


@pytest.mark.parametrize(
    ("name", "options", "together"),
    [
        *((name, {}, False) for name in games.names()),
        ("mia", {"in_person": True}, False),
        ("mia", {}, True),
    ],
)
def test_they_play_a_deal_to_its_end(open_room, name, options, together):
    room = open_room(name, **options)
    room.rehearse(5 if name == "mia" else 2)
    room.deal(together)
    matches = room.wait(PATIENCE)
    assert matches and all(match.people and match.state.to_move is None for match in matches)


def test_they_are_marked_guess_and_leave_with_their_guesses(open_room):
    room = open_room("mia")
    ann, projector = join(room.url, "Ann"), Client(room.url, "projector")
    room.rehearse(40)
    room.rehearse(31)
    room.rehearse(31)
    assert room.people == ["Ann", *(f"Pretend {n}" for n in range(1, 32))]
    projector.sees("32 people here, 31 pretend")
    room.ask("Who wins?", ["law", "gang"])
    projector.sees("31 of 32 have guessed")
    assert min(room.guesses.values()) > 0
    ann.tap("law")
    room.end_rehearsal()
    assert (room.people, room.guesses) == (["Ann"], {"law": 1, "gang": 0})


def test_a_teacher_plays_among_them_and_her_game_outlasts_them(open_room):
    room = open_room(mia.Game(5))
    phone = join(room.url, "Ms Sato")
    room.rehearse(4)
    [match] = room.deal()
    play([phone], random.Random(0), lambda: match.length > 20)
    room.end_rehearsal()
    assert not any("Pretend" in name for name in match.names)
    play([phone], random.Random(0), lambda: match.state.to_move is None)


def test_their_own_tables_go_with_them(open_room):
    room = open_room("mia", speed=0.01)
    room.rehearse(7)
    room.deal()
    room.end_rehearsal()
    assert not room.matches


def test_they_wait_while_paused_and_go_on_after_a_restart(open_room):
    room = open_room(mia.Game(5), speed=0.01)
    room.rehearse(5)
    room.deal()
    room.pause()
    room.close()
    again = open_room(mia.Game(5))
    [match] = again.matches
    again.ask("Ready?", ["yes", "no"])
    until(lambda: sum(again.guesses.values()) == 5)
    assert match.history == room.matches[0].history
    again.resume()
    assert again.wait(PATIENCE) == [match] and match.state.winners


@pytest.mark.parametrize("students", [-1, 501, 2.5, "3", True, None])
def test_a_bad_number_adds_nobody(open_room, students):
    room = open_room("mia")
    with pytest.raises(ValueError, match="0 to 500 pretend students"):
        room.rehearse(students)
    assert not room.people

"""Whole games, ballots at the same time, the class as one seat, and the teacher's controls."""

import random
import threading
from pathlib import Path

import pytest

from tabletop import TRUTH, Room, games, kit, lessons, mia, neko
from tabletop.examples import kuhn
from tabletop.lessons import building
from tabletop.mia.vote import Voting
from tabletop.room import dealing
from tabletop.room.screens import seat
from tests.browser.server import until
from tests.room.clients import CODES, Client, join, moves, play, teacher_of

TILES = "boss agent guard counselor"


def a_vote(**options):
    return mia.stage(TILES, busts=1, ring=1, at_vote=True, codes=CODES, **options)


def is_over(room):
    return lambda: all(match.state.to_move is None for match in room.matches)


@pytest.mark.parametrize("name", games.names())
def test_phones_and_bots_play_every_registered_game(seated, name):
    game = games.game_class(name)()
    room, phones = seated(game, game.players + 1)
    assert [len(match.people) for match in room.matches] == [
        game.players // 2 + 1,
        (game.players + 1) // 2,
    ]
    play(phones, random.Random(0), is_over(room))
    assert all(match.undo_point() for match in room.matches)


@pytest.mark.parametrize(
    ("people", "in_person", "sizes"),
    [
        (28, False, [7] * 4),
        (30, False, [6] * 5),
        (1, False, [1]),
        (30, True, [8, 8, 7, 7]),
        (9, True, [9]),
    ],
)
def test_a_class_is_shared_out_evenly(people, in_person, sizes):
    tables = dealing.plan(mia.Game(7, in_person=in_person), people)
    assert [size for _, size in tables] == sizes
    assert [game.players for game, _ in tables] == (sizes if in_person else [7] * len(sizes))


def test_too_few_to_play_in_person_are_told_so(open_room):
    room = open_room("mia", in_person=True)
    phone = join(room.url, "Ann")
    teacher_of(room.teacher_url).tap("Deal").sees("seats no bots")
    assert not room.matches and "You are in" in phone.send().text


def test_votes_are_cast_in_any_order_and_played_in_the_engines(seated):
    room, [_, *gang] = seated(a_vote(), 5)
    [match] = room.matches
    gang[3].tap("Press to play").tap("seat/controls/vote 1").tap("Change my choice")
    for phone, target in zip(gang[::-1], (4, 3, 3, 3), strict=True):
        assert match.length == 0
        phone.tap("Press to play").tap(f"seat/controls/vote {target}")
    assert [*map(str, match.history)] == ["vote 3", "vote 3", "vote 3", "vote 4"]


def test_the_host_of_a_fight_can_pick_first(seated):
    homes = ["one-story red tree", "two-story blue fence"]
    start = neko.stage("b1=cross1", "b1.w b1.c", ["plain deluxe", "plain moderate"], homes=homes)
    start = start.play("walk plain").play("step east")
    assert start.choosers == (0, 1)
    room, [visitor, host] = seated(start, 2)
    [match], before = room.matches, room.matches[0].length
    for phone, card in (host, "Moderate"), (visitor, "Deluxe"):
        phone.tap("Press to play")
        phone.tap(next(key for key in moves(phone.html) if card in key))
        if phone.key("Confirm"):
            phone.tap("Confirm")
    assert [*map(str, match.history[before : before + 2])] == ["show deluxe", "show moderate"]


def test_a_replaced_vote_is_not_taken_to_be_sealed():
    class OpenVoting(Voting):
        """Each vote is called out."""

    assert a_vote().choosers == (1, 2, 3, 4)
    assert a_vote(own_rules=[OpenVoting]).choosers == (1,)


def test_in_person_the_phones_tell_each_secret_and_the_gang_agrees_on_the_place(seated):
    room, phones = seated(mia.stage(f"{TILES} mistress newsboy", in_person=True), 7)
    [match], [policeman, *gang] = room.matches, phones
    policeman.sees("Sit together").tap("Done")
    looks = [phone.sees("The deal").tap("Press to see your secrets").text for phone in phones]
    assert f"{match.names[2]} is the Agent" in looks[0]
    assert ["is the Newsboy" in look for look in looks] == [n in (0, 2) for n in range(7)]
    for phone in phones:
        assert "shut your eyes" not in policeman.send().text
        phone.tap("Done")
    policeman.sees("shut your eyes").tap("Done")
    for phone, place in zip(gang, ["east", "west", "west", "north", "west", "east"], strict=True):
        phone.tap("Press to play").tap(f"seat/controls/hide {place}")
    assert match.state.view(TRUTH).contraband == "west"
    assert "in the west" in gang[0].sees("The hiding place").tap("Press to see your secrets").text
    assert "in the west" not in policeman.tap("Press to see your secrets").text
    play(phones, random.Random(1), is_over(room))


def test_a_look_covers_itself_again(seated, monkeypatch):
    monkeypatch.setattr(seat, "LOOK_SECONDS", 0.05)
    _, phones = seated(mia.stage(TILES), 5)
    assert "You are the Agent" in phones[2].tap("Press to see your secrets").text
    assert "You are" not in phones[2].sees("Press to see your secrets").text


def test_the_class_plays_one_seat_by_vote(seated):
    room, phones = seated(mia.Game(5), 3, together=True)
    [match], projector = room.matches, Client(room.url, "projector")
    late = join(room.url, "Late")
    for phone, gesture in zip(phones, ("clap", "nod", "clap"), strict=True):
        phone.tap(f"seat/controls/code east {gesture}")
    projector.sees("Let clapping mean east. 2")
    late.tap("seat/controls/code east tug-ear").sees("mean south")
    assert str(match.history[-1]) == "code east clap"
    late.tap("seat/controls/code south nod")
    teacher_of(room.teacher_url).tap("Count the votes")
    assert (str(match.history[-1]), match.names[0]) == ("code south nod", "The class")


def test_the_teacher_pauses_renames_seats_removes_and_debriefs(seated):
    room, phones = seated(mia.Game(5), 4)
    [match], teacher = room.matches, teacher_of(room.teacher_url)
    teacher.tap("Pause")
    assert not moves(phones[0].sees("paused").tap("Press to see your secrets").html)
    teacher.tap("Rename: P1").tap("person 2/name", value={"name": "p2"}).sees("Somebody here")
    teacher.tap("person 2/name", value={"name": "Bea"})
    late = join(room.url, "Late").sees("seat you")
    teacher.tap("Seat: Late")
    late.sees("paused")
    assert {*match.names} == {"P0", "Bea", "P2", "P3", "Late"} and not match.bots
    teacher.tap("Deal").sees("End 1 unfinished game?").tap("Cancel")
    teacher.tap("Remove: Late").tap("Yes").tap("Go on")
    for name in room.people:
        teacher.tap(f"Let a bot play: {name}")
    teacher.sees("Debrief")
    assert room.matches == [match] and match.state.winners
    debrief = Client(room.url, "debrief-1", teacher.token)
    assert debrief.tap("table/head/ Debrief").sees("Own mistakes").key("Save")


def test_a_cell_can_move_in_a_match_and_one_that_holds_it_stops_only_that_table(seated):
    room, phones = seated(mia.Game(5), 10)
    first, second = room.matches
    first.play("code east nod")
    phones[0].tap("Press to play").sees("mean south")
    with first.lock:
        phones[0].tap("seat/controls/code south clap").sees("Your choice is in")
        play(phones[5:], random.Random(0), lambda: second.state.to_move is None)
    until(lambda: str(first.history[-1]) == "code south clap")


def test_a_bot_that_fails_stops_its_table_and_tells_no_secret(seated, table_errors):
    class Clumsy(kuhn.Game):
        @property
        def bots(self):
            return {"default": lambda view, rng: {}["my card is the king"]}

    room, [phone] = seated(Clumsy(), 1)
    play([phone], random.Random(0), lambda: "has stopped" in phone.text)
    assert "my card" not in teacher_of(room.teacher_url).sees("Try again").text + "".join(
        phone.wire
    )
    assert "my card" in table_errors.pop()


def test_a_poll_shows_guesses_and_only_then_the_answer(open_room):
    room = open_room("neko")
    phones = [join(room.url, name) for name in "ABC"]
    teacher, projector = teacher_of(room.teacher_url), Client(room.url, "projector")
    teacher.tap("ask", value={"question": "2*3*4?", "choices": "9\n24", "answer": "25"})
    teacher.sees("must be one of the choices")
    teacher.tap("ask", value={"question": "2*3*4?", "choices": "9\r\n\r\n24 ", "answer": "24"})
    for phone, guess in zip([*phones, phones[0]], ["24", "24", "9", "9"], strict=True):
        phone.sees("2*3*4?").tap(guess)
    assert "room-bars" not in projector.sees("3 of 3 have guessed").html
    teacher.tap("Show the guesses")
    assert "The answer" not in projector.sees("9 2 24 1").text + phones[1].send().text
    teacher.tap("Show the answer")
    projector.sees("24 ✓ The answer")
    phones[1].sees("You were right")
    assert room.guesses == {"9": 2, "24": 1}


def test_a_lessons_predictions_reach_the_phones_in_turn(open_room, tmp_path):
    room = open_room("neko")
    phone = join(room.url, "Ann")
    for question in "Is it **fair**?", "Is it **fair**?", "And now?":
        lessons.predict(question, ["yes", "no"], "no")
    assert "<strong>fair</strong>" in phone.sees("fair").html
    teacher_of(room.teacher_url).tap("Next question")
    phone.sees("And now?")
    room.close()
    lessons.predict("Anybody there?", ["yes", "no"], "no")
    assert not list(tmp_path.glob("rooms/*/inbox/*"))


def test_a_prediction_in_a_teachers_own_lesson_reaches_the_phones(open_room):
    room = open_room("neko")
    phone = join(room.url, "Ann")
    [lesson] = building.read_course(Path(building.__file__).with_name("template.md"))
    names = {}
    for cell in building.copy_of(lesson, "bare")["cells"]:
        if cell["cell_type"] == "code":
            exec(cell["source"], names)
    phone.sees("Who gets the last of seven fish?")
    assert room.guesses == {"the first cat": 0, "the second cat": 0}


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"port": 70000}, "port is"),
        ({"speed": 0}, "speed is"),
        ({"bartender": True}, "game itself"),
    ],
)
def test_a_bad_argument_opens_nothing(options, words):
    with pytest.raises(ValueError, match=words):
        Room(mia.Game(), host="127.0.0.1", **options)
    assert "tabletop room" not in [thread.name for thread in threading.enumerate()]


def test_a_table_of_payoffs_is_played_at_the_same_time_and_nobody_wins(seated):
    paid = {("stag", "stag"): (4, 4), ("stag", "hare"): (0, 3), ("hare", "stag"): (3, 0)}
    room, phones = seated(kit.matrix(paid | {("hare", "hare"): (3, 3)}), 2)
    [match] = room.matches
    first, second = phones
    second.tap("Press to play").tap("seat/controls/move 1")
    assert match.length == 0
    first.tap("Press to play").tap("seat/controls/move 0")
    for phone in phones:
        phone.sees("{} gets 0 and {} gets 3.".format(*match.names))
        assert "win" not in phone.text

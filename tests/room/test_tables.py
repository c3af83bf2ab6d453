"""One table of a room: its seats, its votes, its spoken steps, and its bots' time."""

import asyncio
import json
import math
import random
import threading
import time

import pytest

from tabletop import TRUTH, Match, mia, neko
from tabletop.examples import kuhn
from tabletop.room import dealing, limits, table, thinking
from tabletop.room.people import Person
from tabletop.room.table import RoomTable
from tabletop.table import bot_driver
from tests.browser.server import until
from tests.room.clients import CODES, Client, join, moves, play, teacher_of

TILES = "boss agent guard counselor"
LOOK = "Press to see your secrets"


def a_vote(tiles=TILES):
    return mia.stage(tiles, busts=1, ring=1, at_vote=True, codes=CODES)


def lay(start, people, seed=0, speed=1e6):
    """A table with no screens. Call it in a coroutine."""
    persons = [Person(number, f"P{number}", phones=1) for number in range(people)]
    [(match, seats)] = dealing.deal(start, persons, random.Random(seed))
    return RoomTable(match, seats, False, speed, lambda _: None)


def code(phone, place, gesture):
    return phone.tap(f"seat/controls/code {place} {gesture}")


# Votes


def test_a_vote_waits_for_a_dropped_phone_and_counts_it_when_it_is_back(seated):
    room, [first, second, last] = seated(mia.Game(5), 3, together=True)
    [match] = room.matches
    before = match.length
    code(first, "east", "nod")
    code(second, "east", "clap")
    last.close()
    first.sees("Waiting up to 60 seconds for P2 to come back.")
    assert match.length == before
    code(Client(room.url, token=last.token), "east", "clap").sees("Last vote, 2 of 3 votes")
    assert str(match.history[-1]) == "code east clap"


def test_a_vote_goes_on_by_itself_once_the_stated_time_is_up(seated, monkeypatch):
    monkeypatch.setattr(limits, "SECONDS_UNTIL_AWAY", 0.3)
    _, [first, last] = seated(mia.Game(5), 2, together=True)
    code(first, "east", "nod")
    dropped = time.monotonic()
    last.close()
    first.sees("Last vote, 1 of 1 vote:")
    assert time.monotonic() - dropped >= 0.3


def test_a_vote_and_the_last_count_come_through_a_restart(seated, open_room):
    room, phones = seated(mia.Game(5), 3, together=True)
    for phone in phones:
        code(phone, "east", "nod")
    code(phones[0], "south", "clap")
    room.close()
    again = open_room(mia.Game(5))
    first, second = (Client(again.url, token=phone.token) for phone in phones[:2])
    first.sees("Your choice is in: Let clapping mean south.").sees("Last vote, 3 of 3 votes")
    code(second, "south", "tug-ear").sees("for P2 to come back")
    code(Client(again.url, token=phones[2].token), "south", "tug-ear")
    assert str(again.matches[0].history[-1]) == "code south tug-ear"


def test_a_tie_is_said_to_go_by_lot_and_each_phone_is_told_its_own_choice(seated):
    room, phones = seated(mia.Game(5), 2, together=True)
    words = {"nod": "Let nodding mean east.", "clap": "Let clapping mean east."}
    by_gesture = dict(zip(words, phones, strict=True))
    for gesture, phone in by_gesture.items():
        code(phone, "east", gesture)
    won = room.matches[0].history[-1].gesture
    [lost] = words.keys() - {won}
    result = f"Last vote, a tie at 1 of 2 votes, drawn by lot: {words[won]}"
    by_gesture[won].sees(f"{result} You chose it.")
    by_gesture[lost].sees(f"{result} You chose: {words[lost]}")
    projector = Client(room.url, "projector")
    projector.sees(f"{result} {words[won]} ✓ Played 1 {words[lost]} 1")
    code(phones[0], "south", "tug-ear")
    assert result in projector.sees("mean south. 1").text


def test_the_class_has_no_capital_in_the_middle_of_a_sentence(seated):
    room, [phone] = seated(mia.Game(5), 1, together=True)
    projector = Client(room.url, "projector")
    play([phone], random.Random(0), lambda: room.matches[0].state.to_move is None)
    phone.tap("Log")
    assert "Only the class " in phone.text and "The class meets" in phone.text
    assert "Only The class" not in "".join(phone.wire + projector.send().wire)


def test_a_ballot_is_shown_to_its_voter_only_while_uncovered(seated):
    room, [_, voter, *_] = seated(a_vote(), 5)
    choice = f"Vote for {room.matches[0].names[3]}."
    voter.tap("Press to play").tap("seat/controls/vote 3")
    assert "Your choice is in." in voter.text and choice not in voter.text
    assert f"Your choice is in: {choice}" in voter.tap(LOOK).text


def test_the_smugglers_alone_see_how_their_vote_went(seated):
    room, phones = seated(mia.stage(TILES, in_person=True), 5)
    [policeman, *gang], projector = phones, Client(room.url, "projector")
    policeman.tap("Done")
    for phone in phones:
        phone.sees("The deal").tap(LOOK).tap("Done")
    policeman.sees("The codes").tap("Done")
    for phone, place in zip(gang, ["east", "west", "west", "east"], strict=True):
        phone.tap("Press to play").tap(f"seat/controls/hide {place}")
    place = room.matches[0].state.view(TRUTH).contraband
    assert "Last vote" not in gang[0].sees("The hiding place").text
    gang[0].tap(LOOK).sees(f"a tie at 2 of 4 votes, drawn by lot: Propose the {place}.")
    assert "Last vote" not in "".join(policeman.tap(LOOK).wire + projector.send().wire)


# Seats


def test_nobody_is_offered_a_second_seat_and_a_latecomer_any_that_a_bot_plays():
    async def one_game(rng):
        it = lay(mia.Game(7), 4, rng.random(), speed=1e-6)
        people = [person for each in it.seats.values() for person in each]
        human = {person: person.number for person in people}
        known = {person.number: {it.seat_of(person)} for person in people}
        for number in range(4, 60):
            person = rng.choice(people)
            match rng.choice(["remove", "bot", "late", "back", "restart"]):
                case "remove":
                    it.unseat(person)
                    assert person.name not in it.match.names
                case "bot":
                    person.bot_plays = True
                case "late":
                    people.append(person := Person(number, f"P{number}"))
                    human[person], known[number] = number, set()
                    bots = {seat for seat in range(7) if not it.players_of([seat])}
                    assert set(it.seats_for(person)) == bots
                case "back":
                    numbers = {other.number for other in people if human[other] == human[person]}
                    people.append(again := Person(number, f"P{number}", earlier=numbers))
                    for other in people:
                        other.earlier |= {number} if other.number in numbers else set()
                    human[again] = human[person]
                case "restart":
                    it.close()
                    saved = json.loads(json.dumps(it.to_saved()))
                    it = RoomTable(it.match, it.seats, False, it.speed, lambda _: None)
                    it.restore(saved)
            person, seat = rng.choice(people), rng.randrange(7)
            if seat in it.seats_for(person):
                it.sit(person, seat)
                known[human[person]].add(seat)
                assert it.seats[seat] == [person] and it.match.names[seat] == person.name
            else:
                with pytest.raises(ValueError, match="cannot be given"):
                    it.sit(person, seat)
        it.close()
        return [*map(len, known.values())]

    counts = [n for seed in range(20) for n in asyncio.run(one_game(random.Random(seed)))]
    assert max(counts) == 1 and sum(counts) > 20 * 4


def test_a_removed_name_leaves_the_table_and_its_screens(seated):
    room, [_, stays, *_] = seated(mia.Game(5, in_person=True), 5)
    name, projector = room.matches[0].names[0], Client(room.url, "projector")
    assert name in projector.text
    teacher_of(room.teacher_url).tap(f"Remove: {name}").tap("Yes")
    for screen in stays.tap("Log"), projector:
        screen.sees(lambda page: f">{name}" not in page.html and name not in page.text)
    assert room.matches[0].names[0] == room.game.names[0]


# Spoken steps


@pytest.mark.parametrize("how", ["Let a bot play", "Remove"])
def test_the_spoken_steps_happen_whoever_holds_the_policemans_seat(seated, how):
    start = mia.stage(TILES, busts=1, ring=1, at_vote=True, in_person=True)
    room, [_, *gang] = seated(start, 5)
    teacher = teacher_of(room.teacher_url).tap(f"{how}: {room.matches[0].names[0]}")
    if how == "Remove":
        teacher.tap("Yes")
    gang[2].sees("Take your seats. Anybody may tap Done.").tap("Done")
    for phone in gang:
        phone.sees("The deal").tap(LOOK).tap("Done")
    spoken = []
    while "Anybody may tap Done" in gang[0].send().text:
        spoken.append(gang[0].text)
        assert not gang[1].send().key("Press to play")
        gang[1].tap("Done")
    assert "The codes" in spoken[0] and "The discussion" in spoken[-1]
    assert moves(gang[0].tap("Press to play").html)


def test_anybody_ends_a_spoken_step_once_the_policemans_phone_is_away(seated, monkeypatch):
    monkeypatch.setattr(limits, "SECONDS_UNTIL_AWAY", 0.1)
    _, [policeman, other, *_] = seated(mia.Game(5, in_person=True), 5)
    assert not other.key("Done")
    policeman.close()
    other.tap("Done").sees("The deal")


# Bots


class Looping(kuhn.Game):
    """Its bot thinks for as long as `loops` is set."""

    loops, has_begun = threading.Event(), threading.Event()

    @property
    def bots(self):
        def bot(view, rng):
            self.has_begun.set()
            while self.loops.is_set():
                pass
            return view.moves[0]

        return {"default": bot}


@pytest.fixture
def looping():
    Looping.loops.set()
    Looping.has_begun.clear()
    yield Looping()
    Looping.loops.clear()


def test_a_bot_that_loops_is_stopped_and_can_be_tried_again(
    seated, looping, monkeypatch, table_errors
):
    monkeypatch.setattr(bot_driver, "THINKING_SECONDS", 0.2)
    room, [phone] = seated(looping, 1)
    play([phone], random.Random(0), lambda: "has stopped" in phone.text)
    teacher = teacher_of(room.teacher_url).sees("A bot took too long")
    assert "OutOfTime" in table_errors.pop()
    until(lambda: "tabletop guard" not in [thread.name for thread in threading.enumerate()])
    monkeypatch.setattr(bot_driver, "THINKING_SECONDS", 60)
    looping.loops.clear()
    teacher.tap("Try again")
    play([phone], random.Random(0), lambda: room.matches[0].state.to_move is None)


async def first_move_of(bot, speed):
    """Returns a table of two such bots once it has moved or stopped, and the seconds that took."""
    match, began = Match(kuhn.Game(), 0, {0: bot, 1: bot}), time.monotonic()
    it = RoomTable(match, {}, False, speed, lambda _: None)
    dealt = it.length
    while it.length == dealt and not it.trouble:
        assert time.monotonic() < began + 60
        await asyncio.sleep(0.001)
    it.close()
    return it, time.monotonic() - began


def test_a_bot_that_is_blocked_is_given_up_on(monkeypatch, table_errors):
    monkeypatch.setattr(bot_driver, "THINKING_SECONDS", 0.05)
    monkeypatch.setattr(thinking, "call_with_limit", lambda work, seconds: work())
    freed = threading.Event()
    it, _ = asyncio.run(first_move_of(lambda view, rng: freed.wait(), 1))
    freed.set()
    assert "took too long" in it.trouble and "OutOfTime" in table_errors.pop()


def test_a_room_closes_and_a_latecomer_plays_while_a_bot_loops(seated, looping, monkeypatch):
    monkeypatch.setattr(bot_driver, "THINKING_SECONDS", 3600)
    room, [phone] = seated(looping, 1)
    play([phone], random.Random(0), looping.has_begun.is_set)
    late = join(room.url, "Late")
    teacher_of(room.teacher_url).tap("Seat: Late")
    play([phone, late], random.Random(0), lambda: room.matches[0].state.to_move is None)
    closing = threading.Thread(target=room.close, daemon=True)
    closing.start()
    until(lambda: not closing.is_alive())


@pytest.mark.parametrize("game", [mia.Game(7), neko.Game(3)], ids=["mia", "neko"])
def test_a_rooms_bots_play_as_a_matchs_do(game):
    async def played():
        it = lay(game, 1)
        [[person]], rng = it.seats.values(), random.Random(0)
        while not it.is_over and it.length < 150:
            if it.may_choose(person):
                view = it.view(it.seat_of(person), True)
                it.choose(person, view, [rng.choice(view.moves)])
            await asyncio.sleep(0.001)
        it.close()
        return it.match

    match = asyncio.run(played())
    alone = type(match)(game, match.seed, dict(match.bots), wait=True)
    while alone.length < match.length:
        if not alone.step():
            alone.apply(match.history[alone.length])
    assert alone.history == match.history and match.length > 30


# Waits


def test_who_is_waited_for_and_each_pause_are_the_same_whatever_the_roles(monkeypatch):
    """In twin games, two people and three bots make the same moves with other tiles."""

    class Scripted(mia.Game):
        @property
        def bots(self):
            return {"default": lambda view, rng: view.moves[0]}

    async def waits(tiles):
        seen, thoughts = [], []

        def all_are_hidden():
            return not it.is_over and len(it.audience.hidden) == 4

        def noted(thought, speed):
            if all_are_hidden() and thought not in thoughts:
                thoughts.append(thought)
                seen.append(thought.pause / speed)
            return thinking.seconds_to_wait(thought, math.inf)

        monkeypatch.setattr(table, "seconds_to_wait", noted)
        start = Scripted(5).start()
        for tile in tiles.split():
            start = start.play(f"deal {tile}")
        it = lay(start, 2, seed=5, speed=1)
        while all_are_hidden():
            if awaited := it.awaited:
                seen.append([person.name for person in awaited])
                view = it.view(it.seat_of(awaited[0]), True)
                it.choose(awaited[0], view, view.moves[:1])
            await asyncio.sleep(0.001)
        it.close()
        return seen

    casts = ["agent boss guard counselor", "boss agent guard counselor"]
    casts += ["guard boss agent counselor", "counselor boss guard agent"]
    first, *others = (asyncio.run(waits(tiles)) for tiles in casts)
    assert {0.3, 0.9} <= {each for each in first if isinstance(each, float)}
    assert sum(isinstance(each, list) for each in first) > 4
    assert others == [first] * 3


def test_the_bots_ballots_come_a_whole_pause_after_the_last_persons():
    async def wait():
        it = lay(a_vote(), 3, speed=10)
        for person in it.awaited:
            began, view = time.monotonic(), it.view(it.seat_of(person), True)
            it.choose(person, view, view.moves[:1])
        assert len(it.chosen) in (2, 3) and not it.length
        while not it.length:
            await asyncio.sleep(0.001)
        it.close()
        return time.monotonic() - began

    assert asyncio.run(wait()) >= bot_driver.NEW_PLAYER_PAUSE / 10 - 0.02


def test_a_slow_bot_is_held_to_the_end_of_the_next_pause():
    def slow(view, rng):
        time.sleep(0.11)
        return view.moves[0]

    it, seconds = asyncio.run(first_move_of(slow, speed=bot_driver.NEW_PLAYER_PAUSE / 0.1))
    assert not it.trouble and seconds >= 0.18

"""People who join, drop, come back and are removed, without bending the game."""

import random
import threading
from collections import Counter, defaultdict
from dataclasses import dataclass, field

import pytest

from tabletop import mia, neko
from tabletop.room import limits
from tests.browser.server import free_port, until
from tests.room.clients import Client, controls, join, tap_something, teacher_of, turned_away


@pytest.fixture
def no_wait_for_reloads(monkeypatch):
    monkeypatch.setattr(limits, "SECONDS_TO_RELOAD", 0)


def test_deal_says_who_is_away_and_leaves_them_out_unless_told(open_room, no_wait_for_reloads):
    room = open_room(mia.Game(5))
    phones = [join(room.url, name) for name in ("Ann", "Ben", "Cy", "Di", "Ed", "Flo")]
    for phone in phones[4:]:
        phone.close()
    teacher = teacher_of(room.teacher_url).sees("Away: Ed and Flo. Deal leaves them out.")
    teacher.tap("Deal")
    assert [len(match.people) for match in room.matches] == [4]
    teacher.send(act="games/Deal them in too", edition=teacher.edition, value=True)
    teacher.tap("Deal").tap("Yes").sees("Deal leaves them out")
    assert [len(match.people) for match in room.matches] == [3, 3]
    with pytest.warns(UserWarning, match="left out: Ed and Flo"):
        assert len(room.deal()) == 1
    assert len(room.deal(away=True)) == 2


@pytest.mark.parametrize("way", ["python", "page"])
def test_a_deal_waits_for_a_phone_that_is_reloading(open_room, monkeypatch, way):
    monkeypatch.setattr(limits, "SECONDS_TO_RELOAD", 30)
    room = open_room("kuhn")
    _ann, ben = join(room.url, "Ann"), join(room.url, "Ben")
    ben.close()
    until(lambda: room.away)
    if way == "python":
        threading.Thread(target=room.deal).start()
    else:
        teacher_of(room.teacher_url).tap("Deal").sees("Dealing")
    Client(room.url, token=ben.token).sees("Rules")
    assert sorted(room.matches[0].names) == ["Ann", "Ben"]


def test_a_latecomer_is_told_why_there_is_no_seat_and_can_take_a_stand_ins(seated):
    room, _phones = seated(mia.Game(5), 5)
    late, teacher = join(room.url, "Late"), teacher_of(room.teacher_url)
    seat = room.matches[0].names.index("P1")
    teacher.sees("no bot is playing a seat").tap("Let a bot play: P0").tap("Let a bot play: P1")
    teacher.tap("Choose a seat: Late").tap("Table 1: P1's seat").sees("P1 will have none").tap(
        "Yes"
    )
    assert late.sees("Rules") and room.matches[0].names[seat] == "Late"
    assert not teacher.sees("have seen another seat").key("Seat: P1")


def test_a_phone_that_knows_one_seat_is_not_let_into_another(seated):
    room, [first, *_others] = seated(mia.Game(5), 5)
    second_tab = Client(room.url, earlier=first.token)
    second_tab.tap("join", value={"name": room.matches[0].names[1]}).tap("return")
    teacher = teacher_of(room.teacher_url).tap("Let it in")
    assert "has seen another seat" in teacher.text and "Ask your" in second_tab.redrawn().text


def test_stale_tabs_shut_no_seated_phone_out(open_room, monkeypatch):
    monkeypatch.setattr(limits, "MAX_SCREENS", 3)
    room = open_room("kuhn")
    stale, nowhere = room.url, room.url[:-5] + "AAAAA"
    room.new_class()
    for _ in range(limits.WRONG_CODES_AT_ONCE + 5):
        turned_away(lambda: Client(stale))
    phone = join(room.url, "Ann")
    phone.close()
    until(lambda: room.away)
    _tabs = [Client(room.url) for _ in range(3)]
    assert turned_away(lambda: Client(room.url)).code == 4001
    while turned_away(lambda: Client(nowhere)).code != 4001:
        pass
    assert "Ann" in Client(room.url, token=phone.token).text
    assert teacher_of(room.teacher_url).key("Deal")


@dataclass(eq=False)
class Student:
    """`name` is None while they are not in the class. `seen` is their seats, by deal and table."""

    name: str | None = None
    token: str | None = None
    phone: Client | None = None
    guess: str | None = None
    seen: dict = field(default_factory=lambda: defaultdict(set))


class Lesson:
    """A class, of which the test keeps its own account. Each `do_` method is one event."""

    def __init__(self, open_room, rng):
        self.rng, self.port, self.open_room = rng, free_port(), open_room
        self.students = [Student() for _ in range(9)]
        self.gone, self.names, self.deals, self.is_together = [], 0, 0, False
        self.met = Counter()
        self.open()
        for _ in range(7):
            self.do_join()
        self.do_deal()

    def open(self):
        self.room = self.open_room(mia.Game(5), port=self.port, speed=1e-3)  # bots are slow
        self.teacher = teacher_of(self.room.teacher_url)
        self.projector = Client(self.room.url, "projector")

    def some(self, test):
        found = [student for student in self.students if test(student)]
        return self.rng.sample(found, min(len(found), 1))

    def vote(self):
        """How far each game has got, and how many have chosen in it."""
        tables = self.room._class.tables
        return self.room._thread.call(lambda: [(it.length, len(it.chosen)) for it in tables])

    def settle(self):
        away = {it.name for it in self.students if it.name and not it.phone}
        until(lambda: {*self.room.away} == away)

    def do_join(self):
        for student in self.some(lambda it: not it.name):
            self.names += 1
            student.name = f"Kid{self.names}x"
            student.phone = join(self.room.url, student.name, student.token)
            student.token = student.phone.token

    def do_drop(self):
        for student in self.some(lambda it: it.phone):
            before = self.vote()
            student.phone.close()
            student.phone = None
            self.settle()
            assert self.vote() == before
            self.met["a drop in a vote"] += any(chosen for _, chosen in before)

    def do_come_back(self):
        for student in self.some(lambda it: it.name and not it.phone):
            student.phone = Client(self.room.url, token=student.token)
            assert not student.phone.key("join")

    def do_stale_tabs(self):
        while turned_away(lambda: Client(self.room.url[:-5] + "AAAAA")).code != 4001:
            pass
        for _ in self.students:
            self.do_come_back()
        self.do_restart()  # or nobody new could join for two seconds

    def do_remove(self):
        for student in self.some(lambda it: it.name):
            self.teacher.redrawn().tap(f"Remove: {student.name}").tap("Yes")
            self.gone.append(student.name)
            self.met["a removed guess"] += bool(student.guess)
            student.name = student.phone = student.guess = None
            if self.rng.random() < 0.5:
                self.do_join()

    def do_let_a_bot_play(self):
        for student in self.some(lambda it: self.teacher.key(f"Let a bot play: {it.name}")):
            self.teacher.tap(f"Let a bot play: {student.name}")

    def do_seat(self):
        for student in self.some(lambda it: self.teacher.key(f"Seat: {it.name}")):
            label = f"Seat: {student.name}"
            if self.teacher.key(f"Choose a seat: {student.name}"):
                self.teacher.tap(f"Choose a seat: {student.name}")
                label = self.rng.choice([it for _, it in controls(self.teacher.html) if "'s" in it])
            if self.teacher.tap(label).key("Yes"):
                self.teacher.tap("Yes")
            assert self.is_together or any(student.name in it.names for it in self.room.matches)
            self.met["a second seating"] += any(deal == self.deals for deal, _ in student.seen)

    def do_deal(self):
        if here := {it.name for it in self.students if it.phone}:
            if self.rng.random() < 0.3:
                self.room.change_game(self.rng.choice([neko.Game(4), mia.Game(5), A_VOTE]))
            self.deals, self.is_together = self.deals + 1, self.rng.random() < 0.35
            self.room.deal(self.is_together)
            tables = self.room._class.tables
            assert {p.name for it in tables for ps in it.seats.values() for p in ps} == here

    def do_play(self):
        for _ in range(3):
            for student in self.some(lambda it: it.phone):
                for _ in "uncover", "choose":
                    tap_something(student.phone.redrawn(), self.rng)

    def do_poll(self):
        self.room.ask("Which?", ["left", "right"])
        for student in self.students:
            if student.phone and self.rng.random() < 0.5:
                student.guess = self.rng.choice(["left", "right"])
                student.phone.tap(student.guess)
        if self.rng.random() < 0.8:
            self.teacher.tap("Back to the game")

    def do_restart(self):
        before = self.vote()
        self.room.close()
        self.open()
        for student in self.rng.sample(self.students, len(self.students)):
            student.phone = student.phone and Client(self.room.url, token=student.token)
        assert self.vote() == before
        self.met["a restart in a vote"] += any(chosen for _, chosen in before)

    def check(self):
        room, students = self.room, self.students
        assert sorted(room.people) == sorted(it.name for it in students if it.name)
        assert +Counter(room.guesses) == Counter(it.guess for it in students if it.guess)
        for screen in self.teacher, self.projector, *(it.phone for it in students if it.phone):
            html = screen.redrawn().html
            assert not [name for name in self.gone if name in html]
        buttons = {label for _, label in controls(self.teacher.html)}
        for student in () if self.is_together else students:
            self.check_seats(student, buttons)

    def check_seats(self, student, buttons):
        """Nobody has a second seat in a game, and a latecomer is offered any other bot's."""
        could_sit, is_seated = False, False
        for number, table in enumerate(self.room._class.tables):
            seen, names = student.seen.get((self.deals, number), set()), table.match.names
            if student.name in names:
                student.seen[self.deals, number].add(names.index(student.name))
                assert len(student.seen[self.deals, number]) == 1
                is_seated = True
            for seat, name in enumerate(names):
                is_a_bots = not name.startswith("Kid") or f"Give the seat back: {name}" in buttons
                could_sit |= is_a_bots and seen <= {seat} and not table.is_over
        if student.name and not is_seated:
            assert (f"Seat: {student.name}" in buttons) == could_sit


A_VOTE = mia.stage("boss agent guard counselor", busts=1, at_vote=True)
STEPS = {
    **{"join": 3, "drop": 3, "come_back": 3, "remove": 3, "let_a_bot_play": 2, "seat": 5},
    **{"deal": 1, "play": 5, "poll": 1, "restart": 1.5, "stale_tabs": 0.3},
}


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:Away, and left out")
def test_random_comings_and_goings_bend_nothing(open_room, no_wait_for_reloads, monkeypatch):
    monkeypatch.setattr(limits, "SECONDS_UNTIL_AWAY", 3600)
    met = Counter()
    for seed in range(4):
        lesson = Lesson(open_room, rng := random.Random(seed))
        lesson.check()
        for step in rng.choices([*STEPS], [*STEPS.values()], k=100):
            getattr(lesson, f"do_{step}")()
            lesson.check()
        lesson.room.close()
        met += lesson.met
    assert len(met) == 4, f"The sequences are to meet every hard case, but met only {met}."

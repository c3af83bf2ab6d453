"""The checker passes all our games, and finds each fault that is planted in a small one."""

import random
import re
from dataclasses import replace

import pytest

from tabletop import Match, kit, lab, mia, neko
from tabletop.examples import fight, kuhn, one_round
from tabletop.neko.position import Position
from tests.kit.leduc import Leduc


def check(game, *args, **keywords):
    return lab.check(game, *args, progress=False, seconds=keywords.pop("seconds", 60), **keywords)


@pytest.mark.parametrize(
    ("game", "games"),
    [
        (kuhn.Game(), 1),
        (fight.Game(), 1),
        (one_round.Game(), 50),
        (Leduc(), 50),
        (neko.Game(2), 2),
        (neko.Game(4, "strip"), 2),
        (mia.Game(5), 4),
        (mia.Game(10, bartender=True), 2),
        (mia.Game(7, in_person=True), 4),
    ],
    ids=repr,
)
@pytest.mark.slow
def test_our_games_have_no_fault(game, games):
    findings = check(game, games)
    assert findings, findings
    assert findings.saw_all or findings.games == games


class Deal(kit.Move):
    secret: int


class Add(kit.Move):
    count: int


class Dealing(kit.Chance):
    def moves(self, position):
        return [Deal(0), Deal(1)]

    def play(self, position, move):
        position.secret = move.secret
        position.tell(f"The secret is {move.secret}.", only=[0])


class Adding(kit.Decision):
    """Count to the goal by ones, twos and threes. A game's `plant` is what goes wrong."""

    def moves(self, position):
        return position.game.moves(position, self.seat)

    def play(self, position, move):
        position.total += move.count
        position.tell(f"{{}} adds {move.count}.", self.seat)
        if position.total >= position.game.goal:
            position.finish([self.seat])
        elif position.total != position.game.at or not position.game.plant(position):
            position.then(Adding(1 - self.seat))


class Counting(kit.Game):
    goal: int = 8
    at: int = 6
    public = "total shown"

    def set_up(self, position):
        position.total, position.secret, position.shown, position.notes = 0, None, None, []
        position.then(Dealing(), Adding(0))

    def moves(self, position, seat):
        return [Add(1), Add(2), Add(3)]

    def plant(self, position):
        return False


class Crashing(Counting):
    def plant(self, position):
        return 1 / 0


class Stopping(Counting):
    def plant(self, position):
        return True


class Appending(Counting):
    def plant(self, position):
        position.notes.append(1)


class Rolling(Counting):
    def plant(self, position):
        position.tell(f"It is {random.random()}.")


class Leaking(Counting):
    def plant(self, position):
        position.shown = position.secret


class Hinting(Counting):
    def moves(self, position, seat):
        return [Add(1), Add(2), Add(3)][: 3 - (position.total == self.at and position.secret)]


class Tipping(Counting):
    def plant(self, position):
        position.then(Adding(position.secret))
        return True


class Twin(Add):
    def __str__(self):
        return "ADD 1"


class Repeating(Counting):
    def moves(self, position, seat):
        return [Add(1), Add(2), Add(3), *[Twin(2)] * (position.total == self.at)]


class Passing(Counting):
    def moves(self, position, seat):
        return [Add(1), Add(2), Add(3), *[Add(0)] * (position.total == self.at)]


class Falling(Counting):
    def moves(self, position, seat):
        return [Add(-1)] if position.total < 0 else [Add(1), Add(2), Add(3)]

    def plant(self, position):
        position.total = -1


class Citing(Counting):
    def plant(self, position):
        position.record(Unwritten())


class Unwritten(kit.PublicEvent):
    rule = "C7"


class Unsaid(kit.Event): ...


class Telling(Counting):
    def plant(self, position):
        position.record(Unsaid())


@pytest.mark.parametrize(
    ("game", "kind", "length", "words"),
    [
        (Crashing, "crash", 3, "ZeroDivisionError: division by zero at .*test_checker.py"),
        (Citing, "crash", 3, "no rule C7"),
        (Telling, "crash", 3, "Unsaid must say who sees it"),
        (Stopping, "dead end", 3, "never ended"),
        (Appending, "changed state", 3, "changed `notes`"),
        (Rolling, "changed state", 3, "uses `random`"),
        (Repeating, "move text", 4, "written `ADD 1`, which reads back as another move"),
        (Leaking, "leak", 3, "Seat 1 .* differs in `shown`"),
        (Hinting, "leak", 4, "Seat 1 .* differs in `moves`"),
        (Tipping, "leak", 3, "differs in `to_move`"),
        (Passing, "endless", 5, "go round for ever"),
    ],
)
def test_a_planted_fault_is_found_with_the_shortest_moves(game, kind, length, words):
    [fault] = check(game(), 20).faults
    assert (fault.kind, len(fault.moves)) == (kind, length)
    assert re.search(words, fault.problem)


def test_the_game_without_a_plant_passes_whole():
    findings = check(Counting())
    assert repr(findings) == "Counting: no fault in the whole game."


@pytest.mark.parametrize(
    ("game", "kind"),
    [(Crashing, "crash"), (Stopping, "dead end"), (Appending, "changed state"), (Leaking, "leak")],
)
@pytest.mark.slow
def test_a_fault_too_deep_to_try_every_line_is_found_by_random_play(game, kind):
    [fault] = check(game(goal=50, at=45), 15).faults
    assert fault.kind == kind and 16 <= len(fault.moves) < 30
    before = Match(game(goal=50, at=45), moves=fault.moves[:-1], wait=True).state
    assert before.view(None).total + before.read(fault.moves[-1]).count == 45


def test_a_leak_planted_in_a_large_game_is_found(monkeypatch):
    honest = Position.view

    def nosy(position, *args):
        return replace(honest(position, *args), stock_size=position.stock["deluxe"])

    monkeypatch.setattr(Position, "view", nosy)
    [fault] = check(neko.Game(2), 1).faults
    assert fault.kind == "leak" and "`stock_size`" in fault.problem


def test_a_game_that_runs_away_is_reported_from_where_it_cannot_return():
    [fault] = check(Falling(), 20, most_moves=2500).faults
    assert fault.kind == "endless" and "not ended after 2,500 moves" in fault.problem
    assert 0 < len(fault.moves) <= 7


def test_rules_that_never_stop_are_reported_and_do_not_hang_the_kernel():
    class Spinning(kit.Pending):
        def proceed(self, position):
            position.then(self)

    class Hanging(Counting):
        def plant(self, position):
            position.then(Spinning())
            return True

    [fault] = check(Hanging(), seconds=0.5).faults
    assert (fault.kind, fault.moves[1:]) == ("endless", ("add 3", "add 3"))


def test_a_report_keeps_a_users_text_as_text():
    class Shouting(Counting):
        title = "<b>"

        def set_up(self, position):
            raise ValueError("<script>")

    html = check(Shouting())._repr_html_()
    assert "&lt;script&gt;" in html and "from the start" in html and "<b>&lt;b&gt;" in html

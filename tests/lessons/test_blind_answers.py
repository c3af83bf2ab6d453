"""No answer that ignores its inputs passes a check of the course."""

import random
from collections import Counter
from fractions import Fraction
from functools import cache
from inspect import isfunction
from itertools import count, cycle
from unittest.mock import Mock

import pytest

from tabletop import kit, neko
from tabletop.lessons.topics import baskets, contest, errands, invention, policies
from tests.lessons import committed

CONSTANTS = [
    *(0, 1, -1, 4, 0.5, Fraction(1, 3), float("nan"), True, False, None),
    *("", "host", "visitor", "shape", "nothing", "forage", "b2.c"),
    *([], (), set(), {}, ["b2.c"], [1, 0.5], {"shape": 1}),
]
RIGHT_WHEN_BLIND = "check_picks"
"""The way to mend lesson 16's leak is never to look at the fish."""
CONTESTS = "check_score", "check_bot", "check_cheat"


def exercises():
    """Each check of the course by its address, with its lesson and its printed solution."""
    for lesson in committed.LESSONS.values():
        for exercise in lesson.exercises:
            address, answer = exercise.call
            yield address, (lesson, exercise.solution, answer)


EXERCISES = dict(exercises())
FUNCTIONS = [name for name, (_, code, answer) in EXERCISES.items() if f"def {answer}(" in code]
EXACT = [name for name in FUNCTIONS if not name.endswith((RIGHT_WHEN_BLIND, *CONTESTS))]


@cache
def check_of(address):
    return eval(address, committed.names_in(EXERCISES[address][0]))


@cache
def solution_of(address):
    lesson, solution, answer = EXERCISES[address]
    names = committed.names_in(lesson)
    exec(solution, names)
    return names[answer]


def blind(values):
    """Functions that give these values with no look at their arguments."""
    own, counter, turns = random.Random(0), count(), cycle(values)
    yield from (lambda *_, value=value: value for value in values)
    yield lambda *_: next(turns)
    yield lambda *_: own.choice(values)
    yield lambda *_: own.random()
    yield lambda *_: own.random() < 0.5
    yield lambda *_: next(counter)
    yield lambda *_: -next(counter)
    yield lambda *_: next(counter) % 2


def assert_refused(verdict):
    assert verdict.status in ("wrong", "raised"), verdict
    assert len(verdict.message.split()) >= 5, verdict


def test_every_exercise_is_tried():
    assert (len(EXERCISES), len(FUNCTIONS)) == (48, 31)


@pytest.mark.parametrize("address", EXACT)
def test_a_function_that_ignores_its_arguments_fails(address):
    check, solution, given = check_of(address), solution_of(address), []
    assert isfunction(solution)
    assert check(lambda *inputs: given.append(solution(*inputs)) or given[-1])
    by_text = {repr(value): value for value in given}
    commonest = [by_text[text] for text, _ in Counter(map(repr, given)).most_common(4)]
    answers = [*blind(CONSTANTS), *(lambda *_, value=value: value for value in commonest)]
    for answer in answers:
        assert_refused(check(answer))


@pytest.mark.parametrize(
    "address",
    [
        *("machine.check_food", "brawls.check_winner", "elimination.check_no_match"),
        *("errands.check_entropy", "signals.check_update", "signals.check_race"),
        *("ballots.check_tie", "invention.check_games"),
        *("bluffs.check_regrets", "bluffs.check_worst"),
    ],
)
def test_a_check_with_few_cases_cannot_be_learned_by_heart(address, monkeypatch):
    seeds = count()
    monkeypatch.setattr(
        "tabletop.lessons.exercises.random", Mock(Random=lambda: random.Random(next(seeds)))
    )
    check, solution, given = check_of(address), solution_of(address), []
    assert check(lambda *inputs: given.append(solution(*inputs)) or given[-1])
    tape = cycle(given)
    assert_refused(check(lambda *_: next(tape)))


@pytest.mark.parametrize("address", sorted(EXERCISES.keys() - FUNCTIONS))
def test_a_stock_value_fails(address):
    for answer in *CONSTANTS, neko.Game(players=2), kit.Game, lambda *_: 0:
        assert_refused(check_of(address)(answer))


@pytest.mark.parametrize(
    ("check", "base"),
    [(invention.check_chairs, neko.NewAccident), (baskets.check_lifting, kit.Decision)],
)
def test_a_step_that_ignores_the_position_fails(check, base):
    class Lift(kit.Move):
        basket: str

    for offered in [], [Lift("left")], [Lift(basket) for basket in baskets.BASKETS]:

        class Blind(base):
            """It is the same wherever things are."""

            def moves(self, position, offered=offered):
                return offered

            def play(self, position, move):
                position.tell("{} acts.", self.seat)

        assert_refused(check(Blind))


def test_a_score_that_ignores_the_errand_fails_before_any_contest(monkeypatch):
    monkeypatch.setattr(errands, "beats", lambda *_, **__: "It reached the contest.")
    for score in *blind([0, None, float("nan"), (), 2.5]), lambda *_: random.random():
        assert_refused(errands.check_score(score))
    assert "`bits`, `card` or `steps`" in errands.check_score(lambda *_: 0).message
    noise = random.Random(0)
    for score in (
        lambda bits, card, steps: -steps,
        lambda bits, card, steps: (card, -steps),
        lambda bits, card, steps: card > 0.9,
        lambda bits, card, steps: bits / steps + noise.random() / 100,
    ):
        assert errands.check_score(score)


def blind_bots():
    own, counter = random.Random(0), count()
    return {
        "first": lambda view, rng: view.moves[0],
        "last": lambda view, rng: view.moves[-1],
        "constant": lambda view, rng: "forage",
        "random": contest.GAME.bots["random"],
        "own dice": lambda view, rng: own.choice(view.moves),
        "counter": lambda view, rng: view.moves[next(counter) % len(view.moves)],
    }


@pytest.mark.slow
@pytest.mark.parametrize("name", blind_bots())
def test_a_bot_that_ignores_the_town_fails(name):
    assert_refused(policies.check_bot(blind_bots()[name]))


def honest_bots():
    own, counter, default = random.Random(0), count(), contest.GAME.bots["default"]

    def wavering(now_and_then):
        return lambda view, rng: (neko.greedy_bot if now_and_then() else default)(view, rng)

    return blind_bots() | {
        "greedy": neko.greedy_bot,
        "default": default,
        "default with its own dice": lambda view, rng: default(view, own),
        "wavering by dice": wavering(lambda: own.random() < 0.2),
        "wavering by count": wavering(lambda: next(counter) % 2),
    }


@pytest.mark.slow
@pytest.mark.parametrize("name", honest_bots())
def test_a_cheat_that_never_peeks_fails_before_any_contest(name, monkeypatch):
    monkeypatch.setattr(policies, "beats", lambda *_, **__: "It reached the contest.")
    bot = honest_bots()[name]
    assert_refused(policies.check_cheat(lambda state, rng: bot(state.view(state.to_move), rng)))


def test_a_cheat_that_peeks_may_have_its_own_dice(monkeypatch):
    monkeypatch.setattr(policies, "beats", lambda *_, **__: "It reached the contest.")
    own, cheat = random.Random(0), solution_of("policies.check_cheat")

    def wavering(state, rng):
        return own.choice(state.moves()) if own.random() < 0.05 else cheat(state, own)

    assert policies.check_cheat(wavering)

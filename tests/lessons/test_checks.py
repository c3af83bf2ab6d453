"""The checks, on right answers in other shapes, on random answers and on near misses."""

import random
from collections import namedtuple
from decimal import Decimal
from fractions import Fraction
from importlib import import_module
from itertools import product

import pytest

from tabletop import kit, lab, mia, neko
from tabletop.examples import kuhn
from tabletop.lessons import after
from tabletop.lessons.topics import (
    ballots,
    baskets,
    bluffs,
    brawls,
    contest,
    elimination,
    invention,
    machine,
    neighbour,
    signals,
    town,
    worlds,
)
from tests.lessons import committed

CHECKS = {
    f"{topic}.{name}": check
    for topic in committed.TOPICS.values()
    for name, check in vars(import_module(f"tabletop.lessons.topics.{topic}")).items()
    if name.startswith("check_")
}
PLAY_GAMES = {"errands.check_score", "policies.check_bot", "policies.check_cheat"}
NUMBER = {"shortcut": 0, "plain": 1, "moderate": 2, "deluxe": 3}
TOUR = ["one-story yellow tree"] * 2 + ["one-story yellow flowerbed", "one-story blue tree"]
NIGHT = [
    "Mochi Mochi Kuro Kuro Yuki Yuki Hana",
    "Mochi Mochi Mochi Kuro Kuro Kuro Yuki",
    "Mochi Mochi Mochi Kuro Kuro Kuro Kuro",
]
DOG = "walk plain; step east; flip cross1 0; walk plain; step west; flip cross2 0; forage; draw dog"


def update(prior, likelihood):
    total = sum(prior[cat] * likelihood[cat] for cat in prior)
    return [float(prior[cat] * likelihood[cat] / total) for cat in prior]


def arms_race(game):
    expects = 0
    while (best := max(signals.LEVELS, key=lambda b: signals.duel(b, expects, game))) != expects:
        yield (expects := best)


def poker(jack, queen):
    return {
        "bet first": {"jack": 0, "queen": 0, "king": 0},
        "bet after a check": {"jack": jack, "queen": 0, "king": 1},
        "call": {"jack": 0, "queen": queen, "king": True},
    }


@pytest.mark.parametrize(
    ("check", "answer"),
    [
        (machine.check_busiest, DOG.split("; ")),
        (machine.check_busiest, f"deal two-story red tree one-story blue fence\n{DOG}"),
        (town.check_near_house, " B2.NW "),
        (brawls.check_winner, lambda a, b: "Visitor" if NUMBER[a] > NUMBER[b] else "HOST"),
        (brawls.check_dog, "C3.w from west"),
        (brawls.check_dog, neko.Dog("c3.w", "north")),
        (elimination.check_tour, "\n".join(TOUR)),
        (elimination.check_tour, [neko.House(*name.split()) for name in TOUR]),
        (elimination.check_tour, [" ".join(name.split()[::-1]).title() for name in TOUR]),
        (neighbour.check_habits, [Fraction(1, 9), 1 / 19, 0, "1 / 9"]),
        (neighbour.check_habits, ("11.1%", Decimal("0.053"), "0", 0.111)),
        (neighbour.check_kind, lambda it: "shape" if len(it) == 3 else {it[-1]: 1}),
        (neighbour.check_kind, lambda it: "shape" if len(it) == 3 else random.choice(it)),
        (worlds.check_detective, ["search east", "reconnect"]),
        (worlds.check_detective, f"{worlds.NEXT_ROUND}; search west; vote 4 4 4 4"),
        (signals.check_update, update),
        (signals.check_race, arms_race),
        (ballots.check_night, "\n".join(NIGHT).lower()),
        (ballots.check_night, [line.replace(" ", ", ") for line in NIGHT]),
        (ballots.check_night, [tuple(line.split()) for line in NIGHT]),
        (baskets.check_picks, lambda fish: ("right", "left", "middle")),
        (bluffs.check_regrets, lambda gains, played: [g - gains[played] for g in gains.values()]),
        (bluffs.check_poker, poker("1/3", Fraction(1, 3))),
    ],
)
def test_a_right_answer_passes_in_any_shape(check, answer):
    verdict = check(answer)
    assert verdict, verdict
    assert " at 0x" not in verdict.message


@pytest.mark.parametrize("name", sorted(CHECKS.keys() - PLAY_GAMES))
def test_answers_at_random_never_pass(name):
    rng = random.Random(0)
    values = [0, 1, 4, 0.5, True, False, None, "host", "visitor", "shape", "b2.c", [], {}, ["b2.c"]]
    for _ in range(12):
        some = rng.sample(values, rng.randint(1, 3))
        for answer in some[0], some, lambda *_, some=some: rng.choice(some):
            assert not CHECKS[name](answer), some


@pytest.mark.slow
def test_a_neighbour_who_picks_at_random_never_passes():
    for seed in range(30):
        verdict = neighbour.check_kind(random.Random(seed).choice)
        assert verdict.status == "wrong"
        assert "about 5%" in verdict.message


@pytest.mark.slow
def test_a_random_habit_that_only_ties_never_passes():
    for rng in map(random.Random, range(30)):
        assert not neighbour.check_kind(
            lambda it, rng=rng: it[0] if rng.random() < (0.75 if len(it) == 3 else 0.5) else it[-1]
        )


@pytest.mark.slow
@pytest.mark.parametrize(
    ("looks", "stakes", "better"),
    [((20, 1200), (0.3,), 0.6), ((20, 1200), (0.3, 0.6), 0.62), ((8, 400), (0.5, 0.9), 0.72)],
)
def test_a_bot_that_is_no_better_seldom_passes(monkeypatch, looks, stakes, better):
    """With games that a coin decides, so that there is time for many contests."""
    rng, game = random.Random(0), namedtuple("Game", "deal bots winners")
    either = [[game(deal, ("yours", "rival"), (n,)) for n in (0, 1)] for deal in range(10)]

    class Tossed:
        names = ("yours",)

        def __init__(self, bot, opponent, games, seed):
            self.outcomes = [either[n // 2][rng.random() >= bot] for n in range(games)]

    def passes(strength):
        try:
            return bool(contest.beats(strength, "greedy", looks, stakes))
        except contest.Wrong:
            return False

    monkeypatch.setattr(contest, "played", Tossed)
    monkeypatch.setattr(contest, "_defeat", lambda results, message: contest.Wrong(message))
    assert sum(passes(0.5) for _ in range(5000)) <= 10  # at 1 in 1,000, 5 are expected
    assert sum(passes(better) for _ in range(200)) >= 190


def test_the_saving_that_rules_out_luck_is_that_of_every_way_to_put_signs():
    rng = random.Random(0)
    for games in 5, 10, 13:
        savings = [rng.randint(-20, 20) for _ in range(games)]
        totals = [sum(signed) for signed in product(*((n, -n) for n in savings))]
        needed = invention.beyond_luck(savings)
        assert sum(total >= needed for total in totals) < len(totals) / 1000
        assert sum(total >= needed - 1 for total in totals) >= len(totals) / 1000


@pytest.mark.parametrize(
    ("script", "advice"),
    [
        ("", "turned up no tile yet"),
        ("search east", "turned up no tile yet"),
        ("search west; vote 4 4", "stops before the vote is over"),
        ("search west; vote 1 1 1 1", "tile of Mochi did not settle it"),
        ("swap 1 2", "handed Mochi the Agent's tile"),
    ],
)
def test_the_detective_says_what_a_story_lacks(script, advice):
    assert advice in worlds.check_detective(script).message


def lifting(rule):
    class Lift(kit.Move):
        basket: str

    class Lifting(kit.Decision):
        def moves(self, position):
            allowed = [it for it in baskets.BASKETS if it not in (position.fish, position.pointed)]
            return [Lift(basket) for basket in rule(allowed, position)]

        def play(self, position, move):
            position.tell("{} lifts " + move.basket, self.seat)

    return Lifting


def test_the_lid_that_is_named_is_the_one_at_fault():
    too_few = baskets.check_lifting(lifting(lambda allowed, _: allowed[:1]))
    assert "Kuro may lift `'right'`, and you leave it out" in too_few.message
    too_many = baskets.check_lifting(lifting(lambda allowed, position: [*allowed, position.fish]))
    assert "You let Kuro lift `'left'`, which he may not" in too_many.message


def test_the_lifted_lid_is_drawn():
    step = lifting(lambda allowed, _: allowed)
    assert "from tabletop import Table" in baskets.check_lifting(step).message
    game, drawn = baskets.with_lifting(step), []
    for lift in "", "lift middle", "lift right":
        view = after(game, f"hide left; pick left; {lift}").view(0)
        drawn.append(repr(list(game.picture(view, game.names))))
    assert len(set(drawn)) == 3


@pytest.mark.parametrize(
    ("check", "answer", "secret"),
    [
        (brawls.check_dog, "dog c3.w", "from west"),
        (brawls.check_dog, "dog c3.w from wets", "from west"),
        (neighbour.check_habits, ["1/9", "1/18", "0", "1/9"], "1/19"),
        (neighbour.check_habits, ["1/9", 0.05, "0", "1/9"], "1/19"),
        (neighbour.check_habits, ["1/9", "1/19", 0.0001, "1/9"], "is 0"),
        (ballots.check_tie, lambda gang: None, "Mochi"),
        (baskets.check_picks, lambda fish: random.sample(baskets.BASKETS, 3), "BASKETS"),
        (bluffs.check_poker, poker(0, 0), "1/3"),
        (invention.check_games, lambda spread, margin: (1.96 * spread / margin) ** 2, "139"),
    ],
)
def test_a_near_miss_fails_and_is_not_handed_the_answer(check, answer, secret):
    verdict = check(answer)
    assert (verdict.status, verdict.picture) == ("wrong", None)
    assert secret not in verdict.message


def test_a_narrow_lead_is_shown_with_enough_digits():
    house = mia.Game(5, subtle_odds=("1/4", "23/100", "52/100"))
    for game in house, mia.Game(5, subtle_odds=("1/4", "22/100", "53/100")):
        if verdict := signals.check_house(game):
            *_, bold, rival = (word.rstrip(".,") for word in verdict.message.split() if "%" in word)
            assert bold != rival
    assert verdict


def test_the_bluff_has_the_value_and_the_equilibrium_that_the_plan_gives():
    game = bluffs.FishOrBoot()
    assert lab.check(game)
    assert lab.solve(game).value == pytest.approx(-1 / 9, abs=1e-3)
    assert lab.exploitability(game, bluffs.strategy(1 / 6, 2 / 3)) == pytest.approx(0)
    assert "Nobody can beat that" in bluffs.check_poker(poker(1 / 3, 1 / 3)).message


def test_the_baskets_leak_and_an_example_is_not_a_game_of_your_own():
    assert [fault.kind for fault in lab.check(baskets.Baskets()).faults] == ["leak"]
    assert "of your own" in baskets.check_game(kuhn.Game).message

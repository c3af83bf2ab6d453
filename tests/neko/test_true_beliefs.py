"""Beliefs are true of the game being played: beside the built-in bots, and under own rules."""

import random
from collections import defaultdict
from fractions import Fraction
from functools import cache

import pytest

from tabletop import TRUTH, Match, Move, NotKnown, lab, neko
from tabletop.neko.reasoning.evidence import known_to
from tabletop.neko.reasoning.habits import helps_least
from tests.neko import own_rules as own

pytestmark = pytest.mark.filterwarnings("ignore::tabletop.InexactWarning")

BOTS = {1: "default", 2: "default"}
GAMES = 200  # seeds 0 to 199


def person(view, rng):
    """Walks with purpose, and picks clues as the beliefs assume of a person."""
    return rng.choice(view.moves) if view.phase == "remember" else neko.default_bot(view, rng)


@cache
def clues_at_a_default_table():
    """For each game, the states before and after each clue."""
    games = (Match(neko.Game(), seed, {0: person, **BOTS}).run() for seed in range(GAMES))
    return [
        [
            (match.state_at(n), move, match.state_at(n + 1))
            for n, move in enumerate(match.history)
            if move.verb == "disclose"
        ]
        for match in games
    ]


def misfits(**assumed):
    """The kinds of forecast that came true over three standard errors too often, or too seldom."""
    errors = defaultdict(lambda: [0.0] * GAMES)
    for game, clues in enumerate(clues_at_a_default_table()):
        for before, move, after in clues:
            step = before.view(TRUTH).step
            home = after.view(TRUTH).homes[step.owner]
            odds = neko.beliefs(after.view(step.owner), **assumed)
            for house, p in odds.items():
                errors[f"tenth {int(p * 10)}"][game] += (house == home) - p
            errors[step.seat in BOTS, move.feature][game] += (step.house == home) - odds[step.house]
    return [
        kind
        for kind, by_game in errors.items()
        if sum(by_game) ** 2 > 9 * sum(e * e for e in by_game)
    ]


@pytest.mark.slow
def test_beliefs_are_calibrated_at_a_default_table_only_if_they_know_the_bots():
    assert misfits(bots=BOTS) == []
    assert (True, "garden") in misfits()


@pytest.mark.slow
def test_the_habits_are_the_bots_own():
    choices = [c for clues in clues_at_a_default_table() for c in clues if len(c[0].moves()) > 1]
    by_bots = [(state.view(state.to_move), move) for state, move, _ in choices if state.to_move]
    assert len(by_bots) > 100
    for view, move in by_bots:
        clues = known_to(view, None).evidence[view.step.owner]
        odds = helps_least(clues, view.step.house)(tuple(m.feature for m in view.moves))
        assert odds[move.feature] == 1
        assert neko.greedy_bot(view, random.Random(0)) == random.Random(0).choice(view.moves)
    search = lab.search_bot()
    agrees = sum(search(view, random.Random(0)) == move for view, move in by_bots[:60])
    assert 35 <= agrees <= 55  # three times in four, within three standard errors


def test_each_neighbour_is_assumed_to_pick_in_its_own_way():
    deal = [f"deal {card}" for card in ("one-story", "blue", "fence", "two-story", "red", "tree")]
    walk = ["walk moderate", "step east", "flip cross1 270", "step south", "disclose shape"]
    view = Match(neko.Game(players=2), moves=deal + walk).state.view(0)
    here = view.town.houses[view.cats[0]]
    for bots, chance in [
        ({1: "default"}, Fraction(1, 9)),
        ({1: lab.search_bot()}, Fraction(2, 23)),
        ({0: "default", 1: "greedy"}, Fraction(1, 19)),
        ({1: person}, Fraction(1, 19)),
    ]:
        assert neko.beliefs(view, bots=bots)[here] == chance
        assert neko.last_update(view, bots=bots).posterior[here] == chance
    assert neko.beliefs(view, bots={1: person}, neighbour=neko.prefers_shape)[here] == Fraction(
        1, 9
    )


def roof_of(position, cat):
    return position.home(cat).roof


class Glimpse(neko.NewAccident):
    def proceed(self, position):
        position.tell(f"Your roof is {roof_of(position, self.seat)}.", only=[self.seat])


class Say(Move):
    truly: str


class Rumour(neko.NewAccident):
    def proceed(self, position):
        position.then(Gossip(self.seat))


class Gossip(neko.steps.NewChance):
    seat: int

    def moves(self, position):
        return {Say("truly"): 3, Say("falsely"): 1}

    def play(self, position, move):
        is_tall = position.home(self.seat).shape == "two-story"
        position.tell("It is tall." if is_tall == (move.truly == "truly") else "It is low.")


def drawn(rule, *moves):
    [card] = neko.Game(own_rules=[rule]).own_accidents
    homes = ["two-story red tree", "one-story blue fence"]
    start = neko.stage(cats="a1.c d4.c", homes=homes, own_rules=[rule])
    return Match(start, moves=["forage", f"draw {card}", *moves], wait=True).state


def test_a_seat_believes_what_an_own_rule_tells_it_and_no_other_seat_does():
    state = drawn(Glimpse)
    told = {home: Fraction(home.roof == "red", 6) for home in neko.HOUSES}
    assert neko.beliefs(state.view(0)) == neko.beliefs(state.view(TRUTH), 0, seen_by=0) == told
    assert set(neko.beliefs(state.view(1), 0).values()) == {Fraction(1, 18)}
    assert neko.expected_information(state.view(0), neko.House("one-story", "red", "tree")) < 1
    for ask in neko.updates, neko.last_update:
        with pytest.raises(NotKnown, match="under Glimpse"):
            ask(state.view(0))


def test_an_own_rules_chance_is_weighed():
    odds = neko.beliefs(drawn(Rumour, "say truly").view(0))
    assert sum(p for home, p in odds.items() if home.shape == "two-story") == Fraction(3, 4)


def test_homes_that_were_moved_are_not_known():
    with pytest.raises(NotKnown, match="Moving Day: House cards may have been moved"):
        neko.beliefs(drawn(own.MovingDay).view(0))


def test_a_rule_that_touches_no_house_card_keeps_the_exact_sums():
    assert neko.updates(drawn(own.Whirlwind).view(0)) == ()

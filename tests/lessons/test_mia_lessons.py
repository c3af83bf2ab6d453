"""The sums behind lessons 10 to 13 against the engine, and the answers that their plans give."""

import random
from collections import Counter
from fractions import Fraction
from itertools import combinations_with_replacement, product

import networkx as nx
import pytest

from tabletop import CHANCE, lab, mia
from tabletop.lessons import after, mia_position
from tabletop.lessons.topics import ballots, fairness, signals, worlds


def test_the_graph_of_deals_is_one_circle():
    graph = worlds.doubts()
    assert nx.is_isomorphic(graph, nx.cycle_graph(6))
    for deal, seat in product(graph, (1, 2, 4)):
        lines = [
            other for other in graph[deal] if graph[deal][other]["label"] == worlds.NAMES[seat]
        ]
        assert {deal, *lines} == mia.deals(worlds.voted(deal).view(seat))


@pytest.mark.parametrize("ending", ["search west; vote 4 4 4 4", "search east; reconnect"])
def test_both_stories_make_a_detective(ending):
    script = f"pass; pass; hide west west west west; ask clockwise; answer east east east; {ending}"
    assert worlds.check_detective(script)
    toras = mia.deals(after(worlds.voted(), script).view(0))
    assert len(toras) == (1 if "reconnect" in ending else 2)


def endings(state, chance=Fraction(1)):
    if state.to_move is not CHANCE:
        yield state, chance
        return
    for move, p in state.chances().items():
        yield from endings(state.play(move), chance * p)


@pytest.mark.parametrize(("boldness", "pose"), [(0, "still"), (0.5, "nod subtle"), (1, "nod bold")])
def test_the_channel_is_the_engines(boldness, pose):
    script = f"hide east east east east; ask clockwise; answer east; pose {pose}"
    start = mia_position("agent boss guard counselor", script, fidget_odds="1/3")
    found = Counter()
    for state, chance in endings(start):
        noticed = state.view(0).this_round.noticed.get(1)
        kind = "signal" if boldness else "fidget"
        found[f"{kind}, {noticed.by}" if noticed else "nothing"] += chance
    assert found == +Counter(signals.channel(boldness, start.game))


@pytest.mark.parametrize("boldness", signals.LEVELS)
@pytest.mark.parametrize("expects", [0, 0.25, 1])
def test_the_duel_is_bayes_rule_by_brute_force(boldness, expects):
    def chance(moved, agent, level):
        odds, fidget = signals.channel(level), signals.seen_by_gang(0)
        total = Fraction(0)
        for band, p in odds.items():
            if band.endswith("all") == moved[agent]:
                total += p if band.startswith("signal") else p / 4
        for seat in set(range(4)) - {agent}:
            total *= fidget if moved[seat] else 1 - fidget
        return total

    wins = 0
    for moved in product((True, False), repeat=4):
        beliefs = [chance(moved, seat, expects) for seat in range(4)]
        accused = Fraction(beliefs[0] == max(beliefs), beliefs.count(max(beliefs)))
        wins += chance(moved, 0, boldness) * (1 - accused)
    assert signals.duel(boldness, expects) == wins


def longest_night(voters, suspects):
    """Who casts which ordinary vote does not matter, so only the piles are tried."""
    names = ballots.GANG[:suspects]
    piles = combinations_with_replacement(names, voters - 1)
    ties = {len(ballots.leaders([*votes, names[0]])) for votes in piles} - {1}
    return 1 + max((longest_night(voters, tied) for tied in ties), default=0)


def test_four_voters_cannot_tie_and_no_gang_needs_four_ballots():
    assert [longest_night(voters, voters) for voters in range(4, 10)] == [1, 2, 2, 3, 3, 3]


def test_a_race_is_the_best_of_five():
    rounds = product(range(4), repeat=5)
    wins = sum(guesses.count(0) >= 3 for guesses in rounds)
    assert fairness.race_chance(3, 3) == Fraction(wins, 4**5) == Fraction(53, 512)
    guards = mia.Game(5, roles=["agent", "guard", "guard", "guard"])
    assert fairness.exactly(guards) == Fraction(53, 512) / 4


def a_guessing_policeman_wins(game, rng):
    """Everybody plays at random, but no search is passed up."""
    state = game.start()
    while state.to_move is not None:
        if state.to_move is CHANCE:
            state = state.play(state.roll(rng))
        else:
            searches = [move for move in state.moves() if isinstance(move, mia.Search)]
            state = state.play(rng.choice(searches or state.moves()))
    return 0 in state.winners


@pytest.mark.parametrize("helper", ["boss", "counselor"])
def test_the_exact_sum_fits_the_engine(helper):
    game = mia.Game(5, roles=["agent", *[helper] * 3], final_vote=False, in_person=True)
    rng, without_abilities = random.Random(0), Fraction(53, 1024)
    rate = lab.wilson(sum(a_guessing_policeman_wins(game, rng) for _ in range(2000)), 2000)
    margin = rate.high - rate.low  # twice the usual, which a right sum misses one time in twenty
    assert abs(rate.value - fairness.exactly(game)) < margin < abs(rate.value - without_abilities)

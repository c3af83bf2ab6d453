"""What holds in every game, under any switches."""

import random
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tabletop import CHANCE, TRUTH, mia
from tests.mia.positions import TEN, eventful, flush, hide, public, question, ready, truth

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=40)
seeds = st.integers(0, 10**6)
noticing = st.sampled_from([("1/4", "1/2", "1/4"), ("3/4", "1/4", 0), (1, 0, 0), (0, 0, 1)])


@st.composite
def games(draw, most=10):
    players = draw(st.integers(5, most))
    box = [*mia.ROLES[1:], "boss", "guard", "counselor", "killer", "bartender"]
    if draw(st.booleans()):
        return mia.Game(players, bartender=draw(st.booleans()), in_person=draw(st.booleans()))
    return mia.Game(
        players,
        roles=["agent", *draw(st.permutations(box))[: players - 1 - 1]],
        subtle_odds=draw(noticing),
        bold_odds=draw(noticing),
        fidget_odds=draw(st.sampled_from([0, "1/3", 1])),
        final_vote=draw(st.booleans()),
    )


@seeded
@given(games(), seeds)
def test_a_game_ends_within_five_rounds_and_one_whole_side_wins(game, seed):
    *going, last = eventful(game, seed)
    assert all(state.moves() and not state.winners for state in going)
    seen = truth(last)
    assert seen.round <= 5
    assert sorted(seen.tiles[1:]) == sorted(game.tiles)
    sides = [last.view(seat).side for seat in range(game.players)]
    assert last.winners == {seat for seat, side in enumerate(sides) if side == seen.result.side}


@seeded
@given(games(), seeds)
def test_the_game_follows_its_phase_diagram_and_everything_can_be_said(game, seed):
    leads_to = {phase.name: (phase.name, *phase.leads_to) for phase in game.phases}
    every_move = set(game.all_moves())
    played = list(eventful(game, seed))
    for before, after in pairwise(map(public, played)):
        assert after.phase in leads_to[before.phase]
        assert after.rule in game.rules
        assert after.prompt().endswith(".")
    assert all(every_move.issuperset(state.moves()) for state in played)
    for seat in (None, TRUTH, 1):
        for event in played[-1].view(seat).events:
            assert event.rule in game.rules
            assert event.tell().endswith(".")
            assert "None" not in event.tell()


@seeded
@given(games(most=8), seeds)
def test_a_sample_gives_back_the_view_and_can_be_played_on(game, seed):
    rng = random.Random(seed)
    played = list(eventful(game, seed))
    for state in [*rng.sample(played, 8), played[-1]]:
        mover = None if state.to_move is CHANCE else state.to_move
        for seat in (mover, rng.choice([None, TRUTH, *range(game.players)])):
            view = state.view(seat)
            sample = game.sample(view, rng)
            assert sample.view(seat) == view
            if sample.to_move not in (None, CHANCE):
                sample.play(game.default_bot(sample.view(sample.to_move), rng))


@seeded
@given(games(most=7), seeds)
def test_no_seat_ever_rules_out_the_truth(game, seed):
    rng = random.Random(seed)
    played = [state for state in eventful(game, seed) if public(state).task != "deal"]
    for state in [*rng.sample(played, 3), played[-1]]:
        real, view = truth(state), state.view(rng.choice([None, *range(game.players)]))
        assert real.tiles in mia.deals(view)
        assert mia.beliefs(view)[real.tiles.index("agent")] > 0
        assert mia.beliefs(real)[real.tiles.index("agent")] == 1
        assert all(
            known in (None, tile) for known, tile in zip(view.tiles, real.tiles, strict=True)
        )
        if real.contraband in real.locations:
            assert mia.contraband_beliefs(view)[real.contraband] > 0


def test_samples_vary_what_the_seat_does_not_know_by_its_beliefs():
    state = question(hide(ready(), "west"), seat1="pose tap-foot bold; seen police")
    rng, view = random.Random(1), state.view(0)
    samples = [truth(state.game.sample(view, rng)) for _ in range(400)]
    assert len({sample.tiles for sample in samples}) == 24
    share = sum(sample.contraband == "west" for sample in samples) / 400
    assert share == pytest.approx(mia.contraband_beliefs(view)["west"], abs=0.03)


def test_samples_reach_a_swap_that_the_seat_cannot_see():
    state, rng = flush(ready(TEN), 9, "pass"), random.Random(1)
    samples = [truth(state.game.sample(state.view(0), rng)) for _ in range(200)]
    assert {sample.tiles.index("agent") for sample in samples} == set(range(1, 9))


def test_a_view_of_another_game_cannot_be_sampled():
    with pytest.raises(ValueError, match="its own states"):
        mia.Game(5).sample(ready().view(0), random.Random())

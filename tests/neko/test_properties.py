"""What must hold at every moment of every game."""

import random
from collections import Counter

from hypothesis import given, settings
from hypothesis import strategies as st

from tabletop import CHANCE, TRUTH, neko
from tabletop.neko.cards import DECK

games = st.builds(
    neko.Game,
    players=st.integers(2, 4),
    layout=st.sampled_from([*neko.LAYOUTS, "1#2#3#4#########", "12####/.#/.##3##/.#..##/.4"]),
    ties=st.sampled_from(["host", "visitor"]),
    around=st.sampled_from([8, 4]),
)
seeded = settings(derandomize=True, deadline=None, max_examples=25)


def truths(game, seed, moves=400):
    rng, state = random.Random(seed), game.start()
    for _ in range(moves):
        yield state.view(TRUTH)
        if state.to_move is None:
            return
        state = state.play(
            state.roll(rng) if state.to_move is CHANCE else rng.choice(state.moves())
        )


@seeded
@given(games, st.integers())
def test_there_are_always_38_cards(game, seed):
    assert sum(DECK.values()) == 38
    for truth in truths(game, seed):
        held = [card for hand in truth.hands for card in hand]
        assert Counter([*held, *truth.stock, *truth.dump, *truth.aside]) == DECK


@seeded
@given(games, st.integers())
def test_between_turns_a_spot_holds_one_cat_or_the_piece(game, seed):
    for truth in truths(game, seed):
        if truth.phase == "turn":
            assert len({*truth.cats, truth.piece}) == game.players + 1
            assert set(truth.cats) <= set(truth.town.spots)
            assert max(truth.hand_sizes) <= 4

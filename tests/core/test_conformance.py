"""What every game promises, whatever its rules."""

import copy
import pickle
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tabletop import CHANCE, TRUTH, IllegalMove, State, UnreadableMove, mia, neko
from tests.core.playouts import games, playout

seeded = settings(derandomize=True, deadline=None, max_examples=20)


@seeded
@given(games, st.integers())
def test_whoever_is_to_move_has_a_move_and_nobody_else(game, seed):
    for state in playout(game, seed):
        assert bool(state.moves()) == (state.to_move is not None) != bool(state.winners)
        assert sum(state.chances().values()) == (state.to_move is CHANCE)
        for seat in (None, *range(game.players)):
            assert state.view(seat).moves == (state.moves() if seat == state.to_move else ())


@seeded
@given(games, st.integers())
def test_text_round_trips(game, seed):
    for state in playout(game, seed):
        for move in state.moves()[:8]:
            assert state.read(str(move)) is move
            assert state.read(f"  {move}\n".upper().replace(" ", "  ")) is move


@seeded
@given(games, st.integers(), st.randoms(use_true_random=True))
def test_what_is_not_listed_is_refused_with_a_rule(game, seed, rng):
    alphabet = game.all_moves()
    for state in list(playout(game, seed))[::5]:
        verbs = {move.verb for move in state.moves()}
        near_misses = [move for move in alphabet if move.verb in verbs]
        for move in {rng.choice(alphabet), rng.choice(near_misses or alphabet)} - {*state.moves()}:
            with pytest.raises(IllegalMove) as caught:
                state.play(move)
            refusal = caught.value
            assert not isinstance(refusal, UnreadableMove)
            assert refusal.reason.strip() and refusal.rule in game.rules
            assert refusal.rule in str(refusal)
            assert set(refusal.nearest) <= set(state.moves())


@seeded
@given(games, st.integers())
def test_states_and_views_hash_pickle_and_speak(game, seed):
    for state in list(playout(game, seed))[::-25]:
        for thing in (state, state.view(None), state.view(1), state.view(TRUTH)):
            for twin in (pickle.loads(pickle.dumps(thing)), copy.deepcopy(thing)):
                assert twin == thing and hash(twin) == hash(thing)
        view = state.view(1)
        assert view.prompt() in view.describe()
        assert view.phase in {phase.name for phase in game.phases}


@pytest.mark.parametrize(
    ("game", "change"),
    [(neko.Game(2), {"piece": "a4.c"}), (neko.Game(2), {"turns": 2}), (mia.Game(5), {"ring": 3})],
)
def test_states_with_one_past_but_another_position_differ(game, change):
    state = game.start()
    position = state._position.copy()
    assert State(position.copy()) == state
    vars(position).update(change)
    assert State(position) != state != State(position)


@seeded
@given(games, st.integers())
def test_players_forget_nothing(game, seed):
    seen = ()
    for state in playout(game, seed):
        events = state.view(1).events
        assert events[: len(seen)] == seen
        seen = events


@pytest.mark.parametrize(("game", "prefix", "count"), [(neko, "N", 32), (mia, "M", 27)])
def test_every_rule_ships_and_has_a_test(game, prefix, count):
    numbers = [f"{prefix}{n}" for n in range(1, count + 1)]
    assert list(game.rules) == numbers
    folder = Path(__file__).parents[1] / game.Game.name
    source = "".join(path.read_text(encoding="utf-8") for path in folder.glob("test_*.py"))
    tested = set(re.findall(r"_([nm]\d+)(?=_)", " ".join(re.findall(r"def (test_\w+)", source))))
    assert {number.lower() for number in numbers} <= tested


def test_a_house_ruling_is_marked_as_ours():
    assert "our house ruling" in neko.rules["N31"].markdown
    assert "house ruling" not in neko.rules["N13"].markdown

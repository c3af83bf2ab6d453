import pickle
import random

import pytest

from tabletop import mia, neko

pytestmark = pytest.mark.extras

GAMES = [
    neko.Game(players=2),
    neko.Game(players=4, layout="#1##/###2/4###/#3##", fight_numbers=(3, 2, 1, 0), around=4),
    mia.Game(players=5),
    mia.Game(players=7, bartender=True, fidget_odds="1/3"),
]


@pytest.fixture
def openspiel():
    from tabletop.adapters import openspiel

    return openspiel


def after(game, *moves):
    state = game.new_initial_state()
    for move in moves:
        state.apply_action(state.string_to_action(move))
    return state


@pytest.mark.parametrize("game", GAMES, ids=repr)
def test_random_sim_test(openspiel, game):
    loaded = openspiel.load(game, most_decisions=80)
    assert loaded.game == game
    openspiel.pyspiel.random_sim_test(loaded, num_sims=2, serialize=True, verbose=False)


@pytest.mark.parametrize("game", [GAMES[0], GAMES[3]], ids=repr)
def test_python_ismcts_plays_a_game(openspiel, game):
    import numpy as np
    from open_spiel.python.algorithms import ismcts, mcts

    loaded, dice = (
        openspiel.load(game, 60 if game.name == "neko" else 5000),
        np.random.RandomState(0),
    )
    evaluator = mcts.RandomRolloutEvaluator(1, dice)
    bot = ismcts.ISMCTSBot(loaded, evaluator, uct_c=2, max_simulations=3, random_state=dice)
    bot.set_resampler(openspiel.resampler(0))
    state, searched = loaded.new_initial_state(), 0
    while not state.is_terminal():
        if state.is_chance_node():
            actions, odds = zip(*state.chance_outcomes(), strict=True)
            state.apply_action(dice.choice(actions, p=odds))
        else:
            searched += len(state.legal_actions()) > 1
            state.apply_action(bot.step(state))
    assert searched > 20


@pytest.mark.parametrize("game", [GAMES[0], GAMES[2]], ids=repr)
def test_a_whole_game_ends_as_ours_does(openspiel, game):
    state, ours, rng = (
        openspiel.load(game, 50_000).new_initial_state(),
        game.start(),
        random.Random(1),
    )
    while not state.is_terminal():
        action = rng.choice(state.legal_actions())
        ours = ours.play(state.action_to_string(action))
        state.apply_action(action)
    assert ours.winners
    assert state.returns() == [1 if seat in ours.winners else -1 for seat in range(game.players)]
    assert pickle.loads(pickle.dumps(state)).returns() == state.returns()


def test_information_states_hide_what_the_seat_cannot_see(openspiel):
    game = openspiel.pyspiel.load_game("tabletop_mia(players=5)")
    one = after(game, "deal agent", "deal boss", "deal guard", "deal counselor")
    two = after(game, "deal agent", "deal guard", "deal boss", "deal counselor")
    for observe in ("information_state_string", "observation_string", "observation_tensor"):
        same = [getattr(one, observe)(seat) == getattr(two, observe)(seat) for seat in range(5)]
        assert same == [True, True, False, False, True]


def test_a_pickled_game_and_its_state_play_on(openspiel):
    game = openspiel.load(mia.Game(5, bartender=True), most_decisions=70)
    copy = pickle.loads(pickle.dumps(game))
    assert (str(copy), copy.game) == (str(game), game.game)
    state = copy.new_initial_state()
    state.apply_action(state.legal_actions()[0])
    assert str(pickle.loads(pickle.dumps(state))) == str(state)

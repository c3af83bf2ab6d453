"""Games that were written with the kit, in OpenSpiel and PettingZoo."""

import pickle
import sys

import cloudpickle
import pytest

from tabletop import kit
from tabletop.examples import fight, kuhn, one_round
from tabletop.kit import exploring
from tests.cell_games import AUCTION, NIM, run

pytestmark = pytest.mark.extras

SAYS_IT_ITSELF = """
    def all_moves(self):
        return Take(1), Take(2)

    def features(self, view):
        return [view.pile / self.stones]

    def payoff_range(self):
        return 0, 1
"""
GAMES = {  # the kind of sum, the least and most payoff, the sum
    "kuhn": (kuhn.Game, "ZERO_SUM", -2, 2, 0),
    "fight": (lambda: fight.Game(prize=3), "ZERO_SUM", -3, 3, 0),
    "one-round": (one_round.Game, "CONSTANT_SUM", 0, 1, 1),
    "auction": (lambda: run(AUCTION)(3, purse=5), "GENERAL_SUM", -0.5, 2, None),
    "nim": (lambda: run(NIM)(), "CONSTANT_SUM", 0, 1, 1),
    "large": (lambda: run(NIM + SAYS_IT_ITSELF)(stones=60), "GENERAL_SUM", 0, 1, None),
}


@pytest.fixture
def openspiel():
    from tabletop.adapters import openspiel

    return openspiel


@pytest.fixture(params=GAMES)
def case(request, monkeypatch):
    make, *expected = GAMES[request.param]
    game = make()
    if type(game).__module__ == "__main__":  # where pickle finds a cell's classes
        for name, thing in type(game).set_up.__globals__.items():
            if isinstance(thing, type):
                monkeypatch.setattr(sys.modules["__main__"], name, thing, raising=False)
    return game, expected


def test_openspiel_knows_the_payoffs_and_passes_its_own_test(openspiel, case):
    game, expected = case
    loaded = openspiel.load(game)
    payoffs = loaded.min_utility(), loaded.max_utility(), loaded.utility_sum()
    assert [loaded.get_type().utility.name, *payoffs] == expected
    openspiel.pyspiel.random_sim_test(loaded, num_sims=4, serialize=True, verbose=False)
    assert pickle.loads(pickle.dumps(loaded)).game == game


@pytest.mark.filterwarnings("ignore::UserWarning")  # its advice on dict observations
def test_pettingzoo_passes_its_own_test_and_pays_the_payoffs(case):
    from pettingzoo.test import api_test

    from tabletop.adapters import pettingzoo

    api_test(env := pettingzoo.env(case[0]), num_cycles=20)
    env.reset(seed=1)
    env = pickle.loads(cloudpickle.dumps(env.unwrapped))
    while moves := env.view(env.agent_selection).moves:
        env.step(env.moves.index(moves[0]))
    assert tuple(env.rewards.values()) == env.view("player_0").payoffs


def test_openspiels_cfr_finds_kuhns_value(openspiel):
    from open_spiel.python.algorithms import cfr, expected_game_score

    game = openspiel.pyspiel.load_game("tabletop_kuhn")
    solver = cfr.CFRPlusSolver(game)
    for _ in range(50):
        solver.evaluate_and_update_policy()
    policy = solver.average_policy()
    value, _ = expected_game_score.policy_value(game.new_initial_state(), [policy] * 2)
    assert value == pytest.approx(-1 / 18, abs=5e-4)
    tensors = {tuple(state.information_state_tensor()) for state in policy.states}
    assert len(tensors) == len(policy.states) == 12


def test_a_game_without_secrets_gets_minimax(openspiel):
    from open_spiel.python.algorithms.minimax import alpha_beta_search

    nim = run(NIM, "finish([self.seat])", "pay(1 - 2 * self.seat, 2 * self.seat - 1)")
    assert [alpha_beta_search(openspiel.load(nim(stones=n)))[0] for n in (5, 6, 7)] == [1, -1, 1]


def test_a_secret_that_no_event_tells_is_in_its_seats_information(openspiel):
    game = openspiel.load(run(AUCTION, "position.record(Whispered(0, move.worth))", "")())
    start = game.new_initial_state()
    assert [odds for _, odds in start.chance_outcomes()] == [1 / 3, 2 / 3]
    one, other = map(start.child, start.legal_actions())
    for form in "information_state_string", "information_state_tensor", "observation_tensor":
        assert [getattr(one, form)(n) == getattr(other, form)(n) for n in (0, 1)] == [False, True]


def test_a_cells_game_takes_no_listed_games_place(openspiel):
    for _ in range(2):
        namesake = run(NIM, "class Nim", "class Kuhn")()
        assert openspiel.load(namesake).game == namesake
    assert openspiel.pyspiel.load_game("tabletop_kuhn").game == kuhn.Game()


def test_the_cap_spoils_a_constant_sum(openspiel):
    loaded = openspiel.load(run(NIM)(), most_decisions=3)
    assert loaded.get_type().utility.name == "GENERAL_SUM"
    openspiel.pyspiel.random_sim_test(loaded, num_sims=2, serialize=False, verbose=False)


def test_a_large_game_is_told_what_to_write(openspiel, monkeypatch):
    from tabletop.adapters import pettingzoo

    monkeypatch.setattr(exploring, "MAX_STATES", 500)
    game = run(NIM)(stones=60)
    with pytest.raises(kit.GameTooLarge, match=r"all_moves.*features.*payoff_range"):
        openspiel.load(game)
    with pytest.raises(kit.GameTooLarge, match=r"all_moves.*features\(self, view\)[^(]*$"):
        pettingzoo.env(game)
    with pytest.raises(ValueError, match=r"from 0 to 1, not \[7"):
        pettingzoo.env(run(NIM + SAYS_IT_ITSELF, " / self.stones", "")())

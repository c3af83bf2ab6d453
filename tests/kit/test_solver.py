"""The solver, against known values, against arithmetic by hand, and against OpenSpiel."""

import pickle
import random
import zlib
from fractions import Fraction
from itertools import combinations, islice

import pytest

from tabletop import Match, kit, lab, mia, neko
from tabletop.examples import fight, kuhn, one_round
from tabletop.kit.walking import walk
from tabletop.lab.solver import cfr
from tests.cell_games import NIM, run
from tests.kit.leduc import Leduc
from tests.kit.test_checker import Counting, Passing
from tests.lab.toys import Cups

QUIET = {"progress": False}


@pytest.fixture(scope="module")
def solution():
    return lab.solve(kuhn.Game(), iterations=1000, **QUIET)


def odds(solution, moves):
    state = Match(kuhn.Game(), moves=moves.split(", "), wait=True).state
    return {str(move): p for move, p in solution.policy(state.view(state.to_move)).items()}


def test_kuhn_poker_has_kuhns_solution(solution):
    assert solution.value == pytest.approx(-1 / 18, abs=1e-4)
    assert 0 < solution.exploitability < 1e-3
    bluff = odds(solution, "deal jack, deal king")["bet"]
    assert odds(solution, "deal king, deal jack")["bet"] == pytest.approx(3 * bluff, abs=0.01)
    assert odds(solution, "deal king, deal jack, check")["bet"] == pytest.approx(1 / 3, abs=0.01)
    assert odds(solution, "deal jack, deal queen, bet")["call"] == pytest.approx(1 / 3, abs=0.01)


@pytest.mark.extras
@pytest.mark.parametrize(("ours", "name"), [(kuhn.Game(), "kuhn_poker"), (Leduc(), "leduc_poker")])
def test_information_sets_and_uniform_exploitability_equal_openspiels(ours, name):
    pyspiel = pytest.importorskip("pyspiel")
    from open_spiel.python import policy

    theirs = pyspiel.load_game(name)
    found = lab.exploitability(ours, "uniform", **QUIET)
    assert len(found.best_response.views) == len(policy.TabularPolicy(theirs).state_lookup)
    expected = pyspiel.exploitability(theirs, pyspiel.UniformRandomPolicy(theirs))
    assert found == pytest.approx(expected, abs=1e-12)


def test_leduc_is_solved_to_a_target():
    found = lab.solve(Leduc(), 5000, until=0.001, **QUIET)
    assert found.exploitability < 0.001 and found.iterations < 1000
    assert found.value == pytest.approx(-0.0856, abs=0.001)
    assert "first 40 of 936 rows" in repr(found) and len(found.table().rows) == 936


def test_one_round_of_mia_has_the_value_of_a_subtle_signal():
    fidget = Fraction(1, 8)
    escapes_if_seen = sum(
        fidget**n * (1 - fidget) ** (2 - n) * Fraction(n, n + 1)
        for n in range(3)
        for _ in combinations(range(2), n)
    )
    escapes_if_unseen = 1 - (1 - fidget) ** 2 / 3
    by_hand = escapes_if_seen / 4 + (Fraction(1, 2) + Fraction(1, 16)) * escapes_if_unseen
    assert lab.solve(one_round.Game(), 200, **QUIET).value == pytest.approx(by_hand, abs=1e-4)


def test_the_fight_needs_a_mixed_strategy():
    found = lab.solve(fight.Game(), **QUIET)
    assert found.exploitability < 1e-4
    assert any(0.1 < p < 0.9 for view in found.views for p in found.policy(view).values())


def honest(view):
    card = view.card[view.seat]
    if view.stakes == (1, 1):
        return "bet" if card == "king" else "check"
    return {"call": card == "king", "fold": card != "king"}


def test_a_strategy_is_told_what_it_loses_and_to_what():
    found = lab.exploitability(kuhn.Game(), honest, **QUIET)
    # A bluff with the jack gains 2 against the queen, on one deal in six. Seat 0 also loses 1
    # more against the king, but seat 1 has seen by then that there is no king.
    assert found.gains == pytest.approx((1 / 6, 2 / 6)) and found == pytest.approx(1 / 4)
    assert odds(found.best_response, "deal jack, deal queen") == {"check": 0, "bet": 1}
    assert "the best response plays" in found._repr_html_()
    assert lab.exploitability(kuhn.Game(), lambda view, rng: honest(view), **QUIET) == found


def test_a_solution_and_its_bot_can_be_measured_again(solution):
    for given in (solution, solution.bot, solution.policy, pickle.loads(pickle.dumps(solution))):
        found = lab.exploitability(kuhn.Game(), given, **QUIET)
        assert found == pytest.approx(solution.exploitability)


@pytest.mark.parametrize(
    ("strategy", "cause"),
    [
        (lambda view: "fold", "plays `fold`, but the legal moves are `check` and `bet`"),
        (lambda view: dict.fromkeys(view.moves, 0.4), "add up to 0.8"),
        (lambda view: dict.fromkeys(view.moves, -1), "the probability -1"),
        (lambda view, rng: rng.choice(view.moves), "rolls dice"),
        ("clever", "A strategy is"),
    ],
)
def test_a_bad_strategy_is_refused(strategy, cause):
    with pytest.raises(ValueError, match=cause):
        lab.exploitability(kuhn.Game(), strategy, **QUIET)


class Forgetting(kit.Decision):
    def moves(self, position):
        return [kuhn.Bet(), kuhn.Check()]

    def play(self, position, move):
        if not position.pending:
            position.finish([0])


class Forgetful(kit.Game):
    def set_up(self, position):
        position.then(Forgetting(0), Forgetting(0))


@pytest.mark.parametrize(
    ("game", "keywords", "cause"),
    [
        (neko.Game(2), {}, "too large to solve"),
        (Counting(goal=40), {}, "too large to solve"),
        (kuhn.Game(), {"most_states": 50}, "most_states=50"),
        (Passing(), {}, "may not end"),
        (mia.Game(), {}, "too large to solve"),
        (Cups(2), {}, "add up to the same"),
        (Forgetful(), {}, "forget nothing"),
        (kuhn.Game, {}, "needs a game"),
        (kuhn.Game(), {"iterations": 0}, "from 1 up"),
        (kuhn.Game(), {"until": -1}, "from 0 up"),
    ],
)
def test_the_wrong_kind_of_game_is_refused_with_the_reason(game, keywords, cause):
    with pytest.raises(ValueError, match=cause):
        lab.solve(game, **keywords, **QUIET)


def test_the_plot_shows_the_exploitability_falling(solution):
    [line] = solution.plot().ax.lines
    assert line.get_ydata()[0] == pytest.approx(11 / 24)
    assert (line.get_xdata()[-1], line.get_ydata()[-1]) == (1000, solution.exploitability)


@pytest.mark.slow
def test_a_league_pays_the_solver_what_its_strategy_is_worth(solution):
    result = lab.league(kuhn.Game(), solution.bot, 2000, **QUIET)
    assert result.payoff(seat=0).covers(-1 / 18)
    match = Match(kuhn.Game(), 1, {0: solution.bot, 1: solution.bot}).run()
    assert "Here it plays" in match.reason(2).why


@pytest.mark.slow
def test_a_league_with_stakes_ranks_by_payoff_on_any_number_of_workers(solution):
    bots = {"solver": solution.bot, "random": "random"}
    here, there = (lab.league(kuhn.Game(), bots, 400, workers=n, **QUIET) for n in (1, 2))
    assert here.payoff("solver") == there.payoff("solver")
    assert here.payoff("solver").value == pytest.approx(-here.payoff("random").value)
    assert here.standings[0].bot == "solver" and here.payoff("solver").low > 0
    assert "mean payoff" in repr(here) and "mean payoff low" in here.to_csv()
    assert "mean payoffs" in repr(here.plot())


def test_a_forfeit_never_pays():
    def quits_with_the_jack(view, rng):
        return "quit" if "jack" in view.card else random.Random(0).choice(view.moves)

    def quits(view, rng):
        return "quit"

    result = lab.league(kuhn.Game(), [quits, quits_with_the_jack, "random"], 60, **QUIET)
    assert result.payoff("quits").value == -2


def test_a_sweep_with_stakes_shows_payoffs():
    result = lab.sweep(fight.Game(), "prize", [0, 5], games=200, **QUIET)
    [(small, large)] = result.estimates("payoff").values()
    assert small.value > large.value and "seat 0 payoff" in repr(result)


class Pick(kit.Move):
    number: int


class Picking(kit.Decision):
    def moves(self, position):
        return [Pick(0), Pick(1), Pick(2)]

    def play(self, position, move):
        game, turn = position.game, len(position.picks)
        position.picks += (move.number,)
        only = [self.seat] if turn in game.secret else None
        position.tell(f"{{}} picks {move.number}.", self.seat, only=only, others="{} picks.")
        if turn + 1 < game.depth:
            position.then(Picking(1 - self.seat))
        else:
            game.end(position)


class Picks(kit.Game):
    """Each ending pays what the seed says."""

    seed: int = 0
    depth: int = 4
    secret: tuple = ()

    def set_up(self, position):
        position.picks = ()
        position.then(Picking(0))

    def end(self, position):
        position.pay(won := self.minimax(position.picks), -won)

    def minimax(self, picks):
        if len(picks) == self.depth:
            return zlib.crc32(repr((self.seed, picks)).encode()) % 19 - 9
        return (min if len(picks) % 2 else max)(self.minimax((*picks, n)) for n in range(3))


@pytest.mark.parametrize("seed", range(12))
def test_a_solution_shows_a_best_move_where_play_never_comes(seed):
    solution = lab.solve(game := Picks(seed=seed), 300, **QUIET)
    assert solution.value == pytest.approx(game.minimax(()), abs=1e-3)
    assert solution.exploitability < 1e-3
    for line in walk(game, 1000):
        if (seat := line.state.to_move) is not None:
            picks, view = line.state._position.picks, line.state.view(seat)
            policy = solution.policy(view).items()
            best = [p for m, p in policy if game.minimax((*picks, m.number)) == game.minimax(picks)]
            assert sum(best) > 0.99, line.texts
            if game.minimax(picks) != game.minimax(()):
                assert not solution.reaches(view)
    marked = [row[2].endswith("(never reached)") for row in solution.table().rows]
    assert marked == [not solution.reaches(view) for view in solution.views] and not marked[0]


@pytest.mark.parametrize("seed", range(8))
def test_best_moves_off_the_path_leave_an_equilibrium_with_secrets_whole(seed):
    solution = lab.solve(game := Picks(seed=seed, secret=(seed % 3,)), 500, **QUIET)
    assert not all(map(solution.reaches, solution.views))
    assert lab.exploitability(game, solution, **QUIET) == pytest.approx(solution.exploitability)
    tree = solution._tree
    weights = next(islice(cfr.rounds(tree), 499, None))
    plain = lab.Strategy(tree, [cfr.in_proportion(tree, seat, weights[seat]) for seat in (0, 1)])
    assert solution.exploitability <= 1.1 * plain.exploitability + 1e-6


@pytest.mark.parametrize(
    "draw", [lambda it: it.finish([]), lambda it: it.pay(0, 0), lambda it: it.finish([0, 1])]
)
def test_a_draw_is_half_a_win_and_better_than_a_loss(draw):
    class Duel(Picks):
        def end(self, position):
            first, second = position.picks
            if first == 0 and second:
                position.finish([0])
            elif first == 0:
                draw(position)
            else:
                position.finish([1])

    solution = lab.solve(Duel(depth=2), **QUIET)
    assert solution.value == pytest.approx(0.5, abs=1e-4) and "a draw as 0.5" in repr(solution)


def test_views_without_events_are_told_apart_by_their_facts():
    game = run(NIM, '        position.tell(f"{{}} takes {move.count}.", self.seat)\n', "")(stones=3)
    solution = lab.solve(game, **QUIET)
    assert len(set(map(hash, solution.views))) == len(solution.views) == 4
    assert [row[0] for row in solution.table(1).rows] == ["pile 2", "pile 1"]

"""The solver's tree and exploitability, for any players and payoffs, against brute force."""

import zlib
from itertools import product
from math import prod

import pytest

from tabletop import CHANCE, kit, lab
from tabletop.lab.solver.tree import Tree
from tests.kit.liars_dice import LiarsDice
from tests.kit.test_induction import QUIET, Choosing, Maze, Nim, turns


class Fog(Maze):
    """A maze in which each seat remembers its own moves, and hears little else."""

    def go(self, position, way):
        for seat in range(self.players):
            if position.depth and self.luck(position, "mover", self.players + 1) == seat:
                position.tell(f"You go {way}.", only=[seat])
        super().go(position, way)


def shaky(view):
    weights = [1 + zlib.crc32(f"{view!r}{move}".encode()) % 5 for move in view.moves]
    return {move: weight / sum(weights) for move, weight in zip(view.moves, weights, strict=True)}


def expected(state, seat, plan):
    if state.to_move is None:
        return state.payoffs[seat]
    if state.to_move is CHANCE:
        odds = state.chances()
    else:
        view = state.view(state.to_move)
        odds = {plan[view]: 1} if view in plan else shaky(view)
    return sum(share * expected(state.play(move), seat, plan) for move, share in odds.items())


@pytest.mark.parametrize("reads_log", [False, True])
def test_merging_positions_leaves_every_view_as_it_is(reads_log):
    for seed in range(20):
        game = Fog(1 + seed % 3, seed, signs=1 + seed % 2, words=3, reads_log=reads_log)
        tree, views = Tree(game), dict.fromkeys(view for _, view in turns(game))
        for seat in tree.seats:
            assert list(tree.choices[seat]) == [view for view in views if view.seat == seat]
        strategy = lab.exploitability(game, shaky, **QUIET)._strategy
        assert strategy.payoffs[-1] == pytest.approx(expected(game.start(), -1, {}))


def test_a_seat_gains_what_its_best_plan_does():
    tried = 0
    for seed in range(12):
        game = Fog(2 + seed % 2, seed, signs=1, words=2)
        lost = lab.exploitability(game, shaky, **QUIET)
        assert lost == pytest.approx(sum(lost.gains) / game.players)
        for seat, gain in enumerate(lost.gains):
            own = [view for view in lost.best_response.views if view.seat == seat]
            if 1 < prod(len(view.moves) for view in own) <= 27:
                plans = (dict(zip(own, m, strict=True)) for m in product(*(v.moves for v in own)))
                best = max(expected(game.start(), seat, plan) for plan in plans)
                assert gain == pytest.approx(best - expected(game.start(), seat, {}), abs=1e-9)
                tried += 1
    assert tried >= 8


def test_in_the_prisoners_dilemma_only_defecting_cannot_be_exploited():
    game = kit.matrix(
        {("c", "c"): (3, 3), ("c", "d"): (0, 5), ("d", "c"): (5, 0), ("d", "d"): (1, 1)}
    )
    assert lab.exploitability(game, lambda view: "c", **QUIET).gains == (2, 2)
    assert lab.exploitability(game, lambda view: "d", **QUIET) == 0


def test_three_players_with_a_secret_are_sent_to_equilibria():
    game = kit.matrix(dict.fromkeys(product("ab", repeat=3), (1, 0, -1)))
    with pytest.raises(ValueError, match=r"two players, and .* has 3\. `lab\.equilibria"):
        lab.solve(game, **QUIET)


def test_a_game_that_goes_round_for_ever_is_refused_by_both_methods():
    class Ring(kit.Game):
        def set_up(self, position):
            position.then(Choosing(0))

        def go(self, position, way):
            position.tell(f"Way {way}.")
            position.finish([0]) if way else position.then(Choosing(0))

    with pytest.raises(kit.GameTooLarge, match="`go 0` leads back"):
        lab.solve(Ring(), **QUIET)
    with pytest.raises(kit.GameTooLarge, match="passes 1,000 moves"):
        lab.exploitability(Ring(), "uniform", **QUIET)


def test_a_refusal_gives_the_size():
    with pytest.raises(kit.GameTooLarge, match=r"it has about [\d,]+ states"):
        lab.exploitability(Nim(), "uniform", **QUIET)


@pytest.mark.slow
def test_liars_dice_is_openspiels():
    lost = lab.exploitability(LiarsDice(), "uniform", **QUIET)
    assert len(lost.best_response.views) == 24_576
    assert lost == pytest.approx(0.7807443232, abs=1e-9)

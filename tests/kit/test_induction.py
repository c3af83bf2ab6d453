"""Backward induction, against brute force over every line of play."""

import pickle
import zlib
from fractions import Fraction
from functools import reduce
from operator import xor

import pytest

from tabletop import CHANCE, Match, kit, lab
from tabletop.kit.walking import walk
from tabletop.lab.solver.induction import backward_induction

QUIET = {"progress": False}


class Take(kit.Move):
    heap: int
    count: int


class Taking(kit.Decision):
    def moves(self, position):
        return [Take(at, n + 1) for at, heap in enumerate(position.heaps) for n in range(heap)]

    def play(self, position, move):
        left = position.heaps[move.heap] - move.count
        position.heaps = kit.replaced(position.heaps, move.heap, left)
        position.tell(f"{{}} takes {move.count} from heap {move.heap}.", self.seat)
        if any(position.heaps):
            position.then(Taking(1 - self.seat))
        else:
            position.finish([self.seat])


class Nim(kit.Game):
    public = "heaps"
    heaps: tuple = (1, 3, 5, 7)

    def set_up(self, position):
        position.heaps = self.heaps
        position.then(Taking(0))


class Unshown(Nim):
    public = ""


@pytest.mark.parametrize("game", [Nim(), Unshown(heaps=(3, 4, 5))])
def test_nim_is_won_as_bouton_says_on_any_line_of_play(game):
    solution = lab.solve(game, **QUIET)
    assert solution.value == bool(reduce(xor, game.heaps))
    assert len(solution.views) <= 2 * reduce(lambda size, heap: size * (heap + 1), game.heaps, 1)
    for seed in range(20):
        match = Match(game, seed, {0: "random", 1: "random"}).run()
        for state in map(match.state_at, range(len(match.history))):
            odds = solution.policy(state.view(state.to_move))
            after = state.play(max(odds, key=odds.get))._position.heaps
            wins = bool(reduce(xor, state._position.heaps))
            assert solution.payoffs_at(state)[state.to_move] == wins
            assert reduce(xor, after) == 0 or not wins


def test_an_exact_solution_is_used_like_any_other():
    solution = pickle.loads(pickle.dumps(lab.solve(game := Nim(heaps=(1, 2)), 50, **QUIET)))
    assert isinstance(solution.value, Fraction) and f"{solution.value:.2f}" == "1.00"
    assert solution.table(0).rows[0] == ["heaps 1, 2", "Mikan", "take 1 1"]
    assert "one solution of several" in repr(solution) and "All pay the same" in repr(solution)
    assert Match(game, 0, {0: solution.bot, 1: "random"}).run().state.winners == {0}
    assert solution.history == {solution.iterations: solution.exploitability} == {1: 0}
    assert "exploitability" in repr(solution.plot()) and not solution.exploitability.table().rows
    for view in (game.start().view(1), Nim(heaps=(2, 1)).start().view(0), "view"):
        with pytest.raises(ValueError, match="A policy needs"):
            solution.policy(view)


class Go(kit.Move):
    way: int


class Choosing(kit.Decision):
    def moves(self, position):
        return [Go(0), Go(1), Go(2)]

    def play(self, position, move):
        position.game.go(position, move.way)


class Rolling(kit.Chance):
    def moves(self, position):
        return {Go(0): 0.1, Go(1): 0.2, Go(2): position.game.luck(position, "weight", 3)}

    play = Choosing.play


class Maze(kit.Game):
    """The seed says who moves in each room, where each way leads, and what is told and paid."""

    player_counts = (1, 2, 3)
    public = "sign"
    seed: int = 0
    signs: int = 9
    words: int = 9
    reads_log: bool = False

    def luck(self, position, what, kinds):
        return zlib.crc32(repr((what, position.depth, position.room, self.seed)).encode()) % kinds

    def set_up(self, position):
        position.depth = position.room = 0
        self.go(position, 0)

    def go(self, position, way):
        for seat in range(self.players):
            if word := 1 + way if self.words == 9 else self.luck(position, (way, seat), self.words):
                position.tell(f"Word {word}.", only=[seat])
        position.room, position.depth = self.luck(position, way, 5), position.depth + 1
        position.sign = position.depth, position.room % self.signs
        if position.depth == 4:
            past = [str(event) for event in position.log] if self.reads_log else []
            position.pay(*(self.luck(position, (s, past), 7) / 10 for s in range(self.players)))
        else:
            mover = self.luck(position, "mover", self.players + 1)
            position.then(Rolling() if mover == self.players else Choosing(mover))


def brute_force(state):
    if state.to_move is None:
        return tuple(Fraction(str(paid)) for paid in state.payoffs)
    if state.to_move is not CHANCE:
        afters = (brute_force(state.play(move)) for move in state.moves())
        return max(afters, key=lambda paid: paid[state.to_move])
    ways = [(odds, brute_force(state.play(move))) for move, odds in state.chances().items()]
    return tuple(sum(odds * paid[s] for odds, paid in ways) for s in range(state.game.players))


def turns(game):
    states = (line.state for line in walk(game, 1000))
    return [(s, s.view(s.to_move)) for s in states if s.to_move not in (None, CHANCE)]


@pytest.mark.parametrize("reads_log", [False, True])
def test_every_state_is_worth_what_brute_force_says(reads_log):
    for seed in range(18):
        game = Maze(1 + seed % 3, seed, signs=1 + seed % 2 * 8, reads_log=reads_log)
        solution = lab.solve(game, **QUIET)
        assert solution.payoffs == brute_force(game.start())
        for state, view in turns(game):
            [move] = [move for move, odds in solution.policy(view).items() if odds]
            assert solution.payoffs_at(state) == brute_force(state) == brute_force(state.play(move))
            assert solution.move_payoffs(view)[Go(2)] == brute_force(state.play(Go(2)))
        assert lab.exploitability(game, solution, **QUIET) == pytest.approx(0)


@pytest.mark.slow
def test_something_is_hidden_just_when_one_view_stands_for_two_positions():
    verdicts = []
    for seed in range(150):
        game, rooms = Maze(2, seed, signs=1 + seed % 4, words=1 + seed % 7), {}
        for state, view in turns(game):
            rooms.setdefault(view, set()).add(state._position.room)
        solution = backward_induction(game)
        verdicts.append(is_hidden := any(len(own) > 1 for own in rooms.values()))
        assert (solution is None) == is_hidden, game
        for state, view in turns(game) if solution else ():
            assert solution.move_payoffs(view)[Go(1)] == brute_force(state.play(Go(1)))
    assert min(map(verdicts.count, (True, False))) >= 20


def test_choosing_at_the_same_time_is_hidden():
    table = {("a", "a"): (3, 3), ("a", "b"): (0, 5), ("b", "a"): (5, 0), ("b", "b"): (1, 1)}
    with pytest.raises(ValueError, match=r"lab\.equilibria"):
        lab.solve(kit.matrix(table), **QUIET)


def test_ties_that_matter_to_another_player_are_pointed_out():
    class Threat(Maze):
        def go(self, position, way):
            position.sign = position.depth = position.depth + 1
            position.then(Choosing(0)) if position.depth == 1 else position.pay(1, way)

    assert "may pay differently" in repr(lab.solve(Threat(), **QUIET))


def test_too_many_positions_are_refused_early_with_the_size():
    ticks = []
    with pytest.raises(kit.GameTooLarge, match=r"it has (about|over) \d.*most_states=300,000"):
        backward_induction(Nim(heaps=(9,) * 7), tick=lambda: ticks.append(1))
    assert len(ticks) <= 10_000

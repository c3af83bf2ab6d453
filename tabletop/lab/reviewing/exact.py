"""The judges of a small game, which are exact: they go by its solution."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from tabletop.core import CHANCE, Move, MoveValue, State, View
from tabletop.core.seats import Names
from tabletop.kit.lines import possible, shares
from tabletop.lab.reviewing.judge import Slices, Stretch, written
from tabletop.lab.reviewing.solutions import ROUNDING, Solved
from tabletop.lab.solver.tree import counted_as

_SELDOM = 0.002
"""A solution that was found by iteration means a smaller share than this to be 0."""

Knowledge: TypeAlias = tuple[View, tuple[Move, ...]]
"""What a seat knows: its view, and the moves that it has made."""


class _Exact:
    """What both judges say."""

    caveat: str | None = None

    def __init__(self, solved: Solved, seat: int) -> None:
        self._solved, self._seat = solved, seat
        self.is_chance, self.note = solved.is_chance, solved.note

    def move_values(self, view: View) -> dict[Move, MoveValue]:
        raise NotImplementedError

    def remarks(self, view: View, names: Names) -> list[str]:
        return []

    def explain(self, view: View, move: Move, best: Move, names: Names) -> str:
        values = self.move_values(view)
        made, better = (written(values[each], self.is_chance) for each in (move, best))
        worth = "chance to win" if self.is_chance else "expected payoff"
        return (
            f"Against the solution's play, “{move}” left your {worth} at {made}, and “{best}”"
            f" would have made it {better}."
        )


class InTheOpen(_Exact):
    """The `Judge` of a game in which nothing is hidden, so that a view is as good as the state."""

    def move_values(self, view: View) -> dict[Move, MoveValue]:
        induction = self._solved.solutions[0]
        paid = {m: float(each[self._seat]) for m, each in induction.move_payoffs(view).items()}
        best = max(paid.values())
        why = "No move does better against best play.", "Best play by the others holds it to this."
        return {m: MoveValue(it, ROUNDING, why[it < best - ROUNDING]) for m, it in paid.items()}

    def start(self, state: State[Any]) -> float:
        return float(self._solved.solutions[0].payoffs_at(state)[self._seat])

    def stretches(self, states: Sequence[State[Any]], moves: Sequence[Move]) -> Iterator[Stretch]:
        for n, state in enumerate(states[:-1]):
            value, mover = self.start(states[n + 1]), state.to_move
            change = value - self.start(state)
            others = None if mover in (CHANCE, self._seat) else change
            yield Stretch(n, n + 1, value, change if mover is CHANCE else 0, others)


@dataclass(eq=False)
class _Node:
    """A state of the game, as one seat's judge needs it.

    Attributes:
        theirs: The moves that the other players have made.
        chance: How likely chance makes it.
        odds, value: For each solution. The odds are (how many of the others' moves it never
            makes, how likely chance and the rest of their moves are).
    """

    known: Knowledge
    theirs: tuple[Move, ...]
    chance: float
    odds: list[tuple[int, float]]
    after: dict[Move, _Node] = field(default_factory=dict)
    value: list[float] = field(default_factory=list)


class WithSecrets(_Exact):
    """The `Judge` of a small game with secrets. Call `prepare` first.

    The others keep to the solution, and the seat makes its best moves from then on. Where the
    others have left the solution, it supposes the fewest slips, all equally likely.
    """

    def prepare(self) -> Slices[None]:
        """Work out the value of every state, from the endings back."""
        solutions, seat = self._solved.solutions, self._seat
        first = solutions[0].game.start()
        root = _Node((first.view(seat), ()), (), 1, [(0, 1)] * len(solutions))
        self._behind: dict[Knowledge, list[_Node]] = defaultdict(list, {root.known: [root]})
        self._choices: dict[View, list[_Node]] = defaultdict(list)
        waiting: list[tuple[_Node, State[Any]]] = [(root, first)]
        inner: list[tuple[_Node, list[Mapping[Move, float]] | None]] = []
        while waiting:
            node, state = waiting.pop()
            if state.to_move is None:
                paid = counted_as(state.payoffs, self._solved.halves_draws)[seat]
                node.value = [float(paid)] * len(solutions)
                continue
            policies = self._policies(state)
            inner.append((node, policies))
            waiting += self._branch(node, state, policies)
            if policies is None:
                self._choices[node.known[0]].append(node)
            yield 0
        # A choice needs all that follows every state behind it, so later choices come first.
        inner.sort(key=lambda each: len(each[0].known[1]))
        for node, policies in reversed(inner):
            if policies:
                node.value = [
                    sum(share * node.after[move].value[k] for move, share in policy.items())
                    for k, policy in enumerate(policies)
                ]
            elif not node.value:
                self._choose(self._choices[node.known[0]])
            yield 0

    def _policies(self, state: State[Any]) -> list[Mapping[Move, float]] | None:
        """Return the odds of the next move in each solution, or None if it is the seat's own."""
        solutions, mover = self._solved.solutions, state.to_move
        if mover is CHANCE:
            return [shares(state)] * len(solutions)
        if mover == self._seat:
            return None
        view = state.view(mover)
        return [{m: float(p) for m, p in each.policy(view).items()} for each in solutions]

    def _branch(
        self, node: _Node, state: State[Any], policies: list[Mapping[Move, float]] | None
    ) -> Iterator[tuple[_Node, State[Any]]]:
        for move in possible(state):
            after, own = state.play(move), node.known[1]
            child = _Node((after.view(self._seat), own), node.theirs, node.chance, node.odds)
            if policies is None:
                child.known = child.known[0], (*own, move)
            else:
                pairs = zip(node.odds, (policy[move] for policy in policies), strict=True)
                child.odds = [(slips + (not p), odds * (p or 1)) for (slips, odds), p in pairs]
                if state.to_move is CHANCE:
                    child.chance *= policies[0][move]
                else:
                    child.theirs += (move,)
            node.after[move] = child
            if child.known != node.known:
                self._behind[child.known].append(child)
            yield child, after

    def _choose(self, nodes: list[_Node]) -> None:
        for k in range(len(self._solved.solutions)):
            worth = _worth(nodes, k)
            best = max(worth, key=worth.__getitem__)
            for node in nodes:
                node.value.append(node.after[best].value[k])

    def move_values(self, view: View) -> dict[Move, MoveValue]:
        if not (nodes := self._choices.get(view)):
            raise ValueError(f"No line of play of {view.game.title} gives this view.")
        worth, policy = _worth(nodes, 0), self._solved.solutions[0].policy(view)
        best, values = max(worth.values()), {}
        for move, value in worth.items():
            why, is_excused = self._verdict(nodes, move, float(policy[move]))
            error = self._solved.error + (best - value if is_excused else 0)
            values[move] = MoveValue(value, error, why)
        return values

    def _verdict(self, nodes: list[_Node], move: Move, share: float) -> tuple[str, bool]:
        """Return a sentence on a move, and whether it is no mistake even if another is better."""
        if self._is_off_path(nodes, 0):
            # The odds are then anybody's guess: only a move that is worse whatever they are is bad.
            gaps = (
                [n.after[m].value[0] - n.after[move].value[0] for n in nodes]
                for m in nodes[0].after
            )
            if any(min(gap) > -ROUNDING and max(gap) > ROUNDING for gap in gaps):
                return "Another move does as well or better, whatever is hidden.", False
            return "The solution never comes here, so all slips are taken as equally likely.", True
        is_best = [self._is_best(nodes, move, k) for k in range(len(self._solved.solutions))]
        if share > 10 * _SELDOM and (is_best[0] or self._reaches(nodes[0].known[0])):
            often = "always plays it" if share > 0.995 else f"plays it {share:.0%} of the time"
            return f"The solution {often}.", True
        if is_best[0]:
            return "No move does better against the solution.", False
        if any(is_best):
            return "It is a best move in another equilibrium.", True
        return "It does worse against the solution.", False

    def _reaches(self, view: View) -> bool:
        """Does a solution that iteration found come here? Its moves are then all but best."""
        return self._solved.error > ROUNDING and self._solved.solutions[0].reaches(view)

    def _is_off_path(self, nodes: list[_Node], k: int) -> bool:
        odds = sum(odds for slips, odds in (node.odds[k] for node in nodes) if not slips)
        seldom = _SELDOM if self._solved.error > ROUNDING else 0
        return odds <= seldom * sum(node.chance for node in nodes)

    def _is_best(self, nodes: list[_Node], move: Move, k: int) -> bool:
        worth = _worth(nodes, k)
        is_close = worth[move] >= max(worth.values()) - self._solved.error
        return is_close and not self._is_off_path(nodes, k)

    def start(self, state: State[Any]) -> float:
        return _mean(self._behind_of((state.view(self._seat), ())), 0)

    def _behind_of(self, known: Knowledge) -> list[_Node]:
        if known not in self._behind:
            raise ValueError(f"No line of play of {known[0].game.title} gives this view.")
        return self._behind[known]

    def stretches(self, states: Sequence[State[Any]], moves: Sequence[Move]) -> Iterator[Stretch]:
        start = 0
        known: Knowledge = states[0].view(self._seat), ()
        for n, move in enumerate(moves):
            own = (move,) if states[n].to_move == self._seat else ()
            now = states[n + 1].view(self._seat), known[1] + own
            if now != known:
                yield self._stretch(start, n + 1, known, now)
                start, known = n + 1, now

    def _stretch(self, start: int, end: int, known: Knowledge, now: Knowledge) -> Stretch:
        """What the others turn out to have chosen is their doing. The rest of the news is luck."""
        by_their_moves: dict[tuple[Move, ...], list[_Node]] = defaultdict(list)
        waiting = list(self._behind[known])
        while waiting:
            if (node := waiting.pop()).known == known:
                waiting += node.after.values()
            elif node.known[1] == now[1]:
                by_their_moves[node.theirs].append(node)
        worth = {theirs: _mean(nodes, 0) for theirs, nodes in by_their_moves.items()}
        # The same view may follow other views too, if a seat can tell how long the others took.
        could = {node for nodes in by_their_moves.values() for node in nodes}
        came = [node for node in self._behind_of(now) if node in could]
        expected = sum(share * worth[node.theirs] for node, share in _shares(came, 0))
        value, before = _mean(self._behind[now], 0), _mean(self._behind[known], 0)
        is_theirs = len(worth) > 1 or known[1] == now[1]
        luck = _mean(came, 0) - expected
        return Stretch(start, end, value, luck, expected - before if is_theirs else None)


def _shares(nodes: list[_Node], k: int) -> Iterable[tuple[_Node, float]]:
    """Return how likely each of the states is, among them, under one solution."""
    fewest = min(node.odds[k][0] for node in nodes)
    likely = [(node, node.odds[k][1]) for node in nodes if node.odds[k][0] == fewest]
    total = sum(odds for _, odds in likely)
    return [(node, odds / total if total else 1 / len(likely)) for node, odds in likely]


def _mean(nodes: list[_Node], k: int) -> float:
    return sum(share * node.value[k] for node, share in _shares(nodes, k))


def _worth(nodes: list[_Node], k: int) -> dict[Move, float]:
    """Return the value of each of the seat's moves, where it cannot tell these states apart."""
    likely = _shares(nodes, k)
    return {m: sum(p * node.after[m].value[k] for node, p in likely) for m in nodes[0].after}

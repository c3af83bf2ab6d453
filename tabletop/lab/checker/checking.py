"""The checker, which tries every short line of play and then whole games at random."""

import random
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from tabletop.core import Game, Move, State
from tabletop.core.dice import random_move
from tabletop.core.markup import tag
from tabletop.core.seating import checked_game, checked_seed
from tabletop.core.seats import counted
from tabletop.guard.time_limits import (
    MoveTimer,
    TimeLimitError,
    checked_seconds,
    supervise,
)
from tabletop.kit.faults import Fault
from tabletop.kit.lines import Line, possible
from tabletop.lab.checker.faults import Inspector
from tabletop.lab.schedule import checked_count
from tabletop.progress import progress_bar

FIRST_STATES = 2_000
"""How many states are tried in order of length, before any random game."""
INSPECTED_MOVES = 300
"""Later in a random game, only crashes, dead ends and its length are looked for."""
_MAX_TWINS = 2
_MAX_SHORTENINGS = 300


def check(
    game: Game[Any],
    games: int = 30,
    *,
    seed: int = 0,
    most_moves: int = 50_000,
    seconds: float = 5.0,
    progress: bool = True,
) -> "Findings":
    """Play a game at random, and return `Findings`: each kind of fault, with moves that show it.

    Raises ValueError for a bad argument. A crash in the game is reported, not raised.

    Args:
        games: How many whole games to play, unless the game is small enough to try every line.
        most_moves: A game this long, chance's moves included, is reported as endless.
        seconds: So is one whose rules take this long over one move.
    """
    checked_game(game, "The checker")
    games, most_moves = checked_count("games", games), checked_count("most_moves", most_moves)
    timer = MoveTimer()
    player = _Player(Inspector(game, timer.start), timer, checked_seed(seed), most_moves)
    with progress_bar(games, f"Checking {game.title}", progress) as advance:
        try:
            supervise(lambda: player.play(games, advance), timer, checked_seconds(seconds))
        except TimeLimitError as error:
            where = f", at {error.line}" if error.line else ""
            problem = f"The rules were still running after {seconds:g} s{where}."
            player.inspector.report("endless", f"{problem} A loop or a step may never stop.")
    faults = sorted(player.inspector.faults.values(), key=lambda fault: len(fault.moves))
    return Findings(game, tuple(faults), player.inspector.states, player.games, player.saw_all)


class _Player:
    def __init__(self, inspector: Inspector, timer: MoveTimer, seed: int, most_moves: int) -> None:
        self.inspector, self._timer, self._most_moves = inspector, timer, most_moves
        self._rng = random.Random(seed)
        self.games, self.saw_all = 0, False

    def play(self, games: int, advance: Callable[[], object]) -> None:
        faults = self.inspector.faults
        self.saw_all = self._shortest_lines_first()
        shortest = set(faults)
        while not self.saw_all and self.games < games and not self._must_stop():
            self._one_game()
            self.games += 1
            advance()
        for kind in faults.keys() - shortest - {"leak"}:
            faults[kind] = self._shortened(faults[kind])

    def _must_stop(self) -> bool:
        """Is there a fault that makes more play useless: a changed state, or an endless game?"""
        return bool(self.inspector.faults.keys() & {"changed state", "endless"})

    def _shortest_lines_first(self) -> bool:
        """Inspect the shortest lines of play, and return whether those were the whole game."""
        inspector = self.inspector
        waiting = deque(filter(None, [inspector.start()]))
        while waiting:
            line = waiting.popleft()
            for move in possible(line.state):
                if inspector.states >= FIRST_STATES or "changed state" in inspector.faults:
                    return False
                waiting.extend(filter(None, [inspector.play(line, move)]))
        return True

    def _one_game(self) -> None:
        """Inspect one random game, along with "twin" lines that differ from it in one move.

        A seat that cannot tell a twin from the game must get the same view in both.
        """
        inspector, rng = self.inspector, self._rng
        inspector.forget_views()
        line, twins = inspector.start(), list[Line]()
        while line and line.state.to_move is not None and line.length < INSPECTED_MOVES:
            move, other = random_move(line.state, rng), random_move(line.state, rng)
            parted = [(twin, move) for twin in twins if move in twin.state.moves()]
            if other is not move and (len(parted) < _MAX_TWINS or rng.random() < 0.1):
                parted = [*parted, (line, other)][-_MAX_TWINS:]
            line = inspector.play(line, move)
            copies = (inspector.play(twin, its_move) for twin, its_move in parted)
            twins = [twin for twin in copies if twin and line and _look_alike(twin, line)]
        if line and not self._ends(line.state, moves := list(line.moves)):
            inspector.trying = self._point_of_no_return(moves)
            problem = f"From here, random play had not ended after {self._most_moves:,} moves."
            inspector.report("endless", problem)

    def _ends(self, state: State[Any], moves: list[Move]) -> bool:
        """Play on at random, adding to `moves`, and return whether the game ended or crashed."""
        self.inspector.trying = moves
        try:
            while state.to_move is not None and len(moves) < self._most_moves:
                self._timer.start()
                moves.append(random_move(state, self._rng))
                state = state.play(moves[-1])
        except Exception as error:
            self.inspector.report_crash(error)
            return True
        self.inspector.referee.check_ending(state, moves.copy)
        return state.to_move is None

    def _point_of_no_return(self, moves: Sequence[Move]) -> Sequence[Move]:
        """Return the shortest prefix of these moves from which three random games fail to end."""
        state = self.inspector.game.start()
        for length, move in enumerate(moves[:INSPECTED_MOVES]):
            if not any(self._ends(state, list(moves[:length])) for _ in range(3)):
                return moves[:length]
            state = state.play(move)
        return moves[:INSPECTED_MOVES]

    def _shortened(self, fault: Fault) -> Fault:
        """Return the fault with fewer moves: runs are left out while the same kind still shows."""
        tries, size = 0, len(fault.moves) // 2
        while size and tries < _MAX_SHORTENINGS and len(fault.moves) <= INSPECTED_MOVES:
            for start in range(len(fault.moves) - size + 1):
                tries += 1
                shorter = self._faults_of(fault.moves[:start] + fault.moves[start + size :])
                if fault.kind in shorter:
                    fault = shorter[fault.kind]
                    break
            else:
                size //= 2
        return fault

    def _faults_of(self, texts: Sequence[str]) -> dict[Any, Fault]:
        inspector = Inspector(self.inspector.game, self._timer.start)
        line = inspector.start()
        for text in texts:
            move = line and inspector.game.legal_move(text, possible(line.state))
            line = inspector.play(line, move) if line and move else None
        return inspector.faults


def _look_alike(one: Line, other: Line) -> bool:
    """Has any seat seen the same on both lines?"""
    logs = one.state._position.log, other.state._position.log
    seats = (*range(one.state.game.players), None)
    return any(logs[0].seen_by(seat) == logs[1].seen_by(seat) for seat in seats)


@dataclass(frozen=True, repr=False)
class Findings:
    """The results of `check`. They show themselves, and are true if the game has passed.

    Attributes:
        states: How many were inspected.
        games: How many were played at random.
        saw_all: Was every line of play tried?
    """

    game: Game[Any]
    faults: tuple[Fault, ...]
    states: int
    games: int
    saw_all: bool

    def __bool__(self) -> bool:
        return not self.faults

    def _heading(self) -> str:
        found = counted(len(self.faults), "fault") if self.faults else "no fault"
        where = f"{self.states:,} states"
        if self.games:
            where += f" and {counted(self.games, 'random game')}"
        return f"{self.game.title}: {found} in {'the whole game' if self.saw_all else where}."

    def __repr__(self) -> str:
        return "\n".join([self._heading(), *map(str, self.faults)])

    def _repr_html_(self) -> str:
        items = [
            tag(
                "li",
                tag("b", f"{fault.kind.capitalize()}. "),
                fault.problem,
                [tag("div", f"{label}: ", tag("code", moves)) for label, moves in fault.lines()],
            )
            for fault in self.faults
        ]
        heading = tag("p", tag("b", self._heading()))
        return tag("div", heading, tag("ul", items), cls="tex2jax_ignore mathjax_ignore").text

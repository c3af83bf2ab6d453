"""One play of a game: who sits where, the dice, and all that has happened."""

from __future__ import annotations

import os
import threading
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import chain
from types import MappingProxyType
from typing import Any, Generic, Self, TypeAlias

from tabletop.core import seating
from tabletop.core.bots import Advice, Bot, choose
from tabletop.core.dice import dice, next_move
from tabletop.core.errors import IllegalMove
from tabletop.core.frames import frame
from tabletop.core.game import Game
from tabletop.core.moves import Move
from tabletop.core.past import retraced
from tabletop.core.seats import CHANCE
from tabletop.core.state import State, V
from tabletop.core.timeline import Timeline

MAX_MOVES = 100_000
"""Where `run` gives up on bots that never finish."""


Reasons: TypeAlias = dict[int, Advice]
"""The reasons that bots gave on one line of play, by the move's index."""


class Match(Generic[V]):
    """A game in progress. It rolls chance and lets bots move until a person is to move.

    Raises ValueError for a bad argument, and `IllegalMove` if one of `moves` is refused.

    Args:
        game: The game, with its options; or any state of one, staged or played, to go on from.
            The moves that led to that state begin the match's `history`.
        seed: The same seed and the same choices give the same game. None picks one.
        bots: `{seat: bot}`. People play the other seats. With a bot in every seat, nothing is
            played until `run`.
        moves: A set position: these are played first, chance's moves included.
        names: What the players are called, by seat.
        wait: Play nothing beyond `moves`, even if chance or a bot is to move.
    """

    def __init__(
        self,
        game: Game[V] | State[V],
        seed: int | None = None,
        bots: Mapping[int, Bot | str] | None = None,
        moves: Iterable[Move | str] = (),
        *,
        names: Sequence[str] | Mapping[int, str] | None = None,
        wait: bool = False,
    ) -> None:
        start, past = retraced(game) if isinstance(game, State) else (game, [])
        self._timeline: Timeline[V] = Timeline(seating.checked_start(start, "A match"))
        if isinstance(moves, str):
            raise ValueError(f"moves is a list, such as [{moves[:40]!r}], not one text.")
        self.game = game = self.state.game
        self.seed = seating.checked_seed(seed)
        self.names = seating.checked_names(game, names)
        self.bots: Mapping[int, Bot] = MappingProxyType(seating.checked_bots(game, bots))
        self.lock = threading.RLock()  # clicks can arrive on another thread while a cell runs
        self._timeline.replay(chain(past, moves))
        self._advice: dict[int, tuple[State[V], Advice]] = {}
        self._reasons_of_lines: dict[tuple[Move, ...], Reasons] = {}
        self._watchers: list[Callable[[], object]] = []
        if self.people and not wait:
            self.run()

    # What has happened

    @property
    def state(self) -> State[V]:
        """The present state, secrets included."""
        return self._timeline.states[-1]

    @property
    def history(self) -> tuple[Move, ...]:
        """Every move so far, chance's included. It holds the secrets."""
        return tuple(self._timeline.moves)

    @property
    def length(self) -> int:
        """The number of moves so far, chance's included."""
        return len(self._timeline.moves)

    @property
    def beats(self) -> tuple[int, ...]:
        """The lengths of `history` at which a player was to move, and then its present length.

        How many moves chance made can be a secret (M27), so whatever shows a game goes by beats:
        a player's move, with all of chance's that follow it. Until the end, a turn that the
        audience cannot see is no beat either.
        """
        choices = self._timeline.choices
        if self.game.hides_turns and self.state.to_move is not None:
            choices = [n for n in choices if self.state_at(n).view(None).to_move is not CHANCE]
        return *choices, self.length

    def state_at(self, length: int) -> State[V]:
        """Return the state after the first `length` moves. Raises ValueError if there is none."""
        return self._timeline.states[self._checked_length(length)]

    @property
    def lines(self) -> tuple[tuple[Move, ...], ...]:
        """The histories that rewinds left behind."""
        return self._timeline.lines

    @property
    def rewinds(self) -> tuple[int, ...]:
        """The lengths of `history` to which the present line of play was rewound."""
        return self._timeline.rewinds

    @property
    def people(self) -> tuple[int, ...]:
        """The seats without a bot."""
        return tuple(seat for seat in range(self.game.players) if seat not in self.bots)

    def to_frame(self, seat: int | None = None) -> Any:
        """Return a pandas table of the events that a seat saw.

        By default that is the audience, and `TRUTH` sees all. Raises ValueError for a bad seat, and
        ImportError without pandas.

        `move` counts the players' moves, and not chance's, whose number can be a secret.
        """
        rows: list[tuple[object, ...]] = []
        for move, length in enumerate(self.beats):
            for event in self.state_at(length).view(seat).log.since(len(rows)):
                who = getattr(event, "seat", getattr(event, "cat", None))
                facts = type(event).__name__, event.rule, who if type(who) is int else None
                rows.append((len(rows), move, *facts, event.tell(self.names)))
        columns = "event", "move", "kind", "rule", "seat", "sentence"
        return frame(columns, rows).astype({"event": int, "move": int, "seat": "Int64"})

    # Going on

    def play(self, move: Move | str) -> Self:
        """Make a move, then let chance and the bots go on.

        Returns the match. Raises `IllegalMove`, which changes nothing, or `BotError`.
        """
        with self._changing():
            before = self.length
            # A table may be showing the bots' moves slowly: typed moves are meant for a person.
            if self.people and not self.game.legal_move(str(move), self.state.chances()):
                self._run(MAX_MOVES)
            try:
                self._timeline.add(move)
            except IllegalMove:
                self._timeline.cut(before)
                raise
            self._run(MAX_MOVES)
        return self

    def apply(self, move: Move | str, reason: Advice | None = None) -> Self:
        """Make exactly one move, for whoever is to move: a person, a bot or chance.

        Returns the match. Raises `IllegalMove`, which changes nothing.
        """
        with self._changing():
            self._add(move, reason)
        return self

    def step(self) -> bool:
        """Let chance or a bot make one move.

        Returns whether one was made: False if a person is to move, or the game is over. Raises
        `BotError`.
        """
        with self._changing():
            return self._step()

    def roll(self) -> Self:
        """Let chance, but no bot, move until a player is to move. Returns the match."""
        with self._changing():
            while self.state.to_move is CHANCE:
                self._step()
        return self

    def run(self, most_moves: int = MAX_MOVES) -> Self:
        """Let chance and the bots move until a person is to move or the game is over.

        It stops after `most_moves` moves. Returns the match. Raises `BotError`.
        """
        with self._changing():
            self._run(most_moves)
        return self

    def _run(self, most_moves: int) -> None:
        for _ in range(most_moves):
            if not self._step():
                return
        if most_moves == MAX_MOVES:
            warnings.warn(f"Stopped after {most_moves:,} moves with no winner.", stacklevel=3)

    def _step(self) -> bool:
        found = next_move(self.state, self.bots, self.seed, self.length)
        if found:
            self._add(*found)
        return found is not None

    def _add(self, move: Move | str, reason: Advice | None = None) -> None:
        state, length = self.state, self.length
        self._timeline.add(move)
        if reason:
            self._advice[length] = state, reason

    # Reasons

    def reason(self, index: int) -> Advice | None:
        """Return the reason that a bot gave for `history[index]`, or None if it gave none.

        Unless the reason is `public`, it is that seat's secret.
        """
        state, advice = self._advice.get(index, (None, None))
        moves, states = self._timeline.moves, self._timeline.states
        if advice and index < len(moves) and state is states[index] and advice.move is moves[index]:
            return advice
        return None

    def _reasons(self) -> list[Reasons]:
        """Return the bots' reasons for the present line of play, and then for each of `lines`."""
        present = {n: advice for n in sorted(self._advice) if (advice := self.reason(n))}
        return [present, *(self._reasons_of_lines.get(line, {}) for line in self.lines)]

    def _restore_reasons(self, reasons: Reasons) -> None:
        self._advice.update({n: (self.state_at(n), advice) for n, advice in reasons.items()})

    @contextmanager
    def _leaving_line(self) -> Iterator[None]:
        """Wrap a change of line, so that each line keeps the reasons that bots gave on it."""
        reasons = self._reasons_of_lines | {self.history: self._reasons()[0]}
        yield
        self._reasons_of_lines = {line: reasons.get(line, {}) for line in self.lines}
        self._restore_reasons(reasons.get(self.history, {}))

    def hint(self) -> Advice:
        """Return the default bot's move and reason for the seat to move, from that seat's view.

        Raises ValueError if no player is to move.
        """
        seat = self.state.to_move
        if seat is None or seat is CHANCE:
            raise ValueError("There is no hint to give: no player is to move.")
        move, advice = choose(self.game.default_bot, self.state, dice(self.seed, self.length))
        return advice or Advice(move, "The default bot would play this.")

    # Going back

    def undo_point(self) -> int | None:
        """Return the number of moves that `undo` would leave, or None if it would fail."""
        seats = self.people or range(self.game.players)
        states = self._timeline.states
        return next((n for n in reversed(range(self.length)) if states[n].to_move in seats), None)

    def can_undo(self) -> bool:
        """Return whether a person's last move can be taken back with nothing revealed since."""
        point = self.undo_point()
        if point is None:
            return False
        before = self.state_at(point)
        seat = before.to_move
        since = self.state.view(seat).log.since(len(before.view(seat).log))
        return not any(event.reveals for event in since)

    def undo(self) -> Self:
        """Take back the last move that a person made.

        Past a draw, a flip or a clue, that counts as a `rewind`. Returns the match. Raises
        ValueError if no player has moved.
        """
        with self._changing(), self._leaving_line():
            point = self.undo_point()
            if point is None:
                raise ValueError("There is nothing to undo: no player has moved yet.")
            if self.can_undo():
                self._timeline.cut(point)
            else:
                self._timeline.rewind(point)
        return self

    def rewind(self, length: int) -> Self:
        """Go back to the state after `length` moves, and keep the line that is left in `lines`.

        Returns the match. Raises ValueError if there is no such move.
        """
        with self._changing(), self._leaving_line():
            if self._checked_length(length) < self.length:
                self._timeline.rewind(length)
        return self

    def switch_line(self, index: int) -> Self:
        """Resume `lines[index]`, and keep the present line in `lines` instead.

        Returns the match. Raises ValueError if there is no such line.
        """
        with self._changing(), self._leaving_line():
            if index not in range(-len(self.lines), len(self.lines)):
                raise ValueError(f"There is no line {index!r}: {len(self.lines)} are kept.")
            self._timeline.switch(self.lines[index])
        return self

    def _checked_length(self, length: int) -> int:
        if length not in range(self.length + 1):
            raise ValueError(f"There is no move {length!r}: {self.length} have been played.")
        return int(length)

    # Watching

    def watch(self, watcher: Callable[[], object]) -> Callable[[], None]:
        """Call `watcher()` after every change. Returns the function that stops this."""
        self._watchers.append(watcher)

        def stop() -> None:
            self._watchers = [other for other in self._watchers if other is not watcher]

        return stop

    @contextmanager
    def _changing(self) -> Iterator[None]:
        with self.lock:
            before = self.state
            try:
                yield
            finally:
                if self.state is not before:
                    for watcher in tuple(self._watchers):
                        watcher()

    # Keeping

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the game to a JSON file, which holds the secrets. Raises `files.SaveError`."""
        from tabletop import files

        files.save(self, path)

    @staticmethod
    def load(
        path: str | os.PathLike[str],
        bots: Mapping[int, Bot | str] | None = None,
        *,
        own_rules: Sequence[type] = (),
    ) -> Match[Any]:
        """Return a saved game, where it stood.

        A save holds no code, so pass your own bots and rules again. Raises `files.LoadError`, or
        OSError if the file cannot be read.
        """
        from tabletop import files

        return files.load(path, bots, own_rules=own_rules)

    def __getstate__(self) -> dict[str, Any]:
        keywords = {"seed": self.seed, "bots": dict(self.bots), "names": self.names}
        kept = self.rewinds, self.lines, self._reasons()
        return {"game": self.state_at(0), "moves": self.history, **keywords, "kept": kept}

    def __setstate__(self, state: dict[str, Any]) -> None:
        rewinds, lines, *reasons = state.pop("kept")
        Match.__init__(self, **state, wait=True)
        self._keep(lines, rewinds, *reasons)

    def _keep(
        self,
        lines: tuple[tuple[Move, ...], ...],
        rewinds: tuple[int, ...],
        reasons: Sequence[Reasons] = ({},),
    ) -> None:
        """Restore the rewound lines, the rewinds and the reasons of a match that was loaded."""
        self._timeline.lines, self._timeline.rewinds = lines, rewinds
        self._restore_reasons(reasons[0])
        self._reasons_of_lines = dict(zip(lines, reasons[1:], strict=False))

    def __repr__(self) -> str:
        return self.state.view(None).describe(self.names)

    def _repr_mimebundle_(self, **_: object) -> Any:
        return self.state.view(None)._repr_mimebundle_(self.names)

"""What a saved game and a share code both hold, and how a match is made of it again."""

import random
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple, TypeAlias
from weakref import WeakSet

from tabletop.core import Advice, Bot, Game, IllegalMove, Match, Move, State
from tabletop.core.bots import bot_name
from tabletop.core.match import Reasons
from tabletop.core.moves import named
from tabletop.files.beginning import Beginning, code_of
from tabletop.files.errors import LoadError, SaveError, quoted
from tabletop.files.story import Story, states_of

Bots: TypeAlias = Mapping[int, Bot | str | None]


class Restored(NamedTuple):
    """A match that was read back.

    Attributes:
        match: It stands exactly where it stood, even if chance or a bot is to move.
        notes: Sentences about anything that could not be brought back as it was.
    """

    match: Match[Any]
    notes: tuple[str, ...]


class SavedBot(NamedTuple):
    """A bot's name. Only a built-in bot can be found again by it."""

    name: str
    custom: bool = False


class SavedReason(NamedTuple):
    """Why a bot made `move` after `after` moves."""

    after: int
    move: str
    why: str
    public: bool


class KeptLine(NamedTuple):
    """A line that a rewind left: the first `after` moves of the game, then its own."""

    after: int
    moves: Sequence[Move | str]
    reasons: Sequence[SavedReason] = ()
    story: Story | None = None


class TableState(NamedTuple):
    """What a table adds to a save: its own state, and how far play has come."""

    own: dict[str, Any]
    round: int | None = None
    played: int | None = None


class Record(NamedTuple):
    """A match as plain data."""

    beginning: Beginning
    seed: int | None
    names: Sequence[str]
    bots: Sequence[SavedBot | None]
    moves: Sequence[Move | str]
    rewinds: Sequence[int] = ()
    lines: Sequence[KeptLine] = ()
    reasons: Sequence[SavedReason] = ()
    table: TableState = TableState({})
    story: Story | None = None

    def restore(self, bots: Bots | None = None, own_rules: Sequence[type] = ()) -> Restored:
        """Return the match, with notes, by playing the moves again.

        Raises `LoadError` at a bad one.
        """
        start = self.beginning.start(own_rules)
        seated, notes = self._seated(start.game, bots)
        with self.beginning.running_its_rules():
            return Restored(self._played(start, seated), notes)

    def _played(self, start: State[Any], seated: Mapping[int, Bot | str]) -> Match[Any]:
        try:
            match = Match(start, self.seed, seated, self.moves, names=self.names, wait=True)
        except ValueError as error:
            raise LoadError(str(error)) from None
        if self.story:
            self.story.check(states_of(match, match.length))
        for at in self.rewinds:
            if at not in range(match.length + 1):
                raise LoadError(f"rewinds: there is no move {at}: {match.length} were played.")
        lines = [_replayed(match, line, number) for number, line in enumerate(self.lines, 1)]
        reasons = [_advice(self.reasons, match.history)]
        for kept, moves in zip(self.lines, lines, strict=True):
            shared = {n: advice for n, advice in reasons[0].items() if n < kept.after}
            reasons.append(shared | _advice(kept.reasons, moves))
        match._keep(tuple(lines), tuple(sorted(set(self.rewinds))), reasons)
        return match

    def _seated(
        self, game: Game[Any], given: Bots | None
    ) -> tuple[dict[int, Bot | str], tuple[str, ...]]:
        if not isinstance(given, Mapping | None):
            raise ValueError("bots maps seats to bots, such as {1: my_bot}.")
        if len(self.bots) > game.players:
            raise LoadError(f"bots: there are {len(self.bots)} for {game.players} players.")
        chosen = {game.check_seat(seat): bot for seat, bot in (given or {}).items()}
        built_in = {name.lower(): name for name in game.bots}
        notes = []
        for seat, saved in enumerate(self.bots):
            if saved is None or seat in chosen:
                continue
            if not saved.custom and saved.name.lower() in built_in:
                chosen[seat] = built_in[saved.name.lower()]
                continue
            chosen[seat] = "default"
            why = "a save holds no code" if saved.custom else "this version has no such bot"
            notes.append(
                f"Seat {seat} was played by the bot {quoted(saved.name)}, but {why}, so the "
                f"default bot takes over. To seat your own, load with bots={{{seat}: my_bot}}."
            )
        return {seat: bot for seat, bot in chosen.items() if bot is not None}, tuple(notes)


def _advice(reasons: Sequence[SavedReason], moves: Sequence[Move]) -> Reasons:
    """Return the saved reasons by move, leaving out any whose move has been edited away."""
    return {
        after: Advice(moves[after], printable(why), public)
        for after, move, why, public in reasons
        if after in range(len(moves)) and named(move, [moves[after]])
    }


def printable(text: str) -> str:
    """Return the text on one line, with a space for each character that is not printable."""
    if text.isprintable():
        return text
    return "".join(letter if letter.isprintable() else " " for letter in text)


def _replayed(match: Match[Any], line: KeptLine, number: int) -> tuple[Move, ...]:
    if line.after not in range(match.length + 1):
        raise LoadError(f"kept line {number}: there is no move {line.after} for it to follow.")
    states = states_of(match, line.after)
    moves = list(match._timeline.moves[: line.after])
    for text in line.moves:
        try:
            moves.append(states[-1].read(text))
        except IllegalMove as refusal:
            raise LoadError(f"kept line {number}, move {len(moves) + 1}, {refusal}") from None
        states.append(states[-1].play(moves[-1]))
    if line.story:
        line.story.check(states)
    return tuple(moves)


def saved_bots(match: Match[Any]) -> list[SavedBot | None]:
    """Return the bot of each seat as a save names it, or None for a person."""

    def saved(bot: Bot) -> SavedBot:
        for name, built_in in match.game.bots.items():
            if bot is built_in:
                return SavedBot(name)
        name = "".join(filter(str.isprintable, bot_name(bot)))
        return SavedBot(name[:100], custom=True)

    return [saved(match.bots[s]) if s in match.bots else None for s in range(match.game.players)]


def check_opens(
    match: Match[Any], beginning: Beginning, length: int, read: Callable[[], Record]
) -> None:
    """Raise `SaveError` unless what was just written opens as the same game.

    `read` reads it back, and it has `length` moves.

    Built-in rules always replay, so for those it is enough that the beginning comes back.
    """
    if beginning.is_built_in and match in _open_again:
        return
    code, dice = code_of(match.game), random.getstate()
    try:
        record = read()
        if not beginning.is_built_in:
            same = record.restore(own_rules=code).match.state == match.state_at(length)
        else:
            same = record.beginning.start() == match.state_at(0)
        problem = "" if same else "it comes back as another game."
    except LoadError as error:
        problem = str(error)
    if not beginning.is_built_in and random.getstate() != dice:
        problem = "an own rule uses `random`. Give the choice to a Chance step, which is saved."
    if problem:
        raise SaveError(f"This game is not saved, because it would not open again: {problem}")
    _open_again.add(match)


_open_again: WeakSet[Match[Any]] = WeakSet()


@cache
def notation(move: Move) -> str:
    """Return `str(move)`, cached because every save spells every move."""
    return str(move)

"""The one walk of a game's whole tree. It refuses a game whose faults would spoil an answer."""

from collections.abc import Callable, Iterator
from typing import Any, NoReturn

from tabletop.core import Game, Move, State
from tabletop.kit.faults import Fault, FaultyGame
from tabletop.kit.lines import Line, possible
from tabletop.kit.referee import Referee

MAX_MOVES = 1_000
"""A line of play this long is taken to have no end."""


class GameTooLarge(ValueError):
    """The game has too many lines of play for something that must try them all."""


def walk(
    game: Game[Any],
    max_states: int,
    wanted: Callable[[State[Any]], bool] | None = None,
    *,
    refuses: bool = True,
) -> Iterator[Line]:
    """Yield every line of play, depth first: each before its continuations, in the moves' order.

    It takes any number of players and any payoffs. Trust nothing until the walk has ended, since
    the last line may show a fault.

    >>> from tabletop.examples import kuhn
    >>> [line.texts for line in walk(kuhn.Game(), 100)][:3]
    [(), ('deal jack',), ('deal jack', 'deal queen')]

    Args:
        wanted: A state that this turns down is left out, with all that follows it.
        refuses: With False, it walks on past any fault but a crash.

    Raises:
        FaultyGame: With the fault in the checker's words, and the moves that show it.
        GameTooLarge: Beyond `max_states`, or `MAX_MOVES` in one line.
    """
    referee = strict_referee(game) if refuses else Referee(game, lambda fault: None)
    yield from _lines(referee, max_states, wanted)
    referee.outside.look()
    if refuses and referee.outside.has_changed:  # the first moves were taken on trust
        for _ in _lines(referee, max_states, wanted):
            pass


def strict_referee(game: Game[Any]) -> Referee:
    """Return a referee that raises `FaultyGame` at the first fault."""

    def refuse(fault: Fault) -> None:
        raise FaultyGame(game.title, fault)

    return Referee(game, refuse)


def _lines(
    referee: Referee, max_states: int, wanted: Callable[[State[Any]], bool] | None
) -> Iterator[Line]:
    waiting, count = [first_line(referee)], 1
    while waiting:
        yield (line := waiting.pop())
        if line.state.to_move is not None:
            count += len(moves := possible(line.state))
            waiting += reversed(continuations(referee, line, moves, count, max_states, wanted))


def first_line(referee: Referee) -> Line:
    """Return the line of no moves. Raises `FaultyGame`."""
    try:
        return referee.start()
    except FaultyGame:
        raise
    except Exception as error:
        refuse_crash(referee.game, error, ())


def continuations(
    referee: Referee,
    line: Line,
    moves: tuple[Move, ...],
    count: int,
    max_states: int,
    wanted: Callable[[State[Any]], bool] | None = None,
) -> list[Line]:
    """Return the line after each move, which bring the states to `count`. Raises as `walk` does."""
    game, afters, trying = referee.game, [], None
    if count > max_states or line.length >= MAX_MOVES:
        raise too_large(game, max_states, line)
    try:
        for trying in moves:
            afters.append(referee.play(line, trying))
        if getattr(game, "private", ""):
            referee.check_secrets(afters[0], afters.copy)
        return afters if wanted is None else [it for it in afters if wanted(it.state)]
    except FaultyGame:
        raise
    except Exception as error:
        refuse_crash(game, error, (*line.texts, str(trying)) if trying else line.texts)


def refuse_crash(game: Game[Any], error: Exception, moves: tuple[str, ...]) -> NoReturn:
    """Raise `FaultyGame` for an error that the game's own code raised after these moves."""
    problem = f"The game raised {type(error).__name__}: {str(error).rstrip('.')}."
    raise FaultyGame(game.title, Fault("crash", problem, moves)) from error


def too_large(game: Game[Any], max_states: int, line: Line) -> GameTooLarge:
    if line.length >= MAX_MOVES:
        return GameTooLarge(
            f"{game.title} may not end: a line of play passes {MAX_MOVES:,} moves. Its last are "
            f"`{'; '.join(line.texts[-6:])}`."
        )
    return GameTooLarge(
        f"{game.title} is too large: it has too many lines of play to try them all. The limit is "
        f"{max_states:,} states."
    )

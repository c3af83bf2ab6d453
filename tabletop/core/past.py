"""Finding the moves that led to a state. A state keeps none, but its log tells what they were."""

from collections.abc import Iterator
from functools import reduce

from tabletop.core.events import Event
from tabletop.core.game import Game
from tabletop.core.moves import Move
from tabletop.core.state import State, V

_MAX_WRONG_TURNS = 10_000


def opening(state: State[V], game: Game[V] | None = None) -> State[V]:
    """Return the first state of this state's game: before the deal, or as it was staged."""
    setup, game = state.setup, game or state.game
    return State(setup.position(game)) if setup else game.start()


def replayed_in(game: Game[V], state: State[V]) -> State[V]:
    """Return the state that the same opening and moves give in a game with other options.

    Raises ValueError if they cannot be played there.
    """
    start, moves = retraced(state)
    if start != opening(state):
        raise ValueError("No moves lead to this position, so its options cannot be changed.")
    return reduce(State.play, moves, opening(state, game))


def retraced(state: State[V]) -> tuple[State[V], list[Move]]:
    """Return the state's opening, and moves that lead from there to it.

    If none do, as when its pieces were moved by other means, it is its own opening.
    """
    events = list(state._position.log)
    start = here = opening(state)
    moves: list[Move] = []
    untried: list[Iterator[tuple[Move, State[V]]]] = []
    wrong_turns = 0
    while len(here._position.log) < len(events) or here != state:
        untried.append(_fitting_moves(here, events))
        # A move that leaves no event may prove wrong only later, so be ready to go back.
        while (way := next(untried[-1], None)) is None:
            untried.pop()
            wrong_turns += 1
            if not untried or wrong_turns > _MAX_WRONG_TURNS:
                return state, []
        move, here = way
        moves[len(untried) - 1 :] = [move]
        if len(moves) > len(events) + _MAX_WRONG_TURNS:
            return state, []
    return start, moves


def _fitting_moves(state: State[V], events: list[Event]) -> Iterator[tuple[Move, State[V]]]:
    """Yield each move, with its state, after which the log is still a prefix of `events`."""
    length = len(state._position.log)
    for move in state.moves():
        after = state.play(move)
        news = after._position.log.since(length)
        if list(news) == events[length : length + len(news)]:
            yield move, after

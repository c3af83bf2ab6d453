"""A game that the lab has never heard of, small enough to solve on paper, and bots for it.

Chance hides a fish under one of three cups. Seat 0 sees where, on a fair coin's heads. Then each
seat in turn lifts a cup, or dawdles and is asked again. All who pick the fish's cup win.
"""

from dataclasses import dataclass

from tabletop import core
from tabletop.core.pending import Chance, Decision, Position


class Hide(core.Move):
    cup: int
    shown: int


class Lift(core.Move):
    cup: int


class Dawdle(core.Move):
    pass


class Glimpsed(core.Event):
    cup: int | None

    def seen_by(self, seat):
        return self if seat == 0 else Glimpsed(None)


class Lifted(core.Event):
    seat: int
    cup: int

    def seen_by(self, seat):
        return self if seat == self.seat else Lifted(self.seat, -1)


LIFTS = tuple(map(Lift, range(3)))
HIDES = tuple(Hide(cup, shown) for cup in range(3) for shown in (0, 1))


class Table(Position):
    fish = None
    lifted = ()

    def view(self, seat, to_move, moves, log):
        return core.View(self.game, seat, to_move, moves, self.winners, log)


class Hiding(Chance):
    def moves(self, position):
        return dict.fromkeys(HIDES, 1)

    def play(self, position, move):
        position.fish = move.cup
        position.record(Glimpsed(move.cup if move.shown else None))


class Lifting(Decision):
    def moves(self, position):
        return (*LIFTS, Dawdle()) if position.game.dawdling else LIFTS

    def play(self, position, move):
        if move is Dawdle():
            position.then(self)
            return
        position.lifted += (move.cup,)
        position.record(Lifted(self.seat, move.cup))
        if len(position.lifted) == position.game.players:
            right = [seat for seat, cup in enumerate(position.lifted) if cup == position.fish]
            position.finish(frozenset(right))


@dataclass(frozen=True, repr=False)
class Cups(core.Game):
    name = "cups"
    title = "Cups"
    cast = tuple("ABCDEFGHIJ")

    players: int = 2
    dawdling: bool = False

    def __post_init__(self):
        self._check_option("dawdling", False, True)

    def start(self):
        position = Table()
        position.game = self
        position.then(Hiding(), *map(Lifting, range(self.players)))
        return core.State(position)

    def all_moves(self):
        return (*HIDES, *LIFTS, Dawdle())

    def sample(self, view, rng):
        cup = glimpse(view)
        state = self.start().play(Hide(rng.randrange(3), 0) if cup is None else Hide(cup, 1))
        while state.to_move != view.seat:
            state = state.play(rng.choice(LIFTS))
        return state

    @property
    def bots(self):
        return {"default": watchful, "random": core.random_bot}


def glimpse(view):
    return view.events[0].cup


def watchful(view, rng):
    """Wins 2/3 in seat 0, and 1/3 elsewhere."""
    return rng.choice(LIFTS) if glimpse(view) is None else Lift(glimpse(view))


def first_cup(view, rng):
    return "lift 0"


def dawdler(view, rng):
    return Dawdle()


def cheat(state, rng):
    return Lift(state._position.fish)

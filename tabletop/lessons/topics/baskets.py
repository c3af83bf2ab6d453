"""Write a game: rules, secrets, and a leak."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice, product
from pathlib import Path
from typing import Any

from tabletop import CHANCE, State, art, kit, lab
from tabletop.art.mia.props import crate
from tabletop.art.scene import Nodes
from tabletop.core.errors import describe_error
from tabletop.lab import call_with_limit
from tabletop.lessons import Wrong, after, exercise
from tabletop.lessons.earlier_work import value_in
from tabletop.lessons.exercises import allowed, brief, collected

BASKETS = ("left", "middle", "right")
MIN_STATES, MAX_STATES = 20, 2000


class Hide(kit.Move):
    basket: str


class Pick(kit.Move):
    basket: str


class Hiding(kit.Decision):
    def moves(self, position: kit.Position) -> list[kit.Move]:
        return [Hide(basket) for basket in BASKETS]

    def play(self, position: kit.Position, move: Hide) -> None:
        position.fish = move.basket
        secret = f"{{}} hides the fish: {move.basket}."
        position.tell(secret, self.seat, only=[self.seat], others="{} hides the fish.")


class Picking(kit.Decision):
    """Mikan's pick of a basket. It leaks on purpose: the one with the fish is offered last."""

    def moves(self, position: kit.Position) -> list[kit.Move]:
        return [Pick(basket) for basket in sorted(BASKETS, key=position.fish.__eq__)]

    def play(self, position: kit.Position, move: Pick) -> None:
        position.picked, position.found = move.basket, move.basket == position.fish
        position.tell(f"{{}} opens the {move.basket} basket.", self.seat)
        position.finish([0 if position.found else 1])


class Baskets(kit.Game):
    """Kuro hides a fish in one of three baskets. Mikan wins if she opens that one."""

    title, public = "Three baskets", "picked found"

    def set_up(self, position: kit.Position) -> None:
        position.fish, position.picked, position.found = None, None, False
        position.then(Hiding(1), Picking(0))

    def opened(self, view: Any) -> list[str | None]:
        return [view.picked]

    def picture(self, view: Any, names: Sequence[str]) -> Iterator[Nodes]:
        for n, basket in enumerate(BASKETS):
            x, is_picked = 90 + 140 * n, basket == view.picked
            drawn = crate(opened=basket in self.opened(view), full=is_picked and view.found)
            yield art.group(drawn, x=x, y=140, scale=1.6)
            yield art.text(x, 230, basket)


class _Pointing(Picking):
    def moves(self, position: kit.Position) -> list[kit.Move]:
        return [Pick(basket) for basket in BASKETS]

    def play(self, position: kit.Position, move: Pick) -> None:
        position.pointed = move.basket
        position.tell(f"{{}} points at the {move.basket} basket.", self.seat)


class _Opening(_Pointing):
    play = Picking.play


class Mended(Baskets):
    """Kuro hides a fish in one of three baskets, and nothing tells Mikan which."""

    title = "Three baskets, mended"

    def set_up(self, position: kit.Position) -> None:
        position.fish, position.picked, position.found = None, None, False
        position.then(Hiding(1), _Opening(0))


def your_game() -> kit.Game:
    """Return `my_game` from the newest saved lesson 16 in this folder that has one, or else ours.

    It prints which, and why any such notebook was passed over.
    """
    saved = sorted(Path().glob("16_*.ipynb"), key=lambda path: -path.stat().st_mtime)
    for path in saved:
        try:
            game = _made(call_with_limit(partial(value_in, path, "my_game"), seconds=allowed(10)))
        except (Exception, SystemExit) as error:
            print(f"Your game in {path} could not be made: {describe_error(error)}")
            continue
        if isinstance(game, kit.Game):
            print(f"This is your game, {game.title}, from {path}.")
            return game
        print(f"{path} has no game called my_game yet. If you have written one, save it there.")
    missing = "" if saved else "This folder has no saved lesson 16. "
    print(f"{missing}So this is our game: the three baskets, with the leak mended.")
    return Mended()


def _made(game: Any) -> Any:
    return game() if isinstance(game, type) and issubclass(game, kit.Game) else game


def _basket_of(move: kit.Move) -> str:
    return str(move).split()[-1]


def with_lifting(lifting: Any) -> kit.Game:
    """The game of three baskets, in which Mikan points, Kuro takes this step, and she opens one."""

    class Lifting(lifting):
        def play(self, position: kit.Position, move: kit.Move) -> None:
            super().play(position, move)
            position.lid = _basket_of(move)

    class Monty(Baskets):
        title, public = "Three baskets, with a lift", "picked found lid"

        def set_up(self, position: kit.Position) -> None:
            position.fish = position.pointed = position.lid = position.picked = None
            position.found = False
            position.then(Hiding(1), _Pointing(0), Lifting(1), _Opening(0))

        def opened(self, view: Any) -> list[str | None]:
            return [view.picked, view.lid]

    return Monty()


@exercise("Mend the leak")
def check_picks(picks: Callable[[str], Any]) -> str:
    seen: dict[tuple[Any, ...], str] = {}
    for fish in BASKETS * 20:
        got = tuple(collected(picks(fish), "a list of baskets", f'`picks("{fish}")`'))
        if sorted(map(str, got)) != sorted(BASKETS):
            raise Wrong(f"Mikan must be offered each basket once, but you have `{brief([*got])}`.")
        seen.setdefault(got, fish)
    if len(seen) > 1:
        (one, fish), (other, elsewhere), *_ = seen.items()
        raise Wrong(
            f"With the fish in the {fish} basket she is offered `{[*one]}`, and with it in the "
            f"{elsewhere} one `{[*other]}`. The list must not depend on the fish, or on luck: "
            "in a game, luck is chance's move."
        )
    return "Run the cells with `leaks` and `lab.check` again, and see the leak gone."


def _checked(game: kit.Game) -> lab.Findings:
    return lab.check(game, seconds=allowed(5, is_a_move=True), progress=False)


@exercise("Kuro lifts a lid")
def check_lifting(lifting: Any) -> str:
    if not isinstance(lifting, type) or not issubclass(lifting, kit.Decision):
        raise Wrong(f"Give the check a class made from `kit.Decision`, not `{brief(lifting)}`.")
    game, told = with_lifting(lifting), defaultdict(set)
    for fish, pointed in product(BASKETS, BASKETS):
        state = after(game, f"hide {fish}; pick {pointed}")
        moves = {_basket_of(move): move for move in state.moves() if state.to_move == 1}
        case = f"The fish is in the {fish} basket, and Mikan points at the {pointed} one."
        allowed = set(BASKETS) - {fish, pointed}
        if extra := sorted(set(moves) - allowed):
            raise Wrong(f"{case} You let Kuro lift `{brief(extra[0])}`, which he may not.")
        if missing := sorted(allowed - set(moves)):
            raise Wrong(f"{case} Kuro may lift `{missing[0]!r}`, and you leave it out.")
        for lifted, move in moves.items():
            told[pointed, lifted].add(tuple(map(str, state.play(move).view(0).log)))
    if any(len(logs) > 1 for logs in told.values()):
        raise Wrong("What Mikan is told depends on where the fish is. Tell her only of the lid.")
    if len(set.union(*told.values())) < len(told):
        raise Wrong("Mikan is not told which lid Kuro has lifted.")
    if not (findings := _checked(game)):
        raise Wrong(f"`lab.check` finds a fault. {findings.faults[0].problem}")
    return (
        "That is Monty Hall's game. To play it, run `from tabletop import Table`, and then "
        "`Table(baskets.with_lifting(Lifting))`."
    )


def _states(game: kit.Game) -> Iterator[State[Any]]:
    waiting = [game.start()]
    for state in waiting:
        yield state
        waiting += map(state.play, state.moves())


@exercise("Your own game", seconds=60)
def check_game(game: Any) -> str:
    game = _made(game)
    if not isinstance(game, kit.Game) or type(game).__module__.startswith("tabletop."):
        raise Wrong(f"Give the check a `kit.Game` of your own, not `{brief(game)}`.")
    if not (findings := _checked(game)):
        fault = findings.faults[0]
        raise Wrong(f"{fault.problem} The moves: `{'; '.join(fault.moves) or 'none'}`.")
    states = list(islice(_states(game), MAX_STATES + 1))
    if not MIN_STATES <= len(states) <= MAX_STATES:
        size = "too many" if len(states) > MAX_STATES else len(states)
        raise Wrong(f"It has {size} states. Aim for {MIN_STATES} to {MAX_STATES:,}.")
    choices = [
        (state.to_move, tuple(map(str, state.view(state.to_move).log)))
        for state in states
        if state.to_move not in (None, CHANCE) and len(state.moves()) > 1
    ]
    if len(set(choices)) == len(choices):
        raise Wrong("It has no secret: whoever has a choice has been told all that happened.")
    winners = {seat for state in states for seat in state.view(None).winners}
    if losers := set(range(game.players)) - winners:
        raise Wrong(f"{game.names[min(losers)]} can never win.")
    return f"It has {len(states)} states, a secret, and no leak. Put it on a `Table`, and play."

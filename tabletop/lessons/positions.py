"""Set positions that are short to write."""

from collections.abc import Sequence
from typing import Any, TypeVar

from tabletop import mia, neko
from tabletop.core import Game, State, View
from tabletop.core.script import spelled_out

V = TypeVar("V", bound=View)

HOMES = (
    "two-story red tree",
    "one-story blue fence",
    "two-story yellow flowerbed",
    "one-story red flowerbed",
)
CODES = "code east nod; code south clap; code west tap-foot; code north tug-ear"


def after(start: Game[V] | State[V], script: str) -> State[V]:
    """The state after the moves of a script, chance's included, with `;` or a line between them.

    Moves of one kind may share their first word: `step east east south`, `vote 2 2 3 2`. In a
    run of answers, `answer east west`, each player also keeps quite still.

    >>> after(neko.Game(players=2), "deal two-story red tree one-story blue fence").to_move
    0
    """
    state = start.start() if isinstance(start, Game) else start
    for move in spelled_out(state.game, script):
        state = state.play(move)
    return state


def mia_position(roles: str, script: str = "", **options: Any) -> State[mia.View]:
    """A game with these tiles from seat 1 on, the usual four `CODES`, and then the script.

    >>> mia_position("boss agent guard counselor", "hide west west west east").view(2).contraband
    'west'
    """
    tiles = roles.split()
    if "roles" not in options:
        options.setdefault("bartender", "bartender" in tiles)
    game = mia.Game(len(tiles) + 1, **options)
    return after(game, f"deal {roles}; {'' if game.in_person else CODES}; {script}")


def neko_position(
    tiles: str = "",
    cats: str = "",
    hands: Sequence[str] = (),
    *,
    homes: Sequence[str] = (),
    remembered: Sequence[str] = (),
    piece: str | None = None,
    dumped: str = "",
    turn: int = 0,
    **options: Any,
) -> State[neko.View]:
    """`neko.stage`, where a seat whose home is left out has its one of `HOMES`."""
    players = options.get("players", len(cats.split()) or 2)
    return neko.stage(
        tiles,
        cats,
        hands,
        homes=[*homes, *HOMES[len(homes) : players]],
        remembered=remembered,
        piece=piece,
        dumped=dumped,
        turn=turn,
        **options,
    )

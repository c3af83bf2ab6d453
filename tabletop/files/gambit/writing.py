"""Any small game as the text of an `.efg` or `.nfg` file."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import product
from typing import Any

from tabletop import kit, lab
from tabletop.core import CHANCE, Game, State
from tabletop.files.gambit.game import Efg
from tabletop.files.limits import MAX_NODES
from tabletop.kit.from_data import GameFromData
from tabletop.kit.labels import labels
from tabletop.kit.lines import possible
from tabletop.kit.walking import walk
from tabletop.lab.solver import tree


def as_efg(game: Game[Any]) -> str:
    """Return a game's tree. Each view in which a player is to move is an information set."""
    if isinstance(game, Efg):
        return game.text
    try:
        tree.check_size(game, MAX_NODES)
    except kit.GameTooLarge:
        raise kit.GameTooLarge(
            f"{game.title} is too large to write: its tree has far more nodes than the limit of "
            f"{MAX_NODES:,}, to judge by random lines of play."
        ) from None
    states = [line.state for line in walk(game, MAX_NODES)]
    return "\n".join([f"EFG 2 R {_heading(game)}", _comment(game), "", *_nodes(states), ""])


def _nodes(states: Sequence[State[Any]]) -> Iterator[str]:
    views = [None if it.to_move in (None, CHANCE) else it.view(it.to_move) for it in states]
    names = labels(view for view in views if view)
    results = {tree.result_of(state) for state in states if state.to_move is None}
    halves_draws = tree.is_won_lost_or_drawn(results)
    numbers: dict[int | None, dict[Hashable, int]] = {}

    def number(state: State[Any], key: Hashable) -> int:
        """Number each mover's information sets, and the outcomes, as they first come."""
        known = numbers.setdefault(state.to_move, {})
        return known.setdefault(key, len(known) + 1)

    for place, (state, view) in enumerate(zip(states, views, strict=True)):
        if state.to_move is None:
            paid = _payoffs(tree.counted_as(state.payoffs, halves_draws))
            yield f't "" {number(state, paid)} "" {{ {paid} }}'
        elif view is None:
            odds = (f"{_quoted(move)} {share}" for move, share in state.chances().items() if share)
            yield f'c "" {number(state, place)} "" {{ {" ".join(odds)} }} 0'
        else:
            details = f"{_quoted(names[view])} {_listed(possible(state))}"
            yield f'p "" {state.to_move + 1} {number(state, view)} {details} 0'


def as_nfg(game: Game[Any]) -> str:
    """Return a game's table of payoffs. For a tree, that is each plan against each."""
    if isinstance(game, kit.Matrix):
        choices, payoffs = game.choices, game.payoffs
    else:
        table = lab.payoff_table(game)
        choices, payoffs = tuple(table.plans), table.payoffs
    cells = [payoffs[cell[::-1]] for cell in product(*choices[::-1])]  # seat 0's changes fastest
    return "\n".join(
        [
            f"NFG 1 R {_heading(game)}",
            f"{{ {' '.join(map(_listed, choices))} }}",
            _comment(game),
            "",
            "{",
            *(f'{{ "" {_payoffs(paid)} }}' for paid in cells),
            "}",
            " ".join(str(number) for number in range(1, len(cells) + 1)),
            "",
        ]
    )


def _heading(game: Game[Any]) -> str:
    return f"{_quoted(game.title)} {_listed(game.names)}"


def _comment(game: Game[Any]) -> str:
    return _quoted(game.comment if isinstance(game, GameFromData) else "")


def _payoffs(payoffs: Iterable[Any]) -> str:
    return ", ".join(str(tree.fraction(paid)) for paid in payoffs)


def _listed(things: Iterable[object]) -> str:
    return f"{{ {' '.join(map(_quoted, things))} }}"


def _quoted(thing: object) -> str:
    return '"' + str(thing).replace("\\", "\\\\").replace('"', '\\"') + '"'

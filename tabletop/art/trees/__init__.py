"""Game trees: `tree` draws any game or position, as a textbook would."""

from contextlib import suppress
from typing import Any

from tabletop import kit
from tabletop.art.pictures import Picture
from tabletop.art.trees.drawing import Drawing
from tabletop.art.trees.folding import MAX_FOLDED_TIPS, MAX_WHOLE_TIPS, Tree
from tabletop.art.trees.knowing import tree_from, whole_tree
from tabletop.art.trees.marks import Play, Solution
from tabletop.art.trees.nodes import UNKNOWN, Node, Number
from tabletop.core import CHANCE, TRUTH, Game, Match, State, View
from tabletop.core.seats import Names, counted
from tabletop.kit.walking import walk

MAX_ASKED_TIPS = 300
"""A kit game is drawn whole to the `depth` that is asked for, up to so many tips."""
_MAX_CHECKED = 500


def tree(
    game_or_state: Game[Any] | State[Any] | View | Match[Any],
    depth: int | None = None,
    solution: Solution | None = None,
    seat: int | None = None,
) -> Picture:
    """Return a picture of a game's tree: who moves, the moves, odds, payoffs and information sets.

    What does not fit is folded, with its count. A view, a match or a cat game's state is drawn from
    what `seat` knows, or else the audience or the view's own seat, so it shows no other secret.

    Args:
        game_or_state: A game, or a state, view or match from which to go on.
        depth: How many moves to look ahead, chance's included. By default, what fits a slide.
        solution: Anything with `policy(view)`. It adds each move's probability, the paths that are
            played and each node's value. Where it has no answer it may return None.
        seat: Show the states that this seat cannot tell apart. `TRUTH` shows every secret.

    Raises:
        TypeError: The first argument is none of those, or the solution has no `policy`.
        ValueError: The depth or the seat is not valid, or the solution does not fit the game.
        kit.FaultyGame: The game's own code raised an error.

    >>> from tabletop.examples import kuhn
    >>> print(tree(kuhn.Game().start().play("deal king").play("deal jack").play("bet")))
    Game tree. Kuhn poker.
    Kuro to move
      fold → 1, −1
      call → 2, −2
    """
    if not isinstance(game_or_state, Game | State | View | Match):
        kind = "a class: add ()" if isinstance(game_or_state, type) else repr(game_or_state)[:40]
        raise TypeError(f"tree draws a game, a state, a view or a match, not {kind}.")
    game = game_or_state if isinstance(game_or_state, Game) else game_or_state.game
    if depth is not None and (type(depth) is not int or depth < 0):
        raise ValueError(f"depth is a whole number from 0 up, not {depth!r}.")
    if solution is not None and not callable(getattr(solution, "policy", None)):
        raise TypeError("A solution needs a method `policy(view)`, as that of lab.solve has.")
    if (solved := getattr(solution, "game", game)) != game:
        raise ValueError(f"This is a solution of {solved!r}, and not of {game!r}.")
    if seat is not None and seat is not TRUTH:
        seat = game.check_seat(seat)

    shown = _planted(game_or_state, seat, may_be_whole=depth is None)
    shown.seat = None if seat is TRUTH else seat
    play = None if solution is None else Play(solution)
    if not shown.opened:
        _unfold(shown, depth, play)
    if isinstance(game, kit.Game):
        shown.notes += faults_of(game)
    return Drawing(shown, play.marks(shown) if play else None).picture


def _planted(
    given: Game[Any] | State[Any] | View | Match[Any], seat: int | None, may_be_whole: bool
) -> Tree:
    """Return the tree to draw. Whatever may hold a secret is cut down to a view first."""
    if isinstance(given, Game):
        return of_state(given.start(), given.names)
    names, earlier = given.game.names, set()
    if isinstance(given, Match):
        names, earlier, given = given.names, views_so_far(given, given.length, seat), given.state
    elif isinstance(given, State) and seat is None and isinstance(given.game, kit.Game):
        return of_state(given, names)
    if isinstance(given, State) and seat is TRUTH:
        return of_state(given, names)
    view = given.view(seat) if isinstance(given, State) else given
    if seat not in (None, view.seat):
        raise ValueError(f"This view is not seat {seat}'s. Pass the state, or that seat's view.")
    whole = whole_tree(view, names, earlier) if may_be_whole else None
    return whole or tree_from(view, names, earlier, as_one=seat is None, examples=seat is not None)


def of_state(state: State[Any], names: Names) -> Tree:
    """Return the tree below one state, secrets included, all folded."""
    return Tree(state.game, names, Node.of([(state, 1)]), state.game.title)


def views_so_far(match: Match[Any], length: int, seat: int | None) -> set[View]:
    """Return the views that a seat has had of a kit game, in so many moves."""
    lengths = range(length + 1) if isinstance(match.game, kit.Game) else ()
    states = map(match.state_at, lengths)
    return {state.view(seat) for state in states if state.to_move is not CHANCE}


def faults_of(game: Game[Any]) -> list[str]:
    """Return a warning if the game's first lines of play show a fault, such as hidden dice."""
    try:
        with suppress(kit.GameTooLarge):
            for _ in walk(game, _MAX_CHECKED):
                pass
    except kit.FaultyGame:
        return ["These rules have a fault, so this tree may be wrong: lab.check says where."]
    return []


def _unfold(shown: Tree, depth: int | None, play: Play | None) -> None:
    def likelihood(node: Node) -> Number:
        return (play.probability(node) or 0) if play and node.odds is None else 0

    if not isinstance(shown.game, kit.Game):
        tips = MAX_FOLDED_TIPS if depth is None else MAX_WHOLE_TIPS
        if depth is None:
            depth = 2 if shown.root.mover == UNKNOWN else 3
        if not shown.open_whole(depth, tips):
            shown.open_some(depth, tips)
        return
    # Where chance begins, the nearest moves alone would show no player's choice.
    telling = likelihood if play or shown.root.mover is CHANCE else None
    if depth is None and not shown.open_whole(12):
        shown.open_some(8 if telling else 4, likelihood=telling)
    elif depth is not None and not shown.open_whole(depth, MAX_ASKED_TIPS):
        shown.open_some(depth, 2 * MAX_WHOLE_TIPS, telling)
        shown.notes.append(f"{counted(depth, 'move')} ahead is too much to draw whole.")

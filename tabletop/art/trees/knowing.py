"""Trees from what one seat knows. Nothing here is given the true state, so none can show it."""

import random
import warnings
from collections.abc import Collection, Sequence
from contextlib import suppress
from typing import Any

from tabletop import games, kit
from tabletop.art.trees.folding import MAX_DEPTH, Tree
from tabletop.art.trees.nodes import UNKNOWN, Node, below, move_label
from tabletop.core import CHANCE, TRUTH, InexactWarning, NotKnown, State, View
from tabletop.core.seats import Names, as_seen_by

GUESSES = 24
"""How many states are sampled to find what could come next in a cat game."""
EXAMPLES = 3


def whole_tree(view: View, names: Names, earlier: Collection[View] = ()) -> Tree | None:
    """Return a small game's whole tree with the view's states marked, or None if it is large."""
    tree = _tree(view, names, Node.of([(view.game.start(), 1)]))
    if not isinstance(view.game, kit.Game) or not tree.open_whole(MAX_DEPTH):
        return None
    tree.here = [node for node in tree.nodes() if node.state.view(view.seat) == view]
    if len({node.state for node in tree.here}) == 1:  # several ways lead to one position
        tree.here = [it for it in tree.here if all(_fits(on, view, earlier) for on in it.line)]
    return tree if tree.here else None


def tree_from(
    view: View,
    names: Names,
    earlier: Collection[View] = (),
    *,
    examples: bool = True,
    as_one: bool = True,
) -> Tree:
    """Return the tree that begins at the states behind a view, all folded.

    Args:
        earlier: The same seat's views so far, for a game that tells too few events.
        as_one: Where states must be guessed, play the guesses on together, as one branch.
        examples: Give a few of those guesses a branch each.
    """
    for clues in [(), earlier] if earlier else [()]:
        if isinstance(view.game, kit.Game) and (found := _search(view, clues)):
            return _exact(view, names, found)
    if states := _guesses(view):
        return _guessed(view, names, states, as_one, examples)
    root = Node.of([])
    root.mover, root.view, root.children = view.to_move, view, []
    tree = _tree(view, names, root)
    for move in view.moves:
        root.children.append(tip := Node(root, move))
        tip.worlds, tip.words = [], move_label(view, move, names)
    tree.here = [root]
    tree.notes.append("What lies further on cannot be worked out from this view.")
    return tree


def _tree(view: View, names: Names, root: Node) -> Tree:
    return Tree(view.game, names, root, f"{view.game.title}, {as_seen_by(view.seat, names)}")


def _fits(node: Node, view: View, earlier: Collection[View]) -> bool:
    """Could the game have passed through this node, for all that the earlier views say?"""
    return not earlier or node.mover is CHANCE or node.state.view(view.seat) in earlier


def _search(view: View, earlier: Collection[View]) -> list[Node]:
    """Return every node of the game that gives this view, or none if they are too hard to find.

    A small game is searched whole, as its players may forget. A large one is searched only where
    its events begin as the view's do.
    """

    def may_lead_there(node: Node) -> bool:
        log = node.state.view(view.seat).log
        return log == view.log.first(len(log)) and _fits(node, view, earlier)

    start = Node.of([(view.game.start(), 1)])
    nodes = below(start, lambda _: True) or below(start, may_lead_there)
    return [node for node in nodes if node.state.view(view.seat) == view]


def _exact(view: View, names: Names, found: Sequence[Node]) -> Tree:
    """Return a tree with a branch for each state, labelled with what sets it apart."""
    found = list({node.state: node for node in found}.values())
    if len(found) == 1:
        tree = _tree(view, names, Node.of(found[0].worlds))
        tree.here = [tree.root]
        return tree
    events = [[it.tell(names) for it in node.state.view(TRUTH).events] for node in found]
    labels = [" ".join(words) for words in _differences(events)]
    if len(set(labels)) < len(labels) or not all(labels):
        moves = [[str(it.move) for it in node.line[1:]] for node in found]
        labels = [", ".join(words) for words in _differences(moves)]
    tree = _tree(view, names, root := Node.of([]))
    root.mover = UNKNOWN
    root.children = tree.here = [
        Node.of(node.worlds, root, label) for node, label in zip(found, labels, strict=True)
    ]
    tree.notes.append(f"{len(found):,} states fit what {_who(view, names)} has seen.")
    return tree


def _differences(stories: Sequence[list[str]]) -> list[list[str]]:
    """Return each story without the parts that all of them have in the same place."""
    same = {n for n, parts in enumerate(zip(*stories, strict=False)) if len(set(parts)) == 1}
    return [[part for n, part in enumerate(story) if n not in same] for story in stories]


def _guesses(view: View) -> list[State[Any]]:
    """Return states that fit a view, the same ones every time, or none if the game has no way."""
    if type(view.game).sample is not kit.Game.sample:  # which would search as we just have
        rng = random.Random(0)
        with warnings.catch_warnings(), suppress(ValueError, NotKnown, NotImplementedError):
            warnings.simplefilter("ignore", InexactWarning)  # the picture says so itself
            return [view.game.sample(view, rng) for _ in range(GUESSES)]
    return []


def _guessed(
    view: View, names: Names, states: Sequence[State[Any]], as_one: bool, examples: bool
) -> Tree:
    who, tree = _who(view, names), _tree(view, names, Node.of([(state, 1) for state in states]))
    tree.here = [tree.root]
    if view.seat is TRUTH or view.to_move is None:
        tree.root.worlds = tree.root.worlds[:1]
        return tree
    tree.root.is_guessed = True
    if examples and view.seat is not None:  # on a projector, a guess would look like a leak
        together, root = tree.root, Node.of([])
        by_words = {_supposing(state, view, names): state for state in states}
        cases = [
            Node.of([(state, 1)], root, words) for words, state in list(by_words.items())[:EXAMPLES]
        ]
        together.before, together.words = root, f"For all {who} knows"
        root.mover, root.children = UNKNOWN, [together, *cases] if as_one else cases
        tree.root, tree.here = root, list(root.children)
        tree.on_request = set(cases) if as_one else set()
        tree.notes.append("Each “Suppose” is only a guess at the secrets.")
    if as_one:
        tree.notes.append(
            f"What {who} cannot see is guessed {GUESSES} times, so odds with ≈ are estimates, and "
            "a rare branch may be missing."
        )
    if view.game.inexact:
        tree.notes.append(view.game.inexact)
    return tree


def _supposing(state: State[Any], view: View, names: Names) -> str:
    if isinstance(view.game, kit.Game):
        truth = state.view(TRUTH).facts_in_words(names)
        known = state.view(view.seat).facts_in_words(names)
        secrets = "; ".join(
            f"{name} is {text}" for name, text in truth if (name, text) not in known
        )
    else:
        secrets = games.part(view.game, "move_words").secrets(state.view(TRUTH), view, names)
    return f"Suppose {secrets or 'one of the states that fit'}"


def _who(view: View, names: Names) -> str:
    return "the audience" if view.seat is None else names[view.seat]

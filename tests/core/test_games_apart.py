"""Nothing that a bot reaches through a view can change another game."""

import inspect
from collections.abc import Mapping
from fractions import Fraction

import pytest

from tabletop import Match, mia, neko
from tabletop.core.values import FrozenDict

ATOMS = (str, int, float, Fraction, type(None), type)
ASKED = {
    "neko": lambda view: [neko.beliefs(view), neko.updates(view), neko.distances(view, "a1.c")],
    "mia": lambda view: [mia.beliefs(view), mia.contraband_beliefs(view), mia.last_update(view)],
}


def reachable(start):
    """{id: (path, object)} for all that public attributes and items lead to, but for code."""
    found, waiting = {}, [("view", start)]
    while waiting:
        path, thing = waiting.pop()
        if id(thing) in found or isinstance(thing, ATOMS) or inspect.isroutine(thing):
            continue
        found[id(thing)] = path, thing
        if type(thing).__module__.startswith("networkx"):
            # Its wrappers are made afresh at each look, for ever. They lead to what `adj` does.
            waiting += [(path, each) for each in getattr(thing, "values", tuple)()]
            continue
        if isinstance(thing, Mapping):
            waiting += [(f"{path}[{key!r}]", thing[key]) for key in thing]
        if isinstance(thing, Mapping | tuple | list | set | frozenset):
            waiting += [(f"{path}[…]", each) for each in thing]
        names = [name for name in dir(thing) if not name.startswith("_")]
        waiting += [(f"{path}.{name}", getattr(thing, name)) for name in names]
    return found


def can_change(thing):
    if isinstance(thing, dict | list | set) and not isinstance(thing, FrozenDict):
        return True
    if type(thing).__module__.startswith("networkx"):
        return False
    try:
        thing.note = "mine"
    except (AttributeError, TypeError):
        return False
    del thing.note
    return True


def shared_and_changeable(one, other):
    ours, theirs = reachable(one), reachable(other)
    return [ours[key][0] for key in ours.keys() & theirs.keys() if can_change(ours[key][1])]


@pytest.mark.parametrize("moves", [0, 30, 90])
@pytest.mark.parametrize("game", [neko.Game(3), mia.Game(7, bartender=True)], ids=repr)
def test_all_that_two_games_share_is_unchangeable(game, moves):
    def seen():
        # One seed makes them share the most: the same towns, events and cached answers.
        match = Match(game, 1, dict.fromkeys(range(game.players), "default")).run(moves)
        view = match.state.view(1)
        return view, *ASKED[game.name](view)

    assert shared_and_changeable(seen(), seen()) == []


def test_the_search_would_find_a_shared_dict():
    notes = FrozenDict(deep=({},))
    assert shared_and_changeable([notes], [notes]) == ["view[…]['deep'][…]"]


@pytest.mark.parametrize("game", [neko.Game(2), mia.Game(5)], ids=repr)
def test_a_fold_over_one_games_log_is_not_kept_for_another(game):
    game.start().view(0).log.fold("notes", lambda notes, event: notes, ["mine"])
    later = Match(game, 1).state.view(0)
    assert later.log.fold("notes", lambda notes, event: notes, []) == []

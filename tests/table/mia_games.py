"""Games of Mia for the pane's tests, and a host that only takes notes."""

from dataclasses import replace
from functools import cache

import tabletop
from tabletop import mia
from tabletop.table.mia import make_pane
from tests.table.driving import Part

HOSTILE = ["<img src=x onerror=alert(1)>", "$x$", "ねこ", 'a"b&c']
DEAL = ["deal boss", "deal agent", "deal mistress", "deal bartender", "deal counselor"]
"""For six players with the Bartender: Mochi, Kuro, Yuki, Hana and Sora."""


class Host:
    shape, bot_seats, audience = "wide", (), None

    def __init__(self, moves=()):
        self.moves, self.played = moves, []

    def play(self, view, *moves):
        self.played += map(str, moves)

    def open_moves(self):
        return self.moves


def pane_for(view, names=None, live=True, moves=()):
    pane = make_pane(view.game, Host(moves))
    pane.host.audience = replace(view, seat=None, moves=(), log=view.log.seen_by(None))
    pane.show(view, names or view.game.names, live)
    return pane


@cache
def random_match(seed, players=10, **options):
    game = mia.Game(players, **options)
    return tabletop.Match(game, seed, dict.fromkeys(range(players), tabletop.random_bot)).run()


def side(pane):
    """What is beside the board: it holds every button."""
    return Part(pane, "tabletop-controls")


def states(match):
    return [match.state_at(length) for length in range(match.length + 1)]


@cache
def first_with(task, **options):
    """The first state, in a row of random ten-player games, at which a seat has this task."""
    for seed in range(200):
        for state in states(random_match(seed, bartender=True, **options)):
            if state.to_move in range(10) and state.view(None).task == task:
                return state
    raise AssertionError(f"No game came to {task!r}.")


def clicks(move, view):
    """The labels of the controls that make a move, as a player reads them."""
    verb, *words = str(move).split()
    spaced = [word.replace("-", " ") for word in words]
    called = [view.game.names[int(word)] if word.isdigit() else word.title() for word in words]
    match verb:
        case "pass":
            return [PASSES[view.task]]
        case "code":
            return [spaced[1]]
        case "pose":
            return ["keep still"] if words == ["still"] else [called[1], spaced[0]]
        case "ask":
            return called
        case "reconnect":
            return ["Reconnect"]
        case "restrict":
            return [*spaced, "Bind " + " and ".join(spaced)]
        case "swap":
            return [*called, "Swap their tiles"]
    said = {"answer": "Say", "vote": "Vote for", "rose": "Rose to"}.get(verb, verb.title())
    return [f"{said} {called[0]}"]


PASSES = {
    "search-again": "Do not search again",
    "reconnect": "Not now",
    "restrict": "Bind nothing",
    "expose": "Expose nobody",
    "swap": "Swap nothing",
}

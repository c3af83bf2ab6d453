"""Games of Mia for the pane's tests, and a host that only takes notes."""

from functools import cache

import tabletop
from tabletop import mia
from tabletop.art.mia.briefing import knowledge
from tabletop.widgets.mia import make_pane
from tabletop.widgets.mia.script import script
from tests.widgets.driving import Part, html

HOSTILE = ["<img src=x onerror=alert(1)>", "$x$", "ねこ", 'a"b&c']
DEAL = ["deal boss", "deal agent", "deal mistress", "deal bartender", "deal counselor"]
"""For six players with the Bartender: Mochi, Kuro, Yuki, Hana and Sora."""


class Host:
    def __init__(self, moves=()):
        self.moves, self.played = moves, []

    def play(self, view, *moves):
        self.played += map(str, moves)

    def open_moves(self):
        return self.moves


def pane_for(view, names=None, live=True, moves=()):
    pane = make_pane(view.game, Host(moves))
    pane.show(view, names or view.game.names, live)
    return pane


@cache
def random_match(seed, players=10, **options):
    game = mia.Game(players, **options)
    return tabletop.Match(game, seed, dict.fromkeys(range(players), tabletop.random_bot)).run()


def side(pane):
    """What is beside the board: it holds every button."""
    return Part(pane, "mia-side")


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


def fullest_sides():
    """The HTML beside the board at its fullest, over games of every size, with long names:
    for each task, and for each step of the moderator's."""
    names = [f"Bartholomew {seat}" for seat in range(10)]
    found = {}

    def consider(step, load, *where):
        found[step] = max(found.get(step, (load, where)), (load, where), key=lambda pair: pair[0])

    for seed in range(30):
        for state in states(random_match(seed, 5 + seed % 6, bartender=True, in_person=seed > 17)):
            if state.to_move not in range(10):
                continue
            if state.game.in_person:
                view = state.view(None)
                cues = script(view, names)
                for place, cue in enumerate(cues):
                    consider(cue.title, len(cue.say + cue.note), view, state.moves(), place)
                consider(
                    f"{view.task} in person", len(state.moves()), view, state.moves(), len(cues)
                )
            else:
                view = state.view(state.to_move)
                load = bool(view.codes), len("".join(knowledge(view, names))), len(view.moves)
                consider(view.task, load, view, (), 0)

    def drawn(view, moves, place):
        pane = pane_for(view, names, moves=moves)
        if place:
            pane._go(place)
        return html(side(pane))

    return {step: drawn(*where) for step, (_, where) in found.items()}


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

"""A bot to read in class: head for the nearest house that could be home."""

import random

from tabletop.core.bots import Advice, explained
from tabletop.core.moves import Move
from tabletop.neko.board.compass import Spot
from tabletop.neko.board.paths import steps_to_nearest
from tabletop.neko.moves import Forage, MrsCat
from tabletop.neko.reasoning.inference import usual_beliefs
from tabletop.neko.reasoning.preview import routes
from tabletop.neko.view import View

FAR = 99


def goals(view: View) -> list[Spot]:
    """Return the spots of the houses that could be home, and face-down tiles that could hide it."""
    possible = {house for house, chance in usual_beliefs(view).items() if chance}
    spots = [spot for spot, house in view.town.houses.items() if house in possible]
    return spots + sorted(view.town.frontier) if len(spots) < len(possible) else spots


@explained
def greedy_bot(view: View, rng: random.Random) -> Advice:
    """Return the move that ends nearest to a possible home, or fetch cards if none gets nearer.

    Raises ValueError if the view's seat is not to move.
    """
    if view.seat is None or not view.moves:
        raise ValueError("A bot needs the view of the seat that is to move.")
    here = view.cats[view.seat]
    steps = steps_to_nearest(view.town, view.piece, tuple(goals(view)))

    def gap(spot: Spot) -> int:
        return steps.get(spot, FAR)

    gaps: dict[Move, int] = {}
    for move in view.moves:
        ways = routes(view, move, every=False)
        if ends := [route.end for route in ways if route.cat == view.seat]:
            gaps[move] = min(map(gap, ends))
    best = min(gaps, key=gaps.__getitem__, default=None)

    if view.phase != "turn":
        if best:
            return Advice(best, "This way ends nearest to a house that could be home.")
        return Advice(rng.choice(view.moves), "I have no plan for this, so I pick at random.")
    if best and gaps[best] < (gap(here) or FAR):
        return Advice(best, "This gets me nearest to a house that could be home.")
    fetch = MrsCat() if MrsCat() in view.moves else Forage()
    if fetch not in view.moves:  # an own rule has changed the turn
        return Advice(best or rng.choice(view.moves), "I cannot fetch cards, so I do what I can.")
    return Advice(fetch, "No move gets me nearer, so I fetch cards.")

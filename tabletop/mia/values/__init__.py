"""A seat's chance to win MeowMeow Mia, now and after each move, from its view alone.

It is the chance if everybody plays on as the default bot does. `bots` is as in `mia.beliefs`.
"""

from collections.abc import Mapping
from typing import TypeAlias

from tabletop.core import Bot, Move, MoveValue
from tabletop.core.bots import with_names
from tabletop.core.seats import Names, listing
from tabletop.mia.game import Game
from tabletop.mia.parts import POLICEMAN
from tabletop.mia.reasoning.inference import model_of
from tabletop.mia.values import fitted, giveaways, pricing, reasons
from tabletop.mia.values.outlook import Outlook
from tabletop.mia.view import View

Bots: TypeAlias = Mapping[int, Bot] | None

TELLING = ("code", "answer", "pose", "search")
"""A seat counts as its bot's only while the bot itself has made all its moves of these kinds."""


def chance(view: View, bots: Bots = None) -> float:
    """Return the chance that the view's seat wins. Raises ValueError unless it is a player's."""
    if view.to_move is None:
        return float(_seat(view) in view.winners)
    outlook = _outlook(view, bots)
    return pricing.for_seat(outlook, outlook.law())


def move_values(view: View, bots: Bots = None) -> dict[Move, MoveValue]:
    """Return the seat's chance to win after each legal move, with its error and a reason.

    Where moves cannot be judged (in person, or under own rules) they all get the same value, and
    an error of 1. Raises ValueError unless the seat is to move.
    """
    if not view.moves:
        raise ValueError("Moves are valued from the view of the seat that is to move.")
    if _is_beyond_us(view.game):
        unknown = MoveValue(chance(view, bots), 1, "What this move is worth is not known.")
        return dict.fromkeys(view.moves, unknown)
    outlook = _outlook(view, bots)
    prices = {move: round(pricing.price(outlook, move), 9) for move in view.moves}
    best = max(prices.values())
    return {
        move: MoveValue(p, fitted.ERRORS[view.task] * spread(p, best), reasons.why(outlook, move))
        for move, p in prices.items()
    }


def spread(value: float, best: float) -> float:
    """Return what an error is scaled by: 1 for even chances, and less as the game is decided.

    The forecast errs in log odds, and this is the slope of a chance against those.
    """
    middle = (value + best) / 2
    return 4 * max(middle * (1 - middle), 0.01)


def explain(view: View, move: Move, best: Move, names: Names, bots: Bots = None) -> str:
    """Return what the player saw, what that meant, what they did and why `best` was better."""
    return with_names(reasons.explain(_outlook(view, bots), move, best), names)


def notes(view: View, names: Names, bots: Bots = None) -> list[str]:
    """Return what gave an Agent away, or which signals a Policeman let go to spare his Agent."""
    if _is_beyond_us(view.game):
        return []
    if _seat(view) == POLICEMAN:
        return giveaways.of_the_policeman(view, model_of(view, bots or {}))
    return giveaways.of_the_agent(view)


def caveat(game: Game) -> str | None:
    """Return a sentence on what the estimate does not know of this game, or None."""
    if game.in_person:
        return "In person no gestures are recorded, so the chances are rough and no move is judged."
    if game.own_rules:
        return "The estimate knows nothing of own rules, so it is rough and no move is judged."
    usual = Game(game.players, bartender=game.bartender)
    changed = {
        "these roles": game.tiles != usual.tiles,
        "these odds of being seen": game.subtle_odds != usual.subtle_odds,
        "these odds of a fidget": game.fidget_odds != usual.fidget_odds,
    }
    if switches := [words for words, is_changed in changed.items() if is_changed]:
        return f"Few games or none with {listing(switches, 'or')} went into the estimate."
    return None


def is_luck(view: View, bots: Bots = None) -> bool:
    """Return False: in this game no player's move is a mere turning up of a secret."""
    return False


def _is_beyond_us(game: Game) -> bool:
    return game.in_person or bool(game.own_rules)


def _seat(view: View) -> int:
    if view.seat is None or view.seat < 0:
        raise ValueError("A chance to win comes from a player's view, such as `state.view(1)`.")
    return view.seat


def _outlook(view: View, bots: Bots) -> Outlook:
    _seat(view)
    return Outlook.of(view, model_of(view, bots or {}))

"""Who holds the Agent's tile, and where the contraband is, from a view alone."""

import warnings
from collections.abc import Callable, Mapping
from dataclasses import replace
from statistics import mode
from typing import Any, TypeAlias

from tabletop.core import Bot, InexactWarning
from tabletop.core.bots import is_search, random_bot
from tabletop.core.estimates import not_known
from tabletop.core.seating import checked_bots
from tabletop.mia.bots import Follower, Player, default_bot
from tabletop.mia.events import Coded
from tabletop.mia.parts import POLICEMAN
from tabletop.mia.reasoning.belief import Update, agent_odds, latest_change, place_odds
from tabletop.mia.reasoning.likelihoods import normalised
from tabletop.mia.reasoning.model import DEFAULT_MODEL, SMALLEST_SLIP, Habit, Model, Seating
from tabletop.mia.reasoning.reading import track
from tabletop.mia.reasoning.replaying import own_evidence, rules_touching_secrets
from tabletop.mia.strong import STRONG, StrongPlayer, strong_bot
from tabletop.mia.view import View

Bots: TypeAlias = Mapping[int, Bot | str] | None

AT_RANDOM = Model(slip=1)
_ODDS: dict[str, Callable[[View, Model], dict[Any, float]]] = {
    "agent": agent_odds,
    "contraband": place_odds,
}


def beliefs(view: View, model: Model | None = None, *, bots: Bots = None) -> dict[int, float]:
    """Return, for each hidden seat, the probability that it holds the Agent's tile.

    That is the exact posterior if the players follow `model`. A revealed Agent is listed, with 1.

    Args:
        bots: The bots by seat, as in `match.bots`. A built-in one is taken to play as it really
            does, and `model` holds for everybody else.

    Raises:
        NotKnown: If own rules have touched a secret, and replays cannot follow them.

    >>> from tabletop import mia
    >>> beliefs(mia.Game(players=5).start().view(None))
    {1: 0.25, 2: 0.25, 3: 0.25, 4: 0.25}
    """
    return odds(view, "agent", _checked(view, model, bots))


def contraband_beliefs(
    view: View, model: Model | None = None, *, bots: Bots = None
) -> dict[str, float]:
    """Return, for each location in play, the probability that this round's contraband is there.

    After the search the answer is certain, and stays so even if the Boss then closes that place.
    It takes and raises what `beliefs` does.
    """
    return odds(view, "contraband", _checked(view, model, bots))


def deals(view: View) -> frozenset[tuple[str, ...]]:
    """Return every way that the tiles could now lie, by seat, given all that this seat has seen.

    This is logic alone: a deal is left out only if the rules make it impossible. It raises
    `NotKnown` once an own rule has told anything of the tiles, or moved one.

    >>> from tabletop import mia
    >>> len(deals(mia.Game(players=5).start().view(None)))
    24
    """
    model = _checked(view, None, None)
    if own_evidence(view, "tiles", model):
        raise not_known(rules_touching_secrets(view), "the deals that are left cannot be listed")
    # The model gives every legal move some chance, so it rules out no world.
    layouts = {world.tiles: world for world in track(view, model).worlds}
    return frozenset(deal for world in layouts.values() for deal in world.deals(view.game.tiles))


def last_update(
    view: View, about: str = "agent", model: Model | None = None, *, bots: Bots = None
) -> Update | None:
    """Return the arithmetic of the latest change in the beliefs, or None if there has been none.

    They are `about` the "agent" or this round's "contraband". Raises ValueError for a bad argument,
    and `NotKnown` once an own rule has changed the beliefs, as they are then only estimates.
    """
    if about not in tuple(_ODDS):
        raise ValueError(f"about is 'agent' or 'contraband', not {about!r}.")
    model = _checked(view, model, bots)
    if own_evidence(view, about, model):
        raise not_known(
            rules_touching_secrets(view), "they are estimated from replays, with no sum to show"
        )
    return latest_change(view, about, model)


def odds(view: View, about: str, model: Model) -> dict[Any, float]:
    """Return the beliefs about the "agent" or the "contraband", with no `InexactWarning`."""
    usual = _ODDS[about](view, model)
    if told := own_evidence(view, about, model):
        return normalised({key: p * told.get(key, 0) for key, p in usual.items()})
    return usual


class _VotingAlike(Model):
    """A model in which every role votes alike, so that a vote is no evidence."""

    def votes(self, role: str, suspicion: Mapping[int, float]) -> dict[int, float]:
        return super().votes("meowfia", suspicion)


def _player(bot: Bot | None) -> Bot | None:
    """Return the `Player` behind the default or the strong bot, and any other bot as it is."""
    if bot is default_bot:
        return Player()
    return STRONG if bot is strong_bot else bot


def habit_of(bot: Bot | None) -> Habit | None:
    """Return how a built-in bot plays, or None for a person or any other bot."""
    bot = _player(bot)
    if isinstance(bot, Player):
        # It never slips. But it votes by what it alone knows, which the model takes for a slip.
        steady = replace(bot.style, slip=SMALLEST_SLIP)
        votes = _VotingAlike() if isinstance(bot, StrongPlayer) else DEFAULT_MODEL
        return Habit(steady, votes, bot.expects)
    if isinstance(bot, Follower):
        return Habit(bot.model, bot.model, bot.model)
    if bot is random_bot or is_search(bot):
        return Habit(AT_RANDOM, AT_RANDOM)
    return None


def model_of(view: View, bots: Mapping[int, Bot], others: Model = DEFAULT_MODEL) -> Model:
    """Return a model in which each built-in bot plays as it really does."""
    known = [habit_of(bots.get(seat)) for seat in range(view.game.players)]
    if not any(known):
        return others
    habits = tuple(habit or Habit(others, others) for habit in known)
    expected = [habit.expects for habit in habits[1:] if habit.expects] or [others]
    return Seating(habits=habits, common=mode(expected), policeman=_policeman(view, bots))


def _policeman(view: View, bots: Mapping[int, Bot]) -> Model | None:
    """Return the model by which a built-in Policeman searches, if this seat has seen no codes."""
    bot = _player(bots.get(POLICEMAN))
    has_seen_codes = any(isinstance(event, Coded) and event.gesture for event in view.log)
    if not isinstance(bot, Player) or has_seen_codes or view.setup or view.game.own_rules:
        return None
    return None if view.game.in_person else bot.reads


def _checked(view: View, model: Model | None, bots: Bots) -> Model:
    if not isinstance(view, View):
        raise ValueError("Beliefs come from a view of MeowMeow Mia, such as `state.view(1)`.")
    if not isinstance(model, Model | None):
        raise ValueError(f"model is a mia.Model, such as mia.Model(boldness=1), not {model!r}.")
    if view.game.inexact:
        warnings.warn(view.game.inexact, InexactWarning, stacklevel=3)
    model = model or DEFAULT_MODEL
    return model if bots is None else model_of(view, checked_bots(view.game, bots), model)

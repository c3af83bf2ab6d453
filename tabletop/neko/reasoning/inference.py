"""Beliefs about where home is: Bayes' rule, in exact fractions, from a view alone."""

from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from math import log2
from typing import NamedTuple, TypeAlias

from tabletop.core.bots import Bot, is_search, random_bot
from tabletop.core.estimates import not_known
from tabletop.core.events import Event
from tabletop.core.seating import checked_bots
from tabletop.core.seats import TRUTH
from tabletop.neko.board.houses import FEATURES, HOUSES, House
from tabletop.neko.memory import Disclosing
from tabletop.neko.reasoning.clues import (
    Evidence,
    Features,
    Habit,
    Knowledge,
    Neighbour,
    clue_odds,
    matching,
    picks_evenly,
    pinned,
)
from tabletop.neko.reasoning.deals import joint
from tabletop.neko.reasoning.evidence import known_to, warn_if_inexact
from tabletop.neko.reasoning.habits import Habits, evenly, helps_least, informed, often_helps_least
from tabletop.neko.reasoning.replaying import as_seen_by, own_evidence, rules_touching_secrets
from tabletop.neko.view import View

Beliefs: TypeAlias = dict[House, Fraction]
Bots: TypeAlias = Mapping[int, Bot | str] | Habits | None


def beliefs(
    view: View,
    cat: int | None = None,
    *,
    neighbour: Neighbour = picks_evenly,
    bots: Bots = None,
    seen_by: int | None = None,
    warn: bool = True,
) -> Beliefs:
    """Return the chance of each of the 18 houses being a cat's home, given what the view has seen.

    Only House cards and clues count: where a cat chooses to walk is taken to say nothing.

    Args:
        cat: Whose home. By default the view's own seat.
        neighbour: How neighbours pick among matches: a function from the matching features to
            one of them, or to a weight for each. See `picks_evenly` and `prefers_shape`.
        bots: The bots by seat, as in `match.bots`. A built-in one is taken to pick its clues as
            it really does, and `neighbour` holds for everybody else.
        seen_by: With the truth, use only what this seat has seen.
        warn: Warn with `InexactWarning`, if the game has own rules that are not declared exact.

    Raises:
        ValueError: If such a neighbour could not have given these clues.
        NotKnown: If own rules have touched House cards, and replays cannot follow them.
    """
    view, known, cat = _read_arguments(view, cat, bots, seen_by, warn)
    return _with_own_evidence(view, known, cat, pinned(neighbour))


def usual_beliefs(view: View) -> Beliefs:
    """Return a seat's `beliefs` as a built-in bot has them: quick, but blind to own rules."""
    _, known, cat = _read_arguments(view, None, None, None, False)
    return _posterior(known.evidence, cat, picks_evenly)


def habits_of(view: View, bots: Mapping[int, Bot | str] | None) -> Habits:
    """Return how the built-in ones among these bots pick their clues."""
    game = view.game
    seated = checked_bots(game, bots)
    if not seated or any(issubclass(rule, Disclosing) for rule in game.own_rules):
        return Habits()

    def habit_of(bot: Bot | None) -> Habit | None:
        if bot is game.default_bot or bot is game.bots["strong"]:
            return helps_least
        if bot is random_bot or bot is game.bots["greedy"]:
            return evenly
        return often_helps_least if is_search(bot) else None

    return Habits(tuple(habit_of(seated.get(seat)) for seat in range(game.players)))


class Update(NamedTuple):
    """One use of Bayes' rule: `posterior[h] == prior[h] * likelihood[h] / total` for each house.

    Attributes:
        event: What was seen: a clue about any cat, or a look at a cat's cards.
        likelihood: The chance of seeing that, were each house home. 0 where the prior is.
        total: The chance of seeing that at all.
    """

    event: Event
    prior: Beliefs
    likelihood: Beliefs
    total: Fraction
    posterior: Beliefs


def updates(
    view: View,
    cat: int | None = None,
    *,
    neighbour: Neighbour = picks_evenly,
    bots: Bots = None,
    seen_by: int | None = None,
    warn: bool = True,
) -> tuple[Update, ...]:
    """Return the arithmetic of each event that changed the `beliefs`, oldest first.

    It takes and raises what `beliefs` does. It also raises `NotKnown` once an own rule has changed
    the beliefs, as they are then only estimates.
    """
    view, known, cat = _read_arguments(view, cat, bots, seen_by, warn)
    _check_sums_hold(view, known, cat)
    neighbour = pinned(neighbour)
    every = (_update(known, n, cat, neighbour) for n in range(len(known.history)))
    return tuple(update for update in every if update.posterior != update.prior)


def last_update(
    view: View,
    cat: int | None = None,
    *,
    neighbour: Neighbour = picks_evenly,
    bots: Bots = None,
    seen_by: int | None = None,
    warn: bool = True,
) -> Update | None:
    """Return the newest of the `updates`, or None while all 18 houses are as likely as ever.

    It takes and raises what `updates` does.
    """
    view, known, cat = _read_arguments(view, cat, bots, seen_by, warn)
    _check_sums_hold(view, known, cat)
    neighbour = pinned(neighbour)
    every = (_update(known, n, cat, neighbour) for n in reversed(range(len(known.history))))
    return next((update for update in every if update.posterior != update.prior), None)


def entropy(
    chances: Mapping[House, Fraction] | Mapping[House, float] | Mapping[str, float],
) -> float:
    """Return the entropy of some chances: how much is still unknown, in bits.

    >>> entropy({"heads": 0.5, "tails": 0.5})
    1.0
    """
    return sum((-p * log2(p) for p in map(float, chances.values()) if p), 0.0)


def expected_information(
    view: View,
    house: House,
    *,
    neighbour: Neighbour = picks_evenly,
    bots: Bots = None,
    warn: bool = True,
) -> float:
    """Return how many bits this seat can expect to learn about its home by visiting a house.

    Raises ValueError for an unknown house, and whatever `beliefs` raises.
    """
    if house not in HOUSES:
        raise ValueError(
            f"A house is one of neko.HOUSES or view.town.houses.values(), not {house!r}."
        )
    view, known, cat = _read_arguments(view, None, bots, None, warn)
    neighbour = pinned(neighbour)
    chances = {
        home: float(p) for home, p in _with_own_evidence(view, known, cat, neighbour).items()
    }
    face_down = tuple(f for f, card in zip(FEATURES, view.disclosed[cat], strict=True) if not card)
    picker = known.evidence[cat].next_picker(House(*house), neighbour)
    return visit(chances, face_down, House(*house), picker).bits


class Visit(NamedTuple):
    """What a visit should bring: information, and the chance that a card is turned up."""

    bits: float
    turns_a_card: float


def visit(
    chances: Mapping[House, float], face_down: Features, house: House, neighbour: Neighbour
) -> Visit:
    """Return what a visit to a house should tell.

    That is the entropy of the clue, less the part that comes from the neighbour's free choice among
    matches.
    """
    clues: dict[str, float] = {}
    whim = 0.0
    for home, chance in chances.items():
        odds, bits = _pick(matching(home, house, face_down), neighbour)
        whim += chance * bits
        for clue, p in odds:
            clues[clue] = clues.get(clue, 0.0) + chance * p
    bits = max(0.0, round(entropy(clues) - whim, 12))
    return Visit(bits, sum(p for clue, p in clues.items() if clue != "nothing"))


@lru_cache(maxsize=256)
def _pick(matches: Features, neighbour: Neighbour) -> tuple[tuple[tuple[str, float], ...], float]:
    odds = {clue: float(p) for clue, p in clue_odds(matches, neighbour).items()}
    return tuple(odds.items()), entropy(odds)


def _read_arguments(
    view: View, cat: int | None, bots: Bots, seen_by: int | None, warn: bool
) -> tuple[View, Knowledge, int]:
    """Check the arguments of `beliefs`, and return the view, its knowledge and the cat."""
    if not isinstance(view, View):
        kind = type(view).__name__
        raise ValueError(f"Beliefs need a view of Maigo-Neko, such as state.view(0), not a {kind}.")
    seat = view.seat
    if seen_by is not None and view.game.check_seat(seen_by) != seat:
        if seat is not TRUTH:
            raise ValueError(f"Only the truth can tell what seat {seen_by} has seen (rule N32).")
        seat = seen_by
    if cat is None and (seat is None or seat is TRUTH):
        raise ValueError("This view has no cat of its own: say whose home, as in cat=0.")
    if warn:
        warn_if_inexact(view, 3)
    cat = view.game.check_seat(seat if cat is None else cat)
    if seat != view.seat and rules_touching_secrets(view):
        view = as_seen_by(view, seat)
    habits = bots if isinstance(bots, Habits) else habits_of(view, bots)
    return view, known_to(informed(view, habits), seat), cat


def _with_own_evidence(view: View, known: Knowledge, cat: int, neighbour: Neighbour) -> Beliefs:
    usual = _posterior(known.evidence, cat, neighbour)
    if not (told := own_evidence(view, known.evidence, cat)):
        return usual
    weights = {home: chance * told.get(home, 0) for home, chance in usual.items()}
    if not (total := sum(weights.values())):
        raise not_known(
            rules_touching_secrets(view), "no deal fits how neighbours are assumed to pick"
        )
    return {home: weight / total for home, weight in weights.items()}


def _check_sums_hold(view: View, known: Knowledge, cat: int) -> None:
    if own_evidence(view, known.evidence, cat):
        raise not_known(
            rules_touching_secrets(view), "they are estimated from replays, with no sum to show"
        )


def _posterior(evidence: Evidence, cat: int, neighbour: Neighbour) -> Beliefs:
    return _cached_posterior(evidence, cat, neighbour).copy()  # the caller may change theirs


@lru_cache(maxsize=32)  # most moves teach nothing
def _cached_posterior(evidence: Evidence, cat: int, neighbour: Neighbour) -> Beliefs:
    weights = joint(evidence, cat, neighbour).weights
    total = sum(weights.values())
    if not total:
        name = neighbour.__name__
        raise ValueError(f"No deal gives these clues if neighbours pick as {name} assumes.")
    return {home: Fraction(weights.get(home, 0), total) for home in HOUSES}


def _update(known: Knowledge, n: int, cat: int, neighbour: Neighbour) -> Update:
    event, before = known.history[n]
    after = known.history[n + 1][1] if n + 1 < len(known.history) else known.evidence
    prior, posterior = _posterior(before, cat, neighbour), _posterior(after, cat, neighbour)
    then, now = joint(before, cat, neighbour), joint(after, cat, neighbour)
    likelihood = {h: now.of(h) / then.of(h) if prior[h] else Fraction(0) for h in HOUSES}
    total = sum((prior[h] * likelihood[h] for h in HOUSES), Fraction(0))
    return Update(event, prior, likelihood, total, posterior)

"""A whole game that could lie behind a view: the same past, with every secret filled in."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from itertools import islice

from tabletop.core.events import Event, Log
from tabletop.core.seats import replaced
from tabletop.core.state import State
from tabletop.neko import events
from tabletop.neko.board.houses import FEATURES, House
from tabletop.neko.cards import Cards, in_order
from tabletop.neko.memory import Dealing
from tabletop.neko.position import Position
from tabletop.neko.public import Unseen
from tabletop.neko.reasoning.clues import Clues, Evidence, picks_evenly
from tabletop.neko.reasoning.deals import joint
from tabletop.neko.reasoning.evidence import known_to
from tabletop.neko.reasoning.ledger import Ledger, Unrecorded
from tabletop.neko.view import View

_OPENINGS = (events.Dealt, events.Staged)
_SECRETS = (events.Dealt, events.Drew, events.Knows, events.Looked, events.Picked)


def sample(view: View, rng: random.Random) -> State[View]:
    if isinstance(view.step, Unseen):
        raise ValueError(
            "This view does not show the step being played, so it cannot be sampled. Make an own "
            "rule's further steps from neko.steps.NewDecision or NewChance."
        )
    ledger, seen, blanks = _read(view)
    homes = sample_homes(known_to(view, view.seat).evidence, rng)
    position = _in_plain_sight(view)
    unread = _share_cards(position, view, ledger, rng)

    past = seen.copy()
    for n in blanks:
        match seen[n]:
            case events.Staged(setup):
                past[n] = events.Staged(setup.with_hands(unread))
            case events.Knows(seat, owner):
                past[n] = events.Knows(seat, owner, homes[owner])
            case events.Drew(seat):
                past[n] = events.Drew(seat, next(unread[seat]))
            case events.Looked(seat, owner, house):
                past[n] = events.Looked(seat, owner, house, homes[owner])
            case events.Dealt(seat, feature):
                past[n] = events.Dealt(seat, feature, getattr(homes[seat], feature))
            case events.Picked(seat) if n < len(seen) - 1:  # an own rule never showed it
                past[n] = events.Picked(seat, rng.choice(view.game.cards.held))
            case events.Picked(seat) if position.hands[seat]:  # the visitor's, still face down
                position.picked = rng.choice(position.hands[seat])
                past[n] = events.Picked(seat, position.picked)
    position.log = Log.of(past)

    # In the middle of the deal, only some of the cards are out.
    to_come = {(step.seat, step.feature) for step in view.pending if isinstance(step, Dealing)}
    position.homes = tuple(
        tuple(
            known if (cat, feature) in to_come else card
            for feature, card, known in zip(FEATURES, home, view.homes[cat], strict=True)
        )
        for cat, home in enumerate(homes)
    )
    return State(position)


def _share_cards(
    position: Position, view: View, ledger: Ledger | None, rng: random.Random
) -> Mapping[int, Iterator[str]]:
    """Fill the hidden hands and the stock. Returns the cards that each hidden hand drew."""
    hands, unread = _hidden_cards(view, ledger, rng)
    position.hands = tuple(hands.get(seat, hand or ()) for seat, hand in enumerate(view.hands))
    if view.game.own_rules:
        position.stock = guessed_stock(view, position.hands, rng)
    else:
        elsewhere = Counter(sum(position.hands, view.dump + view.aside))
        position.stock = {card: n - elsewhere[card] for card, n in view.game.cards.counts.items()}
    if view.setup:
        position.next_cards = view.setup.still_on_top(view.log)
    return unread


def _hidden_cards(
    view: View, ledger: Ledger | None, rng: random.Random
) -> tuple[dict[int, Cards], Mapping[int, Iterator[str]]]:
    if ledger:
        with suppress(Unrecorded):
            hands, draws = ledger.sample(rng)
            return hands, {seat: iter(cards) for seat, cards in draws.items()}
    return guessed_hands(view, rng), guessed_draws(view, rng)


def sample_homes(evidence: Evidence, rng: random.Random) -> list[House]:
    """Return a deal of homes, by its exact odds: each cat's in turn, given those already picked."""
    homes = []
    for cat in range(len(evidence)):
        weights = joint(evidence, cat, picks_evenly).weights
        [home] = rng.choices(list(weights), list(weights.values()))
        evidence = replaced(evidence, cat, Clues(frozenset([home])))
        homes.append(home)
    return homes


def _in_plain_sight(view: View) -> Position:
    position = object.__new__(Position)
    position.game, position.winners = view.game, view.winners
    position.then(*view.pending)  # a view shows a replaced step as the rulebook's
    position.town, position.cats, position.piece = view.town, view.cats, view.piece
    position.dump, position.aside, position.picked = view.dump, view.aside, view.picked
    position.disclosed, position.looked_at = view.disclosed, view.looked_at
    position.walked_in, position.turns = view.walked_in, view.turns
    return position


@lru_cache(maxsize=4)
def _read(view: View) -> tuple[Ledger | None, list[Event], list[int]]:
    """Return a view's ledger, its events, and the indices of those that hide something.

    They are cached, since a search samples one view many times.
    """
    seen = list(view.log)
    if view.phase != "deal" and not any(isinstance(event, _OPENINGS) for event in seen[:1]):
        raise ValueError("Only a game that was dealt or staged can be sampled.")
    for n, event in enumerate(seen):
        if isinstance(event, events.Fought) and event.cards:
            for at, seat, card in zip(
                (n - 2, n - 1), (event.visitor, event.host), event.cards, strict=False
            ):
                if seen[at] == events.Picked(seat, None):
                    seen[at] = events.Picked(seat, card)
    blanks = [n for n, e in enumerate(seen) if isinstance(e, _SECRETS) and None in vars(e).values()]
    ledger = None
    with suppress(Unrecorded):
        ledger = Ledger(view)
    return ledger, seen, [0, *blanks] if view.setup else blanks


# Hidden cards guessed from their numbers alone, once an own rule has moved some with no event


def guessed_hands(view: View, rng: random.Random) -> dict[int, Cards]:
    """Return hidden hands of the right sizes, from the cards that are not in sight."""
    deck = view.game.cards
    unseen = _left_over(view, tuple(hand or () for hand in view.hands))
    holdable = [card for card in unseen if card in deck.held]
    cards = _then_any(rng.sample(holdable, len(holdable)), view, rng)
    hidden = [seat for seat, hand in enumerate(view.hands) if hand is None]
    return {seat: in_order(tuple(islice(cards, view.hand_sizes[seat]))) for seat in hidden}


def guessed_draws(view: View, rng: random.Random) -> Mapping[int, Iterator[str]]:
    """Return an endless supply of random cards for each seat, to stand for its hidden draws."""
    return defaultdict(lambda: _then_any([], view, rng))


def guessed_stock(view: View, hands: tuple[Cards, ...], rng: random.Random) -> dict[str, int]:
    """Return a stock of the right size, if possible from the cards that are nowhere else."""
    left = _left_over(view, hands) if view.stock is None else list(view.stock)
    stock = Counter(islice(_then_any(rng.sample(left, len(left)), view, rng), view.stock_size))
    return {card: stock[card] for card in view.game.cards.counts}


def _left_over(view: View, hands: tuple[Cards, ...]) -> list[str]:
    elsewhere = Counter(sum(hands, view.dump + view.aside))
    return list((Counter(view.game.cards.counts) - elsewhere).elements())


def _then_any(cards: list[str], view: View, rng: random.Random) -> Iterator[str]:
    yield from cards
    deck = view.game.cards
    while True:
        yield from rng.choices(deck.held, [deck.counts[card] for card in deck.held])

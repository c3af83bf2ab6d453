"""Beliefs under own rules that touch House cards: deal other homes, and replay the game."""

import random
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache, partial
from itertools import islice
from typing import cast

from tabletop.core.estimates import NotFollowed, fitting_move, likelihoods, not_known
from tabletop.core.moves import Move
from tabletop.core.own_rules import Addition, touching
from tabletop.core.past import opening
from tabletop.core.seats import replaced
from tabletop.core.state import State
from tabletop.neko import events
from tabletop.neko.board.houses import House
from tabletop.neko.memory import Dealing, Disclosing
from tabletop.neko.moves import Deal
from tabletop.neko.position import Position
from tabletop.neko.reasoning.clues import Clues, Evidence, picks_evenly
from tabletop.neko.reasoning.deals import joint
from tabletop.neko.reasoning.sampling import sample, sample_homes
from tabletop.neko.view import View

_SECRETS = frozenset({"home", "homes", "disclosed"})
_CARD_EVENTS = events.Drew, events.Picked


def rules_touching_secrets(view: View) -> tuple[type, ...]:
    """Return the own rules that may have moved a House card or told of one, so far."""
    game = view.game
    if not game.inexact or view.phase == "deal":
        return ()
    drawn = {event.card for event in view.log if isinstance(event, events.Drew)}
    unplayed: list[type] = [rule for card, rule in game.own_accidents.items() if card not in drawn]
    if not any(isinstance(event, events.Looked) for event in view.log):
        unplayed += [rule for rule in game.own_rules if issubclass(rule, Disclosing)]
    touches = touching(game.own_rules, _SECRETS)
    return tuple(
        rule
        for rule in game.own_rules
        if (rule in touches or _replaces_the_sums(rule)) and rule not in unplayed
    )


def _replaces_the_sums(rule: type) -> bool:
    return issubclass(rule, Dealing | Disclosing) and not getattr(rule, "exact", False)


def as_seen_by(truth: View, seat: int | None) -> View:
    """Return one seat's view of the game that the truth shows."""
    position = sample(truth, random.Random(0))._position
    moves = truth.moves if seat == truth.to_move else ()
    return position.view(seat, truth.to_move, moves, truth.log.seen_by(seat))  # type: ignore[return-value]


def own_evidence(view: View, evidence: Evidence, cat: int) -> dict[House, Fraction] | None:
    """Return how likely all that the own rules did is, were each house this cat's home.

    None means that they have told nothing. Raises `NotKnown`.
    """
    rules = rules_touching_secrets(view)
    if not rules or None not in view.homes[cat]:
        return None
    if changed := [rule for rule in rules if _replaces_the_sums(rule)]:
        raise not_known(changed, "House cards are not dealt or shown in the usual way")
    found = _measured(view, evidence, cat)
    if isinstance(found, str):
        raise not_known(rules, found)
    return found


@lru_cache(maxsize=16)
def _measured(view: View, evidence: Evidence, cat: int) -> dict[House, Fraction] | str | None:
    """Return the likelihoods for `own_evidence`, or a text that says why there are none."""
    try:
        replay = _Replay(view)

        def with_home(home: House, rng: random.Random) -> Fraction:
            homes = sample_homes(replaced(evidence, cat, Clues(frozenset([home]))), rng)
            return replay.chance(homes, rng)

        return likelihoods([*joint(evidence, cat, picks_evenly).weights], with_home)
    except NotFollowed as cause:
        return str(cause)


class _Replay:
    """One seat's game, to be played again. The cards that it did not see are guessed once."""

    def __init__(self, view: View) -> None:
        try:
            story = sample(view, random.Random(0))
            self._start = opening(story)
        except ValueError:
            raise NotFollowed("this game cannot be played again from what was seen") from None
        self._view, self._story = view, tuple(story._position.log)
        self._moves: dict[int, Move] = {}  # by the number of events seen before each

    def chance(self, homes: list[House], rng: random.Random) -> Fraction:
        """Return the chance that, with these homes, the own rules give the view."""
        view, state, chance = self._view, self._start, Fraction(1)
        dealt = tuple(map(tuple, homes))
        for _ in range(10 * len(view.events) + 100):  # own steps may go on unseen for ever
            seen = len(state._position.log.seen_by(view.seat))
            if seen == len(view.events) and state.view(view.seat) == view:
                return chance
            if state.to_move is None:
                break
            step = state._position.pending[0]
            if isinstance(step, Dealing):
                move = Deal(getattr(homes[step.seat], step.feature))
                after = self._after(state, seen, [move])
            elif isinstance(step, Addition) or type(step) in view.game.own_rules:
                found = fitting_move(state, partial(self._fits, seen=seen), view.seat, rng)
                after = found and state.play(found[0])
                chance *= found[1] if found else 0
            else:
                after = self._after(state, seen, self._likely_first(state, seen))
            if not after:
                break
            state = after
            self._check_homes(state, dealt)
        return Fraction(0)

    def _likely_first(self, state: State[View], seen: int) -> Iterable[Move]:
        if move := self._moves.get(seen):
            yield move
        yield from state.moves()

    def _after(self, state: State[View], seen: int, moves: Iterable[Move]) -> State[View] | None:
        """Return the state after the first of these moves that is legal and fits, or None."""
        legal = state.moves()
        for move in moves:
            if move in legal and self._fits(after := state.play(move), seen):
                self._moves[seen] = move
                return after
        return None

    def _fits(self, state: State[View], seen: int) -> bool:
        """Do the events after the first `seen` match the view's, and the guessed cards?"""
        log, seat = state._position.log, self._view.seat
        news = log.seen_by(seat).since(seen)
        if news != self._view.events[seen : seen + len(news)]:
            return False
        guessed = [e for e in self._story[seen : seen + len(news)] if isinstance(e, _CARD_EVENTS)]
        newest = (event for event in reversed(log) if isinstance(event, _CARD_EVENTS))
        return guessed[::-1] == list(islice(newest, len(guessed)))

    @staticmethod
    def _check_homes(state: State[View], dealt: tuple[tuple[str, ...], ...]) -> None:
        homes = cast(Position, state._position).homes
        if homes != dealt and not any(None in home for home in homes):
            raise NotFollowed("House cards may have been moved")

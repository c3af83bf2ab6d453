"""The strong bot: the default one, with a warier gang and a better decoy."""

import random
from dataclasses import dataclass

from tabletop.core import Advice, explained
from tabletop.mia.bots import Player
from tabletop.mia.reasoning.model import DEFAULT_MODEL, Model
from tabletop.mia.reasoning.patterns import code_fit, hearings, wary_odds
from tabletop.mia.view import View

STYLE = Model(candour=0, decoy=1)
"""The Agent's answers say nothing, and the Newsboy always gestures boldly."""

WORTH_SAYING = 2
"""How much likelier answers must be from a code than at random, before a reason mentions it."""


@dataclass(frozen=True)
class StrongPlayer(Player):
    """The strong bot's play, where it differs from the default's."""

    style: Model = STYLE

    @property
    def reads(self) -> Model:
        return DEFAULT_MODEL  # its Agent may be a person, or a default bot

    def _belief(self, view: View) -> dict[int, float]:
        return wary_odds(view)

    def _break_tie(self, view: View, rng: random.Random, seats: list[int]) -> int:
        """Draw lots from what everybody heard, so that strong bots do not split their votes."""
        lots = random.Random(str((view.round, view.this_round.answers)))
        return min(seats, key=lots.sample(range(view.game.players), view.game.players).index)

    def _suspect(self, view: View, rng: random.Random, among: tuple[int, ...]) -> tuple[int, str]:
        seat, why = super()._suspect(view, rng, among)
        if self._belief(view)[seat] and code_fit(hearings(view), seat) > WORTH_SAYING:
            why += ". Their answers could be a code for the place"
        return seat, why

    def _shield(self, view: View, rng: random.Random) -> Advice:
        """Vote as the Agent would: a Newsboy who votes for the least suspect is no decoy."""
        return self._scapegoat(view, rng)


STRONG = StrongPlayer()


@explained
def strong_bot(view: View, rng: random.Random) -> Advice:
    """Return the strong bot's move for the view's seat, in any role.

    Raises ValueError if that seat is not to move.
    """
    return STRONG.advise(view, rng)

"""The search bot's estimate of who is ahead, from the fitted values.

A search imagines a home for every cat, but a real cat does not know its own. So the estimate never
reads a face-down House card: it goes by each cat's hand, and the clues that all have seen.
"""

from dataclasses import replace

from tabletop.core.seats import TRUTH
from tabletop.core.state import State
from tabletop.neko.bots.lookahead import Lookahead
from tabletop.neko.draws import Trimming
from tabletop.neko.view import View


def estimate(state: State[View]) -> list[float] | None:
    """Return each cat's chance to win, or None during a draw of cards, a fight or an Accident."""
    seen = state.view(None)
    if seen.phase not in ("turn", "walk", "flip", "remember") and type(seen.step) is not Trimming:
        return None
    hands = state.view(TRUTH).hands
    chances = [Lookahead(replace(seen, seat=n, hands=hands)).chance() for n in range(len(hands))]
    total = sum(chances)
    return [chance / total for chance in chances] if total else None

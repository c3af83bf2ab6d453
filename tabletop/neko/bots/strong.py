"""The strong bot: it makes the move after which its fitted chance to win is highest."""

import random

from tabletop.core.bots import Advice, explained
from tabletop.neko import events
from tabletop.neko.accidents import FIRST_STEP
from tabletop.neko.bots.default import default_bot
from tabletop.neko.bots.lookahead import Lookahead
from tabletop.neko.bots.reasons import aim_of, percent
from tabletop.neko.draws import Drawing
from tabletop.neko.memory import Disclosing
from tabletop.neko.moves import Forage
from tabletop.neko.travel import Walking
from tabletop.neko.view import View

SHARE_GAINED = 0.6
"""Of what a forage's Accidents are worth. The rest would have come with a later forage."""
MAX_FORAGES = 10
"""After this many in a row it moves, so that a flaw in its values cannot stall a game."""


@explained
def strong_bot(view: View, rng: random.Random) -> Advice:
    """Return the strong bot's move for the view's seat.

    It gives clues exactly as the default bot does, so beliefs about them stay exact. That bot also
    plays the steps of an own rule for it. Raises ValueError if the seat is not to move.
    """
    is_led = len(view.moves) == 1 and isinstance(view.step, Walking)
    if not view.moves or is_led or view.own_rule or isinstance(view.step, Disclosing):
        advice: Advice = default_bot.advise(view, rng)  # type: ignore[attr-defined]
        return advice
    if len(view.moves) == 1:
        return Advice(view.moves[0], "The rules leave me no other move.")
    look = Lookahead(view)
    values = look.move_values()
    if Forage() in values and max(values.values()) < 1 - 1e-9:
        values[Forage()] += _hope_of_accidents(look)
    move = max(values, key=values.__getitem__)
    why = f"This gives me my best chance, {percent(min(values[move], 1))}."
    if move == Forage() and _forages_in_a_row(view) >= MAX_FORAGES:
        del values[move]
        move, why = max(values, key=values.__getitem__), "I have waited long enough."
    return Advice(move, f"{why} It should {aim_of(look, move, 'me').words}.")


def _hope_of_accidents(look: Lookahead) -> float:
    """Return what the Accidents that a forage may draw add to its chance. The search omits them."""
    view, scene, me = look.view, look.scene, look.me or 0
    _, steps = look.after(scene, view.pending, Forage())
    draws = sum(isinstance(step, Drawing) for step in steps)
    now, hope = look.ending(scene), 0.0
    for card, first_step in FIRST_STEP.items():
        left = view.game.cards.counts[card] - view.dump.count(card)
        if left > 0 and view.stock_size:
            gain = look.value(scene, (first_step(me),)) - now
            hope += left / view.stock_size * gain
    return SHARE_GAINED * draws * hope


def _forages_in_a_row(view: View) -> int:
    count = 0
    for event in reversed(view.log):
        match event:
            case events.Foraged(seat) if seat == view.seat:
                count += 1
            case events.Ate(seat) | events.TookShortcut(seat) | events.RodeTruck(seat):
                if seat == view.seat:
                    break
    return count

"""Invent a card."""

from fractions import Fraction

from tabletop import neko
from tabletop.lessons import after, neko_position, predict
from tabletop.lessons.activities import stays_put
from tabletop.lessons.lesson import Lesson
from tabletop.lessons.predictions import Prediction
from tabletop.lessons.topics import invention
from tabletop.lessons.topics.town import TILES
from tabletop.table.moment import Moment, Played

_WINDY = neko.Game(players=2, own_rules=[invention.Gale], deck={"gale": 8})
_HOME = "one-story blue fence"
_GAMES = 50
"""As many as the lesson's own experiment plays."""


def _blown(played: Played) -> str:
    [was, now] = (state.view(None).cats[1] for state in (played.states[0], played.state))
    steps = neko.distances(played.state.view(None), "b3.ne")
    return (
        f"Kuro was {steps[was]} steps from home, and now he is {steps[now]}. That card is in no "
        "box: we made it up. **What would it do to a whole game?** Try another Lot, or read on."
    )


def _drawing() -> Prediction:
    chances = neko_position(own_rules=_WINDY.own_rules, deck=_WINDY.deck).play("forage").chances()
    usual = sum(neko.Game(players=2).cards.counts.values())
    gale = next(chance for move, chance in chances.items() if str(move) == "draw gale")
    return predict(
        f"The usual deck has {usual} cards, and we add eight Gales. Each of two cats starts with "
        "three Food cards. What is the chance that the first card drawn is a Gale?",
        [Fraction(1, 8), Fraction(1, 6), Fraction(1, 5), Fraction(1, 4)],
        gale,
        f"The stock holds {usual} + 8 - 6 cards. Every other card has become a little rarer, so a "
        "new card changes the game even before it does anything.",
    )


def _effect() -> Prediction:
    runs = (invention.lengths(game, _GAMES) for game in (neko.Game(players=2), _WINDY))
    gain, error = invention.change(*runs)
    choices = ["shorter", "too small a change to see", "longer"]
    return predict(
        "With eight Gales in the deck, are games shorter or longer than usual?",
        choices,
        choices[0 if gain < -1.96 * error else 2 if gain > 1.96 * error else 1],
        f"The mean changes by {gain:+.1f} turns, give or take {1.96 * error:.1f}. But is "
        "that the wind's doing?",
    )


lesson = Lesson(
    Moment(
        "**You are Mikan, and have drawn a Gale. Blow Kuro to one of the corners.** He is nearly "
        "home: the one-story house with the blue roof and the fence.",
        [
            after(
                neko_position(
                    TILES,
                    "b1.c c3.w",
                    homes=["two-story red tree", _HOME],
                    remembered=["", _HOME],
                    own_rules=_WINDY.own_rules,
                    deck=_WINDY.deck,
                ),
                "forage; draw gale",
            )
        ],
        _blown,
        {1: stays_put},
    ),
    [_drawing, _effect],
)

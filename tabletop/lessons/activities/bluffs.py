"""Solve a bluff."""

import random
from fractions import Fraction
from functools import cache

from tabletop import Match, Move, View, lab
from tabletop.core.seats import counted
from tabletop.examples.kuhn import Call, Fold
from tabletop.lessons import after, predict
from tabletop.lessons.lesson import Lesson
from tabletop.lessons.predictions import Prediction
from tabletop.lessons.topics import bluffs, brawls
from tabletop.table.moment import Moment, Played

_GAME = bluffs.FishOrBoot()


def _kuro(view: View, rng: random.Random) -> Move:
    return rng.choice([Call(), Fold()])


def _one_hand(played: Played) -> str | None:
    if played.state.to_move is not None:
        return None
    chips = round(played.state.payoffs[0])
    return (
        f"You {'win' if chips > 0 else 'lose'} {counted(abs(chips), 'chip')}. Play a few more "
        "hands. **If Kuro learned your habits, how often should you bet on a boot?**"
    )


def _deluxe() -> Prediction:
    def worst(rate: Fraction) -> Fraction:
        return min(
            rate * brawls.payoff("deluxe", kuros) + (1 - rate) * brawls.payoff("plain", kuros)
            for kuros in ("plain", "deluxe")
        )

    rates = [Fraction(0), Fraction(1, 3), Fraction(1, 2), Fraction(1)]
    return predict(
        "Only her Deluxe can ever win the fight. Kuro knows her habits. In what share of fights "
        "should Mikan show it?",
        rates,
        best := max(rates, key=worst),
        f"If she always shows the same card, Kuro punishes it, and she loses {-worst(rates[0])} "
        f"steps. By mixing she loses only {-worst(best)} on average.",
    )


@cache
def _bold(*moves: str) -> Fraction:
    """How often the solver bets or calls after these moves."""
    state = Match(_GAME, moves=moves, wait=True).state
    *_, chance = lab.solve(_GAME, progress=False).policy(state.view(state.to_move)).values()
    return Fraction(chance).limit_denominator(12)


def _bluffing() -> Prediction:
    return predict(
        "In what share of her boots should Mikan bluff?",
        ["0", "1/6", "1/3", "1/2", "1"],
        _bold("deal boot"),
        "Then one bet in four is a bluff, and Kuro gains the same whether he calls or folds. "
        "Any more, and he would always call. Any less, and he would always fold.",
    )


lesson = Lesson(
    Moment(
        "**You are Mikan, and only you can see your catch.** Check, and it is shown: a fish wins a "
        "chip, and a boot loses one. Or bet: Kuro must give up his chip, or call and play for two.",
        [after(_GAME, f"deal {catch}") for catch in ("boot", "fish", "boot")],
        _one_hand,
        {1: _kuro},
    ),
    [_deluxe, _bluffing],
)

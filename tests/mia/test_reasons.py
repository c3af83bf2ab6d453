"""No bot's reason claims more than the bot knows."""

import random
import re
from functools import cache

import pytest

from tabletop import mia
from tabletop.mia.reasoning.patterns import wary_odds
from tabletop.mia.reasoning.talk import talk
from tests.mia.positions import FIVE, bust, ready, states

GAMES = mia.Game(5), mia.Game(7), mia.Game(8, bartender=True)
BOTS = {"default": (mia.default_bot, mia.beliefs), "strong": (mia.strong_bot, wary_odds)}
RANKING = re.compile(r"(I suspect|point at) \{(\d)\} (most|least|no more and no less than (\w+))")


@cache
def reasons(name):
    """The view, the audience's view and the advice, at each move of 45 games."""
    bot, found = BOTS[name][0], []
    for seed in range(45):
        for state in states(GAMES[seed % 3], seed, bot):
            if state.moves() and state.to_move >= 0:
                view = state.view(state.to_move)
                found.append((view, state.view(None), bot.advise(view, random.Random(seed))))
    return found


def level_with(seat, odds):
    return [other for other, p in odds.items() if p == pytest.approx(odds[seat], 1e-9, 0)]


def nameable(view):
    seats = view.candidates or view.hidden
    return [seat for seat in seats if seat != view.seat] or seats


@pytest.mark.slow
@pytest.mark.parametrize("name", BOTS)
def test_a_ranking_is_true_and_owns_up_to_a_tie(name):
    kinds = set()
    for view, audience, advice in reasons(name):
        if view.task not in ("vote", "run-off", "blind", "expose", "rose"):
            continue
        own = BOTS[name][1](view)
        if "I do not suspect" in advice.why:
            assert own[advice.move.seat] == 0
            continue
        whose, seat, end, others = RANKING.search(advice.why).groups()
        seat, odds = int(seat), own if whose == "I suspect" else mia.beliefs(audience)
        assert seat == advice.move.seat
        if "would name" in advice.why:  # the law spares whoever is probably the Agent
            spared = [at for at, p in mia.beliefs(view).items() if p >= 0.5 and whose == "point at"]
            odds = {at: odds[at] for at in nameable(view) if at == seat or at not in spared}
            if view.role == "mistress" and view.rose != seat:
                odds.pop(view.rose, None)
        elif "can name" in advice.why:
            odds = {at: odds[at] for at in nameable(view)}
        elif view.task == "run-off":  # a tie is counted among the candidates
            assert odds[seat] == pytest.approx(max(odds.values()))
            odds = {at: odds[at] for at in nameable(view)}
        if others:
            assert len(level_with(seat, odds)) - 1 == (1 if others == "one" else int(others))
        else:
            assert level_with(seat, odds) == [seat]
            assert odds[seat] == (max if end == "most" else min)(odds.values())
        kinds.add((whose, "tie" if others else end))
    assert kinds >= {(whose, end) for whose in ("I suspect", "point at") for end in ("most", "tie")}


@pytest.mark.slow
@pytest.mark.parametrize("name", BOTS)
def test_a_search_is_called_a_guess_exactly_when_it_is_one(name):
    guesses = set()
    for view, _, advice in reasons(name):
        if view.task in ("search", "search-again"):
            tied = level_with(advice.move.location, mia.contraband_beliefs(view))
            assert (f"a guess among {len(tied)}" in advice.why) == (len(tied) > 1)
            guesses.add(len(tied) > 1)
    assert guesses == {False, True}


@pytest.mark.slow
@pytest.mark.parametrize("name", BOTS)
def test_the_only_odds_quoted_are_the_rules_own_and_no_reason_serves_the_other_side(name):
    for view, _, advice in reasons(name):
        assert "%" not in advice.why or advice.why.startswith("The code for")
        assert not re.search("likeliest|already suspects|best scapegoat", advice.why)
        assert view.side == "meowfia" or "so that the Agent's gestures stand out" not in advice.why


@pytest.mark.slow
def test_the_talk_ranks_a_suspect_above_everybody_and_not_just_the_run_off():
    said = 0
    for view, audience, _ in reasons("default"):
        if view.candidates and view.seat == view.gang[0]:
            odds = mia.beliefs(audience)
            for _, line in talk(audience):
                if "add it all up" in line:
                    assert view.game.names[max(odds, key=odds.get)] in line
                    said += 1
    assert said


def test_with_nothing_to_go_on_nobody_is_singled_out():
    state = bust(ready(FIVE))
    for seat in 1, 2:  # the Agent, then the Boss
        advice = mia.default_bot.advise(state.view(seat), random.Random(0))
        assert advice.why.endswith("no more and no less than 2 others.")
        state = state.play(advice.move)

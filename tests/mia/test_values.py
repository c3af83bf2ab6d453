"""A seat's chance to win, the value of each move, and the words of Mia's review."""

import random
import re

import pytest

from tabletop import CHANCE, TRUTH, Match, lab, mia
from tabletop.mia import values
from tabletop.mia.text.wording import TASKS
from tabletop.mia.values import fitted
from tests.mia.positions import (
    CODES,
    FIVE,
    SEVEN,
    TEN,
    bust,
    dealt,
    eventful,
    flush,
    hide,
    play,
    question,
    ready,
    vote_out,
)

SIGNAL = "pose nod subtle; seen police"
NAMES = mia.Game(10).names


def priced(state):
    return {str(move): p for move, p in values.move_values(state.view(state.to_move)).items()}


def is_mistake(prices, move):
    return max(prices.values()) - prices[move] > prices[move].error


def first_round(roles, pose, search):
    """The Agent, in seat 1, poses so with the load in the east, and bots play the rest."""
    players = len(roles.split()) + 1
    script = [f"deal {role}" for role in roles.split()] + CODES.split("; ")
    script += ["hide east"] * (players - 1) + ["ask clockwise", "answer north", *pose.split("; ")]
    script += ["answer north", "pose still", "fidget none"] * (players - 2) + [f"search {search}"]
    game = mia.Game(players, roles=roles.split())
    return Match(game, 0, dict.fromkeys(range(players), "default"), moves=script), len(script) - 1


@pytest.mark.parametrize("roles", [FIVE, SEVEN, TEN])
def test_a_search_against_a_clear_signal_is_a_mistake(roles):
    prices = priced(question(hide(ready(roles)), seat1=SIGNAL))
    assert [move for move in prices if not is_mistake(prices, move)] == ["search east"]


@pytest.mark.slow
def test_that_search_is_the_costliest_decision_and_the_review_says_why():
    match, index = first_round(SEVEN, SIGNAL, "north")
    worst = max(lab.review(match.run(), 0, progress=False).decisions, key=lambda each: each.loss)
    assert (worst.index, str(worst.best)) == (index, "search east")
    assert re.fullmatch(
        r"You saw your Agent, Mochi, nodding: the code for the east\. That made the east 9\d%"
        r" likely, and the north \d%\. You searched the north\.",
        worst.why,
    )


def test_a_good_guess_that_fails_is_luck():
    match, _ = first_round(SEVEN, "pose still; fidget clap; seen police", "south")
    review = lab.review(match, 0, progress=False)
    assert review.decisions[-1].loss == 0 and not any(it.is_mistake for it in review.decisions)
    assert review.steps[-1].luck < -0.05


def test_a_bust_that_would_unmask_the_agent_is_worth_less_than_a_miss():
    state = question(hide(ready()), seat1="pose nod bold; seen all")
    prices = priced(state)
    assert prices["search east"] < prices["search north"]
    assert "likely to find your Agent" in prices["search east"].why
    [note] = values.notes(state.play("search north").view(0), NAMES)
    assert "you searched the north" in note
    assert "your Agent a prime suspect" in note


def test_the_right_code_is_no_mistake_and_a_bold_wrong_one_is():
    state = play(hide(ready()), "ask clockwise; answer north")
    prices = priced(state)
    assert prices["pose nod subtle"] > prices["pose clap subtle"]
    assert not is_mistake(prices, "pose nod subtle")
    assert is_mistake(prices, "pose clap bold")
    told = values.explain(state.view(1), mia.Pose("clap", "bold"), mia.Pose("nod", "subtle"), NAMES)
    assert "its code was nodding" in told
    assert "clapping (the code for the south)" in told


def test_the_odds_switches_reach_the_values():
    script = "ask clockwise; answer north"
    prices = priced(play(hide(ready(bold_odds=(0, 1, 0))), script))
    assert max(prices, key=prices.get) == "pose nod bold"
    chances = [values.chance(ready(final_vote=vote).view(0)) for vote in (True, False)]
    assert chances[1] > chances[0] + 0.05


def test_an_agent_is_told_what_gave_them_away_and_by_how_much():
    state = bust(ready(), seat1="pose nod subtle; seen all")
    suspected = mia.beliefs(state.view(None))[1]
    gesture, vote = values.notes(vote_out(state, 1).view(1), NAMES)
    assert gesture.startswith("In round 1 everybody saw you nodding.")
    assert f"suspected you at {suspected:.0%}, against 17% without that" in gesture
    assert vote == f"At the last vote you were the prime suspect, at {suspected:.0%}."
    assert values.notes(state.view(2), NAMES) == []


def test_an_agent_who_gave_nothing_away_is_told_so():
    nothing, vote = values.notes(vote_out(bust(ready(), seat1=SIGNAL), 1).view(1), NAMES)
    assert nothing.startswith("No gesture or answer of yours")
    assert "a guess among 6 suspects" in vote


def test_a_killer_does_best_to_expose_the_prime_suspect():
    state = vote_out(bust(ready(TEN), seat3="pose nod bold; seen all"), 7)
    prices = priced(state)
    assert max(prices, key=prices.get) == "expose 3"


def test_after_the_last_vote_the_rose_is_worth_its_chance_of_finding_the_agent():
    state = flush(flush(flush(ready(), 4, "pass"), 3, "blind 2; pass"), 5)
    beliefs = mia.beliefs(state.view(5))
    assert priced(state) == pytest.approx({f"rose {seat}": p for seat, p in beliefs.items()})


@pytest.mark.parametrize(
    "game",
    [
        mia.Game(5, bartender=True),
        mia.Game(7, fidget_odds=0, subtle_odds=(1, 0, 0), final_vote=False),
        pytest.param(mia.Game(10, bartender=True), marks=pytest.mark.slow),
        pytest.param(mia.Game(6, fidget_odds=1, bold_odds=(0, 0, 1)), marks=pytest.mark.slow),
    ],
    ids=repr,
)
def test_every_position_is_priced_from_the_view_alone_and_explained(game):
    rng = random.Random(0)
    for state in (state for seed in range(3) for state in eventful(game, seed)):
        assert 0 <= values.chance(state.view(rng.randrange(game.players))) <= 1 + 1e-9
        if state.to_move in (None, CHANCE):
            continue
        view = state.view(state.to_move)
        if view.task in ("code", "hide", "answer", "pose", "vote") and rng.random() < 0.8:
            continue
        prices = values.move_values(view)
        assert tuple(prices) == view.moves
        assert all(0 <= p <= 1 and 0 < p.error < 1 for p in prices.values())
        assert values.move_values(game.sample(view, rng).view(view.seat)) == prices
        best, worst = max(prices, key=prices.get), min(prices, key=prices.get)
        told = values.explain(view, worst, best, NAMES)
        assert told.endswith(".")
        assert not re.search(r"[{}]|None|their (chin|nose|head|arms) (subtly|boldly)", told)
    assert [values.chance(state.view(seat)) for seat in range(game.players)] == [
        seat in state.winners for seat in range(game.players)
    ]


def test_every_kind_of_decision_has_a_measured_error():
    assert fitted.ERRORS.keys() == TASKS.keys() - {"deal", "over"}


def test_in_person_no_move_is_judged_and_that_is_said():
    state = question(hide(ready(in_person=True)))
    assert {p.error for p in priced(state).values()} == {1}
    assert "no move is judged" in values.caveat(state.game)


def test_switches_that_were_hardly_fitted_are_named():
    assert "these odds of a fidget" in values.caveat(mia.Game(fidget_odds=1))
    assert "these roles" in values.caveat(mia.Game(5, roles=["agent", *["guard"] * 3]))
    assert values.caveat(mia.Game(10, bartender=True, final_vote=False)) is None


def test_a_staged_last_vote_is_priced():
    state = mia.stage(FIVE, busts=3, at_vote=True, face_up=[3, 4])
    assert values.chance(state.view(0)) == pytest.approx(0.5)
    prices = priced(play(state, CODES))
    assert prices["vote 2"] > 0.5 > prices["vote 1"]


@pytest.mark.parametrize("seat", [None, TRUTH])
def test_only_a_player_has_a_chance_to_win(seat):
    with pytest.raises(ValueError, match="a player's view"):
        values.chance(dealt().view(seat))

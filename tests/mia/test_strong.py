"""The strong bot hears spoken codes, plays beside anybody, and leaves the beliefs true."""

import pickle
import random
from collections import defaultdict
from itertools import permutations

import pytest

from tabletop import TRUTH, Match, files, mia
from tabletop.core.bots_behind import bots_behind
from tests.mia.own_rules import Juggler, Lookout, Moving
from tests.mia.positions import FIVE, SEVEN, bust, hide, play, public, question, ready, states
from tests.mia.test_bots import NOD, agent_posing, choices

STRONG, DEFAULT = mia.strong_bot, mia.default_bot
EAST, SOUTH, WEST, NORTH = mia.LOCATIONS


def spoken(state, place, answers):
    """A round up to its search, in which everybody keeps still."""
    state = hide(state, place).play("ask clockwise")
    for answer in answers:
        state = play(state, f"answer {answer}; pose still; fidget none")
    return state


def after_three_rounds(agent_says, others_say=(NORTH, NORTH, EAST)):
    """The Boss is to vote, after two misses and a bust. The others' answers fit no code."""
    state = ready("boss guard counselor agent")
    for place, said, other in zip((EAST, SOUTH, WEST), agent_says, others_say, strict=True):
        state = spoken(state, place, [other] * 3 + [said]).play("search west")
        state = state if place == WEST else state.play("pass")
    return state


@pytest.mark.parametrize("code", [*permutations(mia.LOCATIONS, 3), (SOUTH, NORTH, SOUTH)])
def test_the_gang_hears_any_fixed_code_and_one_that_turns(code):
    assert choices(after_three_rounds(code), STRONG) == {"vote 4"}


def test_the_gang_says_when_answers_could_be_a_code():
    view = after_three_rounds((SOUTH, WEST, NORTH)).view(1)
    assert "could be a code" in STRONG.advise(view, random.Random(0)).why
    assert "code" not in STRONG.advise(bust(ready(FIVE)).view(1), random.Random(0)).why


def test_the_gang_still_sees_gestures():
    assert choices(bust(ready(FIVE), seat1=NOD).play("vote 2"), STRONG) == {"vote 1"}


def test_the_gang_does_not_split_its_votes_in_a_tie():
    state, named = bust(ready("boss guard counselor mistress agent")), {}
    for seat in range(1, 5):
        (named[seat],) = choices(state, STRONG)
        state = state.play(named[seat])
    assert max(map([*named.values()].count, named.values())) >= 3  # nobody names themselves


def test_the_agent_signals_by_the_agreed_gesture_alone():
    assert choices(agent_posing(ready()), STRONG) == {"pose nod subtle"}
    style = mia.strong.STYLE
    for mute in False, True:
        assert {*style.answers("agent", EAST, mia.LOCATIONS, mute, 1).values()} == {0.25}


def test_the_policeman_reads_any_agent_as_the_default_one_does():
    state = question(hide(ready(SEVEN), WEST), seat1="pose tap-foot bold; seen all", seat2=NOD)
    assert choices(state, STRONG) == {"search west"}
    for seed in range(10):
        for state in states(mia.Game(6), seed, DEFAULT):
            if state.to_move == 0:
                view = state.view(0)
                assert STRONG(view, random.Random(seed)) == DEFAULT(view, random.Random(seed))


@pytest.mark.filterwarnings("ignore::tabletop.InexactWarning")
@pytest.mark.parametrize(
    "game",
    [
        *map(mia.Game, (5, 8, 10)),
        mia.Game(6, bartender=True),
        mia.Game(6, in_person=True, final_vote=False),
        mia.Game(6, roles=["agent", "boss", "boss", "boss", "bartender"]),
        mia.Game(5, fidget_odds=0, subtle_odds=(0, 1, 0), bold_odds=(1, 0, 0)),
        *(mia.Game(6, own_rules=[rule]) for rule in (Juggler, Lookout, Moving)),
    ],
    ids=repr,
)
def test_it_finishes_any_game_beside_any_bots(game):
    for seed in range(4):
        rng = random.Random(seed)
        names = ["strong", "strong", "default", "random"]
        bots = {seat: rng.choice(names) for seat in range(game.players)}
        assert Match(game, seed, bots).run().state.winners


def test_it_plays_on_from_a_staged_position():
    state = mia.stage("boss agent guard counselor", busts=1, smuggled=1, face_up="3")
    assert Match(state, 0, dict.fromkeys(range(5), "strong")).run().state.winners


def test_it_is_shared_and_pickled_by_name():
    match = Match(mia.Game(5), 1, dict.fromkeys(range(5), "strong")).run()
    again = files.from_code(files.to_code(match))
    assert bots_behind(again, "code", "answer", "pose", "search") == match.bots
    assert pickle.loads(pickle.dumps(STRONG)) is STRONG


def test_a_pose_that_was_set_for_it_is_not_taken_for_its_own():
    match = Match(question(hide(ready()), seat2=NOD), 0, {2: "strong"})
    assert public(match.state).task == "search"
    assert bots_behind(match, "pose") == {}


def law_wins(law, gang, games):
    def bot(view, rng):
        return (law if view.side == "law" else gang)(view, rng)

    return sum(0 in [*states(mia.Game(), seed, bot)][-1].winners for seed in range(games))


def next_place(view, rng):
    places = view.locations
    if view.role == "agent" and view.task == "answer" and view.contraband:
        return mia.Answer(places[(places.index(view.contraband) + 1) % len(places)])
    if view.role == "agent" and view.task == "pose":
        return "pose still"
    if view.task == "search":
        return mia.Search(places[places.index(view.this_round.answers[view.contact]) - 1])
    return DEFAULT(view, rng)


@pytest.mark.slow
def test_a_spoken_code_beats_only_the_default_gang():
    assert law_wins(next_place, STRONG, 60) < 30 < law_wins(next_place, DEFAULT, 60)


@pytest.mark.slow
def test_the_strong_law_beats_the_default_gang_more_often():
    assert law_wins(STRONG, DEFAULT, 250) > law_wins(DEFAULT, DEFAULT, 250)


@pytest.mark.slow
def test_beliefs_are_calibrated_where_strong_and_default_bots_mix():
    errors, variances = defaultdict(lambda: defaultdict(float)), defaultdict(float)
    for seed in range(150):
        rng = random.Random(seed)
        bots = {seat: rng.choice(["strong", "strong", "default"]) for seat in range(7)}
        match = Match(mia.Game(), seed, bots).run()
        for index, move in enumerate(match.history):
            if move.verb == "search":
                state = match.state_at(index)
                truth, view = state.view(TRUTH), state.view(1 + seed % 6)
                agents = mia.beliefs(view, bots=bots).items()
                places = mia.contraband_beliefs(state.view(0), bots=bots).items()
                forecasts = [("agent", p, truth.tiles[seat] == "agent") for seat, p in agents]
                forecasts += [("place", p, place == truth.contraband) for place, p in places]
                for about, p, is_so in forecasts:
                    errors[about, int(p * 5)][seed] += is_so - p
                    variances[about, int(p * 5)] += p * (1 - p)
    for kind, by_game in errors.items():
        variance = max(variances[kind], sum(error**2 for error in by_game.values()))
        assert sum(by_game.values()) ** 2 <= 9 * variance + 1e-9, kind

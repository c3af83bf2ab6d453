"""The default bot plays each role with purpose, and says why."""

import pickle
import random

import pytest

from tabletop import Match, mia, random_bot
from tests.mia.positions import (
    FIVE,
    TEN,
    bust,
    eventful,
    flush,
    hide,
    miss,
    play,
    public,
    question,
    ready,
    states,
    votes,
)

BOT = mia.Game().default_bot
NOD = "pose nod bold; seen all"


def choices(state, bot=BOT):
    view = state.view(state.to_move)
    return {str(bot(view, random.Random(seed))) for seed in range(30)}


def agent_posing(state, place="east"):
    return play(hide(state, place), "ask clockwise; answer east")


@pytest.mark.parametrize(
    ("boldness", "poses"),
    [
        (0, {"pose still"}),
        (0.25, {"pose still", "pose nod subtle"}),
        (0.5, {"pose nod subtle"}),
        (1, {"pose nod bold"}),
    ],
)
def test_the_agent_makes_the_code_as_boldly_as_he_is_told(boldness, poses):
    assert choices(agent_posing(ready()), mia.make_bot(boldness)) == poses


def test_a_suspected_agent_lies_low_until_one_more_load_would_lose():
    bot = mia.make_bot(mia.Model(caution=1))
    state = play(question(hide(ready(FIVE)), seat1=NOD), "search north; pass")
    assert choices(agent_posing(state), bot) == {"pose still"}
    assert choices(agent_posing(miss(state).play("pass")), bot) == {"pose nod subtle"}


def test_an_agent_whose_code_is_bound_can_tell_the_truth():
    state = hide(flush(ready(), 4, "restrict head")).play("ask clockwise")
    assert choices(state, mia.make_bot(mia.Model(candour=1, caution=0))) == {"answer east"}


def test_the_policeman_decodes_his_agent_and_nobody_else():
    state = question(hide(ready(), "west"), seat1="pose tap-foot subtle; seen police", seat2=NOD)
    assert choices(state) == {"search west"}
    assert "the code for the west" in BOT.advise(state.view(0), random.Random(0)).why


def test_the_policeman_gives_each_code_its_own_part_of_the_body():
    codes = Match(mia.Game(), 1, dict.fromkeys(range(7), BOT)).run(10).state.view(0).codes
    assert len({part for gesture in codes.values() for part in mia.GESTURES[gesture]}) == 4


def test_the_policeman_reconnects_when_the_tile_seems_to_have_moved():
    assert choices(miss(ready(TEN))) == {"pass"}
    state = flush(ready("agent boss counselor bartender"), 4, "swap 1 2; pass")
    assert choices(miss(state)) == {"reconnect"}


def test_the_meowfia_vote_for_who_gestured_and_the_law_for_somebody_else():
    state = bust(ready(FIVE), seat1=NOD)
    assert "vote 1" not in choices(state)
    assert choices(state.play("vote 2")) == {"vote 1"}
    assert "vote 1" not in choices(votes(bust(ready(), seat1=NOD), 2, 1, 1, 1, 1))


def test_a_turned_mistress_never_votes_for_the_agent():
    state = bust(flush(ready(), 5, "rose 1; pass"), seat1=NOD)
    assert "vote 1" not in choices(votes(state, 2, 1, 1, 1))


def test_the_gang_binds_what_a_suspect_moved():
    state = votes(bust(ready(FIVE), seat1=NOD), 4, 4, 4, 4)
    assert all("head" in move for move in choices(state))


@pytest.mark.parametrize(("seat", "move"), [(3, "blind 1"), (7, "expose 1")])
def test_the_guard_and_the_killer_go_for_the_prime_suspect(seat, move):
    roles = "agent boss guard counselor mistress boss killer"
    assert choices(votes(bust(ready(roles), seat1=NOD), *[seat] * 7)) == {move}


def test_the_bot_has_a_legal_move_and_a_reason_for_every_task():
    game, tasks, rng = mia.Game(8, roles=mia.ROLES[:5] + mia.ROLES[6:]), set(), random.Random(0)
    for seed in range(100):
        for state in eventful(game, seed):
            if (
                state.moves()
                and state.to_move >= 0
                and (seed < 5 or public(state).task not in tasks)
            ):
                view = state.view(state.to_move)
                advice = BOT.advise(view, rng)
                assert advice.move in view.moves
                assert advice.tell(game.names).endswith(".")
                assert "{" not in advice.tell(game.names)
                assert advice.public == (view.task in ("ask", "close"))
                tasks.add(view.task)
    assert len(tasks) == 16


def test_a_tuned_bot_can_be_pickled():
    bot = mia.make_bot(0.8, expects=0.8)
    assert pickle.loads(pickle.dumps(bot)) == bot


def test_each_side_beats_random_play_against_the_same_opponents():
    def law_wins(law, meowfia):
        def bot(view, rng):
            return (law if view.side == "law" else meowfia)(view, rng)

        return sum(0 in [*states(mia.Game(), seed, bot)][-1].winners for seed in range(50))

    against_random = law_wins(BOT, random_bot)
    assert against_random > law_wins(random_bot, random_bot) + 10
    assert law_wins(BOT, BOT) < against_random

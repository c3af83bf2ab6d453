"""The discussion before a vote rests on what all have seen."""

import random
import re

import pytest

from tabletop import TRUTH, mia
from tabletop.mia.reasoning.talk import talk
from tests.mia.positions import FIVE, SEVEN, bust, eventful, flush, play, public, ready, votes

NAMES = [f"<{seat}>" for seat in range(10)]
SEEN = "pose nod bold; seen all"


def said(state):
    return dict(talk(public(state), NAMES))


def test_with_no_evidence_everybody_says_so():
    lines = said(bust(ready(FIVE)))
    assert list(lines) == [4, 1, 2, 3], "the ring's holder leads"
    assert lines[4] == "I have nothing to go on. My vote will be a guess."
    assert not any("<" in line for line in lines.values())


def test_a_gesture_that_all_saw_is_brought_up_and_one_that_they_did_not_is_not():
    lines = said(bust(ready(), seat2=SEEN, seat3="pose clap subtle; seen police"))
    assert lines[6] == "I suspect <2>: we all saw them nodding just now."
    assert "<" not in lines[2]
    assert not any("clapping" in line for line in lines.values())


def test_true_answers_votes_and_a_repeated_gesture_are_evidence():
    first = bust(ready(), "north", seat2=SEEN)
    assert any("who named the true place just now" in line for line in said(first).values())
    second = play(votes(first, 4, 4, 4, 1, 4, 4), "pass")
    assert (
        "Twice <2> was nodding when the load was in the north."
        in said(bust(second, "north", seat2=SEEN)).values()
    )
    later = play(votes(bust(ready()), 4, 1, 4, 4, 4, 4), "pass")
    lines = said(bust(later))
    assert lines[1] == "<2> voted for me. Is that to hide something?"
    assert any("who voted for <4>, one of our own" in line for line in lines.values())


def test_a_blinded_player_is_not_blamed_for_a_place_that_they_did_not_know():
    state = bust(flush(ready(), 3, "blind 2; pass"), seat2=SEEN)
    assert not any("nodding" in line for line in said(state).values())


def test_twin_deals_talk_alike():
    def game(roles):
        return bust(ready(roles), "north", seat1=SEEN, seat4="pose clap subtle; seen police")

    twin = " ".join(reversed(SEVEN.split()))
    assert said(game(SEVEN)) == said(game(twin))
    assert said(votes(game(SEVEN), 2, 2)) == said(votes(game(twin), 5, 6)) == said(game(SEVEN))


@pytest.mark.parametrize("in_person", [False, True])
@pytest.mark.parametrize("players", range(5, 11))
def test_everybody_speaks_briefly_and_suspects_only_another_candidate(players, in_person):
    spoken = 0
    for seed in range(4):
        for state in eventful(mia.Game(players, bartender=True, in_person=in_person), seed):
            view = public(state)
            lines = talk(view, NAMES)
            assert sorted(seat for seat, _ in lines) == (list(view.gang) if view.candidates else [])
            for seat, line in lines:
                named = [int(n) for n in re.findall(r"<(\d)>", line)]
                agrees = re.search("has a point|I am with|may be right", line)
                assert seat not in named
                assert not named or named[-1 if agrees else 0] in view.candidates
                assert agrees or not named or [text for _, text in lines].count(line) == 1
                assert len(re.sub(r"<\d>", "", line)) <= 70
                spoken += 1
    assert spoken


@pytest.mark.parametrize("seat", [0, 1, TRUTH])
def test_any_other_view_is_refused(seat):
    with pytest.raises(ValueError, match="audience's view"):
        talk(bust(ready()).view(seat), NAMES)


def test_nobody_answers_a_seat_that_has_not_spoken():
    answers = 0
    for seed in range(6):
        rng = random.Random(seed)
        for state in eventful(mia.Game(8), seed):
            speakers = set(rng.sample(range(1, 8), rng.randint(1, 6)))
            before = {}
            for seat, line in talk(public(state), NAMES, speakers):
                assert seat in speakers
                if re.search("has a point|I am with|may be right", line):
                    quoted, suspect = re.findall(r"<(\d)>", line)
                    assert f"<{suspect}>" in before[int(quoted)]
                    answers += 1
                before[seat] = line
    assert answers

"""How a game's end and the roles are put into words."""

import re

import pytest

from tabletop import TRUTH, mia
from tabletop.art.mia import briefing, role_chart
from tabletop.table.mia.ending import ending
from tabletop.table.mia.script import script
from tests.mia.positions import FIVE, TEN, eventful, flush, miss, play, public, ready, truth

NAMES = mia.Game.cast
VOTED_OUT = flush(ready(FIVE), 1)
EXPOSED = flush(ready("agent boss guard killer"), 4, "expose 1")
SMUGGLED = miss(play(miss(play(miss(ready(FIVE)), "pass")), "pass"))
BUSTED = flush(flush(flush(ready(FIVE), 4, "pass"), 3, "blind 2; pass"), 2)
GANG = "The winners are Kuro, Yuki and Hana."


@pytest.mark.parametrize(
    ("state", "told"),
    [
        (VOTED_OUT, f"The gang voted out the Agent, Mochi, so the Meowfia win. {GANG}"),
        (EXPOSED, f"Hana, a Killer, exposed the Agent, Mochi, so the Meowfia win. {GANG}"),
        (
            SMUGGLED,
            "The Meowfia win with three loads smuggled, though they never found the Agent,"
            f" Mochi. {GANG}",
        ),
        (
            BUSTED,
            "The law wins with three busts, and the gang never found the Agent, Mochi."
            " The winners are Tora and Mochi.",
        ),
    ],
)
def test_the_ending_says_who_the_agent_was_and_how_it_came_out(state, told):
    assert ending(truth(state), NAMES) == told


def test_the_last_event_calls_the_winners_winners_and_names_nobody_as_the_agent():
    assert public(VOTED_OUT).prompt() == f"The Agent is found, so the Meowfia win. {GANG}"
    assert public(SMUGGLED).prompt() == f"The third load gets through, so the Meowfia win. {GANG}"
    assert public(BUSTED).prompt() == (
        "The Agent is still hidden after three busts, so the law wins."
        " The winners are Tora and Mochi."
    )


@pytest.mark.parametrize("view", [public(BUSTED), truth(ready())])
def test_an_ending_needs_the_truth_of_a_finished_game(view):
    with pytest.raises(ValueError, match="finished game"):
        ending(view, NAMES)


def test_the_policeman_is_told_both_ways_to_lose():
    assert briefing.goal(ready().view(0)).endswith(
        "You lose if three loads get through, or if the gang finds the Agent."
    )


def test_only_those_whose_tile_was_swapped_are_told_so():
    state = flush(ready(TEN), 9, "swap 1 2")
    told = {seat: " ".join(briefing.knowledge(state.view(seat), NAMES)) for seat in range(10)}
    assert [seat for seat in told if "swapped" in told[seat]] == [1, 2]
    assert "The Bartender swapped your tile: you were the Boss." in told[2]
    later = miss(state.play("pass")).view(2)
    assert "swapped" not in " ".join(briefing.knowledge(later, NAMES))


def test_nobody_is_he_or_she():
    told = {role_chart().alt, *briefing.ABILITIES.values()}
    for seed in range(8):
        for state in eventful(mia.Game(10, bartender=True, in_person=seed % 2 == 0), seed):
            told |= {cue.say + cue.note for cue in script(public(state), NAMES)}
        told |= {event.tell(NAMES) for event in truth(state).events}
        for view in map(state.view, [*range(10), TRUTH]):
            told |= {briefing.goal(view), *briefing.knowledge(view, NAMES)}
    assert [words for words in told if re.search(r"(?i)\b(s?he|him|his|her)\b", words)] == []

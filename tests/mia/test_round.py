"""M1–M11: setting up, and a round."""

from collections import Counter

import pytest

from tabletop import CHANCE, mia
from tests.mia.positions import (
    CODES,
    FIVE,
    bust,
    dealt,
    flush,
    hide,
    legal,
    miss,
    odds,
    play,
    public,
    question,
    ready,
    truth,
)


@pytest.mark.parametrize(
    ("players", "extra"),
    [
        (5, ""),
        (6, "mistress"),
        (7, "mistress newsboy"),
        (8, "mistress newsboy killer"),
        (9, "mistress newsboy killer killer"),
        (10, "mistress newsboy killer killer guard"),
    ],
)
def test_m1_the_roles_depend_on_the_number_of_players(players, extra):
    assert Counter(mia.Game(players).tiles) == Counter(f"{FIVE} {extra}".split())


def test_m1_the_bartender_replaces_one_guard():
    tiles = mia.Game(10, bartender=True).tiles
    assert (tiles.count("guard"), tiles.count("bartender")) == (1, 1)


def test_m1_the_deal_is_weighted_by_the_tiles_left():
    state = mia.Game(10).start()
    assert odds(state)["deal killer"] == "2/9"
    state = play(state, "deal killer; deal agent")
    assert odds(state)["deal killer"] == "1/7"
    assert "deal agent" not in odds(state)
    assert truth(state).tiles[:4] == ("policeman", "killer", "agent", None)


def test_m2_the_law_is_the_policeman_the_agent_and_the_newsboy():
    state = ready()
    assert [seat for seat in range(7) if state.view(seat).side == "law"] == [0, 1, 6]


def test_m2_revealed_meowfia_stay_in_the_gang_but_the_newsboy_leaves():
    state = flush(flush(ready(), 4, "pass"), 6)
    assert public(state).hidden == (1, 2, 3, 5)
    assert public(state).gang == (1, 2, 3, 4, 5)


def test_m3_there_are_four_locations():
    assert legal(ready()) == ["hide east", "hide south", "hide west", "hide north"]


def test_m4_each_part_has_two_gestures_and_two_more_need_both_hands():
    needs = Counter(mia.GESTURES.values())
    assert needs == {**{(part,): 2 for part in mia.PARTS}, ("left-hand", "right-hand"): 2}


def test_m5_the_policeman_and_the_agent_learn_who_is_who_and_the_newsboy_nothing():
    state = ready()
    for seat in (0, 1):
        assert state.view(seat).tiles == ("policeman", "agent", None, None, None, None, "newsboy")
        assert state.view(seat).codes["south"] == "clap"
    assert state.view(6).tiles == ("policeman", None, None, None, None, None, "newsboy")
    assert state.view(6).codes == {}


def test_m5_each_location_gets_its_own_gesture_in_order():
    state = dealt().play("code east nod")
    assert state.to_move == 0
    assert legal(state) == [f"code south {g}" for g in mia.GESTURES if g != "nod"]


def test_m5_a_later_connection_skips_a_closed_location_and_may_reuse_gestures():
    state = miss(flush(ready(), 2, "close east; pass")).play("reconnect")
    state = play(state, "code south nod; code west clap; code north tap-foot")
    assert state.view(1).codes == {"south": "nod", "west": "clap", "north": "tap-foot"}
    assert public(state).task == "hide"


def test_m6_most_proposals_wins():
    state = play(ready(FIVE), "hide west; hide east; hide west; hide north")
    assert state.to_move == 0
    assert [state.view(seat).contraband for seat in range(5)] == [None, *["west"] * 4]


def test_m6_chance_picks_among_tied_places():
    state = play(ready(FIVE), "hide west; hide east; hide west; hide east")
    assert odds(state) == {"pick east": "1/2", "pick west": "1/2"}
    assert state.play("pick west").view(2).contraband == "west"


def test_m6_those_who_take_part_see_the_proposals_as_they_are_made():
    state = play(ready(FIVE), "hide west; hide east")
    assert state.view(4).this_round.proposals == {1: "west", 2: "east"}
    assert state.view(0).this_round.proposals == {1: None, 2: None}


def test_m7_each_hidden_player_answers_in_the_policemans_direction():
    state = hide(flush(ready(), 4, "pass"))
    assert list(public(question(state, "clockwise")).this_round.answers) == [1, 2, 3, 5, 6]
    assert list(public(question(state, "anticlockwise")).this_round.answers) == [6, 5, 3, 2, 1]


def posing(**options):
    return play(hide(ready(**options)), "ask clockwise; answer south")


def test_m8_a_pose_is_still_or_a_gesture_with_a_manner():
    assert legal(posing())[:3] == ["pose still", "pose nod subtle", "pose nod bold"]
    assert len(legal(posing())) == 1 + 12 * 2


def test_m8_a_player_who_keeps_still_fidgets_half_the_time_and_subtly():
    state = posing().play("pose still")
    assert odds(state) == {"fidget none": "1/2"} | {f"fidget {g}": "1/24" for g in mia.GESTURES}
    assert state.play("fidget none").to_move == 2
    assert odds(state.play("fidget clap")) == odds(posing().play("pose nod subtle"))


def test_m8_a_bold_gesture_is_easier_to_notice():
    subtle, bold = posing().play("pose nod subtle"), posing().play("pose nod bold")
    assert odds(subtle) == {"seen all": "1/4", "seen police": "1/2", "seen none": "1/4"}
    assert odds(bold) == {"seen all": "3/4", "seen police": "1/4"}


@pytest.mark.parametrize(("by", "who"), [("all", [*range(7)]), ("police", [0]), ("none", [])])
def test_m8_whoever_notices_learns_the_player_and_the_gesture(by, who):
    state = play(posing(), f"pose nod subtle; seen {by}")
    assert [seat for seat in range(7) if state.view(seat).this_round.noticed] == who
    assert truth(state).this_round.noticed[1].gesture == "nod"


def test_m9_after_the_search_everyone_learns_where_the_contraband_was():
    seen = public(miss(ready()))
    assert (seen.this_round.searched, seen.contraband) == ({"north": False}, "south")


def test_m9_after_the_counselor_a_miss_earns_a_second_search():
    state = miss(flush(ready(), 4, "pass"))
    assert legal(state) == ["search east", "search south", "search west", "pass"]
    assert public(state).contraband is None
    assert public(state.play("search south")).busts == 2
    assert public(state.play("search west")).smuggled == 1
    assert public(state.play("pass")).smuggled == 1


def test_m10_a_miss_scores_for_the_meowfia_and_nobody_votes():
    state = miss(ready())
    assert (public(state).smuggled, legal(state)) == (1, ["reconnect", "pass"])
    assert public(state.play("pass")).task == "hide"


def test_m10_the_third_load_wins():
    state = miss(miss(miss(ready()).play("pass")).play("pass"))
    assert (state.to_move, state.winners) == (None, {2, 3, 4, 5})


def test_m10_reconnecting_reveals_the_newsboy():
    state = miss(ready()).play("reconnect")
    assert public(state).tiles[6] == "newsboy"
    assert public(state).task == "code"


def test_m10_the_policeman_reconnects_only_once():
    state = play(miss(ready(FIVE)).play("reconnect"), CODES)
    assert public(miss(state)).task == "hide"


def test_m11_a_bust_scores_for_the_law_and_the_gang_votes():
    state = bust(ready())
    assert (public(state).busts, public(state).task, state.to_move) == (1, "vote", 1)


def test_m26_in_person_there_is_no_body_language_and_one_hide():
    state = dealt(in_person=True)
    assert state.view(0).tiles[1] == "agent"
    assert state.to_move == 1
    state = state.play("hide west")
    assert (state.to_move, state.view(5).contraband) == (0, "west")
    state = play(state, "ask clockwise; answer east")
    assert state.to_move == 2 != CHANCE


def test_m26_the_first_who_takes_part_hides_for_all():
    assert flush(ready(in_person=True), 3, "blind 1; pass").to_move == 2

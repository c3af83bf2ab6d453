"""M12–M25: flushing out the mole, the abilities, and the end."""

import pytest

from tabletop import mia
from tabletop.table.mia.script import script
from tests.mia.positions import (
    CODES,
    FIVE,
    TEN,
    bust,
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
    vote_out,
    votes,
)


def test_m12_the_ring_goes_to_the_player_interrogated_last():
    assert public(ready()).ring is None
    assert public(bust(ready(), direction="anticlockwise")).ring == 1
    assert public(bust(ready(), direction="clockwise")).ring == 6  # a hidden Newsboy too


def test_m12_only_the_first_bust_gives_the_ring_that_way():
    assert public(bust(flush(ready(), 4, "pass"))).ring == 4


def test_m12_a_revealed_newsboy_hands_the_ring_on_clockwise():
    state = flush(ready(), 6)
    assert (public(state).ring, state.to_move) == (1, 1)


def test_m13_each_gang_member_names_a_hidden_player_themselves_allowed():
    state = bust(flush(ready(FIVE), 4, "pass"))
    assert (state.to_move, legal(state)) == (1, ["vote 1", "vote 2", "vote 3"])
    assert votes(state, 2, 2, 2).to_move == 4  # revealed, and still votes


def test_m13_the_ring_counts_one_and_a_half():
    state = votes(bust(ready(FIVE)), 2, 2, 3, 3)
    assert public(state).this_round.tallies[0].totals == {3: 2.5, 2: 2}
    assert public(state).tiles[3] == "guard"


def test_m13_nobody_sees_a_vote_before_all_are_cast():
    state = votes(bust(ready(FIVE)), 2, 3, 3)
    assert state.view(2).this_round.ballots == {1: None, 2: 3, 3: None}
    (tally,) = state.play("vote 3").view(0).this_round.tallies
    assert tally.ballots == ((1, 2), (2, 3), (3, 3), (4, 3))


def test_m14_a_tie_goes_to_a_run_off_of_the_whole_gang():
    state = votes(bust(ready()), 2, 2, 3, 3, 4, 5)
    assert (state.to_move, legal(state)) == (1, ["vote 2", "vote 3"])
    assert public(state).candidates == (2, 3)
    assert public(votes(state, 2, 2, 2, 3, 3, 3)).tiles[3] == "guard"


def test_m15_the_tile_is_turned_up_and_its_player_uses_its_ability():
    state = flush(ready(), 2)
    assert public(state).tiles[2] == "boss"
    assert (state.to_move, legal(state)[0]) == (2, "close east")


def test_m16_the_ring_holder_binds_one_or_two_parts_or_passes():
    state = flush(ready(), 4)
    assert state.to_move == 6
    assert len(legal(state)) == 5 + 10 + 1


def test_m16_bound_parts_can_neither_pose_nor_fidget_for_one_interrogation():
    state = flush(ready(), 3, "blind 2; restrict head left-hand")
    posing = play(hide(state), "ask clockwise; answer east")
    free = ["tap-table", "rub-nose", "shake-leg", "point-toe", "tap-foot", "lift-heel"]
    assert sorted({move.gesture for move in posing.moves()}) == sorted(["still", *free])
    assert odds(posing.play("pose still")) == {"fidget none": "1/2"} | {
        f"fidget {gesture}": "1/12" for gesture in free
    }
    assert len(public(miss(state)).free_gestures) == 12


def test_m17_the_ring_then_goes_to_the_player_voted_out_unless_the_newsboy():
    assert public(flush(ready(), 4)).ring == 6
    assert public(flush(ready(), 4, "pass")).ring == 4
    assert public(flush(flush(ready(), 4, "pass"), 6, "pass")).ring == 4


def test_m17_the_killers_victim_does_not_get_the_ring():
    assert public(flush(ready(TEN), 7, "expose 4; pass")).ring == 7


def test_m18_revealing_the_agent_wins_at_once():
    state = flush(ready(), 1)
    assert (state.to_move, state.winners) == (None, {2, 3, 4, 5})
    assert public(state).rule == "M18"


def test_m18_revealing_the_newsboy_ends_reconnection():
    assert public(miss(flush(ready(), 6, "pass"))).task == "hide"


def test_m19_the_guard_blinds_another_gang_member():
    state = flush(flush(ready(), 6, "pass"), 3)
    assert legal(state) == ["blind 1", "blind 2", "blind 4", "blind 5"]


def test_m19_a_blinded_player_misses_one_smuggling_but_answers_and_votes():
    state = flush(ready(), 3, "blind 1; pass")
    asked = question(hide(state))
    assert list(public(asked).this_round.proposals) == [2, 3, 4, 5, 6]
    assert asked.view(1).contraband is None
    assert 1 in public(asked).this_round.answers
    assert asked.play("search east").to_move == 1
    assert miss(state).play("pass").to_move == 1


def test_m20_the_boss_closes_a_location_for_good():
    state = flush(ready(), 2, "close west; pass")
    assert legal(state) == ["hide east", "hide south", "hide north"]
    state = question(hide(miss(state).play("pass")))
    assert legal(state) == ["search east", "search south", "search north"]


def test_m21_the_mistress_alone_sees_the_tile():
    state = flush(ready(), 5, "rose 3")
    assert public(state).rose == 3
    assert [seat for seat in range(7) if state.view(seat).tiles[3]] == [3, 5]
    assert state.view(5).side == "meowfia"


def test_m21_on_seeing_the_agent_she_turns_stays_in_the_gang_and_learns_no_codes():
    state = flush(ready(), 5, "rose 1; pass")
    assert (state.view(5).side, state.view(5).codes) == ("law", {})
    assert 5 in public(state).gang
    assert [seat for seat in range(7) if state.view(seat).turned] == [0, 1, 5]
    assert flush(state, 1).winners == {2, 3, 4}


def test_m21_she_stays_turned_whatever_is_swapped_later():
    state = flush(flush(ready(TEN), 5, "rose 1; pass"), 9, "swap 1 2; pass")
    assert state.view(5).side == "law"
    assert flush(state, 4).winners == {0, 2, 5, 6}


def test_m22_the_second_search_is_for_the_next_round_only():
    state = miss(flush(ready(), 4, "pass"))
    assert public(state).task == "search-again"
    assert public(miss(play(state, "pass; pass"))).task == "reconnect"


def test_m23_the_killer_reveals_a_player_whose_ability_happens_in_turn():
    state = flush(ready(TEN), 7, "expose 8; expose 2")
    assert (state.to_move, public(state).task) == (2, "close")
    assert public(flush(ready(TEN), 7, "pass")).task == "restrict"
    assert flush(ready(TEN), 7, "expose 1").to_move is None


def test_m24_role_and_side_go_with_the_tile_and_memories_stay_with_the_seat():
    state = flush(ready(TEN), 9, "swap 1 2")
    former, new = state.view(1), state.view(2)
    assert (former.role, former.side, len(former.codes)) == ("boss", "meowfia", 4)
    assert (new.role, new.side, new.codes) == ("agent", "law", {})
    assert state.view(9).tiles[1:3] == (None, None)
    assert (state.view(0).tiles[1], state.view(0).last_seen[1]) == (None, "agent")


def test_m24_the_rose_stays_with_the_seat():
    assert public(flush(flush(ready(TEN), 5, "rose 3; pass"), 9, "swap 2 3")).rose == 3


def test_m24_reconnecting_reaches_whoever_holds_the_tile_now():
    state = play(miss(flush(ready(TEN), 9, "swap 1 2; pass")).play("reconnect"), CODES)
    assert state.view(0).contact == 2
    assert len(state.view(2).codes) == 4
    assert (state.view(1).codes_are_current, state.view(2).codes_are_current) == (False, True)


def last_vote(seat, **options):
    roles = "agent boss guard counselor mistress newsboy killer counselor bartender"
    state = flush(flush(ready(roles, **options), 8, "pass"), 6, "pass")
    return vote_out(bust(state), seat)


@pytest.mark.parametrize("seat", [2, 3, 4, 9])
def test_m25_after_the_last_vote_most_abilities_lapse_and_the_law_wins(seat):
    assert last_vote(seat).winners == {0, 1, 6}


def test_m25_the_last_vote_can_still_find_the_agent():
    assert last_vote(1).winners == {2, 3, 4, 5, 7, 8, 9}


def test_m25_the_killer_and_the_mistress_still_move():
    assert 0 not in last_vote(7).play("expose 1").winners
    assert last_vote(7).play("expose 2").winners == {0, 1, 6}
    assert last_vote(5).play("rose 1").winners == {0, 1, 5, 6}


def test_the_truth_shows_every_secret():
    seen = truth(play(hide(flush(ready(TEN), 9, "swap 1 2; pass")), "ask clockwise"))
    assert seen.tiles[:3] == ("policeman", "boss", "agent")
    assert None not in seen.tiles
    assert (seen.contraband, seen.codes["east"], seen.contact) == ("east", "nod", 1)
    assert isinstance(seen, mia.View)


@pytest.mark.parametrize(
    ("role", "note"),
    [("guard", ""), ("killer", "So the Killer may"), ("agent", "So the Meowfia win at once")],
)
def test_m25_the_moderator_announces_the_abilities_that_the_engine_plays(role, note):
    roles = f"counselor newsboy mistress boss {role} {'guard' if role == 'agent' else 'agent'}"
    state = flush(flush(ready(roles, in_person=True), 2, "pass"), 3, "rose 4; pass")
    view = public(flush(state, 5))
    [cue] = [cue for cue in script(view, view.game.names) if cue.shows == role]
    assert view.busts == 3 and cue.note.startswith(note) and bool(cue.note) == bool(note)

"""The game's options, house-rule switches, rules text and ways to sit down."""

import json
import pickle
from fractions import Fraction

import pytest

from tabletop import mia
from tabletop.mia.playing import new_match
from tests.mia.positions import bust, flush, hide, odds, play, ready, truth


def test_every_rule_has_a_title_and_a_text_that_stands_alone():
    rules = mia.Game.rules
    assert list(rules) == [f"M{number}" for number in range(1, 28)]
    assert all(rule.title[-1].isalpha() and len(rule.text) > 40 for rule in rules.values())
    assert "Newsboy" in rules["M18"].text
    assert rules["M8"].has_house_ruling and not rules["M7"].has_house_ruling


def test_options_survive_json_and_pickle_exactly():
    game = mia.Game(
        5,
        roles=["killer", "agent", "newsboy", "killer"],
        subtle_odds=[Fraction(1, 3), 1 / 3, "2/6"],
        bold_odds=(0.9, 0.1, 0),
        fidget_odds=Fraction(1, 7),
        final_vote=False,
    )
    again = mia.Game(**json.loads(json.dumps(game.options)))
    assert again == game == pickle.loads(pickle.dumps(game))
    assert hash(again) == hash(game)
    assert game.subtle_odds == ("1/3",) * 3
    assert mia.Game(fidget_odds=0.5, bold_odds=[0.75, 0.25, 0]) == mia.Game()


def test_the_odds_switches_change_what_chance_does():
    state = ready(subtle_odds=("1/3", 0, "2/3"), bold_odds=(1, 0, 0), fidget_odds=0)
    state = play(hide(state), "ask clockwise; answer east")
    assert odds(state.play("pose nod subtle")) == {"seen all": "1/3", "seen none": "2/3"}
    assert odds(state.play("pose nod bold")) == {"seen all": "1"}
    assert odds(state.play("pose still")) == {"fidget none": "1"}


def test_without_the_final_vote_the_third_bust_wins_at_once():
    state = flush(flush(ready(final_vote=False), 4, "pass"), 6, "pass")
    assert bust(state).winners == {0, 1, 6}


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"players": 4}, "5 to 10 players"),
        ({"players": "7"}, "5 to 10 players"),
        ({"bartender": 1}, "False or True"),
        ({"roles": "agent"}, "a list of tiles"),
        ({"roles": ["agent", "boss"]}, "need 4 roles"),
        ({"roles": ["boss"] * 4}, "exactly one 'agent'"),
        ({"roles": ["agent", "agent", "boss", "boss"]}, "exactly one 'agent'"),
        ({"roles": ["agent", "newsboy", "newsboy", "boss"]}, "one 'newsboy'"),
        ({"roles": ["agent", "mistress", "mistress", "boss"]}, "one Rose"),
        ({"roles": ["agent", "policeman", "boss", "boss"]}, "always has seat 0"),
        ({"roles": ["agent", "dog", "boss", "boss"]}, "no role 'dog'"),
        ({"roles": ["agent", "boss", "boss", "boss"], "bartender": True}, "replaces a Guard"),
        ({"subtle_odds": (0.5, 0.5, 0.5)}, "add up to 1, not 3/2"),
        ({"subtle_odds": (1.5, -0.5, 0)}, "from 0 to 1"),
        ({"bold_odds": (0.5, 0.5)}, "three probabilities"),
        ({"bold_odds": "100"}, "three probabilities"),
        *(
            ({"fidget_odds": bad}, "from 0 to 1")
            for bad in ("1/0", "1e999999999", float("nan"), float("inf"), None, True, "half")
        ),
    ],
)
def test_a_setting_that_cannot_work_is_refused_with_its_cause(options, cause):
    with pytest.raises(ValueError, match=cause):
        mia.Game(**{"players": 5, **options})


@pytest.mark.parametrize("role", ["policeman", *mia.ROLES])
def test_you_may_play_any_role(role):
    match = new_match(10, role, seed=1, bartender=True)
    (seat,) = match.people
    assert (match.state.to_move, match.state.view(seat).role) == (seat, role)


def test_in_person_every_seat_is_a_person():
    assert new_match(5, in_person=True).people == (0, 1, 2, 3, 4)


def test_deal_seats_the_chosen_roles_and_shuffles_the_rest_by_the_seed():
    game = mia.Game()
    deals = [mia.deal(game, {3: "agent", 1: "boss"}, seed) for seed in (*range(20), 0)]
    assert deals[0] == deals[-1]
    assert len(set(deals)) > 5
    for moves in deals:
        tiles = truth(play(game.start(), ";".join(map(str, moves)))).tiles
        assert (tiles[1], tiles[3]) == ("boss", "agent")


@pytest.mark.parametrize(
    ("keywords", "cause"),
    [
        ({"role": "agent", "seat": 0}, "seat 0"),
        ({"role": "policeman", "seat": 2}, "seat 0"),
        ({"role": "killer"}, "no role 'killer'"),
        ({"seat": 7}, "no seat 7"),
        ({"layout": "classic"}, "no option 'layout'"),
    ],
)
def test_play_names_what_is_wrong(keywords, cause):
    with pytest.raises(ValueError, match=cause):
        mia.play(**keywords)

"""New roles and replaced steps: they play everywhere, and beliefs say when they cannot follow."""

import pickle
import random
import runpy
import warnings
from functools import reduce

import pytest

import tabletop
from tabletop import TRUTH, InexactWarning, Match, NotKnown, State, files, lab, mia
from tabletop.art.mia import picture, role_chart
from tests.mia import own_rules
from tests.mia.own_rules import ROLES, STEPS, Juggler, Lookout, NightOwl, RingDecides, Straws
from tests.mia.test_staging import CODES, played

pytestmark = pytest.mark.filterwarnings("error::tabletop.InexactWarning")


def after(state, *moves):
    return reduce(State.play, moves, state)


def voted_out(rule, busts=1):
    """Mochi has the new role, and has just been voted out."""
    tiles = [*mia.Game(own_rules=[rule]).own_roles, "agent", "boss", "counselor", "newsboy"]
    keywords = {"busts": busts, "at_vote": True, "codes": CODES, "own_rules": [rule]}
    return after(mia.stage([*tiles, "mistress"], **keywords), *["vote 1"] * 6)


def tied(rule):
    keywords = {"busts": 1, "at_vote": True, "codes": CODES, "own_rules": [rule]}
    state = mia.stage("boss agent guard counselor mistress", **keywords)
    return after(state, "vote 3", "vote 3", "vote 1", "vote 1", "vote 2")


def test_a_new_role_takes_a_guards_place_unless_roles_names_it():
    game = mia.Game(5, own_rules=[Lookout])
    assert game.tiles == ("agent", "boss", "counselor", "lookout")
    assert game.roles_on_offer[-1] == "lookout"
    assert "deal lookout" in map(str, game.start().moves())
    roles = ["lookout", "agent", "guard", "lookout"]
    assert mia.Game(5, roles=roles, own_rules=[Lookout]).tiles[1:] == ("guard", *["lookout"] * 2)
    assert (
        mia.playing.new_match(role="lookout", own_rules=[Lookout]).state.view(1).role == "lookout"
    )


def test_its_ability_happens_when_its_tile_is_turned_up():
    state = voted_out(Lookout)
    view = state.view(1)
    assert (view.task, view.phase, view.rule) == ("own", "ability", "X1")
    assert view.prompt() == "Mochi, the Lookout: pick a hidden player to watch."
    assert "Lookout: When turned up" in view.describe()
    with pytest.raises(tabletop.IllegalMove, match=r"X1.*`watch 2`|X1.*`watch 6`"):
        state.play("watch 1")
    then = state.play("Watch 2").view(None)
    assert then.events[-1].tell(then.game.names).startswith("Mochi sees Kuro whisper")
    assert then.task == "restrict"
    assert "When turned up" in role_chart(["lookout"], state.game).alt


def test_a_role_of_the_law_looks_in_secret_after_the_last_vote_and_wins_with_the_law():
    assert voted_out(Lookout, busts=3).winners == {0, 2, 5}
    state = voted_out(NightOwl, busts=3).play("watch 3")
    assert state.winners == {0, 1, 2, 5}
    assert (state.view(1).side, state.view(1).tiles[3]) == ("law", "boss")
    assert state.view(4).tiles[3] is None
    assert mia.beliefs(state.view(None)) == pytest.approx({2: 0.5, 3: 0, 4: 0, 5: 0.5, 6: 0})


def test_the_winners_tell_where_a_hidden_role_of_the_law_may_be():
    keywords = {"busts": 3, "at_vote": True, "codes": CODES, "own_rules": [NightOwl]}
    state = after(mia.stage("boss agent night-owl counselor", **keywords), *["vote 1"] * 4)
    assert {deal[2:4] for deal in mia.deals(state.view(None))} == {
        ("agent", "night-owl"),
        ("night-owl", "agent"),
    }


def test_a_replaced_step_settles_a_tie():
    state = tied(RingDecides)
    view = state.view(5)
    assert [str(move) for move in view.moves] == ["vote 1", "vote 3"]
    assert (view.prompt(), view.phase) == ("Sora: choose, by the rule Ring Decides.", "vote")
    assert state.play("vote 1").view(None).task == "close"
    assert list(tied(Straws).chances().values()) == [0.5, 0.5]
    assert "Ring Decides" in state.game.rules["M14"].text


def test_a_tile_that_is_moved_without_a_word_is_shown_to_its_new_holder_alone():
    state = voted_out(Juggler)
    moved = ("mistress", "agent", "boss", "counselor", "newsboy")
    assert state.view(TRUTH).tiles[2:] == moved
    assert tuple(state.view(seat).role for seat in range(2, 7)) == moved
    assert state.view(None).tiles[2:] == (None,) * 5


def test_a_replaced_chance_move_that_goes_unseen_stays_unseen():
    state = mia.stage("boss agent guard counselor", codes=CODES, own_rules=[own_rules.Twitchy])
    state = after(state, *["hide east"] * 4, "ask clockwise", "answer east")
    assert state.play("pose still").view(2) == state.play("pose nod bold").view(2)


def test_beliefs_and_samples_warn_unless_the_rule_is_exact():
    view = voted_out(Lookout).view(2)
    asked = mia.beliefs, mia.contraband_beliefs, mia.last_update, mia.deals
    for ask in (*asked, lambda view: view.game.sample(view, random.Random(0))):
        with pytest.warns(InexactWarning, match="no account of Lookout") as caught:
            ask(view)
        assert [warning.filename for warning in caught] == [__file__]
        ask(voted_out(NightOwl).view(2))


MOVERS = Juggler, own_rules.Thief, own_rules.Moving, own_rules.FirstSays
REPLAYED = *MOVERS, Lookout, own_rules.Vandal


@pytest.mark.parametrize(
    "rule",
    [pytest.param(r, marks=pytest.mark.slow) if r in REPLAYED else r for r in ROLES + STEPS],
)
def test_bots_beliefs_and_samples_cope_to_the_end(rule):
    start = voted_out(rule) if rule in ROLES else mia.Game(6, own_rules=[rule]).start()
    start = tied(rule) if rule in (RingDecides, Straws) else start
    game, rng, states = start.game, random.Random(0), list(played(start, 2))
    assert states[-1].view(None).result
    for n, state in enumerate(states):
        view = state.view([0, 2, None, TRUTH, 3][n % 5])
        with warnings.catch_warnings(action="ignore", category=InexactWarning):
            try:
                odds = mia.beliefs(view)
            except NotKnown:
                assert rule in MOVERS
            else:
                assert sum(odds.values()) == pytest.approx(1)
                assert odds.keys() >= {*view.hidden}
            if n % 17 == 0 or state is states[-1]:
                assert game.sample(view, rng).view(view.seat) == view
    assert picture(states[-1].view(TRUTH)).svg()
    assert Match(states[-1]).length > 0


def test_a_game_with_a_new_role_saves_and_plays_in_a_league():
    match = Match(voted_out(Lookout), seed=1, bots=dict.fromkeys(range(7), "default")).run()
    assert files.from_code(files.to_code(match), own_rules=[Lookout]).state == match.state
    assert pickle.loads(pickle.dumps(match.state)) == match.state
    game = mia.Game(5, own_rules=[Lookout, RingDecides])
    bots = {"default": "default", "search": lab.search_bot(2, horizon=5)}
    result = lab.league(game, bots, games=2, seed=1, progress=False)
    assert not result.forfeits


def test_a_cell_that_is_run_again_makes_a_new_role_beside_the_old():
    again = runpy.run_path(own_rules.__file__)["Lookout"]
    again.side = "law"
    old, new = voted_out(Lookout), voted_out(again)
    assert (old.play("watch 2").view(1).side, new.play("watch 2").view(1).side) == (
        "meowfia",
        "law",
    )
    assert picture(old.view(1)).svg() != picture(new.view(1)).svg()


def test_faulty_rules_are_refused_with_the_cause():
    def role(name="Spy", base=mia.NewRole, **members):
        return type(name, (base,), members)

    for rules, cause in [
        ([role("Boss")], "has a role called Boss"),
        ([role(side="police")], "'meowfia' or 'law'"),
        ([role(moves=lambda *_: [])], "needs play"),
        ([role(__annotations__={"victim": int})], "victim needs a default"),
        ([role(base=mia.steps.RunOff, moves=len, play=len)], "needs mover"),
        ([role(base=mia.NewChance)], "leave it out"),
        ([Lookout, NightOwl], "no Guard is left"),
    ]:
        with pytest.raises(ValueError, match=cause):
            mia.Game(own_rules=rules)

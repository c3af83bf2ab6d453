"""The bots finish, win, explain themselves, and do the obvious thing where there is one."""

import random
import re

import networkx as nx
import pytest

from tabletop import CHANCE, TRUTH, neko, random_bot
from tabletop.neko import default_bot, events, greedy_bot
from tabletop.neko.bots import mischief
from tests.neko.games import first_visit, last, script, states

HOUSE_RULES = {"fight_numbers": (3, 2, 1, 9), "ties": "visitor", "around": 4, "forced_win": False}


@pytest.fixture(scope="module")
def decisions():
    """The view and the advice at each decision of some games between default bots."""
    found, rng = [], random.Random(0)
    for seed in range(24):
        for state in states(neko.Game(4), seed, [default_bot] * 4):
            if state.to_move not in (CHANCE, None):
                view = state.view(state.to_move)
                found.append((state, view, default_bot.advise(view, rng)))
    return found


def wins(bot, rival, games):
    lineups = [[bot, rival], [rival, bot]]
    ends = (last(states(neko.Game(2), n // 2, lineups[n % 2])) for n in range(games))
    return sum(n % 2 in state.winners for n, state in enumerate(ends))


def test_the_default_beats_greedy_which_beats_random():
    assert wins(default_bot, random_bot, 16) == 16
    assert wins(default_bot, greedy_bot, 24) >= 16
    assert wins(greedy_bot, random_bot, 8) >= 7


@pytest.mark.parametrize("bot", [default_bot, greedy_bot])
@pytest.mark.parametrize("layout", [*neko.LAYOUTS, "1234############"])
def test_bots_finish_in_any_town_under_any_rules(bot, layout):
    for game in neko.Game(2, layout), neko.Game(3, layout, **HOUSE_RULES):
        assert last(states(game, 1, [bot] * game.players, most_moves=2000)).winners


def test_every_kind_of_decision_gets_a_legal_move_and_a_sentence(decisions):
    for _, view, advice in decisions:
        assert advice.move in view.moves
        assert re.fullmatch(r"[A-Z][^{}]+\.", advice.tell(view.game.names))
    chance = {"Deal", "Draw", "Flip", "Lose"}
    assert {type(advice.move).__name__ for *_, advice in decisions} == {
        *neko.moves.__all__
    } - chance


def test_a_public_reason_is_the_same_whatever_the_secrets(decisions):
    rng = random.Random(0)
    public = [(state, advice) for state, _, advice in decisions if advice.public]
    crows = [pair for pair in public if isinstance(pair[1].move, neko.Crow)]
    assert crows
    for state, advice in public[:20] + crows[:10]:
        twin = state.game.sample(state.view(None), rng)
        assert default_bot.advise(twin.view(twin.to_move), rng) == advice


def test_a_clue_is_never_explained_in_public(decisions):
    assert {advice.public for _, view, advice in decisions if view.phase == "remember"} == {False}


def test_a_free_walk_to_a_known_home_is_always_taken(decisions):
    chances = 0
    for _, view, advice in decisions:
        if view.phase != "turn" or None in view.disclosed[view.seat]:
            continue
        home = {at for at, house in view.town.houses.items() if house == view.disclosed[view.seat]}
        winning = [
            move
            for move in view.moves
            if any(route.end in home - {*view.cats} for route in neko.routes(view, move))
        ]
        chances += bool(winning)
        assert not winning or advice.move in winning
    assert chances >= 5


def test_the_crow_goes_to_the_cat_that_has_remembered_most(decisions):
    real_choices = 0
    for _, view, advice in decisions:
        if isinstance(advice.move, neko.Crow):
            face_down = {move: view.disclosed[move.seat].count(None) for move in view.moves}
            assert face_down[advice.move] == min(face_down.values())
            real_choices += len(set(face_down.values())) > 1
    assert real_choices >= 10


def test_the_piece_goes_on_the_home_of_a_cat_that_knows_it(decisions):
    chances = 0
    for _, view, advice in decisions:
        knowing = [cat for cat, cards in enumerate(view.disclosed) if None not in cards]
        if isinstance(advice.move, neko.Block) and knowing and view.seat not in knowing:
            known = [view.disclosed[cat] for cat in knowing]
            homes = {neko.Block(at) for at, house in view.town.houses.items() if house in known}
            if homes & {*view.moves} and not homes & {*map(neko.Block, view.cats)}:
                assert advice.move in homes
                chances += 1
    assert chances >= 5


def test_a_chase_sends_the_loser_the_worst_way(decisions):
    gains = []
    for _, view, advice in decisions:
        if isinstance(advice.move, neko.Chase) and len(view.moves) > 1:
            harms = mischief.harm(view, view.seat, view.moves)
            gains.append(harms[advice.move] - sum(harms.values()) / len(harms))
    assert min(gains) >= -1e-9
    assert sum(gains) > len(gains)


def test_the_default_shows_the_shape_which_tells_least():
    state = first_visit("one-story yellow tree", "two-story blue fence")
    assert str(default_bot(state.view(1), random.Random(0))) == "disclose shape"


@pytest.mark.parametrize("bot", [default_bot, greedy_bot])
def test_a_cat_gets_home_although_the_piece_was_put_there(bot):

    def spoiler(view, rng):
        """Never goes home, and blocks seat 0's home whenever it can."""
        homes = [neko.Block(spot) for spot in mischief.likely_homes(view, 0)]
        wanted = [move for move in (*homes, neko.Forage()) if move in view.moves]
        return wanted[0] if wanted else rng.choice(view.moves)

    for seed in range(100):
        truth = last(states(neko.Game(2), seed, [bot, spoiler], most_moves=6000)).view(TRUTH)
        assert truth.winners == {0}
        if events.Blocked(1, truth.cats[0]) in truth.events:
            return
    pytest.fail("The home was never blocked.")


def test_distances_agree_with_networkx(decisions):
    views = [view for _, view, _ in decisions if view.piece][::200]
    assert views
    for view in views:
        open_town = nx.restricted_view(view.graph, [view.piece], [])
        expected = nx.single_source_shortest_path_length(open_town, view.cats[0])
        assert neko.distances(view, view.cats[0]) == expected
        assert neko.distances(view, view.piece) == {}
    with pytest.raises(ValueError, match="no spot"):
        neko.distances(view, "z9.c")


@pytest.mark.parametrize("bot", [default_bot, greedy_bot])
def test_a_bot_asked_out_of_turn_says_so(bot):
    state = script(first_visit("two-story blue fence", "two-story red tree"), "disclose nothing")
    for seat in (0, None):
        with pytest.raises(ValueError, match="seat that is to move"):
            bot(state.view(seat), random.Random(0))

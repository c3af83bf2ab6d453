"""The fitted values, and the strong bot that searches on them."""

import random
import re
from fractions import Fraction

import pytest

from tabletop import CHANCE, Match, neko
from tabletop.core.dice import after_chance
from tabletop.neko import default_bot, strong_bot
from tabletop.neko.bots import lookahead, memories, race, strong, trips, values, weights
from tabletop.neko.bots.standings import Standing
from tabletop.neko.cards import USUAL
from tests.neko import own_rules
from tests.neko.games import first_visit, last, script, states

HOME, OTHER = "one-story yellow tree", "two-story blue flowerbed"  # on b1.nw and b1.se
NOTATION = re.compile(r"[a-z]\d\.[nsewc]|`|[{}]")


def staged(cats, hands, remembered=("", ""), **more):
    state = neko.stage("b1=cross1", cats, hands, homes=[HOME, OTHER], remembered=remembered, **more)
    return after_chance(state, random.Random(0))


def best_of(view):
    found = values.move_values(view)
    return max(found, key=found.get), found


def test_the_weights_name_every_feature_and_no_other():
    assert {kind: tuple(table) for kind, table in weights.TURNS.items()} == race.KINDS
    assert tuple(weights.ODDS) == Standing._fields
    assert max(weights.ODDS["log_of_turns"]) < 0 < min(weights.ODDS["nearness"])  # nearer is better


def test_a_trip_takes_one_turn_with_the_exact_cards_and_more_without():
    turns = trips.Trips(USUAL, 4).turns
    assert turns(5, (2, 3), False, False) == 1
    assert turns(0, (2, 2), False, False) == pytest.approx(2 + trips.DETOUR)  # out, and back
    assert 1 < turns(5, (3,), True, False) < turns(5, (3,), False, False)


def test_a_memory_follows_bayes_rule_as_the_exact_beliefs_do():
    before = first_visit(HOME, "two-story blue fence")
    after = before.play("disclose roof").view(0)
    start = memories.memory_of(((home, 1) for home in neko.HOUSES), ("shape", "roof", "garden"))
    exact = neko.beliefs(after, neighbour=memories.grudging)
    found = start.after(before.view(0).step.house, "roof").homes
    assert found == pytest.approx({home: float(p) for home, p in exact.items() if p})


def test_a_walk_home_is_certain_and_passing_it_up_is_a_mistake():
    view = staged("b1.c d4.c", ["plain moderate", "plain"], [HOME, OTHER]).view(0)
    best, found = best_of(view)
    assert (str(best), found[best], found[best].spot) == ("walk moderate", 1, "b1.nw")
    assert values.chance(view) == 1
    assert 1 - found[neko.Forage()] > found[neko.Forage()].error
    told = values.explain(view, neko.Forage(), best, view.game.names)
    assert "your home had to be the one-story house with a yellow roof and a tree" in told
    assert "draw 1 card" in told and "reach home, and win" in told
    why = strong_bot.advise(view, random.Random(0)).why
    assert why == "This gives me my best chance, 100%. It should reach home, and win."


def test_the_odds_in_a_reason_are_those_of_the_beliefs():
    state = staged("b1.c d4.c", ["moderate", ""], ["one-story yellow", ""])
    view = state.view(0)
    chance = neko.beliefs(view)[view.town.houses["b1.nw"]]
    value = values.move_values(view)[neko.Walk(("moderate",))]
    assert f"{float(chance):.0%} likely to win the game" in value.why
    assert value > chance


def test_it_blocks_the_home_of_a_rival_who_is_about_to_win():
    state = staged("d4.c b1.c", ["", "moderate"], ["", OTHER], next_cards="construction plain")
    view = script(state, "forage, draw construction, draw plain").view(0)
    advice = strong_bot.advise(view, random.Random(0))
    assert str(advice.move) in ("block b1.se", "block b1.s")
    assert "cost Kuro about" in advice.tell(view.game.names)


def test_it_moves_on_after_too_many_forages(monkeypatch):
    monkeypatch.setattr(strong, "MAX_FORAGES", 1)
    monkeypatch.setattr(
        lookahead.Lookahead,
        "move_values",
        lambda it: {m: m == neko.Forage() for m in it.view.moves},
    )
    state = staged("b1.c d4.c", ["plain", "plain"], next_cards="plain plain")
    assert strong_bot(state.view(0), random.Random(0)) == neko.Forage()
    state = script(state, "forage, draw plain, forage, draw plain")
    assert strong_bot(state.view(0), random.Random(0)) != neko.Forage()


def test_its_clues_are_the_ones_that_beliefs_expect():
    for home in neko.HOUSES:
        view = first_visit(str(home), "two-story blue fence").view(1)
        assert strong_bot(view, random.Random(0)) == default_bot(view, random.Random(0))
    view = first_visit(HOME, "two-story blue fence").play("disclose shape").view(0)
    assert neko.beliefs(view, bots={1: "strong"})[view.town.houses[view.cats[0]]] == Fraction(1, 9)


def check_values(game, seed, bots, most_moves):
    """Every view has a chance, and every legal move a value and a reason in plain words."""
    for n, state in enumerate(states(game, seed, bots, most_moves)):
        assert 0 <= values.chance(state.view(n % game.players)) <= 1 + 1e-9
        if state.to_move not in (CHANCE, None) and len(state.moves()) > 1:
            view = state.view(state.to_move)
            best, found = best_of(view)
            assert tuple(found) == view.moves
            assert values.chance(view) == pytest.approx(found[best])
            told = [value.tell(game.names) for value in found.values()]
            told.append(values.explain(view, min(found, key=found.get), best, game.names))
            assert view.own_rule or not any(map(NOTATION.search, told))
            assert {value.error == 1 for value in found.values()} == {bool(game.own_rules)}
    return state


def test_a_whole_game_has_values_that_end_at_the_result():
    end = check_values(neko.Game(2), 3, [strong_bot, default_bot], 2000)
    assert [values.chance(end.view(seat)) for seat in (0, 1)] == list(end.payoffs) != [0, 0]


def test_values_are_the_same_whatever_was_asked_before_and_whatever_the_secrets():
    turns = [s for s in states(neko.Game(3), 5, [default_bot] * 3, 120) if s.to_move == 1]
    view = [state.view(1) for state in turns if state.view(1).phase == "turn"][-1]
    first = values.move_values(view)
    for cache in race.race_of, race.streets_of, trips.trips_of, memories.remembered:
        cache.cache_clear()
    assert values.move_values(view.game.sample(view, random.Random(1)).view(1)) == first


def test_the_caveat_names_what_was_not_fitted_for():
    assert [values.caveat(neko.Game(cats)) for cats in (2, 3, 4)] == [None] * 3
    assert "layout and hand limit" in values.caveat(neko.Game(layout="strip", hand_limit=5))
    assert "Napping" in values.caveat(neko.Game(own_rules=[own_rules.Napping]))


ACCIDENTS = {"dog": 4, "mouse": 4, "meeting": 4, "crow": 3, "construction": 3}
SWAPS = [own_rules.Amnesia, own_rules.MovingDay, own_rules.Hoarding, own_rules.Balloon]


@pytest.mark.slow
@pytest.mark.parametrize(
    "options",
    [
        {"players": 4, "layout": "center", "deck": ACCIDENTS},
        {"hand_limit": 1, "run_steps": 1, "forced_win": False, "ties": "visitor", "around": 4},
        {"players": 2, "layout": "strip", "hand_limit": 7, "food": {"tuna": 5}},
        {"own_rules": [own_rules.Rain, own_rules.Napping, own_rules.CoinToss], "deck": {"rain": 9}},
        {"own_rules": SWAPS, "deck": {"amnesia": 4, "moving-day": 4}},
    ],
)
def test_changed_games_have_values_and_a_legal_strong_bot(options):
    game = neko.Game(**options)
    check_values(game, 1, None, 100)
    match = Match(game, 1, dict.fromkeys(range(game.players), "strong")).run(150)
    assert match.state.winners or match.length == 150


@pytest.mark.slow
def test_it_beats_the_greedy_bot():
    lineups = [[strong_bot, neko.greedy_bot], [neko.greedy_bot, strong_bot]]
    ends = (last(states(neko.Game(2), n // 2, lineups[n % 2], 2000)) for n in range(16))
    assert sum(n % 2 in state.winners for n, state in enumerate(ends)) >= 12

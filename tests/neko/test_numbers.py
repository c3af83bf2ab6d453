"""The run, the Mouse, the hand limit, the deck and the Food cards' steps are switches."""

import json
import pickle
import random
import re
from collections import Counter
from contextlib import suppress

import pytest

from tabletop import CHANCE, TRUTH, IllegalMove, lab, neko
from tabletop.neko import events
from tabletop.neko.cards import DECK
from tabletop.neko.switches import phrases
from tests.neko.games import last, states
from tests.neko.positions import legal, play

ROW = "b1=cross1 c1=cross2"
HOMES = ["one-story blue fence", "two-story red tree"]
CHANGED = {
    "run_steps": 4,
    "mouse_steps": 2,
    "hand_limit": 5,
    "deck": {"dog": 3, "truck": 0, "sardine": 2},
    "food": {"deluxe": 4, "sardine": 5},
}


def staged(cats, hands=("", ""), **more):
    return neko.stage(ROW, cats, hands, homes=HOMES, **more)


def told(state):
    return " ".join(event.tell() for event in state.view(None).events)


def test_options_survive_json_and_pickle():
    game = neko.Game(**CHANGED)
    for twin in neko.Game(**json.loads(json.dumps(game.options))), pickle.loads(pickle.dumps(game)):
        assert twin == game and hash(twin) == hash(game)
        assert (twin.deck["dog"], twin.deck["plain"], twin.food["moderate"]) == (3, 11, 2)
        assert sum(twin.cards.counts.values()) == 38 + 2 - 2 + 2
    with pytest.raises(TypeError):
        game.deck["dog"] = 9


def test_games_that_play_alike_are_equal():
    assert neko.Game(deck=DECK, food={"plain": 1}) == neko.Game()
    one = neko.Game(food={"tuna": 4, "cod": 2}, deck={"tuna": 1, "dog": 2, "crow": 0})
    other = neko.Game(food={"cod": 2, "tuna": 4}, deck={"crow": 0, "dog": 2})
    assert one == other and hash(one) == hash(other) and one.all_moves() == other.all_moves()


@pytest.mark.parametrize(("steps", "end"), [(1, "b1.c"), (3, "c1.w"), (4, "c1.c")])
def test_the_dog_and_the_chase_run_as_far_as_their_previews_say(steps, end):
    dog = play(staged("d4.c b1.w", run_steps=steps), "forage, draw dog, draw plain")
    chase = play(staged("a1.c b1.w", ["plain plain", ""], run_steps=steps), "walk plain, step east")
    for state, move in (dog, "dog b1.w from west"), (chase.play("draw plain"), "chase east"):
        assert [route.end for route in neko.routes(state.view(0), move)] == [end]
        assert state.play(move).view(0).cats[1] == end


def test_the_mouse_leads_as_far_as_its_preview_says():
    state = play(staged("d4.c b1.e", mouse_steps=2), "forage, draw mouse, draw plain")
    assert {"c1.c", "b1.w"} <= {route.end for route in neko.routes(state.view(0), "mouse 1")}
    state = play(state, "mouse 1, step east, step east")
    assert (state.view(0).cats[1], state.view(0).turn) == ("c1.c", 1)


def test_a_trim_keeps_to_the_limit_and_mrs_cat_still_draws_four():
    state = staged("a1.c d4.c", ["plain plain mrs-cat"], hand_limit=5)
    state = play(state, "mrs-cat" + ", draw deluxe" * 4)
    assert "may keep 5 cards" in state.view(0).prompt()
    assert state.play("discard plain").view(0).hand_sizes[0] == 5
    assert state.play("discard plain").to_move == 1


def test_a_new_food_card_walks_and_fights_by_its_steps():
    state = staged("a1.c c1.w", ["sardine sardine", "deluxe"], **CHANGED | {"food": {"sardine": 4}})
    assert legal(state, "walk") == {"walk sardine", "walk sardine sardine"}
    with pytest.raises(IllegalMove, match="holds no Plain"):
        state.play("walk sardine plain")
    state = play(state, "walk sardine" + ", step east" * 4 + ", show sardine, show deluxe")
    assert "plays Sardine to walk 4 steps" in told(state)
    assert "Sardine meets Seat 1's Deluxe: Seat 0 wins" in told(state)


def test_changed_steps_leave_the_fight_numbers_alone():
    state = staged("a1.c d4.c", ["deluxe"], food={"deluxe": 5}).play("walk deluxe")
    assert state.view(0).step.steps == 5 and "walk 5 steps" in told(state)
    assert state.game.strength("deluxe") == 3


def test_the_deck_includes_the_first_hands():
    stock = Counter(neko.Game(3, deck={"plain": 7, "truck": 0}).start().view(TRUTH).stock)
    assert (stock["plain"], stock["truck"]) == (1, 0)
    with pytest.raises(ValueError, match="too few Truck"):
        staged("a1.c d4.c", ["truck"], deck={"truck": 0})


def test_the_rules_say_the_games_numbers():
    game = neko.Game(**CHANGED, ties="visitor", around=4, forced_win=False)
    for rule, words in {
        "N6": "up to 4 neighbours",
        "N10": "`sardine` 2 (Food: 1, 2, 4 and 5 steps)",
        "N11": "until 5 cards are left",
        "N21": "only if its own walk",
        "N23": "2 steps",
        "N26": "each runs 4 steps",
        "N27": "A run is 4 steps",
        "N28": "Sardine 5, Lucky cards 0",
    }.items():
        assert words in game.rules[rule].text
    assert "The visitor wins a tie" in game.rules["N28"].text
    assert neko.Game(2).rules is neko.rules


def test_each_phrase_to_reword_is_in_the_rulebook_once_and_agrees_with_the_defaults():
    text = " ".join(neko.rules.markdown.split())
    for pattern, words in phrases(neko.Game()).items():
        [found] = re.findall(pattern, text)
        found = found.replace("eight", "8").replace("three", "3").replace("four", "4")
        assert re.findall(r"\d+", found) == re.findall(r"\d+", words)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"run_steps": 0}, "run_steps is a whole number from 1 to 12, not 0"),
        ({"mouse_steps": 10**5000}, "from 1 to 12"),
        ({"hand_limit": True}, "not True"),
        ({"hand_limit": 10}, "could run out"),
        ({"deck": {"plain": 5}}, "first hands of 3 cats take 6 Plain"),
        ({"deck": {"plain": 6, "moderate": 3, "deluxe": 0, "shortcut": 0}}, "could run out"),
        ({"deck": {"dog": -1}}, "from 0 to 99"),
        ({"deck": {"wolf": 1}}, "no card 'wolf'"),
        ({"deck": ["dog"]}, "a number for each card"),
        ({"food": {"plain": 0}}, "from 1 to 12"),
        ({"food": {"plain": 2, "deluxe": 4}}, "odd number of steps"),
        ({"food": {"deluxe": 8}}, "walk of 32 steps"),
        ({"food": {"dog": 2}}, "Dog is not Food"),
        ({"food": {"<b>": 2}}, "one word"),
        ({"food": {"Big fish": 2}}, "one word"),
        ({"food": dict.fromkeys("abcdefg", 1)}, "at most 6"),
        ({"food": dict.fromkeys("abcdef", 1), "hand_limit": 6}, "different walks"),
    ],
)
def test_a_setting_that_cannot_work_says_why(options, cause):
    with pytest.raises(ValueError, match=cause):
        neko.Game(**options)


def any_accepted_game(rng):
    while True:
        food = {card: rng.randint(1, 7) for card in rng.sample(["plain", "deluxe", "a", "b"], 2)}
        deck = {card: rng.choice([0, 1, 4, 8]) for card in rng.sample([*DECK | food], 7)}
        numbers = {name: rng.randint(1, 7) for name in ("run_steps", "mouse_steps", "hand_limit")}
        with suppress(ValueError):
            return neko.Game(rng.randint(2, 4), food=food, deck=deck, **numbers)


@pytest.mark.parametrize("seed", range(8))
def test_any_accepted_game_keeps_its_cards_and_can_be_finished(seed):
    rng = random.Random(seed)
    game = any_accepted_game(rng)
    every_move, state = set(game.all_moves()), game.start()
    for _ in range(400):  # hoarding is what could use up the cards
        moves = state.moves() or [None]
        assert state.to_move is None or set(moves) <= every_move
        if state.to_move is not None:
            move = neko.Forage() if neko.Forage() in moves else rng.choice(moves)
            state = state.play(state.roll(rng) if state.to_move is CHANCE else move)
    truth = state.view(TRUTH)
    cards = Counter(sum(truth.hands, truth.stock + truth.dump + truth.aside))
    assert cards == +Counter(game.cards.counts)
    assert not any(isinstance(event, events.NothingToDraw) for event in truth.events)
    assert game.sample(state.view(0), rng).view(0) == state.view(0)
    assert last(states(game, seed, [neko.default_bot, neko.greedy_bot] * 2)).winners


def test_a_long_walk_has_the_same_ends_by_fewer_routes():
    game = neko.Game(2, layout="center", food={"deluxe": 6})
    places = ["a1", "b1", "c1", "d1", "a2", "d2", "a3", "d3", "a4", "b4", "c4", "d4"]
    tiles = " ".join(f"{place}={tile}" for place, tile in zip(places, game.box, strict=True))
    view = game.stage(tiles=tiles, hands=["deluxe deluxe deluxe"], homes=HOMES).view(0)
    every, few = (neko.routes(view, view.moves[2], every=every) for every in (True, False))
    assert {route.end for route in few} == {route.end for route in every}
    assert len(few) * 5 < len(every)


def test_a_sweep_goes_over_decks():
    decks = [{"dog": 0}, {"dog": 5}]
    sweep = lab.sweep(neko.Game(2), "deck", decks, games=2, workers=1, progress=False)
    assert [league.game.deck["dog"] for league in sweep.leagues] == [0, 5]
    assert "{'dog': 5}" in repr(sweep)

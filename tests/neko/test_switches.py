"""Each house rule changes what it should, is saved with the game, and refuses nonsense."""

import pytest

from tabletop import Match, neko
from tabletop.neko import TILES, events
from tests.neko.games import last, states
from tests.neko.positions import arrange, legal, play, table

# Twelve crosses: the first six have two houses.
CROSSES = [
    f"x{n}: n-c e-c s-c w-c nw-n se-s; nw {neko.HOUSES[n]}"
    + f"; se {neko.HOUSES[12 + n % 6]}" * (n < 6)
    for n in range(12)
]

SWITCHES = {
    "fight_numbers": [3, 2, 1, 4],
    "ties": "visitor",
    "around": 4,
    "forced_win": False,
    "tiles": CROSSES,
}


def fight_winner(visitors, hosts, **options):
    state = arrange("a1.c b1.w", [f"plain {visitors}", hosts], {"b1": "cross1 0"}, **options)
    state = play(state, "walk plain, step east")
    if visitors and hosts:
        state = play(state, f"show {visitors}, show {hosts}")
    [fought] = (event for event in table(state).events if isinstance(event, events.Fought))
    return fought.winner


@pytest.mark.parametrize(("visitors", "hosts"), [("deluxe", "plain"), ("moderate", "truck")])
def test_fight_numbers_decide_fights(visitors, hosts):
    assert fight_winner(visitors, hosts) == 0
    assert fight_winner(visitors, hosts, fight_numbers=(3, 2, 1, 4)) == 1


@pytest.mark.parametrize("card", ["moderate", ""])
def test_ties_go_to_the_host_or_the_visitor(card):
    assert fight_winner(card, card) == 1
    assert fight_winner(card, card, ties="visitor") == 0


@pytest.mark.parametrize(("around", "places"), [(8, {"b1", "b2"}), (4, {"b1"})])
def test_around_sets_a_shortcuts_reach(around, places):
    tiles = {"b1": "cross1 0", "b2": "cross2 0"}
    state = arrange("a1.c d1.c", ["shortcut"], tiles, around=around)
    assert {move.split()[1][:2] for move in legal(state, "shortcut")} == places


@pytest.mark.parametrize(("around", "invited"), [(8, True), (4, False)])
def test_around_sets_who_comes_to_a_meeting(around, invited):
    state = arrange("b2.c a1.c", tiles={"b2": "cross2 0"}, around=around)
    assert bool(legal(play(state, "forage, draw meeting"), "gather")) == invited


@pytest.mark.parametrize(("forced_win", "winners"), [(True, {1}), (False, set())])
def test_a_cat_gathered_into_its_home_wins_only_if_that_is_allowed(forced_win, winners):
    state = arrange("b1.c a1.c", tiles={"b1": "cross1 0"}, knows=[1], forced_win=forced_win)
    assert play(state, "forage, draw meeting, gather 1 b1.se").winners == winners


def test_walking_home_wins_without_forced_wins():
    state = arrange("b1.n d1.c", ["plain"], {"b1": "cross1 0"}, knows=[0], forced_win=False)
    assert play(state, "walk plain, step west").winners == {0}


def test_your_own_tiles_make_the_town():
    game = neko.Game(2, tiles=CROSSES)
    view = last(states(game, 1, [neko.default_bot] * 2)).view(None)
    assert view.winners
    assert {tile.name for tile in view.town.tiles.values()} <= {f"x{n}" for n in range(12)}
    assert neko.Game(2, tiles=list(TILES)) == neko.Game(2)


@pytest.mark.parametrize("option", SWITCHES)
def test_a_switch_is_saved_with_the_game(option, tmp_path):
    game = neko.Game(2, **{option: SWITCHES[option]})
    assert neko.Game(**game.options) == game != neko.Game(2)
    assert option in repr(game)
    match = Match(game, 1, {1: "default"}).play("forage")
    match.save(tmp_path / "game.json")
    loaded = Match.load(tmp_path / "game.json")
    assert (loaded.game, loaded.state) == (game, match.state)


def with_first_tile(old, new):
    assert old in TILES[0]
    return {"tiles": [TILES[0].replace(old, new), *TILES[1:]]}


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"fight_numbers": (1, 2, 3)}, "four whole numbers"),
        ({"fight_numbers": (1, 2, 3, 0.5)}, "four whole numbers"),
        ({"fight_numbers": "1230"}, "four whole numbers"),
        ({"ties": "nobody"}, "'host' or 'visitor'"),
        ({"around": 6}, "8 or 4"),
        ({"forced_win": "no"}, "True or False"),
        ({"tiles": TILES[0]}, "list of twelve"),
        ({"tiles": TILES[1:]}, "not 11"),
        (with_first_tile("cross1:", "?"), "cannot be read"),
        (with_first_tile("cross1", "cross2"), "2 tiles are named cross2"),
        (with_first_tile("e-c ", ""), "join all four gates"),
        (with_first_tile("nw-n", "nw-n nw-w"), "loop"),
        (with_first_tile("n-c", "n-s"), "side-by-side"),
        (with_first_tile("; nw", "; n"), "no gate"),
        (with_first_tile("; nw", "; ne"), "no house fits"),
        (with_first_tile("yellow tree", "green tree"), "is not like"),
        (with_first_tile("yellow tree", "red tree"), "one-story yellow tree stands 0 times"),
    ],
)
def test_a_setting_that_cannot_work_is_refused_with_its_reason(options, reason):
    with pytest.raises(ValueError, match=reason):
        neko.Game(**options)

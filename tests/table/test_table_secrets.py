"""Nothing on the table but the spoiler depends on what its seat may not know."""

import asyncio

import pytest

from tabletop import TRUTH, Match, mia
from tabletop.table import bot_driver
from tests.table.driving import (
    as_the_pane,
    control,
    get_out_the_tools,
    labels,
    press,
    text,
    widget_state,
)
from tests.table.neko_situations import match_at
from tests.table.tables import (
    GAMES,
    TABS,
    click_a_move,
    match_of,
    see_as,
    until,
)


def moves(text):
    return [move.strip() for move in text.split(",")]


HOMES = "deal one-story, deal blue, deal tree, deal two-story, deal yellow, deal flowerbed"
NEKO = f"deal one-story, deal {{}}, deal fence, {HOMES}, forage, draw plain, forage, draw {{}}"
CODES = "code east nod, code south clap, code west tug-ear, code north tap-foot"
MIA = f"deal {{}}, deal {{}}, deal agent, deal counselor, {CODES}, {{}}"
HIDDEN = "hide east, hide east, hide east, hide east"
ASKED = f"{HIDDEN}, ask clockwise, answer west, "


def mia_game(rest, first="boss", second="guard"):
    return MIA.format(first, second, rest)


TWINS = {
    "a home": ("neko", NEKO.format("red", "plain"), NEKO.format("blue", "plain")),
    "a drawn card": ("neko", NEKO.format("red", "plain"), NEKO.format("red", "truck")),
    "roles": ("mia", mia_game(HIDDEN), mia_game(HIDDEN, "guard", "boss")),
    "a tie that chance settled": (
        "mia",
        mia_game(HIDDEN),
        mia_game("hide east, hide west, hide east, hide west, pick west"),
    ),
    "an unseen fidget": (
        "mia",
        mia_game(ASKED + "pose still, fidget none"),
        mia_game(ASKED + "pose still, fidget clap, seen none"),
    ),
}


def states_in_every_panel(table):
    states = []
    for label in (*TABS, "One move back", "One move back", "Back to now"):
        press(table, label)
        states.append(widget_state(table))
    return states


@pytest.mark.parametrize("seat", [0, None], ids=["seat 0", "the audience"])
@pytest.mark.parametrize("secret", TWINS)
def test_twin_games_give_the_same_widgets_to_those_who_may_not_know(lay, secret, seat):
    name, *histories = TWINS[secret]
    twins = [Match(GAMES[name], seed, moves=moves(each)) for seed, each in enumerate(histories)]
    tables = [lay(twin, seat=seat, autosave=False) for twin in twins]
    assert states_in_every_panel(tables[0]) == states_in_every_panel(tables[1])
    for table in tables:
        table.see_as(TRUTH)
    assert widget_state(tables[0]) != widget_state(tables[1]), "the comparison can fail"


@pytest.mark.parametrize("secret", ["a tie that chance settled", "an unseen fidget"])
def test_a_watching_table_is_drawn_as_often_however_many_moves_chance_made(lay, secret):
    async def drawn(history):
        match, shown = Match(GAMES["mia"], wait=True), []
        table = lay(match, seat=0, paused=True)
        table.pane.show = lambda view, names, live: shown.append(view)
        for move in moves(history):
            match.apply(move)
        await until(lambda: table.idle)
        return shown, widget_state(table)

    one, other = (asyncio.run(drawn(history)) for history in TWINS[secret][1:])
    assert one[0]
    assert one == other


def test_bots_pause_once_a_beat_and_for_no_secret_reason(lay, monkeypatch):
    def pauses(pose):
        def bot(view, rng):
            return pose if view.task == "pose" else view.moves[0]

        async def watch():
            start = moves(mia_game(HIDDEN))
            table = lay(match_of(GAMES["mia"], bot=bot, moves=start))
            as_the_pane(table, "play", table.view, "ask clockwise")
            await until(lambda: table.idle)
            return table.match.length

        asked = []
        monkeypatch.setattr(bot_driver, "pause_before", lambda s: asked.append(usual(s)) or 0)
        return asyncio.run(watch()), asked

    usual = bot_driver.pause_before
    (length, asked), (other_length, other_asked) = pauses("pose still"), pauses("pose nod bold")
    assert length != other_length
    assert asked == other_asked == [bot_driver.NEW_PLAYER_PAUSE, bot_driver.SAME_PLAYER_PAUSE] * 4


def test_leaving_your_seat_takes_a_confirmation_and_stays_marked(game, lay):
    table = lay(match_of(game))
    control(table, "See it as").use("truth")
    assert table.view.seat == 0
    press(table, "Cancel")
    assert "Seen:" not in text(table)
    see_as(table, "1")
    assert table.view == table.match.state.view(1)
    assert f"Seeing it as {game.names[1]}" in text(table)
    press(table, "Back to my seat")
    click_a_move(table)
    assert table.view.seat == 0
    assert f"Seen: what {game.names[1]} knows" in text(table)


def test_a_second_seat_is_shown_beside_yours_and_takes_no_moves(game, lay):
    table = lay(match_of(game))
    get_out_the_tools(table)
    moves_offered = labels(table)
    control(table, "Beside").use("truth")
    assert "As the truth" not in text(table)
    press(table, "Show it")
    assert "As the truth" in text(table)
    assert "Seen: every secret" in text(table)
    assert labels(table).count("Forage" if game.name == "neko" else "nod") == 1
    control(table, "Beside").use("nobody")
    assert labels(table) == moves_offered


def test_the_screen_goes_round_behind_a_curtain(game, lay):
    table = lay(Match(game, 1))
    for _ in range(12):
        seat = table.match.state.to_move
        if table.view.seat != seat:
            name = game.names[seat]
            if table.view.seat is not None:
                assert "Hint" not in labels(table)
                press(table, f"Hide and pass to {name}")
            assert table.view == table.match.state.view(None)
            assert f"Pass to {name}" in text(table)
            press(table, f"I am {name}")
        assert table.view == table.match.state.view(seat)
        click_a_move(table)
    assert "Seen:" not in text(table)


@pytest.mark.parametrize("tab", ["Log", "Beliefs", "In words"])
@pytest.mark.parametrize(
    ("name", "start", "choices"),
    [
        ("mia", f"deal boss, deal guard, deal agent, deal counselor, {CODES}", ("east", "west")),
        ("neko", f"deal one-story, deal red, deal fence, {HOMES}", ("plain", "truck")),
    ],
)
def test_nothing_secret_is_left_under_the_curtain(lay, name, start, choices, tab):
    states = []
    for choice in choices:
        table = lay(Match(GAMES[name], 1, moves=moves(start)))
        press(table, "I am", "Log", tab)
        if name == "mia":
            as_the_pane(table, "play", table.view, f"hide {choice}")
        else:
            table.match.apply("forage").apply(f"draw {choice}")
        table.see_as(table.view.seat, beside=TRUTH)
        before = widget_state(table)
        press(table, "Hide and pass")
        states.append((before, widget_state(table)))
    assert states[0][0] != states[1][0]
    assert states[0][1] == states[1][1]


def test_a_neighbour_with_no_clue_is_handed_the_screen_like_one_with_three(lay):
    walk = "walk moderate plain, step east, flip cross1 0, step east, step north"
    visit = f"{walk}".replace("moderate plain", "moderate plain plain") + ", step west"
    homes = "deal one-story, deal yellow, deal tree", "deal two-story, deal red, deal fence"
    tables = [lay(Match(GAMES["neko"], 1, moves=moves(f"{h}, {HOMES}, {visit}"))) for h in homes]
    assert [len(table.match.state.moves()) for table in tables] == [3, 1]
    assert widget_state(tables[0]) == widget_state(tables[1])
    assert "Pass to Kuro" in text(tables[0])


def test_a_shared_screen_leaves_only_the_audiences_view_in_the_notebook(game, lay):
    table = lay(Match(game, 1))
    press(table, "I am")
    audience = table.match.state.view(None)
    assert table._repr_mimebundle_()[0]["image/png"] == audience._repr_mimebundle_()[0]["image/png"]


def test_a_moderator_passes_the_screen_behind_the_same_curtain(lay):
    table = lay(Match(mia.Game(5, in_person=True), 1))
    assert table.view.seat is None
    as_the_pane(table, "hand_to", 3)
    assert table.view.seat is None
    press(table, "I am Yuki")
    assert table.view.seat == 3
    as_the_pane(table, "hand_to", None)
    assert table.view.seat is None


def test_the_curtain_has_a_way_back_that_shows_nothing_by_itself(lay):
    table = lay(Match(GAMES["neko"], 1))
    press(table, "I am Mikan", "Forage", "Hide and pass to Kuro", "Back to Mikan")
    assert table.view.seat is None
    press(table, "I am Mikan")
    assert table.view.seat == 0


def test_two_players_of_one_name_are_told_apart(lay):
    table = lay(match_at("crow", names=["Ann", "Sam", "Sam"]), seat=0)
    assert {"Send the Crow to Sam", "Send the Crow to Sam 2"} <= set(labels(table))

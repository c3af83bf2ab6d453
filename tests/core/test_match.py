import os
import pickle
import subprocess
import sys

import pytest

import tabletop
from tabletop import CHANCE, BotError, IllegalMove, Match, UnreadableMove, mia, neko

DEAL = ["deal two-story", "deal red", "deal fence", "deal one-story", "deal blue", "deal tree"]
GAME = neko.Game(players=2)


def forager(view, rng):
    return "forage" if view.phase == "turn" else rng.choice(view.moves)


def everywhere(game, bot):
    return dict.fromkeys(range(game.players), bot)


def test_a_match_goes_on_until_a_person_is_to_move():
    match = Match(GAME, seed=1, bots={0: GAME.default_bot})
    assert match.state.to_move == 1
    assert [move.verb for move in match.history[:6]] == ["deal"] * 6


@pytest.mark.parametrize("game", [neko.Game(4), mia.Game(7)], ids=repr)
def test_bots_alone_wait_for_run_and_the_history_replays(game):
    match = Match(game, seed=3, bots=everywhere(game, game.default_bot))
    assert match.history == ()
    assert match.run().state.winners
    assert Match(game, moves=map(str, match.history)).state == match.state


def test_a_seed_gives_one_game_whatever_the_hash_seed():
    program = """
import tabletop
for game in tabletop.neko.Game(4), tabletop.mia.Game(9, bartender=True):
    for name in "default", "random":
        bots = dict.fromkeys(range(game.players), name)
        print(*tabletop.Match(game, seed=7, bots=bots).run(600).history)
"""
    outputs = {
        subprocess.check_output(
            [sys.executable, "-c", program], env=os.environ | {"PYTHONHASHSEED": n}
        )
        for n in "123"
    }
    assert len(outputs) == 1


def test_other_seeds_give_other_games():
    assert len({Match(neko.Game(4), seed=seed).history for seed in range(10)}) == 10


def test_chance_is_rolled_by_its_odds():
    rolls = [Match(GAME, seed, moves=DEAL[:4]).history[4] for seed in range(1500)]
    assert 0.16 < rolls.count(neko.Deal("red")) / 1500 < 0.24  # one red card among five


def test_playing_in_plain_python_loads_nothing_heavy():
    program = """
import sys, tabletop
for game in tabletop.neko.Game(), tabletop.mia.Game():
    tabletop.Match(game, bots=dict.fromkeys(range(game.players), "default")).run()
print(*{"ipywidgets", "matplotlib", "numpy", "IPython"} & set(sys.modules))
"""
    assert subprocess.check_output([sys.executable, "-c", program]).strip() == b""


def test_typed_text_forgives_case_spaces_and_the_order_of_cards():
    match = Match(GAME, moves=DEAL).play("  Walk  MODERATE plain ")
    assert match.history[-1] is neko.Walk(("plain", "moderate"))


def test_an_illegal_move_says_why_and_changes_nothing():
    match = Match(GAME, moves=DEAL)
    with pytest.raises(IllegalMove, match=r"holds no Deluxe.*N13.*Try `walk") as caught:
        match.play("walk deluxe")
    assert len(match.history) == 6
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


@pytest.mark.parametrize(
    "text", ["forrage", "", None, 3, ["forage"], "x" * 10**6, "\x00\ud800"], ids=type
)
def test_an_unreadable_move_gets_a_short_answer(text):
    with pytest.raises(UnreadableMove) as caught:
        Match(GAME, moves=DEAL).play(text)
    assert len(str(caught.value).encode()) < 400
    assert caught.value.nearest


def test_the_nearest_move_comes_first():
    with pytest.raises(IllegalMove, match="Try `forage`"):
        Match(GAME, moves=DEAL).play("forrage")


def test_a_set_position_says_which_move_is_wrong():
    with pytest.raises(IllegalMove, match="move 7, `step north`"):
        Match(GAME, moves=[*DEAL, "step north"])


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"bots": {2: forager}}, "no seat 2"),
        ({"bots": {"1": forager}}, "A seat is a number"),
        ({"bots": {1: "clever"}}, "'default'"),
        ({"bots": [forager]}, "maps seats to bots"),
        ({"names": ["a", "b", "c"]}, "3 names for 2"),
        ({"names": "ab"}, "a list"),
        ({"names": ["a\nb"]}, "one line"),
        ({"seed": "seven"}, "whole number"),
        ({"moves": "forage"}, "a list"),
    ],
)
def test_a_wrong_setting_names_its_cause(keywords, message):
    with pytest.raises(ValueError, match=message):
        Match(GAME, **keywords)


@pytest.mark.parametrize("seat", [2, -1, -2, True, "0", CHANCE])
def test_no_wrong_seat_opens_a_view(seat):
    with pytest.raises(ValueError, match="seat"):
        GAME.start().view(seat)


@pytest.mark.parametrize(
    ("bot", "message"),
    [
        (lambda view, rng: 1 / 0, "ZeroDivisionError"),
        (lambda view, rng: "walk deluxe", "not a legal"),
    ],
)
def test_a_failing_bot_is_named_and_the_game_can_go_on(bot, message):
    match = Match(GAME, bots={1: bot}, moves=[*DEAL, "forage", "draw plain"], wait=True)
    with pytest.raises(BotError, match=f"seat 1.*{message}"):
        match.run()
    assert match.apply("forage").state.to_move is CHANCE


def test_a_bot_gets_its_own_view_and_nothing_else():
    seen = []
    Match(GAME, 1, {0: lambda view, rng: seen.append(view) or forager(view, rng)}, DEAL)
    assert seen[0] == Match(GAME, moves=DEAL).state.view(0)


def test_undo_before_anything_is_revealed_leaves_no_trace():
    match = Match(GAME, moves=DEAL).play("walk plain")
    assert match.can_undo()
    assert (len(match.undo().history), match.lines, match.rewinds) == (6, (), ())
    with pytest.raises(ValueError, match="nothing to undo"):
        match.undo()


def test_undo_past_a_draw_is_a_rewind_that_keeps_the_line():
    match = Match(GAME, 5, {1: forager}, DEAL).play("forage")
    left = match.history
    assert not match.can_undo()
    match.undo()
    assert (len(match.history), match.lines, match.rewinds) == (6, (left,), (6,))
    assert match.play("forage").history == left  # undoing is no way to roll again


def test_switching_lines_loses_neither():
    match = Match(GAME, 5, moves=DEAL).play("forage")
    first = match.history
    second = match.rewind(6).play("walk plain").history
    match.switch_line(0)
    assert (match.history, match.lines) == (first, (second,))


def test_watchers_hear_of_each_change_once():
    match, heard = Match(GAME, 5, {1: forager}, DEAL), []
    stop = match.watch(lambda: heard.append(match.length))
    match.play("forage")
    with pytest.raises(IllegalMove):
        match.play("nonsense")
    stop()
    length = match.length
    match.undo()
    assert heard == [length]


def test_a_typed_move_waits_for_the_bots_that_a_table_has_not_shown_yet():
    match = Match(GAME, 5, {0: forager}, DEAL, wait=True)
    with pytest.raises(IllegalMove):
        match.play("nonsense")
    assert match.length == 6
    assert match.play("walk plain").state.to_move == 1


def test_reasons_follow_the_moves_that_they_explain():
    @tabletop.explained
    def hungry(view, rng):
        return tabletop.Advice(view.moves[-1], "{0} is hungry.")

    match = Match(GAME, 5, {0: hungry}, DEAL, names=["{1}"])
    assert match.reason(6).tell(match.names) == "{1} is hungry."
    assert match.rewind(6).apply("walk plain").reason(6) is None


def test_a_very_long_game_hashes_pickles_and_shows():
    match = Match(GAME, 1, everywhere(GAME, forager)).run(20_000)
    twin = pickle.loads(pickle.dumps(match))
    assert twin.length == 20_000
    assert twin.state == match.state == pickle.loads(pickle.dumps(match.state))
    assert hash(twin.state.view(0)) == hash(match.state.view(0))
    assert match._repr_mimebundle_()[0]["image/png"]


def test_roll_moves_chance_as_run_would_but_no_bot():
    bots = {0: "random", 1: "random"}
    rolled = Match(GAME, 7, bots).roll()
    assert rolled.state.to_move == 0
    assert {move.verb for move in rolled.history} == {"deal"}
    assert rolled.history == Match(GAME, 7, bots).run(rolled.length).history

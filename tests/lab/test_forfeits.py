import re
import sys

import numpy as np
import pytest

from tabletop import BotError, lab, mia, neko
from tests.lab.toys import Cups, cheat, watchful


def raises(view, rng):
    return rng.choice([])


def quits(view, rng):
    sys.exit("enough")


def recurses(view, rng):
    return recurses(view, rng)


def illegal(view, rng):
    if view.moves:
        return "fly home"
    return view.moves[0]


def forgets(view, rng):
    rng.choice(view.moves)


def all_moves(view, rng):
    return list(view.moves)


def loops(view, rng):
    while True:
        try:
            rng.choice(view.moves)
        except Exception:
            continue


@pytest.mark.parametrize("game", [neko.Game(players=2), mia.Game(players=5)], ids=repr)
@pytest.mark.parametrize(
    ("bot", "problem", "line"),
    [
        (raises, "raised IndexError", "return rng.choice([])"),
        (quits, "raised SystemExit: enough", 'sys.exit("enough")'),
        (recurses, "raised RecursionError", "return recurses(view, rng)"),
        (illegal, "returned `fly home`", 'return "fly home"'),
        (forgets, "returned None", "rng.choice(view.moves)"),
        (all_moves, "which is not a move", "return list(view.moves)"),
    ],
)
def test_the_report_names_the_bot_its_line_and_the_game(game, bot, problem, line):
    result = lab.league(game, [bot, "random"], games=2)
    assert [(each.bot, each.game) for each in result.forfeits] == [
        (bot.__name__, n) for n in (0, 1)
    ]
    assert result.rate(bot.__name__).value == 0
    for words in (f"{bot.__name__} forfeited 2 games", problem, f"`{line}`", ".replay(0)"):
        assert words in str(result)
    assert result.replay(0).state.to_move == result.forfeits[0].seat


def test_the_replay_fails_again_with_the_same_dice():
    def unlucky(view, rng):
        return view.moves[rng.randrange(4)]

    result = lab.league(Cups(2), [unlucky, "random"], games=40)
    assert 0 < len(result.forfeits) < 40
    for forfeit in result.forfeits:
        with pytest.raises(BotError, match=r"unlucky .* IndexError"):
            result.replay(forfeit.game).step()


def test_each_of_two_bots_that_fail_in_one_game_is_sent_to_its_own_fault():
    result = lab.league(Cups(3), [raises, quits, "random"], games=3)
    advice = re.findall(r"(\w+) forfeited.*See it with \.replay(\(.*\))", repr(result))
    assert len(advice) == 2
    for name, call in advice:
        match = eval(f"result.replay{call}")
        assert match.names[match.state.to_move] == name


def test_numpys_dice_are_seeded_too():
    def lucky(view, rng):
        return view.moves[np.random.randint(len(view.moves))]

    one, other = (lab.league(Cups(2), lucky, games=40).outcomes for _ in range(2))
    assert one == other


def test_the_others_play_on_and_a_last_one_left_wins():
    crowd = lab.league(Cups(3), [raises, lab.peeking(cheat), "random"], games=90)
    assert crowd.rate("cheat (peeks)").value == 1 and 0 < crowd.rate("random").value < 0.6
    assert lab.league(Cups(2), [raises, "random"], games=10).rate("random").value == 1
    broken = lab.league(Cups(2), [raises, illegal], games=4)
    assert [(row.wins, row.forfeits) for row in broken.standings] == [(0, 4), (0, 4)]


def test_a_bot_that_loops_is_waited_for_only_three_times():
    result = lab.league(Cups(2), [loops, watchful], games=300, seconds=0.3)
    assert [each.kind for each in result.forfeits] == ["timeout"] * 3 + ["out"] * 297
    assert {each.line.text for each in result.forfeits[:3]} == {"while True:"}
    assert "still thinking after 0.3 s" in str(result) and "not asked again" in str(result)
    assert result.replay(299).state.to_move is None


@pytest.mark.parametrize("bot", [raises, illegal, forgets, all_moves])
def test_a_league_and_a_match_word_a_fault_alike(bot):
    result = lab.league(neko.Game(players=2), [bot, "random"], games=2)
    with pytest.raises(BotError) as caught:
        result.replay(0).step()
    assert caught.value.problem == result.forfeits[0].problem.rstrip(",")
    assert caught.value.problem in str(caught.value)

"""Short labels for views."""

import pytest

from tabletop import CHANCE, Match, kit, lab, neko
from tabletop.examples import fight, kuhn, one_round
from tabletop.kit.walking import walk
from tests.kit.test_induction import Maze, Nim


def views_of(game):
    states = (line.state for line in walk(game, 10_000))
    return {s.view(s.to_move) for s in states if s.to_move not in (None, CHANCE)}


@pytest.mark.parametrize(
    ("game", "moves", "words"),
    [
        (kuhn.Game(), "deal queen, deal king", "queen"),
        (kuhn.Game(), "deal queen, deal king, check, bet", "queen, after check, bet"),
        (fight.Game(), "draw deluxe, draw plain, draw plain, draw plain", "plain and deluxe"),
        (Nim(heaps=(1, 2)), "", "at the start"),
        (Nim(heaps=(1, 2)), "take 1 2", "after take 2 from heap 1"),
    ],
)
def test_a_label_says_what_the_seat_knows(game, moves, words):
    state = Match(game, moves=moves.split(", ") if moves else [], wait=True).state
    assert kit.label(state.view(state.to_move)) == words


def test_no_two_views_of_a_seat_share_a_label():
    mazes = [Maze(2, seed, signs=1 + seed % 3, words=1 + seed % 5) for seed in range(20)]
    for game in [kuhn.Game(), fight.Game(), one_round.Game(), *mazes]:
        views = views_of(game)
        assert len({(view.seat, kit.label(view)) for view in views}) == len(views), game


def test_any_other_view_has_a_label_too():
    state = kuhn.Game().start().play("deal queen").play("deal king").play("bet")
    assert kit.label(state.view(0)) == "queen, after bet"
    assert "queen" not in kit.label(state.view(None))
    view = Match(neko.Game(2), 1).state.view(0)
    assert view.events[-1].tell(view.game.names) in kit.label(view)


@pytest.mark.extras
def test_a_solution_is_a_tidy_frame():
    solution = lab.solve(kuhn.Game(), 200, progress=False)
    frame = solution.to_frame().set_index(["seat", "situation", "move"]).probability
    assert len(frame) == 24 and frame[1, "king, after bet", "call"] > 0.99
    assert list(frame.groupby(["seat", "situation"]).sum()) == pytest.approx([1] * 12)
    assert [row[0] for row in solution.table().rows] == list(map(kit.label, solution.views))

"""What lessons 4 to 6 and their plans claim in words, and the corners of their sliders."""

from itertools import product

import networkx as nx
import pytest

from tabletop import neko
from tabletop.lessons import neko_position
from tabletop.lessons.topics import brawls, machine, town
from tabletop.neko import fights
from tabletop.neko.board.compass import DIRECTIONS


def test_every_moment_of_the_opening_is_drawn_with_its_phase():
    alts = " ".join(machine.moment(n).alt for n in range(len(machine.OPENING) + 1))
    phases = ["deal", "turn", "walk", "draw", "flip", "fight", "run", "remember"]
    assert all(f"now in {phase}" in alts for phase in phases)


def test_the_town_is_like_a_chessboard():
    assert nx.is_bipartite(town.VIEW.graph)


def test_a_walk_of_twelve_is_the_first_to_come_back():
    assert [steps for steps in range(1, 13) if town.START in town.stops(steps)] == [12]


def test_two_houses_are_too_near():
    houses = [spot for spot in town.VIEW.town.spots if town.check_near_house(spot)]
    assert houses == ["b2.nw", "b2.se"]


@pytest.mark.parametrize(
    "check", [town.check_near_house, town.check_roadblock, brawls.check_dog, machine.check_busiest]
)
@pytest.mark.parametrize("answer", ["", "z9.c", 7, None, ["b2.c"]])
def test_nonsense_is_answered_kindly(check, answer):
    assert check(answer).status == "wrong"


def test_a_wrong_run_is_drawn_on_the_board():
    verdict = brawls.check_run(lambda streets, spot, heading, steps: {spot})
    assert "Ringed: b2.c.\nArrow: b2.c to b2.n to b1.s to b1.c." in verdict.picture.alt


def test_every_dog_makes_both_cats_run():
    view = brawls.DOG_DRAWN.view(0)
    for spot, side in product(brawls.DOG_SPOTS, DIRECTIONS):
        alt = brawls.board(view, paths=neko.routes(view, f"dog {spot} from {side}")).alt
        assert "Arrow: b2.e" in alt
        assert "Arrow: b2.n" in alt


def test_the_brawl_slider_ends_where_the_brawl_does():
    assert "Fight 6" in brawls.brawl(6).alt
    assert "No chase" in brawls.brawl(7).alt


def test_without_its_rule_the_brawl_outlasts_the_deck(monkeypatch):
    monkeypatch.setattr(fights, "LONGEST_BRAWL", None)
    start = neko_position("b1=cross1 c1=fork1", "b1.w b1.c c1.c", ["plain"] * 3)
    state, chases = start.play("walk plain").play("step east"), 0
    while chases < 200:
        view = state.view(None)
        assert view.turns == 0
        if isinstance(view.step, fights.Chasing):
            state = state.play("chase east" if view.cats[0] == "b1.c" else "chase west")
            chases += 1
        else:
            state = state.play(state.moves()[0])

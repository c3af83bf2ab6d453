"""Mia's board can be read from the back of a room, and on a phone."""

import math
from itertools import combinations

import pytest

from tabletop import TRUTH, mia
from tabletop.art.mia import picture
from tabletop.art.mia.board import Overlay, pieces
from tabletop.art.mia.figures import figure
from tabletop.art.mia.layout import layout_for
from tabletop.art.scene import group
from tabletop.table.mia.board import board
from tabletop.table.mia.script import script
from tests.art.drawn import lines, overlapping
from tests.mia.positions import SEVEN, TEN, bust, eventful, hide, play, ready, votes

LONG = [
    *("Bartholomew Smith", "Bartholomew Smyth", "Alexander Hamilton", "Alexandra Hamilton"),
    *("Christopher Robin", "山田太郎左衛門尉景元様", "山田太郎左衛門尉景次様"),
    *("Wilhelmina-Margaret", "WWWWWWWWWWWWWWWWWWWW", "Anastasia Petrova"),
]
both = pytest.mark.parametrize("narrow", [False, True], ids=["wide", "narrow"])
sizes = pytest.mark.parametrize("players", range(5, 11))


def text_of(view, names=mia.Game.cast, overlay=None, narrow=False):
    return list(lines(group(piece.placed for piece in pieces(view, names, overlay, narrow=narrow))))


def check_legible(view, names, overlay, narrow):
    layout, found = layout_for(view.game.players, narrow), text_of(view, names, overlay, narrow)
    floor = 11 * layout.width / 344 if narrow else 0.0305 * layout.height
    assert [line for line in found if line.size < floor] == []
    for line in found:
        assert 0 <= line.left < line.right <= layout.width, line
        assert 0 <= line.top < line.low <= layout.height, line
    assert overlapping(found) == []
    return found


@both
@sizes
@pytest.mark.slow
def test_text_is_large_inside_the_board_and_clear_of_other_text(players, narrow):
    counts = set()
    for seed, names in enumerate([LONG, mia.Game.cast]):
        for n, state in enumerate(eventful(mia.Game(players, bartender=not seed), seed + players)):
            view = state.view([TRUTH, 0, None, 1 + n % (players - 1), TRUTH][n % 5])
            check_legible(view, names, None, narrow)
            counts.add(len(pieces(view, names, narrow=narrow)))
    assert len(counts) == 1, "the pane tells what is new by comparing piece with piece"


@both
@sizes
def test_so_it_is_under_the_moderators_overlay(players, narrow):
    for state in eventful(mia.Game(players, bartender=True, in_person=True), players):
        view = state.view(None)
        overlays = [Overlay(cue.title, cue.seat) for cue in script(view, LONG)]
        if view.task == "hide":
            overlays.append(Overlay("The contraband goes in the north"))
        if view.candidates:
            hands = {seat: view.candidates[seat % len(view.candidates)] for seat in view.gang}
            overlays.append(Overlay("The run-off", view.gang[0], hands))
        for overlay in overlays:
            assert overlay.title in " ".join(
                line.text for line in check_legible(view, LONG, overlay, narrow)
            )


def test_the_two_arrangements_have_their_shapes():
    wide, narrow = layout_for(10), layout_for(10, narrow=True)
    assert wide.width / wide.height == 1.5
    assert narrow.width == 344 and narrow.height <= 270


@both
@sizes
def test_what_can_be_clicked_is_on_the_board_and_apart(players, narrow):
    layout = layout_for(players, narrow)
    boxes = [*(chair.box for chair in layout.chairs), *layout.places.values()]
    assert len(boxes) == players + 4
    assert layout.chairs[1].box.x < layout.chairs[-1].box.x, "clockwise begins on the left"
    for x, y, width, height in boxes:
        assert 0 <= x <= layout.width - width and 0 <= y <= layout.height - height
    for a, b in combinations(boxes, 2):
        across, down = (abs(a.centre[n] - b.centre[n]) for n in (0, 1))
        assert across >= (a.width + b.width) / 2 or down >= (a.height + b.height) / 2


@both
def test_ten_long_names_are_told_apart(narrow):
    found, chairs = (
        text_of(ready(TEN).view(None), LONG, narrow=narrow),
        layout_for(10, narrow).chairs,
    )
    at_seats = [line.text for line in found if "…" in line.text]
    assert len(set(at_seats)) == len(chairs)


def test_the_last_to_speak_is_shown_large_until_the_next_one_answers():
    state = play(hide(ready()), "ask clockwise; answer west; pose tug-ear bold; seen all")

    def large(state):
        return {line.text for line in text_of(state.view(None)) if line.size >= 18}

    assert {"West", "tug ear"} <= large(state)
    (cat,) = [p for p in pieces(state.view(None), mia.Game.cast) if p.motion == "gesture"]
    assert cat.drawing is figure(1, "tug-ear")
    assert cat.scale * cat.drawing.height >= layout_for(7).height / 2
    after = large(state.play("answer south"))
    assert "South" in after and not {"West", "tug ear"} & after


@both
def test_a_gesture_that_only_the_policeman_saw_leaves_no_trace_for_others(narrow):
    asked = play(hide(ready()), "ask clockwise; answer west")
    twins = play(asked, "pose nod subtle; seen police"), play(asked, "pose still; fidget none")
    for seat, can_tell in (None, False), (2, False), (0, True), (1, True):
        first, second = (pieces(s.view(seat), mia.Game.cast, narrow=narrow) for s in twins)
        assert (first != second) == can_tell


def test_an_arrow_runs_from_each_voter_to_their_target():
    targets = [3, 5, 5, 3, 3, 1, 7, 2, 3]
    view, chairs = votes(bust(ready(TEN)), *targets).view(None), layout_for(10).chairs

    def nearest(point):
        return min(range(10), key=lambda seat: math.dist(chairs[seat].total, point))

    arrows = [piece for piece in pieces(view, LONG) if piece.motion == "point"]
    tips = [piece.drawing.children[0].children[1].outline[0].numbers for piece in arrows]
    assert [nearest((piece.x, piece.y)) for piece in arrows] == list(range(1, 10))
    assert list(map(nearest, tips)) == targets
    (total,) = [line for line in text_of(view) if line.text == "4½"]
    assert nearest((total.left, total.top)) == 3


def test_the_narrow_board_names_each_target():
    view = votes(bust(ready(SEVEN)), 3, 3, 2, 3, 2, 3).view(None)
    found = [line.text for line in text_of(view, narrow=True)]
    assert (found.count("→ Yuki"), found.count("→ Kuro"), found.count("4½")) == (4, 2, 1)


def test_a_stills_strip_is_as_legible_as_its_board():
    for n, state in enumerate(list(eventful(mia.Game(10, bartender=True), 3))[::3]):
        drawn = picture(state.view(n % 10), LONG)
        found = list(lines(drawn.scene))
        assert min(line.size for line in found) >= 14
        assert all(line.right <= drawn.width and line.low <= drawn.height for line in found)
        assert overlapping(found) == []


@both
def test_the_fullest_board_is_small_to_send(narrow):
    view = play(hide(ready(TEN)), "ask clockwise; answer west; pose clap bold; seen all").view(
        TRUTH
    )
    assert len(board(pieces(view, LONG, narrow=narrow), 10, "", narrow=narrow).text) < 100_000

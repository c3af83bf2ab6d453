"""Mia's pictures: what they show, to whom, and that the pixels are really there."""

import io
from itertools import combinations
from xml.etree import ElementTree

import pytest
from PIL import Image, ImageChops

import tabletop
from tabletop import TRUTH, mia, neko
from tabletop.art import Picture
from tabletop.art.mia import chances, gesture_chart, layout, picture, role_chart
from tabletop.art.mia.figures import LOOKS, figure
from tabletop.art.mia.portraits import tile, tile_back
from tabletop.art.neko.figures import COATS
from tabletop.art.scene import group, rect
from tests.table.mia_games import DEAL, HOSTILE, random_match, states

GAME = mia.Game(6, bartender=True)
CODES = ["code east nod", "code south clap", "code west tug-ear", "code north tap-foot"]
HIDDEN = [*DEAL, *CODES, *["hide west"] * 5]
QUIET = ["answer east", "pose still", "fidget none"]
SIGNAL = ["answer north", "pose tug-ear subtle", "seen police"]
ASKED = [*HIDDEN, "ask clockwise", *QUIET, *SIGNAL, *QUIET * 3]


def view(moves, seat):
    return tabletop.Match(GAME, moves=moves, wait=True).state.view(seat)


def words(drawn):
    return [node.text for node in ElementTree.fromstring(drawn.svg()).iter() if node.text]


def board(moves, seat):
    return words(picture(view(moves, seat), board_only=True))


def pixels(drawn):
    return Image.open(io.BytesIO(drawn.png(1))).convert("RGB")


def share_unlike(first, second):
    """The share of pixels whose brightness differs clearly: colour alone does not count."""
    difference = ImageChops.difference(first.convert("L"), second.convert("L"))
    return sum(difference.histogram()[24:]) / (first.width * first.height)


def at_board_size(drawing, scale):
    scene = group(rect(0, 0, 76, 96, "#ffffff"), group(drawing, x=38, y=48, scale=scale))
    return pixels(Picture(scene, 76, 96))


def test_the_nine_portraits_and_the_back_differ_in_grey_at_the_size_of_the_board():
    tiles = [tile_back(), *map(tile, ("policeman", *mia.ROLES))]
    images = [at_board_size(drawing, 0.43) for drawing in tiles]
    assert min(share_unlike(*pair) for pair in combinations(images, 2)) > 0.1


def test_the_thirteen_poses_differ_in_grey_at_the_size_of_the_board():
    images = [at_board_size(figure(1, gesture), 0.47) for gesture in (None, *mia.GESTURES)]
    assert min(share_unlike(*pair) for pair in combinations(images, 2)) > 0.04


@pytest.mark.parametrize("gesture", mia.GESTURES)
def test_a_gesture_moves(gesture):
    assert figure(1, gesture).drawing != figure(1, gesture, frame=1).drawing


def test_each_bound_part_and_the_blindfold_show():
    cats = [figure(1), figure(1, blind=True), *(figure(1, bound=[part]) for part in mia.PARTS)]
    images = [at_board_size(cat, 0.47) for cat in cats]
    assert min(share_unlike(*pair) for pair in combinations(images, 2)) > 0.01


@pytest.mark.parametrize("players", range(5, 11))
def test_a_whole_game_can_be_drawn_for_anybody(players):
    viewers = [None, TRUTH, *range(players)]
    game = states(random_match(players, players, bartender=True))
    for n, state in enumerate([*game[::17], game[-1]]):
        seen = state.view(viewers[n % len(viewers)])
        drawn = picture(seen)
        assert set(seen.game.names) <= set(words(drawn))
        assert drawn.alt == seen.describe()


def test_a_seat_is_shown_its_own_secrets_and_no_others():
    secrets = {"Agent", "Boss", "Mistress", "tug ear", "=West", "nod"}
    assert secrets & set(board(ASKED, None)) == set()
    assert secrets & set(board(ASKED, 1)) == {"Boss"}
    assert secrets & set(board(ASKED, 0)) == {"Agent", "tug ear", "=West", "nod"}
    assert secrets <= set(board(ASKED, TRUTH))


def test_the_contraband_is_drawn_for_the_gang_alone():
    east = [*DEAL, *CODES, *["hide east"] * 5, "ask clockwise"]
    west = [*HIDDEN, "ask clockwise"]
    for seat, can_tell in (None, False), (0, False), (3, True), (TRUTH, True):
        first, second = (picture(view(m, seat), board_only=True).scene for m in (east, west))
        assert (first != second) == can_tell


def test_a_search_says_what_it_found_and_stays_on_the_table_into_the_next_round():
    assert "Bust!" in board([*ASKED, "search west"], None)
    missed = board([*ASKED, "search east", "pass"], None)
    assert {"Empty", "Got through", "Round 2: smuggling"} <= set(missed)


def test_ballots_are_counted_with_the_ring_and_not_before_all_are_in():
    votes = [*ASKED, "search west", "vote 3", "vote 1", "vote 3", "vote 1"]
    assert board(votes, None).count("voted") == 4
    other = [*votes[:-1], "vote 2"]
    assert picture(view(votes, None)).svg() == picture(view(other, None)).svg()
    assert {"3½", "vote ×1½", "Boss", "closed"} <= set(
        board([*votes, "vote 1", "close east"], None)
    )


def test_the_png_has_the_felt_and_turns_a_tile_where_that_seat_is():
    votes = [*ASKED, "search west", *["vote 1"] * 5]
    before, after = (pixels(picture(view(moves, None))) for moves in (votes[:-1], votes))
    assert before.getpixel((440, 290)) == pytest.approx((0x2D, 0x66, 0x55), abs=4)

    def change_at(seat):
        x, y = layout.layout_for(6).chairs[seat].portrait
        box = x - 20, y - 25, x + 20, y + 20
        return share_unlike(before.crop(box), after.crop(box))

    assert change_at(1) > 0.4
    assert change_at(2) < 0.01  # each PNG has its own palette, which shows at a few edges


def test_names_are_drawn_as_typed():
    names = ["<b>", *HOSTILE[1:], "]]>", "&amp;"]
    assert set(names) <= set(words(picture(view(ASKED, 0), names)))
    assert set(names[1:3]) <= set(words(chances({1: 0.5, 2: 0.5}, names)))
    assert "<img" not in picture(view(ASKED, 0), HOSTILE * 2).svg()


def test_a_default_name_has_one_fur_in_both_games():
    in_mia = {name: coat for name, (coat, _) in zip(mia.Game.cast, LOOKS, strict=True)}
    in_neko = dict(zip(neko.Game.cast, COATS, strict=True))
    shared = in_mia.keys() & in_neko.keys()
    assert "Kuro" in shared
    assert [name for name in shared if in_mia[name] != in_neko[name]] == []
    assert len(set(in_mia.values())) == 10


def test_a_bar_is_as_tall_as_its_probability():
    image = pixels(chances({1: 0.75, 2: 0.25}))

    def height(x):
        return sum(
            image.getpixel((x, y)) == pytest.approx((0x24, 0x55, 0x9C), abs=4) for y in range(140)
        )

    middle = image.width // 2
    assert height(middle - 28) == pytest.approx(3 * height(middle + 28), abs=3)
    assert height(middle + 28) > 15


def test_the_charts_say_what_they_show():
    assert repr(chances({"east": 0.999, "west": 0.001})).endswith("East >99%, West <1%.")
    assert {"Policeman", *map(str.title, mia.ROLES)} <= set(words(role_chart()))
    assert "nod (bound: head)" in gesture_chart(["head"]).alt


@pytest.mark.parametrize(
    ("draw", "cause"),
    [
        (lambda: picture(GAME.start()), "not from a State"),
        (lambda: picture(GAME.start().view(0), ["Aiko"]), "each of the 6 seats"),
        (lambda: chances({}), "no probabilities"),
        (lambda: chances({1: 1.5}), "Mochi has 1.5"),
        (lambda: chances({"up": 1}), "neither a seat nor a location"),
        (lambda: role_chart(["dog"]), "dog"),
        (lambda: gesture_chart(["tail"]), "tail"),
    ],
)
def test_bad_input_names_its_cause(draw, cause):
    with pytest.raises(ValueError, match=cause):
        draw()

"""Pictures of Maigo-Neko show the view: all of it, and no more."""

from fractions import Fraction
from itertools import combinations, pairwise

import pytest
from PIL import ImageChops

from tabletop import TRUTH, Match, neko, random_bot
from tabletop.art import Picture
from tabletop.art.cats import GINGER
from tabletop.art.neko import homes, picture
from tabletop.art.neko.cards import action_card, card_back, house_card, small_card
from tabletop.art.neko.figures import cat_piece, cat_token, figure
from tabletop.art.neko.film import Film
from tabletop.art.neko.houses import LEAF, WALL, house
from tabletop.art.neko.marks import GLOW
from tabletop.art.neko.plan import HEIGHT, WIDTH, plan_for
from tabletop.art.neko.tiles import area_tile, tile_back
from tabletop.art.neko.town import tiles, visited_houses
from tabletop.art.palette import BLUE, RED, YELLOW
from tabletop.art.scene import group
from tabletop.jupyter.canvas_stamps import stamps
from tabletop.neko.board.layout import read_layout
from tests.art.drawn import UNMOVED, lines, pixels, places_of, share_of, things, words
from tests.neko.positions import arrange
from tests.table.neko_situations import SHAPES, match_at

STATE = arrange("a1.c b2.c", ["plain truck", "deluxe"], {"b2": "cross1 90"}, piece="b2.w")
VIEW = STATE.view(0)
MAP = plan_for(VIEW.town.layout).town


def alone(sprite, margin=0):
    width, height = sprite.width + 2 * margin, sprite.height + 2 * margin
    return pixels(Picture(group(sprite, x=width / 2, y=height / 2), width, height))


def test_houses_stand_on_their_spots_however_the_tile_is_turned():
    image = pixels(picture(VIEW, board_only=True))
    assert share_of(YELLOW, image, MAP.spot_box("b2.ne")) > 0.04
    assert share_of(BLUE, image, MAP.spot_box("b2.sw")) > 0.03
    assert share_of(YELLOW, image, MAP.spot_box("b2.nw")) < 0.01


def test_cats_tiles_and_the_piece_are_where_the_view_says():
    scene = picture(VIEW).scene
    for sprite, spot in {cat_piece(0, None): "a1.c", figure("construction"): "b2.w"}.items():
        assert places_of(sprite, scene) == [pytest.approx(MAP.point(spot), abs=4)]
    assert len(places_of(tile_back(), scene)) == 11


def test_the_18_houses_differ_in_outline_alone():
    outlines = {home: alone(house(*home)).getchannel("A") for home in neko.HOUSES}
    for one, other in combinations(neko.HOUSES, 2):
        differing = ImageChops.difference(outlines[one], outlines[other]).histogram()[128:]
        assert sum(differing) > 60, (one, other)


@pytest.mark.parametrize("cell", ["ne", "n", "e", "c"])
@pytest.mark.slow
def test_a_cat_in_or_by_a_house_hides_hardly_any_of_it(cell):
    view = arrange(f"b2.{cell} a1.c", tiles={"b2": "cross4 90"}).view(0)
    ground = group(tiles(MAP, view.town), visited_houses(MAP, view.town, view.cats, None))
    bare, shown = pixels(Picture(ground, MAP.width, MAP.height)), pixels(picture(view))
    for part in (RED, WALL, LEAF):
        seen, whole = (share_of(part, i, MAP.spot_box("b2.ne")) for i in (shown, bare))
        assert seen > 0.85 * whole


def test_no_sprite_is_cut_off_by_its_frame():
    sprites = {
        *(action_card(card, 1) for card in neko.cards.DECK),
        *map(figure, neko.cards.DECK),
        *(house(*home) for home in neko.HOUSES),
        *(piece(seat, "startled") for seat in range(4) for piece in (cat_piece, cat_token)),
        *(t for t in things(picture(STATE.view(TRUTH), graph=True).scene) if hasattr(t, "drawing")),
        *(area_tile(tile) for tile in neko.Game().box.values()),
    }
    for sprite in sprites:
        left, top, right, low = alone(sprite, margin=20).getbbox()
        assert min(left, top) >= 20, words(sprite)
        assert right <= 20 + sprite.width and low <= 20 + sprite.height, words(sprite)


def test_a_seat_sees_its_own_cards_and_the_audience_none():
    own, audience = (picture(STATE.view(seat)).scene for seat in (0, None))
    assert places_of(action_card("truck", 0), own)
    assert not places_of(action_card("truck", 0), audience)
    assert len(places_of(card_back(), audience)) == len(places_of(card_back(), own)) + 4
    assert places_of(house_card("roof", "blue", False), picture(STATE.view(TRUTH)).scene)


def test_twins_give_one_picture_but_for_those_who_know():
    twin = arrange(
        "a1.c b2.c", ["plain truck", "shortcut"], {"b2": "cross1 90"}, piece="b2.w",
        homes=["two-story red fence", "one-story blue tree"],
    )  # fmt: skip
    same = [
        picture(STATE.view(s)).svg() == picture(twin.view(s)).svg() for s in (0, None, 1, TRUTH)
    ]
    assert same == [True, True, False, False]


@pytest.mark.parametrize("layout", SHAPES)
def test_every_layout_fits_with_no_tile_on_another(layout):
    whole = picture(neko.Game(4, layout=layout).start().view(None))
    assert whole.width <= WIDTH and whole.height <= HEIGHT
    map_ = plan_for(read_layout(layout)).town
    boxes = [map_.tile_box(place) for place in map_.layout.places]
    assert boxes[0].width >= (60 if layout == SHAPES[-1] else 115)
    for x, y, width, height in boxes:
        assert 0 <= x <= map_.width - width and 0 <= y <= map_.height - height
    for a, b in combinations(boxes, 2):
        assert abs(a.x - b.x) > a.width - 0.01 or abs(a.y - b.y) > a.height - 0.01


def test_a_folded_town_says_where_its_streets_go_on():
    shown = words(picture(neko.Game(layout="1####2####3####4").start().view(None)).scene)
    assert [tag for tag in shown if tag.startswith("to ")] == ["to i1", "to h1"]


def test_marks_are_drawn_and_told():
    marked = picture(
        VIEW, highlight=["b2.s"], paths=[["a1.c", "b1.w"]], labels={"b2.n": 7}, graph=True
    )
    assert share_of(GLOW, pixels(marked), MAP.spot_box("b2.s")) > 0.1
    assert {"7", "ne", "sw"} <= set(words(marked.scene))
    for told in ["Ringed: b2.s", "Arrow: a1.c to b1.w", "b2.n 7", VIEW.describe()]:
        assert told in marked.alt


def test_fading_and_cropping():
    faded = pixels(picture(VIEW, board_only=True, fade=1))
    assert share_of(BLUE, faded, MAP.spot_box("b2.sw")) == 0
    cropped = picture(VIEW, board_only=True, crop="b2:c2")
    assert cropped.width == pytest.approx(2 * MAP.tile_box("b2").width + 10, abs=1)
    assert share_of(BLUE, pixels(cropped)) > 0
    assert share_of(GINGER.fur, pixels(cropped)) == 0


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"highlight": ["z9.c"]}, "'z9.c' is not a spot"),
        ({"paths": [["a1.c", "b1"]]}, "'b1' is not a spot"),
        ({"fade": 2}, "from 0 to 1"),
        ({"crop": "a1:x7"}, "two corner tiles"),
        ({"names": ["Aiko"]}, "2 names"),
    ],
)
def test_bad_options_name_their_cause(options, cause):
    with pytest.raises(ValueError, match=cause):
        picture(VIEW, **options)


def test_a_state_is_not_drawn_without_saying_who_looks():
    with pytest.raises(TypeError, match=r"\.view\(seat\)"):
        picture(STATE)


def test_the_chart_of_homes():
    first, second = neko.HOUSES[:2]
    chart = homes({first: Fraction(1, 19), second: Fraction(18, 19)})
    solid = [s.thing for s in stamps(chart.scene, UNMOVED) if s.opacity == 1]
    assert [home for home in neko.HOUSES if house(*home) in solid] == [first, second]
    assert {"1/19", "18/19", "0"} <= set(words(chart.scene))
    assert chart.alt == f"2 of the 18 houses remain: {first} 1/19; {second} 18/19."
    with pytest.raises(ValueError, match="0 or more"):
        homes({first: -1})


def film_of(situation, *moves):
    before = after = match_at(situation).state
    for move in moves:
        after = after.play(move)
    film, view = Film(MAP, before.view(0)), after.view(0)
    seen = view.log.since(len(before.view(0).log))
    scenes = [frame.scene for event in seen for frame in film.frames(event)]
    assert (film.town, tuple(film.cats), film.piece) == (view.town, view.cats, view.piece)
    return scenes


def test_a_cat_walks_step_by_step_and_the_tile_turns():
    scenes = film_of("walking", "step east", "step south", "step south", "flip lane1 0")
    track = [places_of(cat_token(0, None), scene)[0] for scene in scenes]
    for spot in ["b1.c", "b1.s", "b2.n"]:
        assert pytest.approx(MAP.point(spot), abs=4) in track
    assert len(set(track)) >= 12
    backs = [[s.matrix[0] for s in stamps(f, UNMOVED) if s.thing is tile_back()] for f in scenes]
    assert min(map(min, backs)) < 0.3 and len(backs[-1]) == len(backs[0]) - 1


def test_the_dog_appears_and_cards_meet():
    assert places_of(figure("dog"), film_of("dog", "dog b1.c from north")[-1])
    scenes = film_of("fight", "show deluxe", "show plain")
    gaps = [
        host[0][0] - visitor[0][0]
        for scene in scenes
        if (visitor := places_of(action_card("deluxe", 3), scene))
        and (host := places_of(action_card("plain", 1), scene))
    ]
    assert len(gaps) > 4 and gaps == sorted(gaps, reverse=True)
    assert "wins" in words(scenes[-1])


@pytest.mark.parametrize(
    ("situation", "move", "star"),
    [
        ("truck", "truck a4.c", figure("truck")),
        ("crow", "crow 1", figure("crow")),
        ("mouse", "mouse 2", figure("mouse")),
        ("block", "block b1.c", figure("construction")),
        ("discard", "discard truck", small_card("truck")),
    ],
)
def test_other_moves_are_acted_out(situation, move, star):
    assert len({tuple(places_of(star, scene)) for scene in film_of(situation, move)}) > 3


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("layout", ["classic", "strip"])
@pytest.mark.parametrize("name", ["<img>", "$x$", "ねこ", "Alexandra"])
def test_names_are_shown_whole(players, layout, name):
    view = neko.Game(players, layout=layout).start().view(None)
    assert name in words(picture(view, [name, "b", "c", "d"][:players]).scene)


@pytest.mark.parametrize("layout", ["classic", "strip"])
def test_long_names_are_told_apart_and_not_shrunk(layout):
    names = ["Bartholomew Smith", "Bartholomew Smyth", "Bartholomew Jones", "Bartholomew James"]
    drawn = picture(neko.Game(4, layout=layout).start().view(None), names)
    plates = [line for line in lines(drawn.scene) if line.text[0] == "B" and "…" in line.text]
    assert len({line.text for line in plates}) == 4
    assert min(line.size for line in plates) == 14


def test_nothing_on_the_classic_town_or_in_its_film_is_too_small_for_the_back_row():
    match = Match(neko.Game(4), 1, dict.fromkeys(range(4), random_bot)).run()
    views = [match.state_at(length).view(TRUTH) for length in range(match.length + 1)]
    scenes = [picture(views[-1], board_only=True, graph=True, labels={"a1.c": 3}).scene]
    filmed = set()
    for before, after in pairwise(views):
        film = Film(MAP, before)
        for event in after.log.since(len(before.log)):
            kind = type(event).__name__, str(getattr(event, "card", ""))
            if kind not in filmed:
                scenes += [frame.scene for frame in film.frames(event)][-1:]
                filmed.add(kind)
    scenes.append(film_of("fight", "show deluxe", "show plain")[-1])
    found = {(line.text, line.size) for scene in scenes for line in lines(scene)}
    assert {"a1", "Lot 1", "ne", "wins", "Dog", "Plain", "no match"} <= dict(found).keys()
    assert [line for line in found if line[1] < 0.0305 * MAP.height] == []


def test_icons_can_have_no_lettering():
    icons = [
        small_card("dog"),
        card_back(),
        cat_token(1),
    ]
    assert [words(icon) for icon in icons] == [[]] * 3
    for icon in icons:
        left, top, right, low = alone(icon, margin=20).getbbox()
        assert min(left, top) >= 20 and right <= 20 + icon.width and low <= 20 + icon.height

import random
import re
from fractions import Fraction
from functools import partial
from types import SimpleNamespace
from xml.etree import ElementTree

import pytest

from tabletop import CHANCE, TRUTH, Match, State, art, kit, lab, mia, neko
from tabletop.examples import fight, kuhn
from tabletop.lessons.topics.machine import SMALL
from tests.art.drawn import lines, overlapping, words
from tests.art.tree_games import ODD_LABELS, Entry, Random, Sticks

KUHN = kuhn.Game()
slow = partial(pytest.param, marks=pytest.mark.slow)


def after(game, script):
    state = game.start()
    for move in script.split("; "):
        state = state.play(move)
    return state


def rows(picture):
    return [row.strip() for row in picture.alt.splitlines()]


def sets(picture):
    """The lines of play in each information set."""
    found, line = {}, []
    for row in picture.alt.splitlines()[2:]:
        depth = (len(row) - len(row.lstrip())) // 2
        line[depth - 1 :] = [re.split(r" \(| →", row.strip())[0].removeprefix("deal ")]
        if number := re.search(r"information set (\d+)", row):
            found.setdefault(number[1], set()).add(" ".join(line))
    return list(found.values())


def check_lettering(picture):
    found = list(lines(picture.scene))
    assert overlapping(found) == []
    assert [it for it in found if it.left < 0 or it.right > picture.width] == []
    assert [it for it in found if it.top < 0 or it.low > picture.height] == []


def positions(game, seed, every):
    rng, state, number = random.Random(seed), game.start(), 0
    while state.to_move is not None and number < 12 * every:
        state = state.play(
            state.roll(rng) if state.to_move is CHANCE else rng.choice(state.moves())
        )
        if (number := number + 1) % every == 0 or state.to_move is None:
            yield state


@pytest.fixture(scope="module")
def solved():
    return lab.solve(KUHN)


def test_kuhn_poker_has_its_thirty_endings_and_twelve_information_sets():
    picture = art.tree(KUHN)
    assert sum(bool(re.search(r"→ −?\d, −?\d$", row)) for row in rows(picture)) == 30
    assert len(sets(picture)) == 12
    assert {"jack queen", "jack king"} in sets(picture)
    assert {"jack queen bet", "king queen bet"} in sets(picture)
    assert {"Mikan", "Chance for Kuro", "1/3", "1/2", "check", "−2, 2"} < {*words(picture.scene)}


def test_kuhn_poker_fits_a_slide_in_large_letters(solved):
    for picture in art.tree(KUHN), art.tree(KUHN, solution=solved):
        check_lettering(picture)
        zoom = min(1280 / picture.width, 720 / picture.height)
        assert zoom * min(line.size for line in lines(picture.scene)) >= 18


def test_a_solution_gives_probabilities_and_values(solved):
    shown = rows(art.tree(KUHN, solution=solved))
    assert shown[1] == "Chance for Mikan to move; worth −0.06"
    assert "call (0.33) → −2, 2" in shown


def test_only_the_lines_that_are_played_are_thick():
    picture = art.tree(Entry(), solution=lab.solve(Entry()))
    assert rows(picture)[1:] == [
        "Mikan to move; worth 1, 1",
        "stay out (0) → 0, 2",
        "enter (1) → Kuro to move; worth 1, 1",
        "fight (0) → −1, −1",
        "share (1) → 1, 1",
    ]
    assert picture.svg().count('stroke-width="4"') == 2 + 1  # and one in the key


@pytest.mark.parametrize("silence", [lambda: None, lambda: {}, lambda: {}["unseen"]])
def test_a_policy_may_give_counts_and_have_no_answer_for_some_views(silence):
    def policy(view):
        return {"fight": 1, "share": 3} if view.seat == 1 else silence()

    shown = rows(art.tree(Entry(), solution=SimpleNamespace(policy=policy)))
    assert shown[1:4] == [
        "Mikan to move",
        "stay out (?) → 0, 2",
        "enter (?) → Kuro to move; worth 0.5, 0.5",
    ]
    assert "share (3/4) → 1, 1" in shown and "no answer" in shown[-1]


def test_values_agree_with_the_solver_below_folded_branches():
    for game in Sticks(sticks=17), Sticks(sticks=4, draws=True):
        solution = lab.solve(game)
        worth = rows(art.tree(game, 1, solution))[1].partition("worth ")[2]
        assert tuple(map(Fraction, worth.split(", "))) == solution.payoffs


def test_a_seat_joins_what_it_cannot_tell_apart_and_is_shown_where_it_might_be():
    assert {"jack queen bet", "jack king bet"} in sets(art.tree(KUHN, seat=0))
    assert {"jack queen bet", "king queen bet"} not in sets(art.tree(KUHN, seat=0))
    state = after(KUHN, "deal king; deal queen; bet")
    assert art.tree(state, seat=1).alt.count("might be here") == 2
    assert art.tree(state.view(None)).alt.count("might be here") == 6
    assert art.tree(state.view(TRUTH)).alt.count("; here") == 1
    drawn = after(fight.Game(), "draw plain; draw deluxe; draw plain; draw plain")
    hands = [row for row in rows(art.tree(drawn, seat=0)) if "might be here" in row]
    assert len(hands) == 6 and hands[0].startswith("Host holds plain and plain.")


@pytest.mark.parametrize(
    ("game", "every"),
    [slow(neko.Game(players=3), 11), slow(mia.Game(players=6), 7), (KUHN, 1), (fight.Game(), 2)],
    ids=str,
)
def test_states_that_look_alike_give_the_same_picture(game, every):
    rng, differed = random.Random(1), 0
    for number, state in enumerate(positions(game, 2, every)):
        seat = [None, 0, 1][number % 3]
        twin = game.sample(view := state.view(seat), rng)
        differed += twin.view(TRUTH) != state.view(TRUTH)
        picture = art.tree(state, seat=seat) if seat is not None else art.tree(view)
        assert picture.svg() == art.tree(twin.view(seat), seat=seat).svg()
        if seat is None and not isinstance(game, kit.Game):
            assert picture.svg() == art.tree(state).svg() == art.tree(twin).svg()
            assert "Suppose" not in picture.alt
        check_lettering(picture)
    assert differed


def test_a_match_is_drawn_with_its_names_as_the_audience_sees_it():
    first, second = (
        art.tree(Match(KUHN, moves=[f"deal {a}", f"deal {b}"], names=["Aiko", "Ben"]))
        for a, b in [("jack", "king"), ("queen", "jack")]
    )
    assert first.svg() == second.svg() and "Aiko to move" in first.alt


def test_a_cat_game_is_in_words_and_folds_wide_branches_with_their_count():
    state = SMALL
    shown = rows(art.tree(state, 3, seat=TRUTH))
    assert shown[2].startswith("Walk 1 on Plain → Mikan to move")
    draws = state.play("forage").chances()
    assert any(row.startswith(f"Draw Plain ({draws[neko.Draw('plain')]})") for row in shown)
    assert f"and {len(draws) - 3} more" in shown
    assert sum("Suppose home is" in row for row in rows(art.tree(state, seat=0))) == 3


def test_odds_that_rest_on_guesses_say_so():
    state = SMALL.play("forage")
    assert re.search(r"Draw Plain \(≈\d+%\)(.|\n)*estimates", art.tree(state).alt)


def test_a_huge_game_is_folded_after_few_moves(monkeypatch):
    played, play = [], State.play
    monkeypatch.setattr(State, "play", lambda *given: played.append(1) or play(*given))
    for depth in None, 1000:
        picture = art.tree(Sticks(sticks=500, most=40), depth)
        assert "and 32 more" in rows(picture) and "40 folded" in picture.alt
        check_lettering(picture)
    assert "too much to draw whole" in picture.alt and len(played) < 3_000


def test_two_ways_to_one_position_hide_nothing():
    assert sets(art.tree(Sticks())) == []
    shown = art.tree(Match(Sticks(), moves=["take 2", "take 1"])).alt
    assert shown.count("here") == 1 and "take 1 → Mikan to move; here" in shown


def test_a_depth_draws_a_small_game_whole():
    assert "folded" in art.tree(fight.Game()).alt
    assert "folded" not in art.tree(fight.Game(), 6).alt


@pytest.mark.parametrize("seed", [*range(8), *(slow(n) for n in range(8, 30))])
def test_no_label_overlaps_another(seed):
    game = Random(seed=seed, players=2 + seed % 3)
    evenly = SimpleNamespace(policy=lambda view: dict.fromkeys(view.moves, 1 / 3))
    names = random.Random(seed).sample([it[:30] for it in ODD_LABELS[:7]], game.players)
    check_lettering(art.tree(game, solution=evenly if seed % 2 else None))
    check_lettering(art.tree(Match(game, names=names), 2 + seed % 2, seat=seed % 2))


def test_labels_stay_text():
    label = '<script>alert("&")</script>'
    game = kit.matrix({(label, "$x$"): (1, 2)}, title="<b>", names=["<i>", "A&B"])
    root = ElementTree.fromstring(art.tree(game).svg())
    assert {element.tag.partition("}")[2] for element in root.iter()} == {
        "svg",
        "g",
        "path",
        "text",
    }
    assert {label, "$x$", "<b>", "<i>"} <= set(root.itertext())


def test_rules_that_roll_their_own_dice_are_flagged():
    class Roll(kit.Pending):
        def proceed(self, position):
            position.pay(random.random(), 0)

    class Loaded(Entry):
        def set_up(self, position):
            position.then(Roll())

    assert "lab.check" in art.tree(Loaded()).alt and "lab.check" not in art.tree(Entry()).alt


@pytest.mark.parametrize(
    ("given", "options", "error", "message"),
    [
        (kuhn.Game, {}, TypeError, "add ()"),
        (KUHN, {"depth": -1}, ValueError, "depth"),
        (KUHN, {"depth": 1.5}, ValueError, "depth"),
        (KUHN, {"seat": 2}, ValueError, "no seat 2"),
        (KUHN, {"solution": {}}, TypeError, "policy"),
        (KUHN, {"solution": SimpleNamespace(policy=print, game=Entry())}, ValueError, "not of"),
        (KUHN, {"solution": SimpleNamespace(policy=lambda _: {"run": 1})}, ValueError, "`run`"),
        (KUHN.start().view(0), {"seat": TRUTH}, ValueError, "Pass the state"),
    ],
)
def test_bad_arguments_are_refused(given, options, error, message):
    with pytest.raises(error, match=re.escape(message)):
        art.tree(given, **options)


@pytest.mark.slow
def test_a_picture_is_saved_as_a_pdf_of_shapes_and_text(tmp_path):
    from pypdf import PdfReader

    tree = art.tree(kit.matrix({("$x$ <up>", "left"): (1, -2)}))
    strip = art.strip(neko.stage(), "forage; draw plain")
    for picture, text in (tree, "$x$ <up>"), (strip, "Mikan forages"):
        picture.save(tmp_path / "picture.pdf")
        [page] = PdfReader(tmp_path / "picture.pdf").pages
        assert text in page.extract_text() and not page.images
        assert page.mediabox[2:] == pytest.approx([picture.width, picture.height])

"""Beliefs against the worked examples, and against counting every deal."""

from fractions import Fraction
from itertools import product
from math import log2

import pytest

from tabletop import TRUTH, neko
from tabletop.neko import HOUSES, House, events
from tabletop.neko.board.houses import FEATURES, PILES
from tabletop.neko.reasoning.clues import knowledge
from tests.neko.games import first_visit, last, states

VISITED = House("one-story", "yellow", "tree")
OTHER = "two-story blue fence"


def possible(beliefs):
    return {str(house): chance for house, chance in beliefs.items() if chance}


def leans_to_garden(matches):
    return {name: 0.7 if name == "garden" else 0.1 for name in matches}


def chance_of_clues(view, cat, home, neighbour):
    """Replay all that the view saw of one cat, as if this were its home."""
    chance, face_down = Fraction(1), list(FEATURES)
    for event in view.events:
        if isinstance(event, events.Looked) and event.owner == cat and event.home:
            return Fraction(home == event.home)
        if isinstance(event, events.Disclosed) and event.owner == cat:
            matches = tuple(f for f in face_down if getattr(home, f) == getattr(event.house, f))
            picks = neighbour(matches) if matches else "nothing"
            picks = {picks: 1} if isinstance(picks, str) else picks
            picks = {name: Fraction(str(weight)) for name, weight in picks.items()}
            chance *= picks.get(event.feature, 0) / sum(picks.values())
            face_down = [name for name in face_down if name != event.feature]
    return chance


def brute_force(view, neighbour):
    """Every cat's beliefs, by dealing all the cats' cards in every possible way."""
    cats = range(view.game.players)
    fits = [{h: chance_of_clues(view, cat, h, neighbour) for h in HOUSES} for cat in cats]
    totals = [dict.fromkeys(HOUSES, 0) for _ in cats]
    for homes in product(*([home for home in HOUSES if fit[home]] for fit in fits)):
        left, weight = {card: n for pile in PILES.values() for card, n in pile.items()}, 1
        for card in sum(homes, ()):
            weight *= left[card]
            left[card] -= 1
        for cat in cats:
            weight *= fits[cat][homes[cat]]
        for cat in cats:
            totals[cat][homes[cat]] += weight
    return [{h: Fraction(n, sum(total.values())) for h, n in total.items()} for total in totals]


def after_clues(players, seed, bot=neko.default_bot):
    for state in states(neko.Game(players), seed, [bot] * players):
        log = state.view(None).log
        if log and isinstance(next(reversed(log)), events.Disclosed):
            yield state


def test_at_first_all_eighteen_homes_are_alike():
    view = first_visit(OTHER, OTHER).view(0)
    assert neko.beliefs(view) == dict.fromkeys(HOUSES, Fraction(1, 18))
    assert neko.last_update(view) is None


def test_a_first_visit_that_shows_nothing_leaves_four_homes():
    view = first_visit(OTHER, OTHER).play("disclose nothing").view(0)
    assert possible(neko.beliefs(view)) == {
        f"two-story {roof} {garden}": Fraction(1, 4)
        for roof in ("blue", "red")
        for garden in ("flowerbed", "fence")
    }


@pytest.mark.parametrize(
    ("neighbour", "chance"), [(neko.picks_evenly, "1/19"), (neko.prefers_shape, "1/9")]
)
def test_a_shown_shape_means_more_or_less_by_who_chose_it(neighbour, chance):
    view = first_visit("one-story blue fence", OTHER).play("disclose shape").view(0)
    assert neko.beliefs(view, neighbour=neighbour)[VISITED] == Fraction(chance)


def test_cards_seen_as_a_neighbour_are_missing_from_the_piles():
    view = first_visit(str(VISITED), OTHER).view(1)
    assert possible(neko.beliefs(view, 0)) == {str(VISITED): 1}
    assert neko.beliefs(view)[VISITED] == Fraction(2, 5) * Fraction(1, 5) * Fraction(1, 5)


def test_nothing_shown_to_another_cat_bears_on_mine():
    view = first_visit(OTHER, OTHER, str(VISITED)).play("disclose nothing").view(2)
    assert neko.beliefs(view)[VISITED] == Fraction(3, 5) * Fraction(2, 5) * Fraction(2, 5)


@pytest.mark.parametrize(
    ("players", "seed", "neighbour", "every"),
    [(2, 1, neko.picks_evenly, 1), (3, 2, leans_to_garden, 2), (4, 3, neko.picks_evenly, 4)],
)
def test_beliefs_agree_with_brute_force(players, seed, neighbour, every):
    moments = list(after_clues(players, seed))[players - 1 :: every]
    assert len(moments) >= 3
    for n, state in enumerate(moments):
        for view in state.view(None), state.view(n % players):
            found = [neko.beliefs(view, cat, neighbour=neighbour) for cat in range(players)]
            assert found == brute_force(view, neighbour)


def test_the_truth_is_certain_and_can_tell_what_each_seat_believes():
    state = last(after_clues(3, 4))
    truth = state.view(TRUTH)
    for cat in range(3):
        assert neko.beliefs(truth, cat)[truth.homes[cat]] == 1
        assert neko.beliefs(truth, seen_by=cat) == neko.beliefs(state.view(cat))


@pytest.mark.parametrize("seat", [0, None, TRUTH])
def test_updates_chain_from_the_flat_prior_to_the_beliefs(seat):
    view = last(after_clues(3, 5)).view(seat)
    chain, believed = neko.updates(view, 0), dict.fromkeys(HOUSES, Fraction(1, 18))
    for _, prior, likelihood, total, posterior in chain:
        assert prior == believed != posterior
        assert all(0 <= chance <= 1 for chance in likelihood.values())
        assert posterior == {home: prior[home] * likelihood[home] / total for home in HOUSES}
        believed = posterior
    assert believed == neko.beliefs(view, 0)
    assert chain[-1] == neko.last_update(view, 0)


def test_the_arithmetic_behind_one_in_nineteen():
    view = first_visit("one-story blue fence", OTHER).play("disclose shape").view(0)
    update = neko.last_update(view)
    assert update.event.feature == "shape"
    assert update.likelihood[VISITED] == Fraction(1, 3)
    assert update.likelihood["one-story", "yellow", "fence"] == Fraction(1, 2)
    assert update.likelihood["one-story", "red", "fence"] == 1
    assert update.total == Fraction(19, 54)


@pytest.mark.parametrize("neighbour", [neko.picks_evenly, neko.prefers_shape])
def test_expected_information_is_the_mean_fall_in_entropy(neighbour):
    after = {}
    for home in HOUSES:
        state = first_visit(str(home), OTHER)
        for move in state.moves():
            after[move] = state.play(move).view(0)
    updates = [neko.last_update(view, neighbour=neighbour) for view in after.values()]
    assert sum(update.total for update in updates) == 1
    left = sum(update.total * neko.entropy(update.posterior) for update in updates)
    bits = neko.expected_information(state.view(0), VISITED, neighbour=neighbour)
    assert bits == pytest.approx(log2(18) - left)


def test_a_house_that_showed_nothing_has_no_more_to_tell():
    view = first_visit(OTHER, OTHER).play("disclose nothing").view(0)
    assert neko.expected_information(view, VISITED) == 0


def test_repeated_clues_add_nothing_to_keep():
    view = first_visit(OTHER, OTHER).play("disclose nothing").view(0)
    again = type(view.log).of(view.events + view.events[-2:] * 500)
    assert knowledge(again, 2) == knowledge(view.log, 2)


def test_clues_that_refute_the_assumption_are_named():
    view = first_visit(str(VISITED), OTHER).play("disclose roof").view(0)
    shape_next = events.Disclosed(1, 0, VISITED, "shape", "one-story")
    view = type(view)(**vars(view) | {"log": type(view.log)(view.log, shape_next)})
    with pytest.raises(ValueError, match="prefers_shape"):
        neko.beliefs(view, neighbour=neko.prefers_shape)


@pytest.mark.parametrize(
    ("seat", "keywords", "reason"),
    [
        (None, {}, "say whose home"),
        (TRUTH, {}, "say whose home"),
        (0, {"cat": 2}, "no seat 2"),
        (0, {"seen_by": 1}, "Only the truth"),
        (0, {"neighbour": "shape"}, "is a function"),
        (0, {"neighbour": lambda matches: "roof"}, "returns one of them"),
        (0, {"neighbour": lambda matches: None}, "returns one of them"),
        (0, {"neighbour": lambda matches: dict.fromkeys(matches, 0)}, "returns one of them"),
        (0, {"neighbour": lambda matches: dict.fromkeys(matches, -1)}, "returns one of them"),
    ],
)
def test_bad_questions_are_refused_with_a_reason(seat, keywords, reason):
    view = first_visit(str(VISITED), OTHER).play("disclose shape").view(seat)
    with pytest.raises(ValueError, match=reason):
        neko.beliefs(view, **keywords)


def test_a_state_is_no_view_and_a_spot_is_no_house():
    state = first_visit(OTHER, OTHER)
    with pytest.raises(ValueError, match=r"state\.view"):
        neko.beliefs(state)
    with pytest.raises(ValueError, match="HOUSES"):
        neko.expected_information(state.view(0), "b1.sw")


def test_an_assumption_that_reads_a_slider_is_asked_afresh():
    view = first_visit("one-story blue fence", OTHER).play("disclose shape").view(0)

    def neighbour(matches):
        return slider(matches)

    slider = neko.picks_evenly
    assert neko.beliefs(view, neighbour=neighbour)[VISITED] == Fraction(1, 19)
    slider = neko.prefers_shape
    assert neko.beliefs(view, neighbour=neighbour)[VISITED] == Fraction(1, 9)

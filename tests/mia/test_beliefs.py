"""Beliefs, against two kinds of brute force and against simulation."""

from collections import defaultdict
from itertools import permutations

import pytest

from tabletop import CHANCE, mia
from tests.mia.positions import (
    FIVE,
    TEN,
    bust,
    eventful,
    flush,
    hide,
    play,
    public,
    question,
    ready,
    states,
    truth,
    votes,
)

TELLING = mia.Model(boldness=0.7, caution=0.6, candour=0.8, decoy=0.9, lying=0.5, slip=0.2)


def shares(weighted, keys):
    totals = defaultdict(float)
    for key, weight in weighted:
        totals[key] += weight
    return {key: totals[key] / sum(totals.values()) for key in keys}


def after_chance(state, weight):
    if state.to_move is not CHANCE:
        yield state, weight
    for move, chance in state.chances().items():
        yield from after_chance(state.play(move), weight * float(chance))


def brute_force(played, seat, model):
    """At each decision, every game that looks the same to the seat, played by the real engine."""
    follower = mia.Follower(model)
    games = list(after_chance(played[0], 1.0))
    for real, following in zip(played, [*played[1:], None], strict=True):
        if real.to_move is CHANCE:
            continue
        view, alike = real.view(seat), {}
        for state, weight in games:
            if state.view(seat) == view:
                # Games that agree on all this have the same future, so one can stand for them all.
                seen = truth(state)
                proposed = (
                    () if seen.contraband else tuple(sorted(seen.this_round.proposals.values()))
                )
                key = seen.tiles, seen.turned, seen.contact, seen.contraband, proposed
                alike[key] = state, weight + alike.get(key, (None, 0))[1]
        if not view.this_round.ballots:  # the real votes are followed, so wait until they are shown
            yield view, [(truth(state), weight) for state, weight in alike.values()]
        if following:
            made = next(move for move in real.moves() if real.play(move) == following)
            unseen = view.task in ("hide", "pose", "swap") and real.to_move != seat
            games = [
                outcome
                for state, weight in alike.values()
                for move, p in follower.odds(state.view(state.to_move)).items()
                if unseen or move is made
                for outcome in after_chance(state.play(move), weight * p)
            ]


def with_a_swap(game, start=0):
    for seed in range(start, start + 200):
        played = list(eventful(game, seed))
        rounds = public(played[-1]).rounds
        if len(rounds) >= 3 and "bartender" in rounds[0].revealed.values():
            return played
    raise AssertionError("no such game")


MIXED = ["agent", "newsboy", "mistress", "bartender"]


@pytest.mark.parametrize(
    ("game", "seat", "start"),
    [
        (mia.Game(5, roles=MIXED), 0, 0),
        (mia.Game(5, roles=MIXED, in_person=True), None, 0),
        (mia.Game(5, roles=MIXED, in_person=True), 2, 50),
        (mia.Game(6, bartender=True, in_person=True), 3, 0),
        (mia.Game(5, roles=["agent", "guard", "bartender", "bartender"], in_person=True), 1, 0),
    ],
)
def test_beliefs_and_deals_match_playing_out_every_game(game, seat, start):
    for view, games in brute_force(with_a_swap(game, start), seat, TELLING):
        belief = mia.beliefs(view, TELLING)
        agents = ((seen.tiles.index("agent"), weight) for seen, weight in games)
        assert belief == pytest.approx(shares(agents, belief))
        assert mia.deals(view) == {seen.tiles for seen, _ in games}
        if view.this_round.stashed and not view.this_round.outcome:
            places = shares(((seen.contraband, weight) for seen, weight in games), view.locations)
            assert mia.contraband_beliefs(view, TELLING) == pytest.approx(places)


def test_the_audiences_beliefs_match_a_sum_over_all_11880_codebooks():
    slip, nod, clap = 0.1, "pose nod bold; seen all", "pose clap bold; seen all"
    model = mia.Model(boldness=1, caution=0, candour=0, slip=slip)
    state = ready(FIVE)
    for place, poses in [("east", {"seat1": nod, "seat2": clap}), ("south", {"seat2": clap})]:
        state = play(question(hide(state, place), **poses), "search north; pass")
    state = question(hide(state, "west"), seat1=nod, seat3=clap)
    sightings = [{1: "nod", 2: "clap"}, {2: "clap"}, {1: "nod", 3: "clap"}]

    def likelihood(seen, code):
        """M8, written out again: the chance that all see this gesture, or None."""
        fidget = 1 / 2 * 1 / 12 * 1 / 4
        at_random = (fidget + 1 / 4 + 3 / 4) / 25
        odds = {
            gesture: slip * at_random + (1 - slip) * (3 / 4 * (gesture == code) if code else fidget)
            for gesture in mia.GESTURES
        }
        return odds[seen] if seen else 1 - sum(odds.values())

    ratio = {
        (seen, code): likelihood(seen, code) / likelihood(seen, None)
        for seen in ("nod", "clap", None)
        for code in mia.GESTURES
    }
    joint = defaultdict(float)
    for codes in permutations(mia.GESTURES, 4):
        for agent in (1, 2, 3, 4):
            first, second, third = (seen.get(agent) for seen in sightings)
            so_far = ratio[first, codes[0]] * ratio[second, codes[1]]
            for place, code in zip(mia.LOCATIONS, codes, strict=True):
                joint[agent, place] += so_far * ratio[third, code]

    agents = shares(((agent, p) for (agent, _), p in joint.items()), (1, 2, 3, 4))
    places = shares(((place, p) for (_, place), p in joint.items()), mia.LOCATIONS)
    assert mia.beliefs(public(state), model) == pytest.approx(agents)
    assert mia.contraband_beliefs(public(state), model) == pytest.approx(places)


def test_a_smuggler_foresees_the_place_from_the_proposals_so_far():
    state = play(ready(FIVE), "hide east; hide east; hide west")
    expected = {"east": 7 / 8, "south": 0, "west": 1 / 8, "north": 0}
    assert mia.contraband_beliefs(state.view(1)) == pytest.approx(expected)
    assert set(mia.contraband_beliefs(state.view(0)).values()) == {1 / 4}


def test_after_a_swap_the_bartender_follows_the_tiles_and_the_policeman_doubts():
    state = votes(bust(ready(TEN), seat1="pose nod bold; seen all"), *[9] * 9)
    before = mia.beliefs(state.view(9))
    state = state.play("swap 1 2")
    assert mia.beliefs(state.view(9)) == pytest.approx(before | {1: before[2], 2: before[1]})
    assert 0.5 < mia.beliefs(state.view(0))[1] < 1
    assert mia.beliefs(state.view(1))[1] == 0
    assert mia.beliefs(state.view(2))[2] == 1
    update = mia.last_update(state.view(0))
    assert (update.event.rule, update.before[1]) == ("M24", 1)


def test_deals_after_a_swap_depend_on_who_looks():
    state = flush(ready("agent boss counselor bartender"), 4, "swap 1 2")
    assert len(mia.deals(public(state))) == 6
    assert {deal[1:4] for deal in mia.deals(state.view(1))} == {
        ("boss", "agent", "counselor"),
        ("boss", "counselor", "agent"),
    }
    assert mia.deals(truth(state)) == {truth(state).tiles}


def test_the_last_update_gives_the_real_likelihoods():
    model = mia.Model(boldness=1, slip=0.001)
    state = play(hide(ready(FIVE)), "ask clockwise; answer east; pose nod bold; seen all")
    update = mia.last_update(state.view(4), model=model)
    assert update.event.tell() == "Everybody sees Seat 1 nodding."
    # The Agent: a 1 in 12 code, seen 3 times in 4. Another: a 1 in 24 fidget, seen 1 time in 4.
    assert update.rows[1] == pytest.approx((1 / 3, 1 / 16, 6 / 8), rel=0.01)
    assert update.rows[2] == pytest.approx((1 / 3, 1 / 96, 1 / 8), rel=0.01)


def test_seeming_still_counts_only_once_the_pose_is_over():
    state = play(hide(ready(FIVE)), "ask clockwise; answer east; pose still")
    assert mia.last_update(public(state)) is None
    update = mia.last_update(public(state.play("fidget none")))
    assert update.event.tell() == "Seat 1 seems to keep still."
    assert update.rows[1].posterior < 1 / 4


@pytest.mark.parametrize("seat", [None, 0, 3])
def test_every_update_is_prior_times_likelihood_and_ends_at_the_beliefs(seat):
    updates = 0
    for state in with_a_swap(mia.Game(7, bartender=True)):
        view = state.view(seat)
        for about, believe in (("agent", mia.beliefs), ("contraband", mia.contraband_beliefs)):
            if update := mia.last_update(view, about):
                updates += 1
                products = [(key, row.prior * row.likelihood) for key, row in update.rows.items()]
                posterior = {key: row.posterior for key, row in update.rows.items()}
                assert shares(products, posterior) == pytest.approx(posterior)
                assert believe(view) == pytest.approx(
                    {key: posterior[key] for key in believe(view)}
                )
                assert all(0 <= row.likelihood <= 1 + 1e-9 for row in update.rows.values())
    assert updates > 50


def test_beliefs_are_calibrated_when_bots_follow_the_model_and_not_under_a_wrong_one():
    game, wrong = mia.Game(5, bartender=True), mia.Model(boldness=0, lying=1, slip=0.01)
    moments = []
    for seed in range(150):
        played = states(game, seed, mia.Follower(TELLING))
        moments.append(next(s for s in played if public(s).this_round.outcome))

    def confident_errors(model):
        """How many standard deviations the prime suspect's record is from the forecast."""
        gap = variance = 0
        for state in moments:
            seat, p = max(mia.beliefs(public(state), model).items(), key=lambda item: item[1])
            gap += (truth(state).tiles[seat] == "agent") - p
            variance += p * (1 - p)
        return abs(gap) / variance**0.5

    assert confident_errors(TELLING) < 3
    assert confident_errors(wrong) > 3


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: mia.beliefs(ready()), "come from a view"),
        (lambda: mia.beliefs(public(ready()), 0.5), "mia.Model"),
        (lambda: mia.last_update(public(ready()), "boss"), "'agent' or 'contraband'"),
        (lambda: mia.Model(boldness=2), "boldness is a number from 0 to 1"),
        (lambda: mia.Model(slip=0), "slip is a number from 0.001 to 1"),
        (lambda: mia.make_bot("bold"), "boldness is a number"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()

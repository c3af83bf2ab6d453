"""Beliefs are true of the game being played: beside the built-in bots, and under own rules."""

from collections import defaultdict
from functools import cache

import pytest

from tabletop import TRUTH, Match, NotKnown, lab, mia
from tests.mia.own_rules import FirstSays, Juggler, Lookout, Moving, Watch
from tests.mia.test_own_rules import after, voted_out
from tests.mia.test_staging import CODES

pytestmark = pytest.mark.filterwarnings("ignore::tabletop.InexactWarning")

GAMES = 250  # seeds 0 to 249
DEFAULT = dict.fromkeys(range(7), "default")


@cache
def searches():
    """For each game at a default table, the states before and after each search."""
    games = (Match(mia.Game(), seed, DEFAULT).run() for seed in range(GAMES))
    return [
        [
            (match.state_at(n), match.state_at(n + 1))
            for n, move in enumerate(match.history)
            if move.verb == "search"
        ]
        for match in games
    ]


def misfits(**assumed):
    """The kinds of forecast that came true over three standard errors too often, or too seldom."""
    errors, variances = defaultdict(lambda: [0.0] * GAMES), defaultdict(float)

    def record(kind, game, p, is_so):
        errors[kind][game] += is_so - p
        variances[kind] += p * (1 - p)

    for game, states in enumerate(searches()):
        for state, then in states:
            truth, view = state.view(TRUTH), state.view(1 + game % 6)
            for place, p in mia.contraband_beliefs(state.view(0), **assumed).items():
                record(("place", int(p * 5)), game, p, place == truth.contraband)
            for seat, p in mia.beliefs(view, **assumed).items():
                record(("agent", int(p * 5)), game, p, truth.tiles[seat] == "agent")
                if noticed := view.this_round.noticed.get(seat):
                    parts = len(mia.GESTURES[noticed.gesture])
                    record(("gesture", parts), game, p, truth.tiles[seat] == "agent")
            audience = then.view(None)
            result = audience.rounds[view.round - 1]
            for seat, p in mia.beliefs(audience, **assumed).items():
                kind = result.outcome, seat in result.noticed
                record(kind, game, p, truth.tiles[seat] == "agent")
    return [
        kind
        for kind, by_game in errors.items()
        if sum(by_game) ** 2 > 9 * max(variances[kind], sum(e * e for e in by_game)) + 1e-9
    ]


@pytest.mark.slow
def test_beliefs_are_calibrated_at_a_default_table_only_if_they_know_the_bots():
    assert misfits(bots=DEFAULT) == []
    assert ("smuggled", True) in misfits()  # a gesture that all saw, and yet the search missed


def test_the_sum_for_a_search_holds_chances():
    match = Match(mia.Game(), 2, DEFAULT).run()
    updates = [
        mia.last_update(match.state_at(n + 1).view(seat), bots=DEFAULT)
        for n, move in enumerate(match.history)
        for seat in range(1, 7)
        if move.verb == "search"
    ]
    rows = [row for update in updates if update for row in update.rows.values()]
    assert any(update and type(update.event).__name__ == "Searched" for update in updates)
    assert all(0 <= row.likelihood <= 1 + 1e-9 for row in rows)


@pytest.mark.parametrize("bot", ["random", lab.search_bot(), mia.make_bot(0)])
def test_a_bot_that_does_not_signal_tells_the_policeman_nothing(bot):
    start = mia.stage("boss agent guard counselor", codes=CODES)
    asked = after(start, *["hide east"] * 4, "ask clockwise", "answer west", "pose still")
    signal = f"pose {start.view(0).codes['east']} subtle"
    view = after(asked, "fidget none", "answer west", signal, "seen all").view(0)
    assert mia.contraband_beliefs(view)["east"] > 0.8
    odds = mia.contraband_beliefs(view, bots={2: bot})
    assert odds == pytest.approx(dict.fromkeys(odds, 0.25))


class Spy(mia.NewRole):
    def moves(self, position):
        return [Watch(seat) for seat in position.hidden]

    def play(self, position, move):
        position.tell("{} is the " + position.tiles[move.seat], move.seat, only=[self.seat])


@pytest.mark.slow
def test_a_seat_believes_what_an_own_rule_tells_it_and_no_other_seat_does():
    start = voted_out(Spy)
    found, missed = start.play("watch 2"), start.play("watch 3")
    assert mia.beliefs(found.view(1)) == {2: 1, 3: 0, 4: 0, 5: 0, 6: 0}
    assert mia.beliefs(missed.view(1))[3] == 0
    assert mia.beliefs(found.view(None)) == mia.beliefs(start.view(None))
    for ask in mia.last_update, mia.deals:
        with pytest.raises(NotKnown, match="under Spy"):
            ask(found.view(1))


def test_a_half_told_secret_is_estimated():
    odds = mia.beliefs(voted_out(Lookout).play("watch 2").view(None))
    assert odds == pytest.approx({2: 1 / 2} | dict.fromkeys(range(3, 7), 1 / 8), abs=0.05)


def test_secrets_that_were_moved_are_not_known():
    state = voted_out(Juggler)
    with pytest.raises(NotKnown, match="Juggler: tiles may have been moved"):
        mia.beliefs(state.view(0))
    assert mia.beliefs(state.view(3))[3] == 1  # the new Agent sees his tile
    for rule, moves in (Moving, ["hide east"] * 4 + ["ask clockwise"]), (FirstSays, ["hide east"]):
        start = mia.stage("boss agent guard counselor", codes=CODES, own_rules=[rule])
        with pytest.raises(NotKnown, match="the contraband"):
            mia.contraband_beliefs(after(start, *moves).view(1))

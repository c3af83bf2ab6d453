"""A view shows a step only as far as `public.py` says."""

import pickle
import random
from dataclasses import fields

import pytest

from tabletop import TRUTH, State, neko
from tabletop.core.pending import Decision, Pending
from tabletop.neko import public
from tabletop.neko.turn import Turn
from tests.neko.games import states
from tests.neko.positions import arrange


class Ambush(Decision):
    rule = "N99"
    secret: str

    def moves(self, position):
        return [neko.Forage()]


class MarkedTurn(Turn):
    secret: str


def planted(*steps):
    position = arrange("a1.c d1.c", ["plain"])._position.copy()
    position.pending = steps
    return State(position)


@pytest.mark.parametrize("seat", [0, 1, None])
@pytest.mark.parametrize(
    "stack",
    [
        lambda secret: [Ambush(0, secret)],
        lambda secret: [Turn(0), Ambush(1, secret)],
        lambda secret: [MarkedTurn(0, secret)],
    ],
)
def test_a_new_step_or_field_leaks_nothing(stack, seat):
    view = planted(*stack("herring")).view(seat)
    assert view == planted(*stack("sardine")).view(seat)
    assert b"herring" not in pickle.dumps(view) and "herring" not in view.describe()
    assert view.phase == "turn" and view.rule in neko.rules and "Mikan" in view.prompt()
    assert planted(*stack("herring")).view(TRUTH).pending == tuple(stack("herring"))


def test_a_secret_step_that_waits_leaves_no_trace():
    assert planted(Turn(0), Ambush(1, "herring")).view(0) == planted(Turn(0)).view(0)


def test_a_subclass_is_shown_as_the_step_that_it_extends():
    assert planted(MarkedTurn(0, "herring")).view(1).step == Turn(0)


def test_a_field_that_is_not_listed_is_blank(monkeypatch):
    class Peeking(Turn):
        card: str

    monkeypatch.setitem(public.PUBLIC_FIELDS, Peeking, "seat")
    assert planted(Peeking(0, "herring")).view(1).step == Peeking(0, None)


def test_a_view_without_its_step_is_not_sampled():
    state = planted(Ambush(0, "herring"))
    with pytest.raises(ValueError, match="does not show the step"):
        state.game.sample(state.view(0), random.Random(0))


def test_the_steps_of_the_rulebook_are_shown_whole():
    kinds = set()
    for state in states(neko.Game(4), 0, [neko.Game(4).bots["random"]] * 4, most_moves=1500):
        assert state.view(None).pending == state.view(TRUTH).pending
        kinds |= set(map(type, state.view(None).pending))
    assert len(kinds) >= 20
    for kind, names in public.PUBLIC_FIELDS.items():
        assert issubclass(kind, Pending) and names.split() == [f.name for f in fields(kind)]

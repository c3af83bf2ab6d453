import random
import sys
from importlib import import_module

import numpy as np
import pytest

from tabletop import Match, mia, neko
from tabletop.adapters.features import features, vector


@pytest.mark.parametrize("game", [neko.Game(players=3), mia.Game(bartender=True)], ids=repr)
def test_features_follow_the_game_and_hold_no_secret(game):
    match = Match(game, 2, dict.fromkeys(range(game.players), "default")).run(150)
    size, rng, seen = len(vector(game.start().view(None))), random.Random(0), []
    for state in map(match.state_at, range(match.length)):
        if state.to_move >= 0:
            view = state.view(state.to_move)
            seen.append(vector(view))
            assert seen[-1].shape == (size,)
            assert np.array_equal(seen[-1], vector(game.sample(view, rng).view(view.seat)))
    assert len({each.tobytes() for each in seen}) > 0.95 * len(seen) > 20


def test_the_policeman_observes_the_agent_and_the_codes():
    deal = ["deal boss", "deal agent", "deal guard", "deal counselor", "code east nod"]
    state = Match(mia.Game(players=5), moves=deal, wait=True).state
    policeman, boss = features(state.view(0)), features(state.view(1))
    assert np.argwhere(policeman["tiles"]).tolist() == [[2, mia.ROLES.index("agent")]]
    assert np.argwhere(policeman["codes"]).tolist() == [[0, 0]]
    assert np.argwhere(boss["tiles"]).tolist() == [[1, mia.ROLES.index("boss")]]
    assert not boss["codes"].any()


def test_a_cat_observes_its_hand_and_the_town():
    seen = features(Match(neko.Game(players=2), seed=0).state.view(0))
    assert (8 * seen["hand"][:3]).tolist() == [2, 1, 0]
    assert seen["town"][:, :2].sum(axis=0).tolist() == [4, 8]  # four Lots, with two gates each
    assert seen["cats"].argmax(axis=1).tolist() == [4, 3 * 9 + 4]
    assert not seen["homes"].any()


@pytest.mark.parametrize(("extra", "module"), [("openspiel", "pyspiel"), ("pettingzoo",) * 2])
def test_a_missing_extra_is_named(monkeypatch, extra, module):
    monkeypatch.setitem(sys.modules, module, None)
    monkeypatch.delitem(sys.modules, f"tabletop.adapters.{extra}", raising=False)
    with pytest.raises(ImportError, match=rf'pip install ".\[{extra}\]"'):
        import_module(f"tabletop.adapters.{extra}")

import random
from collections import Counter

import pytest

from tabletop import Match, lab, mia, neko
from tabletop.lab.search import search
from tests.lab.toys import Cups, Lift


def test_it_acts_on_what_it_has_seen():
    bot = lab.search_bot(40)
    for cup in range(3):
        view = Cups(2).start().play(f"hide {cup} 1").view(0)
        assert {bot(view, random.Random(seed)) for seed in range(10)} == {Lift(cup)}


def test_it_guesses_evenly_unless_it_peeks():
    view = Cups(2).start().play("hide 0 0").view(0)
    guesses = Counter(lab.search_bot(12)(view, random.Random(seed)) for seed in range(150))
    assert len(guesses) == 3 and min(guesses.values()) > 30
    result = lab.league(Cups(2), lab.search_bot(40, peek=True), games=20)
    assert result.rate("search (peeks)").value == 1


def test_each_seat_in_the_tree_plays_for_itself():
    state = Cups(2).start().play("hide 2 1")
    first = search(state.view(0), lambda: state, 300, lambda s: s.winners, random.Random(0))
    [replies] = first[Lift(2)].replies.values()
    assert max(replies, key=lambda move: replies[move].tries) is Lift(2)
    assert sum(node.tries for node in first.values()) == 300


@pytest.mark.parametrize("playout", [None, "default"])
@pytest.mark.parametrize("game", [neko.Game(players=2), mia.Game(bartender=True)], ids=repr)
def test_it_plays_both_games_and_says_why(game, playout):
    bot = lab.search_bot(3, playout=playout, horizon=8)
    match = Match(game, 1, dict.fromkeys(range(game.players), bot)).run(60)
    reasons = [reason for n in range(match.length) if (reason := match.reason(n))]
    assert sum(f"imagined games, `{reason.move}` scored" in reason.why for reason in reasons) > 10
    assert not any(reason.public for reason in reasons)


def test_a_senseless_budget_is_refused():
    with pytest.raises(ValueError, match="simulations"):
        lab.search_bot(0)

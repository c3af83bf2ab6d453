import random
from collections import Counter

import pytest

from tabletop import CHANCE, TRUTH, Match, kit, lab, mia, neko
from tabletop.examples import fight, kuhn, one_round
from tabletop.lab.search import PATIENCE, play_out, search
from tests.lab.toys import Cups, Lift
from tests.neko import own_rules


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
    first = search(state.view(0), lambda: state, 300, lambda s: s.payoffs, random.Random(0))
    [replies] = first[Lift(2)].replies.values()
    assert max(replies, key=lambda move: replies[move].tries) is Lift(2)
    assert sum(node.tries for node in first.values()) == 300


@pytest.mark.parametrize("playout", [None, "default"])
@pytest.mark.parametrize("game", [neko.Game(players=2), mia.Game(bartender=True)], ids=repr)
def test_it_plays_both_games_and_says_why(game, playout):
    bot = lab.search_bot(3, playout=playout, horizon=8)
    match = Match(game, 1, dict.fromkeys(range(game.players), bot)).run(60)
    reasons = [reason for n in range(match.length) if (reason := match.reason(n))]
    assert sum(reason.why.startswith("I imagined 3 games") for reason in reasons) > 10
    assert not any(reason.public for reason in reasons)


def test_a_senseless_budget_is_refused():
    with pytest.raises(ValueError, match="simulations"):
        lab.search_bot(0)


class Pick(kit.Move):
    name: str


class Drawn(kit.Move):
    lucky: int


class Picking(kit.Decision):
    def moves(self, position):
        return [Pick(name) for name in ("sure", "gamble", "draw")]

    def play(self, position, move):
        position.tell(f"{{}} picks {move.name}.", 0)
        position.pick = move.name
        position.then(Settling())


class Settling(kit.Chance):
    def moves(self, position):
        return {Drawn(1): 1, Drawn(0): 2}

    def play(self, position, move):
        chips = {"sure": 1, "gamble": 12 if move.lucky else -1, "draw": 0}[position.pick]
        position.pay(chips * position.game.unit, -chips * position.game.unit)


class Wager(kit.Game):
    """The gamble seldom wins, and pays best."""

    unit: float = 1

    def set_up(self, position):
        position.pick = None
        position.then(Picking(0))


class Misjudged(Wager):
    def estimate(self, state):
        pick = state._position.pick
        return pick and ((2, -2) if pick == "draw" else (0, 0))


class Conceding(Picking):
    def play(self, position, move):
        position.finish(frozenset() if move.name == "draw" else frozenset([1]))


class Hopeless(kit.Game):
    def set_up(self, position):
        position.then(Conceding(0))


def picks(game, simulations):
    bot, view = lab.search_bot(simulations), game.start().view(0)
    return Counter(bot(view, random.Random(seed)).name for seed in range(20))


def test_it_plays_for_the_stakes_whatever_their_size():
    small, large = picks(Wager(unit=1 / 128), 150), picks(Wager(unit=1024), 150)
    assert small["gamble"] >= 15 and large["gamble"] >= 15


def test_a_draw_is_better_than_a_loss():
    assert picks(Hopeless(), 20) == {"draw": 20}


def test_it_trusts_an_estimate_until_it_has_time_to_look_further():
    assert picks(Misjudged(), 50) == {"draw": 20}
    state = Misjudged().start()

    def finish(state):
        return play_out(state, None, 10, random.Random(0))

    draw = search(state.view(0), lambda: state, 300, finish, random.Random(0))[Pick("draw")]
    assert draw.tries > PATIENCE and draw.total == 2 * PATIENCE


def test_in_kuhn_poker_it_calls_with_the_king_and_folds_the_jack():
    for cards, best in [(("jack", "king"), "call"), (("king", "jack"), "fold")]:
        state = kuhn.Game().start().play(f"deal {cards[0]}").play(f"deal {cards[1]}").play("bet")
        assert str(lab.search_bot(20)(state.view(1), random.Random(0))) == best


@pytest.mark.parametrize("example", [kuhn, fight, one_round])
def test_it_plays_the_examples_to_the_end(example):
    game = example.Game()
    match = Match(game, 1, dict.fromkeys(range(game.players), lab.search_bot(5))).run()
    assert match.state.to_move is None


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "options",
    [
        {"own_rules": [own_rules.Rain, own_rules.Napping, own_rules.CoinToss], "deck": {"rain": 9}},
        {"own_rules": [own_rules.Amnesia, own_rules.Hoarding], "deck": {"amnesia": 9}},
        {"hand_limit": 2, "food": {"tuna": 5}, "run_steps": 1, "forced_win": False},
    ],
)
def test_it_plays_changed_games_without_a_warning(options):
    game = neko.Game(players=2, **options)
    match = Match(game, 1, {0: lab.search_bot(4), 1: "default"}).run(150)
    assert match.state.to_move is None or match.length == 150


def test_it_walks_home_to_win():
    state = _last_turn_of_a_game()
    seat, bot, rng = state.to_move, lab.search_bot(60), random.Random(0)
    while state.to_move == seat:
        state = state.play(bot(state.view(seat), rng))
    assert state.winners == {seat}


def _last_turn_of_a_game():
    return [s for s in _states(1) if s.view(None).phase == "turn"][-1]


def _states(seed):
    game, rng = neko.Game(players=2), random.Random(seed)
    state = game.start()
    while (seat := state.to_move) is not None:
        yield state
        move = state.roll(rng) if seat is CHANCE else game.default_bot(state.view(seat), rng)
        state = state.play(move)


def test_the_estimate_reads_no_face_down_house_card():
    rng, homes_differed = random.Random(0), 0
    for state in list(_states(2))[6::5]:
        view = state.view(0)
        twins = [state.game.sample(view, rng) for _ in range(4)]
        for twin in twins:
            if twin.view(TRUTH).hands == state.view(TRUTH).hands:
                homes_differed += twin.view(TRUTH).homes != state.view(TRUTH).homes
                assert state.game.estimate(twin) == state.game.estimate(state)
    assert homes_differed > 10


def test_the_estimate_values_cards_in_hand_and_cards_turned_up():
    def chance(**setup):
        state = neko.Game(players=2).stage(**setup)
        while state.to_move is CHANCE:
            state = state.play(state.moves()[0])
        mine, theirs = state.game.estimate(state)
        assert mine + theirs == pytest.approx(1)
        return mine

    assert chance(hands=["", "plain"]) < chance(hands=["plain moderate", "plain"])
    assert chance(remembered=["", "red"]) < chance() < chance(remembered=["red", ""])


def test_the_estimate_ends_by_favouring_the_winner():
    for seed in range(3, 8):
        *_, last = states = list(_states(seed))
        chances = next(filter(None, map(last.game.estimate, reversed(states))))
        [winner] = last.play(
            last.game.default_bot(last.view(last.to_move), random.Random(0))
        ).winners
        assert chances[winner] > 0.5

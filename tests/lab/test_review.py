"""The value of each move, and the review: exact in small games, and honest in the cat games."""

import random
from fractions import Fraction

import pytest

from tabletop import CHANCE, Match, kit, lab, mia, neko
from tabletop.core import InexactWarning, NotKnown
from tabletop.core.moves import Move
from tabletop.examples import fight, kuhn, one_round
from tabletop.kit.walking import walk
from tabletop.lab.reviewing import solutions
from tabletop.lab.reviewing.judge import finished
from tabletop.lab.reviewing.reviews import reviewing

STAG_HUNT = kit.matrix(
    {
        ("stag", "stag"): (4, 4),
        ("stag", "hare"): (0, 3),
        ("hare", "stag"): (3, 0),
        ("hare", "hare"): (3, 3),
    }
)
DILEMMA = kit.matrix(
    {
        ("mum", "mum"): (3, 3),
        ("mum", "tell"): (0, 5),
        ("tell", "mum"): (5, 0),
        ("tell", "tell"): (1, 1),
    }
)
QUIET = ["answer east", "pose still", "fidget none"]
SIGNALLED = [
    *["deal boss", "deal agent", "deal guard", "deal counselor"],
    *["code east nod", "code south clap", "code west tug-ear", "code north tap-foot"],
    *["hide east"] * 4,
    *["ask clockwise", *QUIET, "answer west", "pose nod subtle", "seen police", *QUIET * 2],
]


class Take(Move):
    count: int


class Taking(kit.Decision):
    def moves(self, position):
        return [Take(count) for count in (1, 2) if count <= position.pile]

    def play(self, position, move):
        position.pile -= move.count
        position.tell(f"{{}} takes {move.count}.", self.seat)
        if position.pile:
            position.then(Taking(1 - self.seat))
        else:
            position.finish(frozenset([self.seat]))


class Nim(kit.Game):
    """Whoever takes the last stick wins."""

    public = "pile"

    def set_up(self, position):
        position.pile = 7
        position.then(Taking(0))


def by_text(view):
    return {str(move): value for move, value in lab.move_values(view).items()}


def played(game, seed, bot="default"):
    return Match(game, seed, dict.fromkeys(range(game.players), bot)).run()


def adds_up(review):
    return review.start - review.given_away + review.others + review.luck == review.result


def endings(game):
    return [line for line in walk(game, 10_000) if line.state.to_move is None]


@pytest.mark.parametrize(
    ("moves", "expected"),
    [
        ("deal jack; deal king", {"check": -1, "bet": -1}),
        ("deal queen; deal king", {"check": -1 / 3, "bet": -1 / 2}),
        ("deal king; deal jack", {"check": 7 / 6, "bet": 7 / 6}),
        ("deal queen; deal jack; check; bet", {"fold": -1, "call": -1}),
        ("deal jack; deal queen; bet", {"fold": -1, "call": -1}),
        ("deal king; deal jack; bet", {"fold": -1, "call": -2}),
    ],
)
def test_kuhn_poker_has_its_textbook_values(moves, expected):
    state = Match(kuhn.Game(), moves=moves.split("; ")).state
    assert by_text(state.view(state.to_move)) == pytest.approx(expected, abs=1e-12)


def test_a_position_that_the_solution_never_meets_has_sound_values():
    # No equilibrium bets with the queen, and folding the king is wrong whatever came before.
    match = Match(kuhn.Game(), moves=["deal queen", "deal king", "bet", "fold"])
    [bet], [fold] = lab.review(match, 0).decisions, lab.review(match, 1).decisions
    assert (str(bet.best), bet.loss) == ("check", pytest.approx(1 / 6))
    assert (str(fold.best), fold.loss, fold.index) == ("call", 3, 3)


def test_a_good_guess_that_fails_is_bad_luck():
    match = Match(kuhn.Game(), moves=["deal queen", "deal king", "check", "bet", "call"])
    review = lab.review(match, 0)
    assert review.start == pytest.approx(-1 / 18) and review.result == -2
    assert review.given_away == review.drift == 0
    assert review.steps[-1].luck == pytest.approx(-1)
    assert (review.moments[0].kind, review.moments[0].step) == ("Bad luck", review.steps[-1])


@pytest.mark.parametrize("game", [kuhn.Game(), fight.Game()], ids=str)
@pytest.mark.parametrize("seat", [0, 1])
def test_luck_is_exactly_fair_against_the_solution_however_the_seat_plays(game, seat):
    solution, luck, others, total = finished(solutions.solved(game, 10_000)).solutions[0], 0, 0, 0
    for line in endings(game):
        odds, state = Fraction(1), game.start()
        for move in line.moves:
            if state.to_move is CHANCE:
                odds *= state.chances()[move]
            elif state.to_move == seat:
                odds /= len(state.moves())
            else:
                odds *= solution.policy(state.view(1 - seat))[move]
            state = state.play(move)
        if odds:
            review = lab.review(Match(game, moves=line.moves), seat, progress=False)
            assert adds_up(review) and review.result == state.payoffs[seat]
            luck, total = luck + odds * review.luck, total + odds
            others += odds * (review.others - review.drift)
    assert (luck, others, total) == pytest.approx((0, 0, 1), abs=1e-6)


def test_a_game_with_nothing_hidden_prices_both_players_slips():
    match = Match(Nim(), moves=[f"take {count}" for count in (2, 1, 1, 1, 2)])
    assert by_text(match.state_at(0).view(0)) == {"take 1": 1, "take 2": 0}
    review = lab.review(match, 0)
    assert (review.start, review.given_away, review.others, review.luck) == (1, 1, 1, 0)
    assert [each.loss for each in review.decisions] == [1, 0, 0] and review.is_chance


@pytest.mark.parametrize("seat", [0, 1])
def test_a_choice_made_at_the_same_time_is_the_others_play_and_no_luck(seat):
    moves = ["mum", "tell"][:: 1 - 2 * seat]
    review = lab.review(Match(DILEMMA, moves=moves), seat)
    assert (review.start, review.given_away, review.others, review.luck) == (1, 1, 0, 0)
    review = lab.review(Match(DILEMMA, moves=moves), 1 - seat)
    assert (review.given_away, review.others, review.luck, review.result) == (0, 4, 0, 5)


def test_a_move_of_another_equilibrium_is_no_mistake_and_the_assumption_is_told():
    review = lab.review(Match(STAG_HUNT, moves=["hare", "hare"]), 0)
    assert review.given_away == 0 and adds_up(review)
    assert not review.moments and "best move in another equilibrium" in review.decisions[0].why
    assert "another equilibrium" in review.decisions[0].why
    assert "pays 4 and 4" in review.note and review.note in repr(review)


@pytest.mark.slow
@pytest.mark.parametrize("game", [kuhn.Game(), one_round.Game()], ids=str)
def test_the_solvers_own_bot_makes_no_mistake(game):
    bot = lab.solve(game, progress=False).bot
    reviews = [lab.review(played(game, seed, bot), seed % 2) for seed in range(60)]
    assert sum(len(each.decisions) for each in reviews) >= 60
    assert all(each.given_away == 0 and abs(each.drift) < 1e-3 for each in reviews)


def test_a_game_that_cannot_be_solved_is_not_guessed_at():
    with pytest.raises(NotKnown, match="too large"):
        finished(reviewing(played(one_round.Game(), 1), 0, most_states=100))


@pytest.mark.parametrize("seat", [1, None])
def test_only_the_movers_view_has_values(seat):
    state = Match(kuhn.Game(), 1).state
    with pytest.raises(ValueError, match="own seat is to move"):
        lab.move_values(state.view(seat))
    with pytest.raises(ValueError, match="There is no seat 2"):
        lab.review(Match(state), 2)


def test_a_search_against_the_signal_is_the_policemans_costliest_decision():
    review = lab.review(Match(mia.Game(5), 1, moves=[*SIGNALLED, "search north"], wait=True), 0)
    worst = review.moments[0].decision
    assert (str(worst.move), str(worst.best), worst.index) == (
        "search north",
        "search east",
        len(SIGNALLED),
    )
    assert worst.loss > 0 and "east" in worst.why
    assert not review.is_over and 0 < review.result < 1 and adds_up(review)


def test_a_review_cannot_tell_apart_games_that_its_seat_cannot():
    decoy = ["deal guard", "deal agent", "deal boss", *SIGNALLED[3:12], "hide south"][:-2]
    games = SIGNALLED, [*decoy, "hide west", *SIGNALLED[12:]]
    first, second = (Match(mia.Game(5), n, moves=moves) for n, moves in enumerate(games))
    assert first.state != second.state and first.state.view(0) == second.state.view(0)
    assert lab.review(first, 0).steps == lab.review(second, 0).steps


@pytest.mark.slow
@pytest.mark.parametrize(
    "start",
    [neko.Game(2), mia.Game(7), mia.stage("boss agent guard counselor", busts=2, ring=1)],
    ids=["neko", "mia", "staged"],
)
def test_a_cat_games_review_adds_up_and_calls_no_close_move_a_mistake(start):
    players = getattr(start, "game", start).players
    match = Match(start, 4, dict.fromkeys(range(players), "default")).run()
    review = lab.review(match, 1)
    assert adds_up(review) and review.result == (1 in match.state.winners)
    choices = [n for n in range(match.length) if len(match.state_at(n).view(1).moves) > 1]
    assert [each.index for each in review.decisions] == choices
    for each in review.decisions:
        gap = max(each.values.values()) - each.values[each.move]
        assert each.move is match.history[each.index] and each.why
        assert each.loss == pytest.approx(gap, abs=1e-9)
        assert each.is_mistake == (gap > each.values[each.move].error)
    assert all(it.decision.is_mistake for it in review.moments if it.kind == "Mistake")
    clear = sum(each.loss for each in review.decisions if each.is_mistake)
    assert review.given_away - review.close_calls == clear
    view = match.state_at(random.Random(0).choice(choices)).view(1)
    assert lab.move_values(view) == lab.move_values(view) and {*lab.move_values(view)} == {
        *view.moves
    }
    table = review.to_frame()
    for part in "given_away", "others", "luck":
        assert table[part].sum() == getattr(review, part)
    shown = [int(text.replace("−", "-").rstrip("%")) for text in review.sums.values()]
    assert sum(shown[:-1]) == shown[-1]


def test_a_game_that_the_estimate_was_not_made_for_says_so():
    match = played(mia.Game(5, in_person=True), 2)
    with pytest.warns(InexactWarning, match="In person"):
        review = lab.review(match, 1)
    assert not review.is_judged and review.given_away == 0 and review.caveat in repr(review)


def test_a_review_shows_itself_and_keeps_names_as_text(tmp_path):
    moves = ["deal king", "deal jack", "check", "bet", "fold"]
    review = lab.review(Match(kuhn.Game(), moves=moves, names=["<b>$Al$", "Bo"]), 0)
    page = review._repr_html_()
    assert "<svg" in page and "&lt;b&gt;$Al$" in page and "<b>$Al" not in page
    assert "Mistake at step 4: −3" in review.plot().alt
    review.plot().save(tmp_path / "review.svg")
    assert list(review.plot().ax.lines[0].get_ydata()) == review.curve


def test_the_review_of_an_open_game_with_ties_starts_from_the_solvers_answer():
    class Offer(kit.Move):
        fish: int

    class Reply(kit.Move):
        word: str

    class Bargaining(kit.Decision):
        def moves(self, position):
            return [Reply("no"), Reply("yes")] if self.seat else [Offer(n) for n in range(4)]

        def play(self, position, move):
            position.tell(f"{{}} says {move}.", self.seat)
            if not self.seat:
                position.offer = move.fish
                position.then(Bargaining(1))
            else:
                position.pay(
                    *((3 - position.offer, position.offer) if move.word == "yes" else (0, 0))
                )

    class Ultimatum(kit.Game):
        def set_up(self, position):
            position.then(Bargaining(0))

    review = lab.review(Match(Ultimatum(), moves=["offer 1", "reply yes"]), 0)
    assert lab.solve(Ultimatum(), progress=False).payoffs == (2, 1)
    assert (review.start, review.drift, str(review.decisions[0].best)) == (2, 0, "offer 1")

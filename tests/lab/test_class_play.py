"""A class's figures, against cases that were worked out by hand, and their slides."""

import random
from fractions import Fraction
from itertools import product
from xml.etree import ElementTree

import pytest

from tabletop import Match, kit, lab
from tabletop.art.lettering import text_width
from tabletop.art.scene import Group, Text
from tabletop.art.slides import slides
from tabletop.examples import chicken, dilemma, fight, kuhn, signalling
from tabletop.lab.experiments import theory
from tabletop.lab.experiments.theory import Theory


def rows_of(game, moves, students, round=1, table=1, left_out=("", ""), pretend=()):
    match, rows = Match(game, moves=moves, wait=True), []
    payoffs = match.state.payoffs if match.state.to_move is None else None
    for index, move in enumerate(match.history):
        state = match.state_at(index)
        for seat in state.choosers[:1]:
            facts = state.view(seat), move, payoffs, left_out[seat], students[seat] in pretend
            rows.append(lab.Observation(round, table, students[seat], *facts))
    return rows


def one_round(game, *tables):
    """Each table has two students of its own."""
    return [
        row
        for n, moves in enumerate(tables)
        for row in rows_of(game, moves.split(";"), (2 * n, 2 * n + 1), table=n)
    ]


def odds(play, prediction):
    return [prediction.strategy.policy(it.view)[it.view.moves[-1]] for it in play.situations]


def test_the_ready_games_have_the_equilibria_that_they_are_for():
    def found(game):
        play = lab.ClassPlay(Theory(game), [])
        return sorted(odds(play, it) for it in play.predictions.values())

    third, half = Fraction(1, 3), Fraction(1, 2)
    assert found(dilemma.Game()) == [[1, 1]]
    assert found(chicken.Game()) == [[0, 1], [third, third], [1, 0]]
    assert found(chicken.Game(scratch=1))[1] == [2 * third, 2 * third]
    assert lab.solve(chicken.Game(in_turn=True), progress=False).payoffs == (4, 0)
    # Hissing when strong and when weak, then chasing after a purr.
    pooling, hybrid, separating = [0, 0, 0], [half, 0, third], [1, 0, 1]
    assert [it[:3] for it in found(signalling.Game())] == [pooling, hybrid, separating]
    assert separating not in [it[:3] for it in found(signalling.Game(weak_hiss_costs=2))]


def test_the_resident_cannot_see_the_strays_kind():
    views = [
        Match(signalling.Game(), moves=[f"be {kind}", "hiss"]).state.view(1)
        for kind in ("strong", "weak")
    ]
    assert views[0] == views[1]


def test_the_stray_must_be_of_either_kind_sometimes():
    with pytest.raises(ValueError, match="percent_strong is from 1 to 99"):
        signalling.Game(percent_strong=120).start()


def test_shares_payoffs_and_best_responses_in_chicken():
    tables = "pounce;wait", "pounce;pounce", "pounce;wait", "wait;wait"
    play = lab.class_play(one_round(chicken.Game(), *tables))
    assert [[*play.policy(it.view).values()] for it in play.situations] == [
        [0.25, 0.75],
        [0.75, 0.25],
    ]
    assert play.got == ((4 - 4 + 4 + 2) / 4, (0 - 4 + 0 + 2) / 4)
    first, second = play.best_responses
    # Against 1/4 pounces: pouncing gets 3 - 1, and waiting 3/4 of 2.
    assert (first.payoff, first.usual) == (2, 0.75 * 2 + 0.25 * 1.5)
    # Against 3/4: pouncing gets 1 - 3, and waiting 1/4 of 2.
    assert (second.payoff, second.usual) == (0.5, 0.25 * -2 + 0.75 * 0.5)
    assert [str(*it.plan.values()) for it in play.best_responses] == ["pounce", "wait"]


def test_a_situation_that_was_never_reached_is_played_at_random_and_that_is_said():
    play = lab.class_play(
        one_round(signalling.Game(), "be strong;purr;chase", "be weak;purr;chase")
    )
    stray = play.best_responses[0]
    # A hiss is yielded to half the time: worth 1.5 - 1 to the strong, and 1.5 - 4 to the weak.
    assert (stray.payoff, stray.guessed) == (0.25, 1)
    assert {label: str(move) for label, move in stray.plan.items()} == {
        "strong": "hiss",
        "weak": "purr",
    }
    assert [*play.best_responses[1].plan] == ["after purr"]
    assert "In 1 situation with no figure" in play.plot("Best response").alt
    assert "no student came here" in play.plot().svg()


def test_bots_the_clock_and_unfinished_games_are_left_out_and_counted():
    game = dilemma.Game()
    play = lab.class_play(
        [
            *rows_of(game, ["share", "share"], "ab"),
            *rows_of(game, ["share", "grab"], "cd", table=2, left_out=("", "by bots")),
            *rows_of(game, ["grab", "grab"], "ef", table=3, left_out=("by the clock", "by bots")),
            *rows_of(game, ["grab"], "gh", table=4),
        ]
    )
    assert {str(row.move) for row in play.rows} == {"share"}
    assert play.got == (3, 3)
    assert play.summary == (
        "3 students, 1 round, 3 decisions. "
        "Left out: 2 by bots, 1 by the clock and 1 in unfinished games."
    )


@pytest.mark.parametrize(("pretend", "students", "flag"), [("a", 3, ""), ("abc", 4, "3 pretend")])
def test_pretend_students_are_left_out_or_else_flagged_on_every_slide(pretend, students, flag):
    play = lab.class_play(
        row
        for table in ("ab", "cd")
        for row in rows_of(dilemma.Game(), ["share"] * 2, table, table=table, pretend=pretend)
    )
    assert play.students == students
    for draw in slides([play]).values():
        assert (flag or "1 by pretend students") in draw().alt


def test_a_reader_against_bots():
    bots = {1: lambda view, rng: "pounce"}
    moves = "wait", "wait", "wait", "pounce"
    play = lab.class_play(Match(chicken.Game(), bots=bots).play(move) for move in moves)
    mine, bots = play.situations
    assert play.share(mine.rows, mine.view.moves[1]).value == 0.25
    assert (bots.rows, play.got, play.left_out) == ([], (-1, None), {"by bots": 4})
    assert play.best_responses[0] is None
    assert play.best_responses[1].payoff == 2
    with pytest.raises(ValueError, match="different games"):
        lab.class_play(Match(chicken.Game(fish=n), moves=["wait"]) for n in (1, 2))
    with pytest.raises(ValueError, match="'Choices', 'Rounds', 'Tree' or 'Best response'"):
        play.plot("pie")


@pytest.mark.parametrize("are_partners", [False, True])
def test_intervals_cover_the_truth_although_students_repeat_themselves(are_partners):
    """Each student, or pair, has a habit. Twelve students play eight rounds, in 300 classes."""
    rng, solved = random.Random(1), Theory(dilemma.Game())
    view, covered, naive = dilemma.Game().start().view(0), 0, 0
    for _ in range(300):
        habits, rows = [rng.betavariate(0.5, 0.5) for _ in range(12)], []
        for number in range(8):
            order = [*range(12)] if are_partners else rng.sample(range(12), 12)
            for place, student in enumerate(order):
                grabs = rng.random() < habits[student // 2 if are_partners else student]
                rows.append(
                    lab.Observation(number, place // 2, student, view, view.moves[grabs], (0, 0))
                )
        share = lab.ClassPlay(solved, rows).share(rows, view.moves[1])
        covered += share.covers(0.5)
        naive += lab.wilson(share.value * len(rows), len(rows)).covers(0.5)
    assert covered >= 0.93 * 300
    assert naive < 0.75 * 300


def test_a_share_of_too_few_students_is_withheld_everywhere():
    tables = ["be strong;purr;yield"] * 3 + ["be weak;hiss;chase"]
    play = lab.ClassPlay(Theory(signalling.Game()), one_round(signalling.Game(), *tables), 3)
    strong, weak, _, after_hiss = play.situations
    assert play.policy(strong.view)
    for situation in weak, after_hiss:
        move = situation.view.moves[1]
        assert play.policy(situation.view) is play.share(situation.rows, move) is None
        assert play.by_round(situation, move) == {}
    assert len(play.to_frame()) == 4


def at_random(game, count=30):
    rng = random.Random(0)
    for number in range(count):
        match = Match(game, number, names=[f"S{number % 5}-{n}" for n in range(game.players)])
        while match.state.to_move is not None:
            match.play(rng.choice(match.state.view(match.state.to_move).moves))
        yield match


def test_kuhn_poker_has_the_two_ends_of_its_family():
    play = lab.class_play(at_random(kuhn.Game()))
    assert [odds(play, it)[:3] for it in play.predictions.values()] == [
        [0, 0, 0],
        [Fraction(1, 3), 0, 1],
    ]
    assert "Any blend of A and B is an equilibrium too." in play.notes()


MEETING = kit.matrix({(a, b): (int(a == b),) * 2 for a, b in product("wxyz", repeat=2)})
THREE = kit.matrix({way: [way.count(it) for it in way] for way in product("ab", repeat=3)})
WORDY = kit.matrix(
    {(f"<b>{a} & " + "long " * 8 + "row", b): (-1e6 * a, 0.001) for a in range(9) for b in "LR"},
    names=("Alexandra Hamilton-Smith", "</svg>"),
)


def test_it_says_what_the_theory_leaves_out(monkeypatch):
    agreed = lab.class_play(one_round(MEETING, "z;z", "z;z", "z;z", "z;y"))
    assert "These are the 3 nearest of 15 equilibria." in agreed.notes()
    assert {"z": 1} in [it.strategy.plans[1] for it in agreed.predictions.values()]
    assert "With 3 players, only pure" in lab.class_play(at_random(THREE)).plot().alt
    monkeypatch.setattr(theory, "MAX_STATES", 10)
    unsolved = lab.class_play(at_random(kuhn.Game()))
    assert (unsolved.predictions, unsolved.best_responses) == ({}, (None, None))
    assert len(unsolved.situations) == 12
    assert all(draw().svg() for draw in slides([unsolved]).values())
    assert "too large to solve" in unsolved.plot().alt


def lettering(node, x=0, y=0, scale=1):
    if isinstance(node, Group):
        for child in node.children:
            yield from lettering(child, x + scale * node.x, y + scale * node.y, scale * node.scale)
    elif isinstance(node, Text) and node.text:
        width = scale * text_width(node.text, node.size, node.bold)
        left = x + scale * node.x - width * {"start": 0, "middle": 0.5, "end": 1}[node.anchor]
        yield left, left + width, y + scale * node.y, scale * node.size, node.text


READY = [dilemma.Game(), chicken.Game(in_turn=True), signalling.Game(), kuhn.Game(), fight.Game()]


@pytest.mark.parametrize(
    "games",
    [*([game] for game in [*READY, MEETING, THREE, WORDY]), READY[:2], [READY[3], READY[3]]],
    ids=lambda games: " and ".join(game.title for game in games),
)
def test_a_slides_words_fit_and_do_not_collide(games):
    for name, draw in slides([lab.class_play(at_random(game)) for game in games]).items():
        picture = draw()
        ElementTree.fromstring(picture.svg())
        texts = [*lettering(picture.scene)]
        for number, (left, right, y, size, text) in enumerate(texts):
            assert 0 <= left < right <= picture.width, (name, text)
            assert 0 < y < picture.height, (name, text)
            assert size >= 16 or games[1:] or games[0] not in READY, (name, text)
            for its_left, its_right, its_y, its_size, other in texts[:number]:
                is_level = abs(y - its_y) < 0.4 * (size + its_size)
                assert not is_level or min(right, its_right) <= max(left, its_left) + 1, (
                    f"{name}: {text!r} on {other!r}"
                )

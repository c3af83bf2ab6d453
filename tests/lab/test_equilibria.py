import pickle
import random
from fractions import Fraction
from itertools import product

import pytest

from tabletop import Match, art, kit, lab, neko
from tabletop.examples import kuhn
from tests.kit.leduc import Leduc
from tests.lab import small_trees as slow
from tests.lab.small_trees import Turn

HALF, THIRD = Fraction(1, 2), Fraction(1, 3)
STAG = {
    ("stag", "stag"): (4, 4),
    ("stag", "hare"): (0, 3),
    ("hare", "stag"): (3, 0),
    ("hare", "hare"): (3, 3),
}


def matrix(sizes, pay, **options):
    return kit.matrix({cell: pay(*cell) for cell in product(*map(range, sizes))}, **options)


def random_matrix(rng, sizes, top):
    return matrix(sizes, lambda *_: [rng.randrange(top) for _ in sizes])


def at_once(name, cells):
    def reply(ours):
        return Turn(1, name, {theirs: cells[ours + theirs] for theirs in "ht"})

    return Turn(0, name, {ours: reply(ours) for ours in "ht"})


def test_the_stag_hunt_has_two_pure_equilibria_and_a_mixed_one():
    found = lab.equilibria(kit.matrix(STAG, title="Stag hunt", names=("Row", "Column")))
    assert [each.payoffs for each in found] == [(4, 4), (3, 3), (3, 3)]
    assert [each.is_pure for each in found] == [True, True, False]
    assert found[-1].plans == ({"stag": Fraction(3, 4), "hare": Fraction(1, 4)},) * 2
    assert repr(found).splitlines() == [
        "Stag hunt: 3 extreme equilibria",
        "                   Row               Column  payoffs  subgame perfect",
        "0                 stag                 stag     4, 4              yes",
        "1                 hare                 hare     3, 3              yes",
        "2  3/4 stag + 1/4 hare  3/4 stag + 1/4 hare     3, 3              yes",
    ]
    frame = found.to_frame()
    assert list(frame["Row gets"]) == [4, 3, 3]
    assert list(frame["is_pure"]) == [True, True, False]


@pytest.mark.parametrize("seed", range(45))
def test_extreme_equilibria_are_those_of_a_brute_force(seed):
    rng = random.Random(seed)
    rows, columns, top = rng.randint(1, 4), rng.randint(2, 5), rng.choice([2, 3, 20])
    first = [[rng.randrange(top) for _ in range(columns)] for _ in range(rows)]
    second = [
        [rng.randrange(top) if seed % 3 else -row[c] for row in first] for c in range(columns)
    ]
    found = lab.equilibria(matrix((rows, columns), lambda r, c: (first[r][c], second[c][r])))
    pairs = [tuple(tuple((int(k), p) for k, p in mix.items()) for mix in it.plans) for it in found]
    assert sorted(pairs) == slow.extreme_pairs(first, second)


@pytest.mark.parametrize(
    ("sizes", "pay", "count"),
    [
        ((12, 12), lambda r, c: (1, 1), 144),
        ((12, 12), lambda r, c: (int(r == c),) * 2, 2**12 - 1),
        ((2, 64), lambda r, c: (0, 0), 128),
        ((31, 31), lambda r, c: (r * (61 - 2 * r - 2 * c), c * (61 - 2 * r - 2 * c)), 1),
    ],
)
def test_large_and_degenerate_games_are_taken(sizes, pay, count):
    assert len(lab.equilibria(matrix(sizes, pay))) == count


def test_twelve_random_plans_a_side_have_an_odd_number_of_true_equilibria():
    found = lab.equilibria(random_matrix(random.Random(1), (12, 12), 10**6))
    assert len(found) % 2 == 1
    assert all(each.exploitability.gains == (0, 0) for each in found)


def test_kuhn_poker_has_its_known_family_of_equilibria():
    game = kuhn.Game()
    found = lab.equilibria(game)
    assert {each.payoffs for each in found} == {(Fraction(-1, 18), Fraction(1, 18))}
    jack = game.start().play("deal jack").play("deal king").view(0)
    bluffs = [each.policy(jack)[kuhn.Bet()] for each in found]
    assert (min(bluffs), max(bluffs)) == (0, THIRD)
    assert "check→fold, check→call, bet" in found[1].plans[0]


def test_an_equilibrium_plays_is_measured_drawn_and_pickled(tmp_path):
    game = kuhn.Game()
    first = lab.equilibria(game)[0]
    match = Match(game, 1, {0: first.bot, 1: first.bot}).run()
    assert match.state.to_move is None
    assert lab.exploitability(game, first, progress=False) == pytest.approx(0, abs=1e-12)
    art.tree(game, solution=first).save(tmp_path / "tree.svg")
    assert "1/3" in (tmp_path / "tree.svg").read_text(encoding="utf-8")
    assert repr(pickle.loads(pickle.dumps(first))) == repr(first)


def test_a_float_means_the_fraction_that_was_meant():
    cells = {(0, 0): (0.1, 0), (0, 1): (0, 0.1 + 0.2), (1, 0): (0, 0.3), (1, 1): (0.2, 0)}
    [only] = lab.equilibria(kit.matrix(cells))
    assert only.payoffs == (Fraction(1, 15), Fraction(3, 20))


def test_a_draw_counts_as_half_a_win():
    class Pick(kit.Move):
        number: int

    class Picking(kit.Decision):
        def moves(self, position):
            return [Pick(0), Pick(1)]

        def play(self, position, move):
            position.finish([1] * move.number)

    class DrawOrLose(kit.Game):
        def set_up(self, position):
            position.then(Picking(0))

    found = lab.equilibria(DrawOrLose())
    assert [each.payoffs for each in found] == [(HALF, HALF)]
    assert "a draw as 0.5" in repr(found)
    assert lab.payoff_table(DrawOrLose()).plans == (("pick 0", "pick 1"), ("no move",))


@pytest.mark.parametrize("sizes", [(5,), (2, 3, 2), (2, 2, 2, 2)])
def test_other_numbers_of_players_get_every_pure_equilibrium(sizes):
    for seed in range(5):
        game = random_matrix(random.Random(seed), sizes, 3)
        stable = [
            cell
            for cell, paid in game.payoffs.items()
            if all(
                game.payoffs[kit.replaced(cell, seat, other)][seat] <= paid[seat]
                for seat, own in enumerate(game.choices)
                for other in own
            )
        ]
        found = lab.equilibria(game)
        assert [tuple(next(iter(mix)) for mix in each.plans) for each in found] == stable
        assert ("mixed ones may exist" in repr(found)) == (len(sizes) > 2)


def test_an_empty_threat_is_not_subgame_perfect(tmp_path):
    entry = Turn(0, "", {"out": (0, 2), "in": Turn(1, "", {"fight": (-1, -1), "share": (1, 1)})})
    found = lab.equilibria(slow.as_game(entry, tmp_path))
    assert [(each.payoffs, each.is_subgame_perfect) for each in found] == [
        ((0, 2), False),
        ((1, 1), True),
        ((0, 2), False),
    ]


def test_a_silent_plan_is_completed_with_a_mix_if_only_that_will_do(tmp_path):
    pennies = at_once("coins", {"hh": (1, 0), "ht": (0, 1), "th": (0, 1), "tt": (1, 0)})
    tree = Turn(0, "", {"stop": (5, 0), "go": Turn(1, "", {"stop": (0, 5), "go": pennies})})
    game = slow.as_game(tree, tmp_path)
    [perfect] = [each for each in lab.equilibria(game) if each.is_subgame_perfect]
    odds = slow.odds_of(perfect, tree, game.start())
    assert odds[0, "coins"] == odds[1, "coins"] == {"h": HALF, "t": HALF}


def test_a_tie_is_broken_so_that_the_other_player_is_willing_to_mix(tmp_path):
    tie = Turn(0, "tie", {"kind": (0, 3), "mean": (0, 0)})
    tree = Turn(0, "", {"out": (1, 0), "in": Turn(1, "", {"ask": tie, "give": (2, 1)})})
    game = slow.as_game(tree, tmp_path)
    [mixed] = [it for it in lab.equilibria(game) if it.payoffs == (1, 0) and not it.is_pure]
    assert mixed.is_subgame_perfect
    assert slow.odds_of(mixed, tree, game.start())[0, "tie"]["kind"] == THIRD


def test_it_says_so_if_only_a_blend_is_subgame_perfect(tmp_path):
    pennies = at_once("coins", {"hh": (1, 0), "ht": (0, 1), "th": (0, 1), "tt": (1, 0)})
    game = slow.as_game(Turn(0, "", {"out": (5, 0), "in": pennies}), tmp_path)
    assert "None of these is subgame perfect, but some blend" in repr(lab.equilibria(game))


@pytest.mark.parametrize("seed", range(40))
def test_the_flag_is_true_of_the_policy_and_no_completion_does_better(seed, tmp_path):
    rng, players = random.Random(seed), 3 if seed % 4 == 0 else 2
    while not 3 <= len(set(slow.situations(tree := slow.random_tree(rng, players, 4)))) <= 7:
        pass
    game, parts = slow.as_game(tree, tmp_path, players), list(slow.subgames(tree))[::-1]
    grid = [{"l": p, "r": 1 - p} for p in (0, 1, HALF, THIRD, 2 * THIRD)]
    for each in lab.equilibria(game)[-8:]:
        odds = slow.odds_of(each, tree, game.start())
        assert slow.is_equilibrium(tree, odds)
        assert each.payoffs == tuple(slow.worth(tree, odds, seat) for seat in range(players))
        assert each.is_subgame_perfect == all(slow.is_equilibrium(part, odds) for part in parts)
        if not each.is_subgame_perfect:
            free = list(slow.silent(tree, odds))
            for picks in product(grid if len(free) < 4 else grid[:2], repeat=len(free)):
                other = odds | dict(zip(free, picks, strict=True))
                assert not all(slow.is_equilibrium(part, other) for part in parts)


def test_a_player_who_forgets_is_refused(tmp_path):
    driver = Turn(0, "", {"exit": (0, 0), "on": Turn(0, "", {"exit": (4, 0), "on": (1, 0)})})
    for call in (lab.equilibria, lab.payoff_table):
        with pytest.raises(ValueError, match="forget"):
            call(slow.as_game(driver, tmp_path))


def test_a_refusal_gives_the_size_and_names_a_call_that_can(tmp_path):
    def told(count):
        replies = {f"c{n}": Turn(1, n, {"l": (0, 0), "r": (0, 0)}) for n in range(count)}
        return slow.as_game(Turn(None, None, replies), tmp_path)

    with pytest.raises(kit.GameTooLarge, match=r"1 × about 10\^30 plans.*20,000 cells.*lab.solve"):
        lab.payoff_table(told(100))
    with pytest.raises(kit.GameTooLarge, match=r"1 × 2,048 plans.*1,024 a side.*pure=True"):
        lab.equilibria(told(11))
    assert len(lab.equilibria(told(11), pure=True)) == 2048
    with pytest.raises(kit.GameTooLarge, match="too large"):
        lab.equilibria(neko.Game(players=2))
    with pytest.raises(kit.GameTooLarge, match="most_states=100"):
        lab.equilibria(Leduc(), most_states=100)


def test_a_search_that_grows_too_large_gives_up(monkeypatch):
    monkeypatch.setattr("tabletop.lab.solver.corners.MAX_NUMBERS", 1000)
    with pytest.raises(kit.GameTooLarge, match=r"12 × 12 plans.*corners.*pure=True"):
        lab.equilibria(matrix((12, 12), lambda r, c: (int(r == c),) * 2))


def test_the_table_marks_best_responses_and_says_what_dominates():
    rows = {"up": (3, 0), "down": (0, 3), "safe": (1, 1), "meek": (3, -1), "even": (1.5, 1.5)}
    cells = {(r, c): (rows[r][n], n) for r in rows for n, c in enumerate(["left", "right"])}
    table = lab.payoff_table(kit.matrix(cells, title="Wager", names=("Row", "Column")))
    assert table.dominated == (
        {"safe": (True, {"even": 1}), "meek": (False, {"up": 1})},
        {"left": (True, {"right": 1})},
    )
    assert table.best_responses["down", "right"] == (0, 1)
    assert table.payoffs["even", "left"] == (Fraction(3, 2), 0)
    assert repr(table).splitlines()[1:4] == [
        "Row \\ Column               left (strictly dominated)     right",
        "up                                             3*, 0     0, 1*",
        "down                                            0, 0  [3*, 1*]",
    ]
    assert table._repr_html_().count("<u ") == 8
    assert list(table.to_frame()["Row is dominated"])[::2] == ["", "", "strictly", "weakly", ""]
    by_mix = lab.payoff_table(kit.matrix({c: p for c, p in cells.items() if c[0] != "even"}))
    assert "“safe” is strictly dominated by the mix “1/2 up + 1/2 down”" in repr(by_mix)


@pytest.mark.parametrize("seed", range(30))
def test_a_plan_is_dominated_just_if_a_brute_force_finds_a_better_mix(seed):
    rng = random.Random(seed)
    rows = [[rng.randrange(5) for _ in range(3)] for _ in range(4)]
    [marks, _] = lab.payoff_table(matrix((4, 3), lambda r, c: (rows[r][c], 0))).dominated
    beliefs = slow.vertices(rows)
    for plan, own in enumerate(rows):
        # Pearce's lemma: it is undominated if it answers a belief that rules out no column.
        answered = {c for belief, best in beliefs.items() if plan in best for c, _ in belief}
        if len(answered) == 3:
            assert str(plan) not in marks
            continue
        strictly, by = marks[str(plan)]
        leads = [sum(p * rows[int(r)][c] for r, p in by.items()) - own[c] for c in range(3)]
        assert sum(by.values()) == 1 and min(leads) >= 0 < max(leads)
        assert strictly == (not answered) == (min(leads) > 0)


def test_three_players_get_a_grid_for_each_plan_of_the_third():
    table = lab.payoff_table(matrix((2, 2, 3), lambda a, b, c: (a, b, c), names=("A", "B", "C")))
    assert table._repr_html_().count("<table") == 3
    assert "If C plays 2:" in repr(table)
    assert "[1*, 1*, 2*]" in repr(table)


def test_a_large_table_keeps_its_payoffs_and_says_why_it_is_not_shown(monkeypatch):
    monkeypatch.setattr("tabletop.lab.solver.payoff_tables.MAX_CELLS_MARKED", 3)
    table = lab.payoff_table(kit.matrix(STAG))
    assert "2 × 2 plans" in repr(table) and "<table" not in table._repr_html_()
    assert table.to_frame().shape == (4, 6)
    with pytest.raises(kit.GameTooLarge, match="2 × 2 plans"):
        _ = table.dominated


def test_labels_stay_text():
    game = kit.matrix(
        {("<i>a", "$x$"): (1, 1), ("b", "$x$"): (0, 1)}, title="<hr>", names=("<p>q", "r")
    )
    for shown in (lab.payoff_table(game), lab.equilibria(game), lab.equilibria(game)[0]):
        html = shown._repr_html_()
        assert "&lt;i&gt;a" in html and "mathjax_ignore" in html
        assert not any(raw in html for raw in ("<i>a", "<hr>", "<p>q"))

"""Every answer in a plan's table, read from the plan and given to the lesson's own check.

A row that is only code fills the starter's `...`. Any other row needs a `key` here, which has the
row's exact words and takes its code from the plan. So no edit to a row goes untested.
"""

import re
from fractions import Fraction
from itertools import product

import pytest

from tabletop import mia, neko
from tabletop.lessons import after, neko_position
from tabletop.lessons.building import predictions_in
from tabletop.lessons.topics import fairness, town
from tests.lessons import committed

LESSONS = {int(name[:2]): it for name, it in committed.LESSONS.items() if it.exercises}
SIZES = ["Small", "Medium", "Open"]
CODE = re.compile("`([^`]*)`")
KEYS = {}


def rows(number):
    """The answers of a plan, by what its table calls them."""
    plan = LESSONS[number].plan.read_text(encoding="utf-8")
    table = re.findall(r"(?m)^\| (.*?) \| (.*) \|$", plan.split("## Answers")[1].split("\n## ")[0])
    assert len(dict(table)) == len(table)
    return dict(table[1:])


def solved_copy(number):
    return committed.load(committed.HOME / "solved" / f"{LESSONS[number].name}.ipynb")


class Exercise:
    """One exercise, to be answered."""

    def __init__(self, number, size):
        self.number, self.place = number, SIZES.index(size)
        found = LESSONS[number].exercises[self.place]
        self.starter, self.solution = found.starter, found.solution
        self.names = committed.names_in(LESSONS[number])
        self.check, self.name = eval(found.call[0], self.names), found.call[1]

    def made_by(self, code):
        exec(code, self.names)
        return self.names[self.name]

    def filled(self, *pieces):
        """The answer that the starter gives, with these in place of its `...`."""
        first, *rest = self.starter.split("...")
        return self.made_by(first + "".join(a + b for a, b in zip(pieces, rest, strict=True)))

    def edited(self, old, new):
        assert self.starter.count(old) == 1
        return self.made_by(self.starter.replace(old, new))

    def passes(self, answer, saying=""):
        verdict = self.check(answer)
        assert verdict, verdict
        assert saying in verdict.message

    def fails(self, answer, saying=""):
        verdict = self.check(answer)
        assert verdict.status == "wrong", verdict
        assert saying in verdict.message

    def passed_when_built(self, *pieces):
        """For a check that plays many games: the solved copy has this code, and its verdict."""
        assert all(piece in self.solution for piece in pieces)
        cells = solved_copy(self.number).cells
        check = [it for it in cells if "check" in it.metadata.get("tags", ())][self.place]
        assert check.outputs[-1].data["text/plain"].startswith("Right")


def key(number, size, words):
    """Register a row's test. The `words` have `_` for each piece of code, which it is given."""
    return lambda test: KEYS.setdefault((number, size), (words, test))


@pytest.mark.parametrize("number", LESSONS)
def test_each_prediction_has_a_row_that_starts_with_its_answer(number):
    asked, found = predictions_in(solved_copy(number)), rows(number)
    labels = [*(str(n + 1) for n in range(len(asked))), *SIZES]
    assert [label.partition(".")[0] for label in found] == labels
    for question, row in zip(asked, found.values(), strict=False):
        assert re.match(rf"(?i)(about )?{re.escape(question.answer)}([:,.]? |$)", row)


@pytest.mark.parametrize(("number", "size"), [*product(LESSONS, SIZES)])
def test_each_exercise_has_a_row_that_passes_its_check(number, size):
    row, exercise = rows(number)[size], Exercise(number, size)
    words, pieces = CODE.sub("_", row), CODE.findall(row)
    if (number, size) in KEYS:
        known, test = KEYS[number, size]
        assert words == known, "The row has changed. Make its key test what it now says."
        test(exercise, *pieces)
    else:
        assert re.fullmatch("_(, and _)?", words), "A row with words needs a key."
        exercise.passes(exercise.filled(*pieces))


@key(4, "Small", "_. At the start of a game for two it gives 18/32, or 9/16.")
def _(it, code):
    it.passes(food_chance := it.filled(code))
    assert food_chance(neko_position().play("forage")) == Fraction(18, 32)


@key(4, "Medium", "_ must be _, not _.")
def _(it, name, new, old):
    it.passes(it.edited(f"{name} = {old}", f"{name} = {new}"))


@key(
    4,
    "Open",
    "Turn two tiles, then draw the Dog: _. Its 18 spots and 4 sides give 72 moves. With all 88 "
    "spots face up it is 352.",
)
def _(it, script):
    it.passes(script, "**72**")
    assert len(after(neko_position(town.TILES), "forage; draw dog").moves()) == 352


@key(5, "Small", "_ or _: two steps away, and a dead end")
def _(it, *houses):
    for house in houses:
        it.passes(it.filled(house))


@key(
    5,
    "Open",
    "Shut any of _, _, _, _, _ or _: Kuro needs 10 steps, not 8. Shutting _ leaves no way at all.",
)
def _(it, *spots):
    for spot in spots[:-1]:
        it.passes(spot, "10 steps instead of 8")
    it.fails(spots[-1], "no way home")


@key(6, "Open", "_ or _, on Kuro's own spot: he ends 5 steps from home.")
def _(it, *dogs):
    for dog in dogs:
        it.passes(dog, "5 steps from home")


@key(7, "Open", "_ twice, _, _. No tour of three works.")
def _(it, first, *others):
    it.passes([first, first, *others])  # test_neko_lessons tries every tour of three


@key(8, "Small", "_, _, _, _")
def _(it, *chances):
    it.passes(it.filled(*map(repr, chances)))


@key(
    8,
    "Open",
    "Show the shape only when all three match, or when forced: _ gives 1/5. Four homes force it, "
    "so nothing does better.",
)
def _(it, code):
    kuro = it.edited("matches[-1]", code)
    it.passes(kuro, "**1/5** that she is home. No habit does better")


@key(
    9,
    "Open",
    "_ passes, and so can others. A score that ignores all three numbers, such as _, fails.",
)
def _(it, good, blind):
    it.passed_when_built()
    assert it.solution.strip().endswith(f"return {good}")
    it.fails(it.filled(blind))


@key(10, "Medium", "Start from _ for the pass, add each _, and return _.")
def _(it, start, added, kept):
    it.starter = it.starter.replace("set()", start).replace("return possible", f"return {kept}")
    it.passes(it.filled(added))


@key(10, "Open", "Get the Newsboy turned up: _, or more briefly _.")
def _(it, *scripts):
    for script in scripts:
        it.passes(script)


@key(11, "Medium", "_, then _. With the usual odds: _.")
def _(it, best, expects, history):
    it.passes(it.filled(best, expects), history)


@key(
    11,
    "Open",
    "Make subtle gestures reach Tora alone less often. With 1/4 still seen by all, _ works and _ "
    "does not. Setting _ alone to _, _, _ or _ does not work.",
)
def _(it, enough, too_many, option, *values):
    def house(alone):
        return mia.Game(5, subtle_odds=("1/4", alone, str(Fraction(3, 4) - Fraction(alone))))

    it.passes(house(enough))
    it.fails(house(too_many))
    for value in values:
        it.fails(mia.Game(5, **{option: value}))


@key(
    12,
    "Medium",
    "Four cannot tie; five can, with piles of 2, 2 and 1.5. Each tied pile must beat the ring's, "
    "so needs two voters.",
)
def _(it):
    it.passes(lambda gang: [gang[n // 2] for n in range(5)] if len(gang) == 5 else tie(it, gang))
    assert tie(it, mia.Game(5).names[1:]) is None


def tie(it, gang):
    return it.made_by(it.solution)(gang)


@key(
    12,
    "Open",
    "Seven voters: 2, 2, 2, 1.5, then 3, 3, 1.5, then anything. Nine cannot need four ballots: "
    "that takes a four-way tie and then a three-way one, and eight whole votes cannot make three "
    "equal piles that beat the ring's.",
)
def _(it):
    names = mia.Game(8).names[1:]
    night = [(2, 2, 2, 1), (3, 3, 1), (7,)]  # test_mia_lessons tries every night, up to nine
    ballots = [[names[n] for n, votes in enumerate(piles) for _ in range(votes)] for piles in night]
    it.passes(ballots, "3 ballots from **7** voters")


@key(13, "Medium", "_, which gives 53/512, or 10.35%.")
def _(it, code):
    it.passes(wins := it.filled(code))
    assert wins(3, 3, Fraction(1, 4)) == Fraction(53, 512)


@key(
    13,
    "Open",
    "With no final vote, eight Bosses give 17.4% and eight Counselors 17.6%, the best mix of the "
    "two. No choice of these tiles comes near 50%.",
)
def _(it):
    tiles = [["agent"] + ["boss"] * n + ["counselor"] * (8 - n) for n in range(9)]
    houses = [mia.Game(10, roles=roles, final_vote=False) for roles in tiles]
    for house, chance in (houses[8], "17.4%"), (houses[0], "17.6%"):
        it.passes(house)
        assert f"{float(fairness.exactly(house)):.1%}" == chance
    assert max(houses, key=fairness.exactly) == houses[0]


@key(
    14,
    "Medium",
    "Stop in a possible home, or else explore, or else fill the hand, or else move at random. The "
    "check does not count lines.",
)
def _(it):
    it.passed_when_built("in maybe_home", "frontier", "forage", "rng.random()")


@key(
    14,
    "Open",
    "Head for any house that matches a face-down card, and go home once all three are up. The "
    "check also gives the cheat a sampled world in place of the true one, to see that it does "
    "peek.",
)
def _(it):
    it.passed_when_built("needed & set(house)", "spots or policies.ways_to(view, home)")


@key(15, "Medium", "A _ for each other cat. Note both spots before moving either cat.")
def _(it, move):
    it.starter = it.starter.replace(
        "position.place_cat(self.seat,",
        "spots = [*position.cats]\n        position.place_cat(self.seat,",
    )
    moves = f"[{move}(cat) for cat in position.others(self.seat)]"
    it.passes(it.filled(moves, "spots[move.seat]", "spots[self.seat]"))


@key(
    15,
    "Open",
    "A card that gives clues, such as the solved notebook's Postcards. The check wants a saving "
    "that luck gives less than once in 1,000 tries, which is about 6 turns.",
)
def _(it):
    it.passed_when_built("class Postcards")


@key(16, "Small", "_")
def _(it, line):
    it.passes(it.edited(it.starter.strip().splitlines()[-1].strip(), line))


@key(16, "Medium", "_, and _")
def _(it, moves, sentence):
    it.names["BASKETS"] = ["left", "middle", "right"]
    it.passes(it.filled(moves, sentence))


@key(16, "Open", "Any sound game with a secret. The solved notebook has one in twenty lines.")
def _(it):
    it.passes(it.made_by(it.solution))


@key(
    17,
    "Open",
    "Bet the king, and _ of the jacks. Call with the king, and _ of the queens. For 0, never bet "
    "first, and call with _ of the queens.",
)
def _(it, jacks, queens, fewer):
    bet, call = {"jack": jacks, "queen": 0, "king": 1}, {"jack": 0, "queen": queens, "king": 1}
    plan = {"bet first": bet, "bet after a check": bet, "call": call}
    it.passes(plan)
    perfect = plan | {"bet first": dict.fromkeys(bet, 0), "call": call | {"queen": fewer}}
    it.passes(perfect, "Nobody can beat that")


@key(18, "Open", "Make giving way worse for Kuro than a fight: _. With _ he has a tie.")
def _(it, entry, tied):
    way = entry.partition(":")[0]
    it.passes(it.edited(f"{way}: (4, 0)", entry))
    it.fails(it.edited(f"{way}: (4, 0)", f"{way}: {tied}"), "tie")


@key(
    19,
    "Open",
    "Leave her garden face down, with _ face up. The fence is then 2/5, and the tree 1/5.",
)
def _(it, cards):
    it.passes(puzzle := it.edited('["yellow tree"', f"[{cards}"))
    beliefs = {
        home.garden: chance for home, chance in neko.beliefs(puzzle.view(0)).items() if chance
    }
    assert (beliefs["fence"], beliefs["tree"]) == (Fraction(2, 5), Fraction(1, 5))

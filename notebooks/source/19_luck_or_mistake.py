# %% [markdown]
# # Lesson 19. Luck or mistake?
#
# In Maigo-Neko your home is three cards: a shape, a roof and a garden. End a walk in a house, and a
# card that matches it turns up. You win at home, with all three face up. Run the cell (click it,
# then **Shift+Enter**), and play.

# %% tags=["secret"]
from tabletop.lessons import Moment, neko_position, play

ALL_BUT_PLAINS = (
    "moderate " * 7 + "deluxe " * 4 + "mrs-cat " * 2 + "shortcut " * 4 + "truck " * 2
) + "dog crow mouse construction construction meeting"


def last_turn(shape):
    """Mikan's last chance, in the world where her face-down card has this shape."""
    return neko_position(
        "b1=fork2 b2=cross1 c2=fork4/270 c3=cross4",
        cats="b2.c c3.n",
        hands=["moderate deluxe", "plain plain"],
        homes=[f"{shape} yellow tree", "two-story red tree"],
        remembered=["yellow tree", "two-story red tree"],
        dumped=ALL_BUT_PLAINS,
    )


def who_got_home(played):
    if played.state.to_move is not None:
        return None
    if 0 in played.state.view(0).winners:
        return "You are home! **Did you play well, or were you lucky?** Try again, or read on."
    return "Kuro is home first. **Did you play badly, or were you unlucky?** Try again, or read on."


play(
    Moment(
        "**You are Mikan, and this is your last turn: Kuro is one step from home.** Yours has a "
        "yellow roof and a tree, and two houses fit. Click a card, and then a house.",
        [last_turn(f"{size}-story") for size in ("two", "one", "one", "two", "one")],
        who_got_home,
        {1: "default"},
    )
)

# %%
# Today's tools. Run this cell, and then each one as you come to it.
from fractions import Fraction
from math import comb

from tabletop import Match, Table, lab, neko
from tabletop.lessons import after_guess, line_chart, predict, table_of

# %% [markdown]
# A result is one part choice and one part luck. Today we pull the two apart.
#
# ## 1. What a move is worth
#
# Judge a move by what the player knew, and not by how it turned out. So we take Mikan's **view**,
# which is the same whichever shape her last card has.

# %%
view = last_turn("two-story").view(0)  # the position at the top of the page
view

# %% tags=["secret"]
shapes = {home.shape: chance for home, chance in neko.beliefs(view).items() if chance}
predict(
    "Mikan walks to the two-story house. It is her home, and she wins. What was that move?",
    ["the right one", "a toss-up", "a lucky mistake"],
    "a lucky mistake" if shapes["two-story"] < shapes["one-story"] else "a toss-up",
    "The game has three cards of each shape, and **Kuro is showing a two-story one**. So hers is "
    "one of the other five, and only two of those are two-story.",
    number=1,
)

# %% [markdown]
# A move's **value** is your chance to win after it. List the worlds that you might be in. In each,
# see whether the move wins. Then add up the chances of those in which it does.
#
# Here that can be done exactly. Every other card is in the dump, so Kuro must hold Plains, and one
# of them takes him home. Mikan wins now or never.

# %%
cards = ["one-story"] * 3 + ["two-story"] * 3
cards.remove("two-story")  # Kuro's
worlds = {neko.House(it, "yellow", "tree"): Fraction(cards.count(it), len(cards)) for it in cards}


def value(move):
    """Mikan's chance to win, if she takes the best route that this move allows."""
    houses = [view.town.houses.get(route.end) for route in neko.routes(view, move)]
    return max([worlds.get(house, 0) for house in houses], default=0)


values = {str(move): value(move) for move in view.moves}
after_guess(1, table_of(["move", "value"], values.items()))

# %% [markdown]
# ## 2. Two gaps
#
# Now there are three numbers: what the best move was worth, what *her* move was worth, and the
# result, which is 1 for a win and 0 for a loss. The first gap is her **mistake**. The second is
# **luck**.

# %% tags=["secret"]
predict(
    "A hundred Mikans each make the best move here, each with a fresh deal of that last card. "
    "About how many of them lose?",
    [0, 20, 40, 50],
    100 * (1 - max(shapes.values())),
    "And not one of them has anything to be sorry for. Meanwhile, of a hundred who make the worse "
    f"walk, about {100 * min(shapes.values())} go home sure that they played well.",
    number=2,
)

# %%
best, rows = max(values.values()), []
for move in "walk moderate", "walk deluxe":
    for result in 1, 0:
        mistake, luck = best - values[move], result - values[move]
        rows.append([move, best, mistake, luck, best - mistake + luck])

after_guess(2, table_of(["move", "best value", "- mistake", "+ luck", "= result"], rows))

# %% [markdown]
# Read down the columns. The mistake depends only on the move, and is settled *before* the card
# turns up. Luck is what is left, and for either move it averages 0.
#
# ## 3. The review
#
# Earlier in a game there are too many futures to list. So the engine *estimates* each value, from
# how games between bots have gone. Here we know the truth, so we can see how far off it is.

# %%
estimates = lab.move_values(view)
rows = [[move, f"{float(value(move)):.0%}", f"{estimates[move]:.0%}"] for move in estimates]
after_guess(2, table_of(["move", "by hand", "the engine's estimate"], rows))

# %% [markdown]
# Does it put the two good walks in the right order? Does it know that Kuro is sure to get home?
#
# A **review** does our sum at every step of a game. Play a whole one, without *Hint*. When it is
# over, and before you go on, say which decided it: your mistakes, Kuro's play, or luck.

# %%
game = neko.Game(players=2)
table = Table(Match(game, seed=19, bots={1: "default"}), autosave=False)
table

# %% [markdown]
# If you have not played, a careless bot stands in for you. It is the default bot, but it makes one
# move in ten at random.


# %%
def careless(view, rng):
    return rng.choice(view.moves) if rng.random() < 0.1 else game.default_bot(view, rng)


match = table.match
if match.state.view(0).turns < 2:
    print("This is the careless bot's game, not yours.")
    match = Match(game, seed=13, bots={0: careless, 1: "default"}).run()

lab.review(match, seat=0)

# %% [markdown]
# The curve is Mikan's chance to win, as far as she could know it. Find its steepest step: was that
# a choice, or a card? The estimate has errors of its own, so a small gap is only a *close call*,
# and what it cannot account for is *unexplained*. The larger that is, the less you should trust the
# rest.
#
# ## 4. How long until skill shows?
#
# Luck averages 0 and mistakes do not, so in the end the better player comes out ahead. But when is
# "in the end"?

# %% tags=["secret"]
from itertools import count

skilled = Fraction(3, 5)
needed = next(
    n
    for n in count(1, 2)
    if sum(comb(n, k) * skilled**k * (1 - skilled) ** (n - k) for k in range(n // 2 + 1)) <= 0.05
)
predict(
    "You beat a friend in 3 games out of 5, in the long run. How many games must a match have, "
    "for you to win it 19 times in 20?",
    [7, 21, 67, 301],
    needed,
    "In a shorter match, the weaker player comes out ahead more often than that.",
    number=3,
)

# %% [markdown]
# One story with `wins` wins and `losses` losses has the chance `p**wins * (1 - p)**losses`, and
# there are `comb(games, wins)` such stories. Add up those in which you win more than half.


# %%
def ahead(p, games):
    """The chance to win most of the games, if you win each with chance p."""
    most = range(games // 2 + 1, games + 1)
    return sum(comb(games, wins) * p**wins * (1 - p) ** (games - wins) for wins in most)


lengths = range(1, 200, 2)
lines = {f"wins {p:.0%}": {n: ahead(p, n) for n in lengths} for p in (0.75, 0.6, 0.55)}
chart = line_chart(lines, "How often the better player wins the match", "games", percent=True)
after_guess(3, chart)

# %% [markdown]
# Try it on the real game. We *know* that the careless bot is careless. Would its results alone show
# that? The band is the **95% interval**: the true rates that fit the games so far. Does it get
# clear of 50%, and stay there?

# %%
wins = []
for seed in range(100):
    seat = seed % 2
    end = Match(game, seed, {seat: careless, 1 - seat: "default"}).run().state
    wins.append(seat in end.view(None).winners)

so_far = {n: lab.wilson(sum(wins[:n]), n) for n in range(5, 101, 5)}
lines = {"careless": so_far, "an even match": dict.fromkeys(so_far, 0.5)}
after_guess(3, line_chart(lines, "Share of games won so far", "games", percent=True, top=1))

# %% [markdown]
# A result tells you one thing in a whole game. A review looks at every decision, which is why
# players who want to improve study their moves and not their scores.
#
# ## Exercises
#
# Back after a break? Click here, and choose **Run → Run All Above Selected Cell** first.
#
# ### Small: mistake and luck
#
# `values` has the value of each move. You made `move`, and the `result` was 1 or 0. Return the size
# of your mistake, and your luck. Bad luck is below zero.


# %% tags=["starter"]
def judge(values, move, result):
    mistake = ...
    luck = ...
    return mistake, luck


# %% tags=["secret"]
import random
from numbers import Real

from tabletop.lessons import Wrong, exercise


@exercise("Mistake and luck")
def check_judge(judge):
    tables = {"left": 0.75, "right": 0.25}, {"walk": 0.125, "forage": 0.5, "truck": 0.375}
    cases = [(values, move, result) for values in tables for move in values for result in (0, 1)]
    for values, move, result in cases + random.choices(cases, k=24):
        got = judge(dict(values), move, result)
        case = f"With the values `{values}`, the move `{move!r}` and the result {result},"
        if not isinstance(got, tuple | list) or len(got) != 2:
            raise Wrong(f"{case} you have `{got!r:.60}`. Return two numbers.")
        wanted = {"mistake": max(values.values()) - values[move], "luck": result - values[move]}
        for name, yours in zip(wanted, got, strict=True):
            if not (isinstance(yours, Real) and abs(yours - wanted[name]) < 1e-9):
                raise Wrong(f"{case} the {name} is {wanted[name]}, but you have `{yours!r:.40}`.")
    return "The best value, less the mistake, plus the luck, is always the result."


# %% tags=["check"]
check_judge(judge)

# %% [markdown] tags=["hint"]
# Both are measured from `values[move]`. Only one of them may look at `result`.


# %% tags=["solution"]
def judge(values, move, result):
    mistake = max(values.values()) - values[move]
    luck = result - values[move]
    return mistake, luck


# %% tags=["wrong"]
def judge(values, move, result):
    return max(values.values()) - values[move], result - max(values.values())


# %% tags=["wrong"]
def judge(values, move, result):
    return 0 if result else max(values.values()) - values[move], result - values[move]


# %% [markdown]
# ### Medium: a long enough match
#
# You win each game with chance `p`, which is above a half. Return the shortest match that you win
# with a chance of at least `sure`. It must have an odd number of games, so that it cannot be tied.


# %% tags=["starter"]
def match_length(p, sure):
    games = 1
    while ...:
        games = ...
    return games


# %% tags=["secret"]
import random
from itertools import count
from math import comb

from tabletop.lessons import exercise, expect


@exercise("A long enough match")
def check_length(match_length):
    def chance(p, n):
        return sum(comb(n, k) * p ** (n - k) * (1 - p) ** k for k in range(n // 2 + 1))

    def shortest(p, sure):
        return next(n for n in count(1, 2) if chance(p, n) >= sure)

    asked = (0.75, 0.9), (0.6, 0.8), (0.9, 0.8), (0.6, 0.95), (0.7, 0.99)
    cases = [(p, sure, shortest(p, sure)) for p, sure in asked]
    for p, sure, games in cases + random.choices(cases, k=24):
        expect(match_length(p, sure), games, f"`match_length({p}, {sure})`")
    return f"A player who wins 55% of games needs {shortest(0.55, 0.95)}, to be 95% sure."


# %% tags=["check"]
check_length(match_length)

# %% [markdown] tags=["hint"]
# `ahead(p, games)` is your chance to win the match. Go on for as long as it is too small.


# %% tags=["solution"]
def match_length(p, sure):
    games = 1
    while ahead(p, games) < sure:
        games = games + 2
    return games


# %% [markdown] tags=["why"]
# Try 0.6, and then 0.55. Half the lead takes about four times the games.


# %% tags=["wrong"]
def match_length(p, sure):
    return round(sure / (p - 0.5))


# %% tags=["wrong"]
def match_length(p, sure):
    return next(games for games in range(3, 999, 2) if ahead(p, games) >= sure)


# %% [markdown]
# ### Open: right, and likely to lose
#
# Set a puzzle for a friend. Mikan has two cards face up, and can reach two houses that might be
# home. One must be a **better bet than the other, and still be wrong more often than right**.
#
# Here is today's position. Change what you like. The game has three cards of each shape, and two of
# each roof and each garden. To see your puzzle, run `puzzle.view(0)` in a new cell.

# %% tags=["starter"]
from tabletop.lessons import neko_position

puzzle = neko_position(
    "b1=fork2 b2=cross1 c2=fork4/270 c3=cross4",
    cats="b2.c c3.n",
    hands=["moderate deluxe", "plain plain"],
    homes=["one-story yellow tree", "two-story red tree"],
    remembered=["yellow tree", "two-story red tree"],  # the cards that are face up
)

# %% tags=["secret"]
from tabletop import State, neko
from tabletop.art.neko import homes
from tabletop.lessons import Wrong, exercise


@exercise("Right, and likely to lose")
def check_puzzle(puzzle):
    if not isinstance(puzzle, State) or not isinstance(puzzle.game, neko.Game):
        raise Wrong(f"`puzzle` should come from `neko_position`, but you have `{puzzle!r:.60}`.")
    view = puzzle.view(0)
    if puzzle.to_move != 0 or view.disclosed[0].count(None) != 1:
        raise Wrong("It should be Mikan's turn, and she should have just two cards face up.")
    beliefs = neko.beliefs(view)
    walks = [move for move in view.moves if isinstance(move, neko.Walk)]
    reached = {view.town.houses.get(it.end) for move in walks for it in neko.routes(view, move)}
    bets = sorted(chance for home, chance in beliefs.items() if chance and home in reached)
    if len(bets) < 2:
        words = f"She can walk to {len(bets)} of the houses that might be home, and needs two."
        raise Wrong(words, homes(beliefs))
    told = f"Her best bet is right {bets[-1]} of the time, and her worst {bets[0]}."
    if bets[0] == bets[-1]:
        raise Wrong(f"{told} Neither is a mistake. What could Kuro's cards tell her?")
    if 2 * bets[-1] >= 1:
        raise Wrong("Her best bet is right at least half of the time. Make it worse.")
    return f"{told} So even the right move will mostly look like a blunder."


# %% tags=["check"]
check_puzzle(puzzle)

# %% [markdown] tags=["hint"]
# With only two shapes, one of them is always at least an even bet. Leave another card face down.

# %% [markdown] tags=["hint"]
# Tile b1 has a one-story house with a yellow roof and a fence. How far away is it?

# %% tags=["solution"]
from tabletop.lessons import neko_position

puzzle = neko_position(
    "b1=fork2 b2=cross1 c2=fork4/270 c3=cross4",
    cats="b2.c c3.n",
    hands=["moderate deluxe", "plain plain"],
    homes=["one-story yellow tree", "two-story red tree"],
    remembered=["one-story yellow", "two-story red tree"],
)

# %% [markdown] tags=["why"]
# Kuro shows one of the two trees, so the long walk to the fence is twice as good as the short one
# to the tree. In this deal the tree is home, so your friend will do right and lose. What will they
# say?

# %% tags=["wrong"]
puzzle = neko_position(
    "b1=fork2 b2=cross1",
    cats="b2.c d4.c",
    hands=["moderate deluxe", ""],
    homes=["one-story yellow tree"],
    remembered=["one-story yellow", ""],
)

# %% tags=["wrong"]
puzzle = neko_position("b2=cross1", "b2.c d4.c", ["moderate", ""], remembered=["red tree", ""])

# %% [markdown]
# ## What to take away
#
# - A move's value is an average over all that might be true, by what you knew when you made it.
# - A mistake is a gap between two values. Luck is the gap between a value and the result.
# - A good decision can lose, and a small edge takes hundreds of games to show.
#
# That is the end of the course. Go [back to the start](00_start_here.ipynb), and play.

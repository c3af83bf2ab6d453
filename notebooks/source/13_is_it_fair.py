# %% [markdown]
# # Lesson 10. Is it fair?
#
# Tora the Policeman guesses which of four crates hides the fish. Three finds win, and three misses
# lose. Run the cell (**Shift+Enter**) and drag `games`. When would you trust the number?

# %%
from tabletop import lab, mia
from tabletop.lessons import bar_chart, explore, predict, say
from tabletop.lessons.topics import fairness

explore(fairness.narrowing, games=fairness.SIZES, luck=range(1, 6))

# %% [markdown]
# That race is the heart of MeowMeow Mia, a game of police against smugglers. Call a game **fair**
# if each side wins half the time. There are two ways to find out: **work it out**, or **play it a
# lot**. Today we do both, and let each one check the other.
#
# ## 1. Work it out
#
# Start with a shorter race: *two* finds before *two* misses.

# %% tags=["hide"]
short = fairness.race_chance(2, 2)
predict(
    f"Each guess is right with chance {fairness.GUESS}. How often does Tora get two finds before "
    "two misses?",
    ["1/16", "5/32", "1/4", "1/2"],
    short,
    f"That is {float(short):.1%}, *less* than his chance in one round. A longer race gives luck "
    "less room, and that helps the stronger side.",
)

# %% [markdown]
# Draw every way that the race can go. **Multiply** along a path to get the chance of that ending.
# Then **add** the endings where Tora wins.

# %%
fairness.tree(2, 2)

# %% [markdown]
# Half of the endings are wins, yet the race is far from fair. Endings are not equally likely!
#
# ## 2. Play it a lot
#
# A **simulation** needs no cleverness. Write down the rules, and let the computer roll the dice.

# %%
import random


def race(rng, goal):
    """Play one race. Does Tora win?"""
    finds = misses = 0
    while finds < goal and misses < goal:
        if rng.randrange(4) == 0:
            finds += 1
        else:
            misses += 1
    return finds == goal


def experiment(games, goal, seed=0):
    rng = random.Random(seed)  # the same seed gives the same luck
    return lab.wilson(sum(race(rng, goal) for _ in range(games)), games)


experiment(400, goal=2)

# %% [markdown]
# The first number is how often Tora won. Other luck would give another, so alone it means little.
# The brackets hold its **95% interval**, from `lab.wilson`: the true chances that could well have
# produced this result. More games make it narrower. But how much?

# %% tags=["hide"]
runs = {games: experiment(games, goal=2) for games in (400, 800, 1600, 4000)}
widths = {games: run.high - run.low for games, run in runs.items()}
halved = min(widths, key=lambda games: abs(widths[games] - widths[400] / 2))
predict(
    f"From 400 games we get {runs[400]}. About how many games make that interval half as wide?",
    ["800", "1,600", "4,000"],
    f"{halved:,}",
    "Half the width costs *four* times the games. So one more decimal place costs a hundred times.",
    show=bar_chart(runs, "Tora's win rate, by the number of games"),
)

# %% tags=["hide"]
hundred = fairness.experiments(100, games=200, goal=2)
missed = sum(not each.covers(short) for each in hundred)
predict(
    f"We know that the truth is {short}. A hundred students each play 200 races, and work out an "
    "interval. Nobody makes a mistake. About how many of their intervals miss the truth?",
    ["0", "5", "25", "50"],
    min([0, 5, 25, 50], key=lambda guess: abs(guess - missed)),
    "That is what 95% means: the method misses about one time in twenty, and you cannot tell when. "
    f"The count is itself luck. Here it was {missed}, or {lab.wilson(missed, len(hundred))}.",
    show=fairness.nets(hundred, short),
)

# %% [markdown]
# ## 3. Did we ask the right question?
#
# Our race is a *model* of the game. The real game, with five players, has more in it. The smugglers
# are a gang of four with face-down tiles, and one of them is Tora's secret **Agent**. After every
# find, even the third, the gang votes to turn up one tile:
#
# | if the tile is the | then |
# |---|---|
# | **Agent** | the gang wins at once |
# | **Boss** | one hiding place closes for good |
# | **Counselor** | Tora gets a second guess in the next round |
# | **Guard** | nothing changes for a Tora who only guesses |
#
# So some tiles help Tora, and one ruins him. Let the real engine play, with everybody guessing.

# %%
game = mia.Game(players=5, in_person=True)  # in person: skip the secret signals
model = experiment(2000, goal=3)
real = fairness.simulated(game, 2000)

# %% tags=["hide"]
from fractions import Fraction

MORE, UNSURE, LESS = "more often", "about as often", "less often"
predict(
    f"In the simple race Tora won {model}. In the real game, he wins...",
    [MORE, UNSURE, LESS],
    MORE if real.low > model.high else LESS if real.high < model.low else UNSURE,
    f"Only {real}. The Agent has to get through three votes, among four hidden cats, then three, "
    "then two. His chance is 3/4 times 2/3 times 1/2: "
    f"{Fraction(3, 4) * Fraction(2, 3) * Fraction(1, 2)}.",
    show=bar_chart({"the simple race": model, "the real game": real}, "Tora wins (2,000 games)"),
)

# %% [markdown]
# A million more races would only have made us surer of the wrong number. **An interval measures
# luck. It does not measure what your model left out.**
#
# A bigger tree, with the votes and the tiles in it, gives an exact answer for the real game too.
# When two such different methods agree, we can trust them both. Try some **house rules**: a bigger
# gang, or no vote after the third find. Does the exact answer stay inside the interval? Must it?

# %%
explore(fairness.house_rules, guards=range(1, 7), final_vote=[True, False])

# %% [markdown]
# ## 4. Fair for whom?
#
# Real players do not guess. The Agent signals to Tora, and the gang watches for signals. No tree
# that we could draw covers that, but a simulation hardly changes. Here are bots that play properly:

# %%
skilled = lab.league(mia.Game(players=5), "default", games=100, workers=1, progress=False)
skilled.rate(seat=0)

# %% tags=["hide"]
rate = skilled.rate(seat=0)
say(
    (
        "The whole interval lies below 50%, so even a hundred games settle it: with these bots, "
        "the five-player game favours the gang."
        if rate.high < 0.5
        else "The interval reaches 50%, so these games do not show that the gang is favoured."
    )
    + " That is a fact about the game *and its players*. People might do better, or worse."
)

# %% [markdown]
# ## Exercises
#
# ### Small: one story
#
# A story such as `"FMF"` means find, miss, find. If each guess is right with chance `p`, what is
# the chance of the whole story? Replace each `...`, then run both cells.


# %% tags=["starter"]
def story_chance(story, p):
    chance = 1
    for letter in story:
        this_round = p if letter == "F" else ...
        chance = ...
    return chance


# %% tags=["check"]
fairness.check_story(story_chance)

# %% [markdown] tags=["hint"]
# A guess either finds or misses, so those two chances add up to 1. Use `p`, as it is not always
# 1/4.


# %% tags=["solution"]
def story_chance(story, p):
    chance = 1
    for letter in story:
        this_round = p if letter == "F" else 1 - p
        chance = chance * this_round
    return chance


# %% tags=["wrong"]
def story_chance(story, p):
    return p ** story.count("F")


# %% tags=["wrong"]
def story_chance(story, p):
    return p ** story.count("F") * 0.75 ** story.count("M")


# %% [markdown]
# ### Medium: three finds before three misses
#
# Find the *exact* number that the first slider was closing in on. `wins(finds, misses, p)` is
# Tora's chance when he needs `finds` more finds, and `misses` more misses would lose. You need not
# draw the tree: after one guess, what is left is just a shorter race.


# %% tags=["starter"]
def wins(finds, misses, p):
    if finds == 0:
        return 1  # he has won
    if misses == 0:
        return 0  # he has lost
    return ...


# %% tags=["check"]
fairness.check_race(wins)

# %% [markdown] tags=["hint"]
# If this guess is right, his chance becomes `wins(finds - 1, misses, p)`. What if it is wrong?

# %% [markdown] tags=["hint"]
# Multiply each of those two by the chance of getting there, and add.


# %% tags=["solution"]
def wins(finds, misses, p):
    if finds == 0:
        return 1
    if misses == 0:
        return 0
    return p * wins(finds - 1, misses, p) + (1 - p) * wins(finds, misses - 1, p)


# %% [markdown] tags=["why"]
# On paper: he wins with no miss in one way, with one miss in three ways, and with two in six. That
# is 1/64 + 9/256 + 54/1024 = 53/512.


# %% tags=["wrong"]
def wins(finds, misses, p):
    return p**finds


# %% tags=["wrong"]
def wins(finds, misses, p):
    if finds == 0 or misses == 0:
        return int(finds == 0)
    return (wins(finds - 1, misses, p) + wins(finds, misses - 1, p)) / 2


# %% [markdown]
# ### Open: a house rule
#
# Give the guessing Tora back what the votes took from him: make his chance in the real game
# **better than in the simple race**. Choose 4 to 9 tiles: one `"agent"`, and any mix of `"boss"`,
# `"counselor"` and `"guard"`. You may drop the final vote, too. The cell simulates your game, and
# the check works it out exactly. Can any such rule make the game fair?

# %% tags=["starter"]
tiles = ["agent", "boss", "counselor", "guard"]
house = mia.Game(players=len(tiles) + 1, roles=tiles, final_vote=True, in_person=True)
fairness.simulated(house, 300)

# %% tags=["check"]
fairness.check_house(house)

# %% [markdown] tags=["hint"]
# Tora needs the votes to miss the Agent, and to hit a tile that helps. Nothing says that there can
# be only one Boss.

# %% tags=["solution"]
tiles = ["agent"] + ["boss"] * 8
house = mia.Game(players=len(tiles) + 1, roles=tiles, final_vote=False, in_person=True)
fairness.simulated(house, 300)

# %% [markdown] tags=["why"]
# A crowd hides the Agent, and each Boss closes a place. It is still far from fair. Can you beat it
# with Counselors? And if two rules are close, could 300 games tell you which is better?

# %% tags=["wrong"]
house = mia.Game(players=5, final_vote=False)

# %% tags=["wrong"]
house = mia.Game(players=10, roles=["agent"] + ["guard"] * 8, final_vote=False)

# %% tags=["wrong"]
house = mia.Game(players=10)

# %% [markdown]
# ## What to take away
#
# - Exact answers: multiply along a path, and add the paths.
# - A simulated number needs its interval. Four times the games make it half as wide.
# - Neither method notices a rule that you left out, so check your model against the real thing.
#
# Next: [Write a bot](14_write_a_bot.ipynb).

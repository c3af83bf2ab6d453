# %% [markdown]
# # Lesson 4. Rules are a machine
#
# Lost kittens roam a town, looking for home. The game is Maigo-Neko. Run the cell (click it, then
# **Shift+Enter**), and play.

# %%
from tabletop.lessons.activities.machine import lesson

lesson.play()

# %%
# Today's tools. Run this cell, and then each one as you come to it.
from tabletop import TRUTH, art
from tabletop.lessons import bar_chart, explore, neko_position, refused
from tabletop.lessons.topics import machine

# %% [markdown]
# Nobody had to use any judgement to run that game: the rules are a machine. Today we open it up,
# and find that it has only three parts.
#
# | part | what it is | in Python |
# |---|---|---|
# | a **state** | everything about one moment of the game | `state` |
# | the **legal moves** | what may happen next | `state.moves()` |
# | the **next state** | what a move makes of the state | `state.play(move)` |
#
# ## 1. A whole machine
#
# Here is a much smaller game. Sticks lie on a table, and you take one or two until none is left.
# These few lines are all three parts.


# %%
class Sticks:
    def __init__(self, left):
        self.left = left

    def moves(self):
        return [take for take in (1, 2) if take <= self.left]

    def play(self, take):
        return Sticks(self.left - take)


Sticks(5).play(2).play(2).moves()

# %% [markdown]
# Maigo-Neko has just the same parts. Here is one state, as Mikan sees it. A Plain card is one step,
# a Moderate two and a Deluxe three.

# %%
start = neko_position(hands=["plain plain plain moderate"])
start.view(0)

# %% tags=["hide"]
lesson.predict(1)

# %% [markdown]
# `play` takes a move and gives back the next state, where the machine has a new question.

# %%
walking = start.play("walk plain")
[str(move) for move in walking.moves()]

# %% [markdown]
# `start` itself has not changed. A state is like a photograph: playing a move takes a new one. Ask
# for a move that is not on the list, and the machine says which rule stops you:

# %%
refused(walking, "step north")

# %% [markdown]
# ## 2. Chance is a player
#
# Mikan steps east, onto a tile that lies face down. In a real box that tile is already something.
# In our machine it is nothing yet! **Chance** is the third player, and *chooses* what the tile will
# be.

# %% tags=["hide"]
lesson.predict(2)

# %% [markdown]
# Chance differs from other players in just one way: it has no wishes, only odds. `chances()` gives
# them as exact fractions. Here is its choice when Mikan forages for a card.

# %%
bar_chart(start.play("forage").chances(), "What will Mikan draw?")

# %% [markdown]
# So there is no shuffled deck inside the machine, and nothing in there to peek at. A whole game is
# just a list of moves, chance's included. Drag the slider through one. The yellow box is the
# **phase**: the kind of question that the machine is asking.

# %%
explore(machine.moment, moves_made=range(len(machine.OPENING) + 1))

# %% [markdown]
# ## 3. The tree of all games
#
# Try every move. Then, from each new state, try every move again. What grows is the **game tree**,
# and we can count its tips. The ways to go on from a state are the ways to go on after each of its
# moves, added up. That sentence is already a program:


# %%
def ways(state, depth):
    """In how many ways can the next `depth` moves go?"""
    if depth == 0:
        return 1
    return sum(ways(state.play(move), depth - 1) for move in state.moves())


ways(Sticks(3), 2)

# %% [markdown]
# Check it by hand: with 3 sticks, two moves can be 1 and 1, 1 and 2, or 2 and 1.
#
# `ways` knows nothing about sticks. It uses only `moves` and `play`, so it works on any game. Here
# it is on Maigo-Neko, where each cat holds one card. Count the tips in the engine's own drawing: do
# the two agree?

# %%
print(ways(machine.SMALL, 2))
art.tree(machine.SMALL, 2, seat=TRUTH)

# %% tags=["hide"]
lesson.predict(3)


# %%
def unfold(depth=3):
    return art.tree(machine.SMALL, depth, seat=TRUTH)


counts = {depth: ways(machine.SMALL, depth) for depth in range(1, 6)}
lesson.after_guess(3, bar_chart(counts, "Ways, by depth"), explore(unfold, depth=range(1, 5)))

# %% [markdown]
# ## Exercises
#
# Back after a break? Click here, and choose **Run → Run All Above Selected Cell** first.
#
# ### Small: the chance of a meal
#
# A cat is about to draw. What is the chance that the card is Food? Each move that chance can make
# has a `.card`, such as `"plain"`. Replace the `...`, then run both cells.

# %% tags=["starter"]
FOOD = ["plain", "moderate", "deluxe"]


def food_chance(state):
    total = 0
    for move, chance in state.chances().items():
        if move.card in FOOD:
            total = ...
    return total


# %% tags=["check"]
machine.check_food(food_chance)

# %% [markdown] tags=["hint"]
# Only one card is drawn, so the three kinds of Food cannot happen together. What do you do with
# the chances of things that cannot happen together?

# %% tags=["solution"]
FOOD = ["plain", "moderate", "deluxe"]


def food_chance(state):
    total = 0
    for move, chance in state.chances().items():
        if move.card in FOOD:
            total = total + chance
    return total


# %% [markdown] tags=["why"]
# Add the chances. Counting the moves would not do, because chance's moves are not equally likely.


# %% tags=["wrong"]
def food_chance(state):
    return sum(move.card in FOOD for move in state.moves()) / len(state.moves())


# %% tags=["wrong"]
def food_chance(state):
    return 18 / 32


# %% [markdown]
# ### Medium: find the bug
#
# Rule N13 says that a step never goes straight back along the street just walked. This function
# should list every walk of `steps` steps. `path` holds the spots so far, such as `["b1.c", "b1.n"]`
# (the centre of tile b1, and its north side). `streets[spot]` lists the spots one step away. The
# check has caught a cat going back and forth. Change one line.


# %% tags=["starter"]
def walks(streets, path, steps):
    if steps == 0:
        return [path]
    here = path[-1]
    behind = path[-1] if len(path) > 1 else None
    found = []
    for ahead in streets[here]:
        if ahead != behind:
            found += walks(streets, [*path, ahead], steps - 1)
    return found


# %% tags=["check"]
machine.check_walks(walks)

# %% [markdown] tags=["hint"]
# Say `path` is `["b1.c", "b1.n"]`. What is `here`? What is `behind`? What should it be?

# %% [markdown] tags=["hint"]
# `path[-1]` is the last item of a list, and `path[-2]` is the one before it.


# %% tags=["solution"]
def walks(streets, path, steps):
    if steps == 0:
        return [path]
    here = path[-1]
    behind = path[-2] if len(path) > 1 else None
    found = []
    for ahead in streets[here]:
        if ahead != behind:
            found += walks(streets, [*path, ahead], steps - 1)
    return found


# %% [markdown] tags=["why"]
# `behind` was the cat's own spot, so the test ruled nothing out. It is tempting to write
# `if ahead not in path` instead, but that forbids too much: a walk may come round in a loop.


# %% tags=["wrong"]
def walks(streets, path, steps):
    if steps == 0:
        return [path]
    onward = [ahead for ahead in streets[path[-1]] if ahead not in path]
    return [walk for ahead in onward for walk in walks(streets, [*path, ahead], steps - 1)]


# %% tags=["wrong"]
def walks(streets, path, steps):
    if steps == 0:
        return [path]
    onward = [ahead for ahead in streets[path[-1]] if ahead != path[0]]
    return [walk for ahead in onward for walk in walks(streets, [*path, ahead], steps - 1)]


# %% [markdown]
# ### Open: the busiest moment
#
# Turning the first tile gives chance a wide choice. Can you reach a state with **even more** legal
# moves? Play it on the table. Or type the moves in place of the `...`, like
# `"walk plain; step east"`, and go for a record. A typed answer counts before a clicked one.

# %% tags=["hide"]
lesson.click("script")

# %% tags=["starter"]
script = ...

# %% tags=["check"]
machine.check_busiest(script)

# %% [markdown] tags=["hint"]
# Look again at the cards that a forage can draw. Make chance draw each Accident in turn.

# %% [markdown] tags=["hint"]
# The Dog may appear on any face-up spot, from any of four sides. So turn some tiles first.

# %% tags=["solution"]
script = """
    walk plain; step east; flip cross1 0
    walk plain; step west; flip cross2 0
    forage; draw dog
"""

# %% [markdown] tags=["why"]
# Every face-up spot gives the Dog four moves, so each tile that you turn raises the record. How
# high can it go, and how would you *prove* that nothing beats it?

# %% tags=["wrong"]
script = "deal two-story red tree one-story blue fence; forage; draw dog"

# %% tags=["wrong"]
script = "walk deluxe"

# %% [markdown]
# ## What to take away
#
# - A game is a machine with three parts: states, legal moves, and the next state.
# - Luck fits the same machine. Chance is a player whose moves have odds.
# - The tree of all games multiplies at every move, so we shall need ideas, not just speed.
#
# Next: [The town is a graph](05_the_town_is_a_graph.ipynb).

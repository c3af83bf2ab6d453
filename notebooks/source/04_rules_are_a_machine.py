# %% [markdown]
# # Lesson 1. Rules are a machine
#
# Lost kittens roam a town, looking for home. Run the cell (click it, then **Shift+Enter**) and
# drag the slider. As the game goes on at the left, what does the yellow box do at the right?

# %%
from tabletop import neko
from tabletop.lessons import after, bar_chart, explore, neko_position, predict, refused, say, source
from tabletop.lessons.topics import machine

explore(machine.moment, moves_made=range(len(machine.OPENING) + 1))

# %% [markdown]
# The game is Maigo-Neko. A cat eats Food cards to walk (Plain is one step, Moderate two, Deluxe
# three), or forages to draw a card. That is all you need today.
#
# The yellow box is the game's **phase**. Each move pushes it along an arrow, or leaves it where it
# is. Nobody has to use any judgement: the rules are a machine. Today we open it up, and find that
# it has only three parts.
#
# | part | what it is | in Python |
# |---|---|---|
# | a **state** | everything about one moment of the game | `state` |
# | the **legal moves** | what may happen next | `state.moves()` |
# | the **next state** | what a move makes of the state | `state.play(move)` |
#
# ## 1. A state and its moves
#
# Here is the first turn of a game, as Mikan sees it. Mikan is the ginger cat, in seat 0.

# %%
start = neko_position()
start.view(0)

# %% tags=["hide"]
predict(
    "Mikan may eat any of her three cards together for one walk, or may forage. "
    "How many different moves is that? (She picks the way later, step by step.)",
    [2, 4, 6, 8],
    len(start.moves()),
    "The two Plain cards are alike, so it makes no difference which of them she eats: "
    + ", ".join(f"`{move}`" for move in start.moves())
    + ".",
)

# %% [markdown]
# `play` takes a move and gives back the next state. In that state the machine has a new question.

# %%
walking = start.play("walk plain")
[str(move) for move in walking.moves()]

# %% [markdown]
# `start` itself has not changed. A state is like a photograph: playing a move takes a new one. So
# we can go back and try something else as often as we like.
#
# Ask for a move that is not on the list, and the machine says which rule stops you:

# %%
refused(walking, "step north")

# %% [markdown]
# ## 2. Chance is a player
#
# Mikan steps east, onto a tile that lies face down. In a real box that tile is already something.
# In our machine it is nothing yet! Chance gets a turn, and *chooses* what the tile will be.

# %%
flipping = walking.play("step east")

# %% tags=["hide"]
predict(
    f"The box holds {len(start.game.box)} tiles, and a tile can lie any way round. "
    "How many moves does chance have?",
    [4, 12, 16, 48],
    len(flipping.moves()),
    f"Any of {len(start.game.box)} tiles, turned any of four ways, as in `{flipping.moves()[5]}`.",
)

# %% [markdown]
# Chance differs from other players in just one way: it has no wishes, only odds. `chances()` gives
# them as exact fractions. Here is chance's choice when Mikan forages for a card.

# %%
foraging = start.play("forage")
bar_chart(foraging.chances(), "What will Mikan draw?")

# %% [markdown]
# So there is no shuffled deck inside the machine, and nothing in there to peek at. A whole game is
# just a list of moves, chance's included. Play the same list again and you get the same game.
#
# ## 3. The tree of all games
#
# Try every move. Then, from each new state, try every move again. The picture that grows is the
# **game tree**. To keep it small, each cat holds only one card. Drag `depth` to the right.

# %%
small = neko_position(tiles="b1=cross1", cats="b1.c d4.c", hands=["plain", "plain"])


def unfold(depth=2):
    return machine.tree(small, depth)


explore(unfold, depth=range(1, 5))

# %% [markdown]
# We cannot draw much more, but we can count. The ways to go on from a state are the ways to go on
# after each of its moves, added up. That sentence is already a program:


# %%
def ways(state, depth):
    """In how many ways can the next `depth` moves go?"""
    if depth == 0:
        return 1
    return sum(ways(state.play(move), depth - 1) for move in state.moves())


ways(small, 2)

# %% tags=["hide"]
counts = {depth: ways(small, depth) for depth in range(1, 6)}
growth = counts[5] ** (1 / 5)
predict(
    f"Two moves can go {counts[2]} ways. About how many ways can five moves go?",
    ["40", "100", "400", "4,000"],
    f"{round(counts[5], -3):,}",
    f"It is {counts[5]:,}. Each move does not add to the count but *multiplies* it, here by about "
    f"{growth:.0f}.",
    show=bar_chart(counts, "Ways for the game to go, by the number of moves"),
)

# %% tags=["hide"]
years = growth ** len(machine.OPENING) / 1e9 / (365 * 24 * 60 * 60)
say(
    f"If the tree kept growing like that, a computer that tried a billion ways a second would "
    f"need about **{float(f'{years:.1g}'):,.0f} years** to look {len(machine.OPENING)} moves "
    "ahead. And that is only the short opening under this lesson's first slider! No program will "
    "ever play this game by trying everything."
)

# %% [markdown]
# ## 4. One cog of the real machine
#
# Rule N13 says: *a step follows an open street, and never goes straight back along the street just
# walked.* Here is the code that the game really runs. Find the word `behind`: that is the rule.

# %%
source(neko.streets.walking_ways)

# %% [markdown]
# Notice what this costs. It is not enough to know where the cat *is*: the state must also remember
# where it *came from*. A state has to hold everything that the rules will ever ask about.
#
# ## Exercises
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
# This function should list every walk of `steps` steps. `path` holds the spots so far, such as
# `["b1.c", "b1.n"]`, and `streets[spot]` lists the spots one step away. Its author meant to obey
# rule N13, but the check has caught a cat going back and forth. Change one line.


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
# moves? You play everybody, chance too. Add moves to the script, and the cell lists what may come
# next. When you have beaten the tile, go for a record.

# %% tags=["starter"]
script = """
    deal two-story red tree one-story blue fence
    walk plain; step east
"""
print(*after(neko.Game(players=2), script).moves(), sep=", ")

# %% tags=["check"]
machine.check_busiest(script)

# %% [markdown] tags=["hint"]
# Look again at the cards that a forage can draw. Try `forage; draw construction`, and the others.

# %% [markdown] tags=["hint"]
# The Dog may appear on any face-up spot, from any of four sides. So turn some tiles first.

# %% tags=["solution"]
script = """
    deal two-story red tree one-story blue fence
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

# %% [markdown]
# # Lesson 2. The town is a graph
#
# Run the cell (click it, then **Shift+Enter**) and fade the town away. What is left?

# %%
from tabletop import neko
from tabletop.lessons import explore, predict, source, table_of
from tabletop.lessons.topics import town

explore(town.fading, fade=range(0, 101, 10))

# %% [markdown]
# Dots and lines. A cat that wants to get somewhere cares nothing for roofs and flowerbeds: only for
# the spots where it can stand, and the streets between them. Such a picture is called a **graph**.
# The dots are its **nodes**, and the lines its **edges**. Your phone finds a bus route in a graph
# just like this one.
#
# The game is Maigo-Neko. Today you need one rule. **A cat eats Food cards to walk. It must take
# exactly as many steps as the cards say, and may never turn straight back.**
#
# ## 1. Asking the graph
#
# A spot is named by its tile and a compass point, or `c` for the centre. Mikan, the ginger cat,
# stands on `b2.c`. Here is the graph that the game itself uses, and her neighbours in it:

# %%
graph = town.VIEW.graph
sorted(graph["b2.c"])

# %% tags=["hide"]
nodes, edges = graph.number_of_nodes(), graph.number_of_edges()
predict(
    f"The town has {nodes} spots. Roughly how many streets does it have?",
    ["about half as many", "about as many", "about twice as many"],
    {1: "about half as many", 2: "about as many", 4: "about twice as many"}[
        round(2 * edges / nodes)
    ],
    f"It has {edges}. It takes {nodes - 1} just to join {nodes} spots up, so only "
    f"{edges - nodes + 1} are left over to make loops. There is seldom a second way to anywhere.",
)

# %% [markdown]
# ## 2. How far is it?
#
# Drop a stone in a pond where Mikan stands. The first ripple reaches her neighbours. The second
# reaches *their* neighbours, leaving out spots that are wet already. The newest ripple is called
# the **frontier**, and the whole idea **breadth-first search**.


# %%
def distances(start, most):
    """The fewest steps to each spot, for up to `most` ripples."""
    found = {start: 0}
    for ripple in range(most):
        frontier = [spot for spot in found if found[spot] == ripple]
        for spot in frontier:
            for ahead in graph[spot]:
                if ahead not in found:
                    found[ahead] = ripple + 1
    return found


# %% tags=["hide"]
far = distances("b2.c", 99)
predict(
    "How many ripples does it take to reach every spot in town?",
    [6, 12, 24, 87],
    max(far.values()),
    f"The last spot to get wet is `{max(far, key=far.get)}`. A ripple spreads in every direction "
    "at once, which is what makes this search so quick. Watch it below.",
)


# %%
def spread(ripples=3):
    found = distances("b2.c", ripples)
    frontier = [spot for spot in found if found[spot] == ripples]
    return town.board(labels=found, highlight=frontier, fade=0.4)


explore(spread, ripples=range(16))

# %% [markdown]
# ## 3. Where can Mikan stop?
#
# Mikan eats a Deluxe meal, which is worth 3 steps. It seems that we have just solved this: she can
# go anywhere with a 3 or less on it. Can she?

# %% tags=["hide"]
near, stops = distances("b2.c", 3), town.stops(3)
predict(
    f"There are {len(near)} spots at most 3 steps from Mikan. On how many can her walk of 3 end?",
    [len(near), 12, 10, 6],
    len(stops),
    "She cannot stop early, and she cannot waste steps by going back and forth. A spot that is "
    "too *near* is just as much out of reach as one that is too far.",
    show=town.compared(3),
)

# %% [markdown]
# Second try, then. Perhaps a walk of 3 ends on the spots *exactly* 3 away, a walk of 4 on those
# exactly 4 away, and so on: the frontier.

# %% tags=["hide"]
rows = [[n, list(far.values()).count(n), len(town.stops(n))] for n in range(1, 11)]
broken = [n for n, frontier, ends in rows if frontier != ends]
predict(
    "Is that right for walks of every length?",
    ["always", "only for short walks", "never"],
    "always" if not broken else "never" if broken[0] == 1 else "only for short walks",
    f"It holds up to {broken[0] - 1} steps. From {broken[0]} on, Mikan can take the *long* way "
    "round a block, and end on a spot that is nearer by the short way.",
    show=table_of(
        ["steps", "spots exactly that far", "spots where a walk ends"],
        rows,
        highlight=[n - 1 for n in broken],
    ),
)

# %% [markdown]
# Slide through the lengths and compare. Can you find the first walk that brings Mikan all the way
# back to where she began?

# %%
explore(town.compared, steps=range(1, 13))

# %% [markdown]
# You may spot a pattern too: the rings of an odd walk and of an even walk never share a spot.
# Colour this town like a chessboard, and every street joins a black spot to a white one.
#
# ## 4. How the game does it
#
# Distance is the wrong question, so the engine never asks it. It asks whether a walk *can be
# finished*: yes if no steps are left, and otherwise yes if some next spot, not the one `behind`,
# lets it be finished with one step fewer. (`piece` is a roadblock. `town.frontier` is something
# else than our ripple: the edge of the face-down tiles, where anything might happen.)

# %%
source(neko.streets.can_finish)

# %% [markdown]
# The trick is to search through **pairs**: where the cat is, *and* where it came from. Two cats on
# the same spot can have different futures.
#
# ## Exercises
#
# ### Small: so near, and yet so far
#
# Prove "distance at most 3" wrong with a single example. Name a **house** that is at most 3 steps
# from Mikan, but that she cannot visit with her Deluxe. Write it in quotes, like `"c2.sw"`.

# %%
town.board(graph=True, crop="a1:c3").scaled(1.2)

# %% tags=["starter"]
house = ...

# %% tags=["check"]
town.check_near_house(house)

# %% [markdown] tags=["hint"]
# Go back to the ripples, and look for a house with a number below 3 on it.

# %% tags=["solution"]
house = "b2.nw"

# %% [markdown] tags=["why"]
# `"b2.se"` works too. One example is all that it takes to sink a rule: a **counterexample**.

# %% tags=["wrong"]
house = "b1.se"

# %% tags=["wrong"]
house = "b2.n"

# %% tags=["wrong"]
house = "b1.nw"

# %% [markdown]
# ### Medium: every step is used
#
# Write the search that gets it right. This time the frontier holds pairs: a spot, and the spot
# behind it. `streets[spot]` lists a spot's neighbours. Fill in the two gaps.


# %% tags=["starter"]
def ends(streets, start, steps):
    frontier = {(start, None)}
    for _ in range(steps):
        onward = set()
        for spot, behind in frontier:
            for ahead in streets[spot]:
                allowed = ...
                if allowed:
                    onward.add(...)
        frontier = onward
    return {spot for spot, behind in frontier}


# %% tags=["check"]
town.check_ends(ends)

# %% [markdown] tags=["hint"]
# Only one neighbour is forbidden. Which?

# %% [markdown] tags=["hint"]
# After the step the cat stands on `ahead`. What is behind it *then*? A pair is written `(a, b)`.


# %% tags=["solution"]
def ends(streets, start, steps):
    frontier = {(start, None)}
    for _ in range(steps):
        onward = set()
        for spot, behind in frontier:
            for ahead in streets[spot]:
                allowed = ahead != behind
                if allowed:
                    onward.add((ahead, spot))
        frontier = onward
    return {spot for spot, behind in frontier}


# %% [markdown] tags=["why"]
# Unlike `distances`, this search never crosses a spot off as already found. That is what lets it go
# round a block.


# %% tags=["wrong"]
def ends(streets, start, steps):
    return set(distances(start, steps))


# %% tags=["wrong"]
def ends(streets, start, steps):
    return {spot for spot, away in distances(start, steps).items() if away == steps}


# %% tags=["wrong"]
def ends(streets, start, steps):
    frontier = {start}
    for _ in range(steps):
        frontier = {ahead for spot in frontier for ahead in streets[spot]}
    return frontier


# %% [markdown]
# ### Open: the longest detour
#
# Kuro, the black cat on `d4.c`, is heading for his home on `b3.ne`. You hold the construction
# piece, which shuts one spot. Shutting him out altogether is too easy. Where does it force the
# **longest detour**, and still leave a way home? Guess by eye, or make the computer try them all.

# %% tags=["starter"]
roadblock = ...

# %% tags=["check"]
town.check_roadblock(roadblock)

# %% [markdown] tags=["hint"]
# A roadblock does nothing unless it is on his shortest way. Try any spot, and the check draws that
# way for you.

# %% [markdown] tags=["hint"]
# After `import networkx as nx`, `nx.shortest_path_length(graph, a, b)` is a ready-made search.
# Make a `graph.copy()`, and `remove_node` from it.

# %% tags=["solution"]
import networkx as nx


def detour(piece):
    streets = graph.copy()
    streets.remove_node(piece)
    if not nx.has_path(streets, "d4.c", "b3.ne"):
        return 0
    return nx.shortest_path_length(streets, "d4.c", "b3.ne")


roadblock = max(sorted(set(graph) - {"d4.c", "b3.ne", "b2.c"}), key=detour)

# %% [markdown] tags=["why"]
# Now go further. A spot that cuts the town in two is a *cut vertex*. How many does this town have,
# and what would you change about the tiles to make fewer?

# %% tags=["wrong"]
roadblock = "a1.c"

# %% tags=["wrong"]
roadblock = "b3.e"

# %% [markdown]
# ## What to take away
#
# - A graph keeps what matters for getting about, and drops the rest.
# - Breadth-first search finds every distance, one ripple at a time.
# - "How far is it?" and "Can I get there in exactly three?" are different questions. When a rule
#   cares about the past, put that piece of the past into the search.
#
# Next: [Dog, Mouse and fights](06_dog_mouse_and_fights.ipynb).

# %% [markdown]
# # Lesson 4. Eighteen homes
#
# A lost kitten lives in one of these houses, and has forgotten which. Run the cell (click it, then
# **Shift+Enter**) and give her some clues. Which kind of clue crosses out the most?

# %%
from tabletop import neko
from tabletop.art.neko import homes
from tabletop.lessons import bar_chart, explore, predict, source
from tabletop.lessons.topics import elimination

explore(elimination.sieve, **elimination.CARDS)

# %% [markdown]
# The game is Maigo-Neko, and the kitten is Mikan. Three **House cards** lie face down in front of
# her: the shape, the roof and the garden of her home. She may not look at them. Today we do what
# she must do, and what every detective does: **list everything that could be true, then cross
# out.**
#
# ## 1. List everything
#
# Any shape can go with any roof, and with any garden. `product` makes every combination.

# %%
from itertools import product

shapes = ["one-story", "two-story"]
roofs = ["yellow", "blue", "red"]
gardens = ["tree", "flowerbed", "fence"]

houses = [neko.House(*cards) for cards in product(shapes, roofs, gardens)]
len(houses)

# %% tags=["hide"]
bigger = len(list(product(shapes, roofs, gardens, ["round door", "square door"])))
predict(
    "Suppose that a house could also have a round door or a square one. "
    "How many different houses would there be?",
    [19, 20, 36, 324],
    bigger,
    f"Each of the {len(houses)} houses now comes in two kinds. Choices do not add up, they "
    f"*multiply*: {len(shapes)} × {len(roofs)} × {len(gardens)} × 2 = {bigger}.",
)

# %% [markdown]
# ## 2. Cross out
#
# How does Mikan get a clue? She walks into a house. Her neighbour at the table, Kuro, looks at her
# face-down cards, and the rule (N18) tells him what to do:
#
# > If any face-down cards match this house, turn up **one** of them. If none does, say so.
#
# Mikan walks into this house, and Kuro turns up her roof card.

# %%
visited = neko.House("two-story", "red", "tree")
elimination.portraits([visited], ["Mikan visits this house"])

# %% [markdown]
# So her roof is red. Crossing out is one line of Python: keep the homes that fit.

# %%
left = [home for home in houses if home.roof == visited.roof]
homes(left, highlight=[visited])

# %% [markdown]
# ## 3. The clue that is no clue
#
# Start again, at the same house. This time Kuro looks at all three cards, shakes his head, and
# turns up **nothing**. A wasted walk?

# %% tags=["hide"]
from tabletop.art import side_by_side

unlike = [home for home in houses if not set(home) & set(visited)]
counts = {
    feature: sum(home[n] == visited[n] for home in houses)
    for n, feature in enumerate(neko.House._fields)
} | {"nothing": len(unlike)}
predict(
    f"No match on a first visit. How many of the {len(houses)} houses could still be home?",
    [17, 15, 9, 4],
    len(unlike),
    "Kuro *must* show a match if there is one. So his silence is three clues at once: not this "
    "shape, not this roof, **and** not this garden. No card that he shows crosses out as many.",
    show=side_by_side(
        homes(unlike, highlight=[visited]),
        bar_chart(counts, "Houses left, by what Kuro shows", highlight=["nothing"]),
        columns=1,
    ),
)

# %% [markdown]
# Silence tells us something only because the rule leaves Kuro no choice. Here is the code that the
# game really runs for his moves. Look at the last line: `"nothing"` is legal only when the list of
# `matches` is empty. And look at `face_up[n] is None`: a card that is already up no longer counts.

# %%
source(neko.memory.Disclosing.moves)

# %% [markdown]
# ## 4. Clue after clue
#
# Now follow Mikan through a game. Each visit crosses out from what the last one left.

# %% tags=["hide"]
before, later = (elimination.possible(elimination.view_after(n)) for n in (1, 2))
predict(
    f"Her first visit turned up a red roof, which left {len(before)} houses. Next she visits the "
    "two-story house with a blue roof and a tree, and Kuro shows nothing. How many are left?",
    [6, 4, 2, 1],
    len(later),
    "The two cards still face down do not match. So home is not two-story, and has no tree. That "
    f"leaves the {' and the '.join(map(str, later))}.",
)

# %% [markdown]
# Drag `visits` one step at a time. The house that she has just visited has a frame.

# %%
explore(elimination.story, visits=range(5))

# %% [markdown]
# Look hard at the third visit. That house has a fence, and Kuro showed the shape instead. Can Mikan
# cross out the fence? **No.** Kuro shows only *one* match, and may be keeping another to himself.
# Cross out only what is impossible, never what is just unlikely.
#
# ## Exercises
#
# ### Small: no match
#
# Another town has other numbers of shapes, roofs and gardens, with one house of every kind. There
# is no match on a first visit. How many houses remain? Replace the `...`, then run both cells.


# %% tags=["starter"]
def remaining(shapes, roofs, gardens):
    """Our own town is remaining(2, 3, 3)."""
    return ...


# %% tags=["check"]
elimination.check_no_match(remaining)

# %% [markdown] tags=["hint"]
# One shape is crossed out. How many shapes are left? How many roofs? How many gardens?


# %% tags=["solution"]
def remaining(shapes, roofs, gardens):
    """Our own town is remaining(2, 3, 3)."""
    return (shapes - 1) * (roofs - 1) * (gardens - 1)


# %% [markdown] tags=["why"]
# What is left is a smaller town, with one choice fewer of each feature. Counting what *stays* is
# easier than counting what goes, because a house can be crossed out for several reasons at once.


# %% tags=["wrong"]
def remaining(shapes, roofs, gardens):
    return shapes * roofs * gardens - 1


# %% tags=["wrong"]
def remaining(shapes, roofs, gardens):
    return 4


# %% [markdown]
# ### Medium: could this be home?
#
# Write the test that does all of the crossing out. Mikan visits `house`. The list `face_down` names
# her cards that are still hidden, such as `["shape", "garden"]`. Kuro's `clue` is one of those, or
# `"nothing"`. Return `True` if he could have given that clue, were `home` her home.


# %% tags=["starter"]
def fits(home, house, face_down, clue):
    # getattr(home, "roof") is the same as home.roof
    matches = [card for card in face_down if getattr(home, card) == getattr(house, card)]
    if clue == "nothing":
        return ...
    return ...


# %% tags=["check"]
elimination.check_fits(fits)

# %% [markdown] tags=["hint"]
# `matches` lists every card that Kuro is allowed to show. What must it be for him to show nothing?

# %% [markdown] tags=["hint"]
# If he shows the roof, must the roof be the *only* match? `"roof" in matches` may help.


# %% tags=["solution"]
def fits(home, house, face_down, clue):
    matches = [card for card in face_down if getattr(home, card) == getattr(house, card)]
    if clue == "nothing":
        return matches == []
    return clue in matches


# %% [markdown] tags=["why"]
# We cannot see the cards, so we *imagine* each home in turn, and ask whether the rules could then
# have led to what we saw. That works for any game with secrets.


# %% tags=["wrong"]
def fits(home, house, face_down, clue):
    matches = [card for card in face_down if getattr(home, card) == getattr(house, card)]
    return matches == ([] if clue == "nothing" else [clue])


# %% tags=["wrong"]
def fits(home, house, face_down, clue):
    if clue == "nothing":
        return not set(home) & set(house)
    return getattr(home, clue) == getattr(house, clue)


# %% [markdown]
# ### Open: the tour that cannot fail
#
# Plan Mikan's visits **before the game starts**. At the end of the tour just one house must be
# left, wherever she lives and whichever matches Kuro picks. She may visit a house twice. Find a
# tour of five visits or fewer. The check plays Kuro, and shows you where your tour goes wrong.

# %% tags=["starter"]
tour = [
    "one-story yellow tree",
    "two-story blue flowerbed",
    "one-story red fence",
]

# %% tags=["check"]
elimination.check_tour(tour)

# %% [markdown] tags=["hint"]
# A card that is face up is out of the way. So what happens if she asks about the shape again and
# again?

# %% [markdown] tags=["hint"]
# She need never see a red roof. If it is not yellow and not blue, she knows.

# %% tags=["solution"]
tour = [
    "one-story yellow tree",
    "one-story yellow tree",
    "one-story yellow flowerbed",
    "one-story blue tree",
]

# %% [markdown] tags=["why"]
# Each repeat makes Kuro give up another match, or admit that there is none. A tour is a *proof*
# that so many visits are enough. Could three ever be? Try to convince somebody, or write a loop
# that tries every tour of three.

# %% tags=["wrong"]
tour = ["one-story yellow tree"] * 5

# %% tags=["wrong"]
tour = [str(house) for house in neko.HOUSES]

# %% [markdown]
# ## What to take away
#
# - Independent choices multiply.
# - To reason about a secret, list everything that it could be, and cross out what does not fit.
# - What somebody does *not* say is a clue, if the rules would have made them say it.
#
# Are the houses that are left all equally likely? Next:
# [The neighbour is Monty Hall](08_the_neighbour_is_monty_hall.ipynb).

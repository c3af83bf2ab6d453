# %% [markdown]
# # Lesson 7. Who knows what?
#
# Five cats sit at one table, and no two of them see the same game. Run the cell (click it, then
# **Shift+Enter**) and look through each cat's eyes. Who could tell you where the fish is hidden?

# %%
from tabletop import mia
from tabletop.lessons import after, explore, predict, source
from tabletop.lessons.topics import worlds

explore(worlds.moment, through_the_eyes_of=worlds.NAMES)

# %% [markdown]
# The game is MeowMeow Mia. A gang, the Meowfia, smuggles fish past Tora the Policeman. Each of the
# other four cats has a face-down tile, and may look only at their own. (We chose these four tiles
# to keep things small. A real five-player game has others.)
#
# | tile | side | is also shown |
# |---|---|---|
# | **Agent** | the law, in secret | who the Newsboy is, and a code: nod for east, and so on |
# | **Newsboy** | the law, in secret | nothing |
# | **Boss**, **Bartender** | the Meowfia | nothing |
#
# Tora is shown the Agent, the Newsboy and the code, but not the fish. Here is that same moment
# from three seats. Kuro has just nodded, and Mochi missed it.

# %%
now = worlds.questioned()
worlds.from_seats(now, [0, 1, 2])

# %% [markdown]
# ## 1. Possible worlds
#
# How can a program hold "Mochi is not sure"? Here is the trick: do not write down what Mochi
# knows. Write down **every way that things could be**, and cross out those that do not fit what
# Mochi has seen. Each way is a **possible world**. Today a world is a deal: who has which tile.

# %%
from itertools import combinations, permutations

TORA, MOCHI, KURO, YUKI, HANA = range(5)  # their seats

every_deal = [
    ("policeman", *tiles) for tiles in permutations(["agent", "boss", "bartender", "newsboy"])
]
len(every_deal), every_deal[0]

# %% tags=["hide"]
predict(
    f"There are {len(every_deal)} deals. Mochi looks at her own tile, and sees the Boss. "
    "How many worlds does she have left?",
    [1, 3, 6, 18, 23],
    len(mia.deals(now.view(MOCHI))),
    "The other three tiles can lie in any order: three choices, then two, then one.",
    show=worlds.allowed_by(now, "Mochi"),
)

# %% [markdown]
# To see is to cross out. Tora has been shown two tiles, so he crosses out twice:


# %%
def seeing(deals, seat, tile):
    """The deals in which this seat has this tile."""
    return {deal for deal in deals if deal[seat] == tile}


toras_worlds = seeing(seeing(every_deal, KURO, "agent"), HANA, "newsboy")
sorted(toras_worlds)

# %% [markdown]
# The game's own `mia.deals` does the same from a **view**, which is all that one seat has been
# shown. Try each seat. More knowledge means *fewer* worlds, and nobody ever crosses out the truth.


# %%
def worlds_of(seat="Tora"):
    return worlds.allowed_by(now, seat)


explore(worlds_of, seat=worlds.NAMES)

# %% [markdown]
# Now we can say exactly what "knows" means: **you know something if it is true in every one of
# your worlds.** Tora knows that Kuro is the Agent. He does not know who the Boss is.
#
# This is logic, not suspicion. Anybody may nod, and anybody may lie, so neither crosses out a deal.
#
# ## 2. Knowing about knowing
#
# The story goes on. Tora finds the fish, so the gang votes to turn up one tile, hoping to unmask
# the Agent. They pick Yuki, who is only the Bartender. Here is how many worlds each cat has left:

# %%
voted = worlds.voted()
{name: len(mia.deals(voted.view(seat))) for seat, name in enumerate(worlds.NAMES)}


# %% tags=["hide"]
def agents_for(seat, state):
    return {deal.index("agent") for deal in mia.deals(state.view(seat))}


mochi_in_doubt = [
    len(agents_for(MOCHI, worlds.voted(deal))) > 1 for deal in mia.deals(voted.view(HANA))
]
predict(
    "Mochi, the Boss, does not know who the Agent is. Does Hana, the Newsboy, *know* that Mochi "
    "does not know?",
    ["Hana knows it", "Hana cannot be sure"],
    "Hana knows it" if all(mochi_in_doubt) else "Hana cannot be sure",
    "In one of Hana's worlds, Mochi *is* the Agent. In that world Mochi knows very well!",
)

# %% [markdown]
# Questions like that make the head spin, until you draw them. Take the deals that are left, and
# join two with a line if some cat with a hidden tile **cannot tell them apart**.
#
# Start at the truth. One line away is what somebody thinks possible. Two lines away is what
# somebody thinks that somebody thinks possible. Drag the slider.

# %%
explore(worlds.graph_picture, doubts_deep=range(4))

# %% [markdown]
# Follow Hana's line from the top, and you reach a world where Mochi is the Agent. No line of
# Mochi's leaves that world, so there Mochi has no doubts. That is the prediction, solved by finger.
#
# A fact is **common knowledge** if everybody knows it, everybody knows that everybody knows it,
# and so on for ever. In the picture: it is true wherever the lines can take you. "Yuki is the
# Bartender" is common knowledge. "Hana is not the Boss" is not, though Mochi, Kuro and Hana each
# know it. Can you find the path to a world where it is false?
#
# ## 3. Worlds can come back
#
# Once turned up, the Bartender may secretly **swap two hidden tiles, or pass**. She does not see
# them. Then each hidden cat looks at their own tile again. This is the code that the game runs:

# %%
source(mia.abilities.Swapping.play)

# %% [markdown]
# Yuki swaps the tiles in seats 1 and 2. Now Mochi is the Agent, and Kuro is the Boss!

# %%
swapped = voted.play("swap 1 2")

# %% tags=["hide"]
predict(
    "A moment ago Tora knew the whole deal. He is not told what Yuki did. Three hidden tiles can "
    f"lie in {len(mia.deals(swapped.view(None)))} ways. How many of them does Tora now allow?",
    [1, 3, 4, 6],
    len(mia.deals(swapped.view(TORA))),
    "One for each of the three pairs that Yuki could swap, and one for a pass. The other deals "
    "move all three tiles, and one swap cannot do that.",
)

# %% tags=["hide"]
predict(
    "Kuro knew the whole deal too. He looks at his tile, and it has become the Boss. "
    "Does he know who the Agent is now?",
    ["He knows", "He can only guess"],
    "He knows" if agents_for(KURO, swapped) == {MOCHI} else "He can only guess",
    "He knew that Mochi had the Boss, so his old tile went to Mochi. And Kuro is now on the "
    "Meowfia's side. Poor Mochi.",
)

# %% [markdown]
# Seeing takes worlds away. A move that you *cannot* see makes each world branch into several.
# Play the Bartender yourself. Is there a move that Hana can tell from a pass? One that she cannot?


# %%
def after_yukis_move(move="pass", seat="Hana"):
    return worlds.allowed_by(voted.play(move), seat)


explore(after_yukis_move, move=map(str, voted.moves()), seat=worlds.NAMES)

# %% [markdown]
# ## Exercises
#
# ### Small: to know
#
# A cat's worlds are the list `deals`. Does that cat know that `seat` holds `tile`? Return `True`
# or `False`. Replace the `...`, then run both cells.


# %% tags=["starter"]
def knows(deals, seat, tile):
    fits = [deal[seat] == tile for deal in deals]  # True or False for each world
    return ...


# %% tags=["check"]
worlds.check_knows(knows)

# %% [markdown] tags=["hint"]
# How many worlds where it is false does it take to spoil knowing? Python has `any(fits)` and
# `all(fits)`.


# %% tags=["solution"]
def knows(deals, seat, tile):
    fits = [deal[seat] == tile for deal in deals]
    return all(fits)


# %% [markdown] tags=["why"]
# `all` is "knows", and `any` is "thinks it possible". Logicians write them □ and ◇.


# %% tags=["wrong"]
def knows(deals, seat, tile):
    return any(deal[seat] == tile for deal in deals)


# %% tags=["wrong"]
def knows(deals, seat, tile):
    return deals[0][seat] == tile


# %% [markdown]
# ### Medium: after the swap
#
# A cat in `seat` allowed `deals` before the Bartender's move. Afterwards it looks at its own tile,
# and sees `tile`. Which deals does it allow now? `hidden` lists the seats whose tiles could move.


# %% tags=["starter"]
def exchanged(deal, a, b):
    tiles = list(deal)
    tiles[a], tiles[b] = tiles[b], tiles[a]
    return tuple(tiles)


def after_swap(deals, hidden, seat, tile):
    possible = set()
    for deal in deals:
        for a, b in combinations(hidden, 2):  # every pair of hidden seats
            possible.add(...)
    return possible


# %% tags=["check"]
worlds.check_swap(after_swap)

# %% [markdown] tags=["hint"]
# First let each world branch, with `exchanged`. Then read the check's complaint. Is a swap the
# only thing that the Bartender can do?

# %% [markdown] tags=["hint"]
# Last of all, the cat looks at its tile. You have already met a function for that: `seeing`.


# %% tags=["solution"]
def exchanged(deal, a, b):
    tiles = list(deal)
    tiles[a], tiles[b] = tiles[b], tiles[a]
    return tuple(tiles)


def after_swap(deals, hidden, seat, tile):
    possible = set(deals)  # the Bartender may pass
    for deal in deals:
        for a, b in combinations(hidden, 2):
            possible.add(exchanged(deal, a, b))
    return seeing(possible, seat, tile)


# %% [markdown] tags=["why"]
# Branch for what you could not see, then cross out by what you could. A robot that keeps track of
# where it is repeats the same two steps, many times a second.


# %% tags=["wrong"]
def after_swap(deals, hidden, seat, tile):
    moved = {exchanged(deal, a, b) for deal in deals for a, b in combinations(hidden, 2)}
    return seeing(moved, seat, tile)


# %% tags=["wrong"]
def after_swap(deals, hidden, seat, tile):
    return deals | {exchanged(deal, a, b) for deal in deals for a, b in combinations(hidden, 2)}


# %% tags=["wrong"]
def after_swap(deals, hidden, seat, tile):
    return seeing(seeing(every_deal, YUKI, "bartender"), seat, tile)


# %% [markdown]
# ### Open: the detective
#
# Kuro knew too much because he had *been* the Agent. Go on with the story until one of the Meowfia
# who has **never held the Agent's tile** knows who has it, while it is still face down. You play
# everybody. Add moves to the script, and the cell lists what may come next.

# %% tags=["starter"]
script = """
    pass; pass
    hide west west west west; ask clockwise; answer east east east
"""
story = after(voted, script)
print(story.view(None).prompt(), *story.moves(), sep="\n")

# %% tags=["check"]
worlds.check_detective(script)

# %% [markdown] tags=["hint"]
# Mochi is down to two worlds. Which tile, if it were turned up, would cross one out? A search that
# finds the fish is followed by a vote, such as `vote 1 1 2 1`: a seat from each of the four voters.

# %% tags=["solution"]
script = """
    pass; pass
    hide west west west west; ask clockwise; answer east east east
    search west; vote 4 4 4 4
"""

# %% [markdown] tags=["why"]
# With the Newsboy face up, Mochi needs no clue at all: only Kuro is left. Yet Tora, who once
# knew everything, still cannot be sure! There is a shorter story too, in which Tora misses the
# fish and then gives the Newsboy away himself. Can you find it?

# %% tags=["wrong"]
script = "swap 1 2"

# %% tags=["wrong"]
script = "pass; pass; hide west west west west; ask clockwise; answer east east east; search west"
script += "; vote 2 2 2 2"

# %% [markdown]
# ## What to take away
#
# - What you know is what is true in all the worlds that you cannot rule out.
# - Seeing crosses worlds out. A move that you do not see makes them branch.
# - Knowing about knowing is a walk in a graph of worlds.
#
# Next: [Signal or stay hidden](11_signal_or_stay_hidden.ipynb), where some worlds are likelier than
# others.

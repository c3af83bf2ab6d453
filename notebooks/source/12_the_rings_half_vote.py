# %% [markdown]
# # Lesson 9. The ring's half vote
#
# Four cats vote on which of them is a spy. Hana wears a ring, so her vote counts one and a half.
# Run the cell (click it, then **Shift+Enter**) and cast their votes. Can you make a tie for the
# lead?

# %%
from tabletop import mia
from tabletop.lessons import explore, predict, source
from tabletop.lessons.topics import ballots

four = ["Mochi", "Kuro", "Yuki", "Hana"]
explore(ballots.four_voters, Mochi=four, Kuro=four, Yuki=four, Hana=four)

# %% [markdown]
# Keep that puzzle in mind: you will settle it in the exercises.
#
# The game is MeowMeow Mia. A gang of smugglers has a police Agent hidden in it. Whenever the police
# find their fish, the gang votes on who the Agent is. You need only three rules:
#
# 1. Everybody names a suspect. You may even name yourself.
# 2. One voter wears the **ring**, and that vote counts 1.5. Today it is always the last voter.
# 3. If several tie for the most votes, everybody votes again, among those alone. That is a
#    **run-off**. It repeats until one suspect leads.
#
# Why would anybody invent *half* a vote? Let us take the ring away, and see what breaks.
#
# ## 1. Life without the ring
#
# A **ballot** is a list of names, one from each voter. There are few enough to try them all.

# %%
from collections import Counter
from itertools import product


def plain_leaders(votes):
    """Who has the most votes, if every vote counts 1?"""
    piles = Counter(votes)
    return [name for name in piles if piles[name] == max(piles.values())]


every_ballot = list(product(four, repeat=4))
len(every_ballot), plain_leaders(["Kuro", "Yuki", "Kuro", "Yuki"])

# %% tags=["hide"]
ties = Counter(len(plain_leaders(votes)) for votes in every_ballot)
predict(
    f"With no ring, how many of the {len(every_ballot)} ballots are a tie for the lead?",
    [6, 24, 60, 128],
    len(every_ballot) - ties[1],
    f"In {ties[2]} of them two suspects get two votes each, and in {ties[4]} all four get one.",
)

# %% [markdown]
# Ties are common, and there is worse to come. Say it is two votes for Kuro and two for Yuki. The
# run-off is between Kuro and Yuki. Nobody changes their mind, so it is two against two. The
# run-off is between Kuro and Yuki. Nobody changes their mind...
#
# The rules have an **infinite loop**. Four stubborn cats would sit there for ever.
#
# ## 2. Half a vote to the rescue
#
# Here is the code that the game really runs to count a ballot:

# %%
source(mia.events.count)

# %% [markdown]
# And here is a vote in the biggest gang, of nine, with Nori wearing the ring. Drag the slider
# through the run-offs. Each block shows who cast it. Keep an eye on the golden one.

# %%
explore(ballots.long_night, ballot=[1, 2, 3])

# %% tags=["hide"]
six = list(product(ballots.GANG[:4], repeat=6))
tied = [votes for votes in six if len(ballots.leaders(votes)) > 1]
predict(
    f"Six voters and four suspects make {len(six):,} ballots, and {len(tied)} of them are ties for "
    "the lead. In how many of those is the ring's choice one of the leaders?",
    [0, len(tied) // 4, len(tied) // 2, len(tied)],
    sum(votes[-1] in ballots.leaders(votes) for votes in tied),
    "Not once. Can you see why, before you read on?",
    show=ballots.whole_night(),
)

# %% [markdown]
# ## 3. A proof
#
# A computer can try six voters, or nine. It can never try *every* number of voters. An argument
# can.
#
# > **Claim.** However the gang votes, the run-offs come to an end.
# >
# > 1. The pile with the ring's vote ends in a half. Every other pile is a whole number.
# > 2. So the ring's pile equals no other pile. It cannot be part of a tie.
# > 3. So whenever there is a tie, the suspect whom the ring chose is left out of the run-off.
# > 4. So each run-off has fewer suspects than the ballot before it.
# > 5. A number of suspects cannot go down for ever. So the voting ends. ∎
#
# Step 5 is how programmers prove that a loop stops: find a whole number that falls every time
# round, and cannot go below zero.
#
# Step 3 has a sting in it: whenever there is a tie, the suspect whom the ring accused is *safe*.
# And a run-off between two can never tie, since one of them has the ring's vote.
#
# ## 4. What is half a vote worth?
#
# The ring mends the loop, but is it unfair? To measure a voter's **power**, take two suspects, list
# every way that the gang could vote, and count how often that voter's choice wins.

# %% tags=["hide"]
RING, OTHER = "the ring's choice wins", "Mochi's choice wins"
MORE, SAME, LESS = "more often", "exactly as often", "less often"


def compared(one, other):
    return SAME if one == other else MORE if one > other else LESS


five = ballots.power(5)
predict(
    "Five cats vote between two suspects. Compared with an ordinary voter, the ring's wearer "
    "gets their way...",
    [MORE, SAME, LESS],
    compared(five[RING], five[OTHER]),
    f"Both get their way {five[RING]} of the time. Five votes split three to two at the closest, "
    "and 2.5 still loses to 3. Here the half vote never changes anything!",
)

# %% tags=["hide"]
predict(
    "Back to four voters. We shrink the ring from 1.5 votes to 1.01. Now its wearer gets their "
    "way...",
    [MORE, SAME, LESS],
    compared(ballots.power(4, 1.01)[RING], ballots.power(4, 1.5)[RING]),
    f"It is {ballots.power(4)[RING]} of the time either way. The extra bit only ever breaks a tie, "
    "and a crumb does that as well as a half.",
)

# %% [markdown]
# So weight is not the same as power. Try other rings. Which ones bring the ties back? How heavy
# must the ring be before the other votes stop mattering?

# %%
explore(
    ballots.power_chart, voters=range(4, 10), ring_counts=[1, 1.01, 1.5, 1.99, 2, 2.5, 3, 3.5, 4.5]
)

# %% [markdown]
# ## Exercises
#
# ### Small: count the votes
#
# How big is the pile for `name`? Remember that the last vote, `votes[-1]`, is the ring's. Replace
# the `...`, then run both cells.


# %% tags=["starter"]
def pile(votes, name):
    total = votes.count(name)
    if votes[-1] == name:
        total = ...
    return total


# %% tags=["check"]
ballots.check_pile(pile)

# %% [markdown] tags=["hint"]
# `votes.count(name)` has already counted the ring's vote once. How much is missing?


# %% tags=["solution"]
def pile(votes, name):
    total = votes.count(name)
    if votes[-1] == name:
        total = total + 0.5
    return total


# %% tags=["wrong"]
def pile(votes, name):
    return votes.count(name) + 1.5 * (votes[-1] == name)


# %% tags=["wrong"]
def pile(votes, name):
    return votes.count(name) * (1.5 if votes[-1] == name else 1)


# %% [markdown]
# ### Medium: can four voters tie?
#
# Settle the puzzle from the top of the page. Given the names in a gang, return a ballot that ties
# for the lead, or `None` if there is no such ballot. The check tries gangs of four, five and six.
# `ballots.leaders(votes)` lists who has the most votes, ring included.


# %% tags=["starter"]
def find_tie(gang):
    for votes in product(gang, repeat=len(gang)):
        ...
    return ...


# %% tags=["check"]
ballots.check_tie(find_tie)

# %% [markdown] tags=["hint"]
# It is a tie when the list of leaders has more than one name. Return as soon as you meet one. What
# do you know if the loop gets to its end?

# %% [markdown] tags=["hint"]
# For the *why*: the ring's pile is at least 1.5, and is not in the tie. How big must each of the
# tied piles be, to beat it?


# %% tags=["solution"]
def find_tie(gang):
    for votes in product(gang, repeat=len(gang)):
        if len(ballots.leaders(votes)) > 1:
            return votes
    return None


# %% [markdown] tags=["why"]
# Four cannot, and five can. The tied piles must beat the ring's 1.5, so they need at least two
# votes each. That is four voters, and the ring's wearer makes five: the piles are 2, 2 and 1.5.


# %% tags=["wrong"]
def find_tie(gang):
    return None


# %% tags=["wrong"]
def find_tie(gang):
    return next(votes for votes in product(gang, repeat=len(gang)) if len(plain_leaders(votes)) > 1)


# %% [markdown]
# ### Open: the longest night
#
# The gang of nine needed three ballots. Stage a vote that needs **three ballots with fewer than
# nine voters**, and the real engine will play it. How few voters can you manage with?
#
# Write one line for each ballot. A gang is the first few of Mochi, Kuro, Yuki, Hana, Sora, Fuku,
# Ringo and Chai, and the last vote on a line is the ring's.

# %% tags=["starter"]
night = [
    "Mochi Mochi Kuro Kuro Yuki Hana",
    "Mochi Mochi Mochi Kuro Kuro Kuro",
]

# %% tags=["check"]
ballots.check_night(night)

# %% [markdown] tags=["hint"]
# Work backwards. The second ballot must tie, so it needs at least three suspects. So the first must
# be a tie among three or more. How many voters does *that* take?

# %% tags=["solution"]
night = [
    "Mochi Mochi Kuro Kuro Yuki Yuki Hana",
    "Mochi Mochi Mochi Kuro Kuro Kuro Yuki",
    "Mochi Mochi Mochi Kuro Kuro Kuro Kuro",
]

# %% [markdown] tags=["why"]
# Three piles of two, and the ring: seven voters, and no fewer will do. Could nine voters ever need
# *four* ballots? Find such a night, or prove that there is none.

# %% tags=["wrong"]
night = ["Mochi Mochi Kuro Kuro Yuki", "Mochi Mochi Kuro Kuro Yuki", "Mochi Mochi Kuro Kuro Kuro"]

# %% tags=["wrong"]
night = ["Mochi Mochi Kuro Kuro Yuki Yuki", "Mochi Mochi Kuro Kuro Yuki Yuki"]

# %% tags=["wrong"]
night = ["Mochi Mochi Kuro Kuro Yuki Yuki Hana", "Mochi Mochi Mochi Kuro Kuro Kuro Yuki"]

# %% [markdown]
# ## What to take away
#
# - Rules can have infinite loops, just as programs can.
# - To prove that something ends, find a whole number that always goes down.
# - A vote's weight is not its power. Count how often it changes the result.
#
# Next: [Is it fair?](13_is_it_fair.ipynb)

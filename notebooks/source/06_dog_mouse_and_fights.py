# %% [markdown]
# # Lesson 3. Dog, Mouse and fights
#
# Run the cell (click it, then **Shift+Enter**) and move the Dog. Can you guess the cats' rule?

# %%
from tabletop import neko
from tabletop.lessons import explore, line_chart, predict, say, source
from tabletop.lessons.topics import brawls

explore(brawls.scare, dog=brawls.DOG_SPOTS, comes_from=["north", "east", "south", "west"])

# %% [markdown]
# The game is Maigo-Neko, and its rulebook says that cats run straight away from the Dog. At a
# kitchen table that is enough. A computer asks awkward questions. Which way is "away" round a
# corner? What is "straight" at a dead end? Can the chaos go on for ever? Today we turn three loose
# rules into exact ones. The exact versions are our own house rulings.
#
# ## 1. Running is an algorithm
#
# The town is a **graph**: spots, joined by streets. To find "away", follow the shortest path from
# the Dog to the cat. The cat runs on in the direction of that path's last street. Only a cat on the
# Dog's very own spot cares which side it came from.

# %%
source(neko.streets.heading_from_dog)

# %% [markdown]
# Then the cat takes three steps. At each one it goes **straight on** if it can, and otherwise
# **left or right**, but **never back**. If both left and right are open, its owner chooses. If
# neither is, it stops.
#
# The Mouse also moves another cat three steps. But that is a walk: whoever drew the Mouse picks
# every step, and may go any way but back.

# %% tags=["hide"]
by_dog, by_mouse, both = brawls.dog_and_mouse()
more = len(by_dog) - len(by_mouse)
predict(
    "Kuro stands on a crossroads. You may put the Dog on any spot, coming from any side; or you "
    "may lead him with the Mouse. Which can send him to more different spots?",
    ["the Dog", "the Mouse", "the same"],
    "the Dog" if more > 0 else "the Mouse" if more < 0 else "the same",
    f"The Mouse can reach {len(by_mouse)} spots, and the Dog {len(by_dog)}. There are "
    f"{len(brawls.DOG_DRAWN.moves())} ways to place the Dog, but all that they decide is which "
    "way Kuro sets off. The Mouse chooses again at every junction.",
    show=both,
)

# %% [markdown]
# ## 2. Does it always end?
#
# A cat that stops on another cat starts a **fight**. The winner draws a card and chases the loser
# off, and the loser runs. If that run ends on a cat, there is another fight. One more rule: a cat
# with no cards loses to a cat with any, and it costs the winner nothing.
#
# Mikan eats her last card and walks into Kuro. Yuki stands exactly three steps further east.

# %% tags=["hide"]
predict(
    "With only those rules, and two cats who enjoy a free card, how many fights can follow?",
    ["one", "two", "until the winners' hands are full", "there is no limit"],
    "there is no limit",
    "Kuro chases her into Yuki, and Yuki chases her back. Mikan never gets a card, so she never "
    "wins. A full hand just dumps a card, and dumped cards are drawn again. Nothing runs out.",
)

# %%
explore(brawls.brawl, fight=range(1, 8))

# %% tags=["hide"]
say(
    f"Our game stops after **{brawls.fights_in_the_brawl()}** fights, because we added a rule, "
    "N31. It counts the fights, and at the limit there is no chase to choose:"
)

# %%
source(neko.fights.Chasing.moves)

# %% [markdown]
# This is how programmers prove that a loop ends. Find a whole number that goes **down** every time
# round, and that can never go below zero. For a run it is the steps left. For a brawl there was no
# such number, so we had to invent one: the fights left.
#
# ## 3. Bluffing
#
# When both cats hold cards, each picks one in secret. The higher wins: Plain 1, Moderate 2, Deluxe
# 3. The cat who was there first, the **host**, wins a tie. But *both* cards are thrown away, and a
# Deluxe would have been three steps towards home.
#
# Let us make a small model. Mikan visits Kuro, and each holds a Plain and a Deluxe. Say that
# winning is worth 3 steps, and losing costs 3. Count the food that each throws away too:

# %%
brawls.payoffs()

# %% tags=["hide"]
say(
    "Take the top right corner. Mikan loses the fight, but she spends only a Plain while Kuro "
    f"wastes a Deluxe. So she comes out at {brawls.payoff('plain', 'deluxe')}, which is better "
    f"than the {brawls.payoff('deluxe', 'deluxe')} below it."
)

# %% [markdown]
# The fight is stacked against the visitor, so Mikan's job is to lose little. Kuro knows her well.
# He cannot see her card, but he knows *how often* she picks each, and makes his best reply.

# %%
from fractions import Fraction


def gain(rate, kuro):
    """Mikan's average gain, if she shows Deluxe at this rate and Kuro shows that card."""
    return rate * brawls.payoff("deluxe", kuro) + (1 - rate) * brawls.payoff("plain", kuro)


rates = [Fraction(n, 12) for n in range(13)]

# %% tags=["hide"]
worst = {rate: min(gain(rate, "plain"), gain(rate, "deluxe")) for rate in rates}
best = max(worst, key=worst.get)
lines = {f"Kuro shows {c.title()}": {r: gain(r, c) for r in rates} for c in ("plain", "deluxe")}
predict(
    "Only her Deluxe can ever win the fight. How often should Mikan show it?",
    ["never", "1/3 of the time", "1/2 of the time", "always"],
    {0: "never", 1: "always"}.get(best, f"{best} of the time"),
    f"If she always shows the same card, Kuro punishes it, and she loses {-worst[1]} steps. By "
    f"mixing she loses only {-worst[best]} on average. Kuro always picks the lower line, so she "
    "should stand where the lines cross.",
    show=line_chart(lines, "", "how often Mikan shows Deluxe", "Mikan's gain, in steps"),
)

# %% [markdown]
# Try it yourself. Kuro picks the orange bar, which costs Mikan more. Make it as short as you can.


# %%
def reply(rate):
    return brawls.bluffing(rate, {card: gain(rate, card) for card in ["plain", "deluxe"]})


explore(reply, rate=rates)

# %% [markdown]
# Showing Plain is a **bluff**: Mikan throws the fight, and hopes that Kuro wastes his Deluxe on it.
# It works only because she *might* have shown the other card. So the best plan is not a card at
# all. It is a roll of a die, which even a mind reader cannot foresee.
#
# ## Exercises
#
# ### Small: who wins?
#
# Turn the fight rule into code. Return `"visitor"` or `"host"`.

# %% tags=["starter"]
NUMBER = {"shortcut": 0, "plain": 1, "moderate": 2, "deluxe": 3}


def winner(visitors_card, hosts_card):
    return ...


# %% tags=["check"]
brawls.check_winner(winner)

# %% [markdown] tags=["hint"]
# `NUMBER[visitors_card]` is the visitor's number. Is being equal good enough for the visitor?

# %% tags=["solution"]
NUMBER = {"shortcut": 0, "plain": 1, "moderate": 2, "deluxe": 3}


def winner(visitors_card, hosts_card):
    return "visitor" if NUMBER[visitors_card] > NUMBER[hosts_card] else "host"


# %% tags=["wrong"]
def winner(visitors_card, hosts_card):
    return "visitor" if NUMBER[visitors_card] >= NUMBER[hosts_card] else "host"


# %% tags=["wrong"]
def winner(visitors_card, hosts_card):
    return "visitor" if visitors_card > hosts_card else "host"


# %% [markdown]
# ### Medium: write the run
#
# `run` should give every spot on which a run can end. `streets[spot]` holds a spot's open streets,
# such as `{"north": "b1.s", "south": "b2.c"}`. Only the rule itself is missing: make `ways` the
# list of directions that the cat may take next.

# %% tags=["starter"]
BACK = {"north": "south", "south": "north", "east": "west", "west": "east"}


def run(streets, spot, heading, steps):
    ways = ...
    if steps == 0 or not ways:
        return {spot}
    ends = set()
    for way in ways:
        ends |= run(streets, streets[spot][way], way, steps - 1)
    return ends


# %% tags=["check"]
brawls.check_run(run)

# %% [markdown] tags=["hint"]
# There are two cases, so use `if` and `else`. `heading in streets[spot]` asks whether straight on
# is open.

# %% [markdown] tags=["hint"]
# If it is not, "left or right" means every open street except `BACK[heading]`.

# %% tags=["solution"]
BACK = {"north": "south", "south": "north", "east": "west", "west": "east"}


def run(streets, spot, heading, steps):
    if heading in streets[spot]:
        ways = [heading]
    else:
        ways = [way for way in streets[spot] if way != BACK[heading]]
    if steps == 0 or not ways:
        return {spot}
    ends = set()
    for way in ways:
        ends |= run(streets, streets[spot][way], way, steps - 1)
    return ends


# %% [markdown] tags=["why"]
# Compare yours with the engine's: run `source(neko.streets.running_ways)`. Which number goes down
# each time, and proves that `run` ends?


# %% tags=["wrong"]
def run(streets, spot, heading, steps):
    if steps == 0 or heading not in streets[spot]:
        return {spot}
    return run(streets, streets[spot][heading], heading, steps - 1)


# %% tags=["wrong"]
def run(streets, spot, heading, steps):
    ways = [heading] if heading in streets[spot] else list(streets[spot])
    if steps == 0:
        return {spot}
    return {end for way in ways for end in run(streets, streets[spot][way], way, steps - 1)}


# %% [markdown]
# ### Open: the cruellest Dog
#
# Kuro is in the lead. He knows that the ringed house is his home, and he is nearly there. You have
# drawn the Dog. Place it so that he ends **as far from home as possible**, counted in steps. Write
# a move, like `"dog c3.c from east"`.

# %%
brawls.board(brawls.CHASE.view(0), crop=None, highlight=[brawls.LEADERS_HOME])

# %% tags=["starter"]
dog = ...

# %% tags=["check"]
brawls.check_dog(dog)

# %% [markdown] tags=["hint"]
# First decide which way you want him to set off. The Dog scares only the cats on its
# own tile, and it may land right on top of one.

# %% [markdown] tags=["hint"]
# To try them all: `view.moves` lists every Dog, and `neko.routes(view, move)` gives the runs that
# one would cause, each with an `.end`. `neko.distances(view, spot)` counts the steps from a spot.

# %% tags=["solution"]
view = brawls.CHASE.view(0)
from_home = neko.distances(view, brawls.LEADERS_HOME)


def setback(move):
    ends = [route.end for route in neko.routes(view, move) if route.cat == 1]
    return min([from_home[end] for end in ends], default=0)


dog = max(view.moves, key=setback)

# %% [markdown] tags=["why"]
# You take the `max`, but Kuro takes the `min` wherever the choice is his. That is **minimax**, the
# idea inside a chess program. Is "steps from home" the right measure, though? A walk must use every
# step, so what would you want to know about his cards?

# %% tags=["wrong"]
dog = "dog c3.sw from west"

# %% tags=["wrong"]
dog = "dog a1.c from north"

# %% tags=["wrong"]
dog = "dog c3.c"

# %% [markdown]
# ## What to take away
#
# - An exact rule is an algorithm. Writing it down finds the cases that the rulebook forgot.
# - To prove that something ends, find a number that keeps going down.
# - Against somebody who knows your habits, the best plan can be a random one.
#
# Next: [Eighteen homes](07_eighteen_homes.ipynb).

# %% [markdown]
# # Lesson 11. Signal or stay hidden
#
# In MeowMeow Mia, a gang of four hides fish, and Tora the Policeman searches. One of the four is
# his Agent, who signals the place by a secret gesture. But the gang is watching. Click the cell,
# press **Shift+Enter**, and play.

# %%
from tabletop.lessons.activities.signals import lesson

lesson.play()

# %%
# Today's tools. Run this cell, and then each one as you come to it.
from collections import Counter, defaultdict
from fractions import Fraction
from itertools import product

from tabletop import mia
from tabletop.lessons import bar_chart, explore
from tabletop.lessons.topics import signals

# %% [markdown]
# The law wins if Tora finds the fish three times. But after each find the gang votes to unmask one
# of its members, and it wins if that is the Agent. So a silent Agent is useless, and an obvious one
# is caught.
#
# ## 1. A noisy channel
#
# We measure the Agent's style by **boldness**: at 0 he keeps still, at 0.5 he makes the code
# subtly, and at 1 boldly. In between, he tosses a coin between the two nearest styles.
#
# Noise *loses* messages: a gesture may go unseen. It also *invents* them: a cat who tries to keep
# still may **fidget**, making any of twelve gestures by accident. (These odds are our house rules,
# standing in for body language.)

# %%
explore(signals.channel_picture, boldness=signals.LEVELS)

# %% [markdown]
# To read a noisy message we need **Bayes' rule**. For each thing that might be true, multiply how
# likely it was beforehand (the *prior*) by how likely it makes what you saw (the *likelihood*).
# Then scale the products so that they add up to 1. That gives the *posterior*.

# %% tags=["hide"]
lesson.predict(1)

# %% [markdown]
# The gang does not know the code, but it can use the same rule on another question: *who* is the
# Agent?

# %% tags=["hide"]
lesson.predict(2)

# %% [markdown]
# ## 2. A duel
#
# So how bold *should* he be? Shrink the game to a one-round **duel**, small enough to solve
# exactly:
#
# 1. If the code gets through, Tora finds the fish. Otherwise he has one chance in four.
# 2. The gang sees who moved, and accuses its likeliest suspect, using the boldness that it
# *expects*.
# 3. The Agent wins if the fish is found and somebody else is accused.
#
# First we need the chance of one story. `moved` has `True` or `False` for each of the four cats.


# %%
def story(agent, boldness, moved, game):
    """The chance that the fish is found, and that the gang sees just these cats move."""
    odds = signals.channel(boldness, game)  # the coloured bands above
    if moved[agent]:
        chance = odds["signal, all"] + odds["fidget, all"] / 4
    else:
        chance = odds["signal, police"] + (odds["fidget, police"] + odds["nothing"]) / 4
    fidgets = signals.seen_by_gang(0, game)
    for cat in range(4):
        if cat != agent:
            chance *= fidgets if moved[cat] else 1 - fidgets
    return chance


# %% [markdown]
# The gang suspects all four alike at first, so it accuses whoever makes the story likeliest. Say
# that the true Agent is cat 0. Add up the stories in which he gets away.


# %%
def duel(boldness, expects, game):
    wins = 0
    for moved in product([True, False], repeat=4):
        suspicion = [story(cat, expects, moved, game) for cat in range(4)]
        accused = [cat for cat in range(4) if suspicion[cat] == max(suspicion)]
        caught = Fraction(accused.count(0), len(accused))  # they draw lots among equals
        wins += story(0, boldness, moved, game) * (1 - caught)
    return wins


# %% [markdown]
# ## 3. Best responses
#
# The best choice against a given opponent is called a **best response**. To find it, try every
# choice.

# %% tags=["hide"]
lesson.predict(3)


# %%
def responses(gang_expects=0, fidget_odds="1/2"):
    game = mia.Game(players=5, fidget_odds=fidget_odds)
    wins = {level: float(duel(level, gang_expects, game)) for level in signals.LEVELS}
    best = max(wins, key=wins.get)
    return bar_chart(wins, f"The Agent's chance, by boldness. Best: {best}", [best], top=1)


lesson.after_guess(3, explore(responses, gang_expects=signals.LEVELS, fidget_odds=["1/2", "0"]))

# %% [markdown]
# Gangs learn, so change what this one expects. There is no best boldness, only a best boldness
# *against somebody*. When the gang expects just what the Agent does, and he still has no wish to
# change, neither side can gain by moving. That is an **equilibrium**. Can you find one? Then take
# the fidgets away: is that better for him, or worse?
#
# ## 4. Does it hold in the real game?
#
# The duel leaves out later rounds, split votes and the gang's special powers. So let the engine's
# bots play whole games, with six players. With 100 games, a **95% interval** is at most 10 points
# either way. Trust a gap only where two intervals do not overlap. (The cell takes a few seconds.)

# %%
styles = {
    "silent, and expected": (0, 0),
    "subtle, and expected": (0.5, 0.5),
    "bold, and expected": (1, 1),
    "bold, but they expect silence": (1, 0),
}
rates = {name: signals.law_wins(*styles[name], games=100) for name in styles}
lesson.after_guess(3, bar_chart(rates, "How often the law wins", top=1))

# %% [markdown]
# Which of those gaps can you trust? Do they tell the same story as the duel?
#
# ## 5. The perfect code
#
# Must the Agent take a risk at all? Every cat has to answer Tora aloud, by naming a place. So let
# Tora and the Agent agree on a secret **shift** of 0 to 3, picked at random. The Agent names the
# place that lies so many quarter turns on from the fish. The other cats name any place, at random.

# %%
PLACES = ["east", "south", "west", "north"]


def said(fish, shift):
    return PLACES[(PLACES.index(fish) + shift) % 4]


said("east", shift=2)

# %% tags=["hide"]
lesson.predict(4)

# %% [markdown]
# List every way that a round can go. All are equally likely, so Bayes' rule is just counting: keep
# the rounds that fit what you know, and see what share of them has each answer.

# %%
rounds = [
    {"fish": fish, "shift": shift, "agent": agent, "answers": answers}
    for fish, shift, agent in product(PLACES, range(4), range(4))
    for answers in product(PLACES, repeat=4)
    if answers[agent] == said(fish, shift)
]


def best_guess(secret, knows):
    """How often you guess the secret, if you know just these things about the round."""
    alike = defaultdict(Counter)
    for it in rounds:
        alike[tuple(it[thing] for thing in knows)][it[secret]] += 1
    return Fraction(sum(max(counts.values()) for counts in alike.values()), len(rounds))


guesses = {
    "Tora finds the fish, if nobody speaks": best_guess("fish", ["agent", "shift"]),
    "Tora finds it, after the answers": best_guess("fish", ["agent", "shift", "answers"]),
    "The gang names the Agent, if nobody speaks": best_guess("agent", ["fish"]),
    "The gang names him, after the answers": best_guess("agent", ["fish", "answers"]),
    "The gang names him, if it learns the shift": best_guess("agent", ["fish", "answers", "shift"]),
}
lesson.after_guess(4, bar_chart(guesses, "The chance of a right guess", top=1))

# %% [markdown]
# Tora learns everything, and the gang nothing at all. This is a **one-time pad**, and it needs a
# new shift for each round: a cat who is two turns off the fish every time soon stands out.
#
# It would also ruin the game, since the Agent would have nothing left to decide. The rulebook has
# the codes made with the body, and we think that this is why. Every cat must speak, so an answer
# draws no attention. But no cat has to move: a gesture can hide *what* it says, and never *that*
# something was said.
#
# ## Exercises
#
# Back after a break? Click here, and choose **Run → Run All Above Selected Cell** first.
#
# ### Small: Bayes' rule
#
# `prior` and `likelihood` each give a number for every suspect. Return the posterior. Replace the
# `...`, then run both cells.


# %% tags=["starter"]
def update(prior, likelihood):
    products = {cat: prior[cat] * likelihood[cat] for cat in prior}
    return ...


# %% tags=["check"]
signals.check_update(update)

# %% [markdown] tags=["hint"]
# Somebody is the Agent, so the answers must add up to 1. What should each product be divided by?


# %% tags=["solution"]
def update(prior, likelihood):
    products = {cat: prior[cat] * likelihood[cat] for cat in prior}
    return {cat: products[cat] / sum(products.values()) for cat in prior}


# %% tags=["wrong"]
def update(prior, likelihood):
    return {cat: prior[cat] * likelihood[cat] for cat in prior}


# %% tags=["wrong"]
def update(prior, likelihood):
    return {cat: likelihood[cat] / sum(likelihood.values()) for cat in prior}


# %% [markdown]
# ### Medium: let the gang adapt
#
# The gang starts out expecting silence. The Agent finds his best boldness, the gang comes to expect
# that, he responds again, and so on. Return each new boldness that he takes up, until he has no
# wish to change. `signals.duel(boldness, expects, game)` is his chance of winning. The check tries
# other house rules too, so pass `game` along.


# %% tags=["starter"]
def best_boldness(expects, game):
    return ...  # one of signals.LEVELS


def arms_race(game):
    expects, history = 0, []
    while best_boldness(expects, game) != expects:
        expects = ...
        history.append(expects)
    return history


# %% tags=["check"]
signals.check_race(arms_race)

# %% [markdown] tags=["hint"]
# `max(signals.LEVELS, key=f)` gives the level for which `f(level)` is largest.

# %% [markdown] tags=["hint"]
# "The gang adapts" is one assignment: what it expects becomes what he does.


# %% tags=["solution"]
def best_boldness(expects, game):
    return max(signals.LEVELS, key=lambda boldness: signals.duel(boldness, expects, game))


def arms_race(game):
    expects, history = 0, []
    while best_boldness(expects, game) != expects:
        expects = best_boldness(expects, game)
        history.append(expects)
    return history


# %% [markdown] tags=["why"]
# He turns bold, the gang catches on, and he retreats to subtle. There it rests: an equilibrium. Not
# every game settles like this. Try the same reasoning on rock, paper, scissors.


# %% tags=["wrong"]
def arms_race(game):
    return [best_boldness(0, game)]


# %% tags=["wrong"]
def arms_race(game):
    return [1, 0.5]


# %% tags=["wrong"]
def arms_race(game):
    return [max(signals.LEVELS, key=lambda boldness: signals.duel(boldness, boldness, game))]


# %% [markdown]
# ### Open: make boldness pay
#
# Now you design the game. Change the odds so that **bold is the best response even when the gang
# expects it**. One condition: the gang must still see a bold gesture more often than a subtle one.
# Each row of odds gives the chances of being seen by all, by Tora alone and by nobody. It must add
# up to 1. What is the smallest change that works?

# %% tags=["starter"]
from tabletop import mia

house = mia.Game(
    players=5,
    subtle_odds=("1/4", "1/2", "1/4"),
    bold_odds=("3/4", "1/4", "0"),
    fidget_odds="1/2",
)

# %% tags=["check"]
signals.check_house(house)

# %% [markdown] tags=["hint"]
# Which of the three outcomes does the Agent like best? Which style gets more of it just now?

# %% tags=["solution"]
house = mia.Game(
    players=5,
    subtle_odds=("1/4", "1/8", "5/8"),
    bold_odds=("3/4", "1/4", "0"),
    fidget_odds="1/2",
)

# %% [markdown] tags=["why"]
# Subtlety was never good because it is quiet. It was good because it so often reaches *Tora alone*.
# Take that away, and it is mostly a way of not being heard. Can more fidgeting do the job instead?

# %% tags=["wrong"]
house = mia.Game(players=5, fidget_odds="0")

# %% tags=["wrong"]
house = mia.Game(players=5, subtle_odds=("3/4", "1/4", "0"), bold_odds=("1/4", "1/2", "1/4"))

# %% [markdown]
# ## What to take away
#
# - Bayes' rule reads a noisy message: prior times likelihood, scaled to add up to 1.
# - Noise has two faces. It blurs your message, and it hides that you sent one.
# - A shared secret can make a message clear to one listener, and pure noise to another.
# - A strategy is only best against some opponent. Ask what happens once they adapt.
#
# Next: [The ring's half vote](12_the_rings_half_vote.ipynb).

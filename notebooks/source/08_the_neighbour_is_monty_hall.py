# %% [markdown]
# # Lesson 8. The neighbour is Monty Hall
#
# In Maigo-Neko, Mikan's home is three face-down cards: shape, roof and garden. At each house, her
# neighbour Kuro must turn up **one** card that matches, or say that none does. Click the cell,
# press **Shift+Enter**, and play.

# %%
from tabletop.lessons.activities.neighbour import lesson

lesson.play()

# %%
# Today's tools. Run this cell, and then each one as you come to it.
import random
from fractions import Fraction

from tabletop import lab, neko
from tabletop.lessons import bar_chart, explore
from tabletop.lessons.topics import neighbour

# %% [markdown]
# You might think that a true clue means the same whoever gives it. To test that, we first go on
# television.
#
# ## 1. Three doors
#
# A prize is behind one of three doors. You pick door 1. The host, Monty Hall, knows where the prize
# is. He **always** opens an empty door that you did not pick, and tosses a coin if he has a choice.

# %%
neighbour.doors()

# %% tags=["hide"]
lesson.predict(1)

# %% [markdown]
# Do not ask only which doors are *possible*. Ask of each: **if the prize were here, how likely was
# Monty to do what he did?** That number is the **likelihood**. What you believed beforehand is the
# **prior**.
#
# Multiply the two. Then divide by the total, so that the chances add up to 1 again. The result is
# the **posterior**: what you should believe now. This recipe is **Bayes' rule**.


# %%
def bayes(prior, likelihood):
    weights = {case: prior[case] * likelihood[case] for case in prior}
    total = sum(weights.values())
    return {case: weights[case] / total for case in prior}


# %%
doors = dict.fromkeys([1, 2, 3], Fraction(1, 3))
opens_door_3 = {
    1: Fraction(1, 2),  # he could open 2 or 3, and tossed his coin
    2: 1,  # he had to open 3
    3: 0,  # he never shows the prize
}

lesson.after_guess(
    1,
    neighbour.working(doors, opens_door_3),
    bar_chart(bayes(doors, opens_door_3), "What bayes gives"),
)

# %% [markdown]
# ## 2. Eighteen doors
#
# Back to Mikan. There are eighteen houses, each as likely as the next to be home. On her first walk
# she enters the one-story house with a yellow roof and a tree. Kuro turns up her shape card:
# **one-story**. It matches!

# %% tags=["hide"]
lesson.predict(2)

# %% [markdown]
# The same recipe works. For each home, ask how likely Kuro was to show the shape.

# %%
here = neighbour.HERE
prior = dict.fromkeys(neko.HOUSES, Fraction(1, 18))


def shows_shape(home):
    if home.shape != here.shape:
        return 0
    matches = 1 + (home.roof == here.roof) + (home.garden == here.garden)
    return Fraction(1, matches)


posterior = bayes(prior, {home: shows_shape(home) for home in prior})

print("The engine agrees:", posterior == neko.beliefs(neighbour.shape_shown()))
lesson.after_guess(2, neighbour.working_for_homes(), neighbour.believed(neko.picks_evenly))

# %% [markdown]
# ## 3. Another neighbour, the same card
#
# The rules do not say *how* Kuro must pick. So to do the sum at all, we had to assume a habit.

# %% tags=["hide"]
lesson.predict(3)

# %% [markdown]
# There are many habits. Say that Kuro draws lots among the cards that match. The roof and the
# garden have one ticket each, and you decide how many the shape has. Try both ends.

# %%
lesson.after_guess(3, explore(neighbour.habit, tickets_for_shape=[0, 1, 2, 3, 5, 10, 100]))

# %% [markdown]
# ## 4. Do not take our word for it
#
# Deal Mikan a random home thousands of times, walk her into that house, and let a bot play Kuro.
# Keep the deals in which he shows the shape, and count how often she really is home.


# %%
def random_kuro(view, rng):
    return rng.choice(view.moves)


def shape_kuro(view, rng):
    return view.moves[0]  # the shape comes first in the list, if it matches


def experiment(kuro, deals=10_000):
    rng = random.Random(0)
    views = {home: neighbour.arrival(home).view(1) for home in neko.HOUSES}
    dealt = rng.choices(neko.HOUSES, k=deals)
    kept = [home for home in dealt if str(kuro(views[home], rng)) == "disclose shape"]
    return lab.wilson(kept.count(here), len(kept))


found = {"at random": experiment(random_kuro), "shape first": experiment(shape_kuro)}
lesson.after_guess(3, neighbour.experiment_chart(found))

# %% [markdown]
# A count of random deals is never exact, so each bar has a **95% interval**: the range of true
# chances that fit the count. Turn the answers to predictions 2 and 3 into percentages. Does each
# lie inside its interval?

# %% [markdown]
# ## Exercises
#
# Back after a break? Click here, and choose **Run → Run All Above Selected Cell** first.
#
# ### Small: four neighbours
#
# Four different Kuros each show Mikan the shape, in that same house. For each, what is the chance
# that she is home? Replace each `...` with a fraction in quotes, like `"2/7"`.

# %% tags=["starter"]
answers = {
    "shows the shape whenever he can": ...,
    "shuffles the cards, then shows the first that matches": ...,
    "tries the roof, then the shape, then the garden": ...,
    "tries the shape, then the garden, then the roof": ...,
}

# %% tags=["check"]
neighbour.check_habits(answers)

# %% [markdown] tags=["hint"]
# Suppose that she is home, so that all three cards match. Which would this Kuro show?

# %% tags=["solution"]
answers = {
    "shows the shape whenever he can": "1/9",
    "shuffles the cards, then shows the first that matches": "1/19",
    "tries the roof, then the shape, then the garden": "0",
    "tries the shape, then the garden, then the roof": "1/9",
}

# %% [markdown] tags=["why"]
# Shuffling is just a way to pick at random. And the third Kuro would have shown the roof if it
# matched. From him, the shape also says "your roof is not yellow", so she cannot be home.

# %% tags=["wrong"]
answers = dict.fromkeys(neighbour.HABITS, "1/9")

# %% tags=["wrong"]
answers = dict(zip(neighbour.HABITS, ["1/9", "1/19", "1/19", "1/9"], strict=True))

# %% [markdown]
# ### Medium: the likelihood of a clue
#
# Write the likelihood column for any first visit. If Mikan lives in `home` and visits `house`, what
# is the chance that a Kuro who picks at random gives this `clue`? A clue is `"shape"`, `"roof"`,
# `"garden"` or `"nothing"`.


# %% tags=["starter"]
def chance_of_clue(home, house, clue):
    cards = ["shape", "roof", "garden"]
    matches = [card for card in cards if getattr(home, card) == getattr(house, card)]
    return ...


# %% tags=["check"]
neighbour.check_likelihood(chance_of_clue)

# %% [markdown] tags=["hint"]
# List what Kuro is allowed to say. It is `matches`, unless that is empty. He picks one at random.

# %% [markdown] tags=["hint"]
# One out of `n` is `1 / n`. A clue that he is not allowed to give has a chance of 0.


# %% tags=["solution"]
def chance_of_clue(home, house, clue):
    cards = ["shape", "roof", "garden"]
    matches = [card for card in cards if getattr(home, card) == getattr(house, card)]
    allowed = matches or ["nothing"]
    return Fraction(1, len(allowed)) if clue in allowed else 0


# %% [markdown] tags=["why"]
# Crossing out is Bayes' rule with likelihoods of only 0 and 1. It goes wrong as soon as somebody
# has a choice for some homes and not for others.


# %% tags=["wrong"]
def chance_of_clue(home, house, clue):
    if clue == "nothing":
        return int(not set(home) & set(house))
    return int(getattr(home, clue) == getattr(house, clue))


# %% tags=["wrong"]
def chance_of_clue(home, house, clue):
    matches = [card for card in home._fields if getattr(home, card) == getattr(house, card)]
    return Fraction(1, len(matches)) if clue in matches else 0


# %% [markdown]
# ### Open: the kindest neighbour
#
# Invent a habit that makes the shape card **better news** than it is from the Kuro who always shows
# it. Mikan knows your habit. `matches` is something like `("shape", "garden")`, and you return the
# one to show. How high can you push the chance that she is home?


# %% tags=["starter"]
def my_kuro(matches):
    return matches[-1]


# %% tags=["check"]
neighbour.check_kind(my_kuro)

# %% [markdown] tags=["hint"]
# A house gains when its likelihood goes up, and also when the likelihoods of the others go down.

# %% [markdown] tags=["hint"]
# She is home exactly when `len(matches) == 3`. Save the shape for then, as far as the rule lets
# you.


# %% tags=["solution"]
def my_kuro(matches):
    return "shape" if len(matches) == 3 else matches[-1]


# %% [markdown] tags=["why"]
# This Kuro shows the shape only when she is home, or when he is forced to. No habit can get rid of
# the houses that force him. Notice what he has done: without a word, his *choice* has become a
# code.


# %% tags=["wrong"]
def my_kuro(matches):
    return matches[0]


# %% tags=["wrong"]
def my_kuro(matches):
    return "shape" if len(matches) == 3 else "nothing"


# %% [markdown]
# ## What to take away
#
# - Bayes' rule: multiply each prior by its likelihood, then divide by the total.
# - The things that are still possible need not be equally likely.
# - To weigh a fact, ask who chose to show it, and what else they might have shown. That goes for
#   adverts and headlines too.
#
# Next: [Which house next?](09_which_house_next.ipynb)

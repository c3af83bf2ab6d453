# %% [markdown]
# # Lesson 5. The neighbour is Monty Hall
#
# Mikan the kitten has walked into a house. Her neighbour Kuro knows her secret home, and must show
# her **one** thing that the two have in common. Run the cell (**Shift+Enter**) and change her home.
# When does Kuro have a choice?

# %%
from tabletop import neko
from tabletop.lessons import explore, predict, say, source
from tabletop.lessons.topics import neighbour

explore(neighbour.kuros_choice, **neighbour.CARDS)

# %% [markdown]
# In the game of Maigo-Neko, Mikan's home is three face-down cards: a shape, a roof and a garden.
# Kuro turns up one card that matches the house she is in, or says that none does. He never lies.
#
# You might think that a true clue means the same whoever gives it. It does not. To see why, we
# first go on television.
#
# ## 1. Three doors
#
# A prize is behind one of three doors. You pick door 1. The host, Monty Hall, knows where the prize
# is. He **always** opens an empty door that you did not pick, and tosses a coin if he has a choice.

# %%
neighbour.doors()

# %% tags=["hide"]
from fractions import Fraction

# The ways that the show can go, as (prize, door opened), each with its chance.
shows = {
    (prize, door): Fraction(1, 3) / len({2, 3} - {prize})
    for prize in (1, 2, 3)
    for door in {2, 3} - {prize}
}
predict(
    "Monty opens door 3. What is the chance that the prize is behind door 2?",
    ["1/3", "1/2", "2/3"],
    shows[2, 3] / (shows[1, 3] + shows[2, 3]),
    "Two doors are left, but they are not equally likely. Read on to see why.",
)

# %% [markdown]
# Do not ask only which doors are *possible*. Ask of each: **if the prize were here, how likely was
# Monty to do what he did?** That number is called the **likelihood**. What you believed beforehand
# is the **prior**.

# %%
from fractions import Fraction

prior = {"door 1": Fraction(1, 3), "door 2": Fraction(1, 3), "door 3": Fraction(1, 3)}

likelihood = {
    "door 1": Fraction(1, 2),  # he could open 2 or 3, and tossed his coin
    "door 2": Fraction(1),  # he had to open 3
    "door 3": Fraction(0),  # he never shows the prize
}

# %% [markdown]
# Multiply the two. Then divide by the total, so that the chances add up to 1 again. The result is
# the **posterior**: what you should believe now. This recipe is **Bayes' rule**.

# %%
neighbour.working(prior, likelihood)

# %% [markdown]
# Door 2 would have *forced* Monty's hand, and door 1 would have left him a choice. So door 2
# explains what we saw twice as well.
#
# ## 2. Eighteen doors
#
# Back to Mikan. There are eighteen houses, each as likely as the next to be home. On her first walk
# she enters the one-story house with a yellow roof and a tree. Kuro turns up her shape card:
# **one-story**. It matches!

# %%
from tabletop.lessons.walkthrough import close_up

view = neighbour.shape_shown()
close_up(view, "a1:d1")

# %% tags=["hide"]
here = neighbour.HERE
chances = neko.beliefs(view, neighbour=neko.picks_evenly)
left = sum(chance > 0 for chance in chances.values())
predict(
    f"That leaves {left} houses, and Mikan is standing in one of them. When several cards match, "
    "Kuro picks one of them at random. What is the chance that she is home already?",
    ["1/3", "1/9", "1/18", "1/19"],
    chances[here],
    f"That is *less* than the {Fraction(1, len(chances))} that she began with. The card matched, "
    "and it was bad news!",
)

# %% [markdown]
# Use the same recipe. If she **is** home, all three cards match, and Kuro had two others that he
# might have shown. If only the shape matches, he was forced, just as Monty was.

# %%
neighbour.working_for_homes()

# %% [markdown]
# Here is that last column again, with a bar for each house. The more a house is like the one that
# she is in (it has a frame), the *less* likely it is.

# %%
neighbour.believed(neko.picks_evenly)

# %% [markdown]
# ## 3. Another neighbour, the same card
#
# The rules do not say *how* Kuro must pick. So to do the sum at all, the engine has to assume a
# habit. Here are the two that it comes with. `matches` lists the cards that he may show.

# %%
source(neko.picks_evenly, neko.prefers_shape)

# %% tags=["hide"]
fond = neko.beliefs(view, neighbour=neko.prefers_shape)
predict(
    "The same house, and the same card turned up. But this Kuro shows the shape whenever it "
    "matches. Now what is the chance that Mikan is home?",
    ["0", "1/19", "1/9", "1/3"],
    fond[here],
    f"He would have shown the shape for every one of the {left} houses. Their likelihoods are all "
    "the same, so this time crossing out and counting is the whole story.",
    show=neighbour.working_for_homes(neko.prefers_shape),
)

# %% [markdown]
# There are many habits in between. Say that Kuro draws lots among the cards that match. The roof
# and the garden have one ticket each, and you decide how many the shape has. Try both ends.

# %%
explore(neighbour.habit, tickets_for_shape=[0, 1, 2, 3, 5, 10, 100])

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


found = neighbour.experiment({"at random": random_kuro, "shape first": shape_kuro}, deals=10_000)
neighbour.experiment_chart(found)

# %% tags=["hide"]
exact = {"at random": chances[here], "shape first": fond[here]}
say(
    "A count of random deals is never exact, so each bar has a 95% interval: the range of true "
    "chances that fit the count. About one such interval in twenty misses, by bad luck.",
    "\n".join(
        f"- **{name}**: Bayes' rule says {chance}, or {float(chance):.1%}. That is "
        f"{'inside' if found[name].covers(chance) else 'outside'} the interval."
        for name, chance in exact.items()
    ),
)

# %% [markdown]
# ## Exercises
#
# ### Small: 1/9 or 1/19?
#
# Four different Kuros each show Mikan the shape, in that same house. For each, what is the chance
# that she is home? Replace each `...` with `"1/9"`, `"1/19"` or, if you must, something else.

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
# One out of `n` is `Fraction(1, n)`. A clue that he is not allowed to give has a chance of 0.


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
    return matches[0]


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
    return matches[-1]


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

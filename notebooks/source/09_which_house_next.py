# %% [markdown]
# # Lesson 6. Which house next?
#
# Mikan, the ginger kitten, wants to find out where she lives. Each house that she visits gets her a
# clue from Kuro. Run the cell (**Shift+Enter**) and try the houses. Where would you send her?

# %%
from tabletop import lab, neko
from tabletop.lessons import explore, predict, say, table_of
from tabletop.lessons.topics import errands

explore(errands.trip, house=errands.LETTERS)

# %% [markdown]
# The game is Maigo-Neko. Mikan's home is three face-down cards: a shape, a roof and a garden. When
# her walk ends in a house, Kuro turns up one card that matches it, or says that nothing does. (If
# several match, we assume that he picks at random.) She wins by standing in her home with all three
# cards face up.
#
# She has been to house C already, and nothing matched. Here is what she believes now.

# %%
from tabletop.art.neko import homes

view = errands.crossroads().view(0)
homes(
    neko.beliefs(view), notes={view.town.houses[at]: name for name, at in errands.LETTERS.items()}
)

# %% [markdown]
# ## 1. Measuring doubt
#
# One **bit** is the doubt in a fair coin: one good yes-or-no question settles it. Four equal
# choices take two questions, and eight take three. So something with chance $p$ is a surprise of
# $\log_2(1/p)$ bits. **Entropy** is the surprise that you should expect, on average:
#
# $$H = \sum p \, \log_2 \frac{1}{p}$$
#
# Bend the coin. When is there most doubt, and when is there none?

# %%
explore(errands.coin, heads=[n / 20 for n in range(21)])

# %% tags=["hide"]
at_first = neko.entropy(dict.fromkeys(neko.HOUSES, 1 / len(neko.HOUSES)))
now = neko.entropy(neko.beliefs(view))
say(
    f"Mikan began with {len(neko.HOUSES)} equal choices, or **{at_first:.2f} bits** of doubt. She "
    f"now has **{now:.2f}**. So the visit to C, where nothing matched, told her "
    f"{at_first - now:.2f} bits."
)

# %% [markdown]
# ## 2. What a visit is worth
#
# She cannot know what Kuro will say at the next house. But she knows the chance of each answer, and
# the doubt that it would leave. The **expected information** of a visit is her doubt now, less the
# doubt that she expects to have afterwards.

# %% tags=["hide"]
house = {letter: view.town.houses[spot] for letter, spot in errands.LETTERS.items()}
bits = {letter: neko.expected_information(view, house[letter]) for letter in house}
offered = {f"{letter}: {house[letter]}": bits[letter] for letter in "BFG"}
predict(
    "Of these three houses, only B could be her home. Which should teach her the most?",
    offered,
    max(offered, key=offered.get),
    f"G is worth {bits['G']:.2f} bits, B {bits['B']:.2f} and F {bits['F']:.2f}. At G the answer "
    "depends on just the things that she does not know. At B, Kuro can always show the shape, "
    "which she has worked out already. At F he is *certain* to, and an answer that you can foresee "
    "is no news.",
)

# %% [markdown]
# Here is the sum for house A. `futures` lists what may happen there: for each answer, its chance
# and what she would then believe.

# %%
house_a = neko.House("two-story", "red", "tree")

for chance, beliefs in errands.futures(view, house_a):
    print(f"With chance {chance}, she has {neko.entropy(beliefs):.2f} bits of doubt left.")

print(f"The visit is worth {neko.expected_information(view, house_a):.2f} bits.")

# %% [markdown]
# So house A asks one perfect question: is the roof red?
#
# ## 3. But it is a race
#
# Every step costs Food cards, and fetching cards costs turns.

# %% tags=["hide"]
steps = {name: errands.errands(view)[spot].steps for name, spot in errands.LETTERS.items()}
kinds = {
    "the nearest": min(steps, key=steps.get),
    "the one with most bits": max(bits, key=bits.get),
}
best = max(bits, key=lambda letter: bits[letter] / steps[letter])
predict(
    "Which house gives the most bits **per step**?",
    [*kinds, "neither of those"],
    next((kind for kind, letter in kinds.items() if letter == best), "neither of those"),
    " ".join(
        f"{letter} gives {bits[letter]:.2f} ÷ {steps[letter]} = {bits[letter] / steps[letter]:.2f}."
        for letter in [*kinds.values(), best]
    ),
    show=errands.ranked(lambda bits, card, steps: bits / steps, "Score: bits per step"),
)

# %% [markdown]
# The slider sets how much distance matters. At 0 the score is just the bits, and at 1 it is bits
# per step. Find where Mikan changes her mind.


# %%
def choose(hurry=0):
    def score(bits, card, steps):
        return bits / steps**hurry

    return errands.ranked(score, f"Score: bits ÷ steps to the power {hurry}")


explore(choose, hurry=[0, 0.1, 0.2, 0.3, 0.5, 1, 2])

# %% [markdown]
# ## 4. Does it win?
#
# A score makes a bot: at each move, head for the house that scores highest. (`bot_for` also scores
# each face-down tile as an average house, skips houses where no card can match, and goes home when
# all three cards are up.)
#
# Its rival is the **greedy** bot, which walks in just the same way, but always to the nearest house
# that could be home. Each deal is played twice with the seats swapped, so that neither bot gets the
# luckier homes. This takes a few seconds.


# %%
def bits_per_step(bits, card, steps):
    return bits / steps


bots = {"bits per step": errands.bot_for(bits_per_step)}
results = lab.league(neko.Game(players=2), bots, against="greedy", games=40, workers=1)

# %% tags=["hide"]
rate, [row] = results.rate("bits per step"), results.standings
verdicts = ["it is better than greedy", "it is worse than greedy", "we cannot tell yet"]
predict(
    f"Our bot won {row.wins} of those {row.games} games. What may we conclude?",
    verdicts,
    verdicts[0 if rate.low > 0.5 else 1 if rate.high < 0.5 else 2],
    f"Its win rate, with a 95% interval, is {rate}. A claim needs the *whole* interval on one side "
    "of 50%. To halve the width of an interval takes about four times the games.",
)

# %% [markdown]
# Before you buy more games, read the rule for winning again. It does not say "know where you live".
# It says **have three cards face up**. Look at house F.

# %% tags=["hide"]
found = errands.errands(view)
table_of(
    ["house", "steps", "bits", "chance that a card turns up"],
    [
        [f"{name}: {house[name]}", steps[name], f"{bits[name]:.2f}", f"{found[spot].card:.0%}"]
        for name, spot in errands.LETTERS.items()
    ],
    highlight=[list(errands.LETTERS).index("F")],
)

# %% [markdown]
# It teaches her nothing, and is sure to bring her a card nearer to winning. So bits are not the
# only thing worth walking for. The last exercise lets you mix your own score.
#
# ## Exercises
#
# ### Small: entropy
#
# `chances` is a dictionary from each house to its chance. Some of the chances may be 0.

# %% tags=["starter"]
from math import log2


def entropy(chances):
    return ...


# %% tags=["check"]
errands.check_entropy(entropy)

# %% [markdown] tags=["hint"]
# Add up `p * log2(1 / p)` for each `p` in `chances.values()`. What cannot happen adds nothing.

# %% tags=["solution"]
from math import log2


def entropy(chances):
    return sum(p * log2(1 / p) for p in chances.values() if p > 0)


# %% [markdown] tags=["why"]
# Each surprise is weighted by how often you get it. The logarithm of the *number* of houses gives
# the same answer only when they are equally likely.


# %% tags=["wrong"]
def entropy(chances):
    return log2(sum(p > 0 for p in chances.values()))


# %% tags=["wrong"]
def entropy(chances):
    return sum(p * log2(p) for p in chances.values() if p > 0)


# %% [markdown]
# ### Medium: what a visit is worth
#
# Write `neko.expected_information` yourself, for a cat whose three cards are all face down. You may
# use `neko.entropy`.


# %% tags=["starter"]
def worth(view, house):
    doubt_now = neko.entropy(neko.beliefs(view))
    futures = errands.futures(view, house)  # a list of (chance, beliefs)
    return ...


# %% tags=["check"]
errands.check_worth(worth)

# %% [markdown] tags=["hint"]
# Each future leaves `neko.entropy(beliefs)` bits. The futures are not equally likely.

# %% [markdown] tags=["hint"]
# Multiply each of those by its chance, and add them up. Take that from the doubt now.


# %% tags=["solution"]
def worth(view, house):
    doubt_now = neko.entropy(neko.beliefs(view))
    futures = errands.futures(view, house)  # a list of (chance, beliefs)
    return doubt_now - sum(chance * neko.entropy(beliefs) for chance, beliefs in futures)


# %% [markdown] tags=["why"]
# It is tempting to use the entropy of Kuro's *answer* instead. But when he picks among matches,
# part of that surprise is only his whim, and says nothing about her home.


# %% tags=["wrong"]
def worth(view, house):
    return neko.entropy(errands.answers(view, house))


# %% tags=["wrong"]
def worth(view, house):
    left = [neko.entropy(beliefs) for _, beliefs in errands.futures(view, house)]
    return neko.entropy(neko.beliefs(view)) - sum(left) / len(left)


# %% [markdown]
# ### Open: beat the greedy bot
#
# Write your own score. `bits` is what a visit should teach, `card` is the chance that it turns up a
# card, and `steps` is at least 1. To pass, your whole interval must lie above 50%. The check plays
# a short league on shared deals. If that cannot tell, it plays a long one: allow half a minute.


# %% tags=["starter"]
def score(bits, card, steps):
    return ...


# %% tags=["check"]
errands.check_score(score)

# %% [markdown] tags=["hint"]
# What does she have to collect in order to win? What does she pay for it with?


# %% tags=["solution"]
def score(bits, card, steps):
    return card / steps


# %% [markdown] tags=["why"]
# Cards per step does not mention information at all, and yet she learns: every card that turns up
# is a clue too. Beating greedy does not show that it beats bits per step, though. To
# find out, put two scores in `bots` above, play
# many more games, and ask `results.difference("one", "other")`. If you try dozens of scores, one
# may pass by luck, so test your favourite again with a new `seed`.


# %% tags=["wrong"]
def score(bits, card, steps):
    return bits * steps


# %% [markdown]
# ## What to take away
#
# - Entropy measures doubt. A good question is one whose answer you cannot foresee.
# - Information has a price, so compare bits per step, not just bits.
# - Information is a means. Check your measure against the real goal, and read the interval.
#
# Next: [Who knows what?](10_who_knows_what.ipynb)

# %% [markdown]
# # Lesson 9. Which house next?
#
# In Maigo-Neko, Mikan's home is three face-down cards: shape, roof and garden. At each house, Kuro
# turns up one that matches, if any. She wins at home with all three face up. Click the cell, press
# **Shift+Enter**, and play.

# %%
from tabletop.lessons.activities.errands import lesson

lesson.play()

# %%
# Today's tools. Run this cell, and then each one as you come to it.
from collections import Counter

from tabletop import lab, neko
from tabletop.art.neko import homes
from tabletop.lessons import bar_chart, explore, table_of
from tabletop.lessons.topics import errands

# %% [markdown]
# Go back to the moment before you chose. We give the eight houses letters. Mikan has been to C,
# where nothing matched, and this is what she believes.

# %%
view = errands.crossroads().view(0)
house = {letter: view.town.houses[spot] for letter, spot in errands.LETTERS.items()}
beliefs = neko.beliefs(view)
homes(beliefs, notes={house[letter]: letter for letter in house})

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

# %% [markdown]
# ## 2. What a question is worth

# %% tags=["hide"]
lesson.predict(1)

# %% [markdown]
# A visit is a question, and it teaches her only as much as its answer surprises her. But when
# several cards match, Kuro picks one at random. That part of the surprise is only his whim: she
# would have it even if she knew her home. The **expected information** is the surprise, less the
# whim.


# %%
def information(beliefs, odds):
    """`odds[secret]` holds the chance of each answer, if that is the secret."""
    answers, whim = Counter(), 0
    for secret, chance in beliefs.items():
        whim += chance * neko.entropy(odds[secret])
        for answer in odds[secret]:
            answers[answer] += chance * odds[secret][answer]
    return neko.entropy(answers) - whim


# %%
def kuro_says(home, visited):
    cards = ["shape", "roof", "garden"]
    allowed = [it for it in cards if getattr(home, it) == getattr(visited, it)] or ["nothing"]
    return dict.fromkeys(allowed, 1 / len(allowed))


bits = {
    letter: information(beliefs, {home: kuro_says(home, house[letter]) for home in beliefs})
    for letter in house
}
gaps = [abs(bits[it] - neko.expected_information(view, house[it])) for it in house]
print("The engine agrees:", max(gaps) < 1e-9)
lesson.after_guess(1, bar_chart({it: round(bits[it], 2) for it in bits}, "Bits, by house"))

# %% [markdown]
# The same function prices any question. One of nine coins is heavier than the rest. You have a
# balance, and want to learn as much as you can from one weighing.

# %% tags=["hide"]
lesson.predict(2)


# %%
def balance(heavy, each_side):
    return "left" if heavy < each_side else "right" if heavy < 2 * each_side else "level"


coins = dict.fromkeys(range(9), 1 / 9)
weighings = {
    n: round(information(coins, {heavy: {balance(heavy, n): 1} for heavy in coins}), 2)
    for n in range(1, 5)
}
lesson.after_guess(2, bar_chart(weighings, "Bits, by the coins on each side"))

# %% [markdown]
# ## 3. But it is a race
#
# Every step costs Food cards, and fetching cards costs turns.

# %%
errands.town_map({spot: letter for letter, spot in errands.LETTERS.items()})

# %% tags=["hide"]
lesson.predict(3)

# %% [markdown]
# The slider sets how much distance matters. At 0 the score is just the bits, and at 1 it is bits
# per step. Find where Mikan changes her mind.


# %%
def choose(hurry=0):
    def score(bits, card, steps):
        return bits / steps**hurry

    return errands.ranked(score, f"Score: bits ÷ steps to the power {hurry}")


lesson.after_guess(3, explore(choose, hurry=[0, 0.1, 0.2, 0.3, 0.5, 1, 2]))

# %% [markdown]
# ## 4. Does it win?
#
# A score makes a bot: at each move, head for the house that scores highest. Its rival is the
# **greedy** bot, which always walks to the nearest house that could be home. Each deal is played
# twice with the seats swapped, so that neither gets the luckier homes. This takes a few seconds.


# %%
def bits_per_step(bits, card, steps):
    return bits / steps


bots = {"bits per step": errands.bot_for(bits_per_step)}
results = lab.league(neko.Game(players=2), bots, against="greedy", games=40, workers=1)
print(results.rate("bits per step"))

# %% [markdown]
# The brackets hold the **95% interval**: the true rates that fit these games. A claim needs the
# *whole* interval on one side of 50%, and to halve its width takes four times the games.
#
# Before you buy more games, read the rule for winning again. It does not say "know where you live".
# It says **have three cards face up**. Is there a house that teaches her nothing, and yet is sure
# to turn up a card?

# %%
found = errands.errands(view)
rows = [
    [letter, found[spot].steps, f"{bits[letter]:.2f}", f"{found[spot].card:.0%}"]
    for letter, spot in errands.LETTERS.items()
]
lesson.after_guess(3, table_of(["house", "steps", "bits", "chance that a card turns up"], rows))

# %% [markdown]
# ## Exercises
#
# Back after a break? Click here, and choose **Run → Run All Above Selected Cell** first.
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
# There is a second road to the same number: her doubt now, less the doubt that she expects to have
# after the visit. `futures` has the chance of each answer, and what she would then believe.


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
# `information` asks what the home tells you about the answer. `worth` asks what the answer tells
# you about the home. They are always equal, so the number is called **mutual information**.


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
# card, and `steps` is at least 1. Use one of them, or more. The check plays on shared deals
# until luck is ruled out, or for 1,200 games. So the better your score, the sooner it ends: a
# narrow lead can take half a minute, or two on the web site.


# %% tags=["starter"]
def score(bits, card, steps):
    return ...


# %% tags=["check"]
errands.check_score(score)

# %% [markdown] tags=["hint"]
# What does she have to collect in order to win? What does she pay for it with?

# %% [markdown] tags=["hint"]
# Even the nearest house takes a whole turn. Is one step really three times as cheap as three?


# %% tags=["solution"]
def score(bits, card, steps):
    return card / (steps + 4)


# %% [markdown] tags=["why"]
# The 4 is a price for the turn that any visit takes. Plain `card / steps` passes too, but its lead
# takes many more games to prove. Neither mentions information, and yet she learns: every card that
# turns up is a clue. To compare two scores, put both in `bots` above, play many more games, and ask
# `results.difference("one", "other")`.


# %% tags=["wrong"]
def score(bits, card, steps):
    return bits * steps


# %% tags=["wrong"]
def score(bits, card, steps):
    return 0


# %% [markdown]
# ## What to take away
#
# - Entropy measures doubt. A good question is one whose answer you cannot foresee.
# - Information has a price, so compare bits per step, not just bits.
# - Information is a means. Check your measure against the real goal, and read the interval.
#
# Next: [Who knows what?](10_who_knows_what.ipynb)

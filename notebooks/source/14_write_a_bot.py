# %% [markdown]
# # Lesson 14. Write a bot
#
# In Maigo-Neko, cats eat Food cards to walk, or forage for more. Home is three face-down cards, and
# a house that matches one turns it up. Get home with all three up to win. Click the cell, press
# **Shift+Enter**, and play.

# %%
from tabletop.lessons.activities.policies import lesson

lesson.play()

# %%
# Today's tools. Run this cell, and then each one as you come to it.
import random

from tabletop import CHANCE, lab, mia, neko
from tabletop.lessons import bar_chart, explore
from tabletop.lessons.topics import policies
from tabletop.lessons.topics.contest import head_for

# %% [markdown]
# ## 1. A bot is a function
#
# It is given a **view**, which is all that its seat may know, and `rng`, a source of random
# numbers. It returns one of `view.moves`. Such a rule for choosing is called a **policy**. Here is
# a whole bot:


# %%
def dizzy(view, rng):
    return rng.choice(view.moves)


# %% [markdown]
# And here is all that it takes to make bots play. Each is handed its own view, and never the state.


# %%
def play(game, bots, rng):
    """Play one game, with a bot for each seat. Return the seats that win."""
    state = game.start()
    while state.to_move is not None:  # None: the game is over
        seat = state.to_move
        move = state.roll(rng) if seat is CHANCE else bots[seat](state.view(seat), rng)
        state = state.play(move)
    return sorted(state.view(None).winners)


game = neko.Game(players=2)
play(game, [dizzy, neko.greedy_bot], random.Random(0))

# %% [markdown]
# Seat 1 won: that is the **greedy** bot, your rival at the table. It heads for the nearest house
# that could be home. Neither `dizzy` nor `play` knows anything about cats, so they can play our
# other game too:

# %%
play(mia.Game(players=5), [dizzy] * 5, random.Random(0))

# %% [markdown]
# To do better than `dizzy`, a bot has to look at its view.
#
# | ask | and get |
# |---|---|
# | `view.hand` | your cards |
# | `view.town.houses` | the face-up houses, as `{spot: house}` |
# | `view.town.frontier` | the spots where a face-down tile can be entered |
# | `view.disclosed[view.seat]` | your three House cards, with `None` for a face-down one |
# | `neko.beliefs(view)` | the chance of each house being your home |
# | `neko.routes(view, move)` | each way that a move could go; `route.end` is its last spot |

# %%
view = policies.midgame()
for move in view.moves:
    print(move, "can end on", sorted({route.end for route in neko.routes(view, move)}))
view

# %% [markdown]
# ## 2. Dream up what you cannot see
#
# The view does not say where home is. But the game can **sample** a whole state that fits the view,
# with every secret filled in at random: a world that *might* be the real one. Drag the slider, and
# compare the counts with the exact chances below them.


# %%
def dream(samples=100):
    return policies.dreams(view, samples)


explore(dream, samples=[1, 2, 5, 10, 100, 1000])

# %% [markdown]
# That suggests a bot. Whenever it must move, it dreams up a world and heads for its home in that
# world. `head_for` does the walking, just as greedy does: it picks the move that ends nearest to
# one of some spots, or else fetches cards.


# %%
def dreamer(view, rng):
    world = view.game.sample(view, rng)
    home = policies.home_in(world, view.seat)
    return head_for(view, rng, policies.ways_to(view, home))


# %% [markdown]
# ## 3. A league
#
# To compare bots, make them play, and take turns at going first.

# %% tags=["hide"]
lesson.predict(1)


# %%
def win_rate(bot, rival, games):
    rng, wins = random.Random(0), 0
    for number in range(games):
        seat = number % 2
        wins += seat in play(game, [bot, rival] if seat == 0 else [rival, bot], rng)
    return lab.wilson(wins, games)


# %% [markdown]
# The engine's `lab.league` does the same, with more care. It plays each deal again with the seats
# swapped, and a bot that raises an error or thinks for ever just **forfeits** that game. The two
# use different luck, so each rate comes with its **95% interval**: the true strengths that fit the
# games played. Do they overlap?

# %%
ours = win_rate(dreamer, neko.greedy_bot, 12)
results = lab.league(game, [dreamer], against="greedy", games=12, workers=1)

rates = {"by win_rate": ours, "by lab.league": results.rate("dreamer")}
lesson.after_guess(1, bar_chart(rates, "The dreamer's wins against greedy", top=1))

# %% tags=["hide"]
lesson.predict(2)

# %%
lesson.after_guess(2, explore(policies.evidence, games=[10, 20, 30, 50, 100, 400, 1000]))

# %% [markdown]
# ## Exercises
#
# Back after a break? Click here, and choose **Run → Run All Above Selected Cell** first.
#
# ### Small: can it stop in a house?
#
# Only a walk that *ends* in a house earns a clue. Return `True` if any route of this move does.


# %% tags=["starter"]
def can_stop_in_house(view, move):
    ends = [route.end for route in neko.routes(view, move)]
    return ...


# %% tags=["check"]
policies.check_stops(can_stop_in_house)

# %% [markdown] tags=["hint"]
# `spot in view.town.houses` tests one spot. `any(... for end in ends)` tests them all.


# %% tags=["solution"]
def can_stop_in_house(view, move):
    ends = [route.end for route in neko.routes(view, move)]
    return any(end in view.town.houses for end in ends)


# %% [markdown] tags=["why"]
# One good route is enough, because the bot will choose each step itself. `routes` works for a
# single `step` too: it gives the rest of the walk that way.


# %% tags=["wrong"]
def can_stop_in_house(view, move):
    return any(route.end in view.town.houses for route in neko.routes(view, move)[:1])


# %% tags=["wrong"]
def can_stop_in_house(view, move):
    return any(spot in view.town.houses for r in neko.routes(view, move) for spot in r.spots)


# %% [markdown]
# ### Medium: ten lines that beat random
#
# Give each move a value, and play the best. About ten lines are enough, with no `head_for`. The
# check plays until luck is ruled out, which may take a minute. Keep the name `my_bot`: that is how
# a class league finds it.


# %% tags=["starter"]
def my_bot(view, rng):
    maybe_home = [house for house, chance in neko.beliefs(view).items() if chance > 0]

    def value(move):
        ends = [route.end for route in neko.routes(view, move)]
        return ...

    return max(view.moves, key=value)


# %% tags=["check"]
policies.check_bot(my_bot)

# %% [markdown] tags=["hint"]
# The best move can end in a house that may be home: `view.town.houses.get(end) in maybe_home`.

# %% [markdown] tags=["hint"]
# If there is none, explore, or forage for cards. Give the other moves `rng.random()`, or your cat
# may pace up and down one street for ever.


# %% tags=["solution"]
def my_bot(view, rng):
    maybe_home = [house for house, chance in neko.beliefs(view).items() if chance > 0]

    def value(move):
        ends = [route.end for route in neko.routes(view, move)]
        if any(view.town.houses.get(end) in maybe_home for end in ends):
            return 3
        if any(end in view.town.frontier for end in ends):
            return 2
        return 1 if str(move) == "forage" and len(view.hand) < 4 else rng.random()

    return max(view.moves, key=value)


# %% [markdown] tags=["why"]
# Visit, or else explore, or else fill your hand. Now play against it yourself, in a new cell:
#
# ```python
# from tabletop import Match, Table
#
# Table(Match(game, bots={1: my_bot}))
# ```


# %% tags=["wrong"]
def my_bot(view, rng):
    return "forage"


# %% tags=["wrong"]
def my_bot(view, rng):
    return view.moves[-1] if view.phase != "turn" else "forage"


# %% [markdown]
# ### Open: what is peeking worth?
#
# A league can hand a bot the true **state**, in place of a view. That is cheating, and it is also
# how to measure what a secret is worth. Write a cheat that uses a secret and clearly beats greedy.
#
# Is it enough to go straight home, with `policies.ways_to(view, home)`? The check stops as soon as
# it is sure, so a stronger cheat passes in fewer games. A close contest takes half a minute.


# %% tags=["starter"]
def cheat(state, rng):
    view = state.view(state.to_move)
    home = policies.home_in(state, view.seat)  # the peek
    spots = ...
    return head_for(view, rng, spots)


# %% tags=["check"]
policies.check_cheat(cheat)

# %% [markdown] tags=["hint"]
# Knowing is not enough: she still needs three cards face up. Which houses are *sure* to turn one
# up?

# %% [markdown] tags=["hint"]
# The cards that she needs are `set(home) - set(view.disclosed[view.seat])`. Go home only when there
# are none.


# %% tags=["solution"]
def cheat(state, rng):
    view = state.view(state.to_move)
    home = policies.home_in(state, view.seat)  # the peek
    needed = set(home) - set(view.disclosed[view.seat])
    spots = [spot for spot, house in view.town.houses.items() if needed & set(house)]
    return head_for(view, rng, spots or policies.ways_to(view, home))


# %% [markdown] tags=["why"]
# This cheat has a secret, but it also has a different *plan* from greedy's. So do not credit the
# peek with all of its lead. To part the two, write the same plan without the peek, and compare
# them: `lab.league(game, [lab.peeking(cheat), honest], games=400)`. Can your cheat beat
# `"default"`, who never peeks?


# %% tags=["wrong"]
def cheat(state, rng):
    return neko.greedy_bot(state.view(state.to_move), rng)


# %% [markdown]
# ## What to take away
#
# - A bot is a policy: a function from what it may know to a move.
# - Sampling turns a view into worlds that might be true. One sample is only a guess.
# - To learn what something is worth, change that one thing, play shared deals, and read the
#   interval.
#
# Hand in this notebook, and `my_bot` can play in the class league.
# Next: [Invent a card](15_invent_a_card.ipynb).

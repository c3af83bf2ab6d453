# %% [markdown]
# # Lesson 11. Write a bot
#
# Three programs take turns at being Mikan, the ginger kitten. Run the cell (**Shift+Enter**), pick
# one, and drag `turn` to read its mind. By the end of today, one of yours can join them.

# %%
from tabletop import lab, neko
from tabletop.lessons import explore, predict, source
from tabletop.lessons.topics import policies

explore(policies.thinking, bot=["random", "greedy", "default"], turn=policies.TURNS)

# %% [markdown]
# The game is Maigo-Neko. A cat eats Food cards to walk, or forages for more. Its home is three
# face-down cards: a shape, a roof and a garden. When a walk ends in a house, one card that matches
# the house is turned up. The first cat to stand in its home with all three face up wins.
#
# ## 1. A bot is a function
#
# It is given a **view**, which is all that its seat may know, and `rng`, a source of random
# numbers. It returns one of `view.moves`. Such a rule for choosing is called a **policy**. Here is
# a whole bot:


# %%
def dizzy(view, rng):
    return rng.choice(view.moves)


# %% [markdown]
# It is asked about everything: which cards to eat, each single step, which card to fight with. To
# do better, it has to look at the view.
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
view

# %%
for move in view.moves:
    print(move, "can end on", sorted({route.end for route in neko.routes(view, move)}))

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
# world. `head_for` does the walking: it picks the move that ends nearest to one of some spots, and
# fetches cards if no move gets nearer.

# %%
from tabletop.lessons.topics.contest import head_for


def dreamer(view, rng):
    world = view.game.sample(view, rng)
    home = policies.home_in(world, view.seat)
    return head_for(view, rng, policies.ways_to(view, home))


# %% [markdown]
# The greedy bot walks in the same way, but heads for the nearest of *all* the possible homes:

# %%
source(neko.bots.greedy.goals)

# %% [markdown]
# ## 3. A league
#
# To compare bots, make them play. In a **league** each deal is played again with the seats swapped,
# so that nobody gets the luckier homes. Here three bots each take on greedy, for a few seconds.

# %%
game = neko.Game(players=2)
results = lab.league(game, [dizzy, dreamer, "default"], against="greedy", games=48, workers=1)

# %% tags=["hide"]
rate = results.rate("dreamer")
verdicts = ["wins most games", "about even: too close to call", "loses most games"]
predict(
    "How does the dreamer do against greedy?",
    verdicts,
    verdicts[0 if rate.low > 0.5 else 2 if rate.high < 0.5 else 1],
    f"It won {rate}. It has a new dream at every step, so it keeps setting off for a different "
    "house. One sample is a poor summary of what you believe. Search bots sample *many* worlds, "
    "and pick the move that does best over all of them.",
    show=policies.standings(results, "Games won against the greedy bot, with 95% intervals"),
)

# %% [markdown]
# Luck plays a part, so a win rate comes with a **95% interval**: the range of true strengths that
# fit the games played. Never read one without the other.

# %% tags=["hide"]
seven = lab.wilson(7, 10)
predict(
    "Your bot beats your friend's in 7 games out of 10. Is that good evidence that it is better?",
    ["yes", "no"],
    "yes" if seven.low > 0.5 else "no",
    f"The rate is {seven}. A bot that wins under half of its games in the long run could have "
    "done that.",
)

# %% [markdown]
# Suppose that it keeps on winning at that rate. How many games until you may boast?

# %%
explore(policies.evidence, games=[10, 20, 30, 50, 100, 400, 1000])

# %% [markdown]
# Here is our league's table. A bot that raises an error, makes an illegal move or thinks for ever
# **forfeits** that game, and the table says at which line.

# %%
results

# %% [markdown]
# ## Exercises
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
# Give each move a value, and play the best. About ten lines are enough, with no `head_for`. To
# pass, your whole interval must lie above 50%. If a short league cannot tell, the check plays a
# long one, which may take a minute. Keep the name `my_bot`: that is how a class league finds it.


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
# **Guess first:** if Mikan knew her home from the start and went straight there, how many games in
# a hundred would she win? Try that, with `policies.ways_to(view, home)`. Then do better. A close
# contest takes the check about half a minute.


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
# Going straight home changes only what the bot *knows*, so its lead over greedy is the worth of the
# peek to that policy. This cheat also has a better *plan*, so do not credit the peek with all of
# its lead. To part the two, write the same plan without the peek, and compare them:
# `lab.league(game, [lab.peeking(cheat), honest], games=400)`. Can your cheat beat `"default"`, who
# never peeks?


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
# That is the end of the course. Hand in this notebook, and `my_bot` can play in the class league.
# Or go [back to the start](00_start_here.ipynb), and play.

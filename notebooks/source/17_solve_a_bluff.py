# %% [markdown]
# # Lesson 17. Solve a bluff
#
# Mikan goes fishing. One catch in three is a fish, and the others are old boots. She and Kuro each
# stake a chip on it. Run the cell (click it, then **Shift+Enter**), and play.

# %%
from tabletop.lessons.activities.bluffs import lesson

lesson.play()

# %%
# Today's tools. Run this cell, and then each one as you come to it.
from fractions import Fraction

from tabletop import art, lab
from tabletop.lessons import after, bar_chart, explore, line_chart, table_of
from tabletop.lessons.topics import baskets, bluffs

# %% [markdown]
# If Mikan never bluffs, Kuro gives up whenever she bets, and her fish earn little. If she always
# does, he calls. Today a few lines of Python find the best rate, by playing against themselves.
#
# ## 1. A game as a table
#
# Start with a fight in Maigo-Neko. Mikan and Kuro each show a Plain or a Deluxe card, at the same
# moment. The higher wins, and Kuro wins a tie. Say that winning is worth 3 steps. But both cards
# are thrown away, and a Plain was worth 1 step and a Deluxe 3. What Mikan gains, Kuro loses.

# %%
fight = {
    "plain": {"plain": -3, "deluxe": -1},
    "deluxe": {"plain": 1, "deluxe": -3},
}
bluffs.payoffs(fight, "Mikan's gain, in steps")

# %% tags=["hide"]
lesson.predict(1)

# %% [markdown]
# ## 2. Learning from regret
#
# After a game, ask of each choice: *how much better would I have done with that?* That is your
# **regret** for it. Keep a running total, and make each choice in proportion to how much you regret
# not making it. A choice that you are glad to have missed gets nothing.


# %%
def mix(regret):
    """The share of games in which to make each choice."""
    wishes = {choice: max(regret[choice], 0) for choice in regret}
    total = sum(wishes.values())
    return {choice: wishes[choice] / total if total else 1 / len(wishes) for choice in wishes}


mix({"rock": 3, "paper": 1, "scissors": -2})

# %% [markdown]
# Let both players learn like that. We need no dice: each round works out what every choice gains,
# on average, against the other's mix.


# %%
def learn(table, rounds):
    """Mikan's mix and Kuro's, in each round."""
    rows, columns = list(table), list(next(iter(table.values())))
    her_regret, his_regret, history = dict.fromkeys(rows, 0), dict.fromkeys(columns, 0), []
    for _ in range(rounds):
        hers, his = mix(her_regret), mix(his_regret)
        history.append((hers, his))
        gain = sum(
            hers[row] * his[column] * table[row][column] for row in rows for column in columns
        )
        for row in rows:
            her_regret[row] += sum(his[column] * table[row][column] for column in columns) - gain
        for column in columns:
            his_regret[column] += gain - sum(hers[row] * table[row][column] for row in rows)
    return history


def average(history, seat, choice):
    return sum(mixes[seat][choice] for mixes in history) / len(history)


# %%
history = learn(fight, 200)
lines = {
    "in this round": {n + 1: history[n][0]["deluxe"] for n in range(200)},
    "on average so far": {n: average(history[:n], 0, "deluxe") for n in range(1, 201)},
}
lesson.after_guess(1, line_chart(lines, "How often Mikan shows Deluxe", "round", percent=True))

# %% [markdown]
# The two chase each other round and round. But their **average** settles, at a pair of mixes where
# neither can gain by changing. That is an **equilibrium**, and this method is **regret matching**.
#
# ## 3. Fish or boot
#
# Back to the bluff. A fish is always worth a bet, so Mikan has two plans: to be honest with a boot,
# or to bluff. Kuro has two as well. Each entry averages over her catch.

# %%
fish, boot = Fraction(1, 3), Fraction(2, 3)
fishing = {
    "honest": {"fold": fish * 1 - boot * 1, "call": fish * 2 - boot * 1},
    "bluff": {"fold": fish * 1 + boot * 1, "call": fish * 2 - boot * 2},
}
bluffs.payoffs(fishing, "Mikan's gain, in chips")

# %% tags=["hide"]
lesson.predict(2)

# %% [markdown]
# `learn` needs no change. The engine's `lab.solve` also learns from regret, but it works from the
# game's rules and has never seen our table. Do the two agree?

# %%
history = learn(fishing, 20_000)

game = bluffs.FishOrBoot()
solution = lab.solve(game, iterations=1000)
check, bluff = solution.policy(after(game, "deal boot").view(0)).values()
fold, call = solution.policy(after(game, "deal boot; bet").view(1)).values()

rows = [
    ["Mikan bluffs", f"{average(history, 0, 'bluff'):.2f}", f"{bluff:.2f}"],
    ["Kuro calls", f"{average(history, 1, 'call'):.2f}", f"{call:.2f}"],
]
lesson.after_guess(2, table_of(["", "learn", "lab.solve"], rows))

# %% [markdown]
# ## 4. How exploitable are you?
#
# Suppose that you play both seats in turn, against a rival who knows your habits and makes the best
# reply. What the rival wins from you, on average in each hand, is your **exploitability**. Set the
# sliders to how *you* played at the top of the page. Then get it down to 0.


# %%
def exploit(bluff=Fraction(1, 2), call=Fraction(1, 2)):
    lost = lab.exploitability(game, bluffs.strategy(bluff, call))
    title = f"Exploitability, if you bluff {bluff} and call {call} of the time"
    return bar_chart({"chips lost in each hand": round(lost, 3)}, title, top=1)


sixths = [Fraction(n, 6) for n in range(7)]
explore(exploit, bluff=sixths, call=sixths)

# %% [markdown]
# At 0 you could publish your plan, and still nobody could beat you. The secret that matters is not
# the plan, but the roll of the die.
#
# ## Exercises
#
# Back after a break? Click here, and choose **Run → Run All Above Selected Cell** first.
#
# ### Small: regret
#
# `gains` says what each choice would have won, and you chose `played`. Return your regret for each
# choice. Keep the ones below zero.


# %% tags=["starter"]
def regrets(gains, played):
    regret = {}
    for choice in gains:
        regret[choice] = ...
    return regret


# %% tags=["check"]
bluffs.check_regrets(regrets)

# %% [markdown] tags=["hint"]
# What you really won is `gains[played]`.


# %% tags=["solution"]
def regrets(gains, played):
    return {choice: gains[choice] - gains[played] for choice in gains}


# %% tags=["wrong"]
def regrets(gains, played):
    return {choice: gains[played] - gains[choice] for choice in gains}


# %% tags=["wrong"]
def regrets(gains, played):
    return {choice: max(gains[choice] - gains[played], 0) for choice in gains}


# %% [markdown]
# ### Medium: the worst case
#
# Kuro knows Mikan's mix, `hers`, though not her roll of the die. He picks the column that is worst
# for her. What does she gain then, on average?


# %% tags=["starter"]
def worst_case(table, hers):
    columns = list(next(iter(table.values())))
    return ...


# %% tags=["check"]
bluffs.check_worst(worst_case)

# %% [markdown] tags=["hint"]
# For one column, add up `hers[row] * table[row][column]` over the rows. Then take a `min`.


# %% tags=["solution"]
def worst_case(table, hers):
    columns = list(next(iter(table.values())))
    return min(sum(hers[row] * table[row][column] for row in table) for column in columns)


# %% [markdown] tags=["why"]
# The order matters. A `min` *inside* the sum would be a Kuro who sees her card before he chooses.


# %% tags=["wrong"]
def worst_case(table, hers):
    return sum(hers[row] * min(table[row].values()) for row in table)


# %% [markdown]
# ### Open: a poker player
#
# In **Kuhn poker** each of two players stakes a chip, and is dealt the jack, the queen or the king.
# The first may bet one more chip, or check. After a check, the second may do the same. After a bet,
# the other must call or fold. Unless somebody folds, the higher card wins.
#
# Say how often you bet or call with each card. This honest plan is easy to beat. Get its
# exploitability **below 0.05**.

# %% tags=["starter"]
plan = {
    "bet first": {"jack": 0, "queen": 0, "king": 1},
    "bet after a check": {"jack": 0, "queen": 0, "king": 1},
    "call": {"jack": 0, "queen": 0, "king": 1},
}

# %% tags=["check"]
bluffs.check_poker(plan)

# %% [markdown] tags=["hint"]
# A rival can bet with anything, since you fold two cards in three. Which card could catch a bluff?

# %% [markdown] tags=["hint"]
# Bluff with the card that can never win otherwise. Change one number at a time.

# %% tags=["solution"]
plan = {
    "bet first": {"jack": 1 / 3, "queen": 0, "king": 1},
    "bet after a check": {"jack": 1 / 3, "queen": 0, "king": 1},
    "call": {"jack": 0, "queen": 1 / 2, "king": 1},
}

# %% [markdown] tags=["why"]
# Bluff with your *worst* card, and call with the middle one. To reach 0 with one row for calling,
# try never betting first at all. Programs that beat the best human poker players learn from regret
# too.

# %% tags=["wrong"]
plan = {key: dict.fromkeys(["jack", "queen", "king"], 0.5) for key in bluffs.SITUATIONS}

# %% tags=["wrong"]
plan = {"call": {"jack": 2}}

# %% [markdown]
# ## Solve your own game
#
# The solver needs only rules, so it can take the game that you wrote in
# [lesson 16](16_write_a_game.ipynb). This cell fetches `my_game` from that notebook, as you last
# saved it in this folder. Or paste your game's code in place of the cell.

# %%
my_game = baskets.your_game()

# %% [markdown]
# Guess first: whom does it favour, and is there a move that should never be made?
#
# Regret finds an equilibrium when there are two players, and one's gain is the other's loss. If
# your game is not like that, `lab.solve` says so, and `lab.equilibria` takes over.

# %%
try:
    answer = lab.solve(my_game)
except ValueError as refusal:
    print(refusal)
    answer = lab.equilibria(my_game)
answer

# %% [markdown]
# Here it is on the game's tree, with the chance of each move. Nodes that are joined look the same
# to the player who moves there: that is your secret.

# %%
plans = answer if isinstance(answer, lab.Equilibria) else [answer]
art.tree(my_game, solution=plans[0] if plans else None)

# %% [markdown]
# ## What to take away
#
# - Against somebody who knows your habits, the best plan can be a random one.
# - Do more of what you regret not doing, and your average play nears an equilibrium.
# - Exploitability measures a plan against its worst enemy, with no luck in the number.
#
# Next: [Two cats, one fish](18_two_cats_one_fish.ipynb).

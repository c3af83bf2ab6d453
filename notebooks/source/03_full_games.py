# %% [markdown]
# # Full games, played from cells
#
# Whatever you can click, you can type. Run the cells one by one (**Shift+Enter**), and watch this
# table follow along.

# %%
from tabletop import Match, Table, mia, neko
from tabletop.lessons import explore

game = neko.Game(players=2)
match = Match(game, seed=7, bots={1: game.default_bot})
Table(match)

# %% [markdown]
# ## Maigo-Neko, move by move
#
# A `Game` is the rules. A `Match` is one play of them: it rolls for chance and lets the bots move,
# until it is a person's turn. You are seat 0. Your **view** is all that you know:

# %%
view = match.state.view(0)
print(view.prompt())
print(*view.moves, sep=", ")

# %% [markdown]
# Play a move by its name. A walk is the cards first, and then one move for each step.

# %%
match.play("walk moderate")
match.play("step east")

# %% [markdown]
# An illegal move changes nothing. It raises `IllegalMove`, which names the rule.

# %%
from tabletop import IllegalMove

try:
    match.play("step west")
except IllegalMove as refusal:
    print(refusal)

# %% [markdown]
# Not sure what to do? Ask what the default bot would play in your place. `match.undo()` takes a
# move back.

# %%
advice = match.hint()
print(advice.move, "|", advice.why)

# %% [markdown]
# Take that advice every time, and the game plays itself to the end.

# %%
while match.state.to_move is not None:
    match.play(match.hint().move)
match

# %% [markdown]
# Everything that you saw is in your view's `events`, each with its rule's number. Here are the
# houses that you visited, and how the game ended:

# %%
for event in match.state.view(0).events:
    if event.rule == "N21" or (event.rule == "N18" and event.owner == 0):
        print(event.rule, event.tell(match.names))

# %% [markdown]
# ## A game is a list of moves
#
# Chance's moves are in the list too, so it is the whole game. Drag the slider to replay it.

# %%
print(f"{len(match.history)} moves, beginning:", ", ".join(map(str, match.history[:7])))


def replay(moves_made=match.length // 2):
    return match.state_at(moves_made).view(0)


explore(replay, moves_made=range(match.length + 1))

# %% [markdown]
# The same list makes the same game on any computer. That is all that `match.save("game.json")`
# writes and `Match.load("game.json")` reads. Give only the first few moves, and you have a **set
# position** to play on from.

# %%
again = Match(game, moves=match.history)
again.state == match.state

# %% [markdown]
# ## A bot of your own
#
# A bot is a function. It gets a view and a random number generator, and returns one of
# `view.moves`. This one takes its longest walk whenever it can, with no idea where it is going.


# %%
def restless(view, rng):
    walks = [move for move in view.moves if isinstance(move, neko.Walk)]
    return walks[-1] if walks else rng.choice(view.moves)


race = Match(game, seed=1, bots={0: restless, 1: game.default_bot}, names=["Restless", "Default"])
race.run()

# %% [markdown]
# One game proves nothing about a bot. [Write a bot](14_write_a_bot.ipynb) plays hundreds.
#
# ## MeowMeow Mia, move by move
#
# The same few words play the other game. You are the Policeman, and first you set the codes.

# %%
case = Match(mia.Game(players=5), seed=3, bots=dict.fromkeys(range(1, 5), mia.default_bot))
for code in ["east nod", "south clap", "west tap-foot", "north tug-ear"]:
    case.play(f"code {code}")
case.play("ask clockwise")
case.state.view(0)

# %% [markdown]
# The gang has hidden the contraband and answered your questions. Did your Agent make a gesture?
# `mia.contraband_beliefs` weighs up all that you have seen, so search the likeliest place.

# %%
from tabletop.art.mia import chances

beliefs = mia.contraband_beliefs(case.state.view(0), bots=case.bots)
case.play(f"search {max(beliefs, key=beliefs.get)}")
chances(beliefs, title="Where is the contraband?")

# %% [markdown]
# Play on to the end, and read the story of the game: its searches, its reveals and its result.

# %%
while case.state.to_move is not None:
    case.play(case.hint().move)

for event in case.state.view(0).events:
    if event.rule in ("M10", "M11", "M15", "M18", "M25"):
        print(event.rule, event.tell(case.names))

# %% [markdown]
# A seat's view never shows a secret, even at the end. To see everything, ask for it by name.

# %%
from tabletop import TRUTH

case.state.view(TRUTH)

# %% [markdown]
# Next: the course begins with [Rules are a machine](04_rules_are_a_machine.ipynb).

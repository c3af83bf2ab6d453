# %% [markdown]
# # The rules of Maigo-Neko
#
# You are a lost kitten who cannot remember what home looks like. Visit houses to jog your memory,
# and be the first one home. Run the cell (**Shift+Enter**) to try the four towns.

# %%
from tabletop import TRUTH, neko
from tabletop.art.neko import homes, picture
from tabletop.lessons import after, before_after, explore, neko_position, refused

explore(lambda layout: neko.Game(4, layout), layout=neko.LAYOUTS)

# %% [markdown]
# **The game in a minute.** Your home is described by three cards that you may not look at. On your
# turn you eat Food cards to walk, or forage for more cards. When you walk into a house that shares
# a feature with your home, your neighbour turns one of your three cards up. Stand in your home with
# all three face up, and you win. These are the cards that you can draw:

# %% tags=["hide"]
from tabletop.lessons.topics.deck import deck

deck()

# %% [markdown]
# Below, the real engine plays each numbered rule on a small position. Change a move and run the
# cell again: if it is illegal, you are told why. The game is by Shigehiro Ariizumi. Its rulebook
# leaves some things open, and **★ marks our own house rulings**.
#
# ## The town
#
# ### N1 Layout
#
# A town is four Empty Lots, face up, and twelve Area tiles, face down. Any shape will do if it is
# all in one piece. Write it in rows: `1` to `4` for the Lots, `#` for a tile and `.` for a gap.
# In this one Mikan, the ginger cat, walks straight from Lot 1 to Lot 4.

# %%
diamond = neko_position(layout="..##/.####/#142#/.#3##/..#")
before_after(diamond, "walk plain; step east", "N1", seat=0)

# %% [markdown]
# ### N2 Names
#
# A tile is named by its column and row, like `b1`. A spot adds a compass point, or `c` for the
# centre: `b1.se`. Most examples use this corner of the town, as Mikan sees it.

# %%
TILES = "b1=cross1 c1=fork1 a2=lane1 b2=cross2"


def corner(cats, *hands, **more):
    """A position in this corner: where the cats stand, and perhaps what each holds."""
    return neko_position(TILES, cats, hands, **more)


def show(state, script, rules, seat=0, crop="a1:c2", **more):
    """Play the script, and draw the corner before and after."""
    return before_after(state, script, rules, seat=seat, crop=crop, **more)


picture(corner("a1.c d1.c").view(0), board_only=True, graph=True, crop="a1:c2").scaled(1.6)

# %% [markdown]
# Mikan starts on `b1.w`. In a script, `step east east` is short for two steps.

# %%
show(corner("b1.w c1.s"), "walk moderate; step east east", "N2")

# %% [markdown]
# ### N3 ★ Streets, and N4 ★ Houses
#
# Tiles come in three kinds: a cross (`b1`), a fork (`c1`) and a winding lane (`a2`). One street is
# one step. A house is a spot like any other, so a cat can walk right through it.

# %%
show(corner("a2.w c1.s"), "walk plain moderate; step north east south", "N3 N4")

# %% [markdown]
# Every mix of shape, roof and garden stands exactly once in the town. One of these is your home.

# %%
homes(neko.HOUSES)

# %% [markdown]
# ### N5 Turning a tile
#
# Step onto a face-down tile and it turns up at once. Chance picks which tile it is, and which way
# round. Then the walk goes on.

# %%
show(corner("b2.e c1.e"), "walk moderate; step east; flip cross3 0; step east", "N5")

# %% [markdown]
# ### N6 ★ Around
#
# Some cards speak of the tiles *around* yours. Those are all its neighbours, diagonals included.
# The rings show where a Shortcut (N15) could take Mikan.

# %%
state = corner("b2.c b1.c", "shortcut")
around = [move.spot for move in state.moves() if isinstance(move, neko.Shortcut)]
show(state, "shortcut c1.c", "N6", highlight=around)

# %% [markdown]
# ### N7 Open streets
#
# A street is open unless it leads nowhere, or to the construction piece. ★ Cats never block the
# way: Mikan walks past Kuro, but must turn at the roadworks.

# %%
state = corner("a1.c b1.w", "deluxe", piece="b1.e")
show(state, "walk deluxe; step east east south", "N7")

# %% [markdown]
# ## Setting up
#
# ### N8 Players, and N9 House cards
#
# Three or four cats play, or ★ two. Each starts in a Lot, and is dealt a shape, a roof and a
# garden, face down. We peek here, but in a game **nobody sees them, their owner least of all**.

# %%
deal = "deal two-story red tree   one-story blue fence   two-story yellow tree"
show(neko.Game(players=3).start(), deal, "N8 N9", seat=TRUTH, crop=None)

# %% [markdown]
# ### N10 Action cards
#
# There are three families: **Food** to walk with, **Lucky** cards to play instead of a walk, and
# **Accidents** that happen at once. You start with two Plain and one Moderate.
# Used cards are dumped face up. When the stock runs out, they become the new stock.

# %%
whole_stock = " ".join(corner("b1.c c1.c").view(TRUTH).stock)
show(corner("b1.c c1.c", dumped=whole_stock), "forage; draw deluxe", "N10")

# %% [markdown]
# ### N11 Hand limit
#
# You may keep four cards. With more, you *trim*: dump cards of your choice until four are left.

# %%
state = corner("b1.c c1.c", "plain plain plain moderate")
show(state, "forage; draw deluxe; discard plain", "N11")

# %% [markdown]
# ## A turn
#
# ### N12 A turn
#
# Do exactly one thing: walk, play a Lucky card, or forage. Then the next cat has its turn.

# %%
show(corner("b1.c c1.c"), "walk plain; step west; forage; draw plain", "N12")

# %% [markdown]
# ### N13 Walk
#
# Eat any of your Food cards: Plain is 1 step, Moderate 2, Deluxe 3. Add them up, and take that
# many steps. You may never turn straight back.

# %%
state = corner("a1.c c1.c", "moderate deluxe")
show(state, "walk moderate deluxe; step east east south south south", "N13")

# %%
refused(state.play("walk deluxe").play("step east"), "step west")

# %% [markdown]
# ### N14 Every step is used
#
# You cannot stop early, so you may not enter a dead end that is too short. The ringed house is two
# steps from Mikan. With three steps to take, she has to go elsewhere.

# %%
state = corner("b1.c c1.c", "deluxe")
refused(state.play("walk deluxe"), "step north")

# %%
show(state, "walk deluxe; step south south south", "N14", highlight=["b1.nw"])

# %% [markdown]
# ### N15 Shortcut
#
# Hop to a white spot (not a house) on a face-up Area tile around yours.

# %%
show(corner("a1.c c1.c", "plain shortcut"), "shortcut b2.e", "N15")

# %% [markdown]
# ### N16 Truck
#
# Ride to ★ another Empty Lot, however far away.

# %%
show(corner("a2.c c1.c", "plain truck"), "truck d1.c", "N16", crop="a1:d2")

# %% [markdown]
# ### N17 Arriving
#
# Passing a cat is fine. *Stopping* on one starts a fight, which N28 settles.

# %%
show(corner("a1.c b1.c"), "walk moderate; step east east", "N17")

# %% [markdown]
# ### N18 Remembering
#
# This is the heart of the game. When your own walk ends in a house, the next player looks at your
# face-down cards and turns up **one** that matches the house. If several match, they choose.

# %%
show(corner("c1.w b2.c"), "walk plain; step south; disclose roof", "N18")

# %% [markdown]
# If none matches, they must say so. That sounds like bad luck, but it rules out a lot of houses.

# %%
show(corner("c1.e b2.c"), "walk plain; step north; disclose nothing", "N18")

# %% [markdown]
# ### N19 Mrs. Cat
#
# The kind lady gives you four draws. Accidents among them are dumped, and do no harm.

# %%
show(corner("b1.c c1.c", "mrs-cat"), "mrs-cat; draw plain dog deluxe shortcut", "N19")

# %% [markdown]
# ### N20 Forage
#
# Draw one card. Draw two if you are in a house, or in an Empty Lot with no cards. An Accident
# happens at once; of two different ones, you pick which.

# %%
state = corner("b1.se c1.c", "plain")
show(state, "forage; draw crow construction; accident construction; block c1.w", "N20")

# %% [markdown]
# ### N21 Winning
#
# At the end of any turn, a cat that stands in its home with all three cards face up wins, ★ even
# if it was chased there.

# %%
state = corner("c1.w b2.c", homes=["two-story red fence"], remembered=["two-story red"])
show(state, "walk plain; step south; disclose garden", "N21")

# %% [markdown]
# ## Accidents
#
# An Accident is mostly bad news for the *other* cats, because whoever draws it decides where it
# strikes.
#
# ### N22 Crow
#
# Pick another player. The Crow steals one of their cards, by chance.

# %%
show(corner("b1.c c1.c"), "forage; draw crow; crow 1; lose moderate", "N22")

# %% [markdown]
# ### N23 Mouse
#
# Pick another cat. It runs after the Mouse for three steps, and *you* choose the way.

# %%
show(corner("b2.c c1.w"), "forage; draw mouse; mouse 1; step west west north", "N23")

# %% [markdown]
# ### N24 Under Construction
#
# Put the construction piece on any free face-up spot. There is only one piece, so this also opens
# the spot where it stood.

# %%
show(corner("b2.c c1.c", piece="b2.n"), "forage; draw construction; block c1.w", "N24")

# %% [markdown]
# ### N25 Cat Meeting
#
# Every cat on a tile around yours comes to your tile, to a free spot that you pick. Nobody fights.

# %%
show(corner("b2.c c1.c a1.c"), "forage; draw meeting; gather 1 b2.e; gather 2 b2.w", "N25")

# %% [markdown]
# ### N26 Dog
#
# Put the Dog on any face-up spot. Every cat on that tile runs away from it, your own cat too.

# %%
show(corner("a2.c b1.e b1.s"), "forage; draw dog; dog b1.c from north", "N26")

# %% [markdown]
# ## Running and fighting
#
# ### N27 ★ Running
#
# A run is three steps, straight on where possible, and otherwise left or right. Only where both
# are open does the cat's owner choose, as Kuro does here. A dead end stops the run.

# %%
show(corner("b2.c c1.s"), "forage; draw dog; dog c1.s from south; step west", "N27")

# %% [markdown]
# ### N28 Fight
#
# The cat that arrives is the *visitor*, the other the *host*. Each picks a card in secret, and both
# cards are dumped. The higher number wins: ★ Plain 1, Moderate 2, Deluxe 3, Lucky cards 0. ★ The
# host wins a tie. A cat with no cards loses to a cat with any.

# %%
state = corner("b1.w b1.c", "plain plain deluxe")
fight = show(state, "walk plain; step east; show deluxe moderate", "N28")
fight

# %% [markdown]
# ### N29 Reward
#
# The winner draws a card, and draws again if it is an Accident. The same fight goes on:

# %%
reward = show(fight.state, "draw crow moderate", "N29")
reward

# %% [markdown]
# ### N30 Chase
#
# Then the winner picks a street, and the loser runs down it. If that run ends on another cat, the
# loser is in a new fight.

# %%
show(reward.state, "chase south", "N30")

# %% [markdown]
# ### N31 ★ The end of a brawl
#
# Poor Mikan has eaten her last card, and Kuro and Yuki stand just one run apart. They could bat her
# to and fro for ever. So after the sixth fight in a row, the loser goes back to where it all began.
# We join them in the fifth.

# %%
there_and_back = "draw plain; chase east; draw plain; chase west;"
state = corner("b1.w b1.c c1.c", "plain", "plain", "plain")
fifth_fight = after(state, "walk plain; step east;" + 2 * there_and_back)
show(fifth_fight, "draw plain; chase east; draw plain", "N31")

# %% [markdown]
# ## Who knows what
#
# ### N32 Who knows what
#
# Nearly everything is public. The secrets are the cards in a hand, a card picked for a fight, and
# the House cards. Here are the same two turns, first through Mikan's eyes and then through Kuro's.
# Notice that Kuro now knows all about Mikan's home, and she does not.

# %%
state, turns = corner("c1.w b2.c"), "walk plain; step south; disclose roof; forage; draw deluxe"
show(state, turns, "N32", seat=0)

# %%
show(state, turns, "N32", seat=1)

# %% [markdown]
# That is every rule. Now [play a game](00_start_here.ipynb), or read
# [the rules of MeowMeow Mia](02_rules_of_meowmeow_mia.ipynb).

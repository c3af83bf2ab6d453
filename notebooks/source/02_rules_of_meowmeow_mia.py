# %% [markdown]
# # The rules of MeowMeow Mia
#
# One of these smugglers is an undercover Agent. Run the cell (**Shift+Enter**), and look from
# each seat.

# %%
from tabletop import TRUTH, mia
from tabletop.art.mia import gesture_chart, picture, role_chart
from tabletop.lessons import after, before_after, explore, mia_position

hidden = mia_position("boss agent guard counselor", "hide west west north west")
explore(lambda seat: picture(hidden.view(seat)).scaled(0.76), seat=range(5))

# %% [markdown]
# **The game in a minute.** Each round the gang hides its contraband in one of four places. The
# Agent tries to signal that place to the Policeman with a secret gesture, and the Policeman
# searches. Three misses, and the gang wins. After every find the gang votes on who the mole is, and
# wins at once if it is right. The law needs three finds, with the Agent never unmasked.
#
# Below, the real engine plays each numbered rule on a small position. Change a move and run the
# cell again: if it is illegal, you are told why. The published game relies on real body language,
# so we have had to fill some gaps, and **★ marks our own house rulings**.
#
# ## Setting up
#
# ### M1 Roles, and M2 Sides
#
# Five to ten play. Seat 0 is the Policeman, face up; everyone else gets a tile face down. The
# **law** is the Policeman, the Agent and the Newsboy. The rest are the **Meowfia**. The **gang** is
# everyone who *seems* to be Meowfia, so the Agent is in it. We peek at the deal:

# %%
deal = "deal boss agent guard counselor mistress newsboy"
before_after(mia.Game(players=7).start(), deal, "M1 M2", seat=TRUTH)

# %%
role_chart()

# %% [markdown]
# ### M3 Locations, M4 ★ Gestures, and M5 Undercover connection
#
# There are four hiding places: east, south, west and north. The Policeman learns who the Agent is,
# and gives each place a gesture as its **code**. Only those two know the codes.

# %%
gesture_chart()

# %%
dealt = after(mia.Game(players=5), "deal boss agent guard counselor")
codes = "code east nod; code south clap; code west tap-foot; code north tug-ear"
coded = before_after(dealt, codes, "M3 M4 M5", seat=2)
coded

# %% [markdown]
# Most examples go on with this game. Tora is the Policeman, Mochi the Boss, **Kuro the Agent**,
# Yuki the Guard and Hana the Counselor.
#
# ## A round
#
# ### M6 Smuggling
#
# Each of the gang proposes a place, out of the Policeman's sight. ★ The most proposals wins, and
# chance breaks a tie.

# %%
smuggling = before_after(coded.state, "hide west west north north; pick west", "M6", seat=2)
smuggling

# %% [markdown]
# ### M7 Interrogation
#
# The Policeman picks a direction round the table, and asks every hidden player where the contraband
# is. They may lie, and they usually do.

# %%
script = "ask clockwise; answer east; pose still; fidget none; answer south"
questions = before_after(smuggling.state, script, "M7", seat=0)
questions

# %% [markdown]
# ### M8 ★ Posing
#
# After answering, a player keeps still or makes a gesture. Chance decides who notices: everybody,
# only the Policeman, or nobody. A **bold** gesture always reaches the Policeman, but the gang will
# probably see it too. A **subtle** one is safer, and may be missed.
#
# Those who keep still may **fidget** without meaning to, so a gesture is never proof. Here Kuro
# signals "west", and innocent Yuki happens to clap.

# %%
script = """
    pose tap-foot subtle; seen police
    answer north; pose still; fidget clap; seen all
    answer east; pose still; fidget none
"""
posing = before_after(questions.state, script, "M8", seat=0)
posing

# %% [markdown]
# ### M9 Search
#
# The Policeman opens one place. ★ Then everyone learns where the contraband was. Suppose that Tora
# pays no attention to the signal:

# %%
missed = before_after(posing.state, "search south", "M9", seat=0)
missed

# %% [markdown]
# ### M10 Smuggled
#
# A miss is a point for the Meowfia, and their third point wins. After a miss the Policeman may
# **reconnect**, once in a game: he meets the Agent again and sets new codes. If there is a Newsboy,
# that gives the Newsboy away.

# %%
codes = "code east clap; code south nod; code west rub-nose; code north shake-leg"
before_after(missed.state, f"reconnect; {codes}", "M10", seat=0)

# %% [markdown]
# ### M11 Bust, and M12 The ring
#
# Now go back, and let Tora follow the signal. A find is a point for the law, and the gang knows
# that somebody talked. At the first bust, the last player to be questioned gets the **ring**.

# %%
bust = before_after(posing.state, "search west", "M11 M12", seat=0)
bust

# %% [markdown]
# ## Flushing out the mole
#
# ### M13 Vote, and M15 Reveal
#
# Each of the gang names a hidden player in secret. The ring's vote counts one and a half. Whoever
# has the most is turned face up, and that tile's ability happens. Here it is two votes each, and
# the ring decides. (The script lists the ballots in seat order: `vote 2 3` is two of them.)

# %%
vote = before_after(bust.state, "vote 2 3 2 3", "M13 M15")
vote

# %% [markdown]
# ### M14 Run-off
#
# If several tie for the lead, everybody votes again among just those. That takes a larger gang, so
# here are six players, just after a bust.


# %%
def a_bust(gang, hidden):
    """A round in which everybody lies and keeps still, and the Policeman is lucky."""
    return f"hide {'west ' * gang}; ask clockwise; answer {'east ' * hidden}; search west;"


six = mia_position("boss agent guard counselor mistress", a_bust(5, 5))
before_after(six, "vote 3 3 1 1 4; vote 3 3 1 1 1", "M14")

# %% [markdown]
# ### M16 Restriction, and M17 Passing the ring
#
# After a vote, ★ the ring holder may bind one or two parts of the body for the next round. No
# gesture that needs them can be made, so a code may become useless. Then the ring goes to whoever
# was voted out. (First the unmasked Guard uses an ability, which M19 explains.)

# %%
before_after(vote.state.play("blind 1"), "restrict head right-foot", "M16 M17")

# %%
gesture_chart(restricted=["head", "right-foot"])

# %% [markdown]
# ## Abilities
#
# ### M18 Agent and Newsboy
#
# If the Agent is turned up, the Meowfia win at once.

# %%
before_after(bust.state, "vote 2 3 2 2", "M18")

# %% [markdown]
# If the Newsboy is turned up, he leaves the gang, and the Policeman can no longer reconnect.

# %%
seven = mia_position("boss agent guard counselor mistress newsboy", a_bust(6, 6))
before_after(seven, "vote 6 6 6 6 6 1", "M18")

# %% [markdown]
# ### M19 Guard
#
# The Guard blindfolds another of the gang, who takes no part in the next smuggling. A blindfolded
# Agent has nothing to signal.

# %%
before_after(vote.state, "blind 2; pass; hide north north north", "M19", seat=2)

# %% [markdown]
# ### M20 Boss
#
# ★ The Boss closes one of the places for good.

# %%
before_after(bust.state, "vote 3 1 1 1; close east", "M20")

# %% [markdown]
# ### M21 Mistress
#
# The Mistress gives a hidden player the Rose, and she alone sees their tile. If it is the Agent,
# she secretly changes sides.

# %%
before_after(six, "vote 5 5 5 5 1; rose 2", "M21", seat=5)

# %% [markdown]
# ### M22 Counselor
#
# Turning up the Counselor costs the gang dearly: in the next round the Policeman gets a second try.

# %%
script = "vote 4 4 4 1; pass; hide north north north north; ask clockwise; answer east east east"
before_after(after(bust.state, script), "search south north", "M22", seat=0)

# %% [markdown]
# ### M23 Killer
#
# The Killer may turn up one more hidden player, whose ability then happens too.

# %%
eight = mia_position("boss agent guard counselor mistress newsboy killer", a_bust(7, 7))
before_after(eight, "vote 7 7 7 7 7 7 1; expose 4", "M23")

# %% [markdown]
# ### M24 Bartender
#
# In this variant the Bartender replaces a Guard, and may secretly swap two hidden tiles without
# looking. ★ Your role goes with the tile, but your memories stay with you. Kuro is about to become
# a Boss who knows the codes, and nobody tells the Policeman.

# %%
bar = mia_position("boss agent bartender counselor", a_bust(4, 4) + "vote 3 3 1 3")
before_after(bar, "swap 1 2", "M24", seat=2)

# %% [markdown]
# ## The end
#
# ### M25 The last vote
#
# Even the third bust is followed by a vote. If the Agent is still hidden after that, the law wins.

# %%
script = "blind 1; pass;" + a_bust(3, 3) + "vote 4 4 4 1; pass;" + a_bust(4, 2)
before_after(after(vote.state, script), "vote 2 1 1 1", "M25")

# %% [markdown]
# ### M26 ★ In person
#
# At a real table, people do their own winking and fidgeting. With `in_person=True` the engine
# leaves out codes and poses, and one player hides the contraband for the whole gang.
# `mia.play(in_person=True)` makes the computer your moderator.

# %%
room = mia_position("boss agent guard counselor", in_person=True)
before_after(room, "hide west; ask clockwise; answer east north east south; search west", "M26")

# %% [markdown]
# ### M27 Who knows what
#
# You see your own tile, and every move that no rule hides from you. Here is the signal from M8
# again, through the eyes of Mochi the Boss. Mochi never saw Kuro's foot move, and has every reason
# to suspect poor Yuki.

# %%
script = "pose tap-foot subtle; seen police; answer north; pose still; fidget clap; seen all"
before_after(questions.state, script, "M27", seat=1)

# %% [markdown]
# That is every rule. Now [play a game](00_start_here.ipynb), or see
# [whole games played from cells](03_full_games.ipynb).

# %%
from tabletop import neko

neko.play()  # To start the game, click here and press Ctrl+Enter.

# %% [markdown]
# # Start here
#
# That is **Maigo-Neko**. You are Mikan, the ginger kitten, and you are lost. The three `?` cards
# beside your name describe your home, but you may not look at them.
#
# 1. **Walk.** Click Food cards in your hand, then a ringed spot. Or **Forage** for a card.
# 2. **Remember.** End a walk in a house. If it shares a feature with your home, one card turns up.
# 3. **Win.** Be the first to stand in your home with all three cards face up.
#
# Stuck? Press **Hint**. The table knows the rules, and tells you why whenever it says no.
# **Present** fills the screen, and **Teacher's tools** shows the game through other eyes.
#
# ## The other game: MeowMeow Mia
#
# You are the Policeman. A gang hides its contraband in one of four places, but one of them is your
# undercover Agent. Give each place a secret gesture, question the gang, watch the Agent, and
# search. Three finds win, unless the gang unmasks your Agent first.

# %%
from tabletop import mia

mia.play(players=7, seed=1)  # Take out the seed for a new deal. Try role="agent" too.

# %% [markdown]
# ## Where next
#
# - Every rule, with pictures: [Maigo-Neko](01_rules_of_maigo_neko.ipynb) and
#   [MeowMeow Mia](02_rules_of_meowmeow_mia.ipynb).
# - [Full games played from cells](03_full_games.ipynb), for those who would rather type.
# - The course. Each lesson stands alone and is planned for 45 minutes.
#
# | | lesson | the question |
# |--:|:--|:--|
# | 4 | [Rules are a machine](04_rules_are_a_machine.ipynb) | What is a game, to a computer? |
# | 5 | [The town is a graph](05_the_town_is_a_graph.ipynb) | Where can three steps take you? |
# | 6 | [Dog, Mouse and fights](06_dog_mouse_and_fights.ipynb) | Can a brawl last for ever? |
# | 7 | [Eighteen homes](07_eighteen_homes.ipynb) | What does "no match" tell you? |
# | 8 | [The neighbour is Monty Hall](08_the_neighbour_is_monty_hall.ipynb) | Who chose the clue? |
# | 9 | [Which house next?](09_which_house_next.ipynb) | Is a better clue worth the walk? |
# | 10 | [Who knows what?](10_who_knows_what.ipynb) | Which worlds can each seat rule out? |
# | 11 | [Signal or stay hidden](11_signal_or_stay_hidden.ipynb) | How bold should the Agent be? |
# | 12 | [The ring's half vote](12_the_rings_half_vote.ipynb) | Why does every vote end? |
# | 13 | [Is it fair?](13_is_it_fair.ipynb) | How many games make a number worth trusting? |
# | 14 | [Write a bot](14_write_a_bot.ipynb) | Can ten lines of yours beat the class? |
# | 15 | [Invent a card](15_invent_a_card.ipynb) | What does your card do to the game? |
# | 16 | [Write a game](16_write_a_game.ipynb) | Can a program find where a secret leaks? |
# | 17 | [Solve a bluff](17_solve_a_bluff.ipynb) | How often should you lie? |
# | 18 | [Two cats, one fish](18_two_cats_one_fish.ipynb) | Who gives way, and why go first? |
# | 19 | [Luck or mistake?](19_luck_or_mistake.ipynb) | Can the right move lose? |
#
# This is an unofficial teaching version of two published games: Maigo-Neko, by Shigehiro Ariizumi
# (2015), and MeowMeow Mia (2018).

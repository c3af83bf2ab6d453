# %% [markdown]
# # Lesson 16. Write a game
#
# Here is a very small game with a secret, and a mistake in it. Run the cell (click it, then
# **Shift+Enter**), and play.

# %%
from tabletop.lessons.activities.baskets import lesson

lesson.play()

# %%
# Today's tools. Run this cell, and then each one as you come to it.
from tabletop import kit, lab
from tabletop.examples import kuhn
from tabletop.lessons import after
from tabletop.lessons.topics import baskets

# %% [markdown]
# Today we write that game, mistake and all. Then we write a program that finds the mistake.
#
# ## 1. The rules
#
# A game is a row of **steps**. A step says what its player may do, in `moves`, and what that
# changes, in `play`. The `position` holds the whole truth.
#
# Kuro hides the fish. He is told where, and everybody else is told only that he hid it.

# %%
BASKETS = ["left", "middle", "right"]


class Hide(kit.Move):  # written `hide left`
    basket: str


class Hiding(kit.Decision):
    def moves(self, position):
        return [Hide(basket) for basket in BASKETS]

    def play(self, position, move):
        position.fish = move.basket
        secret = "{} hides the fish: " + move.basket + "."
        position.tell(secret, self.seat, only=[self.seat], others="{} hides the fish.")


# %% [markdown]
# Then Mikan picks a basket: one of the empty ones, or the one with the fish.


# %%
def picks(fish):
    return [basket for basket in BASKETS if basket != fish] + [fish]


class Pick(kit.Move):
    basket: str


class Picking(kit.Decision):
    def moves(self, position):
        return [Pick(basket) for basket in picks(position.fish)]

    def play(self, position, move):
        position.tell("{} opens the " + move.basket + " basket.", self.seat)
        position.finish([0] if move.basket == position.fish else [1])  # the winners


# %% [markdown]
# The game puts the steps in order. Mikan has seat 0, and Kuro seat 1. A player never gets the
# state, only a **view** of it.


# %%
class Baskets(kit.Game):
    def set_up(self, position):
        position.fish = None
        position.then(Hiding(1), Picking(0))


print(after(Baskets(), "hide middle").view(0))

# %% [markdown]
# ## 2. Every state
#
# The game is small enough to look at all of it.

# %% tags=["hide"]
lesson.predict(1)


# %%
def all_states(state, moves=""):
    """This state and every later one, each with the moves that lead there."""
    found = [(moves, state)]
    for move in state.moves():
        found += all_states(state.play(move), f"{moves}{move}; ")
    return found


lesson.after_guess(
    1, "\n".join(moves or "(the start)" for moves, _ in all_states(Baskets().start()))
)

# %% [markdown]
# ## 3. Finding the leak
#
# What *is* a leak? A player should know only what they have been told. So **if a seat was told the
# same things in two states, its two views must be the same.** If they differ in anything at all,
# that difference gives a secret away.


# %%
def leaks(game):
    first, found = {}, []
    for moves, state in all_states(game.start()):
        for seat in range(game.players):
            view = state.view(seat)
            told = (seat, *map(str, view.log))
            other_moves, other_view = first.setdefault(told, (moves, view))
            if view.moves != other_view.moves or view != other_view:
                found.append(f"Seat {seat} can tell [{other_moves}] from [{moves}]")
    return found


leaks(Baskets())

# %% [markdown]
# Mikan can tell where the fish is, before she has picked. The engine's own checker finds the same,
# and says what differs:

# %%
lab.check(Baskets())

# %% [markdown]
# Her moves are the right ones, but their *order* is not: the fish always comes last. Real programs
# leak like this too, by the length of a message or the time that an answer takes.
#
# `leaks` knows nothing about baskets. Try it on a second game: **Kuhn poker**, which has three
# cards and one bet. It is sound, until we put `card` among the things that every view shows.


# %%
class Marked(kuhn.Game):
    public, private = "stakes card", ""


for game in kuhn.Game(), Marked():
    ours, engines = len(leaks(game)), len(lab.check(game).faults)
    print(f"Showing {game.public}. Leaks, by us: {ours > 0}. By the engine: {engines > 0}.")

# %% tags=["hide"]
lesson.predict(2)

# %% [markdown]
# ## Exercises
#
# Back after a break? Click here, and choose **Run → Run All Above Selected Cell** first.
#
# ### Small: mend the leak
#
# Change `picks`, so that it gives nothing away.

# %% tags=["starter"]
BASKETS = ["left", "middle", "right"]


def picks(fish):
    return [basket for basket in BASKETS if basket != fish] + [fish]


# %% tags=["check"]
baskets.check_picks(picks)

# %% [markdown] tags=["hint"]
# Mikan may pick any basket, wherever the fish is. Does `picks` need to look at `fish` at all?

# %% tags=["solution"]
BASKETS = ["left", "middle", "right"]


def picks(fish):
    return BASKETS


# %% [markdown] tags=["why"]
# The safest way to keep a secret is never to read it. Shuffling would hide it too, but then the
# same moves would no longer give the same game.


# %% tags=["wrong"]
def picks(fish):
    return [fish] + [basket for basket in BASKETS if basket != fish]


# %% tags=["wrong"]
def picks(fish):
    return ["left", "right"]


# %% [markdown]
# ### Medium: Kuro lifts a lid
#
# Add a step. Mikan first *points* at a basket, `position.pointed`. Kuro must then lift the lid of
# an **empty** basket that she did **not** point at, for all to see. After that she picks.

# %% tags=["starter"]
from tabletop import kit


class Lift(kit.Move):
    basket: str


class Lifting(kit.Decision):
    def moves(self, position):
        return ...

    def play(self, position, move):
        position.tell(..., self.seat)


# %% tags=["check"]
baskets.check_lifting(Lifting)

# %% [markdown] tags=["hint"]
# Two baskets are ruled out, `position.fish` and `position.pointed`. Sometimes they are the same
# one.

# %% [markdown] tags=["hint"]
# The sentence needs a `{}` for Kuro's name, and must say which basket it was.

# %% tags=["solution"]
from tabletop import kit


class Lift(kit.Move):
    basket: str


class Lifting(kit.Decision):
    def moves(self, position):
        shut = position.fish, position.pointed
        return [Lift(basket) for basket in ["left", "middle", "right"] if basket not in shut]

    def play(self, position, move):
        position.tell("{} shows that the " + move.basket + " basket is empty.", self.seat)


# %% [markdown] tags=["why"]
# Kuro's moves depend on the fish, and that is no leak: he has been told where it is.


# %% tags=["wrong"]
class Lifting(kit.Decision):
    def moves(self, position):
        return [Lift(basket) for basket in BASKETS if basket != position.fish]

    def play(self, position, move):
        position.tell("{} lifts " + move.basket, self.seat)


# %% tags=["wrong"]
class Lifting(kit.Decision):
    def moves(self, position):
        return [Lift(it) for it in BASKETS if it not in (position.fish, position.pointed)]

    def play(self, position, move):
        position.tell("{} lifts " + move.basket + ", not " + position.fish, self.seat)


# %% tags=["wrong"]
class Lifting(kit.Decision):
    def moves(self, position):
        return [Lift(it) for it in BASKETS if it not in (position.fish, position.pointed)]

    def play(self, position, move):
        position.tell("{} lifts a lid.", self.seat)


# %% [markdown]
# ### Open: your own game
#
# Write a game for two with a secret in it, and no leak. Both must be able to win, and it should
# have 20 to 2,000 states. Start from a copy of the cells above. To play it against a bot, run
# `Table(my_game)` in a new cell, after `from tabletop import Table`.
#
# A step for luck is a `kit.Chance`, whose `moves` gives each outcome a weight: `{Hide("left"): 1,
# Hide("right"): 2}`.

# %% tags=["starter"]
from tabletop import kit

my_game = ...

# %% tags=["check"]
baskets.check_game(my_game)

# %% [markdown] tags=["hint"]
# Two players who choose "at the same time" are two steps, where the second player is not told the
# first one's move. Try: each holds up one to five fingers, and an even total wins for Mikan.

# %% tags=["solution"]
from tabletop import kit


class Hold(kit.Move):
    fingers: int


class Holding(kit.Decision):
    def moves(self, position):
        return [Hold(fingers) for fingers in range(1, 6)]

    def play(self, position, move):
        position.total += move.fingers
        secret = "{} holds up " + str(move.fingers) + "."
        position.tell(secret, self.seat, only=[self.seat], others="{} is ready.")
        if self.seat == 1:
            position.tell(f"The total is {position.total}.")
            position.finish([position.total % 2])


class Fingers(kit.Game):
    def set_up(self, position):
        position.total = 0
        position.then(Holding(0), Holding(1))


my_game = Fingers()

# %% [markdown] tags=["why"]
# Is it fair? Mikan wins 13 of the 25 endings, but Kuro need not choose at random.

# %% tags=["wrong"]
my_game = Baskets()

# %% tags=["wrong"]
my_game = Marked()

# %% tags=["wrong"]
my_game = kuhn.Game()

# %% [markdown]
# ## What to take away
#
# - A game is its steps: what may be done, what that changes, and who is told.
# - A leak is a view that depends on something that its seat was not told.
# - In a small game you need not hope that there is none. You can try every state.
#
# **Save this notebook.** The next lesson, [Solve a bluff](17_solve_a_bluff.ipynb), ends by solving
# your game and drawing it.

# %% [markdown]
# # Lesson 15. Invent a card
#
# The game is Maigo-Neko, a race home. A cat who forages may draw an **Accident**, which happens at
# once. Run the cell (click it, then **Shift+Enter**), and play.

# %%
from tabletop.lessons.activities.invention import lesson

lesson.play()

# %%
# Today's tools. Run this cell, and then each one as you come to it.
from statistics import mean, stdev

from tabletop import Match, Move, Table, lab, neko
from tabletop.lessons import bar_chart, before_after, neko_position
from tabletop.lessons.topics import invention

# %% [markdown]
# ## 1. Write it
#
# A card answers two questions. `moves`: what may the cat who drew it do? `play`: what does each of
# those moves change? Both are given the `position`, which is the whole truth about the game. The
# drawer is `self.seat`.


# %%
class Blow(Move):  # written `blow 1 a4.c`
    seat: int
    lot: str


class Gale(neko.NewAccident):
    """The drawer blows another cat to an Empty Lot."""

    exact = True  # our promise to the bots that it touches no secret

    def moves(self, position):
        lots = position.free(["a1.c", "d1.c", "a4.c", "d4.c"])  # the corners' centres
        return [Blow(cat, lot) for cat in position.others(self.seat) for lot in lots]

    def play(self, position, move):
        position.tell("{} calls up a gale.", self.seat)
        position.place_cat(move.seat, move.lot)


windy = neko.Game(players=2, own_rules=[Gale], deck={"gale": 8})

# %% tags=["hide"]
lesson.predict(1)

# %% [markdown]
# ## 2. Try it
#
# Do not wait for luck to draw your card. Set the scene, and play chance's move yourself.

# %%
scene = neko_position("b1=cross1", "a1.c b1.c", own_rules=[Gale], deck={"gale": 8})
before_after(scene, "forage; draw gale; blow 1 d1.c", crop="a1:d1")

# %% [markdown]
# Change the card, run its cell again, and play it yourself. A Gale is on top of the stock, so
# press **Forage**.

# %%
start = neko_position(own_rules=[Gale], deck={"gale": 8}, next_cards="gale")
Table(Match(start, seed=1, bots={1: "default"}), autosave=False, coach=False)

# %% [markdown]
# One scene cannot show that it *always* works. `lab.check` tries thousands of states, and looks for
# a crash, a dead end or a secret given away.

# %%
lab.check(windy, games=1)

# %% [markdown]
# ## 3. Measure it
#
# What does the card do to the game? Let two bots play, and count the turns. (A bot knows nothing of
# your card, so it picks among the card's moves at random.)


# %%
def lengths(game, games):
    bots = {0: "default", 1: "default"}
    return [Match(game, seed, bots).run().state.view(None).turns for seed in range(games)]


usual = invention.lengths(neko.Game(players=2), 50)  # the same, but it keeps them for the checks
print("The first ten games:", usual[:10])
print(f"The mean is {mean(usual):.1f} turns, and the spread {stdev(usual):.1f}.")

# %% [markdown]
# Games differ a lot. The **spread**, or standard deviation, says how far one game typically is from
# the mean. A mean of many games is steadier: nineteen times in twenty, it is within this **margin**
# of the true mean.


# %%
def margin(values):
    return 1.96 * stdev(values) / len(values) ** 0.5


print(f"Ours: {mean(usual) - margin(usual):.1f} to {mean(usual) + margin(usual):.1f}")
print("The engine's:", lab.mean_interval(usual))

# %% [markdown]
# That is why we play 50 games: we decided *beforehand* that a margin of about three and a half
# turns would do. If you keep adding games until you like the result, you will fool yourself.
#
# One more precaution. Any new card takes the place of a useful draw. So we also try a **control**:
# a card that does nothing, like the sugar pill in a medical trial.


# %%
class Calm(neko.NewAccident):
    """Nothing happens."""

    exact = True

    def proceed(self, position):  # for when there is nothing to choose
        position.tell("Not a leaf stirs.")


calm = neko.Game(players=2, own_rules=[Calm], deck={"calm": 8})

# %% tags=["hide"]
lesson.predict(2)

# %%
runs = {"usual": usual, "Calms": lengths(calm, 50), "Gales": lengths(windy, 50)}


def compare(name, other):
    gap = mean(runs[name]) - mean(runs[other])
    doubt = (margin(runs[name]) ** 2 + margin(runs[other]) ** 2) ** 0.5
    verdict = "a real change" if abs(gap) > doubt else "it could be luck"
    return f"{name} against {other}: {gap:+.1f} turns, give or take {doubt:.1f}: {verdict}"


chart = bar_chart({name: lab.mean_interval(runs[name]) for name in runs}, "Turns in a game")
pairs = [("Gales", "usual"), ("Calms", "usual"), ("Gales", "Calms")]
lesson.after_guess(2, chart, *[compare(*pair) for pair in pairs])

# %% [markdown]
# Only the comparison with the control is about the *wind*. "It could be luck" does not mean that
# nothing changed: only that any change is too small for these games to show.
#
# ## Exercises
#
# Back after a break? Click here, and choose **Run → Run All Above Selected Cell** first.
#
# ### Small: how many games?
#
# Turn `margin` round. Given the spread, how many games make the margin no bigger than you want?

# %% tags=["starter"]
import math


def games_needed(spread, margin):
    return ...


# %% tags=["check"]
invention.check_games(games_needed)

# %% [markdown] tags=["hint"]
# Solve `margin = 1.96 * spread / games ** 0.5` for `games`. `math.ceil` rounds up.

# %% tags=["solution"]
import math


def games_needed(spread, margin):
    return math.ceil((1.96 * spread / margin) ** 2)


# %% tags=["wrong"]
def games_needed(spread, margin):
    return round((1.96 * spread / margin) ** 2)


# %% tags=["wrong"]
def games_needed(spread, margin):
    return math.ceil(1.96 * spread / margin)


# %% [markdown]
# ### Medium: musical chairs
#
# Finish this card. `position.cats[seat]` is the spot where a cat stands.

# %% tags=["starter"]
from tabletop import Move, neko


class Trade(Move):
    seat: int


class Chairs(neko.NewAccident):
    """The drawer trades places with any other cat."""

    exact = True

    def moves(self, position):
        return ...

    def play(self, position, move):
        position.place_cat(self.seat, ...)
        position.place_cat(move.seat, ...)


# %% tags=["check"]
invention.check_chairs(Chairs)

# %% [markdown] tags=["hint"]
# There is one `Trade` for each of `position.others(self.seat)`.

# %% [markdown] tags=["hint"]
# Once the first cat has moved, its old spot is forgotten. Note both spots before you move either.

# %% tags=["solution"]
from tabletop import Move, neko


class Trade(Move):
    seat: int


class Chairs(neko.NewAccident):
    """The drawer trades places with any other cat."""

    exact = True

    def moves(self, position):
        return [Trade(cat) for cat in position.others(self.seat)]

    def play(self, position, move):
        mine, theirs = position.cats[self.seat], position.cats[move.seat]
        position.place_cat(self.seat, theirs)
        position.place_cat(move.seat, mine)


# %% [markdown] tags=["why"]
# Now play with it, in a new cell: `from tabletop import Table`, and then
# `Table(neko.Game(own_rules=[Chairs], deck={"chairs": 4}))`.


# %% tags=["wrong"]
class Chairs(neko.NewAccident):
    """It forgets the drawer's spot."""

    def moves(self, position):
        return [Trade(cat) for cat in position.others(self.seat)]

    def play(self, position, move):
        position.place_cat(self.seat, position.cats[move.seat])
        position.place_cat(move.seat, position.cats[self.seat])


# %% [markdown]
# ### Open: a quicker game
#
# The bell rings too soon. Invent a card that makes the game for two **clearly shorter**, with up to
# eight copies in the deck. The check plays 90 games with it, and 90 without. To play it yourself,
# against a bot, run `Table(Match(house, bots={1: "default"}))` in a new cell.
#
# | to | write |
# |---|---|
# | move a cat to a spot that is free | `position.place_cat(seat, spot)` |
# | find the face-up houses, as `{spot: house}` | `position.town.houses` |
# | find a cat's true home | `position.home(seat)` |
# | get a clue about `it` | `position.then(neko.steps.Disclosing(1 - seat, seat, it))` |
# | name a house, as that `it` | `neko.House("two-story", "red", "tree")` |

# %% tags=["starter"]
from tabletop import neko


class Mine(neko.NewAccident):
    """Write its rule here."""

    def proceed(self, position):
        position.tell("Nothing happens yet.")


house = ...  # neko.Game(players=2, own_rules=[Mine], deck={"mine": 8})

# %% tags=["check"]
invention.check_quicker(house)

# %% [markdown] tags=["hint"]
# To win, a cat needs three clues, and then to be at home. Which of those takes the most turns?

# %% tags=["solution"]
from tabletop import neko


class Postcards(neko.NewAccident):
    """The drawer gets a clue about each of three houses, without going there."""

    def proceed(self, position):
        pictured = "one-story yellow tree", "two-story blue fence", "two-story red flowerbed"
        if None in position.disclosed[self.seat]:  # some card is still face down
            houses = [neko.House(*name.split()) for name in pictured]
            position.then(*[neko.steps.Disclosing(1 - self.seat, self.seat, it) for it in houses])


house = neko.Game(players=2, own_rules=[Postcards], deck={"postcards": 8})

# %% [markdown] tags=["why"]
# A card must earn back the draw that it wastes, so a gentle one makes the game *longer*. Try yours
# with one copy. Can 90 games still see the change?

# %% tags=["wrong"]
house = calm

# %% tags=["wrong"]
house = neko.Game(players=2, hand_limit=8)

# %% [markdown]
# ## What to take away
#
# - A rule is two functions: what may be done, and what it changes.
# - Decide how many games to play before you look at the result.
# - To learn what a change does, compare it with a control.
#
# Next: [Write a game](16_write_a_game.ipynb).

# %% [markdown]
# # Lesson 18. Two cats, one fish
#
# Mikan and Kuro eye one fish. Each may **wait** or **pounce**, and they choose at the same moment.
# Run the cell (click it, then **Shift+Enter**), and play.

# %% tags=["secret"]
from tabletop import Match
from tabletop.examples import chicken
from tabletop.lessons import Moment, play

your_rounds = []


def house_cat(view, rng):
    """A bot with made-up habits: it is rather bold, and mostly gives way to a pounce."""
    wait, pounce = view.moves
    odds = 0.5
    if view.game.in_turn:
        has_pounced = any("pounce" in event.tell(view.game.names) for event in view.events)
        odds = 0.75 if view.seat == 0 else 0.15 if has_pounced else 0.9
    return pounce if rng.random() < odds else wait


def against_kuro(game, task, question):
    """A table at which each try is one round, and is kept in `your_rounds`."""

    def ending(played):
        if played.state.to_move is not None:
            return None
        your_rounds.append(Match(game, bots={1: house_cat}, moves=played.moves))
        scores = [it.state.payoffs[0] for it in your_rounds if it.game == game]
        return (
            f"Round {len(scores)}: you get {scores[-1]:g}, which makes {sum(scores):g} in all. "
            f"Try again, for ten rounds. **{question}**"
        )

    return play(Moment(task, [game.start()], ending, {1: house_cat}))


against_kuro(
    chicken.Game(),
    "**You are Mikan.** Two cats who wait share the fish, for 2 each. One who pounces alone gets "
    "all 4. If both pounce, the fish is lost and the claws come out: each loses 4.",
    "Is there a best choice?",
)

# %%
# Today's tools. Run this cell, and then each one as you come to it.
from fractions import Fraction

from tabletop import art, lab
from tabletop.examples import chicken
from tabletop.lessons import after_guess, line_chart, predict

# %% [markdown]
# This game is called **chicken**. What is good for one cat need not be bad for the other, so nobody
# "wins": each just wants as much as it can get.
#
# ## 1. An experiment
#
# Data first, and theory afterwards. **On your own,** play ten rounds above, and run the next two
# cells as they are. **With a class,** the teacher sets `with_a_class = True`, on a computer with
# Python. Everybody joins by phone, and the second cell starts ten rounds, each with a stranger.

# %%
with_a_class = False

game, room = chicken.Game(), None
if with_a_class:
    from tabletop import Room

    room = Room(game)
room

# %%
if room:
    room.experiment(rounds=10, matching="strangers", game=game)

# %% [markdown]
# ## 2. Best responses
#
# The whole game is a **table of payoffs**. For each pair of choices, it has what Mikan gets and
# what Kuro gets. A cat's **best response** is the choice that pays it most, given the other's.

# %%
CHOICES = ["wait", "pounce"]
payoffs = {
    ("wait", "wait"): (2, 2),
    ("wait", "pounce"): (0, 4),
    ("pounce", "wait"): (4, 0),
    ("pounce", "pounce"): (-4, -4),
}


def her_best(his):
    return max(CHOICES, key=lambda hers: payoffs[hers, his][0])


def his_best(hers):
    return max(CHOICES, key=lambda his: payoffs[hers, his][1])


# %%
predict(
    "Afterwards each cat asks: *given what the other did, would I choose the same again?* In how "
    "many of the four endings do both say yes?",
    [0, 1, 2, 4],
    sum(it.is_pure for it in lab.equilibria(game)),
    "They are the two in which one cat pounces and the other waits. Sharing is fair, but it does "
    "not last: each cat sees that a pounce would have paid 4.",
    number=1,
)

# %% [markdown]
# A pair of choices that are best responses *to each other* is a **Nash equilibrium**. Try every
# pair. The engine does the same, and marks each best response.

# %%
stable = [(hers, his) for hers, his in payoffs if hers == her_best(his) and his == his_best(hers)]
after_guess(1, stable, lab.payoff_table(game))

# %% [markdown]
# ## 3. One more equilibrium
#
# Each cat likes the equilibrium in which *it* pounces, and strangers have no way to agree on one.
# So Mikan cannot be sure of Kuro. Say that he pounces at some `rate`. Each of her choices is then
# worth an average.


# %%
def worth(hers, rate):
    return rate * payoffs[hers, "pounce"][0] + (1 - rate) * payoffs[hers, "wait"][0]


# %% tags=["secret"]
[mixed] = [it for it in lab.equilibria(game) if not it.is_pure]
predict(
    "Against a timid Kuro she should pounce, and against a bold one she should wait. At what rate "
    "of pouncing does he leave her with nothing to choose between them?",
    ["1/4", "1/3", "1/2", "2/3"],
    list(mixed.policy(game.start().view(0)).values())[1],
    f"Then either choice is worth {mixed.payoffs[0]} to her.",
    number=2,
)

# %%
rates = [Fraction(n, 12) for n in range(13)]
lines = {f"she {hers}s": {float(rate): worth(hers, rate) for rate in rates} for hers in CHOICES}
[even] = [rate for rate in rates if worth("wait", rate) == worth("pounce", rate)]
chart = line_chart(lines, f"Mikan's average payoff. The lines cross at {even}", "Kuro's rate")
after_guess(2, chart, lab.equilibria(game))

# %% [markdown]
# Where the lines cross, anything is a best response, even a roll of a die. If *both* cats pounce at
# that rate, neither can gain by changing. That is a **mixed equilibrium**. Notice what sets Kuro's
# rate: not his own payoffs, but hers. And compare what it pays with what sharing would.
#
# ## 4. Meet your data
#
# Now set the theory beside what really happened. The folded cell fetches the class's rounds, or
# else yours. If nobody has played, it uses pretend students, whose habits we made up.

# %% tags=["hide"]
import random

from tabletop import Match


def pretend_class(game, students=24, rounds=10):
    rng = random.Random(0)
    for number in range(1, rounds + 1):
        order = rng.sample(range(students), students)
        for table, pair in enumerate(zip(order[::2], order[1::2], strict=True), 1):
            match = Match(game, rng.randrange(10**6), {0: house_cat, 1: house_cat}).run()
            for seat, move in enumerate(match.history):
                seen = number, table, pair[seat], match.state_at(seat).view(seat), move
                yield lab.Observation(*seen, match.state.payoffs, is_pretend=True)


def results(game):
    """What the class did in this game, or else what you did, or else a pretend class."""
    if not room:
        return lab.class_play([it for it in your_rounds if it.game == game] or pretend_class(game))
    if (latest := room.results()).game != game:
        raise ValueError("The class's latest experiment was another game. Try room.results(1).")
    return latest


# %%
at_once = results(game)
after_guess(2, at_once.plot("Choices"), at_once.plot("Rounds"))

# %% [markdown]
# Which of the three equilibria is nearest? Does the interval rule any out? Find your rate of
# pouncing on the chart of section 3: what would a cat who knew it do? (If you played alone, Kuro
# was a bot, and his moves are not counted.)
#
# ## 5. Mikan moves first
#
# Change one thing. Mikan chooses first, and Kuro **sees her choice** before he makes his.

# %% tags=["secret"]
predict(
    "The payoffs are the same, and Kuro now knows more than he did. If both play their best, what "
    "do Mikan and Kuro get?",
    ["0 and 4", "4/3 and 4/3", "2 and 2", "4 and 0"],
    " and ".join(map(str, lab.solve(chicken.Game(in_turn=True)).payoffs)),
    "Knowing more has *hurt* Kuro. Once she has pounced she cannot take it back, and he knows it.",
    number=3,
)

# %% [markdown]
# Play ten rounds of this game too: at the table, or as a class.

# %%
in_turn = chicken.Game(in_turn=True)
if room:
    room.experiment(rounds=10, matching="strangers", game=in_turn)

against_kuro(in_turn, "**You are Mikan, and Kuro will see your choice.**", "What has changed?")

# %% [markdown]
# To solve it, start at the end. Kuro will make his best response to whatever he sees, and Mikan can
# work that out before she moves. This is **backward induction**.

# %%
first = max(CHOICES, key=lambda hers: payoffs[hers, his_best(hers)][0])
story = first, his_best(first)
after_guess(3, story, art.tree(game), art.tree(in_turn, solution=lab.solve(in_turn)))

# %% [markdown]
# The two trees have the same branches and the same payoffs. But in the first, Kuro's two nodes are
# joined: he cannot tell them apart, so he must do the same at both. That is all that "at the same
# moment" means.
#
# Kuro might growl beforehand: *"I shall pounce, whatever you do."* If Mikan believes him she waits,
# and that is an equilibrium too. But if she did pounce, he would not want to keep his word. An
# equilibrium with no such empty threat in it is **subgame perfect**. Did Kuro give way to you?

# %%
after_guess(3, lab.equilibria(in_turn), results(in_turn).plot("Tree"))

# %% [markdown]
# ## Exercises
#
# Back after a break? Click here, and choose **Run → Run All Above Selected Cell** first.
#
# ### Small: every best response
#
# `his_best` gives one choice, even if two are as good. Return a list of *all* of Kuro's best
# responses to `hers`, in any table.


# %% tags=["starter"]
def best_responses(table, hers):
    gets = {his: table[row, his][1] for row, his in table if row == hers}
    return ...


# %% tags=["secret"]
import random
from itertools import product

from tabletop.lessons import Wrong, exercise, table_of


@exercise("Every best response")
def check_responses(best_responses):
    rows, columns, luck = ["wait", "pounce"], ["wait", "pounce", "hiss"], random.Random(18)
    ways = list(product(rows, columns))
    tables = [{way: (luck.randint(-2, 2), luck.randint(-2, 2)) for way in ways} for _ in range(12)]
    for table in tables + random.choices(tables, k=24):
        for hers in rows:
            most = max(table[hers, his][1] for his in columns)
            wanted = [his for his in columns if table[hers, his][1] == most]
            got = best_responses(dict(table), hers)
            if not isinstance(got, list | tuple | set) or sorted(map(str, got)) != sorted(wanted):
                cells = [[f"Mikan: {row}", *(table[row, his] for his in columns)] for row in rows]
                raise Wrong(
                    f"In this table Kuro's best responses to `{hers!r}` are `{wanted}`, but you "
                    f"have `{got!r:.80}`.",
                    table_of(["", *(f"Kuro: {his}" for his in columns)], cells),
                )
    return "It finds them all, ties included."


# %% tags=["check"]
check_responses(best_responses)

# %% [markdown] tags=["hint"]
# The most that he can get is `max(gets.values())`. Keep each choice that gets that much.


# %% tags=["solution"]
def best_responses(table, hers):
    gets = {his: table[row, his][1] for row, his in table if row == hers}
    return [his for his in gets if gets[his] == max(gets.values())]


# %% [markdown] tags=["why"]
# Ties matter: a mixed equilibrium is made of them.


# %% tags=["wrong"]
def best_responses(table, hers):
    gets = {his: table[row, his][1] for row, his in table if row == hers}
    return [max(gets, key=gets.get)]


# %% tags=["wrong"]
def best_responses(table, hers):
    gets = {his: table[row, his][0] for row, his in table if row == hers}
    return [his for his in gets if gets[his] == max(gets.values())]


# %% [markdown]
# ### Medium: sharper claws
#
# Now the fish is worth `fish`, and half of that if it is shared. When both pounce, each loses
# `scratch`. How often does a cat pounce in the mixed equilibrium? Work it out on paper first.


# %% tags=["starter"]
def pounce_rate(fish, scratch):
    return ...


# %% tags=["secret"]
import random
from numbers import Real

from tabletop.lessons import Wrong, exercise


@exercise("Sharper claws")
def check_rate(pounce_rate):
    cases = [(4, 4), (4, 1), (2, 9), (10, 3), (6, 12)]
    for fish, scratch in cases + random.choices(cases, k=24):
        rate = pounce_rate(fish, scratch)
        told = f"With a fish of {fish} and a scratch of {scratch}, you have `{rate!r:.40}`."
        if not isinstance(rate, Real) or not 0 <= rate <= 1:
            raise Wrong(f"{told} A rate is a number from 0 to 1.")
        waiting, pouncing = (1 - rate) * fish / 2, (1 - rate) * fish - rate * scratch
        if rate == 1 or abs(waiting - pouncing) > 1e-9:
            raise Wrong(
                f"{told} Against that rate, waiting is worth {float(waiting):.4g} and pouncing "
                f"{float(pouncing):.4g}. They should be equal."
            )
    return "At your rate, the other cat has nothing to choose between waiting and pouncing."


# %% tags=["check"]
check_rate(pounce_rate)

# %% [markdown] tags=["hint"]
# Against a rate `p`, waiting is worth `(1 - p) * fish / 2`. What is pouncing worth?

# %% [markdown] tags=["hint"]
# Make the two equal, and solve for `p`. With 4 and 4, you should get the rate of section 3.


# %% tags=["solution"]
def pounce_rate(fish, scratch):
    return fish / (fish + 2 * scratch)


# %% [markdown] tags=["why"]
# Now work out what each cat gets, `(1 - p) * fish / 2`, for a scratch of 4 and for one of 40.
# Sharper claws leave both cats *better* off, because they so seldom use them.


# %% tags=["wrong"]
def pounce_rate(fish, scratch):
    return fish / (fish + scratch)


# %% tags=["wrong"]
def pounce_rate(fish, scratch):
    return 1 / 3


# %% [markdown]
# ### Open: a threat that she believes
#
# Mikan still moves first. Change the table so that **Kuro ends up with the whole fish** when both
# play their best. You may not touch her payoffs, and you may only *lower* his. Leave neither cat
# with a tie. What could a real cat, or a firm, do to make such a change?

# %% tags=["starter"]
threat = {
    ("wait", "wait"): (2, 2),
    ("wait", "pounce"): (0, 4),
    ("pounce", "wait"): (4, 0),
    ("pounce", "pounce"): (-4, -4),
}

# %% tags=["secret"]
from tabletop import kit
from tabletop.examples import chicken
from tabletop.lessons import Wrong, exercise


@exercise("A threat that she believes")
def check_threat(threat):
    usual = chicken.Game().payoffs
    try:
        table = kit.matrix(threat).payoffs
    except ValueError as error:
        raise Wrong(f"That is not a table of payoffs. {error}") from None
    if table.keys() != usual.keys():
        raise Wrong("Keep the four endings that the game has, and change only their numbers.")
    for way, (hers, his) in usual.items():
        if table[way][0] != hers or table[way][1] > his:
            raise Wrong(f"In `{way}`, Mikan must still get {hers}, and Kuro at most {his}.")
    ends = []
    for hers in "wait", "pounce":
        if table[hers, "wait"][1] == table[hers, "pounce"][1]:
            raise Wrong(f"If she {hers}s, Kuro has a tie, so she cannot tell what he will do.")
        ends.append(max((hers, "wait"), (hers, "pounce"), key=lambda way: table[way][1]))
    end = max(ends, key=lambda way: table[way][0])
    told = " ".join(f"If she {hers}s, he {his}s." for hers, his in ends)
    told += f" So she {end[0]}s, and he gets {table[end][1]}."
    if table[end][1] < 4:
        raise Wrong(told)
    return f"{told} He has gained by making things worse for himself."


# %% tags=["check"]
check_threat(threat)

# %% [markdown] tags=["hint"]
# She pounces because she knows that he will then give way. What would stop him from giving way?

# %% tags=["solution"]
threat = {
    ("wait", "wait"): (2, 2),
    ("wait", "pounce"): (0, 4),
    ("pounce", "wait"): (4, -5),
    ("pounce", "pounce"): (-4, -4),
}

# %% [markdown] tags=["why"]
# Kuro boasts to the whole street that he never backs down. Now giving way would cost him more than
# a scratch, so his threat is real, and he never has to carry it out. That is a **commitment**. It
# works only if Mikan knows of it.

# %% tags=["wrong"]
threat = payoffs | {("pounce", "pounce"): (-4, 1)}

# %% tags=["wrong"]
threat = payoffs | {("pounce", "wait"): (4, -4)}

# %% tags=["wrong"]
threat = payoffs | {("pounce", "wait"): (-1, 0)}

# %% [markdown]
# ## What to take away
#
# - In an equilibrium, each choice is a best response to the other. It need not be fair, or good.
# - A game can have several, and then theory alone does not say which one people will play.
# - Moving first can be worth more than knowing more. A threat counts only if you mean it.
#
# Next: [Luck or mistake?](19_luck_or_mistake.ipynb)

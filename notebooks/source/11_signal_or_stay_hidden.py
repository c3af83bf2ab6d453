# %% [markdown]
# # Lesson 8. Signal or stay hidden
#
# You are an undercover Agent. One nod tells Tora the Policeman where the gang hid its fish, but the
# gang is watching too. Run the cell (**Shift+Enter**) and drag the slider. How bold would you be?

# %%
from tabletop import mia
from tabletop.lessons import explore, line_chart, mia_position, predict, say
from tabletop.lessons.topics import signals

explore(signals.channel_picture, boldness=signals.LEVELS)

# %% [markdown]
# The game is MeowMeow Mia. Each round a gang of four hides fish in one of four places, and Tora
# searches one. The Agent is one of the four. He and Tora share a secret code: a gesture for each
# place, such as a nod for east.
#
# - If Tora finds the fish, that is a **bust**, and the gang votes to unmask one of its members.
# - The law wins with three busts. The gang wins with three misses, or by unmasking the Agent.
#
# So a silent Agent is useless, and an obvious one is caught. We measure his style by **boldness**:
# at 0 he keeps still, at 0.5 he makes the code subtly, and at 1 boldly. In between, he tosses a
# coin between the two nearest styles.
#
# ## 1. A noisy channel
#
# What you send is not always what arrives. Here the Agent nods subtly, and the engine's
# chance player decides who noticed:

# %%
asked = mia_position("boss guard counselor agent", "hide east east east east; ask anticlockwise")
nodded = asked.play("answer south").play("pose nod subtle")
{str(move): str(chance) for move, chance in nodded.chances().items()}

# %% [markdown]
# That noise *loses* messages. A second kind *invents* them: a cat who tries to keep still may
# **fidget**, making any of the twelve gestures by accident. A fidget is noticed like a subtle
# gesture, and nobody can tell the two apart. (These odds are our house rules, standing in for real
# body language.)
#
# To read a noisy message we need **Bayes' rule**. For each thing that might be true, multiply how
# likely it was beforehand (the *prior*) by how likely it makes what you saw (the *likelihood*).
# Then scale the products so that they add up to 1. That gives the *posterior*.
#
# Say that Tora sees his Agent nod. If the fish is in the east, the nod could be on purpose or by
# accident. If it is anywhere else, it can only be an accident. Those are the likelihoods:

# %%
from fractions import Fraction

half_hearted = signals.channel(0.25)  # he signals in half of all rounds
on_purpose = half_hearted["signal, all"] + half_hearted["signal, police"]
by_accident = (half_hearted["fidget, all"] + half_hearted["fidget, police"]) / len(mia.GESTURES)

places = dict.fromkeys(mia.LOCATIONS, Fraction(1, 4))
nod = {place: by_accident + (on_purpose if place == "east" else 0) for place in places}
{place: str(likelihood) for place, likelihood in nod.items()}

# %% tags=["hide"]
sure = nod["east"] / sum(nod.values())
predict(
    "Tora's Agent signals in only half of all rounds, and may fidget in the others. Tora sees him "
    "nod, the code for east. How likely is it that the fish is in the east?",
    ["25%", "50%", "67%", "89%", "100%"],
    f"{float(sure):.0%}",
    f"It is {sure}. Fidgets are common, but they are spread over {len(mia.GESTURES)} gestures, so "
    "an accidental *nod* is rare.",
    show=signals.bayes_table(places, nod, "Tora sees a nod. Where is the fish?"),
)

# %% [markdown]
# ## 2. The gang is listening too
#
# Tora knows whom to watch, and what each gesture means. The gang knows neither. But it can use the
# same rule on a different question: *who* is the Agent? Say that Kuro is seen to gesture, and the
# other three seem still. We take the side of an onlooker, who starts by suspecting all four alike.

# %%
cats = dict.fromkeys(["Mochi", "Kuro", "Yuki", "Hana"], Fraction(1, 4))


def only_kuro_moves(boldness):
    """For each cat: if that cat is the Agent, how likely is what we saw?"""
    agent, innocent = signals.seen_by_gang(boldness), signals.seen_by_gang(0)
    if_kuro = agent * (1 - innocent) ** 3  # the Agent moved, and three innocents did not
    if_another = innocent * (1 - agent) * (1 - innocent) ** 2  # Kuro only fidgeted
    return {cat: if_kuro if cat == "Kuro" else if_another for cat in cats}


# %% tags=["hide"]
subtle, bold = only_kuro_moves(0.5), only_kuro_moves(1)
predict(
    f"The gang sees a subtle Agent gesture {signals.seen_by_gang(0.5)} of the time, and an "
    f"innocent cat {signals.seen_by_gang(0)} of the time. Only Kuro was seen to move. "
    "How likely is he to be the Agent?",
    ["25%", "44%", "67%", "89%"],
    f"{float(subtle['Kuro'] / sum(subtle.values())):.0%}",
    "He is the prime suspect, and still more likely innocent than not. The fidgets that trouble "
    f"Tora are the Agent's cover. If Agents were bold, it would be "
    f"{float(bold['Kuro'] / sum(bold.values())):.0%}.",
    show=signals.bayes_table(cats, subtle, "Only Kuro moves. Who is the Agent?"),
)

# %% [markdown]
# One round is weak evidence, but each posterior is the next round's prior. Here is how suspicion
# grows if the gang knows the Agent's style and just counts gestures, with nobody voted out.

# %%
signals.suspicion_chart()

# %% [markdown]
# ## 3. Best responses
#
# A subtle Agent is barely noticed, and a bold one soon is. But the bold one never leaves Tora
# guessing. So how bold *should* he be? Shrink the game to a one-round **duel**, small enough to
# solve exactly:
#
# 1. If the code gets through, Tora finds the fish. Otherwise he has to guess.
# 2. The gang accuses its likeliest suspect, by Bayes' rule, using the boldness that it *expects*.
# 3. The Agent wins if the fish is found and somebody else is accused.
#
# The best choice against a given opponent is called a **best response**.

# %% tags=["hide"]
naive = {style: signals.duel(level, expects=0) for level, style in signals.STYLES.items()}
predict(
    "This gang expects a silent Agent. What is his best response?",
    naive,
    max(naive, key=naive.get),
    "To this gang every gesture is a fidget, so it accuses at random and signals cost nothing. "
    + " ".join(f"{style.capitalize()} wins {float(p):.0%}." for style, p in naive.items()),
)

# %% [markdown]
# But gangs learn. The gang below expects a bold Agent. Change what it expects, and watch the orange
# bar: the best response.

# %%
explore(signals.duel_chart, gang_expects=signals.LEVELS)

# %% [markdown]
# Only the far left of the slider is different. A gang that expects any signalling at all does the
# same thing: it accuses somebody who moved.
#
# There is no best boldness, only a best boldness *against somebody*. When the gang expects just
# what the Agent does, and he still has no wish to change, neither side can gain by moving. That is
# an **equilibrium**. Can you find one with the slider?
#
# ## 4. Does it hold in the real game?
#
# The duel leaves out a lot: later rounds, split votes, the gang's special powers. So let bots play
# whole games, with six players. These results are simulated, so each line has a band: its 95%
# interval. (The cell takes a few seconds.)

# %%
adapted = {b: signals.law_wins(b, expects=b, games=110) for b in (0, 0.5, 1)}
fooled = {b: signals.law_wins(b, expects=0, games=30) for b in (0.5, 1)}
fooled[0] = adapted[0]  # a gang that expects silence is right about a silent Agent

lines = {"the gang expects silence": fooled, "the gang knows his boldness": adapted}
line_chart(lines, "Whole games among bots", "boldness", "the law wins", percent=True)


# %% tags=["hide"]
def verdict(one, other):
    apart = one.low > other.high or other.low > one.high
    return "Those intervals do not overlap." if apart else "Those overlap, so play more to be sure."


say(
    f"- **Being expected.** A bold Agent wins {fooled[1]} against the fooled gang, and "
    f"{adapted[1]} against the one that knows. {verdict(fooled[1], adapted[1])}\n"
    f"- **Subtle or bold?** Against the gang that knows, subtle wins {adapted[0.5]}, to bold's "
    f"{adapted[1]}. {verdict(adapted[0.5], adapted[1])}\n"
    f"- **Subtle or silent?** Silence wins {adapted[0]}. {verdict(adapted[0.5], adapted[0])}",
    "Three dots cannot say just where the peak is. Raise `games`, or add a boldness, to see more.",
)

# %% [markdown]
# ## Exercises
#
# ### Small: Bayes' rule
#
# `prior` and `likelihood` each give a number for every suspect. Return the posterior. Replace the
# `...`, then run both cells.


# %% tags=["starter"]
def update(prior, likelihood):
    products = {cat: prior[cat] * likelihood[cat] for cat in prior}
    return ...


# %% tags=["check"]
signals.check_update(update)

# %% [markdown] tags=["hint"]
# Somebody is the Agent, so the answers must add up to 1. What should each product be divided by?


# %% tags=["solution"]
def update(prior, likelihood):
    products = {cat: prior[cat] * likelihood[cat] for cat in prior}
    return {cat: products[cat] / sum(products.values()) for cat in prior}


# %% tags=["wrong"]
def update(prior, likelihood):
    return {cat: prior[cat] * likelihood[cat] for cat in prior}


# %% tags=["wrong"]
def update(prior, likelihood):
    return {cat: likelihood[cat] / sum(likelihood.values()) for cat in prior}


# %% [markdown]
# ### Medium: let the gang adapt
#
# The gang starts out expecting silence. The Agent finds his best boldness, the gang comes to expect
# that, he responds again, and so on. Return each new boldness that he takes up, until he has no
# wish to change. `signals.duel(boldness, expects, game)` is his chance of winning. The check tries
# other house rules too, so pass `game` along.


# %% tags=["starter"]
def best_boldness(expects, game):
    return ...  # one of signals.LEVELS


def arms_race(game):
    expects, history = 0, []
    while best_boldness(expects, game) != expects:
        expects = ...
        history.append(expects)
    return history


# %% tags=["check"]
signals.check_race(arms_race)

# %% [markdown] tags=["hint"]
# `max(signals.LEVELS, key=f)` gives the level for which `f(level)` is largest.

# %% [markdown] tags=["hint"]
# "The gang adapts" is one assignment: what it expects becomes what he does.


# %% tags=["solution"]
def best_boldness(expects, game):
    return max(signals.LEVELS, key=lambda boldness: signals.duel(boldness, expects, game))


def arms_race(game):
    expects, history = 0, []
    while best_boldness(expects, game) != expects:
        expects = best_boldness(expects, game)
        history.append(expects)
    return history


# %% [markdown] tags=["why"]
# He turns bold, the gang catches on, and he retreats to subtle. There it rests: an equilibrium. Not
# every game settles like this. Try the same reasoning on rock, paper, scissors.


# %% tags=["wrong"]
def arms_race(game):
    return [best_boldness(0, game)]


# %% tags=["wrong"]
def arms_race(game):
    return [1, 0.5]


# %% tags=["wrong"]
def arms_race(game):
    return [max(signals.LEVELS, key=lambda boldness: signals.duel(boldness, boldness, game))]


# %% [markdown]
# ### Open: make boldness pay
#
# Now you design the game. Change the odds so that **bold is the best response even when the gang
# expects it**. One condition: the gang must still see a bold gesture more often than a subtle one.
# Each row of odds gives the chances of being seen by all, by Tora alone and by nobody. It must add
# up to 1. What is the smallest change that works?

# %% tags=["starter"]
house = mia.Game(
    players=5,
    subtle_odds=("1/4", "1/2", "1/4"),
    bold_odds=("3/4", "1/4", "0"),
    fidget_odds="1/2",
)

# %% tags=["check"]
signals.check_house(house)

# %% [markdown] tags=["hint"]
# Which of the three outcomes does the Agent like best? Which style gets more of it just now?

# %% tags=["solution"]
house = mia.Game(
    players=5,
    subtle_odds=("1/4", "1/8", "5/8"),
    bold_odds=("3/4", "1/4", "0"),
    fidget_odds="1/2",
)

# %% [markdown] tags=["why"]
# Subtlety was never good because it is quiet. It was good because it so often reaches *Tora alone*.
# Take that away, and it is mostly a way of not being heard. Can more fidgeting do the job instead?

# %% tags=["wrong"]
house = mia.Game(players=5, fidget_odds="0")

# %% tags=["wrong"]
house = mia.Game(players=5, subtle_odds=("3/4", "1/4", "0"), bold_odds=("1/4", "1/2", "1/4"))

# %% [markdown]
# ## What to take away
#
# - Bayes' rule reads a noisy message: prior times likelihood, scaled to add up to 1.
# - Noise has two faces. It blurs your message, and it hides that you sent one.
# - A strategy is only best against some opponent. Ask what happens once they adapt.
#
# Next: [The ring's half vote](12_the_rings_half_vote.ipynb).

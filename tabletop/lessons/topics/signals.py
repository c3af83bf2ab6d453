"""Signal or stay hidden: a noisy channel, Bayes' rule and best responses.

The exact sums are for a simpler game than the bots play: the gang sees who gestures and nothing
else, and everybody but the Agent keeps still. The odds are the engine's.
"""

from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import cache
from math import comb
from typing import Any

from tabletop import lab, mia
from tabletop.art import Picture, palette
from tabletop.art.mia.figures import figure
from tabletop.art.pictures import on_paper
from tabletop.art.scene import Nodes, Text, group, rect
from tabletop.lessons import Wrong, bar_chart, exercise, table_of
from tabletop.lessons.exercises import brief, collected, is_near, with_repeats
from tabletop.mia.parts import ONLOOKERS
from tabletop.mia.reasoning.likelihoods import normalised
from tabletop.mia.reasoning.model import gesturing

GAME = mia.Game(players=5)
LEVELS = (0, 0.25, 0.5, 0.75, 1)
STYLES = {0: "silent", 0.5: "subtle", 1: "bold"}

_BANDS = {
    "signal, all": ("code, seen by all", palette.RED),
    "signal, police": ("code, seen by Tora alone", palette.BLUE),
    "fidget, all": ("fidget, seen by all", palette.PINK),
    "fidget, police": ("fidget, seen by Tora alone", palette.SKY),
    "nothing": ("nothing noticed", palette.SAND),
}


@cache
def channel(boldness: float, game: mia.Game = GAME) -> Mapping[str, Fraction]:
    """The odds of each result of one pose: a signal or a fidget and who notices, or "nothing"."""
    odds = dict.fromkeys(_BANDS, Fraction(0))
    for pose, share in gesturing(["nod"], boldness).items():
        made = Fraction(1) if pose.manner else Fraction(game.fidget_odds)
        noticing = game.bold_odds if pose.manner == "bold" else game.subtle_odds
        for by, chance in zip(ONLOOKERS[:2], noticing, strict=False):
            band = f"{'signal' if pose.manner else 'fidget'}, {by}"
            odds[band] += Fraction(share) * made * Fraction(chance)
    return odds | {"nothing": 1 - sum(odds.values(), Fraction(0))}


def seen_by_gang(boldness: float, game: mia.Game = GAME) -> Fraction:
    """The chance that the gang sees this cat gesture. An innocent cat has a boldness of 0.

    >>> [str(seen_by_gang(boldness)) for boldness in STYLES]
    ['1/8', '1/4', '3/4']
    """
    return channel(boldness, game)["signal, all"] + channel(boldness, game)["fidget, all"]


def channel_picture(boldness: float = 0.5) -> Picture:
    """A picture of what becomes of the Agent's pose, above what becomes of an innocent cat's."""
    parts: list[Nodes] = []
    told = []
    for row, (who, level) in enumerate([("The Agent", boldness), ("An innocent cat", 0)]):
        x, y, odds = 110.0, 116 * row, channel(level)
        heard = odds["signal, all"] + odds["signal, police"]
        words = f"{who}: the gang sees a gesture {seen_by_gang(level)} of the time."
        if row == 0:
            words += f" Tora gets the code {heard} of the time."
        cat = figure(2 - row, "nod" if level else None)
        parts += [
            group(cat, x=48, y=y + 52, scale=0.52),
            Text(x, y + 14, words, 15, anchor="start"),
        ]
        for band, chance in odds.items():
            if chance:
                width, fill = 740 * float(chance), _BANDS[band][1]
                ink = palette.WHITE if band.startswith("signal") else palette.INK
                parts.append(rect(x, y + 32, width, 56, fill, palette.PAPER, 2))
                parts.append(Text(x + width / 2, y + 60, str(chance), 15, ink, bold=True))
                x += width
        shares = ", ".join(f"{_BANDS[band][0]} {p}" for band, p in odds.items() if p)
        told.append(f"{words} In full: {shares}.")
    for n, (label, fill) in enumerate(_BANDS.values()):
        x, y = 110 + 270 * (n // 2), 232 + 24 * (n % 2)
        parts += [rect(x, y - 9, 18, 18, fill), Text(x + 26, y, label, 15, anchor="start")]
    style = f" ({STYLES[boldness]})" if boldness in STYLES else ""
    title = f"One round at boldness {boldness:g}{style}"
    return on_paper(parts, 860, 266, title, "\n".join([title, *told]))


def bayes_table(prior: Mapping[str, Any], likelihood: Mapping[str, Any], title: str) -> Picture:
    """Bayes' rule as a table, with a row for each suspect."""
    weights = {name: prior[name] * likelihood[name] for name in prior}
    rows = [
        (name, prior[name], likelihood[name], weights[name], share, f"{float(share):.0%}")
        for name, share in normalised(weights).items()
    ]
    return table_of(["if it is", "prior", "likelihood", "product", "posterior", ""], rows, title)


def _busts(boldness: float, game: mia.Game) -> tuple[Fraction, Fraction]:
    """The chances of a bust with the Agent seen to gesture, and of one with him not seen to."""
    odds, guess = channel(boldness, game), Fraction(1, len(mia.LOCATIONS))
    return (
        odds["signal, all"] + guess * odds["fidget, all"],
        odds["signal, police"] + guess * (odds["fidget, police"] + odds["nothing"]),
    )


@cache
def duel(boldness: float, expects: float, game: mia.Game = GAME) -> Fraction:
    """The exact chance that, in one round, the fish is found and the Agent is not the one accused.

    The gang accuses its likeliest suspect, believing that the Agent's boldness is `expects`. It
    draws lots among equals.

    >>> duel(1, expects=0)
    Fraction(3, 4)
    """
    fidgets, others = seen_by_gang(0, game), len(game.tiles) - 1
    seen, unseen = _busts(expects, game)
    lean = seen * (1 - fidgets) - unseen * fidgets  # above 0, a gesture counts against a cat
    wins = Fraction(0)
    for moved, bust in zip((True, False), _busts(boldness, game), strict=True):
        for movers in range(others + 1):
            chance = comb(others, movers) * fidgets**movers * (1 - fidgets) ** (others - movers)
            scores = [lean * moved, *[lean] * movers, *[Fraction(0)] * (others - movers)]
            accused = Fraction(scores[0] == max(scores), scores.count(max(scores)))
            wins += bust * chance * (1 - accused)
    return wins


def duel_chart(gang_expects: float = 1, game: mia.Game = GAME) -> Picture:
    """A chart of the Agent's chance in the `duel`, at each level of boldness."""
    wins = {f"boldness {level:g}": float(duel(level, gang_expects, game)) for level in LEVELS}
    title = f"The Agent's chance, if the gang expects {gang_expects:g}"
    return bar_chart(wins, title, [name for name in wins if wins[name] == max(wins.values())], 1)


@cache
def law_wins(boldness: float, expects: float, games: int) -> lab.Estimate:
    """The law's win rate in six-player games among bots, on the same deals for any boldness."""
    bot = mia.make_bot(boldness, expects)
    return lab.league(mia.Game(6), bot, games, workers=1, progress=False).rate(seat=0)


@exercise("Bayes' rule")
def check_update(update: Callable[..., Any]) -> str:
    cats, half, third = GAME.names[1:], Fraction(1, 2), Fraction(1, 3)
    cases = [
        ([half / 2] * 4, [half / 4, 3 * half / 2, half / 4, half / 4]),
        ([half, third, third / 2, Fraction(0)], [half / 4, half / 2, half, half]),
    ]
    for priors, likelihoods in with_repeats(cases):
        prior, likelihood = (dict(zip(cats, row, strict=True)) for row in (priors, likelihoods))
        got = update(dict(prior), dict(likelihood))
        if not isinstance(got, Mapping):
            numbers = collected(got, "a number for each suspect", "`update`")
            got = dict(zip(cats, numbers, strict=False))
        total = sum(prior[cat] * likelihood[cat] for cat in cats)
        for cat in cats:
            wanted = prior[cat] * likelihood[cat] / total
            if cat not in got:
                raise Wrong(f"Your answer, `{brief(got)}`, has no number for {cat}.")
            if not is_near(value := got[cat], wanted):
                raise Wrong(
                    f"Here {cat}'s posterior is `{wanted}`, but you have `{brief(value)}`.",
                    bayes_table(prior, likelihood, "The case that was tried"),
                )
    return "It works from an even start, and from an uneven one."


_HOUSES = {
    "With the usual odds": GAME,
    "If subtle gestures mostly go unseen": mia.Game(5, subtle_odds=("1/10", "1/10", "4/5")),
    "If half of all bold gestures go unseen": mia.Game(5, bold_odds=("1/2", "0", "1/2")),
}


@exercise("Let the gang adapt")
def check_race(arms_race: Callable[[mia.Game], Any]) -> str:
    for case, game in with_repeats(_HOUSES.items()):
        got = collected(arms_race(game), "a list of boldnesses", case)
        expects: float = 0
        for step in range(len(LEVELS)):
            best = max(LEVELS, key=lambda level: duel(level, expects, game))
            wanted = [] if best == expects else [best]
            if got[step : step + 1] != wanted:
                then = f"should be {best:g}" if wanted else "should not be there: nothing changes"
                raise Wrong(
                    f"{case}, you have `{brief(got)}`. Against a gang that expects {expects:g}, "
                    f"the best boldness is {best:g}. So item {step + 1} {then}.",
                    duel_chart(expects, game),
                )
            if not wanted:
                break
            expects = best
    return f"With the usual odds it goes {brief(list(arms_race(GAME)))}, and there it rests."


@exercise("Make boldness pay")
def check_house(house: Any) -> str:
    if not isinstance(house, mia.Game):
        raise Wrong(f"`house` should be a `mia.Game`, but you have `{brief(house)}`.")
    subtle, bold = Fraction(house.subtle_odds[0]), Fraction(house.bold_odds[0])
    if subtle >= bold:
        raise Wrong(
            f"The gang sees a subtle gesture {subtle} of the time, and a bold one {bold}. "
            "Bold must stay the more visible."
        )
    rival = max(LEVELS[:-1], key=lambda level: duel(level, 1, house))
    stays, leaves = (float(duel(level, 1, house)) for level in (1, rival))
    if stays <= leaves:
        raise Wrong(
            f"Against a gang that expects it, boldness 1 wins {stays:.1%}. The Agent does as well "
            f"or better at boldness {rival:g}, with {leaves:.1%}.",
            duel_chart(1, house),
        )
    places = next(n for n in range(1, 17) if f"{stays:.{n}%}" != f"{leaves:.{n}%}")
    return (
        f"Though the gang expects it, bold wins {stays:.{places}%}, and the next best "
        f"{leaves:.{places}%}."
    )

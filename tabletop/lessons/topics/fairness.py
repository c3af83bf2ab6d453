"""Is it fair? Exact answers against simulation."""

import random
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import cache
from itertools import product
from typing import Any

from tabletop import lab, mia
from tabletop.art import Picture, palette
from tabletop.art.pictures import on_paper
from tabletop.art.scene import Nodes, Text, circle, line
from tabletop.lessons import Wrong, exercise, line_chart
from tabletop.lessons.exercises import brief, is_near
from tabletop.mia.parts import SCORE_TO_WIN

GUESS = Fraction(1, len(mia.LOCATIONS))
SIZES = (10, 30, 100, 300, 1000, 3000, 10_000)
SUMMED_ROLES = ("agent", "boss", "guard", "counselor")
"""The tiles whose abilities `exactly` knows."""


def _race(rng: random.Random, goal: int) -> bool:
    """Whether a guessing Policeman wins a race to `goal`, played out to its greatest length."""
    return sum(rng.random() < float(GUESS) for _ in range(2 * goal - 1)) >= goal


@cache
def _races(luck: int) -> list[bool]:
    rng = random.Random(luck)
    return [_race(rng, SCORE_TO_WIN) for _ in range(SIZES[-1])]


def narrowing(games: int = 100, luck: int = 1) -> Picture:
    """A chart of the win rate of a guessing Policeman, as the games pile up."""
    results, stride = _races(luck), max(1, games // 50)
    rates = {n: lab.wilson(sum(results[:n]), n) for n in range(stride, games + 1, stride)}
    shown = {n: rate for n, rate in rates.items() if n >= min(10, games / 2)}
    title = f"After {games:,} games, Tora has won {rates[games]}"
    lines = {"his win rate so far, in its 95% interval": shown}
    return line_chart(lines, title, "games played", "Tora wins", percent=True, top=0.5).scaled(0.95)


def race_chance(finds: int, misses: int, p: Fraction = GUESS) -> Fraction:
    """The chance of this many finds before this many misses.

    >>> race_chance(3, 3)
    Fraction(53, 512)
    """
    return sum((_chance(story, p) for story in _stories(finds, misses) if story[-1] == "F"), 0 * p)


def _stories(finds: int, misses: int, so_far: str = "") -> Iterator[str]:
    if so_far.count("F") == finds or so_far.count("M") == misses:
        yield so_far
    else:
        for letter in "FM":
            yield from _stories(finds, misses, so_far + letter)


def _chance(story: str, p: Fraction) -> Fraction:
    return p ** story.count("F") * (1 - p) ** story.count("M")


def tree(finds: int, misses: int, p: Fraction = GUESS) -> Picture:
    """A picture of every way that a race can go, with the chance of each ending."""
    stories = list(_stories(finds, misses))
    stride, pitch = 520 / (finds + misses - 1), 44

    def place(story: str) -> tuple[float, float]:
        rows = [n for n, ending in enumerate(stories) if ending.startswith(story)]
        return 8 + stride * len(story), pitch * ((rows[0] + rows[-1]) / 2 + 0.5)

    edges: list[Nodes] = []
    words: list[Nodes] = [circle(*place(""), 6, palette.INK)]
    for story in sorted({ending[:n] for ending in stories for n in range(1, len(ending) + 1)}):
        (x0, y0), (x, y), found = place(story[:-1]), place(story), story[-1] == "F"
        colour, label = (palette.BLUE, f"find {p}") if found else (palette.RED, f"miss {1 - p}")
        edges += [line([(x0, y0), (x, y)], colour, 2), circle(x, y, 5, colour)]
        clear = (y0 + y) / 2 + (-13 if found else 13)
        words.append(Text((x0 + x) / 2, clear, label, 14, colour, halo=palette.PAPER))
        if story in stories:
            ending = f"{story}: {_chance(story, p)}, Tora {'wins' if found else 'loses'}"
            words.append(Text(x + 12, y, ending, 15, anchor="start", bold=found))
    title = f"Tora needs {finds} (F for find) before the gang gets {misses} (M for miss)"
    told = ", ".join(f"{story} {_chance(story, p)}" for story in stories)
    alt = f"A tree of races. {title}. The endings and their chances: {told}."
    return on_paper([edges, words], 770, pitch * len(stories), title, alt)


def experiments(count: int, games: int, goal: int) -> list[lab.Estimate]:
    """The intervals from `count` separate experiments."""
    rng = random.Random(0)
    return [lab.wilson(sum(_race(rng, goal) for _ in range(games)), games) for _ in range(count)]


def nets(estimates: Sequence[lab.Estimate], truth: Fraction | float) -> Picture:
    """A picture of intervals side by side. Those that miss the truth are red and thick."""
    top, pitch = max(each.high for each in estimates), 700 / len(estimates)

    def y(rate: float) -> float:
        return 220 * (1 - rate / top)

    parts: list[Nodes] = []
    for n, each in enumerate(estimates):
        x, caught = 50 + pitch * n, each.covers(float(truth))
        colour, width = (palette.BLUE, 2) if caught else (palette.RED, 5)
        parts.append(line([(x, y(each.low)), (x, y(each.high))], colour, width))
    level = y(float(truth))
    parts += [
        line([(44, level), (754, level)], width=2),
        Text(760, level, str(truth), 15, anchor="start"),
    ]
    parts += [Text(38, y(n / 10), f"{10 * n}%", anchor="end") for n in range(int(10 * top) + 1)]
    missed = sum(not each.covers(float(truth)) for each in estimates)
    title = f"{len(estimates)} intervals, of which {missed} miss the exact answer"
    return on_paper(parts, 805, 226, title, f"Upright bars across a line at {truth}. {title}.")


def exactly(game: mia.Game) -> Fraction:
    """The chance that Tora wins if everybody plays at random, and he never passes up a search.

    Raises ValueError if the game has a role that is not one of the `SUMMED_ROLES`.
    """
    if others := sorted(set(game.tiles) - set(SUMMED_ROLES)):
        raise ValueError(f"The exact sum does not cover the {others[0].capitalize()}'s ability.")

    @cache
    def onward(
        hidden: tuple[str, ...], busts: int, misses: int, places: int, tries: int
    ) -> Fraction:
        if misses == SCORE_TO_WIN:
            return Fraction(0)
        if busts + 1 == SCORE_TO_WIN:
            after_bust = 1 - Fraction(game.final_vote, len(hidden))
        else:  # the vote is blind, so it turns up any hidden tile as likely as another
            after_bust = Fraction(0)
            for n, role in enumerate(hidden):
                if role != "agent":
                    rest, left = hidden[:n] + hidden[n + 1 :], places - (role == "boss")
                    then = onward(rest, busts + 1, misses, left, 1 + (role == "counselor"))
                    after_bust += then / len(hidden)
        find = Fraction(tries, places)
        return find * after_bust + (1 - find) * onward(hidden, busts, misses + 1, places, 1)

    return onward(game.tiles, 0, 0, len(mia.LOCATIONS), 1)


@exercise("One story")
def check_story(story_chance: Callable[[str, Fraction], Any]) -> str:
    stories = ["".join(letters) for n in (2, 3, 5) for letters in product("MF", repeat=n)]
    for p, story in product((GUESS, Fraction(1, 3)), stories):
        if not is_near(got := story_chance(story, p), _chance(story, p)):
            steps = " × ".join(str(_chance(letter, p)) for letter in story)
            raise Wrong(
                f'With `p` = {p}, the story `"{story}"` has the chance {steps} = '
                f"`{_chance(story, p)}`, but you have `{brief(got)}`."
            )
    return f"It fits {len(stories)} stories, with four hiding places and with three."


@exercise("Three finds before three misses")
def check_race(wins: Callable[[int, int, Fraction], Any]) -> str:
    races = sorted(product(range(1, 5), repeat=2), key=sum)  # the smallest counterexample first
    for p, (finds, misses) in product((GUESS, Fraction(1, 3)), races):
        wanted = race_chance(finds, misses, p)
        if not is_near(got := wins(finds, misses, p), wanted):
            raise Wrong(
                f"`wins({finds}, {misses}, {p})` should be `{wanted}`, the sum of the endings "
                f"where Tora wins. You have `{brief(got)}`.",
                tree(finds, misses, p) if finds + misses <= 6 else None,
            )
    exact = race_chance(SCORE_TO_WIN, SCORE_TO_WIN)
    return f"It is exactly **{exact}**, or {float(exact):.2%}. Compare the simulation."


@exercise("A house rule")
def check_house(house: Any) -> str:
    if not isinstance(house, mia.Game):
        raise Wrong(f"`house` should be a `mia.Game`, but you have `{brief(house)}`.")
    try:
        exact = exactly(house)
    except ValueError as error:
        raise Wrong(f"{error} Use only {', '.join(SUMMED_ROLES)}.") from None
    target = race_chance(SCORE_TO_WIN, SCORE_TO_WIN)
    if exact <= target:
        raise Wrong(
            f"A guessing Tora wins {float(exact):.2%} of your games, by the exact sum. "
            f"You need more than {float(target):.2%}."
        )
    return f"Tora now wins exactly {exact}, or **{float(exact):.1%}**. How high can it go?"

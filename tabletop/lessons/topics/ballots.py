"""The ring's half vote: weighted votes, ties, and why a run-off ends.

A ballot is a list of names, one from each voter. The last voter wears the ring.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import cache
from itertools import product
from typing import Any

from tabletop import State, mia
from tabletop.art import Picture, palette, side_by_side
from tabletop.art.mia.figures import figure
from tabletop.art.mia.props import ring
from tabletop.art.pictures import on_paper
from tabletop.art.scene import Nodes, Text, group, line, rect
from tabletop.core.seats import listing
from tabletop.lessons import Wrong, after, exercise
from tabletop.lessons.exercises import brief, collected, with_repeats, words_of
from tabletop.mia.events import count

CAST = mia.Game.cast
GANG = CAST[1:]
LONG_NIGHT = (
    "Mochi Mochi Kuro Kuro Yuki Yuki Hana Hana Sora",
    "Mochi Mochi Kuro Kuro Mochi Kuro Hana Hana Yuki",
    "Mochi Mochi Kuro Kuro Mochi Kuro Mochi Kuro Kuro",
)
_UNIT, _COLUMN = 30, 84


def totals(votes: Sequence[str]) -> dict[str, float]:
    """The votes against each candidate, as the engine counts them."""
    ballots = tuple((voter, CAST.index(name)) for voter, name in enumerate(votes, 1))
    return {CAST[seat]: total for seat, total in count(ballots, ring=len(votes)).items()}


def leaders(votes: Sequence[str]) -> list[str]:
    """The candidates with the most votes.

    >>> leaders(["Kuro", "Kuro", "Yuki", "Yuki"])
    ['Yuki']
    """
    piles = totals(votes)
    return [name for name in GANG if piles.get(name) == max(piles.values())]


def _outcome(votes: Sequence[str]) -> str:
    first = leaders(votes)
    return f"{listing(first)} tie" if len(first) > 1 else f"{first[0]} is voted out"


def piles_picture(
    votes: Sequence[str], candidates: Sequence[str] = (), title: str = "", tallest: float = 0
) -> Picture:
    """A picture of the votes, piled above each candidate. The ring's is golden, and taller."""
    candidates, piles = candidates or GANG[: len(votes)], totals(votes)
    floor, width = _UNIT * max(tallest, *piles.values()) + 26, _COLUMN * len(candidates)
    parts: list[Nodes] = [line([(0, floor), (width, floor)], palette.WOOD, 2)]
    for column, name in enumerate(candidates):
        x, y, leads = _COLUMN * (column + 0.5), floor, name in leaders(votes)
        for voter in (n for n, vote in enumerate(votes) if vote == name):
            heavy = voter == len(votes) - 1
            height, fill = (1.5 * _UNIT, palette.YELLOW) if heavy else (_UNIT, palette.CARD)
            y -= height
            parts += [
                rect(x - 36, y, 72, height, fill, palette.INK, 1.5, radius=4),
                Text(x, y + height - 15, GANG[voter], 15),
                group(ring(), x=x, y=y + 12, scale=0.6) if heavy else None,
            ]
        ink = palette.RED if leads else palette.INK
        parts += [
            Text(x, y - 14, f"{piles.get(name, 0):g}", 19, ink, bold=True),
            group(figure(CAST.index(name)), x=x, y=floor + 42, scale=0.38),
            Text(x, floor + 92, name, 16, ink, bold=True),
        ]
    title = f"{title}{_outcome(votes)}"
    cast = ", ".join(f"{voter} for {vote}" for voter, vote in zip(GANG, votes, strict=False))
    counted = ", ".join(f"{name} {piles.get(name, 0):g}" for name in candidates)
    alt = f"Piles of votes. {title}. Votes: {cast} (with the ring). Totals: {counted}."
    return on_paper(parts, max(width, 340), floor + 100, title, alt)


def before_the_vote(voters: int) -> State[mia.View]:
    """A real game at its first vote. The last seat was questioned last, so has the ring."""
    game = mia.Game(voters + 1, in_person=True)
    round_one = f"hide west; ask clockwise; answer {'east ' * voters}; search west"
    return after(game, f"deal {' '.join(game.tiles)}; {round_one}")


def _played(ballots: Sequence[Sequence[str]]) -> Iterator[tuple[Picture, bool]]:
    """A picture of each ballot as the engine takes it, and whether a run-off follows."""
    state = before_the_vote(len(ballots[0]))
    for number, votes in enumerate(ballots, 1):
        candidates = [CAST[seat] for seat in state.view(None).candidates]
        _check_ballot(votes, len(ballots[0]), candidates, f"Ballot {number}")
        state = after(state, "vote " + " ".join(str(CAST.index(name)) for name in votes))
        goes_on = state.view(None).task == "run-off"
        yield piles_picture(votes, candidates, f"Ballot {number}: "), goes_on
        if not goes_on:
            return


def long_night(ballot: int = 1) -> Picture:
    """A picture of one ballot of a vote among nine that needs two run-offs."""
    return [drawn for drawn, _ in _played([votes.split() for votes in LONG_NIGHT])][ballot - 1]


def power(voters: int, ring_counts: float = 1.5) -> dict[str, Fraction]:
    """How often a voter's choice wins outright, over every way to vote between two candidates."""
    weights = [Fraction(1)] * (voters - 1) + [Fraction(str(ring_counts))]
    ways = list(product((1, -1), repeat=voters))
    leads = [(way, sum(w * side for w, side in zip(weights, way, strict=True))) for way in ways]
    counts = {
        "the ring's choice wins": sum(lead * way[-1] > 0 for way, lead in leads),
        "Mochi's choice wins": sum(lead * way[0] > 0 for way, lead in leads),
        "a tie": sum(lead == 0 for _, lead in leads),
    }
    return {what: Fraction(number, len(ways)) for what, number in counts.items()}


def _check_ballot(votes: Sequence[Any], voters: int, candidates: Sequence[str], case: str) -> None:
    if len(votes) != voters:
        raise Wrong(f"{case} needs {voters} votes, but `{brief(list(votes))}` has {len(votes)}.")
    for vote in votes:
        if vote not in candidates:
            raise Wrong(f"{case} is among {listing(candidates)}, so not `{brief(vote)}`.")


@exercise("Count the votes")
def check_pile(pile: Callable[[list[str], str], Any]) -> str:
    ballots = [list(votes) for n in (4, 5) for votes in product(GANG[:3], repeat=n)]
    # Mixed ballots first, as they make the plainest counterexamples.
    for votes in sorted(ballots, key=lambda votes: (len(votes), -len(set(votes)))):
        for name in GANG[:3]:
            got, wanted = pile(list(votes), name), totals(votes).get(name, 0)
            if got != wanted:
                raise Wrong(
                    f"With the votes `{votes}`, {name} has **{wanted:g}**, but you have "
                    f"`{brief(got)}`.",
                    piles_picture(votes),
                )
    return f"You and the engine agree on {len(ballots)} ballots."


@cache
def _can_tie(voters: int) -> bool:
    return any(len(leaders(votes)) > 1 for votes in product(GANG[:voters], repeat=voters))


@exercise("Can four voters tie?")
def check_tie(find_tie: Callable[[list[str]], Any]) -> str:
    tied = {}
    for voters in *with_repeats([4, 5], times=12), 6:  # a search among six may be slow
        gang, case = GANG[:voters], f"A gang of {voters}"
        got = find_tie(list(gang))
        if got is None:
            if _can_tie(voters):
                raise Wrong(
                    f"You say that {voters} voters cannot tie. Have you tried every ballot?"
                )
        else:
            got = words_of(got) if isinstance(got, str) else got
            votes = collected(got, "a list of names, or None", case)
            _check_ballot(votes, voters, gang, f"A ballot of {voters}")
            if len(leaders(votes)) == 1:
                message = f"Your ballot for {voters} voters is no tie for the lead:"
                raise Wrong(message, piles_picture(votes))
        tied[voters] = got is not None
    told = ", ".join(f"{voters} {'can' if can else 'cannot'}" for voters, can in tied.items())
    return f"Of voters, {told}. Now say *why*, without a computer."


@exercise("The longest night")
def check_night(night: Any) -> str:
    lines = re.split(r"\s*[;\n]\s*", night.strip()) if isinstance(night, str) else night
    texts = collected(lines, "a list of ballots", "`night`")
    ballots = [[word.capitalize() for word in words_of(text)] for text in texts]
    voters, most = len(ballots[0]) if ballots else 0, len(GANG) - 1
    if not 4 <= voters <= most:
        raise Wrong(f"Use a gang of 4 to {most} voters. Your first ballot has {voters} votes.")
    played = list(_played(ballots))
    drawn = side_by_side(*(each for each, _ in played), columns=2)
    if played[-1][1]:
        raise Wrong("Your last ballot is a tie, so add the run-off that follows it.", drawn)
    if len(played) < max(len(ballots), len(LONG_NIGHT)):
        raise Wrong(f"It is all over after ballot {len(played)}, which has one leader.", drawn)
    return f"The engine took {len(played)} ballots from **{voters}** voters. Could fewer do it?"

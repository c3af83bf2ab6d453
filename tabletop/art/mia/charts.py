"""Charts of MeowMeow Mia: a probability for each seat or location, the roles, and the gestures."""

from collections.abc import Iterable, Mapping
from typing import SupportsFloat

from tabletop.art.lettering import fit, short_names, text_width, wrap
from tabletop.art.mia import briefing
from tabletop.art.mia.figures import figure
from tabletop.art.mia.portraits import tile
from tabletop.art.mia.props import LAW, building
from tabletop.art.mia.seats import spaced
from tabletop.art.palette import EDGE, INK, ORANGE, PAPER, SAND, SHADE, SOFT_INK
from tabletop.art.pictures import Picture
from tabletop.art.scene import Group, Text, group, in_print, line, rect
from tabletop.core.seats import Names, listing
from tabletop.mia import GESTURES, LOCATIONS, PARTS, ROLES, Game

_BAR, _FLOOR, _NAME = 84, 134, 13


def percent(chance: SupportsFloat) -> str:
    """A chance as a whole percentage, which is never rounded to a certainty.

    >>> [percent(p) for p in (0, 0.001, 0.25, 0.999, 1)]
    ['0%', '<1%', '25%', '>99%', '100%']
    """
    share = float(chance)
    if 0 < share < 0.01:
        return "<1%"
    return ">99%" if 0.99 < share < 1 - 1e-12 else f"{share:.0%}"


def chances(
    odds: Mapping[int, SupportsFloat] | Mapping[str, SupportsFloat],
    names: Names | None = None,
    *,
    title: str | None = None,
) -> Picture:
    """Return a picture with a bar for each of `{seat: probability}` or `{location: probability}`.

    Raises ValueError if there are none, or for a key or a probability that is not valid.

    >>> chances({1: 0.75, 2: 0.25})
    Who is the Agent? Mochi 75%, Kuro 25%.
    """
    names = names or Game.cast
    if not odds:
        raise ValueError("There are no probabilities to draw.")
    step = min(max(56, *(text_width(name, _NAME, bold=True) + 5 for name in names)), 86) // 1
    labels = short_names(names, step - 4, _NAME)
    columns = [_column(key, chance, names, labels) for key, chance in odds.items()]
    if title is None:
        title = "Where is the contraband?" if next(iter(odds)) in LOCATIONS else "Who is the Agent?"
    width = max(step * len(columns), 246.4) + 16
    first = (width - step * (len(columns) - 1)) / 2
    scene = group(
        rect(0, 0, width, 214, PAPER, radius=12),
        fit(Text(width / 2, 16, title, 16, bold=True), width - 16),
        [group(drawing, x=first + step * n) for n, (drawing, _) in enumerate(columns)],
        line([(10, _FLOOR), (width - 10, _FLOOR)], INK, 1.5),
    )
    return Picture(scene, width, 214, f"{title} {', '.join(words for _, words in columns)}.")


def _column(
    key: int | str, chance: SupportsFloat, names: Names, labels: Names
) -> tuple[Group, str]:
    if isinstance(key, str) and key in LOCATIONS:
        label, icon, colour = key.capitalize(), group(building(key), scale=0.9), ORANGE
        short = label
    elif not isinstance(key, str) and key in range(min(len(names), len(Game.cast))):
        label, icon, colour = names[key], group(figure(key), scale=0.3), LAW
        short = labels[key]
    else:
        raise ValueError(f"{key!r} is neither a seat nor a location.")
    share = float(chance)
    if not 0 <= share <= 1 + 1e-9:
        raise ValueError(f"A probability is from 0 to 1, but {label} has {chance!r}.")
    height = _BAR * share
    box = -19, _FLOOR - height, 38, height
    bar = in_print(rect(*box, colour), rect(*box, SHADE, INK))
    drawing = group(
        rect(-19, _FLOOR - _BAR, 38, _BAR, SAND, EDGE, 0.5),
        bar if share else None,
        Text(0, _FLOOR - _BAR - 11, percent(share), 16, bold=True),
        group(icon, y=_FLOOR + 32, opacity=1 if share else 0.35),
        Text(0, _FLOOR + 68, short, _NAME, bold=True),
    )
    return drawing, f"{label} {percent(share)}"


def role_chart(roles: Iterable[str] = ("policeman", *ROLES), game: Game | None = None) -> Picture:
    """Return a picture of the roles' tiles, each with what happens when it is turned up.

    An own role needs its `game`. Raises ValueError for an unknown role, or for none.
    """
    roles, game = list(roles), game or Game()
    known = "policeman", *ROLES, *game.own_roles
    if not roles or not set(roles) <= set(known):
        raise ValueError(f"Choose roles from {listing(known)}, not {roles!r}.")
    across, cells, words = min(3, len(roles)), [], []
    for n, role in enumerate(roles):
        ability = briefing.ability(game, role, "Turned up: {}.")
        text = ability or "Always face up, and does the searching."
        lines = wrap(Text(122, 0, text, 13, anchor="start"), 150, lines=6)
        face = tile(role, is_law=role in game.law_roles)
        cell = group(group(face, x=62, scale=0.8), group(lines, y=-8.5 * (len(lines) - 1)))
        cells.append(group(cell, x=276 * (n % across), y=62 + 114 * (n // across)))
        words.append(f"{role.capitalize()}. {text}")
    width, height = 276 * across + 8, 114 * -(-len(roles) // across) + 10
    paper = rect(0, 0, width, height, PAPER, radius=12)
    return Picture(group(paper, cells), width, height, "\n".join(words))


def gesture_chart(restricted: Iterable[str] = ()) -> Picture:
    """Return a picture of a cat that keeps still, and of the twelve gestures.

    Those that need a `restricted` part of the body are faded. Raises ValueError for an unknown
    part.
    """
    bound = set(restricted)
    if not bound <= set(PARTS):
        raise ValueError(f"Choose parts from {listing(PARTS)}, not {restricted!r}.")
    cells, words = [], []
    for n, (gesture, parts) in enumerate([("still", ()), *GESTURES.items()]):
        free = bound.isdisjoint(parts)
        needs = "both hands" if len(parts) == 2 else spaced("".join(parts))
        note = needs if free else f"bound: {needs}"
        cat = figure(1, gesture) if parts else figure(1, bound=bound)
        cell = group(
            group(cat, scale=0.66, opacity=1 if free else 0.25),
            Text(0, 70, spaced(gesture), 15, bold=True),
            fit(Text(0, 88, note, 12, SOFT_INK), 112),
        )
        cells.append(group(cell, x=68 + 118 * (n % 7), y=74 + 168 * (n // 7)))
        words.append(f"{spaced(gesture)} ({note})" if parts else gesture)
    paper = rect(0, 0, 844, 346, PAPER, radius=12)
    return Picture(group(paper, cells), 844, 346, f"The poses: {listing(words)}.")

"""A match in words."""

from typing import Any

from tabletop.core import TRUTH, Match
from tabletop.core.seats import listing


def to_words(match: Match[Any], seat: int | None = None) -> str:
    """Return a text of every event that a seat saw, with its rule, and how the game stands.

    Args:
        match: A game, finished or not.
        seat: Whose eyes: None for the audience, a seat, or `TRUTH` for every secret.
    """
    view, names = match.state.view(seat), match.names
    events = [
        f"{number:4}. {event.tell(names)} ({event.rule})"
        for number, event in enumerate(view.events, 1)
    ]
    return "\n".join(
        [match.game.title, introduction(match, seat), "", *events, "", view.prompt(names)]
    )


def introduction(match: Match[Any], seat: int | None) -> str:
    """A replay's first sentences: who played, whose view it is, and if play was rewound."""
    if seat is None:
        eyes = "As the audience saw it."
    else:
        eyes = "With every secret." if seat is TRUTH else f"As {match.names[seat]} saw it."
    rewound = " Play was rewound on the way." if match.rewinds else ""
    return f"Played by {listing(match.names)}. {eyes}{rewound}"

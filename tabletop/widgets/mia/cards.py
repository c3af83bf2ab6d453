"""The cards beside the board: your role, your codes, and the tiles that are in the game."""

from collections import Counter

from tabletop.art.mia import briefing
from tabletop.art.mia.figures import figure
from tabletop.art.mia.portraits import tile, tile_back
from tabletop.art.mia.seats import spaced
from tabletop.core.markup import Content, Html, tag
from tabletop.core.seats import Names
from tabletop.mia import View
from tabletop.mia.text.words import the
from tabletop.widgets.mia.board import icon


def portrait(role: str | None, size: int) -> Html:
    return icon(tile(role) if role else tile_back(), size, round(size * 132 / 128), size / 128)


def role_card(view: View, names: Names) -> Content:
    """Who you are, what your side wants, and what you alone know."""
    heading = f"You are {the(view.role)}" if view.role else briefing.heading(view, names)
    words = tag(
        "div",
        tag("strong", heading),
        tag(
            "p",
            tag("b", briefing.side_name(view), ". ") if view.role else None,
            briefing.goal(view),
        ),
    )
    secrets = " ".join(briefing.knowledge(view, names))
    return [
        tag("div", portrait(view.role, 70), words, cls="mia-role"),
        tag("p", tag("b", "Secret: "), secrets, cls="mia-secrets") if secrets else None,
    ]


def code_book(view: View) -> Content:
    codes = [
        tag("li", tag("b", place.capitalize()), icon(figure(1, code), 54, 56, 0.3), spaced(code))
        for place, code in view.codes.items()
        if place in view.locations
    ]
    return tag("ul", codes, cls="mia-codes", aria_label="The codes") if codes else None


def roster(view: View) -> Content:
    """The tiles that are still face down, somewhere."""
    face_up = (role for seat, role in enumerate(view.tiles) if seat not in view.hidden)
    left = Counter(view.game.tiles) - Counter(role for role in face_up if role)
    tiles = [
        tag(
            "li",
            portrait(role, 50),
            tag("span", role.capitalize(), cls="tabletop-unseen"),
            title=f"{role.capitalize()}. Turned up: {briefing.ABILITIES[role]}.",
        )
        for role in left.elements()
    ]
    return tag("div", tag("p", "Still face down, somewhere:"), tag("ul", tiles), cls="mia-roster")

"""Mia's cards: your role, your codes, the tiles in the game, the discussion and a private look."""

from collections import Counter
from collections.abc import Iterable

from tabletop.art.lettering import short_names
from tabletop.art.mia import briefing
from tabletop.art.mia.portraits import tile, tile_back
from tabletop.core.events import Told
from tabletop.core.markup import Content, Html, tag
from tabletop.core.seats import Names
from tabletop.mia import Game, View
from tabletop.mia.reasoning.talk import talk
from tabletop.mia.text.words import DOING, the, titled
from tabletop.table.parts import icon


def portrait(role: str | None, game: Game) -> Html:
    return icon(tile(role, False, role in game.law_roles) if role else tile_back(), 128, 132)


def role_card(view: View, names: Names) -> Content:
    """Return the card that says who you are, what your side wants, and what you alone know."""
    heading = f"You are {the(view.role)}" if view.role else briefing.heading(view, names)
    side = tag("b", briefing.side_name(view), ". ") if view.role else None
    goal = f"{briefing.goal(view)} {'' if view.own else briefing.own_ability(view)}".strip()
    words = tag("div", tag("strong", heading), tag("p", side, goal))
    is_new = view.round <= 1 and view.task in ("code", "hide")  # a phone then has room for the goal
    secrets = list(briefing.knowledge(view, names))
    return [
        tag(
            "div",
            portrait(view.role, view.game),
            words,
            cls="mia-role new" if is_new else "mia-role",
        ),
        tag("p", tag("b", "Secret: "), " ".join(secrets), cls="mia-secrets") if secrets else None,
    ]


def code_book(view: View) -> Content:
    codes = [
        tag("li", tag("b", place.capitalize()), " ", code.replace("-", " "))
        for place, code in view.codes.items()
        if place in view.locations
    ]
    return tag("ul", codes, cls="mia-codes", aria_label="The codes") if codes else None


def roster(view: View) -> Content:
    """Return the list of tiles that are still face down. Each opens to say what it does."""
    face_up = (role for seat, role in enumerate(view.tiles) if seat not in view.hidden)
    left = Counter(view.game.tiles) - Counter(role for role in face_up if role)
    tiles = [
        tag(
            "details",
            tag(
                "summary",
                portrait(role, view.game),
                titled(role),
                f" ×{count}" if count > 1 else "",
            ),
            tag("p", briefing.ability(view.game, role, "If it is turned up, {}.")),
            data_key=role,
        )
        for role, count in left.items()
    ]
    return tag("div", tag("p", "Still face down, somewhere:"), tiles, cls="mia-roster")


def known(view: View, names: Names) -> Content:
    """Return all that a view holds beyond the board that everybody sees."""
    now, rows = view.this_round, []
    for seat in view.hidden:
        role, noticed = view.tiles[seat], now.noticed.get(seat)
        facts = [the(role)] if role else []
        if noticed and noticed.by != "all":
            facts.append(f"{DOING[noticed.gesture]}, unseen by the gang")
        if facts:
            rows.append(tag("li", tag("b", names[seat]), ": ", "; ".join(facts)))
    if now.contraband and not now.outcome:
        rows.append(tag("li", f"The contraband is in the {now.contraband}."))
    secrets = tag("ul", rows, cls="mia-known") if rows else tag("p", "No secrets.")
    return secrets, code_book(view)


def discussion(audience: View, names: Names, speakers: Iterable[int]) -> list[Html]:
    """Return what the bots say before a vote. It is from the audience's view, so tells no role."""
    short = short_names(names, 7, 1)
    lines = talk(audience, short, set(speakers))
    return [tag("li", tag("b", short[seat], ": "), said) for seat, said in lines]


_AFTER_THE_ROSE = "You stay with the Meowfia.", "You are now with the law."


def private_look(view: View, names: Names, seat: int, with_secrets: bool) -> Content:
    """Return a seat's tile, large, for the one who holds the screen. All tiles have one form."""
    role = view.tiles[seat]
    if role is None or view.seat is None:
        return tag("div", tag("p", "There is no tile to see."), cls="mia-look")
    is_own = seat == view.seat
    ability = briefing.ability(view.game, role, "If this tile is turned up, {}.")
    side = f"{briefing.side_name(view)}." if is_own else _AFTER_THE_ROSE[view.side == "law"]
    told = [event.tell(names) for event in view.events if isinstance(event, Told)][-3:]
    words = tag(
        "div",
        tag(
            "strong", f"{names[seat]}, you are" if is_own else f"{names[seat]} is", f" {the(role)}"
        ),
        tag("p", tag("b", side)),
        tag("p", briefing.goal(view)),
        tag("p", ability) if is_own and ability else None,
        tag("p", " ".join(briefing.knowledge(view, names))) if with_secrets else None,
        tag("p", " ".join(told)) if with_secrets and told else None,
    )
    return tag("div", portrait(role, view.game), words, cls="mia-look")

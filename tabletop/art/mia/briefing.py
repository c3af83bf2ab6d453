"""What a role card says: who you are, what your side wants, and what you alone know."""

from collections.abc import Iterator

from tabletop.core.own_rules import words_of
from tabletop.core.seats import TRUTH, Names
from tabletop.mia import Game, View
from tabletop.mia.events import Asked, Dealt, Looked
from tabletop.mia.text.words import the

_MEOWFIA_GOAL = "Get three loads past the Policeman, or find the Agent in your gang."
_LAW_GOALS = {
    "policeman": (
        "Find the contraband three times: your Agent signals where it is."
        " You lose if three loads get through, or if the gang finds the Agent."
    ),
    "agent": "Signal the hiding place to the Policeman, and do not let the gang find you.",
    "newsboy": "Pass for one of the gang, and draw their votes away from the Agent.",
}
_TURNED_GOAL = "You have turned: help the Policeman to three busts, and shield the Agent."
_HELPER_GOAL = "Help the Policeman to three busts, and shield the Agent."

ABILITIES = {
    "agent": "the Meowfia win at once",
    "newsboy": "the Newsboy leaves the gang, and the Policeman can no longer reconnect",
    "boss": "the Boss closes one location for good",
    "guard": "the Guard keeps one gang member out of the next smuggling",
    "counselor": "the Policeman may search twice in the next round",
    "mistress": "the Mistress looks at one hidden tile, and turns to the law if it is the Agent",
    "killer": "the Killer may turn up one more tile",
    "bartender": "the Bartender may secretly swap two hidden tiles",
}
"""What happens when each tile is turned up."""


def ability(game: Game, role: str, sentence: str) -> str:
    """What a role's tile does, put in the `{}` of `sentence`. An own role has its docstring."""
    if role in game.own_roles:
        return words_of(game.own_roles[role]) or "Its ability is not described."
    return sentence.format(ABILITIES[role]) if role in ABILITIES else ""


def own_ability(view: View) -> str:
    """What the viewer's role does, if it is an own role, which no rulebook describes. Or ""."""
    return ability(view.game, view.role, "") if view.role else ""


def side_name(view: View) -> str:
    """The viewer's side, in words."""
    return "On the side of the law" if view.side == "law" else "With the Meowfia"


def heading(view: View, names: Names) -> str:
    """Whose view this is, with their role if they know it."""
    if view.seat is None:
        return "The audience"
    if view.seat is TRUTH:
        return "The truth"
    return f"{names[view.seat]}, {the(view.role)}" if view.role else names[view.seat]


def goal(view: View) -> str:
    """How the viewer's side wins, in a sentence or two."""
    if view.role is None:
        return (
            "The law wins with three busts. The Meowfia win by smuggling three loads,"
            " or by finding the Agent."
        )
    if view.side == "meowfia":
        return _MEOWFIA_GOAL
    return _LAW_GOALS.get(view.role, _TURNED_GOAL if view.turned == view.seat else _HELPER_GOAL)


def knowledge(view: View, names: Names) -> Iterator[str]:
    """Sentences for what the viewer knows and the audience does not, but for role and codes."""
    now = view.this_round
    if now.contraband and not now.outcome:
        yield f"The contraband is in the {now.contraband}."
    if view.seat is TRUTH:
        if view.turned is not None:
            yield f"{names[view.turned]} has turned to the law."
        return
    if before := swapped_away(view):
        who = "Somebody" if view.game.own_rules else "The Bartender"
        yield f"{who} swapped your tile: you were {the(before)}."
    for seat in view.hidden:
        role, remembered = view.tiles[seat], view.last_seen[seat]
        if seat != view.seat and remembered:
            yield f"{names[seat]} {'is' if role else 'was'} {the(role or remembered)}."
    if view.codes and not view.codes_are_current:
        yield "Your codes are out of date."
    elif view.role == "agent" and view.round and not view.codes and not view.game.in_person:
        yield "You were never shown the codes."


def swapped_away(view: View) -> str | None:
    """The role that a swap has just taken from the viewer, until the next questioning. Or None."""
    held, lost = None, None
    for event in view.events:
        if isinstance(event, Dealt | Looked):
            held, lost = event.role, held if held != event.role else None
        elif isinstance(event, Asked):
            lost = None
    return lost

"""What a view shows of the steps that are waiting. Whatever is not listed here stays secret."""

from typing import Any

from tabletop.core.pending import Pending, showing_only
from tabletop.neko import accidents, dog, draws, fights, memory, travel, turn
from tabletop.neko.own_cards import NewChance, NewDecision

PUBLIC_FIELDS: dict[type, str] = {
    memory.Dealing: "seat feature",
    memory.Recalling: "cat",
    memory.Remembering: "cat spot",
    memory.Disclosing: "seat owner house",
    turn.Turn: "seat",
    turn.EndOfWalk: "seat origin",
    turn.EndOfTurn: "",
    travel.Walking: "seat cat steps behind",
    travel.Running: "seat heading steps",
    travel.Flipping: "place",
    draws.Drawing: "seat",
    draws.SafeDrawing: "seat draws kept_one",
    draws.Trimming: "seat",
    accidents.EndOfForage: "seat",
    accidents.ChoosingAccident: "seat cards",
    accidents.SendingCrow: "seat",
    accidents.Robbing: "victim",
    accidents.SendingMouse: "seat",
    accidents.Blocking: "seat",
    accidents.Meeting: "seat",
    accidents.Gathering: "seat cat",
    dog.PlacingDog: "seat",
    dog.Fleeing: "cat found_on heading",
    fights.Arriving: "cat origin fights_so_far",
    fights.Fighting: "fight",
    fights.Showing: "seat fight",
    fights.Chasing: "seat loser fight",
}
"""N32: the steps that everybody can see waiting, and what they can see of each."""


class Unseen(Pending[Any]):
    """N32: stands in for the step that is being played, when that is not a public one."""

    rule = "N32"


public_steps = showing_only(  # N32: the rest is secret
    PUBLIC_FIELDS, otherwise=Unseen(), whole=(NewDecision, NewChance)
)

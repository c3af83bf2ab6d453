"""How a finished game came out, in words."""

from tabletop.core.seats import TRUTH, Names
from tabletop.mia import View
from tabletop.mia.events import Exposed, WonByOwnRule, WonByUnmasking
from tabletop.mia.text.words import congratulate


def ending(truth: View, names: Names) -> str:
    """Return who the Agent was, whether and how the gang found them, and who won."""
    if truth.seat is not TRUTH or truth.result is None:
        raise ValueError("The ending is told from `state.view(TRUTH)` of a finished game.")
    if isinstance(truth.result, WonByOwnRule) or "agent" not in truth.tiles:
        return truth.result.tell(names)
    seat = truth.tiles.index("agent")
    agent, result = f"the Agent, {names[seat]}", truth.result
    if isinstance(result, WonByUnmasking):
        killers = [e.seat for e in truth.events if isinstance(e, Exposed) and e.target == seat]
        voted = any(tally.leaders == (seat,) for tally in truth.this_round.tallies)
        found = "The gang voted out" if voted else "The gang found"
        found = f"{names[killers[0]]}, a Killer, exposed" if killers else found
        story = f"{found} {agent}, so the Meowfia win."
    elif result.side == "law":
        story = f"The law wins with three busts, and the gang never found {agent}."
    else:
        story = f"The Meowfia win with three loads smuggled, though they never found {agent}."
    return f"{story} {congratulate(result.winners, names)}"

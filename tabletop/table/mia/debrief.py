"""The moments that decided a game, told with hindsight."""

from collections.abc import Iterator

from tabletop.core import Event
from tabletop.core.events import Log
from tabletop.core.seats import TRUTH, Names
from tabletop.mia import View, events, knowledge
from tabletop.mia.events import (
    Exposed,
    RoseGiven,
    Swapped,
    Won,
    WonByOwnRule,
    WonByUnmasking,
)
from tabletop.mia.text.words import DOING, called, congratulate, the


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


def turning_points(truth: View, names: Names) -> list[tuple[int, str]]:
    """Return an index into `truth.events` and a sentence, for each key moment."""
    return list(_moments(truth, names))


def _moments(truth: View, names: Names) -> Iterator[tuple[int, str]]:
    log = Log()
    for index, event in enumerate(truth.events):
        log = Log(log, event)
        if sentence := _tell(event, log, truth, names):
            yield index, sentence


def _tell(event: Event, log: Log, truth: View, names: Names) -> str | None:
    known = knowledge.secrets(log, truth.game.players)
    if "agent" not in known.tiles:
        return None
    agent = known.tiles.index("agent")
    match event:
        case events.Busted(place) | events.Smuggled(place):
            now = knowledge.rounds(log)[-1]
            outcome = "a bust" if now.outcome == "bust" else "the load got through"
            signal = "" if truth.game.in_person else f" {_signal(now, agent, known, names)}"
            return f"Round {now.number}: {outcome} in the {place}.{signal}"
        case events.Tallied(leaders=(out,)):
            if out == agent:
                return f"The gang voted out the Agent, {names[agent]}."
            return (
                f"The gang voted out {names[out]}, {the(known.tiles[out] or '')}, with"
                f" {event.totals.get(out, 0):g} votes. The Agent, {names[agent]}, got"
                f" {event.totals.get(agent, 0):g}."
            )
        case Exposed(killer, int(target)):
            role = the(known.tiles[target] or "")
            return f"{names[killer]}, a Killer, exposed {role}, {names[target]}."
        case RoseGiven(mistress, _, "agent"):
            return (
                f"{names[mistress]}'s Rose found the Agent, so {names[mistress]} turned to the law."
            )
        case Swapped(bartender, tuple(pair)) if agent in pair:
            swap = f"{names[bartender]} swapped the tiles of {called(pair, names)}"
            return f"{swap}, so {names[agent]} became the Agent."
        case Won():
            return event.tell(names)
    return None


def _signal(now: knowledge.Round, agent: int, known: knowledge.Secrets, names: Names) -> str:
    """What became of the Agent's signal in a round."""
    who, noticed = f"The Agent, {names[agent]},", now.noticed.get(agent)
    if agent not in now.proposals:
        return f"{who} was blinded, and did not know the place."
    if known.contact != agent:
        return f"{who} did not have the Policeman's codes."
    if noticed is None or noticed.gesture != dict(known.codes).get(now.contraband or ""):
        return f"{who} did not make the signal."
    seen = {"all": "everybody saw", "police": "only the Policeman saw", "none": "nobody saw"}
    return f"{who} signalled by {DOING[noticed.gesture]}, and {seen[noticed.by]}."

"""The discussion before a vote: whom each gang member suspects, and why.

It is worked out from the audience's view, with no chance in it, so it gives no role away.
"""

from collections.abc import Collection, Iterator
from itertools import cycle
from typing import NamedTuple

from tabletop.core.seats import Names
from tabletop.mia.events import Stashed
from tabletop.mia.reasoning.belief import agent_odds
from tabletop.mia.text.words import DOING
from tabletop.mia.view import View

_AGREEING = (
    "{speaker} has a point. I suspect {suspect} too.",
    "I am with {speaker}: it looks like {suspect}.",
    "I have nothing to add. {speaker} may be right about {suspect}.",
)
_AT_A_LOSS = (
    "I have nothing to go on. My vote will be a guess.",
    "I saw nothing that points at any of you.",
    "It could be any of you, for all that I can tell.",
)


class Clue(NamedTuple):
    """A public piece of evidence against a suspect. `weight` is how much it is worth saying.

    Anybody else may say it, unless it is `only` for one seat, or for all `but` one.
    """

    suspect: int
    weight: float
    sentence: str
    only: int | None = None
    but: int | None = None

    def suits(self, speaker: int) -> bool:
        return speaker not in (self.suspect, self.but) and self.only in (None, speaker)


def talk(
    view: View, names: Names | None = None, speakers: Collection[int] | None = None
) -> list[tuple[int, str]]:
    """Return a seat and a sentence for each gang member who speaks, from the ring clockwise.

    Raises ValueError unless the view is the audience's.

    Each brings up the best clue that nobody has yet, against somebody else. The list is empty
    unless a vote or a run-off is open.

    Args:
        speakers: The bots' seats, if people hold the others. Nobody answers a seat that is silent.
    """
    if not isinstance(view, View) or view.seat is not None:
        raise ValueError("The talk comes from the audience's view of Mia: use `state.view(None)`.")
    if not view.candidates:
        return []
    names, odds = names or view.game.names, agent_odds(view)
    unsaid = sorted(_clues(view, names, odds), key=lambda clue: -clue.weight * odds[clue.suspect])
    accusers: dict[int, int] = {}
    agreeing, at_a_loss, lines = cycle(_AGREEING), cycle(_AT_A_LOSS), []
    first = view.gang.index(view.ring or view.gang[0])
    for seat in view.gang[first:] + view.gang[:first]:
        if speakers is not None and seat not in speakers:
            continue
        if clue := next((clue for clue in unsaid if clue.suits(seat)), None):
            unsaid.remove(clue)
            accusers.setdefault(clue.suspect, seat)
            sentence = clue.sentence
        elif accused := [suspect for suspect in accusers if suspect != seat]:
            suspect = max(accused, key=odds.__getitem__)
            sentence = next(agreeing).format(
                speaker=names[accusers[suspect]], suspect=names[suspect]
            )
        else:
            sentence = next(at_a_loss)
        lines.append((seat, sentence))
    return lines


def _clues(view: View, names: Names, odds: dict[int, float]) -> Iterator[Clue]:
    for seat in view.candidates:
        yield from _from_questioning(view, seat, names[seat])
        yield from _from_voting(view, seat, names)
    second, best = sorted([0, *odds.values()])[-2:]
    seat = max(odds, key=odds.__getitem__)
    if best > 1.25 * second > 0 and seat in view.candidates:
        yield Clue(seat, 1, f"When I add it all up, I suspect {names[seat]} most.")


def _from_questioning(view: View, seat: int, name: str) -> Iterator[Clue]:
    """Yield clues from a seat's gestures and true answers, in rounds when it knew the place."""
    signs: list[tuple[str, str | None]] = []
    for past in view.rounds:
        if not any(isinstance(e, Stashed) and seat in e.smugglers for e in past.events):
            continue
        is_now, place = past.number == view.round, past.contraband
        when, weight = ("just now", 2) if is_now else (f"in round {past.number}", 1)
        if noticed := past.noticed.get(seat):
            doing = DOING[noticed.gesture]
            if signs.count((doing, place)) == 1:
                yield Clue(seat, 6, f"Twice {name} was {doing} when the load was in the {place}.")
            elif past.outcome == "bust":
                yield Clue(seat, 1.5 * weight, f"I suspect {name}: we all saw them {doing} {when}.")
            signs.append((doing, place))
        if past.answers.get(seat) == place:
            yield Clue(seat, weight, f"I suspect {name}, who named the true place {when}.")


def _from_voting(view: View, seat: int, names: Names) -> Iterator[Clue]:
    """Yield a clue from a seat's latest vote, if that was for the speaker or a proven Meowfia."""
    tallies = [tally for past in view.rounds for tally in past.tallies]
    target = dict(tallies[-1].ballots).get(seat, seat) if tallies else seat
    if target == seat:
        return
    if target in view.hidden:
        yield Clue(seat, 0.6, f"{names[seat]} voted for me. Is that to hide something?", target)
    elif view.tiles[target] not in view.game.law_roles:
        sentence = f"I suspect {names[seat]}, who voted for {names[target]}, one of our own."
        yield Clue(seat, 0.5, sentence, but=target)

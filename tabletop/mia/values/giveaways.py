"""What gave the Agent away, round by round, whether or not it was a mistake."""

from collections.abc import Iterator

from tabletop.core import Event
from tabletop.mia import events
from tabletop.mia.parts import POLICEMAN, SCORE_TO_WIN
from tabletop.mia.reasoning.likelihoods import normalised
from tabletop.mia.reasoning.model import DEFAULT_MODEL, Model, most
from tabletop.mia.reasoning.testimony import weigh
from tabletop.mia.reasoning.tracker import Tracker, at_the_start
from tabletop.mia.values.outlook import suspicion_after
from tabletop.mia.values.reasons import NOTICEABLE, doing, percent
from tabletop.mia.view import View

MAX_GIVEAWAYS = 2
CLEAR_SIGNAL = 0.8


def of_the_agent(view: View) -> list[str]:
    """Return the gestures and answers that most raised the gang's suspicion of this Agent."""
    seat, last_vote, was_questioned = view.seat or POLICEMAN, {}, False
    rises: list[tuple[float, int, str]] = []
    for number, own, gang, event in _moments(view, DEFAULT_MODEL):
        if isinstance(event, events.Tallied) and not gang.tied:
            last_vote = gang.suspicion
        if isinstance(event, events.Busted | events.Smuggled) and own.prime_suspects == [seat]:
            was_questioned = True
            rises += _rises(view, number, gang, event.location)
    chief = sorted(sorted(rises, reverse=True)[:MAX_GIVEAWAYS], key=lambda rise: rise[1])
    told = [sentence for _, _, sentence in chief]
    if was_questioned and not told:
        told = ["No gesture or answer of yours raised the gang's suspicion by more than a point."]
    tallies = view.this_round.tallies
    if view.role == "agent" and tallies and tallies[-1].leaders == (seat,):
        told.append(_voted_out(seat, last_vote))
    return told


def _rises(view: View, number: int, gang: Tracker, place: str) -> Iterator[tuple[float, int, str]]:
    """Yield a rise, the round and a sentence, for the seat's gesture and for its answer."""
    seat, now = view.seat or POLICEMAN, view.rounds[number - 1]

    def suspected(**otherwise: object) -> float:
        heard = tuple(
            said._replace(**otherwise) if said.seat == seat else said  # type: ignore[arg-type]
            for said in gang.testimony
        )
        return suspicion_after(gang, heard, place)[seat]

    def rise(deed: str, otherwise: str, without: float) -> Iterator[tuple[float, int, str]]:
        if (gain := suspected() - without) > 0.01:
            effect = f"After the search the gang suspected you at {percent(suspected())}"
            against = f"against {percent(without)} {otherwise}"
            yield gain, number, f"In round {number} {deed}. {effect}, {against}."

    if noticed := now.noticed.get(seat):
        deed = f"everybody saw you {doing(noticed.gesture)}"
        deed += ", a fidget that you could not help" if seat in now.fidgets else ""
        yield from rise(deed, "without that", suspected(sighting=()))
    if now.answers.get(seat) == place:
        lie = next(other for other in gang.locations if other != place)
        deed = f"you truthfully said {place}, as an Agent with no code to make may do"
        yield from rise(deed, "had you lied", suspected(answer=lie))


def _voted_out(seat: int, suspicion: dict[int, float]) -> str:
    top = max(suspicion.values())
    level = [at for at, p in suspicion.items() if p > top - NOTICEABLE / 3]
    if level == [seat]:
        return f"At the last vote you were the prime suspect, at {percent(top)}."
    if seat in level:
        return f"The last vote was a guess among {len(level)} suspects, at {percent(top)} each."
    return (
        f"The last vote found you at {percent(suspicion[seat])}, though others were more suspect."
    )


def of_the_policeman(view: View, model: Model) -> list[str]:
    """Return a sentence for each clear signal that he let go while his Agent was in danger.

    Such a search may cost nothing, and the review would then be silent about it.
    """
    told, busts = [], view.setup.busts if view.setup else 0
    for number, own, gang, event in _moments(view, model):
        busts += isinstance(event, events.Busted)
        if not isinstance(event, events.Searched) or len(own.places) < len(own.locations):
            continue
        odds = normalised({place: sum(weigh(own, place).values()) for place in own.places})
        place = most(odds)[0]
        suspects = most(suspicion_after(gang, gang.testimony, place))
        has_vote = view.game.final_vote or busts < SCORE_TO_WIN - 1
        is_risky = has_vote and own.prime_suspects[0] in suspects and len(suspects) <= 2
        if is_risky and odds[place] >= CLEAR_SIGNAL and place != event.location:
            told.append(
                f"In round {number} you searched the {event.location}, though the signal made the"
                f" {place} {percent(odds[place])} likely. But a bust would have brought a vote,"
                " with your Agent a prime suspect."
            )
    return told


def _moments(view: View, model: Model) -> Iterator[tuple[int, Tracker, Tracker, Event]]:
    """Yield each event, after its round and the seat's and the gang's beliefs just before it."""
    own = at_the_start(view.game, model, view.seat)
    gang, number = at_the_start(view.game, DEFAULT_MODEL, None), 0
    for event in view.log:
        number = event.number if isinstance(event, events.RoundBegan) else number
        yield number, own.with_pose_over(), gang.with_pose_over(), event
        own, gang = own.after([event]), gang.after(filter(None, [event.seen_by(None)]))

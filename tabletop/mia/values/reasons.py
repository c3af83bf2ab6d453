"""Why a move is worth what it is, in words. Players are named as `{0}`, `{1}`…"""

from tabletop.core import Move
from tabletop.mia import moves
from tabletop.mia.bots import my_code
from tabletop.mia.moves import Pose
from tabletop.mia.parts import SCORE_TO_WIN
from tabletop.mia.text.words import DOING, body
from tabletop.mia.values import fitted, forecast, pricing
from tabletop.mia.values.outlook import Case, Outlook

NOTICEABLE = 0.015
"""Two chances that are closer than this are not said to differ."""

_WHATEVER = {
    "code": "The gang does not know the codes, so the estimate rates all gestures alike.",
    "ask": "The estimate rates both directions alike.",
    "hide": "As far as you know, no place is safer than another.",
    "close": "As far as you know, no place is better to close than another.",
}


def percent(p: float) -> str:
    """Return a chance as text, and never round it to a certainty.

    >>> percent(0.954), percent(0.999), percent(1)
    ('95%', 'over 99%', '100%')
    """
    text = f"{p:.0%}"
    return text if round(p, 9) in (0, 1) else _NEARLY.get(text, text)


_NEARLY = {"0%": "under 1%", "100%": "over 99%"}


def why(outlook: Outlook, move: Move) -> str:
    """Return one sentence on what a move does, to be read after the move and its value."""
    view = outlook.view
    match move:
        case moves.Hide(place) if view.codes.get(place) in view.free_gestures:
            return f"The code for the {place} is free to make."
        case moves.Hide(place) if place in view.codes:
            return f"The code for the {place} is bound."
        case moves.Answer(place):
            truth = {None: "a guess", place: "true"}.get(view.contraband, "false")
            suspected = percent(_suspected(outlook.said(place, ())))
            return f"It is {truth}, and if you seem still the gang suspects you at {suspected}."
        case Pose():
            seen = f"gang sees you move {percent(_seen(outlook, move))} of the time"
            if view.role != "agent":
                return f"The {seen}."
            return f"A bust is then {percent(_bust(outlook, move))} likely, and the {seen}."
        case moves.Search(place):
            there = f"The load is {percent(outlook.place_odds()[place])} likely to be there"
            if (danger := _danger(outlook, place)) < 0.5:
                return f"{there}."
            vote = f"the vote after a bust is {percent(danger)} likely to find your Agent"
            return f"{there}, but {vote}."
        case moves.Vote(seat):
            return (
                f"The vote is then {percent(_out(outlook, seat))} likely to find {_agent(outlook)}."
            )
        case moves.Rose(seat) | moves.Expose(seat) | moves.Blind(seat):
            return f"{{{seat}}} is {percent(_is_agent(outlook, seat))} likely to be the Agent."
        case moves.Swap(first, second):
            moved = percent(_is_agent(outlook, first, second))
            return f"It is {moved} likely to part the Agent's tile from the codes."
        case moves.Reconnect() if "newsboy" in outlook.face_down:
            return "It brings new codes, but turns up the Newsboy, who draws suspicion."
        case moves.Reconnect():
            return "It brings new codes, for whoever holds the Agent's tile now."
        case moves.Pass() if view.task == "reconnect":
            return f"The codes are {percent(1 - _cut_off(outlook))} likely still to work."
        case moves.Restrict() | moves.Pass() if view.task == "restrict":
            return f"The next bust is then {percent(_bust_if_bound(outlook, move))} likely."
        case moves.Pass():
            return ""
    return _WHATEVER[view.task]


def explain(outlook: Outlook, move: Move, best: Move) -> str:
    """Return what the seat knew, what it did, and why `best` was better."""
    match move, best:
        case moves.Hide(place), moves.Hide(better) if outlook.codes:
            return _proposal(outlook, place, better)
        case moves.Answer(place), moves.Answer(better):
            return _answer(outlook, place, better)
        case Pose(), Pose():
            return _pose(outlook, move, best)
        case moves.Vote(seat), moves.Vote(better):
            return _vote(outlook, seat, better)
        case moves.Rose(seat), moves.Rose(better):
            return _rose(outlook, seat, better)
    return _BY_TASK.get(outlook.view.task, _no_difference)(outlook, move, best)


# The Policeman


def _search(outlook: Outlook, move: Move, best: Move) -> str:
    odds = outlook.place_odds()
    made, better = (getattr(each, "location", None) for each in (move, best))
    clue = _signal(outlook)
    if made is None:
        return (
            f"{clue} The load was {percent(odds[better or ''])} likely to be in the {better}, and"
            " you did without your second search."
        )
    if better and odds[better] > odds[made] + NOTICEABLE:
        return (
            f"{clue} That made the {better} {percent(odds[better])} likely, and the {made}"
            f" {percent(odds[made])}. You searched the {made}."
        )
    instead = f"searching the {better}" if better else "not searching"
    if better and odds[better] > odds[made] - NOTICEABLE:
        return (
            f"{clue} The {made} and the {better} were about as likely. But a bust in the {made}"
            f" would have left your Agent more suspect, so {instead} was safer."
        )
    return (
        f"{clue} You searched the {made}, which was {percent(odds[made])} likely. But a bust brings"
        f" a vote, and that was {percent(_danger(outlook, made))} likely to find your Agent, so it"
        f" was safer to let this load go by {instead}."
    )


def _signal(outlook: Outlook) -> str:
    """Return what the Policeman had from his Agent in this round."""
    view, now = outlook.view, outlook.view.this_round
    if (agent := view.contact) is None or agent not in now.answers:
        return "The player who has your codes was not questioned."
    if agent == view.blinded:
        return f"Your Agent, {{{agent}}}, was blinded and did not know the place."
    meanings = {view.codes.get(place): place for place in view.locations}
    if (noticed := now.noticed.get(agent)) and noticed.gesture in meanings:
        code = f"{DOING[noticed.gesture]}: the code for the {meanings[noticed.gesture]}"
        return f"You saw your Agent, {{{agent}}}, {code}."
    if any(code not in view.free_gestures for code in meanings):
        said = f"{{{agent}}}, who said {now.answers[agent]}"
        return f"Some codes were bound, and you saw none from your Agent, {said}."
    return f"You saw no code from your Agent, {{{agent}}}."


def _danger(outlook: Outlook, place: str) -> float:
    """Return the chance that the vote after a bust in this place finds the Agent."""
    view, there = outlook.view, outlook.place_odds()[place]
    if not there or (view.busts == SCORE_TO_WIN - 1 and not view.game.final_vote):
        return 0
    out = forecast.named(outlook.suspicion(place), fitted.SHARPNESS)
    return outlook.mean(lambda case: out[case.agent] if case.place == place else 0) / there


def _reconnection(outlook: Outlook, move: Move, best: Move) -> str:
    moved = _cut_off(outlook)
    if isinstance(best, moves.Reconnect) and moved > NOTICEABLE:
        return (
            f"After the Bartender's move, the Agent's tile was {percent(moved)} likely to be with"
            " somebody who had no codes. You did not reconnect, which would have mended that."
        )
    if isinstance(best, moves.Reconnect):
        return "You did not reconnect. By the estimate, fresh codes were worth their price here."
    price = "That used up your one chance."
    if "newsboy" in outlook.face_down:
        price = "That turned up the Newsboy, and left one player fewer for the gang to suspect."
    return f"The codes were {percent(1 - moved)} likely still to work, and you reconnected. {price}"


def _cut_off(outlook: Outlook) -> float:
    return outlook.mean(lambda case: case.cut_off)


# Smuggling and questioning


def _proposal(outlook: Outlook, place: str, better: str) -> str:
    def free(proposal: str) -> str:
        odds, view = pricing.hiding(outlook, proposal), outlook.view
        return percent(sum(p for at, p in odds.items() if view.codes[at] in view.free_gestures))

    return (
        f"Some of the codes were bound. You proposed the {place}, which made a place with a free"
        f" code {free(place)} likely. Proposing the {better} would have made it {free(better)}."
    )


def _answer(outlook: Outlook, place: str, better: str) -> str:
    said = f"{_situation(outlook)} You said {place}"
    made, instead = (_suspected(outlook.said(answer, ())) for answer in (place, better))
    if outlook.view.role == "agent" and made < instead + NOTICEABLE / 3:
        busts = [outlook.bust_after(answer, moves.STILL) for answer in (place, better)]
        return (
            f"{said}, which made a bust {percent(busts[0])} likely if no code was seen. Saying"
            f" {better} would have made it {percent(busts[1])}, as the Policeman goes by your"
            f" answer when codes are bound.{_TOO_SUSPECT if busts[1] < busts[0] else ''}"
        )
    return (
        f"{said}. The gang knows that an Agent with no code to make may tell the truth, so it"
        f" suspected you at {percent(made)}, against {percent(instead)} had you said"
        f" {better}.{_whose_gain(outlook)}"
    )


_TOO_SUSPECT = " A bust brings a vote, and you were too suspect to face one."


def _pose(outlook: Outlook, move: Pose, best: Pose) -> str:
    seen, instead = _seen(outlook, move), _seen(outlook, best)
    did, better = _posed(outlook, move), _posing(best)
    if outlook.view.role == "agent":
        bust, other = _bust(outlook, move), _bust(outlook, best)
        busts = (
            f"{_situation(outlook)} {did}, which made a bust {percent(bust)} likely, against"
            f" {percent(other)} for {better}."
        )
        if other > bust + NOTICEABLE:
            return f"{busts} That was worth the risk of being seen." if instead > seen else busts
        if other < bust - NOTICEABLE and instead >= seen:
            return f"{busts}{_TOO_SUSPECT}"
    if abs(seen - instead) < NOTICEABLE:
        return (
            f"{did}. If seen, that put the gang's suspicion of you at {_if_seen(outlook, move)},"
            f" against {_if_seen(outlook, best)} for {better}.{_whose_gain(outlook)}"
        )
    still = percent(_suspected(outlook.said(_own_answer(outlook), ())))
    shown = move if seen > instead else best
    return (
        f"{did}, so the gang was {percent(seen)} likely to see you move, against {percent(instead)}"
        f" for {better}. Being seen would take its suspicion of you from {still} to"
        f" {_if_seen(outlook, shown)}{_pattern(outlook, shown)}.{_whose_gain(outlook)}"
    )


def _pattern(outlook: Outlook, pose: Pose) -> str:
    """Return a clause on how a gesture fits, as a code, with those that the gang saw before."""
    view, seat = outlook.view, outlook.seat
    fits = {
        (past.contraband == view.contraband, past.noticed[seat].gesture == pose.gesture)
        for past in view.rounds[:-1]
        if seat in past.noticed and view.contraband
    }
    if fits & {(True, False), (False, True)}:
        return ", as it would not fit, as a code, with what you were seen to do before"
    return ", as you had made it for the same place before" if (True, True) in fits else ""


def _situation(outlook: Outlook) -> str:
    """Return what a player who is being questioned knows of the load, and of its code."""
    view, code = outlook.view, my_code(outlook.view)
    if view.contraband is None:
        return "You were blinded, and did not know the place."
    load = f"The load was in the {view.contraband}"
    if view.role != "agent":
        return f"{load}."
    if code is None:
        return f"{load}, and you had no codes."
    if code in view.free_gestures:
        return f"{load}, and its code was {doing(code)}."
    return f"{load}, and its code, {doing(code)}, was bound."


def _whose_gain(outlook: Outlook) -> str:
    """Return a closing sentence on what suspicion of this seat does, unless it is the Agent."""
    return "" if outlook.view.role == "agent" else " Suspicion of you is cover for the Agent."


def doing(gesture: str) -> str:
    """Return a gesture in words, as said to the player who makes it."""
    return DOING[gesture].replace("their", "your")


def _posed(outlook: Outlook, pose: Pose) -> str:
    if pose.manner is None:
        return "You kept still"
    meant = [place for place, code in outlook.codes.items() if code == pose.gesture]
    is_wrong = meant and outlook.view.contraband not in meant and outlook.view.role == "agent"
    meaning = f" (the code for the {meant[0]})" if is_wrong else ""
    return f"You made a {pose.manner} gesture, {doing(pose.gesture)}{meaning}"


def _posing(pose: Pose) -> str:
    if pose.manner is None:
        return "keeping still"
    return f"{doing(pose.gesture)} {'boldly' if pose.manner == 'bold' else 'subtly'}"


def _own_answer(outlook: Outlook) -> str:
    return outlook.view.this_round.answers[outlook.seat]


def _seen(outlook: Outlook, pose: Pose) -> float:
    odds = outlook.view.game.odds
    return odds.noticing(pose.manner or "subtle")[0] * (1 if pose.manner else float(odds.fidget))


def _if_seen(outlook: Outlook, pose: Pose) -> str:
    gesture = pose.gesture if pose.manner else outlook.view.free_gestures[0]
    return percent(_suspected(outlook.said(_own_answer(outlook), (gesture, "all"))))


def _bust(outlook: Outlook, pose: Pose) -> float:
    return outlook.bust_after(_own_answer(outlook), pose)


def _suspected(outlook: Outlook) -> float:
    return outlook.mean(lambda case: outlook.suspicion(case.place)[outlook.seat])


# The vote, and what follows it


def _vote(outlook: Outlook, seat: int, better: int) -> str:
    view, voted = outlook.view, f"You voted for {_name(outlook, seat)}"
    if view.role == "agent":
        known = f"The gang suspected you at {percent(outlook.suspicion()[outlook.seat])}"
        known += f", and {{{better}}} at {percent(outlook.suspicion()[better])}."
    else:
        known = _odds(outlook, better, seat)
    return (
        f"{known} {voted}, which made the vote {percent(_out(outlook, seat))} likely to find"
        f" {_agent(outlook)}. A vote for {_name(outlook, better)} would have made it"
        f" {percent(_out(outlook, better))}."
    )


def _odds(outlook: Outlook, *seats: int) -> str:
    """Return the seat's belief in one or two suspects, with the gesture behind the higher."""
    top, *rest = sorted(seats, key=lambda seat: -_is_agent(outlook, seat))
    others = [seat for seat in rest if seat != outlook.seat]
    versus = "".join(f", and {{{seat}}} {percent(_is_agent(outlook, seat))}" for seat in others)
    seen = [past.noticed[top] for past in outlook.view.rounds if top in past.noticed]
    clue = f", who had been seen {DOING[seen[-1].gesture]}," if seen else ""
    return f"{{{top}}}{clue} was {percent(_is_agent(outlook, top))} likely to be the Agent{versus}."


def _name(outlook: Outlook, seat: int) -> str:
    return "yourself" if seat == outlook.seat else f"{{{seat}}}"


def _agent(outlook: Outlook) -> str:
    return "you" if outlook.view.role == "agent" else "the Agent"


def _is_agent(outlook: Outlook, *seats: int) -> float:
    return outlook.mean(lambda case: case.agent in seats)


def _out(outlook: Outlook, ballot: int) -> float:
    out = outlook.voted_out(ballot)
    return outlook.mean(lambda case: out.get(case.agent, 0))


def _rose(outlook: Outlook, seat: int, better: int) -> str:
    gift = f"{_odds(outlook, seat, better)} You gave the Rose to {{{seat}}}."
    if outlook.view.busts == SCORE_TO_WIN:
        return f"{gift} The law was about to win, so your one hope was to find the Agent and turn."
    if _is_agent(outlook, better) > _is_agent(outlook, seat):
        return f"{gift} Finding the Agent turns you to the law, which then had the better chance."
    return f"{gift} Finding the Agent turns you to the law, which then had the worse chance."


def _target(outlook: Outlook, move: Move, best: Move) -> str:
    """Explain a Guard's or a Killer's choice."""
    seats = [each.seat for each in (best, move) if isinstance(each, moves.Blind | moves.Expose)]
    if isinstance(move, moves.Blind):
        effect = "A blinded Agent cannot signal the place, but draws less suspicion."
        return f"{_odds(outlook, *seats)} You blinded {{{move.seat}}}. {effect}"
    did = f"exposed {{{move.seat}}}" if isinstance(move, moves.Expose) else "exposed nobody"
    effect = "A hit wins for the Meowfia at once, and a miss leaves one suspect fewer."
    return f"{_odds(outlook, *seats)} You {did}. {effect}"


def _swap(outlook: Outlook, move: Move, best: Move) -> str:
    def told(swap: Move) -> tuple[str, str]:
        if not isinstance(swap, moves.Swap):
            return "nothing", percent(0)
        moved = _is_agent(outlook, swap.first, swap.second)
        return f"{{{swap.first}}} and {{{swap.second}}}", percent(moved)

    (made, moved), (better, instead) = told(move), told(best)
    return (
        f"A swap parts the Agent from the codes, but also from the suspicion. You swapped {made},"
        f" which was {moved} likely to move that tile, against {instead} for swapping {better}."
    )


def _restriction(outlook: Outlook, move: Move, best: Move) -> str:
    made, better = (body(getattr(each, "parts", ())) or "nothing" for each in (move, best))
    busts = [percent(_bust_if_bound(outlook, each)) for each in (move, best)]
    return (
        f"You bound {made}, which made the next bust {busts[0]} likely, against {busts[1]} for"
        f" binding {better}. An Agent whose code is bound cannot signal, or be seen to."
    )


def _bust_if_bound(outlook: Outlook, move: Move) -> float:
    bound = outlook.supposing(restricted=getattr(move, "parts", ())).unhidden()

    def bust(case: Case) -> float:
        return sum(p * found for p, _, found in bound.agents_turn(case))

    return bound.mean(bust)


def _no_difference(outlook: Outlook, move: Move, best: Move) -> str:
    return why(outlook, move)


_BY_TASK = {
    "search": _search,
    "search-again": _search,
    "reconnect": _reconnection,
    "blind": _target,
    "expose": _target,
    "swap": _swap,
    "restrict": _restriction,
}

"""A seat's chance to win after each kind of move."""

from collections import defaultdict
from dataclasses import replace
from functools import cache, partial

from tabletop.core import Move
from tabletop.mia import events, moves
from tabletop.mia.bots import my_code
from tabletop.mia.moves import STILL, Pose
from tabletop.mia.parts import MANNERS, without
from tabletop.mia.reasoning.likelihoods import hiding_odds
from tabletop.mia.values import forecast, signalling
from tabletop.mia.values.outlook import Case, Outlook


def for_seat(outlook: Outlook, law: float) -> float:
    """Return the seat's chance to win, given the law's."""
    view = outlook.view
    if view.side is None:  # its tile is still to be dealt
        tiles = view.game.tiles
        on_the_law = sum(role in view.game.law_roles for role in tiles) / len(tiles)
        return on_the_law * law + (1 - on_the_law) * (1 - law)
    return law if view.side == "law" else 1 - law


def price(outlook: Outlook, move: Move) -> float:
    """Return the seat's chance to win after one of its legal moves."""
    if isinstance(move, moves.Rose):
        return _rose(outlook, move.seat)
    if isinstance(move, moves.Answer):
        after = cache(partial(outlook.after_pose, move.location))
        return max(for_seat(outlook, after(pose)) for pose in sensible_poses(outlook))
    return for_seat(outlook, _law_after(outlook, move))


def sensible_poses(outlook: Outlook) -> list[Pose]:
    """Return the poses to weigh an answer with: stillness, and one gesture in each manner."""
    view = outlook.view
    code = my_code(view)
    if view.role == "newsboy":
        code = view.free_gestures[0]
    return [STILL, *(Pose(code, manner) for manner in MANNERS if code in view.free_gestures)]


def _law_after(outlook: Outlook, move: Move) -> float:
    view = outlook.view
    match move:
        case moves.Hide(place) if outlook.codes:
            return outlook.hidden_in(hiding(outlook, place)).round()
        case moves.Pose():
            return outlook.after_pose(view.this_round.answers[outlook.seat], move)
        case moves.Search(place):
            return _searching(outlook, place)
        case moves.Pass() if view.task == "search-again":
            return replace(outlook, found=dict.fromkeys(view.locations, 0)).round()
        case moves.Reconnect():
            return _reconnected(outlook).next_round()
        case moves.Vote(seat):
            return outlook.after_ballot(seat)
        case moves.Restrict(parts):
            return outlook.supposing(restricted=parts).next_round()
        case moves.Pass() if view.task in ("reconnect", "restrict"):
            return outlook.next_round()
        case moves.Blind(seat):
            return outlook.supposing(blinded=seat).before_restriction()
        case moves.Close(place):
            return outlook.supposing(locations=without(view.locations, place)).before_restriction()
        case moves.Expose(seat):
            return outlook.mean(partial(_exposing, outlook, seat))
        case moves.Pass() if view.task == "expose":
            return outlook.mean(lambda case: forecast.between_rounds(outlook.standing(case), True))
        case moves.Swap(first, second):
            return _swapped(outlook, (first, second)).before_restriction()
        case moves.Pass() if view.task == "swap":
            return _swapped(outlook, ()).before_restriction()
    return outlook.law()  # a code, a direction or a proposal that gives nobody anything to go on


def hiding(outlook: Outlook, proposal: str) -> dict[str, float]:
    """Return each place's chance to get the load after this proposal, if the rest are random."""
    view = outlook.view
    made = [*view.this_round.proposals.values(), proposal]
    odds = hiding_odds(tuple(map(made.count, view.locations)), len(view.smugglers) - len(made))
    return dict(zip(view.locations, odds, strict=True))


def _searching(outlook: Outlook, place: str) -> float:
    view, found = outlook.view, {place: 1.0}
    others = {at: p for at, p in outlook.place_odds().items() if at != place}
    found |= signalling.opened(others, view.second_search and view.task == "search")
    return replace(outlook, found=found).round()


def _reconnected(outlook: Outlook) -> Outlook:
    """Return the outlook with fresh codes, and the Newsboy's tile turned up (M10)."""
    view = outlook.view
    cases: dict[Case, float] = defaultdict(float)
    for case, p in outlook.cases.items():
        cases[case._replace(cut_off=False)] += p
    after = replace(outlook, cases=cases, codes={}).supposing(can_reconnect=False)
    if "newsboy" not in outlook.face_down:
        return after
    # After a swap he may be anybody, so the seat that is least likely to be the Agent stands in.
    odds = outlook.agent_odds()
    newsboy = min(odds, key=lambda seat: (view.tiles[seat] != "newsboy", odds[seat]))
    audience = outlook.audience.after([events.Revealed(newsboy, "newsboy")])
    after = replace(after, audience=audience, face_down=without(outlook.face_down, "newsboy"))
    return after.supposing(hidden=without(view.hidden, newsboy))


def _exposing(outlook: Outlook, seat: int, case: Case) -> float:
    return 0 if seat == case.agent else forecast.after_reveal(outlook.standing(case, seat))


def _rose(outlook: Outlook, seat: int) -> float:
    """Return the Mistress's chance: she wins with the law if her Rose finds the Agent (M21)."""

    def chance(case: Case) -> float:
        law = replace(outlook, cases={case: 1}).before_restriction()
        return law if case.agent == seat else 1 - law

    return outlook.mean(chance)


def _swapped(outlook: Outlook, pair: tuple[int, ...]) -> Outlook:
    """Return the outlook after a swap, which the gang cannot tell from a pass (M24)."""
    moved = dict(zip(pair, reversed(pair), strict=True))
    cases: dict[Case, float] = defaultdict(float)
    for case, p in outlook.cases.items():
        agent = moved.get(case.agent, case.agent)
        cases[Case(agent, case.cut_off or agent != case.agent, case.place)] += p
    audience = outlook.audience.after([events.Swapped(outlook.seat, None)])
    return replace(outlook, cases=cases, audience=audience)

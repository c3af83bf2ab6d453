"""Who knows what: possible worlds, and what a swap does to them."""

from collections.abc import Callable, Collection, Iterable, Mapping
from functools import cache
from itertools import combinations, permutations
from math import cos, pi, sin
from typing import Any, TypeAlias

import networkx as nx

from tabletop import TRUTH, State, mia
from tabletop.art import Picture
from tabletop.core.game import spelled_out
from tabletop.core.seats import listing
from tabletop.lessons import Wrong, after, exercise, expect, network, table_of
from tabletop.lessons.exercises import as_script, brief, collected
from tabletop.lessons.positions import CODES

Deal: TypeAlias = tuple[str, ...]

TRUE_DEAL: Deal = ("policeman", "boss", "agent", "bartender", "newsboy")
GAME = mia.Game(5, roles=TRUE_DEAL[1:])
NAMES = GAME.names

NEXT_ROUND = "pass; pass; hide west west west west; ask clockwise; answer east east east"
"""The moves that lead from `voted` to the next search."""
_EVERY_DEAL = sorted(("policeman", *tiles) for tiles in permutations(TRUE_DEAL[1:]))
_QUESTIONING = """
    hide east east west east; ask clockwise
    answer south; pose still; fidget none
    answer north; pose nod subtle; seen police
    answer west south
"""


def questioned(deal: Deal = TRUE_DEAL) -> State[mia.View]:
    """The state once the gang has hidden the fish and been questioned. Only Tora saw Kuro nod."""
    return after(GAME, f"deal {' '.join(deal[1:])}; {CODES}; {_QUESTIONING}")


def voted(deal: Deal = TRUE_DEAL) -> State[mia.View]:
    """The state once Tora has found the fish, and the gang has voted to turn up Yuki's tile."""
    return after(questioned(deal), "search east; vote 3 3 2 3")


def _in_words(deal: Iterable[str | None]) -> str:
    roles = [(role or "?").capitalize() for role in deal]
    return ", ".join(f"{name} {role}" for name, role in zip(NAMES[1:], roles[1:], strict=True))


def deals_picture(
    allowed: Collection[Deal], title: str, ringed: Deal | None = None, ring_means: str = ""
) -> Picture:
    """A table with a row for each allowed deal. `ringed` is tinted, and has a row in any case."""
    deals = [deal for deal in _EVERY_DEAL if deal in allowed or deal == ringed]
    rows = [
        [*map(str.capitalize, deal[1:]), ring_means if deal == ringed else ""] for deal in deals
    ]
    return table_of([*NAMES[1:], ""], rows, title, [deals.index(ringed)] if ringed else [])


def allowed_by(state: State[mia.View], name: str) -> Picture:
    """A table of the deals that the engine says are still possible for this seat."""
    deals, truth = mia.deals(state.view(NAMES.index(name))), _deal_of(state)
    return deals_picture(
        deals, f"{name} allows {len(deals)} of {len(_EVERY_DEAL)}", truth, "the truth"
    )


def _deal_of(state: State[mia.View]) -> Deal:
    return tuple(map(str, state.view(TRUTH).tiles))


@cache
def doubts() -> "nx.Graph[Deal]":
    """The graph of deals left after the vote. An edge names a seat that cannot tell two apart."""
    states = {deal: voted(deal) for deal in sorted(mia.deals(voted().view(None)))}
    graph: nx.Graph[Deal] = nx.Graph()
    graph.add_nodes_from(states)
    for one, other in combinations(states, 2):
        for seat in voted().view(None).hidden:
            if states[one].view(seat) == states[other].view(seat):
                graph.add_edge(one, other, label=NAMES[seat])
    return graph


def graph_picture(doubts_deep: int = 1) -> Picture:
    """A picture of the graph of deals, lit as far as this many lines from the truth."""
    graph = doubts()
    circle = [start for start, _ in nx.find_cycle(graph, TRUE_DEAL)]
    turn = 2 * pi / len(circle)
    places = {deal: (sin(n * turn), -cos(n * turn)) for n, deal in enumerate(circle)}
    labels: dict[Deal, str] = {
        deal: "\n".join(f"{NAMES[seat]}: {deal[seat].capitalize()}" for seat in (1, 2, 4))
        for deal in graph
    }
    steps: Mapping[Deal, int] = nx.single_source_shortest_path_length(graph, TRUE_DEAL, doubts_deep)
    walked = [edge for edge in graph.edges if min(steps.get(end, 9) for end in edge) < doubts_deep]
    title = f"The truth is at the top. Reached so far: {len(steps)} of {len(graph)} deals"
    lines = " ".join(
        f"{graph[one][other]['label']} cannot tell ({_in_words(one)}) from ({_in_words(other)})."
        for one, other in graph.edges
    )
    alt = f"A circle of deals. {title}. {lines}"
    lit = [*steps, *walked]
    return network(graph, places, title, labels=labels, highlight=lit, size=(720, 400), alt=alt)


@exercise("To know")
def check_knows(knows: Callable[..., Any]) -> str:
    tried = 0
    for state, when in (questioned(), "Before the vote"), (voted(), "After the vote"):
        for seat, name in enumerate(NAMES):
            deals = sorted(mia.deals(state.view(seat)))
            for other, role in ((at, role) for at in range(1, 5) for role in TRUE_DEAL[1:]):
                doubt = next((deal for deal in deals if deal[other] != role), None)
                got, fact = knows(deals, other, role), f"{NAMES[other]} is the {role.capitalize()}"
                if doubt and got == 1:
                    raise Wrong(
                        f"{when}, you say that {name} knows that {fact}. But {name} cannot rule "
                        f"out this world: {_in_words(doubt)}.",
                        deals_picture(deals, f"{name}'s worlds", doubt, f"it is false that {fact}"),
                    )
                expect(got, not doubt, f"{when}, asking whether {name} knows that {fact}")
                tried += 1
    return f"You and the engine agree on all {tried} questions."


@exercise("After the swap")
def check_swap(after_swap: Callable[..., Any]) -> str:
    before, tried = voted(), 0
    hidden = before.view(None).hidden
    for move in "swap 1 2", "pass", "swap 1 4", "swap 2 4":
        state = before.play(move)
        for seat in (0, *hidden):
            was, now = before.view(seat), state.view(seat)
            case = f"Yuki plays `{move}`, and {NAMES[seat]} then holds the {now.role} tile."
            answer = after_swap(set(mia.deals(was)), list(hidden), seat, now.role)
            found = collected(answer, "a set of deals", f"{case} That")
            got = {
                tuple(collected(deal, "deals that are tuples", f"{case} That")) for deal in found
            }
            for deal in sorted(got ^ mia.deals(now), key=str):
                raise _counterexample(case, was, now, deal)
            tried += 1
    return f"You and the engine agree in all {tried} cases: every move of Yuki's, from four seats."


def _counterexample(case: str, was: mia.View, now: mia.View, deal: Deal) -> Wrong:
    if deal not in _EVERY_DEAL:
        return Wrong(f"{case} You allow `{brief(deal)}`, which is not a deal of these five tiles.")
    seat, deals = now.seat or 0, mia.deals(now)
    if deal in deals:
        how = "Yuki may have passed" if deal in mia.deals(was) else "one swap leads there"
        fault = f"You leave out **{_in_words(deal)}**, but {how}."
    elif deal[seat] != now.role:
        fault = f"You allow **{_in_words(deal)}**, but {NAMES[seat]} has just seen otherwise."
    else:
        fault = f"You allow **{_in_words(deal)}**, but no single swap of hidden tiles leads there."
    before = deals_picture(mia.deals(was), f"What {NAMES[seat]} allowed before")
    return Wrong(f"{case} {fault}", before)


@exercise("The detective")
def check_detective(script: object) -> str:
    moves = list(spelled_out(GAME, as_script(script)))
    is_late = bool(moves) and moves[0].lower().startswith("search")
    state, agents = after(voted(), NEXT_ROUND if is_late else ""), {TRUE_DEAL.index("agent")}
    for move in moves:
        try:
            state = state.play(move)
        except ValueError as error:
            raise Wrong(f"The engine refuses one of your moves. {error}") from None
        agents.add(_deal_of(state).index("agent"))
    if _deal_of(state).index("agent") not in state.view(None).hidden:
        raise Wrong("The Agent's tile is face up, so it takes no detective. Stop before that.")
    suspects = {
        NAMES[seat]: sorted({deal.index("agent") for deal in mia.deals(state.view(seat))})
        for seat in range(GAME.players)
        if state.view(seat).side == "meowfia" and seat not in agents
    }
    for name, seats in suspects.items():
        if len(seats) == 1:
            knows = f"{name} knows that it is {NAMES[seats[0]]}, after {len(moves)} moves."
            return f"{knows} Is there a different way?"
    if "Mochi" not in suspects:
        raise Wrong("A swap has handed Mochi the Agent's tile. She must work it out without that.")
    who = " or ".join(NAMES[seat] for seat in suspects["Mochi"])
    message = f"For Mochi, the Agent could still be {who}. {_why_not(state.view(None))}"
    raise Wrong(message, allowed_by(state, "Mochi"))


def _why_not(view: mia.View) -> str:
    """A hint for a story that has left Mochi in doubt: what it still lacks."""
    if view.winners:
        return "And the game is over. Try another story."
    if view.task in ("vote", "run-off"):
        return f"Your story stops before the vote is over. What comes next: {view.prompt()}"
    if turned := [NAMES[seat] for seat in voted().view(None).hidden if seat not in view.hidden]:
        return f"Turning up the tile of {listing(turned)} did not settle it. Whose would?"
    return f"Your story has turned up no tile yet, so go on. What comes next: {view.prompt()}"

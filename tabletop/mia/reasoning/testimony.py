"""Weighing a round's answers and poses, on the supposition that the contraband is in one place."""

from __future__ import annotations

from math import prod
from typing import TYPE_CHECKING, NamedTuple

from tabletop.core.seats import TRUTH
from tabletop.mia.parts import POLICEMAN
from tabletop.mia.reasoning.likelihoods import Questioning
from tabletop.mia.reasoning.worlds import Codebook, World, Worlds

if TYPE_CHECKING:
    from tabletop.mia.reasoning.tracker import Tracker


class Testimony(NamedTuple):
    """A player's answer, and what was seen of their pose: None until that is over."""

    seat: int
    answer: str
    sighting: tuple[str, ...] | None = None


def weigh(known: Tracker, place: str) -> Worlds:
    """Each world's probability times that of the round's testimony, if the contraband is there."""
    # A player's own moves tell them nothing.
    heard = {said.seat: said for said in known.testimony if said.seat != known.seat}
    if not heard:
        return known.worlds
    police = known.seat in (POLICEMAN, TRUTH)
    scene = Questioning(known.game, known.model, known.locations, known.restricted, police)

    def without_codes(seat: int, role: str) -> float:
        """The likelihood of this seat's testimony, if it has this role and no code to make."""
        _, answer, sighting = heard[seat]
        nerve = known.nerve(seat) if role == "agent" else 0
        told = place if seat in known.smugglers else None
        return scene.answer(answer, role, told, True, nerve) * scene.sighting(sighting, role, nerve)

    def as_agent(seat: int, codes: Codebook, has_codes: bool) -> tuple[float, Codebook]:
        """How much likelier it is from the Agent than from the Meowfia; and the codes after."""
        if seat not in heard:
            return 1, codes
        if not has_codes or seat not in known.smugglers or known.game.in_person:
            return without_codes(seat, "agent") / usual[seat], codes
        _, answer, sighting = heard[seat]
        after = codes.given(place, scene.by_code(answer, sighting, place, known.nerve(seat)))
        return after.fit / codes.fit / usual[seat], after

    # Start as if all were Meowfia, then put the Agent's and the Newsboy's likelihoods in.
    usual = {seat: without_codes(seat, "meowfia") for seat in heard}
    everybody = prod(usual.values())
    newsboys: dict[int | None, float] = {
        seat: without_codes(seat, "newsboy") / usual[seat]
        for seat in heard.keys() & {world.newsboy for world in known.worlds}
    }
    agents: dict[tuple[int, Codebook, bool], tuple[float, Codebook]] = {}
    weighed = {}
    for (tiles, agent, newsboy, contact, turned, codes), weight in known.worlds.items():
        if (case := (agent, codes, agent == contact)) not in agents:
            agents[case] = as_agent(*case)
        likelihood, codes = agents[case]
        world = World(tiles, agent, newsboy, contact, turned, codes)
        weighed[world] = weight * everybody * likelihood * newsboys.get(newsboy, 1)
    return weighed

"""How many turns a cat still needs to get home: named features, times weights fitted by self-play.

A cat has a few plans: to go to a house or to a face-down tile, on foot or with a jump first. Each
costs a weighted sum of features, and the cat's turns to go are a soft minimum of those costs.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from math import exp, log
from operator import mul
from statistics import fmean
from typing import NamedTuple, TypeAlias

import networkx as nx

from tabletop.neko.board.compass import GATES, Spot
from tabletop.neko.board.houses import HOUSES, House
from tabletop.neko.board.paths import steps_from
from tabletop.neko.board.tiles import Tile, read_tiles
from tabletop.neko.board.town import Town
from tabletop.neko.bots.memories import CARDS, Memory, Visit
from tabletop.neko.bots.trips import MAX_STEPS, Bag, Holding
from tabletop.neko.streets import shortcut_spots, truck_spots

SOFTNESS = 0.4
"""In turns. A second plan that is this close to the best is worth having too."""
PLANS_WEIGHED = 4
FAR, OUT_AND_BACK, PAST_A_GATE = 12, 3, 4
"""The steps that are counted to a distant house, to the same house again, and to a hidden one."""


class Promise(NamedTuple):
    """The features of a goal: how the cat will stand when it gets there."""

    goal: float
    is_home: float
    no_card: float
    bits_of_doubt: float
    steps_to_home: float
    home_is_near: float
    home_is_cut_off: float
    home_is_hidden: float
    tiles_that_may_hide_it: float
    steps_to_look_for_it: float
    steps_to_missing_cards: float
    steps_to_other_houses: float
    next_trip_after_a_card: float
    next_trip_after_nothing: float


class Journey(NamedTuple):
    """The features of the way to a goal."""

    turns_on_the_way: float
    arrives_now: float
    wins_now: float
    cards_saved: float
    steps: float
    is_blocked: float
    from_a_house: float
    same_house_again: float
    by_shortcut: float
    by_truck: float


class Flip(NamedTuple):
    """The features of a walk that has reached a face-down tile."""

    ends_in_a_house: float
    turns_up_a_card: float
    ends_at_home: float
    no_steps_left: float
    two_steps_left: float
    steps_left: float
    food_kept: float
    turns_from_the_gate: float


KINDS = {
    "house": Promise._fields + Holding._fields + Journey._fields,
    "tile": Promise._fields + Holding._fields + Journey._fields,
    "flip": Promise._fields + Holding._fields + Flip._fields,
}
"""The features of each kind of plan."""

Table: TypeAlias = Mapping[str, Mapping[str, Sequence[float]]]
"""By kind of plan and by feature, the turns that it costs with 0, 1, 2 and 3 cards face down."""


class Weights:
    """A `Table` of weights, as one vector for each kind of plan and number of face-down cards."""

    def __init__(self, table: Table) -> None:
        self.vectors = [
            {kind: [table[kind][name][n] for name in names] for kind, names in KINDS.items()}
            for n in range(4)
        ]


def dot(weights: Iterable[float], features: Iterable[float]) -> float:
    total: float = sum(map(mul, weights, features))
    return total


class Surroundings(NamedTuple):
    """The steps from one spot to the face-up houses, the nearest gate and each of the `CARDS`."""

    houses: Mapping[House, int]
    gate: int
    cards: tuple[int, ...]
    others: float
    trips: list[tuple[House, float]]
    """Roughly the turns to each house."""


class Streets:
    """The distances in one town, with the construction piece on one spot."""

    def __init__(self, town: Town, piece: Spot | None, around: int, tiles: tuple[str, ...]) -> None:
        self.town, self.piece, self._around = town, piece, around
        laid = {tile.name for tile in town.tiles.values()}
        self.hidden_tiles = [tile for name, tile in read_tiles(tiles).items() if name not in laid]
        self.hidden_houses = [house for house in HOUSES if house not in town.houses.values()]
        self.goals = [*town.houses, *sorted(town.frontier)]
        self._ways = {goal: steps_from(town, piece, goal) for goal in self.goals}
        self.surroundings = {goal: self._surroundings(goal) for goal in self.goals}
        self._steps: dict[tuple[Spot, str], dict[Spot, tuple[int, bool]]] = {}

    def _surroundings(self, goal: Spot) -> Surroundings:
        town = self.town
        way = self._ways[goal] or steps_from(town, None, goal)
        houses = {house: way[spot] for spot, house in town.houses.items() if spot in way}
        gate = min([FAR, *(way[spot] for spot in town.frontier if spot in way and spot != goal)])
        cards = dict.fromkeys(CARDS, min(FAR, gate + PAST_A_GATE))
        for house, steps in houses.items():
            steps = steps or OUT_AND_BACK
            for card in house:
                if steps < cards[card]:
                    cards[card] = steps
        nearest = sorted([*filter(None, houses.values()), FAR, FAR])[:2]
        trips = [(house, (steps or OUT_AND_BACK) / 2) for house, steps in houses.items()]
        return Surroundings(houses, gate, tuple(cards.values()), sum(nearest) / 2, trips)

    def steps(self, spot: Spot, jump: str) -> dict[Spot, tuple[int, bool]]:
        """Return the steps to each goal, after the best jump if any, and whether it is blocked."""
        if (spot, jump) not in self._steps:
            self._steps[spot, jump] = self._jumping(spot, jump) if jump else self._on_foot(spot)
        return self._steps[spot, jump]

    def _on_foot(self, spot: Spot) -> dict[Spot, tuple[int, bool]]:
        found = {}
        for goal, way in self._ways.items():
            if spot in way:
                found[goal] = way[spot], False
            else:
                found[goal] = steps_from(self.town, None, spot).get(goal, MAX_STEPS), True
        return found

    def _jumping(self, spot: Spot, jump: str) -> dict[Spot, tuple[int, bool]]:
        if jump == "truck":
            landings = truck_spots(self.town, self.piece, spot)
        else:
            landings = shortcut_spots(self.town, self.piece, spot, self._around)
        found = {}
        for goal, way in self._ways.items():
            if steps := min(filter(None, map(way.get, landings)), default=0):
                found[goal] = steps, False
        return found


streets_of = lru_cache(maxsize=16)(Streets)


@lru_cache(maxsize=256)
def _houses_past_gates(tile: Tile, steps: int) -> list[list[House]]:
    """Return the houses that lie exactly so many steps from each gate of a tile."""
    streets = nx.Graph(list(tile.streets))
    ends = (nx.descendants_at_distance(streets, gate, steps) for gate in GATES.values())
    return [[house for cell, house in tile.houses if cell in cells] for cells in ends]


class Plan(NamedTuple):
    """One way to go on, the turns that it should take to get home, and the features behind that."""

    cost: float
    goal: Spot
    kind: str
    features: tuple[float, ...]


class Race:
    """One cat's turns to go, from any spot of one town and with any hand."""

    def __init__(self, streets: Streets, memory: Memory, weights: Weights) -> None:
        self.streets, self.memory, self._town = streets, memory, streets.town
        self._weights = weights.vectors[len(memory.face_down)]
        self._hidden = sum(memory.homes.get(house, 0.0) for house in streets.hidden_houses)
        self._promises = {
            goal: self._promise(goal, visit) for goal, visit in self._visits().items()
        }
        self._costs = {
            goal: dot(self._weights[self._kind(goal)], promise)
            for goal, promise in self._promises.items()
        }
        self._near: dict[tuple[Spot, str], list[Spot]] = {}
        self._turns: dict[tuple[Spot, Bag], float] = {}

    def _kind(self, goal: Spot) -> str:
        return "house" if goal in self._town.houses else "tile"

    def _visits(self) -> dict[Spot, Visit]:
        """Return what each house that is worth a visit would bring, and each face-down tile."""
        visits = {}
        for spot, house in self._town.houses.items():
            visit = self.memory.visit(house)
            if visit.is_home or visit.no_card < 1 - 1e-6:
                visits[spot] = visit
        if self._town.frontier:
            hidden = [*map(self.memory.visit, self.streets.hidden_houses or HOUSES)]
            is_home, no_card, doubt, missing = zip(*hidden, strict=True)
            cards = tuple(map(fmean, zip(*missing, strict=True)))
            mean = Visit(fmean(is_home), fmean(no_card), fmean(doubt), cards)
            visits |= dict.fromkeys(sorted(self._town.frontier), mean)
        return visits

    def _promise(self, goal: Spot, visit: Visit) -> Promise:
        around, hidden = self.streets.surroundings[goal], self._hidden
        steps = near = reached = 0.0
        for home, chance in self.memory.homes.items():
            if (way := around.houses.get(home)) is not None:
                steps += chance * way
                near += chance * (0 < way <= 5)
                reached += chance
        return Promise(
            1.0,
            visit.is_home,
            visit.no_card,
            visit.doubt,
            steps,
            near,
            1 - reached - hidden,
            hidden,
            hidden * len(self.streets.hidden_tiles),
            hidden * around.gate,
            dot(visit.missing, around.cards),
            around.others * (1 - visit.is_home),
            *self._next_trips(goal),
        )

    def _next_trips(self, goal: Spot) -> tuple[float, float]:
        """Return the mean cost of the best trip after a visit: if a card turns up, and if not."""
        house, around = self._town.houses.get(goal), self.streets.surroundings[goal]
        trips = [0.0, 0.0]
        if house and self.memory.face_down:
            for clue, chance in self.memory.clues(house).items():
                lures = self.memory.after(house, clue).lures
                best = min([turns - lures[other] for other, turns in around.trips])
                trips[clue == "nothing"] += chance * min(best, around.gate / 4 + 1)
        return trips[0], trips[1]

    def _goals_near(self, spot: Spot, jump: str) -> list[Spot]:
        if (spot, jump) not in self._near:
            rough = {
                goal: self._costs[goal] + (steps or OUT_AND_BACK) / 2 + FAR * is_blocked
                for goal, (steps, is_blocked) in self.streets.steps(spot, jump).items()
                if goal in self._costs
            }
            self._near[spot, jump] = sorted(rough, key=rough.__getitem__)[:PLANS_WEIGHED]
        return self._near[spot, jump]

    def plans(self, spot: Spot, bag: Bag) -> list[Plan]:
        """Return the best few plans of a cat that starts a turn here."""
        houses, plans = self._town.houses, []
        in_house, last_card = spot in houses, len(self.memory.face_down) <= 1
        for jump in ("", *bag.jumps):
            ways = self.streets.steps(spot, jump)
            for goal in self._goals_near(spot, jump):
                (steps, is_blocked), promise = ways[goal], self._promises[goal]
                turns, saved = bag.trip(steps, in_house, goal not in houses)
                wins, now = last_card * promise.is_home, turns == 1 and not is_blocked
                saved *= 1 - wins  # a cat that has won needs no cards
                again, jumps = goal == spot, (jump == "shortcut", jump == "truck")
                journey = (
                    turns,
                    now,
                    now * wins,
                    saved,
                    steps,
                    is_blocked,
                    in_house,
                    again,
                    *jumps,
                )
                kind, features = self._kind(goal), promise + bag.holding + journey
                plans.append(Plan(dot(self._weights[kind], features), goal, kind, features))
        return plans

    def turns(self, spot: Spot, bag: Bag) -> float:
        """Return the turns that a cat needs, if it starts the first of them here."""
        if (spot, bag) not in self._turns:
            costs = [plan.cost for plan in self.plans(spot, bag)] or [MAX_STEPS]
            best = min(costs)
            soft = best - SOFTNESS * log(sum([exp((best - cost) / SOFTNESS) for cost in costs]))
            self._turns[spot, bag] = soft
        return self._turns[spot, bag]

    def flipping(self, gate: Spot, steps_left: int, bag: Bag) -> Plan:
        """Return the plan of a cat whose own walk turns up a tile. Its cost omits this turn."""
        ends = [
            [*map(self.memory.visit, houses)]
            for tile in self.streets.hidden_tiles
            for houses in _houses_past_gates(tile, steps_left)
        ]
        visits = [min(end, key=lambda v: (v.no_card, -v.is_home)) for end in ends if end]
        flip = Flip(
            len(visits) / len(ends),
            sum(1 - visit.no_card for visit in visits) / len(ends),
            sum(visit.is_home for visit in visits) / len(ends),
            steps_left == 0,
            steps_left == 2,
            min(steps_left, 6),
            bag.worth,
            self.turns(gate, bag),
        )
        features = self._promises[gate] + bag.holding + flip
        return Plan(dot(self._weights["flip"], features), gate, "flip", features)


race_of = lru_cache(maxsize=128)(Race)

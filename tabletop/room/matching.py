"""Who plays whom in each round of an experiment, in which seat, and who sits out."""

import math
import random
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations, permutations, product
from typing import TypeAlias

Group: TypeAlias = list[int | None]
"""The people at one table, by seat and by number. None is a seat that is left to a bot."""

MAX_STEPS = 4_000
"""Where the search for a round with fewer repeats gives up."""
MAX_TRIES = 12
_PEOPLE_TRIED = 400  # a large class has good seats to spare, so it needs fewer tries
_A_MEETING = 10**6  # against 1 for having a role once more


@dataclass
class Matching:
    """Seats a class round after round. People are known by their numbers.

    Its fields are what must be saved. `note` teaches it the rest again.

    Attributes:
        lot: The first round's people, in a random order.
        roles: Each person's seat, if roles are fixed.
        teams: The partners who play together.
    """

    players: int
    keeps_partners: bool
    rotates: bool
    lot: list[int]
    roles: dict[int, int] = field(default_factory=dict)
    teams: list[Group] = field(default_factory=list)

    def __post_init__(self) -> None:
        self._rounds = 0
        self.latest: Sequence[Sequence[int | None]] = []
        self._met: defaultdict[int, Counter[int]] = defaultdict(Counter)
        self._had: defaultdict[int, list[int]] = defaultdict(lambda: [0] * self.players)
        self._in_a_row: dict[int, int] = {}  # whoever has played most rounds on end sits out next
        self._is_on_schedule = True

    def note(self, groups: Sequence[Sequence[int | None]]) -> None:
        """Remember a round that has been dealt."""
        self._is_on_schedule = self._is_on_schedule and [*map(list, groups)] == self._scheduled()
        self._rounds, self.latest = self._rounds + 1, groups
        before, self._in_a_row = self._in_a_row, {}
        for group in groups:
            for seat, person in enumerate(group):
                if person is not None:
                    self._had[person][seat] += 1
                    self._in_a_row[person] = before.get(person, 0) + 1
            for one, other in permutations(_people(group), 2):
                self._met[one][other] += 1

    def groups(
        self, here: Collection[int], gone: Collection[int], rng: random.Random
    ) -> list[Group]:
        """Return the next round's tables. Whoever is `here` and at none of them sits out.

        A partner who is not here keeps their seat, unless they are `gone` for good.
        """
        is_same_class = self._is_on_schedule and set(here) == set(self.lot)
        people = list(self.lot) if is_same_class else rng.sample(sorted(here), len(here))
        if self.keeps_partners:
            return self._partners(people, gone)
        if len(people) < self.players:
            return []
        if not self.rotates:
            self._give_roles(people)
        groups = self._scheduled() if is_same_class else []
        if groups and (self.players < 3 or not self._worst(groups)):
            return groups
        found = []
        for _ in range(min(MAX_TRIES, math.ceil(_PEOPLE_TRIED / len(people)))):
            groups = self._strangers(rng.sample(people, len(people)))
            if not (cost := sum(map(self._cost, groups))):
                return groups
            found.append((cost, groups))
        return min(found, key=lambda it: it[0])[1]

    def _give_roles(self, people: Sequence[int]) -> None:
        """Give each of these people who has no role the one that fewest of them have."""
        counts = Counter(self.roles[person] for person in people if person in self.roles)
        for person in people:
            if person not in self.roles:
                self.roles[person] = role = min(range(self.players), key=counts.__getitem__)
                counts[role] += 1

    def _turn(self, person: int | None) -> tuple[float, int]:
        """Return a key that is highest for whoever is next to sit out."""
        if person is None:
            return math.inf, 0
        return self._in_a_row.get(person, 0), sum(self._had[person])

    # Partners

    def _partners(self, people: list[int], gone: Collection[int]) -> list[Group]:
        """Return the teams' tables. Whoever is left over takes turns with one team's members."""
        self.teams = [[None if it in gone else it for it in team] for team in self.teams]
        self.teams = [team for team in self.teams if _people(team)]
        placed, here = {person for team in self.teams for person in team}, set(people)
        waiting = [person for person in people if person not in placed]
        spare: list[int] = []
        for person in sorted(waiting, key=lambda person: person not in self.roles):
            if not self._fills_a_gap(person):
                self._give_roles([*spare, person])
                spare.append(person)
            if len(spare) == self.players:
                spare.sort(key=self.roles.__getitem__)
                self.roles |= {person: seat for seat, person in enumerate(spare)}
                self.teams.append([*spare])
                spare = []
        teams = [team for team in self.teams if here.intersection(team)]
        host = next(
            (team for team in teams if not here.issuperset(team)), teams[0] if teams else None
        )
        return [self._team(team, spare if team is host else [], here) for team in teams]

    def _fills_a_gap(self, person: int) -> bool:
        for team in self.teams:
            for seat, holder in enumerate(team):
                if holder is None and (self.rotates or self.roles.get(person, seat) == seat):
                    team[seat], self.roles[person] = person, seat
                    return True
        return False

    def _team(self, team: Group, spare: list[int], here: set[int]) -> Group:
        def turn(person: int | None) -> tuple[float, int]:
            return self._turn(person if person in here else None)

        group = list(team)
        for person in spare:
            seats = range(self.players) if self.rotates else [self.roles[person]]
            seat = max(seats, key=lambda seat: turn(group[seat]))
            group[seat] = min(group[seat], person, key=turn)
        shifts = range(self.players if self.rotates else 1)
        return min((group[n:] + group[:n] for n in shifts), key=self._role_cost)

    # Strangers

    def _scheduled(self) -> list[Group]:
        """Return this round of a schedule, which lasts longer than choosing round by round."""
        lot, turn, size = self.lot, self._rounds, self.players
        if self.keeps_partners:
            return []
        if size == 2 and self.rotates:
            return _round_robin(lot, turn)
        if len(lot) % size and size > 2:
            return []
        # Each role's people stand in a ring, and each ring turns at a speed of its own.
        tables, groups = math.ceil(len(lot) / size), []
        shifts = [n * turn + turn % tables * math.gcd(n, tables) // tables for n in range(size)]
        shifts[0], first = 0, turn % size if self.rotates else 0
        for table in range(tables):
            places = [(table + shift) % tables * size + n for n, shift in enumerate(shifts)]
            if max(places) < len(lot):
                group: Group = [lot[place] for place in places[first:] + places[:first]]
                groups.append(group)
        return groups

    def _strangers(self, people: list[int]) -> list[Group]:
        """Return tables with as few repeated meetings as a search finds, and then even roles."""
        seats, people = range(self.players), sorted(people, key=self._turn)
        if self.rotates:
            pools, tables = [people], len(people) // self.players
            places = tables * self.players
            columns = self._by_role_due(people[:places], tables)
        else:
            pools = columns = [[it for it in people if self.roles[it] == seat] for seat in seats]
            places = tables = min(len(column) for column in columns if column)
        groups: list[Group] = [[it[n] if it else None for it in columns] for n in range(tables)]
        must, may = set[int](), set[int]()
        for pool in filter(None, pools):
            turns = [*map(self._turn, pool), self._turn(None)]
            must.update(it for it, turn in zip(pool, turns, strict=False) if turn < turns[places])
            may.update(
                it for it, turn in zip(pool, turns, strict=False) if turn <= turns[places - 1]
            )
        self._improve(groups)
        size = len(_people(groups[0]))
        for level in range(self._worst(groups)):
            if found := _Search(self._allowed(may, level), size).tables(must, may, tables):
                groups = [self._in_seats(each) for each in found]
                self._improve(groups)
                break
        return groups

    def _by_role_due(self, people: list[int], tables: int) -> list[list[int]]:
        """Return the people for each seat, as many as can be in one that they have had least."""
        columns: list[list[int]] = [[] for _ in range(self.players)]

        def place(person: int, tried: set[int]) -> bool:
            had = self._had[person]
            due = [seat for seat, times in enumerate(had) if times == min(had)]
            for seat in sorted(due, key=lambda seat: len(columns[seat])):
                if seat not in tried:
                    tried.add(seat)
                    column = columns[seat]
                    if len(column) == tables:  # somebody may have another that is due
                        moved = next((it for it in column if place(it, tried)), None)
                        if moved is None:
                            continue
                        column.remove(moved)
                    column.append(person)
                    return True
            return False

        for person in [each for each in people if not place(each, set())]:
            min(columns, key=len).append(person)
        return columns

    def _allowed(self, people: set[int], level: int) -> dict[int, set[int]]:
        """Return with whom each person may sit, if nobody may have met more than `level` times."""
        role = {person: person if self.rotates else self.roles[person] for person in people}
        return {
            one: {it for it in people if role[it] != role[one] and self._met[one][it] <= level}
            for one in people
        }

    def _in_seats(self, people: list[int]) -> Group:
        seats = dict(enumerate(people)) if self.rotates else {self.roles[it]: it for it in people}
        return [seats.get(seat) for seat in range(self.players)]

    def _improve(self, groups: list[Group]) -> None:
        """Swap two people at a time, for as long as that lowers the cost."""
        seats = range(self.players)
        same_seat, any_seat = [(seat, seat) for seat in seats], [*product(seats, seats)]
        for swaps in [same_seat, any_seat] if self.rotates else [same_seat]:
            while sum(self._swap(group, groups, swaps) for group in groups):
                pass

    def _swap(self, group: Group, groups: list[Group], swaps: list[tuple[int, int]]) -> bool:
        cost = self._cost(group)
        for other in [group, *groups] if cost else ():
            before = cost + self._cost(other)
            for a, b in swaps:
                group[a], other[b] = other[b], group[a]
                if self._cost(group) + self._cost(other) < before:
                    return True
                group[a], other[b] = other[b], group[a]
        return False

    def _meetings(self, group: Group) -> list[int]:
        return [self._met[one][other] for one, other in combinations(_people(group), 2)]

    def _worst(self, groups: list[Group]) -> int:
        """Return the most times that any two at one table have met before."""
        return max((met for group in groups for met in self._meetings(group)), default=0)

    def _cost(self, group: Group) -> int:
        meetings: int = sum(_A_MEETING * (1000**met - 1) for met in self._meetings(group))
        return meetings + (self._role_cost(group) if self.rotates else 0)

    def _role_cost(self, group: Group) -> int:
        seated = ((self._had[it], seat) for seat, it in enumerate(group) if it is not None)
        return sum((had[seat] - min(had)) ** 2 for had, seat in seated)


def _people(group: Sequence[int | None]) -> list[int]:
    return [person for person in group if person is not None]


def _round_robin(lot: list[int], turn: int) -> list[Group]:
    """Return one round of the circle method, in which everybody has each seat every two rounds."""
    ring = lot if len(lot) % 2 else lot[:-1]
    groups: list[Group] = []
    if len(ring) < len(lot):
        groups.append([ring[turn % len(ring)], lot[-1]])
        if turn % 2:
            groups[0].reverse()
    for step in range(1, len(ring) // 2 + 1):
        ahead, behind = ring[(turn + step) % len(ring)], ring[(turn - step) % len(ring)]
        groups.append([ahead, behind] if step % 2 else [behind, ahead])
    return groups


class _Search:
    """A search by backtracking for tables at which all are allowed to sit together."""

    def __init__(self, allowed: dict[int, set[int]], size: int) -> None:
        self._allowed, self._size, self._steps = allowed, size, 0

    def tables(self, must: set[int], may: set[int], count: int) -> list[list[int]] | None:
        """Return `count` tables of those who `may` play, with all who `must`. None if it fails."""
        if len(must) > count * self._size or len(may) < count * self._size:
            return None
        if not count:
            return []
        hardest = min(must or may, key=lambda person: len(self._allowed[person] & may))
        for group in self._groups([hardest], self._allowed[hardest] & may):
            rest = self.tables(must.difference(group), may.difference(group), count - 1)
            if rest is not None:
                return [group, *rest]
        return None if must else self.tables(must, may - {hardest}, count)

    def _groups(self, group: list[int], others: set[int]) -> Iterator[list[int]]:
        if len(group) == self._size:
            yield group
        while others and len(group) < self._size and self._steps < MAX_STEPS:
            self._steps += 1
            person = others.pop()
            yield from self._groups([*group, person], others & self._allowed[person])

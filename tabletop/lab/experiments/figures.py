"""A class's figures, from plain rows of decisions: what it did, and what would have beaten it."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import cached_property
from statistics import fmean
from typing import TYPE_CHECKING, Any, NamedTuple

from tabletop.core import Game, Match, Move, View
from tabletop.core.frames import frame
from tabletop.core.seats import counted, listing
from tabletop.kit.labels import in_full
from tabletop.lab.experiments.theory import Prediction, Theory
from tabletop.lab.intervals import Estimate, clustered_rate
from tabletop.lab.reports import Cell, Report
from tabletop.lab.solver import cfr, responses
from tabletop.lab.solver.tree import counted_as

if TYPE_CHECKING:
    from tabletop.art import Picture

BY_BOTS, BY_THE_CLOCK, BY_PRETEND = "by bots", "by the clock", "by pretend students"
MAX_PREDICTIONS = 3
"""Of more equilibria than this, those nearest to the class are shown."""


class Observation(NamedTuple):
    """One decision in one game.

    Attributes:
        student: Anything that tells who chose, such as a number. It is never shown.
        view: What they knew. Its seat is theirs.
        payoffs: How that game ended, by seat. None if it did not.
        left_out: Why this decision is not the class's, such as "by bots".
    """

    round: int
    table: int
    student: Hashable
    view: View
    move: Move
    payoffs: tuple[float, ...] | None
    left_out: str = ""
    is_pretend: bool = False


class Situation(NamedTuple):
    """A view with a choice in it, and the class's decisions there."""

    view: View
    player: str
    label: str
    rows: Sequence[Observation]


class BestResponse(NamedTuple):
    """The most that one seat could expect against the class's frequencies in the other seats.

    Attributes:
        usual: What the class's own frequencies can expect in that seat, with even luck.
        plan: Its move in each situation that it comes to, by the situation's label.
        guessed: How many of the others' situations the class never reached. Every move there is
            taken to be as likely.
    """

    payoff: float
    usual: float
    plan: dict[str, Move]
    guessed: int


def class_play(played: Iterable[Match[Any]] | Iterable[Observation]) -> ClassPlay:
    """Return what people did in many plays of one small game, beside its equilibria.

    Given matches, each is a round, the people are known by their names, and the bots' moves are
    left out. Raises ValueError if there is no decision, or if the games differ.

    >>> from tabletop.examples import dilemma
    >>> games = [Match(dilemma.Game(), moves=["share", move]) for move in ("share", "grab")]
    >>> class_play(games).got
    (1.5, 4.0)
    """
    rows: list[Observation] = []
    for number, each in enumerate(played, 1):
        if not isinstance(each, Match | Observation):
            raise ValueError(f"class_play takes matches or observations, not {each!r:.40}.")
        rows += _observed(each, number) if isinstance(each, Match) else [each]
    if not rows:
        raise ValueError("There is no decision to count.")
    if any(row.view.game != rows[0].view.game for row in rows):
        raise ValueError("These are plays of different games. Give each game's by themselves.")
    return ClassPlay(Theory(rows[0].view.game), rows)


def _observed(match: Match[Any], number: int) -> Iterator[Observation]:
    payoffs = match.state.payoffs if match.state.to_move is None else None
    for index in range(match.length):
        state = match.state_at(index)
        if state.choosers:
            seat, move = state.choosers[0], match.history[index]
            why = BY_BOTS if seat in match.bots else ""
            yield Observation(number, 1, match.names[seat], state.view(seat), move, payoffs, why)


class ClassPlay:
    """What a class did in one game. It shows itself as a table, and `plot` draws it.

    Only finished games count, and only moves that had an alternative. Pretend students are left
    out, unless they outnumber the real ones: then it is a rehearsal, and says so.

    Args:
        min_students: A share that rests on fewer students is withheld, so that it tells on nobody.
        name: What to call it beside another.

    Attributes:
        rows: The decisions that count.
        left_out: How many do not, by the reason.
        students, pretend: How many made the `rows`, and how many of those were pretend.
    """

    def __init__(
        self, theory: Theory, rows: Iterable[Observation], min_students: int = 1, name: str = ""
    ) -> None:
        self.theory, self.min_students, self.name = theory, min_students, name
        self.game: Game[Any] = theory.game
        rows = [*rows]
        people = Counter({r.student: r.is_pretend for r in rows if not r.left_out}.values())
        self.pretend = people[True] if people[True] > people[False] else 0
        self._games: dict[tuple[int, int], list[Observation]] = defaultdict(list)
        for row in rows:
            if row.is_pretend and not (self.pretend or row.left_out):
                row = row._replace(left_out=BY_PRETEND)
            elif row.payoffs is None and not row.left_out:
                row = row._replace(left_out="in unfinished games")
            self._games[row.round, row.table].append(row)
        free = [row for own in self._games.values() for row in own if len(row.view.moves) > 1]
        self.rows = [row for row in free if not row.left_out]
        self.left_out = Counter(row.left_out for row in free if row.left_out)
        self.students = len({row.student for row in self.rows})
        self.rounds = sorted({row.round for row in self.rows})

    # What the class did

    @cached_property
    def situations(self) -> list[Situation]:
        """Every situation with a choice, by seat. In a game too large to walk, those reached."""
        rows: dict[View, list[Observation]] = {
            view: [] for view in self.theory.labels if len(view.moves) > 1
        }
        for row in self.rows:
            rows.setdefault(row.view, []).append(row)
        names, labels = self.game.names, self.theory.labels
        if not labels:  # even the label of a rare situation could tell on somebody
            rows = {view: own for view, own in rows.items() if self.can_show(own)}
        found = [
            Situation(view, names[view.seat or 0], labels.get(view) or in_full(view), own)
            for view, own in rows.items()
        ]
        # Each seat's go in the same order: jack, queen, king after a check, and then after a bet.
        parts = dict.fromkeys(part for it in found for part in it.label.split(", "))
        rank = {part: number for number, part in enumerate(parts)}

        def order(it: Situation) -> tuple[object, ...]:
            return it.view.seat, len(it.view.events), [rank[p] for p in it.label.split(", ")[::-1]]

        return sorted(found, key=order)

    def can_show(self, rows: Sequence[Observation]) -> bool:
        """Return whether enough students made these decisions for their shares to be shown."""
        return len({row.student for row in rows}) >= max(self.min_students, 1)

    def share(self, rows: Sequence[Observation], move: Move) -> Estimate | None:
        """Return how often a move was made in these decisions, or None if that cannot be shown.

        One student's choices are not independent, nor are those of students who play each other
        again. So the 95% interval is found for both ways to group them, and covers both. Where one
        person played alone, each game counts as independent.
        """
        if not self.can_show(rows):
            return None
        groupings: list[Callable[[Observation], Hashable]] = [
            lambda row: row.student,
            lambda row: self._company[row.round, row.table],
        ]
        if self.students == 1:
            groupings = [lambda row: (row.round, row.table)]
        found = [_clustered(rows, move, group_of) for group_of in groupings]
        return Estimate(found[0].value, min(it.low for it in found), max(it.high for it in found))

    def by_round(self, situation: Situation, move: Move) -> dict[int, Estimate]:
        """Return the `share` of a move in each round in which it can be shown."""
        rows = defaultdict(list)
        for row in situation.rows:
            rows[row.round].append(row)
        return {n: share for n in sorted(rows) if (share := self.share(rows[n], move))}

    @cached_property
    def _company(self) -> dict[tuple[int, int], frozenset[Hashable]]:
        return {
            game: frozenset(row.student for row in rows if not row.left_out)
            for game, rows in self._games.items()
        }

    @cached_property
    def _counts(self) -> dict[View, Counter[Move]]:
        shown = (it for it in self.situations if self.can_show(it.rows))
        return {it.view: Counter(row.move for row in it.rows) for it in shown}

    def policy(self, view: View) -> dict[Move, float] | None:
        """Return how often the class made each move in a view, or None if it never came there."""
        if len(view.moves) == 1:
            return {view.moves[0]: 1.0}
        counts = self._counts.get(view)
        return {move: counts[move] / counts.total() for move in view.moves} if counts else None

    def _filled_in(self, view: View) -> dict[Move, float]:
        return self.policy(view) or dict.fromkeys(view.moves, 1 / len(view.moves))

    # What it got, and could have got

    @cached_property
    def got(self) -> tuple[float | None, ...]:
        """Each seat's mean payoff in the games that the class played with no bot or clock.

        If there is no such game, it is the mean of those in which the class played that seat.
        """
        games = [rows for rows in self._games.values() if rows[0].payoffs is not None]
        clean = [rows for rows in games if not any(row.left_out for row in rows)]
        halves = bool(self.theory.tree and self.theory.tree.halves_draws)

        def mean(seat: int) -> float | None:
            own = clean or [
                rows for rows in games if {r.left_out for r in rows if r.view.seat == seat} == {""}
            ]
            paid = [counted_as(rows[0].payoffs or (), halves)[seat] for rows in own]
            return fmean(paid) if paid else None

        return tuple(map(mean, range(self.game.players)))

    @cached_property
    def best_responses(self) -> tuple[BestResponse | None, ...]:
        """By seat. None if the game cannot be walked, or if the class played no other seat."""
        if not (tree := self.theory.tree):
            return (None,) * self.game.players
        usual, worths = responses.evaluate(tree, self.theory.odds(self._filled_in))
        found: list[BestResponse | None] = []
        for seat in tree.seats:
            others = [it.view for it in self.situations if it.view.seat != seat]
            guessed = sum(view not in self._counts for view in others)
            payoff, odds = responses.best_response(tree, seat, worths[seat])
            reach, met = cfr.reach(tree, seat, odds), self._met_by(seat)
            plan = {
                self.theory.labels[view]: view.moves[odds[moves.start : moves.stop].index(1)]
                for view, before, moves in tree.choices[seat].values()
                if len(moves) > 1 and reach[before] and view in met
            }
            best = BestResponse(float(payoff), float(usual[seat]), plan, guessed)
            found.append(None if others and guessed == len(others) else best)
        return tuple(found)

    def _met_by(self, seat: int) -> set[View]:
        """Return the views to which the other seats' frequencies can bring this one."""
        tree, odds = self.theory.tree, self.theory.odds(self._filled_in)
        assert tree
        reaches = {n: cfr.reach(tree, n, odds[n]) for n in tree.seats if n != seat}
        return {
            node.choice.view
            for node in tree.nodes
            if node.choice and node.chance and all(it[node.last[n]] for n, it in reaches.items())
        }

    # Beside the theory

    @cached_property
    def _by_distance(self) -> list[int]:
        """The theory's predictions, from the one whose games end most as the class's did."""
        predictions = self.theory.predictions
        ours = self.theory.endings(self._filled_in) if predictions else []
        gaps = [
            sum(abs(a - b) for a, b in zip(ours, it.endings, strict=True)) for it in predictions
        ]
        return sorted(range(len(gaps)), key=gaps.__getitem__)

    @cached_property
    def _lettered(self) -> dict[str, int]:
        return dict(zip("ABCDEF", sorted(self._by_distance[:MAX_PREDICTIONS]), strict=False))

    @property
    def predictions(self) -> dict[str, Prediction]:
        """The equilibria to show, by letter. Of many, these are the nearest to the class."""
        return {letter: self.theory.predictions[n] for letter, n in self._lettered.items()}

    @property
    def summary(self) -> str:
        """Whose decisions these are, and which were left out, in a sentence or two."""
        counts = (self.students, "student"), (len(self.rounds), "round")
        words = ", ".join(counted(*count) for count in (*counts, (len(self.rows), "decision")))
        left_out = listing(f"{count:,} {why}" for why, count in self.left_out.items())
        return f"{words}. Left out: {left_out}." if left_out else f"{words}."

    @property
    def rehearsal(self) -> str:
        """A warning if pretend students are in the figures, or else nothing."""
        return f"Rehearsal: {counted(self.pretend, 'pretend student')}" if self.pretend else ""

    def notes(self) -> Iterator[str]:
        """Yield what must be said of the equilibria that are shown."""
        theory, letters = self.theory, {n: letter for letter, n in self._lettered.items()}
        if len(letters) < len(theory.predictions):
            yield f"These are the {len(letters)} nearest of {len(theory.predictions)} equilibria."
        pairs = [(a, b) for a, b in sorted(theory.blends) if {a, b} <= letters.keys()]
        if pairs:
            named = ", or of ".join(f"{letters[a]} and {letters[b]}" for a, b in pairs)
            yield f"Any blend of {named} is an equilibrium too."
        for letter, (strategy, _, _) in self.predictions.items():
            if not getattr(strategy, "is_subgame_perfect", True):
                yield f"{letter} is not subgame perfect."
        groups = [group for group in self._company.values() if len(group) > 1]
        if letters and groups and 2 * len({*groups}) <= len(groups):
            yield "The theory is of one game: students who meet again can have other equilibria."
        if theory.note:
            yield theory.note.strip()

    # Showing it

    def table(self) -> Report:
        """Return a table with a row for each move of each situation."""
        predictions = self.predictions.values()
        rows: list[list[Cell]] = [
            [
                *(it.label, it.player, str(move), len(it.rows), self.share(it.rows, move) or ""),
                *(f"{float(p.strategy.policy(it.view)[move]):.0%}" for p in predictions),
            ]
            for it in self.situations
            for move in it.view.moves
        ]
        columns = ["having seen", "player", "move", "decisions", "the class"]
        columns += [f"equilibrium {letter}" for letter in self.predictions]
        title = ". ".join(filter(None, [self.game.title, self.rehearsal]))
        return Report(title, columns, rows, [self.summary, *self.notes()])

    def to_frame(self) -> Any:
        """Return a pandas table of each move's share. Raises ImportError without pandas."""
        rows = (
            (it.player, it.label, str(move), len(it.rows), *share[:3])
            for it in self.situations
            for move in it.view.moves
            if (share := self.share(it.rows, move))
        )
        return frame(["player", "situation", "move", "decisions", "share", "low", "high"], rows)

    def plot(self, slide: str = "Choices", beside: ClassPlay | None = None) -> Picture:
        """Return a slide: "Choices", "Rounds", "Tree" or "Best response".

        A long one goes on in "Choices 2", and so on. Raises ValueError if there is no such slide.
        """
        from tabletop.art.slides import slides

        found = slides([self, beside] if beside else [self])
        if slide not in found:
            raise ValueError(f"slide is {listing(map(repr, found), 'or')}, not {slide!r}.")
        return found[slide]()

    def __repr__(self) -> str:
        return repr(self.table())

    def _repr_html_(self) -> str:
        return self.table()._repr_html_()


def _clustered(
    rows: Sequence[Observation], move: Move, group_of: Callable[[Observation], Hashable]
) -> Estimate:
    tries = Counter(map(group_of, rows))
    wins = Counter(group_of(row) for row in rows if row.move == move)
    return clustered_rate((wins[group], count) for group, count in tries.items())

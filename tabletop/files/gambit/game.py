"""The kit game that plays the tree of an `.efg` file."""

from collections.abc import Iterator
from dataclasses import fields
from functools import cached_property, lru_cache
from typing import Any

from tabletop import kit
from tabletop.core import CHANCE, TRUTH, Move, State
from tabletop.core.events import Log, Told
from tabletop.core.markup import as_markdown
from tabletop.core.seats import Names, listing
from tabletop.files.gambit.knowledge import Knowledge, line_to, move_to, path_to
from tabletop.files.gambit.parsing import Node, Tree, parse
from tabletop.kit.from_data import GameFromData, data
from tabletop.kit.matrices import Choose
from tabletop.kit.view import amount

_MAX_ENDINGS_IN_RULES = 200

parsed = lru_cache(maxsize=4)(parse)  # each save is opened again, to check it
_knowledge = lru_cache(maxsize=4)(Knowledge)


class Choosing(kit.Decision):
    def moves(self, position: Any) -> list[Move]:
        return [Choose(label) for label in position.here.children]

    def play(self, position: Any, move: Choose) -> None:
        position.go_to(position.here.children[move.label])


class Rolling(kit.Chance):
    def moves(self, position: Any) -> dict[Move, Any]:
        choice = position.here.choice
        return dict(zip(map(Choose, choice.moves), choice.odds, strict=True))

    def play(self, position: Any, move: Choose) -> None:
        position.go_to(position.here.children[move.label])


class _Waiting(kit.View):
    """The view of somebody who may not know whose turn it is. Its `to_move` is `CHANCE`."""

    def prompt(self, names: Names | None = None) -> str:
        return "Play goes on. It is a secret whose move this is."


class _Forgetting(kit.View):
    """The view of a player who forgets. Its `news` is a fact and no event, so it will not last."""

    def facts_in_words(self, names: Names | None = None) -> list[tuple[str, str]]:
        news = " ".join(event.tell(names or self.game.names) for event in self.news)
        rows: list[tuple[str, str]] = self.game._who_is_who(names or self.game.names)
        return [*rows, ("For this move", news)] if news else rows


def _changed(view: kit.View, kind: type[kit.View], **changes: Any) -> kit.View:
    return kind(**{field.name: getattr(view, field.name) for field in fields(view)} | changes)


class Position(kit.Position):
    """A place in the tree: `node` is its number."""

    @property
    def here(self) -> Node:
        node: Node = self.game.tree.nodes[self.node]
        return node

    def go_to(self, node: Node) -> None:
        """Move to a node, tell each what it may know, and queue the next step or end the game."""
        knowledge: Knowledge = self.game.knowledge
        self.node = node.number
        if node.parent:
            self._tell_move(node, knowledge)
        if node.choice is None:
            self._tell_secrets(node, knowledge)
            paid: list[Any] = [it.numerator if it.denominator == 1 else it for it in node.payoffs]
            self.pay(*paid)
        elif (seat := node.choice.mover) is CHANCE:
            self.then(Rolling())
        else:
            for text, seats in () if seat in knowledge.forgetful else knowledge.news(node.choice):
                self.tell(text, *seats, only=[seat])
            self.then(Choosing(seat))

    def _tell_move(self, node: Node, knowledge: Knowledge) -> None:
        truth, public = move_to(node), knowledge.public[node]
        text, seats = truth.words()
        if public == truth:
            self.tell(text, *seats)
        else:
            remembers = [seat for seat in seats if seat not in knowledge.forgetful]
            self.tell(text, *seats, only=remembers, others=public.words().text if public else None)

    def _tell_secrets(self, ending: Node, knowledge: Knowledge) -> None:
        if any(knowledge.public[node] != move_to(node) for node in path_to(ending)):
            text, seats = line_to(ending)
            self.tell(f"What happened: {text}.", *seats)

    def view(
        self, seat: int | None, to_move: int | None, moves: tuple[Move, ...], log: Log
    ) -> kit.View:
        view = super().view(seat, to_move, moves, log)
        node, knowledge = self.here, self.game.knowledge
        if seat is TRUTH or to_move is None:
            return view
        if seat == to_move and seat in knowledge.forgetful:
            news = tuple(Told(*words) for words in knowledge.news(node.choice))
            return _changed(view, _Forgetting, facts=(("news", news),))
        if seat != to_move and knowledge.is_turn_secret(node):
            return _changed(view, _Waiting, to_move=CHANCE)
        return view


class Efg(GameFromData):
    """A game that was read from an `.efg` file. `files.read_gambit` makes one.

    Attributes:
        text: The file's text, so that a save is checked just as the file was.
    """

    title = "A game tree"
    text: str = data("")

    def __post_init__(self) -> None:
        if self.players != (players := len(self.tree.heading.names)):
            raise ValueError(f"This tree is for {players} players, not {self.players!r:.20}.")
        super().__post_init__()

    @cached_property
    def tree(self) -> Tree:
        if not isinstance(self.text, str) or not isinstance(tree := parsed(self.text), Tree):
            raise ValueError("text must be that of an .efg file.")
        return tree

    @cached_property
    def knowledge(self) -> Knowledge:
        return _knowledge(self.tree)

    @cached_property
    def _endings(self) -> list[Node]:
        """The endings that chance's odds allow."""
        possible = {self.tree.nodes[0]: None}
        for node in self.tree.nodes:
            if node.parent in possible and node.odds:
                possible[node] = None
        return [node for node in possible if node.choice is None]

    @cached_property
    def has_winners(self) -> bool:
        return len({sum(node.payoffs) for node in self._endings}) == 1

    @property
    def forgetful_seats(self) -> frozenset[int]:
        return frozenset(self.knowledge.forgetful)

    @property
    def hides_turns(self) -> bool:
        return bool(self.knowledge.dark)

    def start(self) -> State[kit.View]:
        position = Position(self)
        position.go_to(self.tree.nodes[0])
        return State(position)

    def all_moves(self) -> tuple[Move, ...]:
        return tuple(map(Choose, sorted({move for it in self.tree.sets for move in it.moves})))

    def rules_in_markdown(self) -> str:
        return "\n".join(self._rules_lines())

    def _rules_lines(self) -> Iterator[str]:
        yield "On your turn you are told all that you may know. See the Rules for the payoffs.\n"
        names = [as_markdown(name) for name in self.names]
        if forgetful := [names[seat] for seat in sorted(self.knowledge.forgetful)]:
            yield (
                f"This game has imperfect recall: at each move, {listing(forgetful)} should go "
                "only by what the screen says then.\n"
            )
        if len(self._endings) > _MAX_ENDINGS_IN_RULES:
            yield f"There are {len(self._endings):,} endings, which are too many to list here."
            return
        yield " | ".join(["After", *(f"{name} gets" for name in names)])
        yield " | ".join(["---"] * (1 + self.players))
        for ending in self._endings:
            moves = ", ".join(self._move_in_rules(node) for node in path_to(ending))
            yield " | ".join([as_markdown(moves or "no move"), *map(amount, ending.payoffs)])

    def _move_in_rules(self, node: Node) -> str:
        if (mover := move_to(node).mover) is CHANCE:
            return f"{node.move} (chance {node.odds})"
        return f"{node.move} ({self.names[mover]})"

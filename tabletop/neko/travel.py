"""Walking and running, one step at a time (N5, N13, N14, N27)."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tabletop.core.moves import Move
from tabletop.core.pending import Chance, Decision
from tabletop.neko import events
from tabletop.neko.board.compass import Place, Spot, place_of
from tabletop.neko.board.tiles import TURNS
from tabletop.neko.moves import Flip, Step
from tabletop.neko.streets import open_streets, running_ways, walking_ways

if TYPE_CHECKING:
    from tabletop.neko.position import Position


class Walking(Decision["Position"]):
    """N13: `seat` walks `cat`, which is its own unless the Mouse is out (N23)."""

    rule = "N13"
    cat: int
    steps: int
    behind: Spot | None = None

    def moves(self, position: Position) -> list[Step]:
        spot = position.cats[self.cat]
        ways = walking_ways(position.town, position.piece, spot, self.behind, self.steps)
        return [Step(way) for way in ways]

    def play(self, position: Position, move: Step) -> None:
        if self.steps > 1:
            position.then(Walking(self.seat, self.cat, self.steps - 1, position.cats[self.cat]))
        take_step(position, self.cat, move.direction, events.Stepped)

    def proceed(self, position: Position) -> None:
        """N14: with no way on, the walk ends."""
        position.record(events.WalkStopped(self.cat, self.steps))


class Running(Decision["Position"]):
    """N27: the cat's owner has a move only where both left and right are open."""

    rule = "N27"
    heading: str
    steps: int

    def ways(self, position: Position) -> tuple[str, ...]:
        return running_ways(position.town, position.piece, position.cats[self.seat], self.heading)

    def moves(self, position: Position) -> list[Step]:
        ways = self.ways(position)
        return [Step(way) for way in ways] if len(ways) > 1 else []

    def play(self, position: Position, move: Step) -> None:
        if self.steps > 1:
            position.then(Running(self.seat, move.direction, self.steps - 1))
        take_step(position, self.seat, move.direction, events.Ran)

    def proceed(self, position: Position) -> None:
        """Take the only open way, or end the run if there is none."""
        ways = self.ways(position)
        if ways:
            self.play(position, Step(ways[0]))
        else:
            position.record(events.RunStopped(self.seat))


def take_step(
    position: Position, cat: int, direction: str, event: type[events.Stepped | events.Ran]
) -> None:
    """N5: a step onto the gate of a face-down tile turns that tile at once."""
    start = position.cats[cat]
    end = open_streets(position.town, position.piece, start)[direction]
    position.move_cat(event(cat, start, end, direction))
    if end in position.town.frontier:
        position.then(Flipping(place_of(end)))


class Flipping(Chance["Position"]):
    """N5: every unused tile and every turn is equally likely."""

    rule = "N5"
    place: Place

    def moves(self, position: Position) -> dict[Move, int]:
        used = {tile.name for tile in position.town.tiles.values()}
        unused = [name for name in position.game.box if name not in used]
        return {Flip(tile, turn): 1 for tile in unused for turn in TURNS}

    def moves_are_secret(self, position: Position) -> bool:
        return False

    def play(self, position: Position, move: Flip) -> None:
        tile = position.game.box[move.tile]
        position.town = position.town.flipped(self.place, tile, move.turn)
        position.record(events.Flipped(self.place, move.tile, move.turn, len(tile.houses)))

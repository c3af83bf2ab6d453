"""A search to the end of the turn, over what one seat can see.

It follows the view's pending steps. It takes the best of the seat's own choices, the worst that a
rival can do to it, and the mean over draws, clues and fights. It imagines no secrets, so it cannot
lean on one. It leaves out Accidents that are not yet drawn, and the later fights of a brawl.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from operator import itemgetter
from typing import Any, TypeAlias

from tabletop.core.moves import Move
from tabletop.core.pending import Decision, Steps
from tabletop.core.seats import clockwise_from, replaced
from tabletop.neko import accidents, moves
from tabletop.neko.board.compass import DIRECTIONS, Spot, place_of
from tabletop.neko.board.paths import walk_ends
from tabletop.neko.bots import hands
from tabletop.neko.bots.standings import Scene, Standings
from tabletop.neko.cards import Cards, in_order, kinds, without
from tabletop.neko.dog import Fleeing, PlacingDog, scared_by_dog
from tabletop.neko.draws import MRS_CAT_DRAWS, Drawing, SafeDrawing, Trimming
from tabletop.neko.fights import Arriving, Chasing, Fight, Fighting, Showing
from tabletop.neko.memory import Disclosing, Remembering
from tabletop.neko.streets import open_streets, running_ways
from tabletop.neko.travel import Running, Walking
from tabletop.neko.turn import EndOfTurn, EndOfWalk, Turn

Line: TypeAlias = tuple[Scene, Steps]
"""A scene, and the steps that are still to be played in it."""


class Lookahead(Standings):
    """One seat's chance to win, from any moment of a turn."""

    def chance(self) -> float:
        """Return the chance in the view itself."""
        view = self.view
        if view.moves and not view.own_rule:
            return max(self.move_values().values())
        return self.value(self.scene, view.pending)

    def move_values(self) -> dict[Move, float]:
        """Return the chance after each of the seat's legal moves."""
        found: dict[Line, float] = {}  # hundreds of places for the Dog lead to the same few runs
        values: dict[Move, float] = {}
        for move in self.view.moves:
            if isinstance(move, moves.Show) and isinstance(step := self.view.step, Showing):
                rest = tuple(s for s in self.view.pending if not isinstance(s, Showing))
                values[move] = self._showing(self.scene, step.fight, rest, move.card)
                continue
            line = self.after(self.scene, self.view.pending, move)
            if line not in found:
                found[line] = self.value(*line)
            values[move] = found[line]
        return values

    def score(self, scene: Scene, first: int) -> float:
        """Return what a scene is worth when a turn begins, which is where the search stops."""
        return self.chances(scene, first)[self.me or 0]

    def ending(self, scene: Scene) -> float:
        if winners := self.winners(scene):
            return float(self.me in winners)
        return self.score(scene, (self.view.turn + 1) % len(scene.cats))

    def value(self, scene: Scene, steps: Steps) -> float:
        """Return the seat's chance to win, with these steps of the turn still to be played."""
        if not steps or type(steps[0]) is EndOfTurn:
            return self.ending(scene)
        step, rest = steps[0], steps[1:]
        match step:
            case Trimming(seat):
                return self._trimming(scene, seat, rest)
            case EndOfWalk(cat, origin):
                spot = scene.cats[cat]
                if spot in self.town.frontier and not scene.flip:
                    scene = scene._replace(flip=(cat, 0))
                if spot in self.town.houses:
                    rest = (Remembering(cat, spot), *rest)
                return self._arriving(scene, cat, origin, rest)
            case Arriving(cat, origin):
                return self._arriving(scene, cat, origin, rest)
            case Remembering(cat, spot) if scene.cats[cat] == spot:
                return self._remembering(scene._replace(walked_in=cat), cat, rest)
            case Disclosing(_, cat):
                return self._remembering(scene, cat, rest)
            case Walking(seat, cat) if seat == cat and seat != self.me:
                end = min(self._ends(scene, step), key=lambda end: self._hopes(end, cat))
                return self.value(end, rest)
            case Turn(seat):
                return self.score(scene, seat)
            case Drawing():
                return self._drawing(scene, step, steps)
            case Fighting(fight) | Showing(_, fight):
                rest = tuple(step for step in rest if not isinstance(step, Showing))
                return self._fighting(scene, fight, rest)
            case accidents.EndOfForage(seat) if drawn := self.view.aside:
                return self.value(scene, (accidents.ChoosingAccident(seat, kinds(drawn)), *rest))
            case accidents.Robbing(victim) if scene.sizes[victim]:
                lost = scene.hand if victim == self.me else ("",)
                after = (self._spent(scene, victim, (card,)) for card in lost)
                return sum(self.value(each, rest) for each in after) / len(lost)
        lines = self._options(scene, steps) or [(scene, rest)]
        return self._pick(step, lines)[0]

    def followed(self, scene: Scene, steps: Steps) -> Scene:
        """Return the scene once each has made its best choices, up to a draw, a clue or a fight."""
        while steps:
            if lines := self._options(scene, steps):
                _, (scene, steps) = self._pick(steps[0], lines)
            elif isinstance(steps[0], Running | Fleeing | Arriving | accidents.Gathering):
                steps = steps[1:]
            else:
                break
        return scene

    def _pick(self, step: object, lines: list[Line]) -> tuple[float, Line]:
        pick = max if isinstance(step, Decision) and step.seat == self.me else min
        return pick(((self.value(*line), line) for line in lines), key=itemgetter(0))

    def _options(self, scene: Scene, steps: Steps) -> list[Line]:
        """Return what may follow a step that leaves nothing to chance."""
        step, rest = steps[0], steps[1:]
        match step:
            case Walking():
                return [(end, rest) for end in self._ends(scene, step)]
            case Fleeing(cat, found_on, heading) if scene.cats[cat] == found_on:
                run = Running(cat, heading, self.game.run_steps)
                return [(scene, (run, Arriving(cat, found_on), *rest))]
            case accidents.Meeting(seat):
                near = self.town.around(place_of(scene.cats[seat]), self.game.around)
                others = clockwise_from(seat, len(scene.cats))[1:]
                guests = [cat for cat in others if place_of(scene.cats[cat]) in near]
                return [(scene, (*(accidents.Gathering(seat, cat) for cat in guests), *rest))]
            case Decision():
                return [self.after(scene, steps, move) for move in self._choices(scene, step)]
        return []

    def _choices(self, scene: Scene, step: Decision[Any]) -> list[Move]:
        """Return the moves that are worth weighing at a later step, or at a rival's."""
        town, cats = self.town, scene.cats
        here, others = cats[step.seat], [cat for cat in range(len(cats)) if cat != step.seat]
        match step:
            case Running(_, heading) if here not in town.frontier:
                return [*map(moves.Step, running_ways(town, scene.piece, here, heading))]
            case Chasing():
                return [*map(moves.Chase, open_streets(town, scene.piece, here))]
            case accidents.ChoosingAccident(_, cards):
                return [*map(moves.Accident, cards)]
            case accidents.SendingCrow():
                return [moves.Crow(cat) for cat in others if scene.sizes[cat]]
            case accidents.SendingMouse():
                return [*map(moves.Mouse, others)]
            case accidents.Gathering(_, cat):
                spots = town.spots_on(place_of(here))
                return [moves.Gather(cat, s) for s in spots if s not in (*cats, scene.piece)]
            case accidents.Blocking():
                homes = [self._likeliest_home(scene, cat) for cat in others]
                return [moves.Block(s) for s in homes if s and s not in (*cats, scene.piece)]
            case PlacingDog():
                return [moves.Dog(spot, side) for spot in cats for side in DIRECTIONS]
        return []

    def _likeliest_home(self, scene: Scene, cat: int) -> Spot | None:
        homes, houses = self.truth(scene, cat).homes, self.town.houses
        return max(houses, key=lambda spot: homes.get(houses[spot], 0.0), default=None)

    def after(self, scene: Scene, steps: Steps, move: Move) -> Line:
        """Return what a move at the first of these steps leads to. An unknown move does nothing."""
        step, rest, game = steps[0], steps[1:], self.game
        if not isinstance(step, Decision):
            return scene, rest
        seat, here = step.seat, scene.cats[step.seat]
        match move, step:
            case moves.Walk(cards), Turn():
                walk = Walking(seat, seat, game.cards.steps_for(cards))
                return self._spent(scene, seat, cards), (walk, EndOfWalk(seat, here))
            case moves.Shortcut(spot) | moves.Truck(spot), Turn():
                scene = self._spent(scene, seat, (move.verb,))
                return _moved(scene, seat, spot), (Arriving(seat, here),)
            case moves.MrsCat(), Turn():
                draws = SafeDrawing(seat, MRS_CAT_DRAWS)
                return self._spent(scene, seat, ("mrs-cat",)), (draws, Trimming(seat))
            case moves.Forage(), Turn():
                hungry = not scene.hand and place_of(here) in self.town.layout.lots
                count = 1 + (here in self.town.houses or hungry)
                return scene, (*[Drawing(seat)] * count, Trimming(seat))
            case moves.Step(way), Walking(_, cat, left):
                start = scene.cats[cat]
                ahead = open_streets(self.town, scene.piece, start)[way]
                return _moved(scene, cat, ahead), (Walking(seat, cat, left - 1, start), *rest)
            case moves.Step(way), Running(_, _, left):
                scene = _moved(scene, seat, open_streets(self.town, scene.piece, here)[way])
                return scene, (Running(seat, way, left - 1), *rest) if left > 1 else rest
            case moves.Discard(card), Trimming():
                return self._spent(scene, seat, (card,)), steps
            case moves.Disclose(clue), Disclosing(_, cat, house):
                memory = scene.memories[cat].after(house, clue)
                return scene._replace(memories=replaced(scene.memories, cat, memory)), rest
            case moves.Chase(way), Chasing(_, loser):
                return scene, (Running(loser, way, game.run_steps), *rest)
            case moves.Accident(card), _ if card in accidents.FIRST_STEP:
                return scene, (accidents.FIRST_STEP[card](seat), *rest)
            case moves.Crow(cat), _:
                return scene, (accidents.Robbing(cat), *rest)
            case moves.Mouse(cat), _:
                walk = Walking(seat, cat, game.mouse_steps)
                return scene, (walk, Arriving(cat, scene.cats[cat]), *rest)
            case moves.Block(spot), _:
                return scene._replace(piece=spot), rest
            case moves.Gather(cat, spot), _:
                return _moved(scene, cat, spot), rest
            case moves.Dog(spot, side), _:
                scared = scared_by_dog(self.town, scene.cats, seat, spot, side).items()
                return scene, (*(Fleeing(cat, scene.cats[cat], way) for cat, way in scared), *rest)
        return scene, rest

    def _ends(self, scene: Scene, walk: Walking) -> Iterator[Scene]:
        """Yield the scene at each end of a walk."""
        cat, spot = walk.cat, scene.cats[walk.cat]
        ends = walk_ends(self.town, scene.piece, spot, walk.behind, walk.steps) or ((spot, 0),)
        for end, left in dict.fromkeys(ends):
            flips = end in self.town.frontier and cat == walk.seat
            yield scene._replace(
                cats=replaced(scene.cats, cat, end), flip=(cat, left) if flips else scene.flip
            )

    def _hopes(self, scene: Scene, cat: int) -> float:
        """Return the turns that a rival expects to need, if its walk ends like this."""
        house, memory = self.town.houses.get(scene.cats[cat]), scene.memories[cat]
        if house is None:
            return self.turns(scene, cat)
        futures = [(p, memory.after(house, clue)) for clue, p in memory.clues(house).items()]
        going_on = [(p, then) for p, then in futures if then.face_down or house not in then.homes]
        return sum(p * self.turns(scene, cat, then) for p, then in going_on)

    def _remembering(self, scene: Scene, cat: int, rest: Steps) -> float:
        house, memory = self.town.houses.get(scene.cats[cat]), scene.memories[cat]
        if house is None or not memory.face_down:
            return self.value(scene, rest)
        total = 0.0
        for clue, chance in self.truth(scene, cat).clues(house).items():
            memories = replaced(scene.memories, cat, memory.after(house, clue))
            total += chance * self.value(scene._replace(memories=memories), rest)
        return total

    @cached_property
    def _stock(self) -> tuple[tuple[str, float], ...]:
        return hands.unseen_odds(self.view)

    def _drawing(self, scene: Scene, step: Drawing, steps: Steps) -> float:
        seat, wanted = step.seat, self.game.cards.held
        if isinstance(step, SafeDrawing):
            count, rest, needs_one = step.draws, steps[1:], not step.kept_one
        else:
            count, needs_one = steps.count(step), False
            rest = steps[count:]
            if scene.piece and seat == self.me:
                wanted = (*wanted, "construction")
        outcomes: dict[Scene, float] = {}
        for cards, chance in hands.draws(self._stock, count, wanted):
            if cards or not needs_one:
                after = self._drawn(scene, seat, cards)
                outcomes[after] = outcomes.get(after, 0.0) + chance
        outcomes = outcomes or {scene: 1.0}
        total = sum(chance * self.value(after, rest) for after, chance in outcomes.items())
        return total / sum(outcomes.values())

    def _drawn(self, scene: Scene, seat: int, cards: Cards) -> Scene:
        kept = tuple(card for card in cards if card != "construction")
        return scene._replace(
            piece=scene.piece if kept == cards or self._likes_the_piece else None,
            hand=in_order(scene.hand + kept) if seat == self.me else scene.hand,
            sizes=replaced(scene.sizes, seat, scene.sizes[seat] + len(kept)),
        )

    @cached_property
    def _likes_the_piece(self) -> bool:
        """Whether the seat is better off with the construction piece where it is than with none."""
        return self.score(self.scene, 0) >= self.score(self.scene._replace(piece=None), 0)

    def _spent(self, scene: Scene, seat: int, cards: Cards) -> Scene:
        return scene._replace(
            hand=without(scene.hand, cards) if seat == self.me else scene.hand,
            sizes=replaced(scene.sizes, seat, scene.sizes[seat] - len(cards)),
        )

    def _trimming(self, scene: Scene, seat: int, rest: Steps) -> float:
        limit = self.game.hand_limit
        if scene.sizes[seat] <= limit:
            return self.value(scene, rest)
        scene = scene._replace(sizes=replaced(scene.sizes, seat, limit))
        if seat != self.me:
            return self.value(scene, rest)
        left = [scene._replace(hand=h) for h in hands.trims(scene.hand, limit, self.game.cards)]
        return self.value(min(left, key=lambda each: self.turns(each, seat)), rest)

    def _arriving(self, scene: Scene, cat: int, origin: Spot, rest: Steps) -> float:
        for host, spot in enumerate(scene.cats):
            if spot == scene.cats[cat] and host != cat:
                return self._fighting(scene, Fight(cat, host, origin, 1), rest)
        return self.value(scene, rest)

    def _fighting(self, scene: Scene, fight: Fight, rest: Steps) -> float:
        pair = fight.visitor, fight.host
        armed = [cat for cat in pair if scene.sizes[cat]]
        if not self.game.fights_as_usual:
            return sum(self._won(scene, fight, winner, rest) for winner in pair) / 2
        if len(armed) < 2:
            return self._won(scene, fight, armed[0] if armed else self._wins_ties(fight), rest)
        if self.me not in pair:
            scene = self._spent(self._spent(scene, fight.visitor, ("",)), fight.host, ("",))
            return sum(self._won(scene, fight, winner, rest) for winner in pair) / 2
        cards = [self.view.picked] if self.view.picked else kinds(scene.hand)
        return max(self._showing(scene, fight, rest, card) for card in cards)

    def _wins_ties(self, fight: Fight) -> int:
        return fight.host if self.game.ties == "host" else fight.visitor

    def chance_to_beat(self, scene: Scene, fight: Fight, card: str) -> float:
        """Return the chance that my card wins a fight.

        The rival is taken to show its strongest card where much is at stake, and otherwise any.
        """
        strength, me = self.game.strength, self.me or 0
        rival = fight.visitor + fight.host - me
        mine = strength(card) + (self._wins_ties(fight) == me)
        weaker = sum(p for other, p in hands.held_odds(self.view).items() if strength(other) < mine)
        matters = scene.cats[me] in self.town.houses or not scene.memories[me].face_down
        return weaker ** scene.sizes[rival] if matters else weaker

    def _showing(self, scene: Scene, fight: Fight, rest: Steps, card: str) -> float:
        me, wins = self.me or 0, self.chance_to_beat(scene, fight, card)
        rival = fight.visitor + fight.host - me
        scene = self._spent(self._spent(scene, me, (card,)), rival, ("",))
        results = ((me, wins), (rival, 1 - wins))
        return sum(p * self._won(scene, fight, winner, rest) for winner, p in results if p > 1e-9)

    def _won(self, scene: Scene, fight: Fight, winner: int, rest: Steps) -> float:
        chase = Chasing(winner, fight.visitor + fight.host - winner, fight)
        return self.value(scene, (SafeDrawing(winner, 1), Trimming(winner), chase, *rest))


def _moved(scene: Scene, cat: int, spot: Spot) -> Scene:
    return scene._replace(cats=replaced(scene.cats, cat, spot))

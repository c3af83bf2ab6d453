"""All that lies round the town: each seat's plate, the stock and the dump, and a hand of cards."""

from collections.abc import Iterator
from dataclasses import dataclass

from tabletop.art.cats import Mood
from tabletop.art.lettering import fit, short_names
from tabletop.art.neko.cards import (
    CARD_HEIGHT,
    CARD_WIDTH,
    HOUSE_CARD_HEIGHT,
    HOUSE_CARD_WIDTH,
    action_card,
    card_back,
    house_card,
    small_card,
)
from tabletop.art.neko.figures import SEAT_COLOURS, cat_head
from tabletop.art.neko.marks import GLOW
from tabletop.art.neko.plan import GAP, WIDTH, Arrangement
from tabletop.art.neko.town import paper
from tabletop.art.palette import CARD, EDGE, INK, SAND, SOFT_INK, WHITE, YELLOW, mix
from tabletop.art.scene import Box, Group, Node, Nodes, Text, group, polygon, rect
from tabletop.core.seats import TRUTH, Names
from tabletop.neko.board.houses import FEATURES
from tabletop.neko.cards import in_order, kinds
from tabletop.neko.fights import Showing
from tabletop.neko.view import View

_LIFT = 10


@dataclass(frozen=True)
class Mat:
    """The layout of what lies beside the town: the seats' plates, the piles and the hand."""

    plan: Arrangement
    players: int

    @property
    def width(self) -> float:
        return WIDTH - GAP - self.plan.town.width if self.plan.beside else WIDTH

    @property
    def height(self) -> float:
        return 372 if self.plan.beside else 142

    def plate(self, seat: int) -> Box:
        if not self.plan.beside:
            return Box(5 + seat % 2 * 325, 4 + seat // 2 * 50, 320, 47)
        pitch = min(204 / self.players, 68)
        return Box(5, 5 + seat * pitch, self.width - 10, pitch - 3)

    def house_card(self, seat: int, n: int) -> Box:
        plate = self.plate(seat)
        scale = min(1.08, (plate.height - 4) / HOUSE_CARD_HEIGHT)
        width = HOUSE_CARD_WIDTH * scale
        x = plate.x + plate.width - 3 - (2.5 - n) * (width + 1)
        return Box.around((x, plate.centre[1]), width, HOUSE_CARD_HEIGHT * scale)

    @property
    def stock(self) -> Box:
        return Box(5, 210, 76, 44) if self.plan.beside else Box(5, 104, 100, 36)

    @property
    def dump(self) -> Box:
        stock = self.stock
        left, right = stock.x + stock.width + 4, self.width - 5 if self.plan.beside else 650
        return Box(left, stock.y, right - left, stock.height)

    @property
    def hand(self) -> Box:
        return Box(5, 257, self.width - 10, 112) if self.plan.beside else Box(656, 4, 319, 136)

    def cards(self, count: int) -> list[Box]:
        """The places of a hand's cards. A large hand is drawn smaller."""
        hand, (x, y) = self.hand, self.hand.centre
        tallest = (hand.height - _LIFT - 4) / CARD_HEIGHT
        scale = min(tallest, (hand.width - 6) / (max(count, 1) * (CARD_WIDTH + 5)))
        pitch = (CARD_WIDTH + 5) * scale
        return [
            Box.around((x + (i - (count - 1) / 2) * pitch, y + 3), pitch, CARD_HEIGHT * scale)
            for i in range(count)
        ]


def moods(view: View) -> dict[int, Mood]:
    """The mood of each cat that is not calm: cross in a fight, and happy once it has won."""
    if isinstance(view.step, Showing):
        return {view.step.fight.visitor: "cross", view.step.fight.host: "cross"}
    return dict.fromkeys(view.winners, "happy")


def _put(node: Node, box: Box, scale: float) -> Group:
    return group(node, x=box.centre[0], y=box.centre[1], scale=scale)


def _plate(mat: Mat, view: View, names: Names, seat: int) -> Iterator[Nodes]:
    box, (_, middle) = mat.plate(seat), mat.plate(seat).centre
    won, active = seat in view.winners, seat == view.turn and not view.winners
    colour = SEAT_COLOURS[seat]
    ground = mix(YELLOW, CARD, 0.5) if won else mix(colour, CARD, 0.87) if active else CARD
    left = box.x + 16 + box.height
    room = mat.house_card(seat, 0).x - left - 4
    pointer = [(box.x, middle - 8), (box.x + 9, middle), (box.x, middle + 8)]
    hand, size = view.hands[seat], view.hand_sizes[seat]
    faces = [small_card(card, view.game.cards) for card in hand] if hand else [card_back()] * size
    pitch = min(18, (room - 30) / max(size, 1))
    yield rect(*box, ground, colour if active or won else EDGE, 2.5 if active else 1, radius=9)
    yield polygon(pointer, colour) if active else None
    head = cat_head(seat, moods(view).get(seat))
    yield group(head, x=box.x + 8 + box.height / 2, y=middle + 1, scale=box.height / 124)
    yield Text(left, middle - 12, short_names(names, room, 14)[seat], 14, anchor="start", bold=True)
    for i, face in enumerate(faces):
        yield group(face, x=left + 8 + i * pitch, y=middle + 10, scale=0.22)
    count = Text(left + size * pitch + 23 - pitch, middle + 10, str(size), 13, SOFT_INK, "start")
    yield count if size else Text(left, middle + 10, "no cards", 13, SOFT_INK, "start")
    for n, kind in enumerate(FEATURES):
        card = house_card(kind, view.homes[seat][n], view.disclosed[seat][n] is not None)
        place = mat.house_card(seat, n)
        yield _put(card, place, place.width / HOUSE_CARD_WIDTH)


def _piles(mat: Mat, view: View) -> Iterator[Nodes]:
    stock, dump = mat.stock, mat.dump
    middle, scale = stock.centre[1], (stock.height - 8) / CARD_HEIGHT
    for depth in range(min(3, view.stock_size)):
        yield group(card_back(), x=stock.x + 16 + 2 * depth, y=middle + 2 - 2 * depth, scale=scale)
    yield Text(stock.x + 55, middle - 10, "Stock", 12, SOFT_INK)
    yield Text(stock.x + 55, middle + 8, str(view.stock_size), 17, bold=True)
    yield Text(dump.x + 22, middle - 10, "Dump", 12, SOFT_INK)
    yield Text(dump.x + 22, middle + 8, str(len(view.dump)), 17, bold=True)
    dumped = kinds(in_order(view.dump))
    pitch = min(CARD_WIDTH * scale + 5, (dump.width - 48) / max(len(dumped), 1))
    for i, card in enumerate(dumped):
        x = dump.x + 58 + i * pitch
        yield group(
            small_card(card, view.game.cards),
            x=x,
            y=middle - 2,
            scale=min(scale, pitch / CARD_WIDTH),
        )
        yield Text(x + 5, middle + 12, str(view.dump.count(card)), 12, INK, bold=True, halo=WHITE)


def _hand(mat: Mat, view: View, names: Names) -> Iterator[Nodes]:
    """The open hand: a seat's own or, for the audience and the truth, that of the seat on turn."""
    holder = view.turn if view.seat is None or view.seat is TRUTH else view.seat
    hand, size = view.hands[holder], view.hand_sizes[holder]
    is_visitor = isinstance(view.step, Showing) and view.step.fight.visitor == holder
    picked = hand.index(view.picked) if hand and view.picked and is_visitor else None
    yield rect(*mat.hand, SAND, radius=9)
    if not size:
        words = f"{short_names(names, 180, 15)[holder]} holds no cards"
        yield fit(Text(*mat.hand.centre, words, 15, SOFT_INK), mat.hand.width - 12)
    for i, box in enumerate(mat.cards(size)):
        face = (
            action_card(hand[i], view.game.strength(hand[i]), view.game.cards)
            if hand
            else card_back()
        )
        card = _put(face, box, box.height / CARD_HEIGHT)
        edge = Box(box.x + 2, box.y, box.width - 4, box.height)
        frame = group(rect(*edge, None, *pen, radius=8) for pen in [(WHITE, 5), (GLOW, 3)])
        yield group(card, frame, y=2 - _LIFT) if i == picked else card


def seats(mat: Mat, view: View, names: Names) -> Group:
    """Everything on the mat: the plates, the piles and the hand."""
    return group(
        paper(mat.width, mat.height),
        [_plate(mat, view, names, seat) for seat in range(mat.players)],
        _piles(mat, view),
        _hand(mat, view, names),
    )

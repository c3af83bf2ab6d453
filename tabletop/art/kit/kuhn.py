"""Kuhn poker's picture. A game of your own has this as a method: `picture(self, view, names)`."""

from collections.abc import Iterator

from tabletop.art.kit.pieces import card, cat, chips, text
from tabletop.art.kit.words import mood, payoff
from tabletop.art.palette import BLUE, DARK_WOOD, INK, RED, TEAL, WHITE, YELLOW
from tabletop.art.scene import Nodes, group, path, rect
from tabletop.core.seats import Names
from tabletop.kit import Game, View

_HATS = {
    "jack": "M-15 8 Q-14-8 2-7 L14-14 L11-3 Q16 2 15 8 Z",
    "queen": "M-14 8 L-17-4 Q-8 4 0-12 Q8 4 17-4 L14 8 Z",
    "king": "M-16 8 L-19-10 L-9-1 L0-14 L9-1 L19-10 L16 8 Z",
}


def picture(game: Game, view: View, names: Names) -> Iterator[Nodes]:
    """The shapes of the table: two cats, their cards and their chips."""
    yield rect(10, 112, 440, 178, TEAL, DARK_WOOD, 9, radius=70)
    for seat, (x, stack, colour) in enumerate([(105, 198, RED), (355, 262, BLUE)]):
        yield cat(x, 42, seat, mood(view, seat), lit=seat == view.to_move)
        yield text(x, 93, names[seat], 17, width=190)
        if seat < len(view.log):  # each deal is one event
            yield _card(x, 201, view.card[seat] or _shown(view, seat))
        yield chips(stack, 208, view.stakes[seat], colour)
        yield text(stack, 252, payoff(view, seat), 20, WHITE)
    yield text(230, 152, f"Pot: {sum(view.stakes)}", 20, WHITE)


def _shown(view: View, seat: int) -> str | None:
    """A seat's card as the showdown told it to everybody, or None if there has been none."""
    told = " ".join(getattr(event, "text", "") for event in view.events if event.rule == "K3")
    cards = [word for word in told.replace(",", " ").replace(".", " ").split() if word in _HATS]
    return cards[seat] if cards else None


def _card(x: float, y: float, name: str | None) -> Nodes:
    if name is None:
        return group(card(0, 0), x=x, y=y, scale=1.3)
    hat = group(path(_HATS[name], YELLOW, INK, 1.5), y=-26)
    face = card(0, 0, ""), hat, text(0, 5, name[0].upper(), 36, RED), text(0, 35, name, 13)
    return group(face, x=x, y=y, scale=1.3)

"""The Action cards and the House cards, each centred on the origin."""

from functools import cache

from tabletop.art.lettering import fit
from tabletop.art.neko.figures import figure, paw
from tabletop.art.neko.houses import feature
from tabletop.art.palette import CARD, INK, PURPLE, RED, SHADE, SOFT_INK, TEAL, WHITE, mix
from tabletop.art.scene import Node, Sprite, Text, circle, group, in_print, path, rect, star
from tabletop.core.seats import counted
from tabletop.neko.cards import LUCKY, TITLES, USUAL, Deck
from tabletop.neko.draws import MRS_CAT_DRAWS

CARD_WIDTH, CARD_HEIGHT = 72, 98
HOUSE_CARD_WIDTH, HOUSE_CARD_HEIGHT = 56, 44

EFFECTS = {
    "mrs-cat": f"draw {MRS_CAT_DRAWS}",
    "shortcut": "next tile",
    "truck": "to a Lot",
    "dog": "cats run",
    "crow": "robs a card",
    "mouse": "lures a cat",
    "construction": "blocks",
    "meeting": "cats gather",
}
_BACK = "#a8503c"
_QUERY = path("M-4-5 Q0-10 4-6 Q6-2 0 1 L0 2 M0 7 L0 7.1", None, WHITE, 3)


def colour_of(card: str, deck: Deck = USUAL) -> str:
    """The colour of a card's family: Food, Lucky or Accident."""
    return "#b45f12" if card in deck.food else TEAL if card in LUCKY else PURPLE


def effect_of(card: str, deck: Deck) -> str:
    """What a card does, in the word or two that are written on it."""
    return counted(deck.food[card], "step") if card in deck.food else EFFECTS.get(card, "Accident")


def action_card(card: str, strength: int | None = None, deck: Deck = USUAL) -> Sprite:
    """A card's face, with its number in a fight on a spiky badge."""
    return _action_card(card, strength, colour_of(card, deck), effect_of(card, deck))


@cache
def _action_card(card: str, strength: int | None, colour: str, effect: str) -> Sprite:
    title = TITLES[card].removeprefix("Under ")
    badge: list[Node] = [
        star(-24, -23, 12.5, RED, WHITE, 9),
        in_print(circle(-24, -23, 8, RED), None),
        fit(Text(-24, -23, str(strength), 12, WHITE, bold=True), 17, 4),
    ]
    drawing = group(
        rect(-35, -48, 70, 96, CARD, INK, 1.5, radius=7),
        path("M-35-30 L-35-41 Q-35-48-28-48 L28-48 Q35-48 35-41 L35-30 Z", colour, INK, 1.5),
        circle(0, 1, 27, mix(colour, CARD, 0.85)),
        group(figure(card), scale=0.58, y=1),
        fit(Text(0, -39, title, 12, WHITE, bold=True), 64),
        fit(Text(0, 38, effect, 13, bold=True), 63),
        group(badge, y=5) if strength is not None else None,
    )
    return Sprite(drawing, CARD_WIDTH + 4, CARD_HEIGHT)


@cache
def card_back() -> Sprite:
    drawing = group(
        rect(-35, -48, 70, 96, _BACK, INK, 2, radius=7),
        rect(-28, -41, 56, 82, None, "#f3d3a8", 2, radius=4),
        group(paw("#f3d3a8"), scale=0.5),
    )
    plain = rect(-35, -48, 70, 96, SHADE, INK, 2, radius=7), group(paw(WHITE), scale=0.5)
    return Sprite(in_print(drawing, plain), CARD_WIDTH, CARD_HEIGHT)


def small_card(card: str, deck: Deck = USUAL) -> Sprite:
    """A card's picture alone, for where its words would be too small to read."""
    return _small_card(card, colour_of(card, deck))


@cache
def _small_card(card: str, colour: str) -> Sprite:
    drawing = group(
        rect(-34, -46, 68, 92, CARD, colour, 4, radius=9), group(figure(card), scale=0.66)
    )
    return Sprite(drawing, CARD_WIDTH, CARD_HEIGHT)


@cache
def house_card(kind: str, value: str | None, face_up: bool) -> Sprite:
    """A House card: face up, face down, or face down but seen by this viewer (dashed)."""
    frame = (-27, -21, 54, 42)
    if value is None:
        drawing = group(
            rect(*frame, "#5b7f98", "#2b4b63", 1.5, radius=6),
            in_print(group(_QUERY, y=-6), Text(0, -7, "?", 20, bold=True)),
            Text(0, 12, kind, 11, WHITE),
        )
    else:
        ground, dash = (CARD, ()) if face_up else ("#c5d5e0", (4.0, 4.0))
        word = Text(0, 14.5, value if face_up else "hidden", 10, INK if face_up else SOFT_INK)
        shown = group(feature(value), scale=0.66 if kind == "roof" else 0.46)
        drawing = group(
            rect(*frame, ground, INK, 1.5, dash, radius=6), group(shown, y=-5.5), fit(word, 49)
        )
    return Sprite(drawing, HOUSE_CARD_WIDTH, HOUSE_CARD_HEIGHT)

"""The rules of Maigo-Neko: its Action cards, laid out."""

from tabletop import neko
from tabletop.art import Picture
from tabletop.art.neko.cards import CARD_HEIGHT, CARD_WIDTH, action_card, colour_of
from tabletop.art.pictures import on_paper
from tabletop.art.scene import Nodes, Text, group
from tabletop.neko.cards import ACCIDENTS, DECK, FOOD, LUCKY, TITLES


def deck() -> Picture:
    """A picture of one of each card, by family, with how many there are."""
    parts: list[Nodes] = []
    game, left, told = neko.Game(), 0.0, []
    for family, cards in ("Food", tuple(FOOD)), ("Lucky", LUCKY), ("Accidents", ACCIDENTS):
        parts.append(Text(left, 8, family, 17, colour_of(cards[0]), "start", bold=True))
        for card in cards:
            face = action_card(card, None if card in ACCIDENTS else game.strength(card))
            middle = left + CARD_WIDTH / 2
            parts.append(group(face, x=middle, y=24 + CARD_HEIGHT / 2))
            parts.append(Text(middle, 38 + CARD_HEIGHT, f"× {DECK[card]}", 16))
            left += CARD_WIDTH + 4
        left += 14
        told.append(f"{family}: {', '.join(f'{DECK[card]} {TITLES[card]}' for card in cards)}.")
    return on_paper(parts, left - 18, 46 + CARD_HEIGHT, "", " ".join(["The cards.", *told]))

"""Ready-made things for a game's own picture. Each is centred on its (x, y)."""

from tabletop.art import cats
from tabletop.art.lettering import fit
from tabletop.art.palette import CARD, INK, NIGHT, RED, SKY, WHITE, YELLOW
from tabletop.art.scene import Group, Text, circle, ellipse, group, path, rect

_COATS = cats.GINGER, cats.BLACK, cats.SNOW, cats.TABBY, cats.CALICO, cats.SMOKE, cats.SIAMESE
_MAX_CHIPS = 10


def text(
    x: float, y: float, words: object, size: float = 18, fill: str = INK, width: float = 440
) -> Text:
    """Return one line of bold text, made smaller if it would be wider than `width`."""
    return fit(Text(x, y, str(words), size, fill, bold=True), width)


def card(x: float, y: float, face: object = None, fill: str = INK) -> Group:
    """Return a card, 70 by 100, with a word or a number on it. With None it lies face down."""
    front = rect(-35, -50, 70, 100, CARD, INK, 2, radius=9)
    if face is not None:
        return group(front, text(0, 0, face, 34, fill, width=58), x=x, y=y)
    toes = [circle(*toe, 5, SKY) for toe in [(-15, -4), (-6, -14), (6, -14), (15, -4)]]
    pad = path("M0-3 C10-3 18 14 9 16 Q0 13-9 16 C-18 14-10-3 0-3 Z", SKY)
    return group(front, rect(-29, -44, 58, 88, NIGHT, radius=5), toes, pad, x=x, y=y)


def chips(x: float, y: float, count: int, fill: str = RED) -> Group:
    """Return a stack of chips, with their number on top."""
    shown = range(min(int(count), _MAX_CHIPS))
    side = "M-22 0 L-22 7 C-22 22 22 22 22 7 L22 0 Z"
    chip = [
        path(side, fill, INK, 1.5),
        path("M-14 10 L-14 14 M0 13 L0 17 M14 10 L14 14", None, WHITE, 3),
        ellipse(0, 0, 22, 11, fill, INK, 1.5),
        ellipse(0, 0, 14, 7.5, WHITE),
    ]
    stack = [group(chip, y=-8 * level) for level in shown]
    return group(stack, text(0, -8 * max(len(shown) - 1, 0), count, 15, width=24), x=x, y=y)


def cat(x: float, y: float, seat: int, mood: cats.Mood = "calm", lit: bool = False) -> Group:
    """Return a seat's face, about 60 wide. `lit` rings it, as for the one who is to move."""
    face = group(cats.cat_face(_COATS[seat % len(_COATS)], mood), y=3, scale=0.5)
    return group(circle(0, 0, 37, YELLOW, INK, 2) if lit else None, face, x=x, y=y)

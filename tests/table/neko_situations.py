"""Set games in which seat 0 faces each kind of decision, reached by real moves."""

from tabletop import Match, neko

DEAL = (
    "deal one-story, deal yellow, deal tree, deal two-story, deal blue, deal flowerbed, "
    "deal one-story, deal red, deal fence"
)
# Seat 0 ends on b1.w and seat 1 on c1.e, each with a Plain and a Moderate left.
OPENING = (
    f"{DEAL}, walk plain, step east, flip cross1 0, walk plain, step west, flip cross2 0, "
    "forage, draw plain"
)
OTHERS_FORAGE = "forage, draw plain, forage, draw plain, discard plain"
FIGHT = (
    f"{OPENING}, forage, draw deluxe, forage, draw plain, forage, draw plain, discard plain, "
    "forage, draw plain, walk moderate, step west, step west, forage, draw plain, discard plain, "
    "walk plain moderate, step east, step east, step east"
)
# Seat 2 walks into a house, so seat 0 is the neighbour.
CLUE = (
    f"{DEAL}, forage, draw plain, forage, draw plain, walk plain plain moderate, step west, "
    "flip cross2 0, step west, step south, step east"
)

SITUATIONS = {
    "turn": OPENING,
    "walking": f"{OPENING}, walk plain moderate",
    "shortcut": f"{OPENING}, forage, draw shortcut, {OTHERS_FORAGE}",
    "truck": f"{OPENING}, forage, draw truck, {OTHERS_FORAGE}",
    "mrs-cat": f"{OPENING}, forage, draw mrs-cat, {OTHERS_FORAGE}",
    "discard": (
        f"{OPENING}, forage, draw mrs-cat, {OTHERS_FORAGE}, mrs-cat, "
        "draw deluxe, draw truck, draw shortcut, draw plain"
    ),
    "dog": f"{OPENING}, forage, draw dog",
    "fork": f"{OPENING}, forage, draw dog, dog b1.w from south",
    "crow": f"{OPENING}, forage, draw crow",
    "mouse": f"{OPENING}, forage, draw mouse",
    "block": f"{OPENING}, forage, draw construction",
    "meeting": f"{OPENING}, forage, draw meeting",
    "accident": (
        f"{OPENING}, walk plain moderate, step east, step north, step west, disclose roof, "
        f"{OTHERS_FORAGE}, forage, draw dog, draw crow"
    ),
    "fight": FIGHT,
    "chase": f"{FIGHT}, show deluxe, show plain, draw truck",
    "clue": CLUE,
}


def moves_to(situation):
    return [move.strip() for move in SITUATIONS.get(situation, situation).split(",")]


def match_at(situation, names=None):
    """People sit in every seat, so nothing is played but by a click or by chance."""
    return Match(neko.Game(3), seed=1, moves=moves_to(situation), names=names)


SHAPES = [
    *neko.LAYOUTS,
    "1####2####3####4",
    "/".join("1####2####3####4"),
    "14/##/##/##/##/##/##/23",
    "1###2/#...#/#...#/#...#/4###3",
    "1#/.##/..##/...2#/....##/.....#3/......##/.......#4",
]

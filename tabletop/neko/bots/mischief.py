"""What the default bot does to other cats: Accidents, fights and grudging clues."""

from collections.abc import Callable, Iterable
from typing import cast

from tabletop.core.bots import Advice
from tabletop.core.moves import Move
from tabletop.neko.board.compass import DIRECTIONS, Spot, place_of
from tabletop.neko.board.houses import House
from tabletop.neko.board.paths import steps_from
from tabletop.neko.bots.planning import FARTHEST, chances, costs_of
from tabletop.neko.cards import TITLES, kinds
from tabletop.neko.fights import Fight
from tabletop.neko.moves import Accident, Block, Crow, Disclose, Dog, Gather, Mouse, Show
from tabletop.neko.reasoning.evidence import known_to
from tabletop.neko.reasoning.habits import doubt_after
from tabletop.neko.reasoning.preview import routes
from tabletop.neko.view import View

LOST_GAME = 100.0
UNKNOWN_ACCIDENT = 0.7
"""An own Accident is taken to do as much good as a Crow early in the game."""


def threat(view: View, cat: int) -> int:
    """Return how near a cat looks to winning, from what everybody can see."""
    return 1 + (3 - view.disclosed[cat].count(None)) ** 2


def leader(view: View, cats: Iterable[int]) -> int:
    return max(cats, key=lambda cat: (threat(view, cat), view.hand_sizes[cat]))


def likely_homes(view: View, cat: int) -> dict[Spot, float]:
    """Return the chance of each face-up house being a cat's home, as far as this seat knows."""
    homes = chances(known_to(view, view.seat).evidence, cat)
    return {spot: homes[house] for spot, house in view.town.houses.items() if house in homes}


def setback(view: View, cat: int) -> Callable[[Spot], float]:
    """Return a function that gives the turns that a cat would lose by being put on a spot."""
    town, homes = view.town, likely_homes(view, cat)
    ways = [(chance, steps_from(town, view.piece, home)) for home, chance in homes.items()]
    wins_there = view.game.forced_win and None not in view.disclosed[cat]

    def turns_left(spot: Spot) -> float:
        if wins_there and spot in homes:
            return -LOST_GAME
        steps = sum(chance * way.get(spot, FARTHEST) for chance, way in ways)
        return steps / 2 - (spot in town.houses)  # a house feeds a cat twice as fast

    now = turns_left(view.cats[cat])
    return lambda spot: turns_left(spot) - now


def harm(view: View, me: int, moves: Iterable[Move]) -> dict[Move, float]:
    """Return what each move that shifts cats costs my rivals, the leader most, less my loss."""
    setbacks: dict[int, Callable[[Spot], float]] = {}
    harms = {}
    for move in moves:
        losses: dict[int, list[float]] = {}
        for route in routes(view, move, every=False):
            if route.cat not in setbacks:
                setbacks[route.cat] = setback(view, route.cat)
            losses.setdefault(route.cat, []).append(setbacks[route.cat](route.end))
        # I steer a cat that follows the Mouse. A running cat picks its own way at a fork.
        pick = max if isinstance(move, Mouse) or view.phase == "walk" else min
        harms[move] = sum(
            threat(view, cat) * pick(lost) * (-1 if cat == me else 1)
            for cat, lost in losses.items()
        )
    return harms


def most_harmful(view: View, me: int, moves: Iterable[Move]) -> Move:
    harms = harm(view, me, moves)
    return max(harms, key=harms.__getitem__)


def drive_off(view: View, me: int, cat: int) -> Advice:
    """Return the chase, Mouse step or meeting spot that leaves `cat` worst placed."""
    move = most_harmful(view, me, view.moves)
    where = "This spot" if isinstance(move, Gather) else "This way"
    return Advice(move, f"{where} leaves {{{cat}}} worst placed for getting home.")


def send_mouse(view: View, me: int) -> Advice:
    move = cast(Mouse, most_harmful(view, me, view.moves))
    return Advice(move, f"Leading {{{move.seat}}} astray does the most for my chances.")


def send_crow(view: View) -> Advice:
    victim = leader(view, (move.seat for move in view.moves if isinstance(move, Crow)))
    why = f"Of those who hold cards, {{{victim}}} has remembered the most."
    return Advice(Crow(victim), why, public=True)


def _dogs(view: View) -> list[Dog]:
    """Return the Dog moves worth weighing: on each cat's spot, and one that scares nobody."""
    taken = set(map(place_of, view.cats))
    quiet = [spot for spot in view.town.spots if place_of(spot) not in taken][:1]
    return [Dog(spot, side) for spot in view.cats for side in DIRECTIONS] + [
        Dog(spot, "north") for spot in quiet
    ]


def place_dog(view: View, me: int) -> Advice:
    move = most_harmful(view, me, _dogs(view))
    scared = [route.cat for route in routes(view, move)]
    if rivals := [cat for cat in scared if cat != me]:
        return Advice(move, f"From here the dog sets {{{leader(view, rivals)}}} back the most.")
    return Advice(
        move, "The dog can speed me on my way." if scared else "Any run would help a rival."
    )


def _blocks(view: View, me: int) -> dict[Spot, tuple[float, int]]:
    """Return, for each spot worth blocking, the good it does me and the cat it hinders most."""
    hindered: dict[Spot, dict[int, float]] = {}
    for cat, at in enumerate(view.cats):
        weight = threat(view, cat) * (-1.5 if cat == me else 1)
        for home, chance in likely_homes(view, cat).items():
            # A cat that stands in its home is best shut in.
            for spot in view.town.graph[home] if home in view.cats else [home]:
                shares = hindered.setdefault(spot, {})
                shares[cat] = shares.get(cat, 0) + weight * chance / (1 + (home == at))
    return {
        spot: (sum(shares.values()), max(shares, key=shares.__getitem__))
        for spot, shares in hindered.items()
        if spot != view.piece and spot not in view.cats and spot not in view.town.frontier
    }


def block(view: View, me: int) -> Advice:
    blocks = _blocks(view, me)
    if blocks and max(blocks.values())[0] > 0:
        spot = max(blocks, key=blocks.__getitem__)
        return Advice(Block(spot), f"This may well keep {{{blocks[spot][1]}}} from home.")
    mine = steps_from(view.town, None, view.cats[me])
    rival = leader(view, (cat for cat in range(view.game.players) if cat != me))
    theirs = steps_from(view.town, None, view.cats[rival])
    spot = min(
        (move.spot for move in view.moves if isinstance(move, Block)),
        key=lambda spot: (
            spot in blocks,
            2 * theirs.get(spot, FARTHEST) - mine.get(spot, FARTHEST),
        ),
    )
    return Advice(Block(spot), f"This is more in {{{rival}}}'s way than in mine.")


def pick_accident(view: View, me: int, cards: tuple[str, ...]) -> Advice:
    rivals = [cat for cat in range(view.game.players) if cat != me]

    def good(card: str) -> float:
        match card:
            case "crow":
                return max(0.7 * threat(view, cat) * bool(view.hand_sizes[cat]) for cat in rivals)
            case "mouse":
                return max(harm(view, me, map(Mouse, rivals)).values())
            case "dog":
                return max(harm(view, me, _dogs(view)).values())
            case "construction":
                freed = likely_homes(view, me).get(view.piece or "", 0) * threat(view, me)
                return 4 * (freed + max(_blocks(view, me).values(), default=(0, 0))[0])
        if card in view.game.own_accidents:
            return UNKNOWN_ACCIDENT
        around = view.town.around(place_of(view.cats[me]), view.game.around)
        guests = [cat for cat in rivals if place_of(view.cats[cat]) in around]
        return sum(threat(view, cat) * setback(view, cat)(view.cats[me]) for cat in guests)

    card = max(cards, key=good)
    return Advice(Accident(card), f"{TITLES[card]} does the most for me against the others.")


def show_card(view: View, me: int, fight: Fight) -> Advice:
    """Return the card for a fight: the strongest in a house or against a cat about to win.

    Otherwise it is the card that I can best spare.
    """
    rival = fight.host if me == fight.visitor else fight.visitor
    cards, strength = kinds(view.hand), view.game.strength
    turns = costs_of(view.game.cards, view.game.hand_limit).card_turns
    if view.cats[me] in view.town.houses or None not in view.disclosed[rival]:
        card = max(cards, key=lambda card: (strength(card), -turns[card]))
        return Advice(Show(card), f"I must not lose this to {{{rival}}}: my strongest card.")
    card = min(cards, key=lambda card: (turns[card], -strength(card)))
    return Advice(Show(card), "Little hangs on this fight: the card that I can best spare.")


def give_clue(view: View, owner: int, house: House) -> Advice:
    """Return the clue that leaves the cat's owner in most doubt, going by what all have seen."""
    if len(view.moves) == 1:
        return Advice(view.moves[0], "The rules leave me no other clue.")
    clues = known_to(view, None).evidence[owner]

    def doubt(move: Disclose) -> float:
        return doubt_after(clues, house, move.feature)

    move = max(cast(tuple[Disclose, ...], view.moves), key=doubt)
    why = f"This clue helps {{{owner}}} least: it leaves {doubt(move):.1f} bits of doubt."
    return Advice(move, why)

"""The moments on which a finished game turned."""

from tabletop.core.seats import Names, listing
from tabletop.neko import events
from tabletop.neko.view import View

MAX_POINTS = 10


def turning_points(truth: View, names: Names) -> list[tuple[int, str]]:
    """Return the key events by index: the winners' clues and setbacks, and how the game ended."""
    ranked: list[tuple[int, int, str]] = []
    clues = [0] * truth.game.players
    for index, event in enumerate(truth.events):
        told = event.tell(names)
        match event:
            case events.Staged(setup):
                clues = [len(cards.split()) for cards in setup.remembered]
            case events.Won():
                ranked.append((0, index, told))
            case events.Disclosed(owner=owner, card=str()):
                clues[owner] += 1
                if clues[owner] == len(truth.homes[owner]):
                    ranked.append((1, index, f"{told} All three are face up."))
                elif owner in truth.winners:
                    ranked.append((2, index, told))
            case events.Flipped(place=place):
                found = {house for _, house in truth.town.tiles[place].houses}
                if owners := [seat for seat, home in enumerate(truth.homes) if home in found]:
                    whose = listing(names[seat] for seat in owners)
                    rank = 2 if truth.winners & set(owners) else 4
                    ranked.append(
                        (rank, index, f"Tile {place} turns up, with the home of {whose}.")
                    )
            case events.Chased(loser=cat) | events.MouseSent(victim=cat) if clues[cat] >= 2:
                ranked.append((3, index, f"{told} {names[cat]} had {clues[cat]} of 3 cards up."))
    kept = sorted(ranked, key=lambda moment: (moment[0], -moment[1]))[:MAX_POINTS]
    return sorted((index, sentence) for _, index, sentence in kept)

"""Matches to save, and what it means for two to be the same."""

from functools import cache
from pathlib import Path

from tabletop import Match, mia, neko

KEPT = Path(__file__).parent / "kept"
GAMES = {"neko": neko.Game(players=3), "mia": mia.Game(players=6)}


@cache
def random_moves(game, length, seed=3):
    return Match(game, seed, dict.fromkeys(range(game.players), "random")).run(length).history


def in_progress(name="neko", length=60, **keywords):
    keywords = {"seed": 3, "bots": {1: "random", 2: "default"}, **keywords}
    return Match(GAMES[name], moves=random_moves(GAMES[name], length), wait=True, **keywords)


def endless(length):
    """Two cats that forage for ever, and so never learn where they live."""
    match = Match(neko.Game(players=2), seed=1, wait=True)
    while match.length < length:
        if not match.step():
            legal = match.state.moves()
            match.apply(neko.Forage() if neko.Forage() in legal else legal[0])
    return match


def essence(match, lines=True):
    kept = match.lines if lines else None
    seats = match.names, dict(match.bots)
    return match.game, match.seed, seats, match.history, match.rewinds, kept

"""What the lessons on Maigo-Neko bots share: legs for a bot, and a fair test of one."""

import random
from collections.abc import Iterable, Sequence
from contextlib import suppress

from tabletop import lab, neko
from tabletop.core import Bot, Move
from tabletop.lessons import Wrong
from tabletop.lessons.walkthrough import close_up
from tabletop.neko.board.compass import Spot
from tabletop.neko.bots.greedy import FAR
from tabletop.neko.moves import Forage, MrsCat

GAME = neko.Game(players=2)
YOURS = "your bot"
PATIENCE = 600
"""Seconds for a whole contest. Each move has its own limit, which catches an endless loop."""


def head_for(view: neko.View, rng: random.Random, spots: Iterable[Spot]) -> Move:
    """The greedy bot's legs: the move that ends nearest to one of these spots, or else cards."""
    maps = [neko.distances(view, spot) for spot in spots]
    if len(view.moves) == 1:
        return view.moves[0]

    def gap(spot: Spot) -> int:
        return min((steps.get(spot, FAR) for steps in maps), default=FAR)

    ends = [
        (gap(route.end), move)
        for move in view.moves
        for route in neko.routes(view, move)
        if route.cat == view.seat
    ]
    nearest, move = min(ends, key=lambda end: end[0], default=(FAR, None))
    if view.phase != "turn":
        return move or rng.choice(view.moves)
    if move and nearest < (gap(view.cats[view.turn]) or FAR):
        return move
    return MrsCat() if MrsCat() in view.moves else Forage()


def played(bot: Bot, opponent: str, games: int, seed: int) -> lab.League:
    """A league in which the bot finished every game. Otherwise `Wrong`, with the position."""
    results = lab.league(
        GAME, {YOURS: bot}, games, against=opponent, seed=seed, workers=1, seconds=3, progress=False
    )
    if results.interrupted:
        raise Wrong("The games were interrupted. Run the check again.")
    for forfeit in results.forfeits:
        view = results.replay(forfeit.game).state.view(forfeit.seat)
        raise Wrong(f"{forfeit!r}. Here is that moment. {view.prompt()}", close_up(view))
    return results


def beats(bot: Bot, opponent: str, looks: Sequence[int]) -> str:
    """Praise if the bot's whole interval lies above one half, and otherwise `Wrong`.

    `looks` has the size of a short league, and of a long one on fresh deals that is played only
    if the first cannot tell. So a short run of bad luck seldom fails a good bot, and a bot that is
    no better has two chances of about 1 in 40 to slip through.
    """
    for seed, games in enumerate(looks, 1):
        results = played(bot, opponent, games, seed)
        rate = results.rate(results.names[0])
        score = f"In {games} games against the {opponent} bot, yours won **{rate}**."
        if rate.low > 0.5:
            return f"{score} The whole interval is above one half."
        if rate.high < 0.5:
            raise _defeat(results, f"{score} The whole interval is below one half.")
    raise _defeat(results, f"{score} That includes one half, so it is not shown to be better.")


def _defeat(results: lab.League, message: str) -> Wrong:
    """The message, with the end of the shortest game that was lost."""
    for outcome in sorted(results.outcomes, key=lambda outcome: outcome.decisions):
        seat = outcome.bots.index(results.names[0])
        if outcome.winners and seat not in outcome.winners:
            with suppress(RuntimeError):  # a bot with a memory may not repeat its game
                view = results.replay(outcome.number).state.view(seat)
                cards = sum(card is not None for card in view.disclosed[seat])
                loss = (
                    f"Here is its quickest defeat. It played {GAME.names[seat]}, and had turned up "
                    f"{cards} of its 3 House cards when the other cat got home."
                )
                return Wrong(f"{message} {loss}", close_up(view))
            break
    return Wrong(message)

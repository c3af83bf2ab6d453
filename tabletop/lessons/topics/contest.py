"""What the lessons on Maigo-Neko bots share: a way to walk to a goal, and a fair test of a bot."""

import random
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from statistics import fmean

from tabletop import lab, neko
from tabletop.art.neko.frames import close_up
from tabletop.core import Bot, Move
from tabletop.lessons import Wrong
from tabletop.lessons.exercises import LUCK, allowed
from tabletop.neko.board.compass import Spot
from tabletop.neko.bots.greedy import FAR
from tabletop.neko.moves import Forage, MrsCat

GAME = neko.Game(players=2)
YOURS = "your bot"
HOPELESS = 1 / 20
"""A contest ends once the purse of `beats` has shrunk to this."""
MAX_SECONDS = 600
"""Seconds for a whole contest. Each move has its own limit, which catches an endless loop."""


def head_for(view: neko.View, rng: random.Random, spots: Iterable[Spot]) -> Move:
    """The move that ends nearest to one of these spots, or else one that draws cards.

    This is how the greedy bot walks.
    """
    maps = [neko.distances(view, spot) for spot in spots]
    if len(view.moves) == 1:
        return view.moves[0]

    def gap(spot: Spot) -> int:
        return min((steps.get(spot, FAR) for steps in maps), default=FAR)

    ends = [
        (gap(route.end), move)
        for move in view.moves
        for route in neko.routes(view, move, every=False)
        if route.cat == view.seat
    ]
    nearest, move = min(ends, key=lambda end: end[0], default=(FAR, None))
    if view.phase != "turn":
        return move or rng.choice(view.moves)
    if move and nearest < (gap(view.cats[view.turn]) or FAR):
        return move
    return MrsCat() if MrsCat() in view.moves else Forage()


def played(bot: Bot, opponent: str, games: int, seed: int) -> lab.League:
    """A league of the bot against an opponent. Raises `Wrong`, with a picture, at a forfeit."""
    limit = allowed(3, is_a_move=True)
    results = lab.league(
        GAME,
        {YOURS: bot},
        games,
        against=opponent,
        seed=seed,
        workers=1,
        seconds=limit,
        progress=False,
    )
    if results.interrupted:
        raise Wrong("The games were interrupted. Run the check again.")
    for forfeit in results.forfeits:
        view = results.replay(forfeit.game).state.view(forfeit.seat)
        raise Wrong(f"{forfeit!r}. Here is that moment. {view.prompt()}", close_up(view))
    return results


def beats(bot: Bot, opponent: str, looks: Sequence[int], stakes: Sequence[float] = (0.3,)) -> str:
    """Return praise once the bot has beaten the opponent beyond luck. Otherwise raise `Wrong`.

    `looks` has the games in a batch, and the most to play. Each deal is played from both seats,
    and is a bet of some share of a purse: won with two wins, and lost with none. On a bot that is
    no better the purse cannot be expected to grow, so the chance that it *ever* grows past
    `1 / LUCK` is below `LUCK`, however often we look (Ville's inequality).

    The purse is split evenly among the `stakes`, which are those shares. A small one proves a
    slight lead, and a large one proves a great lead sooner.
    """
    by_deal = Counter[int]()  # how many deals it won 0, 1 and 2 games of
    for seed in range(1, looks[-1] // looks[0] + 1):
        results = played(bot, opponent, looks[0], seed)
        won = Counter[int]()
        for game in results.outcomes:
            won[game.deal] += game.bots.index(results.names[0]) in game.winners
        by_deal.update(won.values())
        wins, games = by_deal[1] + 2 * by_deal[2], 2 * by_deal.total()
        score = f"Yours won **{wins} of {games}** games against the {opponent} bot."
        purse = fmean((1 + stake) ** by_deal[2] * (1 - stake) ** by_deal[0] for stake in stakes)
        if purse > 1 / LUCK:
            return f"{score} Luck alone would hardly ever do that."
        plays_alike = by_deal[1] == by_deal.total() >= 20  # the seat has decided every game
        if purse < HOPELESS or plays_alike:
            break
    raise _defeat(results, f"{score} That does not show that it is better.")


def _defeat(results: lab.League, message: str) -> Wrong:
    """A `Wrong` with this message, and a picture of the end of the shortest game that was lost."""
    for outcome in sorted(results.outcomes, key=lambda outcome: outcome.decisions):
        seat = outcome.bots.index(results.names[0])
        if outcome.winners and seat not in outcome.winners:
            with suppress(RuntimeError):  # a bot with a memory may not repeat its game
                view = results.replay(outcome.number).state.view(seat)
                cards = sum(card is not None for card in view.disclosed[seat])
                loss = (
                    f"Here is a quick defeat. It played {GAME.names[seat]}, and had turned up "
                    f"{cards} of its 3 House cards when the other cat got home."
                )
                return Wrong(f"{message} {loss}", close_up(view))
            break
    return Wrong(message)

"""Write a bot: policies, leagues, sampled worlds and the price of a secret."""

import random
from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import Any

from tabletop import TRUTH, State, lab, neko
from tabletop.art import Picture, side_by_side
from tabletop.art.neko import homes, picture
from tabletop.core import Bot, Move
from tabletop.lessons import Wrong, after, bar_chart, exercise, neko_position
from tabletop.lessons.exercises import brief, tells_apart
from tabletop.lessons.topics.contest import GAME, MAX_SECONDS, YOURS, beats, head_for, played
from tabletop.lessons.topics.elimination import TOWN, titled
from tabletop.neko.board.compass import Spot
from tabletop.neko.board.houses import House

Cheat = Callable[[State[neko.View], random.Random], Move | str]


def evidence(games: int = 10) -> Picture:
    """A chart of the interval for a bot that wins seven games in every ten."""
    rate = lab.wilson(0.7 * games, games)
    verdict = "Clear of 50%." if rate.low > 0.5 else "That may be luck."
    title = f"{round(0.7 * games):,} wins in {games:,} independent games. {verdict}"
    return bar_chart({"win rate": rate, "a fair coin": Fraction(1, 2)}, title, top=1)


def midgame() -> neko.View:
    """Mikan's view of a game played from the deal, with her roof card up."""
    script = """deal two-story yellow flowerbed one-story blue fence
        walk moderate; step east; flip cross1 270; step south; disclose roof
        walk plain; step west; flip fork2 180"""
    return after(GAME, script).view(0)


def dreams(view: neko.View, samples: int) -> Picture:
    """A picture of how often each house is home, in worlds sampled from a view."""
    rng = random.Random(0)
    seen = Counter(home_in(GAME.sample(view, rng), view.seat or 0) for _ in range(samples))
    exact = {home: f"exact {chance}" for home, chance in neko.beliefs(view).items() if chance}
    return titled(
        homes(seen, notes=exact), f"Worlds sampled: {samples}. In how many was each house home?"
    )


def home_in(state: State[neko.View], seat: int) -> House:
    """A cat's true home, which only a bot that peeks can read."""
    return House(*map(str, state.view(TRUTH).homes[seat]))


def ways_to(view: neko.View, home: House) -> list[Spot]:
    """The spot of a house, or the gates of the face-down tiles if it is under one of them."""
    spots = [spot for spot, house in view.town.houses.items() if house == home]
    return spots or sorted(view.town.frontier)


def dreamers_rate() -> lab.Estimate:
    """The win rate of the lesson's dreamer against greedy, in as many games as the lesson plays."""

    def dreamer(view: neko.View, rng: random.Random) -> Move:
        home = home_in(GAME.sample(view, rng), view.seat or 0)
        return head_for(view, rng, ways_to(view, home))

    return played(dreamer, "greedy", games=12, seed=0).rate(YOURS)


@exercise("Can it stop in a house?")
def check_stops(can_stop_in_house: Callable[[neko.View, Move], Any]) -> str:
    tried = 0
    for spot in "a1.c", "b1.c", "b1.w", "b2.c":
        view = neko_position(TOWN, f"{spot} d4.c", ["plain moderate deluxe"]).view(0)
        for move in view.moves:
            routes = neko.routes(view, move)
            stops = [route for route in routes if route.end in view.town.houses]
            got, tried = can_stop_in_house(view, move), tried + 1
            if got is None or bool(got) != bool(stops):
                truth = (
                    f"can stop in the house on `{stops[0].end}`"
                    if stops
                    else "cannot stop in a house"
                )
                drawn = picture(view, board_only=True, crop="a1:d3", paths=stops[:1] or routes)
                raise Wrong(f"From `{spot}`, `{move}` {truth}, but you have `{brief(got)}`.", drawn)
    return f"You and the engine agree on {tried} moves."


@exercise("Ten lines that beat random", seconds=MAX_SECONDS)
def check_bot(bot: Bot) -> str:
    return beats(bot, "random", looks=(8, 400), stakes=(0.5, 0.9))


class _Spy:
    """A bot that plays as a cheat does, and notes whether a secret ever changes its move."""

    def __init__(self, cheat: Cheat) -> None:
        self.cheat, self.rng = cheat, random.Random("spy")
        self.alike: tuple[State[neko.View], State[neko.View], str] | None = None
        self.differing: list[Callable[[], bool]] = []

    def __call__(self, state: State[neko.View], rng: random.Random) -> Move | str:
        dice = rng.getstate(), random.getstate()
        move = self.cheat(state, rng)

        def reply(world: State[neko.View]) -> str:
            again, before = random.Random(), random.getstate()
            again.setstate(dice[0])
            random.setstate(dice[1])
            try:
                return str(self.cheat(world, again))
            finally:
                random.setstate(before)

        if len(state.moves()) > 1:
            seat = state.to_move or 0
            view = state.view(seat)
            other = GAME.sample(view, self.rng)
            if reply(other) != str(move):
                self.differing.append(partial(tells_apart, reply, state, other, self.rng))
            elif home_in(other, seat) != home_in(state, seat) and view.phase == "turn":
                self.alike = state, other, str(move)
        return move

    def sees_a_peek(self, seed: int) -> bool:
        """Whether a secret, and not the bot's own dice, changes a move in two more games."""
        self.differing.clear()
        played(lab.peeking(self), "greedy", games=2, seed=seed)
        # Five seeds make 500 tests at most, which luck passes once in 33,000.
        return any(test() for test in self.differing[:100])


@exercise("What is peeking worth?", seconds=MAX_SECONDS)
def check_cheat(cheat: Cheat) -> str:
    spy = _Spy(cheat)
    if not any(map(spy.sees_a_peek, range(5))):
        message = "In ten games, your bot's move never depended on a secret."
        if spy.alike is None:
            raise Wrong(message)
        *worlds, move = spy.alike
        seat = worlds[0].to_move or 0
        boards = [picture(world.view(TRUTH), board_only=True) for world in worlds]
        captions = [f"Home: {home_in(world, seat)}" for world in worlds]
        raise Wrong(
            f"{message} As {GAME.names[seat]}, it plays `{move}` in both of these worlds.",
            side_by_side(*boards, captions=captions),
        )
    return beats(lab.peeking(cheat), "greedy", looks=(20, 1200), stakes=(0.3, 0.6))

"""Matches and tables of either game, for the tests of what the two share."""

import asyncio
import time

from tabletop import Match, mia, neko
from tests.table.driving import control, labels, press

GAMES = {"neko": neko.Game(players=3), "mia": mia.Game(players=5)}
TABS = ("Beliefs", "Rules", "In words", "Save", "New game", "Log")


def match_of(game, people=(0,), seed=1, bot="default", **options):
    bots = {seat: bot for seat in range(game.players) if seat not in people}
    return Match(game, seed, bots, **options)


def play_on(match, moves=100_000):
    """Make the people's moves as a cell would."""
    for _ in range(moves):
        if match.state.to_move is None:
            break
        match.play(match.hint().move)
    return match


def click_a_move(table):
    press(table, "Hint", "Play it")


def move_button(table):
    """One of the pane's own buttons that makes a move at a click, at the start of a game."""
    return control(table.pane, "Forage" if table.match.game.name == "neko" else "nod")


def see_as(table, key, which="See it as"):
    control(table, which).use(key)
    if "Show it" in labels(table):
        press(table, "Show it")


async def until(condition, patience=60):
    deadline = time.monotonic() + patience
    while not condition():
        assert time.monotonic() < deadline, "Gave up waiting."
        await asyncio.sleep(0.002)

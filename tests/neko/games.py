"""Whole games for tests, and short scripted openings."""

import random

from tabletop import CHANCE, neko


def states(game, seed, bots=None, most_moves=20_000):
    """Each state of one game. `bots` go by seat; with none, every choice is random."""
    rng, state = random.Random(seed), game.start()
    for _ in range(most_moves):
        yield state
        seat = state.to_move
        if seat is None:
            return
        if seat is CHANCE:
            state = state.play(state.roll(rng))
        else:
            move = bots[seat](state.view(seat), rng) if bots else rng.choice(state.moves())
            state = state.play(move)


def last(items):
    *_, final = items
    return final


def script(state, moves):
    for move in moves.split(","):
        state = state.play(move)
    return state


def first_visit(*homes):
    """Seat 0 has walked into the one-story yellow tree, on b1.sw. Seat 1 is to give the clue."""
    deal = ",".join(f"deal {card}" for home in homes for card in home.split())
    state = script(neko.Game(len(homes)).start(), deal)
    return script(state, "walk moderate, step east, flip cross1 270, step south")

"""Short ways to reach a position. Unless a test says otherwise, the Agent sits in seat 1."""

import random

from tabletop import CHANCE, TRUTH, mia, random_bot

FIVE = "agent boss guard counselor"
SEVEN = "agent boss guard counselor mistress newsboy"
TEN = "agent boss guard counselor mistress newsboy killer killer bartender"
CODES = "code east nod; code south clap; code west tap-foot; code north rub-nose"


def play(state, script):
    for move in filter(str.strip, script.split(";")):
        state = state.play(move)
    return state


def legal(state):
    return [str(move) for move in state.moves()]


def odds(state):
    return {str(move): str(chance) for move, chance in state.chances().items()}


def public(state):
    return state.view(None)


def truth(state):
    return state.view(TRUTH)


def dealt(roles=SEVEN, **options):
    """These roles in seats 1, 2, 3…"""
    game = mia.Game(len(roles.split()) + 1, roles=roles.split(), **options)
    return play(game.start(), ";".join(f"deal {role}" for role in roles.split()))


def ready(roles=SEVEN, **options):
    """The first round is about to be played."""
    return play(dealt(roles, **options), "" if options.get("in_person") else CODES)


def hide(state, place="east"):
    while public(state).task == "hide":
        state = state.play(f"hide {place}")
    return state


def question(state, direction="clockwise", **poses):
    """Everybody says north. They keep still, except as in `seat2="pose nod bold; seen all"`."""
    state = state.play(f"ask {direction}")
    while public(state).task == "answer":
        pose = poses.get(f"seat{state.to_move}", "pose still; fidget none")
        state = play(state.play("answer north"), "" if state.game.in_person else pose)
    return state


def bust(state, place="east", direction="clockwise", **poses):
    return question(hide(state, place), direction, **poses).play(f"search {place}")


def miss(state):
    return question(hide(state, "south")).play("search north")


def votes(state, *seats):
    return play(state, ";".join(f"vote {seat}" for seat in seats))


def vote_out(state, seat):
    return votes(state, *[seat] * len(public(state).gang))


def flush(state, seat, then=""):
    """A bust, a unanimous vote for this seat, and then these moves."""
    return play(vote_out(bust(state, "north"), seat), then)


def states(game, seed, bot=random_bot):
    """Every state of one game."""
    rng, state = random.Random(seed), game.start()
    yield state
    while state.to_move is not None:
        chance = state.to_move is CHANCE
        state = state.play(state.roll(rng) if chance else bot(state.view(state.to_move), rng))
        yield state


def eventful(game, seed):
    """Every state of a random game, steered to many busts and to the Bartender and the Mistress."""
    rng, state = random.Random(seed), game.start()
    yield state
    while state.to_move is not None:
        seen, moves = truth(state), state.moves()
        if seen.task == "search" and rng.random() < 0.6:
            moves = [mia.Search(seen.contraband)]
        elif seen.task == "vote" and rng.random() < 0.6:
            moves = [m for m in moves if seen.tiles[m.seat] in ("bartender", "mistress")] or moves
        state = state.play(state.roll(rng) if state.to_move is CHANCE else rng.choice(moves))
        yield state

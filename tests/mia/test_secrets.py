"""M27: twin games that differ in one secret look the same to all who may not know it."""

import pytest

from tabletop import IllegalMove, mia
from tests.mia.positions import (
    CODES,
    FIVE,
    TEN,
    bust,
    dealt,
    flush,
    hide,
    miss,
    play,
    ready,
    truth,
    votes,
)


def fork(state, this, that):
    return play(state, this), play(state, that)


def posing():
    return play(hide(ready()), "ask clockwise; answer south; pose still; fidget none; answer east")


def reconnecting():
    return miss(flush(ready(TEN), 9, "swap 1 2; pass")).play("reconnect")


def seated(roles):
    return play(mia.Game().start(), ";".join(f"deal {role}" for role in roles.split()))


def traded(roles):
    return seated("agent boss guard counselor mistress newsboy"), seated(roles)


def roses(*deals):
    return [flush(play(seated(roles), CODES), 5, "rose 2") for roles in deals]


GANG = {1, 2, 3, 4}

# For each secret: the twin games, and exactly those seats that can tell them apart.
TWINS = {
    "two Meowfia tiles": (lambda: traded("agent guard boss counselor mistress newsboy"), {2, 3}),
    "the Agent": (lambda: traded("boss agent guard counselor mistress newsboy"), {0, 1, 2}),
    "the Newsboy": (lambda: traded("agent newsboy guard counselor mistress boss"), {0, 1, 2, 6}),
    "how far the deal has gone": (lambda: (seated("agent"), seated("agent boss")), {2}),
    "a code": (lambda: fork(dealt(), "code east nod", "code east clap"), {0, 1}),
    "a new code": (lambda: fork(reconnecting(), "code east nod", "code east clap"), {0, 2}),
    "a proposal": (lambda: fork(ready(FIVE), "hide east", "hide west"), GANG),
    "the contraband": (lambda: (hide(ready(FIVE), "east"), hide(ready(FIVE), "west")), GANG),
    "whether there was a tie": (
        lambda: fork(
            play(ready(FIVE), "hide east; hide east; hide west"),
            "hide west; pick east",
            "hide east",
        ),
        GANG,
    ),
    "the pick": (
        lambda: fork(
            play(ready(FIVE), "hide east; hide east; hide west; hide west"),
            "pick east",
            "pick west",
        ),
        GANG,
    ),
    "the contraband, from a blinded player": (
        lambda: [hide(flush(ready(FIVE), 3, "blind 2; pass"), at) for at in ("east", "west")],
        {1, 3, 4},
    ),
    "the contraband, in person": (
        lambda: fork(ready(FIVE, in_person=True), "hide east", "hide west"),
        GANG,
    ),
    "the contraband, before a second search": (
        lambda: [
            play(
                hide(flush(ready(FIVE, in_person=True), 4, "pass"), at),
                "ask clockwise; answer east; answer east; answer east; search north",
            )
            for at in ("east", "west")
        ],
        GANG,
    ),
    "which chance move is waiting": (lambda: fork(posing(), "pose still", "pose nod bold"), {2}),
    "that a fidget took place": (
        lambda: fork(posing(), "pose still", "pose still; fidget nod"),
        {2},
    ),
    "the manner": (
        lambda: fork(posing(), "pose nod bold; seen all", "pose nod subtle; seen all"),
        {2},
    ),
    "whether it was a fidget": (
        lambda: fork(posing(), "pose nod bold; seen all", "pose still; fidget nod; seen all"),
        {2},
    ),
    "an unnoticed gesture": (
        lambda: fork(posing(), "pose nod subtle; seen none", "pose still; fidget none"),
        {2},
    ),
    "whether the Policeman saw": (
        lambda: fork(posing(), "pose nod subtle; seen police", "pose nod subtle; seen none"),
        {0},
    ),
    "what the Policeman saw": (
        lambda: fork(posing(), "pose nod bold; seen police", "pose clap bold; seen police"),
        {0, 2},
    ),
    "a vote": (lambda: (votes(bust(ready()), 3, 4), votes(bust(ready()), 3, 5)), {2}),
    "a vote in a run-off": (
        lambda: fork(votes(bust(ready()), 2, 2, 3, 3, 4, 5), "vote 2", "vote 3"),
        {1},
    ),
    "the tile under the Rose": (
        lambda: roses(
            "agent boss guard counselor mistress newsboy",
            "agent guard boss counselor mistress newsboy",
        ),
        {2, 3, 5},
    ),
    "whether the Mistress turned": (
        lambda: roses(
            "agent boss guard counselor mistress newsboy",
            "boss agent guard counselor mistress newsboy",
        ),
        {0, 1, 2, 5},
    ),
    "a swap or a pass": (lambda: fork(flush(ready(TEN), 9), "swap 1 2", "pass"), {1, 2, 9}),
    "a swap of equal tiles": (lambda: fork(flush(ready(TEN), 9), "swap 7 8", "pass"), {9}),
    "whom the Policeman reconnects with": (
        lambda: [
            miss(flush(ready(TEN), 9, f"{move}; pass")).play("reconnect")
            for move in ("swap 1 2", "swap 1 3")
        ],
        {0, 1, 2, 3, 9},
    ),
    "the tiles, when the game is over": (
        lambda: [
            flush(play(state, CODES), 1)
            for state in traded("agent guard boss counselor mistress newsboy")
        ],
        {2, 3},
    ),
}


def all_that_it_shows(view):
    names = [name for name in dir(view) if not name.startswith("_")]
    facts = {name: fact for name in names if not callable(fact := getattr(view, name))}
    told = [str(event) for event in view.events]
    return facts, told, view.describe(), view.prompt(), hash(view)


@pytest.mark.parametrize("secret", TWINS)
def test_m27_only_those_who_may_know_can_tell_twins_apart(secret):
    make, knowers = TWINS[secret]
    this, that = make()
    assert truth(this) != truth(that)
    for seat in (None, *range(this.game.players)):
        if seat in knowers:
            assert this.view(seat) != that.view(seat), seat
        else:
            assert this.view(seat) == that.view(seat), seat
            assert all_that_it_shows(this.view(seat)) == all_that_it_shows(that.view(seat))
            assert mia.beliefs(this.view(seat)) == mia.beliefs(that.view(seat))


def refusal(state, move):
    try:
        state.play(move)
    except IllegalMove as error:
        return str(error)
    return None


@pytest.mark.parametrize("secret", TWINS)
def test_m27_a_move_refused_in_both_twins_is_refused_in_the_same_words(secret):
    this, that = TWINS[secret][0]()
    one_of_each_verb = {move.verb: move for move in this.game.all_moves()}.values()
    pairs = [(refusal(this, move), refusal(that, move)) for move in (*one_of_each_verb, "purr")]
    refused = [pair for pair in pairs if all(pair)]
    assert len(refused) > 15
    assert all(ours == theirs for ours, theirs in refused)


def test_m27_players_forget_nothing():
    before = bust(ready(TEN))
    after = flush(play(votes(before, *[9] * 9), "swap 1 2; pass"), 4)
    for seat in range(10):
        old = before.view(seat).events
        assert after.view(seat).events[: len(old)] == old

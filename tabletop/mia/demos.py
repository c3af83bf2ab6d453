"""Ready demonstrations: a staged position for each ability, and for each rule that surprises."""

from functools import cache
from typing import Any

from tabletop.core import Demo, State
from tabletop.core.game import spelled_out
from tabletop.mia.playing import stage
from tabletop.mia.view import View

_FIVE = "boss agent guard counselor"
_SIX = f"{_FIVE} mistress"
_SEVEN = f"{_SIX} newsboy"
_CODES = {"east": "nod", "south": "clap", "west": "tap-foot", "north": "tug-ear"}


@cache
def demos() -> tuple[Demo, ...]:
    """Return staged positions that each show one point of the rules.

    `Match(demo.state)` plays on from one.

    >>> demos()[0].title, demos()[0].moves
    ('The Agent is found', ('vote 2', 'vote 3', 'vote 2', 'vote 2'))
    """
    return *_abilities(), *_votes(), *_rounds()


def _abilities() -> list[Demo]:
    return [
        _demo(
            "The Agent is found",
            "M18",
            "Vote out seat 2. The tile is the Agent's, so the Meowfia win on the spot, though "
            "they have smuggled nothing.",
            _vote(_FIVE),
            "vote 2 3 2 2",
        ),
        _demo(
            "The Newsboy is voted out",
            "M18",
            "Vote out seat 6, the Newsboy. He leaves the gang, and the Policeman can never "
            "reconnect. The ring stays with seat 1, as a face-up Newsboy cannot take it.",
            _vote(_SEVEN, ring=1),
            "vote 6 6 6 6 6 1; pass",
        ),
        _demo(
            "The Guard blinds a player",
            "M19",
            "Vote out seat 3, the Guard, and blind seat 2. Go on to the smuggling: seat 2 is "
            "skipped, and never learns the place, so has nothing to signal.",
            _vote(_FIVE),
            "vote 3 3 1 3; blind 2; pass; hide north north north",
        ),
        _demo(
            "The Boss closes a location",
            "M20",
            "Vote out seat 1, the Boss, and close the east. For the rest of the game there are "
            "only three places to hide in, or to search.",
            _vote(_FIVE),
            "vote 3 1 1 1; close east; pass",
        ),
        _demo(
            "The Mistress looks at a tile",
            "M21",
            "Vote out seat 5, the Mistress, and give the Rose to seat 1. She alone sees that "
            "tile. It is not the Agent's, so she stays with the Meowfia.",
            _vote(_SIX),
            "vote 5 5 5 5 1; rose 1",
        ),
        _demo(
            "The Mistress turns",
            "M21",
            "This is the last vote. Vote out seat 5, the Mistress, and give the Rose to seat 2. "
            "She sees the Agent and changes sides in secret: look for her among the winners.",
            _vote(_SIX, busts=3),
            "vote 5 5 5 5 1; rose 2",
        ),
        _demo(
            "The Counselor gives a second search",
            "M22",
            "The Counselor was voted out in the last round. Hide the contraband in the west and "
            "answer the questions. Search the east, which is empty, and then search again.",
            _round(_FIVE, busts=1, face_up=[4], ring=4, second_search=True),
            "hide west west west west; ask clockwise; answer east east north; search east west",
        ),
        _demo(
            "One Killer exposes another",
            "M23",
            "Vote out seat 7, a Killer, and expose seat 8. That is the other Killer, who may "
            "expose somebody too. Pick seat 1, and the Boss's ability follows.",
            _vote(f"{_SEVEN} killer killer"),
            "vote 7 7 7 7 7 7 1 7; expose 8 1; close east",
        ),
        _demo(
            "The Bartender swaps two tiles",
            "M24",
            "Vote out seat 3, the Bartender, and swap seats 1 and 2. Then look as seat 1, who "
            "has become the Agent but knows no codes. The Policeman is not told.",
            _vote("boss agent bartender counselor"),
            "vote 3 3 1 3; swap 1 2",
        ),
    ]


def _votes() -> list[Demo]:
    return [
        _demo(
            "The ring settles two against two",
            "M13",
            "Have seats 1 and 2 vote for seat 4, and seats 3 and 4 for seat 1. Seat 4 holds the "
            "ring, whose extra half vote puts seat 1 out.",
            _vote(_FIVE),
            "vote 4 4 1 1",
        ),
        _demo(
            "A run-off",
            "M14",
            "Give two votes to seat 3 and two to seat 1, and the ring's vote to seat 4. The "
            "leaders are tied, so everybody votes again, between those two alone.",
            _vote(_SIX),
            "vote 3 3 1 1 4; vote 3 3 1 1 1",
        ),
        _demo(
            "The gang binds both hands",
            "M16",
            "Vote out seat 4, and bind both hands. Hide the contraband in the south, and question "
            "the gang. The code for south is a clap, which the Agent in seat 2 cannot make.",
            _vote(_FIVE),
            "vote 4 4 4 1; restrict left-hand right-hand; hide south south south south; "
            "ask clockwise; answer east west north",
        ),
        _demo(
            "Three busts are not yet a win",
            "M25",
            "The law has its third bust, but the gang still gets this vote. Vote out seat 2, "
            "the Agent, and the Meowfia win after all.",
            _vote(_FIVE, busts=3),
            "vote 2 3 2 2",
        ),
    ]


def _rounds() -> list[Demo]:
    return [
        _demo(
            "Reconnecting costs the Newsboy",
            "M10",
            "Hide the contraband in the west, answer the questions, and search the east. After "
            "the miss, reconnect. The Policeman picks fresh codes, but the Newsboy is turned up.",
            _round(_SEVEN),
            "hide west west west west west west; ask clockwise; "
            "answer east east north south east north; search east; reconnect",
        ),
    ]


def _round(tiles: str, **more: Any) -> State[View]:
    return stage(tiles, codes=_CODES, **more)


def _vote(tiles: str, busts: int = 1, **more: Any) -> State[View]:
    return _round(tiles, at_vote=True, busts=busts, **more)


def _demo(title: str, rule: str, words: str, state: State[View], script: str) -> Demo:
    return Demo(title, rule, words, state, tuple(spelled_out(state.game, script)))

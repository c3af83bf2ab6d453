"""The default bot, for every role. It gets a view and nothing else, and says why it moved.

A reason quotes no belief as a number: Beliefs knows which bots play, and a bot does not.
"""

import random
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from tabletop.core import Advice, Bot, Move, explained
from tabletop.mia import moves
from tabletop.mia.moves import Answer, Vote
from tabletop.mia.parts import GESTURES, POLICEMAN, SCORE_TO_WIN, without
from tabletop.mia.reasoning.belief import agent_odds, place_odds
from tabletop.mia.reasoning.model import DEFAULT_MODEL, Model, evenly, kind, least, most, nameable
from tabletop.mia.reasoning.reading import track
from tabletop.mia.text.words import DOING, body
from tabletop.mia.view import View

T = TypeVar("T")


@dataclass(frozen=True)
class Player:
    """A bot for any role, which plays by one `Model` and judges the others by another.

    Attributes:
        style: How it answers and poses. As the Policeman it expects the same of its Agent.
        expects: What it assumes when it works out whom the gang suspects.
    """

    style: Model = DEFAULT_MODEL
    expects: Model = DEFAULT_MODEL

    def __call__(self, view: View, rng: random.Random) -> Move:
        return self.advise(view, rng).move

    def advise(self, view: View, rng: random.Random) -> Advice:
        if not view.moves:
            raise ValueError("A bot needs the view of the seat that is to move.")
        if view.own is None or (view.task in _TASKS and not view.own_moves):
            advice: Advice = getattr(self, _TASKS[view.task])(view, rng)
            if not view.game.own_rules or advice.move in view.moves:
                return advice
        why = "A move at random: this bot knows nothing of this game's own rules."
        return Advice(rng.choice(view.moves), why, public=True)

    @property
    def __name__(self) -> str:
        return f"boldness {self.style.boldness:g}, expecting {self.expects.boldness:g}"

    # The Policeman

    @property
    def reads(self) -> Model:
        """The model by which its Policeman reads his Agent."""
        return self.style

    def _code(self, view: View, rng: random.Random) -> Advice:
        taken = {part for gesture in view.codes.values() for part in GESTURES[gesture]}
        codes: tuple[Any, ...] = view.moves
        apart = [
            c for c in codes if len(needs := GESTURES[c.gesture]) == 1 and needs[0] not in taken
        ]
        why = "A part of the body that no other code needs, so that binding it silences only one."
        return Advice(rng.choice(apart or codes), why if apart else "A gesture at random.")

    def _ask(self, view: View, rng: random.Random) -> Advice:
        why = "A direction at random, so that the order points at nobody."
        return Advice(rng.choice(view.moves), why, public=True)

    def _search(self, view: View, rng: random.Random) -> Advice:
        odds = place_odds(view, self.reads)
        likeliest = most(odds)
        place = rng.choice(likeliest)
        noticed = view.this_round.noticed.get(view.contact or POLICEMAN)
        if len(likeliest) > 1:
            why = f"Nothing singles out one place, so this is a guess among {len(likeliest)}."
        elif sum(p > 0 for p in odds.values()) == 1:
            why = f"The {place} is the only place left."
        elif noticed and noticed.gesture == view.codes.get(place):
            why = f"{{{noticed.seat}}} was {DOING[noticed.gesture]}, the code for the {place}."
        else:
            why = f"No signal points there, but the {place} best fits what I saw and heard."
        return Advice(moves.Search(place), why)

    def _reconnect(self, view: View, rng: random.Random) -> Advice:
        still_agent = agent_odds(view, self.reads).get(view.contact or POLICEMAN, 0)
        if still_agent < 0.5:
            why = "I think that the Agent's tile has moved, so I need new codes."
            return Advice(moves.Reconnect(), why)
        if "newsboy" in view.game.tiles:
            return Advice(moves.PASS, "Reconnecting would cost the Agent the Newsboy's cover.")
        shown = any(
            noticed.by == "all" and noticed.seat == view.contact
            for past in view.rounds
            for noticed in past.noticed.values()
        )
        if shown and not view.game.in_person and "bartender" not in view.game.tiles:
            return Advice(moves.Reconnect(), "The gang saw the Agent gesture: time for new codes.")
        return Advice(moves.PASS, "I can reconnect only once, so I keep the chance for later.")

    # A round

    def _hide(self, view: View, rng: random.Random) -> Advice:
        why = "A place at random: any habit would help the Policeman to guess."
        return Advice(rng.choice(view.moves), why)

    def _nerve(self, view: View) -> float:
        if view.role != "agent":
            return 0
        seen = track(view, self.expects)
        return self.style.nerve(seen.audience.prime_suspects == [view.seat], seen.last_chance)

    def _answer(self, view: View, rng: random.Random) -> Advice:
        role, place = kind(view.role), view.contraband
        mute = my_code(view) not in view.free_gestures
        odds = self.style.answers(role, place, view.locations, mute, self._nerve(view))
        answer = choose(odds, rng)
        if place is None:
            why = "Blinded, and so only guessing."
        elif role == "agent" and mute and answer == place and odds[place] > min(odds.values()):
            why = "With no code to make, the truth is the only signal left."
        elif role == "agent":
            why = "An answer at random, like the Meowfia's: always being right would stand out."
        elif odds.get(place, 0) < max(odds.values()):
            why = "Leaning towards a wrong place, to mislead the Policeman."
        else:
            why = "An answer at random: always lying would tell the Policeman where it is not."
        return Advice(moves.Answer(answer), why)

    def _pose(self, view: View, rng: random.Random) -> Advice:
        role, code, nerve = kind(view.role), my_code(view), self._nerve(view)
        pose = choose(self.style.poses(role, code, view.free_gestures, nerve), rng)
        if role == "newsboy" and pose.manner:
            why = "A gesture that means nothing, to draw suspicion away from the Agent."
        elif role != "agent" and view.side == "law":
            why = "Keeping still, like the Meowfia."
        elif role != "agent":
            why = "Keeping still, so that the Agent's gestures stand out."
        elif pose.manner:
            by_all, by_police, _ = view.game.odds.noticing(pose.manner)
            why = (
                f"The code for the {view.contraband}: the Policeman sees it"
                f" {by_all + by_police:.0%} of the time, and the gang {by_all:.0%}."
            )
        elif code is None:
            why = "Keeping still, not knowing " + (
                "the codes." if view.contraband else "the place."
            )
        elif code not in view.free_gestures:
            why = f"Keeping still: the code for the {view.contraband} is bound."
        elif nerve < self.style.boldness:
            why = "Lying low: I take myself for the prime suspect, and a bust brings a vote."
        else:
            why = "Keeping still this time: a signal could give me away."
        return Advice(pose, why)

    # Flushing out the mole

    def _belief(self, view: View) -> dict[int, float]:
        return agent_odds(view, self.expects)

    def _break_tie(self, view: View, rng: random.Random, seats: list[int]) -> int:
        return rng.choice(seats)

    def _suspect(self, view: View, rng: random.Random, among: tuple[int, ...]) -> tuple[int, str]:
        """Return the seat `among` these that this player most suspects, and the reason in words."""
        belief = self._belief(view)
        tied = most({seat: belief[seat] for seat in without(among, view.seat) or among})
        seat = self._break_tie(view, rng, tied)
        if not belief[seat]:
            return seat, f"I do not suspect {{{seat}}}, but I can name nobody whom I do"
        scope = "I suspect" if seat in most(belief) else "Of those I can name, I suspect"
        return seat, f"{scope} {{{seat}}} {rank(tied, 'most')}"

    def _vote(self, view: View, rng: random.Random) -> Advice:
        if view.side == "meowfia":
            seat, why = self._suspect(view, rng, view.candidates)
            return Advice(moves.Vote(seat), f"{why}.")
        return self._shield(view, rng) if view.role == "newsboy" else self._scapegoat(view, rng)

    def _choices(self, view: View) -> dict[int, float]:
        """Return the audience's suspicion of each candidate whom this player would name."""
        assert view.seat is not None
        seen = track(view, self.expects)
        suspicion = {seat: seen.audience.suspicion[seat] for seat in view.candidates}
        return nameable(suspicion, view.seat, seen.rose)

    def _shield(self, view: View, rng: random.Random) -> Advice:
        belief = track(view, self.expects).suspicion
        seat = rng.choice(tied := least({seat: belief[seat] for seat in self._choices(view)}))
        why = f"I must not hit the Agent. Of those I would name, I suspect {{{seat}}}"
        return Advice(moves.Vote(seat), f"{why} {rank(tied, 'least')}.")

    def _scapegoat(self, view: View, rng: random.Random) -> Advice:
        belief, choices = track(view, self.expects).suspicion, self._choices(view)
        safe = {seat: p for seat, p in choices.items() if belief[seat] < 0.5}
        seat = rng.choice(tied := most(safe or choices))
        why = f"I need a scapegoat. Of those I would name, the clues point at {{{seat}}}"
        return Advice(moves.Vote(seat), f"{why} {rank(tied, 'most')}.")

    def _restrict(self, view: View, rng: random.Random) -> Advice:
        if view.role == "agent" and view.codes:
            worth = dict.fromkeys(view.codes.values(), 1.0)
        else:
            belief = self._belief(view)
            worth = dict.fromkeys(GESTURES, 1 / len(GESTURES))  # any gesture could be a code
            for past in view.rounds:
                for noticed in past.noticed.values():
                    worth[noticed.gesture] += belief.get(noticed.seat, 0)
        silenced = {
            move: sum(p for gesture, p in worth.items() if gesture in _SILENCES[move])
            for move in moves.RESTRICTIONS
        }
        if view.side == "law":
            move = rng.choice(least(silenced))
            why = f"Binding {body(move.parts)} looks keen, and I see no choice that does less harm."
            return Advice(move, why)
        move = rng.choice(most(silenced))
        why = f"I see no better chance to silence a code than binding {body(move.parts)}."
        return Advice(move, why)

    # Abilities

    def _blind(self, view: View, rng: random.Random) -> Advice:
        seat, why = self._suspect(view, rng, view.hidden)
        return Advice(moves.Blind(seat), f"{why}. An Agent cannot signal what he does not know.")

    def _close(self, view: View, rng: random.Random) -> Advice:
        why = "Any place will do: each leaves the Policeman one fewer to guess among."
        return Advice(rng.choice(view.moves), why, public=True)

    def _rose(self, view: View, rng: random.Random) -> Advice:
        if view.busts == SCORE_TO_WIN:
            seat, why = self._suspect(view, rng, view.hidden)
            return Advice(moves.Rose(seat), f"The law is about to win, so I try to join it. {why}.")
        belief = self._belief(view)
        seat = rng.choice(tied := least(belief))
        why = f"I mean to stay with the Meowfia. I suspect {{{seat}}} {rank(tied, 'least')}."
        return Advice(moves.Rose(seat), why)

    def _expose(self, view: View, rng: random.Random) -> Advice:
        seat, why = self._suspect(view, rng, view.hidden)
        return Advice(moves.Expose(seat), f"{why}. A hit wins the game.")

    def _swap(self, view: View, rng: random.Random) -> Advice:
        move = choose(self.style.swaps(self._belief(view)), rng)
        if move is moves.PASS:
            return Advice(move, "There are not two tiles to swap.")
        return Advice(move, "If either is the Agent, the tile moves and the codes stay behind.")


_TASKS = {
    task: f"_{task}"
    for task in (
        *("code", "hide", "ask", "answer", "pose", "search", "reconnect"),
        *("vote", "restrict", "blind", "close", "rose", "expose", "swap"),
    )
} | {"search-again": "_search", "run-off": "_vote"}
"""The method of `Player` for each task."""

_SILENCES = {
    move: {gesture for gesture, needs in GESTURES.items() if set(needs) & set(move.parts)}
    for move in moves.RESTRICTIONS
}


def my_code(view: View) -> str | None:
    """Return the gesture for the contraband's place, if this seat is an Agent who knows both."""
    if view.role != "agent" or not view.codes_are_current:
        return None
    return view.codes.get(view.contraband or "")


def rank(tied: list[int], end: str) -> str:
    """Return the words for a seat's place at one `end` of a ranking, owning up to a tie.

    >>> rank([2], "most"), rank([1, 2, 5], "most")
    ('most', 'no more and no less than 2 others')
    """
    others = len(tied) - 1
    if not others:
        return end
    return f"no more and no less than {'one other' if others == 1 else f'{others} others'}"


def choose(odds: Mapping[T, float], rng: random.Random) -> T:
    return rng.choices(list(odds), list(odds.values()))[0]


@explained
def default_bot(view: View, rng: random.Random) -> Advice:
    """Return the default bot's move for the view's seat, in any role.

    It expects the others to play as it does. Raises ValueError if that seat is not to move.
    """
    return _DEFAULT.advise(view, rng)


_DEFAULT = Player()


def make_bot(
    boldness: float | Model = DEFAULT_MODEL, expects: float | Model = DEFAULT_MODEL
) -> Bot:
    """Return the default bot with another boldness.

    Either argument may be a whole `Model` instead. Raises ValueError for a boldness outside 0 to 1.

    Args:
        boldness: How its Agent signals: 0 never, 0.5 subtly, 1 boldly. Its Policeman knows that.
        expects: The boldness that its gang assumes. Pass the same to let the gang adapt.
    """
    return Player(_as_model(boldness), _as_model(expects))


def _as_model(given: float | Model) -> Model:
    return given if isinstance(given, Model) else replace(DEFAULT_MODEL, boldness=given)


@dataclass(frozen=True)
class Follower:
    """A bot that does exactly what a `Model` assumes, slips and all, so beliefs about it are exact.

    It answers, poses, votes and swaps by the model. Its other moves are random.
    """

    model: Model = DEFAULT_MODEL

    def __call__(self, view: View, rng: random.Random) -> Move:
        return choose(self.odds(view), rng)

    def odds(self, view: View) -> dict[Move, float]:
        """Return the probability that it makes each of the view's legal moves."""
        assert view.seat is not None
        model, role, code = self.model, kind(view.role), my_code(view)
        seen = track(view, model)
        nerve, suspicion = seen.nerve(view.seat), seen.audience.suspicion
        meant: dict[Move, float]
        match view.task:
            case "answer":
                mute = code not in view.free_gestures
                answers = model.answers(role, view.contraband, view.locations, mute, nerve)
                meant = {Answer(place): p for place, p in answers.items()}
            case "pose":
                meant = dict(model.poses(role, code, view.free_gestures, nerve).items())
            case "vote" | "run-off":
                candidates = {seat: suspicion[seat] for seat in view.candidates}
                votes = model.votes(role, nameable(candidates, view.seat, seen.rose))
                meant = {Vote(seat): p for seat, p in votes.items()}
            case "swap":
                meant = model.swaps(suspicion)
            case _:
                meant = evenly(view.moves)
        if view.own or not meant.keys() <= {*view.moves}:  # the model knows no own rules
            meant = evenly(view.moves)
        return model.slipping(meant, view.moves)

"""Bots for every role. They get a view and nothing else, and say why they moved."""

import random
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from tabletop.core import Advice, Bot, Move, explained
from tabletop.mia import moves
from tabletop.mia.moves import Answer, Vote
from tabletop.mia.parts import GESTURES, POLICEMAN, SCORE_TO_WIN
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
            advice = _TASKS[view.task](self, view, rng)
            if not view.game.own_rules or advice.move in view.moves:
                return advice
        why = "A move at random: this bot knows nothing of this game's own rules."
        return Advice(rng.choice(view.moves), why, public=True)

    @property
    def __name__(self) -> str:
        return f"boldness {self.style.boldness:g}, expecting {self.expects.boldness:g}"

    # The Policeman

    def _code(self, view: View, rng: random.Random) -> Advice:
        taken = {part for gesture in view.codes.values() for part in GESTURES[gesture]}
        codes: tuple[Any, ...] = view.moves
        apart = [
            c for c in codes if len(needs := GESTURES[c.gesture]) == 1 and needs[0] not in taken
        ]
        why = "A part of the body for each place, so that binding one part silences only one code."
        return Advice(rng.choice(apart or codes), why)

    def _ask(self, view: View, rng: random.Random) -> Advice:
        why = "A direction at random, so that the order points at nobody."
        return Advice(rng.choice(view.moves), why, public=True)

    def _search(self, view: View, rng: random.Random) -> Advice:
        odds = place_odds(view, self.style)
        likeliest = most(odds)
        place = rng.choice(likeliest)
        noticed = view.this_round.noticed.get(view.contact or POLICEMAN)
        if noticed and noticed.gesture == view.codes.get(place):
            clue = f"{{{noticed.seat}}} was {DOING[noticed.gesture]}, the code for the {place}"
        elif len(likeliest) > 1:
            clue = f"No clear signal came, so this is a guess among {len(likeliest)} places"
        else:
            clue = f"No code points there, but the answers and the poses fit the {place} best"
        return Advice(moves.Search(place), f"{clue}: {odds[place]:.0%} likely.")

    def _reconnect(self, view: View, rng: random.Random) -> Advice:
        still_agent = agent_odds(view, self.style).get(view.contact or POLICEMAN, 0)
        if still_agent < 0.5:
            why = f"The Agent's tile has moved, {1 - still_agent:.0%} likely: I need new codes."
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
        return Advice(moves.PASS, "The codes still work, so the chance is worth keeping.")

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
        else:
            why = "An answer at random: always lying would tell the Policeman where it is not."
        return Advice(moves.Answer(answer), why)

    def _pose(self, view: View, rng: random.Random) -> Advice:
        role, code, nerve = kind(view.role), my_code(view), self._nerve(view)
        pose = choose(self.style.poses(role, code, view.free_gestures, nerve), rng)
        if role == "newsboy" and pose.manner:
            why = "A gesture that means nothing, to draw suspicion away from the Agent."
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
            why = "Lying low: as the prime suspect, a bust now would risk the game."
        else:
            why = "Keeping still: this time the signal is not worth the risk."
        return Advice(pose, why)

    # Flushing out the mole

    def _suspect(self, view: View, rng: random.Random, among: tuple[int, ...]) -> tuple[int, str]:
        """Return the seat `among` these that this player most suspects, and the reason in words."""
        belief = agent_odds(view, self.expects)
        others = {seat: belief[seat] for seat in among if seat != view.seat}
        seat = rng.choice(most(others) if others else among)
        return seat, f"{{{seat}}} is the likeliest Agent, at {belief[seat]:.0%}"

    def _vote(self, view: View, rng: random.Random) -> Advice:
        assert view.seat is not None
        if view.side == "meowfia":
            seat, why = self._suspect(view, rng, view.candidates)
            return Advice(moves.Vote(seat), f"{why}.")
        seen = track(view, self.expects)
        suspicion = {seat: seen.audience.suspicion[seat] for seat in view.candidates}
        choices = nameable(suspicion, view.seat, seen.rose)
        if view.role == "newsboy":
            seat = rng.choice(least({seat: seen.suspicion[seat] for seat in choices}))
            return Advice(moves.Vote(seat), f"{{{seat}}} is the least likely to be the Agent.")
        safe = {seat: p for seat, p in choices.items() if seen.suspicion[seat] < 0.5}
        seat = rng.choice(most(safe or choices))
        return Advice(
            moves.Vote(seat), f"The best scapegoat: the gang already suspects {{{seat}}}."
        )

    def _restrict(self, view: View, rng: random.Random) -> Advice:
        if view.role == "agent" and view.codes:
            worth = dict.fromkeys(view.codes.values(), 1.0)
        else:
            belief = agent_odds(view, self.expects)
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
            return Advice(move, f"Binding {body(move.parts)} looks keen, and does the least harm.")
        move = rng.choice(most(silenced))
        return Advice(move, f"Binding {body(move.parts)} is the likeliest to silence a code.")

    # Abilities

    def _blind(self, view: View, rng: random.Random) -> Advice:
        seat, why = self._suspect(view, rng, view.hidden)
        return Advice(moves.Blind(seat), f"{why}, and cannot signal what they do not know.")

    def _close(self, view: View, rng: random.Random) -> Advice:
        why = "Any place will do: each leaves the Policeman one fewer to guess among."
        return Advice(rng.choice(view.moves), why, public=True)

    def _rose(self, view: View, rng: random.Random) -> Advice:
        if view.busts == SCORE_TO_WIN:
            seat, why = self._suspect(view, rng, view.hidden)
            return Advice(moves.Rose(seat), f"The law is about to win, so try to join it: {why}.")
        belief = agent_odds(view, self.expects)
        seat = rng.choice(least(belief))
        why = f"Staying with the Meowfia looks best: {{{seat}}} is only {belief[seat]:.0%} suspect."
        return Advice(moves.Rose(seat), why)

    def _expose(self, view: View, rng: random.Random) -> Advice:
        seat, why = self._suspect(view, rng, view.hidden)
        return Advice(moves.Expose(seat), f"{why}: a hit wins the game.")

    def _swap(self, view: View, rng: random.Random) -> Advice:
        move = choose(self.style.swaps(agent_odds(view, self.expects)), rng)
        if move is moves.PASS:
            return Advice(move, "There are not two tiles to swap.")
        return Advice(move, "If either is the Agent, that tile goes to somebody without the codes.")


_TASKS: dict[str, Callable[[Player, View, random.Random], Advice]] = {
    "code": Player._code,
    "hide": Player._hide,
    "ask": Player._ask,
    "answer": Player._answer,
    "pose": Player._pose,
    "search": Player._search,
    "search-again": Player._search,
    "reconnect": Player._reconnect,
    "vote": Player._vote,
    "run-off": Player._vote,
    "restrict": Player._restrict,
    "blind": Player._blind,
    "close": Player._close,
    "rose": Player._rose,
    "expose": Player._expose,
    "swap": Player._swap,
}

_SILENCES = {
    move: {gesture for gesture, needs in GESTURES.items() if set(needs) & set(move.parts)}
    for move in moves.RESTRICTIONS
}


def my_code(view: View) -> str | None:
    """Return the gesture for the contraband's place, if this seat is an Agent who knows both."""
    if view.role != "agent" or not view.codes_are_current:
        return None
    return view.codes.get(view.contraband or "")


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

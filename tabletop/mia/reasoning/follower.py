"""A bot that does exactly what a model assumes, slips and all. Against it, beliefs are exact."""

import random
from dataclasses import dataclass

from tabletop.core import Move
from tabletop.mia.bots import choose, my_code
from tabletop.mia.moves import Answer, Vote
from tabletop.mia.reasoning.model import DEFAULT_MODEL, Model, evenly, kind, nameable
from tabletop.mia.reasoning.reading import track
from tabletop.mia.view import View


@dataclass(frozen=True)
class Follower:
    """Answers, poses, votes and swaps by the model. Its other moves are random, so say nothing."""

    model: Model = DEFAULT_MODEL

    def __call__(self, view: View, rng: random.Random) -> Move:
        return choose(self.odds(view), rng)

    def odds(self, view: View) -> dict[Move, float]:
        """The probability of each legal move."""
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

"""How players are assumed to answer, pose, vote and swap. Beliefs are Bayes' rule under this."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, fields
from numbers import Real
from typing import NamedTuple, TypeVar

from tabletop.core.moves import Move
from tabletop.mia.moves import PASS, STILL, Pose, swaps

T = TypeVar("T")

SMALLEST_SLIP = 0.001


@dataclass(frozen=True)
class Model:
    """A model of how the players behave. Every field is a probability, or ValueError is raised.

    Each method gives the odds of what a player *means* to do; subclass to assume something else.
    There, `role` is "agent", "newsboy" or "meowfia". Codes and proposals are taken to be random,
    and all other moves, the Policeman's searches included, to say nothing.

    Attributes:
        boldness: How the Agent makes the code for the contraband's place. At 0 he never does, at
            0.5 he always does it subtly, at 1 always boldly; in between he mixes the nearest two.
        caution: The share of that boldness which he drops while he is the one prime suspect,
            unless one more load would lose the game.
        candour: How often an Agent who would signal, but has no code that he can make, answers
            truthfully instead. Otherwise he answers at random.
        decoy: The Newsboy's boldness, with a random gesture, to draw suspicion.
        lying: How often the Meowfia make sure to name a wrong place. Otherwise they answer at
            random, which tells the Policeman nothing.
        slip: How often anybody makes a random legal move instead. It is never 0, so that no
            move is beyond belief.
    """

    boldness: float = 0.5
    caution: float = 0.5
    candour: float = 0.5
    decoy: float = 0.5
    lying: float = 0.0
    slip: float = 0.1

    def __post_init__(self) -> None:
        for field in fields(Model):
            value = getattr(self, field.name)
            least = SMALLEST_SLIP if field.name == "slip" else 0
            if not isinstance(value, Real) or not least <= float(value) <= 1:
                raise ValueError(f"{field.name} is a number from {least} to 1, not {value!r}.")
            object.__setattr__(self, field.name, float(value))

    def nerve(self, suspected: bool, last_chance: bool) -> float:
        """Return the Agent's boldness in this round, which is lower while he is `suspected`.

        He takes no care if it is the `last_chance`: one more load would lose the game.
        """
        return self.boldness * (1 - self.caution if suspected and not last_chance else 1)

    def answers(
        self, role: str, place: str | None, locations: tuple[str, ...], mute: bool, nerve: float
    ) -> dict[str, float]:
        """Return the odds of each location that a player means to answer.

        `place` is the contraband's, or None for a blinded player. `mute` says that an Agent has no
        code that he can make.
        """
        if place and role == "agent" and mute:
            return mix(self.candour * min(1, 2 * nerve), {place: 1}, evenly(locations))
        if place and role == "meowfia":
            wrong = [other for other in locations if other != place]
            return mix(self.lying, evenly(wrong), evenly(locations))
        return evenly(locations)

    def poses(
        self, role: str, code: str | None, free: tuple[str, ...], nerve: float
    ) -> dict[Pose, float]:
        """Return the odds of each pose that a player means to make.

        `code` is the gesture for the contraband's place, if this player knows both. `free` has the
        gestures that are not bound.
        """
        if role == "agent" and code in free:
            return gesturing([code], nerve)
        if role == "newsboy":
            return gesturing(free, self.decoy)
        return {STILL: 1}

    def votes(self, role: str, suspicion: Mapping[int, float]) -> dict[int, float]:
        """Return the odds of each candidate that a player means to vote for.

        `suspicion` is the audience's belief in each candidate whom this voter would name.

        The Meowfia name a prime suspect. So does the Agent, who thereby names somebody else and
        looks like one of them. The Newsboy fears hitting the Agent, and names the least suspect.
        """
        return evenly(least(suspicion) if role == "newsboy" else most(suspicion))

    def swaps(self, suspicion: Mapping[int, float]) -> dict[Move, float]:
        """Return the odds of each swap that the Bartender means to make.

        He hopes to part the Agent from his codes, so he picks a pair in proportion to its
        `suspicion`.
        """
        others = len(suspicion) - 1
        pairs = swaps(tuple(suspicion))
        odds = {pair: (suspicion[pair.first] + suspicion[pair.second]) / others for pair in pairs}
        return dict(odds.items()) or {PASS: 1}

    def slipping(self, meant: Mapping[T, float], legal: Collection[T]) -> dict[T, float]:
        """Return the odds of what a player really does, from the odds of what they mean to do."""
        return mix(self.slip, evenly(legal), meant)


DEFAULT_MODEL = Model()


class Habit(NamedTuple):
    """The models that describe how one player plays.

    Attributes:
        signals: How they answer and pose.
        votes: How they vote and swap.
        expects: The model by which they judge whom the gang suspects, if that is known.
    """

    signals: Model
    votes: Model
    expects: Model | None = None


@dataclass(frozen=True)
class Seating(Model):
    """A model of a table whose players differ.

    Attributes:
        habits: By seat.
        common: The model by which the players judge whom the gang suspects.
        policeman: If he codes and searches as the default bot does, the model that he reads by.
    """

    habits: tuple[Habit, ...] = ()
    common: Model = DEFAULT_MODEL
    policeman: Model | None = None


def signals_of(model: Model, seat: int) -> Model:
    return model.habits[seat].signals if isinstance(model, Seating) else model


def votes_of(model: Model, seat: int) -> Model:
    return model.habits[seat].votes if isinstance(model, Seating) else model


def kind(role: str | None) -> str:
    """Return the model's name for a role: "agent", "newsboy" or, for any other, "meowfia"."""
    return role if role in ("agent", "newsboy") else "meowfia"


def nameable(
    suspicion: Mapping[int, float], voter: int, rose: tuple[int, int] | None
) -> dict[int, float]:
    """Return the suspicion of each candidate whom a voter would name.

    Nobody names themselves, and the Mistress never names the holder of her Rose.
    """
    others = {seat: p for seat, p in suspicion.items() if seat != voter and (voter, seat) != rose}
    return others or dict(suspicion)


def gesturing(gestures: Collection[str], boldness: float) -> dict[Pose, float]:
    """Return the odds of each pose for a player who makes one of these gestures so boldly.

    >>> {str(pose): p for pose, p in gesturing(["nod"], 0.75).items()}
    {'pose nod bold': 0.5, 'pose nod subtle': 0.5}
    """
    subtle = evenly([Pose(gesture, "subtle") for gesture in gestures])
    if boldness <= 0.5:
        return mix(2 * boldness, subtle, {STILL: 1})
    return mix(2 * boldness - 1, evenly([Pose(gesture, "bold") for gesture in gestures]), subtle)


def evenly(choices: Collection[T]) -> dict[T, float]:
    return dict.fromkeys(choices, 1 / len(choices))


def mix(p: float, these: Mapping[T, float], those: Mapping[T, float]) -> dict[T, float]:
    """Return the odds of choosing by `these` odds with probability `p`, or else by `those`."""
    odds = {choice: p * chance for choice, chance in these.items()} if p else {}
    if p < 1:
        for choice, chance in those.items():
            odds[choice] = odds.get(choice, 0) + (1 - p) * chance
    return odds


def most(odds: Mapping[T, float]) -> list[T]:
    """Return the choices with the highest odds. A rounding error does not break a tie."""
    top = max(odds.values()) * (1 - 1e-9)
    return [choice for choice, p in odds.items() if p >= top]


def least(odds: Mapping[T, float]) -> list[T]:
    bottom = min(odds.values()) * (1 + 1e-9)
    return [choice for choice, p in odds.items() if p <= bottom]

"""The ring's half vote."""

from fractions import Fraction
from itertools import product

from tabletop.lessons import predict
from tabletop.lessons.lesson import Clicking, Lesson
from tabletop.lessons.predictions import Prediction
from tabletop.lessons.topics import ballots
from tabletop.table.moment import Moment, Played

_GANG = 8


def _names(played: Played) -> list[str]:
    return [ballots.CAST[int(str(move).split()[-1])] for move in played.moves]


def _counted(played: Played) -> str | None:
    if len(played.moves) < 4:
        return None
    piles = ", ".join(f"{name} {pile:g}" for name, pile in ballots.totals(_names(played)).items())
    return f"The piles: {piles}. No tie for the lead. **Can four voters tie at all?** Try again."


def _plain_ties() -> Prediction:
    piles = [sorted(map(votes.count, range(4))) for votes in product(range(4), repeat=4)]
    return predict(
        f"With no ring, how many of the {len(piles)} ballots are a tie for the lead?",
        [6, 24, 60, 128],
        sum(each[-1] == each[-2] for each in piles),
        f"In {piles.count([0, 0, 2, 2])} of them two suspects get two votes each, and in "
        f"{piles.count([1, 1, 1, 1])} all four get one.",
    )


def _ring_in_a_tie() -> Prediction:
    six = list(product(ballots.GANG[:4], repeat=6))
    tied = [votes for votes in six if len(ballots.leaders(votes)) > 1]
    return predict(
        f"Six voters and four suspects make {len(six):,} ballots, and {len(tied)} of them are ties "
        "for the lead. In how many of those is the ring's choice one of the leaders?",
        [0, len(tied) // 4, len(tied) // 2, len(tied)],
        sum(votes[-1] in ballots.leaders(votes) for votes in tied),
        "Not once. Can you see why, before you read on?",
    )


def _among_five() -> Prediction:
    ring, other, _ = ballots.power(5).values()
    return predict(
        f"Five cats vote between two suspects. An ordinary voter gets their way {other} of the "
        "time. How often does the ring's wearer?",
        ["11/16", "13/16", "15/16", "always"],
        ring,
        "Five votes split three to two at the closest, and 2.5 still loses to 3. Here the half "
        "vote never changes anything!",
    )


def _small_party() -> Prediction:
    ways = list(product((1, -1), repeat=3))
    wins = sum((49 * one + 49 * other + 2 * small) * small > 0 for one, other, small in ways)
    return predict(
        "A parliament has three parties, with 49, 49 and 2 seats. Each votes yes or no as one. "
        "In what share of the ways that they can vote does the smallest party get its way?",
        ["1/50", "1/4", "1/2", "3/4"],
        Fraction(wins, len(ways)),
        "Any two parties beat the third, so 2 seats have exactly the power of 49.",
    )


def _whole_night(played: Played) -> str | None:
    if len(played.moves) % _GANG or played.state.view(None).task == "run-off":
        return None
    names = _names(played)
    return "; ".join(" ".join(names[n : n + _GANG]) for n in range(0, len(names), _GANG))


lesson = Lesson(
    Moment(
        "**Cast all four votes, and try to make a tie for the lead.** Hana wears the ring.",
        [ballots.before_the_vote(4)],
        _counted,
    ),
    [_plain_ties, _ring_in_a_tie, _among_five, _small_party],
    {
        "night": Clicking(
            ballots.check_night,
            Moment(
                "**Cast all eight votes, so that it takes three ballots.** Chai wears the ring.",
                [ballots.before_the_vote(_GANG)],
                _whole_night,
            ),
        )
    },
)

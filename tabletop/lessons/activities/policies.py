"""Write a bot."""

from tabletop import lab, neko
from tabletop.lessons import neko_position, predict
from tabletop.lessons.activities import turns_taken
from tabletop.lessons.lesson import Lesson
from tabletop.lessons.predictions import Prediction
from tabletop.lessons.topics import policies
from tabletop.lessons.topics.elimination import TOWN
from tabletop.table.moment import Moment, Played


def _three_turns(played: Played) -> str | None:
    if turns_taken(played) < 3 and played.state.to_move is not None:
        return None
    return (
        f"You made {len(played.by(0))} choices. **Could you write down how you made them, so "
        "exactly that a computer could take your seat?** Kuro is a few dozen lines of Python."
    )


def _dreamer() -> Prediction:
    rate = policies.dreamers_rate()
    verdicts = ["it wins most games", "too close to call", "it loses most games"]
    return predict(
        "How does the dreamer do against greedy?",
        verdicts,
        verdicts[0 if rate.low > 0.5 else 2 if rate.high < 0.5 else 1],
        "It has a new dream at every step, so it keeps setting off for a different house. One "
        "sample is a poor summary of what you believe. Search bots sample *many* worlds, and pick "
        "the move that does best over all of them.",
    )


def _seven_of_ten() -> Prediction:
    enough = next(n for n in (10, 20, 30, 100) if lab.wilson(0.7 * n, n).low > 0.5)
    return predict(
        "Your bot beats your friend's in 7 games out of every 10. After how many games is the "
        "whole interval above 50%, so that you may boast?",
        [10, 20, 30, 100],
        enough,
        f"After ten games the rate is {lab.wilson(7, 10)}. A bot that wins under half of its games "
        "in the long run could have done that.",
    )


lesson = Lesson(
    Moment(
        "**You are Mikan, the ginger cat. Take three turns against a bot.** Try to end each walk "
        "in a house that could be home, and notice how you decide.",
        [neko_position(TOWN)],
        _three_turns,
        {1: neko.greedy_bot},
    ),
    [_dreamer, _seven_of_ten],
)

"""Is it fair?"""

from fractions import Fraction

from tabletop import mia
from tabletop.lessons import bar_chart, mia_position, predict
from tabletop.lessons.lesson import Lesson
from tabletop.lessons.predictions import Prediction
from tabletop.lessons.topics import fairness
from tabletop.table.moment import Moment, Played

_RACE = fairness.race_chance(3, 3)


def _one_game(played: Played) -> str | None:
    if played.state.to_move is not None:
        return None
    result = "won" if 0 in played.state.view(None).winners else "lost"
    return f"You {result}. **Was that luck, or is the game unfair? How could you tell?** Read on."


def _short_race() -> Prediction:
    short = fairness.race_chance(2, 2)
    return predict(
        f"Each guess is right with chance {fairness.GUESS}. How often does Tora get two finds "
        "before two misses?",
        ["1/16", "5/32", "1/4", "1/2"],
        short,
        f"That is {float(short):.1%}, *less* than his chance in one round. A longer race gives "
        "luck less room, and that helps the stronger side.",
    )


def _half_as_wide() -> Prediction:
    runs = {games: fairness.experiments(1, games, goal=3)[0] for games in (400, 800, 1600, 4000)}
    widths = {games: run.high - run.low for games, run in runs.items()}
    halved = min(widths, key=lambda games: abs(widths[games] - widths[400] / 2))
    return predict(
        "About how many games would make that interval half as wide?",
        ["800", "1,600", "4,000"],
        f"{halved:,}",
        "Half the width costs *four* times the games. One more decimal place costs a hundred "
        "times.",
        show=bar_chart(runs, "Tora's win rate, by the number of games"),
    )


def _misses() -> Prediction:
    hundred = fairness.experiments(100, games=200, goal=3)
    missed = sum(not each.covers(float(_RACE)) for each in hundred)
    return predict(
        "A hundred students each play 200 races, and work out an interval. Nobody makes a "
        "mistake. About how many of their intervals miss the truth?",
        [0, 5, 25, 50],
        min([0, 5, 25, 50], key=lambda guess: abs(guess - missed)),
        "That is what 95% means: the method misses about one time in twenty, and you cannot tell "
        f"when. The count is itself luck. Here it was {missed}.",
        show=fairness.nets(hundred, round(float(_RACE), 4)),
    )


def _real_game() -> Prediction:
    exact = fairness.exactly(mia.Game(5))
    unmasked = 1 - Fraction(3, 4) * Fraction(2, 3) * Fraction(1, 2)
    return predict(
        f"In the simple race Tora wins about {float(_RACE):.0%}. How often does he win the real "
        "game, if everybody guesses?",
        ["1%", "4%", "7%", "9%"],
        f"{float(exact):.0%}",
        "The Agent has to get through three votes, among four hidden cats, then three, then two. "
        f"They catch him {unmasked} of the time, and the helpful tiles win only some of that back.",
    )


lesson = Lesson(
    Moment(
        "**You are Tora the Policeman. Play one game.** Your Agent is too scared to signal, and "
        "the gang's answers are worth nothing, so just guess where to search.",
        [
            mia_position("boss guard agent counselor", f"hide {f'{place} ' * 4}")
            for place in ("south", "east", "north")
        ],
        _one_game,
        dict.fromkeys(range(1, 5), mia.make_bot(0, 0)),
    ),
    [_short_race, _half_as_wide, _misses, _real_game],
)

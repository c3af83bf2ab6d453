"""The neighbour is Monty Hall."""

from fractions import Fraction

from tabletop import neko
from tabletop.lessons import predict
from tabletop.lessons.activities import stays_put
from tabletop.lessons.lesson import Lesson
from tabletop.lessons.predictions import Prediction
from tabletop.lessons.topics import neighbour
from tabletop.table.moment import Moment, Played

_HOMES = "one-story yellow fence", "one-story red fence", "one-story yellow tree"


def _chosen(played: Played) -> str:
    shown, *others = (
        str(move).split()[-1]
        for move in dict.fromkeys([played.moves[0], *played.states[0].moves()])
    )
    choice = f"might have shown the {' or the '.join(others)}" if others else "had no choice"
    return (
        f"You showed the {shown}, and {choice}. Mikan sees only the card. **Would it help her to "
        "know how you choose?** Try again: there are three homes to try."
    )


def _doors() -> Prediction:
    opens_third = {prize: Fraction(prize != 3, len({2, 3} - {prize})) for prize in (1, 2, 3)}
    return predict(
        "Monty opens door 3. What is the chance that the prize is behind door 2?",
        ["1/3", "1/2", "2/3", "3/4"],
        opens_third[2] / sum(opens_third.values()),
        "Door 2 would have *forced* Monty's hand, and door 1 would have left him a choice. So "
        "door 2 explains what we saw twice as well.",
    )


def _at_random() -> Prediction:
    chances = neko.beliefs(neighbour.shape_shown(), neighbour=neko.picks_evenly)
    return predict(
        f"That leaves {sum(map(bool, chances.values()))} houses, and Mikan is standing in one of "
        "them. When several cards match, Kuro picks one of them at random. What is the chance "
        "that she is home already?",
        ["1/3", "1/9", "1/18", "1/19"],
        chances[neighbour.HERE],
        f"That is *less* than the 1/{len(chances)} that she began with. The card matched, and it "
        "was bad news! If she **is** home, Kuro had two other cards that he might have shown. If "
        "only the shape matches, he was forced, just as Monty was.",
    )


def _shape_first() -> Prediction:
    chances = neko.beliefs(neighbour.shape_shown(), neighbour=neko.prefers_shape)
    return predict(
        "The same house, and the same card turned up. But this Kuro shows the shape whenever it "
        "matches. Now what is the chance that Mikan is home?",
        ["0", "1/18", "1/9", "1/3"],
        chances[neighbour.HERE],
        "He would have shown the shape for every house that is left. Their likelihoods are all "
        "the same, so this time crossing out and counting is the whole story.",
        show=neighbour.working_for_homes(neko.prefers_shape),
    )


lesson = Lesson(
    Moment(
        "**You are Kuro, and you can see Mikan's secret home.** She has walked into a house. Show "
        "her one card that matches it.",
        [neighbour.arrival(neko.House(*home.split())) for home in _HOMES],
        _chosen,
        {0: stays_put},
    ),
    [_doors, _at_random, _shape_first],
)

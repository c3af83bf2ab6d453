"""Eighteen homes."""

from tabletop import neko
from tabletop.art import side_by_side
from tabletop.art.neko import homes
from tabletop.lessons import bar_chart, neko_position, predict
from tabletop.lessons.activities import HARMLESS, stays_put, turns_taken
from tabletop.lessons.lesson import Lesson
from tabletop.lessons.predictions import Prediction
from tabletop.lessons.topics import elimination
from tabletop.neko.board.houses import FEATURES
from tabletop.table.moment import Moment, Played

_VISITED = neko.House("two-story", "red", "tree")


def _two_visits(played: Played) -> str | None:
    clues = [event for event in played.events(0) if isinstance(event, neko.events.Disclosed)]
    if len(clues) < 2 and turns_taken(played) < 4:
        return None
    told = " ".join(f"At the {clue.house} house Kuro showed: {clue.feature}." for clue in clues)
    if not told:
        return "No clue yet. A walk must *end* in a house. Try again."
    return f"{told} **Which houses could still be your home?** Read on."


def _doors() -> Prediction:
    houses = len(neko.HOUSES)
    return predict(
        "Suppose that a house could also have a round door or a square one. "
        "How many different houses would there be?",
        [19, 20, 36, 324],
        2 * houses,
        f"Each of the {houses} houses now comes in two kinds. Choices do not add up, they "
        "*multiply*.",
    )


def _no_match() -> Prediction:
    unlike = [home for home in neko.HOUSES if not set(home) & set(_VISITED)]
    counts = {
        feature: sum(home[n] == _VISITED[n] for home in neko.HOUSES)
        for n, feature in enumerate(FEATURES)
    }
    counts["nothing"] = len(unlike)
    chart = bar_chart(counts, "Houses left, by what Kuro shows", highlight=["nothing"])
    return predict(
        f"No match on a first visit. How many of the {len(neko.HOUSES)} houses could be home?",
        [12, 8, 4, 2],
        len(unlike),
        "Kuro *must* show a match if there is one. So his silence is three clues at once: not this "
        "shape, not this roof, **and** not this garden. No card that he shows crosses out as many.",
        show=side_by_side(homes(unlike, highlight=[_VISITED]), chart, columns=1),
    )


def _second_visit() -> Prediction:
    before, later = (elimination.possible(elimination.view_after(n)) for n in (1, 2))
    return predict(
        f"Her first visit turned up a red roof, which left {len(before)} houses. Next she visits "
        "the two-story house with a blue roof and a tree, and Kuro shows nothing. "
        "How many are left?",
        [6, 4, 2, 1],
        len(later),
        "The two cards still face down do not match. So home is not two-story, and has no tree. "
        f"That leaves the {' and the '.join(map(str, later))}.",
    )


lesson = Lesson(
    Moment(
        "**You are Mikan, the ginger cat, and have forgotten where you live. Visit two houses.** "
        "Eat cards to walk. When a walk ends in a house, Kuro gives you a clue.",
        [
            neko_position(
                elimination.TOWN,
                hands=["plain plain moderate deluxe", ""],
                homes=[home],
                next_cards=HARMLESS,
            )
            for home in ("two-story yellow fence", "one-story red tree")
        ],
        _two_visits,
        {1: stays_put},
    ),
    [_doors, _no_match, _second_visit],
)

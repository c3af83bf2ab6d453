"""Which house next?"""

from tabletop import neko
from tabletop.lessons import predict
from tabletop.lessons.activities import stays_put, turns_taken
from tabletop.lessons.lesson import Lesson
from tabletop.lessons.predictions import Prediction
from tabletop.lessons.topics import errands
from tabletop.table.moment import Moment, Played

_VIEW = errands.crossroads().view(0)
_HOUSE = {letter: _VIEW.town.houses[spot] for letter, spot in errands.LETTERS.items()}
_BITS = {letter: neko.expected_information(_VIEW, house) for letter, house in _HOUSE.items()}


def _one_visit(played: Played) -> str | None:
    for event in played.events(0):
        if isinstance(event, neko.events.Disclosed) and event.owner == 0:
            return (
                f"You chose the {event.house} house, and Kuro showed: {event.feature}. **Was that "
                "the best house to choose, or just lucky or unlucky?** Read on."
            )
    return "A walk must *end* in a house. Try again." if turns_taken(played) >= 3 else None


def _best_question() -> Prediction:
    offered = {f"{letter}: {_HOUSE[letter]}": _BITS[letter] for letter in "BFG"}
    return predict(
        "Of these three houses, only B could be her home. Which should teach her the most?",
        offered,
        max(offered, key=offered.__getitem__),
        f"G is worth {_BITS['G']:.2f} bits, B {_BITS['B']:.2f} and F {_BITS['F']:.2f}. At G the "
        "answer depends on just the things that she does not know. At B, Kuro can always show the "
        "shape, which she has worked out already. At F he is *certain* to, and an answer that you "
        "can foresee is no news.",
    )


def _weighing() -> Prediction:
    bits = {
        n: neko.entropy({"left": n / 9, "right": n / 9, "level": 1 - 2 * n / 9})
        for n in range(1, 5)
    }
    return predict(
        "How many coins should go on each side?",
        bits,
        max(bits, key=bits.__getitem__),
        "Then left, right and level are equally likely, so the answer is as hard to foresee as it "
        "can be. With four on each side, level hardly ever happens, and is mostly wasted.",
    )


def _per_step() -> Prediction:
    steps = {name: errands.errands(_VIEW)[spot].steps for name, spot in errands.LETTERS.items()}
    kinds = {
        "the nearest": min(steps, key=steps.__getitem__),
        "the one with most bits": max(_BITS, key=_BITS.__getitem__),
    }
    best = max(_BITS, key=lambda letter: _BITS[letter] / steps[letter])
    return predict(
        "Which house gives the most bits **per step**?",
        [*kinds, "neither of those"],
        next((kind for kind, letter in kinds.items() if letter == best), "neither of those"),
        " ".join(
            f"{it} gives {_BITS[it]:.2f} ÷ {steps[it]} = {_BITS[it] / steps[it]:.2f}."
            for it in [*kinds.values(), best]
        ),
    )


lesson = Lesson(
    Moment(
        "**You are Mikan, the ginger cat. Choose one house, and walk into it** for a clue about "
        "your home. You have been to the two-story house with the blue roof and the tree, and "
        "nothing matched.",
        [errands.crossroads()],
        _one_visit,
        {1: stays_put},
    ),
    [_best_question, _weighing, _per_step],
)

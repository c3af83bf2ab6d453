"""Dog, Mouse and fights."""

import math
from itertools import combinations

from tabletop.lessons import predict
from tabletop.lessons.activities import stays_put
from tabletop.lessons.lesson import Clicking, Lesson
from tabletop.lessons.predictions import Prediction
from tabletop.lessons.topics import brawls
from tabletop.table.moment import Moment, Played


def _scattered(played: Played) -> str | None:
    view, before = played.state.view(None), played.states[0].view(None)
    if view.turn == 0:
        return None
    ran = [
        f"{name} ran from `{was}` to `{now}`."
        for name, was, now in zip(view.game.names, before.cats, view.cats, strict=True)
        if was != now
    ]
    told = " ".join(ran) or "Nobody ran: the Dog scares only the cats on its own tile."
    return f"{told} **What is the cats' rule, exactly?** Try other spots until you can say it."


def _dog_or_mouse() -> Prediction:
    by_dog, by_mouse, both = brawls.dog_and_mouse()
    more = len(by_dog) - len(by_mouse)
    return predict(
        "Kuro stands on a crossroads. You may put the Dog on any spot, coming from any side; or "
        "you may lead him with the Mouse. Which can send him to more different spots?",
        ["the Dog", "the Mouse", "the same"],
        "the Dog" if more > 0 else "the Mouse" if more < 0 else "the same",
        f"The Mouse can reach {len(by_mouse)} spots, and the Dog {len(by_dog)}. There are "
        f"{len(brawls.DOG_DRAWN.moves())} ways to place the Dog, but all that they decide is which "
        "way Kuro sets off. The Mouse chooses again at every junction.",
        show=both,
    )


def _endless_pairs() -> Prediction:
    pairs = list(combinations(brawls.SPOTS, 2))
    endless = sum(a in brawls.chased_to(b) and b in brawls.chased_to(a) for a, b in pairs)
    return predict(
        f"Kuro and Yuki can stand on {len(pairs):,} different pairs of spots. "
        "On about how many pairs could they keep a brawl going for ever?",
        [1, 10, 100, 1000],
        10 ** round(math.log10(endless)),
        f"On {endless}. Each must stand just where a run from the other can end. That is rare "
        "enough for a few test games to miss it, and common enough to turn up in a classroom.",
    )


lesson = Lesson(
    Moment(
        "**You have drawn the Dog. Put it down on the tile where Kuro and Yuki stand,** choose the "
        "side that it comes from, and watch them run.",
        [brawls.DOG_DRAWN],
        _scattered,
        {1: stays_put, 2: stays_put},
    ),
    [_dog_or_mouse, _endless_pairs],
    {
        "dog": Clicking(
            brawls.check_dog,
            Moment(
                "**Place the Dog.** Kuro's home is the one-story house with the blue roof and the "
                "fence, two steps from him.",
                [brawls.CHASE],
                lambda played: str(played.moves[0]),
            ),
        )
    },
)

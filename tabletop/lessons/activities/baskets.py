"""Write a game."""

from typing import Any

from tabletop import kit, lab
from tabletop.lessons import after, predict
from tabletop.lessons.lesson import Lesson
from tabletop.lessons.predictions import Prediction
from tabletop.lessons.topics import baskets
from tabletop.table.moment import Moment, Played


def _opened(played: Played) -> str:
    view: Any = played.state.view(0)
    return (
        f"{'The fish!' if view.found else 'Empty.'} Kuro hides it anew each time, and never tells. "
        "**Yet there is a way to win every time. Can you find it?** Try again a few times."
    )


def _size() -> Prediction:
    hidden = [*map(baskets.Baskets().start().play, baskets.Baskets().start().moves())]
    ends = sum(len(state.moves()) for state in hidden)
    return predict(
        "Count the start, and every state that any moves can lead to. How many has this game?",
        [6, 9, 13, 27],
        1 + len(hidden) + ends,
        f"The start, {len(hidden)} states with the fish hidden, and {ends} endings.",
    )


class _Blurting(baskets.Hiding):
    def play(self, position: kit.Position, move: baskets.Hide) -> None:
        position.fish = move.basket
        position.tell(f"{{}} hides the fish: {move.basket}.", self.seat)


class _Blurted(baskets.Baskets):
    def set_up(self, position: kit.Position) -> None:
        position.fish, position.picked, position.found = None, None, False
        position.then(_Blurting(1), baskets.Picking(0))


def _told_too_much() -> Prediction:
    choices = ["two leaks", "one leak, as before", "no fault"]
    return predict(
        "Now make a worse mistake: leave out `only` and `others`, so that *everybody* is told "
        "where Kuro hides the fish. What does the checker report?",
        choices,
        choices[2 - len(lab.check(_Blurted(), progress=False).faults)],
        "Mikan has been told, so the order of her moves gives away nothing new. A checker can "
        "compare what you *show* with what you *tell*. It cannot know what you *meant* to tell.",
    )


lesson = Lesson(
    Moment(
        "**You are Mikan. Kuro has hidden a fish in one of three baskets. Open one.**",
        [after(baskets.Baskets(), f"hide {it}") for it in ("middle", "left", "right", "left")],
        _opened,
        {1: "random"},
    ),
    [_size, _told_too_much],
)

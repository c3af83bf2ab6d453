"""Small games whose trees are drawn in the tests."""

import random

from tabletop import kit

ODD_LABELS = [
    "W" * 90,
    "a long label with many words in it, which goes on and on and still does not stop here",
    "<b>&amp;</b>",
    "猫が鳴く" * 6,
    "é̂ שלום",
    "1",
    "x",
    "tab\tand\nbreak",
    "2/3",
]


class Say(kit.Move):
    words: str

    def __str__(self):
        return self.words


class Entering(kit.Decision):
    def moves(self, position):
        return [*map(Say, ["fight", "share"] if self.seat else ["stay out", "enter"])]

    def play(self, position, move):
        position.tell(f"{{}} plays {move}.", self.seat)
        if move.words == "enter":
            position.then(Entering(1))
        else:
            position.pay(*{"stay out": (0, 2), "fight": (-1, -1), "share": (1, 1)}[move.words])


class Entry(kit.Game):
    def set_up(self, position):
        position.then(Entering(0))


class Taking(kit.Decision):
    def moves(self, position):
        return [Say(f"take {n + 1}") for n in range(min(position.game.most, position.left))]

    def play(self, position, move):
        position.left -= (taken := int(move.words.split()[1]))
        if position.left:
            position.then(Taking(1 - self.seat))
        else:
            position.finish([] if position.game.draws and taken == 1 else [self.seat])


class Sticks(kit.Game):
    """Whoever takes the last stick wins. It tells no events: the heap says it all."""

    public = "left"
    sticks: int = 5
    most: int = 2
    draws: bool = False

    def set_up(self, position):
        position.left = self.sticks
        position.then(Taking(0))


def _go_on(position):
    rng = random.Random(f"{position.game.seed} {position.path}")
    if len(position.path) >= 4 or (position.path and rng.random() < 0.3):
        sizes = [0, 1, -1234567, 0.001, 1 / 3]
        position.pay(*rng.choices(sizes, k=position.game.players))
    else:
        seat = (len(position.path) + position.game.seed) % (position.game.players + 1)
        position.then(Picking(seat - 1) if seat else Rolling())


class _AtRandom:
    def labels(self, position):
        rng = random.Random(f"{position.game.seed} {len(position.path)}")
        return [*map(Say, rng.sample(ODD_LABELS, rng.choice([1, 2, 2, 3, 7])))]

    def play(self, position, move):
        position.path += (move.words,)
        position.tell("Somebody moves.")
        _go_on(position)


class Picking(_AtRandom, kit.Decision):
    def moves(self, position):
        return self.labels(position)


class Rolling(_AtRandom, kit.Chance):
    def moves(self, position):
        return {move: 7**n for n, move in enumerate(self.labels(position))}


class Random(kit.Game):
    """A ragged tree with odd labels, in which nobody sees what was played."""

    player_counts = range(2, 5)
    seed: int = 0

    def set_up(self, position):
        position.path = ()
        _go_on(position)

"""A signalling game: a hiss can be believed only if it costs a weak cat too much.

By default it has a separating equilibrium, in which just the strong hiss, and a pooling one, in
which nobody does.
"""

from tabletop import kit

STRAY, RESIDENT = 0, 1


class Be(kit.Move):
    kind: str


class Hiss(kit.Move): ...


class Purr(kit.Move): ...


class Chase(kit.Move): ...


class Yield(kit.Move): ...


class Arriving(kit.Chance):
    rule = "S1"

    def moves(self, position: kit.Position) -> dict[kit.Move, int]:
        strong = position.game.percent_strong
        return {Be("strong"): strong, Be("weak"): 100 - strong}

    def play(self, position: kit.Position, move: Be) -> None:
        position.kind = move.kind, None
        position.tell(f"{{}} is {move.kind}.", STRAY, only=[STRAY], others="{} arrives.")


class Signalling(kit.Decision):
    rule = "S2"

    def moves(self, position: kit.Position) -> list[kit.Move]:
        return [Purr(), Hiss()]

    def play(self, position: kit.Position, move: kit.Move) -> None:
        position.signal = str(move)
        position.tell("{} hisses." if move == Hiss() else "{} purrs.", STRAY)


class Answering(kit.Decision):
    rule = "S3"

    def moves(self, position: kit.Position) -> list[kit.Move]:
        return [Yield(), Chase()]

    def play(self, position: kit.Position, move: kit.Move) -> None:
        position.answer, position.shown = str(move), position.kind[STRAY]
        position.tell(f"{{}} {move}s. {{}} was {position.shown}.", RESIDENT, STRAY)
        position.pay(*position.game.payoffs[position.shown, position.signal, position.answer])


class Game(kit.Game):
    """A stray wants the garden, and only the stray knows whether it is strong.

    S1 The stray. Chance makes it strong or weak, and the resident is not told which.
    S2 The signal. The stray may `purr`, which is free, or `hiss`, which costs a weak cat more.
    S3 The answer. The resident may `yield` the garden, or `chase`. A chase keeps the stray out. It
    pays the resident if the stray is weak, and hurts if it is strong.
    """

    title = "Signalling: the hiss"
    cast = ("Stray", "Resident")
    public, private = "signal answer shown", "kind"

    percent_strong: int = 50
    garden: float = 3.0
    strong_hiss_costs: float = 1.0
    weak_hiss_costs: float = 4.0
    chasing_weak_pays: float = 1.0
    chasing_strong_costs: float = 2.0

    @property
    def payoffs(self) -> dict[tuple[str, ...], tuple[float, float]]:
        """What the stray and the resident get, by the stray's kind, the signal and the answer."""
        table: dict[tuple[str, ...], tuple[float, float]] = {}
        for kind, hiss, chase in [
            ("strong", self.strong_hiss_costs, -self.chasing_strong_costs),
            ("weak", self.weak_hiss_costs, self.chasing_weak_pays),
        ]:
            for signal, cost in ("purr", 0), ("hiss", hiss):
                table[kind, signal, "yield"] = self.garden - cost, 0
                table[kind, signal, "chase"] = 0 - cost, chase
        return table

    def set_up(self, position: kit.Position) -> None:
        if self.percent_strong not in range(1, 100):
            raise ValueError(f"percent_strong is from 1 to 99, not {self.percent_strong!r}.")
        position.kind = None, None
        position.signal = position.answer = position.shown = None
        position.then(Arriving(), Signalling(STRAY), Answering(RESIDENT))

"""The game of chicken, for two cats and one fish."""

from tabletop import kit


class Game(kit.MatrixGame):
    """Two cats eye one fish, and each hopes that the other will wait.

    Each may `wait` or `pounce`. A cat that pounces alone gets the fish, and two that wait share it.
    If both pounce, the fish is lost and both are scratched. They choose at the same time, unless
    the game is played in turn: then the second cat sees what the first has done.
    """

    title = "Chicken: one fish"

    fish: float = 4.0
    scratch: float = 4.0
    in_turn: bool = False

    def table(self) -> dict[tuple[str, ...], tuple[float, float]]:
        return {
            ("wait", "wait"): (self.fish / 2, self.fish / 2),
            ("wait", "pounce"): (0, self.fish),
            ("pounce", "wait"): (self.fish, 0),
            ("pounce", "pounce"): (-self.scratch, -self.scratch),
        }

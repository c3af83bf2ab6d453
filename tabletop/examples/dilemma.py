"""The prisoner's dilemma, for two cats and a jug of cream."""

from tabletop import kit


class Game(kit.MatrixGame):
    """Two cats find a jug of cream, and each does better by grabbing.

    Both choose at the same time: `share` or `grab`. If both grab, most of it is spilt.
    """

    title = "Dilemma: the cream"

    both_share: float = 3.0
    both_grab: float = 1.0
    lone_grabber: float = 5.0
    lone_sharer: float = 0.0

    def table(self) -> dict[tuple[str, ...], tuple[float, float]]:
        return {
            ("share", "share"): (self.both_share, self.both_share),
            ("share", "grab"): (self.lone_sharer, self.lone_grabber),
            ("grab", "share"): (self.lone_grabber, self.lone_sharer),
            ("grab", "grab"): (self.both_grab, self.both_grab),
        }

"""What a move is worth to the seat that makes it, and how a chance is written."""

from typing import Self

from tabletop.core.bots import with_names
from tabletop.core.seats import Names


class MoveValue(float):
    """A seat's chance to win after a move, or its expected payoff. It is an ordinary float.

    Attributes:
        error: How far the move may fall short of the best one and still be no mistake, as the
            estimate cannot tell them apart.
        why: One plain sentence that names players as `{0}`, `{1}`…; `tell` fills the names in.
        spot: Where on the board the move is headed, if the move itself does not say.
    """

    error: float
    why: str
    spot: str | None

    def __new__(
        cls, value: float, error: float = 0.0, why: str = "", spot: str | None = None
    ) -> Self:
        self = super().__new__(cls, value)
        self.error, self.why, self.spot = error, why, spot
        return self

    def tell(self, names: Names) -> str:
        """Return the reason, with the players' names filled in."""
        return with_names(self.why, names)


def percent(share: float) -> str:
    """Return a share or a chance as text. Only none is 0%, and only all is 100%.

    >>> percent(0.001), percent(1 / 3), percent(0.999), percent(1)
    ('<1%', '33%', '>99%', '100%')
    """
    text = f"{float(share):z.0%}"
    return text if round(share, 9) in (0, 1) else {"0%": "<1%", "100%": ">99%"}.get(text, text)

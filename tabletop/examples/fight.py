"""One fight of Maigo-Neko (N28), as a game of bluff: is it worth a good card?

The cards, their fight numbers and the tie are Maigo-Neko's. The rest is ours: each cat holds two
Food cards from the full deck, a card is worth the steps that it gives, and a win is worth `prize`
steps. Lucky cards, the town and any third cat are left out.
"""

from tabletop import kit

COPIES = {"plain": 11, "moderate": 8, "deluxe": 5}
STEPS = {"plain": 1, "moderate": 2, "deluxe": 3}
VISITOR, HOST = 0, 1


class Draw(kit.Move):
    card: str


class Show(kit.Move):
    card: str


class Drawing(kit.Chance):
    """F1: a Food card, weighted by what the deck still holds."""

    rule = "F1"
    seat: int

    def moves(self, position: kit.Position) -> dict[kit.Move, int]:
        held = position.hand[VISITOR] + position.hand[HOST]
        return {Draw(card): copies - held.count(card) for card, copies in COPIES.items()}

    def play(self, position: kit.Position, move: Draw) -> None:
        hand = tuple(sorted([*position.hand[self.seat], move.card], key=list(COPIES).index))
        position.hand = kit.replaced(position.hand, self.seat, hand)
        if len(hand) == 2:  # told as a whole, because the order of the draws means nothing
            cards = " and ".join(hand)
            position.tell(
                f"{{}} holds {cards}.", self.seat, only=[self.seat], others="{} holds two cards."
            )


class Showing(kit.Simultaneous):
    """F2: both pick a card at the same time, face down."""

    rule = "F2"

    def moves_for(self, position: kit.Position, seat: int) -> list[kit.Move]:
        return [Show(card) for card in COPIES if card in position.hand[seat]]

    def play_all(self, position: kit.Position, moves: tuple[Show, ...]) -> None:
        position.picked = tuple(move.card for move in moves)


class Comparing(kit.Pending):
    """F3: the higher card wins the prize, and both cards are spent."""

    rule = "F3"

    def proceed(self, position: kit.Position) -> None:
        visitors, hosts = position.picked
        winner = VISITOR if STEPS[visitors] > STEPS[hosts] else HOST
        position.tell(f"It is {visitors} against {hosts}: {{}} takes the fight.", winner)
        prize = position.game.prize if winner == VISITOR else -position.game.prize
        lead = prize - STEPS[visitors] + STEPS[hosts]
        position.pay(lead, -lead)


class Game(kit.Game):
    """Two cats meet. The payoff is the lead that a cat gains, in steps.

    F1 The hands. Each cat draws two Food cards, and keeps them secret.
    F2 The pick. Both pick one at the same time, face down: `show plain`.
    F3 The result. The higher card wins, and the host wins a tie. ★ The winner gains `prize` steps,
    and each cat loses the steps of the card that it spent.
    """

    title = "The fight"
    cast = ("Visitor", "Host")
    private = "hand"

    prize: int = 1

    def set_up(self, position: kit.Position) -> None:
        position.hand, position.picked = ((), ()), ()
        draws = [Drawing(seat) for seat in (VISITOR, VISITOR, HOST, HOST)]
        position.then(*draws, Showing(), Comparing())

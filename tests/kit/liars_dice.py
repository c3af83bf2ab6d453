"""Liar's dice with one die each, written with the kit, to compare with OpenSpiel's.

A bid says that at least `count` dice show `face`, and sixes are wild. Each bid must be higher than
the last, until a player calls "liar".
"""

from tabletop import kit

FACES = range(1, 7)


class Roll(kit.Move):
    face: int


class Bid(kit.Move):
    count: int
    face: int


class Liar(kit.Move): ...


BIDS = [Bid(count, face) for count in (1, 2) for face in FACES]


class Rolling(kit.Chance):
    seat: int

    def moves(self, position):
        return [Roll(face) for face in FACES]

    def play(self, position, move):
        position.die = kit.replaced(position.die, self.seat, move.face)
        secret = f"{{}} rolls {move.face}."
        position.tell(secret, self.seat, only=[self.seat], others="{} rolls a die.")


class Bidding(kit.Decision):
    def moves(self, position):
        return BIDS if position.bid is None else [*BIDS[BIDS.index(position.bid) + 1 :], Liar()]

    def play(self, position, move):
        if move != Liar():
            position.bid = move
            if position.game.keeps_bids:
                position.bids += (move,)
            position.tell(f"{{}} bids {move.count} {move.face}.", self.seat)
            position.then(Bidding(1 - self.seat))
            return
        position.tell("{} calls liar.", self.seat)
        is_true = sum(die in (position.bid.face, 6) for die in position.die) >= position.bid.count
        won = 1 if is_true == (self.seat == 1) else -1
        position.pay(won, -won)


class LiarsDice(kit.Game):
    public, private = "bid", "die"
    keeps_bids: bool = False  # then no two lines of play lead to the same position

    def set_up(self, position):
        position.die, position.bid, position.bids = (None, None), None, ()
        position.then(Rolling(0), Rolling(1), Bidding(0))

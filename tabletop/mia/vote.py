"""Flushing out the mole (M12–M17), and the last vote (M25)."""

from itertools import combinations

from tabletop.core.moves import Move
from tabletop.mia import events
from tabletop.mia.abilities import reveal
from tabletop.mia.events import WonByBusts
from tabletop.mia.moves import Pass, Restrict, Vote
from tabletop.mia.parts import PARTS, SCORE_TO_WIN, leading
from tabletop.mia.position import Automatic, Decision, Position


def flush_out(position: Position) -> None:
    """M12: at the first bust, the ring goes to the player interrogated last. Then all vote."""
    if position.busts == SCORE_TO_WIN and not position.game.final_vote:  # a house-rule switch
        position.end(WonByBusts(position.law()))
        return
    if position.ring is None:
        position.ring = position.asked_last
        position.record(events.RingGiven(position.ring))
    position.then(*[Voting(seat) for seat in position.gang], Counting())


class Voting(Decision):
    """M13: a gang member names a hidden player, themselves allowed."""

    rule, task = "M13", "vote"
    simultaneous = True

    def moves(self, position: Position) -> list[Vote]:
        return [Vote(seat) for seat in position.hidden]

    def play(self, position: Position, move: Vote) -> None:
        position.ballots += ((self.seat, move.seat),)
        position.record(events.Voted(self.seat, move.seat))


class VotingAgain(Voting):
    """M14: in a run-off, a gang member names one of those who tied."""

    rule, task = "M14", "run-off"
    simultaneous = True
    candidates: tuple[int, ...]

    def moves(self, position: Position) -> list[Vote]:
        return [Vote(seat) for seat in self.candidates]


class Counting(Automatic):
    """M13, M14, M15: everyone sees the votes. A tie has a run-off; a lone leader is revealed."""

    rule = "M13"

    def proceed(self, position: Position) -> None:
        assert position.ring is not None
        ballots = position.ballots
        position.ballots = ()
        totals = events.count(ballots, position.ring)
        leaders = leading({seat: totals.get(seat, 0) for seat in position.hidden})
        position.record(events.Tallied(ballots, position.ring, leaders))
        if len(leaders) > 1:
            position.then(RunOff(leaders))
        else:
            vote_out(position, leaders[0])


class RunOff(Automatic):
    """M14: the whole gang votes again, among those who tied."""

    rule = "M14"
    tied: tuple[int, ...]

    def proceed(self, position: Position) -> None:
        position.record(events.RunOffCalled(self.tied))
        position.then(*[VotingAgain(seat, self.tied) for seat in position.gang], Counting())


def vote_out(position: Position, seat: int) -> None:
    """M15: the vote is over, and this tile is turned up."""
    position.then(AfterTheVote(seat))
    reveal(position, seat)  # its ability goes on top of the stack, so comes first


class AfterTheVote(Automatic):
    """M25: if the Agent is still hidden after the third bust, the law wins. If not, M16, M17."""

    rule = "M25"
    voted_out: int

    def proceed(self, position: Position) -> None:
        assert position.ring is not None
        if position.busts == SCORE_TO_WIN:
            position.end(WonByBusts(position.law()))
        else:
            position.then(Restricting(position.ring), PassingTheRing(self.voted_out))


class Restricting(Decision):
    """M16: the ring holder may bind one or two parts of the body for the next interrogation."""

    rule, task = "M16", "restrict"

    def moves(self, position: Position) -> list[Move]:
        one_or_two = [*combinations(PARTS, 1), *combinations(PARTS, 2)]
        return [*[Restrict(parts) for parts in one_or_two], Pass()]

    def play(self, position: Position, move: Restrict | Pass) -> None:
        position.restricted = move.parts if isinstance(move, Restrict) else ()
        position.record(events.Restricted(self.seat, position.restricted))


class PassingTheRing(Automatic):
    """M17: the ring goes to the player who was voted out, unless that is the Newsboy."""

    rule = "M17"
    voted_out: int

    def proceed(self, position: Position) -> None:
        if position.tiles[self.voted_out] != "newsboy":
            position.ring = self.voted_out
            position.record(events.RingPassed(self.voted_out))

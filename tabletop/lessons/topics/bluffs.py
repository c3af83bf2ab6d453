"""Solve a bluff: regret, equilibrium and exploitability."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from numbers import Real
from typing import Any

from tabletop import art, kit, lab
from tabletop.art import Picture
from tabletop.art.scene import Nodes
from tabletop.examples import kuhn
from tabletop.examples.kuhn import Bet, Call, Check, Deal, Fold, win
from tabletop.lessons import Wrong, exercise, table_of
from tabletop.lessons.exercises import brief, collected, is_near, with_repeats

GOOD_ENOUGH = 0.05
SITUATIONS = ("bet first", "bet after a check", "call")


class Drawing(kit.Chance):
    def moves(self, position: kit.Position) -> dict[kit.Move, int]:
        return {Deal("fish"): 1, Deal("boot"): 2}

    def play(self, position: kit.Position, move: Deal) -> None:
        position.catch = move.card, None
        position.tell(f"{{}} catches a {move.card}.", 0, only=[0], others="{} catches something.")


class Betting(kit.Decision):
    def moves(self, position: kit.Position) -> list[kit.Move]:
        return [Fold(), Call()] if self.seat else [Check(), Bet()]

    def play(self, position: kit.Position, move: kit.Move) -> None:
        position.tell(f"{{}} {move}s.", self.seat)
        if move in (Bet(), Call()):
            position.stakes = kit.replaced(position.stakes, self.seat, 2)
        if move == Bet():
            position.then(Betting(1))
        elif move == Fold():
            win(position, 0)
        else:
            position.tell(f"{{}} shows a {position.catch[0]}.", 0)
            win(position, 0 if position.catch[0] == "fish" else 1)


class FishOrBoot(kit.Game):
    """Mikan catches a fish or a boot, and may bet. If she must show it, only a fish wins."""

    title = "Fish or boot"
    public, private = "stakes", "catch"

    def set_up(self, position: kit.Position) -> None:
        position.catch, position.stakes = (None, None), (1, 1)
        position.then(Drawing(), Betting(0))

    def picture(self, view: Any, names: Sequence[str]) -> Iterator[Nodes]:
        yield art.card(230, 130, view.catch[0])
        for seat, x in enumerate([90, 370]):
            yield art.text(x, 40, names[seat])
            yield art.cat(x, 130, seat)
            yield art.chips(x, 250, view.stakes[seat])


def strategy(bluff: float, call: float) -> Callable[[Any], dict[kit.Move, float]]:
    """A strategy for both seats of `FishOrBoot`, by their rates. A fish is always bet."""

    def odds(view: Any) -> dict[kit.Move, float]:
        bold = call if view.seat else 1 if view.catch[0] == "fish" else bluff
        return dict(zip(view.moves, (1 - bold, bold), strict=True))

    return odds


def payoffs(table: Mapping[str, Mapping[str, Any]], title: str) -> Picture:
    """A picture of a payoff table, with Mikan's choices as rows and Kuro's as columns."""
    columns = list(next(iter(table.values())))
    rows = [[f"Mikan: {row}", *table[row].values()] for row in table]
    return table_of(["", *(f"Kuro: {column}" for column in columns)], rows, title)


@exercise("Regret")
def check_regrets(regrets: Callable[[dict[str, int], str], Any]) -> str:
    for gains in with_repeats([{"rock": -1, "paper": 0, "scissors": 1}, {"honest": 2, "bluff": 5}]):
        for played in gains:
            case = f'With the gains `{gains}`, having played `"{played}"`,'
            got = regrets(dict(gains), played)
            if not isinstance(got, Mapping):
                numbers = collected(got, "a number for each choice", f"{case} that")
                got = dict(zip(gains, numbers, strict=False))
            for choice, gain in gains.items():
                if not is_near(got.get(choice), gain - gains[played]):
                    raise Wrong(
                        f"{case} the regret for {choice} is {gain - gains[played]}, but you have "
                        f"`{brief(got)}`."
                    )
    return "A regret below zero means that you are glad that you did not."


@exercise("The worst case")
def check_worst(worst_case: Callable[..., Any]) -> str:
    tables = [[[-3, -1], [1, -3]], [[0, -1, 1], [1, 0, -1], [-1, 1, 0]], [[4, 1, 2], [0, 5, 3]]]
    for rows in with_repeats(tables):
        table = {
            a: dict(zip("xyz", row, strict=False)) for a, row in zip("abc", rows, strict=False)
        }
        for weights in (1, 0, 0), (1, 1, 1), (1, 3, 2):
            total = sum(weights[: len(rows)])
            mix = {row: Fraction(n, total) for row, n in zip(table, weights, strict=False)}
            wanted = min(sum(mix[row] * table[row][to] for row in table) for to in table["a"])
            if not is_near(got := worst_case(table, dict(mix)), wanted):
                told = ", ".join(f"{row} {share}" for row, share in mix.items())
                raise Wrong(
                    f"If Mikan mixes {told}, Kuro's best reply leaves her `{wanted}`, but you have "
                    f"`{brief(got)}`.",
                    payoffs(table, "Mikan's gain"),
                )
    return "The equilibrium is the mix whose worst case is best."


def _rates(plan: Any) -> dict[tuple[str, str], float]:
    rates = {}
    for situation in SITUATIONS:
        for card in kuhn.CARDS:
            try:
                rate = plan[situation][card]
                rate = Fraction(rate) if isinstance(rate, str) else rate
            except (LookupError, TypeError, ValueError, ZeroDivisionError):
                rate = None
            if not isinstance(rate, Real) or not 0 <= float(rate) <= 1:
                raise Wrong(f'`plan["{situation}"]["{card}"]` should be a number from 0 to 1.')
            rates[situation, card] = float(rate)
    return rates


@exercise("A poker player")
def check_poker(plan: Any) -> str:
    rates = _rates(plan)

    def odds(view: Any) -> dict[kit.Move, float]:
        situation = "call" if Call() in view.moves else SITUATIONS[view.seat]
        bold = rates[situation, view.card[view.seat]]
        return dict(zip(view.moves, (1 - bold, bold), strict=True))

    lost = lab.exploitability(kuhn.Game(), odds)
    told = f"A rival who knows your plan takes **{float(lost):.4f}** chips a hand from you."
    if lost >= GOOD_ENOUGH:
        raise Wrong(f"{told} Get it below {GOOD_ENOUGH}.")
    return f"{told} {'Nobody can beat that.' if lost < 1e-9 else 'Can you reach 0?'}"

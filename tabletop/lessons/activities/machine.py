"""Rules are a machine."""

from tabletop import CHANCE, neko
from tabletop.lessons import after, neko_position, predict
from tabletop.lessons.activities import turns_taken
from tabletop.lessons.lesson import Clicking, Lesson
from tabletop.lessons.predictions import Prediction
from tabletop.lessons.topics import machine
from tabletop.table.moment import Moment, Played

_START = neko_position(hands=["plain plain plain moderate"])
_FLIPS = after(_START, "walk plain; step east").moves()


def _third_player(played: Played) -> str | None:
    if turns_taken(played) < 3 and played.state.to_move is not None:
        return None
    yours, kuros = len(played.by(0)), len(played.by(1))
    others = sum(state.to_move is CHANCE for state in played.states[:-1])
    return (
        f"You made {yours} moves, and Kuro made {kuros}. But the game has written down "
        f"{len(played.moves)}. **Who made the other {others}?** Read on."
    )


def _first_moves() -> Prediction:
    moves = _START.moves()
    return predict(
        "Mikan may eat any of her four cards together for one walk, or may forage. "
        "How many different moves is that? (She picks the way later, step by step.)",
        [3, 5, 8, 16],
        len(moves),
        "The Plain cards are alike, so it makes no difference which of them she eats: "
        f"{', '.join(f'`{move}`' for move in moves)}.",
    )


def _chances_moves() -> Prediction:
    tiles = len(neko.Game().box)
    return predict(
        f"The box holds {tiles} tiles, and a tile can lie any way round. "
        "How many moves does chance have?",
        [4, 12, 16, 48],
        len(_FLIPS),
        f"Any of {tiles} tiles, turned any of four ways, as in `{_FLIPS[5]}`.",
    )


def _growth() -> Prediction:
    two, five = (machine.leaves(machine.SMALL, depth) for depth in (2, 5))
    growth = five ** (1 / 5)
    years = growth**30 / 1e9 / (365 * 24 * 60 * 60)
    return predict(
        f"Two moves can go {two} ways. About how many ways can five moves go?",
        ["40", "100", "400", "4,000"],
        f"{round(five, -3):,}",
        f"It is {five:,}. Each move *multiplies* the count, here by about {growth:.0f}. At that "
        "rate, a computer that tried a billion ways a second would need about "
        f"**{float(f'{years:.1g}'):,.0f} years** to look 30 moves ahead.",
    )


def _busier(played: Played) -> str | None:
    return "; ".join(map(str, played.moves)) if len(played.state.moves()) > len(_FLIPS) else None


lesson = Lesson(
    Moment(
        "**You are Mikan, the ginger cat. Take three turns.** Eat cards to walk, or forage for a "
        "new one. Go and see what lies under a face-down tile.",
        [neko_position()],
        _third_player,
        {1: neko.greedy_bot},
    ),
    [_first_moves, _chances_moves, _growth],
    {
        "script": Clicking(
            machine.check_busiest,
            Moment(
                "**You play both cats, and chance too.** Reach a moment with more moves than the "
                "turning of the first tile has. The table stops when you get there.",
                [neko_position()],
                _busier,
                dice=True,
            ),
        )
    },
)

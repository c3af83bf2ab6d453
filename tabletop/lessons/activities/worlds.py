"""Who knows what?"""

from tabletop import mia
from tabletop.lessons import after, predict
from tabletop.lessons.lesson import Clicking, Lesson
from tabletop.lessons.predictions import Prediction
from tabletop.lessons.topics import worlds
from tabletop.table.moment import Moment, Played

_TORA, _MOCHI, _HANA = 0, 1, 4


def _turned_up(played: Played) -> str | None:
    view = played.state.view(_MOCHI)
    for seat in set(played.states[0].view(None).hidden) - set(view.hidden):
        return (
            f"The vote turned up {worlds.NAMES[seat]}, the {str(view.tiles[seat]).title()}. "
            "**When you voted, what did you *know*, and what did you only suspect?** Read on."
        )
    return None


def _mochis_worlds() -> Prediction:
    return predict(
        "Mochi looks at her own tile, and sees the Boss. How many worlds does she have left?",
        [1, 2, 3, 5],
        len(mia.deals(worlds.voted().view(_MOCHI))),
        "The other two tiles can lie either way round.",
    )


def _about_knowing() -> Prediction:
    hanas = mia.deals(worlds.voted().view(_HANA))
    in_doubt = [len(mia.deals(worlds.voted(deal).view(_MOCHI))) > 1 for deal in hanas]
    return predict(
        "Mochi, the Boss, does not know who the Agent is. Does Hana, the Newsboy, *know* that "
        "Mochi does not know?",
        ["Hana knows it", "Hana cannot be sure"],
        "Hana knows it" if all(in_doubt) else "Hana cannot be sure",
        "In one of Hana's worlds, Mochi *is* the Agent. In that world Mochi knows very well!",
    )


def _after_the_swap() -> Prediction:
    swapped = worlds.voted().play("swap 1 2")
    return predict(
        "A moment ago Tora knew the whole deal. He is not told what Yuki did. Three hidden tiles "
        f"can lie in {len(mia.deals(swapped.view(None)))} ways. How many does Tora now allow?",
        [1, 3, 4, 6],
        len(mia.deals(swapped.view(_TORA))),
        "One for each of the three pairs that Yuki could swap, and one for a pass. The other deals "
        "move all three tiles, and one swap cannot do that.",
    )


def _story(played: Played) -> str | None:
    script = "; ".join(map(str, played.moves))
    return script if played.state.to_move is None or worlds.check_detective(script) else None


lesson = Lesson(
    Moment(
        "**You are Mochi, the gang's Boss.** Tora has found your fish, so somebody must have told "
        "him. **Vote for the cat that you think is his Agent.**",
        [after(worlds.questioned(), "search east")],
        _turned_up,
        dict.fromkeys((0, 2, 3, 4), "default"),
    ),
    [_mochis_worlds, _about_knowing, _after_the_swap],
    {
        "script": Clicking(
            worlds.check_detective,
            Moment(
                "**You play everybody.** The fish is in the west. Go on until Mochi knows who the "
                "Agent is. The table stops when she does.",
                [after(worlds.voted(), worlds.NEXT_ROUND)],
                _story,
            ),
        )
    },
)

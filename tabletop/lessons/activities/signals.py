"""Signal or stay hidden."""

from fractions import Fraction

from tabletop import mia
from tabletop.lessons import mia_position, predict
from tabletop.lessons.lesson import Lesson
from tabletop.lessons.predictions import Prediction
from tabletop.lessons.topics import signals
from tabletop.table.moment import Moment, Played

_AGENT = 4


def _one_round(played: Played) -> str | None:
    view: mia.View = played.state.view(None)
    if _AGENT not in view.hidden:
        told = "Tora found the fish, but the gang unmasked you."
    elif len(view.hidden) < len(signals.GAME.tiles):
        told = "Tora found the fish, and the gang accused somebody else."
    elif view.smuggled:
        told = "Tora missed the fish."
    else:
        return None
    return f"{told} **How bold should an Agent be?** Try again in another style, or read on."


def _a_nod() -> Prediction:
    odds = signals.channel(0.25)
    on_purpose = odds["signal, all"] + odds["signal, police"]
    by_accident = (odds["fidget, all"] + odds["fidget, police"]) / len(mia.GESTURES)
    places = dict.fromkeys(mia.LOCATIONS, Fraction(1, 4))
    nod = {place: by_accident + on_purpose * (place == "east") for place in places}
    sure = nod["east"] / sum(nod.values())
    return predict(
        "Tora's Agent signals subtly in half of all rounds, and may fidget in the others. Tora "
        "sees him nod, the code for east. How likely is it that the fish is in the east?",
        ["25%", "50%", "67%", "89%", "100%"],
        f"{float(sure):.0%}",
        f"It is {sure}. Fidgets are common, but they are spread over {len(mia.GESTURES)} gestures, "
        "so an accidental *nod* is rare.",
        show=signals.bayes_table(places, nod, "Tora sees a nod. Where is the fish?"),
    )


def _only_kuro() -> Prediction:
    agent, innocent = signals.seen_by_gang(0.5), signals.seen_by_gang(0)
    cats = dict.fromkeys(signals.GAME.names[1:], Fraction(1, 4))
    seen = dict.fromkeys(cats, innocent * (1 - agent) * (1 - innocent) ** 2)
    seen["Kuro"] = agent * (1 - innocent) ** 3
    return predict(
        f"The gang sees a subtle Agent gesture {agent} of the time, and an innocent cat "
        f"{innocent} of the time. Of the four, only Kuro was seen to move. "
        "How likely is he to be the Agent?",
        ["25%", "44%", "67%", "89%"],
        f"{float(seen['Kuro'] / sum(seen.values())):.0%}",
        "He is the prime suspect, and still more likely innocent than not. The fidgets that "
        "trouble Tora are the Agent's cover.",
        show=signals.bayes_table(cats, seen, "Only Kuro moves. Who is the Agent?"),
    )


def _best_response() -> Prediction:
    wins = {style: signals.duel(level, expects=0) for level, style in signals.STYLES.items()}
    return predict(
        "This gang expects a silent Agent. What is his best response?",
        wins,
        max(wins, key=wins.__getitem__),
        "To this gang every gesture is a fidget, so it accuses at random and signals cost nothing. "
        + " ".join(f"{style.capitalize()} wins {float(p):.0%}." for style, p in wins.items()),
    )


def _shifted() -> Prediction:
    places, cats = range(len(mia.LOCATIONS)), signals.GAME.names[1:]
    turns_off = dict(zip(cats, (2, 0, 2, 3), strict=True))  # Kuro alone names the true place
    fits = {cat: Fraction(places.count(turns_off[cat]), len(places)) for cat in cats}
    heard = {cat: fits[cat] / len(places) ** (len(cats) - 1) for cat in cats}
    return predict(
        "The gang knows this trick, but not the shift. It hid the fish in the east, and Kuro is "
        "the only one of the four who says *east*. How likely is he to be the Agent?",
        ["0%", "25%", "44%", "100%"],
        f"{float(heard['Kuro'] / sum(heard.values())):.0%}",
        "Whatever a cat says, just one of the four shifts would have made the Agent say it. That "
        "is one chance in four, the same as for a cat who answers at random.",
        show=signals.bayes_table(
            dict.fromkeys(cats, Fraction(1, len(cats))), heard, "Four answers. Who is the Agent?"
        ),
    )


lesson = Lesson(
    Moment(
        "**You are Hana, the Agent. The fish is in the east, and the code for east is a nod.** "
        "Answer Tora's question with a lie. Then keep still, or nod: subtly or boldly.",
        [mia_position("boss guard counselor agent", "hide east east east east; ask anticlockwise")],
        _one_round,
        dict.fromkeys(range(_AGENT), "default"),
    ),
    [_a_nod, _only_kuro, _best_response, _shifted],
)

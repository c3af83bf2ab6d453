"""Each lesson's moments and predictions, with no notebook round them."""

import random
import re
from importlib import import_module

import pytest

from tabletop.table.moment import MomentSession
from tests.lessons import committed

LESSONS = {
    n: import_module(f"tabletop.lessons.activities.{it}").lesson
    for n, it in committed.TOPICS.items()
}
ANSWERS = {
    4: ["8", "48", "4,000"],
    5: ["about as many", "12", "6", "7"],
    6: ["the Mouse", "100"],
    7: ["36", "4", "2"],
    8: ["2/3", "1/19", "1/9"],
    9: ["G: two-story red flowerbed", "3", "neither of those"],
    10: ["2", "Hana cannot be sure", "4"],
    11: ["89%", "44%", "bold", "25%"],
    12: ["60", "0", "11/16", "3/4"],
    13: ["5/32", "1,600", "5", "4%"],
    14: ["it loses most games", "30"],
    15: ["1/5", "longer"],
    16: ["13", "no fault"],
    17: ["1/3", "1/6"],
}
GIVE_AWAYS = {
    4: r"\b48\b|\b[34],\d\d\d\b",
    5: r"\b96\b|\b6 spots",
    6: r"\d+ pairs,",
    7: r"\b36\b|\b[24] houses(?! could still be home)",
    8: r"2/3|1/19|1/9",
    9: r"1\.31|1\.58",
    10: r"Hana knows that Mochi does not: False|allows 4 of",
    11: r"89%|44%|7/16|25/28",
    12: r"\b60\b|cannot be part of a tie",
    13: r"5/32|15\.\d%|4\.4%|7277|our times the games",
    14: r"may be luck|dreamer.*\d%",
    15: r"\+\d+\.\d turns",
    16: r"\b13\b",
    17: r"(?s)1/6|0\.17|33%(?=.*Solve your own game)",  # that game has thirds of its own
    18: r"1/3|4/3|3 extreme|4 and 0",
    19: r"3/5|2/5|\b67\b",
}
TWO_TILES = "walk plain; step east; flip cross1 0; walk plain; step west; flip cross2 0"


def play(moment, script, attempt=0):
    """What the table says after these moves of the person's, with the bots' in between."""
    session = MomentSession(moment, attempt)
    for move in script.split("; "):
        assert session.ending is None
        session.match.apply(move)
        while not session.ending and not moment.dice and session.match.step():
            pass
    return session.ending


@pytest.mark.parametrize("number", LESSONS)
def test_an_opening_ends_soon_however_it_is_played(number):
    for attempt in range(8):
        session = MomentSession(LESSONS[number].opening, attempt)
        rng, clicks = random.Random(attempt), 0
        while not session.ending:
            if not session.match.step():
                session.match.apply(rng.choice(session.match.state.moves()))
                clicks += 1
        assert 1 <= clicks <= 30


def test_home_can_be_reached_in_the_graph_lesson():
    there = "walk deluxe; step east; step east; step east"
    back = "walk deluxe; step west; step west; step north"
    assert play(LESSONS[5].opening, f"{there}; {back}").startswith("Home!")


@pytest.mark.parametrize(
    "number", [pytest.param(n, marks=pytest.mark.slow) if n in (14, 15) else n for n in LESSONS]
)
def test_predictions_have_their_answers(number):
    assert [ask().answer for ask in LESSONS[number].predictions] == ANSWERS[number]


@pytest.mark.parametrize("number", GIVE_AWAYS)
def test_the_page_gives_no_answer_away(number):
    """What shows with no kernel and no fold open, but for the predictions' own choices."""
    [path] = committed.HOME.glob(f"{number:02}_*.ipynb")
    page = []
    for cell in committed.load(path).cells:
        page.append(cell.source)
        for output in cell.get("outputs", ()):
            data = output.get("data", {})
            if not data.get("text/plain", "").startswith("Prediction"):
                page += [
                    output.get("text", ""),
                    data.get("text/html") or data.get("text/plain", ""),
                ]
    whole = re.sub(r"base64,[\w+/=]+|style=\"[^\"]*\"", "", "\n".join(page))
    in_sight = re.sub(r"(?s)<details.*?</details>", "", whole)
    assert re.findall(GIVE_AWAYS[number], in_sight) == []


@pytest.mark.parametrize(
    ("number", "name", "script", "is_right"),
    [
        (4, "script", f"{TWO_TILES}; forage; draw dog", True),
        (5, "house", "block b2.nw", True),
        (5, "house", "block b1.se", False),
        (5, "roadblock", "block c3.w", True),
        (6, "dog", "dog c3.w from west", True),
        (6, "dog", "dog c3.w from east", False),
        (10, "script", "search west; vote 4; vote 4; vote 4; vote 4", True),
        (12, "night", "; ".join(f"vote {n}" for n in "112233451112223311111111"), True),
        (12, "night", "; ".join(["vote 1"] * 8), False),
    ],
)
def test_an_answer_can_be_played(number, name, script, is_right):
    clicking = LESSONS[number].clicking[name]
    verdict = clicking.check(play(clicking.moment, script))
    assert verdict.status == ("right" if is_right else "wrong"), verdict

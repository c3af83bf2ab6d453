"""Press anything at all, now or late: the table must stay true to its match."""

import random
import re
from html import escape

import pytest

from tabletop import Match, mia
from tests.table.driving import controls, html
from tests.table.tables import GAMES, match_of

MATCHES = {
    "neko alone": lambda: match_of(GAMES["neko"]),
    "neko shared": lambda: match_of(GAMES["neko"], people=(0, 2)),
    "mia alone": lambda: match_of(GAMES["mia"], people=[2]),
    "mia shared": lambda: match_of(GAMES["mia"], people=(0, 1, 3)),
    "mia in person": lambda: Match(mia.Game(5, in_person=True), 1),
}


def use_at_random(control, html, rng):
    """Use a control as a page could. Fields that are typed into are left to other tests."""
    kind = control.attributes.get("type")
    start = (
        html.index(f'data-act="{escape(control.attributes["data-act"])}"') if kind is None else 0
    )
    opened = html[html.rindex("<", 0, start) :] if start else ""
    if kind == "range":
        control.use(str(rng.randint(0, int(control.attributes["max"]))))
    elif kind == "checkbox":
        control.use("checked" not in control.attributes)
    elif opened.startswith("<select"):
        control.use(rng.choice(re.findall('value="(.*?)"', opened.partition("</select>")[0])))
    elif control.label == "Chance's move":
        options = re.findall('<option value="(.*?)"', opened.partition("</select>")[0])
        control.use({"move": rng.choice(options)})
    elif kind == "button" or opened.startswith("<span"):
        control.use()


def monkey(table, seed, presses):
    rng = random.Random(seed)
    for _ in range(presses):
        offered = [c for c in controls(table) if "Download" not in c.label and c.label != "Seed"]
        sections = {}
        for control in offered:
            sections.setdefault(control.attributes["data-act"].rpartition("/")[0], []).append(
                control
            )
        control = rng.choice(rng.choice(list(sections.values())))
        if control.label == "Start the game":
            next(c for c in controls(table) if c.label == "Seed").use(str(seed))
        use_at_random(control, html(table), rng)
        if control.attributes.get("type") == "button" and rng.random() < 0.2:
            control.use()  # a second click, from the page as it was
        assert not table.errors, control.label
        view, match = table.view, table.match
        assert any(match.state_at(n).view(view.seat) == view for n in range(match.length, -1, -1))
        if any(c.label.startswith("I am ") for c in controls(table)):
            assert view.seat is None


@pytest.mark.parametrize("name", MATCHES)
def test_no_order_of_clicks_breaks_the_table(lay, name):
    monkey(lay(MATCHES[name](), autosave=False), seed=1, presses=60)

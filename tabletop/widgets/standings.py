"""League day: the standings as they fill in, large enough for a projector."""

import math
from collections.abc import Callable
from functools import partial

from tabletop.core.markup import Content, Html, button, tag
from tabletop.lab import League, Standing
from tabletop.widgets.page import section

MAX_ROWS = 15


def standings(
    results: League, is_running: bool, picked: str | None, pick: Callable[[str], object]
) -> Content:
    """Each row is a button. One bot is `picked`, and a click on another starts their game."""
    rows = results.standings
    scores = {row.bot: results._score(row.bot) for row in rows}
    values = [each.value for each in scores.values() if not math.isnan(each.value)] or [0]
    low, high = min(0, *values), max(values)

    def row(place: int, standing: Standing) -> Html:
        name, score = standing.bot, scores[standing.bot]
        share = (score.value - low) / (high - low or 1) if standing.seats else 0
        style = ".0%" if score.is_rate else "+.2f"
        span = f"{score.low:{style}} to {score.high:{style}}" if math.isfinite(score.high) else ""
        label = (
            tag("i", place),
            tag("span", name),
            tag("em", f"{standing.forfeits} forfeited") if standing.forfeits else None,
            tag("b", f"{score.value:{style}}" if standing.seats else "–"),
            tag("small", span),
        )
        on, bar = partial(pick, name), f"--share:{share:.0%}"
        return tag("li", button(label, on, key=name, aria_pressed=name == picked, style=bar))

    columns = math.ceil(len(rows) / MAX_ROWS)
    grid = f"--columns:{columns};--rows:{max(math.ceil(len(rows) / columns), 8)}"
    count = f"{len(results.outcomes):,} of {results.planned:,} games"
    if results.interrupted and not is_running:
        count += ", cut short"
    bar = (
        tag("span", results.game.title, cls="tabletop-title"),
        tag("b", count, role="status"),
        tag("span", f"Click a bot to watch it play {picked}. Small figures: 95% intervals."),
        tag("button", "Present", type="button", data_present=True),
    )
    return (
        tag("div", bar, cls="tabletop-bar league-bar"),
        section(
            "rows",
            tag("ol", map(row, range(1, len(rows) + 1), rows), cls="league-rows", style=grid),
        ),
    )

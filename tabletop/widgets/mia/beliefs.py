"""The body of the Beliefs panel: who is the Agent, where is the contraband, and why."""

from collections.abc import Mapping
from typing import Any

from tabletop import mia
from tabletop.art.mia.odds import chances
from tabletop.core.seats import Names
from tabletop.widgets.markup import Content, Html, tag


def beliefs_panel(view: mia.View, names: Names) -> Content:
    if not view.round and view.task == "deal":
        return tag("p", "There is nothing to believe until the tiles have been dealt.")
    agent = _belief(mia.beliefs(view), mia.last_update(view, "agent"), names)
    contraband = _belief(mia.contraband_beliefs(view), mia.last_update(view, "contraband"), names)
    caveat = "These follow from this view alone, if everybody plays as the stated model expects."
    return [tag("div", agent, contraband, cls="mia-beliefs"), tag("p", caveat, cls="tabletop-note")]


def _belief(odds: Mapping[Any, float], update: Any, names: Names) -> Content:
    if not odds:
        return None
    bars = Html(chances(odds, names).svg("max-width:100%;height:auto"))
    if update is None:
        return tag("div", bars, tag("p", "No evidence yet.", cls="tabletop-note"))
    rows = update.rows
    total = sum(row.prior * row.likelihood for row in rows.values())
    steps = {
        "before": [f"{row.prior:.3g}" for row in rows.values()],
        "× likelihood": [f"{row.likelihood:.3g}" for row in rows.values()],
        "= weight": [f"{row.prior * row.likelihood:.3g}" for row in rows.values()],
        f"÷ {total:.3g} = after": [f"{row.posterior:.3g}" for row in rows.values()],
    }
    heads = [key.capitalize() if isinstance(key, str) else names[key] for key in rows]
    table = tag(
        "table",
        tag("caption", tag("b", "Last update: "), update.event.tell(names)),
        tag("tr", tag("td"), [tag("th", step, scope="col") for step in steps]),
        [
            tag("tr", tag("th", head, scope="row"), [tag("td", cell) for cell in cells])
            for head, *cells in zip(heads, *steps.values(), strict=True)
        ],
    )
    return tag("div", bars, table)

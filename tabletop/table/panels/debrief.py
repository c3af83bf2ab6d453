"""The Debrief panel: the truth and the turning points of a finished game."""

from bisect import bisect_right

from tabletop.core import TRUTH
from tabletop.core.markup import Content, Html, button, tag
from tabletop.table.model import TableModel


def debrief(model: TableModel) -> Content:
    session, names = model.session, model.match.names
    if session.viewer.seat is not TRUTH:
        words = "The debrief shows every secret of this game, and the moments that decided it."
        ask = button("Show the truth", lambda: session.look(TRUTH), cls="primary")
        return tag("p", words), ask
    truth = session.match.state.view(TRUTH)
    points = [_point(model, *point) for point in model.area.pane.turning_points(truth, names)]
    has_reasons = any(map(session.match.reason, range(session.match.length)))
    reasons = "The log now gives the bots' reasons too. " if has_reasons else ""
    note = f"{reasons}The seed was {session.match.seed}."
    assumed = model.area.pane.assumed(truth, names)
    return [
        [points and [tag("h3", "Turning points"), tag("ol", points)], tag("p", note)],
        [tag("h3", "What the odds assume"), tag("p", assumed)] if assumed else None,
        [tag("h3", "The truth"), [tag("p", line) for line in truth.describe(names).splitlines()]],
    ]


def _point(model: TableModel, event: int, sentence: str) -> Html:
    def go_there() -> None:
        session, state_at = model.session, model.match.state_at
        stops = session.stops
        session.scrub(bisect_right(stops, event, key=lambda n: len(state_at(n).view(TRUTH).log)))

    show = button("Show", go_there, key=f"{event} {sentence}", aria_label=f"Show: {sentence}")
    return tag("li", tag("div", tag("span", sentence), show, cls="tabletop-event"))

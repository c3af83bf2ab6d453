"""The Debrief panel: a seat's review of a finished game, and each of its moments on the board."""

from functools import partial

from tabletop.core import TRUTH
from tabletop.core.markup import Content, button, tag
from tabletop.table.model import TableModel


def debrief(model: TableModel) -> Content:
    from tabletop.table.review_page import ReviewPage  # the lab, which no game waits for

    session, match = model.session, model.match
    debriefing = session.debriefing
    assert debriefing
    page = ReviewPage(debriefing, match, model.area.pane, session.open_moment)
    if debriefing.moment:
        return page.one_moment()
    seats = [
        button(
            name,
            partial(session.review, seat),
            key=f"seat {seat}",
            aria_label=f"{name}'s review",
            aria_pressed=seat == debriefing.seat,
        )
        for seat, name in enumerate(match.names)
    ]
    has_reasons = any(map(match.reason, range(match.length)))
    reasons = (
        "With every secret shown, the log gives the bots' reasons too. " if has_reasons else ""
    )
    assumed = model.area.pane.assumed(match.state.view(TRUTH), match.names)
    more = [
        tag("p", assumed) if assumed else None,
        tag("p", f"{reasons}The seed was {match.seed}."),
    ]
    truth = button("Show every secret", session.show_the_truth)
    return tag("div", seats, truth, cls="tabletop-row"), page.whole_game(more)

"""The Demos panel: the shelf of demonstrations, and the way in to setting up one's own."""

from functools import partial

from tabletop import games
from tabletop.core import Demo
from tabletop.core.markup import Content, Html, button, tag
from tabletop.core.seats import counted, listing
from tabletop.table.model import TableModel
from tabletop.table.open_session import DemoSession, by_name
from tabletop.table.setting_up.starting import ways_to_start


def shelves(model: TableModel) -> Content:
    here = model.match.game.name
    names = sorted(games.names(kit=False), key=lambda name: name != here)
    return ways_to_start(model), _set_aside(model), [_shelf(model, name) for name in names]


def _shelf(model: TableModel, name: str) -> Content:
    demos, title = games.part(name, "demos")(), games.game_class(name).title
    return [
        tag("h3", f"{title}: ready to show"),
        tag("div", [_card(model, name, demo) for demo in demos], cls="tabletop-shelf"),
    ]


def _card(model: TableModel, name: str, demo: Demo) -> Html:
    session = model.session
    rule = demo.state.game.rules[demo.rule]
    return button(
        [tag("b", demo.title), tag("small", f"{rule.number} {rule.title}")],
        partial(model.demonstrate, demo),
        key=f"{name} {demo.title}",
        aria_label=demo.title,
        title=by_name(demo.words, demo.state.game.names),
        aria_current=isinstance(session, DemoSession) and session.demo is demo,
    )


def _set_aside(model: TableModel) -> Content:
    rows = []
    for number, kept in enumerate(model.set_aside):
        match = kept.match
        moves = len(match.beats) - 1
        when = f"after {counted(moves, 'move')}" if moves else "at its start"
        what = f"{match.game.title}, {when}"
        back = button(
            "Back to it",
            partial(model.go_back_to, kept),
            key=f"aside {number} of {len(model.set_aside)}",
            aria_label=f"Back to {what}",
        )
        words = tag("span", tag("b", what), ": ", listing(match.names))
        rows.append(tag("li", back, words, cls="tabletop-event"))
    return rows and [tag("h3", "Set aside"), tag("ul", reversed(rows), cls="tabletop-saves")]

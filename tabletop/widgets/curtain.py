"""The curtain, behind which the screen changes hands."""

from tabletop.core.markup import Content, Html, button, tag
from tabletop.widgets.controller import Controller
from tabletop.widgets.page import section, static


def curtain(controller: Controller) -> Content:
    session, viewer = controller.session, controller.session.viewer
    if not viewer.curtain_is_down:
        return None
    name, last = viewer.name(viewer.curtain), viewer.last_holder
    back = None
    if session.moderated:
        back = button("Back to the script", lambda: session.hand_to(None))
    elif last not in (None, viewer.curtain):
        back = button(f"Back to {viewer.name(last)}", lambda: session.hand_to(last))
    card = tag(
        "div",
        Html(static("curtain.svg")),
        tag("p", f"Pass to {name}", cls="tabletop-pass"),
        tag("p", "Everyone else, look away."),
        tag("div", button(f"I am {name}", viewer.raise_curtain, cls="primary"), back),
        # The focus stops here, short of the button, so that a second Enter lifts nothing.
        tabindex=-1,
        data_holds_focus=True,
        data_key=viewer.curtain,
    )
    return section("curtain", tag("div", card, cls="tabletop-cloth"), about=viewer.curtain)

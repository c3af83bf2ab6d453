"""Why? buttons, and the rules that they open."""

from functools import lru_cache

from tabletop.core.markup import Content, Html, button, markdown, tag
from tabletop.core.rules import HOUSE_MARK
from tabletop.widgets.session import Session

_MARK = f'<span class="tabletop-house" role="img" aria-label="House ruling:">{HOUSE_MARK}</span>'


@lru_cache(maxsize=128)
def rules_html(text: str) -> Html:
    html = markdown(text).text.replace(HOUSE_MARK, _MARK)
    return Html(html.replace("<pre>", '<pre tabindex="0">'))


def why_button(session: Session, key: str, number: str) -> Html:
    house = session.match.game.rules[number].has_house_ruling
    return button(
        ["Why? ", tag("small", number, HOUSE_MARK * house)],
        lambda: session.toggle_why(key, number),
        key=f"why {key}",
        cls="tabletop-why",
        aria_label=f"Why? Rule {number}{', with a house ruling' * house}",
        aria_expanded=session.why is not None and session.why[0] == key,
    )


def open_rule(session: Session, *keys: str) -> Content:
    """The rule that one of these Why? buttons has opened, if any has."""
    if session.why is None or session.why[0] not in keys:
        return None
    key, number = session.why
    rule = session.match.game.rules[number]
    return tag(
        "div",
        button("Close", lambda: session.toggle_why(key, number), key="close the rule"),
        rules_html(rule.markdown),
        tag(
            "details",
            tag("summary", "The code that plays it"),
            tag("pre", tag("code", rule.source), tabindex=0),
            data_key=number,
        ),
        cls="tabletop-rule tabletop-prose",
        role="note",
        tabindex=0,
        aria_label=f"Rule {number}",
    )

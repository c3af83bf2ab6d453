"""A match as one HTML file: pictures, a log and a slider, with nothing to fetch."""

import json
import re
from html import escape
from importlib import import_module
from importlib.resources import files
from string import Template
from typing import Any

from tabletop.core import Event, Match
from tabletop.replay.story import introduction, moments

MOST_PICTURES = 400
"""A longer game shows every second or third move; its log is always whole."""

_TOKEN = re.compile(r"</g>|<g\b[^>]*>|<text\b.*?</text>|<[^>]*>", re.DOTALL)


def to_html(match: Match[Any], seat: int | None = None) -> str:
    """A page that replays the game. It holds only what the chosen eyes saw.

    Args:
        match: A game, finished or not.
        seat: Whose eyes: None for the audience, a seat, or `TRUTH` for every secret.
    """
    picture_of = import_module("tabletop.art.display").picture_of  # not needed for words
    names, pieces, frames = match.names, _Pieces(), []
    for view in moments(match, seat, MOST_PICTURES):
        svg = picture_of(view, names).svg()
        frames.append([pieces.add(svg), len(view.log), view.prompt(names)])
    data = json.dumps({"pieces": list(pieces.numbers), "frames": frames}, separators=(",", ":"))
    return Template(_resource("page.html")).substitute(
        title=escape(match.game.title),
        introduction=escape(introduction(match, seat)),
        prompt=escape(view.prompt(names)),
        picture=svg,
        log="\n".join(_entry(match, event) for event in view.events),
        data=data.replace("</", r"<\/").replace("<!", r"\u003c!"),  # no name can end the script
        script=_resource("page.js"),
    )


class _Pieces:
    """Pictures in a row differ little, so each shape and each group is stored once, by number."""

    def __init__(self) -> None:
        self.numbers: dict[str | tuple[int, ...], int] = {}

    def add(self, svg: str) -> int:
        open_groups: list[list[int]] = [[]]
        for token in _TOKEN.findall(svg):
            if token.startswith("<g"):
                open_groups.append([])
            open_groups[-1].append(self._number(token))
            if token == "</g>":
                group = self._number(tuple(open_groups.pop()))
                open_groups[-1].append(group)
        return self._number(tuple(open_groups[0]))

    def _number(self, piece: str | tuple[int, ...]) -> int:
        return self.numbers.setdefault(piece, len(self.numbers))


def _entry(match: Match[Any], event: Event) -> str:
    rule = match.game.rules[event.rule]
    title = rule.title + " (★ with a house ruling of ours)" * rule.has_house_ruling
    number = f'<abbr title="{escape(title)}">{rule.number}</abbr>'
    return f"<li>{escape(event.tell(match.names))} {number}</li>"


def _resource(name: str) -> str:
    return files("tabletop.replay").joinpath(name).read_text(encoding="utf-8")

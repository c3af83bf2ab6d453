"""Each lesson on a page or two of paper, for a room with no computers."""

from collections.abc import Callable
from pathlib import Path

from tabletop import neko
from tabletop.art import Picture
from tabletop.art.neko import homes
from tabletop.core.markup import Html, markdown, tag
from tabletop.lessons.topics import brawls, neighbour, town

NAMES = sorted(path.stem for path in Path(__file__).parent.glob("*.md"))

_PICTURES: dict[str, Callable[[], Picture]] = {
    "town": lambda: town.board(graph=True),
    "dog": lambda: brawls.board(brawls.DOG_DRAWN.view(0), dog="b2.c", graph=True),
    "homes": lambda: homes(neko.HOUSES),
    "doors": neighbour.doors,
}
_STYLE = """
@page { margin: 15mm }
body { font: 11pt/1.35 sans-serif; max-width: 180mm; margin: auto; color: #000; background: #fff }
h1 { font-size: 17pt; margin: 5mm 0 3mm }
body, ol { display: flex; flex-direction: column; flex-grow: 1 }
body { min-height: 245mm }
p { margin: 1.5mm 0 }
ol > li { flex-grow: 1; padding-bottom: 9mm; break-inside: avoid }
table { border-collapse: collapse; margin: 3mm auto 3mm 0; break-inside: avoid }
th, td { border: 1px solid; padding: 1.5mm 3mm; min-width: 16mm; height: 5mm }
svg { display: block; margin: 3mm auto; max-width: 100%; max-height: 150mm; height: auto }
"""


def page(lesson: str) -> str:
    """Return a lesson's worksheet as a whole HTML page. `lesson` is its notebook's name, bare."""
    text = Path(__file__).with_name(f"{lesson}.md").read_text(encoding="utf-8")
    body = markdown(text).text
    for name, draw in _PICTURES.items():
        if (place := f"<p>[picture: {name}]</p>") in body:
            body = body.replace(place, draw().styled("print").svg())
    head = [
        tag("meta", charset="utf-8"),
        tag("meta", name="viewport", content="width=device-width"),
        tag("title", text.partition("\n")[0].removeprefix("# ")),
        tag("style", Html(_STYLE)),
    ]
    whole = [tag("head", head), tag("body", tag("p", "Name: " + "_" * 36), Html(body))]
    return f"<!doctype html>\n{tag('html', whole, lang='en').text}\n"

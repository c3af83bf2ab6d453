"""The rules and the API reference, made from the package. Pages are `{address: (origin, text)}`."""

import inspect
import re
from importlib import import_module
from pathlib import Path

from tabletop.core import Rule

PACKAGES = {
    "tabletop": "Matches, states, views, bots and the table",
    "tabletop.neko": "Maigo-Neko: its game, view, moves and beliefs",
    "tabletop.mia": "MeowMeow Mia: its game, view, moves and beliefs",
    "tabletop.files": "Saved games, share codes, autosaves and Gambit's files",
    "tabletop.replay": "A game in words, or as a web page",
    "tabletop.lab": "Leagues, sweeps, the search bot, the solver, reviews and the checker",
    "tabletop.marking": "Marking handed-in lessons",
    "tabletop.kit": "What a game of your own is written with",
    "tabletop.art": "Pictures",
    "tabletop.art.neko": "Pictures of Maigo-Neko",
    "tabletop.art.mia": "Pictures of MeowMeow Mia",
    "tabletop.lessons": "What lessons are written with",
    "tabletop.lessons.building": "Making a lesson's copies",
}
ADAPTERS = {
    "tabletop.adapters.openspiel": "Both games in OpenSpiel",
    "tabletop.adapters.pettingzoo": "Both games in PettingZoo",
}
"""These are read and not imported, so that the site builds without their libraries."""


def rules_pages(root: Path) -> dict[str, tuple[str, str]]:
    """Each rule gets a heading, so that `rules/neko.md#n14` leads to it, and its code, folded."""
    pages = {}
    for game in "neko", "mia":
        origin = f"tabletop/{game}/rules.md"
        text = (root / origin).read_text(encoding="utf-8")
        for rule in import_module(f"tabletop.{game}").rules.values():
            text = text.replace(rule.text, f"{rule.text}\n\n{_folded_code(rule)}", 1)
        text = re.sub(
            r"^\*\*([A-Z]\d+) ?(.*?)[.:]?\*\* *",
            lambda rule: f"\n### {rule[1]} {rule[2]} {{#{rule[1].lower()}}}\n\n",
            text,
            flags=re.MULTILINE,
        )
        pages[f"rules/{game}.md"] = origin, text
    return pages


def _folded_code(rule: Rule) -> str:
    summary = f"<summary>The code that plays {rule.number}</summary>"
    return f'<details markdown="1">\n{summary}\n\n```python\n{rule.source}\n```\n\n</details>'


def api_pages() -> dict[str, tuple[str, str]]:
    """A page for each package, with exactly the names in its `__all__`."""
    every = PACKAGES | ADAPTERS
    rows = "".join(f"| [`{name}`]({name}.md) | {about} |\n" for name, about in every.items())
    texts = {"index": f"# API reference\n\n| package | holds |\n|---|---|\n{rows}"}
    texts |= {name: _api_page(name) for name in PACKAGES}
    bare = "options: {show_root_heading: false, show_if_no_docstring: false}"
    texts |= {name: f"# {name}\n\n::: {name}\n    {bare}\n" for name in ADAPTERS}
    return {f"api/{name}.md": (f"docs/api/{name}.md", text) for name, text in texts.items()}


def _api_page(package: str) -> str:
    module = import_module(package)
    parts = [f"# {package}", (module.__doc__ or "").partition("\n\n")[0]]
    for name in sorted(module.__all__, key=lambda name: _rank(name, getattr(module, name))):
        thing = getattr(module, name)
        if inspect.ismodule(thing) and thing.__name__ in PACKAGES:
            continue
        if package == "tabletop.kit" and getattr(import_module("tabletop"), name, None) is thing:
            parts.append(f"`{name}` is [`tabletop.{name}`](tabletop.md).")
            continue
        # By where it is defined, because some names are imported lazily.
        defined = inspect.isclass(thing) or inspect.isfunction(thing)
        path = f"{thing.__module__}.{thing.__name__}" if defined else f"{package}.{name}"
        parts.append(f"::: {path}\n    options: {{show_root_full_path: false}}")
    return "\n\n".join(parts) + "\n"


def _rank(name: str, thing: object) -> tuple[bool, bool, str]:
    """The main things first; the many moves and events last."""
    is_record = inspect.ismodule(thing) or getattr(thing, "__module__", "").endswith(".moves")
    return name not in ("Game", "Match", "play"), is_record, name.lower()

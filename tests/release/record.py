"""Write down what a release offers, for the tests beside this file to hold later ones to.

python -m tests.release.record FOLDER    in a checkout of the release
"""

import argparse
import dataclasses
import inspect
import json
import sys
from importlib import import_module
from pathlib import Path

import tabletop
from tabletop import Match, cli, files, mia, neko

PACKAGES = """core neko neko.bots neko.moves mia lab files art art.neko art.mia replay widgets
lessons adapters.openspiel adapters.pettingzoo cli"""
MANUAL_ONLY = ["tabletop.adapters.features.features", "tabletop.adapters.features.vector"]
CODES_OF_EACH_GAME = 36


def signature(function):
    """[name, kind, default] for each parameter. A default is its repr, if that is stable."""

    def default(value):
        if value is inspect.Parameter.empty:
            return None
        return "optional" if " at 0x" in repr(value) else repr(value)

    parameters = inspect.signature(function).parameters.values()
    return [[each.name, each.kind.name, default(each.default)] for each in parameters]


def members(kind):
    """The public attributes that our own classes give it."""
    ours = [base for base in kind.__mro__ if base.__module__.startswith("tabletop")]
    names = {name for base in ours for name in (*vars(base), *inspect.get_annotations(base))}
    return sorted(name for name in names if not name.startswith("_"))


def described(thing):
    """A function's signature, a class's with its members', or None for a plain value."""
    if inspect.isfunction(thing) or inspect.ismethod(thing):
        return signature(thing)
    if not inspect.isclass(thing):
        return None
    found = {name: getattr(thing, name, None) for name in members(thing)}
    found["__init__"] = thing.__new__ if issubclass(thing, tuple) else thing.__init__
    return {
        name: signature(member) if inspect.isfunction(member) or inspect.ismethod(member) else None
        for name, member in found.items()
    }


def live_objects():
    """Things that public calls return, whose attributes no class statement shows."""
    match = Match(neko.Game(2), 1)
    view = match.state.view(0)
    return {
        "match": match,
        "neko view": view,
        "neko town": view.town,
        "neko layout": view.town.layout,
        "neko step": view.step,
        "mia view": Match(mia.Game(5), 1).state.view(0),
        "rule": neko.rules["N1"],
        "rulebook": neko.rules,
        "autosaves": files.Autosaves(),
    }


def attributes(thing):
    own = [field.name for field in dataclasses.fields(thing)] if hasattr(thing, "_values") else []
    return sorted({*members(type(thing)), *own, *(n for n in vars(thing) if n[0] != "_")})


def flags():
    """For each subcommand: what each flag and each positional argument takes."""
    [commands] = [a for a in cli._parser()._actions if isinstance(a, argparse._SubParsersAction)]
    return {
        command: {
            flag: [action.nargs, action.default, sorted(action.choices or ())]
            for action in parser._actions
            for flag in action.option_strings or [action.dest]
        }
        for command, parser in commands.choices.items()
    }


def surface():
    names = {}
    for package in ["tabletop", *(f"tabletop.{name}" for name in PACKAGES.split())]:
        module = import_module(package)
        names |= {f"{package}.{name}": getattr(module, name) for name in module.__all__}
    for name, thing in vars(neko.events).items():
        if inspect.isclass(thing) and issubclass(thing, tabletop.Event):
            names[f"tabletop.neko.events.{name}"] = thing
    for path in MANUAL_ONLY:
        module, _, name = path.rpartition(".")
        names[path] = getattr(import_module(module), name)
    return {name: described(thing) for name, thing in sorted(names.items())}


def cells(notebooks):
    """Each notebook's code as students have it. An exercise is [starter, solution]."""

    def code(path):
        found = json.loads(path.read_text(encoding="utf-8"))["cells"]
        return [("".join(c["source"]), c["metadata"]) for c in found if c["cell_type"] == "code"]

    recorded = {}
    for path in sorted(notebooks.glob("*.ipynb")):
        solved = path.parent / "solved" / path.name
        pairs = zip(code(path), code(solved if solved.exists() else path), strict=True)
        recorded[path.stem] = [
            [source, solution] if metadata.get("tags") == ["exercise"] else source
            for (source, metadata), (solution, _) in pairs
        ]
    return recorded


def codes():
    """{share code: [moves, public events]} of random games, which reach the rarer rules."""
    found = {}
    for seed in range(CODES_OF_EACH_GAME):
        layout = list(neko.LAYOUTS)[seed % len(neko.LAYOUTS)]
        for game in (
            neko.Game(2 + seed % 3, layout),
            mia.Game(5 + seed % 6, seed % 4 < 2, seed > 29),
        ):
            match = Match(game, seed, dict.fromkeys(range(game.players), "random")).run(1500)
            found[files.to_code(match)] = [match.length, len(match.state.view(None).log)]
    return found


def main(folder):
    records = {
        "names": surface(),
        "attributes": {name: attributes(thing) for name, thing in live_objects().items()},
        "flags": flags(),
        "notebooks": cells(Path(tabletop.__file__).parents[1] / "notebooks"),
        "codes": codes(),
    }
    for name, record in records.items():
        rows = (f"{json.dumps(key)}: {json.dumps(value)}" for key, value in record.items())
        Path(folder, f"{name}.json").write_text("{\n" + ",\n".join(rows) + "\n}\n", "utf-8")


if __name__ == "__main__":
    main(sys.argv[1])

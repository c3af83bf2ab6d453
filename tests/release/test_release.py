"""What a release offered still works. Each folder here is one release: never rewrite it."""

import inspect
import json
from pathlib import Path
from pkgutil import resolve_name

import nbformat
import pytest

from notebooks import build
from tabletop import files
from tests.release import record

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/names.json"))
POSITIONAL = ("POSITIONAL_ONLY", "POSITIONAL_OR_KEYWORD")


def recorded(kind):
    """Each release's entries of one kind, as pytest's parameters."""
    return [
        pytest.param(key, value, id=f"{release.name}-{key[:50]}", marks=_marks(key))
        for release in RELEASES
        for key, value in json.loads((release / f"{kind}.json").read_bytes()).items()
    ]


def _marks(name):
    return [pytest.mark.extras] if name.startswith("tabletop.adapters.") else []


def broken_calls(then, now):
    """Why a call that fitted the old signature may not fit the new one, or mean the same."""
    by_name = {name: (place, kind, default) for place, (name, kind, default) in enumerate(now)}
    for place, (name, kind, default) in enumerate(then):
        if kind.startswith("VAR_"):
            if kind not in [kind for _, kind, _ in now]:
                yield f"*{name} is gone"
        elif name not in by_name:
            yield f"{name} is gone"
        elif kind in POSITIONAL and by_name[name][:2] not in [
            (place, kind),
            (place, POSITIONAL[1]),
        ]:
            yield f"{name} has moved"
        elif default is not None and by_name[name][2] != default:
            yield f"{name} has another default"
    known = [name for name, _, _ in then]
    for name, kind, default in now:
        if name not in known and default is None and not kind.startswith("VAR_"):
            yield f"{name} is new, and required"


@pytest.mark.parametrize(
    "now", [lambda a: 0, lambda b, a, c=1: 0, lambda a, b, c=2: 0, lambda a, b, c=1, *, d: 0]
)
def test_a_changed_signature_is_noticed(now):
    then = record.signature(lambda a, b, c=1: 0)
    assert list(broken_calls(then, record.signature(now)))
    assert not list(broken_calls(then, record.signature(lambda a, b=0, c=1, d=2: 0)))


@pytest.mark.parametrize(("path", "then"), recorded("names"))
def test_a_public_name_takes_the_same_arguments(path, then):
    module, _, name = path.rpartition(".")
    if extra := {"openspiel": "pyspiel", "pettingzoo": "pettingzoo"}.get(module.split(".")[-1]):
        pytest.importorskip(extra)
    thing = getattr(resolve_name(module), name)
    if isinstance(then, list):
        assert not list(broken_calls(then, record.signature(thing)))
    elif isinstance(then, dict):
        assert inspect.isclass(thing)
        now = record.described(thing)
        for member, signature in then.items():
            assert member in now or hasattr(thing, member), member
            if signature is not None:
                assert not list(broken_calls(signature, now[member])), member


@pytest.mark.parametrize(("name", "then"), recorded("attributes"))
def test_a_returned_object_has_the_same_attributes(name, then):
    thing = record.live_objects()[name]
    assert [attribute for attribute in then if not hasattr(thing, attribute)] == []


@pytest.mark.parametrize(("command", "then"), recorded("flags"))
def test_a_command_takes_the_same_flags(command, then):
    now = record.flags()[command]
    for flag, (count, default, choices) in then.items():
        assert now[flag][:2] == [count, default], flag
        assert set(choices) <= set(now[flag][2]), flag


@pytest.mark.parametrize(("code", "then"), recorded("codes"))
def test_a_share_code_opens_for_good(code, then):
    """A code ranks each move among the legal ones, so this fails if any rule's legality changes."""
    match = files.from_code(code)
    assert [match.length, len(match.state.view(None).log)] == then


@pytest.mark.notebooks
@pytest.mark.parametrize(("name", "cells"), recorded("notebooks"))
def test_a_notebook_that_was_handed_out_runs_and_its_solutions_pass(name, cells):
    sources, remaining = [], iter(cells)
    for cell in remaining:
        if isinstance(cell, str):
            sources.append(cell)
            continue
        (starter, solution), check = cell, next(remaining)
        sources += [starter, check, "assert _.status in ('untried', 'wrong'), _"]
        sources += [solution, check, "assert _.status == 'right', _"]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
    build.run(notebook)
    assert list(build.faults(notebook)) == []

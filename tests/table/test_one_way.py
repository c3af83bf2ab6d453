"""A click goes one way: display → Controller.act → a method of the session → one frame."""

import ast
import asyncio
import math
import re
import sys
from pathlib import Path

import pytest

import tabletop
from tabletop.table.controller import Controller
from tabletop.table.session import Session
from tabletop.table.viewer import Viewer
from tests.table.driving import press
from tests.table.tables import click_a_move, match_of, play_on, until
from tests.table.test_table_at_random import MATCHES, monkey

PACKAGE = Path(tabletop.__file__).parent
TABLE = Path(sys.modules[Session.__module__].__file__).parent


@pytest.fixture
def acts(monkeypatch):
    """For each call of `act`, how many others were under way. The table would catch an assert."""
    depths, under_way, act = [], [], Controller.act

    def counted(self, *arguments, **keywords):
        depths.append(len(under_way))
        under_way.append(self)
        try:
            act(self, *arguments, **keywords)
        finally:
            under_way.pop()

    monkeypatch.setattr(Controller, "act", counted)
    return depths


@pytest.fixture
def setters(monkeypatch):
    """The `self` of each function that has set a field of a session or of its viewer."""
    found = set()

    def noted(self, name, value):
        found.add(type(sys._getframe(1).f_locals.get("self")))
        object.__setattr__(self, name, value)

    for kind in Session, Viewer:
        monkeypatch.setattr(kind, "__setattr__", noted)
    return found


@pytest.mark.parametrize("name", ["neko shared", "mia in person"])
def test_no_click_enters_act_twice_or_changes_the_session_from_outside(lay, acts, setters, name):
    monkey(lay(MATCHES[name](), autosave=False), seed=2, presses=40)
    assert len(acts) > 30 and not any(acts)
    assert setters and all(issubclass(kind, Session | Viewer) for kind in setters)


def test_nor_do_bots_and_cells_enter_act_twice(game, lay, acts):
    async def scene():
        table = lay(match_of(game), speed=math.inf)
        while not any(map(table.match.reason, range(table.match.length))):  # until a bot has moved
            click_a_move(table)
            await until(lambda: table.idle)
        play_on(table.match, 1)
        press(table, "New game", "Start the game")
        await until(lambda: table.idle)

    asyncio.run(scene())
    assert len(acts) > 6 and not any(acts)


def test_a_click_that_moves_is_one_frame(game, lay, monkeypatch):
    table, frames = lay(match_of(game)), []
    press(table, "Hint")
    length = table.match.length
    monkeypatch.setattr(table._controller.page.display, "show", frames.append)
    press(table, "Play it")
    assert table.match.length > length and len(frames) == 1


def test_no_part_of_the_table_imports_the_controller():
    parts = [path for path in TABLE.rglob("*.py") if "jupyter" not in path.relative_to(TABLE).parts]
    assert len(parts) > 30
    importing = re.compile(r"\.controller import|import .*\bcontroller\b")
    assert [path.name for path in parts if importing.search(path.read_text("utf-8"))] == []


def test_no_source_assigns_to_a_sessions_field():
    def targets(node):
        if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store):
            return [node.value]
        is_call = isinstance(node, ast.Call)
        if is_call and "setattr" in map(ast.unparse, [node.func, *node.args[:1]]):
            return node.args
        return []

    found = [
        f"{path.name}:{node.lineno}"
        for path in PACKAGE.rglob("*.py")
        if "session" in (source := path.read_text("utf-8"))
        for node in ast.walk(ast.parse(source))
        for target in targets(node)
        if re.search(r"session(\.viewer)?$", ast.unparse(target))
    ]
    assert found == []

"""Moves, events and steps are remembered by their classes, and must still act as classes."""

import inspect
import pydoc

from tabletop import neko


def test_help_shows_what_a_move_is_made_from():
    assert list(inspect.signature(neko.Deal).parameters) == ["card"]
    assert "Deal(card: str)" in pydoc.plain(pydoc.render_doc(neko.Deal))

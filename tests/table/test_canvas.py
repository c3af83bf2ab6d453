"""What a surface sends to the page. tests/browser checks the pixels that come of it."""

import json

import pytest
from ipycanvas.canvas import COMMANDS

from tabletop.art.scene import Sprite, Text, circle, group
from tabletop.jupyter.canvas import Surface

NAMES = {number: name for name, number in COMMANDS.items()}
BADGE = Sprite(Text(0, 0, "badge"), 60, 20)


@pytest.fixture
def surface(monkeypatch):
    surface = Surface(200, 100)
    surface.frames = []

    def receive(_, buffers):
        commands = json.loads(bytes(buffers[0]))
        surface.frames.append([(NAMES[number], arguments) for number, arguments in commands])

    monkeypatch.setattr(surface._manager, "send", receive)
    load_page(surface)
    yield surface
    surface.close()


def load_page(surface):
    surface.canvas._handle_frontend_event(None, {"event": "client_ready"}, [])


def last(surface, call):
    return [arguments for name, arguments in surface.frames[-1] if name == call]


def lettered(surface):
    return [text for text, *_ in last(surface, "fillText")]


def test_every_frame_names_its_canvas_first(surface):
    for x in (10, 20):
        surface.draw(circle(x, 10, 5, "#ff0000"))
    assert [frame[0][0] for frame in surface.frames] == ["switchCanvas"] * 3


def test_only_what_changed_is_drawn_again(surface):
    surface.draw(group(Text(20, 20, "far"), circle(150, 80, 5, "#ff0000")))
    surface.draw(group(Text(20, 20, "far"), circle(160, 80, 5, "#ff0000")))
    [(x, y, width, height)] = last(surface, "clearRect")
    assert x <= 290 and x + width >= 330 and y <= 150 and y + height >= 170 and width < 60
    assert lettered(surface) == []
    frames = len(surface.frames)
    surface.draw(group(Text(20, 20, "far"), circle(160, 80, 5, "#ff0000")))
    assert len(surface.frames) == frames


def test_a_change_of_order_is_a_change(surface):
    a, b = Text(20, 20, "a"), Text(20, 20, "b")
    surface.draw(group(a, b))
    surface.draw(group(b, a))
    assert lettered(surface) == ["b", "a"]


def test_a_sprite_is_drawn_once_until_the_page_reloads(surface):
    surface.draw(group(BADGE, x=50, y=50))
    assert lettered(surface) == ["badge"]
    surface.draw(group(BADGE, x=60, y=50))
    assert lettered(surface) == [] and len(last(surface, "drawImage")) == 1
    load_page(surface)
    assert lettered(surface) == ["badge"]


def test_a_new_viewer_clears_the_hidden_sprites_too(surface):
    surface.draw(group(BADGE, x=50, y=50))
    surface.draw(group(), viewer=1)
    hidden = surface._hidden
    assert last(surface, "clearRect") == [[0, 0, hidden.width, hidden.height], [0, 0, 400, 200]]


def test_sprites_that_find_no_room_are_still_drawn(surface):
    for _ in range(2):
        surface.draw(group(Sprite(Text(0, 0, str(n)), 400, 400) for n in range(9)))
        assert sorted(lettered(surface)) == list("012345678")


def test_a_frame_that_fails_spoils_no_later_one(surface):
    with pytest.raises(ValueError):
        surface.draw(group(BADGE, x=float("nan")))
    surface.draw(group(BADGE, x=50, y=50))
    assert lettered(surface) == ["badge"]

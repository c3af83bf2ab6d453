"""Scenes on an ipycanvas canvas. All use of ipycanvas's private parts is in this file.

ipycanvas sends every canvas's drawing through one shared manager, which remembers the current
canvas across a page reload, is not safe between threads, and stops for good at the first error.
So each surface has a manager of its own, and each frame is one message that names its canvas.
"""

from collections.abc import Iterable
from itertools import zip_longest
from typing import Any

from ipycanvas import Canvas
from ipycanvas.canvas import COMMANDS, _CanvasManager

from tabletop.art.scene import Node, group
from tabletop.jupyter.canvas_atlas import Atlas
from tabletop.jupyter.canvas_stamps import Area, Call, Stamp, enclosing, stamps, within
from tabletop.jupyter.display import WidgetDisplay
from tabletop.table.page import Frame

DENSITY = 2
"""Pixels to the point, so that the picture is sharp on a dense screen."""
_ATLAS_SIZE = 2048, 1536


class Surface:
    """A canvas that shows one scene, and redraws only the part that changes. It takes no input."""

    def __init__(self, width: float, height: float) -> None:
        self.size = width, height
        self.scene: Node = group()
        self._whole = Area(0, 0, round(width * DENSITY), round(height * DENSITY))
        self._manager = _CanvasManager()
        self._hidden = self._canvas(*_ATLAS_SIZE)
        self.canvas = self._canvas(self._whole.right, self._whole.bottom)
        self._atlas = Atlas(_reference(self._hidden), *_ATLAS_SIZE)
        self._shown: list[Stamp] | None = None
        self._viewer: object = None
        self._has_page = False
        self.canvas.on_client_ready(self.start_afresh)

    def _canvas(self, width: int, height: int) -> Canvas:
        return Canvas(width=width, height=height, _canvas_manager=self._manager)

    def draw(self, scene: Node, viewer: object = None) -> None:
        if viewer != self._viewer:  # the hidden sprites tell what the last viewer was shown
            self._atlas.wipe()
            self._viewer, self._shown = viewer, None
        self.scene = scene
        if self._has_page:
            self._update()

    def start_afresh(self) -> None:
        """Forget what was drawn, for a page that has just loaded and so has blank canvases."""
        self._has_page, self._shown = True, None
        self._atlas.wipe()
        self._update()

    def close(self) -> None:
        self._has_page = False
        for canvas in self.canvas, self._hidden:
            canvas.layout.close()
            canvas.close()
        self._manager.close()

    def _update(self) -> None:
        wanted = list(stamps(self.scene, (DENSITY, 0, 0, DENSITY, 0, 0)))
        area = self._changed_area(wanted)
        if area is None:
            return
        needed = [stamp for stamp in wanted if stamp.area.meets(area)]
        if self._atlas.full:
            self._atlas.wipe()
        copies = [call for stamp in needed for call in self._atlas.copy(stamp)]
        hidden, seen = (("switchCanvas", [_reference(c)]) for c in (self._hidden, self.canvas))
        # Ending on the hidden canvas spares the page a second repaint at the next frame.
        self._send([hidden, *self._atlas.due, seen, *within(area, copies), hidden])
        self._atlas.due, self._shown = [], wanted

    def _changed_area(self, wanted: list[Stamp]) -> Area | None:
        if self._shown is None:
            return self._whole
        changed = set(self._shown) ^ set(wanted)
        before, after = ([s for s in each if s not in changed] for each in (self._shown, wanted))
        changed.update(*(pair for pair in zip_longest(before, after) if pair[0] != pair[1]))
        return enclosing(stamp.area for stamp in changed if stamp) if changed else None

    def _send(self, calls: Iterable[Call]) -> None:
        self._manager._send_custom([_command(*call) for call in calls])


def _reference(canvas: Canvas) -> str:
    return f"IPY_MODEL_{canvas.model_id}"


def _command(name: str, arguments: Any) -> list[Any]:
    if name in Canvas.ATTRS:
        return [COMMANDS["set"], [Canvas.ATTRS[name], *arguments]]
    return [COMMANDS[name], arguments]


class CanvasDisplay(WidgetDisplay):
    """The table's frames in a Jupyter widget, with each picture on a canvas."""

    def __init__(self) -> None:
        self.surfaces: dict[str, Surface] = {}
        super().__init__()

    def _fill_slots(self, frame: Frame) -> tuple[str, dict[str, str]]:
        for key, surface in list(self.surfaces.items()):
            picture = frame.pictures.get(key)
            if picture is None or (picture.width, picture.height) != surface.size:
                self.surfaces.pop(key).close()
        for key, picture in frame.pictures.items():
            if key not in self.surfaces:
                self.surfaces[key] = Surface(picture.width, picture.height)
            self.surfaces[key].draw(picture.scene, frame.viewer)
        return frame.html, {key: each.canvas.model_id for key, each in self.surfaces.items()}

    def _empty_slots(self) -> None:
        while self.surfaces:
            self.surfaces.popitem()[1].close()

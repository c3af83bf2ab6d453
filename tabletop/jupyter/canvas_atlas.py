"""The atlas: a hidden canvas on which each sprite is drawn once, and from then on copied."""

import math

from tabletop.art.scene import Sprite
from tabletop.jupyter.canvas_stamps import Area, Call, Stamp, calls, clip, within

_ZOOMS_PER_DOUBLING = 8
_MARGIN = 2


class Atlas:
    """Keeps track of the hidden canvas, which is filled shelf by shelf.

    Attributes:
        due: What must be drawn on it before the copies handed out so far can be made.
        full: Whether some sprite has found no room.
    """

    def __init__(self, model: str, width: int, height: int) -> None:
        self._model, self._width, self._height = model, width, height
        self.wipe()

    def wipe(self) -> None:
        self.due: list[Call] = [("clearRect", (0, 0, self._width, self._height))]
        self.full = False
        self._slots: dict[tuple[Sprite, float], Area] = {}
        self._shelves: list[Area] = []

    def copy(self, stamp: Stamp) -> list[Call]:
        """Return the calls that draw a stamp. A sprite is copied, if there is room for it here."""
        sprite, (a, b, c, d, _, _), opacity = stamp
        size = max(math.hypot(a, b), math.hypot(c, d))
        if not isinstance(sprite, Sprite) or not size:
            return list(calls(stamp))
        zoom = 2 ** (math.ceil(math.log2(size) * _ZOOMS_PER_DOUBLING) / _ZOOMS_PER_DOUBLING)
        slot = self._slots.get((sprite, zoom)) or self._add(sprite, zoom)
        if slot is None:
            self.full = True
            return list(calls(stamp))
        x, y = (slot.left + slot.right) / 2, (slot.top + slot.bottom) / 2
        # ipycanvas cannot copy part of an image, so all of it is drawn through a window.
        whole = -x / zoom, -y / zoom, self._width / zoom, self._height / zoom
        return [
            ("save", ()),
            ("setTransform", stamp.matrix),
            ("global_alpha", [opacity]),
            *clip((-sprite.width / 2, -sprite.height / 2, sprite.width, sprite.height)),
            ("drawImage", (self._model, *whole)),
            ("restore", ()),
        ]

    def _add(self, sprite: Sprite, zoom: float) -> Area | None:
        width, height = (math.ceil(n * zoom) + 2 * _MARGIN for n in (sprite.width, sprite.height))
        slot = self._room_for(width, height)
        if slot is not None:
            self._slots[sprite, zoom] = slot
            middle = slot.left + width / 2, slot.top + height / 2
            self.due += within(slot, calls(Stamp(sprite, (zoom, 0, 0, zoom, *middle), 1)))
        return slot

    def _room_for(self, width: int, height: int) -> Area | None:
        """Find a free area for a sprite. Each shelf is kept as the area that is left on it."""
        floor = self._shelves[-1].bottom if self._shelves else 0
        new = Area(0, floor, self._width, floor + height)
        for n, shelf in enumerate([*self._shelves, new]):
            left, top, free, tall = shelf.rect
            if width <= free and height <= tall < 1.5 * height and shelf.bottom <= self._height:
                self._shelves[n : n + 1] = [shelf._replace(left=left + width)]
                return Area(left, top, left + width, top + height)
        return None

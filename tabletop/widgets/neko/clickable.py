"""A canvas with real, see-through buttons laid over it.

So one control serves the mouse, a finger, the keyboard and a screen reader, and a click that
comes late is known for what it is.
"""

from collections.abc import Callable, Iterable
from functools import partial

from ipywidgets import Box as Container

from tabletop.art.neko.plan import Box
from tabletop.core.markup import Content, Html, button, tag
from tabletop.widgets.jupyter.canvas import Surface
from tabletop.widgets.jupyter.sheet import Guard, Sheet
from tabletop.widgets.neko.offer import Action, Control


class ClickablePicture:
    def __init__(self, name: str, width: float, height: float, guard: Guard) -> None:
        self.name, self.width, self.height = name, width, height
        self.surface = Surface(width, height, guard)
        self.ground = Sheet(guard, "neko-layer", "neko-ground")
        self.controls = Sheet(guard, "neko-layer", "tabletop-choices")
        self.widget = Container(
            [self.surface.widget, self.ground, self.controls],
            _dom_classes=["neko-stage", f"neko-{name.lower()}"],
        )

    def place(self, box: Box) -> str:
        """CSS that keeps an element over its part of the picture at any size."""
        sides = zip(
            ("left", "top", "width", "height"), box, (self.width, self.height) * 2, strict=True
        )
        return ";".join(f"{side}:{100 * length / whole:.2f}%" for side, length, whole in sides)

    def patch(self, key: str, box: Box, on: Callable[[], object]) -> Html:
        """A part of the picture that answers the pointer alone, as a rule to say "not here"."""
        return tag("span", on=on, key=key, style=self.place(box))

    def offer(
        self,
        about: object,
        controls: Iterable[Control],
        act: Callable[[Action], None],
        after: Callable[[Control], Content] = lambda _: None,
    ) -> None:
        buttons = [
            [
                button(
                    None,
                    partial(act, control.action),
                    aria_label=control.label,
                    title=control.label,
                    aria_pressed=control.pressed,
                    data_key=control.label,
                    style=self.place(control.box),
                ),
                after(control),
            ]
            for control in controls
            if control.box
        ]
        self.controls.draw(tag("div", buttons, role="group", aria_label=self.name), about=about)

    def wipe(self) -> None:
        self.surface.wipe()
        self.ground.clear()
        self.controls.clear()

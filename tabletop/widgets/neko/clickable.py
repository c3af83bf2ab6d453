"""A canvas with real, see-through buttons laid over it.

So one control serves the mouse, a finger, the keyboard and a screen reader, and a click that
comes late is known for what it is.
"""

from collections.abc import Callable, Iterable
from functools import partial

from tabletop.art import Picture
from tabletop.art.neko.plan import Box
from tabletop.art.scene import Node
from tabletop.core.markup import Content, Html, button, tag
from tabletop.widgets.neko.offer import Action, Control
from tabletop.widgets.page import slot


class ClickablePicture:
    def __init__(self, name: str, width: float, height: float) -> None:
        self.name, self.width, self.height = name, width, height

    def place(self, box: Box) -> str:
        """CSS that keeps an element over its part of the picture at any size."""
        sides = zip(
            ("left", "top", "width", "height"), box, (self.width, self.height) * 2, strict=True
        )
        return ";".join(f"{side}:{100 * length / whole:.2f}%" for side, length, whole in sides)

    def patch(self, key: str, box: Box, on: Callable[[], object]) -> Html:
        """A part of the picture that answers the pointer alone, as a rule to say "not here"."""
        return tag("span", on=on, key=key, style=self.place(box))

    def draw(
        self,
        scene: Node,
        controls: Iterable[Control],
        act: Callable[[Action], None],
        patches: Content = None,
        after: Callable[[Control], Content] = lambda _: None,
    ) -> Html:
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
        return tag(
            "div",
            slot(self.name.lower(), Picture(scene, self.width, self.height)),
            tag("div", patches, cls="neko-layer"),
            tag(
                "div",
                buttons,
                role="group",
                aria_label=self.name,
                cls="neko-layer tabletop-choices",
            ),
            cls=f"neko-stage neko-{self.name.lower()}",
        )

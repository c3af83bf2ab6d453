"""Sliders that redraw a picture. With no kernel, the first picture stands in their place."""

import inspect
import logging
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import Any

import ipywidgets

from tabletop.art.display import picture_of
from tabletop.art.palette import RED
from tabletop.art.pictures import Bundle, Picture
from tabletop.core import View
from tabletop.lab.student_code.tracebacks import told
from tabletop.lessons.showing import Drawn, box, bundle_of, html, image

MOST_BUTTONS = 5
_log = logging.getLogger("tabletop.widgets")


class Explorable(ipywidgets.VBox):
    """Controls above the picture that they change. `controls` has them by name."""

    def __init__(self, draw: Callable[..., Drawn], options: Mapping[str, list[Any]]) -> None:
        parameters = inspect.signature(draw).parameters
        defaults = {name: parameter.default for name, parameter in parameters.items()}
        self.controls = {
            name: _control(name, values, defaults.get(name)) for name, values in options.items()
        }
        self._draw, self._options = draw, options
        self._drawn = lru_cache(maxsize=64)(self._drawn_afresh)
        self.screen = ipywidgets.HTML(_markup(self.picture))
        row = ipywidgets.HBox([*self.controls.values()], layout={"flex_flow": "row wrap"})
        super().__init__([row, self.screen], _dom_classes=["tabletop-explorable"])
        for control in self.controls.values():
            control.observe(self._redraw, "index")

    @property
    def picture(self) -> Drawn:
        """The picture for the controls as they stand."""
        return self._drawn(*(control.index for control in self.controls.values()))

    def _drawn_afresh(self, *indices: int) -> Drawn:
        chosen = zip(self._options.items(), indices, strict=True)
        return self._draw(**{name: values[index] for (name, values), index in chosen})

    def _redraw(self, _: object) -> None:
        try:
            self.screen.value = _markup(self.picture)
        except Exception as error:  # or it would show only in the log console
            _log.exception("An explorable could not be drawn.")
            message = box(html(f"This cannot be drawn. {told(error)}"), RED)
            self.screen.value = f'<div class="tabletop-error">{message}</div>'

    def __repr__(self) -> str:
        settings = ", ".join(f"{each.description} {each.label}" for each in self.controls.values())
        return f"Run this cell to change: {settings}.\n{self.picture!r}"

    def _repr_mimebundle_(self, **options: Any) -> Bundle:
        data, metadata = bundle_of(self.picture)
        return {**data, **super()._repr_mimebundle_(**options), "text/plain": repr(self)}, metadata


def explore(draw: Callable[..., Drawn], /, **options: Iterable[Any]) -> Explorable:
    """A control for each keyword, and the picture that `draw` makes of their values.

    Numbers get a slider; anything else gets buttons or a list. Each starts at `draw`'s default.
    """
    listed = {name: list(values) for name, values in options.items()}
    for name, values in listed.items():
        if not values:
            raise ValueError(f"{name} has no values to choose from.")
    return Explorable(draw, listed)


def _control(name: str, values: list[Any], default: object) -> Any:
    labels = [_label(value) for value in values]
    settings = {
        "options": labels,
        "index": values.index(default) if default in values else 0,
        "description": name.replace("_", " "),
        "style": {"description_width": "initial"},
        "layout": {"width": "max-content", "margin": "2px 24px 2px 2px"},
    }
    if all(hasattr(value, "__float__") and not isinstance(value, bool) for value in values):
        slider = ipywidgets.SelectionSlider(**settings)
        slider.layout.width = "380px"
        return slider
    if len(values) > MOST_BUTTONS:
        return ipywidgets.Dropdown(**settings)
    buttons = ipywidgets.ToggleButtons(**settings)
    buttons.style.button_width = "auto"
    return buttons


def _label(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return f"{value:g}" if isinstance(value, float) else str(value)


def _markup(drawn: Drawn) -> str:
    drawn = picture_of(drawn) if isinstance(drawn, View) else drawn
    if isinstance(drawn, Picture):  # SVG is quicker to make than PNG, and sharper
        return drawn.svg(style=f"width:{drawn.width:.0f}px;max-width:100%;height:auto")
    return image(drawn)

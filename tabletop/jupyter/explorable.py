"""Controls above a picture that they redraw."""

import inspect
import logging
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any

import ipywidgets

from tabletop.art.pictures import Bundle
from tabletop.core.markup import Html, tag
from tabletop.jupyter.still import show_with_still

MAX_BUTTONS = 5
_log = logging.getLogger("tabletop.widgets")


class Explorable(ipywidgets.VBox):
    """Controls above the picture that they change. `controls` has them by name.

    Args:
        draw: Takes a value for each option, and gives something that shows itself as a PNG.
        markup: What `draw` gave, as HTML.
        failure: What `draw` raised, as HTML.
    """

    def __init__(
        self,
        draw: Callable[..., Any],
        options: Mapping[str, list[Any]],
        markup: Callable[[Any], Html],
        failure: Callable[[Exception], Html],
    ) -> None:
        parameters = inspect.signature(draw).parameters
        defaults = {name: parameter.default for name, parameter in parameters.items()}
        self.controls = {
            name: _control(name, values, defaults.get(name)) for name, values in options.items()
        }
        self._draw, self._options = draw, options
        self._markup, self._failure = markup, failure
        self._drawn = lru_cache(maxsize=64)(self._drawn_afresh)
        self.screen = ipywidgets.HTML(markup(self.picture).text)
        row = ipywidgets.HBox([*self.controls.values()], layout={"flex_flow": "row wrap"})
        super().__init__([row, self.screen], _dom_classes=["tabletop-explorable"])
        for control in self.controls.values():
            control.observe(self._redraw, "index")

    @property
    def picture(self) -> Any:
        """Return the picture for the controls as they stand."""
        return self._drawn(*(control.index for control in self.controls.values()))

    def _drawn_afresh(self, *indices: int) -> Any:
        chosen = zip(self._options.items(), indices, strict=True)
        return self._draw(**{name: values[index] for (name, values), index in chosen})

    def _redraw(self, _: object) -> None:
        try:
            self.screen.value = self._markup(self.picture).text
        except Exception as error:  # or it would show only in the log console
            _log.exception("An explorable could not be drawn.")
            self.screen.value = tag("div", self._failure(error), cls="tabletop-error").text

    def __repr__(self) -> str:
        settings = ", ".join(f"{each.description} {each.label}" for each in self.controls.values())
        return f"Run this cell to change: {settings}.\n{self.picture!r}"

    def _ipython_display_(self) -> None:
        show_with_still(self, self.picture._repr_mimebundle_(), "use it")

    def _repr_mimebundle_(self, **options: Any) -> Bundle:
        data, metadata = self.picture._repr_mimebundle_()
        return {**data, **super()._repr_mimebundle_(**options), "text/plain": repr(self)}, metadata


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
    if len(values) > MAX_BUTTONS:
        return ipywidgets.Dropdown(**settings)
    buttons = ipywidgets.ToggleButtons(**settings)
    buttons.style.button_width = "auto"
    return buttons


def _label(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return f"{value:g}" if isinstance(value, float) else str(value)

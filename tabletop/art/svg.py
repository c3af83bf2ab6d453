"""A scene as SVG, fit for a file or for use inside HTML: it has no ids, styles or scripts."""

from functools import lru_cache
from html import escape

from tabletop.art.lettering import FAMILY, printable
from tabletop.art.scene import Group, Node, Segment, Shape, Sprite, Text


def to_svg(scene: Node, width: float, height: float, alt: str = "", style: str = "") -> str:
    """A scene as an `<svg>` element. With no `alt`, screen readers pass over it as decoration."""
    label = f'role="img" aria-label="{_quoted(alt)}"' if alt else 'aria-hidden="true"'
    css = f' style="{_quoted(style)}"' if style else ""
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{_n(width)}" height="{_n(height)}" '
        f'viewBox="0 0 {_n(width)} {_n(height)}" {label}{css} font-family="{FAMILY}" '
        f'stroke-linecap="round" stroke-linejoin="round">{element(scene)}</svg>'
    )


def element(node: Node) -> str:
    """The SVG of a part of a scene, for an `<svg>` that sets the font and the round line ends."""
    match node:
        case Shape():
            return _shape(node)
        case Text():
            return _text(node)
        case Group():
            return _group(node)
        case Sprite():
            return _sprite(node)


@lru_cache(maxsize=512)  # tiles and cats are most of every frame
def _sprite(sprite: Sprite) -> str:
    if not sprite.overflows:
        return element(sprite.drawing)
    width, height = sprite.width, sprite.height
    x, y = -width / 2, -height / 2
    frame = f'x="{_n(x)}" y="{_n(y)}" width="{_n(width)}" height="{_n(height)}"'
    return f'<svg {frame} viewBox="{_n(x, y, width, height)}">{element(sprite.drawing)}</svg>'


def _shape(shape: Shape) -> str:
    paint = f'fill="{_quoted(shape.fill or "none")}"'
    if shape.stroke:
        paint += f' stroke="{_quoted(shape.stroke)}" stroke-width="{_n(shape.width)}"'
        if shape.dash:
            paint += f' stroke-dasharray="{_n(*shape.dash)}"'
    return f'<path d="{"".join(map(_segment, shape.outline))}" {paint}/>'


def _segment(segment: Segment) -> str:
    if segment.verb != "E":
        return segment.verb + _n(*segment.numbers)
    x, y, rx, ry = segment.numbers
    half = f"A{_n(rx, ry)} 0 0 1 "
    return f"M{_n(x + rx, y)}{half}{_n(x - rx, y)}{half}{_n(x + rx, y)}Z"


def _text(text: Text) -> str:
    extras = ' font-weight="bold"' if text.bold else ""
    if text.halo:
        extras += (
            f' stroke="{_quoted(text.halo)}" stroke-width="{_n(text.halo_width)}"'
            ' paint-order="stroke"'
        )
    return (
        f'<text x="{_n(text.x)}" y="{_n(text.baseline)}" font-size="{_n(text.size)}" '
        f'fill="{_quoted(text.fill)}" text-anchor="{_quoted(text.anchor)}"{extras} '
        f'xml:space="preserve">{_quoted(text.text)}</text>'
    )


def _group(group: Group) -> str:
    """The SVG of a group. It is cached on the group, which never changes and is often redrawn."""
    kept: dict[str, str] = vars(group)
    if "svg" not in kept:
        kept["svg"] = _written_group(group)
    return kept["svg"]


def _written_group(group: Group) -> str:
    inside = "".join(map(element, group.children))
    steps = []
    if group.x or group.y:
        steps.append(f"translate({_n(group.x, group.y)})")
    if group.rotate:
        steps.append(f"rotate({_n(group.rotate)})")
    if group.scale != 1 or group.stretch != 1:
        steps.append(f"scale({group.scale * group.stretch:.4g} {group.scale:.4g})")
    attributes = f' transform="{" ".join(steps)}"' if steps else ""
    if group.opacity != 1:
        attributes += f' opacity="{_n(group.opacity)}"'
    return f"<g{attributes}>{inside}</g>" if attributes else inside


def _n(*numbers: float) -> str:
    return " ".join(f"{round(number, 2) + 0:g}" for number in numbers)


def _quoted(text: str) -> str:
    return escape(printable(text))

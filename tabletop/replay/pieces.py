"""Pictures in a row differ little, so each shape and each group is spelt and stored once."""

from dataclasses import replace

from tabletop.art import Picture
from tabletop.art.scene import Group, Node, Sprite
from tabletop.art.svg import element

_NOTHING = Group(())


class Pieces:
    """A numbered piece is SVG text, or the numbers of the pieces that it is made of."""

    def __init__(self) -> None:
        self.numbers: dict[str | tuple[int, ...], int] = {}
        self._known: dict[Node, int] = {}
        self._openings: dict[Group, str] = {}

    def add(self, picture: Picture) -> int:
        """The number of the piece that spells `picture.svg()`."""
        opening = replace(picture, scene=_NOTHING).svg().removesuffix("</svg>")
        return self._joined(opening, (picture.scene,), "</svg>")

    def _node(self, node: Node) -> int:
        if isinstance(node, Group):
            bare = replace(node, children=())
            if bare not in self._openings:
                self._openings[bare] = element(bare).removesuffix("</g>")
            opening = self._openings[bare]
            return self._joined(opening, node.children, "</g>" if opening else "")
        number = self._known.get(node)
        if number is None:
            if isinstance(node, Sprite):
                number = self._node(node.drawing)
            else:
                number = self._number(element(node))
            self._known[node] = number
        return number

    def _joined(self, opening: str, nodes: tuple[Node, ...], closing: str) -> int:
        return self._number((self._number(opening), *map(self._node, nodes), self._number(closing)))

    def _number(self, piece: str | tuple[int, ...]) -> int:
        return self.numbers.setdefault(piece, len(self.numbers))

"""The Tree panel: where the game stands or might stand, what could come next, and why."""

from functools import partial

from tabletop import kit
from tabletop.art.trees import faults_of, of_state, views_so_far
from tabletop.art.trees.drawing import Drawing, Target
from tabletop.art.trees.folding import MAX_DEPTH, Tree
from tabletop.art.trees.knowing import tree_from, whole_tree
from tabletop.art.trees.labels import SIZE
from tabletop.art.trees.layout import Room
from tabletop.art.trees.nodes import Node
from tabletop.art.trees.working_back import WorkingBack
from tabletop.core import TRUTH, View
from tabletop.core.markup import Content, Html, button, tag
from tabletop.core.seats import as_seen_by
from tabletop.table.model import TableModel
from tabletop.table.page import section

_WIDE = Room(720, 320, label=260)
_BESIDE_A_BOARD = Room(560, 160, row=24, label=230)
_NARROW = Room(320, 0, row=52, label=130)  # a row is then as high as a finger needs


class TreePanel:
    """One session's tree. It is made afresh for each view, and remembers what has been opened."""

    def __init__(self, model: TableModel) -> None:
        self._model = model
        self._for: tuple[View, str] | None = None
        self._tree: Tree | None = None
        self._working: WorkingBack | None = None
        self._clicked: Node | None = None
        self._refusal = ""
        game = model.match.game
        self._faults = faults_of(game) if isinstance(game, kit.Game) else []

    def draw(self) -> Content:
        try:
            return self._body(self._current())
        except kit.FaultyGame as fault:
            self._for = self._working = None
            return tag("p", f"This tree cannot be drawn. {fault}", cls="tabletop-problem")

    def _current(self) -> Tree:
        """Return the tree of the view on show. It stands still while it is being worked back."""
        wanted = self._model.session.view, self._model.shape
        if self._working and self._for and self._for[0].seat == wanted[0].seat:
            return self._working.tree
        if self._tree is None or self._for != wanted:
            self._tree, self._for = self._planted(wanted[0]), wanted
            self._working, self._clicked, self._refusal = None, None, ""
        return self._tree

    def _planted(self, view: View) -> Tree:
        session, is_phone = self._model.session, self._model.shape == "phone"
        match = session.match
        earlier = views_so_far(match, session.at, view.seat)
        tree = whole_tree(view, match.names, earlier)
        if tree and not (is_phone and len(tree.opened) > 7):
            return tree
        if view.seat is TRUTH:
            tree = of_state(session.state, match.names)
            tree.here = [tree.root]
        else:
            tree = tree_from(view, match.names, earlier)
        depth, tips = (3, 18) if isinstance(view.game, kit.Game) else (2, 9)
        tree.open_some(1 if is_phone else depth, 18 if is_phone else tips)
        return tree

    def _body(self, tree: Tree) -> Html:
        working, room = self._working, _NARROW
        if self._model.shape == "wide":
            room = _WIDE if isinstance(tree.game, kit.Game) else _BESIDE_A_BOARD
        drawing = Drawing(tree, working.marks() if working else None, room, titled=False)
        notes = [tag("p", note, cls="tabletop-note") for note in (*self._faults, *tree.notes)]
        return section(
            "tree",
            self._steps(working) if working else self._heading(tree),
            tag("div", self._branches(tree, drawing), notes, cls="tabletop-sheet", tabindex=0),
            about=tree,
        )

    def _heading(self, tree: Tree) -> Html:
        seen = as_seen_by(self._model.session.viewer.seat, tree.names)
        words = self._refusal or f"{seen[0].upper()}{seen[1:]}. Click a branch to open or fold it."
        may_solve = isinstance(tree.game, kit.Game) and tree.opened and not self._faults
        is_open = may_solve and len(tree.root.worlds) == 1 and not tree.information_sets()
        solve = button("Work backwards", partial(self._work_back, tree)) if is_open else None
        return tag("div", tag("p", words, role="status"), solve, cls="tabletop-row")

    def _steps(self, working: WorkingBack) -> Html:
        return tag(
            "div",
            tag("p", working.sentence(), role="status"),
            button("Back", working.step_back, aria_disabled=not working.done, data_clicker="back"),
            button(
                "Next node",
                working.step_on,
                aria_disabled=not working.waiting,
                data_clicker="on",
                cls="primary",
            ),
            button("Done", self._stop),
            cls="tabletop-row tabletop-working",
        )

    def _branches(self, tree: Tree, drawing: Drawing) -> Html:
        """Return the picture, with an unseen button over each branch that can open or fold."""
        picture = drawing.picture
        numbers = {target: n for n, target in enumerate(drawing.targets)}
        in_view = self._clicked if self._clicked and not self._working else [*tree.here, None][0]

        def over(target: Target) -> Content:
            node, (x, y, width, height) = target.node, target.box
            across, down = 100 / picture.width, 100 / picture.height
            place = (
                f"left:{x * across:.2f}%;top:{y * down:.2f}%;"
                f"width:{width * across:.2f}%;height:{height * down:.2f}%"
            )
            path = (
                "; ".join(filter(None, (it.label(tree.names) for it in node.line))) or "the start"
            )
            key = "-".join(str(it.before.children.index(it)) for it in node.line if it.before)
            if target.more:
                label, widen = f"More after {path}", partial(self._click, tree, target)
                return button(None, widen, key=f"more {key}", aria_label=label, style=place)
            mark = f"{numbers[target]} {len(self._model.session.view.log)} {path}"
            return [
                tag("span", style=place, data_in_view=mark) if node is in_view else None,
                button(
                    None,
                    partial(self._click, tree, target),
                    key=f"node {key}",
                    aria_label=f"After {path}",
                    aria_expanded=node in tree.opened,
                    style=place,
                )
                if node.children and node.before and node.length < MAX_DEPTH
                else None,
            ]

        size = f"--across:{picture.width / SIZE:.2f};--down:{picture.height / SIZE:.2f}"
        return tag("div", Html(picture.svg()), map(over, drawing.targets), style=size)

    def _click(self, tree: Tree, target: Target) -> None:
        (tree.widen if target.more else tree.toggle)(target.node)
        self._clicked = target.node

    def _work_back(self, tree: Tree) -> None:
        from tabletop.lab.solver.induction import backward_induction  # slow to import

        try:
            solution = backward_induction(tree.game)
        except (kit.GameTooLarge, kit.FaultyGame) as refusal:
            self._refusal = str(refusal)
            return
        if solution is None:
            self._refusal = "Working backwards needs a game in which nothing is hidden."
        else:
            self._working = WorkingBack(tree, solution)

    def _stop(self) -> None:
        self._working = self._for = None

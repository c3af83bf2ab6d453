"""The Maigo-Neko board: it draws a view, and turns clicks into moves."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from importlib.resources import files

from tabletop.art.neko import marks
from tabletop.art.neko.film import Film
from tabletop.art.neko.plan import plan_for
from tabletop.art.neko.seats import Mat, glow, moods, seats
from tabletop.art.neko.town import cats, construction, paper, tiles, visited_houses
from tabletop.art.pictures import Picture
from tabletop.art.scene import Node, group
from tabletop.core.markup import Content, Html, button, join, tag
from tabletop.core.seats import Names
from tabletop.neko.board.compass import GATES, Spot, place_of
from tabletop.neko.board.layout import read_layout
from tabletop.neko.board.town import Town
from tabletop.neko.game import Game
from tabletop.neko.view import View
from tabletop.widgets.neko.beliefs import BeliefsPanel
from tabletop.widgets.neko.clickable import ClickablePicture
from tabletop.widgets.neko.decisions import offer_for
from tabletop.widgets.neko.editor import TownEditor
from tabletop.widgets.neko.offer import Action, Control, Draft, Offer, Refusal
from tabletop.widgets.neko.offer_builder import OfferBuilder
from tabletop.widgets.neko.review import turning_points
from tabletop.widgets.page import section
from tabletop.widgets.pane import Editor, Host, Pane


class NekoPane(Pane[View]):
    css = files(__package__).joinpath("neko.css").read_text(encoding="utf-8")

    def __init__(self, game: Game, host: Host) -> None:
        super().__init__(game, host)
        plan = plan_for(read_layout(game.layout))
        self._map, self._mat = plan.town, Mat(plan, game.players)
        self._town = ClickablePicture("Town", self._map.width, self._map.height)
        self._cards = ClickablePicture("Cards", self._mat.width, self._mat.height)
        self._graph = False
        self._beliefs = BeliefsPanel()
        self._ground: tuple[Town, Html] | None = None
        self.blank()

    def blank(self) -> None:
        super().blank()
        self._draft, self._offer = Draft(), Offer()
        self._film: tuple[Node, Node] | None = None  # the town and the cards, in mid-animation

    def show(self, view: View, names: Names, live: bool) -> None:
        super().show(view, names, live)
        self._film = None

    def animate(self, before: View, after: View, names: Names) -> Iterator[float]:
        """As the film starts, the controls go and the cards are paid, but no ending is told."""
        meanwhile = replace(
            after, turns=before.turns, winners=before.winners, disclosed=before.disclosed,
            homes=before.homes,
        )  # fmt: skip
        film, cards = Film(self._map, before, self._graph), seats(self._mat, meanwhile, names)
        self.blank()
        for event in after.log.since(len(before.log)):
            for frame in film.frames(event):
                self._film = frame.scene, cards
                yield frame.seconds

    def beliefs(self, view: View, names: Names) -> Content:
        return self._beliefs.body(view, names)

    def turning_points(self, truth: View, names: Names) -> Sequence[tuple[int, str]]:
        return turning_points(truth, names)

    def editors(self) -> Mapping[str, Editor]:
        return {"layout": TownEditor(self.game.options["layout"])}

    def draw(self) -> Content:
        view, patches = self.view, None
        if view is not None:
            asked = self.live and bool(view.moves)
            draft = self._draft if asked else Draft()
            builder = OfferBuilder(view, self.names, draft, self._mat)
            self._offer = offer_for(builder) if asked else Offer()
            hand = seats(self._mat, view, self.names, draft.cards)
            town: Node = self._town_scene(view)
            cards: Node = group(hand, map(glow, self._offer.frames))
            patches = self._patches(view.town)
        elif self._film:
            town, cards = self._film
        else:
            return None
        offer, about = self._offer, (view, self.live)
        graph = button("Graph", self._toggle_graph, aria_pressed=self._graph)
        side = [
            section("cards", self._cards.draw(cards, offer.mat, self._act), about=about),
            section("row", self._row(), about=about),
            tag("div", graph, cls="neko-switch"),
        ]
        board = self._town.draw(town, offer.town, self._act, patches, self._traced)
        # The cards come first for the keyboard, as they do in a move. CSS puts the town first.
        return tag(
            "div",
            tag("div", side, cls="neko-side"),
            section("town", board, about=about),
            cls="neko neko-beside" if self._mat.plan.beside else "neko neko-below",
        )

    def _toggle_graph(self) -> None:
        self._graph = not self._graph

    def _town_scene(self, view: View) -> Node:
        map_, town, offer = self._map, view.town, self._offer
        return group(
            paper(map_.width, map_.height),
            tiles(map_, town),
            visited_houses(map_, town, view.cats, view.piece),
            marks.overlay(map_, town, view.piece) if self._graph else None,
            offer.under_cats,
            construction(map_, town, view.piece),
            cats(map_, town, view.cats, moods(view)),
            [marks.stars(map_, view.cats[seat]) for seat in sorted(view.winners)],
            offer.over_cats,
        )

    def _row(self) -> Html:
        buttons = [
            button(
                control.caption or control.label,
                partial(self._act, control.action),
                aria_label=control.label,
                data_key=control.label,
                cls="primary" if control.primary else None,
            )
            for control in self._offer.row
        ]
        return tag(
            "div",
            tag("p", self._offer.hint, title=self._offer.hint, aria_live="polite"),
            tag("div", buttons, role="group", aria_label="Moves"),
            cls="neko-row tabletop-choices",
        )

    def _traced(self, control: Control) -> Content:
        if control.route is None:
            return None
        trail = marks.trail(self._map, control.route.spots, marks.GLOW)
        return Html(Picture(trail, self._map.width, self._map.height).svg())

    def _patches(self, town: Town) -> Html:
        """A patch for every face-up spot and every face-down tile. They change only at a flip."""
        if self._ground is None or self._ground[0] is not town:
            boxes = {spot: self._map.spot_box(spot) for spot in town.spots} | {
                f"{place}.c": self._map.tile_box(place)
                for place in town.layout.places
                if not town.is_face_up(place)
            }
            patches = (
                self._town.patch(s, box, partial(self._point_at, s)) for s, box in boxes.items()
            )
            self._ground = town, join(patches)
        return self._ground[1]

    def _point_at(self, spot: Spot) -> None:
        """A click on the town that met no button. Any part of a face-down tile means its gate."""
        view, offer = self.view, self._offer
        if view is None:
            return
        meant = [spot]
        if not view.town.is_face_up(place_of(spot)):
            meant = [f"{place_of(spot)}.{gate}" for gate in GATES.values()]
        controls = [control for control in offer.town if control.spot in meant]
        if len(controls) == 1:
            self._act(controls[0].action)
        elif controls:
            self.host.refuse("More than one gate of that tile is in reach: click a ring.", "N5")
        elif offer.elsewhere:
            self._act(offer.elsewhere(spot))
        else:
            why = offer.hint or view.prompt(self.names)
            self.host.refuse(f"That is no move just now. {why}", view.rule)

    def _act(self, action: Action) -> None:
        if self.view is None:
            return
        if isinstance(action, Draft):
            self._draft = action
        elif isinstance(action, Refusal):
            self.host.refuse(*action)
        else:
            self.host.play(self.view, *action)

"""The Maigo-Neko board: it draws a view, and turns clicks into moves."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from importlib.resources import files

from ipywidgets import Box as Container

from tabletop import core
from tabletop.art.neko import marks
from tabletop.art.neko.film import Film
from tabletop.art.neko.plan import plan_for
from tabletop.art.neko.seats import Mat, glow, moods, seats
from tabletop.art.neko.town import cats, construction, paper, tiles, visited_houses
from tabletop.art.pictures import Picture
from tabletop.art.scene import group
from tabletop.core.markup import Content, Html, button, join, tag
from tabletop.core.seats import Names
from tabletop.neko.board.compass import GATES, Spot, place_of
from tabletop.neko.board.layout import read_layout
from tabletop.neko.board.town import Town
from tabletop.neko.game import Game
from tabletop.neko.view import View
from tabletop.widgets.jupyter.sheet import Guard, Sheet
from tabletop.widgets.neko.beliefs import BeliefsPanel
from tabletop.widgets.neko.clickable import ClickablePicture
from tabletop.widgets.neko.decisions import offer_for
from tabletop.widgets.neko.editor import TownEditor
from tabletop.widgets.neko.offer import Action, Control, Draft, Offer, Refusal
from tabletop.widgets.neko.offer_builder import OfferBuilder
from tabletop.widgets.neko.review import turning_points
from tabletop.widgets.pane import Editor, Host, Pane


class NekoPane(Pane[View]):
    css = files(__package__).joinpath("neko.css").read_text(encoding="utf-8")

    def __init__(self, game: Game, host: Host) -> None:
        super().__init__(game, host)
        plan = plan_for(read_layout(game.layout))
        self._map, self._mat = plan.town, Mat(plan, game.players)
        self.town = ClickablePicture("Town", self._map.width, self._map.height, host.guard)
        self.cards = ClickablePicture("Cards", self._mat.width, self._mat.height, host.guard)
        self.row = Sheet(host.guard, "neko-row", "tabletop-choices")
        self.switch = Sheet(host.guard, "neko-switch")
        side = Container([self.cards.widget, self.row, self.switch], _dom_classes=["neko-side"])
        # The cards come first for the keyboard, as they do in a move. CSS puts the town first.
        self.widget = Container(
            [side, self.town.widget],
            _dom_classes=["neko", "neko-beside" if plan.beside else "neko-below"],
        )
        self._forget()
        self._set_graph(False)

    def _set_graph(self, on: bool) -> None:
        self._graph = on
        self.switch.draw(button("Graph", lambda: self._set_graph(not on), aria_pressed=on))
        if self._view is not None:
            self._draw(self._view)

    def _forget(self) -> None:
        self._view: View | None = None
        self._names: Names = ()
        self._live = False
        self._draft, self._offer, self._beliefs = Draft(), Offer(), BeliefsPanel()
        self._ground: tuple[Town, Html] | None = None

    def blank(self) -> None:
        self._forget()
        self.town.wipe()
        self.cards.wipe()
        self.row.clear()

    def show(self, view: View, names: Names, live: bool) -> None:
        if view != self._view:
            self._draft = Draft()
        self._view, self._names, self._live = view, names, live
        self._draw(view)

    async def animate(self, before: View, after: View, names: Names) -> None:
        film = Film(self._map, before, self._graph)
        for event in after.log.since(len(before.log)):
            for frame in film.frames(event):
                self.town.surface.draw(frame.scene)
                if self._view is not None:
                    self._clear_the_way(before, after, names)
                await self.host.wait(frame.seconds)

    def _clear_the_way(self, before: View, after: View, names: Names) -> None:
        """As the film starts, the controls go and the cards are paid, but no ending is told."""
        self._view, self._offer = None, Offer()
        meanwhile = replace(
            after, turns=before.turns, winners=before.winners, disclosed=before.disclosed,
            homes=before.homes,
        )  # fmt: skip
        self.cards.surface.draw(seats(self._mat, meanwhile, names))
        self._draw_controls(None)

    def beliefs(self, view: View, names: Names) -> Content:
        return self._beliefs.body(view, names)

    def turning_points(self, truth: View, names: Names) -> Sequence[tuple[int, str]]:
        return turning_points(truth, names)

    @classmethod
    def editors(cls, game: core.Game[View], guard: Guard) -> Mapping[str, Editor]:
        assert isinstance(game, Game)
        return {"layout": TownEditor(game.layout, guard)}

    def close(self) -> None:
        self.town.surface.close()
        self.cards.surface.close()
        super().close()

    def _draw(self, view: View) -> None:
        map_, town, asked = self._map, view.town, self._live and bool(view.moves)
        draft = self._draft if asked else Draft()
        offer = offer_for(OfferBuilder(view, self._names, draft, self._mat)) if asked else Offer()
        self._offer = offer
        self.cards.surface.draw(
            group(seats(self._mat, view, self._names, draft.cards), map(glow, offer.frames))
        )
        self.town.surface.draw(
            group(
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
        )
        self._draw_controls((view, self._live))
        self.town.ground.draw(self._patches(town), about=(view, self._live))

    def _draw_controls(self, about: object) -> None:
        offer = self._offer
        self.cards.offer(about, offer.mat, self._act)
        self.town.offer(about, offer.town, self._act, self._traced)
        buttons = [
            button(
                control.caption or control.label,
                partial(self._act, control.action),
                aria_label=control.label,
                data_key=control.label,
                cls="primary" if control.primary else None,
            )
            for control in offer.row
        ]
        self.row.draw(
            tag("p", offer.hint, title=offer.hint, aria_live="polite"),
            tag("div", buttons, role="group", aria_label="Moves"),
            about=about,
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
                self.town.patch(s, box, partial(self._point_at, s)) for s, box in boxes.items()
            )
            self._ground = town, join(patches)
        return self._ground[1]

    def _point_at(self, spot: Spot) -> None:
        """A click on the town that met no button. Any part of a face-down tile means its gate."""
        view, offer = self._view, self._offer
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
            why = offer.hint or view.prompt(self._names)
            self.host.refuse(f"That is no move just now. {why}", view.rule)

    def _act(self, action: Action) -> None:
        if self._view is None:
            return
        if isinstance(action, Draft):
            self._draft = action
            self._draw(self._view)
        elif isinstance(action, Refusal):
            self.host.refuse(*action)
        else:
            self.host.play(self._view, *action)

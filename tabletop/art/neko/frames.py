"""Maigo-Neko in frames: where one step of play ends, and a close-up of it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any

from tabletop.art import palette
from tabletop.art.frames import FRAME_WIDTH, Frame
from tabletop.art.lettering import short_names, text_width
from tabletop.art.neko.cards import HOUSE_CARD_WIDTH, card_back, house_card, small_card
from tabletop.art.neko.figures import cat_head
from tabletop.art.neko.plan import plan_for
from tabletop.art.neko.still import picture
from tabletop.art.pictures import Picture
from tabletop.art.scene import Nodes, Text, group, rect
from tabletop.core.events import Event
from tabletop.core.seats import Names
from tabletop.neko import events
from tabletop.neko.board.compass import Spot, place_at, place_of
from tabletop.neko.board.houses import FEATURES
from tabletop.neko.fights import Chasing, Showing
from tabletop.neko.reasoning.preview import Route
from tabletop.neko.travel import Flipping, Running, Walking
from tabletop.neko.turn import Turn
from tabletop.neko.view import View

PRINT_KEY = "Cats wear their seat's number. Roofs are Y for yellow, B for blue and R for red."

_PLATE, _NARROWEST, _HOUSE_CARD = 50, 400, 1.08
_SMALLEST_TILES = 0.8


def ends_frame(before: View, view: View) -> bool:
    """Whether a frame ends at this view: after a turn, at a run's fork, or at a fight."""
    if isinstance(view.step, Showing):
        return view.step.seat == view.step.fight.visitor
    return isinstance(view.step, Turn | Running | Chasing)


def frames(views: Sequence[View], names: Names) -> list[Frame]:
    """A frame for each view. All show one block of tiles: that on which anything happens."""
    crop = _scene_of_action(views)
    width = max(FRAME_WIDTH, _least_width(views[0], crop))
    return [
        frame(before, view, names, crop, width) for before, view in pairwise([views[0], *views])
    ]


def frame(
    before: View,
    view: View,
    names: Names,
    crop: str | None = None,
    width: float | None = None,
    highlight: Iterable[Spot] = (),
) -> Frame:
    """The frame of a view, with the paths, the dog and the fights since the view `before`."""
    news = view.log.since(len(before.log))
    dogs = [event.spot for event in news if isinstance(event, events.DogCame)]
    fought = tuple(event for event in news if isinstance(event, events.FightBegan | events.Fought))
    fights = [event.spot for event in fought if isinstance(event, events.FightBegan)]
    if isinstance(before.step, Showing):
        fights.insert(0, before.cats[before.step.fight.host])
    marks = {"paths": traced(news), "dog": dogs[-1] if dogs else None, "fights": fights}
    drawn = close_up(_on_known_ground(view), crop, names, width, highlight=highlight, **marks)
    under_way = isinstance(view.step, Walking | Running | Flipping)
    return Frame(drawn, "Fight" if fights else "", fought, under_way)


def _on_known_ground(view: View) -> View:
    """The view with any cat on a face-down tile a step back, as it has no spot to stand on."""
    cats = list(view.cats)
    for seat, spot in enumerate(cats):
        if spot in view.town.frontier:
            moves = (event for event in reversed(view.log) if isinstance(event, events.Moved))
            cats[seat] = next((move.start for move in moves if move.seat == seat), spot)
    return replace(view, cats=tuple(cats))


def traced(news: Sequence[Event]) -> list[Route]:
    """The cats' movements among these events, with each unbroken stretch as one route."""
    routes: list[Route] = []
    for event in news:
        if not isinstance(event, events.Moved):
            continue
        last = routes[-1] if routes else None
        if (
            last
            and (last.cat, last.end) == (event.seat, event.start)
            and event.end != last.spots[-2]
        ):
            routes[-1] = last._replace(spots=(*last.spots, event.end))
        else:
            routes.append(Route(event.seat, (event.start, event.end)))
    return routes


def _scene_of_action(views: Sequence[View]) -> str | None:
    """The `crop` that holds each cat that acts and each spot in the events, or None for all."""
    spots = [views[0].cats[views[0].turn], *(views[-1].cats[s] for s in views[-1].winners)]
    for before, view in pairwise(views):
        spots.append(before.cats[before.turn])
        for event in view.log.since(len(before.log)):
            match event:
                case events.Moved(_, start, end):
                    spots += start, end
                case events.DogCame(_, spot) | events.Blocked(_, str(spot)):
                    spots.append(spot)
    places = views[0].town.layout.places
    xs, ys = zip(*(places[place_of(spot)] for spot in spots), strict=True)
    wide = [(min(xs), max(xs))]
    if min(xs) == max(xs):  # one tile alone does not show where its streets lead
        x, face_up = xs[0], views[-1].town.tiles
        sides = sorted((x + 1, x - 1), key=lambda side: place_at(side, ys[0]) not in face_up)
        wide = [*((x, side) for side in sides), *wide]
    for left, right in wide:
        for top, low in (min(ys), max(ys)), (max(ys), min(ys)):
            if (left, top) in places.values() and (right, low) in places.values():
                return f"{place_at(left, top)}:{place_at(right, low)}"
    return None


def _least_width(view: View, crop: str | None) -> float:
    """The width below which the houses of this block could not be told apart."""
    board = picture(view, board_only=True, crop=crop, alt="")
    return round(board.width * _SMALLEST_TILES / plan_for(view.town.layout).town.scale)


def close_up(
    view: View,
    crop: str | None = None,
    names: Names | None = None,
    width: float | None = None,
    **marks: Any,
) -> Picture:
    """A picture of part of the town, above a line for each cat's hand and House cards."""
    names = names or view.game.names
    board = picture(view, names, board_only=True, crop=crop, **marks)
    zoom = 300 / board.height if crop else 1
    if width is None:
        width = min(max(board.width, _NARROWEST), FRAME_WIDTH)
    else:
        zoom = max(zoom, 1 / plan_for(view.town.layout).town.scale)
    board = board.scaled(min(width / board.width, zoom))
    plates = [
        group(_plate(view, names, seat, width), y=board.height + 4 + seat * _PLATE)
        for seat in range(view.game.players)
    ]
    height = board.height + 4 + len(plates) * _PLATE
    paper = rect(0, 0, width, height, palette.PAPER, radius=10)
    centred = group(board.scene, x=(width - board.width) / 2)
    return Picture(group(paper, centred, plates), width, height, board.alt)


def _plate(view: View, names: Names, seat: int, width: float) -> Iterator[Nodes]:
    won, hand, middle = seat in view.winners, view.hands[seat], _PLATE / 2 - 1
    fill = palette.mix(palette.YELLOW, palette.CARD, 0.5) if won else palette.CARD
    yield rect(4, 0, width - 8, _PLATE - 2, fill, palette.EDGE, radius=8)
    yield group(cat_head(seat, "happy" if won else None), x=28, y=middle, scale=0.33)

    right = width - 6 - len(FEATURES) * HOUSE_CARD_WIDTH * _HOUSE_CARD
    names = short_names(names, right - 134, 15)
    yield Text(54, middle, names[seat], 15, anchor="start", bold=True)

    left = 62 + max(text_width(name, 15, bold=True) for name in names)
    backs = [card_back()] * view.hand_sizes[seat]
    faces = [small_card(card, view.game.cards) for card in hand] if hand else backs
    pitch = min(30, (right - left - 30) / max(len(faces) - 1, 1))
    for n, face in enumerate(faces):
        yield group(face, x=left + 14 + n * pitch, y=middle, scale=0.39)
    yield None if faces else Text(left, middle, "no cards", 13, palette.SOFT_INK, "start")

    for n, feature in enumerate(FEATURES):
        card = house_card(feature, view.homes[seat][n], view.disclosed[seat][n] is not None)
        x = right + (n + 0.5) * HOUSE_CARD_WIDTH * _HOUSE_CARD
        yield group(card, x=x, y=middle, scale=_HOUSE_CARD)

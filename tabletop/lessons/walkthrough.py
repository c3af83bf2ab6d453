"""A rule at work: the table before some moves and after them, with what happened between."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from tabletop import neko
from tabletop.art import Picture, palette, side_by_side
from tabletop.art import neko as neko_art
from tabletop.art.display import picture_of
from tabletop.art.neko.cards import card_back, house_card, small_card
from tabletop.art.neko.figures import cat_head
from tabletop.art.scene import Nodes, Text, group, rect
from tabletop.core import Event, IllegalMove, State
from tabletop.core.markup import join, markdown
from tabletop.core.rules import Rule
from tabletop.core.seats import as_seen_by
from tabletop.lessons.positions import after
from tabletop.lessons.prose import Prose
from tabletop.lessons.showing import fold
from tabletop.neko.board.compass import Spot
from tabletop.neko.board.houses import FEATURES
from tabletop.neko.events import DogCame, Moved
from tabletop.widgets.jupyter.cells import show

_PLATE, _NARROWEST = 44, 400


@dataclass(frozen=True, repr=False)
class Narration:
    """Events in words, each with its rule's number, and those rules in full, folded."""

    sentences: tuple[str, ...]
    rules: tuple[Rule, ...]

    def __repr__(self) -> str:
        return "\n".join([*self.sentences, *(f"Rule {rule!r}" for rule in self.rules)])

    def _repr_html_(self) -> str:
        events = markdown("\n".join(f"1. {sentence}" for sentence in self.sentences))
        folds = [
            fold(f"Rule {rule.number} in full", markdown(rule.markdown)) for rule in self.rules
        ]
        return join(events, folds).text


@dataclass(frozen=True, repr=False)
class Change:
    """What `before_after` shows. `state` is the state at the end."""

    picture: Picture
    story: Narration
    state: State[Any]

    def __repr__(self) -> str:
        return f"{self.picture!r}\n{self.story!r}"

    def _ipython_display_(self) -> None:
        show(self.picture, self.story)


def before_after(
    state: State[Any],
    script: str,
    rules: str = "",
    *,
    seat: int | None = None,
    crop: str | None = None,
    highlight: Iterable[Spot] = (),
) -> Change:
    """Play a script, as `after` does, and show both ends of it as one seat sees them.

    Args:
        rules: The numbers of the rules at work, "N13 N14".
        seat: Whose view: a seat, None for the audience, or `TRUTH`.
        crop: Maigo-Neko: the block of tiles to show, "a1:c2".
        highlight: Maigo-Neko: spots to ring in the first picture.
    """
    end = after(state, script)
    first, last = state.view(seat), end.view(seat)
    events, names = last.events[len(first.events) :], state.game.names
    if isinstance(first, neko.View):
        dogs = [event.spot for event in events if isinstance(event, DogCame)]
        marks = {"paths": traced(events), "dog": dogs[-1] if dogs else None}
        pair = [close_up(first, crop, highlight=highlight), close_up(last, crop, **marks)]
    else:
        pair = [picture_of(first), picture_of(last)]
    captions = ["Before", f"After, {as_seen_by(last.seat, names)}"]
    picture = side_by_side(*pair, captions=captions, width=980)
    sentences = tuple(
        f"{' '.join(event.tell(names) for event in run)} ({rule})"
        for rule, run in groupby(events, key=lambda event: event.rule)
    )
    named = tuple(state.game.rules[number] for number in rules.split())
    return Change(picture, Narration(sentences, named), end)


def refused(state: State[Any], move: str) -> Prose:
    """The engine's own words for why a move is illegal."""
    try:
        state.play(move)
    except IllegalMove as error:
        return Prose(f"> **Refused.** {error}")
    raise ValueError(f"`{move}` is legal here, so nothing refuses it.")


def traced(events: Sequence[Event]) -> list[neko.Route]:
    """The cats' movements among these events, with each unbroken stretch as one route."""
    routes: list[neko.Route] = []
    for event in events:
        if not isinstance(event, Moved):
            continue
        last = routes[-1] if routes else None
        if (
            last
            and (last.cat, last.end) == (event.seat, event.start)
            and event.end != last.spots[-2]
        ):
            routes[-1] = last._replace(spots=(*last.spots, event.end))
        else:
            routes.append(neko.Route(event.seat, (event.start, event.end)))
    return routes


def close_up(view: neko.View, crop: str | None = None, **marks: Any) -> Picture:
    """Part of the town, with a line below it for each cat's hand and House cards."""
    board = neko_art.picture(view, board_only=True, crop=crop, **marks)
    width = min(max(board.width, _NARROWEST), 460)
    board = board.scaled(min(width / board.width, 300 / board.height if crop else 1))
    plates = [
        group(_plate(view, seat, width), y=board.height + 4 + seat * _PLATE)
        for seat in range(view.game.players)
    ]
    height = board.height + 4 + len(plates) * _PLATE
    paper = rect(0, 0, width, height, palette.PAPER, radius=10)
    centred = group(board.scene, x=(width - board.width) / 2)
    return Picture(group(paper, centred, plates), width, height, board.alt)


def _plate(view: neko.View, seat: int, width: float) -> Iterator[Nodes]:
    won, hand, middle = seat in view.winners, view.hands[seat], _PLATE / 2 - 1
    fill = palette.mix(palette.YELLOW, palette.CARD, 0.5) if won else palette.CARD
    yield rect(4, 0, width - 8, _PLATE - 2, fill, palette.EDGE, radius=8)
    yield group(cat_head(seat, "happy" if won else None), x=28, y=middle, scale=0.33)
    yield Text(54, middle, view.game.names[seat], 15, anchor="start", bold=True)
    faces = [*map(small_card, hand)] if hand else [card_back()] * view.hand_sizes[seat]
    pitch = min(30, (width - 280) / max(len(faces), 1))
    yield [group(face, x=128 + n * pitch, y=middle, scale=0.39) for n, face in enumerate(faces)]
    yield None if faces else Text(114, middle, "no cards", 13, palette.SOFT_INK, "start")
    for n, feature in enumerate(FEATURES):
        card = house_card(feature, view.homes[seat][n], view.disclosed[seat][n] is not None)
        yield group(card, x=width - 136 + 51 * n, y=middle, scale=0.88)

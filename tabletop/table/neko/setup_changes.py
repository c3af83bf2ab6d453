"""What each click of Maigo-Neko's set-up asks of the engine, written as fields of `neko.Setup`."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from tabletop.neko.board.compass import Place, Spot, spot_at, turned
from tabletop.neko.board.houses import HouseCards
from tabletop.neko.game import Game
from tabletop.table.setting_up.draft import SetupDraft

T = TypeVar("T")

PIECE, NEXT, DUMP = "piece", "next_cards", "dumped"
"""Besides the seats, the fields that hold a spot or cards."""


def _with(items: Sequence[T], index: int, item: T) -> tuple[T, ...]:
    return *items[:index], item, *items[index + 1 :]


def _text(words: Iterable[str | None]) -> str:
    return " ".join(filter(None, words))


def resize(draft: SetupDraft, game: Game) -> None:
    """Change the number of cats. Those that have left their Lots stay where they are."""
    setup, size = draft.setup, game.players
    lots, new_lots = (each.stage().view(None).cats for each in (draft.game, game))
    moved = {seat: spot for seat, spot in enumerate(draft.truth.cats[:size]) if spot != lots[seat]}
    free = [lot for lot in (*new_lots, *lots) if lot not in moved.values()]
    cats = []
    for seat in range(size):
        spot = moved.get(seat) or (new_lots[seat] if new_lots[seat] in free else free[-1])
        free = [lot for lot in free if lot != spot]
        cats.append(spot)
    draft.change(
        game,
        cats=_text(cats),
        hands=setup.hands[:size],
        homes=setup.homes[:size],
        remembered=setup.remembered[:size],
        turn=setup.turn if setup.turn < size else 0,
    )


# Tiles


def _tiles_but(draft: SetupDraft, place: Place, name: str = "") -> list[str]:
    laid = draft.truth.town.laid
    return [
        f"{at}={tile.name}/{turn}" for at, tile, turn in laid if at != place and tile.name != name
    ]


def lay(draft: SetupDraft, place: Place, name: str) -> bool:
    """Lay a tile on a place. If it lies elsewhere, it is moved."""
    return draft.change(tiles=_text([*_tiles_but(draft, place, name), f"{place}={name}"]))


def take_away(draft: SetupDraft, place: Place) -> None:
    draft.change(tiles=_text(_tiles_but(draft, place)))


def turn(draft: SetupDraft, place: Place) -> None:
    """Give a tile a quarter turn. Whatever stands on the tile goes round with it."""

    def carried(spot: Spot) -> Spot:
        at, _, cell = spot.partition(".")
        return spot_at(at, turned(cell, 90)) if at == place else spot

    [(_, tile, degrees)] = [laid for laid in draft.truth.town.laid if laid.place == place]
    draft.change(
        tiles=_text([*_tiles_but(draft, place), f"{place}={tile.name}/{(degrees + 90) % 360}"]),
        cats=_text(map(carried, draft.truth.cats)),
        piece=carried(draft.setup.piece),
    )


# Cats and cards


def put(draft: SetupDraft, holder: int | str, spot: Spot) -> None:
    """Put a cat, or the piece, on a spot."""
    if isinstance(holder, int):
        draft.change(cats=_text(_with(draft.truth.cats, holder, spot)))
    else:
        draft.change(piece=spot)


def cards_of(draft: SetupDraft, holder: int | str) -> list[str]:
    text = draft.setup.hands[holder] if isinstance(holder, int) else getattr(draft.setup, holder)
    return str(text).split()


def _set_cards(draft: SetupDraft, holder: int | str, cards: list[str]) -> None:
    if isinstance(holder, int):
        draft.change(hands=_with(draft.setup.hands, holder, _text(cards)))
    else:
        draft.change(None, **{holder: _text(cards)})


def add_card(draft: SetupDraft, holder: int | str, card: str) -> None:
    _set_cards(draft, holder, [*cards_of(draft, holder), card])


def take_card(draft: SetupDraft, holder: int | str, index: int) -> None:
    cards = cards_of(draft, holder)
    _set_cards(draft, holder, cards[:index] + cards[index + 1 :])


# Homes


def set_home(draft: SetupDraft, seat: int, home: HouseCards) -> None:
    """Change a cat's home. A card that was face up stays face up, with its new face."""
    was_up = draft.truth.disclosed[seat]
    face_up = [card for card, up in zip(home, was_up, strict=True) if up]
    draft.change(
        homes=_with(draft.setup.homes, seat, _text(home)),
        remembered=_with(draft.setup.remembered, seat, _text(face_up)),
    )


def set_house_card(draft: SetupDraft, seat: int, index: int, card: str) -> None:
    set_home(draft, seat, _with(draft.truth.homes[seat], index, card or None))


def turn_house_card(draft: SetupDraft, seat: int, index: int) -> None:
    home, face_up = draft.truth.homes[seat], draft.truth.disclosed[seat]
    face_up = _with(face_up, index, None if face_up[index] else home[index])
    draft.change(remembered=_with(draft.setup.remembered, seat, _text(face_up)))

"""The clues about each home, made to agree with the House cards that a view shows.

In a usual game the log tells all. An own rule may turn or swap House cards without a record.
"""

import warnings

from tabletop.core.own_rules import InexactWarning
from tabletop.neko.board.houses import FEATURES, HouseCards
from tabletop.neko.reasoning.clues import NO_CLUES, Clues, Knowledge, knowledge, picks_evenly
from tabletop.neko.reasoning.deals import joint
from tabletop.neko.reasoning.habits import InformedView, marked
from tabletop.neko.view import View


def known_to(view: View, seat: int | None) -> Knowledge:
    """Return what `seat` knows of the homes.

    That may be the view's own seat or the audience, or any seat if the view is the truth.
    """
    own = seat == view.seat
    known = knowledge(view.log if own else view.log.seen_by(seat), view.game.players)
    if isinstance(view, InformedView):
        known = marked(known, view.habits)
    if not view.game.own_rules:
        return known
    cats = list(zip(view.homes if own else view.disclosed, view.disclosed, strict=True))
    evidence = tuple(
        _reconciled(clues, *cat, cat_is_seen=n in known.seen)
        for n, (clues, cat) in enumerate(zip(known.evidence, cats, strict=True))
    )
    if not joint(evidence, 0, picks_evenly).weights:
        evidence = tuple(_reconciled(NO_CLUES, *cat, cat_is_seen=False) for cat in cats)
    return known if evidence == known.evidence else Knowledge(evidence, known.seen)


def _reconciled(clues: Clues, seen: HouseCards, face_up: HouseCards, cat_is_seen: bool) -> Clues:
    face_down = tuple(name for name, card in zip(FEATURES, face_up, strict=True) if not card)
    cards = set(filter(None, seen))
    fitting = clues.only(cards.issubset)
    if not fitting.possible:
        return Clues(NO_CLUES.only(cards.issubset).possible, (), face_down)
    if cat_is_seen or fitting.face_down == face_down:
        return fitting
    return Clues(fitting.possible, (), face_down)


def warn_if_inexact(view: View, depth: int) -> None:
    """Warn if the game has inexact own rules. `depth` counts the calls up to the user's line."""
    if why := view.game.inexact:
        warnings.warn(InexactWarning(why), stacklevel=depth + 1)

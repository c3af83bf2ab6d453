"""Any position at the start of a round or of a vote, put in place by hand."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from numbers import Integral
from typing import TYPE_CHECKING, Any, Self

from tabletop import core
from tabletop.core.moves import Move
from tabletop.mia import events, staging_checks
from tabletop.mia.abilities import GivingTheRose
from tabletop.mia.events import Closed, RoseGiven
from tabletop.mia.moves import Code, Deal, Rose
from tabletop.mia.parts import LOCATIONS, NOBODY, PARTS, POLICEMAN, SCORE_TO_WIN, UNKNOWN
from tabletop.mia.position import Automatic, Chance, Position
from tabletop.mia.round import NewRound
from tabletop.mia.setting_up import Coding, Connection
from tabletop.mia.vote import flush_out

if TYPE_CHECKING:
    from tabletop.mia.game import Game
    from tabletop.mia.view import View


@dataclass(frozen=True)
class Setup(core.Setup):
    """A staged position: the keywords that `mia.stage` takes. A seat of -1, or None, is nobody.

    Whatever is given needs its cause on the table, as a closed location needs a face-up Boss.
    Nothing is needed that is left out: a bust may have left no tile face up.

    Attributes:
        tiles: The roles from seat 1 on, "boss ? agent", or by seat, {3: "agent"}. Chance deals
            each "?", and the seats that are left out.
        face_up: The seats whose tiles have been turned up: "1 4" or [1, 4].
        busts: The law's score. At a vote, it includes the bust that has just been made.
        smuggled: The Meowfia's score.
        round: It follows from the score, so it is only checked, and not kept.
        at_vote: Start at the vote that follows a bust, and not at the smuggling.
        ring: Who holds the ring. At a vote, it is by default the last hidden seat.
        rose: Who holds the Rose. The Mistress has seen that tile: the Agent's has turned her.
        blinded: Who is kept out of this round's smuggling.
        restricted: The parts of the body that are bound in this round: "head left-hand".
        closed: The locations that have left the game: "east".
        second_search: The Policeman may search twice in this round.
        reconnected: The Policeman has used the chance to reconnect.
        codes: "east=nod south=clap west=tap-foot north=tug-ear", which the Agent knows too.
            If they are left out, the Policeman picks them first.
    """

    tiles: str = ""
    face_up: str = ""
    busts: int = 0
    smuggled: int = 0
    round: int = 0
    at_vote: bool = False
    ring: int = NOBODY
    rose: int = NOBODY
    blinded: int = NOBODY
    restricted: str = ""
    closed: str = ""
    second_search: bool = False
    reconnected: bool = False
    codes: str = ""

    @classmethod
    def read(cls, keywords: dict[str, Any]) -> Self:
        """Return a set-up made from keywords.

        Text may also be given as a list or a dict, and None means the default. Raises ValueError
        for an unknown keyword or a value of the wrong kind.
        """
        return super().read(
            {
                name: _as_text(name, value)
                for name, value in keywords.items()
                if value is not None or name not in cls.__dataclass_fields__
            }
        )

    @classmethod
    def like(cls, truth: View) -> Self:
        """Return the set-up for the start of the latest round or vote in a `TRUTH` view.

        The Agent has the codes, whatever was swapped, and the Mistress keeps her side.
        """
        now, staged = truth.this_round, truth.setup or cls()
        at_vote = now.outcome == "bust" or (staged.at_vote and truth.round <= staged.first_round)
        at_vote = at_vote and (truth.busts < SCORE_TO_WIN or truth.game.final_vote)
        undone = now.events if at_vote else ()
        face_up = [
            seat
            for seat in range(1, truth.game.players)
            if seat not in truth.hidden and not (at_vote and seat in now.revealed)
        ]
        still_open = {*truth.locations, *(e.location for e in undone if isinstance(e, Closed))}
        codes = truth.codes or ({} if truth.round else staged.code_book)
        rose = None if any(isinstance(e, RoseGiven) for e in undone) else truth.rose
        if rose and truth.round and (truth.tiles[rose] == "agent") != bool(truth.turned):
            rose = truth.tiles.index("agent") if truth.turned else None
        return cls(
            tiles=_text(role or UNKNOWN for role in truth.tiles[1:]),
            face_up=_text(face_up),
            busts=min(truth.busts, SCORE_TO_WIN - (not at_vote)),
            smuggled=min(truth.smuggled, SCORE_TO_WIN - 1),
            at_vote=at_vote,
            ring=(now.tallies[0].ring if now.tallies else truth.ring) or NOBODY,
            rose=rose or NOBODY,
            blinded=NOBODY if at_vote else truth.blinded or NOBODY,
            restricted="" if at_vote else _text(truth.restricted),
            closed=_text(place for place in LOCATIONS if place not in still_open),
            second_search=truth.second_search and not at_vote,
            reconnected=staged.reconnected or events.Reconnected() in truth.events,
            codes=_pairs(codes) if still_open <= codes.keys() else "",
        )._normalised(truth.game.players)

    @property
    def given(self) -> dict[int, str]:
        """The tiles that are not left to chance, by seat."""
        return {seat: role for seat, role in enumerate(self.tiles.split(), 1) if role != UNKNOWN}

    @property
    def shown(self) -> dict[int, str]:
        """The face-up tiles, by seat."""
        face_up = self.face_up.split()
        return {seat: role for seat, role in self.given.items() if str(seat) in face_up}

    @property
    def locations(self) -> tuple[str, ...]:
        """The locations that are still open."""
        return tuple(place for place in LOCATIONS if place not in self.closed.split())

    @property
    def code_book(self) -> dict[str, str]:
        """The codes that were given, as {location: gesture}."""
        return dict(text.partition("=")[::2] for text in self.codes.split())

    @property
    def first_round(self) -> int:
        """The round in which play starts."""
        return self.busts + self.smuggled + (not self.at_vote)

    def seen_by(self, seat: int | None) -> Self:
        """M27: return the set-up as a seat knows it: its own tile, and those that are face up.

        The Agent is shown the codes only at the connection.
        """
        known = {at: role for at, role in self.given.items() if at == seat} | self.shown
        tiles = _by_seat(known, len(self.tiles.split()))
        return replace(self, tiles=tiles, codes=self.codes if seat == POLICEMAN else "")

    def position(self, game: Game) -> Position:
        staging_checks.check(self, game)
        setup = self._normalised(game.players)
        position, shown = Position(game), setup.shown
        position.hidden = tuple(seat for seat in position.hidden if seat not in shown)
        position.gang = tuple(seat for seat in position.gang if shown.get(seat) != "newsboy")
        position.locations, position.restricted = setup.locations, tuple(setup.restricted.split())
        position.busts, position.smuggled = setup.busts, setup.smuggled
        position.ring, position.rose, position.blinded = (
            None if seat == NOBODY else seat for seat in (setup.ring, setup.rose, setup.blinded)
        )
        position.second_search = setup.second_search
        position.can_reconnect = not setup.reconnected and "newsboy" not in shown.values()
        position.record(events.Staged(setup))
        position.then(
            *[Handing(setup) for _ in game.tiles],
            Briefing(setup) if setup.codes else Connection(),
            Resuming(setup),
        )
        return position

    def _normalised(self, players: int) -> Self:
        """Return the set-up in its standard spelling, so that equal ones compare alike."""
        shown, codes = self.shown, self.code_book
        last_hidden = max((seat for seat in range(1, players) if seat not in shown), default=NOBODY)
        return replace(
            self,
            tiles=_by_seat(self.given, players - 1),
            face_up=_text(shown),
            round=0,
            ring=last_hidden if self.at_vote and self.ring == NOBODY else self.ring,
            restricted=_text(part for part in PARTS if part in self.restricted.split()),
            closed=_text(place for place in LOCATIONS if place not in self.locations),
            reconnected=self.reconnected and "newsboy" not in shown.values(),
            codes=_pairs({place: codes[place] for place in self.locations if codes}),
        )


def _text(words: Iterable[object]) -> str:
    return " ".join(map(str, words))


def _pairs(pairs: Mapping[Any, object]) -> str:
    return _text(f"{key}={value}" for key, value in pairs.items())


def _by_seat(tiles: Mapping[int, str], last: int) -> str:
    return _text(tiles.get(seat, UNKNOWN) for seat in range(1, last + 1)) if tiles else ""


def _as_text(name: str, value: object) -> object:
    match name, value:
        case "tiles", Mapping() as tiles:
            for seat, role in tiles.items():
                if not isinstance(seat, Integral) or seat not in range(1, 10):
                    raise ValueError(f"tiles are for the seats from 1 on, not {seat!r} (rule M1).")
                if len(str(role).split()) != 1:
                    raise ValueError(f"Seat {seat} gets one tile, not {role!r} (rule M1).")
            return _by_seat(tiles, max(tiles, default=0))
        case "codes", Mapping() as codes:
            return _pairs(codes)
        case "tiles" | "face_up" | "restricted" | "closed", list() | tuple() as words:
            return _text(UNKNOWN if word is None else word for word in words)
    return value


class Handing(Chance):
    """A staged deal: the next seat gets the tile chosen for it, or else a random spare one."""

    task = "deal"
    setup: Setup

    def moves(self, position: Position) -> dict[Move, int]:
        given = self.setup.given
        if len(position.tiles) in given:
            return {}
        taken = given | dict(enumerate(position.tiles))
        left = Counter(position.game.tiles) - Counter(taken.values())
        return {Deal(role): count for role, count in left.items()}

    def play(self, position: Position, move: Deal) -> None:
        position.record(events.Dealt(len(position.tiles), move.role))
        position.tiles += (move.role,)

    def proceed(self, position: Position) -> None:
        self.play(position, Deal(self.setup.given[len(position.tiles)]))


class Briefing(Automatic):
    """The Policeman's meeting with the Agent, in a staged position whose codes are given."""

    setup: Setup

    def proceed(self, position: Position) -> None:
        position.record(events.Connected(position.holder("agent"), position.holder("newsboy")))
        for place, gesture in self.setup.code_book.items():
            Coding(POLICEMAN, place).play(position, Code(place, gesture))


class Resuming(Automatic):
    """The last step of staging: the Mistress sees her Rose's tile, and play begins."""

    setup: Setup

    def proceed(self, position: Position) -> None:
        if position.rose is not None:
            GivingTheRose(position.tiles.index("mistress")).play(position, Rose(position.rose))
        position.round = position.busts + position.smuggled
        position.then(NewRound())
        if self.setup.at_vote:
            position.record(events.RoundBegan(position.round))
            flush_out(position)

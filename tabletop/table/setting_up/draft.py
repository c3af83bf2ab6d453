"""A position that is being set up, and what a game adds so that it can be pointed at."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, ClassVar, NamedTuple

from tabletop.core import TRUTH, Game, Match, State
from tabletop.core.markup import Content
from tabletop.core.seats import Names


class SetupDraft:
    """A position that is being set up, with its undo. The engine has accepted every step.

    Attributes:
        refusal: Why the engine refused the last change, if it did.
        is_of_a_game: Was it copied from a game, or played? Then it tells that game's secrets.
        seated: The match that Play or share last described, for its names and bots.
        hides_nothing: Is it to be played with no curtain?
        saved_as: The match that stands for it in the autosaves.
    """

    def __init__(self, state: State[Any], is_of_a_game: bool = False) -> None:
        self._states, self.is_of_a_game = [state], is_of_a_game
        self.refusal: str | None = None
        self.seated: Match[Any] | None = None
        self.saved_as: Match[Any] | None = None
        self.hides_nothing = False
        self._nothing_to_lose: State[Any] | None = state

    @staticmethod
    def from_save(match: Match[Any], memo: Mapping[str, Any]) -> "SetupDraft":
        """Return the half-made draft that was saved as this match and this memo."""
        draft = SetupDraft(match.state_at(0), memo.get("secret") is True)
        draft.saved_as, draft._nothing_to_lose = match, None
        draft.seated = match if memo.get("seated") else None
        draft.hides_nothing = memo.get("curtain") is False
        return draft

    def memo(self) -> dict[str, Any]:
        """Return what a save should keep beyond `match`, as JSON."""
        curtain = not self.hides_nothing
        return {"secret": self.is_of_a_game, "seated": bool(self.seated), "curtain": curtain}

    def match(self) -> Match[Any]:
        """Return a match at this position, with the seats that have been chosen so far."""
        if self.seated is None:
            return Match(self.state, 0, wait=True)
        players = self.game.players
        bots = {seat: bot for seat, bot in self.seated.bots.items() if seat < players}
        return Match(self.state, 0, bots, names=self.seated.names[:players], wait=True)

    @property
    def is_half_made(self) -> bool:
        """Has it been changed since it was begun, or last played?"""
        return self.state != self._nothing_to_lose

    def mark_played(self) -> None:
        self.is_of_a_game, self._nothing_to_lose = True, self.state

    @property
    def state(self) -> State[Any]:
        return self._states[-1]

    @property
    def game(self) -> Any:
        return self.state.game

    @property
    def setup(self) -> Any:
        return self.state.setup

    @property
    def truth(self) -> Any:
        return self.state.view(TRUTH)

    def change(self, game: Game[Any] | None = None, /, **fields: Any) -> bool:
        """Change fields of the set-up, and perhaps the game. Returns False if that is refused."""
        try:
            state = (game or self.game).stage(**replace(self.setup, **fields).keywords)
        except ValueError as error:
            self.refusal = str(error)
            return False
        self.put(state)
        return True

    def put(self, state: State[Any]) -> None:
        self.refusal = None
        if (state.game, state.setup) != (self.game, self.setup):
            self._states.append(state)

    @property
    def can_undo(self) -> bool:
        return len(self._states) > 1

    def undo(self) -> None:
        self.refusal = None
        if self.can_undo:
            self._states.pop()


class EditorPage(NamedTuple):
    """The board, its width over its height, and the controls beside it."""

    board: Content
    shape: float
    controls: Content


class SetupEditor:
    """One game's controls for a draft. It turns clicks into changes, and knows no rules."""

    pages: ClassVar[Mapping[str, str]]
    """The name of each page of controls, and what to do there."""
    players_are: ClassVar[str] = "Players"

    def __init__(self, draft: SetupDraft) -> None:
        self.draft = draft

    def draw(self, page: str, names: Names, shape: str) -> EditorPage:
        """Return one page of controls, for a table that is "wide", "tall" or on a "phone"."""
        raise NotImplementedError

    def resize(self, game: Any) -> None:
        """Carry the draft over to a game with another number of players."""
        raise NotImplementedError

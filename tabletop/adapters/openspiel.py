"""Any game for OpenSpiel. Importing this registers each listed one as "tabletop_" and its name."""

from __future__ import annotations

import json
import random
import warnings
from collections.abc import Callable
from functools import lru_cache
from typing import Any, ClassVar
from urllib.parse import quote, unquote

from tabletop import games, kit
from tabletop.adapters.actions import actions_of, adaptable, require, rewards
from tabletop.core import CHANCE, TRUTH, Game, State
from tabletop.kit.lines import possible
from tabletop.lab.schedule import checked_count

pyspiel = require("pyspiel", "openspiel")

import numpy as np  # noqa: E402 - after the check, which names the extra

from tabletop.adapters.features import features, vector  # noqa: E402
from tabletop.adapters.kit import Outline, check_size, outline, writes  # noqa: E402

__all__ = ["load", "resampler"]

MAX_DECISIONS = 5000
_MAX_PLAYERS = 16


def load(game: Game[Any], most_decisions: int = MAX_DECISIONS) -> Any:
    """Return the game as a `pyspiel.Game`.

    After `most_decisions` players' moves it ends, and everybody gets 0. Raises ValueError for a
    game with own rules, and `kit.GameTooLarge` for a large kit game that does not describe itself.
    """
    usual = type(adaptable(game))(game.players).options
    changed = {name: value for name, value in game.options.items() if value != usual[name]}
    if isinstance(game, kit.Game) and _registered.get(_short_name(type(game))) is not type(game):
        _register(type(game))
    parameters = {
        "players": game.players,
        "most_decisions": checked_count("most_decisions", most_decisions),
        # Quoted, because OpenSpiel splits a game's name at every comma and bracket.
        "options": quote(_as_json(changed), safe=""),
    }
    return pyspiel.load_game(_short_name(type(game)), parameters)


def _as_json(options: dict[str, Any]) -> str:
    try:
        return json.dumps(options)
    except TypeError as error:
        raise ValueError(f"OpenSpiel takes options as numbers, words or tuples: {error}") from None


def resampler(seed: int | None = None) -> Callable[[Any, int], Any]:
    """Return a function for `ISMCTSBot.set_resampler`, which draws a state from a player's view."""
    rng = random.Random(seed)
    return lambda state, player: state.resample_from_infostate(player, rng.random)


class _SpielGame(pyspiel.Game):  # type: ignore[misc, name-defined]
    kind: ClassVar[type[Game[Any]]]
    spiel_type: ClassVar[Any]

    def __init__(self, parameters: dict[str, Any] | None = None) -> None:
        chosen = self.spiel_type.parameter_specification | (parameters or {})
        self.game = self.kind(chosen["players"], **json.loads(unquote(chosen["options"])))
        self.most_decisions = checked_count("most_decisions", chosen["most_decisions"])
        whole = _outline(self.game, self.most_decisions)
        actions = len(self.game.all_moves())
        facts = pyspiel.GameInfo(
            num_distinct_actions=actions,
            max_chance_outcomes=actions * whole.has_chance,
            num_players=self.game.players,
            min_utility=whole.lowest,
            max_utility=whole.highest,
            utility_sum=whole.total,
            # OpenSpiel takes this as the bound on chance's moves too, and those are more.
            max_game_length=whole.longest or 20 + 10 * self.most_decisions,
        )
        super().__init__(_spiel_type(self.kind, whole), facts, chosen)

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle by way of `load`, since OpenSpiel's own pickling would leave out `game`."""
        return load, (self.game, self.most_decisions)

    def new_initial_state(self) -> _SpielState:
        return _SpielState(self)

    def make_py_observer(self, kind: Any = None, params: object = None) -> _Observer:
        if params:
            raise ValueError(f"Observers take no parameters, not {params!r}.")
        return _Observer(self.game, kind or pyspiel.IIGObservationType(perfect_recall=False))


class _SpielState(pyspiel.State):  # type: ignore[misc, name-defined]
    """An OpenSpiel state, which changes in place. It wraps one of ours, replaced at each move."""

    def __init__(self, game: _SpielGame) -> None:
        super().__init__(game)
        self.state: State[Any] = game.game.start()
        self.decisions_left = game.most_decisions

    def is_terminal(self) -> bool:
        seat = self.state.to_move
        return seat is None or (seat is not CHANCE and not self.decisions_left)

    def current_player(self) -> Any:
        if self.is_terminal():
            return pyspiel.PlayerId.TERMINAL
        return pyspiel.PlayerId.CHANCE if self.state.to_move is CHANCE else self.state.to_move

    def _legal_actions(self, player: int) -> list[int]:
        return sorted(map(actions_of(self.state.game).number, possible(self.state)))

    def chance_outcomes(self) -> list[tuple[int, float]]:
        number, chances = actions_of(self.state.game).number, self.state.chances()
        return sorted((number(move), float(odds)) for move, odds in chances.items() if odds)

    def _apply_action(self, action: int) -> None:
        decided = self.state.to_move is not CHANCE
        self.state = self.state.play(actions_of(self.state.game).move(action))
        self.decisions_left -= decided

    def _action_to_string(self, player: int, action: int) -> str:
        return str(actions_of(self.state.game).move(action))

    def returns(self) -> list[float]:
        return rewards(self.state)

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> _SpielState:
        """Return a state that the player cannot tell from this one. Its `history()` is empty."""
        twin: _SpielState = self.get_game().new_initial_state()
        twin.state = self.state.game.sample(self.state.view(player), random.Random(sampler()))
        twin.decisions_left = self.decisions_left
        return twin

    def __str__(self) -> str:
        """Return the state in words with every secret, as OpenSpiel expects.

        Show it to no player.
        """
        return str(self.state.view(TRUTH))


class _Observer:
    """What a player knows: all that it has seen as a string, or the present as a tensor."""

    def __init__(self, game: Game[Any], kind: Any) -> None:
        seers = pyspiel.PrivateInfoType
        if not kind.public_info or kind.private_info == seers.ALL_PLAYERS:
            raise ValueError("An observation is one player's view, or the audience's.")
        self.is_private, self.recalls = kind.private_info != seers.NONE, kind.perfect_recall
        self.tensor: Any = None
        self.dict: dict[str, Any] = {}
        if not self.recalls or _features_recall(type(game)):
            parts = features(game.start().view(None))
            self.tensor = np.zeros(sum(part.size for part in parts.values()), np.float32)
            start = 0
            for name, part in parts.items():
                self.dict[name] = self.tensor[start : start + part.size].reshape(part.shape)
                start += part.size

    def set_from(self, state: _SpielState, player: int) -> None:
        if self.tensor is not None:
            self.tensor[:] = vector(state.state.view(player if self.is_private else None))

    def string_from(self, state: _SpielState, player: int) -> str:
        view = state.state.view(player if self.is_private else None)
        if not self.recalls:
            return str(view)
        lines = [f"seat {view.seat}, {view.to_move} to move", *map(_cached_repr, view.log)]
        if isinstance(view, kit.View):  # which may show what no event has told
            lines += [*map(repr, view.facts), f"{view.rule}: {', '.join(map(str, view.moves))}"]
        return "\n".join(lines)


_cached_repr = lru_cache(maxsize=1 << 14)(repr)


def _outline(game: Game[Any], most_decisions: int) -> Outline:
    if not isinstance(game, kit.Game):
        return Outline(-1.0, 1.0)
    check_size(game, "all_moves", "features", "payoff_range")
    whole = outline(game)
    if whole.most_decisions <= most_decisions:
        return whole
    lowest, highest = min(whole.lowest, 0.0), max(whole.highest, 0.0)  # the cap pays 0
    return whole._replace(lowest=lowest, highest=highest, total=0.0 if whole.total == 0 else None)


def _features_recall(kind: type[Game[Any]]) -> bool:
    """Do this game's features hold all that a seat has seen? Only the kit's default ones do."""
    return issubclass(kind, kit.Game) and not writes(kind, "features")


def _short_name(kind: type[Game[Any]]) -> str:
    """Return OpenSpiel's name for a game. One from a cell never takes a listed game's name."""
    is_own = issubclass(kind, kit.Game) and not games.is_listed(kind)
    prefix = "tabletop_own_" if is_own else "tabletop_"
    return prefix + kind.name.replace("-", "_")


_registered: dict[str, type[Game[Any]]] = {}


def _register(kind: type[Game[Any]]) -> None:
    """Register a game's class with OpenSpiel, with an outline that is true under any options."""
    spiel_type = _spiel_type(kind, Outline(-1.0, 1.0))
    members = {"kind": kind, "spiel_type": spiel_type}
    pyspiel.register_game(spiel_type, type(f"_{kind.name.title()}Game", (_SpielGame,), members))
    _registered[spiel_type.short_name] = kind


def _spiel_type(kind: type[Game[Any]], whole: Outline) -> Any:
    types, counts = pyspiel.GameType, [n for n in range(1, _MAX_PLAYERS) if _takes_players(kind, n)]
    chance, knowing, sums = types.ChanceMode, types.Information, types.Utility
    return types(
        short_name=_short_name(kind),
        long_name=kind.title,
        dynamics=types.Dynamics.SEQUENTIAL,
        chance_mode=chance.EXPLICIT_STOCHASTIC if whole.has_chance else chance.DETERMINISTIC,
        information=knowing.IMPERFECT_INFORMATION
        if whole.has_secrets
        else knowing.PERFECT_INFORMATION,
        utility={None: sums.GENERAL_SUM, 0.0: sums.ZERO_SUM}.get(whole.total, sums.CONSTANT_SUM),
        reward_model=types.RewardModel.TERMINAL,
        max_num_players=max(counts),
        min_num_players=min(counts),
        provides_information_state_string=True,
        provides_information_state_tensor=_features_recall(kind),
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification={
            "players": kind().players,  # type: ignore[call-arg]
            "most_decisions": MAX_DECISIONS,
            "options": quote("{}"),
        },
    )


def _takes_players(kind: type[Game[Any]], players: int) -> bool:
    """Can so many play this game? Only making one can tell."""
    try:
        kind(players)
    except ValueError:
        return False
    return True


for _name in games.names():
    try:
        _register(games.game_class(_name))
    except ValueError as _error:  # one broken package must not cost the other games
        warnings.warn(str(_error), stacklevel=2)

"""Any game as a PettingZoo environment, in which agents take turns."""

import random
from typing import Any

from tabletop import kit
from tabletop.adapters.actions import actions_of, adaptable, require, rewards
from tabletop.core import Game, Move
from tabletop.core.dice import after_chance
from tabletop.lab.schedule import checked_count

AECEnv = require("pettingzoo", "pettingzoo").AECEnv
spaces = require("gymnasium.spaces", "pettingzoo")

import numpy as np  # noqa: E402 - after the check, which names the extra

from tabletop.adapters.features import vector  # noqa: E402
from tabletop.adapters.kit import check_size  # noqa: E402

__all__ = ["Environment", "env"]


def env(game: Game[Any], most_decisions: int = 5000, render_mode: str | None = None) -> Any:
    """Return an `Environment`, wrapped in PettingZoo's usual check that `reset` comes first.

    Raises what `Environment` does.
    """
    wrappers = require("pettingzoo.utils.wrappers", "pettingzoo")
    return wrappers.OrderEnforcingWrapper(Environment(game, most_decisions, render_mode))


class Environment(AECEnv):  # type: ignore[misc, valid-type]
    """A game as a PettingZoo environment.

    Agent "player_2" has seat 2, and rewards come at the end. Raises ValueError for a bad argument
    or a game with own rules, and `kit.GameTooLarge` for a large kit game that does not describe
    itself.

    Args:
        most_decisions: The game is truncated here, with a reward of 0.
        render_mode: "ansi" returns the audience's view in words, and "human" prints it.
    """

    def __init__(
        self, game: Game[Any], most_decisions: int = 5000, render_mode: str | None = None
    ) -> None:
        super().__init__()
        if render_mode not in (None, "ansi", "human"):
            raise ValueError(f'render_mode is "ansi", "human" or None, not {render_mode!r}.')
        self.game, self.render_mode = adaptable(game), render_mode
        if isinstance(game, kit.Game):
            check_size(game, "all_moves", "features")
        self.most_decisions = checked_count("most_decisions", most_decisions)
        self.metadata = {
            "name": f"tabletop_{game.name}_v0",
            "render_modes": ["ansi", "human"],
            "is_parallelizable": False,
        }
        self.possible_agents = [f"player_{seat}" for seat in range(game.players)]
        self._state, self._rng = game.start(), random.Random()
        size, actions = len(vector(self._state.view(0))), len(self.moves)
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, (size,), np.float32),
                action_mask=spaces.Box(0, 1, (actions,), np.int8),
            )
            for agent in self.possible_agents
        }

    @property
    def moves(self) -> tuple[Move, ...]:
        """The move that each action stands for."""
        return actions_of(self.game).moves

    def view(self, agent: str) -> Any:
        """Return the agent's `View`, which any bot can play on.

        Raises ValueError for an unknown agent.
        """
        return self._state.view(self.possible_agents.index(agent))

    def observation_space(self, agent: str) -> Any:
        """Return the space of what `observe` returns for this agent."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        """Return the agent's space of actions: one number for each of `moves`."""
        return self.action_spaces[agent]

    def observe(self, agent: str) -> dict[str, Any]:
        """Return the agent's view as an "observation", and its legal moves as an "action_mask"."""
        view, actions = self.view(agent), actions_of(self.game)
        mask = np.zeros(len(actions.moves), np.int8)
        mask[[actions.number(move) for move in view.moves]] = 1
        return {"observation": vector(view), "action_mask": mask}

    def reset(self, seed: int | None = None, options: object = None) -> None:
        """Start a new game, and roll chance until a player is to move."""
        if seed is not None:
            self._rng = random.Random(int(seed))
        self._state, self._decisions = self.game.start(), 0
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._skip_agent_selection = None
        self._roll_on()

    def step(self, action: Any) -> None:
        """Play an action, and then roll chance.

        An illegal action raises `IllegalMove`, and a number that is no action ValueError. Neither
        changes anything.
        """
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        self._state = self._state.play(actions_of(self.game).move(action))
        self._decisions += 1
        self._roll_on()
        if self._state.to_move is not None and self._decisions >= self.most_decisions:
            self.truncations = dict.fromkeys(self.agents, True)
        if self.render_mode == "human":
            self.render()

    def _roll_on(self) -> None:
        self._state = after_chance(self._state, self._rng)
        self.agent_selection: str = self.possible_agents[self._state.to_move or 0]
        if self._state.to_move is None:  # which the deal alone may bring about
            self.rewards = dict(zip(self.agents, rewards(self._state), strict=True))
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()

    def render(self) -> str | None:
        """Show the audience's view in words.

        Returns the text in "ansi" mode, and otherwise None.
        """
        text = self._state.view(None).describe()
        if self.render_mode == "human":
            print(text)
        return text if self.render_mode == "ansi" else None

    def close(self) -> None:
        """Do nothing: the environment holds nothing that needs releasing."""

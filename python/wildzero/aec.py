"""Any variant as a PettingZoo AEC environment."""

from __future__ import annotations

import operator
from typing import Any, SupportsIndex

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from ._engine import Board, Episode, Task, Variant


class VariantEnv(AECEnv):
    """The agents are White and Black, and on two boards those of the second as well.

    Dice and cards act by themselves. An agent whose try is refused chooses again.
    """

    metadata = {"name": "wildzero_v0", "render_modes": ["ansi"], "is_parallelizable": False}

    def __init__(
        self, variant: Variant, fen: str | None, max_plies: int | None, render_mode: str | None, seed: int | None
    ) -> None:
        super().__init__()
        if render_mode not in (None, "ansi"):
            raise ValueError("render_mode is 'ansi' or None")
        self.variant = variant
        self.render_mode = render_mode
        self._task = Task(variant, fen or "", max_plies or 0)
        self._episode = Episode(self._task, seed)
        self.possible_agents = [f"player_{seat}" for seat in range(self._task.seats)]
        self.action_spaces = {agent: spaces.Discrete(self._task.actions) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, (self._task.inputs,), np.int8),
                action_mask=spaces.Box(0, 1, (self._task.actions,), np.int8),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Discrete:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        self._episode.reset(seed)
        self.agents = list(self.possible_agents)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._follow_game()

    def step(self, action: SupportsIndex | None) -> None:
        """Raises ValueError, and changes nothing, if the mask does not allow the action."""
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        if action is None:
            raise ValueError("the game goes on, so the action cannot be None")
        self._episode.step(operator.index(action))
        self._follow_game()
        self._accumulate_rewards()

    def observe(self, agent: str) -> dict[str, NDArray[np.int8]]:
        seat = self.possible_agents.index(agent)
        observation = np.zeros(self._task.inputs, np.int8)
        observation[self._episode.inputs(seat)] = 1
        mask = np.zeros(self._task.actions, np.int8)
        if seat == self._episode.seat():
            mask[self._episode.actions()] = 1
        return {"observation": observation, "action_mask": mask}

    def render(self) -> str | None:
        """The true position, as FEN."""
        return self.board().fen() if self.render_mode else None

    def close(self) -> None:
        """There is nothing to release."""

    def board(self) -> Board:
        """A copy of the true game, hidden pieces included."""
        return self._episode.board()

    def action_of(self, move: str) -> int:
        """The action for a move of the agent whose turn it is."""
        return self._episode.action_of(move)

    def move_of(self, action: SupportsIndex) -> str:
        return self._episode.move_of(operator.index(action))

    def _follow_game(self) -> None:
        self.agent_selection = self.possible_agents[self._episode.seat()]
        self.rewards = {agent: self._episode.reward(seat) for seat, agent in enumerate(self.agents)}
        self.terminations = dict.fromkeys(self.agents, self._episode.terminated())
        self.truncations = dict.fromkeys(self.agents, self._episode.truncated())

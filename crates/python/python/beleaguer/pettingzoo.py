"""A fight as a PettingZoo AEC environment. The agents are its sides, and the dice are rolled between their steps."""

from typing import Any, SupportsIndex

import numpy as np

from . import _arrays, _native
from ._arrays import Observation
from ._scenarios import Scenarios, source
from .errors import BadInput, _needing

with _needing("pettingzoo"):
    from gymnasium import spaces
    from pettingzoo import AECEnv
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from . import _spaces


def env(scenario: Scenarios | None = None, render_mode: str | None = None, *, version: int = 1) -> AECEnv:
    """The environment, in the wrapper that reports calls out of order."""
    return OrderEnforcingWrapper(FightEnv(scenario, render_mode, version=version))


class FightEnv(AECEnv):  # type: ignore[misc]
    """A side often steps several times in a row. The only reward is at the end: 1 for a win, and -1 for a loss.

    An action that is not in the mask raises `BadInput`, and changes nothing. `fight` is the `beleaguer.State`.

    In version 1 the agents have the sides' names. In version 2 they are `side_0`, `side_1` and so on, and each episode
    draws its scenario from a list or a `Generated`, which is the default.
    """

    metadata: dict[str, Any] = {  # noqa: RUF012
        "name": "beleaguer_v1",
        "render_modes": _spaces.RENDER_MODES,
        "is_parallelizable": False,
    }

    def __init__(self, scenario: Scenarios | None = None, render_mode: str | None = None, *, version: int = 1) -> None:
        super().__init__()
        self._scenarios, self._version = source(scenario, version), version
        self.metadata = {**self.metadata, "name": f"beleaguer_v{version}"}
        self.scenario = _native.draw(self._scenarios, 0)
        self.render_mode = _spaces.checked_mode(render_mode)
        self.possible_agents = self.scenario.sides
        if version == 2:
            listed = [self.scenario] if isinstance(self._scenarios, str) else self._scenarios
            for each in listed:
                _arrays.check_size(each)
            self.possible_agents = [f"side_{side}" for side in range(max(len(each.sides) for each in listed))]
        layout = _arrays.parts(self.scenario, version)
        self.observation_spaces = {side: _spaces.observation_space(layout) for side in self.possible_agents}
        self.action_spaces = {side: _spaces.action_space(layout) for side in self.possible_agents}
        self.fight = self.scenario.start()
        self._generator = np.random.default_rng()
        self._dice = 0

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._generator = np.random.default_rng(seed)
        self._dice = _spaces.dice_seed(self._generator)
        self.scenario = _native.draw(self._scenarios, self._dice)
        self.fight = self.scenario.start()
        self.agents = self.possible_agents[: len(self.scenario.sides)]
        self.agent_selection = self.agents[0]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {side: {} for side in self.agents}
        self._roll_on()

    def step(self, action: SupportsIndex | None) -> None:
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
        elif action is None:
            raise BadInput("None is only for an agent whose fight is over")
        else:
            self.fight.act(action if self._version == 1 else _arrays.action(self.fight, action))
            self._roll_on()

    def _roll_on(self) -> None:
        self.fight.roll_dice(self._dice)
        if decision := self.fight.decision:
            self.agent_selection = self.possible_agents[decision.side]
        elif scores := self.fight.scores:
            self.rewards = {side: 2 * score - 1 for side, score in zip(self.agents, scores, strict=True)}
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> Observation:
        if self._version == 2:
            return _arrays.observe(self.fight, self.possible_agents.index(agent))
        mask = self.fight.mask()
        if agent != self.agent_selection:
            mask[:] = False
        return {"observation": self.fight.observation(agent), "action_mask": mask.view(np.int8)}

    def render(self) -> str | None:
        return _spaces.render(self.fight, self.render_mode)

    def close(self) -> None:
        """It holds nothing that needs closing."""


raw_env = FightEnv

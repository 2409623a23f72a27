"""One side of a fight against a built-in opponent, for Gymnasium. Importing this registers `Beleaguer-v1`."""

from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._native import Batch, State
from ._runs import ScenarioLike, load
from .errors import BadInput, _needing

with _needing("gymnasium"):
    import gymnasium
    from gymnasium.vector import AutoresetMode, VectorEnv
    from gymnasium.vector.utils import batch_space

from . import _spaces
from ._spaces import Observation


def _indices(actions: Any) -> NDArray[np.int64]:
    array = np.asarray(actions)
    if array.dtype.kind not in "iu":
        raise BadInput(f"an action is a whole number, not {array.dtype}")
    return array.astype(np.int64, copy=False).reshape(-1)


class FightEnv(gymnasium.Env[Any, Any]):
    """The only reward is at the end: 1 for a win, and -1 for a loss.

    An action that is not in the mask is played as `done`, or else as the first on offer, and `info["illegal"]` says so.
    """

    metadata = {"render_modes": _spaces.RENDER_MODES, "render_fps": 2}  # noqa: RUF012

    def __init__(
        self, scenario: ScenarioLike, side: int | str = 0, opponent: str = "greedy", render_mode: str | None = None
    ) -> None:
        self.scenario = load(scenario)
        self.render_mode = _spaces.checked_mode(render_mode)
        self.observation_space = _spaces.observation_space(self.scenario)
        self.action_space = gymnasium.spaces.Discrete(self.scenario.action_count)
        self._batch = Batch(self.scenario, side, opponent, 1, False, 1)
        self._mask: NDArray[np.bool_] = np.zeros(self.scenario.action_count, np.bool_)

    @property
    def fight(self) -> State:
        """A copy of the position."""
        return self._batch.state(0)

    def action_masks(self) -> NDArray[np.bool_]:
        """The mask, under the name that sb3-contrib looks for."""
        return self._mask.copy()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        seen, masks, _, _ = self._batch.reset(_spaces.dice_seed(self.np_random))
        return self._observation(seen, masks), {}

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        if not self._mask.any():
            raise BadInput("there is no fight under way: call reset")
        seen, masks, scores, illegal = self._batch.step(_indices([action]))
        score = float(scores[0])
        is_over = score >= 0
        reward = 2 * score - 1 if is_over else 0.0
        return self._observation(seen, masks), reward, is_over, False, {"illegal": bool(illegal[0])}

    def _observation(self, seen: NDArray[np.float32], masks: NDArray[np.bool_]) -> Observation:
        self._mask = masks[0]
        if self.render_mode == "human":
            self.render()
        return _spaces.observation(seen[0], masks[0])

    def render(self) -> Any:
        return _spaces.render(self.fight, self.render_mode)


class BatchedEnv(VectorEnv[Observation, Any, NDArray[Any]]):
    """Many of `FightEnv`, stepped in Rust on all cores, with the same results on any number of threads.

    A fight that ends starts again in the same step, so the observation beside its reward is the next fight's first.
    The ended fight's last position is not given, since nothing is ever cut short and none has a value to estimate.
    """

    metadata = {"autoreset_mode": AutoresetMode.SAME_STEP}  # noqa: RUF012

    def __init__(
        self,
        scenario: ScenarioLike,
        num_envs: int = 1024,
        side: int | str = 0,
        opponent: str = "greedy",
        threads: int | None = None,
    ) -> None:
        self.scenario = load(scenario)
        self._batch = Batch(self.scenario, side, opponent, num_envs, True, threads)
        self._is_reset = False
        self.num_envs = num_envs
        self.single_observation_space = _spaces.observation_space(self.scenario)
        self.single_action_space = gymnasium.spaces.Discrete(self.scenario.action_count)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def fight(self, number: int) -> State:
        """A copy of one fight's position."""
        return self._batch.state(number)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        seen, masks, _, _ = self._batch.reset(_spaces.dice_seed(self.np_random))
        self._is_reset = True
        return _spaces.observation(seen, masks), {}

    def step(self, actions: ArrayLike) -> tuple[Observation, NDArray[Any], NDArray[Any], NDArray[Any], dict[str, Any]]:
        if not self._is_reset:
            raise BadInput("there are no fights under way: call reset")
        seen, masks, scores, illegal = self._batch.step(_indices(actions))
        is_over = scores >= 0
        rewards = np.where(is_over, 2 * scores - 1, np.float32(0))
        return _spaces.observation(seen, masks), rewards, is_over, np.zeros_like(is_over), {"illegal": illegal}


gymnasium.register("Beleaguer-v1", entry_point=f"{__name__}:FightEnv", vector_entry_point=f"{__name__}:BatchedEnv")

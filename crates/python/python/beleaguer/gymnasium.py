"""Fights against built-in opponents, or in self-play, for Gymnasium.

Importing this registers `Beleaguer-v1`, whose spaces are one scenario's, and `Beleaguer-v2`, whose spaces are the same
for every fight.
"""

from collections.abc import Sequence
from typing import Any, Literal, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arrays
from ._arrays import Observation
from ._native import Batch, Scenario, State
from ._scenarios import Scenarios, source
from .errors import BadInput, _needing

with _needing("gymnasium"):
    import gymnasium
    from gymnasium.utils import seeding
    from gymnasium.vector import AutoresetMode, VectorEnv
    from gymnasium.vector.utils import batch_space

from . import _spaces

Side = int | str | Literal["any"] | None
Info = dict[str, Any]


class _Fights:
    """The engine's batch, with the layout of its arrays and the keys of its infos."""

    def __init__(
        self,
        scenario: Scenarios | None,
        side: Side,
        opponent: str | Sequence[str],
        teacher: str | None,
        version: int,
        count: int = 1,
        threads: int | None = 1,
        mode: AutoresetMode = AutoresetMode.DISABLED,
        most_steps: int | None = None,
    ) -> None:
        scenarios = source(scenario, version)
        opponents = list(opponent) if isinstance(opponent, list | tuple) else [opponent]
        for name in [*opponents, *filter(None, [teacher])]:
            if not isinstance(name, str):
                raise BadInput(f'an agent here is a name such as "greedy", or "self"; not {name!r}')
        request = {
            "scenarios": scenarios,
            "side": None if side == "any" else 0 if side is None and version == 1 else side,
            "opponents": [None if name == "self" else name for name in opponents],
            "teacher": teacher,
            "autoreset": mode.value,
            "most_steps": most_steps,
        }
        self.batch = Batch(request, version, count, threads)
        self.layout = _arrays.parts(self.batch.scenario(0), version)
        is_drawn = version == 2 or side == "any" or opponents != opponents[:1] or "self" in opponents
        self.keys = ["side", "seat", "scenario", "opponent"] * is_drawn + ["teacher"] * (teacher is not None)


def _indices(actions: Any) -> NDArray[np.int64]:
    array = np.asarray(actions)
    if array.dtype.kind not in "iu":
        raise BadInput(f"an action is a whole number, not {array.dtype}")
    return array.astype(np.int64, copy=False).reshape(-1)


def _check_options(options: Info | None) -> None:
    """Wrappers may pass options of their own, so only those that would seem to work are refused."""
    for key in {"scenario", "side", "opponent", "teacher"} & set(options or ()):
        raise BadInput(f"`{key}` is no option of reset. Give it when the environment is made")


class FightEnv(gymnasium.Env[Any, Any]):
    """The only reward is at the end: 1 for a win, and -1 for a loss. It is for the side that took the step.

    An action that is not in the mask is played as `done`, or else as the first on offer, and `info["illegal"]` says so.
    If a fight ends before the learner has a choice, its episode is one step in which only `done` is on offer.

    Each episode draws its `scenario` from a list or a `Generated`, which is version 2's default; its `side` if that is
    "any", likewise; and its `opponent` from a list. Against "self" the learner plays all sides, and `info["side"]`
    says whose view an observation is. With a `teacher`, `info["teacher"]` is that agent's action.
    """

    metadata = {"render_modes": _spaces.RENDER_MODES, "render_fps": 2}  # noqa: RUF012

    def __init__(
        self,
        scenario: Scenarios | None = None,
        side: Side = None,
        opponent: str | Sequence[str] = "greedy",
        render_mode: str | None = None,
        *,
        teacher: str | None = None,
        version: int = 1,
    ) -> None:
        self.render_mode = _spaces.checked_mode(render_mode)
        self._fights = _Fights(scenario, side, opponent, teacher, version)
        self.observation_space = _spaces.observation_space(self._fights.layout)
        self.action_space = _spaces.action_space(self._fights.layout)
        self._mask: NDArray[np.int8] = np.zeros(self.action_space.n, np.int8)

    @property
    def scenario(self) -> Scenario:
        """That of the episode."""
        return self._fights.batch.scenario(0)

    @property
    def fight(self) -> State:
        """A copy of the position."""
        return self._fights.batch.state(0)

    def action_masks(self) -> NDArray[np.bool_]:
        """The mask, under the name that sb3-contrib looks for."""
        return self._mask.astype(np.bool_)

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Observation, Info]:
        _check_options(options)
        super().reset(seed=seed)
        arrays = _arrays.fresh(self._fights.layout, 1)
        report = self._fights.batch.reset([_spaces.dice_seed(self.np_random)], arrays)
        return self._observation(arrays), {key: report[key].item() for key in self._fights.keys}

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, Info]:
        arrays = _arrays.fresh(self._fights.layout, 1)
        report = self._fights.batch.step(_indices([action]), arrays)
        info, is_over = (
            {key: report[key].item() for key in ("illegal", *self._fights.keys)},
            report["terminated"].item(),
        )
        if is_over:
            info["scores"] = report["scores"][0]
        return self._observation(arrays), report["reward"].item(), is_over, False, info

    def _observation(self, arrays: Observation) -> Observation:
        self._mask = arrays["action_mask"][0].copy()
        if self.render_mode == "human":
            self.render()
        return _arrays.row(arrays, 0)

    def render(self) -> Any:
        return _spaces.render(self.fight, self.render_mode)


class BatchedEnv(VectorEnv[Observation, Any, NDArray[Any]]):
    """Many of `FightEnv`, stepped in Rust on all cores, with the same results on any number of threads.

    By default a fight that ends starts again in the same step: the observation beside its reward is the next fight's
    first, and `info["final_obs"]` has its last. `gymnasium.make_vec` defaults to the next step, as its wrappers expect.
    """

    def __init__(
        self,
        scenario: Scenarios | None = None,
        num_envs: int = 1024,
        side: Side = None,
        opponent: str | Sequence[str] = "greedy",
        threads: int | None = None,
        *,
        teacher: str | None = None,
        version: int = 1,
        autoreset_mode: AutoresetMode | str = AutoresetMode.SAME_STEP,
        max_episode_steps: int | None = None,
        render_mode: str | None = None,
    ) -> None:
        modes = {key: mode for mode in AutoresetMode for key in (mode, mode.name, mode.value)}
        if autoreset_mode not in modes:
            raise BadInput(f"autoreset_mode is one of {', '.join(AutoresetMode.__members__)}; not {autoreset_mode!r}")
        if threads is not None and threads < 1:
            raise BadInput(f"threads must be 1 or more, not {threads}")
        # To `gymnasium.make`, -1 is no limit.
        most_steps = None if max_episode_steps == -1 else max_episode_steps
        if most_steps is not None and not (isinstance(most_steps, SupportsIndex) and 1 <= most_steps < 2**64):
            raise BadInput(f"max_episode_steps must be a whole number from 1, not {most_steps!r}")
        self.autoreset_mode = modes[autoreset_mode]
        self.metadata = {**FightEnv.metadata, "autoreset_mode": self.autoreset_mode}
        self.render_mode = _spaces.checked_mode(render_mode)
        self._fights = _Fights(
            scenario, side, opponent, teacher, version, num_envs, threads, self.autoreset_mode, most_steps
        )
        self._stock = _arrays.Stock(self._fights.layout, num_envs)
        self.num_envs = num_envs
        self.single_observation_space = _spaces.observation_space(self._fights.layout)
        self.single_action_space = _spaces.action_space(self._fights.layout)
        self.observation_space = _spaces.batched(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self._masks: NDArray[np.int8] = np.zeros((num_envs, self.single_action_space.n), np.int8)

    @property
    def scenario(self) -> Scenario:
        """That of the first fight."""
        return self._fights.batch.scenario(0)

    def fight(self, number: int) -> State:
        """A copy of one fight's position."""
        return self._fights.batch.state(number)

    def action_masks(self) -> NDArray[np.bool_]:
        """A row for each fight."""
        return self._masks.astype(np.bool_)

    def call(self, name: str, *args: Any, **kwargs: Any) -> tuple[Any, ...]:
        """As in Gymnasium's own vector environments, for `action_masks`, `render`, `fight` and `scenario`."""
        numbers = range(self.num_envs)
        match name:
            case "action_masks":
                return tuple(self.action_masks())
            case "render":
                return tuple(_spaces.render(self.fight(number), self.render_mode) for number in numbers)
            case "fight":
                return tuple(self.fight(number) for number in numbers)
            case "scenario":
                return tuple(self._fights.batch.scenario(number) for number in numbers)
        raise AttributeError(f"a batch's fights have action_masks, render, fight and scenario; not {name!r}")

    def get_attr(self, name: str) -> tuple[Any, ...]:
        return self.call(name)

    def render(self) -> Any:
        return self.call("render")

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        """`options["reset_mask"]` keeps it to some of the fights."""
        _check_options(options)
        which = np.asarray((options or {}).get("reset_mask", np.ones(self.num_envs, np.bool_)))
        if which.shape != (self.num_envs,) or which.dtype != np.bool_:
            raise BadInput(f"reset_mask must be an array of {self.num_envs} booleans")
        seeds = [it if is_reset else None for it, is_reset in zip(self._seeds(seed), which, strict=True)]
        arrays = self._stock.take()
        report = self._fights.batch.reset(seeds, arrays)
        return self._observation(arrays), _masked(report, self._fights.keys)

    def _seeds(self, seed: int | Sequence[int | None] | None) -> list[int]:
        """As in Gymnasium's own, fight N of a batch with a seed is a single environment with that seed plus N."""
        if seed is None:
            return [int(it) for it in self.np_random.integers(2**63, size=self.num_envs)]
        if isinstance(seed, int | np.integer):
            super().reset(seed=int(seed))
            seed = range(int(seed), int(seed) + self.num_envs)
        if len(seed) != self.num_envs:
            raise BadInput(f"give {self.num_envs} seeds, one for each fight, not {len(seed)}")
        return [_spaces.dice_seed(self.np_random if it is None else seeding.np_random(int(it))[0]) for it in seed]

    def step(self, actions: ArrayLike) -> tuple[Observation, NDArray[Any], NDArray[Any], NDArray[Any], Info]:
        arrays = self._stock.take()
        report = self._fights.batch.step(_indices(actions), arrays)
        terminated, truncated = report["terminated"], report["truncated"]
        info = _masked(report, ["illegal", *self._fights.keys])
        info |= {"scores": report["scores"], "_scores": terminated.copy()}
        if self.autoreset_mode == AutoresetMode.SAME_STEP and (ended := terminated | truncated).any():
            last = {key: info[key] for key in ("illegal", "scores", "_scores")} | {"_illegal": ended}
            info |= {"final_obs": self._last(ended), "_final_obs": ended, "final_info": last, "_final_info": ended}
        return self._observation(arrays), report["reward"], terminated, truncated, info

    def _last(self, ended: NDArray[np.bool_]) -> NDArray[np.object_]:
        numbers, last = np.flatnonzero(ended), np.empty(self.num_envs, object)
        arrays = _arrays.fresh(self._fights.layout, len(numbers))
        self._fights.batch.write_last(arrays)
        shown = _arrays.shown(arrays)
        last[numbers] = [dict(zip(shown, rows, strict=True)) for rows in zip(*shown.values(), strict=True)]
        return last

    def _observation(self, arrays: Observation) -> Observation:
        self._masks = arrays["action_mask"]
        if self.render_mode == "human":
            self.render()
        return _arrays.shown(arrays)


def _masked(report: Observation, keys: list[str]) -> Info:
    """Gymnasium puts beside each key the fights that have it."""
    return {key: report[key] for key in keys} | {f"_{key}": np.ones(len(report[key]), np.bool_) for key in keys}


def _vectorised(**keywords: Any) -> BatchedEnv:
    return BatchedEnv(**{"autoreset_mode": AutoresetMode.NEXT_STEP, **keywords})


for _version in (1, 2):
    gymnasium.register(
        f"Beleaguer-v{_version}",
        entry_point=f"{__name__}:FightEnv",
        vector_entry_point=f"{__name__}:_vectorised",
        kwargs={"version": _version},
    )

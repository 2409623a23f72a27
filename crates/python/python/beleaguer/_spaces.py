"""What the PettingZoo and Gymnasium environments share."""

from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from ._native import Scenario, State
from .errors import BadInput

RENDER_MODES = ["ansi", "human"]
Observation = dict[str, NDArray[Any]]


def observation_space(scenario: Scenario) -> spaces.Dict:
    return spaces.Dict(
        observation=spaces.Box(-1, 1, (scenario.observation_size,), np.float32),
        action_mask=spaces.Box(0, 1, (scenario.action_count,), np.int8),
    )


def observation(seen: NDArray[np.float32], mask: NDArray[np.bool_]) -> Observation:
    return {"observation": seen, "action_mask": mask.view(np.int8)}


def dice_seed(generator: np.random.Generator) -> int:
    return int(generator.integers(2**63))


def checked_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in RENDER_MODES:
        raise BadInput(f"render_mode is one of {', '.join(RENDER_MODES)}; not `{mode}`")
    return mode


def render(state: State, mode: str | None) -> str | None:
    if mode == "human":
        print(state)
    return str(state) if mode == "ansi" else None

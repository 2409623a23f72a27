"""What the PettingZoo and Gymnasium environments share."""

import copy
from typing import Any

import numpy as np
from gymnasium import spaces

from ._arrays import Part
from ._native import State
from .errors import BadInput

RENDER_MODES = ["ansi", "human"]


def observation_space(layout: list[Part]) -> spaces.Dict:
    def box(name: str, kind: str, shape: list[int]) -> spaces.Box:
        low, high = (0, 1) if name == "action_mask" else (-128, 127) if kind == "int8" else (-1, 1)
        return spaces.Box(low, high, shape, np.int8 if kind == "int8" else np.float32)

    return spaces.Dict(**{part[0]: box(*part) for part in layout})  # type: ignore[arg-type]


def action_space(layout: list[Part]) -> spaces.Discrete[Any]:
    return spaces.Discrete(next(shape[0] for name, _, shape in layout if name == "action_mask"))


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


def batched(single: spaces.Dict, count: int) -> spaces.Dict:
    """Gymnasium's own would hold four arrays the size of a whole batch's observation, in place of these views."""
    batch = spaces.Dict()
    for name, space in single.items():
        box = copy.copy(space)
        vars(box)["_shape"] = shape = (count, *(space.shape or ()))
        for bound in ("low", "high", "bounded_below", "bounded_above"):
            setattr(box, bound, np.broadcast_to(getattr(space, bound), shape))
        batch[name] = box
    return batch

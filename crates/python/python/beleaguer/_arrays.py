"""The arrays that the engine writes observations into."""

import math
import mmap
import weakref
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._native import Action, Scenario, State
from .errors import BadInput

Observation = dict[str, NDArray[Any]]
Part = tuple[str, str, list[int]]

COLUMNS = dict(_native.columns())
"""By array of version 2, the names of its columns or planes."""
SECOND_PARTS = _native.parts(None)
# The engine clears only the rows of actions that it has written before, and keeps their number under this key.
_WRITTEN = "written"
# Below so many bytes, fresh memory is as quick as any.
_WORTH_KEEPING = 1 << 18
_MOST_IDLE = 4


def parts(scenario: Scenario | None, version: int) -> list[Part]:
    return _native.parts(scenario) if version == 1 else SECOND_PARTS


def fresh(layout: list[Part], fights: int) -> Observation:
    arrays: Observation = {name: np.zeros((fights, *shape), kind) for name, kind, shape in layout}
    return arrays | {_WRITTEN: np.zeros(fights, np.uint16)}


def shown(arrays: Observation) -> Observation:
    return {name: array for name, array in arrays.items() if name != _WRITTEN}


def row(arrays: Observation, fight: int) -> Observation:
    return {name: array[fight] for name, array in arrays.items() if name != _WRITTEN}


class Stock:
    """Arrays for a batch. Their memory is used again once nothing refers to it, so the caller may keep any of them.

    New memory for each step would cost more than the step.
    """

    def __init__(self, layout: list[Part], fights: int) -> None:
        self._parts = [(name, np.dtype(kind), (fights, *shape)) for name, kind, shape in layout]
        self._idle: dict[str, list[tuple[mmap.mmap, NDArray[np.uint16]]]] = {name: [] for name, _, _ in layout}
        self._fights = fights

    def take(self) -> Observation:
        arrays: Observation = {}
        for name, kind, shape in self._parts:
            size, idle = math.prod(shape) * kind.itemsize, self._idle[name]
            if size < _WORTH_KEEPING:
                arrays[name] = np.zeros(shape, kind)
                continue
            # Pages that are never written are never allocated, which NumPy's huge pages would spoil.
            kept = idle.pop() if idle else (mmap.mmap(-1, size, access=mmap.ACCESS_COPY), self._nothing_written())
            # Every view of this array holds on to it.
            whole = np.frombuffer(kept[0], kind)
            weakref.finalize(whole, _put_back, idle, kept).atexit = False
            arrays[name] = whole.reshape(shape)
            if name == "actions":
                arrays[_WRITTEN] = kept[1]
        return arrays if _WRITTEN in arrays else arrays | {_WRITTEN: self._nothing_written()}

    def _nothing_written(self) -> NDArray[np.uint16]:
        return np.zeros(self._fights, np.uint16)


def _put_back(idle: list[Any], kept: Any) -> None:
    if len(idle) < _MOST_IDLE:
        idle.append(kept)


def observe(state: State, side: int | str | None = None) -> Observation:
    """A position as the arrays of version 2, for one side or else the one that is deciding.

    Row N of its `actions` is `state.actions()[N]`. Only the side that is deciding has any.
    """
    if not isinstance(state, State):
        raise BadInput(f"give a State, such as a scenario's start(); not {state!r:.80}")
    arrays = fresh(SECOND_PARTS, 1)
    state._write(side, arrays)
    return row(arrays, 0)


def action(state: State, index: SupportsIndex) -> Action:
    """The action with this index in version 2."""
    actions = state.actions()
    if not isinstance(index, SupportsIndex) or not 0 <= int(index) < len(actions):
        raise BadInput(f"action {index!r} is not on offer")
    return actions[index]


def check_size(scenario: Scenario) -> None:
    """Refuses a fight that is too large for version 2."""
    observe(scenario.start(), 0)

"""What pickles call by name, so these names and their arguments never change."""

import functools
import warnings

from ._native import Scenario, State


@functools.lru_cache(maxsize=64)
def scenario(text: str) -> Scenario:
    # Its warnings were raised when it was first loaded.
    with warnings.catch_warnings(action="ignore"):
        return Scenario.parse(text)


def state(fight: Scenario, origin: str | None, steps: list[int]) -> State:
    return State._restore(fight, scenario(origin) if origin else None, steps)

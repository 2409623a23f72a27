"""The ways to name one fight, or many to draw from."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from ._native import Scenario
from .errors import BadInput

Path = str | os.PathLike[str]
ScenarioLike = Scenario | Path


@dataclass(frozen=True)
class Generated:
    """Fights without end, each from a seed.

    A `drill` has any of the books' creatures and random house rules, and may change from release to release. A
    `skirmish` has common creatures under the bundled rules, and never changes.
    """

    kind: Literal["drill", "skirmish"] = "drill"


Scenarios = ScenarioLike | Sequence[ScenarioLike] | Generated
_MISTAKEN = {"standard-1": "suite", "standard-2": "suite", "drill": "Generated", "skirmish": "Generated"}


def load(scenario: ScenarioLike) -> Scenario:
    if isinstance(scenario, Generated):
        raise BadInput('a Generated cannot stand here. For one fight of its kind: Scenario.generate(seed, "drill")')
    if isinstance(scenario, str) and scenario in _MISTAKEN and not os.path.exists(scenario):
        raise BadInput(f'`{scenario}` is many fights. Ask for them by beleaguer.{_MISTAKEN[scenario]}("{scenario}")')
    if not isinstance(scenario, Scenario | str | os.PathLike):
        raise BadInput(f"give one scenario, its name or its path; not {scenario!r:.80}")
    return scenario if isinstance(scenario, Scenario) else Scenario(scenario)


def source(scenarios: Scenarios | None, version: int) -> list[Scenario] | str:
    """As the engine takes them: a list, or a generator's name."""
    if version not in (1, 2):
        raise BadInput(f"version is 1 or 2, not {version!r}")
    if version == 1 and not isinstance(scenarios, Scenario | str | os.PathLike):
        raise BadInput("in version 1 each scenario has spaces of its own. Give one scenario, or use version 2")
    if scenarios is None or isinstance(scenarios, Generated):
        return (scenarios or Generated()).kind
    if isinstance(scenarios, Sequence) and not isinstance(scenarios, str):
        return [load(scenario) for scenario in scenarios]
    return [load(scenarios)]

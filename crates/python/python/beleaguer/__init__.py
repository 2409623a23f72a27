"""A tactics engine for old-school tabletop fights.

>>> import beleaguer
>>> state = beleaguer.Scenario("goblin-mob").start()
>>> greedy = beleaguer.Agent("greedy", state.scenario)
>>> state.roll_dice(seed=1)
>>> while state.decision:
...     state.act(greedy.choose(state))
...     state.roll_dice(seed=1)
>>> sum(state.scores)
1.0

`beleaguer.pettingzoo`, `.gymnasium`, `.openspiel` and `.dask` each need the extra of the same name.
"""

import importlib
from types import ModuleType

from ._arrays import COLUMNS, observe
from ._native import VERSION, Action, Agent, Decision, Scenario, State, bundled, suite
from ._runs import Player, advise, data, rollouts, simulate, solve, study, tournament
from ._scenarios import Generated
from .errors import BadInput, Error

__version__ = VERSION
__all__ = [
    "COLUMNS",
    "Action",
    "Agent",
    "BadInput",
    "Decision",
    "Error",
    "Generated",
    "Player",
    "Scenario",
    "State",
    "advise",
    "bundled",
    "data",
    "observe",
    "rollouts",
    "simulate",
    "solve",
    "study",
    "suite",
    "tournament",
]


def __getattr__(name: str) -> ModuleType:
    if name in ("dask", "gymnasium", "openspiel", "pettingzoo"):
        return importlib.import_module(f".{name}", __name__)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

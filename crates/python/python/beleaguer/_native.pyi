import os
from collections.abc import Callable
from typing import Any, Protocol, SupportsIndex, final, type_check_only

import numpy as np
from numpy.typing import NDArray

__all__ = [
    "VERSION",
    "Action",
    "Agent",
    "Batch",
    "Decision",
    "Scenario",
    "State",
    "advise",
    "bundled",
    "columns",
    "data",
    "draw",
    "main",
    "parts",
    "rollouts",
    "simulate",
    "solve",
    "study",
    "suite",
    "tournament",
    "work",
]

VERSION: str
_Arrays = dict[str, NDArray[Any]]

def bundled() -> list[str]:
    """The names of the bundled scenarios."""

def suite(name: str) -> list[Scenario]:
    """The scenarios of a benchmark, such as `standard-2`."""

@final
class Scenario:
    """A checked fight, from a file or a bundled name. Wherever it takes a side, that is a name or a number from 0."""

    def __new__(cls, name_or_path: str | os.PathLike[str]) -> Scenario: ...
    @staticmethod
    def parse(text: str, name: str = "scenario") -> Scenario:
        """From a scenario file's text."""
    @staticmethod
    def generate(seed: int, kind: str = "skirmish") -> Scenario:
        """A fair fight of two sides. `Generated` tells the kinds apart."""
    @property
    def name(self) -> str: ...
    @property
    def rules(self) -> str: ...
    @property
    def sides(self) -> list[str]: ...
    @property
    def text(self) -> str:
        """A scenario file that needs no other."""
    @property
    def action_count(self) -> int: ...
    @property
    def observation_size(self) -> int: ...
    def action_blocks(self) -> list[tuple[int, str]]:
        """The first index of each kind of action, and what that kind is."""
    def side(self, side: int | str) -> int: ...
    def fight(self) -> dict[str, Any]:
        """The map, the sides and the units, as the `exec:` protocol gives them."""
    def start(self) -> State: ...
    def __deepcopy__(self, _memo: object) -> Scenario: ...

@final
class State:
    """A position: a `decision`, a `roll`, or the end with its `scores`. It copies, pickles and compares."""

    @property
    def scenario(self) -> Scenario: ...
    @property
    def round(self) -> int: ...
    @property
    def decision(self) -> Decision | None: ...
    @property
    def roll(self) -> str | None:
        """Who rolls what."""
    @property
    def scores(self) -> list[float] | None:
        """By side: 1 for a win, 0.5 for a draw and 0 for a loss."""
    def actions(self) -> list[Action]: ...
    def action(self, action: Action | SupportsIndex | str) -> Action:
        """The action on offer with this index or text."""
    def outcomes(self) -> list[tuple[int, float]]:
        """The lowest value of each outcome that the rules tell apart, and its chance."""
    def act(self, action: Action | SupportsIndex | str) -> None:
        """Takes an action, and stops at the next roll or decision."""
    def resolve(self, value: int) -> None:
        """Gives the roll a value, and stops at the next roll or decision."""
    def roll_dice(self, seed: int) -> None:
        """Rolls on to the next decision or the end. Keep one seed for a whole fight: each roll has its own key."""
    def observation(self, side: int | str) -> NDArray[np.float32]: ...
    def evaluate(self) -> list[float]:
        """Each side's expected score, by the search's evaluation. It is surest as a round begins."""
    def odds(self, action: Action | SupportsIndex | str) -> dict[str, float] | None:
        """If it is an attack: its chance to `hit`, its mean `damage`, and its chances to `kill` and to `disable`."""
    def _write(self, side: int | str | None, out: _Arrays) -> None: ...
    def mask(self) -> NDArray[np.bool_]:
        """Which indices are on offer."""
    def position(self) -> dict[str, Any]:
        """Each unit's place, hit points and conditions, as the `exec:` protocol gives them."""
    def log(self) -> list[str]:
        """What has happened since the fight began."""
    def key(self) -> bytes:
        """Equal only for equal positions of one scenario. It is not to be stored."""
    def copy(self) -> State: ...
    def __copy__(self) -> State: ...
    def __deepcopy__(self, _memo: object) -> State: ...
    @staticmethod
    def _restore(scenario: Scenario, origin: Scenario | None, steps: list[int]) -> State: ...

@final
class Decision:
    @property
    def side(self) -> int: ...
    @property
    def unit(self) -> int: ...
    @property
    def prompt(self) -> str: ...
    def __deepcopy__(self, _memo: object) -> Decision: ...

@final
class Action:
    @property
    def id(self) -> int:
        """The same in every scenario and version."""
    @property
    def index(self) -> int:
        """Its place in the scenario's action space."""
    @property
    def text(self) -> str: ...
    @property
    def maneuvers(self) -> list[str]: ...
    @property
    def target(self) -> int | None: ...
    @property
    def to(self) -> tuple[int, int] | None: ...
    def __deepcopy__(self, _memo: object) -> Action: ...

@final
class Agent:
    """A built-in agent, named as for `--agent`. It can play any side of its scenario. A copy starts afresh."""

    def __new__(cls, spec: str, scenario: Scenario, seed: int = 0) -> Agent: ...
    def begin(self, seed: int) -> None:
        """Starts a new fight."""
    def choose(self, state: State) -> Action: ...
    @property
    def name(self) -> str: ...

@final
class Batch:
    def __new__(cls, request: dict[str, Any], version: int, fights: int, threads: int | None) -> Batch: ...
    def reset(self, seeds: list[int | None], out: _Arrays) -> _Arrays: ...
    def step(self, actions: NDArray[np.int64], out: _Arrays) -> _Arrays: ...
    def write_last(self, out: _Arrays) -> None: ...
    def scenario(self, fight: int) -> Scenario: ...
    def state(self, fight: int) -> State: ...

@type_check_only
class Workers(Protocol):
    def capacity(self) -> int: ...
    def submit(self, task: str) -> None: ...
    def collect(self) -> str | None: ...

def work(task: str) -> str: ...
def main(arguments: list[str], connect: Callable[[str], Workers]) -> int: ...
def simulate(scenario: Scenario, agents: list[Any], common: dict[str, Any]) -> dict[str, Any]: ...
def tournament(
    scenarios: list[Scenario], agents: list[Any], common: dict[str, Any], format: dict[str, Any]
) -> dict[str, Any]: ...
def study(file: str | os.PathLike[str], allow_exec: bool, common: dict[str, Any]) -> dict[str, Any]: ...
def solve(state: State, memory: int | None) -> dict[str, Any]: ...
def advise(state: State, side: int | str, thought: dict[str, Any], common: dict[str, Any]) -> dict[str, Any]: ...
def data(
    scenarios: list[Scenario] | str, agent: str, against: str | None, common: dict[str, Any]
) -> dict[str, Any]: ...
def rollouts(state: State, request: dict[str, Any]) -> NDArray[np.float64]: ...
def draw(scenarios: list[Scenario] | str, seed: int) -> Scenario: ...
def parts(scenario: Scenario | None) -> list[tuple[str, str, list[int]]]: ...
def columns() -> list[tuple[str, list[str]]]: ...

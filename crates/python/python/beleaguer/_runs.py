"""Simulations, tournaments, studies, data, the solver and advice. All release the interpreter lock while they work."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, Protocol, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._native import Action, State
from ._scenarios import Path, ScenarioLike, Scenarios, load, source
from .errors import BadInput

if TYPE_CHECKING:
    from distributed import Client

_MOST_SIMULATIONS = 2**32 - 1


class Player(Protocol):
    """A Python object that plays.

    It may also have a `name` for the results, and `begin(seed)`, which is called before each game. Each thread
    and side gets a `copy.deepcopy` of it. An exception that it raises ends the run, and reaches the caller.
    """

    def choose(self, state: State, /) -> Action | SupportsIndex | str:
        """One of the actions on offer, its index, or its text."""


def _listed(things: Any) -> list[Any]:
    return list(things) if isinstance(things, Sequence) and not isinstance(things, str) else [things]


@contextmanager
def _common(out: Path | None, dask: "Client | str | None", **counts: int | None) -> Iterator[dict[str, Any]]:
    for name, count in counts.items():
        if count is not None and not (isinstance(count, SupportsIndex) and 0 <= count < 2**64):
            raise BadInput(f"{name} must be a whole number from 0, not {count!r}")
    if dask is None:
        yield {"out": out, "workers": None, **counts}
    else:
        from .dask import workers

        with workers(dask) as connected:
            yield {"out": out, "workers": connected, **counts}


def simulate(
    scenario: ScenarioLike,
    agents: str | Player | Sequence[str | Player] = "learned",
    *,
    games: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
) -> dict[str, Any]:
    """Plays one fight many times, with an agent for each side or one for all. Gives the command's JSON."""
    with _common(None, None, games=games, seed=seed, threads=threads) as common:
        return _native.simulate(load(scenario), _listed(agents), common)


def tournament(
    scenarios: ScenarioLike | Sequence[ScenarioLike] = (),
    agents: str | Player | Sequence[str | Player] = (),
    *,
    suite: str | None = None,
    gauntlet: str | None = None,
    sprt: Sequence[float] | None = None,
    adjusted: bool = False,
    playouts: int | None = None,
    games: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
    out: Path | None = None,
    dask: "Client | str | None" = None,
) -> dict[str, Any]:
    """Holds a tournament, as the command does, and gives its `summary.json` with the result `folder`.

    After Ctrl-C, the same call with `out` naming the folder goes on from where it was.
    """
    test = None if sprt is None else ",".join(map(str, _listed(sprt)))
    form = {"suite": suite, "gauntlet": gauntlet, "sprt": test, "adjusted": adjusted, "playouts": playouts}
    fights = [load(scenario) for scenario in _listed(scenarios)]
    with _common(out, dask, games=games, seed=seed, threads=threads) as common:
        return _native.tournament(fights, _listed(agents), common, form)


def study(
    file: Path,
    *,
    allow_exec: bool = False,
    games: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
    out: Path | None = None,
    dask: "Client | str | None" = None,
) -> dict[str, Any]:
    """Runs a study file, as the command does, and gives its `summary.json` with the result `folder`.

    A file that names a program as an `exec:` agent is refused, unless `allow_exec` is true.
    """
    with _common(out, dask, games=games, seed=seed, threads=threads) as common:
        return _native.study(file, allow_exec, common)


def data(
    scenarios: Scenarios | None = None,
    agent: str = "mcts",
    *,
    against: str | None = None,
    games: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
    out: Path | None = None,
    dask: "Client | str | None" = None,
) -> dict[str, Any]:
    """Writes the search's decisions as Parquet, as the command does. Gives its `file`, `positions` and `folder`."""
    fights = source(scenarios, 2)
    with _common(out, dask, games=games, seed=seed, threads=threads) as common:
        return _native.data(fights, agent, against, common)


def rollouts(
    fight: ScenarioLike | State,
    agents: str | Sequence[str] = "greedy",
    *,
    games: int = 100,
    rounds: int | None = None,
    seed: int = 1,
    threads: int | None = None,
) -> NDArray[np.float64]:
    """Plays on from a position with built-in agents, and gives a row of the sides' scores for each game.

    With `rounds`, it stops after so many, this one included, and the evaluation judges the rest. Game N has the same
    dice from any position, so the difference between two positions is far surer than either's mean.
    """
    names = _listed(agents)
    if not all(isinstance(name, str) for name in names):
        raise BadInput('an agent here is a name such as "greedy". For one of your own, step copies of the state')
    if isinstance(rounds, int) and rounds < 0:
        raise BadInput(f"rounds must be 1 or more, not {rounds}")
    with _common(None, None, games=games, rounds=rounds, seed=seed, threads=threads) as common:
        return _native.rollouts(_position(fight), common | {"agents": names})


def _position(fight: ScenarioLike | State) -> State:
    return fight if isinstance(fight, State) else load(fight).start()


def solve(fight: ScenarioLike | State, *, memory: int | None = None) -> dict[str, Any]:
    """Exact scores under best play, from a fight's start or from any position, within `memory` MiB.

    Gives `positions`, `sides` (`name`, `score`) and, at a decision, its `choices` (`text`, `score`), best first.
    """
    if memory is not None and not 0 < memory < 2**32:
        raise BadInput(f"memory cannot be {memory}")
    return _native.solve(_position(fight), memory)


def advise(
    fight: ScenarioLike | State,
    side: int | str,
    *,
    seconds: float | None = None,
    sims: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
    in_character: bool = False,
) -> dict[str, Any]:
    """What a side should do now, as in the command's JSON, after two `seconds` of thought.

    With `sims` in their place, the same `seed` and `threads` give the same advice.
    """
    if sims is not None and seconds is not None:
        raise BadInput("give one budget: seconds or sims")
    if sims is not None and not (isinstance(sims, SupportsIndex) and 1 <= sims <= _MOST_SIMULATIONS):
        raise BadInput(f"sims must be a whole number from 1 to {_MOST_SIMULATIONS}, not {sims!r}")
    thought = {"seconds": 2 if seconds is None else seconds, "sims": sims, "in_character": in_character}
    with _common(None, None, games=None, seed=seed, threads=threads) as common:
        return _native.advise(_position(fight), side, thought, common)

"""Simulations, tournaments, studies, the solver and advice. All release the interpreter lock while they work."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, Protocol, SupportsIndex

from . import _native
from ._native import Action, Scenario, State
from .errors import BadInput

if TYPE_CHECKING:
    from distributed import Client

Path = str | os.PathLike[str]
ScenarioLike = Scenario | Path


class Player(Protocol):
    """A Python object that plays.

    It may also have a `name` for the results, and `begin(seed)`, which is called before each game. Each thread
    and side gets a `copy.deepcopy` of it. An exception that it raises ends the run, and reaches the caller.
    """

    def choose(self, state: State, /) -> Action | SupportsIndex | str:
        """One of the actions on offer, its index, or its text."""


def load(scenario: ScenarioLike) -> Scenario:
    return scenario if isinstance(scenario, Scenario) else Scenario(scenario)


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


def solve(fight: ScenarioLike | State, *, memory: int | None = None) -> dict[str, Any]:
    """Exact scores under best play, from a fight's start or from any position, within `memory` MiB.

    Gives `positions`, `sides` (`name`, `score`) and, at a decision, its `choices` (`text`, `score`), best first.
    """
    if memory is not None and not 0 < memory < 2**32:
        raise BadInput(f"memory cannot be {memory}")
    return _native.solve(fight if isinstance(fight, State) else load(fight).start(), memory)


def advise(
    fight: ScenarioLike | State, side: int | str, *, seconds: float = 2, in_character: bool = False
) -> dict[str, Any]:
    """What a side should do now, as in the command's JSON."""
    return _native.advise(fight if isinstance(fight, State) else load(fight).start(), side, seconds, in_character)

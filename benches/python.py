"""The Python package's speed beside its yardsticks. It wants a release wheel, the extras and a quiet machine.

python3 benches/python.py environments | dask
"""

import sys
import tempfile
import time
from collections.abc import Callable
from typing import Any

import numpy as np

import beleaguer

SCENARIOS = ["sword-duel", "goblin-mob"]
FIGHTS = 1024
TURNS = 5
STEPS = 200


def environments() -> None:
    for scenario in SCENARIOS:
        compare_environments(scenario)


def compare_environments(scenario: str) -> None:
    """Steps a second, for the same kind of play. Only the time inside the environment counts, and not the choosing."""
    from gymnasium import make

    from beleaguer.gymnasium import BatchedEnv
    from beleaguer.pettingzoo import env

    rng, spent = np.random.default_rng(0), 0.0

    def pick(mask: Any) -> Any:
        # Wider lots would push the fights out of the cache between steps.
        mask = mask[..., : mask.any(0).nonzero()[0][-1] + 1] if mask.ndim > 1 else mask
        return (rng.integers(1, 128, mask.shape, np.int8) * mask).argmax(-1)

    def timed(call: Callable[..., Any], *arguments: Any) -> Any:
        nonlocal spent
        started = time.perf_counter()
        result = call(*arguments)
        spent += time.perf_counter() - started
        return result

    def batched(threads: int | None, version: int = 1) -> int:
        batch = BatchedEnv(scenario, FIGHTS, side=1, opponent="brute", threads=threads, version=version)
        seen, _ = batch.reset(seed=0)
        for _ in range(STEPS):
            seen = timed(batch.step, pick(seen["action_mask"]))[0]
        return STEPS * FIGHTS

    def gymnasium() -> int:
        single = make("Beleaguer-v1", scenario=scenario, side=1, opponent="brute")
        seen, _ = single.reset(seed=0)
        for _ in range(100 * STEPS):
            seen, _, is_over, _, _ = timed(single.step, pick(seen["action_mask"]))
            seen = timed(single.reset)[0] if is_over else seen
        return 100 * STEPS

    def pettingzoo() -> int:
        single = env(scenario)
        single.reset(seed=0)
        for _ in range(100 * STEPS):
            seen, _, is_over, _, _ = timed(single.last)
            timed(single.reset) if is_over else timed(single.step, pick(seen["action_mask"]))
        return 100 * STEPS

    rivals = {"PettingZoo": pettingzoo, "Gymnasium": gymnasium}
    rivals |= {"batched, one thread": lambda: batched(1), "batched": lambda: batched(None)}
    rivals |= {"batched, version 2": lambda: batched(None, version=2)}
    rates = dict.fromkeys(rivals, 0.0)
    for name, run in list(rivals.items()) * TURNS:
        spent = 0.0
        steps = run()
        rates[name] = max(rates[name], steps / spent)
    for name, rate in rates.items():
        print(f"{scenario}, {name}: {rate:,.0f} steps a second; batched is {rates['batched'] / rate:.1f} times that")


def dask() -> None:
    """Games a second on two workers and on two threads, report and all."""
    from distributed import Client, LocalCluster

    def rate(agents: list[str], games: int, client: Client | None) -> float:
        with tempfile.TemporaryDirectory() as folder:
            started = time.perf_counter()
            played = beleaguer.tournament((), agents, games=games, threads=2, out=folder, dask=client)["games"]
            return float(played / (time.perf_counter() - started))

    local = LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0")
    with local, Client(local) as client:
        for agents, games in (["greedy", "brute"], 10_000), (["mcts", "greedy"], 30):
            threads, workers = rate(agents, games, None), rate(agents, games, client)
            print(
                f"{agents}: {threads:,.1f} games a second on threads, {workers:,.1f} on Dask: {workers / threads:.2f}"
            )


if __name__ == "__main__":
    {"environments": environments, "dask": dask}[sys.argv[1]]()

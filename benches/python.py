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
STEPS = 500


def environments() -> None:
    for scenario in SCENARIOS:
        compare_environments(scenario)


def compare_environments(scenario: str) -> None:
    """Steps a second of random play: by the time inside the environment, and by that of the loop, choosing and all."""
    from gymnasium import make

    from beleaguer.gymnasium import BatchedEnv
    from beleaguer.pettingzoo import env

    rng, spent = np.random.default_rng(0), 0.0

    def pick(mask: Any) -> Any:
        # Wider lots would push the fights out of the cache between steps.
        return (rng.integers(1, 128, mask.shape, np.int8) * mask).argmax(-1)

    def timed(call: Callable[..., Any], *arguments: Any) -> Any:
        nonlocal spent
        started = time.perf_counter()
        result = call(*arguments)
        spent += time.perf_counter() - started
        return result

    def batched(threads: int | None) -> int:
        batch = BatchedEnv(scenario, FIGHTS, side=1, opponent="brute", threads=threads)
        seen, _ = batch.reset(seed=0)
        for _ in range(STEPS):
            seen = timed(batch.step, pick(seen["action_mask"]))[0]
        return STEPS * FIGHTS

    def gymnasium() -> int:
        single = make("Beleaguer-v1", scenario=scenario, side=1, opponent="brute")
        seen, _ = single.reset(seed=0)
        for _ in range(100 * STEPS):
            seen, _, is_over, _, _ = timed(single.step, single.action_space.sample(seen["action_mask"]))
            seen = timed(single.reset)[0] if is_over else seen
        return 100 * STEPS

    def pettingzoo() -> int:
        single = env(scenario)
        single.reset(seed=0)
        for _ in range(100 * STEPS):
            seen, _, is_over, _, _ = timed(single.last)
            space = single.action_space(single.agent_selection)
            timed(single.reset) if is_over else timed(single.step, space.sample(seen["action_mask"]))
        return 100 * STEPS

    rivals = {"PettingZoo": pettingzoo, "Gymnasium": gymnasium}
    rivals |= {"batched, one thread": lambda: batched(1), "batched": lambda: batched(None)}
    best = {name: np.zeros(2) for name in rivals}
    for name, run in list(rivals.items()) * TURNS:
        spent, started = 0.0, time.perf_counter()
        steps = run()
        best[name] = np.maximum(best[name], steps / np.array([spent, time.perf_counter() - started]))
    for name, rates in best.items():
        inside, whole = (f"{rate:,.0f} ({top / rate:.1f})" for rate, top in zip(rates, best["batched"], strict=True))
        print(
            f"{scenario}, {name}: {inside} steps a second inside, and {whole} in all; batched is (so many) times that"
        )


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

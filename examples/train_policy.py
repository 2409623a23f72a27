"""Trains a small policy against `random`, and then enters it in a tournament. It needs beleaguer[gymnasium].

    python3 examples/train_policy.py [SECONDS [GAMES]]

The policy is one hidden layer, trained by REINFORCE with a learned baseline. It learns each side in turn.
"""

import sys
import time
from typing import Any

import numpy as np
from numpy.typing import NDArray

import beleaguer
from beleaguer.gymnasium import BatchedEnv

Array = NDArray[Any]
SCENARIO = "goblin-mob"
FIGHTS, STEPS, HIDDEN = 256, 16, 64
DISCOUNT, RATE = 0.99, 3e-3


class Network:
    """From an observation to a preference for each action, and last the position's value."""

    def __init__(self, scenario: beleaguer.Scenario, rng: np.random.Generator) -> None:
        shapes = [(scenario.observation_size, HIDDEN), (HIDDEN, scenario.action_count + 1)]
        self.layers = [rng.normal(0, size, shape).astype("f") for size, shape in zip((0.2, 0.01), shapes, strict=True)]
        self.moments = [(np.zeros_like(layer), np.zeros_like(layer)) for layer in self.layers]

    def judge(self, seen: Array, mask: Array) -> tuple[Array, Array, Array]:
        hidden = np.tanh(seen @ self.layers[0])
        out = hidden @ self.layers[1]
        logits = np.where(mask, out[..., :-1], -np.inf)
        odds = np.exp(logits - logits.max(-1, keepdims=True))
        return hidden, odds / odds.sum(-1, keepdims=True), out[..., -1]

    def learn(self, seen: Array, mask: Array, actions: Array, returns: Array) -> None:
        hidden, odds, values = self.judge(seen, mask)
        surprise = (returns - values)[:, None]
        odds[np.arange(len(actions)), actions] -= 1
        error = np.hstack([odds * surprise, -0.5 * surprise]) / len(actions)
        slopes = [seen.T @ (error @ self.layers[1].T * (1 - hidden**2)), hidden.T @ error]
        for layer, slope, (mean, square) in zip(self.layers, slopes, self.moments, strict=True):
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope**2 - square)
            layer -= RATE * mean / (np.sqrt(square) + 1e-8)


def sample(odds: Array, rng: np.random.Generator) -> Array:
    totals = odds.cumsum(-1)
    drawn: Array = (totals <= rng.random((*odds.shape[:-1], 1)) * totals[..., -1:]).sum(-1)
    return drawn


def train(scenario: beleaguer.Scenario, side: int, seconds: float) -> Network:
    rng = np.random.default_rng(side)
    network, env = Network(scenario, rng), BatchedEnv(scenario, FIGHTS, side, opponent="random")
    view, _ = env.reset(seed=side)
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        steps = []
        for _ in range(STEPS):
            seen, mask = view["observation"], view["action_mask"]
            actions = sample(network.judge(seen, mask)[1], rng)
            view, rewards, ended, _, _ = env.step(actions)
            steps.append((seen, mask, actions, rewards, ended))
        later, returns = network.judge(view["observation"], view["action_mask"])[2], []
        for *_, rewards, ended in reversed(steps):
            later = np.where(ended, rewards, DISCOUNT * later)
            returns.append(later)
        seen, mask, actions = (np.concatenate([step[part] for step in steps]) for part in range(3))
        network.learn(seen, mask, actions, np.concatenate(returns[::-1]))
    return network


class Learned:
    name = "learned"

    def __init__(self, networks: list[Network]) -> None:
        self.networks = networks
        self.begin(0)

    def begin(self, seed: int) -> None:
        self.rng = np.random.default_rng(seed)

    def choose(self, state: beleaguer.State) -> int:
        side = state.decision.side if state.decision else 0
        return int(sample(self.networks[side].judge(state.observation(side), state.mask())[1], self.rng))


def main() -> None:
    scenario = beleaguer.Scenario(SCENARIO)
    seconds = float(sys.argv[1]) if len(sys.argv) > 1 else 120
    games = int(sys.argv[2]) if len(sys.argv) > 2 else 400
    learned = Learned([train(scenario, side, seconds / 2) for side in (0, 1)])
    summary = beleaguer.tournament(scenario, [learned, "random", "brute", "greedy"], gauntlet="learned", games=games)
    for match in summary["head_to_head"]["pooled"]:
        if match["agent"] == "learned":
            low, high = match["interval"]
            print(f"against {match['opponent']}: {match['score']:.3f} ({low:.3f} to {high:.3f})")
    print(f"Report: {summary['folder'] / 'report.html'}")


if __name__ == "__main__":
    main()

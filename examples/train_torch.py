"""Trains one network for any fight, on generated fights alone, and then plays it against `brute` over the suite.

    python3 examples/train_torch.py [SECONDS [WEIGHTS]]

It needs PyTorch and beleaguer[gymnasium]. The network scores each legal action beside a summary of the position. It
plays its own games, and learns what a teacher would have done in them (DAgger; Ross et al., 2011).
"""

import sys
import time
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

import beleaguer
from beleaguer.gymnasium import BatchedEnv

Observation = dict[str, NDArray[Any]]
WIDTHS = {array: len(columns) for array, columns in beleaguer.COLUMNS.items()}
CAMPS = [beleaguer.COLUMNS["units"].index(name) for name in ("deciding", "ally", "foe")]
TARGET = beleaguer.COLUMNS["actions"].index("target.unit")
FIGHTS, HIDDEN, RATE = 256, 64, 4e-3
SUITE = "standard-2"


def hundredths(array: NDArray[np.int8]) -> Tensor:
    return torch.from_numpy(array) * 0.01


class Network(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.unit = nn.Sequential(nn.Linear(WIDTHS["units"], HIDDEN), nn.ReLU())
        summary = WIDTHS["observation"] + len(CAMPS) * HIDDEN
        self.position = nn.Sequential(nn.Linear(summary, 2 * HIDDEN), nn.ReLU(), nn.Linear(2 * HIDDEN, HIDDEN))
        self.action = nn.Linear(WIDTHS["actions"], HIDDEN)
        self.score = nn.Sequential(nn.ReLU(), nn.Linear(HIDDEN, HIDDEN), nn.ReLU(), nn.Linear(HIDDEN, 1))

    def forward(self, seen: Observation) -> Tensor:
        """A logit for each fight and action, up to the longest list of actions."""
        last_unit = int(np.nonzero(seen["units"][..., 0])[1].max(initial=0))
        units = hundredths(seen["units"][:, : last_unit + 1])
        camps = units[..., CAMPS].transpose(1, 2)
        pooled = (camps / camps.sum(2, keepdim=True).clamp(min=1)) @ self.unit(units)
        position = self.position(torch.cat([hundredths(seen["observation"]), pooled.flatten(1)], 1))

        # Most rows are padding, so only the legal ones are scored.
        fights, rows = np.nonzero(seen["action_mask"].view(np.bool_))
        actions = seen["actions"][fights, rows]
        actions[:, TARGET] = 0
        # Options mostly differ by a few hundredths, which a network is slow to notice.
        scores = self.score(self.action(3 * hundredths(actions)) + position.index_select(0, torch.from_numpy(fights)))
        logits = torch.full((len(position), rows.max() + 1), -torch.inf)
        logits[fights, rows] = scores[:, 0]
        return logits


def train(seconds: float) -> Network:
    torch.manual_seed(0)
    network = Network()
    optimiser = torch.optim.AdamW(network.parameters(), RATE)
    env = BatchedEnv(beleaguer.Generated(), FIGHTS, opponent=["brute", "greedy", "self"], teacher="learned", version=2)
    seen, info = env.reset(seed=0)
    start, steps, losses, tenth = time.monotonic(), 0, [], 1
    while (done := (time.monotonic() - start) / seconds) < 1:
        logits = network(seen)
        loss = nn.functional.cross_entropy(logits, torch.from_numpy(info["teacher"]))
        optimiser.param_groups[0]["lr"] = RATE * min(1 - done, 50 * done)
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()

        # The teacher moves less and less, so that the network also learns to mend its own mistakes.
        own = logits.argmax(1).numpy()
        is_led = torch.rand(FIGHTS).numpy() > 0.3 + done
        seen, _, _, _, info = env.step(np.where(is_led, info["teacher"], own))
        steps += FIGHTS
        losses.append(loss.item())
        if 10 * done >= tenth:
            print(f"{done:.0%}: {steps:,} decisions, loss {np.mean(losses):.3f}", flush=True)
            losses, tenth = [], tenth + 1
    return network


class Player:
    name = "network"

    def __init__(self, network: Network) -> None:
        self.network = network

    def choose(self, state: beleaguer.State) -> beleaguer.Action:
        seen = {name: array[None] for name, array in beleaguer.observe(state).items()}
        with torch.inference_mode():
            return state.actions()[int(self.network(seen).argmax())]


def main() -> None:
    network = train(float(sys.argv[1]) if len(sys.argv) > 1 else 540)
    if len(sys.argv) > 2:
        torch.save(network.state_dict(), sys.argv[2])
    torch.set_num_threads(1)
    summary = beleaguer.tournament(beleaguer.suite(SUITE), [Player(network), "brute"], games=60, threads=1)
    [match] = [it for it in summary["head_to_head"]["pooled"] if it["agent"] == Player.name]
    low, high = match["interval"]
    print(f"Against brute over {SUITE}: {match['score']:.3f} ({low:.3f} to {high:.3f})")
    print(f"Report: {summary['folder'] / 'report.html'}")


if __name__ == "__main__":
    main()

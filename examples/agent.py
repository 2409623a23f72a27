"""An agent for `--agent "exec:python3 examples/agent.py"`. docs/agents.md gives the protocol.

It walks toward the nearest foe. It chooses among attacks by asking what each could lead to.
"""

import json
import sys
from typing import Any

Json = dict[str, Any]
DONE = 0


def send(message: Json) -> None:
    print(json.dumps(message), flush=True)


def step(node: Json, **how: int) -> Json:
    """A copy of a position, after an action or after a value of its roll."""
    send({"node": node["node"], **how})
    reply: Json = json.loads(sys.stdin.readline())
    return reply


def strength(node: Json, foes: list[int], rolls: int = 2) -> float:
    """What the foes are expected to have left after the next few rolls. A felled foe counts for extra."""
    if rolls and "roll" in node and node["roll"]["purpose"] in ("attack", "damage"):
        outcomes = node["roll"]["outcomes"]
        return float(sum(it["chance"] * strength(step(node, value=it["value"]), foes, rolls - 1) for it in outcomes))
    units = [node["position"]["units"][foe] for foe in foes]
    return float(sum(unit["hp"] + 5 for unit in units if unit["hp"] and not unit["fate"]))


def choose(node: Json, foes: list[int]) -> Json:
    units = node["position"]["units"]
    actions: list[Json] = node["decision"]["actions"]
    if attacks := [action for action in actions if "odds" in action and "feint" not in action["maneuvers"]]:
        return min(attacks, key=lambda action: strength(step(node, action=action["id"]), foes))

    def gap(square: list[int]) -> int:
        places = [units[foe]["at"] for foe in foes if units[foe]["hp"] and not units[foe]["fate"]]
        return min((max(abs(square[0] - at[0]), abs(square[1] - at[1])) for at in places), default=0)

    here = units[node["decision"]["unit"]].get("at", [0, 0])
    closer = [action for action in actions if action["maneuvers"] == ["move"] and gap(action["to"]) < gap(here)]
    if closer:
        return min(closer, key=lambda action: gap(action["to"]))
    return min(actions, key=lambda action: (action["text"] not in ("stand", "climb"), action["id"] != DONE))


def main() -> None:
    foes: list[int] = []
    while line := sys.stdin.readline():
        message = json.loads(line)
        if message["type"] == "start":
            foes = [number for number, unit in enumerate(message["fight"]["units"]) if unit["side"] != message["side"]]
        elif message["type"] == "decide":
            send({"action": choose(message, foes)["id"]})


if __name__ == "__main__":
    main()

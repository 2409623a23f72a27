"""Drives monsters in a game of your own from a tactics card, with nothing but that file.

    python3 examples/card_monster.py docs/cards/goblin-mob.toml

This game is a corridor, and it knows only how to walk, run and attack. A rule that it cannot follow is passed over,
as the card says. docs/cards.md gives the format.
"""

import json
import sys
import tomllib
from dataclasses import dataclass
from math import ceil
from pathlib import Path
from typing import Any

Json = dict[str, Any]
MOVE, REACH = 30, 5
DECLARED = {"cautious", "press", "parry", "smash", "beleaguer", "dodge", "defend", "full-parry", "set-spear"}


@dataclass
class Unit:
    kind: str
    feet: int
    hp: int = 5
    max_hp: int = 5
    aac: int = 13
    marks: tuple[str, ...] = ()  # any of spellcaster, shooter, rider and large

    def gap(self, other: "Unit") -> int:
        return abs(self.feet - other.feet)


def sights(me: Unit, friends: list[Unit], foes: list[Unit], round_number: int) -> dict[str, int]:
    nearest = min(foes, key=lambda foe: (me.gap(foe), foe.hp))
    in_range = sum(me.gap(foe) <= MOVE + REACH for foe in foes)
    return {
        "round": round_number,
        "first": 1,
        "health": ceil(100 * me.hp / me.max_hp),
        "foes-on-you": sum(me.gap(foe) <= REACH for foe in foes),
        "foes-in-range": in_range,
        "threats": in_range,
        "friends-in-range": sum(friend.gap(nearest) <= MOVE + REACH for friend in friends),
        "friends": len(friends),
        "foes": len(foes),
        "odds": len(friends) - len(foes),
        "foe-distance": me.gap(nearest),
        "foe-armour": nearest.aac,
        "foe-health": ceil(100 * nearest.hp / nearest.max_hp),
    }


def holds(rule: Json, seen: dict[str, int]) -> bool:
    return all(it.get("at_least", -9999) <= seen[it["see"]] <= it.get("at_most", 9999) for it in rule.get("if", []))


def target(rule: Json, me: Unit, friends: list[Unit], foes: list[Unit]) -> Unit | None:
    def demerit(foe: Unit) -> tuple[int, int]:
        busy = sum(foe.gap(friend) <= REACH for friend in friends)
        orders = {"nearest": me.gap(foe), "weakest": 0, "strongest": -foe.hp, "softest": foe.aac, "busiest": -busy}
        return orders[rule.get("target", "nearest")], foe.hp

    def will_do(foe: Unit) -> bool:
        return rule.get("only", foe.kind) == foe.kind and rule.get("foe") in (None, *foe.marks)

    possible = [foe for foe in foes if me.gap(foe) <= MOVE + REACH and will_do(foe)]
    return min(possible, key=demerit, default=None)


def take_turn(card: Json, me: Unit, friends: list[Unit], foes: list[Unit], round_number: int) -> str:
    seen = sights(me, friends, foes, round_number)
    listed: list[Json] = next((it.get("rule", []) for it in card["creature"] if it["name"] in (me.kind, "*")), [])
    rules = [rule for rule in listed if holds(rule, seen)]
    declared = next((rule["do"] for rule in rules if rule["do"] in DECLARED and seen["foes-in-range"]), "nothing")
    goal = min(foes, key=me.gap)
    stride = min(MOVE, me.gap(goal) - REACH)
    for rule in rules:
        if rule["do"] in ("attack", "beleaguer") and (foe := target(rule, me, friends, foes)):
            goal, stride = foe, me.gap(foe) - REACH
        elif rule["do"] == "run" and not seen["foes-in-range"]:
            stride = min(3 * MOVE, me.gap(goal) - REACH)
        elif rule["do"] in ("hold", "stand-off", "withdraw", "flee"):
            stride = {"hold": 0, "stand-off": min(MOVE, me.gap(goal) - MOVE - 2 * REACH)}.get(rule["do"], -MOVE)
        else:
            continue
        break
    me.feet += stride if goal.feet > me.feet else -stride
    blow = f", attacks {goal.kind}" if me.gap(goal) <= REACH else ""
    return f"{me.kind} declares {declared}, goes to {me.feet} feet{blow}"


def main() -> None:
    path = Path(sys.argv[1])
    card = (json.loads if path.suffix == ".json" else tomllib.loads)(path.read_text(encoding="utf-8-sig"))
    if card["format"] not in (1, 2):
        sys.exit(f"this program reads formats 1 and 2, not {card['format']}")
    monsters = [Unit(card["creature"][0]["name"], feet) for feet in (25, 30, 60)]
    party = [Unit("fighter", 0, hp=24, max_hp=24, aac=17)]
    for round_number in (1, 2):
        for monster in monsters:
            print(f"Round {round_number}: {take_turn(card, monster, monsters, party, round_number)}")


if __name__ == "__main__":
    main()

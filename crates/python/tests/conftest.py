import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]
COMMAND = Path(sys.executable).with_name("beleaguer")
ONE_OF_EACH_RULE_SET = ["goblin-mob", "lances-and-spears", "tavern-brawl", "temple-of-bones"]

DUEL = """
rules = "{rules}"
map = "ab"
max_rounds = 2
maneuvers = {maneuvers}
side = [
    {{ name = "red", unit = [{{ class = "fighter", at = "a", hp = 3, aac = 14, attacks = [{{ damage = "1d2" }}] }}] }},
    {{ name = "blue", unit = [{{ at = "b", hp = 2, aac = 12, attacks = [{{ damage = "1d3" }}] }}] }},
]
[options]
morale = false
"""


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(*words, check=True):
    return subprocess.run([COMMAND, *words], capture_output=True, text=True, check=check)

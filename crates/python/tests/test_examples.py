import json
import re
import subprocess
import sys

import pytest
from conftest import ROOT, run

import beleaguer


def example(name, *words):
    script = ROOT / "examples" / name
    return subprocess.run([sys.executable, script, *words], capture_output=True, text=True, check=True).stdout


def test_the_outside_agent_finishes_the_suite():
    agent = f"mine=exec:{sys.executable} -I {ROOT}/examples/agent.py"
    summary = json.loads(
        run("tournament", "--suite", "standard-1", "--agent", agent, "--games", "2", "--playouts", "0", "--json").stdout
    )
    [mine] = [it for it in summary["agents"] if it["name"] == "mine"]
    [rating] = [it for it in summary["suite"]["ratings"] if it["name"] == "mine"]
    assert (mine["games"], mine["forfeits"]) == (160, 0) and rating["interval"][0] > -200


def test_a_card_alone_drives_a_monster():
    printed = example("card_monster.py", ROOT / "docs/cards/goblin-mob.toml")
    assert "Round 1: goblin declares beleaguer, goes to 5 feet, attacks fighter" in printed


def test_a_briefly_trained_policy_enters_a_tournament():
    assert re.search(r"against random: 0\.\d+ \(0\.\d+ to ", example("train_policy.py", "2", "40"))


@pytest.mark.parametrize("page", ["python.md", "environments.md", "data.md"])
def test_the_manuals_code_runs(page):
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)
    # The suite has a test of its own, and is slow.
    lines = [line for line in "".join(blocks).splitlines() if 'suite="standard-1"' not in line]
    assert len(lines) > 4
    subprocess.run([sys.executable, "-c", "\n".join(lines)], check=True)


def test_the_manual_has_every_column():
    manual = (ROOT / "docs/environments.md").read_text()
    words = {word for names in beleaguer.COLUMNS.values() for name in names for word in name.split(".")}
    prompts = {name.removeprefix("prompt.") for name in beleaguer.COLUMNS["observation"] if "." in name}
    assert {word for word in words - prompts if f"`{word}`" not in manual} == set()
    for name, array in beleaguer.observe(beleaguer.Scenario("pit-duel").start(), 0).items():
        assert f"| `{name}` | {' x '.join(f'{size:,}' for size in array.shape)} |" in manual

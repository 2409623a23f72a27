import json
import os
import subprocess
import sys
import time
from pathlib import Path

import pytest
from conftest import COMMAND, ROOT, run
from distributed import Client

import beleaguer

DASK = Path(sys.executable).with_name("dask")


@pytest.fixture
def cluster(tmp_path):
    """A scheduler without the package, and two workers that can see none of the test's files by relative paths."""
    home, started = tmp_path / "cluster", []
    home.mkdir()
    (tmp_path / "bare").mkdir()
    (tmp_path / "bare/beleaguer.py").write_text("raise ModuleNotFoundError('No module named beleaguer')")

    def start(*words, lacks_the_package=False):
        local = ["--host", "127.0.0.1", "--dashboard-address", "127.0.0.1:0", "--no-dashboard"]
        env = os.environ | ({"PYTHONPATH": str(tmp_path / "bare")} if lacks_the_package else {})
        started.append(subprocess.Popen([DASK, *words, *local], cwd=home, env=env, stderr=subprocess.DEVNULL))

    try:
        start("scheduler", "--port", "0", "--scheduler-file", "scheduler.json", lacks_the_package=True)
        for _ in range(2):
            start("worker", "--scheduler-file", "scheduler.json", "--nthreads", "1", "--no-nanny")
        with Client(scheduler_file=str(home / "scheduler.json"), timeout=60) as client:
            client.wait_for_workers(2, timeout=60)
            yield client, started[1:]
    finally:
        for process in started:
            process.kill()
            process.wait()


def same(file, *folders):
    return len({(Path(folder) / file).read_bytes() for folder in folders}) == 1


def test_a_run_that_loses_a_worker_has_the_plain_commands_games(cluster):
    client, workers = cluster
    Path("cave.txt").write_text("a.....\n..#..b\n")
    Path("cave.toml").write_text(
        'rules = "bx"\nmap = "cave.txt"\n'
        'side = [{ unit = [{ like = "ogre", at = "a" }] }, { unit = [{ like = "goblin", count = 4, near = "b" }] }]'
    )
    Path("card.toml").write_text('format = 1\n[[creature]]\nname = "*"\nrule = [{ do = "press" }]')
    words = ["tournament", "cave.toml", "pit-duel", "--agent", "card:card.toml", "--agent", "mcts:sims=20", "--games"]
    run(*words, "480", "--out", "plain")

    run(*words, "20", "--out", "dask")
    games, whole = Path("dask/games.jsonl"), Path("plain/games.jsonl").stat().st_size
    with subprocess.Popen([COMMAND, *words, "480", "--out", "dask", "--dask", client.scheduler.address]) as command:
        while games.stat().st_size < whole / 20 or not all(client.processing().values()):
            assert command.poll() is None, "it ended before a worker could be killed"
            time.sleep(0.01)
        workers[0].kill()
        assert games.stat().st_size < whole
        assert command.wait(timeout=300) == 0
    assert len(client.nthreads()) == 1 and same("games.jsonl", "plain", "dask") and same("usage.csv", "plain", "dask")


def test_studies_and_sequential_tests_give_the_same_on_a_cluster(cluster):
    client, _ = cluster
    Path("study.toml").write_text(
        'ablate = ["press"]\nmemory = 1\ngames = 64\nvary = [{ key = "orc.count", values = [1, 4] }]\n'
        '[scenario]\nrules = "bx"\nmax_rounds = 3\nmap = "....."\nmaneuvers = ["attack", "press", "move"]\n'
        'side = [{ unit = [{ name = "hero", class = "fighter", hp = 4 }] }, { unit = [{ like = "orc", hp = 2 }] }]'
    )
    for out, dask in (("here", None), ("there", client)):
        beleaguer.study("study.toml", out=f"{out}/study", dask=dask)
        beleaguer.tournament("pit-duel", ["greedy", "brute"], sprt=(0, 30), out=f"{out}/test", dask=dask)
        beleaguer.data(None, "mcts:sims=10", against="brute", games=2, out=f"{out}/generated", dask=dask)
        beleaguer.data(["pit-duel", "sword-duel"], "mcts:sims=10", games=3, out=f"{out}/listed", dask=dask)
    assert all(same(f"{kind}/positions.parquet", "here", "there") for kind in ("generated", "listed"))
    assert all(same(file, "here", "there") for file in ("study/trials.jsonl", "test/games.jsonl", "test/usage.csv"))
    trials = Path("there/study/trials.jsonl").read_text().splitlines()
    assert {json.loads(line)["games"] for line in trials} == {None, 64}, "some are solved, and some are played"

    class Mine:
        def choose(self, state):
            return state.actions()[0]

    with pytest.raises(beleaguer.BadInput, match="cannot be sent to a cluster"):
        beleaguer.tournament("pit-duel", [Mine(), "brute"], dask=client)

    client.run(exec, "import sys; sys.modules['beleaguer._native'] = None")
    with pytest.raises(beleaguer.Error, match=r"a worker on .* needs the beleaguer package"):
        beleaguer.tournament("pit-duel", ["greedy", "brute"], dask=client)


def test_a_local_cluster():
    words = ["tournament", ROOT / "data/scenarios/sword-duel.toml", "--agent", "brute", "--agent", "random"]
    run(*words, "--games", "50", "--out", "plain")
    run(*words, "--games", "50", "--out", "local", "--dask", "local:2")
    assert same("games.jsonl", "plain", "local")
    assert run(*words, "--dask", "local:none", check=False).returncode == 2


def test_a_plain_script_can_start_a_local_cluster_and_runs_once():
    Path("script.py").write_text(
        "import beleaguer\nprint('once')\n"
        "beleaguer.tournament('sword-duel', ['greedy', 'brute'], games=2, dask='local:2')"
    )
    ran = subprocess.run([sys.executable, "script.py"], capture_output=True, text=True, check=True)
    assert ran.stdout == "once\n" and "Traceback" not in ran.stderr

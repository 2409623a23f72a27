import copy
import doctest
import json
import pickle
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import numpy as np
import pandas
import pytest
from conftest import DUEL, ONE_OF_EACH_RULE_SET, ROOT, run

import beleaguer
from beleaguer import Agent, BadInput, Scenario


def test_it_is_the_installed_wheel_and_its_tour_runs():
    assert ROOT not in Path(beleaguer.__file__).parents
    results = doctest.testmod(beleaguer)
    assert results.attempted and not results.failed


@pytest.mark.parametrize("name", ONE_OF_EACH_RULE_SET)
def test_states_step_copy_and_pickle(name):
    state = Scenario(name).start()
    agent, rng = Agent("greedy", state.scenario), np.random.default_rng(0)
    while state.scores is None:
        before, twin = state.copy(), pickle.loads(pickle.dumps(state))
        assert twin == state == copy.deepcopy(state)
        if state.decision:
            assert sorted(action.index for action in state.actions()) == list(np.flatnonzero(state.mask()))
            action = agent.choose(twin)
            state.act(action)
            twin.act(action.text)
        else:
            values, chances = zip(*state.outcomes(), strict=True)
            value = rng.choice(values, p=chances)
            state.resolve(value)
            twin.resolve(value)
        assert twin == state != before
    assert sum(state.scores) == 1 and state.log()[-1].startswith(("Won by", "A draw"))


def test_results_are_the_commands():
    printed = run("simulate", "goblin-mob", "--agent", "brute", "--games", "50", "--json").stdout
    assert beleaguer.simulate("goblin-mob", "brute", games=50) == json.loads(printed)

    run("tournament", "sword-duel", "--agent", "brute", "--agent", "greedy", "--games", "6", "--out", "command")
    folder = beleaguer.tournament("sword-duel", ["brute", "greedy"], games=6)["folder"]
    games = pandas.read_json(folder / "games.jsonl", lines=True)
    assert games.equals(pandas.read_json("command/games.jsonl", lines=True)) and list(games.game) == list(range(6))
    assert games.seed[0] == json.loads((folder / "games.jsonl").read_text().splitlines()[0])["seed"]
    usage = pandas.read_csv(folder / "usage.csv")
    assert usage.offered.sum() > usage.chosen.sum() > 0 and usage.wounded.dtype == bool


class First:
    """Answers in each of the ways that an agent may."""

    def begin(self, seed):
        self.turn = seed

    def choose(self, state):
        self.turn += 1
        action = state.actions()[0]
        return [action, action.text, np.int64(action.index)][self.turn % 3]


def test_an_object_plays_and_its_exception_reaches_the_caller():
    summary = beleaguer.tournament("sword-duel", [First(), "random"], games=4)
    assert [it["forfeits"] for it in summary["agents"] if it["name"] == "First"] == [0]

    class Broken:
        def choose(self, state):
            raise KeyError("mine")

    with pytest.raises(KeyError, match="mine"):
        beleaguer.simulate("sword-duel", [Broken(), "brute"])


def test_an_object_gets_a_fresh_seed_and_keeps_it_on_resuming():
    scenario = Scenario("sword-duel")
    agents = [Agent("greedy", scenario), "brute"]
    first, second = (beleaguer.tournament(scenario, agents, games=2) for _ in range(2))
    with pytest.warns(UserWarning, match="already has games"):
        resumed = beleaguer.tournament(scenario, agents, games=4, out=first["folder"])
    assert resumed["seed"] == first["seed"] != second["seed"]


def test_a_study_runs_no_program_unasked():
    Path("study.toml").write_text("scenario = 'sword-duel'\ngames = 16\nagent = 'exec:false'")
    with pytest.raises(BadInput, match="would run a program"):
        beleaguer.study("study.toml")
    with pytest.raises(beleaguer.Error, match="crash"):
        beleaguer.study("study.toml", allow_exec=True)


def test_characters_value_their_lives_as_in_the_command():
    fight = ROOT / "experiments/tests/faults/mage-in-melee.toml"
    assert beleaguer.simulate(fight, games=1000)["sides"][0]["units"][4]["died"] <= 0.6
    option = beleaguer.advise(fight, "party", seconds=0.3)["options"][0]
    assert option["score"] != option["wins"]


def test_a_built_in_agent_plays_as_an_object_just_as_by_name():
    scenario = Scenario("pit-duel")
    by_name, as_object = (
        beleaguer.tournament(scenario, [agent, "brute"], games=20, seed=1)
        for agent in ("greedy", Agent("greedy", scenario))
    )
    assert (by_name["folder"] / "games.jsonl").read_bytes() == (as_object["folder"] / "games.jsonl").read_bytes()


def test_forfeits_are_warned_of():
    with pytest.warns(UserWarning, match="forfeited every game"):
        beleaguer.tournament("sword-duel", [f"exec:{sys.executable} -c pass", "brute"], games=2)


def test_errors_are_exceptions_with_the_commands_messages():
    for call, words in [
        (lambda: Scenario("goblin-mop"), ["check", "goblin-mop"]),
        (lambda: beleaguer.simulate("goblin-mob", "gredy"), ["simulate", "goblin-mob", "--agent", "gredy"]),
        (lambda: beleaguer.tournament("three-way-ruin"), ["tournament", "three-way-ruin"]),
        (lambda: beleaguer.tournament(games=3), ["tournament", "--games", "3"]),
        (lambda: beleaguer.solve("goblin-mob", memory=1), ["solve", "goblin-mob", "--memory", "1"]),
        (lambda: beleaguer.study("none.toml"), ["study", "none.toml"]),
    ]:
        with pytest.raises(BadInput) as raised:
            call()
        refusal = run(*words, check=False)
        assert refusal.returncode == 2 and str(raised.value) in refusal.stderr


def test_misuse_is_refused_and_changes_nothing():
    state = Scenario("goblin-mob").start()
    stranger = Agent("mcts", Scenario("sword-duel"))
    for call in (lambda: state.act(0), lambda: state.resolve(99), lambda: stranger.choose(state)):
        with pytest.raises(BadInput):
            call()
    state.roll_dice(1)
    before = state.copy()
    for call in (
        *(lambda action=action: state.act(action) for action in (-1, 10**9, "dance", None, 1.0)),
        lambda: state.roll_dice(-1),
        lambda: beleaguer.simulate("goblin-mob", games=1e3),
        lambda: beleaguer.tournament(dask=2),
        lambda: state.resolve(1),
        lambda: state.observation(2),
        lambda: stranger.choose(state),
        lambda: beleaguer.simulate("goblin-mob", games=-1),
        lambda: beleaguer.simulate("goblin-mob", [object()]),
        lambda: beleaguer.advise(state, 0, seconds=float("nan")),
    ):
        with pytest.raises(BadInput):
            call()
    assert state == before


def test_solve_and_advise_agree():
    duel = Scenario.parse(DUEL.format(rules="bx", maneuvers='["attack", "press"]')).start()
    duel.roll_dice(1)
    best, advice = beleaguer.solve(duel)["choices"][0], beleaguer.advise(duel, duel.decision.side)
    assert advice["exact"] and advice["options"][0]["score"] == pytest.approx(best["score"])


def test_other_threads_run_meanwhile():
    work = threading.Thread(target=beleaguer.simulate, args=("goblin-mob", "mcts"), kwargs={"games": 8, "threads": 1})
    work.start()
    turns = 0
    while work.is_alive():
        turns += 1
        time.sleep(0.001)
    assert turns > 10


@pytest.mark.parametrize(
    "call", ["simulate('bx-cave', games=10**9)", "tournament(games=10**6)", "solve('goblin-mob', memory=8000)"]
)
def test_ctrl_c_ends_long_work(call):
    # A background job inherits an ignored Ctrl-C, and Python then installs no handler.
    listen = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)"
    script = f"{listen}; import beleaguer; print(flush=True); beleaguer.{call}"
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as python:
        python.stdout.readline()
        time.sleep(0.5)
        python.send_signal(signal.SIGINT)
        try:
            assert python.communicate(timeout=60)[1].endswith(b"KeyboardInterrupt\n")
        finally:
            python.kill()

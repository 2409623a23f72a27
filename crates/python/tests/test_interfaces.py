import copy
import pickle

import gymnasium
import numpy as np
import pyspiel
import pytest
from conftest import DUEL, ONE_OF_EACH_RULE_SET
from gymnasium.utils.env_checker import check_env
from open_spiel.python.algorithms import minimax
from pettingzoo.test import api_test, render_test, seed_test

import beleaguer
from beleaguer.gymnasium import BatchedEnv
from beleaguer.openspiel import game
from beleaguer.pettingzoo import env

ALL = [*ONE_OF_EACH_RULE_SET, "four-factions"]


def test_the_scenarios_cover_the_four_rule_sets():
    assert len({beleaguer.Scenario(name).rules for name in ONE_OF_EACH_RULE_SET}) == 4


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("name", ALL)
@pytest.mark.parametrize("version", [1, 2])
def test_pettingzoo(name, version):
    api_test(env(name, version=version), num_cycles=1000 if version == 1 else 100)
    seed_test(lambda: env(name, version=version), num_cycles=500 if version == 1 else 100)
    render_test(lambda render_mode: env(name, render_mode, version=version))


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("scenarios", [ALL, None])
def test_environments_that_draw_their_fights(scenarios):
    api_test(env(scenarios, version=2), num_cycles=100)
    seed_test(lambda: env(scenarios, version=2), num_cycles=100)
    check_env(gymnasium.make("Beleaguer-v2", scenario=scenarios, opponent=["brute", "self"]).unwrapped)


def test_version_2_has_one_space_for_all_fights_that_fit():
    spaces = [gymnasium.make("Beleaguer-v2", scenario=name).observation_space for name in beleaguer.bundled()]
    assert all(space == env(version=2).observation_space("side_1") for space in spaces)
    horde = "rules = 'bx'\nside = [{ unit = ['ogre'] }, { unit = [{ like = 'kobold', count = 50 }] }]"
    for make in (env, game, BatchedEnv):
        with pytest.raises(beleaguer.BadInput, match="too large for version 2: it has 51 units"):
            make(beleaguer.Scenario.parse(horde), version=2)


@pytest.mark.parametrize("name", ALL)
@pytest.mark.parametrize("version", [1, 2])
def test_gymnasium(name, version):
    check_env(gymnasium.make(f"Beleaguer-v{version}", scenario=name, side=1, render_mode="ansi").unwrapped)


@pytest.mark.parametrize("name", ALL)
def test_openspiel(name):
    pyspiel.random_sim_test(game(name), num_sims=2, serialize=True, verbose=False)
    assert str(pyspiel.load_game(f"beleaguer(scenario={name})").new_initial_state()) == str(
        game(name).new_initial_state()
    )


@pytest.mark.parametrize("name", ["pit-duel", "sword-duel"])
def test_openspiel_in_version_2(name):
    pyspiel.random_sim_test(game(name, version=2), num_sims=1, serialize=True, verbose=False)
    assert pyspiel.load_game(f"beleaguer(scenario={name},version=2)").num_distinct_actions() == 2048


@pytest.mark.parametrize("version", [1, 2])
def test_openspiels_games_and_states_pickle(version):
    original = game("pit-duel", version=version)
    state, rng = pickle.loads(pickle.dumps(original)).new_initial_state(), np.random.default_rng(0)
    for _ in range(60):
        if not state.is_terminal():
            state.apply_action(rng.choice(state.legal_actions()))
        for again in (pickle.loads(pickle.dumps(state)), copy.deepcopy(state), state.clone()):
            assert (again.fight, again.history(), again.legal_actions()) == (
                state.fight,
                state.history(),
                state.legal_actions(),
            )
    assert again.get_game().scenario.name == "pit-duel" and again.observation_tensor(0) == state.observation_tensor(0)


@pytest.mark.parametrize(
    ("rules", "maneuvers"),
    [
        ("bx", ["attack", "press", "cautious"]),
        ("becmi", ["attack", "full-parry"]),
        ("shadowdark", ["attack", "defend"]),
        ("combined", ["attack", "press", "smash"]),
    ],
)
def test_openspiels_own_expectiminimax_agrees_with_solve(rules, maneuvers):
    scenario = beleaguer.Scenario.parse(DUEL.format(rules=rules, maneuvers=maneuvers))
    start, exact = game(scenario).new_initial_state(), 2 * beleaguer.solve(scenario)["sides"][0]["score"] - 1
    assert 0.001 < abs(exact) < 0.99
    assert minimax.expectiminimax(start, 200, None, 0)[0] == pytest.approx(exact, abs=1e-9)


def test_an_agent_earns_in_the_environment_what_it_does_in_simulate():
    single, rewards = gymnasium.make("Beleaguer-v1", scenario="pit-duel", opponent="brute").unwrapped, []
    greedy = beleaguer.Agent("greedy", single.scenario)
    for seed in range(1000):
        single.reset(seed=seed)
        while not (step := single.step(greedy.choose(single.fight).index if single.fight.decision else 0))[2]:
            assert step[1] == 0 and not step[4]["illegal"]
        rewards.append(step[1])
    expected = beleaguer.simulate("pit-duel", ["greedy", "brute"], games=20_000)["sides"][0]["score"]
    assert (np.mean(rewards) + 1) / 2 == pytest.approx(expected, abs=0.05)
    with pytest.raises(beleaguer.BadInput):
        single.step(0)


def test_a_batch_is_the_same_on_any_threads_and_restarts_its_fights():
    def play(threads):
        batch, rng, history = BatchedEnv("goblin-mob", 100, threads=threads), np.random.default_rng(0), []
        seen, _ = batch.reset(seed=3)
        for _ in range(60):
            seen, rewards, ended, _, info = batch.step(
                (rng.random(seen["action_mask"].shape) * seen["action_mask"]).argmax(1)
            )
            assert seen in batch.observation_space and not info["illegal"].any() and not rewards[~ended].any()
            assert (seen["action_mask"].sum(1) > 1).all() and (batch.fight(7).mask() == seen["action_mask"][7]).all()
            history.append(rewards)
        assert batch.step(np.full(100, -5))[4]["illegal"].all()
        with pytest.raises(beleaguer.BadInput):
            batch.step([0])
        return np.array(history)

    assert (play(1) == play(2)).all() and np.abs(play(2)).sum() > 100

"""The evaluation, rollouts, odds, advice and data."""

import json
import pickle

import numpy as np
import pandas as pd
import pytest
from conftest import DUEL, run

import beleaguer

duel = beleaguer.Scenario.parse(DUEL.format(rules="bx", maneuvers=["attack"]))


def test_rollouts_find_the_solvers_score_on_any_threads():
    scores = beleaguer.rollouts(duel, "perfect", games=4000, threads=1)
    assert scores.shape == (4000, 2) and (scores.sum(1) == 1).all()
    assert scores[:, 0].mean() == pytest.approx(beleaguer.solve(duel)["sides"][0]["score"], abs=0.02)
    assert (scores[:50] == beleaguer.rollouts(duel, "perfect", games=50, threads=2)).all()
    short = beleaguer.rollouts("goblin-mob", ["greedy", "random"], games=50, rounds=1)
    assert ((short > 0) & (short < 1)).all()
    for bad in ({"agents": ["brute"] * 3}, {"games": 0}, {"rounds": 0}, {"seed": -1}, {"agents": object()}):
        with pytest.raises(beleaguer.BadInput):
            beleaguer.rollouts(duel, **bad)


def test_the_evaluation_foretells_the_end_and_the_odds_are_the_dice():
    state, errors = beleaguer.Scenario("goblin-mob").start(), []
    brute = beleaguer.Agent("brute", state.scenario)
    for seed in range(30):
        fight, guesses = state.copy(), [state.evaluate()[0]]
        fight.roll_dice(seed)
        while fight.decision:
            guesses.append(fight.evaluate()[0])
            fight.act(brute.choose(fight))
            fight.roll_dice(seed)
        assert fight.evaluate() == fight.scores
        errors.append([(guess - fight.scores[0]) ** 2 for guess in (guesses[0], guesses[-5])])
    assert np.mean(errors, 0)[1] < np.mean(errors, 0)[0] / 2

    state = duel.start()
    state.roll_dice(1)
    blow = next(action for action in state.actions() if "attack" in action.maneuvers)
    odds = state.odds(blow)
    state_after = state.copy()
    state_after.act(blow)
    assert odds["hit"] == pytest.approx(state_after.outcomes()[-1][1]) and 0 < odds["kill"] < odds["hit"]
    assert odds["damage"] > odds["hit"] and state.odds("done") is None


def test_advice_by_simulations_is_the_commands():
    advice = beleaguer.advise("goblin-mob", "goblins", sims=300, seed=7, threads=1)
    words = ["advise", "goblin-mob", "--side", "goblins", "--sims", "300", "--threads", "1", "--json", "--seed"]
    assert advice["options"] == json.loads(run(*words, "7").stdout)["options"]
    assert advice["options"] != json.loads(run(*words, "8").stdout)["options"]
    with pytest.raises(beleaguer.BadInput, match="one budget"):
        beleaguer.advise(duel, 0, sims=10, seconds=1)


def test_every_state_that_an_agent_is_handed_pickles():
    prompts = set()

    class Saver:
        def choose(self, state):
            prompts.add(state.decision.prompt)
            assert pickle.loads(pickle.dumps(state)) == state
            return state.actions()[len(state.log()) % min(3, len(state.actions()))]

    beleaguer.simulate("tavern-brawl", [Saver(), "brute"], games=2)
    beleaguer.tournament("pit-duel", [Saver(), "brute"], games=10, seed=1)
    assert "slip" in prompts


def test_the_choice_always_has_a_value():
    table = pd.read_parquet(beleaguer.data(["goblin-mob", "pit-duel"], "mcts:sims=5", games=4, out="few")["file"])
    assert len(table) > 50 and all(0 <= row.action_values[row.chosen] <= 1 for row in table.itertuples())


def test_a_row_of_data_is_the_position_that_its_game_reaches():
    written = beleaguer.data(beleaguer.Generated(), "mcts:sims=40", games=2, out="data")
    table = pd.read_parquet(written["file"])
    assert len(table) == written["positions"]
    for game in map(json.loads, (written["folder"] / "games.jsonl").read_text().splitlines()):
        state = beleaguer.Scenario.parse(game["text"]).start()
        for row in table[table.game == game["game"]].itertuples():
            state.roll_dice(game["seed"])
            actions, seen = state.actions(), beleaguer.observe(state)
            assert (
                list(row.action_texts) == [it.text for it in actions] and json.loads(row.position) == state.position()
            )
            assert row.actions == seen["actions"][: len(actions)].tobytes() and row.map == seen["map"].tobytes()
            assert row.score == game["scores"][row.side] and not np.nanmin(row.action_values, initial=0) < 0
            state.act(actions[row.chosen])
        state.roll_dice(game["seed"])
        assert state.scores == game["scores"]

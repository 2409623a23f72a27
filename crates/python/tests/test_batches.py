"""Episodes and batches, in both versions."""

import gymnasium
import numpy as np
import pytest
from gymnasium.vector import AutoresetMode
from gymnasium.wrappers import vector as wrappers

import beleaguer
from beleaguer.gymnasium import BatchedEnv

# The foe strikes first, and half of its blows settle it. Else the learner strikes or not, and time runs out.
AMBUSH = beleaguer.Scenario.parse("""
rules = "bx"
map = "ab"
max_rounds = 1
initiative = "foe"
maneuvers = ["attack"]
side = [
    { name = "us", unit = [{ at = "a", hp = 1, aac = 11, attack_bonus = 0 }] },
    { name = "foe", unit = [{ at = "b", hp = 1, aac = 11, attack_bonus = 0 }] },
]
""")
both = pytest.mark.parametrize("version", [1, 2])


def pick(seen, rng):
    return (rng.integers(1, 128, seen["action_mask"].shape, np.int8) * seen["action_mask"]).argmax(-1)


def agrees(scores, simulated):
    low, high = simulated["interval"]
    error = np.hypot(np.std(scores) / len(scores) ** 0.5, (high - low) / 3.92)
    return abs(np.mean(scores) - simulated["score"]) < 1.96 * error


@both
def test_fights_that_end_before_a_choice_count(version):
    env, rng = (
        gymnasium.make(f"Beleaguer-v{version}", scenario=AMBUSH, side=0, opponent="brute"),
        np.random.default_rng(0),
    )
    scores, idle = [], 0
    for seed in range(2000):
        seen, _ = env.reset(seed=seed)
        idle += seen["action_mask"].sum() == 1
        _, reward, is_over, _, info = env.step(pick(seen, rng))
        assert is_over and not info["illegal"]
        scores.append((reward + 1) / 2)
    assert 900 < idle < 1100
    assert agrees(scores, beleaguer.simulate(AMBUSH, ["random", "brute"], games=20_000)["sides"][0])


@both
def test_a_random_learner_earns_what_random_does(version):
    env = BatchedEnv("sword-duel", 2000, 0, "random", teacher="random", version=version)
    scores, (_, info) = np.full(2000, np.nan), env.reset(seed=0)
    while np.isnan(scores).any():
        _, rewards, ended, _, info = env.step(info["teacher"])
        scores = np.where(ended & np.isnan(scores), (rewards + 1) / 2, scores)
    assert agrees(scores, beleaguer.simulate("sword-duel", "random", games=4000)["sides"][0])


def test_episodes_draw_their_fights_and_any_threads_give_the_same():
    def play(scenarios, threads, steps):
        env = BatchedEnv(scenarios, 40, opponent=["brute", "self"], teacher="greedy", version=2, threads=threads)
        (seen, info), history, kept = env.reset(seed=5), [], []
        for step in range(steps):
            fight = env.fight(step % 40)
            if fight.decision:
                assert fight.decision.side == info["side"][step % 40]
                assert all((seen[name][step % 40] == own).all() for name, own in beleaguer.observe(fight).items())
            if step % 20 == 0:
                kept.append((seen["actions"][:, :9], seen["actions"][:, :9].copy()))
            seen, rewards, _, _, info = env.step(info["teacher"])
            history.append([rewards, *(info[key] for key in ("scenario", "opponent", "seat", "side", "illegal"))])
        assert all((view == copy).all() for view, copy in kept), "arrays that are still in use are not written again"
        return np.array(history).transpose(1, 0, 2)

    suite = beleaguer.suite("standard-1")
    rewards, scenarios, opponents, seats, sides, illegal = history = play(suite, 1, 150)
    assert (history == play(suite, 3, 150)).all() and rewards.any() and not illegal.any()
    assert set(scenarios.flat) == set(range(16)) and set(seats.flat) == {0, 1}
    assert (sides == seats)[opponents == 0].all() and (sides != seats)[opponents == 1].any()
    generated = play(None, 2, 60)[1]
    assert len(set(generated.flat)) == 40 + (generated[1:] != generated[:-1]).sum() > 40


def test_a_batch_is_seeded_as_gymnasiums_own_are():
    ours = gymnasium.make_vec("Beleaguer-v2", num_envs=3, autoreset_mode="DISABLED")
    theirs = gymnasium.make_vec("Beleaguer-v2", num_envs=3, vectorization_mode="sync")
    expected = list(theirs.reset(seed=4)[1]["scenario"])
    assert [list(ours.reset(seed=seed)[1]["scenario"]) for seed in (4, [4, 5, 6])] == [expected] * 2
    assert len(set(ours.reset()[1]["scenario"])) == 3


def test_slips_are_named():
    for slip, cause in [
        (lambda: gymnasium.make("Beleaguer-v2", scenario="standard-2"), "beleaguer.suite"),
        (lambda: gymnasium.make("Beleaguer-v2", scenario=[beleaguer.Generated()]), "Scenario.generate"),
        (lambda: gymnasium.make("Beleaguer-v2").reset(options={"scenario": "pit-duel"}), "no option of reset"),
        (lambda: beleaguer.observe(beleaguer.Scenario("pit-duel")), "give a State"),
    ]:
        with pytest.raises(beleaguer.BadInput, match=cause):
            slip()


def test_a_generated_fight_is_named_by_its_seed():
    env = gymnasium.make("Beleaguer-v2", scenario=beleaguer.Generated("skirmish"))
    _, info = env.reset(seed=1)
    assert env.unwrapped.scenario.text == beleaguer.Scenario.generate(info["scenario"]).text


def test_in_self_play_the_reward_is_for_the_side_that_acted():
    env, rng = BatchedEnv("pit-duel", 64, opponent="self", version=2), np.random.default_rng(0)
    (seen, info), ends = env.reset(seed=0), 0
    for _ in range(200):
        actor = info["side"]
        seen, rewards, ended, _, info = env.step(pick(seen, rng))
        assert (rewards == 2 * info["scores"][np.arange(64), actor] - 1)[ended].all()
        ends += ended.sum()
    assert ends > 10


@both
@pytest.mark.parametrize("mode", AutoresetMode)
def test_a_batch_behaves_as_gymnasiums_own(version, mode):
    """A wand that cannot miss or fail to kill leaves nothing to the dice, so the two can be compared step by step."""
    sure = beleaguer.Scenario.parse(
        'rules = "bx"\nmap = "ab"\ninitiative = "us"\nmaneuvers = ["use-item"]\n'
        'side = [{ name = "us", unit = [{ class = "elf", at = "a", hp = 1, items = ["wand of magic missiles"] }] },\n'
        '{ unit = [{ at = "b", hp = 2 }] }]'
    )
    given = {"num_envs": 6, "scenario": sure, "side": 0, "max_episode_steps": 2, "render_mode": "ansi"}
    name, rng, ends = f"Beleaguer-v{version}", np.random.default_rng(0), np.zeros(2)
    ours = gymnasium.make_vec(name, autoreset_mode=mode, **given)
    theirs = gymnasium.make_vec(name, vectorization_mode="sync", vector_kwargs={"autoreset_mode": mode}, **given)
    assert ours.observation_space == theirs.observation_space and ours.action_space == theirs.action_space
    seen, _ = theirs.reset(seed=0)
    ours.reset(seed=list(range(6)))
    for _ in range(30):
        actions = pick(seen, rng)
        (mine, *figures, info), (seen, *expected, their_info) = ours.step(actions), theirs.step(actions)
        assert np.array_equal(figures, expected) and (mine["observation"] == seen["observation"]).all()
        assert ours.render() == theirs.render()
        ended, ends = expected[1] | expected[2], ends + np.sum(expected[1:], 1)
        if mode == AutoresetMode.SAME_STEP and ended.any():
            for last, theirs_last in zip(info["final_obs"][ended], their_info["final_obs"][ended], strict=True):
                assert all((last[name] == theirs_last[name]).all() for name in theirs_last)
        if mode == AutoresetMode.DISABLED and ended.any():
            with pytest.raises(beleaguer.BadInput, match="call reset"):
                ours.step(actions)
            (mine, _), (seen, _) = (env.reset(options={"reset_mask": ended}) for env in (ours, theirs))
            assert (mine["observation"] == seen["observation"]).all()
        assert ours.action_masks().any(1).all() and (np.array(ours.call("action_masks")) == mine["action_mask"]).all()
    assert ends.all(), "some fights end, and some are cut short"


@both
def test_the_standard_wrappers(version):
    env, rng = gymnasium.make_vec(f"Beleaguer-v{version}", 8, scenario=AMBUSH), np.random.default_rng(0)
    flat = wrappers.NormalizeObservation(wrappers.FlattenObservation(wrappers.RecordEpisodeStatistics(env)))
    wrapped, lengths = wrappers.DictInfoToList(wrappers.NormalizeReward(flat)), []
    wrapped.reset(seed=0)
    for _ in range(6):
        infos = wrapped.step(pick({"action_mask": env.action_masks()}, rng))[4]
        lengths += [info["episode"]["l"] for info in infos if "episode" in info]
    assert lengths == [1] * 24


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"scenario": ["pit-duel", "sword-duel"]}, "use version 2"),
        ({"scenario": [], "version": 2}, "one scenario at least"),
        ({"scenario": beleaguer.Generated("brawl"), "version": 2}, "`drill` or a `skirmish`"),
        ({"scenario": ["pit-duel", "four-factions"], "side": 3, "version": 2}, "from 0 to 1"),
        ({"version": 3}, "1 or 2"),
        ({"version": 2, "opponent": []}, "one opponent at least"),
        ({"version": 2, "opponent": [object()]}, "a name such as"),
        ({"version": 2, "max_episode_steps": 0}, "max_episode_steps"),
        ({"version": 2, "autoreset_mode": "soon"}, "autoreset_mode"),
    ],
)
def test_bad_requests(keywords, message):
    with pytest.raises(beleaguer.BadInput, match=message):
        BatchedEnv(num_envs=2, **keywords)

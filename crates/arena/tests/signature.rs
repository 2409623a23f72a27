//! A signature of behaviour. A change that is only meant to be faster must leave every figure here as it is.
//!
//! One that changes the rules, an agent or the weights renews them, and says why in its commit.

use beleaguer_agent::{Observer, play};
use beleaguer_arena::AgentSpec;
use beleaguer_generate as generate;
use beleaguer_scenario::{Scenario, bundled};
use beleaguer_state::{Action, Decision, KeyedDice, State, mix};

/// A hash of every choice and every die.
struct Signature(u64);

impl Observer for Signature {
    fn decided(&mut self, _: &State, decision: Decision, action: Action) {
        let offered = decision.offered.iter().map(|maneuver| maneuver.index() as u64);
        self.0 = offered.chain([decision.unit.index() as u64, action.id().into()]).fold(self.0, mix);
    }

    fn rolled(&mut self, _: &State, value: i16) {
        self.0 = mix(self.0, value as u64);
    }
}

fn signature(agent: &str, scenarios: &[Scenario], games: u64) -> String {
    let mut signature = Signature(0);
    for encounter in scenarios.iter().map(Scenario::encounter) {
        let player = agent.parse::<AgentSpec>().unwrap().prepare(encounter).unwrap();
        let mut agents: Vec<_> = encounter.sides().map(|_| player.agent()).collect();
        for seed in 0..games {
            agents.iter_mut().for_each(|agent| agent.begin(seed));
            play(&mut State::new(encounter), &mut agents, &mut KeyedDice::new(seed), &mut signature);
        }
    }
    format!("{:016x}", signature.0)
}

#[test]
fn the_rules_and_the_heuristics_behave_as_before() {
    let scenarios = bundled().map(|name| Scenario::load(name).unwrap());
    let scenarios: Vec<_> =
        scenarios.chain((0..20).map(generate::skirmish)).chain((0..10).map(generate::tiny_fight)).collect();
    let signatures = ["random", "brute", "instinct", "greedy", "learned"].map(|agent| signature(agent, &scenarios, 6));
    assert_eq!(
        signatures,
        ["bd831c6fdc888763", "9f845f411cf2fbdb", "1179d899aad4e435", "ab7334afa21f9201", "098b2f7f701b1ea1"]
    );
}

#[test]
fn the_search_behaves_as_before() {
    let scenarios = ["pit-duel", "owlbear-hunt", "cliff-duel"].map(|name| Scenario::load(name).unwrap());
    let signatures =
        ["mcts", "mcts:policy=greedy", "mcts:sims=100,threads=3"].map(|agent| signature(agent, &scenarios, 1));
    assert_eq!(signatures, ["2c690303038d5638", "e66054b3494dcfb0", "0d57ff583c339c12"]);
}

//! Fights, decisions, copies and simulations a second. Each is reported as divan's "items".

use beleaguer_agent::{Agent, Observer, play};
use beleaguer_benches::greedy_positions;
use beleaguer_heuristic::{Brute, Greedy};
use beleaguer_mcts::{Budget, Mcts};
use beleaguer_scenario::Scenario;
use beleaguer_state::{Action, Decision, Encounter, KeyedDice, State};
use divan::{Bencher, black_box};

/// A plain fight, one under each rule set, and the largest.
const SCENARIOS: [&str; 6] = ["hall", "goblin-mob", "lances-and-spears", "chasm-bridge", "rope-bridge", "river-battle"];
const FIGHTS: u64 = 50;

fn main() {
    divan::main();
}

fn load(name: &str) -> Scenario {
    match name {
        "hall" => Scenario::parse(include_str!("../hall.toml"), name),
        _ => Scenario::load(name),
    }
    .expect("the scenario is good")
}

struct Decisions(u64);

impl Observer for Decisions {
    fn decided(&mut self, _: &State, _: Decision, _: Action) {
        self.0 += 1;
    }
}

/// Times the same fights again and again. `items` turns their number of decisions into what is reported.
fn time_fights<A: Agent>(bencher: Bencher, name: &str, agent: fn(&Encounter) -> A, items: fn(u64) -> u64) {
    let scenario = load(name);
    let encounter = scenario.encounter();
    let mut agents: Vec<_> = encounter.sides().map(|_| Box::new(agent(encounter)) as Box<dyn Agent>).collect();
    let (start, mut state) = (State::new(encounter), State::new(encounter));
    let mut fights = || {
        let mut decisions = Decisions(0);
        for seed in 0..FIGHTS {
            state.clone_from(&start);
            play(&mut state, &mut agents, &mut KeyedDice::new(seed), &mut decisions);
        }
        decisions.0
    };
    let decisions = fights();
    bencher.counter(items(decisions)).bench_local(|| assert_eq!(fights(), decisions));
}

#[divan::bench(args = SCENARIOS, max_time = 2)]
fn brute_fights(bencher: Bencher, name: &str) {
    time_fights(bencher, name, Brute::new, |_| FIGHTS);
}

#[divan::bench(args = SCENARIOS, max_time = 2)]
fn greedy_fights(bencher: Bencher, name: &str) {
    time_fights(bencher, name, Greedy::new, |_| FIGHTS);
}

#[divan::bench(args = SCENARIOS, max_time = 2)]
fn greedy_decisions(bencher: Bencher, name: &str) {
    time_fights(bencher, name, Greedy::new, |decisions| decisions);
}

/// Every fifth decision of one fight.
fn positions(encounter: &Encounter) -> Vec<State<'_>> {
    greedy_positions(encounter).step_by(5).collect()
}

#[divan::bench(args = SCENARIOS)]
fn copies(bencher: Bencher, name: &str) {
    let scenario = load(name);
    let (positions, mut copy) = (positions(scenario.encounter()), State::new(scenario.encounter()));
    bencher
        .counter(positions.len())
        .bench_local(|| positions.iter().for_each(|it| black_box(&mut copy).clone_from(it)));
    assert_eq!(Some(&copy), positions.last());
}

#[divan::bench(args = SCENARIOS, max_time = 3)]
fn simulations(bencher: Bencher, name: &str) {
    let scenario = load(name);
    let (positions, mut mcts) = (positions(scenario.encounter()), Mcts::new(scenario.encounter(), Budget::default()));
    let mut search = || {
        let before = mcts.simulations();
        mcts.begin(1);
        positions.iter().for_each(|position| _ = mcts.choose(position));
        mcts.simulations() - before
    };
    let simulations = search();
    bencher.counter(simulations).bench_local(|| assert_eq!(search(), simulations));
}

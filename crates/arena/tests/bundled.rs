//! The bundled scenarios are worth playing.

use beleaguer_arena::{Odds, Simulation};
use beleaguer_scenario::{Scenario, bundled};
use beleaguer_state::setup::{Rulebook, Rules};

fn scenarios() -> impl Iterator<Item = Scenario> {
    bundled().map(|name| Scenario::load(name).unwrap())
}

fn simulate(scenario: &Scenario, agents: &[&str], games: u64) -> Odds {
    let mut simulation = Simulation::new(scenario, agents.iter().map(|agent| agent.parse().unwrap()).collect());
    simulation.games = games;
    simulation.run(|| ()).unwrap()
}

#[test]
fn under_greedy_each_is_a_contest() {
    for scenario in scenarios() {
        let odds = simulate(&scenario, &["greedy"], 200);
        assert!(odds.sides.iter().all(|side| side.score <= 0.8), "{}: {:?}", scenario.name(), odds.sides[0].score);
    }
}

#[test]
fn no_match_up_of_the_quick_agents_stalls() {
    const AGENTS: [&str; 4] = ["greedy", "instinct", "brute", "random"];
    let mut stalls = Vec::new();
    for scenario in scenarios().filter(|it| it.encounter().sides().len() == 2) {
        for (at, first) in AGENTS.into_iter().enumerate() {
            // Two random agents wander and seldom meet, and no tournament pairs them.
            for second in AGENTS[at..].iter().filter(|_| first != "random") {
                let share = |agents: [&str; 2]| simulate(&scenario, &agents, 20).time_draws / 2.0;
                let share = share([first, second]) + share([second, first]);
                stalls.extend((share > 0.1).then(|| format!("{}: {first} v {second} {share}", scenario.name())));
            }
        }
    }
    assert!(stalls.is_empty(), "{stalls:#?}");
}

#[test]
fn every_maneuver_is_offered_to_the_search() {
    let rulebook = Rulebook::bundled(Rules::Combined);
    let mut unseen = Vec::from_iter(rulebook.all().map(|it| rulebook.name(it)));
    for scenario in scenarios() {
        for side in simulate(&scenario, &["mcts:sims=2"], 12).sides {
            unseen.retain(|&maneuver| side.usage.of(maneuver).offered == 0);
        }
    }
    assert!(unseen.is_empty(), "{unseen:?}");
}

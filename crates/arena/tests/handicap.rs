//! Skill, character and the wish to survive.

use beleaguer_arena::{Odds, Simulation};
use beleaguer_scenario::Scenario;
use beleaguer_state::SideId;

fn simulation<'a>(scenario: &'a Scenario, agents: [&str; 2], games: u64) -> Simulation<'a> {
    let mut simulation = Simulation::new(scenario, agents.map(|agent| agent.parse().unwrap()).into());
    simulation.games = games;
    simulation
}

fn kobolds(agent: &str, side: &str, unit: &str, games: u64) -> Odds {
    let text = format!(
        "rules = 'bx'\nmax_rounds = 8\noptions.morale = false\n[[side]]\n{side}\n\
         unit = [{{ like = 'kobold', hp = 12, count = 2, missiles = [], speed = 40, {unit} }}]\n\
         [[side]]\nunit = [{{ like = 'ogre', hp = 15, attacks = [{{ damage = '1d6' }}] }}]"
    );
    simulation(&Scenario::parse(&text, "test").unwrap(), [agent, "brute"], games).run(|| ()).unwrap()
}

fn chosen(odds: &Odds, maneuvers: &[&str]) -> u64 {
    maneuvers.iter().map(|&maneuver| odds.sides[0].usage.of(maneuver).chosen).sum()
}

#[test]
fn the_score_rises_with_skill() {
    let scenario = Scenario::load("rope-bridge").unwrap();
    let score = |skill| {
        let agent = format!("greedy:skill={skill}");
        simulation(&scenario, [&agent, "greedy"], 600).adjusted_score(SideId::FIRST, || ()).unwrap()
    };
    let scores = [0.0, 0.5, 0.8, 1.0].map(score);
    assert!(scores.is_sorted_by(|less, more| less.interval[1] < more.interval[0]), "{scores:?}");
}

#[test]
fn in_character_the_timid_dodge_and_flee_and_the_fierce_do_neither() {
    let timid = kobolds("greedy:character=on", "", "temperament = 'timid'", 200);
    assert!(chosen(&timid, &["dodge"]) > 20 && chosen(&timid, &["retreat"]) > 20 && chosen(&timid, &["press"]) == 0);
    let guards = ["cautious", "dodge", "parry", "retreat", "withdraw"];
    let [free, bound] =
        ["random", "random:character=on"].map(|it| chosen(&kobolds(it, "", "temperament = 'fierce'", 50), &guards));
    assert!(free > 50 && bound == 0, "{free} {bound}");
}

#[test]
fn a_side_that_values_survival_loses_fewer() {
    for (agent, games) in [("greedy", 400), ("learned", 2000), ("mcts:sims=50", 1200)] {
        let [bold, careful] = ["", "survival = 0.8"].map(|side| kobolds(agent, side, "", games));
        let (bold, careful) = (&bold.sides[0], &careful.sides[0]);
        assert!(
            careful.mean_deaths_interval[1] < bold.mean_deaths_interval[0],
            "{agent}: {} {}",
            careful.mean_deaths,
            bold.mean_deaths
        );
    }
}

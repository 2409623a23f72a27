//! Simulations, against fights whose odds can be worked out by hand.

use beleaguer_arena::{Odds, Simulation};
use beleaguer_scenario::Scenario;

fn simulate(scenario: &Scenario, agents: &[&str], games: u64, threads: usize) -> Odds {
    let mut simulation = Simulation::new(scenario, agents.iter().map(|name| name.parse().unwrap()).collect());
    (simulation.games, simulation.threads) = (games, Some(threads));
    simulation.run(|| ()).unwrap()
}

#[test]
fn the_odds_of_one_exchange_of_blows_are_found() {
    // Red kills half of the time; otherwise blue does, half of the time; otherwise the one round ends.
    let text = r#"
        rules = "bx"
        max_rounds = 1
        initiative = "red"
        map = "ab"
        [[side]]
        name = "red"
        unit = [{ at = "a", hp = 3, aac = 11, attack_bonus = 0, attacks = [{ name = "axe", damage = 5 }] }]
        [[side]]
        name = "blue"
        unit = [{ at = "b", hp = 3, aac = 11, attack_bonus = 0, attacks = [{ name = "axe", damage = 5 }] }]
    "#;
    let odds = simulate(&Scenario::parse(text, "exchange").unwrap(), &["brute"], 20_000, 2);
    let (red, blue) = (&odds.sides[0], &odds.sides[1]);
    for (found, exact) in [
        (red.score, 0.625),
        (red.any_death, 0.25),
        (blue.wiped_out, 0.5),
        (blue.mean_deaths, 0.5),
        (red.units[0].died, 0.25),
        (red.units[0].mean_hp_left / 3.0, 0.75),
        (odds.time_draws, 0.25),
    ] {
        assert!((found - exact).abs() < 0.012, "{found} is not {exact}");
    }
    assert_eq!((red.wins + blue.wins + odds.draws, odds.mean_rounds), (20_000, 1.0));
    assert_eq!((red.usage.of("attack").chosen, red.usage.of("press").chosen), (20_000, 0));
    assert!((0.011..0.013).contains(&(red.any_death_interval[1] - red.any_death_interval[0])));
}

#[test]
fn three_sides_get_their_agents_in_order_and_threads_make_no_difference() {
    let scenario = Scenario::load("three-way-ruin").unwrap();
    let [one, three] = [1, 3].map(|threads| simulate(&scenario, &["greedy", "instinct", "random"], 30, threads));
    assert_eq!(one.sides.iter().map(|side| &side.agent).collect::<Vec<_>>(), ["greedy", "instinct", "random"]);
    assert_eq!(serde_json::to_string(&one).unwrap(), serde_json::to_string(&three).unwrap());
}

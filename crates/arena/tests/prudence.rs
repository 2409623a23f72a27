//! Who dies, who minds, and who draws a better weapon.

use beleaguer_arena::{Odds, Simulation};
use beleaguer_scenario::Scenario;

fn fight(rules: &str, party: &str, foes: &str) -> Scenario {
    let text = format!("rules = '{rules}'\n[[side]]\n{party}\n[[side]]\nunit = [{foes}]");
    Scenario::parse(&text, "fight").unwrap_or_else(|error| panic!("{error}\n{text}"))
}

fn odds(scenario: &Scenario, agent: &str, games: u64) -> Odds {
    let mut simulation = Simulation::new(scenario, vec![agent.parse().unwrap(), "greedy".parse().unwrap()]);
    simulation.games = games;
    simulation.run(|| ()).unwrap()
}

#[test]
fn the_helpless_die_when_their_side_is_beaten_and_only_then() {
    let party = "unit = [{ class = 'fighter', level = 3, count = 2 }]";
    let odds = odds(&fight("bx", party, "{ like = 'ghoul', count = 2 }"), "greedy", 400);
    let (party, lost) = (&odds.sides[0], odds.sides[1].wins as f64 / 400.0);
    assert!(lost > 0.2 && party.wiped_out == lost, "{party:?}");
    assert!(party.any_death < lost + 0.1, "winners take their paralysed home: {party:?}");
}

#[test]
fn every_agent_draws_the_spare_that_can_harm_under_every_rule_set() {
    let party =
        "unit = [{ hp = 30, attack_bonus = 5, attacks = [{ damage = 4 }], spare = [{ damage = 4, magic = 1 }] }]";
    for rules in ["bx", "becmi", "shadowdark", "combined"] {
        let scenario = fight(
            rules,
            party,
            "{ hp = 8, aac = 10, mind = 'animal', traits = ['magic weapons only'], attacks = [{ damage = 1 }] }",
        );
        for agent in ["brute", "instinct", "greedy", "mcts:sims=50"] {
            assert!(odds(&scenario, agent, 20).sides[0].score >= 0.9, "{agent} under {rules}");
        }
    }
}

#[test]
fn characters_value_their_lives_when_asked_to_unless_their_side_says_otherwise() {
    let party =
        "unit = [{ class = 'fighter', level = 4, count = 4 }, { class = 'magic-user', level = 2, spells = [] }]";
    let troll = |keys: &str| fight("bx", &format!("{keys}\n{party}"), "'troll'");
    let outcome = |scenario: Scenario| {
        let side = odds(&scenario, "greedy", 600).sides.remove(0);
        (side.score, side.units[4].died)
    };
    let (for_the_score, careful) = (outcome(troll("")), outcome(troll("").valuing_lives()));
    assert_eq!(outcome(troll("survival = 0").valuing_lives()), for_the_score);
    assert!(careful.1 < for_the_score.1 - 0.2 && careful.0 > for_the_score.0 - 0.1, "{careful:?} {for_the_score:?}");
    assert!(outcome(troll("survival = 0.9")).1 < for_the_score.1 - 0.2);
}

#[test]
fn nobody_throws_away_the_weapon_that_it_needs() {
    let party = "unit = [{ class = 'fighter', level = 3, attacks = ['spear'] }]";
    for rules in ["bx", "shadowdark"] {
        let score =
            |keys: &str| odds(&fight(rules, &format!("{keys}\n{party}"), "'bx/bugbear'"), "greedy", 500).sides[0].score;
        assert!(score("") > score("without = ['throw']") - 0.03, "{rules}");
    }
}

#[test]
fn the_only_weapon_that_can_harm_is_picked_up_again() {
    let party = "unit = [{ hp = 30, attacks = ['sword +1'], spare = ['mace'], conditions = ['disarmed'] }]";
    let foe = "{ hp = 8, aac = 10, mind = 'animal', traits = ['magic weapons only'], attacks = [{ damage = 1 }] }";
    assert!(odds(&fight("becmi", party, foe), "greedy", 50).sides[0].score > 0.95);
}

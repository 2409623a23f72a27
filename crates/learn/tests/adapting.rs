//! The policy learns what its start does not know.

use beleaguer_agent::{Agent, play};
use beleaguer_heuristic::Greedy;
use beleaguer_learn::{Adaptation, Exercise, Knowledge};
use beleaguer_policy::{Learned, Policy};
use beleaguer_scenario::Scenario;
use beleaguer_state::{Encounter, KeyedDice, SideId, State};

fn score(encounter: &Encounter, policy: Policy) -> f64 {
    let mut agents: [Box<dyn Agent>; 2] = [Box::new(Learned::new(encounter, policy)), Box::new(Greedy::new(encounter))];
    let game =
        |seed| play(&mut State::new(encounter), &mut agents, &mut KeyedDice::new(seed), &mut ()).score(SideId::FIRST);
    (0..1000).map(game).sum::<f64>() / 1000.0
}

/// Foresight does not follow a tally into the blows that read it, so nothing but play shows what `study` is for.
#[test]
fn it_learns_to_use_a_rule_that_foresight_cannot_price() {
    let text = r#"
        rules = "bx"
        map = "ab"
        maneuvers = ["attack", "study"]
        trait = [{ name = "insight", use = "always", if = "tally('studied') > 0", bonus = { damage = 14 } }]
        maneuver = [{ name = "study", use = "action", target = "self", uses = 1, tally = { studied = 1 } }]
        [[side]]
        unit = [{ class = "fighter", level = 3, hp = 20, at = "a", traits = ["insight"] }]
        [[side]]
        unit = [{ class = "fighter", level = 3, hp = 28, at = "b", maneuvers = ["attack"] }]
    "#;
    let scenario = Scenario::parse(text, "study").unwrap();
    let (encounter, start) = (scenario.encounter(), &Knowledge::embedded());
    let rival = beleaguer_agent::Player::new(|| Greedy::new(encounter));
    let exercises = &[Exercise { encounter, sides: vec![SideId::FIRST], rival: Some(rival) }];
    let adapted = Adaptation { exercises, start, work: 600_000, seed: 1 };
    let adapted = adapted.run(&|_| Ok(())).unwrap();
    let [before, after] = [start.policy.clone(), adapted].map(|policy| score(encounter, policy));
    assert!(after > before + 0.15, "{before} and then {after}");
}

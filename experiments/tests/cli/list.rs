use serde_json::{Value, json};

use crate::program;

fn entry(arguments: &[&str], name: &str) -> Option<Value> {
    program::json(arguments).as_array().unwrap().iter().find(|entry| entry["name"] == name).cloned()
}

#[test]
fn every_kind_lists_objects_with_names() {
    for (kind, name) in [
        ("scenarios", "goblin-mob"),
        ("monsters", "owlbear"),
        ("agents", "greedy"),
        ("maneuvers", "beleaguer"),
        ("classes", "priest"),
        ("spells", "sleep"),
        ("items", "healing potion"),
        ("traits", "poison"),
        ("conditions", "prone"),
    ] {
        assert!(entry(&["list", kind], name).is_some(), "{kind}");
        assert!(program::text(&["list", kind]).lines().any(|line| line.starts_with(name)), "{kind}");
    }
}

#[test]
fn rules_narrow_a_list_and_choose_the_figures() {
    let bonus = |rules| {
        entry(&["list", "monsters", "--rules", rules], "blue dragon").map(|dragon| dragon["attack_bonus"].clone())
    };
    assert_eq!(["bx", "BECMI", "shadowdark"].map(bonus), [Some(json!(7)), Some(json!(8)), None]);
    assert_eq!(entry(&["list", "maneuvers", "--rules", "bx"], "smash"), None);
    assert_eq!(entry(&["list", "scenarios", "--rules", "becmi"], "goblin-mob"), None);
}

#[test]
fn maneuvers_come_with_their_numbers() {
    let press = entry(&["list", "maneuvers"], "press").unwrap();
    assert_eq!((&press["tuning"][0]["key"], &press["tuning"][0]["default"]), (&json!("to_hit"), &json!(1)));
    let page = program::text(&["list", "maneuvers"]);
    assert!(page.contains("ac_bonus = -2") && page.contains("flanking"), "{page}");
}

#[test]
fn an_unknown_kind_is_told_the_nearest() {
    assert!(program::refusal(&["list", "monster"]).contains("monsters"));
}

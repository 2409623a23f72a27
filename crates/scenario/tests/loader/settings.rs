use beleaguer_state::setup::{Goal, Rulebook, Rules};
use beleaguer_state::{Dice, Maneuver, ManeuverSet};

use crate::support::{fight, load, setup, warnings};

#[test]
fn a_unit_has_what_all_three_levels_allow() {
    let text = fight("bx", "without = ['press']", "{ maneuvers = ['press', 'parry', 'dodge'], mount = 'horse' }");
    let scenario = load(&text.replace("name = 'red'", "name = 'red'\nwithout = ['parry']"));
    let rider = &scenario.encounter().setup().sides[0].units[0];
    assert_eq!(rider.maneuvers, Maneuver::Dodge.into());
    let barred = ManeuverSet::of(&[scenario.encounter().maneuver("press").unwrap(), Maneuver::Parry]);
    assert_eq!(rider.mount.as_ref().unwrap().maneuvers, ManeuverSet::ALL - barred);
}

#[test]
fn with_adds_a_maneuver_or_a_rule_sets_whole_list() {
    let borrower = setup("bx", "with = ['Set Spear']", "{ without = ['set_spear'] }");
    assert_eq!(borrower.with, borrower.rulebook.find("set-spear").unwrap().into());
    assert_eq!(setup("becmi", "with = ['bx']", "{}").with, Rulebook::bundled(Rules::Bx).house_maneuvers());
}

#[test]
fn options_default_by_rule_set() {
    assert!(setup("shadowdark", "", "{}").options.flanking);
    assert!(!setup("shadowdark", "house_rules = false", "{}").options.flanking);
    let scenario = load(&fight("bx", "options = { Parry-Fumbles = true }", "{ maneuvers = ['switch-weapon'] }"));
    assert!(scenario.encounter().setup().options.parry_fumbles);
    assert!(!scenario.is_default("parry_fumbles") && scenario.is_default("morale") && scenario.is_default("map"));
}

#[test]
fn tuning_changes_a_rules_numbers() {
    let tuning = setup("combined", "[tuning.press]\nto_hit = 3\n[tuning.set_spear]\nmultiplier = 3", "{}").tuned();
    assert_eq!(tuning, ["press.to_hit", "set-spear.multiplier"].map(|key| (key.into(), Dice::flat(3))));
    assert!(warnings("bx", "tuning.smash.to_hit = -3", "{}").contains("changes nothing"));
}

#[test]
fn initiative_is_a_side_or_its_odds() {
    let odds = |top| setup("bx", top, "{}").sides.iter().map(|side| side.initiative).collect::<Vec<_>>();
    assert_eq!(odds("initiative = 'Blue'"), [None, Some(1.0)]);
    assert_eq!(odds("initiative = { red = 0.75 }"), [Some(0.75), None]);
    assert_eq!(odds("initiative = 'rolled'"), [None, None]);
}

#[test]
fn a_side_has_a_goal_and_a_will_to_live() {
    let scenario = load(&fight("bx", "", "{}").replace("name = 'red'", "goal = 'Survive'\nsurvival = 1"));
    let side = &scenario.encounter().setup().sides[0];
    assert_eq!((side.name.as_str(), side.goal, side.survival), ("side 1", Goal::Survive, 1.0));
}

#[test]
fn a_scenario_is_named_after_its_file_unless_it_says() {
    assert_eq!(load(&fight("bx", "", "{}")).name(), "test");
    let text = fight("bx", "name = 'Ambush'\ndescription = 'At dusk'", "{}");
    let scenario = load(&text);
    assert_eq!((scenario.name(), scenario.description(), scenario.source()), ("Ambush", Some("At dusk"), &*text));
}

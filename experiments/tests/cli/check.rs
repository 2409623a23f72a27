use serde_json::json;

use crate::program::{self, with_file};

const SKIRMISH: &str = r#"rules = "becmi"
map = ["f..#...", ".....o.", "......."]
tuning.smash.to_hit = -3

[[side]]
name = "party"
unit = [{ class = "fighter", level = 4, str = 16, dex = 13, at = "f", missiles = ["long bow +1", "hand axe"] }]

[[side]]
name = "monsters"
unit = [{ like = "ogre", at = "o" }, { like = "goblin", at = [[4, 0], [5, 0]] }]
"#;

#[test]
fn shows_the_map_the_totals_and_the_defaults() {
    let page = with_file(SKIRMISH, |path| program::text(&["check", path]));
    for expected in [
        "becmi, with its house rules*",
        "smash.to_hit = -3",
        "  a..#bb.\n  .....bb\n  .....bb\n",
        "fighter, level 4, hp 4d8*, AC 3 [16]*",
        "attacks*    sword +4 (1d8+2)",
        "goblin 1 to goblin 2",
        "hates the sun: At any time, if the fight is in full daylight: -1 to hit.",
    ] {
        assert!(page.contains(expected), "{expected}\n{page}");
    }
}

#[test]
fn json_has_the_final_totals() {
    let sheet = with_file(SKIRMISH, |path| program::json(&["check", path]));
    assert_eq!((&sheet["name"], &sheet["rules"]), (&json!("skirmish"), &json!("becmi")));
    let fighter = &sheet["sides"][0]["units"][0];
    let totals =
        |index: usize| (fighter["missiles"][index]["to_hit"].clone(), fighter["missiles"][index]["damage"].clone());
    assert_eq!([0, 1].map(totals), [(json!(4), json!("1d6+1")), (json!(3), json!("1d6+2"))]);
    assert!(fighter["defaults"].as_array().unwrap().contains(&json!("hp")));
}

#[test]
fn shadowdark_adds_no_strength_to_damage() {
    let text = SKIRMISH.replace("becmi", "shadowdark");
    let sheet = with_file(&text, |path| program::json(&["check", path]));
    let sword = &sheet["sides"][0]["units"][0]["attacks"][0];
    assert_eq!((&sword["to_hit"], &sword["damage"]), (&json!(6), &json!("1d8+3")));
}

#[test]
fn totals_are_those_that_are_played() {
    let totals = |weapon: &str| {
        let text = SKIRMISH.replace("missiles =", &format!("attacks = [{weapon}], spare = ['mace +2'], missiles ="));
        let sheet = with_file(&text, |path| program::json(&["check", path]));
        let fighter = &sheet["sides"][0]["units"][0];
        ["attacks", "spare"].map(|list| json!([fighter[list][0]["to_hit"], fighter[list][0]["damage"]]))
    };
    assert_eq!(totals("{ name = 'sword', mastery = 'skilled' }"), [json!([6, "1d12+2"]), json!([6, "1d6+4"])]);
    assert_eq!(totals("{ name = 'sword', mastery = 'skilled', to_hit = 9 }")[0], json!([9, "1d12+2"]));
    assert_eq!(totals("{ name = 'touch', damage = 0 }")[0], json!([4, "0"]));
}

#[test]
fn maneuvers_depend_on_gear_and_a_mount_only_attacks() {
    let rider = "rules = 'becmi'
        [[side]]
        unit = [{ class = 'fighter', attacks = ['lance'], mount = 'war horse' }, { class = 'fighter' }]
        [[side]]
        unit = ['orc']";
    let sheet = with_file(rider, |path| program::json(&["check", path]));
    let units = &sheet["sides"][0]["units"];
    let has_lance = |unit: usize| units[unit]["maneuvers"].as_array().unwrap().contains(&json!("lance"));
    assert_eq!([0, 1].map(has_lance), [true, false]);
    assert_eq!(units[0]["mount"]["maneuvers"], json!(["attack"]));
}

#[test]
fn a_listed_class_has_the_maneuvers_that_need_the_right_foe_or_ground() {
    let classes = program::json(&["list", "classes", "--rules", "combined"]);
    let cleric = classes.as_array().unwrap().iter().find(|class| class["name"] == "cleric").unwrap();
    let has = |name| cleric["maneuvers"].as_array().unwrap().contains(&json!(name));
    assert_eq!(["turn-undead", "kick-table", "throw-sand", "breathe"].map(has), [true, true, true, false]);
}

#[test]
fn warnings_go_to_standard_error() {
    let text = SKIRMISH.replace("level = 4", "speed = 120");
    let output = with_file(&text, |path| program::command(&["check", path, "--json"]).output().unwrap());
    assert!(String::from_utf8_lossy(&output.stderr).contains("line 7: a speed of 120"));
    assert!(serde_json::from_slice::<serde_json::Value>(&output.stdout).is_ok());
}

#[test]
fn bad_input_is_refused_with_its_file_and_line() {
    let message = with_file(&SKIRMISH.replace("\"ogre\"", "\"orge\""), |path| program::refusal(&["check", path]));
    assert!(message.contains("skirmish.toml, line 11: unknown creature `orge`; did you mean `ogre`?"), "{message}");
}

#[test]
fn every_bundled_scenario_can_be_shown() {
    for name in beleaguer_scenario::bundled() {
        assert!(program::text(&["check", name]).starts_with(name));
    }
}

#[test]
fn reads_back_a_file_that_holds_only_rules() {
    let rules = "[[maneuver]]\nname = 'hunker'\nuse = 'stance'\nif = 'dwarf'\nbonus.damage_taken = -2\n\
                 [[trait]]\nname = 'thorns'\nwhen = 'is hit'\non = 'other'\ndamage = 1";
    let page = with_file(rules, |path| program::text(&["check", path]));
    assert!(
        page.starts_with("hunker\n  ") && page.contains("\nthorns\n  When it is hit") && !page.contains("orc"),
        "{page}"
    );
}

#[test]
fn shows_a_fight_under_way_and_who_has_yet_to_come() {
    let fight = "rules = 'bx'\nlight = 'dark'\nside = [{ unit = ['orc', { like = 'wolf', arrives = 3 }] }, { unit = ['vampire'] }]\n\
        now = { round = 2, unit.'summoned dire wolf 1' = { at = [5, 5], hp = 9 } }";
    let shown = with_file(fight, |path| program::text(&["check", path]));
    for part in ["light       dark", "arrives     in round 3", "\"summoned dire wolf 1\" = { at = [5, 5]"] {
        assert!(shown.contains(part), "{part}\n{shown}");
    }
}

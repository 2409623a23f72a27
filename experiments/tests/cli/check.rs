use std::fs;

use serde_json::json;

use crate::program;

/// Runs `run` with the path of a file that holds the text.
fn with_file<T>(text: &str, run: impl FnOnce(&str) -> T) -> T {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("skirmish.toml");
    fs::write(&path, text).unwrap();
    run(path.to_str().unwrap())
}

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
        "not played  -1 to hit in daylight",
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

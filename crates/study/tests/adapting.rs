//! Studies in which `learned` adapts to each trial.

use beleaguer_scenario::study::Design;
use beleaguer_study::{Reading, Study};

/// Foresight does not follow a tally into the blows that read it, so nothing but play shows what `study` is for.
const FIGHT: &str = r#"
    [scenario]
    rules = "bx"
    map = "ab"
    maneuvers = ["attack", "study"]
    trait = [{ name = "insight", use = "always", if = "tally('studied') > 0", bonus = { damage = 14 } }]
    maneuver = [{ name = "study", use = "action", target = "self", uses = 1, tally = { studied = 1 } }]
    side = [
        { unit = [{ class = "fighter", level = 3, hp = 20, at = "a", traits = ["insight"] }] },
        { unit = [{ class = "fighter", level = 3, hp = 28, at = "b", maneuvers = ["attack"] }] },
    ]
"#;

/// The score of the side that is measured, and what `study` is worth to it.
fn figures(keys: &str, threads: usize) -> (Reading, Option<Reading>) {
    let design = Design::parse(&format!("method = 'simulated'\n{keys}\n{FIGHT}"), "test.toml").unwrap();
    let (mut study, folder) = (Study::new(&design).unwrap(), tempfile::tempdir().unwrap());
    (study.out, study.threads) = (Some(folder.path().into()), Some(threads));
    let findings = study.open().unwrap().finish(|_| ()).unwrap();
    (findings.value([0, 0]).unwrap(), findings.worth([0, 0], "study"))
}

#[test]
fn by_default_it_finds_the_worth_of_a_rule_that_it_did_not_know_how_to_use() {
    let [adapted, plain] =
        ["", "adapt = false"].map(|key| figures(&format!("ablate = ['study']\n{key}"), 2).1.unwrap());
    assert!(adapted.value > plain.value + 0.1 && adapted.interval[0] > 0.0, "{adapted:?} against {plain:?}");
}

#[test]
fn the_other_side_adapts_too() {
    let second = |key| figures(&format!("side = 2\nagent = 'greedy'\nagainst = 'learned'\n{key}"), 2).0;
    let [adapted, plain] = ["", "adapt = 0"].map(second);
    assert!(adapted.value < plain.value - 0.1, "{adapted:?} against {plain:?}");
}

#[test]
fn the_threads_make_no_difference() {
    assert_eq!(figures("games = 200", 1), figures("games = 200", 3));
}

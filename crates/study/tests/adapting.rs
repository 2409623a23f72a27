//! Studies in which `learned` adapts to the fights.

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

#[test]
fn one_agent_plays_every_trial_and_is_kept_for_a_resumed_study() {
    let folder = tempfile::tempdir().unwrap();
    let worth = |ablate: &str, maneuver: &str| {
        let text = format!("method = 'simulated'\ngames = 400\nablate = {ablate}\n{FIGHT}");
        let text = text.replace(r#"["attack", "study"]"#, r#"["attack", "study", "fire", "switch-weapon"]"#);
        let design = Design::parse(&text, "test.toml").unwrap();
        let mut study = Study::new(&design).unwrap();
        study.out = Some(folder.path().into());
        study.open().unwrap().finish(|_| ()).map(|found| found.worth([0, 0], maneuver).unwrap().value)
    };
    // Neither is ever on offer, so the same agent plays the same games without them.
    assert_eq!(worth("['fire']", "fire").unwrap(), 0.0);
    assert_eq!(worth("['fire', 'switch-weapon']", "switch-weapon").unwrap(), 0.0);

    let weights = folder.path().join("weights.json");
    let refusal = || worth("['study']", "study").unwrap_err().to_string();
    std::fs::write(&weights, beleaguer_learn::Knowledge::embedded().to_string()).unwrap();
    assert!(refusal().contains("not those that played its trials"));
    std::fs::remove_file(&weights).unwrap();
    assert!(refusal().contains("Put back the study's own file"));
}

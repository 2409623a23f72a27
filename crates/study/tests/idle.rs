//! Maneuvers that are had, and never taken.

use std::fs;

use beleaguer_scenario::study::Design;
use beleaguer_study::{Finding, Findings, Study};

fn run<'a>(design: &'a Design, out: &tempfile::TempDir) -> Findings<'a> {
    let mut study = Study::new(design).unwrap();
    study.out = Some(out.path().into());
    study.open().unwrap().finish(|_| ()).unwrap()
}

#[test]
fn the_habits_that_come_with_one_are_no_worth_alone_or_in_a_pair() {
    let text = "scenario = 'lances-and-spears'\nside = 2\nagent = 'greedy'\ngames = 200\n\
                pairs = ['grapple', 'set-spear']\nablate = ['grapple', 'set-spear']\nset.with = ['grapple']";
    let (design, out) = (Design::parse(text, "idle.toml").unwrap(), tempfile::tempdir().unwrap());
    let findings = run(&design, &out);
    let played = fs::read_to_string(out.path().join("trials.jsonl")).unwrap();
    let score = |without: Option<&str>| {
        let mut trials = played.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
        trials.find(|it| it["without"].as_str() == without).unwrap()["measures"][0]["value"].as_f64().unwrap()
    };
    assert!((score(None) - score(Some("grapple"))).abs() > 0.02, "`greedy` no longer has the habit");

    assert_eq!(findings.usage([0, 0], "grapple").unwrap().1.value, 0.0);
    assert_eq!(findings.worth([0, 0], "grapple").unwrap().value, 0.0);
    assert_eq!(findings.pairs()[0].interaction.value, 0.0);
    assert_eq!(findings.worth([0, 0], "set-spear").unwrap().value, score(None) - score(Some("set-spear")));
}

#[test]
fn a_rule_that_also_works_unasked_keeps_its_worth() {
    let text = "ablate = ['fury']\nagent = 'greedy'\ngames = 200\n\
        [scenario]\nrules = 'bx'\nmap = 'ab'\nmax_rounds = 1\nmaneuvers = ['attack', 'fury']\n\
        maneuver = [{ name = 'fury', part = [{ bonus.to_hit = 8 },\
        { when = 'attacks', use = 'option', on = 'self', damage = '9' }] }]\n\
        side = [{ unit = [{ at = 'a', hp = 1, attack_bonus = 0, attacks = [{ damage = '1' }] }] },\n\
        { goal = 'survive', maneuvers = [], unit = [{ at = 'b', hp = 1, aac = 11 }] }]";
    let (design, out) = (Design::parse(text, "idle.toml").unwrap(), tempfile::tempdir().unwrap());
    let findings = run(&design, &out);
    assert_eq!(findings.usage([0, 0], "fury").unwrap().1.value, 0.0);
    assert_eq!(findings.worth([0, 0], "fury").unwrap().finding(), Finding::Higher);
}

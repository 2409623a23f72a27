//! Each maneuver has a fight in which it is the best choice, and the manual's figures are the engine's.

use std::fs;
use std::path::{Path, PathBuf};

use beleaguer_scenario::Scenario;
use beleaguer_state::setup::{Options, Tuning};
use beleaguer_state::{Maneuver, ManeuverSet};

use crate::program::{json, with_file};

const LEAST_GAIN: f64 = 0.01;
/// The manual gives three decimal places.
const ROUNDING: f64 = 0.0005 + 1e-9;

fn path(relative: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(relative)
}

fn showcase(maneuver: Maneuver) -> String {
    fs::read_to_string(path(&format!("showcases/{maneuver}.toml")))
        .unwrap_or_else(|error| panic!("{maneuver}: {error}"))
}

/// The manual's entry for a maneuver or an option, on one line.
fn entry(name: &str) -> String {
    let manual = fs::read_to_string(path("../docs/maneuvers.md")).unwrap();
    let entry = manual.split("\n#").find(|entry| entry.starts_with(&format!("## `{name}`")));
    let entry = entry.unwrap_or_else(|| panic!("the manual has no entry for {name}"));
    entry.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The numbers after an entry's link to its showcase.
fn stated_figures(maneuver: Maneuver) -> Vec<f64> {
    let (entry, link) = (entry(maneuver.name()), format!("(../experiments/showcases/{maneuver}.toml)"));
    let figures = entry.split_once(&link).map_or("", |(_, after)| after);
    figures.split(' ').filter_map(|word| word.trim_end_matches('.').parse().ok()).collect()
}

fn first_score(text: &str) -> f64 {
    let solution = with_file(text, |path| json(&["solve", path, "--memory", "256"]));
    solution["sides"][0]["score"].as_f64().unwrap()
}

fn fault(maneuver: Maneuver) -> Option<String> {
    let text = showcase(maneuver);
    let with = first_score(&text);
    let without = first_score(&text.replacen("[[side]]", &format!("[[side]]\nwithout = [\"{maneuver}\"]"), 1));
    let (gain, stated) = (with - without, stated_figures(maneuver));
    let solved = format!("{maneuver} solves as {with:.3} with, {without:.3} without, a gain of {gain:.3}");
    if gain < LEAST_GAIN {
        return Some(format!("{solved}, which is too little"));
    }
    let agrees = stated.len() == 3 && stated.iter().zip([with, without, gain]).all(|(a, b)| (a - b).abs() <= ROUNDING);
    (!agrees).then(|| format!("{solved}, but the manual has {stated:?}"))
}

#[test]
fn each_maneuver_gains_what_the_manual_says() {
    let faults: Vec<_> = Maneuver::ALL.iter().copied().filter_map(fault).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn there_is_one_showcase_for_each_maneuver_and_it_plays_the_whole_rule_set() {
    assert_eq!(fs::read_dir(path("showcases")).unwrap().count(), Maneuver::ALL.len());
    for &maneuver in Maneuver::ALL {
        let scenario = Scenario::parse(&showcase(maneuver), maneuver.name()).unwrap();
        let setup = scenario.encounter().setup();
        let mut units = setup.sides.iter().flat_map(|side| &side.units);
        assert!(setup.house_rules && units.all(|unit| unit.maneuvers == ManeuverSet::ALL), "{maneuver}");
        assert_eq!((setup.options, &setup.tuning), (Options::new(setup.rules, true), &Tuning::default()), "{maneuver}");
        assert!(scenario.warnings().is_empty(), "{:?}", scenario.warnings());
    }
}

#[test]
fn the_manual_has_every_tunable_number() {
    for number in Tuning::default().numbers() {
        let setting = format!("`{} = {}`", number.key, number.value);
        assert!(entry(number.rule).contains(&setting), "the manual's {} lacks {setting}", number.rule);
    }
}

//! Each maneuver has a fight in which it is the best choice, and the manual's figures are the engine's.

use std::fs;
use std::path::{Path, PathBuf};

use beleaguer_scenario::Scenario;
use beleaguer_state::ManeuverSet;
use beleaguer_state::setup::{About, Rulebook, Rules, Tuning};

use crate::program::{json, with_file};

const LEAST_GAIN: f64 = 0.01;
/// The manual gives three decimal places.
const ROUNDING: f64 = 0.0005 + 1e-9;

fn path(relative: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(relative)
}

/// Those of the rule sets, and the house rules.
fn maneuvers() -> Vec<About> {
    let rulebook = Rulebook::bundled(Rules::Combined);
    let mut all = Vec::from_iter(rulebook.all().map(|it| rulebook.about(it, &Tuning::default())));
    let data = beleaguer_rules::read::bundled_maneuvers(Rules::Combined);
    all.extend(data.iter().filter(|it| rulebook.find(&it.name).is_none()).map(About::from));
    all
}

fn showcase(maneuver: &str) -> String {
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
fn stated_figures(maneuver: &str) -> Vec<f64> {
    let (entry, link) = (entry(maneuver), format!("(../experiments/showcases/{maneuver}.toml)"));
    let figures = entry.split_once(&link).map_or("", |(_, after)| after);
    figures.split(' ').filter_map(|word| word.trim_end_matches('.').parse().ok()).collect()
}

fn first_score(text: &str) -> f64 {
    let solution = with_file(text, |path| json(&["solve", path, "--memory", "256"]));
    solution["sides"][0]["score"].as_f64().unwrap()
}

fn fault(maneuver: &str) -> Option<String> {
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
    let faults: Vec<_> = maneuvers().iter().filter_map(|it| fault(&it.name)).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn there_is_one_showcase_for_each_maneuver_and_it_plays_the_whole_rule_set() {
    assert_eq!(fs::read_dir(path("showcases")).unwrap().count(), maneuvers().len());
    for About { name: maneuver, .. } in &maneuvers() {
        let scenario = Scenario::parse(&showcase(maneuver), maneuver).unwrap();
        let setup = scenario.encounter().setup();
        let mut units = setup.sides.iter().flat_map(|side| &side.units);
        assert!(setup.house_rules && units.all(|unit| unit.maneuvers == ManeuverSet::ALL), "{maneuver}");
        assert_eq!((setup.options, setup.tuned()), (setup.rule_set().house_options, Vec::new()), "{maneuver}");
        assert!(scenario.warnings().is_empty(), "{:?}", scenario.warnings());
    }
}

#[test]
fn the_manual_has_every_tunable_number() {
    let of_maneuvers =
        maneuvers().into_iter().flat_map(|it| it.numbers.into_iter().map(move |number| (it.name.clone(), number)));
    let of_the_engine = Tuning::default().numbers().into_iter().map(|(rule, number)| (rule.to_owned(), number));
    for (rule, number) in of_maneuvers.chain(of_the_engine) {
        let setting = format!("`{} = {}`", number.key, number.value);
        assert!(entry(&rule).contains(&setting), "the manual's {rule} lacks {setting}");
    }
}

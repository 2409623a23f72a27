//! The facts that `check` prints, as text or as JSON.

use std::collections::BTreeMap;

use beleaguer_scenario::Scenario;
use beleaguer_state::ManeuverSet;
use beleaguer_state::setup::Tuning;
use serde::Serialize;

use super::unit::Unit;

/// The top-level keys that have a default.
const OPTIONAL_KEYS: [&str; 4] = ["house_rules", "max_rounds", "initiative", "map"];

#[derive(Serialize)]
pub(super) struct Sheet {
    pub format: u32,
    pub name: String,
    pub description: Option<String>,
    pub rules: &'static str,
    pub house_rules: bool,
    pub max_rounds: u16,
    pub options: BTreeMap<&'static str, bool>,
    /// The numbers that differ from the house rules' own, as `press.to_hit`.
    pub tuning: BTreeMap<String, i16>,
    pub maneuvers: Vec<&'static str>,
    /// Rows of terrain, without marks or units.
    pub map: Vec<String>,
    pub sides: Vec<Side>,
    /// The keys and options that the file does not give.
    pub defaults: Vec<&'static str>,
    pub fingerprint: String,
}

#[derive(Serialize)]
pub(super) struct Side {
    pub name: String,
    pub goal: &'static str,
    pub survival: f64,
    pub initiative: Option<f64>,
    pub units: Vec<Unit>,
}

impl Sheet {
    pub fn of(scenario: &Scenario) -> Self {
        let encounter = scenario.encounter();
        let setup = encounter.setup();
        let options: BTreeMap<_, _> = setup.options.switches().collect();
        let units = || setup.sides.iter().flat_map(|side| &side.units);
        let switched_on = units().fold(ManeuverSet::NONE, |set, unit| set | unit.maneuvers);
        let numbers = setup.tuning.numbers().into_iter().zip(Tuning::default().numbers());
        let tuned = numbers.filter(|(own, usual)| own != usual);
        let optional = OPTIONAL_KEYS.into_iter().chain(options.keys().copied());
        let sides = encounter.sides().zip(&setup.sides).map(|(id, side)| Side {
            name: side.name.clone(),
            goal: side.goal.name(),
            survival: side.survival,
            initiative: side.initiative,
            units: encounter.members(id).iter().map(|unit| Unit::placed(unit, scenario)).collect(),
        });
        Self {
            format: 1,
            name: setup.name.clone(),
            description: scenario.description().map(str::to_owned),
            rules: setup.rules.name(),
            house_rules: setup.house_rules,
            max_rounds: setup.max_rounds,
            tuning: tuned.map(|(own, _)| (format!("{}.{}", own.rule, own.key), own.value)).collect(),
            maneuvers: (setup.maneuvers() & switched_on).iter().map(|maneuver| maneuver.name()).collect(),
            map: setup.map.to_string().lines().map(str::to_owned).collect(),
            sides: sides.collect(),
            defaults: optional.filter(|key| scenario.is_default(key)).collect(),
            fingerprint: format!("{:016x}", scenario.fingerprint()),
            options,
        }
    }
}

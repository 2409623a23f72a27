//! The facts that `check` prints, as text or as JSON.

use std::collections::BTreeMap;

use beleaguer_rules::read::bundled_maneuvers;
use beleaguer_scenario::Scenario;
use beleaguer_state::setup::{Entrance, Rulebook};
use beleaguer_state::{Dice, ManeuverSet};
use serde::Serialize;
use serde_json::Value;

use super::unit::Unit;
use super::wording::Reading;

/// The top-level keys that have a default.
const OPTIONAL_KEYS: [&str; 5] = ["house_rules", "max_rounds", "light", "initiative", "map"];

#[derive(Serialize)]
pub(super) struct Sheet {
    pub format: u32,
    pub name: String,
    pub description: Option<String>,
    pub rules: String,
    /// Whether its rounds are in phases, and its armour classes descending.
    #[serde(skip)]
    pub is_phased: bool,
    pub house_rules: bool,
    pub max_rounds: u16,
    pub light: &'static str,
    pub options: BTreeMap<&'static str, bool>,
    /// The numbers that differ from the house rules' own, as `press.to_hit`.
    pub tuning: BTreeMap<String, Value>,
    pub maneuvers: Vec<String>,
    /// In words, the rules that are data and are not the rule set's as it is bundled.
    pub own_rules: Vec<Reading>,
    /// Rows of terrain, without marks or units.
    pub map: Vec<String>,
    pub sides: Vec<Side>,
    /// The keys and options that the file does not give.
    pub defaults: Vec<&'static str>,
    /// The `[now]` table, as it was understood.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub now: Option<String>,
    pub fingerprint: String,
}

#[derive(Serialize)]
pub(super) struct Side {
    pub name: String,
    pub goal: &'static str,
    pub survival: f64,
    pub initiative: Option<f64>,
    pub surprised: bool,
    pub units: Vec<Unit>,
    /// What its abilities can bring on.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub summoned: Vec<Unit>,
}

impl Sheet {
    pub fn of(scenario: &Scenario) -> Self {
        let encounter = scenario.encounter();
        let setup = encounter.setup();
        let options: BTreeMap<_, _> = setup.options.switches().collect();
        let units = || setup.sides.iter().flat_map(|side| &side.units);
        let switched_on = units().fold(ManeuverSet::NONE, |set, unit| set | unit.maneuvers);
        let in_force = setup.maneuvers() & switched_on;
        let bundled = bundled_maneuvers(encounter.rules());
        let usual = Rulebook::bundled(encounter.rules());
        let usual_maneuvers = usual.base_maneuvers() | usual.house_maneuvers();
        let is_own = |&(maneuver, ability): &(_, _)| !usual_maneuvers.contains(maneuver) || !bundled.contains(ability);
        let data = in_force.iter().filter_map(|maneuver| Some((maneuver, setup.rulebook.ability(maneuver)?)));
        let common = setup.rulebook.traits().filter(|&it| usual.traits().all(|usual| usual != it));
        let own_rules = data.filter(is_own).map(|(_, ability)| ability).chain(common).map(Reading::of).collect();
        let figure = |dice: Dice| if dice.count() == 0 { dice.plus().into() } else { dice.to_string().into() };
        let optional = OPTIONAL_KEYS.into_iter().chain(options.keys().copied());
        let sides = encounter.sides().zip(&setup.sides).map(|(id, side)| Side {
            name: side.name.clone(),
            goal: side.goal.name(),
            survival: side.survival,
            initiative: side.initiative,
            surprised: side.is_surprised,
            units: encounter.members(id).iter().map(|unit| Unit::placed(unit, scenario)).collect(),
            summoned: (encounter.units())
                .filter(|&unit| encounter.side_of(unit) == id)
                .filter(|&unit| matches!(encounter.creature(unit).entrance, Entrance::Summoned(_)))
                .map(|unit| Unit { at: None, ..Unit::placed(unit, scenario) })
                .collect(),
        });
        Self {
            format: 1,
            name: setup.name.clone(),
            description: scenario.description().map(str::to_owned),
            rules: setup.rule_set().name.clone(),
            is_phased: encounter.is_phased(),
            house_rules: setup.house_rules,
            max_rounds: setup.max_rounds,
            light: setup.light.name(),
            tuning: setup.tuned().into_iter().map(|(key, value)| (key, figure(value))).collect(),
            maneuvers: in_force.iter().map(|maneuver| encounter.name_of(maneuver).into()).collect(),
            own_rules,
            map: setup.map.to_string().lines().map(str::to_owned).collect(),
            sides: sides.collect(),
            defaults: optional.filter(|key| scenario.is_default(key)).collect(),
            now: scenario.now_as_read(),
            fingerprint: format!("{:016x}", scenario.fingerprint()),
            options,
        }
    }
}

//! What every output says about a scenario.

use beleaguer_scenario::Scenario;
use beleaguer_state::ManeuverSet;
use beleaguer_state::setup::{About, Class, Creature, Setup};
use serde::Serialize;

/// The keys that make up a class's usual kit.
const KIT: [&str; 6] = ["hp", "aac", "shield", "attacks", "missiles", "spells"];

/// A scenario's name and rules, and what in it was left out or assumed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Briefing {
    /// The scenario's name.
    pub name: String,
    /// Its description, which may be empty.
    pub description: String,
    /// The rule set's name.
    pub rules: String,
    /// The rule set and how the scenario departs from it, such as `bx (with smash, press.to_hit = 2)`.
    pub rules_in_force: String,
    /// The house rules that are on: maneuvers, and then options.
    pub house_rules: Vec<String>,
    /// The sides' names.
    pub sides: Vec<String>,
    /// Abilities that are not played, figures that were estimated, and figures taken from a class's usual kit.
    pub notes: Vec<String>,
    /// Every maneuver that it has a place for.
    #[serde(skip)]
    pub maneuvers: Vec<About>,
}

impl Briefing {
    /// Describes a scenario.
    pub fn new(scenario: &Scenario) -> Self {
        let setup = scenario.encounter().setup();
        Self {
            name: scenario.name().into(),
            description: scenario.description().unwrap_or_default().into(),
            rules: setup.rule_set().name.clone(),
            rules_in_force: rules_in_force(setup),
            house_rules: house_rules(setup),
            sides: setup.sides.iter().map(|side| side.name.clone()).collect(),
            notes: notes(scenario),
            maneuvers: setup.rulebook.all().map(|it| scenario.encounter().about(it)).collect(),
        }
    }
}

/// Those that `house_rules = false` would turn off.
fn house_rules(setup: &Setup) -> Vec<String> {
    if !setup.house_rules {
        return Vec::new();
    }
    let units = setup.sides.iter().flat_map(|side| &side.units);
    let allowed = units.fold(ManeuverSet::NONE, |all, unit| all | unit.maneuvers);
    let maneuvers = (setup.rulebook.house_maneuvers() & allowed).iter().map(|it| setup.rulebook.name(it));
    let [with, without] = [setup.rule_set().house_options, setup.rule_set().options].map(|it| it.switches());
    let added = with.zip(without).filter(|(with, without)| with != without).map(|(with, _)| with);
    let options = added.filter(|&option| setup.options.switches().any(|it| it == option)).map(|(name, _)| name);
    let mastery = setup.has_mastery().then_some("weapon mastery");
    maneuvers.chain(options).chain(mastery).map(String::from).collect()
}

fn rules_in_force(setup: &Setup) -> String {
    let set = setup.rule_set();
    let usual = if setup.house_rules { set.house_options } else { set.options };
    let switched = setup.options.switches().filter(|&switch| usual.switches().all(|usual| usual != switch));
    let mut changes = Vec::from_iter((!setup.house_rules).then(|| "no house rules".to_owned()));
    changes.extend(setup.with.iter().map(|maneuver| format!("with {}", setup.rulebook.name(maneuver))));
    changes.extend(switched.map(|(name, on)| if on { name.into() } else { format!("no {name}") }));
    changes.extend(setup.tuned().into_iter().map(|(key, value)| format!("{key} = {value}")));
    if changes.is_empty() { set.name.clone() } else { format!("{} ({})", set.name, changes.join(", ")) }
}

/// At most one note of each kind, such as `estimated: weight (ogre, orc 1-5); hp (hag)`.
fn notes(scenario: &Scenario) -> Vec<String> {
    let creatures: Vec<_> = scenario.encounter().setup().creatures().collect();
    let note = |heading: &str, remark: &dyn Fn(&Creature) -> String| {
        let remarks = creatures.iter().map(|creature| (remark(creature), creature.name.as_str()));
        let shared = gather(remarks.filter(|(remark, _)| !remark.is_empty()));
        let parts: Vec<_> = shared.iter().map(|(remark, names)| format!("{remark} ({})", roll_call(names))).collect();
        (!parts.is_empty()).then(|| format!("{heading}: {}", parts.join("; ")))
    };
    let kit = |creature: &Creature| {
        // A monster's hit points are those of its hit dice, and no assumption.
        let is_assumed = |key: &&str| *key != "hp" || creature.class != Class::Monster;
        let defaults = scenario.defaults_of(&creature.name);
        KIT.into_iter().filter(|key| defaults.contains(key)).filter(is_assumed).collect::<Vec<_>>().join(", ")
    };
    let notes = [
        note("ignored", &|creature| creature.ignored.join(", ")),
        note("estimated", &|creature| creature.estimated.join(", ")),
        note("default kit", &kit),
    ];
    notes.into_iter().flatten().collect()
}

/// The names, with a run such as `orc 1`, `orc 2`, `orc 3` written as `orc 1-3`.
fn roll_call(names: &[&str]) -> String {
    let split = names.iter().map(|&name| match name.rsplit_once(' ') {
        Some((kind, number)) if number.parse::<u32>().is_ok() => (kind, (name, number.parse::<u64>().ok())),
        _ => (name, (name, None)),
    });
    let mut runs = Vec::new();
    for (_, namesakes) in gather(split) {
        for run in namesakes.chunk_by(|(_, one), (_, next)| one.is_some_and(|one| *next == Some(one + 1))) {
            runs.push(match run {
                [(first, _), .., (_, Some(last))] => format!("{first}-{last}"),
                _ => run[0].0.into(),
            });
        }
    }
    runs.join(", ")
}

/// The values of each key, in the order in which the keys first come.
fn gather<K: PartialEq, V>(pairs: impl Iterator<Item = (K, V)>) -> Vec<(K, Vec<V>)> {
    let mut groups: Vec<(K, Vec<V>)> = Vec::new();
    for (key, value) in pairs {
        match groups.iter_mut().find(|(known, _)| *known == key) {
            Some((_, values)) => values.push(value),
            None => groups.push((key, vec![value])),
        }
    }
    groups
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_names_departures_from_the_rules_and_repeats_the_notes() {
        let text = r#"
            rules = "bx"
            with = ["smash"]
            options = { morale = false }
            tuning.press.to_hit = 2
            [[side]]
            name = "party"
            unit = [{ class = "fighter", count = 3, aac = 15, missiles = [] }]
            [[side]]
            name = "foes"
            unit = [{ name = "hag", hp = 9, aac = 12, attacks = [], ignored = ["gaze"], estimated = ["weight"] }]
        "#;
        let briefing = Briefing::new(&Scenario::parse(text, "test").unwrap());
        assert_eq!(briefing.rules_in_force, "bx (with smash, no morale, press.to_hit = 2)");
        let notes = ["ignored: gaze (hag)", "estimated: weight (hag)", "default kit: hp, attacks (fighter 1-3)"];
        assert_eq!(briefing.notes, notes);
    }
}

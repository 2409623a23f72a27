//! A creature with its final totals.

use std::collections::BTreeMap;

use beleaguer_scenario::Scenario;
use beleaguer_state::setup::{Attribute, Creature, Entrance, Range, Rules, Save};
use beleaguer_state::{Dice, Encounter, UnitId};
use serde::Serialize;

use super::stage;
use super::wording::{self, Reading};

#[derive(Clone, PartialEq, Serialize)]
pub(crate) struct Unit {
    pub name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at: Option<[u8; 2]>,
    /// The round in which it comes on, if not the first.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub arrives: Option<u8>,
    pub class: &'static str,
    pub level: String,
    pub hp: String,
    pub mean_hp: f64,
    pub max_hp: Option<u16>,
    pub conditions: Vec<&'static str>,
    pub aac: i16,
    pub shield: Option<&'static str>,
    pub bracers: bool,
    pub attack_bonus: i16,
    pub saves: BTreeMap<&'static str, u8>,
    pub abilities: BTreeMap<&'static str, u8>,
    pub speed: u16,
    pub fly: Option<u16>,
    pub swim: Option<u16>,
    pub climbs: bool,
    pub squares: u8,
    pub weight: u32,
    pub mind: &'static str,
    pub temperament: &'static str,
    pub morale: Option<u8>,
    pub fearless: bool,
    pub attacks: Vec<Weapon>,
    pub missiles: Vec<Weapon>,
    pub spare: Vec<Weapon>,
    pub powers: Vec<Power>,
    /// Its printed bonus on casting checks.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub casting: Option<i16>,
    pub traits: Vec<String>,
    /// Those, and its weapons', in words.
    pub trait_rules: Vec<Reading>,
    pub mount: Option<Box<Unit>>,
    /// Those that the rules, the scenario, and its class, mind and gear allow.
    pub maneuvers: Vec<String>,
    pub ignored: Vec<String>,
    pub estimated: Vec<String>,
    /// The keys that it took from its class or the defaults.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub defaults: Vec<&'static str>,
}

#[derive(Clone, PartialEq, Serialize)]
pub(crate) struct Weapon {
    pub name: String,
    pub count: u8,
    /// With ability modifier, magic, training and mastery, as is `damage`.
    pub to_hit: i16,
    pub damage: String,
    pub range: Vec<u16>,
    pub thrown: Option<u8>,
    /// Its qualities, mastery and riders, in words.
    pub notes: Vec<String>,
}

#[derive(Clone, PartialEq, Serialize)]
pub(crate) struct Power {
    pub name: String,
    pub source: &'static str,
    pub uses: u8,
    /// Each way to use it, in words.
    pub effects: Vec<String>,
}

impl Unit {
    /// A unit as it starts a scenario, with its mount.
    pub(super) fn placed(unit: UnitId, scenario: &Scenario) -> Self {
        let encounter = scenario.encounter();
        let body = |unit| Self {
            defaults: scenario.defaults_of(&encounter.creature(unit).name).to_vec(),
            ..Self::of(unit, encounter)
        };
        let mount = encounter.units().find(|&other| other != unit && encounter.rider_of(other) == unit);
        let at = encounter.creature(unit).at;
        Self { at: Some([at.column, at.row]), mount: mount.map(body).map(Box::new), ..body(unit) }
    }

    /// A bundled creature, outside any scenario.
    pub fn bundled(creature: &Creature, rules: Rules) -> Self {
        let (encounter, unit) = stage::set(creature, rules);
        Self::of(unit, &encounter)
    }

    fn of(unit: UnitId, encounter: &Encounter) -> Self {
        let creature = encounter.creature(unit);
        // The engine numbers the three lists as one, in this order.
        let mut numbers = 0..;
        let [attacks, missiles, spare] =
            [(&creature.attacks, false), (&creature.missiles, true), (&creature.spare, false)].map(|(list, ranged)| {
                numbers.by_ref().take(list.len()).map(|number| Weapon::of(unit, number, ranged, encounter)).collect()
            });
        let powers = creature.powers.iter().map(|power| Power {
            name: power.name.clone(),
            source: power.source.name(),
            uses: power.uses,
            effects: power.effects.iter().map(|effect| effect.in_words()).collect(),
        });
        let mut traits = Vec::from_iter(creature.traits.iter().flat_map(wording::names_of));
        if creature.counts_as("person") && !traits.iter().any(|it| it == "person") {
            traits.push("person".into());
        }
        let mut trait_rules = Vec::new();
        for reading in creature.all_abilities().filter(|it| it.is_chosen() || !it.parts.is_empty()).map(Reading::of) {
            if !trait_rules.contains(&reading) {
                trait_rules.push(reading);
            }
        }
        Self {
            name: creature.name.clone(),
            at: None,
            arrives: if let Entrance::Round(round) = creature.entrance { Some(round) } else { None },
            class: creature.class.name(),
            level: creature.level.to_string(),
            hp: creature.hp.to_string(),
            mean_hp: creature.hp.mean(),
            max_hp: creature.max_hp,
            conditions: creature.conditions.iter().map(|condition| condition.name()).collect(),
            aac: creature.aac,
            shield: creature.shield.map(|shield| shield.name()),
            bracers: creature.bracers,
            attack_bonus: creature.attack_bonus,
            saves: Save::ALL.iter().map(|&save| (save.name(), creature.save(save))).collect(),
            abilities: Attribute::ALL.iter().map(|&score| (score.name(), creature.score(score))).collect(),
            speed: creature.speed,
            fly: creature.fly,
            swim: creature.swim,
            climbs: creature.climbs,
            squares: creature.squares,
            weight: creature.weight,
            mind: creature.mind.name(),
            temperament: creature.temperament.name(),
            morale: creature.morale,
            fearless: creature.fearless,
            attacks,
            missiles,
            spare,
            powers: powers.collect(),
            casting: creature.casting,
            traits,
            trait_rules,
            mount: None,
            maneuvers: encounter.maneuvers(unit).iter().map(|it| encounter.name_of(it).into()).collect(),
            ignored: creature.ignored.clone(),
            estimated: creature.estimated.clone(),
            defaults: Vec::new(),
        }
    }

    /// Its speeds, as in `30, fly 80`.
    pub fn speeds(&self) -> String {
        let others = [("fly", self.fly), ("swim", self.swim), ("climb", self.climbs.then_some(self.speed))].into_iter();
        others
            .filter_map(|(way, feet)| Some((way, feet?)))
            .fold(self.speed.to_string(), |text, (way, feet)| format!("{text}, {way} {feet}"))
    }
}

impl Weapon {
    fn of(unit: UnitId, number: u8, ranged: bool, encounter: &Encounter) -> Self {
        let weapon = encounter.weapon(unit, number);
        let (to_hit, damage) = encounter.weapon_totals(unit, number, ranged);
        Self {
            name: weapon.name.clone(),
            count: weapon.count,
            to_hit,
            // The totals include bonuses that an attack with no damage never deals.
            damage: if weapon.damage == Dice::flat(0) { weapon.damage } else { damage }.to_string(),
            range: match weapon.range {
                Some(Range::Flat(feet)) => vec![feet],
                Some(Range::Bands(bands)) => bands.to_vec(),
                _ => Vec::new(),
            },
            thrown: weapon.thrown,
            notes: wording::weapon_notes(weapon),
        }
    }

    /// As a stat block has it: `2 claw +1 (1d3)`.
    pub fn brief(&self) -> String {
        let count = if self.count > 1 { format!("{} ", self.count) } else { String::new() };
        format!("{count}{} {:+} ({})", self.name, self.to_hit, self.damage)
    }
}

//! A loose description of a fight, which [`Encounter::new`](crate::Encounter::new) checks.
//!
//! Distances here are in feet, and armour classes ascend.

pub(crate) mod check;
mod creature;
mod power;
pub(crate) mod rules;
pub mod tuning;
mod weapon;

pub use check::{SetupError, limits};
pub use creature::{Ability, Class, Creature, HitDice, Mind, Save, Shield, Temperament, Traits};
pub use power::{
    Amount, Area, Condition, Difficulty, Effect, Filter, Kind, Lasting, Limit, Power, Resistance, Source, Targets,
};
pub use rules::{Options, Rules};
pub use tuning::Tuning;
pub use weapon::{Mastery, Quality, Range, Weapon};

use crate::named::named_enum;
use crate::{Maneuver, ManeuverSet, Map};

/// Everything about a fight before it starts.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Setup {
    /// The scenario's name.
    pub name: String,
    /// The rule set.
    pub rules: Rules,
    /// False plays the plain base game.
    pub house_rules: bool,
    /// Maneuvers added from another phased set.
    pub with: ManeuverSet,
    /// The fight ends with this round.
    pub max_rounds: u16,
    /// The ground.
    pub map: Map,
    /// Rules that are on or off.
    pub options: Options,
    /// The house rules' numbers.
    pub tuning: Tuning,
    /// Two to four sides.
    pub sides: Vec<Side>,
}

impl Setup {
    /// A fight with no sides yet, and the rule set's defaults.
    pub fn new(rules: Rules, map: Map) -> Self {
        Self {
            name: String::new(),
            rules,
            house_rules: true,
            with: ManeuverSet::NONE,
            max_rounds: 50,
            map,
            options: Options::new(rules, true),
            tuning: Tuning::default(),
            sides: Vec::new(),
        }
    }

    /// The maneuvers that the rules in force have, whoever may use them.
    pub fn maneuvers(&self) -> ManeuverSet {
        let mut set = self.rules.base_maneuvers() | self.with;
        if self.house_rules {
            set |= self.rules.house_maneuvers();
        }
        if self.options.parry_fumbles || set.contains(Maneuver::Disarm) {
            set = set.with(Maneuver::RetrieveWeapon);
        }
        if set.contains(Maneuver::Advance) {
            set = set.with(Maneuver::Climb);
        }
        set
    }

    /// Whether weapon mastery counts.
    pub fn has_mastery(&self) -> bool {
        self.house_rules && matches!(self.rules, Rules::Becmi | Rules::Combined)
    }
}

named_enum! {
    /// How a side can win, besides being the last one left.
    Goal {
        /// In no other way.
        Defeat = "defeat",
        /// When half of its units have left by an exit.
        Escape = "escape",
        /// By lasting until the last round ends.
        Survive = "survive",
    }
}

/// Units that fight together.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Side {
    /// Its name, unlike any other side's.
    pub name: String,
    /// How it can win.
    pub goal: Goal,
    /// From 0 to 1: how much its agents value living, beside the score.
    pub survival: f64,
    /// The odds that it acts first. Sides without odds share what is left.
    pub initiative: Option<f64>,
    /// Its units, in the order in which they act.
    pub units: Vec<Creature>,
}

impl Side {
    /// A side that fights to defeat the others.
    pub fn new(name: impl Into<String>, units: Vec<Creature>) -> Self {
        Self { name: name.into(), goal: Goal::Defeat, survival: 0.0, initiative: None, units }
    }
}

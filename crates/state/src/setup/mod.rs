//! A loose description of a fight, which [`Encounter::new`](crate::Encounter::new) checks.
//!
//! Distances here are in feet, and armour classes ascend.

pub(crate) mod check;
mod creature;
mod rulebook;
pub(crate) mod tuning;
mod weapon;

pub use beleaguer_input::HitDice;
pub use beleaguer_rules::{
    Ability, Area, Attribute, Class, Condition, DamageKind, Effect, Lasting, Limit, Mind, Number, Options, Power,
    Quality, RuleSet, Rules, Save, Source, Stat, Step, Targets, Use,
};
pub use check::{SetupError, limits};
pub use creature::{Creature, Entrance, Shield, Temperament};
pub use rulebook::{About, Rulebook};
pub use tuning::Tuning;
pub use weapon::{Mastery, Range, Weapon};

use beleaguer_input::named_enum;
use beleaguer_rules::{Choice, Gear, Part, steps_in_words, visit_all_steps};
use serde::Serialize;

use crate::{Dice, Maneuver, ManeuverSet, Map};

/// Everything about a fight before it starts.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Setup {
    /// The scenario's name.
    pub name: String,
    /// The rule set, and the maneuvers that the fight knows.
    pub rulebook: Rulebook,
    /// False plays the plain base game.
    pub house_rules: bool,
    /// Maneuvers and traits that are added to the rule set.
    pub with: ManeuverSet,
    /// The fight ends with this round.
    pub max_rounds: u16,
    /// The ground.
    pub map: Map,
    /// What there is to see by.
    pub light: Light,
    /// Rules that are on or off.
    pub options: Options,
    /// The numbers of the rules that the engine itself plays.
    pub tuning: Tuning,
    /// Two to four sides.
    pub sides: Vec<Side>,
}

impl Setup {
    /// A fight with no sides yet, and a bundled rule set's defaults.
    pub fn new(rules: Rules, map: Map) -> Self {
        Self::under(Rulebook::bundled(rules), map)
    }

    /// The same under any rule set.
    pub fn under(rulebook: Rulebook, map: Map) -> Self {
        Self {
            name: String::new(),
            house_rules: true,
            with: ManeuverSet::NONE,
            max_rounds: 50,
            map,
            light: Light::Lit,
            options: rulebook.set().house_options,
            tuning: Tuning::default(),
            sides: Vec::new(),
            rulebook,
        }
    }

    /// The rule set.
    #[inline]
    pub fn rule_set(&self) -> &RuleSet {
        self.rulebook.set()
    }

    /// Its creatures, mounts included.
    pub fn creatures(&self) -> impl Iterator<Item = &Creature> {
        let units = self.sides.iter().flat_map(|side| &side.units);
        units.flat_map(|unit| std::iter::once(unit).chain(unit.mount.as_deref()))
    }

    /// The maneuvers that the rules in force have, whoever may use them.
    pub fn maneuvers(&self) -> ManeuverSet {
        let mut set = self.rulebook.base_maneuvers() | self.with;
        if self.house_rules {
            set |= self.rulebook.house_maneuvers();
        }
        if self.can_drop_weapons() {
            set = set.with(Maneuver::RetrieveWeapon);
        }
        if set.contains(Maneuver::Advance) {
            set = set.with(Maneuver::Climb);
        }
        set
    }

    /// Gives a place in the rulebook to each ability of its creatures that is chosen.
    pub fn enrol_traits(&mut self) -> Result<(), SetupError> {
        let chosen = self.creatures().flat_map(Creature::all_abilities).filter(|it| it.is_chosen()).cloned();
        let chosen: Vec<_> = chosen.chain(self.choices_given()).collect();
        Ok(chosen.iter().try_for_each(|ability| self.rulebook.enrol(ability))?)
    }

    /// Visits each step of every rule, ability and power in the fight, and of the effects that those leave.
    pub fn visit_steps<'a>(&'a self, visit: &mut dyn FnMut(&'a Step)) {
        let lists = self.common_rules().flat_map(Ability::step_lists);
        lists.chain(self.creatures().flat_map(Creature::step_lists)).for_each(|steps| visit_all_steps(steps, visit));
    }

    /// The maneuvers in force that are data, and the traits that all have.
    pub fn common_rules(&self) -> impl Iterator<Item = &Ability> {
        self.maneuvers().iter().filter_map(|it| self.rulebook.ability(it)).chain(self.rulebook.traits())
    }

    /// Whether any rule or effect in the fight has such a bonus.
    pub fn may_give(&self, stat: Stat) -> bool {
        let has_it = |bonus: &beleaguer_rules::Bonus| bonus.iter().any(|(own, _)| *own == stat);
        let abilities = self.common_rules().chain(self.creatures().flat_map(Creature::all_abilities));
        let mut is_given = abilities.flat_map(|it| it.parts.iter().chain([&it.opening])).any(|it| has_it(&it.bonus));
        self.visit_steps(&mut |step| {
            if let Step::Give { lasting, .. } = step {
                is_given |= has_it(&lasting.bonus) || lasting.parts.iter().any(|part| has_it(&part.bonus));
            }
        });
        is_given
    }

    /// What steps let a unit choose `instead`, each as a maneuver.
    pub fn choices_given(&self) -> Vec<Ability> {
        let mut choices = Vec::new();
        self.visit_steps(&mut |step| {
            let Step::Instead { name, chosen, .. } = step else { return };
            choices.push(Ability {
                summary: format!("When it is given the choice: {}", steps_in_words(chosen)),
                family: "Abilities".into(),
                does: format!("chooses to {}", name.replace('-', " ")),
                order: name.replace('-', " "),
                mind: Mind::Animal,
                parts: vec![Part { choice: Choice::Option, steps: chosen.clone(), ..Part::default() }],
                ..Ability::new(name)
            });
        });
        choices
    }

    /// The maneuvers in force and the traits that are data, once for each creature that brings one.
    pub fn abilities(&self) -> impl Iterator<Item = &Ability> {
        let common = self.maneuvers().iter().filter_map(|maneuver| self.rulebook.ability(maneuver));
        common.chain(self.rulebook.traits()).chain(self.creatures().flat_map(Creature::all_abilities))
    }

    /// The numbers that `[tuning]` has changed, under keys such as `press.to_hit`.
    pub fn tuned(&self) -> Vec<(String, Dice)> {
        let mut tuned = Vec::new();
        let mut note = |rule: &str, number: &Number| {
            let entry = (format!("{rule}.{}", number.key), number.value);
            if number.value != number.usual && !tuned.contains(&entry) {
                tuned.push(entry);
            }
        };
        self.abilities().for_each(|ability| ability.numbers.iter().for_each(|number| note(&ability.name, number)));
        self.tuning.numbers().iter().for_each(|(rule, number)| note(rule, number));
        tuned
    }

    /// Whether weapon mastery counts.
    pub fn has_mastery(&self) -> bool {
        self.house_rules && self.rule_set().mastery
    }

    /// Whether anything can make a unit drop its weapon.
    pub fn can_drop_weapons(&self) -> bool {
        let house = if self.house_rules { self.rulebook.house_maneuvers() } else { ManeuverSet::NONE };
        let in_force = (self.rulebook.base_maneuvers() | self.with | house).iter();
        let mut abilities = in_force
            .filter_map(|it| self.rulebook.ability(it))
            .chain(self.creatures().flat_map(Creature::all_abilities));
        let drops = |step: &Step| matches!(step, Step::Lose { gear: Gear::Weapon, .. });
        let mut effects = self.creatures().flat_map(|it| &it.powers).flat_map(|power| &power.effects);
        self.options.parry_fumbles || abilities.any(|it| it.has_step(drops)) || effects.any(|it| it.has_step(drops))
    }
}

named_enum! {
    /// What a fight is lit by.
    #[non_exhaustive]
    Light {
        /// Everyone sees everyone.
        Lit = "lit",
        /// Only what units carry or cast.
        Dark = "dark",
        /// The sun, which some creatures cannot bear.
        Daylight = "daylight",
    }
}

named_enum! {
    /// How a side can win, besides being the last one left.
    #[non_exhaustive]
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
#[derive(Clone, Debug, PartialEq, Serialize)]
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
    /// It does nothing in the first round.
    pub is_surprised: bool,
    /// Its units, in the order in which they act.
    pub units: Vec<Creature>,
}

impl Side {
    /// A side that fights to defeat the others.
    pub fn new(name: impl Into<String>, units: Vec<Creature>) -> Self {
        Self { name: name.into(), goal: Goal::Defeat, survival: 0.0, initiative: None, is_surprised: false, units }
    }
}

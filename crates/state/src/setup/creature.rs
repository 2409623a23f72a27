use beleaguer_input::{named_enum, names};
use beleaguer_rules::Step;
use serde::Serialize;

use super::{Ability, Attribute, Class, Condition, HitDice, Mind, Power, Save, Weapon};
use crate::{Dice, ManeuverSet, Square};

/// One combatant, with its final figures.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Creature {
    /// Its name, unlike any other unit's or mount's in the fight.
    pub name: String,
    /// The top left square that it covers. A mount's is not read.
    pub at: Square,
    /// When it comes on the board.
    pub entrance: Entrance,
    /// Its class.
    pub class: Class,
    /// A monster's hit dice, or a character's level.
    pub level: HitDice,
    /// Hit points, rolled for each fight; at least 1.
    pub hp: Dice,
    /// Hit points when unhurt, if it starts wounded.
    pub max_hp: Option<u16>,
    /// Conditions that it starts in.
    pub conditions: Vec<Condition>,
    /// Ascending armour class, with shield and DEX.
    pub aac: i16,
    /// The bonus to hit, before ability modifiers and magic.
    pub attack_bonus: i16,
    /// A printed bonus to casting checks, in place of a score's.
    pub casting: Option<i16>,
    /// The numbers to save, in the order of [`Save::ALL`].
    pub saves: [u8; 5],
    /// Its scores, in the order of [`Attribute::ALL`].
    pub scores: [u8; 6],
    /// Feet a round on foot.
    pub speed: u16,
    /// Feet a round in the air.
    pub fly: Option<u16>,
    /// Feet a round in water.
    pub swim: Option<u16>,
    /// It walks up and down ledges.
    pub climbs: bool,
    /// The side of its footprint: 1, 2 or 3.
    pub squares: u8,
    /// Pounds.
    pub weight: u32,
    /// What it can think of doing.
    pub mind: Mind,
    /// Its habit, for the heuristic agents.
    pub temperament: Temperament,
    /// Phased rules: the 2d6 score, without which it never checks.
    pub morale: Option<u8>,
    /// It never checks morale, under any rules.
    pub fearless: bool,
    /// The melee routine, in order. One with `thrown` and a range can also be thrown, and is lost with the last throw.
    pub attacks: Vec<Weapon>,
    /// Things to throw or fire instead.
    pub missiles: Vec<Weapon>,
    /// Weapons that it can switch to.
    pub spare: Vec<Weapon>,
    /// Its shield, whose bonus is already in `aac`.
    pub shield: Option<Shield>,
    /// Whether it wears metal bracers or gauntlets.
    pub bracers: bool,
    /// What it rides.
    pub mount: Option<Box<Creature>>,
    /// Spells, items, breath and other powers, each with a different name.
    pub powers: Vec<Power>,
    /// Its own abilities, beside its weapons' and those that the rules give to all.
    pub traits: Vec<Ability>,
    /// The names of all the traits that it was given, whatever they came to.
    pub tags: Vec<String>,
    /// The maneuvers that the scenario allows it. The rules, its class and its mind narrow them further.
    pub maneuvers: ManeuverSet,
    /// Abilities that are not played, for outputs to repeat.
    pub ignored: Vec<String>,
    /// Keys that were guessed, for outputs to repeat.
    pub estimated: Vec<String>,
}

impl Creature {
    /// An unarmed, unarmoured monster of one hit die and human build.
    pub fn new(name: impl Into<String>, at: Square) -> Self {
        Self {
            name: name.into(),
            at,
            entrance: Entrance::Start,
            class: Class::Monster,
            level: HitDice::new(1, 0),
            hp: Dice::new(1, 8, 0),
            max_hp: None,
            conditions: Vec::new(),
            aac: 10,
            attack_bonus: 0,
            casting: None,
            saves: [12, 13, 14, 15, 16],
            scores: [11; 6],
            speed: 30,
            fly: None,
            swim: None,
            climbs: false,
            squares: 1,
            weight: 170,
            mind: Mind::Intelligent,
            temperament: Temperament::Steady,
            morale: None,
            fearless: false,
            attacks: Vec::new(),
            missiles: Vec::new(),
            spare: Vec::new(),
            shield: None,
            bracers: false,
            mount: None,
            powers: Vec::new(),
            traits: Vec::new(),
            tags: Vec::new(),
            maneuvers: ManeuverSet::ALL,
            ignored: Vec::new(),
            estimated: Vec::new(),
        }
    }

    /// One ability score.
    pub fn score(&self, attribute: Attribute) -> u8 {
        self.scores[attribute as usize]
    }

    /// Its attacks, its missiles and its spares.
    pub fn weapons(&self) -> impl Iterator<Item = &Weapon> + Clone {
        self.attacks.iter().chain(&self.missiles).chain(&self.spare)
    }

    /// Its own abilities, and then its weapons'.
    pub fn all_abilities(&self) -> impl Iterator<Item = &Ability> {
        self.traits.iter().chain(self.weapons().flat_map(|weapon| &weapon.traits))
    }

    /// The steps of each part of its abilities, and of each way to use its powers.
    pub fn step_lists(&self) -> impl Iterator<Item = &[Step]> {
        let effects = self.powers.iter().flat_map(|power| &power.effects);
        self.all_abilities().flat_map(Ability::step_lists).chain(effects.map(|effect| &effect.steps[..]))
    }

    /// Whether an ability of its has this tag. Every character is a `person`.
    pub fn counts_as(&self, tag: &str) -> bool {
        let is_character = tag == "person" && self.class != Class::Monster;
        is_character || self.all_abilities().flat_map(|it| &it.tags).any(|own| names::same(own, tag))
    }

    /// The most hit points that it can have when unhurt, however they are rolled.
    pub fn most_hp(&self) -> i32 {
        self.hp.max().max(self.max_hp.map_or(0, i32::from))
    }

    /// Its name, without the number that tells it from its like.
    pub fn kind(&self) -> &str {
        let numbered = self.name.rsplit_once(' ').filter(|(_, number)| number.parse::<u32>().is_ok());
        numbered.map_or(&self.name, |(kind, _)| kind)
    }

    /// The number that it must roll to save.
    pub fn save(&self, save: Save) -> u8 {
        self.saves[save as usize]
    }

    /// The side of the footprint that it takes on the board: its mount's, if it rides.
    pub fn footprint(&self) -> u8 {
        self.mount.as_ref().map_or(self.squares, |mount| mount.squares)
    }
}

/// When a unit comes on the board.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub enum Entrance {
    /// It is there from the start.
    Start,
    /// As this round starts, on its square or the nearest free one.
    Round(u8),
    /// When one of its side summons a creature of this name. It is no member of the side.
    Summoned(String),
}

named_enum! {
    /// A fighting habit.
    #[non_exhaustive]
    Temperament {
        /// Cautious when outnumbered; presses when its side outnumbers a hard-to-hit foe.
        Steady = "steady",
        /// Beleaguers, as pack animals and weak, numerous monsters do.
        Pack = "pack",
        /// Dodges, and flees at the first chance.
        Timid = "timid",
        /// Harries a big foe: the threatened one dodges while the rest strike.
        Harrier = "harrier",
        /// Always fights cautiously.
        Wary = "wary",
        /// Always presses.
        Fierce = "fierce",
    }
}

named_enum! {
    /// The size of a shield.
    #[non_exhaustive]
    Shield {
        Small = "small",
        Medium = "medium",
        Large = "large",
    }
}

impl Default for Creature {
    /// One with no name, in the map's corner.
    fn default() -> Self {
        Self::new("", Square::default())
    }
}

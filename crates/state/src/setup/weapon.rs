use serde::Serialize;

use super::{Ability, DamageKind, Quality};
use crate::Dice;

/// A melee attack or a missile.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Weapon {
    /// Its name.
    pub name: String,
    /// The listed damage. A flat 0 does none, and only delivers its riders.
    pub damage: Dice,
    /// Blows or shots a round.
    pub count: u8,
    /// A claw, a bite or the like: it cannot be dropped.
    pub natural: bool,
    /// Of a spare: it is never drawn, and its one blow may stand in for the whole routine.
    pub is_alternative: bool,
    /// It leaves no hand for a shield.
    pub two_handed: bool,
    /// Its magic bonus, to hit and to damage.
    pub magic: i16,
    /// A printed total that replaces the computed bonus to hit.
    pub to_hit: Option<i16>,
    /// A class's own bonus with this weapon, to hit and to damage.
    pub training: i16,
    /// How far it flies.
    pub range: Option<Range>,
    /// How many it has to throw. A missile without this is fired.
    pub thrown: Option<u8>,
    /// Its qualities.
    pub qualities: Vec<Quality>,
    /// The wielder's mastery of it.
    pub mastery: Option<Mastery>,
    /// What its damage is made of, beside magic.
    pub kinds: Vec<DamageKind>,
    /// The abilities that go with it, such as poison.
    pub traits: Vec<Ability>,
}

impl Weapon {
    /// One plain blow a round.
    pub fn new(name: impl Into<String>, damage: Dice) -> Self {
        Self {
            name: name.into(),
            damage,
            count: 1,
            natural: false,
            is_alternative: false,
            two_handed: false,
            magic: 0,
            to_hit: None,
            training: 0,
            range: None,
            thrown: None,
            qualities: Vec::new(),
            mastery: None,
            kinds: Vec::new(),
            traits: Vec::new(),
        }
    }

    /// Whether it has the quality.
    pub fn is(&self, quality: Quality) -> bool {
        self.qualities.contains(&quality)
    }
}

/// A missile's range, in feet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub enum Range {
    /// One figure, with no modifiers.
    Flat(u16),
    /// Short, medium and long.
    Bands([u16; 3]),
}

/// What weapon mastery adds to an attack.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Mastery {
    /// Added to the attack roll.
    pub to_hit: i16,
    /// Replaces the listed damage.
    pub damage: Option<Dice>,
    /// Added to the wielder's ascending AC.
    pub ac_bonus: i16,
    /// The attacks a round against which that bonus holds.
    pub against: u8,
}

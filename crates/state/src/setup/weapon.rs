use super::Effect;
use crate::Dice;
use crate::named::named_enum;

/// A melee attack or a missile.
#[derive(Clone, Debug, PartialEq)]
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
    /// What a hit also does to the target, such as poison. Their range, area and limit are not read.
    pub riders: Vec<Effect>,
    /// Further damage when two attacks with this hit one target in a round.
    pub hug: Option<Dice>,
}

impl Weapon {
    /// One plain blow a round.
    pub fn new(name: impl Into<String>, damage: Dice) -> Self {
        Self {
            name: name.into(),
            damage,
            count: 1,
            natural: false,
            two_handed: false,
            magic: 0,
            to_hit: None,
            training: 0,
            range: None,
            thrown: None,
            qualities: Vec::new(),
            mastery: None,
            riders: Vec::new(),
            hug: None,
        }
    }

    /// Whether it has the quality.
    pub fn is(&self, quality: Quality) -> bool {
        self.qualities.contains(&quality)
    }
}

named_enum! {
    /// Something special about a weapon.
    Quality {
        /// It strikes in the late step.
        Slow = "slow",
        /// It reaches two squares.
        Reach = "reach",
        /// It can be set against a charge.
        Brace = "brace",
        /// It is a lance, and can also be set.
        Lance = "lance",
        /// It is a natural attack that can parry.
        Parries = "parries",
    }
}

/// A missile's range, in feet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Range {
    /// One figure, with no modifiers.
    Flat(u16),
    /// Short, medium and long.
    Bands([u16; 3]),
}

/// What weapon mastery adds to an attack.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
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

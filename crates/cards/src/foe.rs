//! Kinds of foe that can be told at a glance in any fight.

use beleaguer_state::setup::{Creature, Source};
use serde::{Deserialize, Serialize};

/// A kind of foe. It goes by what a creature is and has when the fight begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Foe {
    /// It has spells.
    Spellcaster,
    /// It has missiles.
    Shooter,
    /// It has a mount.
    Rider,
    /// It fills more than a square.
    Large,
}

impl Foe {
    /// Every one.
    pub const ALL: [Self; 4] = [Self::Spellcaster, Self::Shooter, Self::Rider, Self::Large];

    /// Whether a creature is one.
    pub fn fits(self, creature: &Creature) -> bool {
        match self {
            Self::Spellcaster => creature.powers.iter().any(|power| power.source == Source::Spell),
            Self::Shooter => !creature.missiles.is_empty(),
            Self::Rider => creature.mount.is_some(),
            Self::Large => creature.squares > 1,
        }
    }

    pub(crate) fn noun(self) -> &'static str {
        ["spellcaster", "shooter", "rider", "large foe"][self as usize]
    }
}

//! What an effect that is no blow is made of.

use beleaguer_rules::{DamageKind, Effect, Power, Source};

use crate::encounter::kinds_mask;

/// All that immunities, resistances and bonuses to saves can read of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Nature {
    /// A bit for each kind.
    pub kinds: u32,
    /// The dice of its damage.
    pub dice: u8,
    /// That of its spell.
    pub tier: u8,
}

impl Nature {
    pub const PLAIN: Self = Self { kinds: 0, dice: 0, tier: 0 };

    /// All that a power does is magic.
    pub fn of(power: &Power, effect: &Effect) -> Self {
        let source = match power.source {
            Source::Breath => Some(DamageKind::Breath),
            Source::Item => None,
            Source::Spell | Source::Scroll | Source::Innate => Some(DamageKind::Spell),
        };
        let kinds = effect.filter.kinds.iter().copied().chain(source).chain([DamageKind::Magic]);
        Self { tier: power.tier, ..Self::PLAIN }.with(kinds)
    }

    pub fn with(self, kinds: impl IntoIterator<Item = DamageKind>) -> Self {
        Self { kinds: self.kinds | kinds_mask(kinds), ..self }
    }
}

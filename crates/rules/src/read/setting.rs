//! What a formula or a step can know, by where it stands.

use crate::{Feature, Formula, Happening, Property, Trigger, Who};

/// The circumstances in which a formula is worked out, or a step taken.
#[derive(Clone, Copy)]
pub(super) struct Setting {
    pub trigger: Option<Trigger>,
    /// Whom a step happens to, unless it says.
    pub subject: Who,
    pub has_other: bool,
    /// There may be an attack under way.
    pub has_attack: bool,
    /// Damage or an effect of some kinds may be on its way, even with no attack.
    pub has_kinds: bool,
    pub has_roll: bool,
    pub is_in_power: bool,
    pub is_in_effect: bool,
    pub is_in_loop: bool,
}

impl Setting {
    /// The unit is alone, and nothing is going on.
    pub const ALONE: Self = Self {
        trigger: None,
        subject: Who::Me,
        has_other: false,
        has_attack: false,
        has_kinds: false,
        has_roll: false,
        is_in_power: false,
        is_in_effect: false,
        is_in_loop: false,
    };
    /// It is about to save.
    pub const SAVING: Self = Self { has_kinds: true, ..Self::ALONE };
    /// It has a target.
    pub const AIMING: Self = Self { subject: Who::Other, has_other: true, ..Self::ALONE };
    /// It makes or meets an attack.
    pub const ATTACK: Self = Self { has_attack: true, ..Self::AIMING };

    pub fn at(trigger: Trigger, is_in_effect: bool) -> Self {
        Self {
            trigger: Some(trigger),
            subject: if trigger.aims_at_other() { Who::Other } else { Who::Me },
            // Where no other is about, an effect's giver stands in.
            has_other: is_in_effect || !trigger.is_timed() && trigger != Trigger::Fails,
            has_attack: !trigger.is_timed()
                && !trigger.is_step()
                && !matches!(trigger, Trigger::AllyFalls | Trigger::Fails),
            is_in_effect,
            ..Self::ALONE
        }
    }

    /// Why this unit cannot be named here.
    pub fn lacks_unit(self, who: Who) -> Option<&'static str> {
        match who {
            Who::Other if !self.has_other => Some("there is no `other` here: give a `target`, a `when` or an `each`"),
            Who::Ally if self.trigger != Some(Trigger::AllyIsAttacked) => {
                Some("`ally` is known only with when = \"ally is attacked\"")
            }
            _ => None,
        }
    }

    /// Why this value cannot be known here.
    pub fn lacks(self, value: &Formula) -> Option<&'static str> {
        use Property::*;
        let unless = |is_known: bool, why| (!is_known).then_some(why);
        match value {
            Formula::Unit(Who::Me, Feature::Plain(Distance | Giver | Held | Hostile | Seen | Sees)) => {
                Some("that is a fact about the other: write `other.` before it")
            }
            Formula::Unit(_, Feature::Plain(Giver)) | Formula::Happening(Happening::New) => {
                unless(self.is_in_effect, "that is known only inside an effect that lasts")
            }
            Formula::Unit(who, _) | Formula::Count(who, ..) => self.lacks_unit(*who),
            Formula::Happening(Happening::Rolled) => unless(self.has_roll, "no earlier step has a `roll`"),
            Formula::Happening(Happening::CastingRoll | Happening::Dark | Happening::Daylight) => None,
            Formula::Kind(_) | Formula::Happening(Happening::Tier) if self.has_kinds => None,
            Formula::Happening(Happening::Amount) => unless(
                self.trigger.is_some_and(|it| it.is_harm() || it.precedes_damage() || it == Trigger::Wounds),
                "no damage has been rolled at this moment",
            ),
            Formula::Happening(Happening::Natural | Happening::Margin) => unless(
                self.has_attack && !self.trigger.is_some_and(|it| it.precedes_roll() || it == Trigger::AllyIsAttacked),
                "no attack has been rolled at this moment",
            ),
            Formula::Happening(Happening::SecondHit) => {
                unless(self.trigger == Some(Trigger::Wounds), "that is known only with when = \"wounds\"")
            }
            Formula::Happening(Happening::Charging) if self.trigger.is_some_and(Trigger::is_step) => None,
            Formula::Note(_) if self.is_in_effect => Some("an effect that lasts cannot read notes"),
            Formula::Happening(_) | Formula::Weapon(_) | Formula::Kind(_) | Formula::Note(_) | Formula::WeaponDice => {
                unless(self.has_attack, "there is no attack at this moment")
            }
            _ => None,
        }
    }
}

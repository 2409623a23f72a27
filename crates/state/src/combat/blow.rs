use bitflags::bitflags;

use crate::state::Cause;
use crate::{Maneuver, UnitId};
use beleaguer_input::named_enum;

named_enum! {
    /// How an attack is made.
    #[non_exhaustive]
    Style {
        Plain = "plain",
        /// A beleaguering group's roll; the attacker is its strongest member.
        Group = "group",
        Thrown = "thrown",
        Fired = "fired",
    }
}

impl Style {
    /// Whether it is thrown or fired.
    #[inline]
    pub const fn is_ranged(self) -> bool {
        matches!(self, Self::Thrown | Self::Fired)
    }
}

bitflags! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub(crate) struct Notes: u8 {
        /// It gives no advance and no slip.
        const QUIET = 1 << 0;
        const CHARGE = 1 << 1;
        /// A natural 20 that rolls the dice twice.
        const CRITICAL = 1 << 2;
        /// It has been counted toward a second hit.
        const COUNTED = 1 << 3;
        const SECOND_HIT = 1 << 4;
        /// While it is only on offer: a plain attack is too.
        const BESIDE_PLAIN = 1 << 6;
        /// In a forecast: the weapon is imagined to be magic.
        const ENCHANTED = 1 << 7;
        /// A group's damage falls on one of its members.
        const FUMBLED = 1 << 5;
    }
}

/// What abilities read as the natural roll where there is none.
const UNROLLED: u8 = 10;

/// One attack: under way, or imagined for a [forecast](crate::State::forecast).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Blow {
    /// Who makes it.
    pub attacker: UnitId,
    /// Whom it is aimed at.
    pub target: UnitId,
    /// The attacker's weapon.
    pub weapon: u8,
    /// How it is made.
    pub style: Style,
    /// The members that count for a group's bonuses.
    pub members: u8,
    /// The maneuver that it is made under, if that is data. In a forecast it may be one that is yet to be declared.
    pub maneuver: Option<Maneuver>,
    /// In a forecast: a maneuver that the target is imagined to have declared.
    pub guard: Option<Maneuver>,
    /// Which of the attacker's deeds this round.
    pub(crate) index: u16,
    pub(crate) notes: Notes,
    /// The notes of the attacker's abilities, and above them those of the target's.
    pub(crate) marks: u16,
    /// The lowest face that no ability tells from the one that was rolled.
    pub(crate) natural: u8,
}

impl Blow {
    /// An attack with one of the attacker's [weapons](crate::Encounter::weapons).
    #[inline]
    pub const fn new(attacker: UnitId, weapon: u8, target: UnitId, style: Style) -> Self {
        Self {
            attacker,
            target,
            weapon,
            style,
            members: 0,
            maneuver: None,
            guard: None,
            index: 0,
            notes: Notes::empty(),
            marks: 0,
            natural: UNROLLED,
        }
    }

    /// The same attack, on another target.
    #[inline]
    pub const fn at(self, target: UnitId) -> Self {
        Self { target, ..self }
    }

    /// The same attack, made under a maneuver.
    #[inline]
    pub const fn under(self, maneuver: Maneuver) -> Self {
        Self { maneuver: Some(maneuver), ..self }
    }

    /// The same attack, if its target had declared a maneuver.
    #[inline]
    pub const fn against(self, guard: Maneuver) -> Self {
        Self { guard: Some(guard), ..self }
    }

    /// The roll of a group of so many, with this strongest member.
    #[inline]
    pub const fn group(strongest: UnitId, members: u8, target: UnitId) -> Self {
        Self { members, ..Self::new(strongest, 0, target, Style::Group) }
    }

    /// The same attack, as the first blow after a charge.
    #[inline]
    pub const fn charging(self) -> Self {
        self.noting(Notes::CHARGE, true)
    }

    /// The same attack, if its weapon were magic.
    #[inline]
    pub const fn enchanted(self) -> Self {
        self.noting(Notes::ENCHANTED, true)
    }

    /// The same attack once it is over, without what only abilities read. That spares a solver many positions.
    #[inline]
    pub(crate) const fn ended(self) -> Self {
        Self { marks: 0, natural: UNROLLED, ..self }
    }

    #[inline]
    pub(crate) const fn noting(mut self, note: Notes, holds: bool) -> Self {
        if holds {
            self.notes = self.notes.union(note);
        }
        self
    }

    #[inline]
    pub(crate) const fn is(self, note: Notes) -> bool {
        self.notes.intersects(note)
    }

    #[inline]
    pub(crate) const fn cause(self) -> Cause {
        Cause { unit: self.attacker, deed: self.index }
    }
}

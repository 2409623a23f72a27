use bitflags::bitflags;

use crate::UnitId;
use crate::named::named_enum;
use crate::state::Cause;

named_enum! {
    /// How an attack is made.
    Style {
        Plain = "plain",
        Lance = "lance",
        /// A set spear, against a charge.
        Braced = "braced",
        Smash = "smash",
        Feint = "feint",
        Disarm = "disarm",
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
        /// A feint has surprised the target.
        const FOOLED = 1 << 2;
        /// The target has saved against a feint.
        const SEEN_THROUGH = 1 << 3;
        /// Shadowdark's natural 20, or a high roll on a fooled target.
        const CRITICAL = 1 << 4;
        /// A group's damage falls on one of its members.
        const FUMBLED = 1 << 5;
    }
}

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
    /// Which of the attacker's attacks this round.
    pub(crate) index: u8,
    pub(crate) notes: Notes,
}

impl Blow {
    /// An attack with one of the attacker's [weapons](crate::Encounter::weapons).
    #[inline]
    pub const fn new(attacker: UnitId, weapon: u8, target: UnitId, style: Style) -> Self {
        Self { attacker, target, weapon, style, members: 0, index: 0, notes: Notes::empty() }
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

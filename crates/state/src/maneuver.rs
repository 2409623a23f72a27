use std::fmt;
use std::num::NonZeroU8;
use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

use serde::Serialize;

use crate::numbering::place_of;

/// Something that a unit chooses. Each can be switched off, and is counted in the usage figures.
///
/// It is a place in one fight's [`Rulebook`](crate::setup::Rulebook), which has its name. Those that the engine itself
/// plays are constants.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct Maneuver(NonZeroU8);

macro_rules! constants {
    ($($constant:ident = $name:literal,)+) => {
        #[expect(non_upper_case_globals, reason = "they are matched and read as an enum's variants are")]
        impl Maneuver {
            $(#[doc = concat!("`", $name, "`.")] pub const $constant: Self = place_of($name);)+
        }
    };
}

constants! {
    Attack = "attack",
    Move = "move",
    Run = "run",
    Throw = "throw",
    Fire = "fire",
    Breathe = "breathe",
    Cast = "cast",
    UseItem = "use-item",
    Withdraw = "withdraw",
    Retreat = "retreat",
    Stand = "stand",
    TurnUndead = "turn-undead",
    Stabilize = "stabilize",
    Beleaguer = "beleaguer",
    Parry = "parry",
    Dodge = "dodge",
    SwitchWeapon = "switch-weapon",
    RetrieveWeapon = "retrieve-weapon",
    MultiAttack = "multi-attack",
    Misstep = "misstep",
    PartingBlow = "parting-blow",
    Pass = "pass",
    Interrupt = "interrupt",
    Disengage = "disengage",
    Advance = "advance",
    Climb = "climb",
    Halt = "halt",
    Slip = "slip",
    KickTable = "kick-table",
}

impl Maneuver {
    /// The most that one fight can have.
    pub const MOST: usize = 63;

    pub(crate) const fn at(index: usize) -> Self {
        Self(NonZeroU8::MIN.saturating_add(index as u8))
    }

    /// Its place in the rulebook, from 0.
    #[inline]
    pub const fn index(self) -> usize {
        self.0.get() as usize - 1
    }

    /// Its bit in a set. The lowest bit is left to stand for none, which needs no branch.
    #[inline]
    pub(crate) const fn bit(maneuver: Option<Self>) -> u64 {
        let place = match maneuver {
            Some(maneuver) => maneuver.0.get(),
            None => 0,
        };
        1 << (place & 63)
    }
}

/// A set of maneuvers.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Serialize)]
pub struct ManeuverSet(u64);

impl ManeuverSet {
    /// No maneuver.
    pub const NONE: Self = Self(0);
    /// Every maneuver that a fight could have.
    pub const ALL: Self = Self(!Maneuver::bit(None));

    /// The set of these.
    pub const fn of(maneuvers: &[Maneuver]) -> Self {
        let mut set = Self::NONE;
        let mut next = 0;
        while next < maneuvers.len() {
            set = set.with(maneuvers[next]);
            next += 1;
        }
        set
    }

    /// This set and one more.
    #[inline]
    pub const fn with(self, maneuver: Maneuver) -> Self {
        Self(self.0 | Maneuver::bit(Some(maneuver)))
    }

    /// Whether it holds the maneuver.
    #[inline]
    pub const fn contains(self, maneuver: Maneuver) -> bool {
        self.0 & Maneuver::bit(Some(maneuver)) != 0
    }

    /// Whether the two have a maneuver in common.
    #[inline]
    pub const fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// Whether it holds nothing.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The members, in the order of the rulebook.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Maneuver> + Clone {
        crate::ids::ones(self.0).filter_map(NonZeroU8::new).map(Maneuver)
    }
}

impl From<Maneuver> for ManeuverSet {
    fn from(maneuver: Maneuver) -> Self {
        Self::NONE.with(maneuver)
    }
}

impl FromIterator<Maneuver> for ManeuverSet {
    fn from_iter<I: IntoIterator<Item = Maneuver>>(maneuvers: I) -> Self {
        maneuvers.into_iter().fold(Self::NONE, Self::with)
    }
}

impl BitOr for ManeuverSet {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for ManeuverSet {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl BitAnd for ManeuverSet {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for ManeuverSet {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl fmt::Debug for ManeuverSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter().map(Maneuver::index)).finish()
    }
}

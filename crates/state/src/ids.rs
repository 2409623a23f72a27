use std::fmt;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub, SubAssign};

/// A unit of an encounter. Units are numbered side by side in listed order, each mount after its rider.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct UnitId(pub(crate) u8);

impl UnitId {
    /// Its number, from 0.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// A side of an encounter, in listed order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SideId(pub(crate) u8);

impl SideId {
    /// The side that is listed first.
    pub const FIRST: Self = Self(0);
    /// The side that is listed second.
    pub const SECOND: Self = Self(1);

    /// Its number, from 0.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// A set of units, which iterates in listed order.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct UnitSet(pub(crate) u128);

impl UnitSet {
    /// No unit.
    pub const NONE: Self = Self(0);

    /// Whether it holds the unit.
    #[inline]
    pub const fn contains(self, unit: UnitId) -> bool {
        let word = if unit.0 & 64 == 0 { self.0 as u64 } else { (self.0 >> 64) as u64 };
        word >> (unit.0 & 63) & 1 != 0
    }

    /// Whether it holds nothing.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// How many it holds.
    #[inline]
    pub const fn len(self) -> usize {
        let high = (self.0 >> 64) as u64;
        ((self.0 as u64).count_ones() + if high == 0 { 0 } else { high.count_ones() }) as usize
    }

    /// The one that is listed first.
    #[inline]
    pub const fn first(self) -> Option<UnitId> {
        if self.0 == 0 { None } else { Some(UnitId(self.0.trailing_zeros() as u8)) }
    }

    /// Its units.
    #[inline]
    pub const fn iter(self) -> Units {
        Units { low: self.0 as u64, high: (self.0 >> 64) as u64, base: 0 }
    }

    /// Those that pass a test.
    #[inline]
    pub fn filter(self, mut keep: impl FnMut(UnitId) -> bool) -> Self {
        let mut kept = [0u64; 2];
        for unit in self {
            kept[unit.index() / 64 % 2] |= u64::from(keep(unit)) << (unit.0 % 64);
        }
        Self(u128::from(kept[1]) << 64 | u128::from(kept[0]))
    }

    /// Those that are listed after a unit.
    #[inline]
    pub(crate) const fn after(self, unit: UnitId) -> Self {
        Self(self.0 & !1 << (unit.0 & 127))
    }

    /// That unit, if it is among them, and those that are listed after it.
    #[inline]
    pub(crate) fn starting_with(self, unit: UnitId) -> Self {
        Self(self.0 & Self::from(unit).0.wrapping_neg())
    }

    /// Whether it has two units or more, which is quicker to tell than how many.
    #[inline]
    pub const fn has_several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    /// Whether it has more than so many.
    #[inline]
    pub const fn has_more_than(self, count: usize) -> bool {
        (count == 0 || self.has_several()) && self.len() > count
    }

    #[inline]
    pub(crate) fn pop_first(&mut self) -> Option<UnitId> {
        let low = self.0 as u64;
        if low != 0 {
            self.0 = self.0 >> 64 << 64 | u128::from(low & (low - 1));
            return Some(UnitId(low.trailing_zeros() as u8));
        }
        let first = self.first()?;
        self.0 &= self.0 - 1;
        Some(first)
    }

    #[inline]
    pub(crate) fn set(&mut self, unit: UnitId, member: bool) {
        *self = if member { *self | unit } else { *self - unit };
    }
}

/// The units of a [`UnitSet`].
#[derive(Clone, Debug)]
pub struct Units {
    // Two words, since most fights fit the first, and a 128-bit scan costs twice as much.
    low: u64,
    high: u64,
    base: u8,
}

impl Iterator for Units {
    type Item = UnitId;

    #[inline]
    fn next(&mut self) -> Option<UnitId> {
        if self.low == 0 {
            if self.high == 0 {
                return None;
            }
            *self = Self { low: self.high, high: 0, base: 64 };
        }
        let unit = UnitId(self.base + self.low.trailing_zeros() as u8);
        self.low &= self.low - 1;
        Some(unit)
    }
}

impl IntoIterator for UnitSet {
    type Item = UnitId;
    type IntoIter = Units;

    #[inline]
    fn into_iter(self) -> Units {
        self.iter()
    }
}

impl From<UnitId> for UnitSet {
    #[inline]
    fn from(unit: UnitId) -> Self {
        // A load is quicker than a shift of 128 bits.
        const ALONE: [u128; 128] = {
            let (mut all, mut at) = ([0; 128], 0);
            while at < all.len() {
                all[at] = 1 << at;
                at += 1;
            }
            all
        };
        Self(ALONE[unit.index() % 128])
    }
}

impl From<Option<UnitId>> for UnitSet {
    #[inline]
    fn from(unit: Option<UnitId>) -> Self {
        unit.map_or(Self::NONE, Self::from)
    }
}

impl FromIterator<UnitId> for UnitSet {
    #[inline]
    fn from_iter<I: IntoIterator<Item = UnitId>>(units: I) -> Self {
        units.into_iter().fold(Self::NONE, |set, unit| set | unit)
    }
}

macro_rules! set_operator {
    ($operator:ident::$method:ident, $assign:ident::$assign_method:ident, $combine:expr) => {
        impl<T: Into<UnitSet>> $operator<T> for UnitSet {
            type Output = Self;

            #[inline]
            fn $method(self, other: T) -> Self {
                Self($combine(self.0, other.into().0))
            }
        }

        impl<T: Into<UnitSet>> $assign<T> for UnitSet {
            #[inline]
            fn $assign_method(&mut self, other: T) {
                *self = self.$method(other);
            }
        }
    };
}

set_operator!(BitOr::bitor, BitOrAssign::bitor_assign, u128::bitor);
set_operator!(BitAnd::bitand, BitAndAssign::bitand_assign, u128::bitand);
set_operator!(Sub::sub, SubAssign::sub_assign, |a: u128, b: u128| a & !b);

impl fmt::Debug for UnitSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter().map(UnitId::index)).finish()
    }
}

/// The places of a mask's set bits, from the lowest.
#[inline]
pub(crate) fn ones(mask: impl Into<u64>) -> impl Iterator<Item = u8> + Clone {
    let mut mask: u64 = mask.into();
    std::iter::from_fn(move || {
        let place = (mask != 0).then(|| mask.trailing_zeros() as u8)?;
        mask &= mask - 1;
        Some(place)
    })
}

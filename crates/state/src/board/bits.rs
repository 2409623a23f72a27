use std::array::from_fn;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub, SubAssign};

use super::{Direction, Footprint, Map, Square};
use crate::ids::ones;

/// Calls a function that is generic over the board's words, with the size that fits the map.
macro_rules! with_words {
    ($layout:expr, $words:ident => $body:expr) => {
        with_words!(@ $layout, $words, $body, 4 16 64)
    };
    (@ $layout:expr, $words:ident, $body:expr, $($size:literal)+) => {
        match $layout.words() {
            $($size => {
                const $words: usize = $size;
                $body
            })+
            _ => {
                const $words: usize = $crate::board::Layout::MOST_WORDS;
                $body
            }
        }
    };
}

pub(crate) use with_words;

/// How a map's squares lie in a board's bits: row by row, with one unused bit after each row
/// so that a shift cannot wrap from one edge to the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Layout {
    stride: u32,
    /// 2^32 / stride, rounded up: dividing by the stride is a multiplication.
    reciprocal: u32,
    words: u32,
}

impl Layout {
    pub const MOST_WORDS: usize = 258;
    /// Boards with fewer words than this shift by less than a word, which is quicker.
    const WIDE_WORDS: usize = 64;

    pub fn new(map: &Map) -> Self {
        let stride = u32::from(map.width()) + 1;
        let needed = (stride as usize * usize::from(map.height())).div_ceil(64);
        let fits = |&words: &usize| words >= needed && (stride < 63 || words >= Self::WIDE_WORDS);
        let words = [4, 16, Self::WIDE_WORDS].into_iter().find(fits).unwrap_or(Self::MOST_WORDS);
        Self { stride, reciprocal: (1u64 << 32).div_ceil(stride.into()) as u32, words: words as u32 }
    }

    #[inline]
    pub const fn words(self) -> usize {
        self.words as usize
    }

    #[inline]
    pub const fn place(self, square: Square) -> usize {
        square.row as usize * self.stride as usize + square.column as usize
    }

    #[inline]
    pub const fn square(self, place: usize) -> Square {
        let row = (place as u64 * self.reciprocal as u64) >> 32;
        Square::new((place as u64 - row * self.stride as u64) as u8, row as u8)
    }

    /// Whether a square of the map is set.
    #[inline]
    pub fn holds(self, words: &[u64], square: Square) -> bool {
        let place = self.place(square);
        words[place / 64] >> (place % 64) & 1 != 0
    }

    #[inline]
    pub fn toggle(self, words: &mut [u64], footprint: Footprint) {
        let mut toggle = |square| {
            let place = self.place(square);
            words[place / 64] ^= 1 << (place % 64);
        };
        if footprint.size == 1 { toggle(footprint.at) } else { footprint.squares().for_each(toggle) }
    }

    pub fn collect(self, squares: impl Iterator<Item = Square>) -> Box<[u64]> {
        let mut words = vec![0; self.words()].into_boxed_slice();
        squares.for_each(|square| self.toggle(&mut words, square.into()));
        words
    }

    #[inline]
    pub fn squares(self, words: &[u64]) -> impl Iterator<Item = Square> {
        let places = words.iter().enumerate().flat_map(|(at, &word)| ones(word).map(move |bit| at * 64 + bit as usize));
        places.map(move |place| self.square(place))
    }
}

/// One bit for each square.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Bits<const W: usize>(pub [u64; W]);

impl<const W: usize> Bits<W> {
    pub const EMPTY: Self = Self([0; W]);

    #[inline]
    pub fn load(words: &[u64]) -> Self {
        let words = &words[..W];
        Self(from_fn(|at| words[at]))
    }

    #[inline]
    pub fn of(layout: Layout, footprint: impl Into<Footprint>) -> Self {
        let mut bits = Self::EMPTY;
        layout.toggle(&mut bits.0, footprint.into());
        bits
    }

    #[inline]
    pub fn any(&self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) != 0
    }

    #[inline]
    pub fn holds(&self, layout: Layout, square: Square) -> bool {
        layout.holds(&self.0, square)
    }

    /// Every square moved one step. What leaves the map by a side lands on unused bits, for the caller to mask.
    #[inline]
    pub fn shifted(&self, layout: Layout, direction: Direction) -> Self {
        let (right, down) = direction.offset();
        match i32::from(down) * layout.stride as i32 + i32::from(right) {
            places @ 0.. => self.later(places as u32),
            places => self.earlier(places.unsigned_abs()),
        }
    }

    /// The squares and their eight neighbours, for the caller to mask.
    #[inline]
    pub fn dilated(&self, layout: Layout) -> Self {
        let wide = *self | self.later(1) | self.earlier(1);
        wide | wide.later(layout.stride) | wide.earlier(layout.stride)
    }

    /// The top left corners from which a footprint of this size covers any of the squares, for the caller to mask.
    #[inline]
    pub fn corners(self, layout: Layout, size: u8) -> Self {
        // A corner that wraps into the row above is too near the right edge for the footprint to fit there.
        (1..size).fold(self, |bits, _| {
            let wide = bits | bits.earlier(1);
            wide | wide.earlier(layout.stride)
        })
    }

    #[inline]
    fn later(&self, places: u32) -> Self {
        let (words, bits) = Self::split(places);
        let word = |at: usize| self.0.get(at).copied().unwrap_or(0);
        Self(from_fn(|at| word(at.wrapping_sub(words)) << bits | word(at.wrapping_sub(words + 1)) >> 1 >> (63 - bits)))
    }

    #[inline]
    fn earlier(&self, places: u32) -> Self {
        let (words, bits) = Self::split(places);
        let word = |at: usize| self.0.get(at).copied().unwrap_or(0);
        Self(from_fn(|at| word(at + words) >> bits | word(at + words + 1) << 1 << (63 - bits)))
    }

    #[inline]
    const fn split(places: u32) -> (usize, u32) {
        (if W < Layout::WIDE_WORDS { 0 } else { places as usize / 64 }, places % 64)
    }
}

macro_rules! board_operator {
    ($operator:ident::$method:ident, $assign:ident::$assign_method:ident, $combine:expr) => {
        impl<const W: usize> $operator for Bits<W> {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                Self(from_fn(|at| $combine(self.0[at], other.0[at])))
            }
        }

        impl<const W: usize> $assign for Bits<W> {
            #[inline]
            fn $assign_method(&mut self, other: Self) {
                *self = self.$method(other);
            }
        }
    };
}

board_operator!(BitOr::bitor, BitOrAssign::bitor_assign, u64::bitor);
board_operator!(BitAnd::bitand, BitAndAssign::bitand_assign, u64::bitand);
board_operator!(Sub::sub, SubAssign::sub_assign, |a: u64, b: u64| a & !b);

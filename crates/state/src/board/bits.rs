use std::array::from_fn;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Shl, Shr, Sub, SubAssign};

use wide::u64x2;

use super::{Direction, Footprint, Map, Square};
use crate::ids::ones;

/// Calls a function that is generic over the board's pairs of words, with the size that fits the map.
macro_rules! with_words {
    ($layout:expr, $words:ident => $body:expr) => {
        with_words!(@ $layout, $words, $body, 4 8 24 64)
    };
    (@ $layout:expr, $words:ident, $body:expr, $($size:literal)+) => {
        match $layout.words() {
            $($size => {
                const $words: usize = $size / 2;
                $body
            })+
            _ => {
                const $words: usize = $crate::board::Layout::MOST_WORDS / 2;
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
        let words = [4, 8, 24, Self::WIDE_WORDS].into_iter().find(fits).unwrap_or(Self::MOST_WORDS);
        Self { stride, reciprocal: (1u64 << 32).div_ceil(stride.into()) as u32, words: words as u32 }
    }

    #[inline]
    pub const fn words(self) -> usize {
        self.words as usize
    }

    #[inline]
    pub const fn has_column(self, column: u8) -> bool {
        (column as u32) < self.stride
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

    #[inline(always)]
    pub fn toggle(self, words: &mut [u64], footprint: Footprint) {
        let mut toggle = |square| {
            let place = self.place(square);
            words[place / 64] ^= 1 << (place % 64);
        };
        if footprint.size == 1 { toggle(footprint.at) } else { self.toggle_each(words, footprint) }
    }

    #[inline(never)]
    fn toggle_each(self, words: &mut [u64], footprint: Footprint) {
        footprint.squares().for_each(|square| self.toggle(words, square.into()));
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

/// One bit for each square, in `W` vectors of two words. Left to itself, the compiler shuffles plain words
/// between vector and scalar registers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Bits<const W: usize>([u64x2; W]);

impl<const W: usize> Bits<W> {
    pub const WORDS: usize = 2 * W;
    pub const EMPTY: Self = Self([u64x2::ZERO; W]);

    #[inline(always)]
    pub fn load(words: &[u64]) -> Self {
        let words = &words[..Self::WORDS];
        Self(from_fn(|at| u64x2::from_array([words[2 * at], words[2 * at + 1]])))
    }

    #[inline(always)]
    pub fn words(&self) -> &[u64] {
        bytemuck::cast_slice(&self.0)
    }

    #[inline(always)]
    pub fn of(layout: Layout, square: Square) -> Self {
        Self::only(layout.place(square))
    }

    #[inline(always)]
    fn only(place: usize) -> Self {
        // Not a store to one word, which the next load of its vector would have to wait for.
        let word = |at: usize| u64::from(at == place / 64) << (place % 64);
        Self(from_fn(|at| u64x2::from_array([word(2 * at), word(2 * at + 1)])))
    }

    #[inline(always)]
    pub fn toggle(&mut self, layout: Layout, footprint: Footprint) {
        layout.toggle(bytemuck::cast_slice_mut(&mut self.0), footprint);
    }

    #[inline(always)]
    pub fn any(&self) -> bool {
        let [low, high] = self.0.iter().fold(u64x2::ZERO, |all, &pair| all | pair).to_array();
        low | high != 0
    }

    #[inline]
    pub fn holds(&self, layout: Layout, square: Square) -> bool {
        layout.holds(self.words(), square)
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
    #[inline(always)]
    pub fn dilated(&self, layout: Layout) -> Self {
        let wide = *self | self.later(1) | self.earlier(1);
        wide | wide.later(layout.stride) | wide.earlier(layout.stride)
    }

    /// The top left corners from which a footprint of this size covers any of the squares, for the caller to mask.
    #[inline(always)]
    pub fn corners(self, layout: Layout, size: u8) -> Self {
        if size == 1 { self } else { self.corners_of_large(layout, size) }
    }

    #[inline(never)]
    fn corners_of_large(self, layout: Layout, size: u8) -> Self {
        // A corner that wraps into the row above is too near the right edge for the footprint to fit there.
        (1..size).fold(self, |bits, _| {
            let wide = bits | bits.earlier(1);
            wide | wide.earlier(layout.stride)
        })
    }

    #[inline(always)]
    fn later(&self, places: u32) -> Self {
        let (words, bits) = Self::split(places);
        let mut moved = Self::EMPTY;
        // Not `from_fn`, which is not always inlined.
        for (at, pair) in moved.0.iter_mut().enumerate() {
            let first = (2 * at).wrapping_sub(words);
            *pair = self.pair(first) << bits | Self::carried(self.pair(first.wrapping_sub(1)), bits, u64x2::shr);
        }
        moved
    }

    #[inline(always)]
    fn earlier(&self, places: u32) -> Self {
        let (words, bits) = Self::split(places);
        let mut moved = Self::EMPTY;
        for (at, pair) in moved.0.iter_mut().enumerate() {
            let first = 2 * at + words;
            *pair = self.pair(first) >> bits | Self::carried(self.pair(first + 1), bits, u64x2::shl);
        }
        moved
    }

    /// Two words from this one on. Those off either end are empty.
    #[inline(always)]
    fn pair(&self, first: usize) -> u64x2 {
        let word = |at: usize| self.0.get(at / 2).map_or(0, |pair| pair.as_array()[at % 2]);
        u64x2::from_array([word(first), word(first.wrapping_add(1))])
    }

    /// What a shift by so many bits carries in from the neighbouring words.
    #[inline(always)]
    fn carried(neighbours: u64x2, bits: u32, shift: impl Fn(u64x2, u32) -> u64x2) -> u64x2 {
        if Self::WORDS >= Layout::WIDE_WORDS && bits == 0 { u64x2::ZERO } else { shift(neighbours, 64 - bits) }
    }

    #[inline(always)]
    const fn split(places: u32) -> (usize, u32) {
        (if Self::WORDS < Layout::WIDE_WORDS { 0 } else { places as usize / 64 }, places % 64)
    }
}

const WINDOW: usize = 6;

/// A run of a larger board's vectors, from this one on.
#[derive(Clone, Copy)]
pub(crate) struct Window(usize);

impl Window {
    /// One that holds all within so many steps of a square, if that is less than the whole board.
    #[inline(always)]
    pub fn around<const W: usize>(layout: Layout, square: Square, steps: u16) -> Option<Self> {
        let (place, span) = (layout.place(square), usize::from(steps) * (layout.stride as usize + 1));
        let first = (place.saturating_sub(span) / 128).min(W.saturating_sub(WINDOW));
        let is_whole = first + WINDOW == W || place + span < (first + WINDOW) * 128;
        (W > WINDOW && layout.stride < 63 && is_whole).then_some(Self(first))
    }

    #[inline(always)]
    pub fn cut<const W: usize>(self, board: &Bits<W>) -> Bits<WINDOW> {
        Bits::load(&board.words()[2 * self.0..])
    }

    #[inline(always)]
    pub fn only(self, layout: Layout, square: Square) -> Bits<WINDOW> {
        Bits::only(layout.place(square) - 128 * self.0)
    }

    #[inline(always)]
    pub fn paste<const W: usize>(self, part: Bits<WINDOW>) -> Bits<W> {
        let mut board = Bits::EMPTY;
        board.0[self.0..][..WINDOW].copy_from_slice(&part.0);
        board
    }
}

macro_rules! board_operator {
    ($operator:ident::$method:ident, $assign:ident::$assign_method:ident, $combine:expr) => {
        impl<const W: usize> $operator for Bits<W> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(from_fn(|at| $combine(self.0[at], other.0[at])))
            }
        }

        impl<const W: usize> $assign for Bits<W> {
            #[inline(always)]
            fn $assign_method(&mut self, other: Self) {
                *self = self.$method(other);
            }
        }
    };
}

board_operator!(BitOr::bitor, BitOrAssign::bitor_assign, u64x2::bitor);
board_operator!(BitAnd::bitand, BitAndAssign::bitand_assign, u64x2::bitand);
board_operator!(Sub::sub, SubAssign::sub_assign, |a: u64x2, b: u64x2| a & !b);

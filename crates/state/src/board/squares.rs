use std::fmt;

use super::{Bits, Layout, Square};
use crate::Encounter;

/// A set of one encounter's squares. Make one and have it filled again and again: that allocates nothing.
#[derive(Clone, PartialEq, Eq)]
pub struct Squares {
    layout: Layout,
    words: Vec<u64>,
}

impl Squares {
    /// An empty set, with room for the encounter's map.
    pub fn new(encounter: &Encounter) -> Self {
        let layout = encounter.grid.layout;
        Self { layout, words: vec![0; layout.words()] }
    }

    /// Its squares, row by row.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = Square> {
        self.layout.squares(&self.words)
    }

    /// Whether it holds the square.
    #[inline]
    pub fn contains(&self, square: Square) -> bool {
        let place = self.layout.place(square);
        place / 64 < self.words.len() && self.layout.has_column(square.column) && self.layout.holds(&self.words, square)
    }

    /// How many it holds.
    pub fn len(&self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Whether it holds nothing.
    pub fn is_empty(&self) -> bool {
        self.words.iter().all(|&word| word == 0)
    }

    #[inline]
    pub(crate) fn fill<const W: usize>(&mut self, layout: Layout, bits: Bits<W>) {
        self.layout = layout;
        self.words.resize(Bits::<W>::WORDS, 0);
        self.words[..Bits::<W>::WORDS].copy_from_slice(bits.words());
    }
}

impl fmt::Debug for Squares {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter().map(|square| (square.column, square.row))).finish()
    }
}

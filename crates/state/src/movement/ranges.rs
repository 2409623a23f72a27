//! Where a walk can get to while no foe is near, which is the same in every fight on the map.

use crate::Encounter;
use crate::board::Bits;

/// The room for all the boards.
const WORDS: usize = 4096;

/// The latest boards that have been worked out, each under the walk that it is for.
#[derive(Clone, Debug)]
pub(super) struct Ranges {
    /// As many as there are boards, which is a power of two.
    walks: Box<[Option<Walk>]>,
    boards: Box<[u64]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Walk {
    /// The place of its first square in a board.
    pub start: u16,
    pub budget: u16,
    pub ground: u16,
}

impl Ranges {
    pub fn new(encounter: &Encounter) -> Self {
        let words = encounter.grid.layout.words();
        let count = (WORDS / words).next_power_of_two();
        Self { walks: vec![None; count].into(), boards: vec![0; count * words].into() }
    }

    #[inline(always)]
    pub fn get<const W: usize>(&mut self, walk: Walk, flood: impl FnOnce() -> Bits<W>) -> Bits<W> {
        let hash = usize::from(walk.start) + 67 * usize::from(walk.budget) + 131 * usize::from(walk.ground);
        let at = hash & (self.walks.len() - 1);
        let board = &mut self.boards[at * Bits::<W>::WORDS..][..Bits::<W>::WORDS];
        if self.walks[at] != Some(walk) {
            self.walks[at] = Some(walk);
            board.copy_from_slice(flood().words());
        }
        Bits::load(board)
    }
}

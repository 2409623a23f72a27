//! The way to a goal, kept from one unit's move to the next.

use super::approaches::Approaches;
use super::field::Field;
use super::ranges::Ranges;
use crate::Encounter;
use crate::board::Bits;

/// Longer ways are flooded on from there each time.
const MOST_WAVES: usize = 128;

/// Room for [`State::approach`](crate::State::approach) to work in, for one encounter. Units of a side mostly head for
/// the same squares, so keeping one saves flooding the map for each. It never changes an answer.
#[derive(Clone, Debug)]
pub struct Paths {
    /// What the waves depend on: the kind of ground, and then the boards of the goal, the open squares and the stops.
    ground: Option<usize>,
    boards: Box<[u64]>,
    /// The squares within 0, 1, 2 and more squares of movement of the goal.
    waves: Box<[u64]>,
    count: usize,
    pub(super) ranges: Ranges,
    pub(super) approaches: Approaches,
}

impl Paths {
    /// With room for the encounter's map.
    pub fn new(encounter: &Encounter) -> Self {
        let boards = |count: usize| vec![0; count * encounter.grid.layout.words()].into();
        Self {
            ground: None,
            boards: boards(3),
            waves: boards(MOST_WAVES),
            count: 0,
            ranges: Ranges::new(encounter),
            approaches: Approaches::new(encounter.units().len()),
        }
    }

    /// Those of `ends` from which the way to `goal` is shortest, if there is a way.
    #[inline(always)]
    pub(super) fn nearest<const W: usize>(
        &mut self,
        field: &Field<W>,
        goal: Bits<W>,
        ends: Bits<W>,
    ) -> Option<Bits<W>> {
        if !goal.any() {
            return None;
        }
        let (words, boards) = (Bits::<W>::WORDS, [goal, field.open, field.stops]);
        let is_same = |(board, kept): (&Bits<W>, &[u64])| *board == Bits::load(kept);
        if self.ground.is_none()
            || self.ground != field.ground()
            || !boards.iter().zip(self.boards.chunks_exact(words)).all(is_same)
        {
            self.boards
                .chunks_exact_mut(words)
                .zip(&boards)
                .for_each(|(kept, board)| kept.copy_from_slice(board.words()));
            (self.ground, self.count) = (field.ground(), 0);
            self.keep(goal);
        }
        let mut reached = self.wave::<W>(self.count - 1);
        if (reached & ends).any() {
            return (0..self.count).rev().map(|at| self.wave(at) & ends).take_while(Bits::any).last();
        }
        // A slow square leads on one wave after it is reached.
        let mut wading = if self.count > 1 { self.wave(self.count - 2) & field.slow } else { Bits::EMPTY };
        while !(reached & ends).any() {
            let wider = reached | (field.backward((reached - field.slow) | wading) - field.stops);
            if wider == reached && wading == reached & field.slow {
                return None;
            }
            (reached, wading) = (wider, reached & field.slow);
            self.keep(reached);
        }
        Some(reached & ends)
    }

    /// The same, for a second try, which is rare.
    #[inline(never)]
    pub(super) fn nearest_anew<const W: usize>(
        &mut self,
        field: &Field<W>,
        goal: Bits<W>,
        ends: Bits<W>,
    ) -> Option<Bits<W>> {
        self.nearest(field, goal, ends)
    }

    #[inline(always)]
    fn wave<const W: usize>(&self, at: usize) -> Bits<W> {
        Bits::load(&self.waves[at * Bits::<W>::WORDS..])
    }

    #[inline(always)]
    fn keep<const W: usize>(&mut self, wave: Bits<W>) {
        if self.count < MOST_WAVES {
            self.waves[self.count * Bits::<W>::WORDS..][..Bits::<W>::WORDS].copy_from_slice(wave.words());
            self.count += 1;
        }
    }
}

//! What the ground is like around each square.

use beleaguer_state::{Direction, Encounter, Footprint, Square, Terrain};

use crate::Edges;

/// A unit that steps around its foe stays within so many squares of where it was.
const AROUND: u8 = 2;

#[derive(Clone, Debug)]
pub struct Ground {
    /// Row by row.
    squares: Vec<Surroundings>,
    width: usize,
}

#[derive(Clone, Copy, Debug)]
struct Surroundings {
    open_sides: u8,
    is_uneven: bool,
}

impl Ground {
    pub fn new(encounter: &Encounter, edges: &Edges) -> Self {
        let map = encounter.map();
        let is_open = |at: Square| map.terrain(at) != Terrain::Wall;
        let surroundings = |at: Square| {
            let corner = Square::new(at.column.saturating_sub(AROUND), at.row.saturating_sub(AROUND));
            let mut around = Footprint { at: corner, size: 2 * AROUND + 1 }.squares().filter(|&it| is_open(it));
            Surroundings {
                open_sides: Direction::ALL.iter().filter(|&&way| is_open(at.step(way))).count() as u8,
                is_uneven: around.any(|it| edges.contains(it) || map.terrain(it).height() != map.terrain(at).height()),
            }
        };
        Self { squares: map.squares().map(surroundings).collect(), width: map.width().into() }
    }

    /// A square's neighbours that are not wall.
    #[inline]
    pub fn open_sides(&self, at: Square) -> u8 {
        self.around(at).open_sides
    }

    /// Whether there is an edge, or ground of another height, near a square.
    #[inline]
    pub fn is_uneven(&self, at: Square) -> bool {
        self.around(at).is_uneven
    }

    #[inline]
    fn around(&self, at: Square) -> Surroundings {
        self.squares[usize::from(at.row) * self.width + usize::from(at.column)]
    }
}

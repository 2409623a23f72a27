use std::collections::VecDeque;

use beleaguer_state::{Direction, Footprint, Map, Square, Terrain};

/// The steps from every square of a map to its nearest exit, on foot and with no one in the way.
#[derive(Clone, Debug)]
pub struct Distances {
    width: usize,
    steps: Vec<u16>,
}

impl Distances {
    /// The figure for a square with no way out.
    pub const NO_WAY: u16 = 999;

    /// Measures a map.
    pub fn to_exits(map: &Map) -> Self {
        let width = usize::from(map.width());
        let mut distances = Self { width, steps: vec![Self::NO_WAY; width * usize::from(map.height())] };
        let mut queue: VecDeque<_> = map.squares().filter(|&it| map.is_way_out(it)).map(|it| (it, 0)).collect();
        while let Some((square, steps)) = queue.pop_front() {
            let place = distances.place(square);
            if steps < distances.steps[place] {
                distances.steps[place] = steps;
                let cost = 1 + u16::from(matches!(map.terrain(square), Terrain::Rough | Terrain::Water));
                let level = |next: &Square| map.terrain(*next).height().abs_diff(map.terrain(square).height()) <= 1;
                let neighbours = Direction::ALL.iter().map(|&way| square.step(way));
                queue.extend(
                    neighbours.filter(|&next| map.fits(next, 1, false)).filter(level).map(|next| (next, steps + cost)),
                );
            }
        }
        distances
    }

    /// The steps from the nearest square of a footprint on the map.
    #[inline]
    pub fn from(&self, footprint: Footprint) -> u16 {
        footprint.squares().map(|square| self.steps[self.place(square)]).min().unwrap_or(Self::NO_WAY)
    }

    #[inline]
    fn place(&self, square: Square) -> usize {
        usize::from(square.row) * self.width + usize::from(square.column)
    }
}

//! How far it is on foot from one square to another, with nobody in the way.

use beleaguer_state::{Direction, Map, Square, Terrain};

/// The table grows as the square of the map, so on a larger one distances are as the crow flies.
const MOST_SQUARES: usize = 2048;
/// The distance to a square that cannot be walked to.
const FAR: u8 = 200;

/// Distances from a square are worked out when they are first asked for.
#[derive(Clone, Debug)]
pub struct Walks {
    width: usize,
    /// Each square's terrain. There are none if the map is too large.
    ground: Vec<Terrain>,
    steps: Vec<u8>,
    is_known: Vec<bool>,
    queue: Vec<Square>,
}

/// The distances from one square.
#[derive(Clone, Copy, Debug)]
pub struct Walk {
    start: usize,
}

impl Walks {
    pub fn new(map: &Map) -> Self {
        let mut ground: Vec<_> = map.squares().map(|at| map.terrain(at)).collect();
        if ground.len() > MOST_SQUARES {
            ground.clear();
        }
        Self {
            width: map.width().into(),
            steps: vec![0; ground.len() * ground.len()],
            is_known: vec![false; ground.len()],
            queue: vec![Square::default(); 2 * ground.len()],
            ground,
        }
    }

    /// `None` if distances are as the crow flies.
    #[inline]
    pub fn from(&mut self, map: &Map, start: Square) -> Option<Walk> {
        let place = self.place(start);
        if !*self.is_known.get(place)? {
            self.flood(map, start);
        }
        Some(Walk { start: place * self.ground.len() })
    }

    /// The squares of movement that it takes to get there.
    #[inline]
    pub fn to(&self, walk: Walk, end: Square) -> u8 {
        self.steps[walk.start + self.place(end)]
    }

    #[inline]
    fn place(&self, at: Square) -> usize {
        usize::from(at.row) * self.width + usize::from(at.column)
    }

    #[inline(never)]
    fn flood(&mut self, map: &Map, start: Square) {
        let (first, count) = (self.place(start), self.ground.len());
        let row = first * count;
        self.is_known[first] = true;
        self.steps[row..row + count].fill(FAR);
        self.steps[row + first] = 0;
        self.queue.clear();
        self.queue.push(start);
        let mut next = 0;
        while let Some(&at) = self.queue.get(next) {
            next += 1;
            let here = self.place(at);
            for to in Direction::ALL.iter().map(|&way| at.step(way)).filter(|&to| map.contains(to)) {
                let there = self.place(to);
                let Some(cost) = cost(self.ground[here], self.ground[there]) else { continue };
                let steps = self.steps[row + here] + cost;
                if steps < self.steps[row + there] {
                    self.steps[row + there] = steps;
                    self.queue.push(to);
                }
            }
        }
    }
}

fn cost(from: Terrain, to: Terrain) -> Option<u8> {
    match to {
        Terrain::Wall | Terrain::Window | Terrain::Table | Terrain::Chasm => None,
        _ if from.height().abs_diff(to.height()) > 1 => None,
        Terrain::Rough | Terrain::Water => Some(2),
        _ => Some(1),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_walk_goes_around_walls_and_pays_for_rough_ground() {
        let map: Map = ".#.#.\n.#.#.\n.,.#.".parse().unwrap();
        let mut walks = Walks::new(&map);
        let walk = walks.from(&map, Square::new(0, 0)).unwrap();
        assert_eq!([2, 4].map(|column| walks.to(walk, Square::new(column, 0))), [5, FAR]);
        let large: Map = [".".repeat(64).as_str(); 33].join("\n").parse().unwrap();
        assert!(Walks::new(&large).from(&large, Square::new(0, 0)).is_none());
    }
}

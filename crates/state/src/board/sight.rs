use std::cmp::Ordering;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::{Footprint, Map, Square, Terrain};

/// A larger map has too many pairs of squares to remember.
const MOST_REMEMBERED: usize = 1024;
const KNOWN: u32 = 1;
const CLEAR: u32 = 2;

/// Answers questions of sight.
#[derive(Debug)]
pub(crate) struct Walls {
    map: Map,
    /// The walls above and to the left of each grid corner. Most lines have none in their bounding box.
    before: Vec<u16>,
    /// Two bits for each pair of squares, which are set when it is first asked about.
    lines: Box<[AtomicU32]>,
}

impl Walls {
    pub fn new(map: &Map) -> Self {
        let stride = usize::from(map.width()) + 1;
        let mut before = vec![0; stride * (usize::from(map.height()) + 1)];
        for square in map.squares() {
            let corner = (usize::from(square.row) + 1) * stride + usize::from(square.column) + 1;
            let wall = u16::from(map.terrain(square) == Terrain::Wall);
            before[corner] = before[corner - 1] - before[corner - stride - 1] + before[corner - stride] + wall;
        }
        let squares = map.squares().count();
        let pairs = if squares <= MOST_REMEMBERED { squares * squares } else { 0 };
        Self { map: map.clone(), before, lines: (0..pairs.div_ceil(16)).map(|_| AtomicU32::new(0)).collect() }
    }

    /// Whether any square of one footprint sees any of the other. Both are on the map.
    #[inline]
    pub fn in_sight(&self, a: Footprint, b: Footprint) -> bool {
        self.clear(a.at, b.at) || a.size + b.size > 2 && a.squares().any(|a| b.squares().any(|b| self.clear(a, b)))
    }

    #[inline]
    fn clear(&self, a: Square, b: Square) -> bool {
        let (width, height) = (usize::from(self.map.width()), usize::from(self.map.height()));
        let place = |square: Square| usize::from(square.row) * width + usize::from(square.column);
        let pair = place(a) * width * height + place(b);
        let Some(word) = self.lines.get(pair / 16) else { return self.trace(a, b) };
        let shift = 2 * (pair % 16);
        let mut line = word.load(Relaxed) >> shift;
        if line & KNOWN == 0 {
            line = KNOWN | if self.trace(a, b) { CLEAR } else { 0 };
            word.fetch_or(line << shift, Relaxed);
        }
        line & CLEAR != 0
    }

    #[inline(never)]
    fn trace(&self, a: Square, b: Square) -> bool {
        let wall = |square| self.map.terrain(square) == Terrain::Wall;
        self.walls_around(a, b) == 0
            || !squares_between(a, b)
                .any(|(square, grazed)| wall(square) || grazed.is_some_and(|[a, b]| wall(a) && wall(b)))
    }

    #[inline]
    fn walls_around(&self, a: Square, b: Square) -> u16 {
        let stride = usize::from(self.map.width()) + 1;
        let (left, right) = (usize::from(a.column.min(b.column)), usize::from(a.column.max(b.column)) + 1);
        let (top, bottom) = (usize::from(a.row.min(b.row)), usize::from(a.row.max(b.row)) + 1);
        let at = |column: usize, row: usize| self.before[row * stride + column];
        at(right, bottom) + at(left, top) - at(left, bottom) - at(right, top)
    }
}

/// The squares that the line between two centres enters, the last included. Where it enters one exactly by a corner,
/// also the two that it grazes.
pub(crate) fn squares_between(from: Square, to: Square) -> impl Iterator<Item = (Square, Option<[Square; 2]>)> {
    let way = |from: u8, to: u8| to.cmp(&from) as i8;
    let (right, down) = (way(from.column, to.column), way(from.row, to.row));
    let (wide, tall) = (i32::from(from.column.abs_diff(to.column)), i32::from(from.row.abs_diff(to.row)));
    // How much sooner the line meets the next column than the next row, scaled to stay whole.
    let (mut at, mut lead) = (from, wide - tall);
    std::iter::from_fn(move || {
        if at == to {
            return None;
        }
        let beside = [at.offset(right, 0), at.offset(0, down)];
        let grazed = (lead == 0).then_some(beside);
        (at, lead) = match lead.cmp(&0) {
            Ordering::Greater => (beside[0], lead - 2 * tall),
            Ordering::Less => (beside[1], lead + 2 * wide),
            Ordering::Equal => (at.offset(right, down), 2 * (wide - tall)),
        };
        Some((at, grazed))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn walls_cast_shadows_that_are_the_same_both_ways() {
        let map: Map = ".....\n..#..\n.#...\n.....".parse().unwrap();
        let walls = Walls::new(&map);
        let floor = || map.squares().filter(|&square| map.terrain(square) == Terrain::Floor);
        let sees = |a: Square, b: Square| walls.in_sight(a.into(), b.into());
        assert!(floor().all(|a| floor().all(|b| sees(a, b) == sees(b, a))));
        assert!(floor().all(|a| floor().all(|b| sees(a, b) == walls.trace(a, b))));
        let seen: Vec<_> =
            floor().filter(|&square| sees(Square::new(1, 1), square)).map(|it| (it.column, it.row)).collect();
        assert_eq!(
            seen,
            [(0, 0), (1, 0), (2, 0), (3, 0)][..3].iter().copied().chain([(0, 1), (1, 1), (0, 2)]).collect::<Vec<_>>()
        );
    }
}

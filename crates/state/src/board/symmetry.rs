use super::{Footprint, Map, Square};

/// A way to turn or mirror a map onto itself.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Symmetry {
    /// The map's width, if it is mirrored left to right; and its height, if top to bottom.
    across: Option<u8>,
    down: Option<u8>,
    /// Rows and columns then change places.
    transposed: bool,
}

impl Symmetry {
    /// Those that leave a map's terrain as it is, but for doing nothing.
    pub fn of(map: &Map) -> impl Iterator<Item = Self> {
        let kinds = if map.width() == map.height() { 8 } else { 4 };
        let numbered = |bits: u8| Self {
            across: (bits & 1 != 0).then_some(map.width()),
            down: (bits & 2 != 0).then_some(map.height()),
            transposed: bits & 4 != 0,
        };
        let keeps_terrain = |it: &Self| map.squares().all(|at| map.terrain(it.apply(at.into()).at) == map.terrain(at));
        (1..kinds).map(numbered).filter(keeps_terrain)
    }

    #[inline]
    pub fn apply(self, footprint: Footprint) -> Footprint {
        let mirrored = |place: u8, extent: Option<u8>| extent.map_or(place, |extent| extent - footprint.size - place);
        let (column, row) = (mirrored(footprint.at.column, self.across), mirrored(footprint.at.row, self.down));
        footprint.moved_to(if self.transposed { Square::new(row, column) } else { Square::new(column, row) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn terrain_breaks_symmetry() {
        for (map, symmetries) in [("...\n...\n...", 7), ("...\n...", 3), ("#..\n...\n...", 1), ("#..\n...", 0)] {
            assert_eq!(Symmetry::of(&map.parse().unwrap()).count(), symmetries, "{map}");
        }
    }
}

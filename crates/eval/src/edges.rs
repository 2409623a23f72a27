use beleaguer_state::{Direction, Encounter, Maneuver, Square, Terrain};

/// The squares from which a unit could be pushed into a chasm or over a drop. There are none if nobody can push.
#[derive(Clone, Debug)]
pub struct Edges {
    /// Row by row, or empty.
    squares: Vec<bool>,
    width: usize,
}

impl Edges {
    /// Finds them for an encounter.
    pub fn new(encounter: &Encounter) -> Self {
        let map = encounter.map();
        let pushes = encounter.units().any(|unit| encounter.maneuvers(unit).contains(Maneuver::Advance));
        let is_edge = |square: Square| {
            let below = |it: Terrain| !it.is_solid() && it.height() + 2 <= map.terrain(square).height();
            let mut around = Direction::ALL.iter().map(|&way| map.terrain(square.step(way)));
            pushes && around.any(|it| it == Terrain::Chasm || below(it))
        };
        let mut squares: Vec<_> = map.squares().map(is_edge).collect();
        if !squares.contains(&true) {
            squares.clear();
        }
        Self { squares, width: map.width().into() }
    }

    /// Whether the map has none.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.squares.is_empty()
    }

    /// Whether a square of the map is one.
    #[inline]
    pub fn contains(&self, square: Square) -> bool {
        self.squares.get(usize::from(square.row) * self.width + usize::from(square.column)).is_some_and(|&edge| edge)
    }
}

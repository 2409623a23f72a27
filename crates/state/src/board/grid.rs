use super::sight::Walls;
use super::{Bits, Direction, Footprint, Layout, Map, Square, Terrain};

/// Which neighbours of each square are joined to it, for steps or for blows.
#[derive(Debug)]
pub(crate) struct Edges {
    layout: Layout,
    /// For each square's place, a bit for each direction.
    directions: Box<[u8]>,
    /// For each direction, the squares that are joined that way. `None` where any two open neighbours are
    /// joined, so that a flood needs only a dilation.
    pub boards: Option<[Box<[u64]>; 8]>,
}

impl Edges {
    pub fn new(map: &Map, open: impl Fn(Square) -> bool, barred: impl Fn(Square, Direction) -> bool) -> Self {
        let layout = Layout::new(map);
        let mut directions = vec![0; layout.words() * 64].into_boxed_slice();
        let mut any_barred = false;
        for square in map.squares() {
            for direction in Direction::all().filter(|&direction| open(square.step(direction))) {
                if barred(square, direction) {
                    any_barred |= open(square);
                } else {
                    directions[layout.place(square)] |= 1 << direction as u8;
                }
            }
        }
        let mut edges = Self { layout, directions, boards: None };
        let board = |way: usize| layout.collect(map.squares().filter(|&at| edges.joins(at, Direction::ALL[way])));
        edges.boards = any_barred.then(|| std::array::from_fn(board));
        edges
    }

    #[inline]
    pub fn joins(&self, from: Square, direction: Direction) -> bool {
        self.ways_from(from) >> direction as u8 & 1 != 0
    }

    /// A bit for each direction in which a square is joined.
    #[inline]
    pub fn ways_from(&self, from: Square) -> u8 {
        self.directions[self.layout.place(from)]
    }

    /// The squares joined to any of these, and perhaps these too, for the caller to mask. Edges run both ways.
    #[inline(always)]
    pub fn spread<const W: usize>(&self, from: Bits<W>) -> Bits<W> {
        match &self.boards {
            None => from.dilated(self.layout),
            Some(boards) => self.spread_along(boards, from),
        }
    }

    #[inline(never)]
    fn spread_along<const W: usize>(&self, boards: &[Box<[u64]>; 8], from: Bits<W>) -> Bits<W> {
        let ways = Direction::all().zip(boards);
        ways.fold(from, |all, (direction, board)| all | (from & Bits::load(board)).shifted(self.layout, direction))
    }
}

/// A map's tables that hold for every unit: reach, sight and exits.
#[derive(Debug)]
pub(crate) struct Grid {
    pub layout: Layout,
    pub inside: Box<[u64]>,
    pub exits: Box<[u64]>,
    pub walls: Walls,
    open: Box<[u64]>,
    blows: Edges,
}

impl Grid {
    pub fn new(map: &Map) -> Self {
        let layout = Layout::new(map);
        let open = |square| !map.terrain(square).is_solid();
        // A chasm has no height of its own, so that a pike reaches across one and a flyer over one can be fought.
        let ledge = |a: Terrain, b: Terrain| ![a, b].contains(&Terrain::Chasm) && a.height().abs_diff(b.height()) >= 2;
        let barred = |at, way| map.pinched(at, 1, way) || ledge(map.terrain(at), map.terrain(Square::step(at, way)));
        Self {
            layout,
            inside: layout.collect(map.squares()),
            exits: layout.collect(map.squares().filter(|&square| map.terrain(square) == Terrain::Exit)),
            walls: Walls::new(map),
            open: layout.collect(map.squares().filter(|&square| open(square))),
            blows: Edges::new(map, open, barred),
        }
    }

    /// Whether a blow of this reach gets from one footprint to the other. It is the same both ways.
    #[inline]
    pub fn reaches(&self, from: Footprint, to: Footprint, reach: u8) -> bool {
        let distance = from.distance(to);
        distance <= reach && (distance <= 1 && self.is_plain() || self.finds_way(from, to, reach))
    }

    /// Whether a blow can pass between any two open neighbours.
    #[inline]
    pub fn is_plain(&self) -> bool {
        self.blows.boards.is_none()
    }

    fn finds_way(&self, from: Footprint, to: Footprint, reach: u8) -> bool {
        if from.size + to.size == 2 && from.at.distance(to.at) == 1 && reach == 1 {
            return from.direction_to(to).is_some_and(|way| self.blows.joins(from.at, way));
        }
        let joined =
            |at: Square| Direction::all().filter(move |&way| self.blows.joins(at, way)).map(move |way| at.step(way));
        let arrives = |square: Square| to.distance(square.into()) == 0;
        from.squares().flat_map(joined).any(|near| arrives(near) || reach > 1 && joined(near).any(arrives))
    }

    /// What [`Grid::reaches`] says, for many squares at once: all that these reach, for the caller to mask.
    #[inline(always)]
    pub fn reach_of<const W: usize>(&self, squares: Bits<W>, reach: u8) -> Bits<W> {
        let near = self.blows.spread(squares);
        if reach > 1 { self.blows.spread(near & Bits::load(&self.open)) } else { near }
    }
}

use super::{Edges, Layout, Map, Square, Terrain};

/// How a body gets about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mobility {
    Walks,
    Amphibious,
    OnlySwims,
    Flies,
}

/// All about a unit that decides where it can go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Body {
    pub size: u8,
    pub mobility: Mobility,
    /// Ledges do not stop it.
    pub climbs: bool,
}

/// The map as one kind of body finds it. Its squares are top left corners.
#[derive(Debug)]
pub(crate) struct Ground {
    pub body: Body,
    /// Where the body fits.
    pub fits: Box<[u64]>,
    /// Where a step costs double.
    pub slow: Box<[u64]>,
    pub steps: Edges,
    /// No square is slow, and any two neighbours where it fits are joined.
    pub is_even: bool,
}

impl Ground {
    pub fn new(map: &Map, body @ Body { size, mobility, climbs }: Body) -> Self {
        let layout = Layout::new(map);
        let flies = mobility == Mobility::Flies;
        let under = |at: Square| at.footprint(size).map(|square| map.terrain(square));
        let fits = layout.collect(map.squares().filter(|&at| {
            map.fits(at, size, flies) && (mobility != Mobility::OnlySwims || under(at).all(|it| it == Terrain::Water))
        }));
        let slows = |terrain| terrain == Terrain::Rough || terrain == Terrain::Water && mobility == Mobility::Walks;
        let steps = Edges::new(
            map,
            |at| map.contains(at) && layout.holds(&fits, at),
            |at, way| {
                map.pinched(at, size, way) || !climbs && map.top(at, size).abs_diff(map.top(at.step(way), size)) > 1
            },
        );
        let slow = layout.collect(map.squares().filter(|&at| !flies && under(at).any(slows)));
        let is_even = steps.boards.is_none() && slow.iter().all(|&word| word == 0);
        Self { body, fits, slow, steps, is_even }
    }
}

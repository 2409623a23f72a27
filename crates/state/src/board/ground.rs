use super::{Edges, Layout, Map, Square, Terrain};

/// How a body gets about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mobility {
    Walks,
    Amphibious,
    OnlySwims,
    Flies,
}

/// The map as bodies of one size and mobility find it. Its squares are top left corners.
#[derive(Debug)]
pub(crate) struct Ground {
    pub size: u8,
    pub mobility: Mobility,
    /// Where the body fits.
    pub fits: Box<[u64]>,
    /// Where a step costs double.
    pub slow: Box<[u64]>,
    pub steps: Edges,
}

impl Ground {
    pub fn new(map: &Map, size: u8, mobility: Mobility) -> Self {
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
                map.pinched(at, size, way) || !flies && map.top(at, size).abs_diff(map.top(at.step(way), size)) > 1
            },
        );
        let slow = layout.collect(map.squares().filter(|&at| !flies && under(at).any(slows)));
        Self { size, mobility, fits, slow, steps }
    }
}

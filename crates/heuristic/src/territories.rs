//! Who can ever get at whom.

use beleaguer_state::{Encounter, Footprint, Squares, State, UnitId};

/// For each unit that the ground keeps from some of the map, the squares that it can strike.
#[derive(Clone, Debug)]
pub(crate) struct Territories(Vec<Option<Squares>>);

impl Territories {
    pub fn new(encounter: &Encounter) -> Self {
        let (start, map) = (State::new(encounter), encounter.map());
        let floor: Vec<_> = map.squares().filter(|&at| map.fits(at, 1, false)).collect();
        let bounded = |unit: UnitId| {
            let rider = encounter.rider_of(unit);
            let territory = start.able().contains(rider).then(|| start.territory(rider));
            territory.filter(|territory| floor.iter().any(|&at| !territory.contains(at)))
        };
        Self(encounter.units().map(bounded).collect())
    }

    /// Whether a unit could ever strike one that stood here.
    #[inline]
    pub fn lets_strike(&self, unit: UnitId, target: Footprint) -> bool {
        self.0[unit.index()].as_ref().is_none_or(|territory| target.squares().any(|at| territory.contains(at)))
    }
}

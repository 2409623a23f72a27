//! Who can ever get at whom.

use beleaguer_state::{Encounter, Footprint, Squares, State, UnitId};

/// For each unit that the ground keeps from some of the map, the squares that it can strike.
#[derive(Clone, Debug)]
pub struct Territories {
    as_armed: Vec<Option<Squares>>,
    /// With a weapon that reaches a square farther.
    farther: Vec<Option<Squares>>,
}

impl Territories {
    pub fn new(encounter: &Encounter) -> Self {
        let (start, map) = (State::new(encounter), encounter.map());
        let floor: Vec<_> = map.squares().filter(|&at| map.fits(at, 1, false)).collect();
        let bounded = |unit: UnitId, more_reach: u8| {
            let rider = encounter.rider_of(unit);
            let reach = start.reach(rider) + more_reach;
            let territory = start.able().contains(rider).then(|| start.territory(rider, reach));
            territory.filter(|territory| floor.iter().any(|&at| !territory.contains(at)))
        };
        let [as_armed, farther] = [0, 1].map(|more| encounter.units().map(|unit| bounded(unit, more)).collect());
        Self { as_armed, farther }
    }

    /// Whether a unit could ever strike one that stood here.
    #[inline]
    pub fn lets_strike(&self, unit: UnitId, target: Footprint) -> bool {
        covers(self.as_armed[unit.index()].as_ref(), target)
    }

    /// Whether either of two units could ever strike the other where it stands.
    #[inline]
    pub fn lets_meet(&self, state: &State, one: UnitId, other: UnitId) -> bool {
        self.lets_strike(one, state.footprint(other)) || self.lets_strike(other, state.footprint(one))
    }

    /// Whether a unit could strike one that stood here only if it drew a weapon with more reach.
    pub fn needs_reach(&self, unit: UnitId, target: Footprint) -> bool {
        !self.lets_strike(unit, target) && covers(self.farther[unit.index()].as_ref(), target)
    }
}

#[inline]
fn covers(territory: Option<&Squares>, target: Footprint) -> bool {
    territory.is_none_or(|territory| target.squares().any(|at| territory.contains(at)))
}

//! Which units can matter to a choice, so that the others need no look.

use beleaguer_state::setup::{Condition, Stat};
use beleaguer_state::{Encounter, State, UnitId, UnitSet};

use crate::Matchups;

#[derive(Clone, Debug)]
pub struct Neighbourhood {
    /// The farthest that anyone can ever strike after a move, in squares.
    pub longest_charge: u16,
    /// The units that can ever shoot, those that have powers, and those that value their lives.
    pub shooters: UnitSet,
    pub casters: UnitSet,
    pub prudent: UnitSet,
    /// By unit: the foes that its blows can harm.
    pub strikeable: Vec<UnitSet>,
}

impl Neighbourhood {
    pub fn new(start: &State, matchups: &Matchups) -> Self {
        let encounter = start.encounter();
        let those = |test: &dyn Fn(UnitId) -> bool| encounter.units().filter(|&unit| test(unit)).collect();
        Self {
            longest_charge: if speeds_vary(encounter) { 128 } else { 2 + fastest(start) },
            shooters: those(&|unit| encounter.weapons(unit).any(|weapon| weapon.range.is_some())),
            casters: those(&|unit| !encounter.creature(unit).powers.is_empty()),
            strikeable: encounter
                .units()
                .map(|unit| encounter.foes(unit).filter(|foe| matchups.melee(unit, foe) > 0.0))
                .collect(),
            prudent: those(&|unit| encounter.survival(unit) > 0.0),
        }
    }
}

fn speeds_vary(encounter: &Encounter) -> bool {
    encounter.has_bonus(Stat::SpeedPercent)
        || encounter.has_bonus(Stat::Fly)
        || encounter.effects_in_play().any(|effect| effect.condition == Some(Condition::Hasted))
}

fn fastest(start: &State) -> u16 {
    let encounter = start.encounter();
    let feet = |unit| {
        let creature = encounter.creature(unit);
        creature.speed.max(creature.fly.unwrap_or(0)).max(creature.swim.unwrap_or(0))
    };
    encounter.units().map(|unit| encounter.squares(feet(unit))).max().unwrap_or(0)
}

/// Those of some units that are nearest to one, once there are many: about as many as can stand around it.
#[inline]
pub fn nearest_few(state: &State, unit: UnitId, others: UnitSet) -> UnitSet {
    const FEW: usize = 8;
    if !others.has_more_than(FEW) {
        return others;
    }
    let mut nearest = UnitSet::NONE;
    for squares in [1, 2, 3, 5, 8, 12] {
        let near = state.those_within(state.footprint(unit), squares, others);
        if near.has_more_than(FEW) && !nearest.is_empty() {
            return nearest;
        }
        nearest = near;
        if near.has_more_than(FEW / 2) {
            return near;
        }
    }
    others
}

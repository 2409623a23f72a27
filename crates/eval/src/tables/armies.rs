//! Each side's totals, which are added up again only when someone has been hurt.

use beleaguer_state::setup::limits::SIDES;
use beleaguer_state::{SideId, State, UnitSet};

use crate::Matchups;

/// A unit's powers count as if they were spread over this many rounds of offence.
pub const RESERVE_ROUNDS: f32 = 6.0;

/// Some standing units together, in hit points of a usual unit.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Army {
    pub endurance: f32,
    pub offence: f32,
    pub units: f32,
    /// The most endurance of any one of them, and the least of any that values its life.
    pub sturdiest: f32,
    pub frailest: f32,
}

impl Army {
    /// The worth of a point of its endurance, and of its offence, if all of it is worth so much.
    #[inline]
    pub fn rates(self, worth: f32) -> (f32, f32) {
        // Wounds lessen a side's offence only by felling some of its units, which matters more the more it has.
        let waning = 1.5 * self.units / (self.units + 1.0);
        (worth / self.endurance, worth * waning / self.offence)
    }

    /// What it is worth to its side, beside these foes. A side does best to raise the ratio of what it deals to what
    /// it takes. So the stronger it is, the dearer its own losses are; a weak side that only defended would merely
    /// lose more slowly.
    #[inline]
    pub fn caution(self, foes: Self) -> f32 {
        (self.endurance * self.offence / (foes.endurance * foes.offence)).clamp(0.15, 0.85)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Armies {
    key: Option<u64>,
    /// By side: its own, and that of all its foes.
    armies: [[Army; 2]; SIDES],
}

impl Armies {
    /// A side's army, and that of all its foes.
    #[inline]
    pub fn of(&mut self, state: &State, matchups: &Matchups, prudent: UnitSet, side: SideId) -> [Army; 2] {
        if self.key != Some(state.wounds_key()) {
            self.key = Some(state.wounds_key());
            self.armies = count(state, matchups, prudent);
        }
        debug_assert_eq!(self.armies, count(state, matchups, prudent));
        self.armies[side.index() % SIDES]
    }
}

#[inline(never)]
fn count(state: &State, matchups: &Matchups, prudent: UnitSet) -> [[Army; 2]; SIDES] {
    // A little of each, so that they can be divided by.
    let mut armies = [[Army { endurance: 0.1, offence: 0.1, frailest: f32::MAX, ..Army::default() }; 2]; SIDES];
    let sides = state.encounter().sides();
    for side in sides.clone() {
        let mut own = Army::default();
        for unit in state.standing(side) {
            own.endurance += (f32::from(state.hp(unit)) + 1.5) * matchups.toughness(unit);
            own.offence += matchups.offence(unit);
            own.units += 1.0;
        }
        let army = &mut armies[side.index()][0];
        for unit in if (state.standing(side) & prudent).is_empty() { UnitSet::NONE } else { state.standing(side) } {
            let endurance = f32::from(state.hp(unit)) * matchups.toughness(unit);
            army.sturdiest = army.sturdiest.max(endurance);
            army.frailest = if prudent.contains(unit) { army.frailest.min(endurance) } else { army.frailest };
        }
        for other in sides.clone() {
            let total = &mut armies[other.index()][usize::from(other != side)];
            total.endurance += own.endurance;
            total.offence += own.offence;
            total.units += own.units;
        }
    }
    armies
}

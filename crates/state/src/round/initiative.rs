use arrayvec::ArrayVec;

use crate::setup::Stat;
use crate::setup::limits::SIDES;
use crate::state::Then;
use crate::{Dice, Purpose, SideId, State, UnitId};

impl State<'_> {
    /// Draws the side for one place in the order. A d6 each with ties rerolled gives every order the same chance.
    pub(super) fn roll_initiative(&mut self, place: u8) {
        let lots = Dice::new(1, self.encounter.sides().len() as u16 - u16::from(place), 0);
        let mut roll = self.dice(UnitId(0), Purpose::Initiative, place.into(), lots);
        let odds = || self.encounter.setup().sides.iter().map(|side| side.initiative);
        if place == 0 && odds().any(|odds| odds.is_some()) {
            let share = (1.0 - odds().flatten().sum::<f64>()) / odds().filter(Option::is_none).count() as f64;
            roll = roll.weighted(&odds().map(|odds| odds.unwrap_or(share.max(0.0))).collect::<ArrayVec<_, SIDES>>());
        } else if self.encounter.program.has(Stat::Initiative) {
            let bonuses: ArrayVec<_, SIDES> =
                self.unplaced(place).iter().map(|&side| self.initiative_bonus(side)).collect();
            if bonuses.iter().any(|&bonus| bonus != bonuses[0]) {
                roll = roll.weighted(&chances_to_lead(&bonuses));
            }
        }
        self.request(roll, Then::Initiative(place));
    }

    /// As much of a bonus, or of a penalty, as all its units have.
    fn initiative_bonus(&self, side: SideId) -> i16 {
        let bonuses = self.standing(side).iter().map(|unit| self.figure_of(unit, Stat::Initiative));
        bonuses
            .reduce(|all, next| if all * next > 0 { all.abs().min(next.abs()) * all.signum() } else { 0 })
            .unwrap_or(0)
    }

    pub(crate) fn initiative_rolled(&mut self, place: u8, lot: i16) {
        if self.encounter.sides().len() == 2 {
            let first = lot as u8 - 1;
            return self.core.clock.order[..2].copy_from_slice(&[SideId(first), SideId(1 - first)]);
        }
        let mut unplaced = self.unplaced(place);
        self.core.clock.order[usize::from(place)] = unplaced.remove(lot as usize - 1);
        match unplaced[..] {
            [last] => self.core.clock.order[usize::from(place) + 1] = last,
            _ => self.roll_initiative(place + 1),
        }
    }

    fn unplaced(&self, place: u8) -> ArrayVec<SideId, SIDES> {
        self.encounter.sides().filter(|side| !self.core.clock.order[..place.into()].contains(side)).collect()
    }
}

/// The chance that each of these d6, with its bonus, is the highest once ties are rerolled.
fn chances_to_lead(bonuses: &[i16]) -> ArrayVec<f64, SIDES> {
    let ways = |at: usize| {
        let others = bonuses.iter().enumerate().filter(|&(other, _)| other != at);
        let beats_all = |face: i16| {
            others.clone().map(|(_, bonus)| f64::from((face + bonuses[at] - bonus - 1).clamp(0, 6))).product::<f64>()
        };
        (1..=6).map(beats_all).sum::<f64>()
    };
    let all: f64 = (0..bonuses.len()).map(ways).sum();
    (0..bonuses.len()).map(|at| ways(at) / all).collect()
}

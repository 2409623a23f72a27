use arrayvec::ArrayVec;

use crate::setup::limits::SIDES;
use crate::state::Then;
use crate::{Dice, Purpose, SideId, State, UnitId};

impl State<'_> {
    /// Draws the side for one place in the order. A d6 each with ties rerolled gives every order the same chance.
    pub(super) fn roll_initiative(&mut self, place: u8) {
        let unplaced = self.unplaced(place);
        let lots = Dice::new(1, unplaced.len() as u16, 0);
        let mut roll = self.dice(UnitId(0), Purpose::Initiative, place.into(), lots);
        let odds = || self.encounter.setup().sides.iter().map(|side| side.initiative);
        if place == 0 && odds().any(|odds| odds.is_some()) {
            let share = (1.0 - odds().flatten().sum::<f64>()) / odds().filter(Option::is_none).count() as f64;
            roll = roll.weighted(&odds().map(|odds| odds.unwrap_or(share.max(0.0))).collect::<ArrayVec<_, SIDES>>());
        }
        self.request(roll, Then::Initiative(place));
    }

    pub(crate) fn initiative_rolled(&mut self, place: u8, lot: i16) {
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

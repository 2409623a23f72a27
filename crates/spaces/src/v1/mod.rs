//! Arrays whose sizes are a scenario's own.

mod actions;
mod observation;

use beleaguer_state::{SideId, State};

pub use self::actions::ActionSpace;
pub(crate) use self::actions::most_on_offer;
pub use self::observation::{observation_size, observe};
use crate::arrays::{Offered, front};

/// A row of each for each fight.
pub struct Arrays<'a> {
    /// The length of a row of the first, and of the second.
    pub widths: [usize; 2],
    /// What the learner sees.
    pub observation: &'a mut [f32],
    /// 1 for each action that it has on offer.
    pub mask: &'a mut [i8],
}

impl Arrays<'_> {
    pub(crate) fn take(&mut self, fights: usize) -> Self {
        Self {
            widths: self.widths,
            observation: front(&mut self.observation, fights * self.widths[0]),
            mask: front(&mut self.mask, fights * self.widths[1]),
        }
    }

    pub(crate) fn write(self, state: &State, side: SideId, offered: &Offered) {
        self.observation.fill(0.0);
        observe(state, side, self.observation);
        self.mask.fill(0);
        offered.iter().for_each(|&(index, _)| self.mask[index as usize] = 1);
    }
}

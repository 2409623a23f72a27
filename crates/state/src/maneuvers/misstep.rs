//! The 5-foot rule, and `misstep`.

use beleaguer_rules::{Mind, Round};

use super::descriptor::{Descriptor, ZONES};
use crate::setup::tuning::numbers;
use crate::state::Flags;
use crate::{State, UnitId};

pub(super) const DESCRIPTOR: Descriptor = Descriptor {
    name: "misstep",
    summary: "Push on through a foe's reach, open to attack",
    family: ZONES,
    does: "pushes through to",
    mind: Mind::Animal,
    round: Some(Round::Phased),
    ..Descriptor::USUAL
};

numbers! {
    /// The numbers of `misstep`.
    Numbers {
        free_steps = 1, 0..=2, "Steps a round from a foe's reach without penalty";
    }
}

impl State<'_> {
    /// Counts a step from a foe's reach. Beyond the free ones it is a misstep.
    pub(crate) fn count_zone_step(&mut self, unit: UnitId) {
        if i16::from(self.core.activation.zone_steps) < self.encounter.tuning().misstep.free_steps {
            self.core.activation.zone_steps += 1;
        } else {
            self.unit_mut(unit).flags |= Flags::EXPOSED | Flags::MISSTEPPED | Flags::BUSY;
        }
    }
}

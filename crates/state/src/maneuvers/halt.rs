//! `halt`.

use beleaguer_rules::Mind;

use super::descriptor::{DYNAMIC, Descriptor};
use crate::setup::tuning::{DC, PERCENT, numbers};
use crate::state::{Flags, Then};
use crate::{Blow, Direction, Log, Maneuver, Prompt, Purpose, State};

pub(super) const DESCRIPTOR: Descriptor = Descriptor {
    name: "halt",
    summary: "Stand firm against an advance",
    family: DYNAMIC,
    does: "stands firm",
    mind: Mind::Animal,
    ..Descriptor::USUAL
};

numbers! {
    /// The numbers of `halt`.
    Numbers {
        dc = 10, DC, "The check, before the attack's own bonus is added";
        free_weight_percent = 200, PERCENT, "From this share of the attacker's weight it costs no reaction";
    }
}

impl State<'_> {
    /// Whether halting this blow's push would leave the target its reaction.
    pub fn halts_freely(&self, blow: Blow) -> bool {
        let unit = self.pushed(blow);
        self.has_shield(unit) || self.outweighs(unit, blow.attacker, self.encounter.tuning().halt.free_weight_percent)
    }

    pub(crate) fn brace_for_push(&mut self, blow: Blow, way: Direction, log: &mut Log) {
        let unit = self.pushed(blow);
        let can_pay = self.halts_freely(blow) || !self.unit(unit).is(Flags::REACTED);
        if self.encounter.has(unit, Maneuver::Halt) && self.reacts(unit) && can_pay {
            self.ask(unit, Prompt::Halt(blow, way));
        } else {
            self.push(blow, way, log);
        }
    }

    pub(crate) fn halt(&mut self, blow: Blow, way: Direction) {
        let unit = self.pushed(blow);
        if !self.halts_freely(blow) {
            self.unit_mut(unit).flags |= Flags::REACTED;
        }
        let needs = self.encounter.tuning().halt.dc + self.own_bonus(blow) - self.footing(unit);
        self.request(self.d20(unit, Purpose::Halt, blow.cause().index(), needs), Then::Halt(blow, way));
    }

    pub(crate) fn halt_rolled(&mut self, blow: Blow, way: Direction, halted: bool, log: &mut Log) {
        if !halted {
            self.push(blow, way, log);
        }
    }
}

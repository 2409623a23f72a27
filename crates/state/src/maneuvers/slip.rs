//! `slip`.

use beleaguer_rules::Mind;

use super::descriptor::{DYNAMIC, Descriptor};
use crate::action::Offers;
use crate::combat::Notes;
use crate::{Action, Blow, Direction, Log, Maneuver, Prompt, State, UnitId};

pub(super) const DESCRIPTOR: Descriptor = Descriptor {
    name: "slip",
    summary: "After a miss, step aside and draw the attacker on",
    family: DYNAMIC,
    does: "slips",
    mind: Mind::Animal,
    ..Descriptor::USUAL
};

impl State<'_> {
    /// After a miss.
    #[inline(always)]
    pub(crate) fn may_slip(&mut self, blow: Blow) {
        if self.encounter.in_use.contains(Maneuver::Slip) {
            self.ask_to_slip(blow);
        }
    }

    #[inline(never)]
    fn ask_to_slip(&mut self, blow: Blow) {
        let unit = self.encounter.rider_of(blow.target);
        let in_melee = !blow.style.is_ranged() && !blow.is(Notes::QUIET);
        if self.encounter.has(unit, Maneuver::Slip)
            && in_melee
            && self.reacts(unit)
            && self.is_nimble(unit)
            && self.still_meet(blow)
        {
            self.ask(unit, Prompt::Slip(blow.ended()));
        }
    }

    pub(crate) fn offer_slips(&self, unit: UnitId, out: &mut Offers) {
        Direction::all().filter(|&way| self.is_safe_step(unit, way)).for_each(|way| out.one(Action::Slip(way)));
        out.one(Action::Done);
    }

    pub(crate) fn slip(&mut self, blow: Blow, way: Direction, log: &mut Log) {
        let attacker = self.encounter.rider_of(blow.attacker);
        let drawn = self.footprint(attacker).direction_to(self.footprint(blow.target));
        self.force_step(blow.target, way, log);
        if let Some(way) = drawn.filter(|&way| self.is_nimble(attacker) && self.is_safe_step(attacker, way)) {
            self.force_step(attacker, way, log);
        }
    }
}

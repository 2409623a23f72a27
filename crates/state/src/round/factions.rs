//! Shadowdark's faction turns.

use super::Phase;
use crate::action::Offers;
use crate::setup::Condition;
use crate::state::Flags;
use crate::{Action, Maneuver, Plan, Prompt, Sink, State, UnitId, UnitSet, Way};

impl State<'_> {
    pub(super) fn begin_faction_turn(&mut self) {
        let units = self.active(self.present());
        for unit in units {
            self.unit_mut(unit).flags -= Flags::REACTED;
        }
        self.enter(Phase::Turns, units);
    }

    /// The units that may go next.
    pub(crate) fn ready(&self) -> UnitSet {
        let idle_mounts = self.encounter.casts.mounts - self.encounter.casts.melee;
        (self.core.waiting - idle_mounts).filter(|unit| self.acts(unit))
    }

    pub(super) fn next_turn(&mut self, sink: &mut impl Sink) {
        if let Some(first) = self.ready().first() {
            return self.ask(first, Prompt::Activate);
        }
        // Those that cannot act go last, since an ally may yet heal or free them.
        if let Some(unit) = self.core.waiting.first() {
            self.begin_turn(unit);
            if self.unit(unit).is(Flags::FLEEING) {
                self.flee(unit, sink);
            }
            if self.is(unit, Condition::Dying) {
                self.roll_for_life(unit);
            }
            return;
        }
        match self.next_place() {
            Some(next) => self.begin_side(next, sink),
            None => self.end_round(sink),
        }
    }

    pub(crate) fn begin_turn(&mut self, unit: UnitId) {
        self.core.waiting -= unit;
        self.unit_mut(unit).flags -= Flags::DEFENDING;
        self.activate(unit);
        self.ask(unit, Prompt::Turn);
    }

    pub(crate) fn offer_turn(&self, unit: UnitId, out: &mut Offers) {
        if !self.acts(unit) {
            return;
        }
        if self.unit(unit).dangling.is_some() {
            self.offer_climb(unit, out);
            return out.one(Action::Done);
        }
        self.offer_movement(unit, out);
        self.offer_switches_for_the_move(unit, out);
        if self.may_strike(unit) {
            self.offer_strikes(unit, out);
        }
        self.offer_shots(unit, out);
        if self.unit(unit).is_fresh() {
            for way in [Way::Cast, Way::Item, Way::Breath] {
                self.offer_powers(unit, way, out);
            }
            self.offer_tricks(unit, out);
            self.offer_stabilize(unit, out);
            if self.encounter.has(unit, Maneuver::Defend) {
                out.one(Action::plan(Plan::Defend));
            }
            if self.encounter.has(unit, Maneuver::Disengage) && self.core.activation.left > 0 {
                out.one(Action::plan(Plan::Disengage));
            }
        }
        out.one(Action::Done);
    }

    pub(crate) fn end_turn(&mut self, unit: UnitId) {
        if self.present().contains(unit) {
            if !self.encounter.is_mount(unit) {
                let stood = self.encounter.tracks_standing && !self.has_shifted(unit);
                self.unit_mut(unit).flags.set(Flags::STOOD, stood);
            }
            self.set_marks(unit, UnitSet::NONE);
            self.unit_mut(unit).lapse();
        }
        self.deactivate();
    }
}
